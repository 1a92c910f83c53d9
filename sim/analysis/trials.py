"""Plays variants of a scenario against each other, within a budget.

Searches use runs of their own. What is reported is measured on the seed's first runs, which no
search has seen, and which are those of an ordinary batch. So every command gives one figure for
the dungeon as it stands. Those runs are played to their ends, so that they give all three chances.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple, Protocol, TypeVar

import numpy as np

from sim.analysis.samples import Sample, is_settled_when_found
from sim.analysis.walks import rooms_planned
from sim.batch.simulate import DEFAULT_RUNS
from sim.batch.workers import Workers
from sim.errors import ScenarioError
from sim.planning.playouts import EXPLORING_FACTOR
from sim.prepare.arrays import arrays_of
from sim.records import Records
from sim.scenario.scenario import Scenario

FIRST_SEARCH_RUN = 10_000_000
PILOT_RUNS = 500
SQUARES_REMEMBERED = 100_000  # over all the variants that are kept ready to play again

# Effort is an estimate in seconds of one core. It is counted, and never timed, so that a seed
# gives the same advice on every machine.
EFFORT_OF_A_RUN = 8e-6
EFFORT_OF_A_FIGURE_MINUTE = 1.5e-7
EFFORT_OF_A_VARIANT = 4e-3
EFFORT_OF_A_SQUARE = 4.5e-5
LEAST_EFFORT, MOST_EFFORT = 3, 80  # for one job
MOSTLY_SPENT = 0.7  # of that
OVERTIME = 1.4  # times the most, at which a search stops whatever it has found
PLAN_SEARCH = 2  # times the effort of a variant, on a large map
NO_WAIT = 4  # an effort that nobody minds

SetArguments = tuple[str, ...]

# It is told what is being done, and the share of the job that is finished. It raises to cancel.
OnProgress = Callable[[str, float], None]


def ignore_progress(label: str, share: float) -> None:
    pass


def effort_of_variant(scenario: Scenario) -> float:
    """The effort of loading and planning one variant."""
    return EFFORT_OF_A_VARIANT + EFFORT_OF_A_SQUARE * len(scenario.plan.squares)


def effort_of_run(scenario: Scenario, minutes: float) -> float:
    """The effort of playing one run that lasts so long."""
    figures = len(scenario.sneakers) + len(scenario.sentries)
    effort = EFFORT_OF_A_RUN + EFFORT_OF_A_FIGURE_MINUTE * figures * minutes
    knows_map = all(sneaker.orders.knows_map for sneaker in scenario.sneakers)
    return effort if knows_map else effort * EXPLORING_FACTOR


class Budget(NamedTuple):
    """The effort for one stage of a job, to be divided among its variants."""

    share: float  # of the job's effort
    least_runs: int
    most_runs: int


class Variant(Protocol):
    @property
    def overrides(self) -> SetArguments: ...


V = TypeVar("V", bound=Variant)


class Trials:
    """Plays one scenario's variants. `baseline` may hand over the rows of an ordinary batch."""

    def __init__(
        self,
        scenario: Scenario,
        workers: Workers,
        seed: int,
        outcome: str | None = None,
        watch: OnProgress = ignore_progress,
        baseline: Records | None = None,
    ) -> None:
        self.scenario, self.workers, self.seed = scenario, workers, seed
        self._watch, self._given_rows = watch, baseline
        self.outcome = outcome or scenario.aim.key  # what is measured
        self.until_found = is_settled_when_found(self.outcome)
        self._searched: dict[tuple[SetArguments, SetArguments], Sample] = {}  # see `_search`
        self._searched_for_plans: set[SetArguments] = set()
        self._effort, self._variants_planned, self._runs_played = float(MOST_EFFORT), 0, 0
        squares = len(scenario.plan.squares)
        self.planned = lru_cache(max(SQUARES_REMEMBERED // squares, 2))(self._plan)
        self._variant_effort = effort_of_variant(scenario)
        self._run_effort = EFFORT_OF_A_RUN
        self.pilot = self.search_one((), PILOT_RUNS, "Looking at the dungeon")
        self._run_effort = effort_of_run(scenario, float(self.pilot.rows["minutes"].mean()))

    def begin(self, variants: int, runs: int) -> None:
        """Starts a job that would like this much. Small dungeons get more, and vast ones less."""
        self._effort = min(max(self._effort_of(variants, runs), LEAST_EFFORT), MOST_EFFORT)
        self._variants_planned = self._runs_played = 0
        self._searched_for_plans.clear()

    def _effort_of(self, variants: int, runs: int) -> float:
        return variants * self._variant_effort + runs * self._run_effort

    @property
    def share_spent(self) -> float:
        return self._effort_of(self._variants_planned, self._runs_played) / self._effort

    @property
    def has_time_for_more(self) -> bool:
        return self.share_spent < MOSTLY_SPENT or self.share_spent * self._effort < NO_WAIT

    @property
    def is_vast(self) -> bool:
        """Whether the job gets less effort than it would like."""
        return self._effort == MOST_EFFORT

    @property
    def is_exhausted(self) -> bool:
        planning = len(self._searched_for_plans) * PLAN_SEARCH * self._variant_effort
        return self.share_spent * self._effort + planning > OVERTIME * MOST_EFFORT

    def variants_within(self, budget: Budget) -> int:
        return int(budget.share * self._effort / self._effort_of(1, budget.least_runs))

    def runs_within(self, budget: Budget, variants: int) -> int:
        """The runs that each variant can have, in whole hundreds."""
        runs = budget.share * self._effort / max(variants, 1) / self._run_effort
        return min(max(int(runs) // 100 * 100, budget.least_runs), budget.most_runs)

    @cached_property
    def baseline(self) -> Sample:
        """The dungeon as it stands, to report."""
        if self._given_rows is not None:
            return Sample(self._given_rows, rooms_planned(self.scenario))
        label = "Playing it as it stands"
        return self._play([()], range(DEFAULT_RUNS), label, until_found=False)[()]

    def measure(self, variants: Iterable[V], budget: Budget, label: str) -> dict[V, Sample]:
        """Figures to report, on as many of the baseline's runs as the budget allows."""
        variants = list(variants)
        runs = min(self.runs_within(budget, len(variants)), len(self.baseline))
        return self.measure_on(variants, runs, label)

    def measure_on(
        self, variants: Iterable[V], runs: int, label: str, borrows: bool = False
    ) -> dict[V, Sample]:
        """Figures to report, on so many runs. A variant that changes nothing is the baseline.

        One that `borrows` the baseline's plan is quicker, but may differ from its own batch.
        """
        variants = list(variants)
        changed = [it.overrides for it in variants if it.overrides]
        lender = self.scenario if borrows else None
        played = {(): self.baseline} | self._play(changed, range(runs), label, False, lender)
        return {it: played[it.overrides] for it in variants if it.overrides in played}

    def play_baseline(self, runs: int, label: str) -> Sample:
        """Exactly so many runs of the dungeon as it stands."""
        if runs <= len(self.baseline):
            return self.baseline.first(runs)
        return self._play([()], range(runs), label, until_found=False)[()]

    def search(self, variants: Iterable[V], budget: Budget, label: str) -> dict[V, Sample]:
        """Figures to choose by. A closer look at a variant adds to the runs that it has had."""
        return self.screen(variants, budget, label, like=None)

    def screen(
        self, variants: Iterable[V], budget: Budget, label: str, like: SetArguments | None = ()
    ) -> dict[V, Sample]:
        """A quicker search, in which the party borrows its plan from the variant that is `like`."""
        variants = list(variants)
        runs = self.runs_within(budget, len(variants))
        known = self._search([it.overrides for it in variants], runs, label, like)
        return {it: known[it.overrides] for it in variants if it.overrides in known}

    def search_one(self, overrides: SetArguments, runs: int, label: str) -> Sample:
        """A search of one variant that is known to be playable."""
        return self._search([overrides], runs, label, None)[overrides]

    def _search(
        self, variants: Sequence[SetArguments], runs: int, label: str, like: SetArguments | None
    ) -> dict[SetArguments, Sample]:
        """Keeps each sample by its variant, and by the variant whose plan it was played by."""
        keys = {it: (it, it if like is None else like) for it in variants}
        by_runs_had: dict[int, list[SetArguments]] = {}
        for overrides, key in keys.items():
            if (had := len(self._searched.get(key, ()))) < runs:
                by_runs_had.setdefault(had, []).append(overrides)
        lender = None if like is None else self.planned(like)
        for had, alike in by_runs_had.items():
            more = range(FIRST_SEARCH_RUN + had, FIRST_SEARCH_RUN + runs)
            played = self._play(alike, more, label, self.until_found, lender)
            for overrides, sample in played.items():
                earlier = [self._searched[keys[overrides]].rows] if had else []
                rows = np.concatenate([*earlier, sample.rows])
                self._searched[keys[overrides]] = Sample(rows, sample.rooms)
        known = self._searched
        return {it: known[key].first(runs) for it, key in keys.items() if key in known}

    def _play(
        self,
        variants: Iterable[SetArguments],
        runs: range,
        label: str,
        until_found: bool,
        like: Scenario | None = None,
    ) -> dict[SetArguments, Sample]:
        """Plays the variants that the scenario allows. It may forbid removing a goal's sentry."""
        rooms: dict[SetArguments, frozenset[int]] = {}

        def progress(more: int) -> None:
            self._runs_played += more
            self._watch(label, min(self.share_spent, 0.99))

        def scenarios() -> Iterator[Scenario]:  # one at a time, since a large map is megabytes
            for overrides in dict.fromkeys(variants):
                progress(0)
                if scenario := self.planned(overrides):
                    rooms[overrides] = rooms_planned(
                        scenario, self.workers.arrays_for(scenario, like, progress)
                    )
                    if not like:
                        self._searched_for_plans.add(overrides)
                    yield scenario

        batches = self.workers.play_each(
            scenarios(), runs, self.seed, progress, until_found, like=like
        )
        rows = [batch.rows for batch in batches]
        return {it: Sample(own, rooms[it]) for it, own in zip(rooms, rows, strict=True)}

    def _plan(self, overrides: SetArguments) -> Scenario | None:
        if not overrides:
            return self.scenario
        self._variants_planned += 1
        try:
            arrays_of(variant := self.scenario.changed(overrides))
        except ScenarioError:
            return None
        return variant
