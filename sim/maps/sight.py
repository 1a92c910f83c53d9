"""What can be seen from where on a floor plan, in any light."""

from itertools import accumulate, product
from typing import Any, NamedTuple

import numpy as np

from sim.caches import memoized
from sim.maps.floorplan import FloorPlan
from sim.maps.graph import Integers
from sim.maps.lines_of_sight import HEADINGS, SightTables, has_clear_line, heading, next_crossing
from sim.rules.door_kinds import DoorKind
from sim.sentinels import NOWHERE

VIEWS_KEPT = 2_000


class FieldOfView(NamedTuple):
    squares: Integers
    feet: Integers  # in a straight line, to each of them


class SightMap:
    """Clear lines on a plan. `tables` is the same thing in the form that the engines read."""

    def __init__(self, plan: FloorPlan) -> None:
        self._plan = plan
        places = np.array([(it.x, it.y, it.level, it.area) for it in plan.squares], np.int64)
        self.x, self.y, self.level, self.area = places.T.copy()
        self.height = np.array([level.height for level in plan.levels], np.int64)[self.level]
        self.square_feet = plan.square_feet
        self.seen_beside = self._neighbours_in_sight(plan)
        self._overlooked = _overlooked_both_ways(plan)
        overlooked = np.array([it for areas in self._overlooked for it in areas], np.int64)
        firsts = np.array([0, *accumulate(map(len, self._overlooked))], np.int64)
        by_square = self.x, self.y, self.level, self.height, self.area
        self.arrays: list[Any] = [*by_square, self.seen_beside.ravel(), overlooked, firsts]
        self.tables = SightTables(plan.square_feet, *(array.data for array in self.arrays))
        self.seen_from = memoized(self._seen_from, VIEWS_KEPT)

    def __reduce__(self) -> tuple[type, tuple[FloorPlan]]:
        """Pickles only the plan, since views of arrays cannot be pickled."""
        return SightMap, (self._plan,)

    def has_clear_line(self, origin: int, target: int) -> bool:
        return has_clear_line(self.tables, origin, target)

    def _seen_from(self, origin: int, feet: int) -> FieldOfView:
        """Every square within this distance to which there is a clear line."""
        squares_away = feet // self.square_feet
        band = np.flatnonzero(np.abs(self.y - self.y[origin]) <= squares_away)
        return self.seen_among(origin, feet, band)

    def seen_among(self, origin: int, feet: int, squares: Integers) -> FieldOfView:
        """Those of these squares that are in range and in a clear line, and the origin."""
        near = squares[self._straight_feet(origin, squares) <= feet]
        seen = self._lines_reach(origin, near[self.level[near] == self.level[origin]])
        if overlooked := self._overlooked[self.area[origin]]:
            seen = np.union1d(seen, near[np.isin(self.area[near], overlooked)])
        return FieldOfView(seen, self._straight_feet(origin, seen))

    def _straight_feet(self, origin: int, squares: Integers) -> Integers:
        across, down, up = (
            np.abs(it[squares] - it[origin]) for it in (self.x, self.y, self.height)
        )
        return np.maximum(np.maximum(across, down) * self.square_feet, up)

    def _lines_reach(self, origin: int, targets: Integers) -> Integers:
        """Follows the lines to all the targets at once, dropping each as it ends or is stopped."""
        reached = [np.array([origin])]
        targets = targets[targets != origin]
        square = np.full(len(targets), origin)
        while len(targets):
            east, south = self.x[targets] - self.x[origin], self.y[targets] - self.y[origin]
            gone = np.abs(self.x[square] - self.x[origin]), np.abs(self.y[square] - self.y[origin])
            new_column, new_row = next_crossing(np.abs(east), np.abs(south), *gone)
            step = heading(new_column * np.sign(east), new_row * np.sign(south))
            square = self.seen_beside[square, step]
            reached.append(targets[square == targets])
            going_on = (square != targets) & (square != NOWHERE)
            targets, square = targets[going_on], square[going_on]
        return np.sort(np.concatenate(reached))

    def _neighbours_in_sight(self, plan: FloorPlan) -> Integers:
        beside = np.full((len(plan.squares), HEADINGS), NOWHERE, np.int64)
        windows = [link for it in plan.doors if it.kind == DoorKind.WINDOW for link in it.links]
        shut = [link for door in plan.doors if door.kind.muffles for link in door.links]
        for links, is_clear in ((plan.link_ends, True), (windows, True), (shut, False)):
            pairs = np.asarray(links, np.int64).reshape(-1, 2)
            here, there = np.concatenate([pairs, pairs[:, ::-1]]).T
            east, south = self.x[there] - self.x[here], self.y[there] - self.y[here]
            touch = (np.abs(east) <= 1) & (np.abs(south) <= 1)
            touch &= self.level[here] == self.level[there]
            beside[here[touch], heading(east, south)[touch]] = there[touch] if is_clear else NOWHERE
        _see_past_free_corners(beside)
        return beside


def _see_past_free_corners(beside: Integers) -> None:
    """Opens the diagonal lines through the middle of a wide window, where no step is taken."""

    def by_way_of(first: int, second: int) -> Integers:
        return np.where(beside[:, first] == NOWHERE, NOWHERE, beside[beside[:, first], second])

    for east, south in product((-1, 1), repeat=2):
        one_way = by_way_of(heading(east, 0), heading(0, south))
        is_free = (one_way != NOWHERE) & (one_way == by_way_of(heading(0, south), heading(east, 0)))
        beside[is_free, heading(east, south)] = one_way[is_free]


def _overlooked_both_ways(plan: FloorPlan) -> list[list[int]]:
    overlooked: list[set[int]] = [set(area.overlooks) for area in plan.areas]
    for number, area in enumerate(plan.areas):
        for other in area.overlooks:
            overlooked[other].add(number)
    return [sorted(areas) for areas in overlooked]
