"""Rows of walks from one square, kept in a table of bounded size, and the search that fills one."""

from typing import Any, NamedTuple

import numpy as np

from sim.engine.state.scene import Scene
from sim.rules.shared import seldom_called, shared
from sim.sentinels import NO_PATH, NOWHERE

BLANK = 0  # the place of the row, and of the column, that hold nothing
FEWEST_ROWS = 16
SEARCH_MARGIN = 300  # feet beyond the square asked for, since its neighbours will be next


class Rows(NamedTuple):
    width: int
    feet: Any  # the rows, end to end
    start_of: Any  # by square: where its row is
    owners: Any  # the square of each row
    claimed: Any  # one number: how many times a row has been taken


def empty_rows(squares: int, width: int, budget_bytes: int) -> Rows:
    """Makes the table, which takes up memory only as its rows are written."""
    count = min(squares, max(budget_bytes // (4 * width), FEWEST_ROWS))
    return Rows(
        width=width,
        feet=np.empty((1 + count) * width, np.int32),
        start_of=np.full(squares, BLANK, np.int32),
        owners=np.full(count, NOWHERE, np.int64),
        claimed=np.zeros(1, np.int64),
    )


@shared
def claim_row(rows: Rows, square: int) -> Any:
    """Gives where the square's own row starts. If it has none, it takes over the oldest."""
    if rows.start_of[square] == BLANK:
        oldest = rows.claimed[0] % len(rows.owners)
        rows.claimed[0] += 1
        if rows.owners[oldest] != NOWHERE:
            rows.start_of[rows.owners[oldest]] = BLANK
        rows.owners[oldest], rows.start_of[square] = square, (1 + oldest) * rows.width
    return np.int64(rows.start_of[square])


@seldom_called
def walk_by_full_row(scene: Scene, origin: int, target: int) -> Any:
    full, start = scene.distances.full, scene.distances.full.start_of[origin]
    if start == BLANK or full.feet[start + target] > scene.distances.searched[origin]:
        start = claim_row(full, origin)
        row = full.feet[start : start + full.width]
        scene.distances.searched[origin] = search(scene, row, origin, target, SEARCH_MARGIN)
    return np.int64(full.feet[start + target])


@shared
def walk_from_haunt(scene: Scene, haunt: int, target: int) -> Any:
    """Gives a walk by a row that covers the whole map, and that no near search can displace."""
    rows = scene.distances.from_haunts
    if rows.start_of[haunt] == BLANK:
        start = claim_row(rows, haunt)
        search(scene, rows.feet[start : start + rows.width], haunt, haunt, NO_PATH)
    return np.int64(rows.feet[rows.start_of[haunt] + target])


@shared
def search(scene: Scene, row: Any, origin: int, target: int, margin: int) -> int:
    """Fills a row by Dijkstra's search, to so many feet past the target. Gives how far it got.

    Steps have only two lengths, so two sorted queues stand in for a heap.
    """
    plain, muffled = scene.distances.queues[0], scene.distances.queues[1]
    for square in range(len(row)):
        row[square] = NO_PATH
    row[origin], plain[0, 0], plain[0, 1] = 0, 0, origin
    plain_head, plain_end, muffled_head, muffled_end = 0, 1, 0, 0
    while plain_head < plain_end or muffled_head < muffled_end:
        if muffled_head == muffled_end or (
            plain_head < plain_end and plain[plain_head, 0] <= muffled[muffled_head, 0]
        ):
            feet, square = plain[plain_head, 0], plain[plain_head, 1]
            plain_head += 1
        else:
            feet, square = muffled[muffled_head, 0], muffled[muffled_head, 1]
            muffled_head += 1
        if feet - margin > row[target]:
            return int(feet)
        if feet > row[square]:
            continue
        for number in range(scene.squares[square].first_link, scene.squares[square].end_link):
            link = scene.links[number]
            if feet + link.feet >= row[link.target]:
                continue
            row[link.target] = feet + link.feet
            if link.feet == scene.square_feet:
                plain[plain_end, 0], plain[plain_end, 1] = feet + link.feet, link.target
                plain_end += 1
            else:
                muffled[muffled_end, 0], muffled[muffled_end, 1] = feet + link.feet, link.target
                muffled_end += 1
    return NO_PATH
