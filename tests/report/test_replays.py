import pytest

from sim.drawing.floor import FloorShapes
from sim.engine.codes import Outcome
from sim.engine.records import pack
from sim.engine.state import RunRow
from sim.report import replays
from sim.rules.surprise import Opening


def chosen(*rows, longest=100):
    return dict(replays.choose_runs(pack(RunRow, rows), longest))


def test_each_kind_of_run_is_what_its_title_says():
    assert chosen(
        *(RunRow(outcome=Outcome.SPOTTED, minutes=minutes) for minutes in (5, 9, 30)),
        RunRow(outcome=Outcome.FLED, caught=1),
        RunRow(outcome=Outcome.CAUGHT, caught=2),
        RunRow(outcome=Outcome.CLEAN),
        RunRow(outcome=Outcome.FLED, surprised=Opening.BOTH),
    ) == {"A typical run": 1, "A clean run": 5, "A disaster": 4, "Both sides surprised": 6}


def test_kinds_that_never_occurred_are_left_out():
    assert chosen(RunRow(outcome=Outcome.CLEAN)) == {"A typical run": 0}


def test_a_run_that_fits_is_preferred():
    rows = [RunRow(minutes=minutes) for minutes in (500, 20, 400, 8, 600)]
    assert chosen(*rows) == {"A typical run": 1}
    assert chosen(*rows, longest=3) == {"A typical run": 3}


@pytest.mark.parametrize("limit", ["MOST_MINUTES", "MOST_CHARACTERS"])
def test_a_long_replay_is_cut_short_and_says_so(play, monkeypatch, limit):
    results = play("sentries=null", runs=1)
    monkeypatch.setattr(replays, limit, 1)
    (replay,) = replays.record_replays(results, FloorShapes(results.scenario.plan))
    assert len(replay["frames"]) <= 2
    assert "too long for this page. Outcome: clean" in replay["frames"][-1]["lines"][-1][1]


def test_a_crowded_minute_gives_up_its_rolls_first(play, monkeypatch):
    results = play("sentries=null", runs=1)
    monkeypatch.setattr(replays, "MOST_LINES_A_MINUTE", 1)
    (replay,) = replays.record_replays(results, FloorShapes(results.scenario.plan))
    deed, rest = replay["frames"][1]["lines"]
    assert (deed[0], rest[1]) == ("deed", "And 2 more lines.")
