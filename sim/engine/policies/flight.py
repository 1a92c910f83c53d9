"""What a sneaker does once it is Found."""

from sim.engine.codes import Order, Reason
from sim.engine.figures import SneakerRecord
from sim.engine.movement import free_steps, plot_away, plot_way
from sim.engine.pursuit import is_pursued, would_catch
from sim.engine.scene import Scene, feet_between
from sim.engine.skills import nearest_sentry
from sim.engine.status import gets_out_at, give_up, has_done_tasks
from sim.rules.shared import shared
from sim.sentinels import NO_PATH, NOBODY

CLEAR_FEET = 100  # from here on, distance is no hindrance to hiding
HIDING_PATIENCE = 10  # minutes of failing to hide, after which it runs for the way out


@shared
def decide_flight(scene: Scene, sneaker: SneakerRecord) -> None:
    pursued = is_pursued(scene, sneaker)
    if sneaker.minutes_hiding == HIDING_PATIENCE:
        give_up(scene, sneaker)
    plot_escape(scene, sneaker)
    gets_out = gets_out_at(sneaker, _end_of_run(scene, sneaker))
    if not pursued and not gets_out and _can_hide(scene, sneaker):
        sneaker.order, sneaker.reason, sneaker.plotted = Order.KEEP_STILL, Reason.HIDE_AGAIN, 0
        sneaker.minutes_hiding += 1
        return
    # With tasks still to do it stops short of leaving, unless that is its only hope.
    if sneaker.square == sneaker.way_out or not _is_safe(scene, sneaker):
        sneaker.leaving = True
    if pursued and not _is_safe(scene, sneaker):
        _run_anywhere(scene, sneaker)
    elif pursued and sneaker.uses_skills and sneaker.deception:
        _consider_false_trail(scene, sneaker)


@shared
def plot_escape(scene: Scene, sneaker: SneakerRecord) -> None:
    sneaker.order, sneaker.reason, sneaker.actions_allowed = Order.WALK, Reason.RUN_OUT, 2
    sneaker.leaving = sneaker.gave_up or has_done_tasks(scene, sneaker)
    sneaker.plotted = 0
    plot_way(scene, sneaker, scene.goals[sneaker.retreat].way, _flight_steps(sneaker))


@shared
def _flight_steps(sneaker: SneakerRecord) -> int:
    return (2 + sneaker.free_moves) * sneaker.stride


@shared
def _end_of_run(scene: Scene, sneaker: SneakerRecord) -> int:
    return sneaker.path[free_steps(scene, sneaker, sneaker.plotted)]


@shared
def _can_hide(scene: Scene, sneaker: SneakerRecord) -> bool:
    nearest = nearest_sentry(scene, sneaker.square)
    feet = NO_PATH
    if nearest != NOBODY:
        feet = feet_between(scene, sneaker.square, scene.sentries[nearest].square)
    has_room = feet >= CLEAR_FEET or sneaker.square == sneaker.way_out
    return has_room and feet > scene.rules.notice_range and sneaker.minutes_hiding < HIDING_PATIENCE


@shared
def _is_safe(scene: Scene, sneaker: SneakerRecord) -> bool:
    steps = free_steps(scene, sneaker, sneaker.plotted)
    for sentry in scene.sentries:
        if sentry.quarry == sneaker.number and would_catch(scene, sentry, sneaker, steps):
            return False
    return True


@shared
def _run_anywhere(scene: Scene, sneaker: SneakerRecord) -> None:
    """The way out is cut off. Away from some pursuer may do; if not, it makes a break for it."""
    for sentry in scene.sentries:
        if sentry.quarry == sneaker.number:
            plot_away(scene, sneaker, sentry.square, _flight_steps(sneaker))
            if _is_safe(scene, sneaker):
                sneaker.reason = Reason.RUN_AWAY
                return
    plot_escape(scene, sneaker)
    sneaker.leaving = True


@shared
def _consider_false_trail(scene: Scene, sneaker: SneakerRecord) -> None:
    """It costs a move, so it is worth it only at the start of a chase, and with a safe lead."""
    for sentry in scene.sentries:
        if sentry.quarry == sneaker.number and sentry.minutes_chasing:
            return
    full_run = sneaker.plotted
    sneaker.plotted = min(full_run, _flight_steps(sneaker) - sneaker.stride)
    if _is_safe(scene, sneaker) and sneaker.path[full_run] != sneaker.way_out:
        sneaker.order = Order.FALSE_TRAIL
    else:
        sneaker.plotted = full_run
