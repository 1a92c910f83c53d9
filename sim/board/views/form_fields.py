"""One field of a form: what kind it is, what it offers, and what it shows."""

import re
import tomllib
from collections.abc import Sequence
from enum import Enum, Flag
from functools import cache
from importlib.resources import files
from typing import Any, Literal, NamedTuple, get_args, get_type_hints

from pydantic import TypeAdapter
from pydantic.fields import FieldInfo

from sim.board.field_text import field_text, is_length
from sim.board.snapshot import Snapshot
from sim.board.things import Thing, door_of, is_window, things_in
from sim.board.web.models import Model
from sim.creatures import creature_names
from sim.maps.boxes import Box
from sim.phrases import Units, chance_text, word_for
from sim.rules.classes import Scale
from sim.rules.conditions import Terrain
from sim.rules.dice import DieChance
from sim.scenario import fields, units
from sim.scenario.document import KeyPath, expected_at
from sim.scenario.keys.figure_fields import BEARINGS
from sim.scenario.keys.map_fields import DoorSetting
from sim.scenario.keys.orders import TASKS
from sim.scenario.places import Place
from sim.scenario.vocabulary import Vocabulary, fold, split_list
from sim.systems.base import RuleSystem
from sim.systems.registry import DEFAULT_SYSTEM

MOST_OFFERED = 200
ControlName = Literal["text", "notes", "percent", "switch", "choice", "several"]
# The keys whose value is the name of another thing, and the kinds of thing that each may name.
_NAMING = {
    "key": ("guard", "room"),
    "disable": ("bell",),
    **dict.fromkeys(("eavesdrop", "take_key"), ("guard", "room")),
    **dict.fromkeys(("tail", "take_out", "watch", "distract"), ("guard",)),
}
_MODIFIERS = (fields.Bonus, fields.Stealth, fields.AttackBonus, fields.Dex)
# Those that each game's players look for. Any other can be typed in the file.
_CLASSES = {
    Scale.OLD_SCHOOL: [
        "assassin", "cleric", "dwarf", "elf", "fighter", "halfling", "magic user", "pilot",
        "ranger", "thief", "trickster", "wizard",
    ],
    Scale.FIFTH_EDITION: [
        "barbarian", "bard", "cleric", "druid", "fighter", "monk", "paladin", "ranger", "rogue",
        "sorcerer", "warlock", "wizard",
    ],
}  # fmt: skip
_MORE_DOORS = ("open window", "shut window", "locked window", "secret, locked", "secret, stuck")


class Field(Model):
    key: str
    control: ControlName
    label: str
    help: str
    choices: list[str]
    value: str  # empty where the scenario does not say
    usual: str = ""  # what holds then
    problem: str = ""
    common: bool = False  # whether it is shown without opening More


class Control(NamedTuple):
    name: ControlName
    choices: Sequence[str] = ()
    words: str | None = None  # the kind of word in the vocabulary
    is_signed: bool = False  # whether it holds a modifier


def system_of(snapshot: Snapshot) -> RuleSystem:
    return snapshot.scenario.system if snapshot.scenario else DEFAULT_SYSTEM


def noun_for(snapshot: Snapshot, thing: Thing) -> str:
    """Gives a thing's kind, but tells a window from a door."""
    is_placed_door = thing.kind == "door" and thing.squares
    return "window" if is_placed_door and is_window(door_of(snapshot, thing)) else thing.kind


@cache
def wording(game: str = "") -> dict[str, Any]:
    """Gives the tables of form_wording.toml, with one rule set's own entries laid over them."""
    tables = tomllib.loads(files(__package__).joinpath("form_wording.toml").read_text("utf-8"))
    own = tables.pop("games").get(game, {})
    return {name: entries | own.get(name, {}) for name, entries in tables.items()}


def words_of_the_rules(kind: str) -> list[str]:
    """Lists the words of one kind, without their everyday synonyms."""
    return list(dict.fromkeys(meaning[0] for meaning in Vocabulary().meanings[kind].values()))


def own_field(snapshot: Snapshot, thing: Thing, key: str, value: str) -> Field:
    """Makes a field for a name, a task or a word's meaning, which is no key of the schema."""
    tasks = Control("choice", [task.replace("_", " ") for task in TASKS])
    return _field(snapshot, thing, key, tasks if key == "task" else Control("text"), "", value)


def key_field(
    snapshot: Snapshot, thing: Thing, path: KeyPath, attribute: str, info: FieldInfo, effective: Any
) -> Field:
    """Makes the field of the key at `path`. `effective` is what holds if nothing is typed there."""
    inside = path[len(thing.holder) :]
    control, system = _control(snapshot, path, attribute), system_of(snapshot)
    typed = snapshot.typed(*thing.holder, *inside)
    value = _meant(snapshot, control, field_text(path, typed, snapshot.units))
    if (thing.kind, inside) == ("room", ("size",)) and thing.squares:
        value = _size_as_laid(snapshot, thing)
    if value or effective is None:  # what is in force is then the value itself
        is_unused = len(inside) > 1 and not snapshot.typed(*thing.holder, inside[0])
        effective = None if is_unused else info.default
    usual = _text_of(snapshot, path, control, effective)
    if (thing.kind, inside) == ("sneaker", ("light",)):
        usual = "shuttered"
    if inside == ("class",) and usual == "other":
        usual = "none"
    if control.name == "switch" and (value not in ("", "yes", "no") or not (usual or value)):
        control = Control("choice", ["yes", "no"])
    key = ".".join(map(str, inside))
    field = _field(snapshot, thing, key, control, info.description or "", value)
    field.usual = wording(system.name)["unset"].get(key, usual) if usual in ("", "0") else usual
    return field


def _field(
    snapshot: Snapshot, thing: Thing, key: str, control: Control, described: str, value: str
) -> Field:
    def worded(table: str, otherwise: str) -> str:
        words = wording(system_of(snapshot).name)[table]
        return words.get(f"{noun_for(snapshot, thing)} {key}", words.get(key, otherwise))

    return Field(
        key=key,
        control=control.name,
        label=worded("labels", re.sub(r"[_.]", " ", key).capitalize()),
        help=_in_units(worded("help", described.replace("`", "")), snapshot.units),
        choices=list(control.choices),
        value=value,
    )


def _in_units(words: str, shown_in: Units) -> str:
    """Gives the lengths in a hint, which are written in feet, in the scenario's own units."""

    def converted(match: re.Match[str]) -> str:
        width, feet = match[1], int(match[2])
        return shown_in.size(int(width), feet) if width else shown_in.length(feet)

    return re.sub(r"(?:(\d+)x)?(\d+) ft\b(?:, or [\d.]+ m\b)?", converted, words)


def _control(snapshot: Snapshot, path: KeyPath, attribute: str) -> Control:
    def names(*kinds: str) -> list[str]:
        things = things_in(snapshot).values()
        return [it.name for kind in kinds for it in things if it.kind == kind][:MOST_OFFERED]

    expected, key = expected_at(path), str(path[-1])
    if key == "notes":
        return Control("notes")
    if key == "facing":
        return Control("choice", list(BEARINGS))
    if key == "light" and path[0] == "sneakers":
        return Control("choice", ["shuttered", "lantern", "no"])
    if key == "spells":
        return Control("text", words_of_the_rules("spell"))
    if key == "creature":
        return Control("text", list(creature_names()))
    if key == "gear":
        return Control("text", [*Vocabulary().traits, *snapshot.names_under("traits")])
    if key in _NAMING:
        return Control("choice", names(*_NAMING[key]))
    if expected.kind is Place:
        return Control("text", names("room"))
    group, scale = expected_at(path[:-1]).kind, system_of(snapshot).scale
    control = _control_in_schema(group, attribute, expected.kind, scale)
    if key == "class":
        control = control._replace(choices=_CLASSES[scale])
    more = [*(_MORE_DOORS if key == "door" else ()), *_own_words(snapshot, control.words).values()]
    return control._replace(choices=list(dict.fromkeys([*control.choices, *more])))


def _own_words(snapshot: Snapshot, kind: str | None) -> dict[str, str]:
    """The scenario's own words of one kind, by their folded forms."""
    known = snapshot.vocabulary.meanings.get(kind or "", {})
    return {fold(it): it for it in snapshot.names_under("words") if fold(it) in known}


@cache
def _control_in_schema(group: type, attribute: str, kind: type, scale: Scale) -> Control:
    hint = get_type_hints(group, include_extras=True)[attribute]
    hints = (hint, *get_args(hint))
    if any(it in (*_MODIFIERS, fields.Ability) for it in hints):
        is_a_skill = fields.Ability in hints and scale == Scale.OLD_SCHOOL
        return Control("percent") if is_a_skill else Control("text", is_signed=True)
    if any(it in (fields.Percent, fields.Skill) for it in hints):
        return Control("percent")
    offered = _offered_by(TypeAdapter(hint).json_schema())
    words = next((it for it, own in Vocabulary().meanings.items() if list(own) == offered), None)
    choices = words_of_the_rules(words) if words else offered
    if kind is bool:
        return Control("switch", words=words)
    if kind is Terrain:
        return Control("several", [it for it in choices if it != "plain"], words)
    return Control("choice" if choices else "text", choices, words)


def _offered_by(schema: dict[str, Any]) -> list[str]:
    inner = (_offered_by(part) for part in schema.get("anyOf", ()))
    return schema.get("enum") or next(filter(None, inner), [])


def _meant(snapshot: Snapshot, control: Control, text: str) -> str:
    """Gives a word's meaning where the control, such as a switch, has no room for the word."""
    if control.name not in ("switch", "several") or control.words is None:
        return f"{text}%" if control.name == "percent" and text.isdecimal() else text
    known, own = snapshot.vocabulary.meanings[control.words], _own_words(snapshot, control.words)
    meant = ", ".join(own.get(fold(it)) or known.get(fold(it), [it])[0] for it in split_list(text))
    return {"noisy": "yes", "quiet": "no"}.get(meant, meant) if control.name == "switch" else meant


def _text_of(snapshot: Snapshot, path: KeyPath, control: Control, value: Any) -> str:
    """Words a value that has been read or built."""
    match value:
        case bool():
            return "yes" if value else "no"
        case Flag():
            return ", ".join(map(word_for, value))
        case Enum():
            return word_for(value)
        case int() if is_length(path):
            return snapshot.length(value)
        case int() if control.is_signed:
            return f"{value:+}"
        case int():
            return f"{value}%" if control.name == "percent" else str(value)
        case units.Length(amount, in_squares=False):
            return snapshot.units.length(amount)
        case units.Dice():
            return value.text
        case DoorSetting(kind) if kind is not None:
            return word_for(kind)
        case DieChance():
            return chance_text(*value)
        case str() | Place():
            return str(value)
        case list():
            return ", ".join(filter(None, (_text_of(snapshot, path, control, it) for it in value)))
    return ""


def _size_as_laid(snapshot: Snapshot, room: Thing) -> str:
    plan = snapshot.index.plan
    squares = plan.members[snapshot.index.areas[room.name]]
    box = Box.around(plan.squares[square].cell for square in squares)
    return snapshot.units.size(box.width * plan.square_feet, box.height * plan.square_feet)
