"""Chooses runs worth watching, and records them for the page to play back."""

from collections.abc import Iterator
from itertools import islice
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from sim.batch.results import Results
from sim.drawing.floor import FloorShapes
from sim.engine.codes import Outcome
from sim.engine.records import Records
from sim.model import Infiltration
from sim.phrases import OUTCOME_MEANINGS, counted
from sim.report.shown_commands import command
from sim.rules.surprise import Opening
from sim.scenario.scenario import Scenario
from sim.scenario.vocabulary import word_for
from sim.text.recording import Frame, Glimpse, play_through
from sim.text.replay import Narrator

# Limits for one replay. They count work and not seconds, so that a page is the same every time.
MOST_MINUTES = 240
MOST_WORK = 800_000  # in pairs of figures measured, or their like: a second or two
MOST_CHARACTERS = 300_000
MOST_LINES_A_MINUTE = 80
MOST_CANDIDATES = 20_000


class ChosenRun(NamedTuple):
    title: str
    run: int


def choose_runs(rows: Records, longest: int) -> list[ChosenRun]:
    """One of each kind that occurred, and no run twice if there is another."""
    outcomes, caught = rows["outcome"], rows["caught"]
    commonest = np.argmax([np.count_nonzero(outcomes == outcome) for outcome in Outcome])
    kinds = {
        "A typical run": outcomes == commonest,
        "A clean run": outcomes == Outcome.CLEAN,
        "A disaster": caught == caught.max() if caught.any() else outcomes == Outcome.FLED,
        "Both sides surprised": rows["surprised"] == Opening.BOTH,
    }
    chosen: list[ChosenRun] = []
    for title, is_kind in kinds.items():
        runs = np.flatnonzero(is_kind)[:MOST_CANDIDATES]
        if len(runs := runs[~np.isin(runs, [choice.run for choice in chosen])]):
            chosen.append(ChosenRun(title, int(runs[_most_usual(rows[runs], longest)])))
    return chosen


def _most_usual(rows: Records, longest: int) -> int:
    """Short enough to show whole, Found where most are, and then nearest to the usual length."""
    minutes = rows["minutes"].astype(int)
    _, place, counts = np.unique(rows["found_square"], return_inverse=True, return_counts=True)
    off_length: NDArray[Any] = np.abs(minutes - np.median(minutes))
    return int(np.lexsort((off_length, -counts[place], np.maximum(minutes, longest)))[0])


def affordable_minutes(scenario: Scenario) -> int:
    """Each minute measures sneakers against sentries, and distances from each square walked."""
    parties = len({sneaker.orders for sneaker in scenario.sneakers})
    pairs = (len(scenario.sneakers) + 4) * (len(scenario.sentries) + 4)
    work = pairs + parties * scenario.steps.size // 2
    return min(max(MOST_WORK // work, 3), MOST_MINUTES)


def record_replays(results: Results, chart: FloorShapes) -> list[dict[str, Any]]:
    longest = affordable_minutes(results.scenario)
    choices = choose_runs(results.batch.rows, longest)
    return [_replay(results, chart, choice, longest) for choice in choices]


def _replay(
    results: Results, chart: FloorShapes, choice: ChosenRun, longest: int
) -> dict[str, Any]:
    model = Infiltration(results.scenario, results.seed, choice.run, record=True)
    frames = list(islice(_frames(model, chart), longest + 1))
    row = results.batch.rows[choice.run]
    outcome, minutes = word_for(Outcome(row["outcome"])), int(row["minutes"])
    ending = (
        f"Outcome: {outcome} ({OUTCOME_MEANINGS[outcome]}), after {counted(minutes, 'minute')}."
    )
    if len(frames) <= minutes:
        ending = f"The run goes on, but is too long for this page. {ending}"
    frames[0]["lines"] = [("deed", "Everyone is in place.")]
    frames[-1]["lines"].append(("ending", ending))
    options = f"--run {choice.run} --seed {results.seed}"
    return {
        "title": choice.title,
        "run": choice.run,
        "outcome": outcome,
        "command": command("replay", results.scenario, options),
        "frames": frames,
    }


def _frames(model: Infiltration, chart: FloorShapes) -> Iterator[dict[str, Any]]:
    """`moves` holds only the figures that changed: number, state, then x and y along the way."""
    narrator = Narrator(model)
    last: dict[int, Glimpse] = {}
    characters = 0
    for frame in play_through(model):
        moves = []
        for number, (path, state) in enumerate([*frame.sneakers, *frame.sentries]):
            if last.get(number) != (path, state):
                moves.append([number, state, *(it for cell in chart.trace(path) for it in cell)])
            last[number] = Glimpse(path[-1:], state)
        shown = {"moves": moves, "lines": _lines(narrator, frame)}
        yield shown
        if (characters := characters + len(str(shown))) > MOST_CHARACTERS:
            return


def _lines(narrator: Narrator, frame: Frame) -> list[tuple[str, str]]:
    """In a crowded minute, turns of events are kept before rolls."""
    lines = narrator.lines(frame)
    ranked = sorted(range(len(lines)), key=lambda number: lines[number].kind == "roll")
    kept = [(lines[it].kind, lines[it].text) for it in sorted(ranked[:MOST_LINES_A_MINUTE])]
    if left_out := len(lines) - len(kept):
        kept.append(("deed", f"And {counted(left_out, 'more line')}."))
    return kept
