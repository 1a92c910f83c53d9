"""What can happen in a run. Stories, the report and the journal are all read from these.

Sneakers, sentries, hazards, doors and squares are given by number.
"""

from enum import IntEnum
from typing import NamedTuple

from sim.rules.backstab import BackstabModifiers
from sim.rules.contest import Ladder
from sim.rules.senses import Exposure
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
    nearest_sleeps: bool  # so that `feet` is more than the true distance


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
    sentry_square: int
    exposure: Exposure
    in_disguise: bool  # so that `mind` is its skill at that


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
    sense: int
    sentry_square: int
    light: int  # on the sneaker, as the sentry took it
    lit_by: int  # who carried that light, counting sentries and then sneakers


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
    ARMING = 7
    ANSWERING = 8
    SEARCHING = 9
    MAKING_FOR_BELL = 10
    ARRIVED = 11
    LEFT = 12
    DRAWN_OFF = 13
    TURNED_TO_NOISE = 14
    STOPPED_BY_DOOR = 15


class SentryChanged(NamedTuple):
    sentry: int
    change: int
    square: int  # where its attention is


class BellRung(NamedTuple):
    sentry: int
    bell: int
    sounded: bool


class Deed(IntEnum):
    DOUSED_OWN_LIGHT = 0
    DOUSED = 1
    THREW = 2
    HID_BODY = 3
    DISABLED_BELL = 4
    FREED = 5
    TOOK_KEY = 6
    USED_KEY = 7
    DOOR_CREAKED = 8
    FINISHED_SLEEPER = 9
    COULD_NOT_OPEN = 10


class DeedDone(NamedTuple):
    sneaker: int
    deed: int
    thing: int  # the square, sentry, bell, prisoner, key or door


class KeyLifted(NamedTuple):
    """A try at it."""

    sneaker: int
    sentry: int
    mind: int
    ladder: Ladder
    score: int
    roll: int
    vigilance: int
    sentry_roll: int
    won: bool
    square: int
