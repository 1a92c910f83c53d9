"""Renames what a map file has named: a room, or a level and the parts called after it."""

import re

from sim.board.editing.transaction import Transaction
from sim.board.snapshot import Snapshot
from sim.board.things import Thing, things_in
from sim.scenario.document import Edit, Remove, Rename, Set

KEYED_BY_THE_FILE = ("rooms", "doors", "signs")


def names_on_file(snapshot: Snapshot) -> tuple[str, ...]:
    """The names of places, if a map file has any that the text does not show."""
    has_files = snapshot.scenario and snapshot.scenario.dungeon.with_rock
    return tuple(snapshot.place_names.names) if has_files else ()


def rename_room(change: Transaction, room: Thing, name: str) -> None:
    """Renames a map file's room, which has to say what it `was` unless that is its name again."""
    was = change.snapshot.typed(*room.path, "was") or room.name
    others = tuple(it for it in names_on_file(change.snapshot) if it != was)
    change.edit(Set((*room.path, "was"), was), Rename(room.path, name, others))
    if name == was:
        change.edit(Remove(("rooms", name, "was")))


def prefixes_replaced(snapshot: Snapshot, level: str, name: str) -> list[Edit]:
    """The edits that follow a level's parts to their new names: "upper door 2" to "loft door 2"."""
    if not snapshot.typed("levels", level, "map"):
        return []
    things = things_in(snapshot).values()
    own = [it.name for it in things if not it.is_supplied or snapshot.typed(*it.path, "was")]
    own.remove(level)
    prefix = re.compile(rf"{re.escape(level)}(?= \D)", re.IGNORECASE)

    def renamed(text: object) -> str | None:
        if not isinstance(text, str) or any(f"{text} ".startswith(f"{it} ") for it in own):
            return None
        return name + text[len(level) :] if prefix.match(text) else None

    values = {it.path: it.value for it in snapshot.references}
    values |= {("rooms", it, "was"): snapshot.typed("rooms", it, "was") for it in own}
    edits: list[Edit] = [Set(path, new) for path, it in values.items() if (new := renamed(it))]
    edited = snapshot.edited(*edits)
    for section in KEYED_BY_THE_FILE:
        for key in snapshot.names_under(section):
            if new := renamed(key):
                edits += [Set((section, new), edited.typed(section, key)), Remove((section, key))]
    return edits
