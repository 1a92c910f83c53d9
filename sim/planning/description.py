"""Says what the parties plan to do, in a sentence or two."""

from collections.abc import Hashable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from sim.engine.codes import Means
from sim.errors import ScenarioError
from sim.phrases import capital, listed, some_of, the_one_called
from sim.planning.choice import planned_arrays
from sim.prepare.itinerary import Itinerary, PlannedGoal, parties_of
from sim.prepare.planner import Planner, WayTable
from sim.rules.conditions import Terrain
from sim.rules.dice import Purpose
from sim.rules.door_kinds import DoorKind, chance_to_pick, door_try, yields_to_knock
from sim.rules.tasks import Task
from sim.scenario.scenario import Scenario
from sim.scenario.vocabulary import door_noun
from sim.sentinels import NOBODY

MOST_PLACES = 7  # that are named on one leg
MOST_DOORS = 3  # likewise, for each means
MOST_LEGS = 5

Deed = tuple[str, str]  # a verb, and its object

_HABITS = {
    Means.PICK: ", and picks every lock",
    Means.BY_EAR: ", and picks a lock only if it knows of a sentry nearby",
}


class PlanInWords(NamedTuple):
    text: str
    outline: str  # the same with nothing left out, so that any change of plan changes it


def describe_plan(scenario: Scenario) -> PlanInWords:
    """Describes the plan by which a scenario is played."""
    plan, planner = planned_arrays(scenario).plan, Planner(scenario)
    itineraries = [
        Itinerary(planner, party, WayTable(scenario), legs)
        for party, legs in zip(parties_of(scenario), plan.parties, strict=True)
    ]
    text, outline = (
        " ".join(_Teller(it, dict(plan.locks), is_brief).text() for it in itineraries)
        for is_brief in (True, False)
    )
    return PlanInWords(text, outline)


def plan_without_changes(scenario: Scenario) -> str | None:
    """Describes the plan of the file as it stands, if the scenario's overrides have changed it."""
    if not scenario.overrides:
        return None
    try:
        before = describe_plan(scenario.source.load([]))
    except ScenarioError:  # the file cannot be played without them
        return None
    return None if before == describe_plan(scenario) else before.text


class _Teller:
    """Tells one party's plan."""

    def __init__(self, itinerary: Itinerary, locks: dict[int, Means], is_brief: bool) -> None:
        self.itinerary, self.locks, self.is_brief = itinerary, locks, is_brief
        self.scenario, self.steps = itinerary.scenario, itinerary.scenario.steps
        self.areas = self.scenario.plan.areas
        self.named_corridors = {it.name for it in self.scenario.spec.corridors}

    def text(self) -> str:
        party = self.itinerary.party
        is_everyone = len(party) == len(self.scenario.sneakers)
        leader = next((it for it in party if not it.is_prisoner), party[0]).name
        alone = capital(the_one_called(leader))
        who = "The party" if is_everyone else f"{alone}'s group" if party[1:] else alone
        if not self.itinerary.orders.knows_map:
            habit = _HABITS.get(max(self.locks.values(), default=Means.BEST), "")
            return f"{who} does not know the map, so it explores{habit}."
        legs = list(self._legs())
        if self.is_brief and len(legs) > MOST_LEGS:
            legs[MOST_LEGS - 2 : -1] = [f"to {len(legs) - MOST_LEGS + 1} more places"]
        if not legs:
            return f"{who} stays in {self._place(self.itinerary.walk[0])}."
        way = ", then ".join(legs)
        deeds = [f"{verb} {self._some(doors, MOST_DOORS)}" for verb, doors in self._deeds().items()]
        return f"{who} goes {way}." + (f" It {', and '.join(deeds)}." if deeds else "")

    def _legs(self) -> Iterator[str]:
        """Tells each leg that leaves a room. The stops of a typed route are part of a leg."""
        walk: list[int] = []
        came_by: list[int] = []
        for planned in self.itinerary.goals[:-1]:
            walk += planned.walk
            if planned.goal.task == Task.GO_BY:
                continue
            areas, walk = [area for area, _ in groupby(self.steps.area[walk].tolist())], []
            if not areas[1:]:
                continue
            names = [self.areas[it].name for it in areas[1:-1] if self._is_landmark(it)]
            names[:1] = map(the_one_called, names[:1])
            by = f" by {self._some(names, MOST_PLACES)}" if names else ""
            goes_home = planned.goal.task == Task.GET_OUT
            if areas == came_by[::-1]:
                yield "back the same way"
            elif goes_home and by and planned.walk[-1] == self.itinerary.walk[0]:
                yield f"back{by}"
            else:
                there = self._place(planned.walk[-1])
                yield f"{'out ' * goes_home}to {there}{self._errand(planned)}{by}"
            came_by = areas

    def _place(self, square: int) -> str:
        return the_one_called(self.scenario.plan.area_at(square).prose_name)

    def _is_landmark(self, number: int) -> bool:
        area = self.areas[number]
        return area.is_room or area.name in self.named_corridors

    def _errand(self, planned: PlannedGoal) -> str:
        if planned.goal.task != Task.TAKE_KEY:
            return ""
        if planned.goal.sentry == NOBODY:
            return " for a key"
        return f" for {the_one_called(self.scenario.sentries[planned.goal.sentry].name)}'s key"

    def _deeds(self) -> dict[str, list[str]]:
        """Lists what takes a roll or a key on the walk, by what is done to it, as it is met."""
        steps = self.steps
        done: dict[Hashable, Deed] = {}  # each wall and door once, however often it is passed
        along = steps.along(self.itinerary.walk)
        for step in along[steps.hard_climbs[along] | steps.barred[along]].tolist():
            for thing, deed in (*self._climb(step), *self._opening(step)):
                done.setdefault(thing, deed)
        by_verb: dict[str, list[str]] = {}
        for verb, name in done.values():
            by_verb.setdefault(verb, []).append(name)
        return by_verb

    def _opening(self, step: int) -> Iterator[tuple[Hashable, Deed]]:
        if not self.steps.barred[step]:
            return
        number, into = int(self.steps.door[step]), self._place(self.steps.target[step])
        door = self.scenario.plan.doors[number]
        kind = door.true_kind
        if door.kind == DoorKind.SECRET:
            verb = "uses" if self.itinerary.orders.knows_secrets else "has to find"
            yield ("secret", number), (verb, f"the secret door into {into}")
        if kind > DoorKind.CLOSED:
            has_key = kind == DoorKind.LOCKED and number not in self.itinerary.locks_met
            verb = "unlocks" if has_key else self._means(number, kind)
            noun = door_noun(kind) if kind == DoorKind.BARS else "door"
            noun = "window" if door.is_window else noun
            thing = "lock" if verb.startswith("picks") else noun
            yield ("door", number), (verb, f"the {thing} into {into}")

    def _climb(self, step: int) -> Iterator[tuple[Hashable, Deed]]:
        square = self.scenario.plan.squares[self.steps.target[step]]
        area = self.areas[square.area]
        if self.steps.door_kind[step] == DoorKind.FENCE:
            into = self._place(self.steps.target[step])
            yield ("fence", self.steps.door[step]), ("climbs", f"the fence into {into}")
        elif Terrain.CLIMB in square.terrain:
            where = f"from {area.name}" if area.unnamed else f"at {the_one_called(area.name)}"
            yield ("wall", square.area), ("climbs", where)

    def _means(self, number: int, kind: DoorKind) -> str:
        door, means = self.scenario.plan.doors[number], self.locks.get(number, Means.BEST)
        to_pick = chance_to_pick(self.itinerary.walker.pick_locks, door.lock)
        forcing = self.itinerary.walker.forcing
        attempt = door_try(kind, to_pick, door.forceable, means != Means.BEST, forcing)
        if not attempt.needed:
            can_knock = self.itinerary.walker.can_knock and yields_to_knock(kind)
            return "casts knock on" if can_knock else "cannot open"
        if attempt.purpose == Purpose.FORCE_DOOR:
            return "forces"
        is_by_ear = means == Means.BY_EAR and door.forceable
        return "picks, if a sentry is near, or else forces" if is_by_ear else "picks"

    def _some(self, names: Sequence[str], most: int) -> str:
        # "And 1 more" would be no shorter than the name.
        return some_of(names, most) if self.is_brief and len(names) > most + 1 else listed(names)
