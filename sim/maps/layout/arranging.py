"""Arranges rooms and ways on a page: each connected part at its tidiest, then side by side."""

from cmath import rect
from collections.abc import Callable, Sequence
from itertools import starmap
from math import sqrt
from typing import NamedTuple

from sim.maps.boxes import LANDSCAPE, Box, Cell, Connection, Size
from sim.maps.layout.placing import SPRAWL, Placer
from sim.maps.layout.routing import PATIENCE, CorridorPath, Router
from sim.maps.layout.survey import Neighbours, hops_from, listed_positions, rough_positions

EFFORT = 150  # rooms and ways to draw, over all attempts
MOST_ELBOW_ROOM = 20
MARGIN = 3  # cells between parts that nothing joins
# The radians by which each attempt turns the rough positions, and the ways it squeezes into a
# room beyond one for each square of its width and depth.
ATTEMPTS = ((0.0, 2), (0.6, 2), (-0.6, 0), (1.57, 2), (2.2, 0), (0.95, -1))


class Arrangement(NamedTuple):
    boxes: list[Box]
    routes: list[CorridorPath]

    @property
    def extent(self) -> Box:
        corners = [cell for box in self.boxes for cell in box.corners()]
        return Box.around(corners + [cell for route in self.routes for cell in route.path])

    def mapped(self, change: Callable[[int, int], Cell]) -> "Arrangement":
        return Arrangement(
            [Box.around(starmap(change, box.corners())) for box in self.boxes],
            [
                CorridorPath(*(list(starmap(change, cells)) for cells in route))
                for route in self.routes
            ],
        )

    def moved(self, across: int, down: int) -> "Arrangement":
        return self.mapped(lambda x, y: (x + across, y + down))


def arrange(sizes: Sequence[Size], ways: Sequence[Connection]) -> Arrangement:
    """A box for each room, perhaps turned on its side, and a route for each way."""
    parts = _parts(len(sizes), ways)
    attempts = max(1, EFFORT // (len(sizes) + len(ways)))
    beam = 16 if len(sizes) <= 24 else 6 if len(sizes) <= 500 else 2
    drawn = []
    for rooms, numbers in parts:
        local = {room: at for at, room in enumerate(rooms)}
        own = [
            Connection(local[ways[n].start], local[ways[n].end], ways[n].length) for n in numbers
        ]
        drawn.append(_tidiest([sizes[room] for room in rooms], own, attempts, beam))

    boxes: dict[int, Box] = {}
    routes: dict[int, CorridorPath] = {}
    for (rooms, numbers), part in zip(parts, _shelved(drawn), strict=True):
        boxes.update(zip(rooms, part.boxes, strict=True))
        routes.update(zip(numbers, part.routes, strict=True))
    return Arrangement([boxes[n] for n in sorted(boxes)], [routes[n] for n in sorted(routes)])


def _neighbours(rooms: int, ways: Sequence[Connection]) -> Neighbours:
    """Of several ways between the same two rooms, the shortest decides how far apart they are."""
    neighbours: list[dict[int, int]] = [{} for _ in range(rooms)]
    for start, end, length in ways:
        if start != end:
            shortest = min(length, neighbours[start].get(end, length))
            neighbours[start][end] = neighbours[end][start] = shortest
    return neighbours


def _parts(rooms: int, ways: Sequence[Connection]) -> list[tuple[list[int], list[int]]]:
    """The rooms and the ways of each connected part."""
    neighbours = _neighbours(rooms, ways)
    parts: list[tuple[list[int], list[int]]] = []
    part_of: dict[int, int] = {}
    for room in range(rooms):
        if room not in part_of:
            members = sorted(hops_from(room, neighbours))
            part_of |= dict.fromkeys(members, len(parts))
            parts.append((members, []))
    for number, way in enumerate(ways):
        parts[part_of[way.start]][1].append(number)
    return parts


def _tidiest(sizes: list[Size], ways: list[Connection], attempts: int, beam: int) -> Arrangement:
    neighbours = _neighbours(len(sizes), ways)
    rough = listed_positions(neighbours) or rough_positions(sizes, neighbours)
    central = sorted(range(len(sizes)), key=lambda room: (-len(neighbours[room]), abs(rough[room])))
    router = Router()
    tried = []
    for (turn, squeeze), first in zip(ATTEMPTS[:attempts], central, strict=False):
        spaced = _neighbours(len(sizes), _with_elbow_room(sizes, ways, squeeze))
        turned = [point * rect(1, turn) for point in rough]
        blemishes, drawn = _routed(router, Placer(sizes, spaced, turned, beam).place(first), ways)
        tried.append((blemishes + SPRAWL * max(drawn.extent.width, drawn.extent.height), drawn))
        if not blemishes or router.patience < PATIENCE:
            break
    return _facing_the_reader(min(tried)[1])


def _facing_the_reader(part: Arrangement) -> Arrangement:
    """Turned to be landscape, with the first room, which is often the way in, on the left."""
    if part.extent.height > 1.25 * part.extent.width:
        part = part.mapped(lambda x, y: (y, x))
    first, extent = part.boxes[0], part.extent
    if first.left + first.right > extent.left + extent.right:
        part = part.mapped(lambda x, y: (-x, y))
    return part


def _with_elbow_room(sizes: list[Size], ways: list[Connection], squeeze: int) -> list[Connection]:
    """Keeps neighbours back from a room with too many ways, so that they do not wall it in."""
    crowding = [-(width + height + squeeze) for width, height in sizes]
    for way in ways:
        crowding[way.start] += 1
        crowding[way.end] += 1
    return [
        way._replace(length=max(way.length, min(2 + excess // 2, MOST_ELBOW_ROOM)))
        if (excess := max(crowding[way.start], crowding[way.end])) > 0
        else way
        for way in ways
    ]


def _routed(router: Router, boxes: list[Box], ways: list[Connection]) -> tuple[int, Arrangement]:
    """The rooms with their corridors, moved apart until those fit, and how untidy that is."""
    while (routes := router.route(boxes, ways)) is None:
        boxes = [box.moved(box.left, box.top) for box in boxes]
    return router.blemishes, Arrangement(boxes, routes)


def _shelved(parts: list[Arrangement]) -> list[Arrangement]:
    """The parts in rows, tallest first, starting from cell (0, 0)."""
    extents = [part.extent for part in parts]
    area = sum((extent.width + MARGIN) * (extent.height + MARGIN) for extent in extents)
    page = max(1.2 * sqrt(area * LANDSCAPE), *(extent.width for extent in extents))
    shifts: dict[int, Cell] = {}
    x = y = bottom = 0
    for number in sorted(range(len(parts)), key=lambda number: -extents[number].height):
        extent = extents[number]
        if x + extent.width > page:
            x, y = 0, bottom + MARGIN
        shifts[number] = x - extent.left, y - extent.top
        x, bottom = x + extent.width + MARGIN, max(bottom, y + extent.height)
    return [part.moved(*shifts[number]) for number, part in enumerate(parts)]
