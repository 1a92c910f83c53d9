"""How close sentries would seem to come to a sneaker, on a path that it is weighing."""

from typing import NamedTuple

from sim.engine.exposure import visibility_at
from sim.engine.figures import SentryRecord, SneakerRecord
from sim.engine.modes import is_awake
from sim.engine.movement import (
    free_steps,
    minute_steps,
    steps_ahead,
)
from sim.engine.policies.sentry import is_at_post
from sim.engine.proximity import (
    Instant,
    Leg,
    collide,
    end_of,
    instant_at,
    is_in_vicinity,
    ticks_in,
    vicinity_of_leg,
)
from sim.engine.scene import Scene, Vicinity, feet_between, line_between, may_be_seen
from sim.rules.conditions import Light
from sim.rules.senses import Line, is_meeting
from sim.rules.shared import shared
from sim.sentinels import NO_PATH, NOWHERE

NEARER_IN_VIEW = 3  # times as close as it would feel out of view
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
    seen_from: Vicinity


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
    looks_on = stays_there or is_committed
    ours_next = _showing(scene, sneaker, Leg(now, steps - now)) if looks_on else ours
    least = wanted.enough
    for number in scene.shortlist[: sneaker.shortlisted]:
        sentry = scene.sentries[number]
        if is_at_post(sentry):
            if stays_there and is_awake(scene, sentry):
                halt = Showing(Leg(now, 0), ours_next.seen_from)
                felt = _felt(scene, sneaker, halt, sentry, Leg(0, 0), Stakes(wanted.to_beat, least))
                least = min(least, max(felt, PLAINLY_SEEN))
            continue
        theirs = min(sentry.plotted, sentry.pace)
        least = _felt(scene, sneaker, ours, sentry, Leg(0, theirs), Stakes(wanted.to_beat, least))
        if least > wanted.to_beat and looks_on:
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
    return Showing(leg, vicinity_of_leg(scene, sneaker, leg, only_in_sight=True))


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
    at_first = feet_between(scene, sneaker.path[leg.first], sentry.path[sentry_leg.first])
    at_last = feet_between(scene, end_of(sneaker, leg), end_of(sentry, sentry_leg))
    felt = min(stakes.enough, at_first, at_last)
    if felt <= stakes.to_beat:
        return felt
    is_near = _may_pass_within(scene, felt, at_first + at_last, leg.steps + sentry_leg.steps)
    if is_near | is_in_vicinity(scene, sentry, sentry_leg, showing.seen_from):
        return min(felt, _felt_on_the_way(scene, sneaker, leg, sentry, sentry_leg, is_near))
    return felt


@shared
def _may_pass_within(scene: Scene, feet: int, first_and_last: int, steps: int) -> bool:
    """Or else near enough to meet, with a door between them at the start and at the end."""
    meeting_feet = scene.rules.meeting_range + scene.rules.door_muffling + 1
    return first_and_last - steps * scene.square_feet < 2 * max(feet, meeting_feet)


@shared
def _felt_on_the_way(
    scene: Scene,
    sneaker: SneakerRecord,
    leg: Leg,
    sentry: SentryRecord,
    sentry_leg: Leg,
    is_near: bool,
) -> int:
    """Unless they are near, all that counts is being seen."""
    closest, felt, was_here, was_there = NO_PATH, NO_PATH, NOWHERE, NOWHERE
    for tick in range(ticks_in(leg, sentry_leg) + 1):
        now = instant_at(leg, sentry_leg, tick)
        here, there = sneaker.path[now.step], sentry.path[now.other_step]
        line = line_between(scene, here, there)
        if collide(scene, here, there, was_here, was_there) and is_near:
            return MEETS_NOW
        closest, was_here, was_there = min(closest, line.feet), here, there
        if may_be_seen(scene, here, there, line):
            felt = min(felt, _felt_in_view(scene, sneaker, sentry, now, line))
    if not is_near:
        return felt
    is_met = scene.rules.meeting_range > 0 and closest <= scene.rules.meeting_range
    return MEETS_NOW if is_met else min(felt, closest)


@shared
def _felt_in_view(
    scene: Scene, sneaker: SneakerRecord, sentry: SentryRecord, now: Instant, line: Line
) -> int:
    rules, seen = scene.rules, visibility_at(scene, sneaker, sentry, now, line)
    if not seen.in_view or not (rules.contest or rules.meeting_range):
        return NO_PATH
    if rules.meetings and is_meeting(
        rules.contest, rules.meeting_range, line.feet, False, True, seen.in_plain_sight
    ):
        return MEETS_NOW
    if seen.in_plain_sight:
        return PLAINLY_SEEN
    return line.feet // NEARER_IN_VIEW if rules.contest else NO_PATH
