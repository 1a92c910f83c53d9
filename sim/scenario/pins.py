"""The keys that hold a layout still, so that one room can be edited and the others stay put."""

from typing import NamedTuple

from sim.scenario.build.dungeon import Dungeon
from sim.scenario.build.layout_notes import leaving_the_plane
from sim.scenario.keys.map_keys import MapSpec
from sim.scenario.places import PlaceIndex


class Pin(NamedTuple):
    path: tuple[str | int, ...]
    value: str | int | bool


def pins(dungeon: Dungeon, spec: MapSpec) -> list[Pin]:
    """With these keys set, the scenario has the same map, and each place means the same square."""
    plan, index = dungeon.plan, PlaceIndex(dungeon.plan)
    on_file = {area.name for area in dungeon.with_rock.areas} if dungeon.with_rock else set()
    found = []
    for name, room in spec.rooms.items():
        if name in index.areas and name not in on_file and not (room.at or room.outline):
            found.append(
                Pin(("rooms", name, "at"), "{},{}".format(*index.corner(index.areas[name])))
            )
            if plan.areas[index.areas[name]].turned and not room.turned:
                found.append(Pin(("rooms", name, "turned"), True))
    for name in leaving_the_plane(plan):
        number = dungeon.corridor_numbers.get(name)
        if number is not None and name not in index.areas and not spec.corridors[number].length:
            found.append(Pin(("corridors", number, "length"), 0))
    return found
