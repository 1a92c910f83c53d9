"""The odds with a guard somewhere else."""

from collections.abc import Iterator

import numpy as np

from sim.batch.workers import Workers
from sim.board.editing.figure_gestures import moving
from sim.board.editing.gesture import Spot
from sim.board.edition import Edition
from sim.board.showing.counters import guard_stops
from sim.board.studies.warm_up import SEED, workers_for
from sim.board.web.feeds import Feed
from sim.engine.codes import Outcome
from sim.errors import ScenarioError
from sim.maps.boxes import steps_between
from sim.scenario.document import Set
from sim.scenario.document.edits import KeyPath

# Every room gets a rough figure before any gets a close one.
STAGES = (range(500), range(500, 3_000))


def try_rooms(edition: Edition, feed: Feed, path: KeyPath, level: int) -> None:
    """In the middle of each, the nearest first."""
    plan = edition.playable().plan
    here = plan.squares[(guard_stops(edition, str(path[-1])) or [0])[0]].cell
    middles = {it.middle for it in plan.areas if it.is_room}
    squares = [it for it in middles if plan.squares[it].level == level]
    squares.sort(key=lambda it: steps_between(plan.squares[it].cell, here))
    for square, chance in _chances(edition, feed, path, squares):
        feed.send(area=plan.squares[square].area, chance=chance)


def try_square(edition: Edition, feed: Feed, path: KeyPath, at: Spot) -> None:
    for _, chance in _chances(edition, feed, path, [at.square(edition)]):
        feed.send(chance=chance)


def _chances(
    edition: Edition, feed: Feed, path: KeyPath, squares: list[int]
) -> Iterator[tuple[int, float]]:
    unseen = dict.fromkeys(squares, 0)
    with workers_for(feed) as workers:
        for runs in STAGES:
            for square in list(unseen):
                feed.check()
                try:
                    unseen[square] += _unseen_runs(edition, workers, feed, path, square, runs)
                except ScenarioError:  # as where its round could not be walked
                    del unseen[square]
                else:
                    yield square, unseen[square] / runs.stop


def _unseen_runs(
    edition: Edition, workers: Workers, feed: Feed, path: KeyPath, square: int, runs: range
) -> int:
    edits = moving(edition, path, str(edition.index.place_of(square)))
    moved = edition.playable().changed([edit for edit in edits if isinstance(edit, Set)])
    rows = workers.play(moved, runs, SEED, feed.check, until_found=True).rows
    return int(np.count_nonzero(rows["outcome"] == Outcome.CLEAN))
