"""The coming minute as a referee may see it: everyone's walk, before anyone rolls to notice."""

from collections.abc import Iterator
from typing import NamedTuple

from sim.engine.actions.orders import act
from sim.engine.codes import Status
from sim.engine.noticing import tick_of_hunters_meeting
from sim.engine.party.groups import has_own_roll, leads
from sim.engine.party.status import gets_out_at
from sim.engine.perception.proximity import instant_of
from sim.engine.perception.survey import survey, worst_moment
from sim.engine.state.figures import Figure, Sentry, Sneaker
from sim.engine.state.scene import Scene, feet_between
from sim.engine.state.survey import NO_TICK
from sim.rules.senses import Sense
from sim.rules.tasks import Order
from sim.systems.answers import Ask


class Exposure(NamedTuple):
    """The moment of the minute at which a sentry has its best chance to notice a sneaker."""

    sneaker: int
    sentry: int
    square: int
    sentry_square: int
    feet: int
    sense: Sense
    in_plain_sight: bool
    is_meeting: bool


class Forecast(NamedTuple):
    sneaker_walks: list[list[int]]  # each from where the figure stands
    sentry_walks: list[list[int]]
    exposures: list[Exposure]
    asks: dict[int, list[Ask]]  # by sneaker
    found: dict[int, float]  # the chance of each hidden sneaker who rolls, hazards apart


def forecast_of(scene: Scene) -> Forecast:
    """Carries out the orders that have been given, which leaves the scene in mid-minute."""
    act(scene)
    ahead = Forecast(list(map(_walk, scene.sneakers)), list(map(_walk, scene.sentries)), [], {}, {})
    for sneaker in scene.sneakers:
        leader = scene.sneakers[sneaker.turn.leader]
        if not leads(leader) or gets_out_at(sneaker, sneaker.square):
            continue
        survey(scene, sneaker)
        ahead.exposures.extend(_exposures(scene, sneaker))
        if not has_own_roll(scene, sneaker):
            continue
        ahead.asks[sneaker.number] = scene.system.asks(scene, sneaker)
        if sneaker.status == Status.HIDDEN and leader.turn.order != Order.STRIKE:
            ahead.found[sneaker.number] = _chance_of_being_found(scene, sneaker)
    return ahead


def _chance_of_being_found(scene: Scene, sneaker: Sneaker) -> float:
    if any(tick_of_hunters_meeting(scene, sneaker, it) != NO_TICK for it in scene.sentries):
        return 1.0
    return float(scene.system.minute_odds(scene, sneaker).found)


def _walk(figure: Figure) -> list[int]:
    return [*figure.turn.path[: figure.turn.moved], figure.square]


def _tick_of_meeting(scene: Scene, sneaker: Sneaker, sentry: Sentry) -> int:
    if sneaker.status != Status.HIDDEN:  # and so past being given away
        return NO_TICK
    tick = scene.surveyed[sentry.number].met_tick
    return tick_of_hunters_meeting(scene, sneaker, sentry) if tick == NO_TICK else tick


def _exposures(scene: Scene, sneaker: Sneaker) -> Iterator[Exposure]:
    for sentry in scene.sentries:
        now, perception = worst_moment(scene, sneaker, sentry, scene.rules.notice_range)
        met_tick = _tick_of_meeting(scene, sneaker, sentry)
        if met_tick != NO_TICK:
            now = instant_of(sneaker, sentry, met_tick)
        elif perception.sense == Sense.UNNOTICED:
            continue
        here, there = sneaker.turn.path[now.step], sentry.turn.path[now.other_step]
        yield Exposure(
            sneaker.number, sentry.number, here, there, feet_between(scene, here, there),
            Sense(perception.sense), bool(perception.in_plain_sight), met_tick != NO_TICK,
        )  # fmt: skip
