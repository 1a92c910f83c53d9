"""Builds a scenario's floor plan: typed from scratch, or imported and then adjusted."""

from collections import Counter
from collections.abc import Collection
from dataclasses import replace

from sim.errors import printable
from sim.limits import MAX_SQUARES
from sim.maps.floorplan import FloorPlan
from sim.maps.typed import TypedCorridor, TypedRoom, expand
from sim.rules.conditions import Light, Terrain
from sim.rules.door_kinds import DoorKind
from sim.scenario.document import Mistakes
from sim.scenario.keys.map_keys import CorridorSpec, RoomSpec
from sim.scenario.places import PlaceNames
from sim.scenario.schema import ScenarioSpec
from sim.scenario.units import Length
from sim.scenario.vocabulary import fold

DEFAULT_ROOM = (Length(30), Length(30))


def in_squares(length: Length, square_feet: int, what: str, assumed: list[str], least: int) -> int:
    """Rounds a length to whole squares, and says so if that changes it."""
    squares = max(length.squares(square_feet), least)
    if abs(squares * square_feet - (feet := length.feet(square_feet))) > 0.01:
        hint = f" If you counted squares, write {feet:g} squares." if feet < square_feet else ""
        assumed.append(
            f"{what} of {feet:.4g} ft is rounded to {squares * square_feet} ft,"
            f" a whole number of {square_feet} ft squares.{hint}"
        )
    return squares


def typed_plan(spec: ScenarioSpec, mistakes: Mistakes, assumed: list[str]) -> FloorPlan:
    feet = round(spec.square.amount) if spec.square else 10
    if not spec.rooms:
        mistakes.add(["rooms"], "There are no rooms. List them under rooms, or name a map file.")
        mistakes.raise_any()
    if spec.doors:
        mistakes.add(["doors"], "'doors' changes an imported map. Give a corridor its own door.")
    rooms = []
    for name, room in spec.rooms.items():
        if room.rock is not None:
            mistakes.add(["rooms", name, "rock"], "'rock' is for imported maps. Remove it.")
        width, depth = (
            in_squares(side, feet, f"In {name}, a side", assumed, least=1)
            for side in room.size or DEFAULT_ROOM
        )
        rooms.append(TypedRoom(name, width, depth, room.light, _terrain(room, spec), room.ladder))
    corridors = _typed_corridors(spec, feet, mistakes, assumed)
    mistakes.raise_any()  # on a map with pieces missing, later checks would only mislead
    total = sum(room.width * room.depth for room in rooms) + sum(one.length for one in corridors)
    if total > MAX_SQUARES:
        cause = f"The map has {total:,} squares, past the limit of {MAX_SQUARES:,}."
        mistakes.add(["rooms"], f"{cause} Check the sizes, or use larger squares.")
        mistakes.raise_any()
    return expand(rooms, corridors, feet)


def _terrain(area: RoomSpec | CorridorSpec, spec: ScenarioSpec) -> Terrain:
    return (spec.terrain or Terrain.PLAIN) if area.terrain is None else area.terrain


def _typed_corridors(
    spec: ScenarioSpec, feet: int, mistakes: Mistakes, assumed: list[str]
) -> list[TypedCorridor]:
    numbers = {name: number for number, name in enumerate(spec.rooms)}
    taken = Counter(map(fold, spec.rooms))
    corridors = []
    for position, corridor in enumerate(spec.corridors):
        where: list[str | int] = ["corridors", position]
        ends = corridor.start, corridor.end
        name = corridor.name or f"{ends[0].name} to {ends[1].name}"
        taken[fold(name)] += 1
        if taken[fold(name)] > 1 and corridor.name:
            mistakes.add([*where, "name"], f"The name '{name}' is given twice. Rename one.")
        elif taken[fold(name)] > 1:
            name += f" ({taken[fold(name)]})"
        if any(end.square or end.name not in numbers for end in ends):
            mistakes.add(where, "A corridor joins two rooms. For a junction, add a 10x10 room.")
        elif ends[0] == ends[1]:
            mistakes.add(where, f"This corridor leads from {ends[0].name} to itself.")
        elif corridor.door == DoorKind.WINDOW:
            mistakes.add([*where, "door"], "Nobody passes a window or a wall. Remove the corridor.")
        else:
            length = in_squares(corridor.length, feet, f"In {name}, the length", assumed, least=0)
            if not length and (corridor.light is not None or corridor.terrain):
                assumed.append(f"{name} has no length, so its light and terrain count for nothing.")
            terrain = _terrain(corridor, spec)
            start, end = (numbers[end.name] for end in ends)
            corridors.append(
                TypedCorridor(name, start, end, length, corridor.door, corridor.light, terrain)
            )
    return corridors


def adjusted_plan(spec: ScenarioSpec, plan: FloorPlan, mistakes: Mistakes) -> FloorPlan:
    """An imported plan with the scenario's changes to its rooms and doors."""
    if spec.corridors:
        mistakes.add(["corridors"], "A map brings its own corridors. Change them under rooms.")
    changes = _room_changes(spec, plan, mistakes)
    areas = []
    for area in plan.areas:
        change = changes.get(area.name, _UNCHANGED)
        folk = tuple((_one_line(name), count) for name, count in area.inhabitants)
        rock = area.rock if change.rock is None else change.rock
        note = change.notes or _one_line(area.note)
        areas.append(area._replace(note=note, inhabitants=folk, rock=rock, ladder=change.ladder))
    squares = []
    for square in plan.squares:
        change = changes.get(areas[square.area].name, _UNCHANGED)
        light = next((it for it in (change.light, spec.light) if it is not None), square.light)
        own_terrain = square.terrain or spec.terrain or Terrain.PLAIN
        terrain = own_terrain if change.terrain is None else change.terrain
        squares.append(square._replace(light=light, terrain=terrain))

    door_names = PlaceNames(door.name for door in plan.doors)
    kinds = {}
    for typed, kind in spec.doors.items():
        try:
            kinds[door_names.find(f"door {typed}") or door_names.require(typed, "door")] = kind
        except ValueError as error:
            mistakes.add(["doors", typed], str(error))
    doors = [door._replace(kind=kinds.get(door.name, door.kind)) for door in plan.doors]
    changed = replace(plan, title=_one_line(plan.title), squares=squares, areas=areas, doors=doors)
    if all(area.rock for area in areas):
        mistakes.add(["rooms"], "Every room is rock, so there is no floor.")
        mistakes.raise_any()
    return _without_rock(changed)


_UNCHANGED = RoomSpec.model_construct()


def _one_line(text: str) -> str:
    return " ".join(printable(text).split())


def _room_changes(spec: ScenarioSpec, plan: FloorPlan, mistakes: Mistakes) -> dict[str, RoomSpec]:
    names = PlaceNames(area.name for area in plan.areas)
    changes: dict[str, RoomSpec] = {}
    for typed, room in spec.rooms.items():
        try:
            name = names.require(typed)
        except ValueError as error:
            mistakes.add(["rooms", typed], str(error))
            continue
        if room.size:
            mistakes.add(["rooms", typed, "size"], "The map fixes this room's size. Remove it.")
        # "3" and "room 3" are one room, and `--set` may use the other spelling.
        given = {key: getattr(room, key) for key in room.model_fields_set}
        changes[name] = changes.get(name, _UNCHANGED).model_copy(update=given)
    return changes


def _without_rock(plan: FloorPlan) -> FloorPlan:
    """Drops what was kept only so that it could be overruled. Windows stay, for drawing."""
    floor_areas = [number for number, area in enumerate(plan.areas) if not area.rock]
    area_at = {old: new for new, old in enumerate(floor_areas)}
    floor = [number for number, square in enumerate(plan.squares) if square.area in area_at]
    at = {old: new for new, old in enumerate(floor)}
    windows = {
        ends
        for door in plan.doors
        if door.kind == DoorKind.WINDOW
        for link in door.links
        for ends in (link, link[::-1])
    }
    doors = [
        door._replace(links=tuple((at[a], at[b]) for a, b in door.links if a in at and b in at))
        for door in plan.doors
    ]
    return replace(
        plan,
        squares=[plan.squares[old]._replace(area=area_at[plan.squares[old].area]) for old in floor],
        areas=[plan.areas[old]._replace(middle=at[plan.areas[old].middle]) for old in floor_areas],
        links=[
            (at[a], at[b]) for a, b in plan.links if a in at and b in at and (a, b) not in windows
        ],
        doors=[door for door in doors if door.links],
        entrance=at.get(-1 if plan.entrance is None else plan.entrance),
        final_room=area_at.get(-1 if plan.final_room is None else plan.final_room),
        stairs=[one._replace(square=at[one.square]) for one in plan.stairs if one.square in at],
    )


def lit_plan(
    plan: FloorPlan, spec: ScenarioSpec, posts: Collection[int], assumed: list[str]
) -> FloorPlan:
    """Gives a light to every square that has none yet."""
    if all(square.light is not None for square in plan.squares):
        return plan
    manned = {plan.squares[post].area for post in posts}
    usual = Light.NORMAL if spec.light is None else spec.light
    if plan.to_scale:
        usual = Light.DARK
        assumed.append("The map gives no light, so it is dark, with normal light at the posts.")

    def light_at(number: int, area: int) -> Light:
        at_post = number in posts or (area in manned and plan.areas[area].is_room)
        return Light.NORMAL if plan.to_scale and at_post else usual

    squares = [
        square._replace(light=light_at(number, square.area)) if square.light is None else square
        for number, square in enumerate(plan.squares)
    ]
    return replace(plan, squares=squares)
