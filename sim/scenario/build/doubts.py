"""Where a map file leaves the floor in doubt, and what would settle it."""

from collections.abc import Iterator
from itertools import pairwise
from math import dist
from typing import NamedTuple

import networkx as nx
import numpy as np

from sim.maps.boxes import Box
from sim.maps.floorplan import FloorPlan, Position
from sim.maps.importers.grid import middle_of
from sim.maps.side_by_side import THICKEST_WALL, FlatParts
from sim.phrases import counted, some_of
from sim.rules.door_kinds import DoorKind
from sim.scenario.build.dungeon import Dungeon
from sim.scenario.build.place_names import area_names
from sim.scenario.document import Set, set_argument
from sim.scenario.document.emitting import inline
from sim.scenario.keys.maps import MapSpec
from sim.scenario.places import Place, PlaceIndex

MOST_SEALED_PARTS = 4  # that are told of one by one
SMALLEST_FLOOR = 0.25  # of the floor beside it: a smaller part is likelier a hidden room


class Doubt(NamedTuple):
    words: str
    cells: tuple[Position, ...]
    way: dict[str, str] | None  # the likeliest entry to add under `corridors`
    changes: tuple[str, ...] = ()  # the `--set` arguments that dismiss it

    @property
    def lacks_stairs(self) -> bool:
        return self.way is not None and "door" not in self.way


def floor_doubts(dungeon: Dungeon, spec: MapSpec) -> list[Doubt]:
    if dungeon.with_rock is None:
        return []
    sealed = _sealed_parts(dungeon.with_rock, spec)
    largest, rest = sealed[:MOST_SEALED_PARTS], sealed[MOST_SEALED_PARTS:]
    doubts = [*missing_stairs(dungeon.plan), *_stairs_into_the_air(dungeon.plan, spec)]
    doubts += [_about_sealed(dungeon, areas) for areas in largest]
    if rest:
        areas = [area for part in rest for area in part]
        names = [dungeon.with_rock.areas[area].name for area in areas]
        words = f"Sealed off too, and taken for rock: {some_of(names, most=4)}."
        doubts.append(Doubt(words, _cells(dungeon.with_rock, areas), None, _as_rock(names)))
    return doubts


def missing_stairs(plan: FloorPlan) -> Iterator[Doubt]:
    """Finds the levels that no stairs join, and suggests where one floor is over the other."""
    joined = nx.utils.UnionFind()
    for link in plan.stairways:
        joined.union(*(plan.squares[square].level for square in link))
    floors: dict[int, list[Position]] = {}
    for square in plan.squares:
        floors.setdefault(square.level, []).append(square.position)
    for lower, upper in pairwise(sorted(floors)):
        if joined[lower] == joined[upper]:
            continue
        near, far = (lower, upper) if lower >= plan.ground else (upper, lower)
        foot, head = _likely_stairs(plan, floors[near], floors[far])
        way = {
            "from": _place(plan, foot, with_level=True),
            "to": _place(plan, head, with_level=True),
        }
        words = (
            f"No stairs join {plan.levels[near].name} and {plan.levels[far].name}."
            f" Say where they are, as in corridors: [{inline(way)}]."
        )
        yield Doubt(words, (foot, head), way)


def _stairs_into_the_air(plan: FloorPlan, spec: MapSpec) -> Iterator[Doubt]:
    """Finds ways that end outside an upper level's walls, as a mistyped square may."""
    index = PlaceIndex(plan)
    ends = (end for way in spec.corridors for end in (way.start, way.end) if end.square)
    landings, parts = {it for link in plan.stairways for it in link}, FlatParts(plan)
    for number in (index.square(end) for end in ends if index.has(end)):
        square, area = plan.squares[number], plan.area_at(number)
        if not area.outdoors or area.name in spec.rooms:
            continue
        is_apart = number in landings and plan.entrance not in parts.squares_with(number)
        if square.level != plan.ground or is_apart:
            words = (
                f"{_place(plan, square.position)} is outside the walls, so a way to it makes floor"
                f" of all of {area.name}. If that is a roof, add it under rooms, with rock: no."
            )
            keep = set_argument(Set(("rooms", area.name, "rock"), "no"))
            yield Doubt(words, (square.position,), None, (keep,))


def _likely_stairs(
    plan: FloorPlan, near: list[Position], far: list[Position]
) -> tuple[Position, Position]:
    def indoors(floor: list[Position]) -> list[Position]:
        areas = (plan.area_at(plan.square_at[it]) for it in floor)
        return [it for it, area in zip(floor, areas, strict=True) if not area.outdoors] or floor

    return _nearest_pair(indoors(near), indoors(far))


def _nearest_pair(here: list[Position], there: list[Position]) -> tuple[Position, Position]:
    """Finds the two squares that are nearest when seen from above, in the midst of any ties."""
    from scipy.spatial import KDTree  # slow to import, and few maps need it

    cells = np.array(there)[:, 1:]
    gaps, nearest = KDTree(np.array(here)[:, 1:]).query(cells)
    tied = np.flatnonzero(gaps == gaps.min())
    best = tied[np.linalg.norm(cells[tied] - cells[tied].mean(axis=0), axis=1).argmin()]
    return here[nearest[best]], there[best]


def _sealed_parts(plan: FloorPlan, spec: MapSpec) -> list[list[int]]:
    """The doubtful areas that the scenario has not settled, in connected parts, largest first."""
    names, index = area_names(plan), PlaceIndex(plan)
    settled = {
        index.area_named(names.find(typed) or "") for typed, room in spec.rooms.items() if room.rock
    }
    doubtful = {n for n, area in enumerate(plan.areas) if area.doubtful and area.rock} - settled
    if not doubtful:
        return []
    graph = nx.empty_graph(doubtful)
    steps = ((plan.squares[one].area, plan.squares[other].area) for one, other in plan.links)
    graph.add_edges_from(step for step in steps if doubtful.issuperset(step))
    parts = sorted(map(sorted, nx.connected_components(graph)))
    return sorted(parts, key=lambda part: -sum(len(plan.members[area]) for area in part))


def _about_sealed(dungeon: Dungeon, areas: list[int]) -> Doubt:
    plan = dungeon.with_rock
    assert plan
    cells, names = _cells(plan, areas), [plan.areas[area].name for area in areas]
    level, box = cells[0][0], Box.around(cell[1:] for cell in cells)
    corners = (level, box.left, box.top), (level, box.right - 1, box.bottom - 1)
    words = (
        f"{counted(len(cells), 'square').capitalize()} from {_place(plan, corners[0])} to"
        f" {_place(plan, corners[1])} look like rooms, but nothing leads there, so they count as"
        f" rock: {some_of(names, most=4)}."
    )
    if window := _window_into(plan, areas):
        words += f" If {window} is no window, open it, as in doors: {inline({window: 'open'})}."
        return Doubt(words, cells, None, _as_rock(names))
    if floor := [it.position for it in dungeon.plan.squares if it.level == level]:
        here, there = _nearest_pair(floor, list(cells))
        if stairs := _stairs_to_floor_beside(dungeon.plan, here, cells):
            way = {"from": _place(plan, stairs[0]), "to": _place(plan, stairs[1])}
            words += (
                " If they are another floor, drawn beside this one, say where the stairs are, as"
                f" in corridors: [{inline(way)}]."
            )
            return Doubt(words, cells, way, _as_rock(names))
        if dist(here, there) <= THICKEST_WALL:
            way = {"from": _place(plan, here), "to": _place(plan, there), "door": "secret"}
            words += f" If a door is drawn as wall, cut it, as in corridors: [{inline(way)}]."
            return Doubt(words, cells, way, _as_rock(names))
    words += " If they are floor, add a way to one of their squares under corridors."
    return Doubt(words, cells, None, _as_rock(names))


def _stairs_to_floor_beside(
    plan: FloorPlan, nearest: Position, sealed: tuple[Position, ...]
) -> tuple[Position, Position] | None:
    """Joins the middles of the nearest floor and of a sealed part, if that is a drawing apart."""
    own = FlatParts(plan).squares_with(plan.square_at[nearest])
    here, there = [plan.squares[it].cell for it in own], [cell[1:] for cell in sealed]
    foot, head = middle_of(here), middle_of(there)
    is_apart = max(Box.around(here).gaps(Box.around(there))) > 1
    is_far = max(abs(foot[0] - head[0]), abs(foot[1] - head[1])) > THICKEST_WALL
    if is_apart and is_far and len(there) >= SMALLEST_FLOOR * len(here):
        return (nearest[0], *foot), (nearest[0], *head)
    return None


def _window_into(plan: FloorPlan, areas: list[int]) -> str | None:
    for door in plan.doors:
        beside = {plan.squares[square].area for link in door.links for square in link}
        joins_them = beside.intersection(areas) and any(not plan.areas[it].rock for it in beside)
        if joins_them and door.kind == DoorKind.WINDOW:
            return door.name
    return None


def _cells(plan: FloorPlan, areas: list[int]) -> tuple[Position, ...]:
    return tuple(plan.squares[square].position for area in areas for square in plan.members[area])


def _place(plan: FloorPlan, position: Position, with_level: bool = False) -> str:
    level, x, y = position
    return str(Place(plan.levels[level].name if with_level or level != plan.ground else "", (x, y)))


def _as_rock(names: list[str]) -> tuple[str, ...]:
    return tuple(set_argument(Set(("rooms", name, "rock"), "yes")) for name in names)
