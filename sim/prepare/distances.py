"""Distances for a scene that is played in Python, worked out on demand."""

from collections.abc import Sequence

import numpy as np
from scipy.sparse.csgraph import dijkstra

from sim.caches import memoized
from sim.maps.graph import ROW_CACHE_BYTES
from sim.maps.lines_of_sight import has_clear_line, straight_feet
from sim.rules.senses import Line
from sim.scenario.scenario import Scenario
from sim.sentinels import NO_PATH

LINES_KEPT = 500_000


class Distances:
    def __init__(self, scenario: Scenario) -> None:
        self._matrix = scenario.steps.muffled(scenario.rules.door_muffling)
        self._sight = scenario.sight.tables
        self.walk = memoized(self._walk, ROW_CACHE_BYTES // (4 * scenario.steps.size))
        self.line = memoized(self._line, LINES_KEPT)

    def _walk(self, origin: int) -> Sequence[int]:
        feet = np.minimum(dijkstra(self._matrix, indices=origin), NO_PATH)
        return feet.astype(np.int32).data  # which gives Python's integers, not NumPy's

    def _line(self, origin: int, target: int) -> Line:
        if has_clear_line(self._sight, origin, target):
            return Line(straight_feet(self._sight, origin, target), True)
        return Line(self.walk(origin)[target], False)
