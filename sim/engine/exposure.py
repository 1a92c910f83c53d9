"""What a sentry can make out of a sneaker: at one instant, and at the worst of a minute."""

from typing import NamedTuple

from sim.engine.figures import SentryRecord, SneakerRecord
from sim.engine.illumination import bearer_lighting, shines_on, surroundings_of
from sim.engine.modes import is_awake, is_on_map, is_suspicious
from sim.engine.proximity import Instant, Leg, collide, instant_at, ticks_in
from sim.engine.scene import Scene, feet_between, line_between
from sim.engine.state import NO_TICK
from sim.maps.lines_of_sight import heading_of_step
from sim.rules.contest import Alertness
from sim.rules.senses import (
    Concealment,
    Exposure,
    Line,
    Observer,
    Sense,
    exposure_to,
    felt_feet,
    is_in_front,
    is_meeting,
    is_more_exposed,
    unnoticed,
)
from sim.rules.shared import shared
from sim.sentinels import NOBODY, NOWHERE


class Scrutiny(NamedTuple):
    """One sentry's, over one minute."""

    exposure: Exposure  # at its worst
    tick: int  # when that was, or NO_TICK
    seen: bool  # at any time
    met_tick: int


@shared
def observer_of(scene: Scene, sentry: SentryRecord) -> Observer:
    awake = is_awake(scene, sentry)
    return Observer(awake, sentry.darkvision, sentry.scent, sentry.blind, sentry.deaf)


@shared
def concealment_of(scene: Scene, sneaker: SneakerRecord) -> Concealment:
    minute = scene.clock.minute
    return Concealment(
        sneaker.unseen,
        sneaker.unheard,
        minute <= sneaker.invisible_until,
        minute <= sneaker.silent_until,
        minute <= sneaker.disguised_until,
    )


@shared
def facing_of(scene: Scene, sentry: SentryRecord, step: int, steps: int) -> tuple[int, int]:
    """East and south, at one step of a path of so many. Both are 0 if it looks all round."""
    if is_suspicious(sentry) or sentry.alertness == Alertness.HIGH_ALERT:
        return 0, 0
    if steps:
        behind, ahead = sentry.path[max(step - 1, 0)], sentry.path[max(step, 1)]
        if behind != ahead:
            return heading_of_step(scene.sight, behind, ahead)
    return sentry.facing_east, sentry.facing_south


@shared
def faces(scene: Scene, sentry: SentryRecord, step: int, steps: int, square: int) -> bool:
    east, south = facing_of(scene, sentry, step, steps)
    x, y, eye = scene.sight.x, scene.sight.y, sentry.path[step]
    return is_in_front(east, south, x[square] - x[eye], y[square] - y[eye])


@shared
def is_lit_by_hand(
    scene: Scene, sneaker: SneakerRecord, sentry: SentryRecord, now: Instant
) -> bool:
    here = sneaker.path[now.step]
    if sneaker.carries_light:
        return True
    if sentry.carries_light and shines_on(scene, sentry.path[now.other_step], here):
        return True
    return bearer_lighting(scene, here, now.tick, now.ticks) != NOBODY


@shared
def exposure_at(
    scene: Scene, sneaker: SneakerRecord, sentry: SentryRecord, now: Instant, earshot: int
) -> Exposure:
    here, there = sneaker.path[now.step], sentry.path[now.other_step]
    line = line_between(scene, here, there)
    is_faced = line.is_clear and faces(scene, sentry, now.other_step, sentry.plotted, here)
    return _exposure_along(scene, sneaker, sentry, now, line, is_faced, earshot)


@shared
def _exposure_along(
    scene: Scene,
    sneaker: SneakerRecord,
    sentry: SentryRecord,
    now: Instant,
    line: Line,
    is_faced: bool,
    earshot: int,
) -> Exposure:
    lit = is_faced and is_lit_by_hand(scene, sneaker, sentry, now)
    place = surroundings_of(scene, sneaker.path[now.step], lit, sentry.path[now.other_step])
    observer, hidden = observer_of(scene, sentry), concealment_of(scene, sneaker)
    return exposure_to(
        observer, line, is_faced, place, hidden, earshot, scene.rules.distance_ladder
    )


@shared
def scrutiny_over(
    scene: Scene,
    sneaker: SneakerRecord,
    leg: Leg,
    sentry: SentryRecord,
    sentry_leg: Leg,
    earshot: int,
) -> Scrutiny:
    worst, worst_tick, seen, met_tick = unnoticed(), NO_TICK, False, NO_TICK
    was_here, was_there = NOWHERE, NOWHERE
    for tick in range(ticks_in(leg, sentry_leg) + 1):
        now = instant_at(leg, sentry_leg, tick)
        here, there = sneaker.path[now.step], sentry.path[now.other_step]
        line = line_between(scene, here, there)
        if line.is_clear or line.feet <= max(earshot, sentry.scent, scene.rules.meeting_range):
            collided = collide(scene, here, there, was_here, was_there)
            is_faced = line.is_clear and faces(scene, sentry, now.other_step, sentry.plotted, here)
            exposure = _exposure_along(scene, sneaker, sentry, now, line, is_faced, earshot)
            seen = seen or exposure.sense == Sense.SEEN
            if is_more_exposed(exposure, worst):
                worst, worst_tick = exposure, tick
            if met_tick == NO_TICK and _meets(scene, sneaker, sentry, now, exposure, collided):
                met_tick = tick
        was_here, was_there = here, there
    return Scrutiny(worst, worst_tick, seen, met_tick)


@shared
def _meets(
    scene: Scene,
    sneaker: SneakerRecord,
    sentry: SentryRecord,
    now: Instant,
    exposure: Exposure,
    collided: bool,
) -> bool:
    rules = scene.rules
    if not (collided or exposure.in_plain_sight or rules.meeting_range):
        return False
    if (
        not rules.meetings
        or not is_awake(scene, sentry)
        or concealment_of(scene, sneaker).disguised
    ):
        return False
    feet = feet_between(scene, sneaker.path[now.step], sentry.path[now.other_step])
    if collided:  # they were face to face, even if this tick finds them past each other
        exposure = _exposure_along(scene, sneaker, sentry, now, Line(0, True), True, -1)
    in_view = exposure.sense == Sense.SEEN
    return is_meeting(
        rules.contest, rules.meeting_range, feet, collided, in_view, exposure.in_plain_sight
    )


@shared
def hears(scene: Scene, sentry: SentryRecord, square: int, carries_feet: int) -> bool:
    """Whether a noise on a square reaches it. A sleeper has to be much nearer."""
    if not is_on_map(sentry) or sentry.deaf:
        return False
    feet = feet_between(scene, square, sentry.square)
    return felt_feet(feet, is_awake(scene, sentry)) <= carries_feet
