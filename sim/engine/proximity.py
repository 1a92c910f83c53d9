"""How close figures came to one another in a minute, with both of them moving.

Each spreads its steps evenly over the minute, which has a tick for each step of the faster.
"""

from typing import NamedTuple

from sim.engine.figures import Figure, SentryRecord
from sim.engine.scene import (
    InLine,
    Scene,
    area_bit,
    feet_between,
    in_line_of,
    line_between,
    walk_between,
)
from sim.rules.shared import shared
from sim.sentinels import NO_PATH, NOWHERE


class Leg(NamedTuple):
    """The part of a path that is walked in one minute."""

    first: int
    steps: int


class Instant(NamedTuple):
    tick: int
    ticks: int
    step: int  # of the first figure's path
    other_step: int


MINUTE_START = Instant(0, 0, 0, 0)


class Approach(NamedTuple):
    feet: int
    tick: int  # when they were first that close
    collide: bool  # whether they shared a corridor square, or passed in one
    has_line: bool  # at any time


@shared
def walked(figure: Figure) -> Leg:
    return Leg(0, figure.moved)


@shared
def ticks_in(leg: Leg, other_leg: Leg) -> int:
    """With both standing still, the minute is its first instant."""
    return max(leg.steps, other_leg.steps)


@shared
def step_at(leg: Leg, tick: int, ticks: int) -> int:
    if leg.steps == ticks:
        return leg.first + tick
    return leg.first + (tick * leg.steps // ticks if leg.steps else 0)


@shared
def instant_at(leg: Leg, other_leg: Leg, tick: int) -> Instant:
    ticks = ticks_in(leg, other_leg)
    return Instant(tick, ticks, step_at(leg, tick, ticks), step_at(other_leg, tick, ticks))


@shared
def collide(scene: Scene, here: int, there: int, was_here: int, was_there: int) -> bool:
    if here != there and (here != was_there or there != was_here):
        return False
    return scene.squares[here].in_corridor or scene.squares[there].in_corridor


@shared
def approach_over(scene: Scene, one: Figure, leg: Leg, other: Figure, other_leg: Leg) -> Approach:
    closest, closest_tick, have_collided, has_line = NO_PATH, 0, False, False
    was_here, was_there = NOWHERE, NOWHERE
    for tick in range(ticks_in(leg, other_leg) + 1):
        now = instant_at(leg, other_leg, tick)
        here, there = one.path[now.step], other.path[now.other_step]
        line = line_between(scene, here, there)
        if line.feet < closest:
            closest, closest_tick = line.feet, tick
        has_line = has_line or line.is_clear
        have_collided = have_collided or collide(scene, here, there, was_here, was_there)
        was_here, was_there = here, there
    return Approach(closest, closest_tick, have_collided, has_line)


@shared
def approach(scene: Scene, one: Figure, other: Figure) -> Approach:
    return approach_over(scene, one, walked(one), other, walked(other))


@shared
def closest_to_square(scene: Scene, figure: Figure, steps: int, square: int) -> Approach:
    """Here a tick is one of the figure's own steps."""
    closest, closest_step = NO_PATH, 0
    for step in range(steps + 1):
        feet = feet_between(scene, square, figure.path[step])
        if feet < closest:
            closest, closest_step = feet, step
    return Approach(closest, closest_step, False, False)


@shared
def is_at_hand(scene: Scene, origin: int, target: int) -> bool:
    """The same square, or the next with nothing between."""
    line = line_between(scene, origin, target)
    return line.is_clear and walk_between(scene, origin, target) <= scene.square_feet


@shared
def in_line_of_leg(scene: Scene, figure: Figure, leg: Leg, within_sight: bool) -> InLine:
    rounds = areas = 0
    for step in range(leg.first, leg.first + leg.steps + 1):
        in_line = in_line_of(scene, figure.path[step], within_sight)
        rounds |= in_line.rounds
        areas |= in_line.areas
    return InLine(rounds, areas)


@shared
def may_have_line(scene: Scene, sentry: SentryRecord, leg: Leg, in_line: InLine) -> bool:
    """Where this is false, there is no need to look for one."""
    keeps_its_ground = sentry.on_round or (
        leg.steps == 0 and sentry.path[leg.first] == sentry.first_stop
    )
    if keeps_its_ground:
        return in_line.rounds & sentry.round_bit != 0
    areas = 0
    for step in range(leg.first, leg.first + leg.steps + 1):
        areas |= area_bit(scene, sentry.path[step])
    return in_line.areas & areas != 0
