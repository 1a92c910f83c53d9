"""Goes over the sentries for one sneaker's minute: who was nearest, and who could notice it."""

from sim.engine.exposure import is_lit_by_hand, observer_of
from sim.engine.figures import SentryRecord, SneakerRecord
from sim.engine.illumination import light_at, surroundings_of
from sim.engine.modes import is_on_map
from sim.engine.nearest import MATTERS_WITHIN, could_distance_count, look_farther, measure
from sim.engine.proximity import (
    Instant,
    instant_of,
    is_in_vicinity,
    vicinity_of_leg,
    walked,
)
from sim.engine.scene import Scene, Vicinity, feet_between
from sim.engine.scrutiny import note_scrutiny, reach_of, scrutiny_of
from sim.engine.shortlist import shortlist_if
from sim.engine.state import NO_TICK
from sim.rules.conditions import Light, light_as_seen
from sim.rules.senses import WHOLLY_SAFE, light_to, safety_of
from sim.rules.shared import shared
from sim.sentinels import NO_PATH, NOBODY


@shared
def survey(scene: Scene, sneaker: SneakerRecord) -> None:
    """Fills in the scene's nearness, and the sneaker's nearest sentry and conditions.

    It leaves a shortlist of those to whom the sneaker is exposed.
    """
    vicinity = vicinity_of_leg(scene, sneaker, walked(sneaker), only_in_sight=False)
    candidate_count = _shortlist_vicinity(scene, vicinity)
    sneaker.nearest, sneaker.nearest_feet, sneaker.is_met = NOBODY, NO_PATH, False
    threat_count, viewer, least_safety = 0, NOBODY, WHOLLY_SAFE
    for number in scene.shortlist[:candidate_count]:
        sentry = scene.sentries[number]
        near = measure(scene, sneaker, sentry)
        if near.may_be_seen | (near.feet <= reach_of(scene, sentry)):
            scrutiny = scrutiny_of(scene, sneaker, sentry, scene.rules.notice_range)
            note_scrutiny(scene.nearness[number], scrutiny)
            threat_count = shortlist_if(scene, threat_count, number, scrutiny.tick != NO_TICK)
            sneaker.is_met |= scrutiny.met_tick != NO_TICK
            if scrutiny.seen and safety_of(scrutiny.exposure) < least_safety:
                viewer, least_safety = number, safety_of(scrutiny.exposure)
    if sneaker.nearest_feet >= MATTERS_WITHIN and could_distance_count(scene, sneaker):
        look_farther(scene, sneaker, vicinity)

    sneaker.shortlisted, sneaker.in_view = threat_count, viewer != NOBODY
    if sneaker.in_view and scene.rules.contest:
        _note_conditions(scene, sneaker, viewer, scene.nearness[viewer].exposed_tick)
    elif sneaker.nearest != NOBODY:
        tick = scene.nearness[sneaker.nearest].closest_tick
        _note_conditions(scene, sneaker, sneaker.nearest, tick)
    else:
        sneaker.spot, sneaker.lit = sneaker.square, sneaker.carries_light
        sneaker.light = light_as_seen(light_at(scene, sneaker.square), sneaker.lit, False)


@shared
def _shortlist_vicinity(scene: Scene, vicinity: Vicinity) -> int:
    length = 0
    for number, sentry in enumerate(scene.sentries):
        noted = scene.nearness[number]
        noted.at_least, noted.exposed_tick, noted.met_tick = NO_PATH, NO_TICK, NO_TICK
        if is_on_map(sentry):
            noted.at_least = MATTERS_WITHIN
            is_about = is_in_vicinity(scene, sentry, walked(sentry), vicinity)
            length = shortlist_if(scene, length, number, is_about)
    return length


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
