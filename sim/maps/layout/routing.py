"""Runs corridors between placed rooms: straight where it can, and otherwise by A* search."""

from collections.abc import Iterator, Sequence
from heapq import heapify, heappop, heappush
from itertools import groupby, pairwise
from typing import NamedTuple

from sim.maps.boxes import HEADINGS, Box, Cell, Connection, lanes

# What each blemish costs, against one cell of corridor.
BEND = 2
BRUSH = 2  # running alongside a room or another corridor, with no rock between
SHARED = 14

PATIENCE = 1500  # steps of search before any path will do
ALLOWANCE = 30  # steps that each way adds to the total
HASTE = 8  # how much more the distance left then counts

Step = tuple[Cell, Cell]  # a cell, and the heading on entering it


class CorridorPath(NamedTuple):
    path: list[Cell]  # from a cell of one room to a cell of the other
    squares: list[Cell]  # those on it that stand for the corridor's own squares


class Router:
    def __init__(self) -> None:
        self.patience = 25 * PATIENCE  # for all searches together, so that a tangle stays quick

    def _begin(self, boxes: Sequence[Box]) -> None:
        self.boxes = boxes
        self.rooms = {cell: room for room, box in enumerate(boxes) for cell in box.cells()}
        self.taken = set(self.rooms)  # by rooms and by corridors
        self.squares: set[Cell] = set()
        self.doorways: set[frozenset[Cell]] = set()
        self.blemishes = 0

    def route(self, boxes: Sequence[Box], ways: Sequence[Connection]) -> list[CorridorPath] | None:
        """A route for each way, or None if the rooms are too close together for that."""
        self._begin(boxes)
        routes: dict[int, CorridorPath] = {}
        for number in sorted(range(len(ways)), key=lambda number: self._difficulty(ways[number])):
            way = ways[number]
            self.patience += ALLOWANCE
            path = self._straight(way) or self._winding(way)
            if not path:
                return None
            routes[number] = self._claim(path, way.length)
        return [routes[number] for number in range(len(ways))]

    def _difficulty(self, way: Connection) -> tuple[bool, bool, int]:
        one, other = self.boxes[way.start], self.boxes[way.end]
        distance = one.distance(other)
        return distance < way.length, min(one.gaps(other)) >= 0, distance

    def _claim(self, path: list[Cell], length: int) -> CorridorPath:
        free, inner = self._free(path), path[1:-1]
        squares = [free[at * (len(free) - 1) // max(1, length - 1)] for at in range(length)]
        spare = len(inner) - length
        self.blemishes += spare + (BEND if spare else 0) + BEND * (len(_runs(path)) - 1)
        self.blemishes += 2 * SHARED * len(self.taken.intersection(inner))
        self.blemishes += sum(self._brushes(b, _heading(a, b)) for a, b in pairwise(path[:-1]))
        self.taken.update(inner)
        self.squares.update(squares)
        if not inner:
            self.doorways.add(frozenset(path))
        return CorridorPath(path, squares)

    def _free(self, path: list[Cell]) -> list[Cell]:
        return [cell for cell in dict.fromkeys(path[1:-1]) if cell not in self.squares]

    def _brushes(self, cell: Cell, heading: Cell) -> int:
        (x, y), (dx, dy) = cell, heading
        return ((x + dy, y + dx) in self.taken) + ((x - dy, y - dx) in self.taken)

    def _straight(self, way: Connection) -> list[Cell] | None:
        one, other = self.boxes[way.start], self.boxes[way.end]
        if one.distance(other) < way.length:
            return None
        clear = []
        for start, end in lanes(one, other):
            path = sorted(Box.around([start, end]).cells(), reverse=end < start)
            if self.taken.isdisjoint(path[1:-1]) and frozenset(path) not in self.doorways:
                heading = _heading(*path[:2])
                if not any(self._brushes(cell, heading) for cell in path[1:-1]):
                    return path
                clear.append(path)
        return clear[0] if clear else None

    def _winding(self, way: Connection) -> list[Cell] | None:
        """A path with room for the corridor's squares, by any wall or else by each in turn."""
        for headings in (HEADINGS, *([heading] for heading in HEADINGS)):
            path = self._search(way, headings, 1) or self._search(way, headings, HASTE)
            while path and (short := way.length - len(self._free(path))) > 0:
                path = self._bulge(path, (short + 1) // 2)
            if path:
                return path
        return None

    def _search(self, way: Connection, headings: Sequence[Cell], haste: int) -> list[Cell] | None:
        left, top, right, bottom = goal = self.boxes[way.end]
        shared = SHARED // haste + 1
        # When every way in is taken, the search need not look high and low for a free one.
        ways_in = ((x + dx, y + dy) for dx, dy in HEADINGS for x, y in _wall(goal, (dx, dy)))
        toll = shared if self.taken.issuperset(ways_in) else 0

        def entry(cost: int, step: Step, before: Step) -> tuple[int, int, Step, Step]:
            x, y = cell = step[0]
            if cell in self.taken:
                cost += 0 if cell in self.rooms else shared
            else:
                cost += BRUSH * self._brushes(*step)
            across, down = max(left - x, x - right + 1, 0), max(top - y, y - bottom + 1, 0)
            rest = across + down + (BEND if across and down else 0)
            return cost + haste * rest + (toll if across + down > 1 else 0), -cost, step, before

        queue = [
            entry(1, (outside, heading), (wall, heading))
            for heading in headings
            for wall in _wall(self.boxes[way.start], heading)
            if (outside := (wall[0] + heading[0], wall[1] + heading[1])) not in self.rooms
        ]
        heapify(queue)
        came_from: dict[Step, Step] = {}
        # A hasty search stops too, or it would never end when the far room is walled in.
        limit = min(PATIENCE, self.patience) if haste == 1 else 8 * len(self.taken) + PATIENCE
        while queue and len(came_from) < limit:
            _, saving, step, before = heappop(queue)
            if step in came_from:
                continue
            came_from[step] = before
            self.patience -= haste == 1
            (x, y), (dx, dy) = step
            if (x, y) in self.rooms:
                return _retrace(step, came_from)
            for heading, cost in (((dx, dy), 1), ((dy, dx), 1 + BEND), ((-dy, -dx), 1 + BEND)):
                onward = (x + heading[0], y + heading[1]), heading
                if self.rooms.get(onward[0], way.end) == way.end and onward not in came_from:
                    heappush(queue, entry(cost - saving, onward, step))
        return None

    def _bulge(self, path: list[Cell], depth: int) -> list[Cell] | None:
        """The path made longer by pushing a straight part sideways, up to `depth` cells."""
        blocked = set(path)
        best: tuple[float, list[Cell]] | None = None
        for first, last in _stretches(path):
            dx, dy = _heading(path[first], path[first + 1])
            for side in ((dy, dx), (-dy, -dx)):
                rows = self._clear_rows(path[first : last + 1], side, depth, blocked)
                if rows:
                    bulge = [r[0] for r in rows[:-1]] + rows[-1] + [r[-1] for r in rows[-2::-1]]
                    brushes = sum(self._brushes(c, h) for c in bulge for h in HEADINGS[:2])
                    cost = brushes + 2 * (depth - len(rows)) + 8 / (last - first) ** 2
                    if not best or cost < best[0]:
                        best = cost, path[: first + 1] + bulge + path[last:]
        return best[1] if best else None

    def _clear_rows(
        self, row: list[Cell], side: Cell, depth: int, blocked: set[Cell]
    ) -> list[list[Cell]]:
        rows: list[list[Cell]] = []
        while len(rows) < depth:
            row = [(x + side[0], y + side[1]) for x, y in row]
            if not (self.taken.isdisjoint(row) and blocked.isdisjoint(row)):
                break
            rows.append(row)
        return rows


def _heading(here: Cell, there: Cell) -> Cell:
    return there[0] - here[0], there[1] - here[1]


def _runs(path: list[Cell]) -> list[int]:
    """The number of steps in each straight part."""
    return [len(list(run)) for _, run in groupby(_heading(*step) for step in pairwise(path))]


def _stretches(path: list[Cell]) -> Iterator[tuple[int, int]]:
    """Where each straight part outside the rooms begins and ends: whole, trimmed and its middle."""
    first = 1
    for steps in _runs(path[1:-1]):
        for trim in sorted({0, 1, max(0, steps // 2 - 1)}):
            if steps > 2 * trim:
                yield first + trim, first + steps - trim
        first += steps


def _wall(box: Box, heading: Cell) -> list[Cell]:
    left, top, right, bottom = box
    dx, dy = heading
    return Box(
        right - 1 if dx > 0 else left,
        bottom - 1 if dy > 0 else top,
        left + 1 if dx < 0 else right,
        top + 1 if dy < 0 else bottom,
    ).cells()


def _retrace(step: Step, came_from: dict[Step, Step]) -> list[Cell]:
    path = [step[0]]
    while step in came_from:
        step = came_from.pop(step)
        path.append(step[0])
    return path[::-1]
