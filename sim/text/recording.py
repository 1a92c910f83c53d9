"""Plays one run again, and keeps what happened in each minute."""

from collections.abc import Iterator
from itertools import groupby
from typing import Any, NamedTuple

from sim.engine.codes import Mode, Outcome, Status
from sim.engine.exposure import facing_of
from sim.engine.figures import Figure, SentryRecord
from sim.engine.modes import attention, is_on_map, is_suspicious
from sim.engine.scene import Scene
from sim.engine.step import give_usual_orders, play_minute
from sim.prepare.python_scene import opening_scene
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


class Story(NamedTuple):
    scene: Scene  # as it is at the end
    frames: list[Frame]


def record(scenario: Scenario, seed: int, run: int) -> Story:
    scene = opening_scene(scenario, seed, run, record=True)
    return Story(scene, list(play_through(scene)))


def play_through(scene: Scene) -> Iterator[Frame]:
    """Plays a scene that is recording, to its end."""
    assert scene.events is not None
    yield frame_of(scene, [])
    while not scene.clock.over:
        told, modes = len(scene.events), [sentry.mode for sentry in scene.sentries]
        play_minute(scene, give_usual_orders)
        yield frame_of(scene, [event for _, event in scene.events[told:]], modes)


def outcome_of(scene: Scene) -> str | None:
    """None until the run is over."""
    return word_for(Outcome(scene.row.outcome)) if scene.clock.over else None


def frame_of(scene: Scene, events: list[Any], modes: list[int] | None = None) -> Frame:
    sneakers = [Glimpse(_walked(one), word_for(Status(one.status))) for one in scene.sneakers]
    sentries = [
        Glimpse(
            _walked(one),
            _state_of(scene, one),
            word_for(Mode(modes[one.number] if modes else one.mode)),
            facing_of(scene, one, one.moved, one.plotted),
        )
        for one in scene.sentries
    ]
    leaders = [one.leader for one in scene.sneakers]
    return Frame(scene.clock.minute, sneakers, sentries, leaders, events)


def _walked(figure: Figure) -> list[int]:
    """Without the steps of a pause or a crawl, which go nowhere."""
    return [square for square, _ in groupby([*figure.path[: figure.moved], figure.square])]


def _state_of(scene: Scene, sentry: SentryRecord) -> str:
    if sentry.mode == Mode.DOWN:
        return "down"
    if not is_on_map(sentry):
        return "away"
    if sentry.quarry != NOBODY:
        return "chasing"
    if is_suspicious(sentry) and sentry.alertness != Alertness.HIGH_ALERT:
        return "suspicious"
    return word_for(Alertness(attention(scene, sentry)))
