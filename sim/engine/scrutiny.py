"""The most that one sentry can make out of a sneaker over a minute, and whether they meet."""

from typing import NamedTuple

from sim.engine.exposure import (
    concealment_of,
    exposure_at,
    is_lit_by_hand,
    looks_at,
    observer_of,
    surroundings_at,
)
from sim.engine.figures import SentryRecord, SneakerRecord
from sim.engine.illumination import surroundings_of
from sim.engine.proximity import Instant, collide, instant_at, instant_of, ticks_in, walked
from sim.engine.scene import Scene, line_between
from sim.engine.state import NO_TICK, Nearness
from sim.rules.senses import (
    WHOLLY_SAFE,
    Exposure,
    Line,
    Sense,
    can_see,
    exposure_to,
    is_meeting,
    safety_of,
    unnoticed,
)
from sim.rules.shared import shared
from sim.sentinels import NOWHERE


class Scrutiny(NamedTuple):
    exposure: Exposure  # at its worst
    tick: int  # when that was, or NO_TICK
    seen: bool  # at any time
    met_tick: int


@shared
def reach_of(scene: Scene, sentry: SentryRecord) -> int:
    """How far off it can notice someone whom it does not see, or bump into them."""
    rules = scene.rules
    through_door = scene.square_feet + rules.door_muffling
    return max(rules.notice_range, rules.meeting_range, through_door, sentry.scent)


@shared
def scrutiny_of(
    scene: Scene, sneaker: SneakerRecord, sentry: SentryRecord, earshot: int
) -> Scrutiny:
    observer, hidden = observer_of(scene, sentry), concealment_of(scene, sneaker)
    unseen_reach = max(earshot, sentry.scent, scene.rules.meeting_range)
    can_meet = scene.rules.meetings and observer.awake and not hidden.disguised
    least_safety, worst_tick, seen, met_tick = WHOLLY_SAFE, NO_TICK, False, NO_TICK
    was_here, was_there = NOWHERE, NOWHERE
    leg, sentry_leg = walked(sneaker), walked(sentry)
    for tick in range(ticks_in(leg, sentry_leg) + 1):
        now = instant_at(leg, sentry_leg, tick)
        here, there = sneaker.path[now.step], sentry.path[now.other_step]
        line = line_between(scene, here, there)
        collided = collide(scene, here, there, was_here, was_there)
        was_here, was_there = here, there
        is_faced = looks_at(scene, sneaker, sentry, now, line)
        if not (is_faced or line.feet <= unseen_reach or collided):
            continue
        place = surroundings_at(scene, sneaker, sentry, now, is_faced)
        has_distance = scene.rules.distance_ladder
        exposure = exposure_to(observer, line, is_faced, place, hidden, earshot, has_distance)
        seen = seen or exposure.sense == Sense.SEEN
        if safety_of(exposure) < least_safety:
            least_safety, worst_tick = safety_of(exposure), tick
        if can_meet and met_tick == NO_TICK:
            if _meets(scene, sneaker, sentry, now, line.feet, exposure, collided):
                met_tick = tick
    worst = unnoticed()
    if worst_tick != NO_TICK:  # to work it out again is quicker than to carry it through the loop
        worst = exposure_at(
            scene, sneaker, sentry, instant_of(sneaker, sentry, worst_tick), earshot
        )
    return Scrutiny(worst, worst_tick, seen, met_tick)


@shared
def _meets(
    scene: Scene,
    sneaker: SneakerRecord,
    sentry: SentryRecord,
    now: Instant,
    feet: int,
    exposure: Exposure,
    collided: bool,
) -> bool:
    in_view = collided and _sees_face_to_face(scene, sneaker, sentry, now)
    rules = scene.rules
    return is_meeting(
        rules.contest, rules.meeting_range, feet, collided, in_view, exposure.in_plain_sight
    )


@shared
def _sees_face_to_face(
    scene: Scene, sneaker: SneakerRecord, sentry: SentryRecord, now: Instant
) -> bool:
    """As two are who pass in a corridor, even if this tick finds them back to back."""
    here = sneaker.path[now.step]
    place = surroundings_of(scene, here, is_lit_by_hand(scene, sneaker, sentry, now), here)
    is_visible = not concealment_of(scene, sneaker).invisible
    return is_visible and can_see(observer_of(scene, sentry), Line(0, True), place)


@shared
def note_scrutiny(noted: Nearness, scrutiny: Scrutiny) -> None:
    """For companions to share."""
    noted.exposed_tick, noted.met_tick = scrutiny.tick, scrutiny.met_tick
    (
        noted.sense, noted.in_plain_sight, noted.light_seen,
        noted.light, noted.terrain, noted.distance, noted.gear,
    ) = scrutiny.exposure  # fmt: skip


@shared
def noted_exposure(noted: Nearness) -> Exposure:
    return Exposure(
        noted.sense, noted.in_plain_sight, noted.light_seen,
        noted.light, noted.terrain, noted.distance, noted.gear,
    )  # fmt: skip
