"""Builds the rooms and corridors. They are laid on a grid, so every loop closes on paper.

The outside lies along the left edge. A front wing and a back wing each have a way in from it, and
the inner wing, with the heart of the dungeon, lies beyond them both.
"""

from itertools import accumulate

import networkx as nx

from sim.generate.draft import Corridor, Floor, Room
from sim.generate.luck import Luck
from sim.generate.themes import RoomIdea, Theme, WayIdea
from sim.maps.floorplan import Cell

Pair = tuple[Cell, Cell]

ROOMS_FOR_A_LOOP = 5
EVERYDAY_DOORS = ("archway",) * 3 + ("closed",) * 5 + ("ajar", "stuck")
HEART_DOORS = ("closed", "closed", "locked")
SHORT_CUT_DOORS = ("secret", "secret", "locked", "grate", "closed", "archway")


def build_floor(theme: Theme, room_count: int, luck: Luck) -> Floor:
    rows = 2 if room_count < 9 else 3 if room_count < 18 else 4
    front, back = luck.shuffled([(0, 0), (0, rows - 1)])
    grid = _footprint(room_count - 1, rows, (front, back), luck)
    heart = max(luck.shuffled(sorted(grid)), key=lambda cell: cell[0])
    wings = _wings(sorted(grid), front, back, heart, luck)
    ideas = [
        [theme.front[0], *luck.some(theme.front[1:], len(wings[0]) - 1)],
        [theme.back[0], *luck.some(theme.back[1:], len(wings[1]) - 1)],
        [*luck.some(theme.inner, len(wings[2]) - 1), luck.pick(theme.hearts)],
    ]
    rooms = {
        cell: _room(idea)
        for wing, own_ideas in zip(wings, ideas, strict=True)
        for cell, idea in zip(wing, own_ideas, strict=True)
    }
    outside = _room(luck.pick(theme.outside))
    ways_in = {front: theme.main_ways, back: theme.back_ways}
    if rows > 2 and (0, 1) in rooms and not luck.one_in(3):
        ways_in[0, 1] = theme.odd_ways
    corridors = [
        _way_in(outside, rooms[cell], luck.pick(ways), luck) for cell, ways in ways_in.items()
    ]
    lengths = _lengths(rooms, grid, luck)
    for (one, other), door in sorted(_doors(grid, wings, heart, luck).items()):
        start, end = (other, one) if one == heart else (one, other)
        light, terrain = luck.pick(theme.passages)
        names = rooms[start].name, rooms[end].name
        corridors.append(Corridor(*names, lengths[one, other], door, light, terrain))
    named = {room.name: room for room in (outside, *rooms.values())}
    return Floor(named, corridors, rooms[heart].name)


def _room(idea: RoomIdea) -> Room:
    width, depth = map(int, idea.size.split("x"))
    return Room(idea.name, width, depth, idea.light, idea.terrain, idea.notes)


def _way_in(outside: Room, room: Room, way: WayIdea, luck: Luck) -> Corridor:
    length = 10 * luck.between(3, 5)
    return Corridor(outside.name, room.name, length, way.door, way.light, way.terrain, way.name)


def _footprint(count: int, rows: int, entrances: Pair, luck: Luck) -> nx.Graph:
    """A block a little too large, with cells knocked out of it so long as it holds together."""
    grid = nx.grid_2d_graph(count // rows + 1, rows)
    while len(grid) > count:
        needed = {*entrances, *nx.articulation_points(grid)}
        spare = luck.shuffled(sorted(set(grid) - needed))
        grid.remove_node(max(spare[:3], key=lambda cell: _loops_without(grid, cell)))
    return grid


def _loops_without(grid: nx.Graph, cell: Cell) -> int:
    return grid.number_of_edges() - grid.degree[cell] - (len(grid) - 1) + 1


def _wings(cells: list[Cell], front: Cell, back: Cell, heart: Cell, luck: Luck) -> list[list[Cell]]:
    """The front, back and inner wings, each from the outside inward."""

    def steps(one: Cell, other: Cell) -> int:
        return abs(one[0] - other[0]) + abs(one[1] - other[1])

    share = (len(cells) - 1) // 3
    free = luck.shuffled(cell for cell in cells if cell not in (front, back, heart))
    free.sort(key=lambda cell: steps(cell, heart) - cell[0])
    inner, outer = free[:share], free[share:]
    outer.sort(key=lambda cell: steps(cell, front) - steps(cell, back))
    half = (len(outer) + 1) // 2
    return [
        [front, *sorted(outer[:half], key=lambda cell: steps(cell, front))],
        [back, *sorted(outer[half:], key=lambda cell: steps(cell, back))],
        [*reversed(inner), heart],
    ]


def _pairs(grid: nx.Graph) -> list[Pair]:
    return sorted((min(pair), max(pair)) for pair in grid.edges)


def _doors(grid: nx.Graph, wings: list[list[Cell]], heart: Cell, luck: Luck) -> dict[Pair, str]:
    """Ways that join everything, within a wing where they can, and then some that close loops."""
    wing_of = {cell: number for number, wing in enumerate(wings) for cell in wing}
    pairs = luck.shuffled(_pairs(grid))
    pairs.sort(key=lambda pair: (heart in pair, wing_of[pair[0]] != wing_of[pair[1]]))
    joined = nx.utils.UnionFind()
    doors, spare = {}, []
    for pair in pairs:
        if joined[pair[0]] == joined[pair[1]]:
            spare.append(pair)
        else:
            joined.union(*pair)
            doors[pair] = luck.pick(HEART_DOORS if heart in pair else EVERYDAY_DOORS)
    for loop in range(min(len(spare), 1 + len(grid) // ROOMS_FOR_A_LOOP)):
        ways = nx.Graph(list(doors))
        pair = max(spare, key=lambda pair: nx.shortest_path_length(ways, *pair))
        spare.remove(pair)
        doors[pair] = luck.pick(SHORT_CUT_DOORS if loop % 2 else EVERYDAY_DOORS)
    return doors


def _lengths(rooms: dict[Cell, Room], grid: nx.Graph, luck: Luck) -> dict[Pair, int]:
    """From wall to wall, with each room in the middle of its column and its row."""
    walls: list[dict[Cell, tuple[int, int]]] = []
    for axis in (0, 1):
        sides = {cell: (room.width, room.depth)[axis] for cell, room in rooms.items()}
        bands = [
            max(side for cell, side in sides.items() if cell[axis] == line)
            for line in range(1 + max(cell[axis] for cell in rooms))
        ]
        starts = [0, *accumulate(band + 10 * luck.between(1, 2) for band in bands)]
        near = {
            cell: starts[cell[axis]] + (bands[cell[axis]] - side) // 20 * 10
            for cell, side in sides.items()
        }
        walls.append({cell: (near[cell], near[cell] + sides[cell]) for cell in rooms})
    return {
        (one, other): max(along[other][0] - along[one][1] for along in walls)
        for one, other in _pairs(grid)
    }
