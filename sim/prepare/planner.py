"""Plans the ways that sensible players would take: dark, covered, and clear of posts."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from scipy.sparse.csgraph import dijkstra

from sim.engine.doors import door_try
from sim.engine.policies.obstacles import BLOCKING_FEET
from sim.engine.records import Records
from sim.errors import Problem, ScenarioError
from sim.limits import MAX_PLANNED_SQUARES, MAX_ROUND_SQUARES
from sim.maps.graph import Floats, Integers, shortest_way
from sim.rules.conditions import CARRIED_LIGHT_FEET, Light, light_as_seen, light_ladder
from sim.rules.contest import attention_ladder
from sim.rules.dice import Purpose
from sim.rules.door_kinds import DoorKind
from sim.scenario.scenario import Scenario, SentrySheet
from sim.sentinels import NOWHERE

# Costs are in steps across plain ground with nobody near. They rank ways; they are not odds.
FELT_WITHIN = 110  # feet
BESIDE_A_POST = 60.0
PATROL_WEIGHT = 0.25  # a patrol is mostly elsewhere
ON_A_ROUND_IN_A_CORRIDOR = 6.0
NEAR_A_HAZARD = 15.0
LADDER_TO_HALVE = 30  # points of the ladder that halve a cost
CERTAIN_MEETING = 3_000.0
OFF_ROUTE = 30_000.0
LAST_RESORT = 1e8
STEPS_IN_A_TRY = 6
NOOK_FEET = 40  # from a round, beyond which a nook is no better
LURE_FEET = 100


class PlannedWay(NamedTuple):
    next_square: Integers
    steps_left: Integers

    def squares_from(self, start: int) -> list[int]:
        squares = [start]
        while (onward := int(self.next_square[squares[-1]])) != squares[-1]:
            squares.append(onward)
        return squares


class Walker(NamedTuple):
    """What changes the cost of a way from one party to another."""

    pick_locks: int
    knows_secrets: bool
    strikes_blockers: bool
    opened: frozenset[int] = frozenset()  # doors that earlier legs will have dealt with


class Planner:
    def __init__(self, scenario: Scenario, squares: Records) -> None:
        self.scenario, self.squares, self.steps = scenario, squares, scenario.steps
        self.step_feet = self.steps.feet(scenario.rules.door_muffling)
        self.noticing = self.steps.matrix(self.step_feet)
        self.groups = list({sentry.group: sentry for sentry in scenario.sentries}.values())
        self.rounds = self._plan_rounds()
        self.ways: list[PlannedWay] = []
        self._known_ways: dict[object, int] = {}
        self._weigh_squares()

    def feet_from(self, squares: Sequence[int], limit: float = np.inf) -> Floats:
        return dijkstra(self.noticing, indices=squares, min_only=True, limit=limit)

    def unbarred_feet_from(self, squares: Sequence[int], limit: float) -> Floats:
        """By doors that take no try, as one who lies in wait beside a round has to be."""
        feet = np.where(self.steps.barred, np.inf, self.step_feet)
        return dijkstra(self.steps.matrix(feet), indices=squares, min_only=True, limit=limit)

    def _plan_rounds(self) -> dict[tuple[int, ...], list[int]]:
        """Each round as a loop of squares. Sentries keep secret doors secret where they can."""
        secret = self.steps.door_kind == DoorKind.SECRET
        walking = self.steps.matrix(1 + self.steps.size * secret + self.steps.slant)
        rounds: dict[tuple[int, ...], list[int]] = {}
        for stops in dict.fromkeys(sentry.stops for sentry in self.groups):
            rounds[stops] = loop = []
            for start, end in zip(stops, (*stops[1:], stops[0]), strict=True):
                loop += shortest_way(walking, start, end)[:-1] if start != end else []
                self._check_size(sum(map(len, rounds.values())), MAX_ROUND_SQUARES, "patrols")
            loop += [] if loop else stops[:1]
        return rounds

    def _check_size(self, squares: int, limit: int, what: str) -> None:
        if squares > limit:
            cause = f"The {what} need more than {limit:,} squares of planning on this map."
            raise ScenarioError(Problem(cause, f"Use fewer {what}.", self.scenario.source.name))

    def _weigh_squares(self) -> None:
        size, rules = self.steps.size, self.scenario.rules
        self.cost = 0.4 + 0.6 * self._showiness(np.arange(size), False, False)
        self.beside_post = np.zeros(size, dtype=bool)
        self.from_rounds = np.full(size, np.inf)
        for sentry in self.groups:
            loop = self.rounds[sentry.stops]
            feet = self.feet_from(loop, FELT_WITHIN)
            near = np.flatnonzero(np.isfinite(feet))
            self.cost[near] += self._exposure(sentry, near, feet[near])
            in_corridor = [square for square in set(loop) if self.steps.in_corridor[square]]
            if len(loop) > 1:
                self.cost[in_corridor] += ON_A_ROUND_IN_A_CORRIDOR
                self.from_rounds[near] = np.minimum(self.from_rounds[near], feet[near])
            else:
                self.cost[in_corridor] += CERTAIN_MEETING
                self.cost[near[feet[near] <= rules.meeting_range]] += CERTAIN_MEETING
                self.beside_post[near] |= feet[near] <= BLOCKING_FEET
        for hazard in self.scenario.hazards if rules.contest else ():
            near = np.flatnonzero(np.isfinite(self.feet_from([hazard.square], hazard.feet)))
            harder = 2 ** (-hazard.difficulty / LADDER_TO_HALVE)
            self.cost[near] += NEAR_A_HAZARD * harder * self._showiness(near, False, False)

    def _showiness(self, squares: Integers, lit: bool, darkvision: bool) -> Floats:
        """1 for plain ground in normal light, and more where a sneaker stands out."""
        by_light = np.array([light_ladder(light_as_seen(it, lit, darkvision)) for it in Light])
        ladder = by_light[self.squares["light"][squares]] + self.squares["terrain_ladder"][squares]
        return 2.0 ** (-ladder / LADDER_TO_HALVE)

    def _exposure(self, sentry: SentrySheet, squares: Integers, feet: Floats) -> Floats:
        spec = sentry.spec
        showiness = self._showiness(squares, False, spec.darkvision)
        if spec.light:
            lit = self._showiness(squares, True, spec.darkvision)
            showiness = np.where(feet <= CARRIED_LIGHT_FEET, lit, showiness)
        sharpness = 2 ** (
            (spec.vigilance - 50 - attention_ladder(spec.alertness)) / LADDER_TO_HALVE
        )
        weight = spec.count * (PATROL_WEIGHT if len(sentry.stops) > 1 else 1)
        return BESIDE_A_POST * weight * sharpness * showiness * (1 - feet / FELT_WITHIN) ** 3

    def _step_costs(self, walker: Walker, keep_to: frozenset[int]) -> Floats:
        steps = self.steps
        cost = self.cost + CERTAIN_MEETING * (self.beside_post & walker.strikes_blockers)
        underfoot = (cost[steps.origin] + cost[steps.target]) / 2
        tries = np.zeros(len(DoorKind))
        for kind in (DoorKind.LOCKED, DoorKind.STUCK, DoorKind.BARS):
            attempt = door_try(kind, walker.pick_locks)
            noise = 1.5 if attempt.purpose == Purpose.FORCE_DOOR else 1
            tries[kind] = noise * attempt.sides / min(attempt.needed, attempt.sides)
        still_shut = ~np.isin(steps.door, list(walker.opened))
        costs = underfoot * (1 + STEPS_IN_A_TRY * tries[steps.door_kind] * still_shut) + steps.slant
        if not walker.knows_secrets:
            costs += LAST_RESORT * (still_shut & (steps.door_kind == DoorKind.SECRET))
        if keep_to:
            strays = ~steps.in_corridor & ~np.isin(steps.area, list(keep_to))
            costs += OFF_ROUTE * (strays[steps.origin] != strays[steps.target])
        return costs

    def way_to(
        self,
        ends: Sequence[int] | Integers,
        walker: Walker,
        minutes_there: int = 0,
        keep_to: frozenset[int] = frozenset(),
    ) -> int:
        """The number of the cheapest way from anywhere to any of these squares.

        On a route that the user chose, it enters as few rooms outside `keep_to` as it can.
        """
        ends = np.asarray(ends)
        key = ends.tobytes(), walker, minutes_there, keep_to
        if key not in self._known_ways:
            lingering = STEPS_IN_A_TRY * minutes_there * self.cost[ends]
            self._known_ways[key] = self._add_way(
                self._step_costs(walker, keep_to), ends, lingering
            )
        return self._known_ways[key]

    def add_nook_way(self) -> None:
        """From anywhere to a square that no round crosses, without trying any door."""
        nooks = np.flatnonzero(self.from_rounds > 0)
        shortfall = np.maximum(NOOK_FEET - self.from_rounds[nooks], 0) / self.steps.plan.square_feet
        by_post = self.beside_post[self.steps.origin] | self.beside_post[self.steps.target]
        costs = np.where(self.steps.barred, np.inf, 1 + 10.0 * by_post + self.steps.slant)
        self._add_way(costs, nooks, 2.5 * shortfall)

    def _add_way(self, costs: Floats, ends: Integers, end_costs: Floats) -> int:
        """One search outward from an extra node, which is joined to every end."""
        size = self.steps.size
        self._check_size((len(self.ways) + 1) * size, MAX_PLANNED_SQUARES, "goals")
        targets = np.concatenate([self.steps.target, ends]).astype(np.int32)
        firsts = np.append(self.steps.first, len(targets)).astype(np.int32)
        weights = np.concatenate([costs, end_costs + 1])
        graph = csr_array((weights, targets, firsts), shape=(size + 1, size + 1))
        _, onward = dijkstra(graph, indices=size, return_predecessors=True)
        stays = (onward[:size] == size) | (onward[:size] < 0)
        next_square = np.where(stays, np.arange(size), onward[:size])
        self.ways.append(PlannedWay(next_square, _steps_to_end(next_square)))
        return len(self.ways) - 1

    def doors_on(self, squares: list[int]) -> frozenset[int]:
        """The doors along a walk that take a try."""
        steps = self._steps_along(squares)
        barred = steps[self.steps.barred[steps]]
        return frozenset(self.steps.door[barred].tolist())

    def longest_move(self, sentry: SentrySheet) -> int:
        loop = self.rounds[sentry.stops]
        if len(loop) == 1:
            return 0
        feet = self.step_feet[self._steps_along([*loop, loop[0]])]
        so_far = np.resize(feet, len(feet) + sentry.stride).cumsum()
        return int((so_far[sentry.stride :] - so_far[: -sentry.stride]).max())

    def _steps_along(self, squares: list[int]) -> Integers:
        walk = np.array(squares)
        return np.searchsorted(self._step_codes, walk[:-1] * self.steps.size + walk[1:])

    @cached_property
    def _step_codes(self) -> NDArray[np.int64]:
        return self.steps.origin * self.steps.size + self.steps.target

    def lure_for(self, sentry: SentrySheet, from_ways: Floats) -> int:
        """A square not far off that is as clear of the sneakers' ways as can be."""
        feet = self.feet_from(sentry.stops[:1], LURE_FEET)
        near = np.flatnonzero(np.isfinite(feet))
        best = int(near[np.argmax(from_ways[near] - 0.01 * feet[near])])
        return best if from_ways[best] > from_ways[sentry.stops[0]] + BLOCKING_FEET else NOWHERE


def _steps_to_end(next_square: Integers) -> Integers:
    """By doubling: each pass adds on the count of the square that the last pass reached."""
    steps = (next_square != np.arange(len(next_square))).astype(np.int64)
    while steps[next_square].any():
        steps, next_square = steps + steps[next_square], next_square[next_square]
    return steps
