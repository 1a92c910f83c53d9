"""Leaves out of a minute whatever is no news, and puts the rest in the order of a story."""

from itertools import takewhile
from typing import Any

from sim.engine import events
from sim.engine.codes import Reason
from sim.engine.events import Deed, SentryChange
from sim.maps.floorplan import FloorPlan
from sim.rules.tasks import Order
from sim.text.recording import Frame

_FLIGHTS = Reason.RUN_OUT, Reason.RUN_AWAY, Reason.RUN_TO_REFUGE
_OF_A_CONTACT = events.Found, events.Attacked, events.Talked, events.AlarmRaised, events.Reached
_IN_THE_THICK = (
    SentryChange.CHASING, SentryChange.JOINED_FIGHT, SentryChange.ROUTED,
    SentryChange.RAN_SCREAMING,
)  # fmt: skip
_CALLED_OUT = SentryChange.ANSWERING, SentryChange.ARMING
_STOPPED = SentryChange.STOPPED_BY_DOOR, SentryChange.STOPPED_BY_CLIMB


def pruned(happenings: list[Any], story: bool) -> list[Any]:
    """Drops what other events of the minute already tell."""
    found = {it.sneaker for it in happenings if isinstance(it, events.Found)}
    roused = {it.sentry for it in happenings if isinstance(it, _OF_A_CONTACT)}
    roused |= changed(happenings, *_IN_THE_THICK, *(_CALLED_OUT if story else ()))
    # One who loses a runner but sees its companion has never left off.
    dogged = changed(happenings, SentryChange.SHAKEN_OFF)
    dogged &= changed(happenings, SentryChange.CHASING)
    no_news = {
        SentryChange.ALARMED: roused,
        SentryChange.ANSWERING: changed(happenings, SentryChange.FOUND_BODY),
        SentryChange.SHAKEN_OFF: dogged,
        SentryChange.CHASING: dogged,
    }

    def is_news(event: Any) -> bool:
        if isinstance(event, events.SentryChanged):
            return event.sentry not in no_news.get(SentryChange(event.change), ())
        if isinstance(event, events.Met):
            return event.sneaker not in found
        return not isinstance(event, events.CameNear)

    kept = (
        _aimed(event, happenings[at + 1 :]) if isinstance(event, events.Responded) else event
        for at, event in enumerate(happenings)
        if is_news(event)
    )
    return [event for event in kept if event is not None]


def changed(happenings: list[Any], *changes: SentryChange) -> set[int]:
    """Gives the sentries to whom any of these things happened."""
    return {
        it.sentry
        for it in happenings
        if isinstance(it, events.SentryChanged) and it.change in changes
    }


def _aimed(response: events.Responded, later: list[Any]) -> events.Responded | None:
    """Has a party go for the sentry whom it really attacks, and for nobody if it never does."""
    contact = list(takewhile(lambda it: not isinstance(it, events.ContactEnded), later))
    for event in contact:
        if isinstance(event, events.Attacked) and not event.by_sentry:
            return response._replace(sentry=event.sentry)
        if isinstance(event, events.DeedDone) and event.deed == Deed.OVERPOWERED:
            return response._replace(sentry=event.thing)
    is_still_open = len(contact) == len(later)
    return response if is_still_open or response.is_cornered else None


def in_order(acting: list[Any], frame: Frame, plan: FloorPlan) -> tuple[list[Any], list[Any]]:
    """Gives what comes before the sentries' moves, and what those moves come to.

    A walk is told by where it ends, and so follows the doors and the climbs on its way.
    """
    deeds: list[Any] = []
    stoppages: list[Any] = []
    for event in acting:
        is_stopped = isinstance(event, events.SentryChanged) and event.change in _STOPPED
        if is_stopped or isinstance(event, events.Reached):
            stoppages.append(event)
        elif deeds and _is_on_the_way(event, deeds[-1], frame, plan):
            deeds.insert(-1, event)
        else:
            deeds.append(event)
    return deeds, stoppages


def _is_on_the_way(event: Any, before: Any, frame: Frame, plan: FloorPlan) -> bool:
    """Says whether an event comes before the end of a walk that has just been ordered."""
    if not isinstance(before, events.Acted) or before.order != Order.WALK:
        return False
    path = frame.sneakers[before.sneaker].path
    if isinstance(event, events.TriedDoor):
        return any(path[0] in link for link in plan.doors[event.door].links)
    if isinstance(event, events.DeedDone):
        return event.deed in (Deed.USED_KEY, Deed.DOOR_CREAKED)
    return isinstance(event, events.Climbed) and event.won


def as_a_story_goes(happenings: list[Any], frame: Frame) -> list[Any]:
    """Drops what came to nothing, and puts Surprise after the findings that it follows from."""
    findings = [it for it in happenings if isinstance(it, events.Found)]
    # These groups are past being glimpsed.
    exposed = {frame.leaders[it.sneaker] for it in findings}
    exposed |= {
        it.sneaker for it in frame.events if isinstance(it, events.Acted) and it.reason in _FLIGHTS
    }
    glimpses = [
        it
        for it in happenings
        if isinstance(it, events.Contested) and not (it.won or frame.leaders[it.sneaker] in exposed)
    ]
    noticed = {it.sneaker for it in findings} | {it.sneaker for it in glimpses}
    openings = {it.opening for it in findings}
    blunders: list[Any] = []
    noises: dict[int, Any] = {}  # the first to set off each hazard
    surprises: list[Any] = []
    rest: list[Any] = []
    for event in happenings:
        if isinstance(event, events.Rolled) and hasattr(event.dice, "is_blunder"):
            blunders += [event] if event.sneaker in noticed and event.dice.is_blunder else []
        elif isinstance(event, events.HazardRolled):
            if not event.passed:
                noises.setdefault(event.hazard, event)
        elif isinstance(event, events.SurpriseRolled):
            surprises += [event] if event.opening in openings else []
        elif not isinstance(event, events.Contested | events.Found | events.Met):
            rest.append(event)
    rolls = list(takewhile(lambda it: isinstance(it, events.Rolled), rest))
    lapses = [*blunders[:1], *noises.values()]
    return [*lapses, *rolls, *glimpses, *findings, *surprises, *rest[len(rolls) :]]
