"""The squares that are in line with a sentry, or a short walk from it, whatever their light."""

from typing import NamedTuple
from weakref import WeakValueDictionary

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from scipy.sparse.csgraph import dijkstra

from sim.caches import fingerprint, memoized
from sim.maps.graph import Floats, Integers
from sim.maps.sight import SightMap
from sim.rules.senses import is_in_front

SENTRIES_KEPT = 2_000

Stance = tuple[int, int, int]  # a square, and the way faced: east and south
Stances = tuple[tuple[Stance, int], ...]  # each with how often it is taken


class Surroundings(NamedTuple):
    """A row for each square near a sentry. On a round, each of its stances has its own rows."""

    squares: Integers
    share: Floats  # of the time that the sentry spends so
    feet: Integers
    eye: Integers  # the square that it stands on
    is_clear: NDArray[np.bool_]
    is_faced: NDArray[np.bool_]


class Geometry:
    """A map's walls and doors, with the surroundings that were lately asked for."""

    def __init__(self, sight: SightMap, muffled: csr_array) -> None:
        self.sight, self.muffled = sight, muffled
        self.surroundings = memoized(self._surroundings, SENTRIES_KEPT)

    def _surroundings(self, stances: Stances, walk_feet: int, sight_feet: int) -> Surroundings:
        eyes = [square for (square, _, _), _ in stances]
        walks = dijkstra(self.muffled, indices=eyes, min_only=True, limit=walk_feet)
        near = np.flatnonzero(np.isfinite(walks))
        if len(eyes) == 1:
            by_eye = walks[near][np.newaxis]
        else:
            among = self.muffled[near][:, near]
            by_eye = dijkstra(among, indices=np.searchsorted(near, eyes), limit=walk_feet)
        total, x, y = sum(times for _, times in stances), self.sight.x, self.sight.y
        parts = []
        for ((eye, east, south), times), walk in zip(stances, by_eye, strict=True):
            seen = self.sight.seen_from(eye, sight_feet)
            unseen = np.isfinite(walk) & ~np.isin(near, seen.squares)
            squares = np.concatenate([seen.squares, near[unseen]])
            feet = np.concatenate([seen.feet, walk[unseen].astype(np.int64)])
            share, stands_on = np.full(len(squares), times / total), np.full(len(squares), eye)
            is_clear = np.arange(len(squares)) < len(seen.squares)
            is_faced = is_clear & is_in_front(east, south, x[squares] - x[eye], y[squares] - y[eye])
            parts.append((squares, share, feet, stands_on, is_clear, is_faced))
        return Surroundings(*map(np.concatenate, zip(*parts, strict=True)))


_in_use: WeakValueDictionary[bytes, Geometry] = WeakValueDictionary()


def geometry_of(sight: SightMap, muffled: csr_array) -> Geometry:
    """Gives a map's geometry. Variants that change only its light, locks or rules share one."""
    key = fingerprint(*sight.arrays, muffled.indptr, muffled.indices, muffled.data)
    return _in_use.setdefault(key, Geometry(sight, muffled))
