"""How close figures came to one another in a minute, with both of them moving.

Each spreads its steps evenly over the minute, which has a tick for each step of the faster.
"""

from typing import NamedTuple

import numpy as np

from sim.engine.perception.candidates import may_be_seen
from sim.engine.state.figures import LONGEST_PATH, Figure
from sim.engine.state.scene import Scene, feet_between, line_between, walk_between
from sim.rules.shared import shared
from sim.sentinels import NO_PATH

# What one tick is of a minute of so many, in binary places, since a product is quicker to work out
# than a quotient. It is rounded up, so that whole steps come out whole.
PLACES = 32
ONE_TICK = (1 << PLACES) // np.arange(LONGEST_PATH + 1).clip(min=1) + 1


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
    may_be_seen: bool  # the first figure, at any time


@shared
def walked(figure: Figure) -> Leg:
    return Leg(0, figure.turn.moved)


@shared
def end_of(figure: Figure, leg: Leg) -> int:
    return figure.turn.path[leg.first + leg.steps]


@shared
def ticks_in(leg: Leg, other_leg: Leg) -> int:
    """Counts the ticks. With both standing still, the minute is its first instant."""
    return max(leg.steps, other_leg.steps)


@shared
def step_at(leg: Leg, tick: int, ticks: int) -> int:
    return leg.first + (tick * (leg.steps * int(ONE_TICK[ticks])) >> PLACES)


@shared
def instant_at(leg: Leg, other_leg: Leg, tick: int) -> Instant:
    ticks = ticks_in(leg, other_leg)
    return Instant(tick, ticks, step_at(leg, tick, ticks), step_at(other_leg, tick, ticks))


@shared
def instant_of(one: Figure, other: Figure, tick: int) -> Instant:
    return instant_at(walked(one), walked(other), tick)


@shared
def collide(scene: Scene, here: int, there: int, was_here: int, was_there: int) -> bool:
    """Says whether they share a corridor square, or have just passed in one or in a doorway."""
    if here != there and (here != was_there or there != was_here):
        return False
    return is_narrow(scene, here, there)


@shared
def is_narrow(scene: Scene, here: int, there: int) -> bool:
    """Says whether a step is in a corridor or through a doorway, where two cannot pass."""
    ours, theirs = scene.squares[here], scene.squares[there]
    in_doorway = ours.beside_door and theirs.beside_door and ours.area != theirs.area
    return ours.in_corridor or theirs.in_corridor or in_doorway


@shared
def approach(scene: Scene, one: Figure, other: Figure) -> Approach:
    closest, closest_tick, is_in_sight = NO_PATH, 0, False
    leg, other_leg = walked(one), walked(other)
    for tick in range(ticks_in(leg, other_leg) + 1):
        now = instant_at(leg, other_leg, tick)
        here, there = one.turn.path[now.step], other.turn.path[now.other_step]
        line = line_between(scene, here, there)
        if line.feet < closest:
            closest, closest_tick = line.feet, tick
        is_in_sight |= may_be_seen(scene, here, there, line)
    return Approach(closest, closest_tick, is_in_sight)


@shared
def closest_to_square(scene: Scene, figure: Figure, steps: int, square: int) -> Approach:
    """Finds how close a figure came to a square. Here a tick is one of its own steps."""
    closest, closest_step = NO_PATH, 0
    for step in range(steps + 1):
        feet = feet_between(scene, square, figure.turn.path[step])
        if feet < closest:
            closest, closest_step = feet, step
    return Approach(closest, closest_step, False)


@shared
def is_at_hand(scene: Scene, origin: int, target: int) -> bool:
    """Says whether it is the same square, or the next with nothing between."""
    line = line_between(scene, origin, target)
    return line.is_clear and walk_between(scene, origin, target) <= scene.square_feet
