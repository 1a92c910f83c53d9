"""Settles which places are under the sky, and what lies between those that touch."""

from dataclasses import replace

from sim.maps.floorplan import FloorPlan
from sim.maps.open_air import AreaPair, areas_of, shared_edges, with_edges_opened, with_fences
from sim.phrases import listed, some_of
from sim.rules.climbing import is_off_the_ground
from sim.rules.door_kinds import DoorKind
from sim.scenario.build.corridors import NamedCorridor
from sim.scenario.keys.maps import DoorKeys, RoomSpec
from sim.scenario.places import PlaceIndex


def with_open_air(
    plan: FloorPlan,
    entries: dict[str, RoomSpec],
    corridors: list[NamedCorridor],
    assumed: list[str],
) -> FloorPlan:
    """Marks the rooms that are outdoors, runs fences along their edges, and opens the others."""
    said = {name: entry.outdoors for name, entry in entries.items() if entry.outdoors is not None}
    areas = [it._replace(outdoors=said.get(it.name, it.outdoors)) for it in plan.areas]
    typed = {corridor.name for corridor in corridors}
    doors = enumerate(plan.doors)
    fences = [number for number, it in doors if it.kind == DoorKind.FENCE and it.name in typed]
    plan = with_fences(replace(plan, areas=areas), fences)

    edges = shared_edges(plan, {number for number, it in enumerate(areas) if said.get(it.name)})
    doorways = {areas_of(plan, it.links[0]) for it in plan.doors if it.is_a_gap}
    pinned = {name for name, entry in entries.items() if entry.at or entry.outline}
    parted = _parted(plan, corridors) if edges else set()
    # Rooms that only the layout has put side by side gain no way that was not typed.
    opened = [
        pair
        for pair in edges
        if pair not in parted and (pair in doorways or all(areas[it].name in pinned for it in pair))
    ]
    if opened:
        pairs = some_of([listed(sorted(areas[it].name for it in pair)) for pair in opened])
        assumed.append(
            f"There is no wall between places outdoors that touch: {pairs}. For one, give them a"
            " door or a fence, or add outdoors: no."
        )
    shut = [link for door in plan.doors if not door.is_a_gap for link in door.links]
    return with_edges_opened(plan, [link for pair in opened for link in edges[pair]], shut)


def _parted(plan: FloorPlan, corridors: list[NamedCorridor]) -> set[AreaPair]:
    """Finds the places with a door or a climb between them, which would be idle with no wall."""
    index, gaps = PlaceIndex(plan), {door.name for door in plan.doors if door.is_a_gap}
    parted = {areas_of(plan, door.links[0]) for door in plan.doors if door.name not in gaps}
    for name, _, spec, (start, end) in corridors:
        is_barrier = name not in gaps or is_off_the_ground(spec.terrain or 0)
        if is_barrier and index.has(start) and index.has(end):
            parted.add(areas_of(plan, (index.square(start), index.square(end))))
    return parted


def with_window_views(
    plan: FloorPlan, corridors: list[NamedCorridor], changes: list[tuple[str, DoorKeys]]
) -> FloorPlan:
    """Has each room overlook the lower place onto which its window gives, unless that is shut."""
    doors, index, areas = {it.name: it for it in plan.doors}, PlaceIndex(plan), list(plan.areas)
    views = {name: keys.view for name, keys in changes if keys.view is not None}
    for name, _, _, ends in corridors:
        door = doors.get(name) if views.get(name, True) else None
        is_window = door and (door.is_window or door.kind == DoorKind.WINDOW)
        if door and is_window and not door.kind.muffles and all(map(index.has, ends)):
            squares = (plan.squares[index.square(end)] for end in ends)
            lower, upper = sorted(squares, key=lambda square: square.level)
            if lower.level != upper.level:
                seen = tuple(sorted({*areas[upper.area].overlooks, lower.area}))
                areas[upper.area] = areas[upper.area]._replace(overlooks=seen)
    return replace(plan, areas=areas)
