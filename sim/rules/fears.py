"""How far a wary party goes out of its way, in steps, to avoid a square that a sentry covers."""

from sim.rules.senses import Sense
from sim.rules.shared import shared

FEAR_OF_PLAIN_SIGHT = 20
FEAR_OF_VIEW = 6
FEAR_OF_EARSHOT = 2


@shared
def fear_of(sense: int, in_plain_sight: bool) -> int:
    if sense == Sense.UNNOTICED:
        return 0
    if sense != Sense.SEEN:
        return FEAR_OF_EARSHOT
    return FEAR_OF_PLAIN_SIGHT if in_plain_sight else FEAR_OF_VIEW
