"""Plays a draft, and reports what a designer would want to know."""

import math
from collections import Counter
from typing import NamedTuple

import numpy as np

from sim.batch.workers import Workers
from sim.engine.codes import Outcome
from sim.prepare.arrays import arrays_of
from sim.scenario.scenario import Scenario
from sim.sentinels import NOBODY

MOST_BLAME = 6


class Trial(NamedTuple):
    clean: float
    timeouts: float
    way: frozenset[str]  # the areas that the party means to go through
    finds: Counter[str]  # runs in which each entry under `sentries` was first to find someone

    def blame(self, guard: str) -> int:
        """0 for a guard who finds nobody, and up to MOST_BLAME for one who does all the finding."""
        return math.ceil(MOST_BLAME * self.finds[guard] / max(self.finds.total(), 1))


def try_out(scenario: Scenario, workers: Workers, runs: int, seed: int) -> Trial:
    rows = workers.play(scenario, range(runs), seed).rows
    outcomes = np.bincount(rows["outcome"], minlength=len(Outcome)) / runs
    finders = rows["found_by"][rows["found_by"] != NOBODY].tolist()
    walks = arrays_of(scenario).planned_walks
    return Trial(
        clean=float(outcomes[Outcome.CLEAN]),
        timeouts=float(outcomes[Outcome.TIMEOUT]),
        way=frozenset(scenario.area_name(square) for walk in walks for square in walk),
        finds=Counter(scenario.sentries[finder].group for finder in finders),
    )
