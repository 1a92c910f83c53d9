"""Plans the ways that sensible players would take: out of view and earshot, by easy doors."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple
from weakref import WeakKeyDictionary, proxy

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import dijkstra

from sim.engine.policies.obstacles import BLOCKING_FEET
from sim.errors import Problem, ScenarioError
from sim.limits import MAX_PLANNED_SQUARES
from sim.maps.floorplan import Door
from sim.maps.graph import Floats, Integers
from sim.prepare.dangers import CERTAIN_MEETING, Dangers
from sim.prepare.rounds import plan_rounds
from sim.rules.conditions import Terrain
from sim.rules.detours import STEPS_IN_A_TRY
from sim.rules.dice import DieChance, Purpose
from sim.rules.door_kinds import (
    OLD_SCHOOL_FORCING,
    DoorKind,
    DoorTry,
    chance_to_pick,
    door_try,
    takes_a_try,
    yields_to_knock,
)
from sim.scenario.scenario import Scenario, SentrySheet
from sim.sentinels import NOWHERE

# Costs are those of `dangers`.
OFF_ROUTE = 30_000.0
LAST_RESORT = 1e8
NO_WAY_THROUGH = 1e10
NOISE_FACTOR = 1.5
SPENDING_KNOCK = 200.0
NOOK_FEET = 40  # from a round, beyond which a nook is no better
NOOK_IN_VIEW = 6  # steps that are worth going to be out of view
LURE_FEET = 100
ON_THE_WALK = 0.1  # so cheap that one who strays from a chosen walk comes back to it


@dataclass(frozen=True, eq=False)
class PlannedWay:
    """The way to some squares from anywhere. Each array is by square."""

    next_square: Integers
    cost: Floats

    def squares_from(self, start: int) -> list[int]:
        squares = [start]
        while (onward := int(self.next_square[squares[-1]])) != squares[-1]:
            squares.append(onward)
        return squares

    @cached_property
    def steps_left(self) -> Integers:
        """Counts by doubling: each pass adds the count of the square that the last one reached."""
        onward = self.next_square
        steps = (onward != np.arange(len(onward))).astype(np.int64)
        while steps[onward].any():
            steps, onward = steps + steps[onward], onward[onward]
        return steps


class Walker(NamedTuple):
    """What changes the cost of a way from one party to another."""

    pick_locks: int
    knows_secrets: bool
    strikes_blockers: bool
    climb: int = 100  # the percentage of its best climber
    can_knock: bool = False
    shunned: frozenset[int] = frozenset()  # doors
    opened: frozenset[int] = frozenset()  # doors that earlier legs will have dealt with
    has_key_to: frozenset[int] = frozenset()
    forcing: DieChance = OLD_SCHOOL_FORCING


class Journey(NamedTuple):
    """All that decides which way is the cheapest."""

    ends: tuple[int, ...]  # any of which will do
    walker: Walker
    minutes_there: int = 0
    keep_to: frozenset[int] = frozenset()  # on a typed route, the only rooms that it should enter


class WayTable:
    """The ways that the engine is given, by number."""

    def __init__(self, scenario: Scenario) -> None:
        self.scenario = scenario
        self.numbers: dict[PlannedWay, int] = {}

    def number_of(self, way: PlannedWay) -> int:
        number = self.numbers.setdefault(way, len(self.numbers))
        if len(self.numbers) * self.scenario.steps.size > MAX_PLANNED_SQUARES:
            cause = (
                "There are too many goals for a map of this size. Their number, multiplied by its"
                f" squares, is past the limit of {MAX_PLANNED_SQUARES:,}."
            )
            raise ScenarioError(Problem(cause, "Use fewer goals.", self.scenario.source.name))
        return number


_surveyed: WeakKeyDictionary[Scenario, tuple[dict[str, list[int]], Dangers]] = WeakKeyDictionary()


class Planner:
    """Estimates what ways would cost in one scenario, and remembers those that it has found."""

    def __init__(self, scenario: Scenario) -> None:
        self.scenario, self.steps = scenario, scenario.steps
        self.groups = list({sentry.group: sentry for sentry in scenario.sentries}.values())
        if scenario not in _surveyed:
            rounds = plan_rounds(scenario)
            _surveyed[scenario] = rounds, Dangers(proxy(scenario), rounds)  # or it would never go
        self.rounds, self.dangers = _surveyed[scenario]
        self.cost = self.dangers.cost
        self._ways: dict[tuple[Journey, tuple[int, ...]], PlannedWay] = {}
        self._costs: dict[tuple[Walker, frozenset[int], int], Floats] = {}

    def unbarred_feet_from(self, squares: Sequence[int], limit: float) -> Floats:
        """Gives the walk by doors that take no try, as one who lies in wait by a round needs."""
        feet = self.steps.feet(self.scenario.rules.door_muffling)
        matrix = self.steps.matrix(np.where(self.steps.barred, np.inf, feet))
        return dijkstra(matrix, indices=squares, min_only=True, limit=limit)

    def step_costs(self, journey: Journey, boldness: int = 0) -> Floats:
        """Gives what each step costs. Each degree of boldness takes the square root of danger."""
        key = journey.walker, journey.keep_to, boldness
        if key not in self._costs:
            self._costs[key] = self._step_costs(*key)
        return self._costs[key]

    def end_costs(self, journey: Journey) -> Floats:
        return STEPS_IN_A_TRY * journey.minutes_there * self.cost[list(journey.ends)]

    def _step_costs(self, walker: Walker, keep_to: frozenset[int], boldness: int) -> Floats:
        steps = self.steps
        cost = self.cost + CERTAIN_MEETING * (self.dangers.beside_post & walker.strikes_blockers)
        for _ in range(boldness):
            cost = np.sqrt(cost)
        underfoot = (cost[steps.origin] + cost[steps.target]) / 2
        doors = [_cost_of_door(*it, walker) for it in enumerate(self.scenario.plan.doors)]
        minutes, reluctance = np.array([*doors, (0, 0)])[steps.door].T
        if walker.climb < 100 and steps.hard_climbs.any():
            minutes = minutes + self._minutes_climbing(walker.climb)
        costs = underfoot * (1 + STEPS_IN_A_TRY * minutes) + reluctance + steps.slant
        if keep_to:
            strays = ~steps.in_corridor & ~np.isin(steps.area, list(keep_to))
            costs += OFF_ROUTE * (strays[steps.origin] != strays[steps.target])
        return costs

    def _minutes_climbing(self, chance: int) -> Floats:
        """Gives the minutes that each step may lose to slips, weighted for their noise.

        A wall takes one roll, which its two ends share, and then one more for each move up it.
        """
        steps = self.steps
        on_wall = self.dangers.squares["terrain"] & Terrain.CLIMB != 0
        is_an_end = on_wall[steps.origin] != on_wall[steps.target]
        rolls = np.where(is_an_end, 0.5, on_wall[steps.origin] / STEPS_IN_A_TRY)
        rolls = rolls + (steps.door_kind == DoorKind.FENCE)
        return rolls * (NOISE_FACTOR * (100 - chance) / chance if chance else LAST_RESORT)

    def way_for(self, journey: Journey, walk: tuple[int, ...] = ()) -> PlannedWay:
        """Finds the cheapest way from anywhere; or, given a walk, the way to it and along it."""
        if (journey, walk) not in self._ways:
            costs, ends = self.step_costs(journey), np.array(journey.ends)
            if walk:
                way = self._way_along(costs, ends, walk)
            else:
                way = self.search(costs, ends, self.end_costs(journey))
            self._ways[journey, walk] = way
        return self._ways[journey, walk]

    def _way_along(self, costs: Floats, ends: Integers, walk: tuple[int, ...]) -> PlannedWay:
        costs, area = costs.copy(), self.steps.area
        costs[self.steps.along(walk[::-1])] = ON_THE_WALK
        ends = ends[area[ends] == area[walk[-1]]]
        way = self.search(costs, ends, (ends != walk[-1]) * self.cost[ends] * STEPS_IN_A_TRY)
        way.next_square[list(walk)] = *walk[1:], walk[-1]
        return way

    @cached_property
    def nook_way(self) -> PlannedWay:
        """The way to a square that no round crosses, without trying any door."""
        dangers, steps = self.dangers, self.steps
        nooks = np.flatnonzero(dangers.from_rounds > 0)
        shortfall = np.maximum(NOOK_FEET - dangers.from_rounds[nooks], 0) / steps.plan.square_feet
        by_post = dangers.beside_post[steps.origin] | dangers.beside_post[steps.target]
        costs = np.where(steps.barred | steps.hard_climbs, np.inf, 1 + 10.0 * by_post + steps.slant)
        drawbacks = 2.5 * shortfall + NOOK_IN_VIEW * dangers.in_view[nooks]
        return self.search(costs, nooks, drawbacks)

    def search(self, costs: Floats, ends: Integers, end_costs: Floats) -> PlannedWay:
        """Finds the cheapest way to any end. A step's cost is that of walking it backwards.

        It searches outward from an extra node, which is joined to every end.
        """
        size = self.steps.size
        targets = np.concatenate([self.steps.target, ends]).astype(np.int32)
        firsts = np.append(self.steps.first, len(targets)).astype(np.int32)
        weights = np.concatenate([costs, end_costs + 1])
        graph = csr_array((weights, targets, firsts), shape=(size + 1, size + 1))
        cost, onward = dijkstra(graph, indices=size, return_predecessors=True)
        stays = (onward[:size] == size) | (onward[:size] < 0)
        return PlannedWay(np.where(stays, np.arange(size), onward[:size]), cost[:size])

    def doors_on(self, squares: Sequence[int]) -> list[int]:
        """Lists the doors along a walk that take a try, in order."""
        steps = self.steps.along(squares)
        return self.steps.door[steps[self.steps.barred[steps]]].tolist()

    def lure_for(self, sentry: SentrySheet, from_ways: Floats) -> int:
        """Finds a square not far off that is as clear of the sneakers' ways as can be."""
        feet = self.unbarred_feet_from(sentry.stops[:1], LURE_FEET)
        near = np.flatnonzero(np.isfinite(feet))
        best = int(near[np.argmax(from_ways[near] - 0.01 * feet[near])])
        return best if from_ways[best] > from_ways[sentry.stops[0]] + BLOCKING_FEET else NOWHERE


def _cost_of_door(number: int, door: Door, walker: Walker) -> tuple[float, float]:
    """Gives the minutes that a door may take, weighted for noise, and any further reluctance."""
    minutes, reluctance, kind = (NOISE_FACTOR - 1) * door.creaks, 0.0, door.kind
    if number in walker.opened:
        return minutes, reluctance
    if number in walker.shunned:
        return minutes, NO_WAY_THROUGH
    if kind == DoorKind.SECRET:
        reluctance, kind = 0.0 if walker.knows_secrets else LAST_RESORT, door.once_found
    if not takes_a_try(kind) or (kind == DoorKind.LOCKED and number in walker.has_key_to):
        return minutes, reluctance
    to_pick = chance_to_pick(walker.pick_locks, door.lock)
    tries = (
        door_try(kind, to_pick, door.forceable, quiet, walker.forcing) for quiet in (False, True)
    )
    if not (possible := [attempt for attempt in tries if attempt.needed]):
        if walker.can_knock and yields_to_knock(kind):
            return minutes + NOISE_FACTOR, reluctance + SPENDING_KNOCK
        return minutes, NO_WAY_THROUGH
    return minutes + min(map(_minutes_of, possible)), reluctance


def _minutes_of(attempt: DoorTry) -> float:
    noise = NOISE_FACTOR if attempt.purpose == Purpose.FORCE_DOOR else 1
    return noise * attempt.sides / min(attempt.needed, attempt.sides)
