"""The game as a story, in Markdown."""

import os
import re
from collections.abc import Iterator
from hashlib import blake2b
from itertools import groupby
from pathlib import Path

from sim.errors import printable
from sim.solo.condensing import condensed
from sim.solo.saves import History
from sim.solo.snapshots import Entry

_SEAL = "<!-- Footpad rewrites this journal only while it is unedited: {} -->\n"
PARAGRAPH = 320  # characters, after which the next deed begins another


def journal_text(history: History) -> str:
    blocks = [f"# {_plain(history.title)}", *_story(condensed(_unrepeated(history.entries)))]
    debrief = [entry for entry in history.entries if entry.kind == "debrief"]
    if debrief:
        blocks.append("## Debrief")
    for label, same in groupby(debrief, key=lambda entry: entry.label):
        blocks += [f"### {label}", "\n".join(f"- {_plain(entry.text)}" for entry in same)]
    body = "\n\n".join(blocks) + "\n\n"
    return body + _seal(body, history)


def may_rewrite(file: Path, history: History) -> bool:
    """Only this game's own journal, as Footpad left it."""
    try:
        body, mark, seal = file.read_text(encoding="utf-8").rpartition("<!--")
    except (OSError, ValueError):
        return not os.path.lexists(file)  # where nothing can be, writing will say why
    return mark + seal == _seal(body, history)


def _seal(body: str, history: History) -> str:
    return _SEAL.format(blake2b((history.token + body).encode(), digest_size=6).hexdigest())


def _unrepeated(entries: list[Entry]) -> list[Entry]:
    """A patrol that comes and goes is worth telling once in each place."""
    kept, told_here = [], set[str]()
    for entry in entries:
        if entry.kind == "place":
            told_here.clear()
        if entry.label != "sensed" or entry.text not in told_here:
            kept.append(entry)
        told_here.add(entry.text)
    return kept


def _story(entries: list[Entry]) -> Iterator[str]:
    paragraph: list[str] = []
    for entry in entries:
        text = _plain(entry.text)
        is_full = entry.kind == "deed" and sum(map(len, paragraph)) > PARAGRAPH
        if paragraph and (is_full or entry.kind not in ("deed", "news", "scene")):
            yield " ".join(paragraph)
            paragraph = []
        if entry.kind == "place":
            yield f"## {text}" + (f" (minute {entry.minute})" if entry.minute else "")
        elif entry.kind == "note":
            yield f"> {text}"
        elif entry.kind == "ending":
            yield f"**{text}**"
        elif entry.kind != "debrief":
            paragraph.append(text)
    if paragraph:
        yield " ".join(paragraph)


def _plain(text: str) -> str:
    """Names and notes stay text, whatever marks they hold."""
    line = " ".join(printable(text).split())
    escaped = re.sub(r"([\\`*_\[\]<&|~#$]|^[-+=>])", r"\\\1", line)
    return re.sub(r"^(\d+)([.)])", r"\1\\\2", escaped)
