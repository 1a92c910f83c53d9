"""Moves the signs of a map file, for its ways in and its stairs, to where `signs` has them."""

from dataclasses import replace

from sim.maps.floorplan import FloorPlan, Stairs
from sim.scenario.document import Mistakes
from sim.scenario.keys.maps import MapSpec
from sim.scenario.places import PlaceIndex, PlaceNames


def with_signs_moved(
    plan: FloorPlan, on_file: FloorPlan, spec: MapSpec, mistakes: Mistakes
) -> FloorPlan:
    """Moves the signs, even those whose own squares have gone. The entrance goes with its sign."""
    if not spec.signs:
        return plan
    index, squares = PlaceIndex(plan), dict(on_file.stairs)
    ends = {end.name for corridor in spec.corridors for end in (corridor.start, corridor.end)}
    signs, entrance = dict(plan.stairs), plan.entrance
    for typed, sign in spec.signs.items():
        try:
            if (name := PlaceNames(squares).require(typed, "sign")) in ends:
                raise ValueError(f"A corridor ends at {name}. Give that corridor a square instead.")
            signs[name] = index.square(sign.at)
            entrance = signs[name] if squares[name] == on_file.entrance else entrance
        except ValueError as error:
            mistakes.add(["signs", typed], str(error))
    return replace(plan, stairs=[Stairs(*it) for it in signs.items()], entrance=entrance)
