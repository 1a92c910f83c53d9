"""Reads YAML or JSON into plain data that remembers where each part was typed.

Every single value stays text. YAML's own guesses (no is false, 010 is eight, 0x40 is a number)
would misread ordinary entries, and the schema knows better what belongs where.
"""

import codecs
import re
import unicodedata
import warnings
from collections.abc import Iterator, Sequence
from typing import Any, NoReturn

from ruamel.yaml import YAML, events
from ruamel.yaml.error import MarkedYAMLError, YAMLError
from ruamel.yaml.reader import ReaderError

from sim.errors import Problem, ScenarioError
from sim.limits import MAX_NESTING, MAX_VALUES
from sim.scenario.vocabulary import canonical_key, fold

Origin = int | str  # a line of the file, or the --set argument that put a value there
Location = Sequence[str | int]

_NULLS = ("", "~", "null")


class Keys(dict[str, Any]):
    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        self.origins: dict[str, Origin] = {}

    def find(self, key: str, is_name: bool = False) -> str | None:
        """The key as the user spelled it. Keys have synonyms, but names have none."""
        if key in self:
            return key
        for same in (fold,) if is_name else (fold, canonical_key):
            for own in self:
                if same(own) == same(key):
                    return own
        return None

    def value(self, key: str) -> Any:
        own = self.find(key)
        return None if own is None else self[own]


class Items(list[Any]):
    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        self.origins: list[Origin] = []


class Mistakes:
    """Collects what is wrong with a document, so that all of it can be reported at once."""

    def __init__(self, data: Keys, file: str) -> None:
        self.data, self.file = data, file
        self.problems: list[Problem] = []

    def add(self, location: Location, cause: str) -> None:
        origin = _origin(self.data, location)
        if isinstance(origin, str):
            self.problems.append(Problem(cause, file=f"{self.file}, {origin}"))
        else:
            self.problems.append(Problem(cause, file=self.file, line=origin))

    def raise_any(self) -> None:
        if self.problems:
            unique = dict.fromkeys(self.problems)
            raise ScenarioError(*sorted(unique, key=lambda problem: problem.line or 0))


def _origin(data: Any, location: Location) -> Origin | None:
    """Where the deepest part of a location that exists was typed."""
    origin = None
    for part in location:
        if isinstance(data, Keys) and (key := data.find(str(part))) is not None:
            origin, data = data.origins.get(key, origin), data[key]
        elif isinstance(data, Items) and isinstance(part, int) and part < len(data):
            origin, data = data.origins[part], data[part]
        elif not isinstance(part, int):  # a lone value stands for a list of one
            break
    return origin


def as_yaml(text: bytes) -> bytes:
    """Undoes what pasting from a web page leaves, and JSON's tabs. Lines keep their numbers."""
    text = text.removeprefix(codecs.BOM_UTF8).replace("\N{NO-BREAK SPACE}".encode(), b" ")
    text = re.sub(rb"(?m)^```\w*", b"", text)
    return text.replace(b"\t", b" ") if text.lstrip().startswith(b"{") else text


def parse(text: bytes | str, file: str, origin: str | None = None) -> tuple[Any, list[Problem]]:
    """The data, and the mistakes that did not stop the reading of it."""
    reader = _Reader(file, origin)
    try:
        with warnings.catch_warnings(action="ignore"):
            return reader.read(YAML(typ="base", pure=True).parse(text)), reader.problems
    except ReaderError as error:
        cause = f"This is not plain text in UTF-8 (byte {error.position} cannot be read)."
        raise ScenarioError(Problem(cause, "Save it as plain text, in UTF-8.", file)) from None
    except MarkedYAMLError as error:
        raise ScenarioError(_syntax_problem(error, file, origin is None)) from None
    except (YAMLError, AssertionError, ValueError, OverflowError) as error:
        raise ScenarioError(Problem(f"This cannot be read as YAML: {error}.", file=file)) from None


def _syntax_problem(error: MarkedYAMLError, file: str, has_lines: bool) -> Problem:
    problem, context, mark = str(error.problem), str(error.context), error.problem_mark
    fix = "Check the indentation, and put quotes round any text with : # [ ] { } or a leading *."
    if "'\\t'" in problem:
        problem, fix = "it is indented with a tab", "Use spaces."
    elif "stream end" in problem or "end of stream" in problem:
        problem, fix = "a bracket or quote is never closed", "Close it. Was the file cut off?"
        mark = error.context_mark or mark
    elif "flow" in context:
        fix, mark = "Look for a missing comma or closing bracket.", error.context_mark or mark
    elif "simple key" in context:
        fix, mark = "Each key needs a colon and then a space.", error.context_mark or mark
    line = mark.line + 1 if mark and has_lines else None
    return Problem(f"This cannot be read as YAML: {problem}.", fix, file, line)


class _Reader:
    """Builds data from the parser's events, so that size and depth are refused as they grow."""

    def __init__(self, file: str, origin: str | None) -> None:
        self.file, self.origin = file, origin
        self.problems: list[Problem] = []
        self.anchors: dict[str, tuple[Any, int]] = {}
        self.values = 0

    def read(self, stream: Iterator[events.Event]) -> Any:
        self.stream = stream
        data = None
        for event in stream:
            if isinstance(event, events.NodeEvent) and (value := self.node(event, 0)) is not None:
                if data is not None:
                    self.refuse(event, "A second document starts here.", "Keep one to a file.")
                data = value
        return data

    def node(self, event: Any, depth: int) -> Any:
        before = self.values
        self.values += 1
        if depth > MAX_NESTING:
            self.refuse(event, f"This is nested more than {MAX_NESTING} deep.", "Flatten it.")
        if isinstance(event, events.AliasEvent):
            return self.alias(event, depth)
        value: Any
        if isinstance(event, events.ScalarEvent):
            value = self.text(event)
        elif isinstance(event, events.SequenceStartEvent):
            value = self.items(depth)
        else:
            value = self.keys(depth, bool(event.flow_style))
        if event.anchor:
            self.anchors[event.anchor] = value, self.values - before
        return value

    def alias(self, event: Any, depth: int) -> Any:
        if event.anchor not in self.anchors:
            fix = "Define it first with &, or put quotes round the text."
            self.refuse(event, f"*{event.anchor} refers to nothing above it.", fix)
        value, size = self.anchors[event.anchor]
        self.values += size
        if self.values > MAX_VALUES or depth + _depth(value) > MAX_NESTING:
            limits = f"{MAX_VALUES:,} values, nested {MAX_NESTING} deep"
            self.refuse(event, f"Its aliases grow past the limit of {limits}.", "Use fewer.")
        return copied(value)

    def text(self, event: Any) -> str | None:
        # JSON writes a character outside the basic plane as two escapes, which this joins.
        text = event.value.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
        text = unicodedata.normalize("NFC", " ".join(text.split()))
        if re.search(r"[\x00-\x1f\x7f-\x9f]", text):
            self.refuse(event, "There is a control character in this text.", "Remove it.")
        if not event.style and len(text) > 2 and text[0] + text[-1] in ("“”", "‘’"):
            return text[1:-1]  # a word processor's quotes
        return None if not event.style and text.casefold() in _NULLS else text

    def items(self, depth: int) -> Items:
        items = Items()
        while not isinstance(event := next(self.stream), events.SequenceEndEvent):
            items.append(self.node(event, depth + 1))
            items.origins.append(self.origin_of(event))
        return items

    def keys(self, depth: int, in_braces: bool) -> Keys:
        keys, merged = Keys(), []
        first_lines: dict[str, int] = {}
        last_key, last_end = "", -2
        while not isinstance(event := next(self.stream), events.MappingEndEvent):
            key = self.node(event, depth + 1)
            value = self.node(value_event := next(self.stream), depth + 1)
            if not isinstance(key, str):
                self.refuse(event, "A name or key is missing before this colon.", "Add one.")
            touches = in_braces and value is None and event.start_mark.index == last_end + 1
            if touches and re.search(r"\d,-?\d", f"{str(keys[last_key])[-1:]},{key[:2]}"):
                keys[last_key] += f",{key}"  # YAML split 1,5 m at its decimal comma
                last_end = event.end_mark.index
            elif key == "<<":
                merged += value if isinstance(value, list) else [value]
            elif fold(key) in first_lines:
                cause = f"'{key}' is given twice (first on line {first_lines[fold(key)]})."
                self.problems.append(self.problem(event, cause, "Rename one, or remove it."))
            else:
                keys[key], keys.origins[key] = value, self.origin_of(event)
                first_lines[fold(key)] = event.start_mark.line + 1
                last_key, last_end = (
                    key,
                    value_event.end_mark.index if isinstance(value, str) else -2,
                )
        for other in merged:
            if not isinstance(other, Keys):
                self.refuse(event, "Only a group of keys can be merged with <<.", "")
            for key in other:
                if first_lines.setdefault(fold(key), 0) == 0 and key not in keys:
                    keys[key], keys.origins[key] = other[key], other.origins[key]
        return keys

    def origin_of(self, event: Any) -> Origin:
        return self.origin or event.start_mark.line + 1

    def problem(self, event: Any, cause: str, fix: str) -> Problem:
        return Problem(cause, fix, self.file, None if self.origin else event.start_mark.line + 1)

    def refuse(self, event: Any, cause: str, fix: str) -> NoReturn:
        raise ScenarioError(self.problem(event, cause, fix))


def _depth(value: Any) -> int:
    if isinstance(value, dict | list):
        return 1 + max(map(_depth, value.values() if isinstance(value, dict) else value), default=0)
    return 0


def copied(value: Any) -> Any:
    if isinstance(value, Keys):
        keys = Keys({key: copied(part) for key, part in value.items()})
        keys.origins = dict(value.origins)
        return keys
    if isinstance(value, Items):
        items = Items(map(copied, value))
        items.origins = list(value.origins)
        return items
    return value
