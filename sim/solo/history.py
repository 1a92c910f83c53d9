"""All that changes in a game, as plain named data: what is saved, and what undo goes back to."""

from dataclasses import dataclass, field
from secrets import randbelow, token_hex
from typing import Any

import numpy as np

from sim.engine.records import Records
from sim.engine.scene import RUN_STATE
from sim.prepare.arrays import arrays_of
from sim.solo.knowledge import Knowledge
from sim.solo.player import SoloInfiltration

Fields = dict[str, int | bool]


@dataclass
class StoryEntry:
    """One thing that the player has been told.

    Its kind is deed, news, roll, note, ruling, place (a heading) or scene (a description); and
    once the game is over, ending, debrief or map.
    """

    minute: int
    kind: str
    text: str
    label: str = ""  # what a roll was for, a walk's gait, the sort of news, or the debrief's part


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
    trodden: set[int] = field(default_factory=set)
    closest_call: Call | None = None


@dataclass
class World:
    """The run's state, by the names of its parts. Only what has changed since the start is here."""

    records: dict[str, dict[str, Fields]] = field(default_factory=dict)  # by the figure's name
    tables: dict[str, dict[int, int]] = field(default_factory=dict)  # by row
    walks: dict[str, list[int]] = field(default_factory=dict)  # sentries', in the last minute


@dataclass
class Moment:
    world: World
    knowledge: Knowledge
    score: Score = field(default_factory=Score)
    fight: Fight | None = None
    told: int = 0  # entries


@dataclass
class History:
    title: str
    seed: int
    entries: list[StoryEntry] = field(default_factory=list)
    moments: list[Moment] = field(default_factory=list)  # the last is now; the rest are for undo
    dice: dict[str, list[int]] = field(default_factory=dict)  # the player's own, as given
    own_dice: bool = False
    journal_dice: bool = False
    undone: int = 0
    token: str = field(default_factory=token_hex)  # tells this game's journal from another's
    saved_as: str = ""  # the name of the file, by which a copy is told from the game itself


def fresh_seed() -> int:
    return randbelow(10**9)


def capture(model: SoloInfiltration) -> World:
    """Every part of the run's state, as far as it differs from the start."""
    world = World(walks={it.name: it.path[: it.moved + 1] for it in model.sentries if it.moved})
    for name in RUN_STATE:
        part, start = getattr(model.scene, name), getattr(arrays_of(model.scenario_played), name)
        if start.dtype.names:
            world.records[name] = {key: _changes(*it) for key, it in _by_name(part, start).items()}
        else:
            pairs = enumerate(zip(part, start.tolist(), strict=True))
            world.tables[name] = {row: int(now) for row, (now, was) in pairs if now != was}
    return world


def restore(model: SoloInfiltration, world: World) -> None:
    """Whatever the world does not name is as at the start, and what it has extra is dropped.

    That is what lets a save outlive changes to the rules' code.
    """
    for name in RUN_STATE:
        part, start = getattr(model.scene, name), getattr(arrays_of(model.scenario_played), name)
        if start.dtype.names:
            for key, (thing, record) in _by_name(part, start).items():
                saved = world.records.get(name, {}).get(key, {})
                for field_name, value in _values(record).items():
                    setattr(thing, field_name, saved.get(field_name, value))
        else:
            changed = world.tables.get(name, {})
            part[:] = [changed.get(row, was) for row, was in enumerate(start.tolist())]
    for sentry in model.sentries:
        walk = world.walks.get(sentry.name) or [sentry.square]
        sentry.path[: len(walk)], sentry.moved = walk, len(walk) - 1
        sentry.round_at %= sentry.round_length
    model.running = not model.scene.clock.over
    model.update_cells()


def _by_name(part: Any, start: Records) -> dict[str, tuple[Any, np.void]]:
    """Each figure with its starting record. A part that is one record has no name."""
    if isinstance(part, list):
        return {figure.name: (figure, start[figure.number]) for figure in part}
    return {"": (part, start[0])}


def _values(record: np.void) -> Fields:
    """Paths are left out, since each minute plots them anew."""
    return {name: record[name].item() for name in record.dtype.names or () if name != "path"}


def _changes(thing: Any, start: np.void) -> Fields:
    return {
        name: type(was)(getattr(thing, name))
        for name, was in _values(start).items()
        if getattr(thing, name) != was
    }
