"""Builds typed rooms and corridors into a floor plan, which may have floor of its own already."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from sim.maps.boxes import Box, Size
from sim.maps.floorplan import Area, Cell, Door, FloorPlan, Link, Position, Square
from sim.maps.layout import lay_out
from sim.maps.layout.parts import Arrangement, Connection, Footprint
from sim.rules.conditions import Light, Terrain
from sim.rules.door_kinds import DoorKind


class TypedRoom(NamedTuple):
    name: str
    size: Size  # in squares, as typed
    light: Light | None = None
    terrain: Terrain = Terrain.PLAIN
    level: int = 0
    at: Cell | None = None
    cells: frozenset[Cell] | None = None  # on the map, where it is no rectangle
    turned: bool | None = None  # None leaves that to the layout

    @property
    def laid_size(self) -> Size:
        return (self.size[1], self.size[0]) if self.turned else self.size

    @property
    def squares(self) -> int:
        return len(self.cells) if self.cells else self.size[0] * self.size[1]

    def holds(self, cell: Cell) -> bool:
        """Whether a cell, counted from 0,0 at the room's top left, is part of it."""
        if self.cells and self.at:
            return (self.at[0] + cell[0], self.at[1] + cell[1]) in self.cells
        return Box.at((0, 0), self.laid_size).holds(cell)


class TypedCorridor(NamedTuple):
    """A corridor to lay. Its ends count the plan's areas first, and then the new rooms."""

    name: str
    way: Connection
    door: Door = Door("", DoorKind.OPEN, ())  # it is given its name and its place here
    light: Light | None = None
    terrain: Terrain = Terrain.PLAIN
    unnamed: bool = False


def with_rooms(
    plan: FloorPlan,
    rooms: Sequence[TypedRoom],
    corridors: Sequence[TypedCorridor],
    views: Sequence[tuple[int, int]] = (),
) -> FloorPlan:
    """The plan with these laid out and added. Raises BlockedPath.

    Each room becomes an area, and so does each corridor with a length. Each corridor has a door at
    its far end. New squares are numbered as a page is read, so their order of typing is lost.
    """
    boxes, routes = _arrangement(plan, rooms, corridors, views)
    boxes = boxes[len(plan.areas) :][: len(rooms)]
    floors = [
        [(room.level, *cell) for cell in room.cells or box.cells()]
        for room, box in zip(rooms, boxes, strict=True)
    ]
    walks = [(it, route[1:-1]) for it, route in zip(corridors, routes, strict=True) if route[2:]]
    owners: list[tuple[TypedRoom | TypedCorridor, list[Position]]]
    owners = [*zip(rooms, floors, strict=True), *walks]
    added = [
        Square(area, x, y, owner.light, owner.terrain, level)
        for area, (owner, positions) in enumerate(owners, len(plan.areas))
        for level, x, y in positions
    ]
    squares = plan.squares + sorted(added, key=lambda it: (it.level, it.y, it.x))
    index = {square.position: number for number, square in enumerate(squares)}

    areas = plan.areas + [_room(*it, index) for it in zip(rooms, boxes, strict=True)]
    areas += [_corridor(corridor, [index[it] for it in walk]) for corridor, walk in walks]
    ways = [list(pairwise(index[position] for position in route)) for route in routes]
    doors = [
        corridor.door._replace(name=corridor.name, links=(steps[-1],))
        for corridor, steps in zip(corridors, ways, strict=True)
    ]
    links = [link for floor in floors for link in links_within(floor, index)]
    links += [link for steps in ways for link in steps]
    old = set(_lesser_first(plan.links))
    links = sorted(link for link in dict.fromkeys(_lesser_first(links)) if link not in old)
    return replace(
        plan, squares=squares, areas=areas, links=plan.links + links, doors=plan.doors + doors
    )


def _lesser_first(links: list[Link]) -> list[Link]:
    return [link if link[0] < link[1] else (link[1], link[0]) for link in links]


def _arrangement(
    plan: FloorPlan,
    rooms: Sequence[TypedRoom],
    corridors: Sequence[TypedCorridor],
    views: Sequence[tuple[int, int]],
) -> Arrangement:
    held = {end.room for it in corridors for end in it.way.ends if end.side or end.cell}
    is_alone = len(rooms) == 1 and not plan.areas
    standing = _footprints(plan)
    footprints = standing[: len(plan.areas)]
    for number, room in enumerate(rooms, len(plan.areas)):
        is_held = is_alone or number in held or room.at or room.turned is not None
        footprints.append(
            Footprint(room.name, room.laid_size, room.level, room.at, room.cells, not is_held)
        )
    footprints += standing[len(plan.areas) :]
    joined = frozenset(
        frozenset((plan.squares[one].position, plan.squares[other].position))
        for one, other in plan.links + [link for door in plan.doors for link in door.links]
        if plan.squares[one].area != plan.squares[other].area
    )
    return lay_out(tuple(footprints), _ways(corridors), tuple(views), joined)


def _ways(corridors: Sequence[TypedCorridor]) -> tuple[Connection, ...]:
    """The connections to route, ranked so that the order of typing moves none of them."""
    ways = [corridor.way for corridor in corridors]
    alike: Counter[object] = Counter()
    for number in sorted(range(len(ways)), key=lambda it: _looks(corridors[it])):
        shape = frozenset(ways[number].ends), ways[number].length or 0
        ways[number] = ways[number]._replace(precedence=alike[shape])
        alike[shape] += 1
    return tuple(ways)


def _looks(corridor: TypedCorridor) -> tuple:
    door = corridor.door._replace(name="", key="")  # since no name may move a corridor
    return str(corridor.light), corridor.terrain, door, bool(corridor.door.key)


def _footprints(plan: FloorPlan) -> list[Footprint]:
    """The footprint of each area on its own level, and then those of stairs on their other one."""
    at_home, elsewhere = [], []
    for area, members in zip(plan.areas, plan.members, strict=True):
        by_level = defaultdict(set)
        for square in map(plan.squares.__getitem__, members):
            by_level[square.level].add(square.cell)
        for level, cells in by_level.items():
            box = Box.around(cells)
            size, corner = (box.width, box.height), (box.left, box.top)
            footprint = Footprint(area.name, size, level, corner, frozenset(cells))
            if level == plan.squares[area.middle].level:
                at_home.append(footprint)
            else:
                elsewhere.append(footprint)
    return at_home + elsewhere


def _room(room: TypedRoom, box: Box, index: Mapping[Position, int]) -> Area:
    x, y = middle = box.middle
    if room.cells:
        _, middle = min(((it[0] - x) ** 2 + (it[1] - y) ** 2, it) for it in room.cells)
    turned = room.turned or box.width != room.size[0]
    return Area(room.name, True, index[room.level, *middle], turned=turned)


def _corridor(corridor: TypedCorridor, walk: list[int]) -> Area:
    middle = max(walk[len(walk) // 2], walk[(len(walk) - 1) // 2])  # the same from either end
    return Area(corridor.name, False, middle, walk=tuple(walk), unnamed=corridor.unnamed)


def links_within(floor: list[Position], index: Mapping[Position, int]) -> Iterator[Link]:
    """The steps across one room. A diagonal one needs all four squares about its corner."""
    own = {position: index[position] for position in floor}
    for (level, x, y), here in own.items():
        east, south = own.get((level, x + 1, y)), own.get((level, x, y + 1))
        across = own.get((level, x + 1, y + 1))
        if east is not None:
            yield here, east
        if south is not None:
            yield here, south
        if east is not None and south is not None and across is not None:
            yield here, across
            yield east, south
