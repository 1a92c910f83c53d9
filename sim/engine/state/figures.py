"""The fields of a sneaker and of a sentry, kept apart by how long they last.

A figure's own fields are its state, which a saved game keeps. Its `sheet` never changes. Its
`tactics` are what the policies remember, and no rule depends on them. Its `turn` is the minute's
scratch, which `step.reset_turns` clears as each minute begins.
"""

from dataclasses import dataclass, field
from typing import Annotated

import numpy as np

from sim.engine.codes import NOT_ROLLED, Cause, Means, Mode, Reason, Status
from sim.limits import MAX_STRIDE
from sim.rules.conditions import Light
from sim.rules.senses import Sense
from sim.rules.spells import NO_SPELL
from sim.rules.tasks import Order
from sim.sentinels import NOBODY, NOWHERE

LONGEST_PATH = 3 * MAX_STRIDE  # two moves and a free one
USUAL_DELAY = -1
NEVER = -1

Path = Annotated[list[int], (np.int64, LONGEST_PATH + 1)]


@dataclass(slots=True, kw_only=True)
class Sheet:
    key: int  # for its dice
    stride: int  # squares in one move
    keen: int
    stealthy: int
    darkvision: int  # its range in feet, or 0

    full_hp: int
    ac: int
    attacks: int  # in a round
    attack: int
    damage_dice: int
    damage_sides: int
    damage_plus: int
    shoots: bool
    animal: bool
    flies: bool


@dataclass(slots=True, kw_only=True)
class Turn:
    plotted: int = 0  # steps that it means to take, this minute and after
    moved: int = 0  # steps that it took
    path: Path = field(default_factory=lambda: [0] * (LONGEST_PATH + 1))  # from where it began


@dataclass(slots=True, kw_only=True, eq=False)
class Figure:
    number: int  # its position among its own kind
    sheet: Sheet
    turn: Turn

    square: int
    carries_light: bool
    hp: int
    in_contact: bool = False


@dataclass(slots=True, kw_only=True)
class SneakerSheet(Sheet):
    dex: int
    level_bonus: int
    mind: int
    trained: bool
    armoured: bool
    stealth: int  # the bonus on a d20
    disadvantage: bool
    pick_locks: int
    hide_in_shadows: int
    move_silently: int
    athletics: int
    climb: int
    gropes: bool  # in the dark, having no light and no darkvision
    insight: int
    deception: int
    unseen: int
    unheard: int

    # Its standing orders.
    hurried: bool
    when_found: int
    knows_map: bool
    knows_secrets: bool
    strikes_blockers: bool
    uses_skills: bool
    hides_bodies: bool
    scouts_by: int  # steps ahead of its party
    is_commanded: bool = False  # by a player, who gets to settle a contact
    on_mission: bool
    is_prisoner: bool
    has_keeper: bool  # it is an animal, in a party of people
    spare_spells: int  # the bits of those that its party may cast unasked
    saves_knock: bool  # for a door that nothing else opens

    # Its party and its plan.
    party_start: int  # those with the same orders are numbered from here
    party_end: int
    retreat: int  # the row of the table of goals that follows its last, and leads out
    way_out: int
    refuge_way: int  # to where it was told to flee
    planned_steps: int  # in the whole mission, if all goes well


@dataclass(slots=True, kw_only=True)
class SneakerTactics:
    minutes_hiding: int = 0
    minutes_yielded: int = 0  # to patrols, since it last gained ground
    fewest_steps_left: int = NOWHERE
    minutes_lurking: int = 0  # in wait for the mark of the goal in hand
    last_watched: int = NOBODY
    heading_for: int = NOWHERE  # while it explores
    chosen_when: int = 0  # the count of things learnt, when it chose that square
    lies_low_until: int = 0
    body_to_hide: int = NOBODY
    failed_climbs: int = 0  # in a row
    has_reached_refuge: bool = False
    has_stopped_scouting: bool = False
    is_waiting: bool = False  # while its player commands others of the party
    is_overheard: bool = False  # whether it knows of a sentry who could hear a door forced


@dataclass(slots=True, kw_only=True)
class SneakerTurn(Turn):
    # What it was told to do.
    leader: int = 0
    group_stride: int = 0
    order: int = Order.KEEP_STILL
    reason: int = Reason.GOAL
    actions_allowed: int = 1
    target: int = NOBODY
    lure: int = NOWHERE
    means: int = Means.BEST
    spell: int = NO_SPELL
    recipient: int = NOBODY  # the sneaker on whom that is cast
    leaving: bool = False  # on reaching the way out, it is gone

    # What it did.
    began_hidden: bool = False
    actions: int = 0
    made_noise: bool = False
    tampered: bool = False  # with a lock, or with a door that is fast
    struck: bool = False
    hid_again: bool = False
    reached_by: int = NOBODY  # a sentry who ran it down, or barred its way
    had_contact: bool = False

    # How it was Found, if it was.
    finder: int = NOBODY
    found_tick: int = 0  # of its minute with the finder
    found_step: int = 0
    finder_step: int = 0
    found_sense: int = Sense.UNNOTICED
    found_light: int = Light.DARK
    lit_by: int = NOBODY  # whose light it was Found by, counting sentries and then sneakers
    cause: int = Cause.UNLUCKY_DICE
    culprit: int = NOBODY  # whose dice are to blame, where a group rolls together
    opening: int = NOT_ROLLED


@dataclass(slots=True, kw_only=True, eq=False)
class Sneaker(Figure):
    sheet: SneakerSheet
    turn: SneakerTurn = field(default_factory=SneakerTurn)
    tactics: SneakerTactics = field(default_factory=SneakerTactics)

    goal: int  # a row of the table of goals
    invisible_until: int  # these four are minutes
    silent_until: int
    disguised_until: int
    traceless_until: int
    spells: int  # the bits of those that it has yet to cast
    status: int = Status.HIDDEN
    bonus: int = 0  # the running bonus
    progress: int = 0  # minutes done of the goal in hand
    times_found: int = 0
    gave_up: bool = False
    free_moves: int = 0
    first_kept: int = 0  # two dice that its rule system keeps from minute to minute, or 0
    second_kept: int = 0
    kept_since: int = 0
    critical_minute: int = -2  # when it last rolled a natural 01
    is_off_step: bool = True  # whether its next walk is cut to a random length


@dataclass(slots=True, kw_only=True)
class SentrySheet(Sheet):
    vigilance: int  # or whichever number is its rule system's `sharpness`
    scent: int  # its range in feet, or 0
    blind: bool
    deaf: bool
    mindless: bool
    harmless: bool
    morale: int
    hp_dice: int  # or 0, if its hit points are not rolled
    hp_sides: int
    hp_plus: int
    can_be_stopped: bool  # by some door or climb on this map

    # Its post or its round.
    holds_post: bool
    ready_in: int  # minutes, or USUAL_DELAY
    group_key: int  # those who patrol together start together
    round_start: int  # its squares in the table of rounds; a post is a round of one
    round_length: int
    first_stop: int
    round_bit: int  # stands for its round in a set of rounds
    longest_move: int  # on its round, in feet as they count for noticing
    lure: int  # where a diversion would best send it

    # Whether it is there, and when. Times are minutes, and a chance is so many in its sides.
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
    comes_by: bool  # a wanderer whose first interval may be partly gone


@dataclass(slots=True, kw_only=True)
class SentryTurn(Turn):
    pace: int = 0  # the steps that it has time for
    on_round: bool = False  # whether its path follows its round
    areas_ahead: int = 0  # the bits of the areas on any other path

    # What it noticed, which takes effect only at the minute's end.
    noticed: int = NOWHERE
    sighted: int = NOBODY
    has_reached: int = NOBODY  # the leader of a group in flight
    began_chase: bool = False
    is_surprised: bool = False  # so that it notices nobody
    shaken_off: bool = False
    fooled_for: int = 0  # minutes
    lured_to: int = NOWHERE
    studied: bool = False


@dataclass(slots=True, kw_only=True, eq=False)
class Sentry(Figure):
    sheet: SentrySheet
    turn: SentryTurn = field(default_factory=SentryTurn)

    alertness: int
    post: int  # where it stands, if it has no round
    facing_east: int  # while it stands; with both at 0, it looks all round
    facing_south: int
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
    talked_to: bool = False
    trusts_until: int = -1  # the last minute in which it lets the party be
    closes_in: int = 0  # the round of a contact in which it comes to blows
    body_found: bool = False  # or hidden, so that it never will be
    body_hidden: bool = False
