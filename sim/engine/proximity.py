"""How close figures came to one another in a minute, with both of them moving."""

from typing import NamedTuple

from sim.engine.codes import Status
from sim.engine.figures import Figure, SentryRecord, SneakerRecord
from sim.engine.modes import is_on_map
from sim.engine.scene import Scene, feet_between
from sim.rules.conditions import CARRIED_LIGHT_FEET
from sim.rules.contest import carries
from sim.rules.shared import shared
from sim.sentinels import NO_PATH, NOBODY, NOWHERE


class Leg(NamedTuple):
    """The part of a path that is walked in one minute."""

    first: int
    steps: int


class Approach(NamedTuple):
    feet: int
    step: int  # of the first figure's path, when it was first that close
    other_square: int
    met: bool


@shared
def approach_over(scene: Scene, one: Figure, leg: Leg, other: Figure, other_leg: Leg) -> Approach:
    """Each spreads its steps evenly over the minute. The faster takes one step a tick."""
    ticks = max(leg.steps, other_leg.steps, 1)
    closest, closest_step, closest_other = NO_PATH, leg.first, NOWHERE
    met = False
    step, other_step, lag, other_lag = leg.first, other_leg.first, 0, 0
    was_here, was_there = NOWHERE, NOWHERE
    for _ in range(ticks + 1):
        here, there = one.path[step], other.path[other_step]
        feet = feet_between(scene, here, there)
        if feet < closest:
            closest, closest_step, closest_other = feet, step, there
        if feet == 0 or (here == was_there and there == was_here):
            met = met or scene.squares[here].in_corridor or scene.squares[there].in_corridor
        was_here, was_there = here, there
        step, lag = _after_tick(step, lag + leg.steps, ticks)
        other_step, other_lag = _after_tick(other_step, other_lag + other_leg.steps, ticks)
    met = met or 0 < scene.rules.meeting_range >= closest
    return Approach(closest, closest_step, closest_other, met)


@shared
def _after_tick(step: int, lag: int, ticks: int) -> tuple[int, int]:
    """A figure takes a step whenever a whole one is owed to it."""
    is_due = lag >= ticks
    return step + is_due, lag - ticks * is_due


@shared
def approach(scene: Scene, one: Figure, other: Figure) -> Approach:
    return approach_over(scene, one, Leg(0, one.moved), other, Leg(0, other.moved))


@shared
def closest_to_square(scene: Scene, figure: Figure, steps: int, square: int) -> Approach:
    closest, closest_step = NO_PATH, 0
    for step in range(steps + 1):
        feet = feet_between(scene, square, figure.path[step])
        if feet < closest:
            closest, closest_step = feet, step
    return Approach(closest, closest_step, square, False)


@shared
def is_in_play(sneaker: SneakerRecord) -> bool:
    return sneaker.status <= Status.FOUND


@shared
def measure(scene: Scene, sneaker: SneakerRecord) -> None:
    """Finds the nearest sentry and the square that counts, and notes how close each sentry came.

    A sentry that cannot have come near enough to matter is left with its distance at the start.
    """
    nearest_feet = NO_PATH
    for sentry in scene.sentries:
        noted = scene.nearness[sentry.number]
        noted.met = False
        noted.closest = NO_PATH
        if is_on_map(sentry):
            noted.closest = feet_between(scene, sneaker.path[0], sentry.path[0])
            nearest_feet = min(nearest_feet, noted.closest)
    always_matters = max(
        carries(scene.rules.notice_range, True), scene.rules.meeting_range, CARRIED_LIGHT_FEET
    )
    nearest, nearest_step, lit = NOBODY, sneaker.moved + 1, False
    for sentry in scene.sentries:
        noted = scene.nearness[sentry.number]
        if noted.closest == NO_PATH:
            continue
        is_far = _stays_beyond(scene, sneaker, sentry, max(nearest_feet, always_matters))
        if is_far and sentry.quarry != sneaker.number:
            continue
        near = approach(scene, sneaker, sentry)
        noted.closest, noted.closest_to, noted.met = near.feet, sneaker.path[near.step], near.met
        lit = lit or (sentry.carries_light and near.feet <= CARRIED_LIGHT_FEET)
        if near.feet < nearest_feet or (near.feet == nearest_feet and near.step < nearest_step):
            nearest, nearest_feet, nearest_step = sentry.number, near.feet, near.step
    sneaker.nearest, sneaker.nearest_feet = nearest, nearest_feet
    sneaker.spot = sneaker.path[min(nearest_step, sneaker.moved)]
    sneaker.lit = lit or _lit_by_sneakers(scene, sneaker)


@shared
def _stays_beyond(scene: Scene, sneaker: SneakerRecord, sentry: SentryRecord, feet: int) -> bool:
    """Whether they travelled too little to have come that near, and ended up where they did."""
    travelled = sneaker.travelled + sentry.travelled
    to_close = scene.nearness[sentry.number].closest - feet
    if to_close > travelled:
        return True
    to_part = feet_between(scene, sneaker.square, sentry.square) - feet
    return to_close > 0 and to_close + to_part > travelled


@shared
def _lit_by_sneakers(scene: Scene, sneaker: SneakerRecord) -> bool:
    for other in scene.sneakers:
        if other.carries_light and is_in_play(other):
            near = closest_to_square(scene, other, other.moved, sneaker.spot)
            if near.feet <= CARRIED_LIGHT_FEET:
                return True
    return False
