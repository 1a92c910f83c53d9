"""Expands rooms and corridors, typed with no coordinates, into squares."""

from collections.abc import Iterator, Sequence
from itertools import count, cycle, pairwise
from typing import NamedTuple

from sim.maps.floorplan import Area, Door, FloorPlan, Link, Square
from sim.rules.conditions import Light, Terrain
from sim.rules.door_kinds import DoorKind


class TypedRoom(NamedTuple):
    name: str
    width: int  # in squares
    depth: int
    light: Light | None = None
    terrain: Terrain = Terrain.PLAIN
    ladder: int | None = None


class TypedCorridor(NamedTuple):
    name: str
    start: int  # positions in the list of rooms
    end: int
    length: int = 0  # in squares; none makes it a doorway
    door: DoorKind = DoorKind.OPEN
    light: Light | None = None
    terrain: Terrain = Terrain.PLAIN


def expand(
    rooms: Sequence[TypedRoom], corridors: Sequence[TypedCorridor], square_feet: int = 10
) -> FloorPlan:
    """Room i becomes area i, and corridor i has door i, at its far end."""
    squares: list[Square] = []
    areas: list[Area] = []
    links: list[Link] = []
    doors: list[Door] = []
    openings: list[Iterator[int]] = []

    for room in rooms:
        first = len(squares)
        squares += [
            Square(len(areas), x, y, room.light, room.terrain)
            for y in range(room.depth)
            for x in range(room.width)
        ]
        links += _links_within(room, first)
        middle = first + room.depth // 2 * room.width + room.width // 2
        areas.append(Area(room.name, True, middle, ladder=room.ladder))
        openings.append(_openings(room, first))

    for corridor in corridors:
        own = range(len(squares), len(squares) + corridor.length)
        if own:
            light, terrain = corridor.light, corridor.terrain
            squares += [Square(len(areas), x, 0, light, terrain) for x in range(len(own))]
            areas.append(Area(corridor.name, False, own[len(own) // 2]))
        links += pairwise([next(openings[corridor.start]), *own, next(openings[corridor.end])])
        doors.append(Door(corridor.name, corridor.door, (links[-1],)))

    return FloorPlan(squares, areas, links, doors, square_feet, to_scale=False, source="typed")


def _links_within(room: TypedRoom, first: int) -> list[Link]:
    return [
        (first + y * room.width + x, first + (y + down) * room.width + x + across)
        for y in range(room.depth)
        for x in range(room.width)
        for across, down in ((1, 0), (-1, 1), (0, 1), (1, 1))
        if 0 <= x + across < room.width and y + down < room.depth
    ]


def _openings(room: TypedRoom, first: int) -> Iterator[int]:
    """Where a room's ways out go: the middle of each wall in turn, then on either side of those.

    The first two face each other, so that a room on the way somewhere has to be crossed.
    """
    for turn, side in zip(count(), cycle((-1, 1))):
        offset = side * ((turn + 1) // 2)
        x, y = (room.width // 2 + offset) % room.width, (room.depth // 2 + offset) % room.depth
        for column, row in ((0, y), (room.width - 1, y), (x, 0), (x, room.depth - 1)):
            yield first + row * room.width + column
