"""From cells on a grid to a floor plan: steps, doors, stretches of corridor and their names."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

import networkx as nx

from sim.maps.floorplan import Area, Cell, Door, FloorPlan, Point, Square, Stairs
from sim.maps.importers.free_names import FreeNames
from sim.rules.conditions import Light, Terrain
from sim.rules.door_kinds import DoorKind

Step = tuple[Cell, Cell]

EAST_WEST: Cell = (1, 0)
NORTH_SOUTH: Cell = (0, 1)
STRETCH = 10  # squares of corridor that earn a name of their own
OUTDOORS = "outdoors"
NO_WAY_IN = "The map shows no way in, so the entrance is its outermost square."


class Region(NamedTuple):
    """An area before its squares are numbered."""

    name: str
    is_room: bool
    cells: Collection[Cell]
    note: str = ""
    inhabitants: tuple[tuple[str, int], ...] = ()
    rock: bool = False
    outdoors: bool = False
    doubtful: bool = False


class Doorway(NamedTuple):
    """A door before its squares are numbered."""

    kind: DoorKind
    steps: list[Step]
    once_found: DoorKind = DoorKind.CLOSED
    is_shuttered: bool = False


@dataclass
class CellMap:
    """A map in the making. `steps` is a graph of its cells."""

    steps: nx.Graph
    doors: list[Doorway] = field(default_factory=list)
    regions: list[Region] = field(default_factory=list)
    stairs: list[tuple[str, Cell]] = field(default_factory=list)
    landmarks: dict[str, Cell] = field(default_factory=dict)
    light: dict[Cell, Light] = field(default_factory=dict)
    terrain: dict[Cell, Terrain] = field(default_factory=dict)

    def add_door(self, door: Doorway) -> None:
        self.doors.append(door)
        self.steps.add_edges_from(door.steps)

    def beside_doors(self) -> list[Cell]:
        doors = (door for door in self.doors if door.kind != DoorKind.WINDOW)
        return [cell for door in doors for step in door.steps for cell in step]

    def walkable(self) -> nx.Graph:
        """The steps that pass no window."""
        return self._without(door for door in self.doors if door.kind == DoorKind.WINDOW)

    def doors_shut(self) -> nx.Graph:
        """The steps that pass no door."""
        return self._without(self.doors)

    def _without(self, doors: Iterable[Doorway]) -> nx.Graph:
        graph = nx.Graph()
        graph.add_nodes_from(self.steps)
        graph.add_edges_from(self.steps.edges)
        graph.remove_edges_from(step for door in doors for step in door.steps)
        return graph


def reading_order(cell: Cell) -> Cell:
    return cell[1], cell[0]


def first_cell(cells: Iterable[Cell]) -> Cell:
    """A key that sorts groups of cells as a page is read."""
    return min(map(reading_order, cells))


def cell_under(point: Point) -> Cell:
    return int(point[0] // 1), int(point[1] // 1)


def touch(one: Cell, other: Cell) -> bool:
    return abs(one[0] - other[0]) <= 1 and abs(one[1] - other[1]) <= 1


def either_side(cell: Cell, axis: Cell) -> tuple[Cell, Cell]:
    (x, y), (dx, dy) = cell, axis
    return (x + dx, y + dy), (x - dx, y - dy)


def join_cells(floor: Collection[Cell], door_axes: Mapping[Cell, Cell]) -> nx.Graph:
    """The steps across a floor. A cell that holds a door is passed only along its axis."""
    graph = nx.Graph()
    graph.add_nodes_from(sorted(floor, key=reading_order))
    for cell in list(graph):
        for axis in (EAST_WEST, NORTH_SOUTH):
            beyond = either_side(cell, axis)[0]
            if beyond in graph and door_axes.get(cell, axis) == axis == door_axes.get(beyond, axis):
                graph.add_edge(cell, beyond)
    graph.add_edges_from(list(diagonals(graph)))
    return graph


def diagonals(graph: nx.Graph) -> Iterator[Step]:
    """The steps that cut no corner: those across four cells that are all joined side to side."""
    for x, y in graph:
        ring = (x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1)
        if all(graph.has_edge(ring[i - 1], ring[i]) for i in range(4)):
            yield ring[0], ring[2]
            yield ring[1], ring[3]


def hang_doors(
    graph: nx.Graph, kinds: Mapping[Cell, DoorKind], in_rooms: Collection[Cell]
) -> list[Doorway]:
    """Puts each door that fills a cell on one step out of it, on a room's side if it has one."""
    doors = []
    taken: set[Step] = set()
    for cell in sorted(kinds, key=reading_order):
        free = [beyond for beyond in graph[cell] if (beyond, cell) not in taken]
        if free:
            step = cell, min(free, key=lambda beyond: (beyond not in in_rooms, beyond))
            taken.add(step)
            doors.append(Doorway(kinds[cell], [step]))
    return doors


def restricted(graph: nx.Graph, cells: Iterable[Cell]) -> nx.Graph:
    """The graph among some cells, in a fixed order. A copy is far quicker to walk than a view."""
    part = nx.Graph()
    part.add_nodes_from(sorted(cells, key=reading_order))
    part.add_edges_from([(a, b) for a in part for b in graph[a] if a < b and b in part])
    return part


def corridors(doors_shut: nx.Graph, rooms: Iterable[Region]) -> list[Region]:
    """All that is not room, in numbered stretches."""
    graph = restricted(doors_shut, set(doors_shut).difference(*(room.cells for room in rooms)))
    pieces = [piece for part in nx.connected_components(graph) for piece in _stretches(graph, part)]
    return [
        Region(f"corridor {number}", False, cells)
        for number, cells in enumerate(sorted(pieces, key=first_cell), 1)
    ]


def rock(doors_shut: nx.Graph, floor: set[Cell], first_number: int) -> list[Region]:
    """All that is not floor, named as rooms so that a scenario can overrule it."""
    parts = nx.connected_components(restricted(doors_shut, set(doors_shut) - floor))
    return [
        Region(f"room {number}", True, cells, rock=True)
        for number, cells in enumerate(sorted(parts, key=len, reverse=True), first_number)
    ]


def _stretches(graph: nx.Graph, part: set[Cell]) -> list[list[Cell]]:
    """Cuts a corridor into stretches, by walking in from its far ends."""
    root = min(part, key=reading_order)
    gathered = {cell: [cell] for cell in part}
    stretches = []
    for nearer, farther in reversed(list(nx.bfs_edges(graph, root))):
        if len(gathered[farther]) >= STRETCH:
            stretches.append(gathered[farther])
        else:
            gathered[nearer] += gathered[farther]
    if stretches and len(gathered[root]) < STRETCH // 2:
        stretches[-1] += gathered[root]  # the last one cut adjoins what is left
    else:
        stretches.append(gathered[root])
    return stretches


def floor_plan(sketch: CellMap, entrance: Cell) -> FloorPlan:
    """The plan of a sketch, with its squares numbered and its doors and stairs named."""
    area_of = {cell: area for area, region in enumerate(sketch.regions) for cell in region.cells}
    index = {cell: number for number, cell in enumerate(sorted(area_of, key=reading_order))}
    squares = [
        Square(area_of[c], *c, sketch.light.get(c), sketch.terrain.get(c, Terrain.PLAIN))
        for c in index
    ]
    areas = [
        Area(r.name, r.is_room, index[middle_of(r.cells)], r.note, r.inhabitants, r.rock)._replace(
            outdoors=r.outdoors, doubtful=r.doubtful
        )
        for r in sketch.regions
    ]

    def links(steps: Iterable[Step]) -> list[tuple[int, int]]:
        return sorted((min(index[a], index[b]), max(index[a], index[b])) for a, b in steps)

    placed = sorted((tuple(links(it.steps)), it) for it in sketch.doors)
    doors = [
        Door(f"door {number}", it.kind, crossing, it.once_found, is_shuttered=it.is_shuttered)
        for number, (crossing, it) in enumerate(placed, 1)
    ]
    names = FreeNames(area.name for area in areas)
    stairs = [Stairs(names.take(name), index[cell]) for name, cell in sketch.stairs]
    return FloorPlan(
        squares,
        areas,
        links(sketch.steps.edges),
        doors,
        entrance=index[entrance],
        stairs=stairs,
        landmarks={name: index[cell] for name, cell in sketch.landmarks.items()},
    )


def largest_part(graph: nx.Graph) -> set[Cell]:
    return max(nx.connected_components(graph), key=len)


def middle_of(cells: Collection[Cell]) -> Cell:
    mean_x, mean_y = mean_of(cells)
    return min(cells, key=lambda c: ((c[0] - mean_x) ** 2 + (c[1] - mean_y) ** 2, c))


def mean_of(cells: Collection[Cell]) -> Point:
    mean_x, mean_y = (sum(values) / len(cells) for values in zip(*cells, strict=True))
    return mean_x, mean_y
