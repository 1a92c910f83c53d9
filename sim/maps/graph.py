"""Distances and shortest ways across a floor plan. Nothing here holds a table of all pairs."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from scipy.sparse.csgraph import connected_components, dijkstra

from sim.maps.floorplan import FloorPlan
from sim.rules.conditions import Terrain
from sim.rules.door_kinds import DoorKind, takes_a_try
from sim.sentinels import NO_DOOR

Floats = NDArray[np.float64]
Integers = NDArray[np.int64]

ROW_CACHE_BYTES = 400_000_000


class StepGraph:
    """Every step on a plan, in both directions, sorted by the square that it leaves."""

    def __init__(self, plan: FloorPlan) -> None:
        self.plan = plan
        self.size = len(plan.squares)
        one, other = plan.link_ends.T
        codes = np.sort(np.concatenate([one * self.size + other, other * self.size + one]))
        codes = self._codes = codes[np.diff(codes, prepend=-1) > 0]  # np.unique is far slower
        self.origin: Integers = codes // self.size
        self.target: Integers = codes % self.size
        self.first: Integers = np.searchsorted(self.origin, np.arange(self.size + 1))
        self.door: Integers = np.full(len(codes), NO_DOOR)
        # Two doorways can join the same two squares. The easier is written last, and so serves.
        crossings = [
            (code, number)
            for number, door in sorted(enumerate(plan.doors), key=lambda it: -it[1].kind)
            if door.kind != DoorKind.WINDOW
            for here, there in door.links
            for code in (here * self.size + there, there * self.size + here)
        ]
        if door_at := dict(crossings):
            self.door[np.searchsorted(codes, list(door_at))] = list(door_at.values())
        kinds = np.array([*(door.kind for door in plan.doors), DoorKind.OPEN], dtype=np.int64)
        self.door_kind: Integers = kinds[self.door]
        self._muffled: dict[int, csr_array] = {}

    @cached_property
    def door_kinds(self) -> set[DoorKind]:
        """The kinds of door on the plan, with each secret door as it turns out to be."""
        doors = [door for door in self.plan.doors if door.kind != DoorKind.WINDOW]
        return {it.true_kind for it in doors}

    @cached_property
    def area(self) -> Integers:
        return np.array([square.area for square in self.plan.squares])

    @cached_property
    def in_corridor(self) -> NDArray[np.bool_]:
        return ~np.array([area.is_room for area in self.plan.areas])[self.area]

    @cached_property
    def barred(self) -> NDArray[np.bool_]:
        """The steps through a door that takes a try."""
        return np.array([takes_a_try(kind) for kind in DoorKind])[self.door_kind]

    @cached_property
    def hard_climbs(self) -> NDArray[np.bool_]:
        """The steps on or off a wall, along it, or over a fence."""
        return self._touch(Terrain.CLIMB) | (self.door_kind == DoorKind.FENCE)

    @cached_property
    def climbs(self) -> NDArray[np.bool_]:
        """The hard climbs, and the steps that take a ladder."""
        return self.hard_climbs | self._touch(Terrain.LADDER)

    def _touch(self, terrain: Terrain) -> NDArray[np.bool_]:
        has_it = np.array([it.terrain for it in self.plan.squares], np.int64) & terrain.value != 0
        return has_it[self.origin] | has_it[self.target]

    @cached_property
    def part(self) -> Integers:
        """The connected part of each square: those with one number can reach one another."""
        return self.parts(without=np.zeros(len(self.origin), dtype=bool))

    def parts(self, without: NDArray[np.bool_]) -> Integers:
        """The connected part of each square, if these steps are not taken."""
        matrix = self.matrix((~without).astype(np.int64)).copy()
        matrix.eliminate_zeros()
        return connected_components(matrix, directed=False)[1]

    @cached_property
    def slant(self) -> Floats:
        """A trace of extra cost on diagonal steps, so that of equal ways the straight one wins."""
        x, y = np.array([(square.x, square.y) for square in self.plan.squares]).T
        diagonal = (x[self.origin] != x[self.target]) & (y[self.origin] != y[self.target])
        return 1e-6 * diagonal

    def matrix(self, costs: Floats | Integers) -> csr_array:
        indices, starts = self.target.astype(np.int32), self.first.astype(np.int32)
        return csr_array((costs.astype(float), indices, starts), shape=(self.size, self.size))

    def feet(self, door_muffling: int = 0) -> Integers:
        """The length of each step, as it counts for noticing."""
        muffles = np.array([kind.muffles for kind in DoorKind])[self.door_kind]
        return self.plan.square_feet + door_muffling * muffles

    def muffled(self, door_muffling: int) -> csr_array:
        """The matrix of the steps' lengths, as they count for noticing."""
        if door_muffling not in self._muffled:
            self._muffled[door_muffling] = self.matrix(self.feet(door_muffling))
        return self._muffled[door_muffling]

    def along(self, walk: Sequence[int]) -> Integers:
        """The number of each step of a walk, which is a list of squares."""
        squares = np.array(walk, dtype=np.int64)
        return np.searchsorted(self._codes, squares[:-1] * self.size + squares[1:])

    def cheapest_way(self, costs: Floats | Integers, start: int, end: int) -> list[int]:
        """The squares of the cheapest way. Each step must cost the same in both directions."""
        return shortest_way(self.matrix(costs), start, end)

    def walk_from(self, sources: Sequence[int]) -> Floats:
        """Steps from the nearest of these squares to every other, through any door."""
        return dijkstra(self.matrix(np.ones(len(self.origin))), indices=sources, min_only=True)


def shortest_way(matrix: csr_array, start: int, end: int) -> list[int]:
    """The squares from start to end, both included, where costs are the same in each direction."""
    _, towards = dijkstra(matrix, indices=end, return_predecessors=True)
    way = [start]
    while way[-1] != end:
        way.append(int(towards[way[-1]]))
    return way
