"""What the party did with a minute, in words."""

from collections.abc import Iterator
from itertools import groupby, pairwise
from typing import Any

from sim.engine import events
from sim.engine.events import Deed
from sim.phrases import capital
from sim.rules.conditions import Light, Terrain
from sim.rules.dice import Purpose
from sim.rules.door_kinds import DoorKind
from sim.rules.tasks import Order
from sim.run import SneakerView
from sim.scenario.vocabulary import door_noun
from sim.sentinels import NOBODY, NOWHERE
from sim.solo.descriptions import Describer
from sim.solo.history import StoryEntry
from sim.solo.intent import Intent
from sim.solo.naming import guards_text, members_text

_ORDERS = {
    Order.WALK: "You make to move.",
    Order.WORK: "You work at the prize.",
    Order.STRIKE: "You strike at {}.",
    Order.WATCH: "You watch {}.",
    Order.DIVERT: "You try a ruse on {}.",
    Order.DOUSE: "You put out the lights, and darkness closes in.",
    Order.DOUSE_OWN: "You put out your light.",
    Order.LIFT_KEY: "You reach for the key that {} carries.",
    Order.HIDE_BODY: "You drag the body out of sight.",
    Order.DISABLE: "You set to work on the alarm.",
    Order.FREE: "You work at the prisoner's bonds.",
    Order.CAST: "You murmur the words of a spell.",
    Order.SEARCH: "You search the walls.",
}
_GAITS = {Terrain.CRAWL: "crawl", Terrain.CLIMB: "climb", Terrain.LADDER: "climb"}


def deeds_told(
    describer: Describer,
    intent: Intent | None,
    lead: SneakerView,
    was_found: bool,
    happened: list[Any],
) -> Iterator[StoryEntry]:
    """Tells what the party did. `lead` and `was_found` are from when the minute began."""
    minute, peek = describer.run.minute, describer.knowledge.peek
    path = lead.walked
    if peek != NOWHERE:
        path = path[: path.index(peek)]
    gait = "run" if was_found else _gait(describer, lead)
    done = (event for event in happened if isinstance(event, events.DeedDone))
    keyed = [it.thing for it in done if it.deed == Deed.USED_KEY and it.sneaker == lead.number]
    doors = [describer.floor.door_between(*step) for step in pairwise(path)]
    at_lock = next((step for step, door in enumerate(doors) if door in keyed), None)
    for leg in [path] if at_lock is None else [path[: at_lock + 1], None, path[at_lock:]]:
        if leg is None:
            yield StoryEntry(minute, "scene", "Your key turns in the lock.")
        for stretch in _stretches(describer, leg) if leg and leg[1:] else ():
            yield StoryEntry(minute, "deed", f"You {gait} {stretch}.", label=f"You {gait}")
    if peek != NOWHERE:
        place, conditions = describer.place(peek), describer.conditions(peek)
        yield StoryEntry(minute, "deed", f"You steal a look into {place}. It is {conditions}.")
    elif intent and intent.deed:
        yield StoryEntry(minute, "deed", intent.deed)
    elif intent and intent.path and not (lead.moved or _has_tried_door(describer, happened)):
        if not describer.party.is_found:  # or that is all that needs telling
            yield StoryEntry(minute, "deed", _ORDERS[Order.WALK])
    elif not lead.moved:
        yield StoryEntry(minute, "deed", _deed_in_place(describer, lead, happened))


def company_changes(describer: Describer, before: list[SneakerView]) -> Iterator[StoryEntry]:
    """Tells who has been left behind or met again, and whom the player has turned to."""
    party, minute = describer.party, describer.run.minute
    joined = [member for member in party.members if member not in before and not member.is_prisoner]
    behind = [member for member in party.waiting if member in before]
    if party.members and set(before).isdisjoint(party.members):
        where = describer.place(party.lead.square)
        yield StoryEntry(minute, "news", f"Back to {members_text(*party.members)}, in {where}.")
        return
    if behind:
        verb, where = "fall" if behind[1:] else "falls", describer.place(behind[0].square)
        yield StoryEntry(
            minute, "news", f"{capital(members_text(*behind))} {verb} behind, in {where}."
        )
    if joined:
        yield StoryEntry(minute, "scene", f"You are with {members_text(*joined)} again.")


def _has_tried_door(describer: Describer, happened: list[Any]) -> bool:
    return any(
        isinstance(it, events.TriedDoor) and it.sneaker in describer.party for it in happened
    )


def _gait(describer: Describer, lead: SneakerView) -> str:
    if lead.last_orders.hurried:
        return "hurry"
    terrain = describer.plan.squares[lead.square].terrain
    usual = "slip" if describer.floor.light(lead.square) == Light.DARK else "creep"
    return next((gait for kind, gait in _GAITS.items() if kind in terrain), usual)


def _stretches(describer: Describer, path: list[int]) -> Iterator[str]:
    places = [list(same) for _, same in groupby(path, key=describer.place)]
    for number, (square, *others) in enumerate(places):
        place, is_last = describer.place(square), number == len(places) - 1
        if describer.viewpoint.room_of(square) is None:
            if len(others) > 1 or (is_last and (number or others)):  # more than a doorway
                yield f"along {place}"
        elif number:
            yield f"{'into' if is_last else 'through'} {place}"
        else:
            yield f"{'across' if is_last else 'out of'} {place}"


def _deed_in_place(describer: Describer, lead: SneakerView, happened: list[Any]) -> str:
    orders = lead.last_orders
    if orders.order == Order.THROW:
        return f"You toss a pebble, and it clatters {describer.whereabouts(orders.lure)}."
    tries = (event for event in happened if isinstance(event, events.TriedDoor))
    for tried in (it for it in tries if it.sneaker in describer.party):
        if tried.purpose == Purpose.PICK_LOCK:
            return "You work at the lock."
        if tried.purpose == Purpose.FORCE_DOOR:
            is_window = describer.plan.doors[tried.door].is_window
            return f"You heave at the {door_noun(DoorKind(tried.kind), is_window)}."
    mark = (
        "a guard" if orders.target == NOBODY else guards_text(describer.run.sentries[orders.target])
    )
    order = Order.KEEP_STILL if orders.order == Order.WALK and not orders.path else orders.order
    return _ORDERS.get(order, "You keep still.").format(mark)
