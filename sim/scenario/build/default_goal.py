"""The goal of a scenario that names none. A map and its mirror image get the same one."""

from weakref import WeakKeyDictionary

import numpy as np

from sim.maps.graph import StepGraph
from sim.maps.importers.tie_breaks import MOST_TIES, central_cells

SMALLEST_GOAL = 150  # square feet

_goals: WeakKeyDictionary[StepGraph, dict[int, int]] = WeakKeyDictionary()  # by start


def default_goal(steps: StepGraph, start: int) -> int:
    """The map's final room, or else the farthest room, indoors if there is one."""
    known = _goals.setdefault(steps, {})
    if start not in known:
        known[start] = _chosen_goal(steps, start)
    return known[start]


def _chosen_goal(steps: StepGraph, start: int) -> int:
    plan = steps.plan
    walk = np.nan_to_num(steps.walk_from([start]), posinf=-1)
    if plan.final_room is not None and walk[final := plan.areas[plan.final_room].middle] > 0:
        return final
    # Where rooms are found from walls, a closet or a bend in a passage passes for one.
    smallest = SMALLEST_GOAL if any(level.walls for level in plan.levels) else 0
    merits = {
        area.middle: (
            not area.outdoors,
            len(squares) * plan.square_feet**2 >= smallest,
            walk[central_squares(steps, number)].mean(),
            len(squares),
        )
        for number, (area, squares) in enumerate(zip(plan.areas, plan.members, strict=True))
        if area.is_room and walk[area.middle] > 0 and number != steps.area[start]
    }
    if not merits:
        farthest = np.flatnonzero(walk == walk.max()).tolist()
        return _remotest(steps, [[square] for square in farthest])[0]
    best = max(merits.values())
    tied = sorted(middle for middle, merit in merits.items() if merit == best)
    square = _remotest(steps, [central_squares(steps, steps.area[middle]) for middle in tied])[0]
    return plan.areas[steps.area[square]].middle


def central_squares(steps: StepGraph, area: int) -> list[int]:
    """Lists the squares that are as central as an area's middle, which is the first of them."""
    plan = steps.plan
    squares = {plan.squares[square].cell: square for square in plan.members[area]}
    return sorted(squares[cell] for cell in central_cells(squares))


def _remotest(steps: StepGraph, places: list[list[int]]) -> list[int]:
    def total_walk(squares: list[int]) -> float:
        return float(np.nan_to_num(steps.walk_from(squares), posinf=0).sum())

    return [int(square) for square in max(places[:MOST_TIES], key=total_walk)]
