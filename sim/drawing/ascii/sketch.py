"""What there is to draw of a plan: the floor, and the edges between cells that are not wall."""

from collections.abc import Collection
from dataclasses import dataclass, field
from itertools import pairwise

from sim.maps.floorplan import FloorPlan
from sim.maps.layout import Cell, Layout, Passage
from sim.rules.door_kinds import DoorKind

Edge = tuple[Cell, Cell]


@dataclass
class Sketch:
    """Holds only what is known, so that nothing drawn from it can give the rest away."""

    floor: set[Cell] = field(default_factory=set)
    steps: set[Edge] = field(default_factory=set)  # from floor to floor, the lesser cell first
    doors: dict[Edge, DoorKind] = field(default_factory=dict)  # the first cell is floor
    ways_on: set[Edge] = field(default_factory=set)  # from floor into the unknown
    crossings: set[Cell] = field(default_factory=set)
    rooms: dict[int, list[Cell]] = field(default_factory=dict)  # the known cells of each

    def join(self, one: Cell, other: Cell) -> None:
        self.steps.add((one, other) if one < other else (other, one))


def sketch(
    plan: FloorPlan, layout: Layout, known: Collection[int], hidden: Collection[int]
) -> Sketch:
    """The `known` squares, with the `hidden` doors left as wall."""
    seen = Sketch()
    for square in sorted(known):
        seen.floor.add(layout.cells[square])
        if plan.areas[area := plan.squares[square].area].is_room:
            seen.rooms.setdefault(area, []).append(layout.cells[square])
    _add_steps(seen, plan, layout, known)
    if plan.to_scale:
        _add_doors(seen, plan, layout, hidden)
    else:
        _add_passages(seen, plan, layout, known, hidden)
    return seen


def _add_steps(seen: Sketch, plan: FloorPlan, layout: Layout, known: Collection[int]) -> None:
    drawn_apart = {link for door in plan.doors for link in door.links}
    drawn_apart.update(link for passage in layout.passages for link in pairwise(passage.squares))
    for a, b in plan.links:
        if (a, b) in drawn_apart or (b, a) in drawn_apart:
            continue
        if a in known and b in known:
            seen.join(layout.cells[a], layout.cells[b])
        elif a in known or b in known:
            here, there = (a, b) if a in known else (b, a)
            seen.ways_on.add((layout.cells[here], layout.cells[there]))


def _add_doors(seen: Sketch, plan: FloorPlan, layout: Layout, hidden: Collection[int]) -> None:
    for number, (door, thresholds) in enumerate(zip(plan.doors, layout.doors, strict=True)):
        for near, far in thresholds:
            if number not in hidden and (near in seen.floor or far in seen.floor):
                seen.doors[(near, far) if near in seen.floor else (far, near)] = door.kind


def _add_passages(
    seen: Sketch, plan: FloorPlan, layout: Layout, known: Collection[int], hidden: Collection[int]
) -> None:
    explored = set(seen.floor)
    passed: set[Cell] = set()
    for number, (door, passage) in enumerate(zip(plan.doors, layout.passages, strict=True)):
        path, is_doorway = passage.path, len(passage.squares) == 2
        if number in hidden and is_doorway:
            continue
        shown = _shown(passage, layout, known, explored)
        inner = {cell for cell, show in zip(path[1:-1], shown[1:-1], strict=True) if show}
        seen.crossings |= inner & passed
        passed |= inner
        steps = list(pairwise(path))
        door_at = _door_step(steps.index(layout.doors[number][0]), shown, is_doorway)
        for at, (near, far) in enumerate(steps):
            if not (shown[at] or shown[at + 1]) or (number in hidden and at == len(steps) - 1):
                continue
            edge = (near, far) if shown[at] else (far, near)
            seen.floor.add(edge[0])
            if at == door_at and number not in hidden:
                seen.doors[edge] = door.kind
            elif shown[at] and shown[at + 1]:
                seen.join(near, far)
            else:
                seen.ways_on.add(edge)


def _door_step(drawn_at: int, shown: list[bool], is_doorway: bool) -> int:
    """A door that is drawn away from its room's wall goes on that wall until it can be seen."""
    if shown[drawn_at] or shown[drawn_at + 1]:
        return drawn_at
    return 0 if is_doorway and shown[0] else len(shown) - 2


def _shown(
    passage: Passage, layout: Layout, known: Collection[int], explored: set[Cell]
) -> list[bool]:
    """Which cells of a path to draw. One that only pads it out goes with the square before it."""
    path, (first, *own, last) = passage
    # The drawn mouth need not be the real one. Knowing either shows the way out.
    start, end = first in known or path[0] in explored, last in known or path[-1] in explored
    squares = {layout.cells[square]: square in known for square in own}
    show = own[0] in known if own else start and end
    return [start, *(show := squares.get(cell, show) for cell in path[1:-1]), end]
