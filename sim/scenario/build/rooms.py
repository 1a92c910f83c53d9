"""Reads the entries under `rooms`: new rooms, and changes to those of a map file."""

from collections.abc import Iterator
from dataclasses import replace

import networkx as nx
import numpy as np
import shapely

from sim.limits import MAX_SQUARES
from sim.maps.boxes import Box
from sim.maps.floorplan import Cell, FloorPlan, Position
from sim.maps.typed import TypedRoom
from sim.rules.conditions import Light, Terrain
from sim.scenario.build.lengths import in_squares
from sim.scenario.build.levels import check_size
from sim.scenario.build.place_names import area_names
from sim.scenario.document import Mistakes
from sim.scenario.keys.maps import MapSpec, RoomSpec
from sim.scenario.places import PlaceIndex, PlaceNames
from sim.scenario.units import Length

DEFAULT_SIZE = (Length(30), Length(30))
SHAPING_KEYS = ("size", "at", "level", "outline", "turned")
FIXED_BY_A_MAP = ("size", "level", "turned")
UNCHANGED = RoomSpec.model_construct()


def room_entries(spec: MapSpec, imported: FloorPlan, mistakes: Mistakes) -> dict[str, RoomSpec]:
    """Gives the entries by area. Beside a map, one with a size or a spot is a new room."""
    names, index = area_names(imported), PlaceIndex(imported)
    entries: dict[str, RoomSpec] = {}
    for typed, room in spec.rooms.items():
        shaping = [key for key in SHAPING_KEYS if getattr(room, key) is not None]
        if not imported.areas or (shaping and not (room.was or names.find(typed))):
            entries[typed] = room
            continue
        try:
            area = index.area_named(names.require(typed))
        except ValueError as error:
            mistakes.add(["rooms", typed], f"{error} To add a room, give its size.")
            continue
        for key in (it for it in shaping if it in FIXED_BY_A_MAP):
            what = "place" if key == "turned" else key
            mistakes.add(["rooms", typed, key], f"The map fixes this room's {what}. Remove it.")
        # "3" and "room 3" are one room, and `--set` may use the other spelling.
        assert area is not None
        name = imported.areas[area].name
        given = {key: getattr(room, key) for key in room.model_fields_set}
        entries[name] = entries.get(name, UNCHANGED).model_copy(update=given)
    return entries


def with_entries_applied(plan: FloorPlan, spec: MapSpec, entries: dict[str, RoomSpec]) -> FloorPlan:
    """Gives a map file's rooms the light, terrain, notes and rock that the scenario names."""
    changes = [entries.get(area.name, UNCHANGED) for area in plan.areas]
    areas = [
        area._replace(
            note=change.notes or area.note, rock=area.rock if change.rock is None else change.rock
        )
        for area, change in zip(plan.areas, changes, strict=True)
    ]
    squares = []
    for square in plan.squares:
        change = changes[square.area]
        if (light := spec.light if change.light is None else change.light) is not None:
            square = square._replace(light=light, ambient=None)
        own_terrain = square.terrain or spec.terrain or Terrain.PLAIN
        terrain = own_terrain if change.terrain is None else change.terrain
        squares.append(square._replace(terrain=terrain))
    return replace(plan, squares=squares, areas=areas)


def typed_rooms(
    entries: dict[str, RoomSpec],
    spec: MapSpec,
    plan: FloorPlan,
    mistakes: Mistakes,
    assumed: list[str],
) -> list[TypedRoom]:
    """The rooms that are to be added to this plan."""
    levels = PlaceNames(level.name for level in plan.levels)
    rooms, squares = [], len(plan.squares)
    for name, entry in entries.items():
        width, depth = (
            in_squares(side, plan.square_feet, spec.units, f"In {name}, a side", assumed, least=1)
            for side in entry.size or DEFAULT_SIZE
        )
        light = next(it for it in (entry.light, spec.light, Light.NORMAL) if it is not None)
        terrain = (spec.terrain or Terrain.PLAIN) if entry.terrain is None else entry.terrain
        room = TypedRoom(name, (width, depth), light, terrain, plan.ground, entry.at)
        room = room._replace(turned=entry.turned)
        try:
            if entry.level:
                room = room._replace(level=levels.names.index(levels.require(entry.level, "level")))
        except ValueError as error:
            mistakes.add(["rooms", name, "level"], f"{error} Levels are listed under levels.")
        try:
            room = _outlined(room, entry) if entry.outline else room
        except ValueError as error:
            mistakes.add(["rooms", name, "outline"], str(error))
        rooms.append(room)
        squares += room.squares
        if entry.outline:  # each takes time to fill
            check_size(squares, mistakes)
    check_size(squares, mistakes)
    return rooms


def _outlined(room: TypedRoom, entry: RoomSpec) -> TypedRoom:
    """Gives a room the squares of its outline, which `at` may move as a whole."""
    cells = outline_cells(entry.outline or [])
    box = Box.around(cells)
    if entry.turned:
        raise ValueError(f"{room.name} has an outline, so it cannot be turned. Remove one.")
    if entry.size and room.size != (box.width, box.height):
        raise ValueError(
            "The size of {} is {} by {} squares, but its outline is {} by {}. Remove the"
            " size.".format(room.name, *room.size, box.width, box.height)
        )
    left, top = room.at or (box.left, box.top)
    cells = frozenset((x + left - box.left, y + top - box.top) for x, y in cells)
    return room._replace(size=(box.width, box.height), at=(left, top), cells=cells)


def outline_cells(corners: list[Cell]) -> frozenset[Cell]:
    """Gives the squares on and within an outline. Raises ValueError if they make no room."""
    if len(corners) < 3:
        raise ValueError("An outline has three corners or more. A rectangle needs only a size.")
    box = Box.around(corners)
    if box.width * box.height > 10 * MAX_SQUARES:
        raise ValueError(f"This outline is far past the limit of {MAX_SQUARES:,} squares.")
    xs, ys = np.mgrid[box.left : box.right, box.top : box.bottom].reshape(2, -1)
    is_inside = shapely.intersects_xy(shapely.make_valid(shapely.Polygon(corners)), xs, ys)
    cells = frozenset(zip(xs[is_inside].tolist(), ys[is_inside].tolist(), strict=True))
    if stray := _cut_off(cells):
        raise ValueError(
            "Square {},{} of this outline touches the rest only at a corner, so nobody could walk"
            " to it. Make that corner blunter.".format(*stray)
        )
    return cells


def _cut_off(cells: frozenset[Cell]) -> Cell | None:
    graph = nx.Graph()
    graph.add_nodes_from(cells)
    steps = (((x, y), there) for x, y in cells for there in ((x + 1, y), (x, y + 1)))
    graph.add_edges_from(step for step in steps if step[1] in cells)
    return min(cells - max(nx.connected_components(graph), key=len), default=None)


def pinned_floor(
    rooms: list[TypedRoom], plan: FloorPlan, mistakes: Mistakes
) -> dict[Position, TypedRoom]:
    """The pinned room on each square that has one. A room that clashes gets none."""
    owners: dict[Position, TypedRoom] = {}
    for room in rooms:
        clashes: dict[str, Position] = {}
        for position in _positions(room):
            if position in plan.square_at:
                area = plan.squares[plan.square_at[position]].area
                clashes.setdefault(plan.areas[area].name, position)
            elif position in owners:
                clashes.setdefault(owners[position].name, position)
        if not clashes:
            owners |= dict.fromkeys(_positions(room), room)
        for other, (_, x, y) in clashes.items():
            mistakes.add(
                ["rooms", room.name, "outline" if room.cells else "at"],
                f"{room.name} and {other} both cover square {x},{y}. Move one of them, or put it"
                " on another level.",
            )
    return owners


def _positions(room: TypedRoom) -> Iterator[Position]:
    if room.at:
        for cell in sorted(room.cells or Box.at(room.at, room.laid_size).cells()):
            yield room.level, *cell
