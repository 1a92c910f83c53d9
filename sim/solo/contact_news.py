"""The telling of a contact: the shout, the talk, and each round of a fight."""

from collections.abc import Collection, Iterator
from functools import singledispatchmethod
from typing import Any

from sim.engine import events
from sim.engine.codes import Ending, Outcry, Status
from sim.engine.events import Deed, SentryChange
from sim.rules.encounters import Response
from sim.run import SentryView
from sim.solo.descriptions import Describer
from sim.solo.history import StoryEntry
from sim.solo.naming import guards_text
from sim.solo.teller import Teller

_RESPONSES = {
    Response.SILENCE: "You spring, to stop the shout.",
    Response.TALK: "You step forward, and start talking.",
    Response.FLEE: "You turn to run.",
    Response.STAND: "You give yourself up.",
}
_OUTCRIES = {
    Outcry.WITNESS_WAS_QUICKER: "{} is too quick for you, and {}!",
    Outcry.WITNESS_OUT_OF_REACH: "{} is out of your reach, and {}!",
    Outcry.TALK_FAILED: "{} will have none of it, and {}!",
}
_CHANGES = {
    SentryChange.JOINED_FIGHT: ("joins the fight", "join the fight"),
    SentryChange.ROUTED: ("has had enough, and runs", "have had enough, and run"),
    SentryChange.RAN_SCREAMING: ("runs off, screaming", "run off, screaming"),
}
_ENDINGS = {
    Ending.SILENCED: "Nobody is left to raise the alarm. You are hidden again.",
    Ending.TALKED: "They will let you be for a while, so make it count.",
    Ending.WON: "The fight is yours, but the alarm is up. You are hidden again, for now.",
    Ending.PRESSED_ON: "Nobody can get at you for the moment. You are hidden again.",
}


class ContactNews(Teller):
    """Tells the party's own contacts. It is given every event in turn."""

    def __init__(
        self, describer: Describer, happened: list[Any], in_sight: Collection[SentryView]
    ) -> None:
        super().__init__(describer, happened, in_sight)
        self._is_in_contact = False

    def tell(self, event: Any) -> list[StoryEntry] | None:
        """Gives the entries for an event, or None if it is not for a contact to tell."""
        is_response = isinstance(event, events.Responded) and self.is_ours(event)
        self._is_in_contact |= is_response or isinstance(event, events.Intervened)
        entries = list(self._tell(event)) if self._is_in_contact else []
        if isinstance(event, events.ContactEnded):
            self._is_in_contact = False
        return entries or None

    def _does(self, sneaker: int, verb: str, ending: str = "s") -> str:
        """Gives "you hit", or "Wren hits"."""
        return f"{self.them([sneaker])} {verb}{'' if self.is_everyone([sneaker]) else ending}"

    @singledispatchmethod
    def _tell(self, event: object) -> Iterator[StoryEntry]:
        yield from ()

    @_tell.register
    def _(self, event: events.Responded) -> Iterator[StoryEntry]:
        if event.response in _RESPONSES:
            yield self.entry("scene", _RESPONSES[Response(event.response)])

    @_tell.register
    def _(self, event: events.Talked) -> Iterator[StoryEntry]:
        verdict = "believes you" if event.won else "hears you out"
        yield self.news_of(f"{self.guard(event.sentry)} {verdict}.")
        yield from self.aside_of(event.sneaker, event.dice)

    @_tell.register
    def _(self, event: events.RoundBegan) -> Iterator[StoryEntry]:
        side = "you" if event.party_first else "they"
        if not event.party_roll:
            yield self.entry("scene", f"Round {event.number}: {side} strike by surprise.")
            return
        yield self.entry("scene", f"Round {event.number}: {side} go first.")
        yield self.aside(f"initiative {event.party_roll} against {event.sentries_roll}")

    @_tell.register
    def _(self, event: events.Attacked) -> Iterator[StoryEntry]:
        guard, you = self.guard(event.sentry), self.them([event.sneaker])
        verb = "shoot" if event.is_shot else "hit"
        if event.by_sentry and event.damage:
            left = f", leaving {event.hp_left} hp" if event.hp_left else ""
            yield self.danger(f"{guard} {verb}s {you} for {event.damage}{left}.")
        elif event.by_sentry:
            miss = f"shoots at {you}, and misses" if event.is_shot else f"misses {you}"
            yield self.news_of(f"{guard} {miss}.")
        elif event.damage:
            fate = "" if event.hp_left else ", who falls"
            blow = self._does(event.sneaker, verb)
            yield self.news_of(
                f"{blow} {guard}{fate}{':' if fate else ' for'} {event.damage} damage."
            )
        else:
            yield self.news_of(f"{self._does(event.sneaker, 'miss', 'es')} {guard}.")
        if not event.by_sentry:
            yield self.attack_aside(event)

    @_tell.register
    def _(self, event: events.DeedDone) -> Iterator[StoryEntry]:
        if event.deed == Deed.OVERPOWERED:
            yield self.news_of(
                f"{self._does(event.sneaker, 'overpower')} {self.guard(event.thing)}."
            )

    @_tell.register
    def _(self, event: events.AlarmRaised) -> Iterator[StoryEntry]:
        outcry = _OUTCRIES.get(Outcry(event.cause), "{} {}!")
        deed = "calls for help" if event.was_up else "shouts the alarm"
        if self.run.sentries[event.sentry].sheet.spec.animal:
            deed = "sets up a din"
        yield self.danger(outcry.format(self.guard(event.sentry), deed))

    @_tell.register
    def _(self, event: events.SentryChanged) -> Iterator[StoryEntry]:
        changes = (it for it in self.happened if isinstance(it, events.SentryChanged))
        alike = [it for it in changes if it.change == event.change and it.sentry in self.seen]
        if event.change in _CHANGES and alike[:1] == [event]:
            who = guards_text(*(self.run.sentries[it.sentry] for it in alike))
            one, several = _CHANGES[SentryChange(event.change)]
            yield self.news_of(f"{who} {several if alike[1:] else one}.")

    @_tell.register
    def _(self, event: events.SneakerChanged) -> Iterator[StoryEntry]:
        if event.status == Status.CAUGHT:
            caught = [it for it in self.ours(events.SneakerChanged) if it.status == event.status]
            taken = [it.sneaker for it in caught if self.run.sneakers[it.sneaker].hp]
            if event.sneaker not in taken:
                yield self.danger(f"{self.they_are([event.sneaker])} down.")
            elif event.sneaker == taken[0]:
                yield self.danger(f"{self.they_are(taken)} taken.")

    @_tell.register
    def _(self, event: events.ContactEnded) -> Iterator[StoryEntry]:
        if event.ending == Ending.WON and not event.has_blows:
            yield self.news_of("Nobody is left to face you, but the alarm is up.")
        elif event.ending in _ENDINGS:
            yield self.news_of(_ENDINGS[Ending(event.ending)])
