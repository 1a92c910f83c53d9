"""Getting about: where a command means, and the minutes that it takes to go there."""

from collections.abc import Generator
from copy import copy
from typing import NamedTuple

from sim.agents import Sentry
from sim.engine.codes import Order
from sim.engine.goals import has_arrived
from sim.engine.policies.sentry import decide_sentry
from sim.engine.scene import feet_between
from sim.engine.status import has_done_tasks
from sim.errors import suggest
from sim.rules.tasks import Task
from sim.scenario.places import PlaceNames
from sim.scenario.vocabulary import fold
from sim.sentinels import NO_DOOR, NOBODY, NOWHERE
from sim.solo.game import Game, Refusal
from sim.solo.naming import COMPASS, capital, guards_text, kind_of
from sim.solo.navigation import Exit
from sim.solo.perception import links_from
from sim.solo.player import Intent

HEADINGS = {fold(name).replace(" ", ""): name for name in COMPASS}
HEADINGS |= {"".join(part[0] for part in name.split("-")): name for name in COMPASS}
STALKING_FEET = 20  # how near to a guard the party goes, when told to go to one


class Trip(NamedTuple):
    path: list[int]  # from where the party stands
    door: int = NO_DOOR  # that bars the step after the last
    beyond: int = NOWHERE


def way_called(game: Game, typed: str) -> Exit | None:
    ways = game.chart.ways()
    if typed.isdecimal() and len(typed) < 4:
        if not 1 <= int(typed) <= len(ways):
            raise Refusal(f"There is no way {typed} from here.")
        return ways[int(typed) - 1]
    if heading := HEADINGS.get(typed.replace(" ", "")):
        matches = [way for way in ways if way.heading == heading]
        matches = matches or [way for way in ways if heading in way.heading]
        if len(matches) != 1:
            many = f"Several ways lead {heading}. Give the number of one."
            raise Refusal(many if matches else f"No way leads {heading} from here.")
        return matches[0]
    return None


def trip_along(game: Game, way: Exit) -> Trip:
    if game.chart.bars(way.door):
        return Trip(way.path[:-1], way.door, way.path[-1])
    return Trip(_on_to_the_goal(game, game.chart.followed(way)))


def _on_to_the_goal(game: Game, path: list[int]) -> list[int]:
    """Whoever enters the room of the goal goes on to the very spot."""
    scene, goal, chart = game.model.scene, game.model.goal, game.chart
    room = chart.room_of(path[-1])
    if goal.square == NOWHERE or goal.task == Task.EAVESDROP:
        return path
    if room is None or room != chart.room_of(goal.square):
        return path
    inside = chart.spread(path[-1], lambda square: chart.room_of(square) == room)
    return path + next((it[1:] for it in inside if has_arrived(scene, goal, it[-1])), [])


def to_goal(game: Game) -> list[int] | None:
    scene, goal = game.model.scene, game.model.goal
    square = goal.square
    if goal.task == Task.EAVESDROP and goal.sentry != NOBODY:
        square = game.knowledge.last_seen.get(game.model.sentries[goal.sentry].name, NOWHERE)
    if square not in game.knowledge.squares:
        return None
    if goal.task == Task.EAVESDROP:
        return game.chart.route(lambda at: feet_between(scene, square, at) <= goal.within)
    return game.chart.route(lambda at: has_arrived(scene, goal, at))


def to_way_out(game: Game, wary: bool = True) -> list[int] | None:
    return game.chart.route(lambda square: square == game.model.lead.way_out, wary)


def to_guard(game: Game, post: int) -> list[int] | None:
    scene = game.model.scene
    return game.chart.route(lambda at: feet_between(scene, post, at) <= STALKING_FEET, wary=False)


def in_the_wake_of(game: Game, guard: Sentry, feet: int) -> list[int]:
    """To within this distance of where a guard will be in a minute, by ground that it shows."""
    scene, ghost = game.model.scene, copy(guard)
    ghost.path, ghost.plotted = [guard.square] * len(guard.path), 0
    decide_sentry(scene, ghost)
    wake = ghost.path[: min(ghost.plotted, ghost.stride) + 1]
    ground = game.knowledge.squares | set(wake) | game.senses.floor_from(guard.square)
    paths = game.chart.spread(game.chart.here, ground.__contains__, wary=False)
    return next((it for it in paths if feet_between(scene, wake[-1], it[-1]) <= feet), [])


def to_corner(game: Game) -> list[int] | None:
    """The spot in this room, within one move, that is farthest from where guards would walk."""
    chart, scene = game.chart, game.model.scene
    room = chart.room_of(chart.here)
    if room is None:
        return None
    busy = {game.scenario.plan.areas[room].middle, *game.knowledge.last_seen.values()}
    paths = list(chart.spread(chart.here, lambda square: chart.room_of(square) == room))
    for path in paths:
        links = (it for it in links_from(scene, path[-1]) if not chart.is_secret(it.door))
        if any(chart.room_of(link.target) != room for link in links):
            busy.add(path[-1])

    def seclusion(path: list[int]) -> tuple[int, int]:
        feet = [feet_between(scene, square, path[-1]) for square in busy]
        return min(feet), sum(feet)

    best = max((path for path in paths if len(path) <= game.model.stride + 1), key=seclusion)
    return best if seclusion(best)[0] > seclusion(paths[0])[0] else None


def known_rooms(game: Game) -> dict[str, int]:
    areas = {game.chart.room_of(square) for square in game.knowledge.squares}
    return {game.scenario.plan.areas[room].name: room for room in areas if room is not None}


def matching(typed: str, names: list[str]) -> str | None:
    """A name in full, or any part that only one has."""
    typed = typed.removeprefix("the ")
    partly = {name for name in names if typed in fold(name)}
    return PlaceNames(names).find(typed) or (partly.pop() if len(partly) == 1 else None)


def trip_to(game: Game, typed: str) -> Trip:
    chart = game.chart
    typed = typed.removeprefix("to ")
    if not typed:
        fresh = [way for way in chart.ways() if not chart.is_explored(way)]
        if len(fresh) != 1 and to_goal(game) is None:
            raise Refusal("Which way? Give its number or direction, or the name of a room.")
        return trip_to(game, "goal") if to_goal(game) else trip_along(game, fresh[0])
    if way := way_called(game, typed):
        return trip_along(game, way)
    if typed in ("on", "onward", "unexplored"):
        if way := chart.nearest_unexplored():
            return trip_along(game, way)
        raise Refusal("You have seen every way that there is to see. Try search.")
    finders = {"goal": to_goal, "out": to_way_out, "corner": to_corner}
    path = finders[typed](game) if typed in finders else _path_to_name(game, typed)
    if path is None:
        lost = "There is no better corner than this." if typed == "corner" else None
        raise Refusal(lost or "You know of no open way there.")
    return Trip(path)


def _path_to_name(game: Game, typed: str) -> list[int] | None:
    chart, rooms = game.chart, known_rooms(game)
    guards = {kind_of(game.scenario, it.number): it for it in reversed(game.senses.in_sight())}
    name = matching(typed, [*rooms, *guards])
    if typed == "back":
        earlier = [room for room in game.knowledge.trail if room != chart.room_of(chart.here)]
        name = game.scenario.plan.areas[earlier[-1]].name if earlier else None
    if name is None:
        known = sorted([*rooms, *guards])
        raise Refusal(f"You know of no place called '{typed}'. {suggest(typed, known)}")
    if name in guards:
        return to_guard(game, guards[name].square)
    path = chart.route(lambda square: chart.room_of(square) == rooms[name])
    return path and _on_to_the_goal(game, path)


def walk(game: Game, path: list[int], hurried: bool = False) -> Generator[Intent, None, None]:
    """A minute at a time. A hidden party stops short wherever it senses something new."""
    model = game.model
    while len(path) > 1 and model.members:
        reach = model.stride * (1 + hurried + model.free_moves)
        steps = path[1 : reach + 1]
        if not model.is_found:
            steps = _until_warned(game, steps, hurried)
        leaves = path[-1] == model.lead.way_out and is_homeward(game)
        yield Intent(Order.WALK, path=steps, hurried=hurried, leaving=leaves)
        path = path[path.index(game.chart.here) :] if game.chart.here in path else []


def _until_warned(game: Game, steps: list[int], hurried: bool) -> list[int]:
    senses, before = game.senses, game.senses.contacts()
    standing = {sentry.square: sentry.number for sentry in senses.in_sight()}
    for taken, square in enumerate(steps):
        if square in standing and game.chart.room_of(square) is None and not hurried:
            if taken:
                return steps[:taken]
            who = guards_text(game.scenario, [standing[square]])
            raise Refusal(f"{capital(who)} fills the passage. Only hurry would barge into them.")
        if senses.hazards_from(square) - game.knowledge.hazards or any(
            game.is_news(contact, before) for contact in senses.contacts_from(square)
        ):
            return steps[: taken + 1]
    return steps


def is_homeward(game: Game) -> bool:
    keenest = game.model.keenest
    return keenest.gave_up or has_done_tasks(game.model.scene, keenest)
