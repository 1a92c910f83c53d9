"""Pursuers, and whether they reach their quarry or bar its way."""

from sim.engine.actions.movement import take_steps
from sim.engine.codes import Mode, Status
from sim.engine.events import Reached
from sim.engine.garrison.modes import is_suspicious
from sim.engine.garrison.movement import can_reach, plot_for_sentry, stop_sentry_at
from sim.engine.party.groups import stop_group_at
from sim.engine.party.status import gets_out_at
from sim.engine.perception.proximity import (
    MINUTE_START,
    collide,
    instant_of,
    is_narrow,
    ticks_in,
    walked,
)
from sim.engine.state.figures import Sentry, Sneaker
from sim.engine.state.scene import Scene, tell
from sim.engine.state.survey import NO_TICK
from sim.rules.shared import seldom_called, shared
from sim.sentinels import NOBODY


@shared
def pursuit_steps(pursuer: Sentry) -> int:
    """Gives two moves a minute, but for the first move of a chase, which is lost."""
    return pursuer.sheet.stride * (2 if pursuer.minutes_chasing else 1)


@shared
def is_after(scene: Scene, sentry: Sentry, sneaker: Sneaker) -> bool:
    """Says whether a sentry is chasing a sneaker, or one who runs with it."""
    if sentry.quarry == NOBODY:
        return False
    return scene.sneakers[sentry.quarry].turn.leader == sneaker.turn.leader


@shared
def is_pursued(scene: Scene, sneaker: Sneaker) -> bool:
    for sentry in scene.sentries:  # noqa: SIM110 (shared code cannot use a generator)
        if is_after(scene, sentry, sneaker):
            return True
    return False


@shared
def would_catch(scene: Scene, pursuer: Sentry, sneaker: Sneaker, steps: int) -> bool:
    """Says whether a run of so many steps goes through the pursuer, or ends within its reach."""
    start, path = pursuer.turn.path[0], sneaker.turn.path
    if scene.squares[start].in_corridor and start != path[0]:
        for step in range(1, steps + 1):
            if path[step] == start:
                return True
    if gets_out_at(sneaker, path[steps]):
        return False
    return can_reach(scene, pursuer, start, path[steps], pursuit_steps(pursuer))


@seldom_called
def bar_way(scene: Scene, leader: Sneaker) -> None:
    """Stops a group in flight short of the first sentry whom it would run into in a corridor."""
    barrer, last_step, their_step = NOBODY, leader.turn.moved, 0
    for sentry in scene.sentries:
        tick = tick_of_collision(scene, leader, sentry)
        if tick != NO_TICK:
            before = instant_of(leader, sentry, tick - 1)
            if barrer == NOBODY or before.step < last_step:
                barrer, last_step, their_step = sentry.number, before.step, before.other_step
    if barrer != NOBODY:
        block_passage(scene, leader, last_step)
        stop_sentry_at(scene.sentries[barrer], their_step)
        stop_group_at(scene, leader, last_step)
        _reach(scene, scene.sentries[barrer], leader, True)


@seldom_called
def tick_of_collision(scene: Scene, sneaker: Sneaker, sentry: Sentry) -> int:
    """Finds when a sneaker runs into a sentry who would bar its way, or else gives NO_TICK."""
    ours, theirs, before = sneaker.turn.path, sentry.turn.path, MINUTE_START
    is_roused = is_suspicious(sentry) and sentry.mode != Mode.ARMING
    if is_roused and not (sentry.sheet.harmless or sentry.turn.fooled_for or ours[0] == theirs[0]):
        for tick in range(1, ticks_in(walked(sneaker), walked(sentry)) + 1):
            now = instant_of(sneaker, sentry, tick)
            was_here, was_there = ours[before.step], theirs[before.other_step]
            if collide(scene, ours[now.step], theirs[now.other_step], was_here, was_there):
                return tick
            before = now
    return NO_TICK


@seldom_called
def block_passage(scene: Scene, sneaker: Sneaker, step: int) -> None:
    """Keeps sentries from walking through a sneaker who is to stop in a corridor or a doorway.

    Those who had gone by before it came to that step of its path are left alone.
    """
    square, steps = sneaker.turn.path[step], sneaker.turn.moved
    for sentry in scene.sentries:
        turn = sentry.turn
        for their_step in range(turn.moved + 1):
            if turn.path[their_step] == square and (their_step + 1) * steps >= step * turn.moved:
                before, after = max(their_step - 1, 0), min(their_step + 1, turn.moved)
                comes_in = is_narrow(scene, square, turn.path[before])
                if comes_in or is_narrow(scene, square, turn.path[after]):
                    stop_sentry_at(sentry, before)
                    break


@seldom_called
def pursue(scene: Scene, pursuer: Sentry) -> None:
    """Runs after its quarry, and stops on the square next to it if it catches up."""
    quarry, turn = scene.sneakers[pursuer.quarry], pursuer.turn
    turn.pace = pursuit_steps(pursuer)
    plot_for_sentry(scene, pursuer, quarry.square, turn.pace)
    steps = min(turn.plotted, turn.pace)
    is_on_trail = quarry.status == Status.FOUND and not turn.fooled_for
    if is_on_trail and turn.path[steps] == quarry.square:
        steps = max(steps - 1, 0)
        if not gets_out_at(quarry, quarry.square):
            _reach(scene, pursuer, scene.sneakers[quarry.turn.leader], False)
    take_steps(pursuer, steps)


@shared
def _reach(scene: Scene, sentry: Sentry, leader: Sneaker, bars_way: bool) -> None:
    sentry.turn.has_reached = leader.number
    if leader.turn.reached_by == NOBODY:
        leader.turn.reached_by = sentry.number
        tell(scene, Reached(leader.number, sentry.number, bars_way))
