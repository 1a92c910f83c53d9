"""Each sentry's round, as a loop with one square for every step of time."""

from functools import cache, partial
from weakref import WeakKeyDictionary, WeakValueDictionary

import numpy as np
from scipy.sparse import csr_array

from sim.caches import fingerprint
from sim.errors import Problem, ScenarioError
from sim.limits import MAX_ROUND_SQUARES
from sim.maps.graph import Floats, StepGraph, shortest_way
from sim.rules.conditions import Terrain
from sim.rules.door_kinds import DoorKind, stops_sentry
from sim.scenario.scenario import Scenario, SentrySheet

Gait = tuple[bool, bool]  # whether it is an animal, and whether climbs stop it


class _Paths:
    """The ways between stops at one set of costs, each found once."""

    def __init__(self, costs: csr_array) -> None:
        self.between = cache(partial(shortest_way, costs))


_by_graph: WeakKeyDictionary[StepGraph, dict[Gait, _Paths]] = WeakKeyDictionary()
_by_costs: WeakValueDictionary[bytes, _Paths] = WeakValueDictionary()


def plan_rounds(scenario: Scenario) -> dict[str, list[int]]:
    """Plans each group's round. A post is a round of one square, and a pause repeats a square."""
    rounds: dict[str, list[int]] = {}
    squares = 0
    for sentry in scenario.sentries:
        if sentry.group not in rounds:
            rounds[sentry.group] = _loop_of(scenario, sentry, MAX_ROUND_SQUARES - squares)
            squares += len(rounds[sentry.group])
    return rounds


def _loop_of(scenario: Scenario, sentry: SentrySheet, most: int) -> list[int]:
    stops = sentry.stops
    if len(stops) == 1:
        return list(stops)
    loop: list[int] = []
    paths = _paths_for(scenario.steps, (sentry.spec.animal, sentry.spec.is_earthbound))
    for start, end, wait in zip(stops, (*stops[1:], stops[0]), sentry.waits, strict=True):
        loop += [start] * (wait * sentry.stride)
        for square in paths.between(start, end)[:-1]:
            loop += [square] * (2 if Terrain.CRAWL in scenario.plan.squares[square].terrain else 1)
        if len(loop) > most:
            cause = f"Together, the rounds are past the limit of {MAX_ROUND_SQUARES:,} steps."
            raise ScenarioError(Problem(cause, "Use fewer patrols.", scenario.source.name))
    # Whatever is left of its interval, it spends at its first stop when it gets back.
    return loop + [stops[0]] * ((sentry.spec.every or 0) * sentry.stride - len(loop))


def _paths_for(steps: StepGraph, gait: Gait) -> _Paths:
    """Gives the ways for one gait. Variants share them, unless they change where it can go."""
    known = _by_graph.setdefault(steps, {})
    if gait not in known:
        costs = _costs(steps, *gait)
        key = fingerprint(steps.first, steps.target, costs)
        known[gait] = _by_costs.setdefault(key, _Paths(steps.matrix(costs)))
    return known[gait]


def _costs(steps: StepGraph, is_animal: bool, is_earthbound: bool) -> Floats:
    """Gives the cost of each step. It shuns odd ways, and still more those that stop it."""
    stops = np.array([stops_sentry(kind, is_animal) for kind in DoorKind])[steps.door_kind]
    stops |= steps.climbs & is_earthbound
    by_window = np.array([*(door.is_window for door in steps.plan.doors), False])[steps.door]
    is_odd = (steps.door_kind == DoorKind.SECRET) | steps.hard_climbs | by_window
    return 1 + steps.size * (is_odd + 10.0 * stops) + steps.slant
