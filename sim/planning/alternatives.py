"""Other walks that a leg could take, which the planner's estimate ranks but cannot judge."""

from collections.abc import Iterator, Sequence
from itertools import chain, cycle, groupby, islice, pairwise, zip_longest

import numpy as np
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components, dijkstra

from sim.maps.graph import Floats, StepGraph
from sim.prepare.planner import LAST_RESORT, Journey, Planner
from sim.sentinels import NO_DOOR

Walk = tuple[int, ...]

BOLDNESS = 0, 1, 3  # from the estimate as it stands, to one that hardly fears a sentry
FAMILIAR = 0.2  # what the steps of the present walk cost, when detours from it are wanted
MOST_DOUBLINGS = 3  # of a square's cost, when a line is to wander
MOST_TRACED = 6  # walks that are looked at, for each that is wanted


def course_of(steps: StepGraph, walk: Sequence[int]) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """Gives the areas and the doors along a walk. Walks that share them are one way."""
    doors = steps.door[steps.along(walk)]
    areas = (area for area, _ in groupby(steps.area[list(walk)].tolist()))
    return tuple(areas), tuple(doors[doors != NO_DOOR].tolist())


def has_loops(steps: StepGraph) -> bool:
    """Says whether any two areas are joined in more ways than one."""
    near, far = steps.area[steps.origin], steps.area[steps.target]
    gates = np.column_stack([near, far, steps.door])
    joins = np.unique(gates[(near < far) | ((near == far) & (steps.door != NO_DOOR))], axis=0)
    areas = len(steps.plan.areas)
    links = coo_array((np.ones(len(joins)), (joins[:, 0], joins[:, 1])), shape=(areas, areas))
    return bool(len(joins) > areas - connected_components(links, directed=False)[0])


def other_ways(planner: Planner, journey: Journey, walk: Sequence[int], most: int) -> list[Walk]:
    """Finds walks by other areas or doors than this one, the most promising first."""
    costings = [planner.step_costs(journey, boldness) for boldness in BOLDNESS]
    detours = costings[1].copy()
    familiar = planner.steps.along(walk[::-1])
    detours[familiar] *= np.where(detours[familiar] < LAST_RESORT, FAMILIAR, 1)
    rankings = [_ranked_walks(planner, journey, walk[0], it, most) for it in (*costings, detours)]
    found = {course_of(planner.steps, walk): tuple(walk)}
    for other in filter(None, chain.from_iterable(zip_longest(*rankings))):
        found.setdefault(course_of(planner.steps, other), other)
        if len(found) > most:
            break
    return list(found.values())[1:]


def other_lines(planner: Planner, journey: Journey, walk: Sequence[int], most: int) -> list[Walk]:
    """Finds walks by the same areas and doors, which give the sentries more room or less.

    After one for each boldness, the rest wander at random. The estimate knows nothing of where a
    minute's walk ends, or of when a patrol goes by, and a step to one side can change both.
    """
    steps, (areas, doors) = planner.steps, course_of(planner.steps, walk)
    strays = ~np.isin(steps.area[steps.origin], areas) | ~np.isin(steps.door, [*doors, NO_DOOR])
    crosses = steps.area[steps.origin] != steps.area[steps.target]
    crosses[steps.along(walk[::-1])] = False
    ends = np.array(journey.ends)
    is_near = steps.area[ends] == areas[-1]
    walks = []
    rng = np.random.RandomState(1)  # whose numbers are the same in every version of NumPy
    for number, boldness in enumerate(islice(cycle(BOLDNESS), most)):
        weights = np.ones(steps.size, np.int64)
        if number >= len(BOLDNESS):
            weights = 2 ** rng.randint(MOST_DOUBLINGS + 1, size=steps.size)
        costs = planner.step_costs(journey, boldness) * weights[steps.origin]
        costs += LAST_RESORT * (strays | crosses)
        end_costs = planner.end_costs(journey) * weights[ends]
        way = planner.search(costs, ends[is_near], end_costs[is_near])
        walks.append(tuple(way.squares_from(walk[0])))
    return [it for it in dict.fromkeys(walks) if it != tuple(walk)]


def _ranked_walks(
    planner: Planner, journey: Journey, start: int, costs: Floats, most: int
) -> Iterator[Walk]:
    """Yields the cheapest walk through each doorway, and to each area where the leg may end.

    It leaves out those that double back, or need a door that the party cannot use or know of.
    """
    steps, ends, end_costs = planner.steps, np.array(journey.ends), planner.end_costs(journey)
    onward = planner.search(costs, ends, end_costs)
    so_far, before = dijkstra(steps.matrix(costs).T, indices=start, return_predecessors=True)
    # A cost is that of walking from a step's target to its origin.
    gates = np.flatnonzero(
        ((steps.area[steps.origin] != steps.area[steps.target]) | (steps.door != NO_DOOR))
        & (before[steps.target] != steps.origin)
        & (onward.next_square[steps.origin] != steps.target)
    )
    near, far = steps.target[gates], steps.origin[gates]
    totals = np.append(so_far[near] + costs[gates] + onward.cost[far], so_far[ends] + end_costs)
    lasts, firsts = np.append(near, ends).tolist(), [*far.tolist(), *[None] * len(ends)]
    bearable = LAST_RESORT * (onward.cost[start] // LAST_RESORT + 1)
    area, back, ahead = steps.area.tolist(), before.tolist(), onward.next_square.tolist()
    passed: set[tuple[int, int | None]] = set()  # the areas that walks have gone from and to
    traced = 0
    for number in np.argsort(totals, kind="stable")[: np.sum(totals < bearable)].tolist():
        last, first = lasts[number], firsts[number]
        gate = (area[last], None) if first is None else (last, first)
        if gate in passed:
            continue
        walk = _trail(back, last)[::-1] + ([] if first is None else _trail(ahead, first))
        passed.update([gate, (area[walk[-1]], None), *pairwise(walk)])
        if len(set(walk)) == len(walk) and not _comes_back(steps, walk):
            yield tuple(walk)
        if (traced := traced + 1) == MOST_TRACED * most:
            return


def _trail(links: list[int], square: int) -> list[int]:
    """Follows links from a square, until one leads nowhere or to itself."""
    squares = [square]
    while 0 <= links[square] != square:
        squares.append(square := links[square])
    return squares


def _comes_back(steps: StepGraph, walk: list[int]) -> bool:
    """Says whether a walk steps into an area only to go straight back to the one that it left."""
    areas, _ = course_of(steps, walk)
    return any(one == other for one, other in zip(areas, areas[2:], strict=False))
