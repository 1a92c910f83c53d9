"""Improves the first guess at a plan, one choice at a time, by playing the alternatives out."""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, partial

import numpy as np

from sim.engine.codes import Means
from sim.maps.floorplan import Door
from sim.planning.alternatives import Walk, has_loops, other_lines, other_ways
from sim.planning.playouts import SUCCESS, Playouts
from sim.planning.race import MOST_FIRST_RUNS, race
from sim.prepare.itinerary import Itinerary, PlannedGoal, parties_of
from sim.prepare.plan import Leg, Legs, Plan
from sim.prepare.planner import LAST_RESORT, WayTable
from sim.rules.dice import DieChance
from sim.rules.door_kinds import chance_to_pick, door_try
from sim.rules.tasks import Task
from sim.scenario.scenario import Scenario, SneakerSheet
from sim.sentinels import NO_KEY, NO_WAY

RACE_EFFORT = 0.06  # see `playouts`
ADAPTING_EFFORT = 0.005
RACES_ALLOWED = 8  # times that, for the whole search
FEWEST_WAYS, MOST_WAYS = 4, 16  # for one leg
FEWEST_LINES, MOST_LINES = 3, 9  # along one way
RUNS_FOR_A_LINE = 300  # with fewer, more lines could not be told apart
MOST_PASSES = 3

Choice = Callable[[Plan], Sequence[Plan]]  # gives the plans that differ from one in some respect


class Search:
    """Looks for a scenario's best plan. `thoroughness` multiplies the effort."""

    def __init__(self, playouts: Playouts, thoroughness: float = 1) -> None:
        self.playouts, self.planner, self.scenario = playouts, playouts.planner, playouts.scenario
        self.parties = parties_of(self.scenario)
        self.race_effort = RACE_EFFORT * thoroughness
        affordable = int(self.race_effort / playouts.plan_effort)
        self.most_ways = min(max(affordable, FEWEST_WAYS), int(MOST_WAYS * thoroughness))
        self.most_effort = RACES_ALLOWED * (
            self.race_effort + self.most_ways * playouts.plan_effort
        )
        self.has_raced = False
        self._itineraries: dict[tuple[int, Legs], Itinerary] = {}
        self._doubtful = [_doubtful_locks(self.scenario, members) for members in self.parties]

    def best_from(self, plan: Plan) -> Plan:
        """Goes through the choices until none improves the plan, or the effort is spent."""
        for _ in range(MOST_PASSES):
            before = plan
            for choice in self._choices(plan):
                plan = self._improved(plan, choice)
            if plan == before:
                break
        if self.has_raced:  # a finer line is no reason to wait for the engine
            for party, position in self._positions(plan):
                plan = self._improved(plan, partial(self._lines, party, position))
        return plan

    def adapt(self, lent: Plan) -> Plan:
        """Picks the better of a plan that was made for a like scenario, and the first guess."""
        guess = self.playouts.first_guess
        own = guess.plan._replace(locks=lent.locks)
        if lent.parties == guess.walked_legs:
            return own
        if not all(self._can_walk(*it) for it in enumerate(lent.parties)):
            return self.best_from(guess.plan)
        for party in range(len(self.parties)):
            own = self._both_means(party, own)[bool(lent.locks)]
        return race(self.playouts, lent, [own], ADAPTING_EFFORT)

    def _can_walk(self, party: int, legs: Legs) -> bool:
        """Says whether no leg needs a door that the party does not know of, or cannot open."""
        return all(
            self.planner.step_costs(it.journey)[self.planner.steps.along(it.walk[::-1])].sum()
            < LAST_RESORT
            for it in self.itinerary(party, legs).goals
        )

    def _improved(self, plan: Plan, choice: Choice) -> Plan:
        if self.playouts.effort > self.most_effort or (self.has_raced and self._is_sure(plan)):
            return plan
        if not (rivals := choice(plan)):
            return plan
        self.has_raced = True
        return plan if self._is_sure(plan) else race(self.playouts, plan, rivals, self.race_effort)

    def _is_sure(self, plan: Plan) -> bool:
        """Says whether it never fails. Most plans are seen to fail within a few runs."""
        sizes = MOST_FIRST_RUNS // 4, MOST_FIRST_RUNS, 2 * MOST_FIRST_RUNS
        return all(self.playouts.scores(plan, runs).min() >= SUCCESS for runs in sizes)

    def _positions(self, plan: Plan) -> Iterator[tuple[int, int]]:
        for party, legs in enumerate(plan.parties):
            yield from ((party, position) for position in range(len(legs)))

    def _choices(self, plan: Plan) -> Iterator[Choice]:
        for party, position in self._positions(plan):
            yield partial(self._ways, party, position)
        for party in range(len(self.parties)):
            yield partial(self._keys, party)
        yield self._locks

    def itinerary(self, party: int, legs: Legs) -> Itinerary:
        if (party, legs) not in self._itineraries:
            members, ways = self.parties[party], WayTable(self.scenario)
            self._itineraries[party, legs] = Itinerary(self.planner, members, ways, legs)
        return self._itineraries[party, legs]

    @cached_property
    def _has_loops(self) -> bool:
        return has_loops(self.planner.steps)

    def _open_leg(self, party: int, legs: Legs, position: int) -> PlannedGoal | None:
        """Gives a leg as it is walked, if the way is the party's own to choose."""
        if position >= len(legs) or not self.parties[party][0].orders.knows_map:
            return None
        planned = self.itinerary(party, legs).goals[position]
        return None if planned.way == NO_WAY or planned.goal.routed else planned

    def _ways(self, party: int, position: int, plan: Plan, most: int = 0) -> list[Plan]:
        """Gives plans that take other ways on one leg."""
        legs = plan.parties[party]
        if not (planned := self._open_leg(party, legs, position)):
            return []
        if not self._has_loops and np.ptp(self.planner.steps.area[list(planned.journey.ends)]) == 0:
            return []
        self.playouts.effort += self.playouts.plan_effort
        walks = other_ways(self.planner, planned.journey, planned.walk, most or self.most_ways)
        rivals = []
        for walk in walks:
            # Later legs start afresh, since other doors will then be open.
            later = (leg._replace(walk=()) for leg in legs[position + 1 :])
            changed = (*legs[:position], legs[position]._replace(walk=walk), *later)
            rivals += self._both_means(party, plan.with_legs(party, changed))
            if any(leg.walk for leg in legs[position + 1 :]):
                rivals += self._both_means(party, _with_walk(plan, party, position, walk))
        return rivals + (self._both_means(party, plan) if rivals else [])

    def _lines(self, party: int, position: int, plan: Plan) -> list[Plan]:
        """Gives plans that take the same way on one leg, by other squares."""
        if not (planned := self._open_leg(party, plan.parties[party], position)):
            return []
        effort = self.playouts.plan_effort + RUNS_FOR_A_LINE * self.playouts.run_effort
        most = min(max(int(self.race_effort / effort), FEWEST_LINES), MOST_LINES)
        walks = other_lines(self.planner, planned.journey, planned.walk, most)
        return [_with_walk(plan, party, position, walk) for walk in walks]

    def _keys(self, party: int, plan: Plan) -> list[Plan]:
        """Gives plans that fetch one key more, or one fewer, by a few ways each."""
        rivals = []
        for position, legs in self._other_errands(party, plan.parties[party]):
            changed = plan.with_legs(party, legs)
            rivals += self._both_means(party, changed)
            for near in range(position, position + 1 + (legs[position].key != NO_KEY)):
                rivals += self._ways(party, near, changed, FEWEST_WAYS // 2)
        return rivals[: 2 * self.most_ways]

    def _other_errands(self, party: int, legs: Legs) -> Iterator[tuple[int, Legs]]:
        """Yields the legs with a key put in or left out, and the first position that differs."""
        orders, keys = self.parties[party][0].orders, self.scenario.keys
        if not orders.knows_map or not keys:
            return
        fresh = tuple(leg._replace(walk=()) for leg in legs)
        sought = {leg.key for leg in legs}
        sought |= {goal.thing for goal in orders.goals if goal.task == Task.TAKE_KEY}
        for position, planned in enumerate(self.itinerary(party, legs).goals[:-1]):
            if planned.is_means:
                yield position, (*legs[:position], *fresh[position + 1 :])
            elif self._open_leg(party, legs, position):
                walker = planned.journey.walker
                for number, key in enumerate(keys):
                    errand = Leg(planned.leg.place, number)
                    if number in sought or set(key.doors) <= walker.has_key_to | walker.opened:
                        continue
                    changed = (*legs[:position], errand, *fresh[position:])
                    if self._is_worth_trying(party, changed, position):
                        yield position, changed

    def _is_worth_trying(self, party: int, legs: Legs, position: int) -> bool:
        """Says whether the party knows a way to that key, and would then use it."""
        errand, *later = self.itinerary(party, legs).goals[position:]
        cost = self.planner.way_for(errand.journey).cost[errand.walk[0]]
        doors = {door for planned in later for door in self.planner.doors_on(planned.walk)}
        return cost < LAST_RESORT and not doors.isdisjoint(self.scenario.keys[errand.leg.key].doors)

    def _both_means(self, party: int, plan: Plan) -> list[Plan]:
        """Gives the plan with its locks forced, and with them picked."""
        doors = self.doubtful_locks(party, plan)
        return [plan.with_means(doors, means) for means in (Means.BEST, Means.PICK)]

    def _locks(self, plan: Plan) -> list[Plan]:
        """Gives plans that treat one lock otherwise, or all. Explorers can have only a habit."""
        rivals = []
        for party, members in enumerate(self.parties):
            doors = self.doubtful_locks(party, plan)
            singly = [[door] for door in doors] if members[0].orders.knows_map else []
            for some in [doors, *singly[: self.most_ways // 2]]:
                rivals += [plan.with_means(some, it) for it in Means if it != Means.FORCE]
        return [it for it in rivals if it != plan]

    def doubtful_locks(self, party: int, plan: Plan) -> list[int]:
        """Lists the locks in a party's way where forcing is likelier, and picking is quieter."""
        doubtful = self._doubtful[party]
        if not doubtful or not self.parties[party][0].orders.knows_map:
            return doubtful
        met = self.itinerary(party, plan.parties[party]).locks_met
        return [door for door in met if door in doubtful]


def _doubtful_locks(scenario: Scenario, members: list[SneakerSheet]) -> list[int]:
    skill = max(sneaker.spec.pick_locks or 0 for sneaker in members)
    forcing, doors = scenario.forcing_chance(members), scenario.plan.doors
    return [at for at, door in enumerate(doors) if _has_two_means(door, skill, forcing)]


def _has_two_means(door: Door, skill: int, forcing: DieChance) -> bool:
    kind = door.true_kind
    quick, quiet = (
        door_try(kind, chance_to_pick(skill, door.lock), door.forceable, prefers_quiet, forcing)
        for prefers_quiet in (False, True)
    )
    return quick != quiet


def _with_walk(plan: Plan, party: int, position: int, walk: Walk) -> Plan:
    legs = list(plan.parties[party])
    legs[position] = legs[position]._replace(walk=walk)
    return plan.with_legs(party, tuple(legs))
