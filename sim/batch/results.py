"""What a batch found: a summary, and pandas tables."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from sim.batch.statistics import wilson
from sim.batch.workers import Batch
from sim.engine.codes import Cause, Outcome
from sim.engine.records import Records
from sim.limits import MAX_FIGURES, MAX_MINUTES
from sim.prepare.warnings import warnings_about
from sim.rules.backstab import Backstab
from sim.rules.rule_sets import ANY_MINUTE
from sim.rules.senses import Sense
from sim.rules.sneak import UNCAPPED
from sim.rules.surprise import Opening
from sim.scenario.scenario import Scenario
from sim.scenario.vocabulary import word_for

FORMAT_VERSION = 1
OPENINGS = (Opening.BOTH, Opening.SNEAKERS, Opening.SENTRIES, Opening.NEITHER)
_COUNTED = (
    "caught", "alarm_minute", "found_sense",
    "outcome", "surprised", "minutes", "goals_done",
    "found_minute", "found_square", "found_by", "found_cause", "found_leaving",
)  # fmt: skip
_ROWS_IN_A_BLOCK = 32_000  # which stay in the processor's cache while each column is counted


@dataclass(frozen=True, eq=False, repr=False)
class Results:
    """Shares are fractions of 1. "First found" is of the first sneaker Found in a run."""

    scenario: Scenario
    seed: int
    batch: Batch
    partial: bool = False  # stopped before all the runs asked for were done

    def __len__(self) -> int:
        return len(self.batch.rows)

    def __repr__(self) -> str:
        return f"<Results of {len(self):,} runs of {self.scenario.name!r}>"

    @cached_property
    def summary(self) -> dict[str, Any]:
        runs, scenario = len(self), self.scenario
        outcomes = self._count("outcome", len(Outcome))
        counts = {word_for(outcome): int(outcomes[outcome]) for outcome in Outcome}
        found = runs - int(self._count("found_minute", 1)[0])
        found_leaving = int(self._count("found_leaving", 2)[1])
        openings = self._count("surprised", len(Opening))
        backstabs = self.batch.tallies.backstabs
        return {
            "format": FORMAT_VERSION,
            "name": scenario.name,
            "runs": runs,
            "seed": self.seed,
            "partial": self.partial,
            "outcomes": {name: count / runs for name, count in counts.items()},
            "found": found / runs,
            "found_going_in": (found - found_leaving) / runs,
            "found_going_out": found_leaving / runs,
            "someone_caught": (runs - int(self._count("caught", 1)[0])) / runs,
            "goals_done": int(self._count("goals_done", 2)[1]) / runs,
            "surprised": {word_for(one): int(openings[one]) / runs for one in OPENINGS},
            "intervals": {
                name: list(wilson(count, runs))
                for name, count in (counts | {"found": found}).items()
            },
            "minutes": _averages(self._count("minutes", MAX_MINUTES + 1)),
            "backstabs": int(backstabs.sum()),
            "backstab": {
                word_for(one): int(backstabs[one]) / max(int(backstabs.sum()), 1)
                for one in Backstab
            },
            "found_in": self._shares(self._area_names, self._first_found_by_area),
            "found_by": self._shares(self._sentry_groups, self._first_found_by_sentry),
            "found_because": self._shares(
                map(word_for, Cause), self._count("found_cause", len(Cause))
            ),
            "found_how": self._shares(map(word_for, Sense), self._count("found_sense", len(Sense))),
            "alarm": self._alarms / runs,
            "alarm_brings": self._alarm_brings(),
            "rules": scenario.rule_set,
            "pace": sorted(
                {"hurried" if it.orders.hurried else "careful" for it in scenario.sneakers}
            ),
            "house_rules": house_rules_of(scenario),
            "time_limit": scenario.minutes,
            "set": list(scenario.overrides),
            "units": scenario.units.value,
            "warnings": warnings_about(scenario),
            "assumed": scenario.assumed,
            "seconds": self.batch.seconds,
        }

    @property
    def widest_margin(self) -> float:
        """Half the width of the widest interval."""
        return max(high - low for low, high in self.summary["intervals"].values()) / 2

    @cached_property
    def runs(self) -> pd.DataFrame:
        """A row for each run."""
        return run_table(self.scenario, self.batch.rows, 0)

    @cached_property
    def areas(self) -> pd.DataFrame:
        """A row for each room and corridor. Visits are counted until someone is first Found."""
        visits, found = self.batch.tallies.area_visits, self._first_found_by_area
        return pd.DataFrame(
            {
                "area": self._area_names,
                "kind": [
                    "room" if area.is_room else "corridor" for area in self.scenario.plan.areas
                ],
                "first_found": found / len(self),
                "visits_per_run": visits / len(self),
                "risk_per_visit": np.where(visits > 0, found / np.maximum(visits, 1), np.nan),
            }
        )

    @cached_property
    def squares(self) -> pd.DataFrame:
        squares, levels = self.scenario.plan.squares, self.scenario.plan.levels
        return pd.DataFrame(
            {
                "square": np.arange(len(squares)),
                "area": [self._area_names[square.area] for square in squares],
                "x": [square.x for square in squares],
                "y": [square.y for square in squares],
                "first_found": self._count("found_square", len(squares)) / len(self),
                "steps_per_run": self.batch.tallies.square_steps / len(self),
                "level": [levels[square.level].name for square in squares],
            }
        )

    @cached_property
    def sentries(self) -> pd.DataFrame:
        tallies = self.batch.tallies
        return pd.DataFrame(
            {
                "sentry": [sentry.name for sentry in self.scenario.sentries],
                "group": self._sentry_groups,
                "first_found": self._first_found_by_sentry / len(self),
                "finds_per_run": tallies.sentry_finds / len(self),
                "suspicions_per_run": tallies.sentry_suspicions / len(self),
                "minutes_near_per_run": tallies.sentry_near / len(self),
                "answers_per_run": tallies.sentry_answers / len(self),
                "minutes_to_answer": tallies.sentry_answer_minutes
                / np.where(tallies.sentry_answers, tallies.sentry_answers, np.nan),
            }
        )

    @cached_property
    def sneakers(self) -> pd.DataFrame:
        """Several can be first Found in the same minute, and then each is counted."""
        tallies = self.batch.tallies
        return pd.DataFrame(
            {
                "sneaker": [sneaker.name for sneaker in self.scenario.sneakers],
                "first_found": tallies.sneaker_first_found / len(self),
                "suspicions_per_run": tallies.sneaker_suspicions / len(self),
                "caught": tallies.sneaker_caught / len(self),
            }
        )

    @cached_property
    def minutes(self) -> pd.DataFrame:
        """The share of runs in which someone is first Found, and which end, in each minute."""
        last = int(np.flatnonzero(self._count("minutes", MAX_MINUTES + 1))[-1])
        return pd.DataFrame(
            {
                "minute": np.arange(1, last + 1),
                "first_found": self._count("found_minute", last + 1)[1:] / len(self),
                "ended": self._count("minutes", last + 1)[1:] / len(self),
            }
        )

    @cached_property
    def _alarms(self) -> int:
        return len(self) - int(self._count("alarm_minute", 1)[0])

    def _alarm_brings(self) -> dict[str, dict[str, float]]:
        """By group, soonest first: how many come to the average alarm, and after how long."""
        tallies = self.batch.tallies
        answers: Counter[str] = Counter()
        minutes: Counter[str] = Counter()
        for number, group in enumerate(self._sentry_groups):
            answers[group] += int(tallies.sentry_answers[number])
            minutes[group] += int(tallies.sentry_answer_minutes[number])
        return {
            group: {
                "number": answers[group] / self._alarms,
                "minutes": minutes[group] / answers[group],
            }
            for group in sorted(+answers, key=lambda group: minutes[group] / answers[group])
        }

    def _count(self, column: str, kinds: int) -> np.ndarray:
        """How many runs have each value from 0 up."""
        return self._counts[column][1 : kinds + 1]

    @cached_property
    def _counts(self) -> dict[str, np.ndarray]:
        """For each value from -1 up. One pass over the rows keeps Ctrl-C quick on a huge batch."""
        rows, most = self.batch.rows, max(self.scenario.steps.size, MAX_FIGURES, MAX_MINUTES)
        counts = {column: np.zeros(most + 2, np.int64) for column in _COUNTED}
        for first in range(0, len(rows), _ROWS_IN_A_BLOCK):
            block = rows[first : first + _ROWS_IN_A_BLOCK]
            for column, total in counts.items():
                more = np.bincount(np.add(block[column], 1, dtype=np.intp))
                total[: len(more)] += more
        return counts

    def _shares(self, names: Iterable[str], counts: np.ndarray) -> dict[str, float]:
        totals: Counter[str] = Counter()
        for name, count in zip(names, counts.tolist(), strict=True):
            totals[name] += count
        return {name: count / len(self) for name, count in totals.most_common() if count}

    @cached_property
    def _area_names(self) -> list[str]:
        return [area.name for area in self.scenario.plan.areas]

    @cached_property
    def _sentry_groups(self) -> list[str]:
        return [sentry.group for sentry in self.scenario.sentries]

    @cached_property
    def _first_found_by_area(self) -> np.ndarray:
        steps = self.scenario.steps
        by_square = self._count("found_square", steps.size)
        return np.bincount(steps.area, by_square, len(self._area_names)).astype(int)

    @cached_property
    def _first_found_by_sentry(self) -> np.ndarray:
        return self._count("found_by", len(self.scenario.sentries))


def _averages(counts: np.ndarray) -> dict[str, float]:
    """Of values from 0 up, given how often each came."""
    total = int(counts.sum())
    middle = np.searchsorted(counts.cumsum(), [(total - 1) // 2, total // 2], side="right")
    return {"mean": int(counts @ np.arange(len(counts))) / total, "median": float(middle.mean())}


def run_table(scenario: Scenario, rows: Records, first_run: int) -> pd.DataFrame:
    def named(column: str, kind: type[IntEnum]) -> pd.Categorical:
        return pd.Categorical.from_codes(rows[column], [word_for(one) for one in kind])

    areas = [area.name for area in scenario.plan.areas]
    found = rows["found_minute"] > 0
    area = np.where(found, scenario.steps.area[rows["found_square"]], -1)
    sneakers = [sneaker.name for sneaker in scenario.sneakers]
    sentries = [sentry.name for sentry in scenario.sentries]
    return pd.DataFrame(
        {
            "run": np.arange(first_run, first_run + len(rows)),
            "outcome": named("outcome", Outcome),
            "minutes": rows["minutes"].astype(np.int64),
            "found": found,
            "surprised": named("surprised", Opening),
            "found_minute": pd.arrays.IntegerArray(rows["found_minute"].astype(np.int32), ~found),
            "found_in": pd.Categorical.from_codes(area, areas),
            "found_sneaker": pd.Categorical.from_codes(rows["found_sneaker"], sneakers),
            "found_by": pd.Categorical.from_codes(rows["found_by"], sentries),
            "found_because": named("found_cause", Cause),
            "found_going_out": rows["found_leaving"],
            "goals_done": rows["goals_done"],
            "caught": rows["caught"],
            "backstab": named("backstab", Backstab),
            "taken_out": rows["taken_out"],
            "found_how": named("found_sense", Sense),
        }
    )


def house_rules_of(scenario: Scenario) -> dict[str, Any]:
    """Those in force, by the keys that change them."""
    rules = scenario.rules._asdict()
    in_force = {
        key: rules[key] for key in type(scenario.spec.house_rules).model_fields if key in rules
    }
    if scenario.rules.bonus_cap == UNCAPPED:
        in_force["bonus_cap"] = None
    if scenario.rules.start_minute == ANY_MINUTE:
        del in_force["start_minute"]
    return in_force | {"group_rolls": "worst" if scenario.rules.roll_as_worst else "each"}
