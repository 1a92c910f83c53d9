"""Plays variants of a scenario against each other, within a budget."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from typing import NamedTuple, Protocol, TypeVar

from sim.analysis.differences import Difference, Flags
from sim.analysis.walks import rooms_planned
from sim.batch.statistics import wilson
from sim.batch.workers import Batch, Progress, Workers
from sim.engine.records import Records
from sim.engine.scene import Outcome
from sim.errors import FootpadError, ScenarioError, suggest
from sim.prepare.arrays import arrays_of
from sim.scenario.scenario import Scenario
from sim.scenario.vocabulary import fold, word_for

OUTCOMES = (*map(word_for, Outcome), "found")
PILOT_RUNS = 1_000
FIRST_FRESH_RUN = 10_000_000  # far from the runs of a search, and from those of an ordinary batch

# Effort is an estimate in seconds of one core. It is counted, and never timed, so that a seed
# gives the same advice on every machine.
EFFORT_OF_A_RUN = 6e-6
EFFORT_OF_A_FIGURE_MINUTE = 1e-7
EFFORT_OF_A_VARIANT = 4e-3
EFFORT_OF_A_SQUARE = 4e-5

# Given the name of a stage of the work, it shows the progress of that stage.
Stages = Callable[[str], AbstractContextManager[Callable[[int], Progress]]]


def unwatched(label: str) -> AbstractContextManager[Callable[[int], Progress]]:
    return nullcontext(lambda total: lambda done: None)


def outcome_named(typed: str) -> str:
    if fold(typed) not in OUTCOMES:
        raise FootpadError(f"There is no outcome called '{typed}'. {suggest(typed, OUTCOMES)}")
    return fold(typed)


class Budget(NamedTuple):
    """For one stage of the work, shared among its variants."""

    effort: float
    least_runs: int
    most_runs: int


@dataclass(frozen=True, eq=False)
class Sample:
    """The rows of some runs of one variant."""

    rows: Records
    rooms: frozenset[int] = frozenset()  # on the ways that the sneakers plan

    def __len__(self) -> int:
        return len(self.rows)

    def flags(self, outcome: str) -> Flags:
        if outcome == "found":
            return self.rows["found_minute"] > 0
        return self.rows["outcome"] == Outcome[outcome.upper()]

    def chance(self, outcome: str) -> float:
        return float(self.flags(outcome).mean())

    def interval(self, outcome: str) -> tuple[float, float]:
        return wilson(int(self.flags(outcome).sum()), len(self))

    def against(self, before: "Sample", outcome: str) -> Difference:
        return Difference.between(before.flags(outcome)[: len(self)], self.flags(outcome))


class Variant(Protocol):
    @property
    def overrides(self) -> tuple[str, ...]: ...


V = TypeVar("V", bound=Variant)


class Trials:
    """Searches use the seed's first runs. Figures to report come from runs never used before."""

    def __init__(
        self, scenario: Scenario, workers: Workers, seed: int, stages: Stages = unwatched
    ) -> None:
        self.scenario, self.workers, self.seed, self.stages = scenario, workers, seed, stages
        self._next_fresh = FIRST_FRESH_RUN
        self.pilot = self.survey(scenario)
        self.variant_effort = EFFORT_OF_A_VARIANT + EFFORT_OF_A_SQUARE * len(scenario.plan.squares)

    def survey(self, scenario: Scenario) -> Batch:
        """A short batch, which also sets what runs are expected to cost from here on."""
        batch = self.workers.play(scenario, range(PILOT_RUNS), self.seed)
        figures = len(scenario.sneakers) + len(scenario.sentries)
        figure_minutes = figures * float(batch.rows["minutes"].mean())
        self.run_effort = EFFORT_OF_A_RUN + EFFORT_OF_A_FIGURE_MINUTE * figure_minutes
        return batch

    def variants_within(self, effort: float, runs: int) -> int:
        return int(effort / (self.variant_effort + runs * self.run_effort))

    def runs_within(self, budget: Budget, variants: int) -> int:
        """In hundreds."""
        runs = (budget.effort / max(variants, 1) - self.variant_effort) / self.run_effort
        return min(max(int(runs) // 100 * 100, budget.least_runs), budget.most_runs)

    def fresh(self, runs: int) -> range:
        self._next_fresh += runs
        return range(self._next_fresh - runs, self._next_fresh)

    def as_it_stands(self, runs: range) -> Sample:
        return Sample(
            self.workers.play(self.scenario, runs, self.seed).rows, rooms_planned(self.scenario)
        )

    def play(self, variants: Sequence[V], runs: range, label: str) -> dict[V, Sample]:
        """Leaves out any that the scenario forbids, such as removing a sentry who is the goal."""
        played: list[tuple[V, frozenset[int]]] = []
        if not variants:
            return {}
        with self.stages(label) as aim_at:
            scenarios = self._scenarios(variants, played)
            progress = aim_at(len(variants) * len(runs))
            batches = self.workers.play_each(scenarios, runs, self.seed, progress)
            rows = [batch.rows for batch in batches]
        return {it: Sample(own, rooms) for (it, rooms), own in zip(played, rows, strict=True)}

    def planned(self, overrides: Sequence[str]) -> Scenario | None:
        try:
            arrays_of(variant := self.scenario.changed(overrides))
        except ScenarioError:
            return None
        return variant

    def _scenarios(
        self, variants: Iterable[V], played: list[tuple[V, frozenset[int]]]
    ) -> Iterator[Scenario]:
        """One at a time, since a large map takes tens of megabytes."""
        for variant in variants:
            if scenario := self.planned(variant.overrides):
                played.append((variant, rooms_planned(scenario)))
                yield scenario
