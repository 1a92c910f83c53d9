"""All that the page needs after each change, but for the chart."""

from typing import Any

from sim.board.showing.chart import chart_key
from sim.board.showing.counters import counters_of
from sim.board.showing.listing import entries_of
from sim.board.showing.remarks import doubts_about, lost_pictures, missing_from
from sim.board.storage.folder import file_stem
from sim.board.storage.working_copy import WorkingCopy
from sim.disk import unused_name
from sim.errors import printable


def state_of(copy: WorkingCopy) -> dict[str, Any]:
    edition = copy.edition
    suggested = unused_name(edition.home / f"{file_stem(edition.title).lower()}.yaml")
    return {
        "revision": copy.revision,
        "content": edition.content,
        "chart": chart_key(edition),
        "name": edition.title,
        "file": copy.file and printable(copy.file.name),
        "suggestedFile": suggested.name,
        "unsaved": copy.unsaved,
        "conflict": copy.conflict,
        "restored": copy.restored,
        "notice": copy.notice,
        "canUndo": bool(copy.earlier),
        "canRedo": bool(copy.undone),
        "ready": not edition.loaded.problems,
        "missing": missing_from(edition),
        "doubts": lost_pictures(edition) + doubts_about(edition),
        "pieces": counters_of(edition),
        "entries": entries_of(edition),
    }
