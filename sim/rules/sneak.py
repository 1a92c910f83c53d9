"""The 2d6 Sneak table."""

from typing import NamedTuple

from sim.rules.shared import shared

FUMBLE = 2  # this total or less is "Found, or -4"
MASTERY = 12  # this total or more is "+4, or Hidden"
LEAST_2D6 = 2
KEEPING_STILL = 4
EXTRA_ACTION = -4
UNCAPPED = 1_000_000
NO_SENTRY_FEET = 99  # with no sentry at all there is no modifier, and nor is there at this distance


class SneakModifiers(NamedTuple):
    dex: int
    running_bonus: int
    level: int
    keeping_still: int
    extra_actions: int
    distance: int
    conditions: int


@shared
def distance_modifier(feet: int) -> int:
    if feet >= 100:
        return feet // 100
    return -((100 - feet) // 10)


@shared
def extra_actions_modifier(actions: int) -> int:
    return EXTRA_ACTION * max(actions - 1, 0)


@shared
def sneak_modifiers(
    dex: int, running_bonus: int, level: int, actions: int, feet: int, conditions: int
) -> SneakModifiers:
    return SneakModifiers(
        dex=dex,
        running_bonus=running_bonus,
        level=level,
        keeping_still=KEEPING_STILL if actions == 0 else 0,
        extra_actions=extra_actions_modifier(actions),
        distance=distance_modifier(feet),
        conditions=conditions,
    )


@shared
def sneak_result(total: int) -> int:
    """What a total adds to the running bonus."""
    if total <= FUMBLE:
        return -4
    if total <= 5:
        return -2
    if total <= 8:
        return 0
    return 2 if total < MASTERY else 4


@shared
def is_sure_of_mastery(modifiers: SneakModifiers) -> bool:
    return sum(modifiers) + LEAST_2D6 >= MASTERY


@shared
def pile_up(running_bonus: int, result: int, cap: int) -> int:
    return max(-cap, min(running_bonus + result, cap))
