"""What a sentry can make out of a sneaker at one instant."""

from typing import NamedTuple

from sim.engine.figures import SentryRecord, SneakerRecord
from sim.engine.illumination import bearer_lighting, shines_on, surroundings_of
from sim.engine.modes import is_awake, is_on_map, is_suspicious
from sim.engine.proximity import Instant
from sim.engine.scene import Scene, feet_between, line_between, may_be_seen
from sim.maps.lines_of_sight import heading_of_step
from sim.rules.contest import Alertness
from sim.rules.senses import (
    Concealment,
    Exposure,
    Line,
    Observer,
    Surroundings,
    exposure_to,
    felt_feet,
    is_in_front,
    is_in_view,
    is_plain_sight,
    light_to,
)
from sim.rules.shared import shared
from sim.sentinels import NOBODY


class Visibility(NamedTuple):
    in_view: bool
    in_plain_sight: bool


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
    is_faced = looks_at(scene, sneaker, sentry, now, line)
    place = surroundings_at(scene, sneaker, sentry, now, is_faced)
    observer, hidden = observer_of(scene, sentry), concealment_of(scene, sneaker)
    return exposure_to(
        observer, line, is_faced, place, hidden, earshot, scene.rules.distance_ladder
    )


@shared
def looks_at(
    scene: Scene, sneaker: SneakerRecord, sentry: SentryRecord, now: Instant, line: Line
) -> bool:
    """Whether the sentry is turned toward the sneaker, and near enough that this could matter."""
    here = sneaker.path[now.step]
    if not may_be_seen(scene, here, sentry.path[now.other_step], line):
        return False
    return faces(scene, sentry, now.other_step, sentry.plotted, here)


@shared
def surroundings_at(
    scene: Scene, sneaker: SneakerRecord, sentry: SentryRecord, now: Instant, is_faced: bool
) -> Surroundings:
    """Carried lights are slow to find, and count only to one who is looking."""
    lit = is_faced and scene.has_carried_lights and is_lit_by_hand(scene, sneaker, sentry, now)
    return surroundings_of(scene, sneaker.path[now.step], lit, sentry.path[now.other_step])


@shared
def visibility_at(
    scene: Scene, sneaker: SneakerRecord, sentry: SentryRecord, now: Instant, line: Line
) -> Visibility:
    """For one who is weighing a path, and needs no ladder."""
    if not looks_at(scene, sneaker, sentry, now, line):
        return Visibility(False, False)
    observer, hidden = observer_of(scene, sentry), concealment_of(scene, sneaker)
    place = surroundings_at(scene, sneaker, sentry, now, True)
    if not is_in_view(observer, line, True, place, hidden):
        return Visibility(False, False)
    return Visibility(True, is_plain_sight(light_to(observer, line.feet, place), place, hidden))


@shared
def hears(scene: Scene, sentry: SentryRecord, square: int, carries_feet: int) -> bool:
    """Whether a noise on a square reaches it. A sleeper has to be much nearer."""
    if not is_on_map(sentry) or sentry.deaf:
        return False
    feet = feet_between(scene, square, sentry.square)
    return felt_feet(feet, is_awake(scene, sentry)) <= carries_feet


@shared
def make_noise(scene: Scene, square: int, carries_feet: int) -> None:
    """Whoever hears it notices the square, with no roll."""
    for sentry in scene.sentries:
        if hears(scene, sentry, square, carries_feet):
            sentry.noticed = square
