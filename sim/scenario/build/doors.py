"""Gives doors what a scenario says of them, and walls up those that it removes."""

from collections.abc import Iterator
from dataclasses import replace

from sim.maps.alterations import (
    with_doors_linked,
    with_walls_drawn,
    without_links,
    without_ways_round,
)
from sim.maps.floorplan import Door, FloorPlan
from sim.maps.importers.grid import NO_WAY_IN
from sim.phrases import some_of
from sim.rules.door_kinds import DoorKind
from sim.scenario.document import Mistakes
from sim.scenario.keys.map_fields import WINDOW_STATES
from sim.scenario.keys.maps import DoorKeys, DoorSpec
from sim.scenario.places import PlaceNames


def changed_door(door: Door, spec: DoorKeys) -> Door:
    if spec.door and spec.door.kind is not None:
        kind, once_found, is_window = spec.door.kind, spec.door.once_found, spec.door.is_window
        stays_one = door.is_window and kind in WINDOW_STATES and spec.climbable is not False
        door = door._replace(kind=kind, once_found=once_found, is_window=is_window or stays_one)
    return door._replace(
        key=door.key if spec.door_key is None else spec.door_key,
        lock=door.lock if spec.lock is None else spec.lock,
        forceable=door.forceable if spec.forceable is None else spec.forceable,
        creaks=door.creaks if spec.creaks is None else spec.creaks,
    )


def door_entries(
    entries: dict[str, DoorSpec], doors: list[str], mistakes: Mistakes
) -> list[tuple[str, DoorKeys]]:
    """Pairs each entry under `doors` with its door's name. A number alone is "door N"."""
    names = PlaceNames(doors)
    found: list[tuple[str, DoorKeys]] = []
    for typed, entry in entries.items():
        try:
            name = names.find(f"door {typed}") or names.find(typed.removesuffix(" door"))
            found.append((names.find(typed) or name or names.require(typed, "door"), entry))
        except ValueError as error:
            mistakes.add(["doors", typed], str(error))
    return found


def shutter_notes(plan: FloorPlan, changes: list[tuple[str, DoorKeys]]) -> Iterator[str]:
    """Names the windows that are walled up because their shutters are closed."""
    changed = {name for name, change in changes if change.door}
    if shut := [it.name for it in plan.doors if it.is_shuttered and it.name not in changed]:
        yield (
            f"Windows behind closed shutters or curtains count as wall: {some_of(shut)}. To see"
            f" through one, add doors: {{{shut[0]}: window}}."
        )


def with_doors_changed(plan: FloorPlan, changes: list[tuple[str, DoorKeys]]) -> FloorPlan:
    """Applies the changes in order, passing over any door that has gone with the rock."""
    doors = {door.name: door._replace(is_shuttered=False) for door in plan.doors}
    is_wall = {door.name: door.is_shuttered for door in plan.doors}
    for name, change in changes:
        if name in doors:
            doors[name] = changed_door(doors[name], change)
            if change.door:
                is_wall[name] = change.door.kind is None
    walls = [link for name, door in doors.items() if is_wall.get(name) for link in door.links]
    # A scenario may still name a shuttered window as a place.
    sills = {door.name: door.links[0][0] for door in plan.doors if door.is_shuttered}
    kept = [door for name, door in doors.items() if not is_wall.get(name)]
    removed = [it for it in plan.doors if is_wall[it.name] and not it.is_shuttered]
    plan = with_walls_drawn(plan, [link for door in removed for link in door.links])
    plan = replace(plan, doors=kept, landmarks=plan.landmarks | sills)
    return with_doors_linked(without_ways_round(without_links(plan, walls), walls))


def beside_opened_windows(plan: FloorPlan, changes: list[tuple[str, DoorKeys]]) -> list[int]:
    """The squares on both sides of what a map file took for windows, and the scenario for doors."""
    kinds = {name: change.door.kind for name, change in changes if change.door}
    windows = (door for door in plan.doors if door.kind == DoorKind.WINDOW)
    opened = [it for it in windows if kinds.get(it.name) not in (None, DoorKind.WINDOW)]
    return [square for door in opened for link in door.links for square in link]


def entered_by_window(plan: FloorPlan, sills: list[int]) -> FloorPlan:
    """Gives an entrance to a map that had none, once an outer window is said to be a door."""
    outside = [square for square in sills if plan.area_at(square).outdoors]
    if not outside or NO_WAY_IN not in plan.assumed:
        return plan
    stairs = [
        it._replace(square=outside[0]) if it.square == plan.entrance else it for it in plan.stairs
    ]
    assumed = [sentence for sentence in plan.assumed if sentence != NO_WAY_IN]
    return replace(plan, entrance=outside[0], stairs=stairs, assumed=assumed)
