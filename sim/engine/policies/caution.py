"""Keeping out of the way of sentries on the move."""

from sim.engine.codes import Order, Reason
from sim.engine.figures import SentryRecord, SneakerRecord
from sim.engine.modes import is_on_map, is_suspicious
from sim.engine.movement import copy_steps, free_steps, plot_away, plot_way
from sim.engine.policies.sentry import is_at_post
from sim.engine.proximity import Leg, approach_over
from sim.engine.scene import Scene, feet_between
from sim.engine.table_rows import NOOK_WAY
from sim.rules.contest import Alertness
from sim.rules.shared import shared
from sim.sentinels import NO_PATH, NOBODY

# A sneaker sees or hears a sentry 120 ft off, and can think again as it makes a move toward it.
EARSHOT = 180
COMFORT = 70  # feet at which a patrol is not worth waiting for
WORTHWHILE = 40  # feet of clearance that yielding must gain, unless it gains comfort
PATIENCE = 4  # minutes of yielding to patrols with no ground gained; then only a collision deters
DESPERATION = 30  # and after these, nothing does
MEETS_NOW = -2  # clearances that are worse than any distance
MEETS_NEXT = -1


@shared
def minute_steps(sneaker: SneakerRecord) -> int:
    return sneaker.group_stride * (2 if sneaker.hurried else 1)


@shared
def steps_ahead(sneaker: SneakerRecord) -> int:
    """This minute's walk and one more move: as far as a sneaker looks."""
    return minute_steps(sneaker) + sneaker.group_stride


@shared
def clear_of_meeting(scene: Scene, feet: int) -> int:
    """This distance, or the least that the rule set does not call a meeting."""
    return max(feet, scene.rules.meeting_range + scene.square_feet)


@shared
def bound_for(sentry: SentryRecord) -> int:
    """The square on which it means to end this minute."""
    return sentry.path[min(sentry.plotted, sentry.stride)]


@shared
def look_around(scene: Scene, sneaker: SneakerRecord) -> int:
    """Marks the sentries that it sees or hears, and returns the nearest that is on the move."""
    nearest, nearest_feet = NOBODY, EARSHOT + 1
    for sentry in scene.sentries:
        feet = feet_between(scene, sneaker.square, sentry.square)
        scene.nearness[sentry.number].perceived = feet <= EARSHOT and is_on_map(sentry)
        if (
            scene.nearness[sentry.number].perceived
            and feet < nearest_feet
            and not is_at_post(sentry)
        ):
            nearest, nearest_feet = sentry.number, feet
    return nearest


@shared
def clearance(scene: Scene, sneaker: SneakerRecord, stays_there: bool) -> int:
    """How close the sentries on the move would come, if the sneaker took the path plotted.

    If it is to stay there, the next minute counts too, and so do posts. If not, it will get to
    think again, unless it would be trapped in a corridor.
    """
    steps = free_steps(scene, sneaker, steps_ahead(sneaker))
    now = min(steps, minute_steps(sneaker))
    in_corridor = scene.squares[sneaker.path[now]].in_corridor
    least = NO_PATH
    for sentry in scene.sentries:
        if not scene.nearness[sentry.number].perceived:
            continue
        if is_at_post(sentry):
            if stays_there and sentry.alertness != Alertness.ASLEEP:
                least = min(least, feet_between(scene, sneaker.path[now], sentry.square))
            continue
        theirs = min(sentry.plotted, sentry.stride)
        near = approach_over(scene, sneaker, Leg(0, now), sentry, Leg(0, theirs))
        least = min(least, MEETS_NOW if near.met else near.feet)
        if stays_there or in_corridor:
            their_next = Leg(theirs, min(sentry.plotted - theirs, sentry.stride))
            near = approach_over(scene, sneaker, Leg(now, steps - now), sentry, their_next)
            if near.met or stays_there:
                least = min(least, MEETS_NEXT if near.met else near.feet)
    return least


@shared
def give_way(scene: Scene, sneaker: SneakerRecord, mover: SentryRecord, comfort: int) -> bool:
    """Weighs the path plotted against waiting, stepping aside and backing off.

    Returns whether one of those was better, and is now the order.
    """
    # Brushing past a sentry may be the only way on. Standing there to be walked into never is.
    bearable = 0 if free_steps(scene, sneaker, 1) else min(comfort, scene.square_feet)
    if is_suspicious(mover) and comfort:  # keeping still is no use against a searcher in range
        comfort = max(comfort, scene.rules.notice_range + scene.square_feet)
    elif sneaker.minutes_yielded >= PATIENCE:
        comfort = bearable
    going = clearance(scene, sneaker, False)
    if going >= comfort or sneaker.minutes_yielded >= DESPERATION:
        return False

    planned = sneaker.plotted
    copy_steps(sneaker.path, scene.spare_path, planned)
    may_lose_ground = is_suspicious(mover) or mover.number == sneaker.target
    best, best_clearance = Reason.GOAL, going
    for option in (Reason.LET_PASS, Reason.STEP_ASIDE, Reason.BACK_OFF):
        if option != Reason.BACK_OFF or may_lose_ground or best_clearance < 0:
            _plot_yielding(scene, sneaker, option, mover)
            yielding = clearance(scene, sneaker, True)
            is_worthwhile = going < bearable or yielding >= min(going + WORTHWHILE, comfort)
            if is_worthwhile and yielding > best_clearance:
                best, best_clearance = option, yielding
        if best_clearance >= comfort:
            break
    if best == Reason.GOAL:
        copy_steps(scene.spare_path, sneaker.path, planned)
        sneaker.plotted = planned
        return False
    _plot_yielding(scene, sneaker, best, mover)
    sneaker.order = Order.WALK if sneaker.plotted else Order.KEEP_STILL
    sneaker.reason, sneaker.target = best, mover.number
    sneaker.minutes_yielded += 1
    return True


@shared
def _plot_yielding(
    scene: Scene, sneaker: SneakerRecord, option: Reason, mover: SentryRecord
) -> None:
    sneaker.plotted = 0
    if option == Reason.STEP_ASIDE:
        plot_way(scene, sneaker, NOOK_WAY, steps_ahead(sneaker))
    elif option == Reason.BACK_OFF:
        plot_away(scene, sneaker, mover.square, steps_ahead(sneaker))
