"""`footpad replay`"""

from itertools import groupby
from typing import Annotated

import typer

from sim.cli import options
from sim.cli.terminal import say, say_json, say_list
from sim.limits import MAX_RUNS
from sim.phrases import counted, outcome_text

_STYLES = {"deed": "", "roll": "dim", "turn": "bold"}


def replay(
    scenario: options.ScenarioName,
    overrides: options.Overrides = None,
    run: Annotated[
        int,
        options.number_option(0, MAX_RUNS, "Which run to tell. They count from 0, as in runs.csv."),
    ] = 0,
    seed: options.Seed = 1,
    story: Annotated[
        bool, typer.Option("--story", help="Tell it as a story, without the dice.")
    ] = False,
    as_json: options.AsJson = False,
) -> None:
    """Tell one run, minute by minute and die by die.

    Example: footpad replay keep --run 7
    """
    from sim.scenario.loading import load
    from sim.text.recording import outcome_of, record
    from sim.text.replay import Narrator

    loaded = load(scenario, overrides or [])
    scene, frames = record(loaded, seed, run)
    narrator = Narrator(loaded, story)
    told = {frame.minute: narrator.lines(frame) for frame in frames[1:]}
    outcome, taken = outcome_of(scene) or "", counted(scene.clock.minute, "minute")
    if as_json:
        minutes = [
            {"minute": at, "lines": [line.text for line in lines]} for at, lines in told.items()
        ]
        facts = {"name": loaded.name, "run": run, "seed": seed, "outcome": outcome}
        found = bool(scene.row.found_minute)
        say_json(facts | {"minutes": scene.clock.minute, "found": found, "story": minutes})
        return
    say(f"{loaded.name}: run {run} of seed {seed}, {loaded.rule_set} rules.", "bold")
    say_list("Assumed", loaded.assumed)
    if story:
        say()
    # A story tells of minutes that went alike only once.
    for _, alike in groupby(told, key=told.get if story else None):
        first, *later = alike
        lines = told[first]
        if not story:
            say()
        say(f"Minutes {first} to {later[-1]}" if later else f"Minute {first}", "underline")
        for line in lines:
            say(line.text, _STYLES[line.kind], indent=4 if line.kind == "roll" else 2, hang=2)
    say()
    say(
        f"Outcome: {outcome_text(outcome)}, after {taken}.",
        "bold",
    )
