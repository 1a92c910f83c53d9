"""The columns of a batch's tables. `Results` gives the same tables to pandas."""

from enum import IntEnum
from functools import cached_property

import numpy as np

from sim.batch.columns import Coded, Columns
from sim.batch.row_counts import RowCounts
from sim.batch.workers import Batch
from sim.engine.codes import Cause, Outcome
from sim.engine.records import Records
from sim.limits import MAX_MINUTES
from sim.rules.backstab import Backstab
from sim.rules.senses import Sense
from sim.rules.surprise import Opening
from sim.scenario.scenario import Scenario
from sim.scenario.vocabulary import word_for


class ResultTables:
    def __init__(self, scenario: Scenario, batch: Batch, counts: RowCounts) -> None:
        self._scenario, self._counts = scenario, counts
        self._runs, self._tallies = len(batch.rows), batch.tallies

    @cached_property
    def areas(self) -> Columns:
        areas = self._scenario.plan.areas
        visits, found = self._tallies.area_visits, self._counts.first_found_by_area
        return {
            "area": [area.name for area in areas],
            "kind": ["room" if area.is_room else "corridor" for area in areas],
            "first_found": found / self._runs,
            "visits_per_run": visits / self._runs,
            "risk_per_visit": found / np.where(visits, visits, np.nan),
        }

    @cached_property
    def squares(self) -> Columns:
        plan = self._scenario.plan
        return {
            "square": np.arange(len(plan.squares)),
            "area": [plan.areas[square.area].name for square in plan.squares],
            "x": np.array([square.x for square in plan.squares]),
            "y": np.array([square.y for square in plan.squares]),
            "first_found": self._counts.of("found_square", len(plan.squares)) / self._runs,
            "steps_per_run": self._tallies.square_steps / self._runs,
            "level": [plan.levels[square.level].name for square in plan.squares],
        }

    @cached_property
    def sentries(self) -> Columns:
        tallies, answers = self._tallies, self._tallies.sentry_answers
        return {
            "sentry": [sentry.name for sentry in self._scenario.sentries],
            "group": [sentry.group for sentry in self._scenario.sentries],
            "first_found": self._counts.first_found_by_sentry / self._runs,
            "finds_per_run": tallies.sentry_finds / self._runs,
            "suspicions_per_run": tallies.sentry_suspicions / self._runs,
            "minutes_near_per_run": tallies.sentry_near / self._runs,
            "answers_per_run": answers / self._runs,
            "minutes_to_answer": tallies.sentry_answer_minutes / np.where(answers, answers, np.nan),
        }

    @cached_property
    def sneakers(self) -> Columns:
        return {
            "sneaker": [sneaker.name for sneaker in self._scenario.sneakers],
            "first_found": self._tallies.sneaker_first_found / self._runs,
            "suspicions_per_run": self._tallies.sneaker_suspicions / self._runs,
            "caught": self._tallies.sneaker_caught / self._runs,
        }

    @cached_property
    def minutes(self) -> Columns:
        last = int(np.flatnonzero(self._counts.of("minutes", MAX_MINUTES + 1))[-1])
        return {
            "minute": np.arange(1, last + 1),
            "first_found": self._counts.of("found_minute", last + 1)[1:] / self._runs,
            "ended": self._counts.of("minutes", last + 1)[1:] / self._runs,
        }


def run_table(scenario: Scenario, rows: Records, first_run: int) -> Columns:
    def named(column: str, kind: type[IntEnum]) -> Coded:
        return Coded(rows[column], [word_for(one) for one in kind])

    found = rows["found_minute"] > 0
    area = np.where(found, scenario.steps.area[rows["found_square"]], -1)
    return {
        "run": np.arange(first_run, first_run + len(rows)),
        "outcome": named("outcome", Outcome),
        "minutes": rows["minutes"].astype(np.int64),
        "found": found,
        "surprised": named("surprised", Opening),
        "found_minute": np.ma.MaskedArray(rows["found_minute"].astype(np.int32), ~found),
        "found_in": Coded(area, [it.name for it in scenario.plan.areas]),
        "found_sneaker": Coded(rows["found_sneaker"], [it.name for it in scenario.sneakers]),
        "found_by": Coded(rows["found_by"], [it.name for it in scenario.sentries]),
        "found_because": named("found_cause", Cause),
        "found_going_out": rows["found_leaving"],
        "goals_done": rows["goals_done"],
        "caught": rows["caught"],
        "backstab": named("backstab", Backstab),
        "taken_out": rows["taken_out"],
        "found_how": named("found_sense", Sense),
    }
