"""The states and choices of figures, as numbers that both engines can hold."""

from enum import IntEnum

NOT_ROLLED = -1


class Outcome(IntEnum):
    CLEAN = 0
    SPOTTED = 1
    FLED = 2
    CAUGHT = 3
    TIMEOUT = 4


class Status(IntEnum):
    HIDDEN = 0
    FOUND = 1
    FINISHED = 2  # with every goal done
    FLED = 3
    CAUGHT = 4


class Mode(IntEnum):
    """What a sentry is about. The order matters: see `is_on_map` and `is_suspicious`."""

    ABSENT = 0  # from the whole run
    DOWN = 1
    ON_DUTY = 2  # at its post, on its round, or on the way back to either
    LURED = 3
    SEARCHING = 4
    CHASING = 5


class Order(IntEnum):
    """What a sneaker does with its minute."""

    KEEP_STILL = 0  # for a sneaker who is Found, this is a try at hiding again
    WALK = 1  # along its path, trying any door that bars it
    FOLLOW = 2  # whatever its leader does
    WORK = 3
    STRIKE = 4  # its target
    WATCH = 5  # with Insight
    DIVERT = 6  # its target to its lure, with Deception
    FALSE_TRAIL = 7  # a diversion for its pursuers, and then a walk


class Reason(IntEnum):
    """Why a sneaker was given its order. Only the telling of a story depends on it."""

    GOAL = 0
    LET_PASS = 1
    STEP_ASIDE = 2
    BACK_OFF = 3
    SHADOW = 4
    LIE_IN_WAIT = 5
    RUN_OUT = 6
    RUN_AWAY = 7
    HIDE_AGAIN = 8


class Cause(IntEnum):
    """What was most at fault when a sneaker was Found."""

    UNLUCKY_DICE = 0
    MEETING = 1
    NATURAL_00 = 2
    FAILED_STRIKE = 3
    CLOSE_TO_A_SENTRY = 4
    BRIGHT_LIGHT = 5
    BAD_FOOTING = 6
    ALERT_SENTRY = 7
    ARMOUR = 8
    HURRYING = 9
    UNTRAINED = 10
    RUNNING_PENALTY = 11
