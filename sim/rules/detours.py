"""What a party weighs when it picks a way, in steps: sentries, doors and the pull of its goal."""

from sim.rules.senses import Sense
from sim.rules.shared import shared

FEAR_OF_PLAIN_SIGHT = 20
FEAR_OF_VIEW = 6
FEAR_OF_EARSHOT = 2
STEPS_IN_A_TRY = 6  # at a door
PULL_OF_GOAL = 2  # steps that are worth walking, to be one step nearer as the crow flies


@shared
def fear_of(sense: int, in_plain_sight: bool) -> int:
    if sense == Sense.UNNOTICED:
        return 0
    if sense != Sense.SEEN:
        return FEAR_OF_EARSHOT
    return FEAR_OF_PLAIN_SIGHT if in_plain_sight else FEAR_OF_VIEW
