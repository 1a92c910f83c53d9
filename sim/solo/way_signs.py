"""What can be told of each way on, from where the party stands."""

from collections.abc import Iterator
from itertools import pairwise

from sim.phrases import listed
from sim.rules.door_kinds import DoorKind, DoorTry
from sim.scenario.vocabulary import door_noun
from sim.sentinels import NO_DOOR, NOWHERE
from sim.solo import naming
from sim.solo.chances import chance_to_climb
from sim.solo.descriptions import Describer
from sim.solo.mission import site_of
from sim.solo.naming import COMPASS, guards_text
from sim.solo.viewpoint import Exit


def way_text(describer: Describer, way: Exit) -> str:
    """Describes a way, as in "a passage to a locked door (pick 25%), 40 ft"."""
    viewpoint, plan = describer.viewpoint, describer.plan
    is_indoors, parts = viewpoint.room_of(viewpoint.here) is not None, []
    for behind, (here, there) in zip([None, *way.path], pairwise(way.path), strict=False):
        door = viewpoint.floor.door_between(here, there)
        is_in_passage = (
            behind is not None
            and viewpoint.room_of(behind) is None
            and viewpoint.room_of(here) is None
        )
        if is_indoors and is_in_passage and naming.PASSAGE not in parts:
            parts.append(naming.PASSAGE)
        rise, is_climb = (
            plan.squares[there].level - plan.squares[here].level,
            viewpoint.floor.needs_climb(here, there),
        )
        is_window = door != NO_DOOR and plan.doors[door].is_window
        if is_climb and _climb_text(describer, door) not in parts:
            parts.append(_climb_text(describer, door))
        elif rise and not (is_climb or viewpoint.is_climbed(way)):
            parts.append("stairs up" if rise > 0 else "stairs down")
        if viewpoint.floor.is_shut(door) or viewpoint.bars(door) or is_window:
            parts.append(_door_text(describer, door))
    ends = [branch.path[-1] for branch in way.branches or [way]]
    rooms = [
        it for it in ends if it in describer.knowledge.squares and viewpoint.room_of(it) is not None
    ]
    if way.branches:
        parts.append("a fork")
    elif rooms:
        parts.append(describer.place(rooms[0]))
    elif is_indoors and not parts and viewpoint.room_of(way.path[-1]) is not None:
        parts.append("open ground" if plan.area_at(viewpoint.here).outdoors else "an opening")
    *first, last = parts or [naming.PASSAGE if is_indoors else "the passage goes on"]
    text = f"{', '.join(first)} to {last}" if first else last
    if way.branches and rooms:
        text += f" (for {listed(dict.fromkeys(map(describer.place, rooms)))})"
    return f"{text}, {describer.length((len(way.path) - 1) * plan.square_feet)}"


def _climb_text(describer: Describer, door: int) -> str:
    is_fence = door != NO_DOOR and describer.viewpoint.door_kind(door) == DoorKind.FENCE
    climb = "a fence to climb" if is_fence else "a climb"
    if all(member.flies for member in describer.party.members):
        return f"{climb} (you can fly)"
    return f"{climb} ({chance_to_climb(describer.party):.0%})"


def _door_text(describer: Describer, door: int) -> str:
    kind = describer.viewpoint.door_kind(door)
    noun = door_noun(kind, describer.plan.doors[door].is_window)
    name = noun if kind == DoorKind.BARS else f"{'an' if noun[0] in 'aeiou' else 'a'} {noun}"
    if not describer.viewpoint.bars(door):
        return f"{name} (you have the key)" if kind == DoorKind.LOCKED else name
    tries = zip(("pick", "force"), describer.viewpoint.tries_at(door), strict=True)
    means = ", ".join(f"{verb} {_chance_of(attempt)}" for verb, attempt in tries if attempt)
    return f"{name} ({means or 'you have no means to open it'})"


def _chance_of(attempt: DoorTry) -> str:
    faces = min(attempt.needed, attempt.sides)
    return f"{faces} in 6" if attempt.sides == 6 else f"{100 * faces // attempt.sides}%"


def signs_along(describer: Describer, way: Exit) -> Iterator[str]:
    """Gives what can be told of a way from here, beside its sounds."""
    viewpoint, known = describer.viewpoint, describer.knowledge
    if not viewpoint.is_explored(way):
        yield "unexplored"
        if _leads_to_goal(describer, way):
            yield "toward your goal"
    farthest = next(square for square in reversed(way.path) if square in known.squares)
    if farthest != viewpoint.here and describer.conditions(farthest) != describer.conditions(
        viewpoint.here
    ):
        yield describer.conditions(farthest)
    beyond = {describer.plan.squares[square].area for square in way.path}
    beyond -= {viewpoint.room_of(viewpoint.here)}
    posted = [
        sentry
        for sentry in describer.run.sentries
        if (seen := known.last_seen.get(sentry.name))
        and describer.plan.squares[seen.square].area in beyond
        and seen.square != viewpoint.here
        and (seen.square in way.path or viewpoint.room_of(seen.square) is not None)
    ]
    if posted:
        yield f"{guards_text(*posted)} that way"
    if viewpoint.passes_hazard(way.path):
        yield "passes a hazard"


def _leads_to_goal(describer: Describer, way: Exit) -> bool:
    goal, squares = site_of(describer.viewpoint), describer.plan.squares
    if goal == NOWHERE or describer.party.is_homeward:
        return False
    rise = squares[goal].level - squares[describer.viewpoint.here].level
    climb = squares[way.path[-1]].level - squares[describer.viewpoint.here].level
    if climb or way.heading not in COMPASS:
        return climb * rise > 0
    turn = COMPASS.index(way.heading) - COMPASS.index(describer.viewpoint.direction(goal))
    return turn % len(COMPASS) in (0, 1, len(COMPASS) - 1)
