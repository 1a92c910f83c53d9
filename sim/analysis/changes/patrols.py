"""Changes to a patrol's round: where it pauses, and how far it goes."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from sim.analysis.changes.change import Change, KeyChange, Weight, graded
from sim.analysis.changes.focus import Focus
from sim.analysis.changes.sentries import sentry_change
from sim.phrases import counted
from sim.scenario.document import Remove, Set
from sim.scenario.keys.figures import StopSpec
from sim.scenario.places import PlaceIndex
from sim.scenario.scenario import SentrySheet

LONGEST_PAUSE = 10  # minutes
CLEAR_OF_THE_WAY = 20  # feet, for a stop where a pause lets the sneakers by


def pauses(focus: Focus) -> Iterator[Change]:
    """Lengthens a patrol's pause far from the sneakers' way, or shortens its longest."""
    for sentry in _patrols(focus):
        feet = focus.feet_from_walks[list(sentry.stops)]
        farthest = int(feet.argmax())
        eases = True if feet[farthest] >= CLEAR_OF_THE_WAY else None
        longer = range(LONGEST_PAUSE, sentry.waits[farthest], -1)
        yield from graded([_paused(focus, sentry, farthest, it, eases) for it in longer])
        longest = sentry.waits.index(max(sentry.waits))
        shorter = range(sentry.waits[longest])
        yield from graded([_paused(focus, sentry, longest, it, eases=False) for it in shorter])


def _paused(
    focus: Focus, sentry: SentrySheet, stop: int, minutes: int, eases: bool | None
) -> Change:
    place = _stop_text(focus, sentry, sentry.stops[stop])
    text = f"Have {sentry.group} pause in {place} for {counted(minutes, 'minute')} on each round"
    if not minutes:
        text = f"Have {sentry.group} walk on through {place}, with no pause"
    stops = _stops_of(sentry)
    stops[stop] = stops[stop].model_copy(update={"wait": minutes})
    change = sentry_change(sentry, text, "patrol", list(map(_as_typed, stops)), eases)
    if focus.typed("sentries", sentry.group, "patrol"):  # and so the rest of it stays as typed
        path = "sentries", sentry.group, "patrol", stop
        change = replace(change, edits=(Set(path, _as_typed(stops[stop])),))
    return replace(change, squares=(sentry.stops[stop],))


def shortenings(focus: Focus) -> Iterator[Change]:
    """Drops from each round the stop that is nearest to where the patrol finds the sneakers."""
    for sentry in _patrols(focus):
        finds = focus.finds_of(sentry)
        if not finds or sentry.group in focus.marks:
            continue
        feet = focus.steps.walk_from([finds.most_common(1)[0][0]])
        worst = min(sentry.stops, key=feet.__getitem__)
        kept = [it for it, at in zip(_stops_of(sentry), sentry.stops, strict=True) if at != worst]
        stops = [it for at, it in enumerate(kept) if it.at != kept[at - 1].at]
        if stops:
            text = f"Leave {_stop_text(focus, sentry, worst)} out of the round of {sentry.group}"
            change = sentry_change(sentry, text, "patrol", list(map(_as_typed, stops)), True)
        else:
            text = f"Keep {sentry.group} at a post in {kept[0].at}, in place of a round"
            change = sentry_change(sentry, text, "at", str(kept[0].at), True)
            unset: list[KeyChange] = [
                Remove(("sentries", sentry.group, key))
                for key in ("patrol", "every")
                if focus.typed("sentries", sentry.group, key)
            ]
            change = replace(change, edits=(*unset, *change.edits))
        yield replace(change, squares=(worst,), weight=Weight.FIRM)


def _patrols(focus: Focus) -> list[SentrySheet]:
    return [it for it in focus.near_sentries if len(it.stops) > 1]


def _stops_of(sentry: SentrySheet) -> list[StopSpec]:
    return list(sentry.spec.patrol or ())


def _as_typed(stop: StopSpec) -> Any:
    return {"at": str(stop.at), "wait": stop.wait} if stop.wait else str(stop.at)


def _stop_text(focus: Focus, sentry: SentrySheet, square: int) -> str:
    """Names a stop by its room, or by its square if the round has another stop there."""
    area = focus.steps.area
    is_shared = any(it != square and area[it] == area[square] for it in sentry.stops)
    return str(PlaceIndex(focus.plan).place_of(square)) if is_shared else focus.place_text(square)
