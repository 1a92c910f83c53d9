"""All that is known of a sneaker or a sentry. Mesa's agents and the batch's records share it."""

from dataclasses import dataclass, field
from enum import IntEnum
from typing import Annotated

import numpy as np

from sim.limits import MAX_STRIDE
from sim.sentinels import NOBODY, NOWHERE

LONGEST_PATH = 3 * MAX_STRIDE  # two moves and a free one
NOT_ROLLED = -1

Path = Annotated[list[int], (np.int64, LONGEST_PATH + 1)]


def _blank_path() -> list[int]:
    return [0] * (LONGEST_PATH + 1)


class Status(IntEnum):
    HIDDEN = 0
    FOUND = 1
    FINISHED = 2  # with every goal done
    FLED = 3
    CAUGHT = 4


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


@dataclass(eq=False, repr=False, kw_only=True)
class Figure:
    number: int  # its position among its own kind
    key: int  # for its dice
    stride: int  # squares in one move
    keen: int
    stealthy: int
    carries_light: bool

    square: int
    plotted: int = 0  # steps that it means to take, this minute and after
    moved: int = 0  # steps that it took this minute
    travelled: int = 0  # the most that those steps can change a distance, in feet
    path: Path = field(default_factory=_blank_path)  # from where it began


@dataclass(eq=False, repr=False, kw_only=True)
class SneakerState(Figure):
    dex: int
    level_bonus: int
    mind: int
    trained: bool
    armoured: bool
    pick_locks: int
    move_silently: int
    athletics: int
    insight: int
    deception: int
    attack: int
    damage_dice: int
    damage_sides: int
    damage_plus: int

    # Its standing orders.
    hurried: bool
    stands: bool
    knows_secrets: bool
    strikes_blockers: bool
    uses_skills: bool
    on_mission: bool
    party_start: int  # those with the same orders are numbered from here
    party_end: int
    goal: int  # rows of the table of goals: the one in hand,
    retreat: int  # and the way out, which follows the last
    way_out: int

    # How the run has gone for it.
    status: int = Status.HIDDEN
    bonus: int = 0
    progress: int = 0  # minutes done of the goal in hand
    times_found: int = 0
    gave_up: bool = False
    free_moves: int = 0
    critical_minute: int = -2  # when it last rolled a natural 01
    minutes_hiding: int = 0
    minutes_yielded: int = 0  # to patrols, since it last gained ground
    fewest_steps_left: int = NOWHERE
    minutes_lurking: int = 0  # in wait for the mark of the goal in hand
    last_watched: int = NOBODY

    # Its orders for this minute.
    leader: int = 0
    group_stride: int = 0
    order: int = Order.KEEP_STILL
    reason: int = Reason.GOAL
    actions_allowed: int = 1
    target: int = NOBODY
    lure: int = NOWHERE
    forces_locks: bool = False
    leaving: bool = False  # on reaching the way out, it is gone

    # What this minute has brought.
    actions: int = 0
    made_noise: bool = False
    struck: bool = False
    hid_again: bool = False
    nearest: int = NOBODY
    nearest_feet: int = 0
    spot: int = NOWHERE  # the square whose conditions count
    lit: bool = False  # by a carried light
    finder: int = NOBODY
    cause: int = Cause.UNLUCKY_DICE
    opening: int = NOT_ROLLED

    spare_path: Path = field(default_factory=_blank_path)  # holds one plan while others are weighed


@dataclass(eq=False, repr=False, kw_only=True)
class SentryState(Figure):
    vigilance: int
    alertness: int
    holds_post: bool
    darkvision: bool
    ac: int
    hp: int
    group_key: int  # those who patrol together start together
    round_start: int  # its squares in the table of rounds; a post is a round of one
    round_length: int
    longest_move: int  # on its round, in feet as they count for noticing
    lure: int  # where a diversion would best send it

    round_at: int = 0
    on_round: bool = False  # whether this minute's path follows its round
    down: bool = False
    body_found: bool = False
    suspicious: bool = False
    quiet_minutes: int = 0
    errand: int = NOWHERE  # where it searches, or has been lured
    distracted_until: int = -1
    tricked: bool = False
    quarry: int = NOBODY
    minutes_chasing: int = 0

    # What it has noticed this minute, which takes effect only at the minute's end.
    noticed: int = NOWHERE
    sighted: int = NOBODY
    shaken_off: bool = False
    fooled: bool = False
    lured_to: int = NOWHERE
    studied: bool = False

    perceived: bool = False  # by the sneaker who is deciding

    # How near it came to the sneaker whose rolls are being made.
    closest: int = 0
    closest_to: int = NOWHERE  # the sneaker's square at that moment
    met: bool = False
