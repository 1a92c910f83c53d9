"""The edits that can be made to a scenario, and what each does to its data.

A path is in the schema's keys, or in any spelling of them. A value is text, a number, True or
False, or a list or dict of those. An edit that cannot be made raises ValueError.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from sim.errors import suggest
from sim.scenario.document.expected import SCENARIO, Expected
from sim.scenario.document.references import PLACE_SECTIONS, Renaming, references_in
from sim.scenario.document.shorthand import as_short_as, in_full, plain_data, typed_places
from sim.scenario.document.tree import Items, KeyPath, Keys, Origin, as_tree, tidied
from sim.scenario.keys.orders import GoalSpec
from sim.scenario.places import PlaceNames
from sim.scenario.vocabulary import fold

Holder = Keys | Items


@dataclass(frozen=True)
class Set:
    """Gives a key a value, and makes whatever should hold it."""

    path: KeyPath
    value: Any = field(hash=False)


@dataclass(frozen=True)
class Remove:
    """Takes out a key, a named entry or an entry of a list, if it is there."""

    path: KeyPath


@dataclass(frozen=True)
class Insert:
    """Puts an entry into a list. The path ends in the position that it is to have."""

    path: KeyPath
    value: Any = field(hash=False)


@dataclass(frozen=True)
class Append:
    """Puts an entry at the end of the list that the path leads to."""

    path: KeyPath
    value: Any = field(hash=False)


@dataclass(frozen=True)
class Rename:
    """Renames an entry of a section, such as a room or a corridor, and whatever refers to it."""

    path: KeyPath
    name: str
    unlisted: tuple[str, ...] = ()  # the names of places that only a map file has


Edit = Set | Remove | Insert | Append | Rename


class Editor:
    """Changes data in place. Keys keep the user's spelling, and short forms stay short."""

    def __init__(self, data: Keys, origin: Origin = None) -> None:
        self.data, self.origin = data, origin

    @cached_property
    def places(self) -> PlaceNames:
        return typed_places(self.data)

    def apply(self, edit: Edit) -> None:
        match edit:
            case Set(path, value):
                self._at(path, lambda holder, key: self._store(holder, key, self._tree(value, key)))
            case Remove(path) if self.has(path):
                self._at(path, _delete)
            case Insert(path, value):
                self._at(path, lambda items, position: self._insert(items, position, value))
            case Append(path, value):
                self._at((*path, 0), lambda items, _: self._insert(items, len(items), value))
            case Rename(path, name, unlisted):
                self._rename(path, tidied(name), unlisted)

    def has(self, path: KeyPath) -> bool:
        value, expected = self.data, SCENARIO
        for part in path:
            try:
                holder, expected = self.opened(value, expected, part)
                key = self.key_in(holder, expected, part)
            except ValueError:
                return False
            if not holds(holder, key):
                return False
            value, expected = holder[key], expected.inside(key)
        return True

    def opened(self, value: Any, expected: Expected, part: str | int) -> tuple[Holder, Expected]:
        """Opens a value, so that the next part of a path can be looked for in it."""
        if expected.each and expected.each.kind is GoalSpec and not str(part).isdecimal():
            expected = expected.each  # goal.minutes, where there is only one goal
        if value is None:
            return (Items() if expected.kind is list else Keys()), expected
        if not isinstance(value, Keys) or expected.kind is list:
            value = in_full(value, expected, self.places, self.origin)
        if not isinstance(value, Keys | Items):
            raise ValueError(f"'{value}' is a single value, with no '{part}' inside it.")
        return value, expected

    def key_in(self, holder: Holder, expected: Expected, part: str | int) -> Any:
        if isinstance(holder, Keys):
            return expected.typed_key(holder, str(part)) or tidied(str(part))
        if str(part).isdecimal() and int(part) <= len(holder):
            return int(part)
        names = Keys(
            (str(item.value("name") or ""), position)
            for position, item in reversed(list(enumerate(holder)))
            if isinstance(item, Keys)
        )
        if name := names.find(str(part), is_name=True):
            return names[name]
        raise _not_in_list(part, holder, suggest(str(part), filter(None, reversed(names))))

    def _at(self, path: KeyPath, change: Callable[[Any, Any], None]) -> None:
        if not path:
            raise ValueError("An edit needs a path, to say what it changes.")
        self._changed(self.data, SCENARIO, path, change)

    def _changed(
        self, typed: Any, expected: Expected, path: KeyPath, change: Callable[[Any, Any], None]
    ) -> Any:
        holder, expected = self.opened(typed, expected, path[0])
        key = self.key_in(holder, expected, path[0])
        if len(path) == 1:
            change(holder, key)
        elif holds(holder, key):
            holder[key] = self._changed(holder[key], expected.inside(key), path[1:], change)
        elif isinstance(holder, Items) and holder:
            raise _not_in_list(key, holder)
        else:
            self._store(holder, key, self._changed(None, expected.inside(key), path[1:], change))
        if holder is typed or self.origin:  # a short form could not say which part --set gave
            return holder
        return as_short_as(typed, holder, expected, self.places)

    def _tree(self, value: Any, key: object = "") -> Any:
        return as_tree(value, self.origin, str(key))

    def _store(self, holder: Holder, key: Any, value: Any) -> None:
        if isinstance(holder, Items) and key == len(holder):
            holder.append(value)
            holder.origins.append(self.origin)
        else:
            holder[key], holder.origins[key] = value, self.origin

    def _insert(self, items: Holder, position: int, value: Any) -> None:
        if not isinstance(items, Items):
            raise ValueError("Only a list has positions to put an entry in.")
        items.insert(position, self._tree(value))
        items.origins.insert(position, self.origin)

    def _rename(self, path: KeyPath, name: str, unlisted: tuple[str, ...]) -> None:
        if len(path) != 2 or not self.has(path):
            raise ValueError("There is no such entry to rename.")
        if not name:
            raise ValueError("The new name is empty.")
        section = SCENARIO.schema_key(str(path[0]))
        entries, expected = self.opened(self.data.value(section), SCENARIO.inside(section), path[1])
        key = self.key_in(entries, expected, path[1])
        entry = in_full(entries[key], expected.inside(key))
        keys = entry if isinstance(entry, Keys) else Keys()
        is_its_own = any(map(keys.value, ("size", "outline", "was")))
        if section == "rooms" and self.data.value("map") and not is_its_own:
            raise ValueError(f"'{key}' has its name from the map file. Give that under 'was'.")
        old = key if isinstance(entries, Keys) else keys.value("name")
        others = [*self.places.names, *unlisted] if section in ("rooms", "corridors") else entries
        if any(fold(str(other)) == fold(name) for other in others if other != old):
            raise ValueError(f"The name '{name}' is taken. Choose another.")
        if isinstance(old, str):
            self._rename_references(section, old, name, entries, unlisted)
        if isinstance(entries, Keys):
            self._at(path, lambda holder, own: _rename_key(holder, own, name))
        else:
            self.apply(Set((section, key, "name"), name))

    def _rename_references(
        self, section: str, old: str, new: str, entries: Holder, unlisted: tuple[str, ...]
    ) -> None:
        own = entries if isinstance(entries, Keys) else ()
        renaming = Renaming(
            old, new, PlaceNames(dict.fromkeys([*self.places.names, *own]), unlisted)
        )
        # `party` is another word for `sneakers`, but may name a file beside them.
        data = Keys(it for it in self.data.items() if it[0] != "party" or isinstance(it[1], Keys))
        references = list(references_in(plain_data(data, SCENARIO, self.places)))
        if section in PLACE_SECTIONS:
            self.places = PlaceNames([*self.places.names, new])  # a short form may hold either
        for path, value, sections in references:
            if section in sections and (renamed := renaming.applied_to(value)) != value:
                self.apply(Set(path, renamed))
        if section in PLACE_SECTIONS and isinstance(doors := self.data.value("doors"), Keys):
            for name in list(doors):
                _rename_key(doors, name, renaming.applied_to(name))


def holds(holder: Holder, key: Any) -> bool:
    return key < len(holder) if isinstance(holder, Items) else key in holder


def _delete(holder: Holder, key: Any) -> None:
    del holder[key]
    if isinstance(holder, Items):
        del holder.origins[key]


def _rename_key(keys: Keys, old: str, new: str) -> None:
    """Renames a key, and keeps its position."""
    entries = [(new if key == old else key, value) for key, value in keys.items()]
    keys.clear()
    keys.update(entries)


def _not_in_list(part: str | int, items: Items, hint: str = "") -> ValueError:
    return ValueError(
        f"The list has no '{part}'. Its {len(items)} entries are counted from 0. {hint}".strip()
    )
