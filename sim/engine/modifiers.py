"""The modifiers of a sneaker where it is, against a sentry as it now is."""

from sim.engine.exposure import concealment_of
from sim.engine.figures import SentryRecord, SneakerRecord
from sim.engine.proximity import Instant
from sim.engine.scene import Scene
from sim.engine.surveying import light_on
from sim.rules.conditions import (
    CLIMB_LADDER,
    NOISY_LADDER,
    Light,
    conditions_modifier,
    helps_if_only_heard,
)
from sim.rules.contest import Ladder, build_ladder, stealth_score
from sim.rules.senses import Exposure, Sense
from sim.rules.shared import shared
from sim.rules.sneak import NO_SENTRY_FEET, SneakModifiers, sneak_modifiers
from sim.sentinels import NOBODY


@shared
def table_conditions(scene: Scene, sneaker: SneakerRecord) -> int:
    square = scene.squares[sneaker.spot]
    helps = square.terrain_helps
    if sneaker.made_noise and not square.noisy:  # a square can only be noisy once
        helps -= 1
    if scene.rules.contest and not sneaker.in_view:
        helps = helps_if_only_heard(helps, square.is_open)
    return conditions_modifier(sneaker.light, helps)


@shared
def modifiers_for(scene: Scene, sneaker: SneakerRecord) -> SneakModifiers:
    return sneak_modifiers(
        sneaker.dex,
        sneaker.bonus,
        sneaker.level_bonus,
        sneaker.actions,
        NO_SENTRY_FEET if sneaker.nearest == NOBODY else sneaker.nearest_feet,
        table_conditions(scene, sneaker),
    )


@shared
def is_strained(scene: Scene, sneaker: SneakerRecord) -> bool:
    """Whether it hurried or climbed, so that Athletics could help."""
    for step in range(sneaker.moved + 1):
        if scene.squares[sneaker.path[step]].climb:
            return True
    return sneaker.actions >= 2


@shared
def ladder_for(
    scene: Scene,
    sneaker: SneakerRecord,
    square: int,
    exposure: Exposure,
    alertness: int,
    sneak_result: int,
    athletic: bool,
) -> Ladder:
    at, terrain = scene.squares[square], exposure.terrain
    if exposure.sense != Sense.SMELT:
        if sneaker.made_noise and not at.noisy:
            terrain += NOISY_LADDER
        if athletic and at.climb:
            terrain -= CLIMB_LADDER
    exposure = Exposure(
        exposure.sense, exposure.in_plain_sight, exposure.light_seen,
        exposure.light, terrain, exposure.distance, exposure.gear,
    )  # fmt: skip
    hurrying = sneaker.actions >= 2 and not athletic
    return build_ladder(exposure, alertness, sneaker.armoured, hurrying, sneak_result)


@shared
def stealth_skill(scene: Scene, sneaker: SneakerRecord) -> int:
    """In disguise, it is Deception or half of Mind that is contested."""
    if concealment_of(scene, sneaker).disguised:
        return max(sneaker.deception, sneaker.mind // 2)
    return sneaker.mind


@shared
def score_for(scene: Scene, sneaker: SneakerRecord, ladder: Ladder) -> int:
    return stealth_score(stealth_skill(scene, sneaker), sum(ladder), sneaker.trained)


@shared
def is_dark_and_masked(
    scene: Scene, sneaker: SneakerRecord, sentry: SentryRecord, now: Instant
) -> bool:
    """Where moving silently can do away with the Surprise roll."""
    is_dark = light_on(scene, sneaker, sentry, now) == Light.DARK
    return is_dark and scene.squares[sneaker.path[now.step]].masks_sound
