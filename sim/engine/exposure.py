"""What a sentry can make out of a sneaker: at one instant, and at the worst of a minute."""

from typing import NamedTuple

from sim.engine.figures import SentryRecord, SneakerRecord
from sim.engine.illumination import bearer_lighting, shines_on, surroundings_of
from sim.engine.modes import is_awake, is_on_map, is_suspicious
from sim.engine.proximity import Instant, Leg, collide, instant_at, ticks_in, walked
from sim.engine.scene import Scene, feet_between, line_between
from sim.engine.state import NO_TICK
from sim.maps.lines_of_sight import heading_of_step
from sim.rules.contest import Alertness
from sim.rules.senses import (
    FARTHEST_SIGHT,
    Concealment,
    Exposure,
    Line,
    Observer,
    Sense,
    Surroundings,
    can_see,
    exposure_to,
    felt_feet,
    is_in_front,
    is_in_view,
    is_meeting,
    is_more_exposed,
    is_plain_sight,
    light_to,
    sight_range,
    unnoticed,
)
from sim.rules.shared import shared
from sim.sentinels import NO_PATH, NOBODY, NOWHERE


class Scrutiny(NamedTuple):
    """One sentry's, over one minute."""

    exposure: Exposure  # at its worst
    tick: int  # when that was, or NO_TICK
    seen: bool  # at any time
    met_tick: int


class BestView(NamedTuple):
    """What one sentry would see of a sneaker, over one minute."""

    feet: int  # the least at which it has it in view, or NO_PATH
    is_plain: bool  # whether that is ever plain sight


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
    line = line_between(scene, sneaker.path[now.step], sentry.path[now.other_step])
    place, is_faced = _view_of(scene, sneaker, sentry, now, line)
    observer, hidden = observer_of(scene, sentry), concealment_of(scene, sneaker)
    return exposure_to(
        observer, line, is_faced, place, hidden, earshot, scene.rules.distance_ladder
    )


@shared
def _view_of(
    scene: Scene, sneaker: SneakerRecord, sentry: SentryRecord, now: Instant, line: Line
) -> tuple[Surroundings, bool]:
    """The sneaker's surroundings, and whether the sentry is looking their way."""
    here, there = sneaker.path[now.step], sentry.path[now.other_step]
    is_faced = line.is_clear and faces(scene, sentry, now.other_step, sentry.plotted, here)
    lit = is_faced and scene.has_carried_lights and is_lit_by_hand(scene, sneaker, sentry, now)
    return surroundings_of(scene, here, lit, there), is_faced


@shared
def scrutiny_of(
    scene: Scene, sneaker: SneakerRecord, sentry: SentryRecord, earshot: int
) -> Scrutiny:
    leg, sentry_leg = walked(sneaker), walked(sentry)
    observer, hidden = observer_of(scene, sentry), concealment_of(scene, sneaker)
    reach = max(earshot, sentry.scent, scene.rules.meeting_range)
    can_meet = scene.rules.meetings and observer.awake and not hidden.disguised
    worst, worst_tick, seen, met_tick = unnoticed(), NO_TICK, False, NO_TICK
    was_here, was_there = NOWHERE, NOWHERE
    for tick in range(ticks_in(leg, sentry_leg) + 1):
        now = instant_at(leg, sentry_leg, tick)
        here, there = sneaker.path[now.step], sentry.path[now.other_step]
        line = line_between(scene, here, there)
        collided = collide(scene, here, there, was_here, was_there)
        was_here, was_there = here, there
        if line.feet > reach and not collided:
            if not line.is_clear or line.feet > farthest_seen(scene, here, sentry.darkvision):
                continue
            if not faces(scene, sentry, now.other_step, sentry.plotted, here):
                continue
        place, is_faced = _view_of(scene, sneaker, sentry, now, line)
        has_distance = scene.rules.distance_ladder
        exposure = exposure_to(observer, line, is_faced, place, hidden, earshot, has_distance)
        seen = seen or exposure.sense == Sense.SEEN
        if is_more_exposed(exposure, worst):
            worst, worst_tick = exposure, tick
        if can_meet and met_tick == NO_TICK:
            if _meets(scene, sneaker, sentry, now, line.feet, exposure, collided):
                met_tick = tick
    return Scrutiny(worst, worst_tick, seen, met_tick)


@shared
def best_view_over(
    scene: Scene, sneaker: SneakerRecord, leg: Leg, sentry: SentryRecord, sentry_leg: Leg
) -> BestView:
    """For one who is weighing a path, and needs no ladder."""
    observer, hidden = observer_of(scene, sentry), concealment_of(scene, sneaker)
    feet, is_plain = NO_PATH, False
    for tick in range(ticks_in(leg, sentry_leg) + 1):
        now = instant_at(leg, sentry_leg, tick)
        here = sneaker.path[now.step]
        line = line_between(scene, here, sentry.path[now.other_step])
        if line.is_clear and line.feet <= farthest_seen(scene, here, sentry.darkvision):
            place, is_faced = _view_of(scene, sneaker, sentry, now, line)
            if is_in_view(observer, line, is_faced, place, hidden):
                feet = min(feet, line.feet)
                is_plain |= is_plain_sight(light_to(observer, line.feet, place), place, hidden)
    return BestView(feet, is_plain)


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
def hears(scene: Scene, sentry: SentryRecord, square: int, carries_feet: int) -> bool:
    """Whether a noise on a square reaches it. A sleeper has to be much nearer."""
    if not is_on_map(sentry) or sentry.deaf:
        return False
    feet = feet_between(scene, square, sentry.square)
    return felt_feet(feet, is_awake(scene, sentry)) <= carries_feet


@shared
def farthest_seen(scene: Scene, square: int, darkvision: int) -> int:
    """At most. This quick look at the light saves weighing most instants."""
    if scene.has_carried_lights:
        return FARTHEST_SIGHT
    feet = sight_range(scene.squares[square].light)
    return max(feet, darkvision) if darkvision else feet
