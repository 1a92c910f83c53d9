"""Getting about, and through doors."""

from sim.engine.codes import Means
from sim.phrases import capital
from sim.rules.tasks import Task
from sim.run import Orders
from sim.run.interventions import GoOnWith
from sim.sentinels import NO_DOOR
from sim.solo.chances import Chances
from sim.solo.destinations import (
    destination,
    guard_called,
    to_companions,
    to_goal,
    to_way_out,
    way_called,
    way_to_explore,
)
from sim.solo.game import Game, Refusal
from sim.solo.intent import Intent, Intents, at_once, walking
from sim.solo.naming import guards_text, members_text
from sim.solo.senses import Sign
from sim.solo.viewpoint import Exit

PATIENCE = 10  # minutes of waiting, or tries at a door, on one command
TAILING_FEET = 60
SIDESTEPS = 3
WAYS_EXPLORED = 5  # on one command


def walk(game: Game, path: list[int], hurried: bool = False, scouting: bool = False) -> Intents:
    """Walks a path, a minute at a time.

    A hidden party stops short of anything new that it senses ahead, unless it is scouting and so
    expects to hear someone.
    """
    party = game.party
    leaves = path[-1] == party.orders.way_out and party.is_homeward
    while len(path) > 1 and party.members:
        reach = _reach(game, hurried)
        steps = path[1 : reach + 1]
        if not party.is_found:
            steps = _until_warned(game, steps, hurried, scouting)
        if steps[-1] != path[-1]:
            steps = _short_of_hazards(game, _clear_of_hazards(game, steps, reach - len(steps)))
        yield walking(steps, hurried=hurried, leaving=leaves)
        here = game.viewpoint.here
        path = path[path.index(here) :] if here in path else _rejoined(game, path[-1])


def approach(game: Game, path: list[int], errand: str, scouting: bool = False) -> Intents:
    """Walks to where something is to be done, so that a halt on the way can say that it is not."""
    return (step._replace(errand=errand) for step in walk(game, path, scouting=scouting))


def _reach(game: Game, hurried: bool) -> int:
    return game.party.stride * ((2 if hurried else 1) + game.party.free_moves)


def _rejoined(game: Game, end: int) -> list[int]:
    return game.viewpoint.route(lambda square: square == end) or []


def _until_warned(game: Game, steps: list[int], hurried: bool, scouting: bool) -> list[int]:
    viewpoint = game.viewpoint
    standing = {sentry.square: sentry for sentry in viewpoint.guards_in_sight}
    for taken, square in enumerate(steps):
        if square in standing and viewpoint.room_of(square) is None and not hurried:
            if taken:
                return steps[:taken]
            who = guards_text(standing[square])
            raise Refusal(f"{capital(who)} fills the passage. Only hurry would barge into them.")
        news = [
            guard
            for guard in viewpoint.sensed_from(square)
            if viewpoint.is_news(guard, viewpoint.sensed)
            and _goes_nearer(game, steps[taken:], guard.sentry.square)
        ]
        if any(guard.sign == Sign.SEEN or guard.is_closing_in for guard in news):
            return steps[: taken + 1]
        hazards = viewpoint.hazards_from(square) - game.knowledge.hazards
        is_beset = hazards and any(
            viewpoint.is_hazardous(step, hazards) for step in steps[taken + 1 :]
        )
        # Nothing less is worth a halt under the nose of a guard.
        if (is_beset or (news and not scouting)) and not viewpoint.is_guarded(square):
            return steps[: taken + 1]
    return steps


def _goes_nearer(game: Game, steps: list[int], square: int) -> bool:
    first, *later = (game.run.feet_between(square, step) for step in steps)
    return any(feet < first for feet in later)


def _clear_of_hazards(game: Game, steps: list[int], spare: int) -> list[int]:
    """Moves a halt aside, since a minute that ends beside a hazard costs another roll."""
    viewpoint, end = game.viewpoint, steps[-1]
    in_view, area = viewpoint.hazards_from(end), viewpoint.plan.squares[end].area

    def is_aside(square: int) -> bool:
        is_here = viewpoint.plan.squares[square].area == area and square in viewpoint.floor_from(
            end
        )
        return is_here and square not in (viewpoint.here, *steps)

    for path in viewpoint.spread(end, is_aside, wary=False):
        if len(path) <= spare + 1 and not viewpoint.is_hazardous(path[-1], in_view):
            return steps + path[1:]
    return steps


def _short_of_hazards(game: Game, steps: list[int]) -> list[int]:
    clear = [at for at, square in enumerate(steps) if not game.viewpoint.is_hazardous(square)]
    return steps[: clear[-1] + 1] if clear else steps


def path_along(game: Game, way: Exit) -> list[int]:
    """Gives a way's path, up to any door that bars it, or on to the very spot of the goal."""
    viewpoint, goal = game.viewpoint, game.party.goal
    if viewpoint.bars(way.door):
        return way.path[:-1]
    path = way.path
    if (room := viewpoint.room_of(path[-1])) in (None, viewpoint.room_of(viewpoint.here)):
        return path
    if goal.task in (Task.REACH, Task.STEAL, Task.GET_OUT) and room == viewpoint.room_of(
        goal.square
    ):
        inside = viewpoint.spread(path[-1], lambda square: viewpoint.room_of(square) == room)
        return path + next((it[1:] for it in inside if game.party.can_do_goal_at(it[-1])), [])
    return [path[0], *_clear_of_hazards(game, path[1:], SIDESTEPS)]


def sneak(game: Game, where: str, hurried: bool = False) -> Intents:
    way, goal = destination(game, where), game.party.goal
    if way.path[-1] not in game.knowledge.squares:
        way = game.viewpoint.followed(way)
    path = way.path if "," in where else path_along(game, way)
    if len(path) > 1:
        yield from walk(game, path, hurried)
    elif way.door != NO_DOOR:
        yield from _break_in(game, way, hurried=hurried)
    elif goal.task in (Task.REACH, Task.GET_OUT) and game.party.keenest.current_goal.has_arrived:
        yield Intent()
    else:
        raise Refusal("You are there already.")


def hurry(game: Game, where: str) -> Intents:
    return sneak(game, where, hurried=True)


def climb(game: Game, which: str) -> Intents:
    climbs = [way for way in game.viewpoint.ways if game.viewpoint.is_climbed(way)]
    named = "" if which.casefold() in ("wall", "fence", "window", "in", "over") else which
    way = way_to_try(game, named, climbs, "You see nothing to climb here.")
    return sneak(game, str(way.number))


def explore(game: Game, _: str) -> Intents:
    """Takes the likeliest way, and goes on through empty rooms while there is no need to choose."""
    yield from sneak(game, "on")
    for _room in range(WAYS_EXPLORED - 1):
        if game.viewpoint.is_anyone_about or game.party.is_found or to_goal(game):
            return
        way = way_to_explore(game)
        if way is None or not _is_plain_going(game, way):
            return
        yield from sneak(game, "on")


def _is_plain_going(game: Game, way: Exit) -> bool:
    viewpoint = game.viewpoint
    if viewpoint.bars(way.door) or viewpoint.is_climbed(way) or viewpoint.passes_hazard(way.path):
        return False
    return not Chances(viewpoint).of_way(way).warning


def leave(game: Game, _: str) -> Intents:
    """Goes to the way out. The job is given up only there, so the player may think again."""
    if game.party.waiting and not game.party.is_found:
        yield from rejoin(game, "")
    if (path := to_way_out(game)) is None:
        raise Refusal("You have yet to find an open way to the exit. Explore.")
    if len(path) == 1:
        yield Intent(Orders(leaving=True, gives_up=True), "You slip away.")
    for step in walk(game, path, hurried=game.party.is_found):
        yield Intent(step.orders._replace(leaving=True, gives_up=step.path[-1] == path[-1]))


def rejoin(game: Game, _: str) -> Intents:
    """Goes to the nearest of those who are waiting."""
    party = game.party
    if not party.waiting:
        raise Refusal("Nobody is waiting for you.")
    if (path := to_companions(game)) is None:
        raise Refusal("You know of no open way to them.")
    yield from walk(game, path, hurried=party.is_found)
    if there := [it for it in party.waiting if it.square == game.viewpoint.here]:
        together = GoOnWith([member.number for member in (*party.members, *there)])
        yield at_once(together, deed=f"You stay with {members_text(*there)}.")


def follow(game: Game, who: str) -> Intents:
    """Hangs back as far as the mission allows, for as long as the guard can be seen or heard."""
    guard, goal = guard_called(game, who), game.party.goal
    is_mark = goal.task == Task.TAIL and goal.sentry == guard.number
    feet = goal.within if is_mark else TAILING_FEET
    for _ in range(PATIENCE):
        viewpoint, wake = game.viewpoint, game.run.what_if.heading_of(guard)[: guard.stride + 1]
        ground = game.knowledge.squares | set(wake) | viewpoint.floor_from(guard.square)
        paths = viewpoint.spread(viewpoint.here, ground.__contains__, wary=False)
        path = next(
            (it for it in paths if viewpoint.run.feet_between(wake[-1], it[-1]) <= feet), []
        )
        waiting = Intent(deed=f"You keep an eye on {guards_text(guard)}.")
        yield next(walk(game, path), waiting) if path else waiting
        if all(one.sentry is not guard for one in game.viewpoint.sensed):
            return


def way_to_try(game: Game, typed: str, ways: list[Exit], none: str) -> Exit:
    """Finds the way that is named, or else the nearest of these, unexplored ones first."""
    if typed.casefold() in ("", "door", "lock"):
        if not ways:
            raise Refusal(none)
        return min(ways, key=lambda way: (game.viewpoint.is_explored(way), len(way.path)))
    if (way := way_called(game, typed)) is None:
        raise Refusal("Give the number or the direction of a way.")
    return way


def barred_way(game: Game, typed: str) -> Exit:
    barred = [way for way in game.viewpoint.ways if game.viewpoint.bars(way.door)]
    way = way_to_try(game, typed, barred, "You see no locked or stuck door here.")
    if way not in barred:
        raise Refusal("You see no locked or stuck door that way.")
    return way


def pick(game: Game, which: str) -> Intents:
    way = barred_way(game, which)
    if not game.viewpoint.tries_at(way.door)[0]:
        raise Refusal("You have no hope of picking that.")
    return _break_in(game, way)


def force(game: Game, which: str) -> Intents:
    way = barred_way(game, which)
    if not game.viewpoint.tries_at(way.door)[1]:
        raise Refusal("That door is too strong to force.")
    return _break_in(game, way, forces=True)


def _break_in(game: Game, way: Exit, forces: bool = False, hurried: bool = False) -> Intents:
    """Goes to a door and tries it, quietly if it can, unless it is told to force."""
    to_pick, to_force = game.viewpoint.tries_at(way.door)
    if not (to_pick or to_force):
        raise Refusal("You can neither pick nor force that door. There may be a key.")
    means = Means.PICK if to_pick and not forces else Means.FORCE
    errand = "pick the lock" if means == Means.PICK else "try forcing it"
    yield from approach(game, way.path[:-1], errand)
    if game.viewpoint.here != way.path[-2]:
        raise Refusal(f"You did not get there, and have yet to {errand}.")
    for _ in range(PATIENCE):
        if game.viewpoint.here == way.path[-2] and game.viewpoint.bars(way.door):
            if means == Means.PICK and not game.viewpoint.tries_at(way.door)[0]:
                raise Refusal("That lock is beyond you.")
            yield walking(way.path[-1:], means=means, hurried=hurried)


def peek(game: Game, which: str) -> Intents:
    """Steps over the threshold of the next room, and straight back, all in the same move."""
    game.require_hidden()
    viewpoint = game.viewpoint
    fresh = [way for way in viewpoint.ways if not viewpoint.is_explored(way)]
    way = viewpoint.followed(way_to_try(game, which, fresh, "Which way? Give its number."))
    *path, beyond = way.path
    if viewpoint.bars(way.door):
        yield from walk(game, path) if path[1:] else _break_in(game, way)
        return
    look = walking([beyond, path[-1]])._replace(peek=beyond)
    for step in approach(game, path, "peek", scouting=True):
        has_time = len(step.path) + len(look.path) <= game.party.stride
        if step.path[-1] == path[-1] and has_time:
            yield walking([*step.path, *look.path])._replace(peek=beyond)
            return
        yield step
    if game.viewpoint.here == path[-1]:
        yield look
