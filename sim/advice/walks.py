"""What a walk, which is a list of squares, passes through."""

from collections.abc import Sequence
from itertools import groupby

import numpy as np

from sim.maps.distances import NO_DOOR, Steps
from sim.maps.floorplan import DoorKind, FloorPlan
from sim.scenario.scenario import NOBODY, NOWHERE, Orders, Scenario, Task

_DOOR_NOUNS = {DoorKind.OPEN: "doorway", DoorKind.BARS: "bars", DoorKind.SECRET: "secret door"}


def sites_of(scenario: Scenario, orders: Orders) -> list[int]:
    """The start, and then the square of each goal that has one. A chosen route is left out."""
    sites = [
        goal.square if goal.sentry == NOBODY else scenario.sentries[goal.sentry].stops[0]
        for goal in orders.goals
        if goal.task != Task.GO_BY
    ]
    return [orders.start, *(site for site in sites if site != NOWHERE)]


def areas_on(steps: Steps, walk: Sequence[int]) -> list[int]:
    return [area for area, _ in groupby(steps.area[list(walk)].tolist())]


def doors_on(steps: Steps, walk: Sequence[int]) -> list[int]:
    squares = np.array(walk)
    taken = squares[:-1] * steps.size + squares[1:]
    doors = steps.door[np.searchsorted(steps.origin * steps.size + steps.target, taken)]
    return doors[doors != NO_DOOR].tolist()


def door_text(plan: FloorPlan, number: int) -> str:
    """As in "the door between hall and vault"."""
    door = plan.doors[number]
    one, other = (plan.squares[side] for side in door.links[0])
    noun = _DOOR_NOUNS.get(door.kind, "door")
    near, far = area_text(plan, one.area), area_text(plan, other.area)
    if plan.to_scale:
        return f"the {noun} between {near} and {far} ({door.name})"
    if plan.areas[one.area].is_room:
        return f"the {noun} between {near} and {far}"
    if _is_unnamed(plan, one.area):
        return f"the {noun} from {door.name}"
    return f"the {noun} at the {far} end of {near}"


def area_text(plan: FloorPlan, number: int) -> str:
    return "the corridor from " * _is_unnamed(plan, number) + plan.areas[number].name


def _is_unnamed(plan: FloorPlan, number: int) -> bool:
    """A typed corridor with no name of its own is called after its ends."""
    area = plan.areas[number]
    return not (area.is_room or plan.to_scale) and any(
        room.is_room and area.name.startswith(f"{room.name} to ") for room in plan.areas
    )
