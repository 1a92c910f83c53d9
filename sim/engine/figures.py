"""The fields of a sneaker and of a sentry. Mesa's agents and the batch's records share them.

Each figure is made of parts that last for different times: its numbers and standing orders for
good, its state for a run, and its orders and findings for a minute.
"""

from dataclasses import dataclass, field
from typing import Annotated

import numpy as np

from sim.engine.codes import NOT_ROLLED, Cause, Means, Mode, Order, Reason, Status
from sim.limits import MAX_STRIDE
from sim.rules.conditions import Light
from sim.rules.senses import Sense
from sim.sentinels import NOBODY, NOWHERE

LONGEST_PATH = 3 * MAX_STRIDE  # two moves and a free one
USUAL_DELAY = -1
NEVER = -1

Path = Annotated[list[int], (np.int64, LONGEST_PATH + 1)]


def _blank_path() -> list[int]:
    return [0] * (LONGEST_PATH + 1)


@dataclass(eq=False, repr=False, kw_only=True)
class FigureNumbers:
    number: int  # its position among its own kind
    key: int  # for its dice
    stride: int  # squares in one move
    keen: int
    stealthy: int
    darkvision: int  # its range in feet, or 0


@dataclass(eq=False, repr=False, kw_only=True)
class FigureState:
    square: int
    carries_light: bool


@dataclass(eq=False, repr=False, kw_only=True)
class Movement:
    """This minute's."""

    plotted: int = 0  # steps that it means to take, this minute and after
    moved: int = 0  # steps that it took
    path: Path = field(default_factory=_blank_path)  # from where it began


@dataclass(eq=False, repr=False, kw_only=True)
class Figure(Movement, FigureState, FigureNumbers):
    """What sneakers and sentries have in common."""


@dataclass(eq=False, repr=False, kw_only=True)
class SneakerNumbers:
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
    unseen: int
    unheard: int


@dataclass(eq=False, repr=False, kw_only=True)
class SneakerStandingOrders:
    hurried: bool
    stands: bool
    knows_map: bool
    knows_secrets: bool
    strikes_blockers: bool
    uses_skills: bool
    hides_bodies: bool
    on_mission: bool
    is_prisoner: bool
    party_start: int  # those with the same orders are numbered from here
    party_end: int
    retreat: int  # the row of the table of goals that follows its last, and leads out
    way_out: int
    refuge_way: int  # where it was told to flee
    planned_steps: int  # in the whole mission, if all goes well


@dataclass(eq=False, repr=False, kw_only=True)
class SneakerState:
    goal: int  # a row of the table of goals
    invisible_until: int  # these three are minutes
    silent_until: int
    disguised_until: int
    scouts_by: int  # steps ahead of its party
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
    heading_for: int = NOWHERE  # while it explores
    chosen_when: int = 0  # the count of things learnt, when it chose that square
    lies_low_until: int = 0
    body_to_hide: int = NOBODY
    has_reached_refuge: bool = False
    is_off_step: bool = True  # whether its next walk is cut to a random length


@dataclass(eq=False, repr=False, kw_only=True)
class SneakerOrders:
    """This minute's."""

    leader: int = 0
    group_stride: int = 0
    order: int = Order.KEEP_STILL
    reason: int = Reason.GOAL
    actions_allowed: int = 1
    target: int = NOBODY
    lure: int = NOWHERE
    is_overheard: bool = False  # whether it knows of a sentry who could hear a door forced
    means: int = Means.BEST
    leaving: bool = False  # on reaching the way out, it is gone


@dataclass(eq=False, repr=False, kw_only=True)
class SneakerFindings:
    """What this minute has brought."""

    actions: int = 0
    made_noise: bool = False
    struck: bool = False
    hid_again: bool = False
    shortlisted: int = 0  # the length of the scene's shortlist
    nearest: int = NOBODY
    nearest_feet: int = 0
    is_met: bool = False  # by any sentry
    in_view: bool = False
    spot: int = NOWHERE  # the square whose conditions count on the 2d6 tables
    light: int = Light.DARK  # there, as it counts
    lit: bool = False  # by a carried light
    finder: int = NOBODY
    found_tick: int = 0  # of its minute with the finder
    found_step: int = 0
    finder_step: int = 0
    lit_by: int = NOBODY  # whose light it was Found by, counting sentries and then sneakers
    rolled_for_by: int = NOBODY  # the companion whose dice it shared
    cause: int = Cause.UNLUCKY_DICE
    found_sense: int = Sense.UNNOTICED
    opening: int = NOT_ROLLED


@dataclass(eq=False, repr=False, kw_only=True)
class SneakerRecord(
    SneakerFindings, SneakerOrders, SneakerState, SneakerStandingOrders, SneakerNumbers, Figure
):
    """All that the engine keeps of a sneaker."""


@dataclass(eq=False, repr=False, kw_only=True)
class SentryNumbers:
    vigilance: int
    scent: int  # its range in feet, or 0
    blind: bool
    deaf: bool
    animal: bool
    ac: int
    can_be_stopped: bool  # by some door on this map


@dataclass(eq=False, repr=False, kw_only=True)
class SentryStandingOrders:
    holds_post: bool
    facing_east: int  # with both at 0, it looks all round
    facing_south: int
    ready_in: int  # minutes, or USUAL_DELAY
    group_key: int  # those who patrol together start together
    round_start: int  # its squares in the table of rounds; a post is a round of one
    round_length: int
    first_stop: int
    round_bit: int  # stands for its round in a set of rounds
    longest_move: int  # on its round, in feet as they count for noticing
    lure: int  # where a diversion would best send it


@dataclass(eq=False, repr=False, kw_only=True)
class SentrySchedule:
    """Whether it is there, and when. Times are minutes, and a chance is so many in its sides."""

    rank: int  # in its group, which has only as many as the dice give
    count_dice: int
    count_sides: int
    count_plus: int
    sleep_chance: int
    sleep_sides: int
    on_duty_from: int
    on_duty_until: int
    arrives: int  # after the alarm; or NEVER, if it is no reinforcement
    wander_chance: int
    wander_sides: int
    wander_every: int  # or 0, if it is no wanderer


@dataclass(eq=False, repr=False, kw_only=True)
class SentryState:
    alertness: int
    hp: int
    post: int  # where it stands, if it has no round
    mode: int = Mode.ON_DUTY
    round_at: int = 0
    errand: int = NOWHERE  # where it is going, off its post or round
    search_centre: int = NOWHERE
    mode_until: int = 0  # when it will be armed, or a wanderer will leave
    knows_of_intruder: bool = False
    has_answered: bool = False
    quiet_minutes: int = 0
    quarry: int = NOBODY
    minutes_chasing: int = 0
    distracted_until: int = -1
    known_at: int = NOWHERE  # where sneakers who do not know the map have found it posted
    tricked: bool = False
    body_found: bool = False  # or hidden, so that it never will be
    body_hidden: bool = False


@dataclass(eq=False, repr=False, kw_only=True)
class SentryFindings:
    """What this minute has brought, which takes effect only at the minute's end."""

    on_round: bool = False  # whether its path followed its round
    areas_ahead: int = 0  # the bits of those on the last path that it plotted off its round
    pace: int = 0  # the steps that it had time for
    noticed: int = NOWHERE
    sighted: int = NOBODY
    shaken_off: bool = False
    fooled_for: int = 0  # minutes
    lured_to: int = NOWHERE
    studied: bool = False


@dataclass(eq=False, repr=False, kw_only=True)
class SentryRecord(
    SentryFindings, SentryState, SentrySchedule, SentryStandingOrders, SentryNumbers, Figure
):
    """All that the engine keeps of a sentry."""
