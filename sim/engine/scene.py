"""The scene: everything that a minute reads and changes.

In the Mesa engine its tables are lists of objects, and in the batch they are arrays of records.
Shared code reads both alike. Each engine has its own form of the three functions at the end.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import IntEnum
from typing import Annotated, Any, NamedTuple

import numpy as np

from sim.engine.state import NOT_ROLLED, SentryState, SneakerState
from sim.rules.dice import die
from sim.rules.rule_sets import Rules
from sim.sentinels import NOBODY, NOWHERE

NO_WAY = -1
NOOK_WAY = 0  # the way to the nearest place that is clear of patrols

# A batch keeps a row for every run, so rows are stored narrowly.
Tiny = Annotated[int, np.int8]
Short = Annotated[int, np.int16]
Medium = Annotated[int, np.int32]


class Outcome(IntEnum):
    CLEAN = 0
    SPOTTED = 1
    FLED = 2
    CAUGHT = 3
    TIMEOUT = 4


@dataclass(slots=True)
class SquareRow:
    area: int
    x: int
    y: int
    light: int  # never moonlit, which is settled by the terrain
    terrain_ladder: int
    terrain_helps: int
    first_link: int
    end_link: int
    in_corridor: bool
    beside_door: bool
    beside_barrier: bool  # a door that takes a try
    noisy: bool
    climb: bool
    gas: bool
    masks_sound: bool


@dataclass(slots=True)
class LinkRow:
    target: int
    door: int
    feet: int  # as it counts for noticing


@dataclass(slots=True)
class GoalRow:
    task: int
    way: int
    square: int
    sentry: int
    minutes: int
    within: int
    lure: int
    minutes_after: int  # that the later goals will take, if all goes well
    tasks_left: int  # this one included; passing by and getting out are not tasks


@dataclass(slots=True)
class HazardRow:
    number: int
    square: int
    difficulty: int
    feet: int


@dataclass(slots=True)
class Clock:
    run_key: int = 0
    minute_key: int = 0
    minute: int = 0
    bodies_unfound: int = 0
    over: bool = False


@dataclass(slots=True)
class RunRow:
    """What a batch keeps of one run. The `found_` fields are of the first sneaker Found."""

    found_square: Medium = NOWHERE
    minutes: Short = 0
    found_minute: Short = 0
    found_sneaker: Short = NOBODY
    found_by: Short = NOBODY
    caught: Short = 0
    taken_out: Short = 0
    outcome: Tiny = Outcome.TIMEOUT
    surprised: Tiny = NOT_ROLLED
    backstab: Tiny = NOT_ROLLED
    found_cause: Tiny = NOT_ROLLED
    found_leaving: bool = False
    goals_done: bool = False


class Tallies(NamedTuple):
    """Counts over a whole batch. Each is an array, by square, area, sentry, sneaker or result."""

    square_steps: Any  # by hidden sneakers, a group counting once
    area_visits: Any  # likewise, up to the minute in which someone is first Found
    sentry_near: Any  # minutes in which it came close enough to matter
    sentry_suspicions: Any
    sentry_finds: Any
    sneaker_suspicions: Any
    sneaker_first_found: Any
    sneaker_caught: Any
    backstabs: Any


class Scene(NamedTuple):
    rules: Rules
    square_feet: int
    to_scale: bool
    time_limit: int

    squares: Sequence[SquareRow]
    links: Sequence[LinkRow]
    goals: Sequence[GoalRow]
    hazards: Sequence[HazardRow]
    rounds: Sequence[int]
    next_square: Sequence[Sequence[int]]  # by way and square; at the way's end, the square itself
    steps_left: Sequence[Sequence[int]]  # likewise

    clock: Clock
    row: RunRow
    doors: list[int]  # their kinds as they now are
    sneakers: Sequence[SneakerState]
    sentries: Sequence[SentryState]
    tallies: Tallies

    distances: Any
    events: list[tuple[int, Any]] | None  # with the minute of each, when a story is wanted
    given_dice: Callable[[int, int, int, int], int | None] | None  # (key, purpose, draw, sides)


def feet_between(scene: Scene, origin: int, target: int) -> int:
    """The distance for noticing. Rows are kept by `origin`, so put the less varied square there."""
    return scene.distances(origin)[target]


def tell(scene: Scene, event: Any) -> None:
    if scene.events is not None:
        scene.events.append((scene.clock.minute, event))


def roll_die(scene: Scene, key: int, purpose: int, draw: int, sides: int) -> int:
    """A player at the table may supply the die. Otherwise it comes from the hash."""
    given = scene.given_dice(key, purpose, draw, sides) if scene.given_dice else None
    return given or die(scene.clock.minute_key, key, purpose, draw, sides)
