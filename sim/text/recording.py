"""Replays a run on the Mesa model, and keeps what happened in each minute."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from sim.agents import Sentry, Sneaker
from sim.engine.codes import Status
from sim.engine.modes import attention
from sim.model import Infiltration
from sim.rules.contest import Alertness
from sim.scenario.scenario import Scenario
from sim.scenario.vocabulary import word_for
from sim.sentinels import NOBODY


class Glimpse(NamedTuple):
    """A figure at the end of a minute."""

    path: list[int]  # the squares that it was on, from the minute's start to its end
    state: str


class Frame(NamedTuple):
    minute: int  # 0 is before anyone acts
    sneakers: list[Glimpse]  # hidden, found, finished, fled or caught
    sentries: list[Glimpse]  # down, chasing, suspicious, or an alertness
    leaders: list[int]  # whom each sneaker followed, which may be itself
    events: list[Any]


def play_through(model: Infiltration) -> Iterator[Frame]:
    """Steps a model that is recording, to its end."""
    yield frame_of(model, [])
    while model.running:
        told = len(model.events)
        model.step()
        yield frame_of(model, [event for _, event in model.events[told:]])


def frame_of(model: Infiltration, events: list[Any]) -> Frame:
    sneakers = [Glimpse(_walked(one), word_for(Status(one.status))) for one in model.sneakers]
    sentries = [Glimpse(_walked(one), _state_of(model, one)) for one in model.sentries]
    return Frame(model.minute, sneakers, sentries, [one.leader for one in model.sneakers], events)


class Story(NamedTuple):
    model: Infiltration  # as it is at the end
    frames: list[Frame]


def record(scenario: Scenario, seed: int, run: int) -> Story:
    model = Infiltration(scenario, seed, run, record=True)
    return Story(model, list(play_through(model)))


def _walked(figure: Sneaker | Sentry) -> list[int]:
    return [*figure.path[: figure.moved], figure.square]


def _state_of(model: Infiltration, sentry: Sentry) -> str:
    if sentry.down:
        return "down"
    if sentry.quarry != NOBODY:
        return "chasing"
    return (
        "suspicious" if sentry.suspicious else word_for(Alertness(attention(model.scene, sentry)))
    )
