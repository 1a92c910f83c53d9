"""Chooses runs worth watching, and records them for the page to play back."""

from typing import NamedTuple

from sim.analysis import notable_runs
from sim.batch.results import Results
from sim.chances import DONE
from sim.engine.codes import Outcome
from sim.outcomes import achieved
from sim.phrases import counted, outcome_text, word_for
from sim.records import Records
from sim.report.playback import Recording, affordable_minutes, playback
from sim.report.shown_commands import command
from sim.rules.encounters import Opening


class ChosenRun(NamedTuple):
    title: str
    run: int


class Replay(Recording):
    title: str
    command: str  # that tells it in the terminal


def choose_runs(rows: Records, longest: int) -> list[ChosenRun]:
    """Picks a run of each kind that occurred, and no run twice if there is another."""
    outcomes, best = rows["outcome"], notable_runs.best(rows)
    is_lost = (rows["caught"] > 0) | (outcomes == Outcome.FLED)
    is_ever_unseen = (outcomes == Outcome.CLEAN).any()
    kinds = {
        "A typical run": notable_runs.typical(rows),
        "An unseen run" if is_ever_unseen else "A job done": best & achieved(DONE, rows),
        "A disaster": notable_runs.worst(rows) & is_lost,
        "Both sides surprised": rows["surprised"] == Opening.BOTH,
    }
    chosen: list[ChosenRun] = []
    for title, is_kind in kinds.items():
        is_kind[[choice.run for choice in chosen]] = False
        if is_kind.any():
            chosen.append(ChosenRun(title, notable_runs.most_usual(rows, is_kind, longest)))
    return chosen


def record_replays(results: Results) -> list[Replay]:
    choices = choose_runs(results.batch.rows, affordable_minutes(results.scenario))
    return [_replay(results, choice) for choice in choices]


def _replay(results: Results, choice: ChosenRun) -> Replay:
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
    return {
        **played,
        "title": choice.title,
        "command": command("replay", results.scenario, options),
    }
