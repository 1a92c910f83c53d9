"""The modifiers of a sneaker where it stands, against a sentry as it now is."""

from sim.engine.figures import SentryRecord, SneakerRecord
from sim.engine.scene import Scene
from sim.rules.conditions import (
    CLIMB_LADDER,
    NOISY_LADDER,
    Light,
    conditions_modifier,
    light_as_seen,
    light_ladder,
)
from sim.rules.contest import Ladder, build_ladder
from sim.rules.shared import shared
from sim.rules.sneak import NO_SENTRY_FEET, SneakModifiers, sneak_modifiers
from sim.sentinels import NOBODY


@shared
def light_on(scene: Scene, sneaker: SneakerRecord, darkvision: bool) -> int:
    return light_as_seen(scene.squares[sneaker.spot].light, sneaker.lit, darkvision)


@shared
def adds_noise(scene: Scene, sneaker: SneakerRecord) -> bool:
    """Forcing a door counts as noisy terrain, which a square can only be once."""
    return sneaker.made_noise and not scene.squares[sneaker.spot].noisy


@shared
def table_conditions(scene: Scene, sneaker: SneakerRecord, darkvision: bool) -> int:
    helps = scene.squares[sneaker.spot].terrain_helps - int(adds_noise(scene, sneaker))
    return conditions_modifier(light_on(scene, sneaker, darkvision), helps)


@shared
def modifiers_for(scene: Scene, sneaker: SneakerRecord) -> SneakModifiers:
    alone = sneaker.nearest == NOBODY
    darkvision = not alone and scene.sentries[sneaker.nearest].darkvision
    return sneak_modifiers(
        sneaker.dex,
        sneaker.bonus,
        sneaker.level_bonus,
        sneaker.actions,
        NO_SENTRY_FEET if alone else sneaker.nearest_feet,
        table_conditions(scene, sneaker, darkvision),
    )


@shared
def ladder_for(
    scene: Scene,
    sneaker: SneakerRecord,
    alertness: int,
    darkvision: bool,
    feet: int,
    sneak_result: int,
    athletic: bool,
) -> Ladder:
    square = scene.squares[sneaker.spot]
    terrain = square.terrain_ladder
    if adds_noise(scene, sneaker):
        terrain += NOISY_LADDER
    if athletic and square.climb:
        terrain -= CLIMB_LADDER
    light = light_ladder(light_on(scene, sneaker, darkvision))
    hurrying = sneaker.actions >= 2 and not athletic
    return build_ladder(light, terrain, alertness, sneaker.armoured, hurrying, feet, sneak_result)


@shared
def is_dark_and_masked(scene: Scene, sneaker: SneakerRecord, sentry: SentryRecord) -> bool:
    """Where moving silently can do away with the Surprise roll."""
    dark = light_on(scene, sneaker, sentry.darkvision) == Light.DARK
    return dark and scene.squares[sneaker.spot].masks_sound
