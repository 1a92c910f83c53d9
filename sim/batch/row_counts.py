"""How many of a batch's runs have each value in a column of their rows."""

from functools import cached_property

import numpy as np

from sim.engine.records import Records
from sim.limits import MAX_FIGURES, MAX_MINUTES
from sim.maps.graph import Integers
from sim.scenario.scenario import Scenario

_COUNTED = (
    "caught", "alarm_minute", "found_sense",
    "outcome", "surprised", "minutes", "goals_done",
    "found_minute", "found_square", "found_by", "found_cause", "found_leaving",
)  # fmt: skip
_ROWS_IN_A_BLOCK = 32_000  # which stay in the processor's cache while each column is counted


class RowCounts:
    """One pass over the rows keeps Ctrl-C quick on a huge batch."""

    def __init__(self, scenario: Scenario, rows: Records) -> None:
        self._scenario = scenario
        self._runs = len(rows)
        most = max(scenario.steps.size, MAX_FIGURES, MAX_MINUTES)
        # For each value from -1 up.
        self._counts = {column: np.zeros(most + 2, np.int64) for column in _COUNTED}
        for first in range(0, len(rows), _ROWS_IN_A_BLOCK):
            block = rows[first : first + _ROWS_IN_A_BLOCK]
            for column, total in self._counts.items():
                more = np.bincount(np.add(block[column], 1, dtype=np.intp))
                total[: len(more)] += more

    def of(self, column: str, kinds: int) -> Integers:
        """For each of so many values, from 0 up."""
        return self._counts[column][1 : kinds + 1]

    def nonzero(self, column: str) -> int:
        """The runs in which the column is not 0."""
        return self._runs - int(self.of(column, 1)[0])

    @cached_property
    def first_found_by_area(self) -> Integers:
        steps, areas = self._scenario.steps, self._scenario.plan.areas
        return np.bincount(steps.area, self.of("found_square", steps.size), len(areas)).astype(int)

    @property
    def first_found_by_sentry(self) -> Integers:
        return self.of("found_by", len(self._scenario.sentries))
