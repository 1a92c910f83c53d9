"""The party's surroundings and its mission, in words made only from what it knows."""

import re
from collections import defaultdict
from collections.abc import Iterator

from sim.engine.groups import Role
from sim.engine.modes import attention
from sim.engine.movement import step_toward
from sim.engine.scene import feet_between
from sim.engine.table_rows import GoalRow
from sim.phrases import counted
from sim.rules.conditions import Light
from sim.rules.contest import Alertness
from sim.rules.dice import Purpose
from sim.rules.door_kinds import DoorKind, chance_to_pick, door_try
from sim.rules.tasks import Task
from sim.sentinels import NOBODY, NOWHERE
from sim.solo import naming
from sim.solo.naming import capital, guards_text, place_name, the
from sim.solo.navigation import Exit, KnownMap
from sim.solo.perception import Contact, Sign

_SEEN = {
    "down": "lying still",
    "chasing": "after you",
    "coming": "coming your way",
    "going": "walking away",
    "moving": "on the move",
    "asleep": "asleep",
}
_HEARD = {
    "chasing": "running feet {where}, after you",
    "coming": "footsteps {where}, coming closer",
    "going": "footsteps {where}, going away",
    "moving": "footsteps {where}",
    "asleep": "snoring {where}",
    "still": "someone shifting their feet {where}",
}
_GLOW = {
    "chasing": "a light swinging {where}, after you",
    "coming": "a glow of light {where}, growing",
    "going": "a glow of light {where}, fading",
}
_MOODS = {
    Alertness.DISTRACTED: "inattentive",
    Alertness.ALERT: "alert",
    Alertness.HIGH_ALERT: "on high alert",
}
_CONCEALED = re.compile(r"\b(hidden|secret|concealed|traps?|trapped)\b", re.IGNORECASE)


class Describer:
    def __init__(self, chart: KnownMap) -> None:
        self.chart, self.senses, self.model = chart, chart.senses, chart.model
        self.scenario, self.knowledge = chart.model.scenario_played, chart.knowledge

    def place(self, square: int) -> str:
        return place_name(self.scenario, square)

    def landmark(self, square: int) -> str:
        """A place to make for, which "a passage" would not pick out."""
        if (place := self.place(square)) != naming.PASSAGE:
            return place
        is_start = square == self.scenario.sneakers[self.model.lead.number].orders.start
        stairs = (the(it.name) for it in self.scenario.plan.stairs if it.square == square)
        return "the way you came in" if is_start else next(stairs, "the passage you were told of")

    def room_note(self) -> str:
        """What the map or the scenario says of this room, less what a glance would not show."""
        area = self.scenario.plan.areas[self.model.scene.squares[self.chart.here].area]
        own = self.scenario.spec.rooms.get(area.name)
        sentences = re.split(
            r"(?<=\.) ", " ".join((area.note or (own.notes if own else "")).split())
        )
        shown = sentences[bool(area.inhabitants) :]  # the first lists them
        return " ".join(it for it in shown if not _CONCEALED.search(it))

    def conditions(self) -> str:
        at = self.scenario.plan.squares[self.chart.here]
        light = Light(self.model.scene.squares[self.chart.here].light)
        text = naming.conditions_text(light, at.terrain)
        return f"{text}; a carried light shows you up" if self.senses.is_lit_by_hand() else text

    def contacts(self, contacts: list[Contact]) -> list[str]:
        """A sentence for each group in sight, and for each sound."""
        groups = defaultdict(list)
        sounds = defaultdict(list)
        for contact in contacts:
            if contact.sense == Sign.SEEN:
                groups[self._sighting(contact)].append(contact.sentry)
            else:
                sounds[self._sound(contact)].append(contact.sentry)
        seen = [f"You see {guards_text(self.scenario, who)} {how}." for how, who in groups.items()]
        return seen + [
            f"{sound}{f' ({len(who)} of them)' if self.knowledge.listening and who[1:] else ''}."
            for sound, who in sorted(sounds.items())  # not nearest first, which would be a clue
        ]

    def _sighting(self, contact: Contact) -> str:
        sentry = self.model.sentries[contact.sentry]
        parts = [self._whereabouts(sentry.square, self.senses.feet_to(sentry.number))]
        parts += [_SEEN[contact.doing]] if contact.doing in _SEEN else []
        if contact.doing not in ("down", "chasing", "asleep"):
            mood = _MOODS.get(Alertness(attention(self.model.scene, sentry)))
            parts += ["suspicious"] if sentry.suspicious else [mood] if mood else []
        return ", ".join(parts + ["with a light"] * (sentry.carries_light and not sentry.down))

    def _whereabouts(self, square: int, feet: int) -> str:
        if square == self.chart.here:
            return "at arm's length"
        is_elsewhere = self.chart.room_of(square) not in (None, self.chart.room_of(self.chart.here))
        room = f" in {self.place(square)}" if is_elsewhere else ""
        return f"{feet} ft {self.chart.direction(square)}{room}"

    def _sound(self, contact: Contact) -> str:
        where = self.source_of(self.model.sentries[contact.sentry].square)
        if contact.sense == Sign.GLOW:
            return "You see " + _GLOW.get(contact.doing, "a glow of light {where}").format(
                where=where
            )
        return "You hear " + _HEARD[contact.doing].format(where=where)

    def source_of(self, square: int) -> str:
        """Which way a sound comes from, and never how far."""
        scene, here = self.model.scene, self.chart.here
        if self.chart.room_of(square) == self.chart.room_of(here) is not None:
            return f"in this room, to the {self.chart.direction(square)}"
        trail = [here]
        while (onward := step_toward(scene, trail[-1], square)) != NOWHERE:
            trail.append(onward)
        doors = self.chart.doors_on(trail)
        if doors and self.chart.is_secret(doors[0]):
            return "somewhere beyond the walls"

        def detour(way: Exit) -> int:
            end = way.path[-1]
            beyond = feet_between(scene, end, square)
            return 0 if square in way.path else feet_between(scene, end, here) + beyond

        nearest = min(self.chart.ways(), key=detour, default=None)
        return f"to the {nearest.heading}" if nearest else "somewhere beyond the walls"

    def hazards(self, numbers: set[int]) -> Iterator[str]:
        for number in sorted(numbers):
            hazard = self.scenario.hazards[number]
            feet = feet_between(self.model.scene, self.chart.here, hazard.square)
            where = self._whereabouts(hazard.square, feet)
            yield f"Beware {the(hazard.name)}, {where}: keep over {hazard.feet} ft away."

    def way(self, way: Exit) -> str:
        end, feet = way.path[-1], way.steps * self.scenario.plan.square_feet
        is_indoors, shut = self.chart.room_of(way.path[0]) is not None, self.chart.up_to_door(way)
        before = shut.path[:-1] if shut else way.path
        passage = sum(self.chart.room_of(square) is None for square in before)
        parts = [naming.PASSAGE] if is_indoors and passage > 1 else []
        if shut:
            parts.append(self._door(way.door if self.chart.bars(way.door) else shut.door))
        if end in self.knowledge.squares and self.chart.room_of(end) is not None:
            parts.append(self.place(end))
        opening = "an opening" if is_indoors or self.chart.room_of(end) is not None else "onward"
        text = " to ".join(parts) or opening
        return f"{text}, {feet} ft{'' if self.chart.is_explored(way) else ', unexplored'}"

    def _door(self, door: int) -> str:
        kind = DoorKind(self.model.scene.doors[door])
        name = naming.DOORS[kind] if kind == DoorKind.BARS else f"a {naming.DOORS[kind]}"
        if not self.chart.bars(door):
            return name
        row = self.model.scene.door_rows[door]
        to_pick = chance_to_pick(self.model.best(Role.LOCKS).pick_locks, row.lock)
        attempt = door_try(
            kind, to_pick, row.forceable and not (to_pick and kind == DoorKind.LOCKED), False
        )
        if attempt.purpose == Purpose.PICK_LOCK:
            return f"{name} (pick {attempt.needed}%)"
        return f"{name} (force {attempt.needed} in {attempt.sides})"

    def goal(self, goal: GoalRow) -> str:
        place = "" if goal.square == NOWHERE else self.landmark(goal.square)
        mark = "a guard" if goal.sentry == NOBODY else guards_text(self.scenario, [goal.sentry])
        minutes = counted(goal.minutes, "minute")
        return {
            Task.GO_BY: f"go by {place}",
            Task.REACH: f"reach {place}",
            Task.STEAL: f"steal the prize from {place}",
            Task.EAVESDROP: f"listen for {minutes} within {goal.within} ft of {place or mark}",
            Task.TAIL: f"keep within {goal.within} ft of {mark} for {minutes}",
            Task.TAKE_OUT: f"take out {mark}",
            Task.WAIT: f"wait {minutes}" + (f" in {place}" if place else ""),
            Task.WATCH: f"watch {mark}",
            Task.DISTRACT: f"distract {mark}",
            Task.GET_OUT: f"get out by {place}",
        }[Task(goal.task)]

    def mission(self) -> str:
        keenest = self.model.keenest
        goals = self.model.scene.goals[keenest.goal : max(keenest.retreat, keenest.goal + 1)]
        steps = [self.goal(goal) for goal in goals if goal.task != Task.GO_BY]
        return f"{capital(', then '.join(steps))}."

    def whither(self) -> str:
        """The party was told roughly where a place lies, though not how to get there."""
        square = self.model.goal.square
        if square in (NOWHERE, self.chart.here):
            return ""
        if square in self.knowledge.squares:
            is_in_the_room = self.chart.room_of(square) == self.chart.room_of(self.chart.here)
            return "at the spot marked *" if is_in_the_room else ""
        return f"to the {self.chart.direction(square)}"
