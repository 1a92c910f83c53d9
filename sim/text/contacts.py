"""A contact in a few lines: a line for each round with its dice, or as a story, only who fell."""

from collections.abc import Iterable
from itertools import groupby
from typing import Any, NamedTuple

from sim.engine import events
from sim.engine.codes import Ending
from sim.phrases import capital, counted, listed
from sim.rules.encounters import Response
from sim.text.event_lines import Telling, telling_of
from sim.text.names import Names
from sim.text.prose_names import ProseNames

_RESPONSES = {
    Response.FIGHT: "{party} goes for {witness}.",
    Response.SILENCE: "{party} goes for {witness}, to stop the shout.",
}
_ENDINGS = {
    Ending.SILENCED: "No witness is left to shout, and {party} is hidden again.",
    Ending.WON: "{party} wins {cost}, but the alarm is up.",
    Ending.PRESSED_ON: "Neither side can get at the other, and {party} presses on.",
    Ending.FLED: "{party} runs for it.",
    Ending.BROKE_OFF: "{party} breaks off {cost}, and runs.",
}


class Told(NamedTuple):
    """Several events, already put into words."""

    text: str


def condensed(happenings: list[Any], names: ProseNames, story: bool) -> list[Any]:
    """Puts each spell of blows among the events that follow the moves into one `Told`."""
    if story:  # which passes over whatever fells nobody
        happenings = [it for it in happenings if not _is_of_a_round(it) or _fells_sentry(it)]
    shorter: list[Any] = []
    for is_of_a_round, alike in groupby(happenings, key=_is_of_a_round):
        spell = list(alike)
        if not is_of_a_round:
            shorter += spell
        else:
            shorter += _fellings(spell, names) if story else _rounds(spell, names)
    return shorter


def _is_of_a_round(event: Any) -> bool:
    return isinstance(event, events.RoundBegan | events.Attacked)


def _fells_sentry(event: Any) -> bool:
    return isinstance(event, events.Attacked) and not event.by_sentry and event.hp_left == 0


def _fellings(blows: list[events.Attacked], names: ProseNames) -> list[Told]:
    strikers = names.sneakers([it.sneaker for it in blows])
    verb = "shoot" if all(it.is_shot for it in blows) else "cut"
    fallen = listed(names.sentries([it.sentry for it in blows]))
    return [Told(f"{listed(strikers)} {verb}{'' if strikers[1:] else 's'} down {fallen}.")]


def _rounds(spell: Iterable[Any], names: Names) -> list[Told]:
    lines: list[str] = []
    for event in spell:
        if isinstance(event, events.RoundBegan):
            lines.append(_initiative(event))
        elif lines:
            lines[-1] += f" {capital(_blow(event, names))}"
        else:
            lines.append(_blow(event, names))
    return list(map(Told, lines))


def _initiative(event: events.RoundBegan) -> str:
    side = "sneakers" if event.party_first else "sentries"
    if not event.party_roll:
        return f"Round {event.number} is free for the {side}."
    rolls = f"{event.party_roll} against {event.sentries_roll}"
    return f"Round {event.number}, initiative {rolls}: the {side} go first."


def _blow(event: events.Attacked, names: Names) -> str:
    attacker, target = names.sneaker(event.sneaker), names.sentry(event.sentry)
    if event.by_sentry:
        attacker, target = target, attacker
    roll = f"({event.roll}{event.attack:+} against AC {event.ac})"
    if not event.damage:
        return f"{attacker} misses {target} {roll}."
    left = f"leaving {event.hp_left} hp" if event.hp_left else "a felling blow"
    verb = "shoots" if event.is_shot else "hits"
    return f"{attacker} {verb} {target} {roll} for {event.damage}, {left}."


def _party(event: events.Responded | events.ContactEnded, names: Names) -> str:
    return "the party" if event.members > 1 else names.sneaker(event.sneaker)


@telling_of.register
def _(event: Told, names: Names) -> Telling:
    return Telling("roll", event.text, event.text)


@telling_of.register
def _(event: events.Responded, names: Names) -> Telling:
    words = _RESPONSES.get(Response(event.response), "")
    if event.is_cornered and words:
        words = "{party} has to fight."
    text = words.format(party=_party(event, names), witness=names.sentry(event.sentry))
    return Telling("turn", text, text)


@telling_of.register
def _(event: events.Reached, names: Names) -> Telling:
    deed = "bars the way of" if event.bars_way else "catches up with"
    text = f"{names.sentry(event.sentry)} {deed} {names.sneaker(event.sneaker)}."
    return Telling("turn", text, text)


@telling_of.register
def _(event: events.Talked, names: Names) -> Telling:
    name, sentry = names.sneaker(event.sneaker), names.sentry(event.sentry)
    result = "is satisfied, and lets them by" if event.won else "does not believe a word"
    full = f"{name} talks to {sentry}. {event.dice.text(names)} {capital(sentry)} {result}."
    return Telling("turn", full, f"{name} spins a tale, and {sentry} {result}.")


@telling_of.register
def _(event: events.AlarmRaised, names: Names) -> Telling:
    sheet = names.scenario.sentries[event.sentry]
    if sheet.spec.animal or sheet.fighting.mindless:
        first, again = "makes a din, and the alarm is up", "makes a din"
    elif sheet.fighting.harmless:
        first, again = "screams, and the alarm is up", "screams for help"
    else:
        first, again = "shouts the alarm", "calls for help"
    text = f"{names.sentry(event.sentry)} {again if event.was_up else first}."
    return Telling("turn", text, text)


@telling_of.register
def _(event: events.MoraleRolled, names: Names) -> Telling:
    result = "It fails" if event.roll > event.morale else "It holds"
    return Telling("roll", f"Morale {event.morale}: 2d6 rolls {event.roll}. {result}.", "")


@telling_of.register
def _(event: events.ContactEnded, names: Names) -> Telling:
    words = _ENDINGS.get(Ending(event.ending), "")
    if event.ending == Ending.WON and not event.has_blows:
        words = "The way is clear, and {party} presses on."
    elif event.ending == Ending.WON and not event.rounds:  # as when it was settled at the table
        words = "{party} wins, but the alarm is up."
    elif event.ending == Ending.BROKE_OFF and not event.rounds:  # after a blow from hiding
        words = _ENDINGS[Ending.FLED]
    hurt = f"with {counted(event.hp_lost, 'hit point')} lost" if event.hp_lost else "unhurt"
    cost = f"after {counted(event.rounds, 'round')}, {hurt}"
    text = words.format(party=_party(event, names), cost=cost)
    return Telling("turn", text, text)
