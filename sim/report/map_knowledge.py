"""The chance of going unseen for a party that knows the map, or for one that does not."""

from typing import NamedTuple

import numpy as np

from sim.batch.results import Results
from sim.batch.statistics import wilson
from sim.batch.workers import Workers
from sim.engine.codes import Outcome
from sim.errors import FootpadError
from sim.scenario.scenario import Scenario

MOST_RUNS, FEWEST_RUNS = 2_000, 200
MOST_SQUARES_EXPLORED = 4_000_000  # the map's squares, times the runs


class OtherParty(NamedTuple):
    """The same sneakers, but with the opposite knowledge of the map."""

    knows_map: bool
    runs: int
    unseen: float
    margin: float
    out_of_time: float  # before anyone was Found

    @property
    def change(self) -> str:
        return _setting(self.knows_map)


def other_party(results: Results, workers: Workers) -> OtherParty | None:
    """None if they differ in what they know, or cannot be played the other way in good time."""
    knows_map = _knowledge(results.scenario) == {False}
    affordable = MOST_SQUARES_EXPLORED // results.scenario.steps.size
    if affordable < FEWEST_RUNS and not knows_map:
        return None
    runs = min(len(results), MOST_RUNS, max(affordable, FEWEST_RUNS))
    try:
        other = results.scenario.changed(_setting(knows_map))
        if (_knowledge(results.scenario), _knowledge(other)) != ({not knows_map}, {knows_map}):
            return None
        rows = workers.play(other, range(runs), results.seed, until_found=True).rows
    except FootpadError:
        return None
    unseen = int(np.count_nonzero(rows["outcome"] == Outcome.CLEAN))
    late = (rows["outcome"] == Outcome.TIMEOUT) & (rows["found_minute"] == 0)
    low, high = wilson(unseen, runs)
    return OtherParty(knows_map, runs, unseen / runs, (high - low) / 2, float(late.mean()))


def _setting(knows_map: bool) -> str:
    return f"knows_map={'yes' if knows_map else 'no'}"


def _knowledge(scenario: Scenario) -> set[bool]:
    return {it.orders.knows_map for it in scenario.sneakers if not it.is_prisoner}
