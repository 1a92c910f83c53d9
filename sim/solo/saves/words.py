"""Turns the records of a saved game into plain data in the game's own words, and back.

The words are a file format, so they never change, whatever a field comes to be called. An enum goes
by name. A word that is missing leaves its field at its default, and one that is unknown is refused.
"""

from collections.abc import Callable
from enum import Enum, Flag
from functools import cache, reduce
from operator import or_
from types import NoneType, UnionType
from typing import Any, NamedTuple, get_args, get_origin, get_type_hints

from sim.maps import floorplan
from sim.phrases import word_for
from sim.run import Sighting
from sim.solo.fights import Fight
from sim.solo.history import Checkpoint, History, StoryEntry
from sim.solo.knowledge import Knowledge
from sim.solo.saves.saved_scenario import SavedScenario
from sim.solo.score import Call, Score

# For each kind of record, the name of the field that each word stands for.
WORDS: dict[type, dict[str, str]] = {
    History: {
        "title": "title", "seed": "seed", "story": "entries", "moments": "checkpoints",
        "dice": "dice", "own dice": "own_dice", "journal dice": "journal_dice",
        "undone": "undone", "token": "token", "saved as": "saved_as", "referee": "referee",
    },
    StoryEntry: {"minute": "minute", "kind": "kind", "text": "text", "label": "label"},
    Checkpoint: {
        "run": "run", "known": "knowledge", "score": "score", "fight": "fight",
        "surprised": "opening", "told": "told",
    },
    Knowledge: {
        "squares": "squares", "hazards": "hazards", "rooms entered": "trail",
        "last seen": "last_seen", "heard at": "heard_at", "studied": "studied",
        "briefed": "is_briefed", "peeking at": "peek", "listening": "listening",
        "way numbers": "way_numbers", "posts heard": "posts_heard",
    },
    Sighting: {
        "at": "square", "facing": "facing", "alertness": "alertness",
        "suspicious": "is_suspicious", "walking": "is_walking", "light": "has_light",
    },
    Score: {"feet walked": "feet_walked", "trodden": "trodden", "closest call": "closest_call"},
    Call: {"minute": "minute", "sentry": "sentry", "at": "square", "feet": "feet", "by": "margin"},
    Fight: {"foes": "foes", "feet": "feet", "surprised": "opening"},
    SavedScenario: {"name": "name", "text": "text", "changes": "overrides", "floor": "plan"},
    floorplan.FloorPlan: {
        "squares": "squares", "areas": "areas", "links": "links", "doors": "doors",
        "square feet": "square_feet", "levels": "levels", "lamps": "lamps", "tokens": "tokens",
        "teleports": "teleports", "landmarks": "landmarks", "title": "title", "source": "source",
        "entrance": "entrance", "final room": "final_room", "stairs": "stairs",
        "assumed": "assumed",
    },
    floorplan.Square: {
        "area": "area", "x": "x", "y": "y", "light": "light", "terrain": "terrain",
        "level": "level", "unlit": "ambient", "in darkness": "in_darkness",
    },
    floorplan.Area: {
        "name": "name", "room": "is_room", "middle": "middle", "note": "note",
        "inhabitants": "inhabitants", "rock": "rock", "ladder": "ladder", "overlooks": "overlooks",
        "walk": "walk", "unnamed": "unnamed", "turned": "turned", "corner": "corner",
        "outdoors": "outdoors", "doubtful": "doubtful",
    },
    floorplan.Door: {
        "name": "name", "kind": "kind", "links": "links", "once found": "once_found", "key": "key",
        "lock": "lock", "forceable": "forceable", "creaks": "creaks", "window": "is_window",
        "shuttered": "is_shuttered",
    },
    floorplan.Stairs: {"name": "name", "at": "square"},
    floorplan.Level: {"name": "name", "height": "height", "walls": "walls"},
    floorplan.Lamp: {
        "name": "name", "at": "square", "feet": "feet", "bright feet": "bright_feet",
        "through walls": "through_walls",
    },
    floorplan.Token: {
        "name": "name", "stops": "stops", "facing": "facing", "darkvision": "darkvision",
        "light": "carries_light", "creature": "creature", "has vision": "has_vision",
        "conditions": "conditions",
    },
    floorplan.Teleport: {"at": "square", "address": "address", "leads to": "destinations"},
}  # fmt: skip


class Codec(NamedTuple):
    """Writes and reads one type.

    `read` raises ValueError, TypeError, LookupError or AttributeError on what does not fit.
    """

    write: Callable[[Any], Any]
    read: Callable[[Any], Any]


@cache
def codec(hint: Any) -> Codec:
    """Gives the way to write and read the values of a type."""
    origin, parts = get_origin(hint), get_args(hint)
    if hint is Any:
        return Codec(_same, _same)
    if hint in WORDS:
        return _record(hint)
    if hint == list[floorplan.Square]:
        return _columns(floorplan.Square)
    if origin is UnionType:
        (some,) = (codec(it) for it in parts if it is not NoneType)
        return Codec(*(_unless_none(it) for it in some))
    if origin is dict:
        return Codec(*(_on_values(it) for it in codec(parts[1])))
    if origin is tuple and ... not in parts:
        each = [codec(it) for it in parts]
        return Codec(list, lambda it: tuple(c.read(x) for c, x in zip(each, it, strict=True)))
    if origin in (list, tuple, set):
        write, read = codec(parts[0])
        written: Any = sorted if origin is set else lambda it: list(map(write, it))
        return Codec(written, lambda it: origin(map(read, _checked(it, list))))
    if issubclass(hint, Enum):
        return _named(hint)
    return Codec(hint, lambda it: _checked(it, *((int, float) if hint is float else (hint,))))


def _record(kind: type) -> Codec:
    hints = get_type_hints(kind)
    fields = {word: (name, codec(hints[name])) for word, name in WORDS[kind].items()}
    return Codec(
        lambda it: {word: to.write(getattr(it, name)) for word, (name, to) in fields.items()},
        lambda it: kind(**{fields[word][0]: fields[word][1].read(it[word]) for word in it.keys()}),  # noqa: SIM118
    )


def _columns(kind: type) -> Codec:
    """Keeps a long list of records as a list for each word, which is a tenth of the size."""
    write, read = codec(kind)

    def written(records: list[Any]) -> dict[str, list[Any]]:
        rows = list(map(write, records))
        return {word: [row[word] for row in rows] for word in WORDS[kind]}

    def records(columns: dict[str, list[Any]]) -> list[Any]:
        rows = zip(*columns.values(), strict=True)
        return [read(dict(zip(columns, row, strict=True))) for row in rows]

    return Codec(written, records)


def _named(kind: Any) -> Codec:
    members = {word_for(member): member for member in kind}
    if not issubclass(kind, Flag):
        return Codec(cache(lambda it: word_for(kind(it))), members.__getitem__)
    return Codec(
        cache(lambda it: [word_for(flag) for flag in kind(it)]),
        lambda words: reduce(or_, map(members.__getitem__, words), kind(0)),
    )


def _same(value: Any) -> Any:
    return value


def _unless_none(convert: Callable[[Any], Any]) -> Callable[[Any], Any]:
    return lambda value: None if value is None else convert(value)


def _on_values(convert: Callable[[Any], Any]) -> Callable[[Any], Any]:
    return lambda table: {name: convert(value) for name, value in table.items()}


def _checked(value: Any, *kinds: type) -> Any:
    if type(value) not in kinds:
        raise TypeError(f"{value!r} is no {kinds[0].__name__}")
    return value
