"""Distances for the compiled engine: worked out on demand, in caches of bounded size.

Nearly every look-up is of a sentry at its post or on its round. Rows cut down to those squares are
short, so even on a vast map there is room for one for each square that sneakers tread. A short row
is filled only as it is asked. Any other look-up is of something close by, so its row is full length
but searched only as far as needed.
"""

from typing import Any, NamedTuple

import numpy as np

from sim.compiled.searches import SearchCache, empty_search_cache
from sim.compiled.walks import (
    BLANK,
    Rows,
    claim_row,
    empty_rows,
    search,
    walk_by_full_row,
    walk_from_haunt,
)
from sim.engine.actions.movement import find_step_toward
from sim.engine.perception.candidates import ALL_BITS, MATTERS_WITHIN, Candidates, area_bit
from sim.engine.perception.survey import reach_of
from sim.engine.state.scene import Scene, walk_between
from sim.maps.lines_of_sight import has_clear_line, straight_feet
from sim.rules.senses import FARTHEST_SIGHT, Line, sight_range
from sim.rules.shared import seldom_called, shared
from sim.sentinels import NO_PATH, NOWHERE

UNASKED = -2  # not a length, a square or a set of rounds
SMALL_TABLE_BYTES = 8_000_000  # up to this, whole rows are short enough, and quicker
# A line is kept in 16 bits, so that more fit in the processor's cache: its feet, and two flags.
FLAG_BITS = 2
CLEAR, OUT_OF_SIGHT = 1, 2
NOT_KEPT = 0  # as is every line of the blank row and the blank column
LONGEST_LINE = 0xFFFF >> FLAG_BITS


class DistanceCache(NamedTuple):
    haunts: Any  # by column: the squares of posts and rounds
    column_of: Any  # by square
    rounds_through: Any  # by column: the bits of the rounds that pass there
    short: Rows
    lines: Any  # laid out like the short rows
    next_steps: Any  # likewise: from the column toward the row, once that has been asked
    candidates: Any  # by square: the bits of rounds and of areas
    candidates_in_sight: Any
    farthest_seen: Any  # by square: the feet beyond which no sentry could see it
    long_walks: Any  # one number: how many have had to be searched for
    from_haunts: Rows
    full: Rows
    searched: Any  # by square: the distance up to which its full row is right
    queues: Any  # these two are scratch for a search
    spare_row: Any
    searches: SearchCache


def empty_cache(arrays: Any, budget_bytes: int) -> DistanceCache:
    squares = len(arrays.squares)
    is_small = 4 * squares**2 <= min(SMALL_TABLE_BYTES, budget_bytes)
    haunts = np.insert(np.arange(squares) if is_small else np.unique(arrays.rounds), BLANK, NOWHERE)
    column_of = np.full(squares, BLANK, np.int32)
    column_of[haunts[1:]] = np.arange(1, len(haunts))
    rounds_through = np.zeros(len(haunts), np.int64)
    sheets = arrays.sentries["sheet"]
    for number in np.unique(sheets["round_start"], return_index=True)[1]:
        rounds_through[column_of[arrays.round_of(number)]] |= sheets["round_bit"][number]
    short = empty_rows(squares, len(haunts), budget_bytes // 5)  # with its lines and steps, half
    short.feet[: len(haunts)] = UNASKED  # the blank row
    return DistanceCache(
        haunts=haunts,
        column_of=column_of,
        rounds_through=rounds_through,
        short=short,
        lines=np.zeros(len(short.feet), np.uint16),
        next_steps=np.empty_like(short.feet),
        candidates=np.full(2 * squares, UNASKED, np.int64),
        candidates_in_sight=np.full(2 * squares, UNASKED, np.int64),
        farthest_seen=np.zeros(squares, np.int64),
        long_walks=np.zeros(1, np.int64),
        from_haunts=empty_rows(squares, squares, 0 if is_small else budget_bytes // 4),
        full=empty_rows(squares, squares, 0 if is_small else budget_bytes // 4),
        searched=np.zeros(squares, np.int64),
        queues=np.empty((2, len(arrays.links) + 1, 2), np.int32),
        spare_row=np.empty(squares, np.int32),
        searches=empty_search_cache(),
    )


def cached_walk(scene: Scene, origin: int, target: int) -> Any:
    feet = np.int64(scene.distances.short.feet[_position(scene, origin, target)])
    return _missed_walk(scene, origin, target) if feet == UNASKED else feet


def cached_line(scene: Scene, origin: int, target: int) -> Line:
    """Gives a line. It is the hottest code of all, so one test does for every kind of miss."""
    entry = _kept_line(scene, origin, target)
    if entry == NOT_KEPT:
        entry = _missed_line(scene, origin, target)
    return Line(entry >> FLAG_BITS, entry & CLEAR != 0)


def cached_is_out_of_sight(scene: Scene, square: int, eye: int) -> bool:
    return _kept_line(scene, square, eye) & OUT_OF_SIGHT != 0


def cached_step_toward(scene: Scene, origin: int, target: int) -> Any:
    cache, column = scene.distances, scene.distances.column_of[origin]
    if column == BLANK:
        return find_step_toward(scene, origin, target)
    position = _short_row(scene, target) + column
    if cache.next_steps[position] == UNASKED:
        cache.next_steps[position] = find_step_toward(scene, origin, target)
    return np.int64(cache.next_steps[position])


def cached_candidates_at(scene: Scene, square: int, only_in_sight: bool) -> Candidates:
    bits = scene.distances.candidates_in_sight if only_in_sight else scene.distances.candidates
    if bits[2 * square] == UNASKED:
        _begin_short_row(scene, square)
    return Candidates(bits[2 * square], bits[2 * square + 1])


@shared
def _short_row(scene: Scene, origin: int) -> Any:
    start = scene.distances.short.start_of[origin]
    return _begin_short_row(scene, origin) if start == BLANK else np.int64(start)


@shared
def _position(scene: Scene, origin: int, target: int) -> Any:
    """Gives a pair's place in the short rows. If it has none, that place is blank."""
    return scene.distances.short.start_of[origin] + scene.distances.column_of[target]


@shared
def _kept_line(scene: Scene, origin: int, target: int) -> Any:
    return np.int64(scene.distances.lines[_position(scene, origin, target)])


@seldom_called
def _missed_walk(scene: Scene, origin: int, target: int) -> Any:
    cache = scene.distances
    if cache.column_of[target] == BLANK:
        return walk_by_full_row(scene, origin, target)
    position = _short_row(scene, origin) + cache.column_of[target]
    if cache.short.feet[position] == UNASKED:
        # It is a long walk. After as many as there are haunts, it pays to search from those.
        cache.long_walks[0] += 1
        if len(cache.haunts) <= min(cache.long_walks[0], len(cache.from_haunts.owners)):
            cache.short.feet[position] = walk_from_haunt(scene, target, origin)
        else:
            _fill_walks(scene, origin, NO_PATH)
    return np.int64(cache.short.feet[position])


@seldom_called
def _missed_line(scene: Scene, origin: int, target: int) -> int:
    cache = scene.distances
    if has_clear_line(scene.sight, origin, target):
        feet, flags = straight_feet(scene.sight, origin, target), CLEAR
    else:
        feet, flags = walk_between(scene, origin, target), OUT_OF_SIGHT
    if cache.column_of[target] != BLANK and feet <= LONGEST_LINE:
        position = _short_row(scene, origin) + cache.column_of[target]
        is_too_far = feet > cache.farthest_seen[origin]
        cache.lines[position] = feet << FLAG_BITS | flags | OUT_OF_SIGHT * is_too_far
    return feet << FLAG_BITS | flags


@seldom_called
def _begin_short_row(scene: Scene, origin: int) -> int:
    """Gives a square a short row, with only the walks that are near, and notes its candidates."""
    cache, start = scene.distances, claim_row(scene.distances.short, origin)
    for position in range(start, start + len(cache.haunts)):
        cache.short.feet[position] = cache.next_steps[position] = UNASKED
        cache.lines[position] = NOT_KEPT
    _fill_walks(scene, origin, _near_feet(scene))
    cache.farthest_seen[origin] = _farthest_seen(scene, origin)
    _note_candidates(scene, origin)
    return start


@shared
def _fill_walks(scene: Scene, origin: int, most_feet: int) -> None:
    """Puts the walks of up to so many feet into a square's short row."""
    cache, start = scene.distances, scene.distances.short.start_of[origin]
    search(scene, cache.spare_row, origin, origin, most_feet)
    for column in range(1, len(cache.haunts)):
        feet = cache.spare_row[cache.haunts[column]]
        if feet <= most_feet:
            cache.short.feet[start + column] = feet


@shared
def _note_candidates(scene: Scene, origin: int) -> None:
    """Notes who could matter on a square whose row is new. Only a line that may add is traced."""
    cache, start = scene.distances, scene.distances.short.start_of[origin]
    has_every_square = len(cache.haunts) > len(scene.squares)
    close = in_sight = Candidates(0, 0 if has_every_square else ALL_BITS)
    for column in range(1, len(cache.haunts)):
        haunt = cache.haunts[column]
        own = Candidates(cache.rounds_through[column], area_bit(scene, haunt))
        if cache.short.feet[start + column] != UNASKED:
            close = _joined(close, own)
        is_in_range = straight_feet(scene.sight, origin, haunt) <= cache.farthest_seen[origin]
        so_far = in_sight if is_in_range else close
        is_new = own.rounds & ~so_far.rounds or own.areas & ~so_far.areas
        if is_new and has_clear_line(scene.sight, origin, haunt):
            close = _joined(close, own)
            if is_in_range:
                in_sight = _joined(in_sight, own)
    cache.candidates[2 * origin], cache.candidates[2 * origin + 1] = close
    cache.candidates_in_sight[2 * origin], cache.candidates_in_sight[2 * origin + 1] = in_sight


@shared
def _joined(one: Candidates, other: Candidates) -> Candidates:
    return Candidates(one.rounds | other.rounds, one.areas | other.areas)


@shared
def _near_feet(scene: Scene) -> int:
    """Gives the feet beyond which a sentry with no clear line cannot matter."""
    feet = MATTERS_WITHIN - 1
    for sentry in scene.sentries:
        feet = max(feet, reach_of(scene, sentry))
    return feet


@shared
def _farthest_seen(scene: Scene, square: int) -> int:
    """Gives how far off any sentry could see the square, in any light that may fall there."""
    feet = FARTHEST_SIGHT if scene.has_carried_lights else sight_range(scene.squares[square].light)
    for sentry in scene.sentries:
        if sentry.sheet.darkvision:
            feet = max(feet, sentry.sheet.darkvision)
    return feet
