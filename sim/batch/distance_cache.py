"""Distances for the compiled engine: rows worked out on demand, in caches of bounded size.

Nearly every look-up is of a sentry at its post or on its round. Rows cut down to those squares are
short, so even on a vast map there is room for one for each square that sneakers tread. Any other
look-up is of something close by, so its row is full length but searched only as far as needed.

A short row holds the walk to each square, with its bits flipped where there is also a clear line.
"""

from typing import Any, NamedTuple

import numpy as np

from sim.engine.scene import Scene
from sim.maps.lines_of_sight import has_clear_line, straight_feet
from sim.rules.senses import Line
from sim.rules.shared import shared
from sim.sentinels import NO_PATH

ABSENT = -1
FEWEST_ROWS = 16
SMALL_TABLE_BYTES = 8_000_000  # up to this, whole rows are short enough, and quicker
SEARCH_MARGIN = 300  # feet beyond the square asked for, since its neighbours will be next


class Rows(NamedTuple):
    feet: Any  # by slot and column
    slot_of: Any  # by square
    owner_of: Any  # by slot
    claimed: Any  # one number: how many times a slot has been taken


class DistanceCache(NamedTuple):
    haunts: Any  # the squares of posts and rounds
    column_of: Any  # by square
    rounds_through: Any  # by column: the bits of the rounds that pass there
    rounds_in_line: Any  # by slot of a short row
    short: Rows
    full: Rows
    searched: Any  # by slot of a full row: the distance up to which it is right
    queues: Any


def empty_cache(arrays: Any, budget_bytes: int) -> DistanceCache:
    """Memory is only taken up as rows are written."""
    squares = len(arrays.squares)
    is_small = 4 * squares**2 <= min(SMALL_TABLE_BYTES, budget_bytes)
    haunts = np.arange(squares) if is_small else np.unique(arrays.rounds)
    column_of = np.full(squares, ABSENT, np.int64)
    column_of[haunts] = np.arange(len(haunts))

    def rows(columns: int, budget: float) -> Rows:
        slots = min(squares, max(int(budget) // (4 * columns + 1), FEWEST_ROWS))
        absent = np.full(squares, ABSENT, np.int64), np.full(slots, ABSENT, np.int64)
        return Rows(np.empty((slots, columns), np.int32), *absent, np.zeros(1, np.int64))

    short, full = rows(len(haunts), 0.75 * budget_bytes), rows(squares, 0.25 * budget_bytes)
    queues = np.empty((2, len(arrays.links) + 1, 2), np.int32)
    rounds_through = np.zeros(len(haunts), np.int64)
    for number in np.unique(arrays.sentries["round_start"], return_index=True)[1]:
        rounds_through[column_of[arrays.round_of(number)]] |= arrays.sentries[number]["round_bit"]
    in_line, searched = np.zeros_like(short.owner_of), np.zeros_like(full.owner_of)
    return DistanceCache(haunts, column_of, rounds_through, in_line, short, full, searched, queues)


@shared
def _short_entry(scene: Scene, origin: int, column: int) -> Any:
    """The hottest code of all. Unsigned indices spare it the check for counting from the end."""
    slot = scene.distances.short.slot_of[np.uint64(origin)]
    if slot == ABSENT:
        slot = _fill_short_row(scene, origin)
    return np.int64(scene.distances.short.feet[np.uint64(slot), np.uint64(column)])


def cached_walk(scene: Scene, origin: int, target: int) -> Any:
    column = scene.distances.column_of[np.uint64(target)]
    if column == ABSENT:
        return _walk_further(scene, origin, target)
    entry = _short_entry(scene, origin, column)
    return ~entry if entry < 0 else entry


def cached_line(scene: Scene, origin: int, target: int) -> Line:
    column = scene.distances.column_of[np.uint64(target)]
    if column == ABSENT:
        return _line_further(scene, origin, target)
    entry = _short_entry(scene, origin, column)
    return Line(straight_feet(scene.sight, origin, target) if entry < 0 else entry, entry < 0)


def cached_rounds_in_line(scene: Scene, square: int) -> Any:
    slot = scene.distances.short.slot_of[np.uint64(square)]
    if slot == ABSENT:
        slot = _fill_short_row(scene, square)
    return scene.distances.rounds_in_line[np.uint64(slot)]


@shared
def _fill_short_row(scene: Scene, origin: int) -> int:
    cache = scene.distances
    walks = cache.full.feet[_search(scene, origin, ABSENT)]
    slot = _claim_slot(cache.short, origin)
    cache.rounds_in_line[slot] = 0
    for column in range(len(cache.haunts)):
        entry = walks[cache.haunts[column]]
        if has_clear_line(scene.sight, origin, cache.haunts[column]):
            entry = ~entry
            cache.rounds_in_line[slot] |= cache.rounds_through[column]
        cache.short.feet[slot, column] = entry
    return slot


@shared
def _line_further(scene: Scene, origin: int, target: int) -> Line:
    if has_clear_line(scene.sight, origin, target):
        return Line(straight_feet(scene.sight, origin, target), True)
    return Line(_walk_further(scene, origin, target), False)


@shared
def _walk_further(scene: Scene, origin: int, target: int) -> Any:
    cache = scene.distances
    slot = cache.full.slot_of[origin]
    if slot == ABSENT or cache.full.feet[slot, target] > cache.searched[slot]:
        slot = _search(scene, origin, target)
    return np.int64(cache.full.feet[slot, target])


@shared
def _claim_slot(rows: Rows, square: int) -> int:
    """The square's own slot, or else that of the oldest row."""
    if rows.slot_of[square] != ABSENT:
        return rows.slot_of[square]
    slot = rows.claimed[0] % len(rows.owner_of)
    rows.claimed[0] += 1
    if rows.owner_of[slot] != ABSENT:
        rows.slot_of[rows.owner_of[slot]] = ABSENT
    rows.owner_of[slot], rows.slot_of[square] = square, slot
    return slot


@shared
def _search(scene: Scene, origin: int, target: int) -> int:
    """Dijkstra's search, to a little past the target, if there is one. Returns the row's slot.

    Steps have only two lengths, so two sorted queues stand in for a heap.
    """
    slot = _claim_slot(scene.distances.full, origin)
    row = scene.distances.full.feet[slot]
    plain, muffled = scene.distances.queues[0], scene.distances.queues[1]
    for square in range(len(row)):
        row[square] = NO_PATH
    row[origin], plain[0, 0], plain[0, 1] = 0, 0, origin
    plain_head, plain_end, muffled_head, muffled_end = 0, 1, 0, 0
    scene.distances.searched[slot] = NO_PATH
    while plain_head < plain_end or muffled_head < muffled_end:
        if muffled_head == muffled_end or (
            plain_head < plain_end and plain[plain_head, 0] <= muffled[muffled_head, 0]
        ):
            feet, square = plain[plain_head, 0], plain[plain_head, 1]
            plain_head += 1
        else:
            feet, square = muffled[muffled_head, 0], muffled[muffled_head, 1]
            muffled_head += 1
        if target != ABSENT and feet - SEARCH_MARGIN > row[target]:
            scene.distances.searched[slot] = feet
            break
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
    return slot
