"""Keeping out of the way, and out of the view, of sentries on the move."""

from typing import NamedTuple

from sim.engine.awareness import FOOTSTEPS_FEET, sees_square, sense_of_sentry
from sim.engine.codes import Order, Reason
from sim.engine.exposure import best_view_over
from sim.engine.figures import SentryRecord, SneakerRecord
from sim.engine.modes import is_awake, is_on_map, is_suspicious
from sim.engine.movement import copy_steps, free_steps, plot_away, plot_way
from sim.engine.policies.exploring import note_post
from sim.engine.policies.sentry import is_at_post
from sim.engine.proximity import Leg, approach_over, in_line_of_leg, may_have_line
from sim.engine.scene import InLine, Scene, feet_between, line_between
from sim.engine.table_rows import NOOK_WAY
from sim.rules.conditions import Light
from sim.rules.contest import carries
from sim.rules.senses import Sense, is_meeting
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


class Stakes(NamedTuple):
    """The clearances that are worth telling apart."""

    to_beat: int
    enough: int


class Showing(NamedTuple):
    """A leg of a sneaker's path, and from where it might be seen on that."""

    leg: Leg
    in_line: InLine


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
def peek_ahead(scene: Scene, sneaker: SneakerRecord, mover: int) -> int:
    """Before it steps into bright light, and so can be seen from afar, it looks for patrols.

    Returns the mover that it knew of already, or else one that it spots.
    """
    for step in range(1, min(sneaker.plotted, minute_steps(sneaker)) + 1):
        square = sneaker.path[step]
        if scene.squares[square].light != Light.BRIGHT and not sneaker.carries_light:
            continue
        for sentry in scene.sentries:
            noted = scene.nearness[sentry.number]
            if is_on_map(sentry) and not noted.perceived and not is_at_post(sentry):
                noted.perceived = sees_square(scene, sneaker, square, sentry.square)
                noted.at_least = feet_between(scene, sneaker.square, sentry.square)
                if noted.perceived and mover == NOBODY:
                    mover = sentry.number
    return mover


@shared
def clearance(scene: Scene, sneaker: SneakerRecord, stays_there: bool, wanted: Stakes) -> int:
    """How close the sentries on the move would seem to come, if the sneaker took the path plotted.

    If it is to stay there, the next minute counts too, and so do posts. If not, it will get to
    think again, unless it would be trapped in a corridor or stranded in the open.
    """
    steps = free_steps(scene, sneaker, steps_ahead(sneaker))
    now = min(steps, minute_steps(sneaker))
    end = scene.squares[sneaker.path[now]]
    is_committed = end.in_corridor or end.is_open or end.light == Light.BRIGHT
    ours = _showing(scene, sneaker, Leg(0, now))
    ours_next = _showing(scene, sneaker, Leg(now, steps - now))
    least = wanted.enough
    for sentry in scene.sentries:
        if not scene.nearness[sentry.number].perceived:
            continue
        if is_at_post(sentry):
            if stays_there and is_awake(scene, sentry):
                halt = Showing(Leg(now, 0), ours_next.in_line)
                felt = _felt(scene, sneaker, halt, sentry, Leg(0, 0), Stakes(wanted.to_beat, least))
                least = min(least, max(felt, PLAINLY_SEEN))
            continue
        theirs = min(sentry.plotted, sentry.pace)
        least = _felt(scene, sneaker, ours, sentry, Leg(0, theirs), Stakes(wanted.to_beat, least))
        if least > wanted.to_beat and (stays_there or is_committed):
            their_next = Leg(theirs, min(sentry.plotted - theirs, sentry.pace))
            stakes = Stakes(wanted.to_beat, least if stays_there else 0)
            felt = _felt(scene, sneaker, ours_next, sentry, their_next, stakes)
            if felt < stakes.enough:
                least = min(least, max(felt, MEETS_NEXT))
        if least <= wanted.to_beat:
            break
    return least


@shared
def _showing(scene: Scene, sneaker: SneakerRecord, leg: Leg) -> Showing:
    return Showing(leg, in_line_of_leg(scene, sneaker, leg, True))


@shared
def _felt(
    scene: Scene,
    sneaker: SneakerRecord,
    showing: Showing,
    sentry: SentryRecord,
    sentry_leg: Leg,
    stakes: Stakes,
) -> int:
    """How close they would seem to come, as exactly as the stakes call for.

    A sneaker judges by where they would begin and end, and looks closer only if that is near.
    """
    leg = showing.leg
    last, their_last = leg.first + leg.steps, sentry_leg.first + sentry_leg.steps
    at_first = feet_between(scene, sneaker.path[leg.first], sentry.path[sentry_leg.first])
    at_last = feet_between(scene, sneaker.path[last], sentry.path[their_last])
    walking = (leg.steps + sentry_leg.steps) * scene.square_feet
    nearest_in_between = (at_first + at_last - walking) // 2
    felt = min(stakes.enough, at_first, at_last)
    if felt <= stakes.to_beat:
        return felt
    may_see = may_have_line(scene, sentry, sentry_leg, showing.in_line)
    if nearest_in_between < max(felt, scene.rules.meeting_range + scene.rules.door_muffling + 1):
        near = approach_over(scene, sneaker, leg, sentry, sentry_leg)
        if near.collide or 0 < scene.rules.meeting_range >= near.feet:
            return MEETS_NOW
        felt = min(felt, near.feet)
        may_see = may_see and near.has_line
    if may_see and felt > stakes.to_beat and (scene.rules.contest or scene.rules.meeting_range):
        felt = min(felt, _felt_in_view(scene, sneaker, leg, sentry, sentry_leg))
    return felt


@shared
def _felt_in_view(
    scene: Scene, sneaker: SneakerRecord, leg: Leg, sentry: SentryRecord, sentry_leg: Leg
) -> int:
    view = best_view_over(scene, sneaker, leg, sentry, sentry_leg)
    if view.feet == NO_PATH:
        return NO_PATH
    rules = scene.rules
    if rules.meetings and is_meeting(
        rules.contest, rules.meeting_range, view.feet, False, True, view.is_plain
    ):
        return MEETS_NOW
    if view.is_plain:
        return PLAINLY_SEEN
    return view.feet // NEARER_IN_VIEW if rules.contest else NO_PATH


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
    going = clearance(scene, sneaker, False, Stakes(MEETS_NOW, comfort))
    if going >= comfort or sneaker.minutes_yielded >= DESPERATION:
        return False

    # Yielding has to gain this much, which it cannot if the mover is nearer than that already.
    to_beat = going if going < bearable else min(going + WORTHWHILE, comfort) - 1
    if scene.nearness[mover.number].at_least <= to_beat:
        return False

    planned = sneaker.plotted
    copy_steps(sneaker.path, scene.spare_path, planned)
    may_lose_ground = is_suspicious(mover) or mover.number == sneaker.target
    best, best_clearance = Reason.GOAL, to_beat
    for option in (Reason.LET_PASS, Reason.STEP_ASIDE, Reason.BACK_OFF):
        if option != Reason.BACK_OFF or may_lose_ground or best_clearance < 0:
            _plot_yielding(scene, sneaker, option, mover)
            if sneaker.plotted == 0 and option != Reason.LET_PASS:
                continue  # there is nowhere to go, and keeping still has been weighed
            yielding = clearance(scene, sneaker, True, Stakes(best_clearance, comfort))
            if yielding > best_clearance:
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
