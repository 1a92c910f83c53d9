"""Keeping out of the way, and out of the view, of sentries on the move."""

from sim.engine.awareness import FOOTSTEPS_FEET, sense_of_sentry
from sim.engine.codes import Order, Reason
from sim.engine.exposure import scrutiny_over
from sim.engine.figures import SentryRecord, SneakerRecord
from sim.engine.modes import is_awake, is_on_map, is_suspicious
from sim.engine.movement import copy_steps, free_steps, plot_away, plot_way
from sim.engine.policies.exploring import note_post
from sim.engine.policies.sentry import is_at_post
from sim.engine.proximity import Leg, approach_over
from sim.engine.scene import Scene, line_between
from sim.engine.state import NO_TICK
from sim.engine.table_rows import NOOK_WAY
from sim.rules.conditions import Light
from sim.rules.contest import carries
from sim.rules.senses import Sense
from sim.rules.shared import shared
from sim.sentinels import NO_PATH, NOBODY

# One who knows the map hears footsteps, and can think again as it makes a move toward them.
EARSHOT = FOOTSTEPS_FEET + 60
COMFORT = 70  # feet at which a patrol is not worth waiting for
WORTHWHILE = 40  # feet of clearance that yielding must gain, unless it gains comfort
NEARER_IN_VIEW = 3  # times as close as it would feel out of view
# Minutes of yielding with no ground gained. After each, less is enough to deter it.
PATIENCE = 4  # then only plain sight or a collision
LONG_PATIENCE = 12  # then only a collision
DESPERATION = 30  # then nothing
# Clearances that are worse than any distance.
PLAINLY_SEEN = -1
MEETS_NEXT = -2
MEETS_NOW = -3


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
    return sentry.path[min(sentry.plotted, sentry.pace)]


@shared
def look_around(scene: Scene, sneaker: SneakerRecord) -> int:
    """Marks the sentries that it knows to be near. Returns the one on the move who matters most."""
    mover, mover_feet = NOBODY, NO_PATH
    sneaker.is_overheard = False
    for sentry in scene.sentries:
        noted = scene.nearness[sentry.number]
        noted.perceived = False
        if not is_on_map(sentry):
            continue
        line = line_between(scene, sneaker.square, sentry.square)
        if line.feet > EARSHOT and not line.is_clear:
            continue
        if not sneaker.knows_map or line.feet > EARSHOT:
            if sense_of_sentry(scene, sneaker, sneaker.square, sentry) == Sense.UNNOTICED:
                continue
        noted.perceived, noted.at_least = True, line.feet
        sneaker.is_overheard |= line.feet <= carries(scene.rules.notice_range, True)
        if is_at_post(sentry):
            if not sneaker.knows_map:
                note_post(scene, sneaker, sentry)
            continue
        feet = line.feet - (EARSHOT if is_suspicious(sentry) else 0)
        if feet < mover_feet:
            mover, mover_feet = sentry.number, feet
    return mover


@shared
def clearance(scene: Scene, sneaker: SneakerRecord, stays_there: bool) -> int:
    """How close the sentries on the move would seem to come, if the sneaker took the path plotted.

    If it is to stay there, the next minute counts too, and so do posts. If not, it will get to
    think again, unless it would be trapped in a corridor or stranded in the open.
    """
    steps = free_steps(scene, sneaker, steps_ahead(sneaker))
    now = min(steps, minute_steps(sneaker))
    end = scene.squares[sneaker.path[now]]
    is_committed = end.in_corridor or end.is_open or end.light == Light.BRIGHT
    least = NO_PATH
    for sentry in scene.sentries:
        if not scene.nearness[sentry.number].perceived:
            continue
        if is_at_post(sentry):
            if stays_there and is_awake(scene, sentry):
                least = min(least, _felt(scene, sneaker, Leg(now, 0), sentry, Leg(0, 0), 0))
            continue
        theirs = min(sentry.plotted, sentry.pace)
        least = min(least, _felt(scene, sneaker, Leg(0, now), sentry, Leg(0, theirs), MEETS_NOW))
        if stays_there or is_committed:
            their_next = Leg(theirs, min(sentry.plotted - theirs, sentry.pace))
            felt = _felt(scene, sneaker, Leg(now, steps - now), sentry, their_next, MEETS_NEXT)
            if felt < 0 or stays_there:
                least = min(least, felt)
    return least


@shared
def _felt(
    scene: Scene,
    sneaker: SneakerRecord,
    leg: Leg,
    sentry: SentryRecord,
    sentry_leg: Leg,
    if_they_meet: int,
) -> int:
    near = approach_over(scene, sneaker, leg, sentry, sentry_leg)
    if near.collide or 0 < scene.rules.meeting_range >= near.feet:
        return if_they_meet
    if not near.has_line or not (scene.rules.contest or scene.rules.meeting_range):
        return near.feet
    scrutiny = scrutiny_over(scene, sneaker, leg, sentry, sentry_leg, -1)
    if scrutiny.met_tick != NO_TICK:
        return min(if_they_meet, PLAINLY_SEEN)
    if scrutiny.exposure.in_plain_sight:
        return PLAINLY_SEEN
    return near.feet // NEARER_IN_VIEW if scrutiny.seen and scene.rules.contest else near.feet


@shared
def _least_bearable(scene: Scene, sneaker: SneakerRecord, comfort: int) -> int:
    """Brushing past a sentry may be the only way on. Standing there to be walked into never is."""
    if not free_steps(scene, sneaker, 1):
        return min(comfort, scene.square_feet)
    return 0 if sneaker.minutes_yielded < LONG_PATIENCE else PLAINLY_SEEN


@shared
def give_way(scene: Scene, sneaker: SneakerRecord, mover: SentryRecord, comfort: int) -> bool:
    """Weighs the path plotted against waiting, stepping aside and backing off.

    Returns whether one of those was better, and is now the order.
    """
    bearable = _least_bearable(scene, sneaker, comfort)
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
    if option == Reason.STEP_ASIDE and sneaker.knows_map:
        plot_way(scene, sneaker, NOOK_WAY, steps_ahead(sneaker))
    elif option == Reason.BACK_OFF:
        plot_away(scene, sneaker, mover.square, steps_ahead(sneaker))
