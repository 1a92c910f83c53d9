"""The d100 Stealth contest, and its ladder of difficulty."""

from enum import IntEnum
from typing import NamedTuple

from sim.rules.senses import Exposure, Sense
from sim.rules.shared import shared

CRITICAL = 1
BLUNDER = 100
TOP_RUNG = 50
ARMOUR = -10
HURRYING = -20
UNTRAINED = -20


class Alertness(IntEnum):
    ASLEEP = 0
    DISTRACTED = 1
    NORMAL = 2
    ALERT = 3
    HIGH_ALERT = 4


class Ladder(NamedTuple):
    light: int
    terrain: int
    attention: int
    armour: int
    hurrying: int
    distance: int
    sneak_result: int
    gear: int


@shared
def attention_ladder(alertness: int) -> int:
    if alertness == Alertness.ASLEEP:
        return 40
    if alertness == Alertness.DISTRACTED:
        return 20
    if alertness == Alertness.NORMAL:
        return 0
    return -20 if alertness == Alertness.ALERT else -30


@shared
def build_ladder(
    exposure: Exposure, alertness: int, armoured: bool, hurrying: bool, sneak_result: int
) -> Ladder:
    return Ladder(
        light=exposure.light,
        terrain=exposure.terrain,
        attention=attention_ladder(alertness),
        armour=ARMOUR if armoured else 0,
        hurrying=HURRYING if hurrying else 0,
        distance=exposure.distance,
        sneak_result=5 * sneak_result,
        gear=exposure.gear,
    )


@shared
def rung(ladder_sum: int) -> int:
    return max(-TOP_RUNG, min(ladder_sum, TOP_RUNG))


@shared
def untrained_penalty(ladder_sum: int, trained: bool) -> int:
    return UNTRAINED if ladder_sum < 0 and not trained else 0


@shared
def stealth_score(mind: int, ladder_sum: int, trained: bool) -> int:
    return mind + rung(ladder_sum) + untrained_penalty(ladder_sum, trained)


@shared
def carries(notice_range: int, fumbled: bool) -> int:
    """How far off a sentry can contest. A Sneak total of 2 or less carries twice as far."""
    return notice_range * (2 if fumbled else 1)


@shared
def draws_contest(exposure: Exposure, actions: int, fumbled: bool, is_looked_for: bool) -> bool:
    """An active sneaker always does. One who keeps still has to slip, stand out, or be sought."""
    if exposure.sense == Sense.UNNOTICED:
        return False
    stands_out = exposure.in_plain_sight or exposure.sense == Sense.SMELT
    return actions > 0 or fumbled or stands_out or is_looked_for


@shared
def lead(score: int, roll: int, vigilance: int, sentry_roll: int) -> int:
    """The sneaker's margin, less the sentry's."""
    return (score - roll) - (vigilance - sentry_roll)


@shared
def beats(score: int, roll: int, vigilance: int, sentry_roll: int) -> bool:
    """A tie goes against the sentry."""
    return lead(score, roll, vigilance, sentry_roll) >= 0


@shared
def wins_contest(score: int, roll: int, vigilance: int, sentry_roll: int) -> bool:
    return roll == CRITICAL or (roll != BLUNDER and beats(score, roll, vigilance, sentry_roll))


@shared
def passes_hazard(score: int, roll: int, difficulty: int) -> bool:
    return roll == CRITICAL or (roll != BLUNDER and roll <= score + difficulty)
