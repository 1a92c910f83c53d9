"""Reads an edited scenario a few lines at a time, and remembers them.

The parser takes a quarter of a second over a large scenario, and an edit changes a line or two.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from typing import Any
from zlib import crc32

from sim.errors import ScenarioError
from sim.scenario.document.parsing import Parsed, parse
from sim.scenario.document.tree import EntrySpan, Items, Keys
from sim.scenario.vocabulary import fold

ENTRIES_IN_A_PIECE = 8  # on average
PIECES_KEPT = 2_000
_KEY_START = r"[^\s#-]"
_TOP_KEY = re.compile(f"(?m)^{_KEY_START}")
_NO_ENTRIES = r"(?: *(?:#.*)?\n)*+"
# A key with nothing after it on its line, and then the way in which its first entry is indented.
_SECTION = re.compile(rf"{_NO_ENTRIES}[^#\n]*: *(?:#.*)?\n{_NO_ENTRIES}( *)(- )?")


def reread(text: str) -> Parsed | None:
    """None for a text that has to be parsed whole, such as JSON or one with aliases."""
    root, line = Keys(), 0
    for start, end, is_inside in _pieces(text):
        piece = _parsed_piece(text[start:end])
        last = next(reversed(root), "")
        holder: Any = root.get(last) if is_inside else root
        if piece is None or type(piece) is not type(holder) or holder.in_brackets:
            return None
        moved = _moved(piece, start, line)
        if not _extend(holder, moved):
            return None
        if is_inside:
            root.spans[last] = root.spans[last]._replace(end=_end_of(moved))
        line += text.count("\n", start, end)
    groups = [root, *(section for section in root.values() if isinstance(section, Keys))]
    if not root or any(len(set(map(fold, keys))) < len(keys) for keys in groups):
        return None
    return Parsed(root, _end_of(root))


def _pieces(text: str) -> Iterator[tuple[int, int, bool]]:
    """Each stretch, and whether it goes on with the section before it."""
    starts = [match.start() for match in _TOP_KEY.finditer(text)]
    for start, end in pairwise([0, *starts[1:], len(text)]):
        cuts = []
        if section := _SECTION.match(text, start, end):
            entry = re.compile(f"(?m)^{section[1]}{section[2] or _KEY_START}.*")
            # A line's own text says whether a piece starts there, so an edit moves no other cut.
            cuts = [
                line.start()
                for line in entry.finditer(text, section.end() + 1, end)
                if crc32(line[0].encode()) % ENTRIES_IN_A_PIECE == 0
            ]
        for first, last in pairwise([start, *cuts, end]):
            yield first, last, first != start


@lru_cache(maxsize=PIECES_KEPT)
def _parsed_piece(text: str) -> Keys | Items | None:
    try:
        parsed = parse(text, "")
    except ScenarioError:
        return None
    is_plain = not (parsed.aliases or parsed.problems or "<<" in text)
    is_in_lines = isinstance(parsed.tree, Keys | Items) and not parsed.tree.in_brackets
    return parsed.tree if is_plain and is_in_lines else None


def _moved(value: Any, characters: int, lines: int) -> Any:
    """A copy that stands so much further on in the text."""

    def moved(span: EntrySpan) -> EntrySpan:
        return EntrySpan(*(position + characters for position in span))

    copy: Keys | Items
    if isinstance(value, Keys):
        copy = Keys({key: _moved(part, characters, lines) for key, part in value.items()})
        copy.origins = {key: int(line or 0) + lines for key, line in value.origins.items()}
        copy.spans = {key: moved(span) for key, span in value.spans.items()}
    elif isinstance(value, Items):
        copy = Items(_moved(part, characters, lines) for part in value)
        copy.origins = [int(line or 0) + lines for line in value.origins]
        copy.spans = [moved(span) for span in value.spans]
    else:
        return value
    copy.in_brackets = value.in_brackets
    return copy


def _extend(holder: Any, more: Any) -> bool:
    """False if a key would be given twice."""
    if isinstance(holder, Items):
        holder += more
        holder.origins += more.origins
        holder.spans += more.spans
        return True
    is_new = holder.keys().isdisjoint(more)
    holder |= more
    holder.origins |= more.origins
    holder.spans |= more.spans
    return is_new


def _end_of(value: Keys | Items) -> int:
    return (
        value.spans[next(reversed(value))].end if isinstance(value, Keys) else value.spans[-1].end
    )
