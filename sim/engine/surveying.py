"""Goes over the sentries for one sneaker's minute: who was nearest, and who could notice it."""

from sim.engine.exposure import is_lit_by_hand, observer_of, scrutiny_of
from sim.engine.figures import SentryRecord, SneakerRecord
from sim.engine.illumination import light_at, surroundings_of
from sim.engine.modes import is_awake, is_on_map
from sim.engine.proximity import (
    Instant,
    approach,
    in_line_of_leg,
    instant_at,
    may_have_line,
    walked,
)
from sim.engine.scene import Scene, feet_between
from sim.engine.state import NO_TICK
from sim.rules.conditions import Light, light_as_seen
from sim.rules.senses import felt_feet, is_more_exposed, light_to, unnoticed
from sim.rules.shared import shared
from sim.sentinels import NO_PATH, NOBODY


@shared
def survey(scene: Scene, sneaker: SneakerRecord) -> None:
    """Fills in the scene's nearness, and the sneaker's nearest sentry and conditions."""
    nearest_feet = NO_PATH
    for sentry in scene.sentries:
        noted = scene.nearness[sentry.number]
        noted.at_least, noted.exposed_tick, noted.met_tick = NO_PATH, NO_TICK, NO_TICK
        if is_on_map(sentry):
            noted.at_least = feet_between(scene, sneaker.path[0], sentry.path[0])
            nearest_feet = min(nearest_feet, felt_feet(noted.at_least, is_awake(scene, sentry)))
    in_line = in_line_of_leg(scene, sneaker, walked(sneaker), False)

    sneaker.can_be_noticed = sneaker.in_view = False
    nearest, nearest_step = NOBODY, sneaker.moved + 1
    viewer, worst_view = NOBODY, unnoticed()
    for sentry in scene.sentries:
        if not is_on_map(sentry):
            continue
        noted = scene.nearness[sentry.number]
        reach = max(scene.rules.notice_range, scene.rules.meeting_range, sentry.scent)
        if not may_have_line(scene, sentry, walked(sentry), in_line):
            noted.at_least = _least_walk(scene, sneaker, sentry, max(nearest_feet, reach))
            if noted.at_least > max(nearest_feet, reach):
                continue
        near = approach(scene, sneaker, sentry)
        noted.at_least, noted.closest_tick = near.feet, near.tick
        feet = felt_feet(near.feet, is_awake(scene, sentry))
        step = instant_at(walked(sneaker), walked(sentry), near.tick).step
        if feet < NO_PATH and (feet, step) < (nearest_feet, nearest_step):
            nearest, nearest_feet, nearest_step = sentry.number, feet, step
        if near.has_line or near.collide or feet <= reach:
            scrutiny = scrutiny_of(scene, sneaker, sentry, scene.rules.notice_range)
            noted.exposed_tick, noted.met_tick = scrutiny.tick, scrutiny.met_tick
            sneaker.can_be_noticed |= max(scrutiny.tick, scrutiny.met_tick) != NO_TICK
            if scrutiny.seen and is_more_exposed(scrutiny.exposure, worst_view):
                viewer, worst_view = sentry.number, scrutiny.exposure
    sneaker.nearest, sneaker.nearest_feet = nearest, nearest_feet
    sneaker.in_view = viewer != NOBODY
    if sneaker.in_view and scene.rules.contest:
        _note_conditions(scene, sneaker, viewer, scene.nearness[viewer].exposed_tick)
    elif nearest != NOBODY:
        _note_conditions(scene, sneaker, nearest, scene.nearness[nearest].closest_tick)
    else:
        sneaker.spot, sneaker.lit = sneaker.square, sneaker.carries_light
        sneaker.light = light_as_seen(light_at(scene, sneaker.square), sneaker.lit, False)


@shared
def instant_of(sneaker: SneakerRecord, sentry: SentryRecord, tick: int) -> Instant:
    return instant_at(walked(sneaker), walked(sentry), tick)


@shared
def light_on(scene: Scene, sneaker: SneakerRecord, sentry: SentryRecord, now: Instant) -> int:
    """As that sentry would take it."""
    here, there = sneaker.path[now.step], sentry.path[now.other_step]
    place = surroundings_of(scene, here, is_lit_by_hand(scene, sneaker, sentry, now), there)
    return light_to(observer_of(scene, sentry), feet_between(scene, here, there), place)


@shared
def _note_conditions(scene: Scene, sneaker: SneakerRecord, number: int, tick: int) -> None:
    sentry = scene.sentries[number]
    now = instant_of(sneaker, sentry, tick)
    sneaker.spot = sneaker.path[now.step]
    if scene.rules.contest and not sneaker.in_view:
        sneaker.light, sneaker.lit = Light.DARK, False
    else:
        sneaker.light = light_on(scene, sneaker, sentry, now)
        sneaker.lit = is_lit_by_hand(scene, sneaker, sentry, now)


@shared
def _least_walk(scene: Scene, sneaker: SneakerRecord, sentry: SentryRecord, feet: int) -> int:
    """With no line between them, they cannot have come closer than this and ended up so.

    It looks only as hard as it takes to tell whether that is over `feet`.
    """
    at_first = scene.nearness[sentry.number].at_least
    travelled = sneaker.travelled + sentry.travelled
    if at_first - travelled > feet:
        return at_first - travelled
    return (at_first + feet_between(scene, sneaker.square, sentry.square) - travelled) // 2
