"""Turns what a sneaker is told to do into orders: goals in sequence, with its route woven in."""

from typing import Any

from sim.limits import MAX_GOALS, MAX_MINUTES
from sim.rules.conditions import Light
from sim.rules.door_kinds import yields_to_knock
from sim.rules.encounters import Response
from sim.rules.spells import SLEEP_FEET, Spell
from sim.rules.tasks import Task
from sim.scenario import units
from sim.scenario.build.props import Props
from sim.scenario.build.sheets import SheetBuilder, spells_of
from sim.scenario.document import Location
from sim.scenario.keys.figure_fields import SPELLS
from sim.scenario.keys.orders import TASKS, GoalSpec
from sim.scenario.places import START, Place, PlaceNames, read_place
from sim.scenario.scenario import Goal, SentrySheet, StandingOrders
from sim.scenario.schema import ScenarioSpec
from sim.scenario.vocabulary import fold
from sim.sentinels import NOBODY, NOWHERE


class OrdersBuilder:
    """One sneaker's orders: its own where it has them, and otherwise the party's."""

    def __init__(
        self,
        name: str,
        spec: ScenarioSpec,
        builder: SheetBuilder,
        places: PlaceNames | None,
        sentries: list[SentrySheet],
        props: Props,
    ) -> None:
        self.name, self.spec, self.props = name, spec, props
        self.builder, self.places, self.sentries = builder, places, sentries
        self.start = builder.square(self.told("start"), self.where("start"))
        leave_by = self.told("exit")
        self.way_out = self.square(leave_by, self.where("exit")) if leave_by else self.start

    def told(self, key: str) -> Any:
        own = getattr(self.spec.sneakers[self.name], key)
        return getattr(self.spec, key) if own is None else own

    def where(self, key: str) -> list[str | int]:
        is_own = getattr(self.spec.sneakers[self.name], key) is not None
        return ["sneakers", self.name, key] if is_own else [key]

    def square(self, place: Place, location: Location) -> int:
        if place == Place(START) and START not in self.builder.place_index.areas:
            return self.start
        square = self.builder.square(place, location)
        self.builder.check_joined(self.start, square, location)
        return square

    def orders(self) -> StandingOrders:
        goals: list[Goal] = []
        for position, spec in enumerate(self.told("goal") or []):
            location = [*self.where("goal"), position]
            try:
                goals += self.goals_of(spec, location)
            except ValueError as error:
                self.builder.mistakes.add(location, str(error))
        must_get_out = self.told("exit") or any(goal.task == Task.RESCUE for goal in goals)
        if must_get_out and not (goals and goals[-1].task == Task.GET_OUT):
            goals.append(Goal(Task.GET_OUT, self.way_out))
        if route := self.told("route"):
            goals = self.with_route(goals, route)
        if len(goals) > MAX_GOALS:
            cause = f"{self.name} has more than {MAX_GOALS} goals and rooms to go by."
            self.builder.mistakes.add(self.where("goal"), f"{cause} Split the mission.")
        refuge = self.told("flee_to")
        return StandingOrders(
            start=self.start,
            goals=tuple(goals),
            way_out=self.way_out,
            refuge=self.square(refuge, self.where("flee_to")) if refuge else NOWHERE,
            hurried=self.told("pace") == "hurried",
            when_found=Response[(self.told("when_found") or "judge").upper()],
            hides_bodies=bool(self.told("hide_bodies")),
            knows_map=self.told("knows_map") is not False,
            knows_secrets=bool(self.told("knows_secrets")),
            strikes_blockers=bool(self.told("strike_blockers")),
            uses_skills=self.told("use_skills") is not False,
        )

    def goals_of(self, spec: GoalSpec, location: Location) -> list[Goal]:
        """Makes a typed goal into goals: usually one, but one for each of a group to take out."""
        task = TASKS[spec.task]
        skill = task.kind.skill
        if skill and not any(
            getattr(self.spec.sneakers[name], skill) for name in self.companions()
        ):
            raise ValueError(f"To {spec.task}, {self.name} needs {skill}, as in {skill}: 50%.")
        within = spec.strike_from or spec.within
        goal = Goal(
            task,
            minutes=spec.minutes or task.kind.minutes,
            within=self.builder.feet(within) if within else self.usual_feet(task),
            prize=(spec.steal and spec.name) or "",
        )
        target = getattr(spec, spec.task)
        if task == Task.GET_OUT:
            return [goal._replace(square=self.way_out)]
        if task in (Task.TAKE_KEY, Task.DISABLE, Task.DOUSE, Task.RESCUE):
            return [self.deed(goal, spec, location)]
        if spec.cast:
            return self.casting(goal, spec.cast, spec.on, location)
        if spec.false_trail:
            return [goal._replace(lure=self.square(target, location))]
        if task == Task.WAIT and not spec.minutes:
            return [goal._replace(minutes=self.minutes_to_wait(target))]
        if task == Task.WAIT or (task == Task.EAVESDROP and self.is_place(target)):
            target = read_place(target, self.places)
        if isinstance(target, Place):
            return [goal._replace(square=self.square(target, location))]
        if spec.to:
            goal = goal._replace(lure=self.square(spec.to, location))
        marks = self.sentries_called(target)
        self.builder.check_joined(self.start, self.sentries[marks[0]].stops[0], location)
        return [goal._replace(sentry=mark) for mark in marks[: None if spec.take_out else 1]]

    def deed(self, goal: Goal, spec: GoalSpec, location: Location) -> Goal:
        """A goal that concerns one thing on the map: a key, a bell, a light or a prisoner."""
        props, square, sentry = self.props, NOWHERE, NOBODY
        if spec.take_key:
            thing = props.key_called(spec.take_key)
            square, sentry = props.keys[thing].square, props.keys[thing].holder
        elif spec.disable:
            thing = props.bell_called(spec.disable)
            square = props.bells[thing].square
        elif spec.douse:
            square = self.square(spec.douse, location)
            thing = int(self.builder.steps.area[square])
            if self.builder.plan.squares[square].light == Light.MOONLIT:
                raise ValueError(f"{spec.douse} is moonlit, and nobody can douse the moon.")
        else:
            assert spec.rescue
            square = self.square(spec.rescue, location)
            thing = props.prisoner_in(square, spec.name)
        site = square if sentry == NOBODY else self.sentries[sentry].stops[0]
        self.builder.check_joined(self.start, site, location)
        return goal._replace(square=square, sentry=sentry, thing=thing)

    def casting(self, goal: Goal, name: str, on: str | None, location: Location) -> list[Goal]:
        """Gives the goal of casting a spell, or none if that is not played."""
        if (spell := SPELLS.get(name)) is None:
            self.builder.assumed.append(f"Not played: the goal of casting {name}.")
            return []
        if not any(spell in spells_of(self.spec.sneakers[it]) for it in self.companions()):
            raise ValueError(f"To cast {name}, {self.name} needs it, as in spells: [{name}].")
        goal = goal._replace(thing=spell.value, within=min(goal.within, SLEEP_FEET))
        if spell in (Spell.SLEEP, Spell.KNOCK) and not on:
            target = "guards" if spell == Spell.SLEEP else "hall to vault"
            raise ValueError(f"Say what to cast it on, as in {{cast: {name}, on: {target}}}.")
        if on and spell == Spell.SLEEP:
            mark = self.sentries_called(on)[0]
            self.builder.check_joined(self.start, self.sentries[mark].stops[0], location)
            return [goal._replace(sentry=mark, on=self.sentry_names().require(on, "sentry"))]
        if on and spell == Spell.KNOCK:
            doors = {it.name: it for it in self.builder.plan.doors if yields_to_knock(it.kind)}
            door = PlaceNames(doors).require(on.removesuffix(" door"), "locked or stuck door")
            self.builder.check_joined(self.start, doors[door].links[0][0], location)
            return [goal._replace(on=door, square=doors[door].links[0][0])]
        if on and spell == Spell.INVISIBILITY:
            return [goal._replace(on=PlaceNames(self.spec.sneakers).require(on, "sneaker"))]
        if on and fold(on).removeprefix("the ") != "party":
            raise ValueError(f"{name} is cast on the party, and not on {on}. Remove 'on'.")
        return [goal]

    def usual_feet(self, task: Task) -> int:
        """Gives a task's default distance, which is never so near as to be a meeting."""
        unmet = self.builder.system.rules.meeting_range + self.builder.plan.square_feet
        return max(task.kind.within, unmet) if task.kind.within else 0

    def companions(self) -> list[str]:
        own_goal = self.spec.sneakers[self.name].goal
        return [name for name, other in self.spec.sneakers.items() if other.goal == own_goal]

    def minutes_to_wait(self, typed: str) -> int:
        try:
            minutes = units.minutes(typed)
        except ValueError:
            minutes = 0
        if not 1 <= minutes <= MAX_MINUTES:
            raise ValueError("Say how long to wait, as in wait: 5, or {wait: hall, minutes: 5}.")
        return minutes

    def is_place(self, typed: str) -> bool:
        """Tells whether the target of eavesdropping is a place, and not a sentry."""
        names = self.sentry_names()
        if names.find(typed):
            return False
        if self.places and self.places.find(typed):
            return True
        if names.holding(typed):  # a word of a sentry's name is not taken for a room
            return False
        try:
            return bool(read_place(typed, self.places))
        except ValueError:
            either = PlaceNames([*names.names, *(self.places.names if self.places else ())])
            return bool(either.require(typed, "sentry or place"))

    def sentry_names(self) -> PlaceNames:
        return PlaceNames(name for one in self.sentries for name in (one.group, one.name))

    def sentries_called(self, typed: str) -> list[int]:
        name = self.sentry_names().require(typed, "sentry")
        return [n for n, one in enumerate(self.sentries) if name in (one.name, one.group)]

    def with_route(self, goals: list[Goal], route: list[Place]) -> list[Goal]:
        """Weaves in a route. Each goal falls where it first names its room, or else at its end."""
        area = self.builder.steps.area
        stops = [self.square(place, self.where("route")) for place in route]
        if [goal.task for goal in goals] == [Task.GET_OUT] and NOWHERE not in stops:
            goals = [*self.far_end_of(stops), *goals]
        woven: list[Goal] = []
        for goal in goals:
            site = goal.square if goal.sentry == NOBODY else self.sentries[goal.sentry].stops[0]
            if site != NOWHERE and stops:
                named = [n for n, stop in enumerate(stops) if area[stop] == area[site]]
                if goal is goals[-1] and goal.task == Task.GET_OUT:  # nothing comes after leaving
                    named = [n for n in named if n == len(stops) - 1]
                arrival = named[0] if named else len(stops)
                woven += [Goal(Task.GO_BY, stop, routed=True) for stop in stops[:arrival]]
                goal, stops = goal._replace(routed=True), stops[arrival + 1 :]
            woven.append(goal)
        woven += [Goal(Task.GO_BY, stop, routed=True) for stop in stops[:-1]]
        return woven + [Goal(Task.REACH, stop, routed=True) for stop in stops[-1:]]

    def far_end_of(self, stops: list[int]) -> list[Goal]:
        """Gives a round trip a goal, so that running straight home is no success."""
        if self.way_out != self.start:
            return []
        farthest = max(stops, key=self.builder.steps.walk_from([self.start]).__getitem__)
        where = self.builder.name_at(farthest)
        self.builder.assumed.append(f"The goal is to reach {where}, the far end of the route.")
        return [Goal(Task.REACH, farthest)]


def mission_bearers(spec: ScenarioSpec, builder: SheetBuilder) -> list[str]:
    """Lists those who can win the run, which a decoy who only strolls to the yard must not."""
    sneakers = spec.sneakers
    with_party = [
        name for name, one in sneakers.items() if not one.goal and (spec.goal or not one.route)
    ]
    after_a_prize = [
        name
        for name, one in sneakers.items()
        if any(TASKS[it.task].kind.is_prize for it in one.goal or ())
    ]
    likely = with_party or after_a_prize or list(sneakers)
    bearers = [name for name in likely if not sneakers[name].decoy]
    bearers += [name for name, one in sneakers.items() if one.decoy is False and name not in likely]
    bearers = bearers or [name for name, one in sneakers.items() if not one.decoy]
    if not bearers:
        builder.mistakes.add(["sneakers"], "Everyone is a decoy, so nobody could win the run.")
    if spec.goal and not with_party:
        builder.assumed.append("Everyone has goals of their own, so the party's goal is unused.")
    is_told = any(one.decoy is not None for one in sneakers.values())
    if len(sneakers) > 1 and len(with_party) < len(sneakers) and not is_told:
        builder.assumed.append(
            f"The run is won when {' or '.join(bearers)} does every goal. To change that, give a"
            " sneaker decoy: yes or no."
        )
    return bearers
