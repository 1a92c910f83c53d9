"""The deeds of a heist. Each is one of the engine's orders, after any walk that it needs."""

from collections.abc import Callable

from sim.engine.codes import Status
from sim.rules.house_rules import THROWING_FEET
from sim.rules.tasks import Order, Task
from sim.run import SentryView
from sim.scenario.vocabulary import fold
from sim.sentinels import NOWHERE
from sim.solo import destinations
from sim.solo.actions.walking import approach
from sim.solo.destinations import guard_called, minutes_in, to_goal
from sim.solo.game import Game, Refusal
from sim.solo.intent import Intent, Intents, doing

SEARCH_MINUTES = 6


def key_bearers(game: Game) -> list[SentryView]:
    """Lists those in sight, standing or fallen, who have a key that the party lacks."""
    viewpoint = game.viewpoint
    return list(filter(viewpoint.has_key, [*viewpoint.bodies_in_sight, *viewpoint.guards_in_sight]))


def working_bells(game: Game) -> dict[int, str]:
    """Gives the names of the working bells that the party has seen, by square."""
    bells = [
        it for number, it in enumerate(game.scenario.bells) if game.run.floor.can_sound(number)
    ]
    return {bell.square: bell.name for bell in bells if bell.square in game.knowledge.squares}


def captives(game: Game) -> dict[int, str]:
    """Gives the names of the prisoners whom the party has seen, by square."""
    held = [sneaker for sneaker in game.party.everyone if sneaker.status == Status.CAPTIVE]
    return {it.square: it.name for it in held if it.square in game.knowledge.squares}


def can_douse(game: Game) -> bool:
    """Says whether there are lights here that could be put out."""
    floor, area = game.run.floor, game.scenario.plan.squares[game.viewpoint.here].area
    return any(
        floor.would_darken(area, it) for it in game.viewpoint.floor_from(game.viewpoint.here)
    )


def _at_arms_length(
    game: Game, is_there: Callable[[int], bool], intent: Intent, errand: str
) -> Intents:
    game.require_hidden()
    if (path := game.viewpoint.route(is_there)) is None:
        raise Refusal("You know of no open way there.")
    yield from approach(game, path, errand)
    if not is_there(game.viewpoint.here):
        raise Refusal("You are not close enough.")
    yield intent


def _beside(game: Game, *squares: int) -> Callable[[int], bool]:
    return lambda at: any(game.run.floor.is_at_hand(square, at) for square in squares)


def steal(game: Game, _: str) -> Intents:
    game.require_hidden()
    goal, left = game.party.goal, len(game.party.goals_left)
    if goal.task != Task.STEAL:
        raise Refusal("There is nothing that you need to steal just now.")
    if (path := to_goal(game)) is None:
        raise Refusal(f"You have yet to get into {game.describer.place(goal.square)}.")
    yield from approach(game, path, "start on the prize")
    while (game.party.goal, len(game.party.goals_left)) == (goal, left):
        if not game.party.keenest.current_goal.has_arrived:
            return
        yield doing(Order.WORK)


def lift(game: Game, who: str) -> Intents:
    if not (bearers := key_bearers(game)):
        raise Refusal("You see nobody with a key.")
    mark = guard_called(game, "" if fold(who) in ("key", "the key") else who, bearers)

    def is_beside_mark(square: int) -> bool:
        return game.run.floor.is_at_hand(mark.square, square)

    # A body's key is taken on coming to it.
    intent = Intent() if mark.down else doing(Order.LIFT_KEY, target=mark.number)
    return _at_arms_length(game, is_beside_mark, intent, "take the key")


def stash(game: Game, who: str) -> Intents:
    if not game.viewpoint.bodies_in_sight:
        raise Refusal("You see no body to hide.")
    body = guard_called(game, "" if fold(who) == "body" else who, game.viewpoint.bodies_in_sight)
    intent = doing(Order.HIDE_BODY, target=body.number)
    return _at_arms_length(game, _beside(game, body.square), intent, "hide the body")


def disable(game: Game, _: str) -> Intents:
    if not (bells := working_bells(game)):
        raise Refusal("You know of no alarm that still works.")
    return _at_arms_length(game, _beside(game, *bells), doing(Order.DISABLE), "silence the alarm")


def free(game: Game, _: str) -> Intents:
    if not (held := captives(game)):
        raise Refusal("You have found nobody to free.")
    return _at_arms_length(game, _beside(game, *held), doing(Order.FREE), "free the prisoner")


def search(game: Game, minutes: str) -> Intents:
    """Looks for secret doors. It reads the same whether there is none, or one was missed."""
    game.require_hidden()
    for _ in range(minutes_in(minutes, SEARCH_MINUTES)):
        yield doing(Order.SEARCH)
    game.tell("scene", "You find nothing.")


def douse(game: Game, _: str) -> Intents:
    """Puts out the party's own light, or else the lights here."""
    game.require_hidden()
    if game.party.has_light:
        yield doing(Order.DOUSE_OWN)
    elif can_douse(game):
        yield doing(Order.DOUSE)
    else:
        raise Refusal("There is no light here that you could put out.")


def backstab(game: Game, who: str) -> Intents:
    game.require_hidden()
    guard = guard_called(game, who)
    if not game.run.floor.can_strike(game.viewpoint.here, guard.square):
        raise Refusal("You have no clear line from here.")
    yield doing(Order.STRIKE, target=guard.number)


def throw(game: Game, where: str) -> Intents:
    """Throws as far as it can toward a place, or else far from the party but near a guard."""
    game.require_hidden()
    viewpoint, run, goal = game.viewpoint, game.run, game.party.goal
    where = where.removeprefix("at ").removeprefix("into ")
    squares = [
        it for it in sorted(game.knowledge.squares) if run.floor.can_throw(it, viewpoint.here)
    ]
    if not where and goal.task == Task.THROW and goal.square in squares:
        squares = [goal.square]
    elif (square := destinations.square_called(game, where)) is not None:
        squares = [square] if square in squares else []
    elif where:
        squares = [it for it in destinations.destination(game, where).path[1:] if it in squares]
    elif viewpoint.guards_in_sight:
        post, earshot = viewpoint.guards_in_sight[0].square, game.scenario.rules.notice_range
        squares = [it for it in squares if run.feet_between(post, it) <= earshot] or squares
    if not squares:
        reach = game.describer.length(THROWING_FEET)
        raise Refusal(f"A throw needs a clear line, and goes {reach} at most.")
    target = max(squares, key=viewpoint.feet_to)
    yield doing(Order.THROW, lure=target)


def distract(game: Game, typed: str) -> Intents:
    """Draws a guard off with Deception. A party that has none throws something instead."""
    game.require_hidden()
    who, _, where = (part.strip() for part in f" {typed} ".partition(" to "))
    guard, goal, viewpoint = guard_called(game, who), game.party.goal, game.viewpoint
    is_mission = goal.task == Task.DISTRACT
    if not (is_mission or any(member.deception for member in game.party.members)):
        yield from throw(game, where)
        return
    if viewpoint.feet_to(guard.square) > (
        reach := max(THROWING_FEET, goal.within if is_mission else 0)
    ):
        raise Refusal(f"That is too far. Get within {game.describer.length(reach)}.")
    if where:
        rooms = destinations.known_rooms(game)
        if (name := destinations.matching(where, list(rooms))) is None:
            raise Refusal(f"You know of no room called '{where[:40]}'.")
        lure = game.scenario.plan.areas[rooms[name]].middle
    elif is_mission and goal.lure != NOWHERE:
        lure = goal.lure
    else:
        walk_from_guard = game.run.floor.walks_from(guard.square)
        near = (square for square, feet in enumerate(walk_from_guard) if feet <= THROWING_FEET)
        lure = max(near, key=viewpoint.feet_to)
    yield doing(Order.DIVERT, target=guard.number, lure=lure)
