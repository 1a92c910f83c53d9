"""The sentries when nothing has disturbed them: where they walk, when, and what they watch."""

from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.sparse import csr_array
from scipy.sparse.csgraph import dijkstra

from sim.drawing.markers import sentry_letters
from sim.engine.noticing import MATTERS_WITHIN
from sim.maps.graph import Floats, Integers
from sim.prepare.arrays import arrays_of
from sim.rules.contest import Alertness
from sim.scenario.scenario import Scenario, SentrySheet

MOST_DISTANCES = 20_000_000  # for all rounds together; past that, their squares are sampled


class Watch(NamedTuple):
    """The sentries under one name, who stand or walk together."""

    letter: str  # on the map
    sheet: SentrySheet  # of the first of them
    members: list[int]
    loop: Integers  # the squares of their round; a post is a round of one

    @property
    def patrols(self) -> bool:
        return len(self.loop) > 1

    @property
    def asleep(self) -> bool:
        return self.sheet.spec.alertness == Alertness.ASLEEP


class Watched(NamedTuple):
    """By square."""

    feet: int
    share: Floats  # of the time, within those feet of someone awake
    by_sleepers: NDArray[np.bool_]


def watches_of(scenario: Scenario) -> list[Watch]:
    arrays = arrays_of(scenario)
    letters = sentry_letters(scenario)
    watches: dict[str, Watch] = {}
    for number, sheet in enumerate(scenario.sentries):
        if sheet.group not in watches:
            watches[sheet.group] = Watch(letters[sheet.group], sheet, [], arrays.round_of(number))
        watches[sheet.group].members.append(number)
    return list(watches.values())


def timetable(scenario: Scenario, watches: list[Watch]) -> pd.DataFrame:
    """A row for each area that a patrol enters, in minutes since it was at its first stop."""
    names = np.array([area.name for area in scenario.plan.areas], dtype=object)
    columns: dict[str, list] = {"patrol": [], "area": [], "arrives": [], "leaves": []}
    for watch in watches:
        if watch.patrols and not watch.asleep:
            areas = scenario.steps.area[watch.loop]
            entered = np.flatnonzero(np.diff(areas, prepend=-1))
            columns["patrol"] += [watch.sheet.group] * len(entered)
            columns["area"] += names[areas[entered]].tolist()
            columns["arrives"] += (entered / watch.sheet.stride).tolist()
            columns["leaves"] += (np.append(entered[1:], len(areas)) / watch.sheet.stride).tolist()
    kinds = {"patrol": "string", "area": "string", "arrives": float, "leaves": float}
    return pd.DataFrame(columns).astype(kinds)


def watched_squares(scenario: Scenario, watches: list[Watch]) -> Watched:
    """Each patrol is taken to be anywhere on its round, whatever the others are doing."""
    rules, steps = scenario.rules, scenario.steps
    feet = rules.notice_range if rules.contest else rules.meeting_range or MATTERS_WITHIN
    matrix = steps.matrix(steps.feet(rules.door_muffling))
    unwatched, by_sleepers = np.ones(steps.size), np.zeros(steps.size, dtype=bool)
    for watch in watches:
        reach = dijkstra(matrix, indices=np.unique(watch.loop), min_only=True, limit=feet)
        near = np.flatnonzero(np.isfinite(reach))
        if watch.asleep:
            by_sleepers[near] = True
        elif watch.patrols:
            samples = max(MOST_DISTANCES // (len(watches) * len(near)), 1)
            loop = np.searchsorted(near, watch.loop)[:: -(-len(watch.loop) // samples)]
            share = _share_within(matrix[near][:, near], loop, feet)
            unwatched[near] *= 1 - np.maximum(share, 1 / len(watch.loop))
        else:
            unwatched[near] = 0
    return Watched(feet, 1 - unwatched, by_sleepers)


def _share_within(matrix: csr_array, loop: Integers, feet: int) -> Floats:
    squares, times = np.unique(loop, return_counts=True)
    return times @ np.isfinite(dijkstra(matrix, indices=squares, limit=feet)) / len(loop)
