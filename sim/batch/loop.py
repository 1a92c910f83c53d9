"""The batch engine's loop, which is compiled whole, and the scene that it plays on."""

from typing import Any, NamedTuple

import numpy as np

from sim.batch.by_reference import by_reference
from sim.batch.distance_cache import empty_cache
from sim.engine.acting import act
from sim.engine.encounters import open_encounters
from sim.engine.goals import check_goals
from sim.engine.noticing import roll_stealth
from sim.engine.policies.sentry import decide_sentry
from sim.engine.policies.sneaker import decide_sneaker
from sim.engine.records import Records, pack
from sim.engine.scene import Clock, RunRow, Scene
from sim.engine.step import begin_minute, begin_run
from sim.engine.suspicion import update_suspicion
from sim.prepare.arrays import ScenarioArrays


class Changing(NamedTuple):
    """The parts of a scene that a run changes, as raw words, to be put back between runs."""

    clock: Any
    row: Any
    doors: Any
    sneakers: Any
    sentries: Any


class Workspace(NamedTuple):
    """One worker's own scene."""

    scene: Scene
    changing: Changing
    fresh: Changing
    stop: Any  # one flag, which another thread sets to end a batch early


def build_workspace(arrays: ScenarioArrays, cache_bytes: int) -> Workspace:
    parts = Changing(
        pack(Clock, [Clock()]),
        pack(RunRow, [RunRow()]),
        arrays.doors.copy(),
        arrays.sneakers.copy(),
        arrays.sentries.copy(),
    )
    # Arrays that came over a network may be read-only, which is another type to Numba.
    fixed = {
        name: np.require(table, requirements=("C", "A", "W"))
        for name, table in arrays.fixed().items()
    }
    scene = Scene(
        rules=arrays.rules,
        square_feet=arrays.square_feet,
        to_scale=arrays.to_scale,
        time_limit=arrays.time_limit,
        **fixed,
        clock=parts.clock[0],
        row=parts.row[0],
        doors=parts.doors,
        sneakers=parts.sneakers,
        sentries=parts.sentries,
        tallies=arrays.blank_tallies(),
        distances=empty_cache(arrays, cache_bytes),
        events=None,
        given_dice=None,
    )
    changing = Changing(*(part.view(np.uint32) for part in parts))
    return Workspace(
        scene, changing, Changing(*(part.copy() for part in changing)), np.zeros(1, bool)
    )


def play_runs(workspace: Workspace, seed_key: int, first_run: int, rows: Records) -> bool:
    """Fills the rows, unless it is told to stop. The phases are those of `Infiltration.step`."""
    scene = by_reference(workspace.scene)
    for position in range(len(rows)):
        for part in range(len(workspace.changing)):
            changing, fresh = workspace.changing[part], workspace.fresh[part]
            for word in range(len(fresh)):
                changing[word] = fresh[word]
        begin_run(scene, seed_key, first_run + position)
        while not scene.clock.over:
            if workspace.stop[0]:
                return False
            begin_minute(scene)
            for sentry in scene.sentries:
                decide_sentry(scene, sentry)
            for sneaker in scene.sneakers:
                decide_sneaker(scene, sneaker)
            act(scene)
            roll_stealth(scene)
            open_encounters(scene)
            update_suspicion(scene)
            check_goals(scene)
        rows[position] = scene.row
    return True
