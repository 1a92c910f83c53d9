"""Distances for the compiled engine: rows worked out on demand, in caches of bounded size.

Nearly every look-up is of a sentry at its post or on its round. Rows cut down to those squares are
short, so even on a vast map there is room for one for each square that sneakers tread. Any other
look-up is of something close by, so its row is full length but searched only as far as needed.
"""

from typing import Any, NamedTuple

import numpy as np

from sim.engine.exposure import farthest_seen
from sim.engine.movement import find_step_toward
from sim.engine.scene import ALL_BITS, InLine, Scene, area_bit, walk_between
from sim.maps.lines_of_sight import has_clear_line, straight_feet
from sim.rules.senses import Line
from sim.rules.shared import seldom_called, shared
from sim.sentinels import NO_PATH

ABSENT = -1
UNASKED = -2
TOO_FAR = 65_534  # lines are kept in 16 bits, so that more of them fit in the processor's cache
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
    in_line: Any  # by slot of a short row, and whether within sight: the bits of rounds and areas
    lines: Any  # like the short rows' walks: twice the distance, and one more for a clear line
    next_steps: Any  # likewise: from the column toward the row, once that has been asked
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

    short, full = rows(len(haunts), 0.25 * budget_bytes), rows(squares, 0.25 * budget_bytes)
    queues = np.empty((2, len(arrays.links) + 1, 2), np.int32)
    rounds_through = np.zeros(len(haunts), np.int64)
    for number in np.unique(arrays.sentries["round_start"], return_index=True)[1]:
        rounds_through[column_of[arrays.round_of(number)]] |= arrays.sentries[number]["round_bit"]
    in_line = np.zeros((len(short.owner_of), 2, 2), np.int64)
    lines, next_steps = np.empty(short.feet.shape, np.uint16), np.empty_like(short.feet)
    searched = np.zeros_like(full.owner_of)
    return DistanceCache(
        haunts, column_of, rounds_through, in_line, lines, next_steps, short, full, searched, queues
    )


@shared
def _short_slot(scene: Scene, origin: int) -> Any:
    slot = scene.distances.short.slot_of[origin]
    return _fill_short_row(scene, origin) if slot == ABSENT else slot


def cached_walk(scene: Scene, origin: int, target: int) -> Any:
    column = scene.distances.column_of[target]
    if column == ABSENT:
        return _walk_further(scene, origin, target)
    return np.int64(scene.distances.short.feet[_short_slot(scene, origin), column])


def cached_line(scene: Scene, origin: int, target: int) -> Line:
    """The hottest code of all."""
    column = scene.distances.column_of[target]
    if column != ABSENT:
        entry: Any = np.int64(scene.distances.lines[_short_slot(scene, origin), column])
        if entry != TOO_FAR:
            return Line(entry >> 1, entry & 1 == 1)
    return _line_further(scene, origin, target)


def cached_step_toward(scene: Scene, origin: int, target: int) -> Any:
    cache, column = scene.distances, scene.distances.column_of[origin]
    if column == ABSENT:
        return find_step_toward(scene, origin, target)
    slot = _short_slot(scene, target)
    if cache.next_steps[slot, column] == UNASKED:
        cache.next_steps[slot, column] = find_step_toward(scene, origin, target)
    return np.int64(cache.next_steps[slot, column])


def cached_in_line_of(scene: Scene, square: int, within_sight: bool) -> InLine:
    bits = scene.distances.in_line[_short_slot(scene, square), int(within_sight)]
    return InLine(bits[0], bits[1])


@seldom_called
def _fill_short_row(scene: Scene, origin: int) -> int:
    cache, sight = scene.distances, scene.sight
    walks = cache.full.feet[_search(scene, origin, ABSENT)]
    slot = _claim_slot(cache.short, origin)
    darkvision = 0
    for sentry in scene.sentries:
        darkvision = max(darkvision, sentry.darkvision)
    farthest = farthest_seen(scene, origin, darkvision)
    for bits in cache.in_line[slot]:
        bits[0], bits[1] = 0, ALL_BITS if len(cache.haunts) < len(scene.squares) else 0
    for column in range(len(cache.haunts)):
        haunt = cache.haunts[column]
        cache.short.feet[slot, column], cache.next_steps[slot, column] = walks[haunt], UNASKED
        cache.lines[slot, column] = min(2 * walks[haunt], TOO_FAR)
        if has_clear_line(sight, origin, haunt):
            feet = straight_feet(sight, origin, haunt)
            cache.lines[slot, column] = min(2 * feet + 1, TOO_FAR)
            for bits in cache.in_line[slot, : 2 if feet <= farthest else 1]:
                bits[0] |= cache.rounds_through[column]
                bits[1] |= area_bit(scene, haunt)
    return slot


@seldom_called
def _line_further(scene: Scene, origin: int, target: int) -> Line:
    if has_clear_line(scene.sight, origin, target):
        return Line(straight_feet(scene.sight, origin, target), True)
    return Line(walk_between(scene, origin, target), False)


@seldom_called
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
