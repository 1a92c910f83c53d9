"""Adding gear and words of one's own, and keeping their uses right when they change."""

import re
from collections.abc import Iterator
from typing import Any, Literal

from sim.board.editing.gesture import Gesture, free_name
from sim.board.editing.transaction import Transaction
from sim.board.snapshot import Snapshot
from sim.board.things import DEFINED
from sim.scenario.document import KeyPath, Set
from sim.scenario.vocabulary import OWN_WORD_KINDS, Vocabulary, fold

FIRST_VALUES = {"traits": {"stealthy": 1}, "words": "dark"}


class Define(Gesture):
    do: Literal["define"]
    section: Literal["traits", "words"]

    def apply(self, change: Transaction) -> None:
        name = free_name(f"new {DEFINED[self.section]}", change.snapshot.names_under(self.section))
        change.made = (self.section, name)
        change.edit(Set(change.made, FIRST_VALUES[self.section]))


def references_to_gear(snapshot: Snapshot, name: str) -> list[KeyPath]:
    """The pieces of figures' gear that would mean nothing without this entry."""
    if fold(name) in Vocabulary().traits:
        return []
    pieces = (it for it in snapshot.references if "traits" in it.sections)
    return [it.path for it in pieces if fold(it.value) == fold(name)]


def word_replaced(snapshot: Snapshot, word: str, new: str | None = None) -> list[Set]:
    """The edits that put a new word wherever this one is used, or else what it means there."""
    pattern = re.compile(rf"(?<!\w){re.escape(fold(word))}(?!\w)")
    edits = []
    for path, kind, text in _worded(snapshot.data):
        meaning = snapshot.vocabulary.meanings[kind].get(fold(word))
        if meaning and pattern.search(fold(text)):
            edits.append(Set(path, (new or ", ".join(meaning)).join(pattern.split(fold(text)))))
    return edits


def _worded(value: Any, path: KeyPath = ()) -> Iterator[tuple[KeyPath, str, str]]:
    """Finds each text that may have a word of one's own in it, with its path and its kind."""
    if isinstance(value, str):
        key = next(it for it in reversed(path) if isinstance(it, str))
        if key in OWN_WORD_KINDS and path[0] != "words":
            yield path, key, value
    elif isinstance(value, dict | list):
        for part, inner in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _worded(inner, (*path, part))
