"""A minute's events as the party knows them. Guards' dice and unseen doings stay out."""

from collections import defaultdict
from collections.abc import Iterator
from functools import singledispatchmethod
from itertools import groupby
from typing import Any

from sim.agents import Sneaker
from sim.engine import events
from sim.engine.awareness import FOOTSTEPS_FEET
from sim.engine.codes import Cause, Order, Status
from sim.engine.events import SentryChange
from sim.engine.scene import feet_between
from sim.phrases import BACKSTAB_MEANINGS
from sim.rules.backstab import Backstab
from sim.rules.dice import Purpose, die
from sim.rules.door_kinds import DoorKind
from sim.rules.surprise import Opening, SurpriseSteps, surprise_chance
from sim.rules.tasks import Task
from sim.scenario.vocabulary import word_for
from sim.sentinels import NOBODY, NOWHERE
from sim.solo.descriptions import Describer
from sim.solo.fights import opening_left
from sim.solo.naming import DOORS, capital, guards_text, signed, the
from sim.solo.perception import Sign
from sim.solo.snapshots import Entry

SURPRISED = {
    Opening.NEITHER: "Nobody is surprised.",
    Opening.SNEAKERS: "You are surprised, and they are not.",
    Opening.SENTRIES: "They are surprised, and you are not.",
    Opening.BOTH: "Both sides are surprised.",
}
# What is seen of a change in a guard, and what is heard of it from out of sight.
_CHANGES = {
    SentryChange.SUSPICIOUS: (
        "Something has made {who} suspicious.",
        'A voice calls, "Who\'s there?"',
    ),
    SentryChange.CALM: ("You see {who} lose interest.", ""),
    SentryChange.CHASING: ("You have {who} at your heels.", ""),
    SentryChange.SHAKEN_OFF: (
        "You give {who} the slip, for now.",
        "The feet behind you falter: they have lost you.",
    ),
    SentryChange.GAVE_UP_CHASE: ("You outrun {who}.", "The running behind you stops."),
    SentryChange.FOUND_BODY: (
        "You see {who} find the body.",
        "A cry goes up: a body has been found.",
    ),
}
_ACHIEVEMENTS = {
    Task.REACH: "You have reached {place}.",
    Task.STEAL: "The prize is yours.",
    Task.EAVESDROP: "You have heard all that you came to hear.",
    Task.TAIL: "You have followed far enough to learn what you needed.",
    Task.TAKE_OUT: "That is the one you came for.",
    Task.WAIT: "The wait is over.",
    Task.WATCH: "You have seen what you came to see.",
    Task.DISTRACT: "The diversion is made.",
}
_STILL_DEEDS = {
    Order.WORK: "You work at the prize.",
    Order.STRIKE: "You strike at {mark}.",
    Order.WATCH: "You watch {mark}.",
    Order.DIVERT: "You toss a pebble to draw off {mark}.",
}


class SoloNarrator:
    """`lead` and `was_found` are as they were when the minute began."""

    def __init__(
        self, words: Describer, lead: Sneaker, was_found: bool, happened: list[Any]
    ) -> None:
        self.words, self.model, self.chart = words, words.model, words.chart
        self.scenario = words.scenario
        self.lead, self.was_found, self.happened = lead, was_found, happened

    def news(self) -> list[Entry]:
        told: list[Entry] = []
        for event in filter(self._is_ours, self.happened):
            told += [entry for entry in self._tell(event) if entry not in told or entry.label]
        return told + list(self._changes())

    def deeds(self) -> Iterator[Entry]:
        lead, intent = self.lead, self.model.intent
        if lead.moved:
            verb = "run" if self.was_found else "hurry" if lead.actions_allowed > 1 else "creep"
            for stretch in self._stretches(lead.path[: lead.moved + 1]):
                yield self._entry("deed", f"You {verb} {stretch}.", label=f"You {verb}")
        if intent and intent.deed:
            yield self._entry("deed", intent.deed)
        elif not lead.moved:
            yield self._entry("deed", self._deed_in_place())

    def _stretches(self, path: list[int]) -> Iterator[str]:
        places = [list(same) for _, same in groupby(path, key=self.words.place)]
        for number, (square, *others) in enumerate(places):
            place, is_last = self.words.place(square), number == len(places) - 1
            if self.chart.room_of(square) is None:
                if len(others) > 1 or (is_last and (number or others)):  # more than a doorway
                    yield f"along {place}"
            elif number:
                yield f"{'into' if is_last else 'through'} {place}"
            else:
                yield f"{'across' if is_last else 'out of'} {place}"

    def _deed_in_place(self) -> str:
        tries = (it for it in self.happened if isinstance(it, events.TriedDoor))
        if (tried := next(filter(self._is_ours, tries), None)) is None:
            mark = "a guard" if self.lead.target == NOBODY else self._guards(self.lead.target)
            return _STILL_DEEDS.get(Order(self.lead.order), "You keep still.").format(mark=mark)
        return {
            Purpose.FIND_DOOR: "You search the walls.",
            Purpose.PICK_LOCK: "You work at the lock.",
            Purpose.FORCE_DOOR: f"You heave at the {DOORS[DoorKind(tried.kind)]}.",
        }[Purpose(tried.purpose)]

    def _is_ours(self, event: Any) -> bool:
        return "sneaker" in event._fields and self.model.sneakers[event.sneaker] in self.model.party

    def _entry(self, kind: str, text: str, label: str = "") -> Entry:
        return Entry(self.model.minute, kind, text, label)

    def _news(self, text: str) -> Entry:
        return self._entry("news", capital(text))

    def _roll(self, sneaker: int, label: str, value: object) -> Entry:
        who = f"{self.model.sneakers[sneaker].name}'s " if self.model.party[1:] else ""
        return self._entry("roll", str(value), who + label)

    def _guards(self, *sentries: int) -> str:
        return guards_text(self.scenario, sentries)

    def _you(self, sneaker: int) -> str:
        return self.model.sneakers[sneaker].name if self.model.party[1:] else "you"

    def _is(self, sneaker: int) -> str:
        return f"{self._you(sneaker)} {'is' if self.model.party[1:] else 'are'}"

    def _changes(self) -> Iterator[Entry]:
        seen = {it.sentry for it in self.words.senses.contacts() if it.sense == Sign.SEEN}
        in_sight, sounds = defaultdict(list), {}
        for event in self.happened:
            if not isinstance(event, events.SentryChanged) or event.change not in _CHANGES:
                continue
            sentry = self.model.sentries[event.sentry]
            if event.change in (
                SentryChange.CHASING,
                SentryChange.SHAKEN_OFF,
                SentryChange.GAVE_UP_CHASE,
            ):
                if not (self.was_found or self.model.is_found):
                    continue  # it is after some other party, or there is nobody left to chase
            sight, sound = _CHANGES[SentryChange(event.change)]
            if sentry.number in seen:
                in_sight[sight].append(sentry.number)
            elif (
                sound
                and feet_between(self.model.scene, self.chart.here, sentry.square) <= FOOTSTEPS_FEET
            ):
                sounds[sound] = True
        yield from (self._news(it.format(who=self._guards(*who))) for it, who in in_sight.items())
        yield from map(self._news, sounds)

    @singledispatchmethod
    def _tell(self, event: object) -> Iterator[Entry]:
        """Contests above all are not told: even that one was rolled would betray a guard."""
        yield from ()

    @_tell.register
    def _(self, event: events.SneakRolled) -> Iterator[Entry]:
        yield self._roll(event.sneaker, "Sneak", signed(event.result))

    @_tell.register
    def _(self, event: events.TriedDoor) -> Iterator[Entry]:
        opened = event.roll <= event.needed
        if event.purpose == Purpose.FIND_DOOR:
            if opened:
                yield self._news("A stone shifts under your hand: a secret door!")
            return
        picks = event.purpose == Purpose.PICK_LOCK
        label = f"{'lockpick' if picks else 'force'} (d{event.sides}, {event.needed} or less)"
        yield self._roll(event.sneaker, label, event.roll)
        if opened:
            yield self._news("The lock clicks open." if picks else "It gives, with a crack.")

    @_tell.register
    def _(self, event: events.HazardRolled) -> Iterator[Entry]:
        if not event.passed:
            hazard = the(self.scenario.hazards[event.hazard].name)
            self.words.knowledge.hazards.add(event.hazard)
            yield self._news(f"You disturb {hazard}, and the noise carries.")

    @_tell.register
    def _(self, event: events.SkillRolled) -> Iterator[Entry]:
        succeeded = event.roll <= event.skill
        if event.purpose == Purpose.INSIGHT:
            yield self._roll(event.sneaker, f"Insight ({event.skill} or less)", event.roll)
            if succeeded:
                yield self._news("You see when their attention wanders. Now is the moment.")
        elif event.purpose == Purpose.MOVE_SILENTLY and succeeded:
            yield self._waived_surprise(event)

    def _waived_surprise(self, event: events.SkillRolled) -> Entry:
        """A die that leaves the party unsurprised, so that it reads like any other."""
        sneaker, sentry = self.model.sneakers[event.sneaker], self.model.sentries[event.sentry]
        ours, theirs = (
            SurpriseSteps(sneaker.keen, sneaker.stealthy),
            SurpriseSteps(sentry.keen, sentry.stealthy),
        )
        at_most, sides = surprise_chance(ours, theirs, self.model.scene.squares[sneaker.spot].gas)
        minute_key = self.model.scene.clock.minute_key
        roll = at_most + die(minute_key, sneaker.key, Purpose.SURPRISE, 0, sides - at_most)
        return self._entry("roll", str(roll), f"Surprise (d{sides})")

    @_tell.register
    def _(self, event: events.SurpriseRolled) -> Iterator[Entry]:
        first = next(it for it in self.happened if type(it) is type(event) and self._is_ours(it))
        if event is first:  # companions share one die
            label = f"Surprise (d{event.sneakers_chance.sides})"
            yield self._entry("roll", str(event.sneakers_roll), label)

    @_tell.register
    def _(self, event: events.Met) -> Iterator[Entry]:
        if all(member.finder == NOBODY for member in self.model.party):
            yield self._news(f"You brush past {self._guards(event.sentry)} unnoticed.")

    @_tell.register
    def _(self, event: events.Deceived) -> Iterator[Entry]:
        yield self._roll(event.sneaker, f"Deception ({event.skill})", event.roll)
        who = self._guards(event.sentry)
        fooled = "goes to look" if event.lure != NOWHERE else "stares after the noise"
        yield self._news(f"{who} {fooled if event.won else 'is not fooled'}.")

    @_tell.register
    def _(self, event: events.BackstabRolled) -> Iterator[Entry]:
        total = f"{event.dice[0]}+{event.dice[1]}"
        yield self._roll(event.sneaker, "Backstab", total)
        meaning = BACKSTAB_MEANINGS[word_for(Backstab(event.result))]
        if event.result >= Backstab.SURPRISE:
            yield self._news(f"You win {meaning}.")

    @_tell.register
    def _(self, event: events.Attacked) -> Iterator[Entry]:
        yield self._roll(event.sneaker, "attack", event.roll)
        who = self._guards(event.sentry)
        if not event.damage:
            yield self._news("The blow goes wide.")
        elif event.hp_left:
            yield self._news(f"The blow does {event.damage} damage, and {who} is still standing.")
        else:
            yield self._news(f"The blow does {event.damage} damage: {who} drops without a sound.")

    @_tell.register
    def _(self, event: events.Found) -> Iterator[Entry]:
        who, you = self._guards(event.sentry), self._you(event.sneaker)
        how = f"spots {you}, {event.feet} ft away" if event.feet else f"comes right upon {you}"
        how = f"rounds on {you}" if event.cause == Cause.FAILED_STRIKE else how
        yield self._news(f"Found! {capital(who)} {how}, and raises the alarm.")
        if opening_left(self.model.sneakers[event.sneaker]) == event.opening:
            yield self._news(SURPRISED[Opening(event.opening)])

    @_tell.register
    def _(self, event: events.SneakerChanged) -> Iterator[Entry]:
        if event.status == Status.HIDDEN:
            yield self._news(f"{self._is(event.sneaker)} hidden again.")
        elif event.status == Status.CAUGHT:
            yield self._news(f"{self._is(event.sneaker)} cornered by {self._guards(event.sentry)}.")
        elif self.model.members:
            yield self._news(f"{self._is(event.sneaker)} safely away.")

    @_tell.register
    def _(self, event: events.GaveUp) -> Iterator[Entry]:
        you = self._you(event.sneaker)
        yield self._news(f"The job is off for {you}. All that is left is to get out.")

    @_tell.register
    def _(self, event: events.GoalDone) -> Iterator[Entry]:
        goal = self.model.scene.goals[event.goal]
        if goal.task in _ACHIEVEMENTS:
            place = "" if goal.square == NOWHERE else self.words.place(goal.square)
            yield self._news(_ACHIEVEMENTS[Task(goal.task)].format(place=place))
