"""What is missing from a dungeon, and what looks wrong with it."""

import re
from collections import Counter
from collections.abc import Iterator

from sim.board.editing.suggested_edits import ApplyEdits
from sim.board.pictures import picture_path, placed_picture
from sim.board.problems import words_of
from sim.board.snapshot import Snapshot
from sim.board.things import owner_of
from sim.board.views.geometry import Spot, spot, spots
from sim.board.web.models import Model
from sim.phrases import some_of
from sim.scenario.document import Append, KeyPath, Set

MOST_PROBLEMS = 20
MOST_MARKED = 2_000
_HOW_TO_TYPE_IT = re.compile(r" [^.]*, as in (?:corridors|doors): .*")


class Fix(Model):
    label: str
    gesture: ApplyEdits


class Alert(Model):
    """Something to look at, with a way to it and any buttons that would mend it."""

    words: str
    path: KeyPath | None = None
    spots: list[Spot] = []
    fixes: list[Fix] = []


def problems_of(snapshot: Snapshot) -> list[Alert]:
    """Lists what keeps the dungeon from being played."""
    if snapshot.is_blank:
        return [Alert(words="There are no rooms yet. Draw one on the grid.")]
    return [
        Alert(words=words_of(it, with_file=not it.path), path=owner_of(snapshot, it.path))
        for it in snapshot.build.problems[:MOST_PROBLEMS]
    ]


def doubts_about(snapshot: Snapshot) -> list[Alert]:
    """Lists what its map files and pictures leave open to question."""
    return [*_lost_pictures(snapshot), *_floor_doubts(snapshot), *_lost_tokens(snapshot)]


def _floor_doubts(snapshot: Snapshot) -> Iterator[Alert]:
    for doubt in snapshot.scenario.doubts if snapshot.scenario else ():
        words, fixes = _HOW_TO_TYPE_IT.sub("", doubt.words), {}
        if doubt.way:
            label = "Cut a secret door" if doubt.changes else "Let Footpad place them"
            if doubt.lacks_stairs and doubt.changes:
                label = "Join it by a stair"
            fixes[label] = ApplyEdits.of([Append(("corridors",), doubt.way)])
        if doubt.changes:
            on_file = snapshot.plan_with_rock
            areas = {on_file.area_at(on_file.square_at[it]).name for it in doubt.cells}
            rock = [Set(("rooms", name, "rock"), True) for name in sorted(areas)]
            fixes["It is rock"] = ApplyEdits.of(rock)
        else:
            words += " Choose Stairs, and click where they are."
        yield Alert(
            words=words,
            spots=[spot(it) for it in doubt.cells[:MOST_MARKED]],
            fixes=[Fix(label=label, gesture=gesture) for label, gesture in fixes.items()],
        )


def _lost_tokens(snapshot: Snapshot) -> Iterator[Alert]:
    if snapshot.plan is None:
        return
    on_file, floor = snapshot.plan_with_rock, snapshot.plan.square_at
    lost = [
        token
        for token in on_file.tokens
        if not any(on_file.squares[stop].position in floor for stop in token.stops)
    ]
    counts = Counter(token.name for token in lost)
    if names := [name if number == 1 else f"{name} ×{number}" for name, number in counts.items()]:
        yield Alert(
            words=f"Left out, since the map file puts them off the floor: {some_of(names)}.",
            spots=spots(on_file, [token.stops[0] for token in lost]),
        )


def _lost_pictures(snapshot: Snapshot) -> Iterator[Alert]:
    for level, name in enumerate(snapshot.levels):
        if snapshot.typed(*picture_path(snapshot, level)) and not placed_picture(snapshot, level):
            words = f"The picture of the level {name} is missing, or is no picture."
            yield Alert(words=words, path=("levels", name))
