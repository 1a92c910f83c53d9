"""The x-in-6 Surprise roll, which each side makes for itself."""

from enum import IntEnum
from typing import NamedTuple

from sim.rules.shared import shared

SIDE_FEET = 30  # everyone this near the two who met is part of it


class Opening(IntEnum):
    """Who is surprised."""

    NEITHER = 0
    SNEAKERS = 1
    SENTRIES = 2
    BOTH = 3


class SurpriseSteps(NamedTuple):
    keen: int = 0
    stealthy: int = 0


class Chance(NamedTuple):
    """Surprised on `at_most` or less, on a die of this many `sides`."""

    at_most: int
    sides: int


@shared
def surprise_chance(side: SurpriseSteps, other_side: SurpriseSteps, in_gas: bool) -> Chance:
    steps = other_side.stealthy - side.keen + int(in_gas)
    if steps <= -2:
        return Chance(1, 8)
    return Chance(min(2 + steps, 5), 6)


@shared
def opening(sneakers_surprised: bool, sentries_surprised: bool) -> int:
    if sneakers_surprised:
        return Opening.BOTH.value if sentries_surprised else Opening.SNEAKERS.value
    return Opening.SENTRIES.value if sentries_surprised else Opening.NEITHER.value
