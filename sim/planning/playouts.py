"""Plays a scenario's plans on dice that no batch uses, and keeps their scores."""

from collections.abc import Callable
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from sim.chances import UNSEEN
from sim.compiled.workspace import build_workspace, can_compile, load_engine
from sim.engine.state.results import RunRow
from sim.engine.state.scene import RUN_STATE, Scene
from sim.engine.step import begin_run, play_minute
from sim.maps.graph import ROW_CACHE_BYTES, Integers
from sim.outcomes import achieved
from sim.prepare.arrays import ScenarioArrays, arrays_of, with_plan
from sim.prepare.distances import Distances
from sim.prepare.plan import Plan
from sim.prepare.planner import Planner
from sim.prepare.scenes import as_objects, build_scene
from sim.records import Records, pack, record_type
from sim.rules.dice import seed_key

if TYPE_CHECKING:
    from sim.compiled.loop import Workspace

_TABLES = set(Scene._fields) - set(RUN_STATE)

SEED_KEY = seed_key(1)
FIRST_RUN = 1 << 40  # far past the last run of any batch
SUCCESS = 5_000  # a run also scores its progress, up to 100, which tells hopeless plans apart

# Effort is an estimate in seconds of one core. It is counted, and never timed, so that a scenario
# has the same plan on every machine.
EFFORT_OF_A_RUN = 2e-6
EFFORT_OF_A_FIGURE_MINUTE = 1e-7
EFFORT_OF_A_PLAN = 1e-3
EFFORT_OF_A_WAY_SQUARE = 4e-7
EXPLORING_FACTOR = 2.5  # for a party that does not know the map


class Playouts:
    """Plays plans out, all on the same dice, so that few runs tell two apart."""

    def __init__(
        self,
        planner: Planner,
        announce: Callable[[], None] = lambda: None,
        check: Callable[[], None] = lambda: None,
    ) -> None:
        self.planner, self.scenario = planner, planner.scenario
        self._announce, self._check = announce, check
        self.first_guess = arrays_of(self.scenario)
        self.effort = 0.0
        self.plan_effort = (
            EFFORT_OF_A_PLAN + EFFORT_OF_A_WAY_SQUARE * self.first_guess.next_square.size
        )
        self._arrays = {self.first_guess.plan: self.first_guess}
        self._scores: dict[Plan, Integers] = {}
        self._runs_played, self._run_efforts = 0, 0.0

    @property
    def run_effort(self) -> float:
        """The mean effort of the runs so far."""
        return self._run_efforts / self._runs_played

    def arrays_for(self, plan: Plan) -> ScenarioArrays:
        if plan not in self._arrays:
            self._arrays[plan] = with_plan(self.first_guess, self.planner, plan)
            self.effort += self.plan_effort
        return self._arrays[plan]

    def scores(self, plan: Plan, runs: int) -> Integers:
        """Gives the scores of a plan's first runs, and plays any that it has yet to have."""
        self._check()
        had = self._scores.get(plan, np.zeros(0, np.int64))
        if len(had) < runs:
            play = self._play_compiled if can_compile() else self._play_in_python
            rows = play(plan, range(FIRST_RUN + len(had), FIRST_RUN + runs))
            more = SUCCESS * achieved(self.scenario.aim, rows) + rows["progress"]
            had = self._scores[plan] = np.append(had, more)
            self._count(rows)
        return had[:runs]

    def _count(self, rows: Records) -> None:
        arrays = self.first_guess
        figure_minutes = (len(arrays.sneakers) + len(arrays.sentries)) * int(rows["minutes"].sum())
        effort = EFFORT_OF_A_RUN * len(rows) + EFFORT_OF_A_FIGURE_MINUTE * figure_minutes
        effort *= EXPLORING_FACTOR if len(arrays.known) else 1
        self.effort += effort
        self._run_efforts += effort
        self._runs_played += len(rows)

    def _to_play(self, plan: Plan) -> ScenarioArrays:
        return replace(self.arrays_for(plan), ends_when_found=self.scenario.aim == UNSEEN)

    def _play_compiled(self, plan: Plan, runs: range) -> Records:
        loop = load_engine(self.first_guess, self._announce)
        rows = np.zeros(len(runs), record_type(RunRow))
        loop(self._workspace_for(self.arrays_for(plan)), SEED_KEY, runs.start, rows)
        return rows

    @cached_property
    def _workspace(self) -> "Workspace":
        return build_workspace(self._to_play(self.first_guess.plan), ROW_CACHE_BYTES)

    def _workspace_for(self, arrays: ScenarioArrays) -> "Workspace":
        """Swaps a plan's tables into the one workspace, whose distances serve every plan."""
        tables = {
            name: part
            for name, part in vars(arrays).items()
            if part is not getattr(self.first_guess, name) and name in _TABLES
        }
        fresh = tuple(getattr(arrays, name).view(np.uint8) for name in RUN_STATE)
        scene = self._workspace.scene._replace(**tables)
        return self._workspace._replace(scene=scene, fresh_state=fresh)

    @cached_property
    def _distances(self) -> Distances:
        return Distances(self.scenario)

    def _play_in_python(self, plan: Plan, runs: range) -> Records:
        """Gives the same rows, far more slowly, where nothing can be compiled."""
        arrays, rows = self._to_play(plan), []
        for number in runs:
            scene = build_scene(
                arrays, as_objects, distances=self._distances, sight=self.scenario.sight.tables
            )
            begin_run(scene, SEED_KEY, number)
            while not scene.clock.over:
                play_minute(scene)
            rows.append(scene.row)
        return pack(RunRow, rows)
