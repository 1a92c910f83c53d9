"""The dice of a minute's stealth, where they mattered, and what came of them.

Whether they are shown depends only on what the party knows, so that it betrays no guard.
"""

from collections.abc import Iterator
from itertools import groupby

from sim.engine import events
from sim.engine.codes import Cause
from sim.phrases import capital
from sim.rules.tasks import Order
from sim.solo.history import HELD, StoryEntry
from sim.solo.naming import UNSEEN
from sim.solo.own_dice import Throw
from sim.solo.teller import Teller


def stealth_dice(
    teller: Teller, thrown: list[Throw], is_own: bool, is_eventful: bool, was_found: bool
) -> Iterator[StoryEntry]:
    """Tells the party's rolls. If the dice are its player's `own`, it says which were not."""
    blamed, result = _blame(teller, is_eventful)
    is_players = any(throw.is_players for throw in thrown)
    if not is_players:
        concerned = blamed or {member.number for member in teller.party.members}
        thrown = [throw for throw in thrown if throw.member.number in concerned]
    if blamed and result and not thrown:  # as when a total is kept from an earlier minute
        yield teller.entry("dice", capital(result))
    if not (thrown and (blamed or is_players or was_found or _is_under_watch(teller))):
        return
    rolls = []
    for member, same in groupby(thrown, key=lambda throw: throw.member):
        dice = ", ".join(dict.fromkeys(_roll_text(teller, throw) for throw in same))
        rolls.append(f"{teller.whose(member.number)}{dice}")
    is_games = is_own and not all(throw.is_players for throw in thrown)
    text = ("Footpad rolls for you: " if is_games else "") + "; ".join(rolls)
    if not blamed:
        held = "You stay hidden." if is_eventful else "Nobody stirs."
        result = "" if was_found or teller.party.is_found else held
    if not result and was_found and teller.party.is_found and not teller.run.contact.is_open:
        result = "They are still after you." if teller.party.pursuers else "You are not hidden yet."
    yield teller.entry(
        "dice", f"{text}. {capital(result)}".strip(), "" if blamed or is_players else HELD
    )


def _roll_text(teller: Teller, throw: Throw) -> str:
    """Gives a roll as its rule system shows it, or else just what the dice came to."""
    for event in teller.ours(events.Rolled):
        shown = event.sneaker == throw.member.number and event.dice.shown()
        if shown and shown.label == throw.name:
            return f"{shown.label} {shown.value}"
    return f"{throw.name} {throw.total}"


def _blame(teller: Teller, is_eventful: bool) -> tuple[set[int], str]:
    """Gives those whose dice failed in a way that the party can tell, and by how much."""
    found = {event.sneaker for event in teller.ours(events.Found)}
    found |= {event.sneaker for event in teller.ours(events.HazardRolled) if not event.passed}
    sensed = {guard.sentry.number for guard in teller.viewpoint.sensed}
    lost = [
        contest
        for contest in teller.ours(events.Contested)
        if not contest.won
        and (contest.sneaker in found or (is_eventful and not found and contest.sentry in sensed))
    ]
    seen = [contest for contest in lost if contest.sentry in teller.seen]
    finders = {event.sentry for event in teller.ours(events.Found)}
    worst = min(seen, key=lambda it: (it.sentry not in finders, it.margin), default=None)
    result = f"{teller.guard(worst.sentry)} wins by {-worst.margin}." if worst else ""
    if lost and not worst:
        result = f"{UNSEEN} has noticed you."
    if any(event.cause == Cause.NATURAL_00 for event in teller.ours(events.Found)):
        result = "A natural 00 gives anyone away."
    elif not lost and any(teller.ours(events.Met)):
        result = "No roll can hide you from one whom you run into."
    return found | {contest.sneaker for contest in lost}, result


def _is_under_watch(teller: Teller) -> bool:
    """Says whether the party stirred where a guard in sight could have noticed it."""
    lead, viewpoint = teller.party.lead, teller.viewpoint
    has_stirred = lead.last_orders.order != Order.KEEP_STILL
    return has_stirred and bool(viewpoint.guards_in_sight) and viewpoint.is_guarded(lead.square)
