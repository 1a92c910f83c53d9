"""Chooses runs worth watching, and records them for the page to play back."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from sim.batch.results import Results
from sim.engine.codes import Outcome
from sim.engine.records import Records
from sim.phrases import counted, outcome_text
from sim.report.playback import affordable_minutes, playback
from sim.report.shown_commands import command
from sim.rules.surprise import Opening
from sim.scenario.vocabulary import word_for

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
        "An unseen run": outcomes == Outcome.CLEAN,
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


def record_replays(results: Results) -> list[dict[str, Any]]:
    choices = choose_runs(results.batch.rows, affordable_minutes(results.scenario))
    return [_replay(results, choice) for choice in choices]


def _replay(results: Results, choice: ChosenRun) -> dict[str, Any]:
    played, row = (
        playback(results.scenario, results.seed, choice.run),
        results.batch.rows[choice.run],
    )
    outcome, minutes = word_for(Outcome(row["outcome"])), int(row["minutes"])
    ending = f"Outcome: {outcome_text(outcome)}, after {counted(minutes, 'minute')}."
    if played["outcome"] is None:
        ending = f"The run goes on, but is too long for this page. {ending}"
    played["frames"][-1]["lines"].append(("ending", ending))
    options = f"--run {choice.run} --seed {results.seed}"
    return played | {"title": choice.title, "command": command("replay", results.scenario, options)}
