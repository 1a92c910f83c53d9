"""The 2d6 Backstab table, and the one attack of the free round."""

from enum import IntEnum
from typing import NamedTuple

from sim.rules.shared import shared
from sim.rules.sneak import distance_modifier, extra_actions_modifier, sneak_result

CRITICAL_BONUS = 2
TO_HIT_BONUS = 4


class Backstab(IntEnum):
    BUNGLED = 0
    NONE = 1
    SURPRISE = 2
    RANGED = 3
    MELEE = 4


class BackstabModifiers(NamedTuple):
    dex: int
    running_bonus: int
    level: int
    extra_actions: int
    distance: int
    conditions: int
    critical: int


@shared
def backstab_modifiers(
    dex: int,
    running_bonus: int,
    level: int,
    actions: int,
    feet: int,
    conditions: int,
    after_critical: bool,
) -> BackstabModifiers:
    return BackstabModifiers(
        dex=dex,
        running_bonus=running_bonus,
        level=level,
        extra_actions=extra_actions_modifier(actions),
        distance=-distance_modifier(feet),
        conditions=conditions,
        critical=CRITICAL_BONUS if after_critical else 0,
    )


@shared
def backstab_result(total: int, can_close: bool) -> int:
    """The table has the same five bands as Sneak's, whose results run from -4 to +4."""
    band = Backstab.SURPRISE + sneak_result(total) // 2
    return band if can_close else min(band, Backstab.RANGED.value)


@shared
def to_hit_bonus(result: int) -> int:
    return TO_HIT_BONUS if result >= Backstab.RANGED else 0


@shared
def hits(roll: int, attack: int, result: int, ac: int) -> bool:
    return roll + attack + to_hit_bonus(result) >= ac


@shared
def damage_dealt(rolled: int, result: int) -> int:
    return max(rolled, 1) * (2 if result == Backstab.MELEE else 1)
