"""What can happen in a run. Stories, the report and the journal are all read from these.

Sneakers, sentries, hazards, doors and squares are given by number.
"""

from enum import IntEnum
from typing import NamedTuple

from sim.rules.backstab import BackstabModifiers
from sim.rules.contest import Ladder
from sim.rules.sneak import SneakModifiers
from sim.rules.surprise import Chance, SurpriseSteps


class Acted(NamedTuple):
    """A sneaker, and any who follow it, set about their orders."""

    sneaker: int
    order: int
    reason: int
    goal: int
    target: int


class TriedDoor(NamedTuple):
    sneaker: int
    door: int
    kind: int
    purpose: int  # picking, forcing or finding
    roll: int
    needed: int  # or less
    sides: int


class SneakRolled(NamedTuple):
    sneaker: int
    dice: tuple[int, int]
    modifiers: SneakModifiers
    total: int
    result: int
    bonus: int  # the running bonus afterwards
    nearest: int
    feet: int
    square: int
    lit: bool  # by a carried light


class Contested(NamedTuple):
    sneaker: int
    sentry: int
    feet: int
    mind: int
    ladder: Ladder
    score: int
    roll: int
    vigilance: int
    sentry_roll: int
    won: bool
    square: int
    lit: bool


class HazardRolled(NamedTuple):
    sneaker: int
    hazard: int
    mind: int
    ladder: Ladder
    score: int
    roll: int
    passed: bool
    square: int


class SkillRolled(NamedTuple):
    """Athletics, Insight, or moving silently."""

    sneaker: int
    purpose: int
    skill: int
    roll: int
    sentry: int


class Deceived(NamedTuple):
    sneaker: int
    sentry: int
    skill: int
    roll: int
    vigilance: int
    sentry_roll: int
    won: bool
    lure: int


class Met(NamedTuple):
    sneaker: int
    sentry: int
    square: int


class BackstabRolled(NamedTuple):
    sneaker: int
    sentry: int
    feet: int
    dice: tuple[int, int]
    modifiers: BackstabModifiers
    total: int
    result: int


class Attacked(NamedTuple):
    sneaker: int
    sentry: int
    roll: int
    attack: int
    to_hit: int
    ac: int
    damage_rolled: int
    damage: int  # 0 for a miss
    hp_left: int


class SurpriseRolled(NamedTuple):
    sneaker: int
    sentry: int
    in_gas: bool
    sneakers_steps: SurpriseSteps
    sneakers_chance: Chance
    sneakers_roll: int
    sentries_steps: SurpriseSteps
    sentries_chance: Chance
    sentries_roll: int
    opening: int


class Found(NamedTuple):
    sneaker: int
    sentry: int
    square: int
    feet: int
    cause: int
    opening: int


class GainedMove(NamedTuple):
    sneaker: int


class SneakerChanged(NamedTuple):
    """Its status: Hidden again, caught, fled or finished."""

    sneaker: int
    status: int
    sentry: int  # who caught it


class GaveUp(NamedTuple):
    sneaker: int


class GoalDone(NamedTuple):
    sneaker: int
    goal: int


class SentryChange(IntEnum):
    SUSPICIOUS = 0
    CALM = 1
    ALARMED = 2
    CHASING = 3
    SHAKEN_OFF = 4
    GAVE_UP_CHASE = 5
    FOUND_BODY = 6


class SentryChanged(NamedTuple):
    sentry: int
    change: int
    square: int  # where its attention is
