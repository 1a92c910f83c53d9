"""What is missing from a dungeon, and what looks wrong with it."""

from typing import Any

from sim.board.edition import Edition
from sim.board.things import owner_of
from sim.errors import Problem, printable
from sim.prepare.warnings import warnings_about

MOST_PROBLEMS = 20

Remark = dict[str, Any]


def missing_from(edition: Edition) -> list[Remark]:
    problems = edition.loaded.problems[:MOST_PROBLEMS]
    if edition.is_blank:
        return [_remark("There are no rooms. Choose Room, and drag on the grid to draw one.")]
    return [
        _remark(words_of(it) if it.path else printable(str(it)), path=owner_of(edition, it.path))
        for it in problems
    ]


def notes_on(edition: Edition) -> dict[str, Any]:
    scenario = edition.playable()
    warnings = [_remark(words) for words in warnings_about(scenario)]
    return {"warnings": warnings, "assumed": scenario.assumed}


def words_of(problem: Problem) -> str:
    """With no file and line, since the form leads to it."""
    words = f"{problem.cause} {problem.fix}".replace("`footpad check` draws the map.", "")
    return printable(words.strip())


def _remark(words: str, **details: Any) -> Remark:
    return {"words": words, "path": None, "spots": [], "remedies": [], **details}
