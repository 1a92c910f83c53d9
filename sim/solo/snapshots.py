"""All that changes in a game, as plain named data: what is saved, and what undo goes back to."""

from dataclasses import dataclass, field, fields
from typing import Any

from sim.engine.state import Figure, SentryState, SneakerState
from sim.prepare.arrays import arrays_of
from sim.sentinels import NOWHERE
from sim.solo.player import SoloInfiltration

Fields = dict[str, int | bool]


@dataclass
class Entry:
    """One thing that the player has been told.

    Its kind is deed, news, roll, note, place (a heading), scene (a description), or debrief.
    """

    minute: int
    kind: str
    text: str
    label: str = ""  # what a roll was for, or the part of the debrief


@dataclass
class Knowledge:
    """What the party has learnt. Everything shown to the player is made from this."""

    squares: set[int] = field(default_factory=set)
    secret_doors: set[int] = field(default_factory=set)
    hazards: set[int] = field(default_factory=set)
    trail: list[int] = field(default_factory=list)  # the rooms entered, in order
    last_seen: dict[str, int] = field(default_factory=dict)  # sentries' squares
    posts: dict[str, int] = field(default_factory=dict)  # where each was seen at rest
    studied: set[str] = field(default_factory=set)
    doused: set[int] = field(default_factory=set)
    peek: int = NOWHERE  # these two last only until the next minute
    listening: bool = False


@dataclass
class Fight:
    """One that waits for the player to settle it."""

    foes: list[str]
    feet: int
    opening: int
    seized: list[str]  # whom the rules count as caught, unless the fight goes well


@dataclass
class Call:
    """A brush with a sentry."""

    minute: int
    sentry: str
    square: int
    feet: int
    margin: int | None  # by which the contest was won or lost, if there was one


@dataclass
class Score:
    """Kept for the debrief, and never shown before it."""

    feet_walked: int = 0
    closest_call: Call | None = None


@dataclass
class World:
    """The model's state. A figure has only the fields that have changed since the start."""

    clock: Fields
    row: Fields
    doors: dict[int, int]
    sneakers: dict[str, Fields]
    sentries: dict[str, Fields]
    came_from: dict[str, int] = field(default_factory=dict)  # sentries' squares a minute ago


@dataclass
class Moment:
    world: World
    knowledge: Knowledge
    score: Score = field(default_factory=Score)
    fight: Fight | None = None
    told: int = 0  # entries


def capture(model: SoloInfiltration) -> World:
    arrays = arrays_of(model.scenario_played)
    return World(
        clock=_values(model.scene.clock, type(model.scene.clock)),
        row=_values(model.scene.row, type(model.scene.row)),
        doors={n: int(kind) for n, kind in enumerate(model.scene.doors) if kind != arrays.doors[n]},
        sneakers={it.name: _changes(it, SneakerState, arrays.sneakers) for it in model.sneakers},
        sentries={it.name: _changes(it, SentryState, arrays.sentries) for it in model.sentries},
        came_from={it.name: it.path[0] for it in model.sentries if it.moved},
    )


def restore(model: SoloInfiltration, world: World) -> None:
    """Fields and figures that the world does not name are as at the start; extra ones are dropped.

    That is what lets a save outlive changes to the rules' code.
    """
    scene, arrays = model.scene, arrays_of(model.scenario_played)
    _assign(scene.clock, _values(type(scene.clock)(), type(scene.clock)), world.clock)
    _assign(scene.row, _values(type(scene.row)(), type(scene.row)), world.row)
    scene.doors[:] = [world.doors.get(n, kind) for n, kind in enumerate(arrays.doors.tolist())]
    for sneaker in model.sneakers:
        start = _start_of(sneaker, SneakerState, arrays.sneakers)
        _assign(sneaker, start, world.sneakers.get(sneaker.name, {}))
    for sentry in model.sentries:
        start = _start_of(sentry, SentryState, arrays.sentries)
        _assign(sentry, start, world.sentries.get(sentry.name, {}))
        sentry.round_at %= sentry.round_length
        sentry.path[0] = world.came_from.get(sentry.name, sentry.square)
    model.running = not scene.clock.over
    model.agents.do("update_cell")


def _names(row: type) -> list[str]:
    """Paths are left out, since each minute plots them anew."""
    return [one.name for one in fields(row) if not one.name.endswith("path")]


def _values(thing: Any, row: type) -> Fields:
    values = {name: getattr(thing, name) for name in _names(row)}
    return {name: it if isinstance(it, bool) else int(it) for name, it in values.items()}


def _start_of(figure: Figure, row: type, records: Any) -> Fields:
    return {name: records[figure.number][name].item() for name in _names(row)}


def _changes(figure: Figure, row: type, records: Any) -> Fields:
    start = _start_of(figure, row, records)
    return {name: value for name, value in _values(figure, row).items() if value != start[name]}


def _assign(thing: Any, start: Fields, saved: Fields) -> None:
    for name, value in start.items():
        setattr(thing, name, saved.get(name, value))
