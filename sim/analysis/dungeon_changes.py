"""What a game master could change about the dungeon and its garrison."""

from collections.abc import Iterable
from itertools import zip_longest

from sim.analysis import (
    doorway_changes,
    garrison_changes,
    light_changes,
    place_changes,
    round_changes,
    schedule_changes,
    sentry_changes,
)
from sim.analysis.changes import Change
from sim.analysis.focus import Focus
from sim.analysis.party_changes import is_aloft


def dungeon_changes(focus: Focus, until_found: bool, for_a_plan: bool = False) -> list[Change]:
    """The kinds take turns, each with its likeliest first, so that any first few are a fair lot.

    With `until_found`, there are none that can only matter afterwards.
    """
    kinds: list[Iterable[Change]] = [
        light_changes.lights(focus),
        sentry_changes.facings(focus),
        round_changes.pauses(focus),
        sentry_changes.moods(focus),
        light_changes.new_lamps(focus),
        light_changes.lamps(focus),
        sentry_changes.carried_lights(focus),
        place_changes.cover(focus),
        doorway_changes.doors(focus),
        doorway_changes.keys(focus),
        doorway_changes.hinges(focus),
        place_changes.floors(focus),
        () if until_found else place_changes.bells(focus),
        () if until_found else schedule_changes.answers(focus),
        schedule_changes.shifts(focus),
        schedule_changes.wanderings(focus),
        sentry_changes.drills(focus) if for_a_plan else (),
        sentry_changes.naps(focus),
        round_changes.shortenings(focus),
        garrison_changes.new_posts(focus),
        garrison_changes.moves(focus),
        sentry_changes.retrainings(focus),
        garrison_changes.numbers(focus),
        place_changes.hazards(focus),
        garrison_changes.removals(focus),
    ]
    is_furnished = not is_aloft(focus.scenario)

    def is_allowed(change: Change) -> bool:
        is_furniture = change.subject.kind in ("area", "door", "lamp")
        return focus.leeway.allows(change) and (is_furnished or not is_furniture)

    allowed = (filter(is_allowed, kind) for kind in kinds)
    return [change for turn in zip_longest(*allowed) for change in turn if change]
