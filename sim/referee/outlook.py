"""The coming minute in the referee's words: who could notice whom, and what to ask for."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import takewhile
from typing import Any, NamedTuple

from sim.engine import events
from sim.phrases import capital, listed, percent
from sim.referee.dice import TableDice
from sim.referee.notes import Roll
from sim.referee.plans import Plans, groups_of
from sim.rules.dice import Purpose
from sim.rules.senses import MEETING_FEET, Sense
from sim.run import Die, Run, SneakerView
from sim.run.forecast import Exposure
from sim.text.prose_names import ProseNames

_VERBS = {Sense.SEEN: "see", Sense.HEARD: "hear", Sense.SMELT: "smell"}
_DOOR_TRIES = {
    Purpose.PICK_LOCK: "Pick the lock",
    Purpose.FORCE_DOOR: "Force a way through",
    Purpose.FIND_DOOR: "Find the secret door",
}
_CLOSE = "arm's length"
_GROUP_CHECK = "A group check: companions pass if at least half of them do."


class Request(NamedTuple):
    """Something to ask a player for."""

    who: str
    text: str
    rolls: list[Roll]

    @property
    def spares(self) -> list[Roll]:
        """The second d20 of a check, while neither advantage nor disadvantage makes it count."""
        is_plain_check = all(it.sides == 20 for it in self.rolls) and "advantage" not in self.text
        return self.rolls[1:] if is_plain_check else []


def _merged(requests: Iterable[Request]) -> list[Request]:
    """Says once what holds for several characters, where it needs no dice."""
    alike: dict[object, list[Request]] = defaultdict(list)
    for number, request in enumerate(requests):
        alike[number if request.rolls else request.text].append(request)
    return [same[0]._replace(who=capital(listed(it.who for it in same))) for same in alike.values()]


class Outlook:
    """Plays the minute on copies of the run. It tells what the dice are for, not how they fall."""

    def __init__(self, run: Run, plans: Plans, typed: dict[str, list[int]]) -> None:
        self._run, self._names = run, ProseNames(run.scenario)
        self.groups = groups_of(run, plans)
        deed_dice = TableDice(run, typed)
        self.forecast = run.forecast(self.groups, deed_dice)
        self._for_deeds = {roll.dice[0] for _, roll in deed_dice.rolls()}
        dice = TableDice(run, typed)
        self._events = run.copy().step_groups(self.groups, dice)
        self._rolls = dice.rolls()
        self.requests = _merged(it for member in run.party.members for it in self._requests(member))

    @property
    def rolls(self) -> list[Roll]:
        return [roll for request in self.requests for roll in request.rolls]

    def risk_line(self) -> str:
        """Gives each character's chance of being Found, unless a group check makes it no one's."""
        run, names = self._run, defaultdict(list)
        if run.scenario.rules.group_check and run.party.members[1:]:
            is_checked = any(not it.is_meeting for it in self.forecast.exposures)
            return _GROUP_CHECK if is_checked and any(it[1:] for it in self.groups) else ""
        for number, chance in self.forecast.found.items():
            if chance and number in run.party:
                names[percent(chance, 0)].append(run.sneakers[number].name)
        if not names:
            return ""
        each = "; ".join(f"{listed(who)} {chance}" for chance, who in names.items())
        return f"Chance of being Found, before any die is rolled: {each}."

    def exposure_lines(self) -> list[str]:
        """Says who could notice whom. Those who are alike share a sentence."""
        sneakers: dict[tuple[int, str, str], list[int]] = defaultdict(list)
        for it in sorted(self.forecast.exposures, key=lambda it: it.feet):
            sneakers[it.sentry, *self._how(it)].append(it.sneaker)
        sentries: dict[str, list[int]] = defaultdict(list)
        for (sentry, verb, rest), who in sneakers.items():
            sentries[f"{verb} {listed(self._names.sneakers(who))} {rest}"].append(sentry)
        return [
            capital(f"{listed(self._names.sentries(who))} {rest}.")
            for rest, who in sentries.items()
        ]

    def _how(self, exposure: Exposure) -> tuple[str, str]:
        names = self._names
        distance = names.distance(exposure.feet, exposure.square, exposure.sentry_square)
        where = f"in {names.place(exposure.square)}, at {distance if exposure.feet else _CLOSE}"
        if exposure.is_meeting:
            is_from_afar = exposure.in_plain_sight and exposure.feet > MEETING_FEET
            return "will have a clear view of" if is_from_afar else "will meet", where
        plainly = ", in plain sight" if exposure.in_plain_sight else ""
        return f"could {_VERBS[exposure.sense]}", where + plainly

    def _requests(self, member: SneakerView) -> Iterator[Request]:
        own = [(die, roll) for die, roll in self._rolls if die.figure and die.key == member.key]
        deeds = [it for it in own if it[1].dice[0] in self._for_deeds]
        for die, roll in deeds:
            yield Request(member.name, self._deed_words(member, die) or roll.purpose, [roll])
        for purpose, text in self.forecast.asks.get(member.number, []):
            rolls = [it[1] for it in own if it[0].purpose == purpose and it not in deeds]
            if rolls or purpose is None:
                words = self._surprise_words() if purpose == Purpose.SURPRISE else ""
                yield Request(member.name, words or text, rolls)

    def _surprise_words(self) -> str:
        dice = (it.dice for it in self._events if isinstance(it, events.SurpriseRolled))
        return next((it.asked() for it in dice if hasattr(it, "asked")), "")

    def _deed_words(self, member: SneakerView, die: Die) -> str:
        """Says what a die of a deed needs, where the deed's event tells that."""
        if die.purpose == Purpose.SURPRISE:
            return self._surprise_words()
        acted: Iterator[Any] = takewhile(lambda it: not isinstance(it, events.Moved), self._events)
        for event in (it for it in acted if getattr(it, "sneaker", None) == member.number):
            if isinstance(event, events.TriedDoor) and event.purpose == die.purpose:
                return f"{_DOOR_TRIES[die.purpose]}, {event.needs}"
            if isinstance(event, events.Attacked) and die.purpose == Purpose.ATTACK:
                return f"Attack at {event.attack + event.to_hit:+}, against AC {event.ac}"
            is_a_check = hasattr(event, "won") and die.purpose not in _DOOR_TRIES
            if is_a_check and (shown := event.dice.shown()):
                return capital(shown.label)
        return ""
