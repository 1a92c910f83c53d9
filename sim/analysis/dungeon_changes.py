"""What a game master could change about the dungeon and its garrison."""

from collections.abc import Iterable
from itertools import zip_longest

from sim.analysis import door_changes, garrison_changes, place_changes, sentry_changes
from sim.analysis.changes import Change
from sim.analysis.focus import Focus


def dungeon_changes(focus: Focus, for_a_plan: bool = False) -> list[Change]:
    """The kinds take turns, each with its likeliest first, so that any first few are a fair lot."""
    kinds: list[Iterable[Change]] = [
        place_changes.lights(focus),
        sentry_changes.moods(focus),
        place_changes.cover(focus),
        door_changes.doors(focus),
        sentry_changes.carried_lights(focus),
        place_changes.floors(focus),
        garrison_changes.new_posts(focus),
        garrison_changes.moves(focus),
        sentry_changes.retrainings(focus),
        sentry_changes.drills(focus) if for_a_plan else (),
        garrison_changes.numbers(focus),
        place_changes.hazards(focus),
        garrison_changes.removals(focus),
    ]
    allowed = (filter(focus.leeway.allows, kind) for kind in kinds)
    return [change for turn in zip_longest(*allowed) for change in turn if change]
