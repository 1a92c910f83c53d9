"""Gives a map file's rooms the names, places and outlines that the scenario has for them."""

from dataclasses import replace

from sim.maps.boxes import Box, beyond
from sim.maps.floorplan import FloorPlan, Position
from sim.maps.reshaping import Shape
from sim.scenario.build.levels import check_size
from sim.scenario.build.place_names import area_names
from sim.scenario.build.rooms import outline_cells
from sim.scenario.document import Mistakes
from sim.scenario.keys.maps import MapSpec, RoomSpec
from sim.scenario.places import PlaceIndex
from sim.scenario.vocabulary import fold


def with_rooms_renamed(plan: FloorPlan, spec: MapSpec, mistakes: Mistakes) -> FloorPlan:
    """Names each area for the entry that `was` it. Its old name still leads to it."""
    if not (renamed := {name: room.was for name, room in spec.rooms.items() if room.was}):
        return plan
    names, index, new = area_names(plan), PlaceIndex(plan), dict[int | None, str]()
    for name, was in renamed.items():
        try:
            if not plan.areas:
                raise ValueError("Only a room of a map file has an old name. Remove it.")
            if (area := index.area_named(names.require(was))) in new:
                raise ValueError(f"{new[area]} was {was} too. Keep one of them.")
            new[area] = name
        except ValueError as error:
            mistakes.add(["rooms", name, "was"], str(error))
    taken = {fold(it.name) for number, it in enumerate(plan.areas) if number not in new}
    for name in (it for it in new.values() if fold(it) in taken):
        mistakes.add(["rooms", name], f"The map has a room called '{name}'. Choose another name.")
    mistakes.end_stage()
    areas = [it._replace(name=new.get(number, it.name)) for number, it in enumerate(plan.areas)]
    old = {it.name: it.middle for number, it in enumerate(plan.areas) if number in new}
    return replace(plan, areas=areas, landmarks=plan.landmarks | old)


def new_shapes(
    plan: FloorPlan, entries: dict[str, RoomSpec], mistakes: Mistakes
) -> dict[int, Shape]:
    """Gives the shape of each of the file's areas that has an `at` or an `outline`."""
    shapes, floor = {}, set()
    for number, area in enumerate(plan.areas):
        entry = entries.get(area.name)
        if area.rock if entry is None or entry.rock is None else entry.rock:
            continue
        floor.add(number)
        if entry and (entry.at or entry.outline):
            try:
                shapes[number] = _shape_of(plan, number, entry)
            except ValueError as error:
                mistakes.add(["rooms", area.name, "outline"], str(error))
            check_size(sum(len(it.cells) for it in shapes.values()), mistakes)
    return _without_clashes(plan, shapes, floor, mistakes) if shapes else {}


def _shape_of(plan: FloorPlan, area: int, entry: RoomSpec) -> Shape:
    own = frozenset(plan.squares[square].cell for square in plan.members[area])
    cells = outline_cells(entry.outline) if entry.outline else own
    left, top = Box.around(cells).corners()[0]
    x, y = entry.at or (left, top)
    return Shape(cells, (x - left, y - top))


def _without_clashes(
    plan: FloorPlan, shapes: dict[int, Shape], floor: set[int], mistakes: Mistakes
) -> dict[int, Shape]:
    """Reports each room that would cover other floor. If one would, none is reshaped."""
    staying = floor - shapes.keys()
    owners: dict[Position, int] = {
        it.position: it.area for it in plan.squares if it.area in staying
    }
    found = len(mistakes.problems)
    for area, (cells, shift) in shapes.items():
        name, level = plan.areas[area].name, plan.squares[plan.areas[area].middle].level
        for x, y in sorted(beyond(cell, shift) for cell in cells):
            if (other := owners.setdefault((level, x, y), area)) != area:
                cause = f"{name} and {plan.areas[other].name} both cover square {x},{y}."
                mistakes.add(["rooms", name], f"{cause} Move one of them.")
                break
    return shapes if len(mistakes.problems) == found else {}
