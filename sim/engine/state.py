"""What a run changes beside its figures, and what a batch keeps of it."""

from dataclasses import dataclass
from typing import Annotated, Any, NamedTuple

import numpy as np

from sim.engine.codes import NOT_ROLLED, Outcome
from sim.sentinels import NOBODY, NOWHERE

NO_TICK = -1

# A batch keeps a row for every run, so rows are stored narrowly.
Tiny = Annotated[int, np.int8]
Short = Annotated[int, np.int16]
Medium = Annotated[int, np.int32]


@dataclass(slots=True)
class Clock:
    run_key: int = 0
    minute_key: int = 0
    minute: int = 0
    bodies_unfound: int = 0
    things_learnt: int = 0  # by sneakers who do not know the map
    last_alarm: int = 0  # its minute
    alarm_square: int = NOWHERE
    over: bool = False


@dataclass(slots=True)
class RunRow:
    """What a batch keeps of one run. The `found_` fields are of the first sneaker Found."""

    found_square: Medium = NOWHERE
    found_from: Medium = NOWHERE  # its finder's square
    minutes: Short = 0
    alarm_minute: Short = 0  # of the first
    found_minute: Short = 0
    found_sneaker: Short = NOBODY
    found_by: Short = NOBODY
    found_lit_by: Short = NOBODY  # who carried the light, counting sentries and then sneakers
    caught: Short = 0
    taken_out: Short = 0
    outcome: Tiny = Outcome.TIMEOUT
    surprised: Tiny = NOT_ROLLED
    backstab: Tiny = NOT_ROLLED
    found_cause: Tiny = NOT_ROLLED
    found_sense: Tiny = NOT_ROLLED
    found_light: Tiny = NOT_ROLLED  # on the sneaker, as its finder took it
    progress: Tiny = 0  # percent of the planned walk that was done before anyone was Found
    found_leaving: bool = False
    goals_done: bool = False


class Tallies(NamedTuple):
    """Counts over a whole batch. Each is an array, by square, area, sentry, sneaker or result."""

    square_steps: Any  # by hidden sneakers, a group counting once
    area_visits: Any  # likewise, up to the minute in which someone is first Found
    sentry_near: Any  # minutes in which it came close enough to matter
    sentry_suspicions: Any
    sentry_finds: Any
    sentry_answers: Any  # runs in which it was called out by an alarm
    sentry_answer_minutes: Any  # from that alarm until it could be there, added up
    sneaker_suspicions: Any
    sneaker_first_found: Any
    sneaker_caught: Any
    backstabs: Any


@dataclass(slots=True)
class Nearness:
    """Scratch values: how one sentry stands to the sneaker who is now deciding or rolling."""

    perceived: bool = False
    at_least: int = 0  # feet; it came no nearer
    closest_tick: int = 0
    exposed_tick: int = NO_TICK  # when the ladder was lowest
    met_tick: int = NO_TICK
    # The fields of its exposure at `exposed_tick`, since a record cannot hold a tuple.
    sense: int = 0
    in_plain_sight: bool = False
    light_seen: int = 0
    light: int = 0
    terrain: int = 0
    distance: int = 0
    gear: int = 0
