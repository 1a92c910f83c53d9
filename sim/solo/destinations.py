"""What the words after a command mean: a way, a place, a guard, or a number of minutes."""

import re
from collections.abc import Sequence
from itertools import islice, takewhile

from sim.errors import suggest
from sim.maps.floorplan import Position
from sim.rules.detours import PULL_OF_GOAL, STEPS_IN_A_TRY
from sim.rules.tasks import Task
from sim.run import SentryView
from sim.scenario.places import PlaceNames
from sim.scenario.vocabulary import fold
from sim.sentinels import NO_DOOR, NOBODY, NOWHERE
from sim.solo.chances import SLIGHT, Chances
from sim.solo.game import Game, Refusal
from sim.solo.mission import site_of
from sim.solo.naming import HEADINGS, guards_text, kind_of
from sim.solo.viewpoint import Exit

DIRECTIONS = {name.replace("-", ""): name for name in HEADINGS}
DIRECTIONS |= {"".join(part[0] for part in name.split("-")): name for name in HEADINGS}
STALKING_FEET = 20  # how near to a guard the party goes, when told to go to one
WAYS_RANKED, WAYS_WEIGHED = 12, 4
STEPS_IN_A_STOREY = 5
RETREATS_WEIGHED = 4
BEARABLE = 0.15  # as a chance of being Found
_SQUARE = re.compile(r"(.*?)\s*(-?\d{1,6}) *, *(-?\d{1,6})")


def minutes_in(typed: str, usual: int) -> int:
    number = fold(typed).removesuffix("s").removesuffix("minute").removesuffix("min").strip()
    if typed and not (number.isdecimal() and len(number) < 5 and int(number)):
        raise Refusal(f"'{typed[:40]}' is not a number of minutes.")
    return int(number) if typed else usual


def matching(typed: str, names: list[str]) -> str | None:
    """Finds a name from the whole of it, or from any part that only one has."""
    typed = fold(typed).removeprefix("the ")
    partly = {name for name in names if typed in fold(name)}
    return PlaceNames(names).find(typed) or (partly.pop() if len(partly) == 1 else None)


def guard_called(game: Game, typed: str, among: Sequence[SentryView] | None = None) -> SentryView:
    """Finds the nearest guard of that name, or on that square. The mission's mark comes first."""
    among = game.viewpoint.guards_in_sight if among is None else among
    if not among:
        raise Refusal("You can see nobody from here.")
    if (square := square_called(game, typed)) is not None:
        named = [sentry for sentry in among if sentry.square == square]
    else:
        name = matching(typed, list(map(kind_of, among)))
        named = [sentry for sentry in among if not typed or kind_of(sentry) == name]
    if not named:
        raise Refusal(f"You can see only {guards_text(*among)}.")
    return next((it for it in named if it.number == game.party.goal.sentry), named[0])


def position_of(game: Game, square: int) -> Position:
    """Gives a position as counted from the start. The map's own would hint at its extent."""
    start = game.party.orders.start
    at, origin = (game.scenario.plan.squares[it] for it in (square, start))
    return at.level, at.x - origin.x, at.y - origin.y


def square_called(game: Game, typed: str) -> int | None:
    """Finds the square of "3,-2" or "cellar 3,-2". Gives None for any other words."""
    if not (match := _SQUARE.fullmatch(typed)):
        return None
    plan, cell = game.scenario.plan, (int(match[2]), int(match[3]))
    level_name = match[1] or plan.levels[plan.squares[game.viewpoint.here].level].name
    seen = (sentry.square for sentry in game.viewpoint.guards_in_sight)
    for square in (*game.knowledge.squares, *seen):
        level, *at = position_of(game, square)
        if tuple(at) == cell and fold(plan.levels[level].name) == fold(level_name):
            return square
    raise Refusal("You know of no floor there.")


def way_called(game: Game, typed: str) -> Exit | None:
    ways = game.viewpoint.ways
    if typed.isdecimal() and len(typed) < 4:
        if not (numbered := [way for way in ways if way.number == int(typed)]):
            raise Refusal(f"There is no way {typed} from here.")
        return numbered[0]
    if heading := DIRECTIONS.get(fold(typed).replace(" ", "")):
        matches = [way for way in ways if way.heading == heading]
        matches = matches or [way for way in ways if heading in way.heading]
        if len(matches) != 1:
            many = f"Several ways lead {heading}. Give the number of one."
            raise Refusal(many if matches else f"No way leads {heading} from here.")
        return matches[0]
    return None


def known_rooms(game: Game) -> dict[str, int]:
    areas = {game.viewpoint.room_of(square) for square in game.knowledge.squares}
    return {game.scenario.plan.areas[room].name: room for room in areas if room is not None}


def destination(game: Game, typed: str) -> Exit:
    """Gives the way to whatever is named, over known floor as far as its last step."""
    viewpoint, word = game.viewpoint, fold(typed).removeprefix("to ")
    if not word:
        if path := to_goal(game):
            return Exit(path, NO_DOOR)
        fresh = [way for way in viewpoint.ways if not viewpoint.is_explored(way)]
        if len(fresh) != 1:
            raise Refusal("Which way? Give its number or direction, or the name of a room.")
        return fresh[0]
    if way := way_called(game, word):
        return way
    if word in ("on", "onward", "unexplored"):
        if way := way_to_explore(game):
            return way
        raise Refusal("You have tried every way that you can. Try search, or look for a key.")
    if (square := square_called(game, typed)) is not None:
        path = viewpoint.route(lambda at: at == square)
    else:
        path = _FINDERS[word](game) if word in _FINDERS else _to_name(game, word)
    if path is None:
        raise Refusal(_NOT_FOUND.get(word, "You know of no open way there."))
    return Exit(path, NO_DOOR)


def way_to_explore(game: Game) -> Exit | None:
    """Finds the likeliest way not yet taken that seems safe enough, or else the safest nearby."""
    chances, risky = Chances(game.viewpoint), []
    ways = islice(game.viewpoint.unexplored_ways(), WAYS_RANKED)
    for way in sorted(ways, key=lambda it: _steps_by(game, it))[:WAYS_WEIGHED]:
        if (found := chances.of_way(way).found) < BEARABLE:
            return way
        risky.append((round(found / BEARABLE), way))
    return min(risky, key=lambda it: it[0])[1] if risky else None


def _steps_by(game: Game, way: Exit) -> float:
    """Guesses what it would cost to reach the goal by a way, with its dangers and its door."""
    viewpoint, squares = game.viewpoint, game.scenario.plan.squares
    steps = viewpoint.cost_of(way.path)
    if viewpoint.bars(way.door):
        attempt = next(filter(None, viewpoint.tries_at(way.door)))
        steps += STEPS_IN_A_TRY * attempt.sides / attempt.needed
    if (site := site_of(viewpoint)) == NOWHERE:
        return steps
    end = way.path[-1 if way.path[-1] in game.knowledge.squares else -2]
    here, there = squares[end], squares[site]
    storeys = abs(squares[way.path[-1]].level - there.level)  # a stair shows up or down
    across = max(abs(here.x - there.x), abs(here.y - there.y))
    return steps + PULL_OF_GOAL * (across + STEPS_IN_A_STOREY * storeys)


def _to_name(game: Game, typed: str) -> list[int] | None:
    viewpoint, rooms = game.viewpoint, known_rooms(game)
    guards = {kind_of(sentry): sentry for sentry in reversed(viewpoint.guards_in_sight)}
    name = matching(typed, [*rooms, *guards])
    if typed == "back":
        earlier = [
            room for room in game.knowledge.trail if room != viewpoint.room_of(viewpoint.here)
        ]
        name = game.scenario.plan.areas[earlier[-1]].name if earlier else None
    if name is None:
        known = sorted([*rooms, *guards])
        raise Refusal(f"You know of no place called '{typed[:40]}'. {suggest(typed, known)}")
    if name in guards:
        return to_within(game, guards[name].square, STALKING_FEET)
    return viewpoint.route(lambda square: viewpoint.room_of(square) == rooms[name])


def to_within(game: Game, square: int, feet: int) -> list[int] | None:
    return game.viewpoint.route(lambda at: game.run.feet_between(square, at) <= feet)


def to_arms_length(game: Game, square: int) -> list[int] | None:
    return game.viewpoint.route(lambda at: game.run.floor.is_at_hand(square, at))


def to_goal(game: Game) -> list[int] | None:
    """Gives the path to the goal in hand, once the party has seen where that is."""
    goal, square = game.party.goal, site_of(game.viewpoint)
    if square == NOWHERE:
        return None
    if goal.task == Task.EAVESDROP:  # which can be done from outside a room that is still unseen
        is_found = square in game.knowledge.squares or game.viewpoint.feet_to(square) <= goal.within
        return to_within(game, square, goal.within) if is_found else None
    if square not in game.knowledge.squares:
        return None
    if goal.sentry != NOBODY:
        return game.viewpoint.route(lambda at: game.viewpoint.makes_out(at, square))
    return game.viewpoint.route(game.party.can_do_goal_at)


def to_way_out(game: Game) -> list[int] | None:
    return game.viewpoint.route(lambda square: square == game.party.orders.way_out)


def to_companions(game: Game) -> list[int] | None:
    """Gives the path to the nearest of those who are waiting."""
    squares = {member.square for member in game.party.waiting}
    return game.viewpoint.route(squares.__contains__) if squares else None


def to_corner(game: Game) -> list[int] | None:
    """Gives the path to the spot in this room, within a move, that is most out of the way."""
    viewpoint = game.viewpoint
    if (room := viewpoint.room_of(viewpoint.here)) is None:
        return None
    busy = {game.scenario.plan.areas[room].middle}
    busy |= {seen.square for seen in game.knowledge.last_seen.values()}
    reach = 2 * game.party.stride * game.scenario.plan.square_feet

    def is_near(square: int) -> bool:
        return viewpoint.room_of(square) == room and viewpoint.feet_to(square) <= reach

    def is_doorway(square: int) -> bool:
        links = (
            it for it in viewpoint.floor.steps_from(square) if not viewpoint.is_secret(it.door)
        )
        return any(viewpoint.room_of(link.target) != room for link in links)

    paths = list(viewpoint.spread(viewpoint.here, is_near))
    if not (doorways := {path[-1] for path in paths if is_doorway(path[-1])}):
        return None
    busy |= doorways

    def seclusion(path: list[int]) -> tuple[int, int]:
        feet = [game.run.feet_between(square, path[-1]) for square in busy]
        return min(feet), sum(feet)

    best = max((path for path in paths if len(path) <= game.party.stride + 1), key=seclusion)
    return best if seclusion(best)[0] > seclusion(paths[0])[0] else None


def to_safety(game: Game) -> list[int] | None:
    """Gives one careful move away from all who are searching or coming, if any gains ground."""
    viewpoint, stride = game.viewpoint, game.party.stride
    threats = [it.sentry for it in viewpoint.sensed if it.is_closing_in or it.sentry.suspicious]
    if not threats:
        return None

    def clearance(path: list[int]) -> int:
        return min(game.run.feet_between(threat.square, path[-1]) for threat in threats)

    moves = takewhile(lambda path: len(path) <= stride + 1, viewpoint.known_paths(wary=False))
    farthest: dict[int, list[int]] = {}  # in each room or passage
    for path in sorted(moves, key=clearance, reverse=True):
        if clearance(path) > clearance(path[:1]) and not viewpoint.is_hazardous(path[-1]):
            farthest.setdefault(game.scenario.plan.squares[path[-1]].area, path)
    chances = Chances(viewpoint)
    risks = [(it, chances.of_walk(it).found) for it in islice(farthest.values(), RETREATS_WEIGHED)]
    least = min((found for _, found in risks), default=0)
    return next((path for path, found in risks if found <= least + SLIGHT), None)


_FINDERS = {
    "goal": to_goal,
    "out": to_way_out,
    "corner": to_corner,
    "away": to_safety,
    "party": to_companions,
}
_NOT_FOUND = {
    "corner": "There is no better corner.",
    "away": "Nobody is coming, or else you know of nowhere farther from them.",
}
