"""Distances for the compiled engine: rows worked out on demand, in a cache of bounded size."""

from typing import Any, NamedTuple

import numpy as np

from sim.maps.distances import NO_PATH
from sim.minute.scene import Scene
from sim.rules.shared import shared

NOT_CACHED = -1


class DistanceCache(NamedTuple):
    rows: Any
    slot_of: Any  # by square
    owner_of: Any  # by slot
    filled: Any  # one number: how many rows have been worked out
    queues: Any


def empty_cache(squares: int, links: int, budget_bytes: int) -> DistanceCache:
    """Memory is only taken up as rows are written."""
    slots = min(squares, max(budget_bytes // (4 * squares), 64))
    return DistanceCache(
        rows=np.empty((slots, squares), np.int32),
        slot_of=np.full(squares, NOT_CACHED, np.int64),
        owner_of=np.full(slots, NOT_CACHED, np.int64),
        filled=np.zeros(1, np.int64),
        queues=np.empty((2, links + 1, 2), np.int32),
    )


def cached_feet(scene: Scene, origin: int, target: int) -> Any:
    """The hottest code of all. Unsigned indices spare it the check for counting from the end."""
    slot = scene.distances.slot_of[np.uint64(origin)]
    if slot == NOT_CACHED:
        slot = _fill_row(scene, origin)
    return np.int64(scene.distances.rows[np.uint64(slot), np.uint64(target)])


@shared
def _claim_slot(cache: DistanceCache, square: int) -> int:
    """The oldest row makes way."""
    slot = cache.filled[0] % len(cache.owner_of)
    cache.filled[0] += 1
    if cache.owner_of[slot] != NOT_CACHED:
        cache.slot_of[cache.owner_of[slot]] = NOT_CACHED
    cache.owner_of[slot], cache.slot_of[square] = square, slot
    return slot


@shared
def _fill_row(scene: Scene, origin: int) -> int:
    """Dijkstra's search. Steps have only two lengths, so two sorted queues stand in for a heap."""
    slot = _claim_slot(scene.distances, origin)
    row = scene.distances.rows[slot]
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
