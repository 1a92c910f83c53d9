"""A minute's events as the party knows them. Guards' dice and unseen doings stay out."""

from collections.abc import Collection, Iterator
from functools import singledispatchmethod
from typing import Any

from sim.engine import events
from sim.engine.codes import Cause, Status
from sim.engine.events import Deed
from sim.phrases import capital, the, the_one_called
from sim.rules.dice import Purpose
from sim.rules.encounters import Opening
from sim.rules.senses import Sense
from sim.rules.spells import Spell
from sim.rules.tasks import Order, Task
from sim.run import SentryView
from sim.sentinels import NOBODY, NOWHERE
from sim.solo.contact_news import ContactNews
from sim.solo.descriptions import Describer
from sim.solo.fights import opening_left
from sim.solo.garrison_news import bells_heard, changes_sensed
from sim.solo.history import HELD, StoryEntry
from sim.solo.naming import UNSEEN, guards_text
from sim.solo.own_dice import PartyDice
from sim.solo.stealth_dice import stealth_dice
from sim.solo.teller import Teller

SURPRISED = {
    Opening.NEITHER: "Nobody is surprised.",
    Opening.SNEAKERS: "You are surprised, and they are not.",
    Opening.SENTRIES: "They are surprised, and you are not.",
    Opening.BOTH: "Both sides are surprised.",
}

_IN_PASSING = {
    Deed.DOOR_CREAKED: "The door creaks horribly.",
    Deed.COULD_NOT_OPEN: "The door will not open.",
}
_SPELLS = {
    Spell.KNOCK: "At a word, the fastening swings free.",
    Spell.SILENCE: "All sound dies around you.",
    Spell.PASS_WITHOUT_TRACE: "Shadows gather round you, and you leave no trace.",
}
_NOTICES = {Sense.HEARD: "hears", Sense.SMELT: "scents"}


class Narrator(Teller):
    """Tells the events of a minute, or of a step in a contact.

    `was_found` and the guards who were `in_sight` are from when it began.
    """

    def __init__(
        self,
        describer: Describer,
        was_found: bool,
        happened: list[Any],
        in_sight: Collection[SentryView] = (),
        dice: PartyDice | None = None,
    ) -> None:
        super().__init__(describer, happened, in_sight)
        self.was_found, self.dice = was_found, dice
        self._thrown = list(dice.thrown.values()) if dice else []
        self._contact = ContactNews(describer, happened, in_sight)

    def news(self, sensed: list[StoryEntry]) -> list[StoryEntry]:
        """Tells the events, with what the party has `sensed` once everyone has moved."""
        told: list[StoryEntry] = []
        for event in self.happened:
            if isinstance(event, events.Moved):
                told, sensed = told + sensed, []
            elif (entries := self._contact.tell(event)) is not None:
                told += entries
            elif self.is_ours(event):
                told += [it for it in self._tell(event) if it not in told or it.kind == "dice"]
        told += sensed  # in a contact, where nobody moves
        is_free = bool(self.party.members) and not self.run.contact.is_open
        is_chased = is_free and (self.was_found or self.party.is_found)
        changes = changes_sensed(self.viewpoint, self.happened, is_chased)
        told += (self.entry("news" if stirs else "scene", capital(it)) for it, stirs in changes)
        told += map(self.danger, bells_heard(self.viewpoint, self.happened))
        if not self.ours(events.Found):
            told += self._stealth_dice(any(entry.kind == "news" for entry in told))
        return told

    def _stealth_dice(self, is_eventful: bool) -> Iterator[StoryEntry]:
        is_own = bool(self.dice and self.dice.history.own_dice)
        return stealth_dice(self, self._thrown, is_own, is_eventful, self.was_found)

    def _surprise(self, result: str) -> StoryEntry:
        """Tells who is surprised, with the party's die. Companions share one."""
        for rolled in self.ours(events.SurpriseRolled)[:1]:
            if shown := rolled.dice.shown():
                result = f"{self._roller(rolled.sneaker)}{shown.label} {shown.value}. {result}"
        return self.entry("news", result, "rules")

    def _roller(self, sneaker: int) -> str:
        """Owns up to a roll for Surprise that a player with dice was not asked for."""
        dice, member = self.dice, self.run.sneakers[sneaker]
        is_kept = dice and dice.history.own_dice and dice.keeps_surprise(member)
        return "Footpad rolls " if is_kept else ""

    def _shown(self, sneaker: int, dice: Any) -> Iterator[StoryEntry]:
        """Tells as much of a roll as its rule system lets the player see."""
        if shown := dice.shown():
            text = f"{capital(self.whose(sneaker) + shown.label)} {shown.value}. {shown.news}"
            yield self.entry("dice", text.strip())

    def _surprise_survived(
        self, event: events.Rolled | events.SurpriseRolled, opening: Opening
    ) -> Iterator[StoryEntry]:
        """Tells a roll for Surprise that no finding tells, with what it did."""
        shown = event.dice.shown()
        die = shown and f"{self._roller(event.sneaker)}{shown.label} {shown.value}"
        is_ambush = self.party.lead.last_orders.order == Order.STRIKE
        if is_ambush or opening != Opening.SENTRIES or isinstance(event, events.Rolled):
            if die:  # or else the party was forewarned, and had none to roll
                yield self.entry("dice", f"{die}. {SURPRISED[opening]}")
            return
        yield self.danger(
            f"{self.guard(event.sentry)} all but finds {self.them([event.sneaker])}, but is too"
            " surprised to act this minute."
        )
        if die:
            yield self.aside(die)

    @singledispatchmethod
    def _tell(self, event: object) -> Iterator[StoryEntry]:
        """Tells an event, if it may be. Even that a contest was rolled would betray a guard."""
        yield from ()

    @_tell.register
    def _(self, event: events.Rolled) -> Iterator[StoryEntry]:
        shown = event.dice.shown()
        if shown and shown.is_shared:
            yield from self._surprise_survived(event, Opening.SENTRIES)
        elif shown and all(throw.name != shown.label for throw in self._thrown):
            yield from self._shown(event.sneaker, event.dice)

    @_tell.register
    def _(self, event: events.KeyLifted) -> Iterator[StoryEntry]:
        yield self.news_of("Your fingers close on it." if event.won else "Your hand is felt.")
        yield from self.aside_of(event.sneaker, event.dice)

    @_tell.register
    def _(self, event: events.TriedDoor) -> Iterator[StoryEntry]:
        opened = event.opened
        if event.purpose == Purpose.FIND_DOOR:
            if opened:
                yield self.news_of("A stone shifts under your hand: a secret door!")
            return
        whose = self.whose(event.sneaker) or "A "
        roll = f"{whose}roll of {event.roll}, needing {event.needs}"
        if not opened:
            yield self.entry("dice", f"{roll}: it holds.", HELD)
            return
        picks = event.purpose == Purpose.PICK_LOCK
        yield self.news_of("The lock clicks open." if picks else "Something gives, with a crack.")
        yield self.aside(roll)

    @_tell.register
    def _(self, event: events.Climbed) -> Iterator[StoryEntry]:
        if event.won:
            yield self.entry("scene", "The climb is made.")
        else:
            yield self.news_of("A hold gives way, and you slither back.")
        yield from self.aside_of(event.sneaker, event.dice)

    @_tell.register
    def _(self, event: events.SpellCast) -> Iterator[StoryEntry]:
        if event.spell == Spell.INVISIBILITY:
            yield self.news_of(f"{self.they_are([event.on])} invisible.")
        elif event.spell == Spell.SLEEP:
            fallen = [it for it in self.in_sight if it.down and it.hp]
            slumps = f"{guards_text(*fallen)} {'slump' if fallen[1:] else 'slumps'}, fast asleep."
            yield self.news_of(
                slumps if event.sleepers and fallen else "You see nobody fall asleep."
            )
            yield self.aside(f"Sleep {event.roll}")
        else:
            yield self.news_of(_SPELLS[Spell(event.spell)])

    @_tell.register
    def _(self, event: events.HazardRolled) -> Iterator[StoryEntry]:
        if not event.passed:
            hazard = the_one_called(self.scenario.hazards[event.hazard].name)
            self.describer.knowledge.hazards.add(event.hazard)
            yield self.danger(f"You disturb {hazard}, and the noise carries.")

    @_tell.register
    def _(self, event: events.Studied) -> Iterator[StoryEntry]:
        moment = "You see when their attention wanders. Now is the moment."
        yield self.news_of(moment if event.won else "You find no lapse in their attention.")
        yield from self.aside_of(event.sneaker, event.dice)

    @_tell.register
    def _(self, event: events.SurpriseRolled) -> Iterator[StoryEntry]:
        is_told_later = any(opening_left(it) == it.opening for it in self.ours(events.Found))
        if event is self.ours(events.SurpriseRolled)[0] and not is_told_later:
            yield from self._surprise_survived(event, Opening(event.opening))

    @_tell.register
    def _(self, event: events.Met) -> Iterator[StoryEntry]:
        if not self.ours(events.Found):
            yield self.news_of(f"You brush past {self.guard(event.sentry)} unnoticed.")

    @_tell.register
    def _(self, event: events.Deceived) -> Iterator[StoryEntry]:
        who = self.guard(event.sentry)
        fooled = "goes to look" if event.lure != NOWHERE else "stares after the noise"
        yield self.news_of(f"{who} {fooled if event.won else 'is not fooled'}.")
        yield from self.aside_of(event.sneaker, event.dice)

    @_tell.register
    def _(self, event: events.Attacked) -> Iterator[StoryEntry]:
        who, blow = self.guard(event.sentry), f"{self.whose(event.sneaker) or 'the '}blow"
        if not event.damage:
            yield self.news_of(f"{blow} goes wide.")
        else:
            fate = "is still standing" if event.hp_left else "drops without a sound"
            yield self.news_of(f"{blow} does {event.damage} damage: {who} {fate}.")
        yield self.attack_aside(event)

    @_tell.register
    def _(self, event: events.Found) -> Iterator[StoryEntry]:
        alike = self.ours(events.Found)
        if event is not alike[0]:
            return
        you = self.them([it.sneaker for it in alike])
        finder = self.run.sentries[event.sentry]
        who, verb = guards_text(finder), _NOTICES.get(Sense(event.sense), "spots")
        if event.cause in (Cause.FAILED_STRIKE, Cause.FAILED_LIFT):
            how = f"{who} rounds on {you}"
        elif finder not in self.viewpoint.guards_in_sight:
            known = f"{who}, out of your sight," if event.sentry in self.seen else UNSEEN
            how = f"{known} {verb} {you}"
        elif event.feet:
            how = f"{who} {verb} {you}, {self.describer.length(event.feet)} away"
        else:
            how = f"{who} comes right upon {you}"
        yield self.danger(f"Found! {capital(how)}.")
        yield from self._stealth_dice(is_eventful=True)
        if opening_left(event) == event.opening:
            yield self._surprise(SURPRISED[Opening(event.opening)])

    @_tell.register
    def _(self, event: events.SneakerChanged) -> Iterator[StoryEntry]:
        alike = [it.sneaker for it in self.ours(events.SneakerChanged) if it.status == event.status]
        if event.status == Status.HIDDEN:
            yield self.news_of(f"{self.they_are(alike)} hidden again.")
        elif event.status != Status.CAUGHT and self.party.members:
            yield self.news_of(f"{self.they_are(alike)} safely away.")

    @_tell.register
    def _(self, event: events.Reached) -> Iterator[StoryEntry]:
        who = guards_text(self.run.sentries[event.sentry])
        yield self.danger(f"{who} {'bars your way' if event.bars_way else 'runs you down'}!")

    @_tell.register
    def _(self, event: events.GaveUp) -> Iterator[StoryEntry]:
        you = self.them([it.sneaker for it in self.ours(events.GaveUp)])
        whose = "" if you == "you" else f" for {you}"
        if self.party.members:  # or else the ending says so
            yield self.danger(f"The job is off{whose}. All that is left is to get out.")

    @_tell.register
    def _(self, event: events.GoalDone) -> Iterator[StoryEntry]:
        if told := Task(event.task).kind.congratulation:
            place = "" if event.square == NOWHERE else self.describer.place(event.square)
            yield self.news_of(told.format(place=place))

    @_tell.register
    def _(self, event: events.DeedDone) -> Iterator[StoryEntry]:
        if event.deed == Deed.TOOK_KEY:
            is_from_room = self.scenario.keys[event.thing].holder == NOBODY
            yield self.news_of(
                "You find a key, and take it." if is_from_room else "The key is yours."
            )
        elif event.deed == Deed.TOOK_DROPPED_KEY:
            yield self.news_of("A key was dropped in the rout, and you pick it up.")
        elif event.deed == Deed.FREED:
            name = the_one_called(self.run.sneakers[event.thing].name)
            yield self.news_of(f"{name} is free, and will follow you, though not very quietly.")
        elif event.deed == Deed.DISABLED_BELL:
            yield self.news_of(f"{the(self.scenario.bells[event.thing].name)} will not sound now.")
        elif event.deed == Deed.FINISHED_SLEEPER:
            yield self.news_of(f"{self.guard(event.thing)} never wakes.")
        elif event.deed == Deed.OVERPOWERED:
            yield self.news_of(f"You overpower {self.guard(event.thing)}, without a sound.")
        elif event.deed in _IN_PASSING:
            yield self.entry("scene", _IN_PASSING[Deed(event.deed)])
