"""Replays a run on the Mesa model, and keeps what happened in each minute."""

from collections.abc import Iterator
from itertools import groupby
from typing import Any, NamedTuple

from sim.agents import Sentry, Sneaker
from sim.engine.codes import Mode, Status
from sim.engine.exposure import facing_of
from sim.engine.modes import attention, is_on_map
from sim.model import Infiltration
from sim.rules.contest import Alertness
from sim.scenario.scenario import Scenario
from sim.scenario.vocabulary import word_for
from sim.sentinels import NOBODY


class Glimpse(NamedTuple):
    """A figure at the end of a minute."""

    path: list[int]  # the squares that it was on, from the minute's start to its end
    state: str
    mode: str = ""  # a sentry's: what it was about as the minute began
    facing: tuple[int, int] = (0, 0)  # a sentry's, east and south; both are 0 if it looks all round


class Frame(NamedTuple):
    minute: int  # 0 is before anyone acts
    sneakers: list[Glimpse]  # hidden, found, finished, fled, caught or captive
    sentries: list[Glimpse]  # away, down, chasing, suspicious, or an alertness
    leaders: list[int]  # whom each sneaker followed, which may be itself
    events: list[Any]


def play_through(model: Infiltration) -> Iterator[Frame]:
    """Steps a model that is recording, to its end."""
    yield frame_of(model, [])
    while model.running:
        told, modes = len(model.events), [sentry.mode for sentry in model.sentries]
        model.step()
        yield frame_of(model, [event for _, event in model.events[told:]], modes)


def frame_of(model: Infiltration, events: list[Any], modes: list[int] | None = None) -> Frame:
    sneakers = [Glimpse(_walked(one), word_for(Status(one.status))) for one in model.sneakers]
    sentries = [
        Glimpse(
            _walked(one),
            _state_of(model, one),
            word_for(Mode(modes[one.number] if modes else one.mode)),
            facing_of(model.scene, one, one.moved, one.plotted),
        )
        for one in model.sentries
    ]
    return Frame(model.minute, sneakers, sentries, [one.leader for one in model.sneakers], events)


class Story(NamedTuple):
    model: Infiltration  # as it is at the end
    frames: list[Frame]


def record(scenario: Scenario, seed: int, run: int) -> Story:
    model = Infiltration(scenario, seed, run, record=True)
    return Story(model, list(play_through(model)))


def _walked(figure: Sneaker | Sentry) -> list[int]:
    """Without the steps of a pause or a crawl, which go nowhere."""
    return [square for square, _ in groupby([*figure.path[: figure.moved], figure.square])]


def _state_of(model: Infiltration, sentry: Sentry) -> str:
    if sentry.down:
        return "down"
    if not is_on_map(sentry):
        return "away"
    if sentry.quarry != NOBODY:
        return "chasing"
    if sentry.suspicious and sentry.alertness != Alertness.HIGH_ALERT:
        return "suspicious"
    return word_for(Alertness(attention(model.scene, sentry)))
