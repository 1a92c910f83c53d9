"""Finds names that a comment has cut short, as in `goal: cell #2`."""

import re
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from sim.scenario.document.expected import SCENARIO, Expected
from sim.scenario.document.tree import Location
from sim.scenario.document.typed_text import typed_entries
from sim.scenario.vocabulary import fold

_COMMENT = re.compile(r"(?<![\"']) +(#\S.*|# \d.*)")


class Commented(NamedTuple):
    location: Location
    value: str
    comment: str

    def name_cut_from(self, names: Iterable[str]) -> str | None:
        """The name that starts in the value and ends in the comment."""
        value, comment = fold(self.value), fold(self.comment)
        for name in names:
            # "cell #2" may also stand for a room that is called "cell 2".
            parts = re.fullmatch(r"(.+?) (#.+)|(.+) (\d+)", fold(name))
            if not parts:
                continue
            head, tail = parts[1] or parts[3], parts[2] or f"#{parts[4]}"
            if f" {value}".endswith(f" {head}") and re.match(rf"{re.escape(tail)}(?!\w)", comment):
                return name
        return None


def commented_values(
    tree: Any, text: str, expected: Expected = SCENARIO, location: Location = ()
) -> Iterator[Commented]:
    """Those without quotes that have a comment after them."""
    for position, (key, value, span) in enumerate(typed_entries(tree)):
        part = position if key is None else expected.schema_key(key)
        if not isinstance(value, str):
            yield from commented_values(value, text, expected.inside(part), (*location, part))
        elif comment := _COMMENT.match(text, span.end):
            yield Commented((*location, part), value, comment[1])
