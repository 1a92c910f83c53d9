"""Makes many minutes' entries into few sentences, for the screen and the journal alike."""

import re
from dataclasses import replace
from itertools import groupby

from sim.phrases import listed
from sim.solo.snapshots import Entry


def condensed(entries: list[Entry]) -> list[Entry]:
    """One walk, or minutes spent on one deed, become one sentence. Rolls are left out."""

    def deed(entry: Entry) -> object:
        return entry.label or entry.text if entry.kind == "deed" else id(entry)

    merged = []
    for _, same in groupby((entry for entry in entries if entry.kind != "roll"), key=deed):
        first, *rest = run = list(same)
        if rest and first.label:
            first = replace(first, text=_walk_text(run), label="")
        elif rest and first.text.count(".") == 1:
            first = replace(first, text=f"{first.text[:-1]} for {len(run)} minutes.")
        merged.append(first)
    return merged


def _walk_text(run: list[Entry]) -> str:
    """A room that is entered in one minute and left in the next is simply gone through."""
    first, *later = (entry.text.removeprefix(entry.label)[1:-1] for entry in run)
    *passed, last = [first, *(it for it in later if not it.startswith(("out of ", "across ")))]
    passed = [re.sub("^into ", "through ", stretch) for stretch in passed]
    return f"{run[0].label} {listed(it for it, _ in groupby([*passed, last]))}."
