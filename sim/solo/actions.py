"""The commands for getting about, keeping still, and dealing with guards."""

from sim.agents import Sentry
from sim.engine.codes import Order
from sim.engine.goals import has_arrived
from sim.engine.status import give_up
from sim.engine.strikes import CANNOT_STRIKE, actions_to_strike
from sim.phrases import listed
from sim.rules.tasks import Task
from sim.sentinels import NO_DOOR
from sim.solo import travel
from sim.solo.door_actions import tries_at
from sim.solo.fleeing import Flight
from sim.solo.game import Game, Refusal
from sim.solo.naming import guards_text, kind_of
from sim.solo.plans import PATIENCE, Plan, minutes_in, require_hidden
from sim.solo.player import Intent

THROW_FEET = 60
TAILING_FEET = 60


def sneak(game: Game, where: str, hurried: bool = False) -> Plan:
    trip = travel.trip_to(game, where)
    if len(trip.path) > 1:
        yield from travel.walk(game, trip.path, hurried)
    elif trip.door != NO_DOOR:
        yield from tries_at(game, trip.door, trip.beyond, forces=False, hurried=hurried)
    elif game.model.goal.task in (Task.REACH, Task.GET_OUT) and _is_at_goal(game):
        yield Intent()
    else:
        raise Refusal("You are there already.")


def hurry(game: Game, where: str) -> Plan:
    return sneak(game, where, hurried=True)


def explore(game: Game, _: str) -> Plan:
    return sneak(game, "on")


def hide(game: Game, where: str) -> Plan:
    if where:
        yield from sneak(game, where)
    if not game.model.is_found:
        yield Intent(deed="You shrink into the shadows and keep still.")
    for _ in range(PATIENCE if game.model.is_found else 0):
        yield Intent(deed="You go to ground, and try to hide.")
        if any(contact.is_closing_in for contact in game.senses.contacts()):
            return


def wait(game: Game, minutes: str) -> Plan:
    for _ in range(minutes_in(minutes, PATIENCE)):
        yield Intent(deed="You wait.", waits=True)
        if any(it.is_closing_in for it in game.senses.contacts()) and not minutes:
            return


def listen(game: Game, minutes: str) -> Plan:
    """An eavesdropper goes on for as long as there is something to hear."""
    for _ in range(minutes_in(minutes, game.scenario.minutes)):
        heard = game.model.keenest.progress
        yield Intent(deed="You hold your breath and listen.", listens=True)
        if not minutes and game.model.keenest.progress <= heard:
            return


def guard_called(game: Game, typed: str) -> Sentry:
    """The nearest of that name in sight. With no name, the mission's mark comes first."""
    in_sight = game.senses.in_sight()
    if not in_sight:
        raise Refusal("You can see nobody from here.")
    kinds = [kind_of(game.scenario, sentry.number) for sentry in in_sight]
    if typed and (name := travel.matching(typed, kinds)) is None:
        raise Refusal(
            f"You can see only {guards_text(game.scenario, [it.number for it in in_sight])}."
        )
    named = [it for it, kind in zip(in_sight, kinds, strict=True) if not typed or kind == name]
    return next((it for it in named if it.number == game.model.goal.sentry), named[0])


def watch(game: Game, who: str) -> Plan:
    require_hidden(game)
    guard = guard_called(game, who)
    game.knowledge.studied.add(guard.name)
    deed = f"You watch {guards_text(game.scenario, [guard.number])}. {_habits(game, guard)}"
    yield Intent(Order.WATCH, deed, target=guard.number)


def _habits(game: Game, guard: Sentry) -> str:
    if guard.round_length > 1:
        habit = f"walk a round of about {-(-guard.round_length // guard.stride)} minutes"
    else:
        habit = "would not leave that post for anything" if guard.holds_post else "keep to a post"
    parts = [habit, f"have Vigilance {guard.vigilance}%"] + ["see in the dark"] * guard.darkvision
    return f"They {listed(parts)}."


def follow(game: Game, who: str) -> Plan:
    """Hangs back as far as the mission allows, for as long as the guard can be seen or heard."""
    guard, goal = guard_called(game, who), game.model.goal
    is_mark = goal.task == Task.TAIL and goal.sentry == guard.number
    deed = f"You keep an eye on {guards_text(game.scenario, [guard.number])}."
    for _ in range(PATIENCE):
        path = travel.in_the_wake_of(game, guard, goal.within if is_mark else TAILING_FEET)
        yield next(travel.walk(game, path), Intent(deed=deed))
        if all(contact.sentry != guard.number for contact in game.senses.contacts()):
            return


def backstab(game: Game, who: str) -> Plan:
    require_hidden(game)
    guard = guard_called(game, who)
    if actions_to_strike(game.model.scene, game.chart.here, guard.square) == CANNOT_STRIKE:
        raise Refusal("You have no clear line from here.")
    yield Intent(Order.STRIKE, target=guard.number)


def distract(game: Game, typed: str) -> Plan:
    require_hidden(game)
    who, _, where = f" {typed} ".partition(" to ")
    guard, scene = guard_called(game, who.strip()), game.model.scene
    if game.senses.feet_to(guard.number) > THROW_FEET:
        raise Refusal(f"That is too far for a throw. Get within {THROW_FEET} ft.")
    if where.strip():
        rooms = travel.known_rooms(game)
        if (name := travel.matching(where.strip(), list(rooms))) is None:
            raise Refusal(f"You know of no room called '{where.strip()}'.")
        lure = game.scenario.plan.areas[rooms[name]].middle
    else:
        from_guard, from_us = scene.distances(guard.square), scene.distances(game.chart.here)
        near = (square for square, feet in enumerate(from_guard) if feet <= THROW_FEET)
        lure = max(near, key=from_us.__getitem__)
    yield Intent(Order.DIVERT, target=guard.number, lure=lure)


def _is_at_goal(game: Game) -> bool:
    return has_arrived(game.model.scene, game.model.goal, game.chart.here)


def steal(game: Game, _: str) -> Plan:
    require_hidden(game)
    if game.model.goal.task != Task.STEAL:
        raise Refusal("There is nothing that you need to steal just now.")
    if (path := travel.to_goal(game)) is None:
        raise Refusal(f"You have yet to get into {game.words.place(game.model.goal.square)}.")
    yield from travel.walk(game, path)
    while game.model.goal.task == Task.STEAL and _is_at_goal(game):
        yield Intent(Order.WORK)


def flee(game: Game, where: str) -> Plan:
    """Unlike hurrying, it does not stop at the next room."""
    way = travel.way_called(game, where)
    if way and not game.chart.bars(way.door):
        yield Flight(game).along(way)
    elif where:
        yield from hurry(game, where)
    elif game.model.is_found or game.senses.contacts():
        yield Flight(game).best()
    else:
        raise Refusal("There is nothing to run from. To give up the job and go, type leave.")


def leave(game: Game, _: str) -> Plan:
    """The job is given up only at the threshold, so that the player may think again on the way."""
    if (path := travel.to_way_out(game, wary=not game.model.is_found)) is None:
        raise Refusal("You have yet to find an open way to the exit.")
    model = game.model

    def give_up_the_job() -> None:
        for member in model.members:
            give_up(model.scene, member)

    steps = travel.walk(game, path, model.is_found) if path[1:] else iter([Intent(Order.WALK)])
    for step in steps:
        if not step.path or step.path[-1] == path[-1]:
            give_up_the_job()
        yield step._replace(leaving=True, deed="" if step.path else "You slip away.")
