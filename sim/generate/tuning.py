"""Brings a draft to its target: by balancing its garrison, and then by advice."""

import json
import math
from collections import Counter
from collections.abc import Iterator
from copy import deepcopy
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

import numpy as np

from sim.analysis.changes.focus import Constraints, finders_in
from sim.analysis.samples import PROGRESS, Sample, is_settled_when_found
from sim.analysis.trials import FIRST_SEARCH_RUN, Trials
from sim.analysis.tuning import first_plan
from sim.analysis.walks import areas_on
from sim.batch.simulate import DEFAULT_RUNS
from sim.batch.workers import Workers
from sim.generate.balancing import FAIR_SHARE, Balancer, top_share
from sim.generate.designs import new_design
from sim.generate.document import scenario_document, scenario_keys
from sim.generate.draft import Draft
from sim.generate.missions import TASKS
from sim.generate.party import Party
from sim.generate.rng import Rng
from sim.generate.stocking import MOST_STRENGTH
from sim.generate.themes import Theme
from sim.scenario.document import Document
from sim.scenario.loading import loads
from sim.scenario.scenario import Scenario

SEED = 1  # the one that `footpad run` uses, so that it gives the figure that was promised
ROUGH_RUNS = range(FIRST_SEARCH_RUN, FIRST_SEARCH_RUN + 200)
ROUGH_CONFIRMATION = range(1000)
SEARCH_SEEDS = 1, 2  # a search that its own dice have misled is followed by one on others
MOST_STOCKINGS, STOCKINGS_OF_A_FLOOR = 30, 10
NEAR_ENOUGH_TO_TUNE = 0.07
ON_THE_MARK = 0.012
RARE_TIMEOUTS = 0.02
TIME_TO_SPARE = 1.5  # times what all but the slowest runs take
QUARTER_HOUR = 15
FEWEST_QUARTERS = 2  # or one wait for a patrol would use up the time


class _Stocked(NamedTuple):
    """A draft with a garrison, and a rough sample of its runs."""

    draft: Draft
    guard: str  # what its garrison calls one
    sample: Sample
    finders: Counter[str]


class TunedDraft(NamedTuple):
    """A draft with its finished document, and the runs that confirm its chance."""

    draft: Draft
    document: Document
    sample: Sample  # on dice that no choice of change has seen


class Tuner(NamedTuple):
    """Makes drafts for one party and theme, and tunes them to one target."""

    aim: str  # the key of the chance
    target: float
    theme: Theme
    party: Party
    levels: int  # of its members, added together
    workers: Workers

    def miss(self, sample: Sample) -> float:
        """Measures how far a sample is from the target. Timeouts add to it, since they are dull."""
        dullness = max(sample.timeouts(self.aim) - RARE_TIMEOUTS, 0)
        return abs(sample.chance(self.aim) - self.target) + 2 * dullness

    def tune_roughly(self, rooms: int, rng: Rng) -> TunedDraft:
        """Only balances the garrison, which is several times as quick as `tune`."""
        draft = self._balanced(rooms, rng).draft
        document = scenario_document(draft, self.party)
        played = self.workers.play(loads(document.text), ROUGH_CONFIRMATION, SEED)
        return TunedDraft(draft, document, Sample(played.rows))

    def tune(self, rooms: int, rng: Rng) -> TunedDraft:
        nearest = self._balanced(rooms, rng)
        draft = nearest.draft
        document = scenario_document(draft, self.party)
        sample, finders = nearest.sample, nearest.finders
        for seed in SEARCH_SEEDS:
            trials = Trials(loads(document.text), self.workers, seed)
            is_too_easy = sample.chance(self.aim) > self.target
            busiest = [name for name, _ in finders.most_common(1) if is_too_easy]
            constraints = Constraints.of(trials.scenario, draft.kept + busiest, nearest.guard)
            document = document.edited(*first_plan(trials, self.target, constraints).edits)
            scenario = loads(document.text)
            sample = Sample(self.workers.play(scenario, range(DEFAULT_RUNS), SEED).rows)
            finders = finders_in(scenario, sample)
            if not ON_THE_MARK < self.miss(sample) <= NEAR_ENOUGH_TO_TUNE:
                break
        return TunedDraft(draft, document, sample)

    def _balanced(self, rooms: int, rng: Rng) -> _Stocked:
        """Gives the first draft that is near the target, or else the nearest, with a time limit."""
        nearest = None
        for stocked in islice(self._stocked_drafts(rooms, rng), MOST_STOCKINGS):
            nearest = min(nearest or stocked, stocked, key=self._distance)
            if self._distance(nearest)[0] <= NEAR_ENOUGH_TO_TUNE:
                break
        assert nearest
        minutes = _time_limit(nearest.sample, self.aim)
        return nearest._replace(draft=replace(nearest.draft, minutes=minutes))

    def _stocked_drafts(self, rooms: int, rng: Rng) -> Iterator[_Stocked]:
        """Gives drafts without end, each with its garrison changed as the last calls for.

        Some floors never suit, so it starts a new one every few tries. The task stays, or those
        that are easy to tune would crowd out the rest.
        """
        strength, task = round((1 - self.target) * MOST_STRENGTH), rng.pick(TASKS)
        while True:
            design = new_design(self.theme, task, rooms, self.levels, rng)
            stocker = design.stocked(strength, rng)
            for _ in range(STOCKINGS_OF_A_FLOOR):
                scenario = loads(json.dumps(scenario_keys(stocker.draft, self.party)))
                sample = self._played_roughly(scenario)
                finders = finders_in(scenario, sample)
                played = deepcopy(stocker.draft)
                yield _Stocked(played, design.garrison.guard, sample, finders)
                has_sharpness = scenario.system.sharpness is not None
                balancer = Balancer(stocker, has_sharpness, not is_settled_when_found(self.aim))
                too_easy_by = sample.chance(self.aim) - self.target
                balancer.step(finders, self._walked_rooms(scenario), too_easy_by)
                if stocker.draft == played:
                    break

    def _distance(self, it: _Stocked) -> tuple[float, float]:
        """Ranks a draft. Where being seen is what loses, no one sentry should do most of it."""
        excess = max(top_share(it.finders) - FAIR_SHARE, 0) * is_settled_when_found(self.aim)
        return self.miss(it.sample) + excess, -it.sample.chance(PROGRESS)

    def _played_roughly(self, scenario: Scenario) -> Sample:
        until_found = is_settled_when_found(self.aim)
        return Sample(self.workers.play(scenario, ROUGH_RUNS, SEED, until_found=until_found).rows)

    def _walked_rooms(self, scenario: Scenario) -> list[str]:
        walks, areas = self.workers.arrays_for(scenario).planned_walks, scenario.plan.areas
        return [areas[area].name for walk in walks for area in areas_on(scenario.steps, walk)]


def _time_limit(sample: Sample, aim: str) -> int | None:
    """Chooses a time limit that a player will feel and can meet, if enough runs succeed to tell."""
    if sample.is_hopeless(aim):
        return None
    slow = np.quantile(sample.rows["minutes"][sample.scores(aim) > 0], 0.95)
    return QUARTER_HOUR * max(math.ceil(TIME_TO_SPARE * slow / QUARTER_HOUR), FEWEST_QUARTERS)
