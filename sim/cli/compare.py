"""`footpad compare`"""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from sim.cli import options, terminal
from sim.cli.loading import scenario_names
from sim.cli.sections import OutcomeName, show_sections, stage
from sim.errors import FootpadError

if TYPE_CHECKING:
    from sim.advice.comparison import Comparison
    from sim.batch.folders import Destination

FILES = ("comparison.csv", "comparison.json", "comparison.png")


def compare(
    scenarios: options.ScenarioNames,
    vary: Annotated[
        list[str] | None,
        typer.Option(
            metavar="PATH=A,B,C", help="Values to try, or a range: 1..6, 30..90:10. Repeatable."
        ),
    ] = None,
    overrides: options.Overrides = None,
    outcome: OutcomeName = "clean",
    runs: options.Runs = None,
    seed: options.Seed = 1,
    workers: options.WorkerCount = None,
    cluster: options.Cluster = None,
    out: options.OutFolder = None,
    no_save: options.NoSave = False,
    as_json: options.AsJson = False,
) -> None:
    """Play scenarios, or variants of one, on the same dice.

    Example: footpad compare first --vary pace=careful,hurried
    """
    from sim.advice import comparison
    from sim.advice.sweeps import read_sweeps
    from sim.advice.trials import outcome_named
    from sim.batch.folders import Destination, fingerprint
    from sim.batch.simulate import DEFAULT_RUNS, hire
    from sim.scenario.loading import load

    if no_save and out:
        raise FootpadError("--no-save writes nothing, so leave out --out.")
    names, outcome, runs = scenario_names(scenarios), outcome_named(outcome), runs or DEFAULT_RUNS
    sweeps = read_sweeps(vary or [], len(names))
    bases = [load(name, overrides or []) for name in names]
    entrants = comparison.line_up(bases, sweeps)
    mark = fingerprint(bases, sweeps, outcome, runs, seed)
    destination = None if no_save else Destination(f"compare {bases[0].name}", mark, chosen=out)
    if destination:
        destination.check(FILES)
    with hire("compiled", workers, cluster, terminal.note_compiling) as hired:
        result = comparison.compare(entrants, hired, runs, seed, outcome, stage)
    if as_json:
        terminal.say_json(result.summary())
    else:
        show_sections(result.sections(), with_sets=False)
    if destination:
        terminal.note(f"Saved in {_save(result, destination)}")


def _save(result: Comparison, destination: Destination) -> Path:
    from functools import partial

    from sim.advice.plot import save_plot
    from sim.batch.files import write_csv, write_json

    writers = (
        partial(write_csv, [result.table()]),
        partial(write_json, result.summary()),
        partial(save_plot, result),
    )
    return destination.write(dict(zip(FILES, writers, strict=True)))
