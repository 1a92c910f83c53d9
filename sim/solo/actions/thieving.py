"""The deeds of a heist. Each is one of the engine's orders, after any walk that it needs."""

from collections.abc import Callable

from sim.agents import Sentry, Sneaker
from sim.engine.codes import BellState, Status
from sim.engine.deeds import THROWING_FEET, can_throw
from sim.engine.proximity import is_at_hand
from sim.engine.scene import feet_between
from sim.engine.strikes import CANNOT_STRIKE, actions_to_strike
from sim.rules.tasks import Task
from sim.scenario.vocabulary import fold
from sim.sentinels import NOWHERE
from sim.solo import destinations
from sim.solo.actions.walking import walk
from sim.solo.destinations import guard_called, minutes_in, to_goal
from sim.solo.player import Intent, Player
from sim.solo.situation import Intents, Refusal, Situation

SEARCH_MINUTES = 6


def key_bearers(now: Situation) -> list[Sentry]:
    """Those in sight, standing or fallen, who have a key that the party lacks."""
    scene, chart = now.model.scene, now.chart
    holders = {key.holder for key in scene.keys if not scene.keys_held[key.number]}
    return [it for it in [*chart.bodies_in_sight, *chart.guards_in_sight] if it.number in holders]


def working_bells(now: Situation) -> dict[int, str]:
    """The names of those that the party has seen, by square."""
    states = zip(now.scenario.bells, now.model.scene.bell_states, strict=True)
    bells = [bell for bell, state in states if state < BellState.DISABLED]
    return {bell.square: bell.name for bell in bells if bell.square in now.knowledge.squares}


def captives(now: Situation) -> dict[int, str]:
    """Likewise."""
    held = [sneaker for sneaker in now.model.party if sneaker.status == Status.CAPTIVE]
    return {it.square: it.name for it in held if it.square in now.knowledge.squares}


def can_douse(now: Situation) -> bool:
    """Whether there are lights here that could be put out."""
    scene = now.model.scene
    area = scene.squares[now.chart.here].area
    squares = (scene.squares[square] for square in now.chart.floor_from(now.chart.here))
    is_lit = any(at.lit_from == area and at.light_if_doused < at.light for at in squares)
    return is_lit and not scene.doused[area]


def _at_arms_length(
    now: Situation, is_there: Callable[[int], bool], order: Callable[[Player], None]
) -> Intents:
    now.require_hidden()
    if (path := now.chart.route(is_there)) is None:
        raise Refusal("You know of no open way there.")
    yield from walk(now, path)
    if not is_there(now.chart.here):
        raise Refusal("You are not close enough.")
    yield Intent(order)


def _beside(now: Situation, *squares: int) -> Callable[[int], bool]:
    return lambda at: any(is_at_hand(now.model.scene, square, at) for square in squares)


def steal(now: Situation, _: str) -> Intents:
    now.require_hidden()
    goal = now.model.goal
    if goal.task != Task.STEAL:
        raise Refusal("There is nothing that you need to steal just now.")
    if (path := to_goal(now)) is None:
        raise Refusal(f"You have yet to get into {now.words.place(goal.square)}.")
    yield from walk(now, path)
    while now.model.goal is goal and now.model.keenest.current_goal.has_arrived:
        yield Intent(Sneaker.steal)


def lift(now: Situation, who: str) -> Intents:
    if not (bearers := key_bearers(now)):
        raise Refusal("You see nobody with a key.")
    mark = guard_called(now, "" if fold(who) in ("key", "the key") else who, bearers)

    def is_beside_mark(square: int) -> bool:
        return is_at_hand(now.model.scene, mark.square, square)

    # A body's key is taken on coming to it.
    order = Sneaker.keep_still if mark.down else lambda lead: lead.lift_key(mark)
    return _at_arms_length(now, is_beside_mark, order)


def stash(now: Situation, who: str) -> Intents:
    if not now.chart.bodies_in_sight:
        raise Refusal("You see no body to hide.")
    body = guard_called(now, "" if fold(who) == "body" else who, now.chart.bodies_in_sight)
    return _at_arms_length(now, _beside(now, body.square), lambda lead: lead.hide_body(body))


def disable(now: Situation, _: str) -> Intents:
    if not (bells := working_bells(now)):
        raise Refusal("You know of no alarm that still works.")
    return _at_arms_length(now, _beside(now, *bells), Sneaker.disable_bell)


def free(now: Situation, _: str) -> Intents:
    if not (held := captives(now)):
        raise Refusal("You have found nobody to free.")
    return _at_arms_length(now, _beside(now, *held), Sneaker.free_prisoner)


def search(now: Situation, minutes: str) -> Intents:
    """It reads the same whether there is no secret door here, or one that was missed."""
    now.require_hidden()
    for _ in range(minutes_in(minutes, SEARCH_MINUTES)):
        yield Intent(Sneaker.search)
    now.tell("scene", "You find nothing.")


def douse(now: Situation, _: str) -> Intents:
    """The party's own light first."""
    now.require_hidden()
    if any(member.carries_light for member in now.model.members):
        yield Intent(Player.douse_own)
    elif can_douse(now):
        yield Intent(Sneaker.douse)
    else:
        raise Refusal("There is no light here that you could put out.")


def backstab(now: Situation, who: str) -> Intents:
    now.require_hidden()
    guard = guard_called(now, who)
    if actions_to_strike(now.model.scene, now.chart.here, guard.square) == CANNOT_STRIKE:
        raise Refusal("You have no clear line from here.")
    yield Intent(lambda lead: lead.strike(guard))


def throw(now: Situation, where: str) -> Intents:
    """As far as it will go toward a place. With none, far from the party but near a guard."""
    now.require_hidden()
    chart, scene, goal = now.chart, now.model.scene, now.model.goal
    where = where.removeprefix("at ").removeprefix("into ")
    squares = [it for it in sorted(now.knowledge.squares) if can_throw(scene, it, chart.here)]
    if not where and goal.task == Task.THROW and goal.square in squares:
        squares = [goal.square]
    elif (square := destinations.square_called(now, where)) is not None:
        squares = [square] if square in squares else []
    elif where:
        squares = [it for it in destinations.destination(now, where).path[1:] if it in squares]
    elif chart.guards_in_sight:
        post, earshot = chart.guards_in_sight[0].square, scene.rules.notice_range
        squares = [it for it in squares if feet_between(scene, post, it) <= earshot] or squares
    if not squares:
        reach = now.words.length(THROWING_FEET)
        raise Refusal(f"A throw needs a clear line, and goes {reach} at most.")
    target = max(squares, key=chart.feet_to)
    yield Intent(lambda lead: lead.throw(target))


def distract(now: Situation, typed: str) -> Intents:
    """With Deception. A party that has none throws something instead."""
    now.require_hidden()
    who, _, where = (part.strip() for part in f" {typed} ".partition(" to "))
    guard, goal, chart = guard_called(now, who), now.model.goal, now.chart
    is_mission = goal.task == Task.DISTRACT
    if not (is_mission or any(member.deception for member in now.model.members)):
        yield from throw(now, where)
        return
    if chart.feet_to(guard.square) > (
        reach := max(THROWING_FEET, goal.within if is_mission else 0)
    ):
        raise Refusal(f"That is too far. Get within {now.words.length(reach)}.")
    if where:
        rooms = destinations.known_rooms(now)
        if (name := destinations.matching(where, list(rooms))) is None:
            raise Refusal(f"You know of no room called '{where[:40]}'.")
        lure = now.scenario.plan.areas[rooms[name]].middle
    elif is_mission and goal.lure != NOWHERE:
        lure = goal.lure
    else:
        walk_from_guard = now.model.scene.distances.walk(guard.square)
        near = (square for square, feet in enumerate(walk_from_guard) if feet <= THROWING_FEET)
        lure = max(near, key=chart.feet_to)
    yield Intent(lambda lead: lead.distract(guard, lure))
