"""A plan's floor, walls and doors, as they are drawn."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import groupby, pairwise
from typing import NamedTuple

from sim.drawing.shapes import DOORS, FAINT, INK, Pen, Shape, placed
from sim.maps.floorplan import FloorPlan, Point
from sim.maps.layout import Box, Cell, Passage, lay_out

NO_AREA = -1
THINNEST_WALL = 0.13  # cells


class Tile(NamedTuple):
    """A cell of floor, and the square for which it stands."""

    square: int
    area: int  # none where a doorway had to be drawn as a passage


class Strip(NamedTuple):
    """Cells side by side."""

    x: int
    y: int
    length: int


def strips(cells: Iterable[Cell]) -> list[Strip]:
    found: list[Strip] = []
    for y, x in sorted((y, x) for x, y in cells):
        if found and found[-1].y == y and found[-1].x + found[-1].length == x:
            found[-1] = Strip(found[-1].x, y, found[-1].length + 1)
        else:
            found.append(Strip(x, y, 1))
    return found


def centre(cell: Cell) -> Point:
    return cell[0] + 0.5, cell[1] + 0.5


class FloorShapes:
    def __init__(self, plan: FloorPlan) -> None:
        self.plan, self.layout = plan, lay_out(plan)
        self.cells = self.layout.cells
        self.tiles: dict[Cell, Tile] = {}
        self._detours: dict[tuple[int, int], list[Cell]] = {}
        for passage in self.layout.passages:
            self._add_passage(passage)
        for number, (cell, square) in enumerate(zip(self.cells, plan.squares, strict=True)):
            self.tiles[cell] = Tile(number, square.area)
        corners = [(round(x), round(y)) for line in plan.walls for x, y in line]
        self.bounds = Box.around([*self.layout.bounds.corners(), *corners])

    def _add_passage(self, passage: Passage) -> None:
        """A passage may be drawn longer than it is, so each cell stands for the nearest square."""
        path, squares = passage
        own = [path.index(self.cells[square]) for square in squares[1:-1]]
        stations = dict(zip(squares, [0, *own, len(path) - 1], strict=True))
        for (one, start), (other, end) in pairwise(stations.items()):
            self._detours[one, other] = path[start : end + 1]
            self._detours[other, one] = path[start : end + 1][::-1]
            for at in range(max(start, 1), end):
                near = one if at - start <= end - at else other
                if own and near in (squares[0], squares[-1]):
                    near = other if near == one else one  # a corridor's cells are all its own
                self.tiles[path[at]] = Tile(near, self.plan.squares[near].area if own else NO_AREA)

    @property
    def span(self) -> float:
        """How many cells wide a landscape page must be, to show it all."""
        return max(self.bounds.width, 1.35 * self.bounds.height, 16)

    @cached_property
    def area_cells(self) -> list[list[Cell]]:
        cells: list[list[Cell]] = [[] for _ in self.plan.areas]
        for cell, tile in self.tiles.items():
            if tile.area != NO_AREA:
                cells[tile.area].append(cell)
        return cells

    def trace(self, squares: Sequence[int], stops: Collection[int] = ()) -> list[Cell]:
        """The cells of a walk, by way of the passages as they are drawn.

        A typed room's doors are not always drawn where they are, so its squares would make a
        zigzag. It is crossed in a straight line instead, or by way of any of these stops.
        """
        cells = [self.cells[squares[0]]]
        for step in pairwise(squares):
            cells += self._detours.get(step, ())
            if self.plan.to_scale or step[1] in stops:
                cells.append(self.cells[step[1]])
        return [cell for cell, _ in groupby([*cells, self.cells[squares[-1]]])]

    @cached_property
    def walls(self) -> list[Shape]:
        """A battle map has walls of its own, beside which the edge of the grid is faint."""
        pen = Pen(INK, min(max(self.span / 500, THINNEST_WALL), 2 * THINNEST_WALL))
        on_grid = Pen(FAINT, pen.width / 3) if self.plan.walls else pen
        shapes = [Shape(on_grid, line) for line in self._grid_walls()]
        return shapes + [Shape(pen, line) for line in self.plan.walls]

    @cached_property
    def doors(self) -> list[Shape]:
        return [
            shape
            for door, thresholds in zip(self.plan.doors, self.layout.doors, strict=True)
            for place in thresholds
            for shape in placed(DOORS[door.kind], place.middle, turned=place.upright)
        ]

    def _grid_walls(self) -> Iterator[list[Point]]:
        gaps = self._gaps()
        above, beside = set(), set()  # cells with a wall above them, and (as y, x) to their left
        for x, y in self.tiles:
            for side in (0, 1):
                if ((x, y + side - 1), (x, y + side)) not in gaps:
                    above.add((x, y + side))
                if ((x + side - 1, y), (x + side, y)) not in gaps:
                    beside.add((y, x + side))
        for x, y, length in strips(above):
            yield [(x, y), (x + length, y)]
        for y, x, length in strips(beside):
            yield [(x, y), (x, y + length)]

    def _gaps(self) -> set[tuple[Cell, Cell]]:
        """Pairs of cells with no wall between them, the lesser first."""
        plan, cells = self.plan, self.cells
        steps = [
            (cells[a], cells[b])
            for a, b in plan.links
            if plan.to_scale or plan.squares[a].area == plan.squares[b].area
        ]
        steps += [step for passage in self.layout.passages for step in pairwise(passage.path)]
        steps += [place for thresholds in self.layout.doors for place in thresholds]
        gaps = {(a, b) if a < b else (b, a) for a, b in steps}
        return gaps - set(self._underpasses())

    def _underpasses(self) -> Iterator[tuple[Cell, Cell]]:
        """Where passages cross and do not meet, one keeps its walls, like a bridge."""
        through: defaultdict[Cell, list[set[Cell]]] = defaultdict(list)
        for path, _ in self.layout.passages:
            for before, cell, after in zip(path, path[1:], path[2:], strict=False):
                through[cell].append({before, after})
        for cell, (first, *others) in through.items():
            if others and not any(first & other for other in others):
                yield from ((min(cell, side), max(cell, side)) for side in first)
