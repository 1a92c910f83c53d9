"""A thing's form, made from the schema: a field for each key, and links to its parts."""

from collections.abc import Iterator
from typing import Any

from pydantic.fields import FieldInfo

from sim.board.editing.references import references_to_guard
from sim.board.editing.removal import why_it_stays
from sim.board.field_text import field_text
from sim.board.problems import beside_its_field, words_of
from sim.board.snapshot import Snapshot
from sim.board.things import (
    DOOR_KEYS,
    NAMED_BY_KEY,
    SETTINGS,
    Kind,
    Thing,
    door_of,
    task_of,
    things_in,
)
from sim.board.views.effective_values import effective_values
from sim.board.views.form_fields import Field, key_field, noun_for, own_field, system_of, wording
from sim.board.views.listing import Entry, entry_for
from sim.board.web.models import Model
from sim.phrases import capital
from sim.rules.door_kinds import DoorKind
from sim.scenario.document import KeyPath, expected_at
from sim.scenario.fields import KeyGroup
from sim.scenario.keys.orders import TASK_OPTIONS, TASKS, OrdersSpec
from sim.scenario.schema import ScenarioSpec

_ORDER_KEYS = OrdersSpec.model_fields
_NOTES = {"house rules": "", "landmark": "the map file's sign", "overlook": ""}
_COUNT_IN_FIGHTS = ("level", "dex")  # even where stealth ignores them


class Links(Model):
    title: str
    entries: list[Entry]


class Form(Model):
    kind: Kind
    title: str
    note: str
    removable: bool
    why_it_stays: str  # said of what is on the map, and cannot be removed
    owner: KeyPath | None  # of which it is a part, and whose form Back leads to
    fields: list[Field]
    links: list[Links]
    problems: list[str]  # that belong to no field


def form_of(snapshot: Snapshot, path: KeyPath) -> Form | None:
    """Makes a thing's form, or gives None if the thing has gone."""
    if (thing := things_in(snapshot).get(path)) is None:
        return None
    fields = {it.key: it for it in _fields(snapshot, thing)}
    first = [key for key in _first_keys(snapshot, thing) or fields if key in fields]
    elsewhere = []
    for problem in snapshot.build.problems:
        if problem.path[: len(thing.holder)] != thing.holder:
            continue
        inside = list(map(str, problem.path[len(thing.holder) :]))
        key = next((it for it in (".".join(inside[:2]), *inside[:1]) if it in fields), None)
        if key:
            fields[key].problem = beside_its_field(problem)
            first.append(key)
        elif thing.holder:
            elsewhere.append(words_of(problem))
    for key in first:
        fields[key].common = True
    title = thing.name if thing.kind in (*NAMED_BY_KEY, "corridor", "door") else capital(thing.name)
    says_its_kind = thing.kind in title.lower().removesuffix("s") or not thing.holder
    note: str = "" if says_its_kind else _NOTES.get(thing.kind, noun_for(snapshot, thing))
    if thing.kind == "sneaker" and snapshot.party and thing.name in snapshot.party.members:
        note = f"saved in {snapshot.party.name}, for every dungeon that uses it"
    return Form(
        kind=thing.kind,
        title=title,
        note=note,
        removable=(reason := why_it_stays(snapshot, thing)) is None,
        why_it_stays=(reason or "") if thing.squares else "",
        owner=path[:2] if len(path) == 4 else None,
        fields=[fields[key] for key in dict.fromkeys([*first, *fields])],
        links=[it for it in _links(snapshot, thing) if it.entries],
        problems=elsewhere,
    )


def rules_field(snapshot: Snapshot) -> Field:
    settings, info = things_in(snapshot)[SETTINGS], ScenarioSpec.model_fields["rules"]
    field = key_field(snapshot, settings, ("rules",), "rules", info, None)
    field.value = system_of(snapshot).name if snapshot.scenario else field.value
    return field


def _first_keys(snapshot: Snapshot, thing: Thing) -> list[str]:
    """Lists the keys that are always shown, with the numbers of the game that is being played."""
    system = system_of(snapshot)
    games = {
        "SKILLS": system.skill_keys,
        "SHARPNESS": (system.sharpness.key,) if system.sharpness else (),
        "LOCK": _lock_keys(snapshot, thing),
    }
    return [key for it in _layout(thing).get("first", ()) for key in games.get(it, (it,))]


def _lock_keys(snapshot: Snapshot, thing: Thing) -> tuple[str, ...]:
    if thing.kind != "door" or not thing.squares:
        return ()
    door = door_of(snapshot, thing)
    kind = door.true_kind
    if kind == DoorKind.LOCKED or door.key:
        return "key", "lock", "forceable"
    return ("forceable",) if kind == DoorKind.STUCK else ()


def _layout(thing: Thing) -> dict[str, list[str]]:
    return wording()["kinds"].get("orders" if thing.kind in ("start", "exit") else thing.kind, {})


def _fields(snapshot: Snapshot, thing: Thing) -> Iterator[Field]:
    if thing.kind in NAMED_BY_KEY:
        yield own_field(snapshot, thing, "name", thing.name)
    if thing.kind == "goal":
        yield own_field(snapshot, thing, "task", _task(snapshot, thing).replace("_", " "))
    if thing.kind == "word":
        meanings = field_text(thing.path, snapshot.typed(*thing.path), snapshot.units)
        yield own_field(snapshot, thing, "means", meanings)
        return
    holder = ("corridors", 0) if thing.kind == "stair" and thing.is_supplied else thing.holder
    effective = effective_values(snapshot, thing)
    keys = sorted(_keys_at(holder), key=lambda it: (it[0] == "notes", it[0] in _ORDER_KEYS))
    for key, attribute, info in keys:
        if not _is_shown(snapshot, thing, key, attribute):
            continue
        expected = expected_at((*holder, key))
        if holder and expected.is_group:
            for inner, name, own in _keys_at((*holder, key)):
                yield key_field(snapshot, thing, (*holder, key, inner), name, own, None)
        elif not (expected.is_group or (expected.each and expected.each.is_group)):
            yield key_field(
                snapshot, thing, (*holder, key), attribute, info, effective.get(attribute)
            )


def _keys_at(holder: KeyPath) -> list[tuple[str, str, FieldInfo]]:
    """The schema's keys there, each with its attribute."""
    group: Any = expected_at(holder).kind
    assert issubclass(group, KeyGroup)
    return [(info.alias or name, name, info) for name, info in group.model_fields.items()]


def _is_shown(snapshot: Snapshot, thing: Thing, key: str, attribute: str) -> bool:
    layout = _layout(thing)
    if key in layout.get("never", ()):
        return False
    is_ignored = key in system_of(snapshot).ignores and key not in _COUNT_IN_FIGHTS
    is_typed = snapshot.typed(*thing.holder, key) is not None
    is_rare = key in layout.get("if_typed", ()) and key not in _first_keys(snapshot, thing)
    if (is_ignored or is_rare) and not is_typed:
        return False
    match thing.kind:
        case "goal":
            tasks = (key,) if key in TASKS else TASK_OPTIONS.get(attribute, TASKS)
            return _task(snapshot, thing) in tasks
        case "door":
            is_a_corridor = thing.holder == thing.path and not thing.is_supplied
            return key in DOOR_KEYS or (key in ("name", "notes") and is_a_corridor)
        case "corridor" | "stair" if key in DOOR_KEYS:  # the rest are in the door's own form
            return key == "door" and thing.name not in snapshot.names_under("doors")
        case "guard" | "sneaker" if key == "piloting":
            return effective_values(snapshot, thing).get("calling") == "pilot"
        case "overlook":
            return key == "overlooks"
        case "orders" | "start" | "exit" | "settings":
            return (attribute in _ORDER_KEYS) == (thing.kind != "settings")
    return True


def _links(snapshot: Snapshot, thing: Thing) -> Iterator[Links]:
    things = things_in(snapshot).values()

    def links(title: str, found: list[Thing]) -> Links:
        return Links(title=title, entries=[entry_for(snapshot, it) for it in found])

    parts = [it for it in things if len(it.path) > 2 and it.path[:2] == thing.path]
    titles = {"stop": "Its round", "goal": "Its own goals", "door": "Its door"}
    for kind, title in titles.items():
        yield links(title, [it for it in parts if it.kind == kind])
    if thing.kind == "guard":
        held = {path[:-1] for path in references_to_guard(snapshot, thing.name)}
        doors = [it for it in things if it.kind == "door" and it.holder in held]
        yield links("Has the key to", doors)


def _task(snapshot: Snapshot, thing: Thing) -> str:
    return task_of(snapshot.typed(*thing.holder)) or "reach"
