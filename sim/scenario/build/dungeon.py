"""Builds a scenario's map from its files and its keys, once for all variants that share them."""

from collections import deque
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import pairwise
from weakref import WeakKeyDictionary

from sim.errors import ScenarioError
from sim.limits import MAX_LIGHTS, MAX_RAYS, MAX_SQUARES
from sim.maps.floorplan import TYPED, Cell, FloorPlan, Lamp
from sim.maps.graph import StepGraph
from sim.maps.lighting import with_lamps_lit
from sim.maps.reshaping import reshaped
from sim.maps.sight import SightMap
from sim.scenario.build.corridors import named_corridors
from sim.scenario.build.doors import (
    beside_opened_windows,
    door_entries,
    entered_by_window,
    shutter_notes,
    with_doors_changed,
)
from sim.scenario.build.layout_notes import layout_notes
from sim.scenario.build.left_out import without_left_out
from sim.scenario.build.levels import levels_of
from sim.scenario.build.map_rooms import new_shapes, with_rooms_renamed
from sim.scenario.build.outdoors import with_open_air, with_window_views
from sim.scenario.build.patches import with_patches, with_wings_opened, without_rock
from sim.scenario.build.rooms import room_entries, typed_rooms, with_entries_applied
from sim.scenario.build.signs import with_signs_moved
from sim.scenario.build.stages import with_typed_parts
from sim.scenario.document import Mistakes
from sim.scenario.keys.maps import MapSpec, RoomSpec
from sim.scenario.places import PlaceIndex

DUNGEONS_KEPT = 8
USUAL_SQUARE = 10  # feet


@dataclass(eq=False)
class Dungeon:
    """A finished map, and what is worked out from it. Nothing in it may be changed."""

    plan: FloorPlan  # a square's light is None where neither a map file nor the scenario gives it
    with_rock: FloorPlan | None = None  # what the map files hold, before their rock is dropped
    corridor_numbers: dict[str, int] = field(default_factory=dict)
    assumed: list[str] = field(default_factory=list)
    as_laid: FloorPlan | None = None  # before any door was walled up or any square filled in
    shifts: dict[str, Cell] = field(default_factory=dict)  # of a map file's areas that are moved

    @cached_property
    def steps(self) -> StepGraph:
        return StepGraph(self.plan)

    @cached_property
    def sight(self) -> SightMap:
        return SightMap(self.plan)


# A dungeon is known for as long as a scenario has it, and for a little while after.
_made_from: WeakKeyDictionary[Dungeon, tuple[FloorPlan | None, list]] = WeakKeyDictionary()
_lately_used: deque[Dungeon] = deque(maxlen=DUNGEONS_KEPT)


def dungeon_of(spec: MapSpec, imported: FloorPlan | None, mistakes: Mistakes) -> Dungeon:
    """Builds the map, or finds it built already. `imported` is the plan of its map files."""
    values = (getattr(spec, key) for key in MapSpec.model_fields)
    keys = [list(value.items()) if isinstance(value, dict) else value for value in values]
    found = len(mistakes.problems)
    dungeon = _known_dungeon(imported, keys) or _build(spec, imported, mistakes)
    if len(mistakes.problems) == found:  # a partial one has to report its problems each time
        _made_from[dungeon] = imported, keys
        _lately_used.append(dungeon)
        while sum(len(it.plan.squares) for it in _lately_used.copy()) > MAX_SQUARES:
            _lately_used.popleft()
    return dungeon


def _known_dungeon(imported: FloorPlan | None, keys: list) -> Dungeon | None:
    for reference in _made_from.keyrefs():  # a copy, since the board builds in several threads
        if dungeon := reference():
            own_files, own_keys = _made_from[dungeon]
            if own_files is imported and own_keys == keys:
                return dungeon
    return None


def dungeon_as_drawn(
    spec: MapSpec, imported: FloorPlan | None, dungeon: Dungeon, mistakes: Mistakes
) -> Dungeon:
    """Gives the map with its files' doors and light, so that changing those moves no garrison."""
    if dungeon.with_rock is None:
        return dungeon
    rooms = {name: room.model_copy(update={"light": None}) for name, room in spec.rooms.items()}
    patches = [patch.model_copy(update={"light": None}) for patch in spec.patches]
    plain = {"doors": {}, "light": None, "lights": {}, "rooms": rooms, "patches": patches}
    try:
        drawn = dungeon_of(spec.model_copy(update=plain), imported, Mistakes(mistakes.data, ""))
    except ScenarioError:  # something stands on floor that only a changed door leads to
        return dungeon
    return drawn if sorted(drawn.plan.links) == sorted(dungeon.plan.links) else dungeon


def _build(spec: MapSpec, imported: FloorPlan | None, mistakes: Mistakes) -> Dungeon:
    if not (imported or spec.rooms):
        mistakes.add(["rooms"], "There are no rooms. List them under rooms, or name a map file.")
        mistakes.raise_any()
    assumed: list[str] = []
    plan = without_left_out(imported or _empty_plan(spec, mistakes), spec.leave_out, mistakes)
    plan = on_file = with_rooms_renamed(plan, spec, mistakes)
    entries = room_entries(spec, plan, mistakes)
    names = dict.fromkeys(area.name for area in plan.areas)
    new_entries = {name: entry for name, entry in entries.items() if name not in names}
    corridors = named_corridors(spec, [*names, *new_entries], mistakes)
    door_names = [door.name for door in plan.doors] + [corridor.name for corridor in corridors]
    door_changes = door_entries(spec.doors, door_names, mistakes)

    shapes = new_shapes(plan, entries, mistakes)
    plan = reshaped(plan, shapes)
    sills = beside_opened_windows(plan, door_changes)
    with_rock = with_wings_opened(with_entries_applied(plan, spec, entries), spec, entries, sills)
    plan = without_rock(entered_by_window(with_rock, sills), spec, sills)
    rooms = typed_rooms(new_entries, spec, plan, mistakes, assumed)
    plan = as_laid = with_typed_parts(plan, spec, rooms, corridors, mistakes, assumed)
    if not mistakes.problems:
        assumed += layout_notes(plan, spec, rooms, corridors)
    if not imported:
        plan = replace(plan, entrance=PlaceIndex(plan).named_squares[next(iter(spec.rooms))])
    assumed += shutter_notes(plan, door_changes)
    door_changes = [*((it.name, it.spec) for it in corridors), *door_changes]
    plan = with_doors_changed(plan, door_changes)
    plan = with_window_views(_with_overlooks(plan, entries, mistakes), corridors, door_changes)
    plan = with_open_air(plan, entries, corridors, assumed)
    plan = with_patches(plan, spec, [it for it in new_entries if entries[it].rock], mistakes)
    if not plan.squares:
        mistakes.add(["rooms"], "Every room is rock, so there is no floor.")
        mistakes.raise_any()
    mistakes.end_stage()
    plan = _with_stairs_joined(with_signs_moved(plan, on_file, spec, mistakes), assumed)
    plan = _with_lamps(plan, spec, mistakes)
    mistakes.end_stage()
    numbers = {corridor.name: corridor.number for corridor in corridors}
    shifts = {on_file.areas[area].name: shape.shift for area, shape in shapes.items()}
    return Dungeon(plan, imported and with_rock, numbers, assumed, as_laid, shifts)


def _empty_plan(spec: MapSpec, mistakes: Mistakes) -> FloorPlan:
    feet = round(spec.square.amount) if spec.square else USUAL_SQUARE
    levels = tuple(levels_of(spec, mistakes))
    return FloorPlan([], [], [], [], square_feet=feet, levels=levels, source=TYPED)


def _with_overlooks(plan: FloorPlan, entries: dict[str, RoomSpec], mistakes: Mistakes) -> FloorPlan:
    """Gives each area what it overlooks, and its own rung of the ladder."""
    index, areas = PlaceIndex(plan), list(plan.areas)
    for name, entry in entries.items():
        if (number := index.areas.get(name)) is None:
            continue
        overlooked = set(areas[number].overlooks)
        for place in entry.overlooks or ():
            try:
                overlooked.add(plan.squares[index.square(place)].area)
            except ValueError as error:
                mistakes.add(["rooms", name, "overlooks"], str(error))
        if number in overlooked:
            mistakes.add(["rooms", name, "overlooks"], f"{name} cannot overlook itself.")
        overlooks = tuple(sorted(overlooked))
        areas[number] = areas[number]._replace(overlooks=overlooks, ladder=entry.ladder)
    return replace(plan, areas=areas)


def _with_stairs_joined(plan: FloorPlan, assumed: list[str]) -> FloorPlan:
    """Joins two levels by the stairs that their files show, where nothing else joins them."""
    joined = {frozenset(plan.squares[square].level for square in it) for it in plan.stairways}
    links = []
    for below, above in pairwise(range(len(plan.levels))):
        ups, downs = (
            [it for it in plan.stairs if plan.squares[it.square].level == level and word in it.name]
            for level, word in ((below, "stairs up"), (above, "stairs down"))
        )
        if {below, above} not in joined and ups and downs:
            links.append((ups[0].square, downs[0].square))
            assumed.append(
                f"The {ups[0].name} lead to the {downs[0].name}. To join those levels otherwise,"
                " add a corridor."
            )
    return replace(plan, links=plan.links + links)


def _with_lamps(plan: FloorPlan, spec: MapSpec, mistakes: Mistakes) -> FloorPlan:
    if not spec.lights:
        return plan
    index, lamps = PlaceIndex(plan), []
    for name, lamp in spec.lights.items():
        feet = round(lamp.range.feet(plan.square_feet))
        bright = round(lamp.bright.feet(plan.square_feet)) if lamp.bright else None
        try:
            if name in index.named_squares:
                raise ValueError(f"The name '{name}' is given twice. Rename the lamp.")
            lamps.append(Lamp(name, index.square(lamp.at), feet, bright, lamp.through_walls))
        except ValueError as error:
            mistakes.add(["lights", name], str(error))
    in_range = (min((2 * it.feet // plan.square_feet + 1) ** 2, len(plan.squares)) for it in lamps)
    if len(lamps) > MAX_LIGHTS or sum(in_range) > MAX_RAYS:
        mistakes.add(["lights"], "There are too many far-reaching lamps. Give rooms a light.")
        mistakes.raise_any()
    return with_lamps_lit(replace(plan, lamps=(*plan.lamps, *lamps)), SightMap(plan), lamps)
