"""What a sneaker does once it is Found."""

from sim.engine.awareness import sense_of_sentry
from sim.engine.codes import Order, Reason
from sim.engine.exposure import exposure_at
from sim.engine.figures import SneakerRecord
from sim.engine.modes import is_awake, is_on_map
from sim.engine.movement import free_steps, plot_away, plot_way
from sim.engine.policies.exploring import plot_by_what_is_known
from sim.engine.proximity import MINUTE_START
from sim.engine.pursuit import is_pursued, would_catch
from sim.engine.scene import Scene, feet_between
from sim.engine.status import gets_out_at, give_up, has_done_tasks
from sim.engine.table_rows import NO_WAY
from sim.rules.senses import Sense, felt_feet
from sim.rules.shared import seldom_called, shared

CLEAR_FEET = 100  # from here on, distance is no hindrance to hiding
HIDING_PATIENCE = 10  # minutes of failing to hide, after which it runs for the way out


@seldom_called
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
    is_safe = _is_safe(scene, sneaker)
    if sneaker.square == sneaker.way_out or not is_safe:
        sneaker.leaving = True
        is_safe = _is_safe(scene, sneaker)
    if not is_safe:
        _run_anywhere(scene, sneaker)
    elif pursued and sneaker.uses_skills and sneaker.deception:
        _consider_false_trail(scene, sneaker)


@shared
def plot_escape(scene: Scene, sneaker: SneakerRecord) -> None:
    sneaker.order, sneaker.reason, sneaker.actions_allowed = Order.WALK, Reason.RUN_OUT, 2
    sneaker.leaving = sneaker.gave_up or has_done_tasks(scene, sneaker)
    sneaker.plotted = 0
    retreat, most = scene.goals[sneaker.retreat], _flight_steps(sneaker)
    if not sneaker.knows_map:
        plot_by_what_is_known(scene, sneaker, retreat, most)
        return
    if _seeks_refuge(sneaker):
        plot_way(scene, sneaker, sneaker.refuge_way, most)
        if sneaker.plotted and _is_safe(scene, sneaker):
            sneaker.reason = Reason.RUN_TO_REFUGE
            return
        sneaker.plotted = 0  # it would be caught there
    plot_way(scene, sneaker, retreat.way, most)


@shared
def _seeks_refuge(sneaker: SneakerRecord) -> bool:
    return sneaker.refuge_way != NO_WAY and sneaker.knows_map and not sneaker.has_reached_refuge


@shared
def _flight_steps(sneaker: SneakerRecord) -> int:
    return (2 + sneaker.free_moves) * sneaker.stride


@shared
def _end_of_run(scene: Scene, sneaker: SneakerRecord) -> int:
    return sneaker.path[free_steps(scene, sneaker, sneaker.plotted)]


@shared
def _can_hide(scene: Scene, sneaker: SneakerRecord) -> bool:
    """Well clear of every sentry, and out of their view."""
    if sneaker.minutes_hiding >= HIDING_PATIENCE or _seeks_refuge(sneaker):
        return False
    least = max(
        0 if sneaker.square == sneaker.way_out else CLEAR_FEET, scene.rules.notice_range + 1
    )
    for sentry in scene.sentries:
        if not is_on_map(sentry):
            continue
        if not sneaker.knows_map:
            if sense_of_sentry(scene, sneaker, sneaker.square, sentry) == Sense.UNNOTICED:
                continue
        feet = feet_between(scene, sneaker.square, sentry.square)
        if felt_feet(feet, is_awake(scene, sentry)) < least:
            return False
        if scene.rules.contest and exposure_at(scene, sneaker, sentry, MINUTE_START, -1).sense:
            return False
    return True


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
