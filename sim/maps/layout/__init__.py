"""Where to draw each square, corridor and door. A layout is a picture, and never changes a plan."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from itertools import pairwise, product
from typing import NamedTuple

from sim.maps.boxes import Box, Cell, Connection
from sim.maps.floorplan import Door, FloorPlan, Point
from sim.maps.layout.arranging import arrange

__all__ = ["Box", "Cell", "Layout", "Passage", "Threshold", "lay_out"]


class Threshold(NamedTuple):
    """The edge between two cells, on which a door is drawn."""

    near: Cell
    far: Cell

    @property
    def middle(self) -> Point:
        return (self.near[0] + self.far[0] + 1) / 2, (self.near[1] + self.far[1] + 1) / 2

    @property
    def upright(self) -> bool:
        """Whether the door is in a wall that runs up and down the page."""
        return self.near[1] == self.far[1]


class Passage(NamedTuple):
    """A typed corridor or doorway, which may be drawn longer than it is.

    Its path goes by single orthogonal steps from a cell just inside the `from` room to one just
    inside the `to` room. Between those it enters no room, but it may cross other paths.
    """

    path: list[Cell]
    squares: list[int]  # what is really walked: a room's square, the corridor's own, a room's


@dataclass(frozen=True)
class Layout:
    """Cell (x, y) covers x to x + 1 and y to y + 1, with y growing downwards."""

    cells: list[Cell]  # one for each square, none shared
    passages: list[Passage]  # one for each door of a typed plan; an imported plan has none
    doors: list[list[Threshold]]  # for each door; a wide one has several
    bounds: Box


def lay_out(plan: FloorPlan) -> Layout:
    """An imported plan keeps its coordinates. A typed one is arranged, the same way every time."""
    if not plan.to_scale:
        return _lay_out_typed(plan)
    cells = [(square.x, square.y) for square in plan.squares]
    return Layout(cells, [], [_thresholds(door, cells) for door in plan.doors], Box.around(cells))


def _thresholds(door: Door, cells: list[Cell]) -> list[Threshold]:
    """Diagonal steps through a door count only where it has no others."""
    every = [Threshold(cells[a], cells[b]) for a, b in door.links]
    return [step for step in every if step.upright or step.near[0] == step.far[0]] or every


def _lay_out_typed(plan: FloorPlan) -> Layout:
    """Typed rooms are the plan's first areas, so a room and its area have the same number."""
    members: list[list[int]] = [[] for _ in plan.areas]
    for number, square in enumerate(plan.squares):
        members[square.area].append(number)
    rooms = [own for own, area in zip(members, plan.areas, strict=True) if area.is_room]
    sizes = [(plan.squares[own[-1]].x + 1, plan.squares[own[-1]].y + 1) for own in rooms]
    walks = _walks(plan, members)
    ways = [
        Connection(plan.squares[w[0]].area, plan.squares[w[-1]].area, len(w) - 2) for w in walks
    ]
    arrangement = arrange(sizes, ways)

    cells: dict[int, Cell] = {}
    mouths: defaultdict[int, list[tuple[int, Cell]]] = defaultdict(list)
    for way, walk, route in zip(ways, walks, arrangement.routes, strict=True):
        cells.update(zip(walk[1:-1], route.squares, strict=True))
        mouths[way.start].append((walk[0], route.path[0]))
        mouths[way.end].append((walk[-1], route.path[-1]))
    for room, box in enumerate(arrangement.boxes):
        cells |= _fill(plan, rooms[room], box, mouths[room])

    paths = [route.path for route in arrangement.routes]
    return Layout(
        [cells[square] for square in range(len(plan.squares))],
        [Passage(path, walk) for path, walk in zip(paths, walks, strict=True)],
        [[place] for place in _door_places(paths)],
        arrangement.extent,
    )


def _door_places(paths: list[list[Cell]]) -> list[Threshold]:
    """At the far end of each path or, where paths share a mouth, on the last step of its own."""
    uses = Counter(frozenset(step) for path in paths for step in pairwise(path))
    last_first = (reversed(list(pairwise(path))) for path in paths)
    return [Threshold(*min(steps, key=lambda step: uses[frozenset(step)])) for steps in last_first]


def _walks(plan: FloorPlan, members: list[list[int]]) -> list[list[int]]:
    """For each door, the squares from its corridor's first room to its second."""
    entered_from = {after: before for before, after in plan.links}
    walks = []
    for door in plan.doors:
        before, after = door.links[0]
        area = plan.squares[before].area
        if plan.areas[area].is_room:
            walks.append([before, after])
        else:
            walks.append([entered_from[members[area][0]], *members[area], after])
    return walks


def _fill(
    plan: FloorPlan, room: list[int], box: Box, mouths: list[tuple[int, Cell]]
) -> dict[int, Cell]:
    """A room's cells, turned and mirrored to bring its real ways out nearest to the drawn ones."""

    def cell(square: int, turned: bool, mirrored: bool, flipped: bool) -> Cell:
        x, y = plan.squares[square].x, plan.squares[square].y
        across, down = (y, x) if turned else (x, y)
        return (
            box.right - 1 - across if mirrored else box.left + across,
            box.bottom - 1 - down if flipped else box.top + down,
        )

    def misfit(pose: tuple[bool, bool, bool]) -> int:
        pairs = ((cell(square, *pose), mouth) for square, mouth in mouths)
        return sum(abs(a[0] - b[0]) + abs(a[1] - b[1]) for a, b in pairs)

    width = plan.squares[room[-1]].x + 1
    turns = [turned for turned, side in ((False, box.width), (True, box.height)) if side == width]
    pose = min(product(turns, (False, True), (False, True)), key=misfit)
    return {square: cell(square, *pose) for square in room}
