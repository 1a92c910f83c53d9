"""What every telling of events needs: entries for the story, and names that give nothing away."""

from collections.abc import Collection, Iterator, Sequence
from typing import Any, TypeVar

from sim.engine import events
from sim.phrases import capital
from sim.run import SentryView
from sim.solo.descriptions import Describer
from sim.solo.history import ASIDE, StoryEntry
from sim.solo.naming import UNSEEN, guards_text, members_text

Event = TypeVar("Event")


class Teller:
    """Holds what happened in one step. The guards who were `in_sight` before it may be named."""

    def __init__(
        self, describer: Describer, happened: list[Any], in_sight: Collection[SentryView]
    ) -> None:
        self.describer, self.viewpoint = describer, describer.viewpoint
        self.run, self.party, self.scenario = describer.run, describer.party, describer.scenario
        self.happened, self.in_sight = happened, in_sight
        met = [it.sentry for it in self.ours(events.Attacked) if not it.is_shot]
        # A finding earlier in the minute stops the party short of a meeting that was rolled for.
        meetings = self.ours(events.Met)
        met += [it.sentry for it in meetings if it.square in self.run.sneakers[it.sneaker].walked]
        seen = (*in_sight, *self.viewpoint.guards_in_sight, *self.viewpoint.bodies_in_sight)
        self.seen = {*met, *(sentry.number for sentry in seen)}

    def is_ours(self, event: Any) -> bool:
        return "sneaker" in event._fields and event.sneaker in self.party

    def ours(self, kind: type[Event]) -> list[Event]:
        return [it for it in self.happened if isinstance(it, kind) and self.is_ours(it)]

    def entry(self, kind: str, text: str, label: str = "") -> StoryEntry:
        return StoryEntry(self.run.minute, kind, text, label)

    def news_of(self, text: str) -> StoryEntry:
        return self.entry("news", capital(text))

    def danger(self, text: str) -> StoryEntry:
        return self.entry("news", capital(text), "danger")

    def aside(self, dice: str) -> StoryEntry:
        """Gives the dice that brought about the entry before."""
        return self.entry("dice", capital(dice), ASIDE)

    def aside_of(self, sneaker: int, dice: Any) -> Iterator[StoryEntry]:
        if shown := dice.shown():
            yield self.aside(f"{self.whose(sneaker)}{shown.label} {shown.value}")

    def attack_aside(self, blow: events.Attacked) -> StoryEntry:
        bonus = blow.attack + blow.to_hit
        return self.aside(f"attack {blow.roll}{f'{bonus:+}' if bonus else ''} against AC {blow.ac}")

    def guard(self, number: int) -> str:
        return guards_text(self.run.sentries[number]) if number in self.seen else UNSEEN

    def whose(self, sneaker: int) -> str:
        """Gives "Wren's ", or nothing for one who plays alone."""
        return f"{self.run.sneakers[sneaker].name}'s " if self.party.company[1:] else ""

    def is_everyone(self, sneakers: Sequence[int]) -> bool:
        is_whole = {member.number for member in self.party.in_play} <= set(sneakers)
        return not self.party.company[1:] or (is_whole and len(sneakers) > 1)

    def them(self, sneakers: Sequence[int]) -> str:
        """Names some of the party. All of it is "you"."""
        members = (self.run.sneakers[number] for number in sneakers)
        return "you" if self.is_everyone(sneakers) else members_text(*members)

    def they_are(self, sneakers: Sequence[int]) -> str:
        is_plural = self.is_everyone(sneakers) or len(sneakers) > 1
        return f"{self.them(sneakers)} {'are' if is_plural else 'is'}"
