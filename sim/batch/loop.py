"""The batch engine's loop, which is compiled whole, and the scene that it plays on."""

from typing import Any, NamedTuple

import numpy as np

from sim.batch.by_reference import by_reference
from sim.batch.distance_cache import empty_cache
from sim.minute.action import act
from sim.minute.clock import begin_minute, begin_run
from sim.minute.duty import decide_sentry
from sim.minute.encounters import open_encounters
from sim.minute.goals import check_goals
from sim.minute.noticing import roll_stealth
from sim.minute.records import Records, pack
from sim.minute.scene import Clock, RunRow, Scene
from sim.minute.suspicion import update_suspicion
from sim.minute.tables import Tables
from sim.minute.tactics.orders import decide_sneaker


class Changing(NamedTuple):
    """The parts of a scene that a run changes, as raw words, to be put back between runs."""

    clock: Any
    row: Any
    doors: Any
    sneakers: Any
    sentries: Any


class Stage(NamedTuple):
    """One worker's own scene."""

    scene: Scene
    changing: Changing
    fresh: Changing
    stop: Any  # one flag, which another thread sets to end a batch early


def build_stage(tables: Tables, cache_bytes: int) -> Stage:
    parts = Changing(
        pack(Clock, [Clock()]),
        pack(RunRow, [RunRow()]),
        tables.doors.copy(),
        tables.sneakers.copy(),
        tables.sentries.copy(),
    )
    # Arrays that came over a network may be read-only, which is another type to Numba.
    fixed = {
        name: np.require(table, requirements=("C", "A", "W"))
        for name, table in tables.fixed().items()
    }
    scene = Scene(
        rules=tables.rules,
        square_feet=tables.square_feet,
        to_scale=tables.to_scale,
        time_limit=tables.time_limit,
        **fixed,
        clock=parts.clock[0],
        row=parts.row[0],
        doors=parts.doors,
        sneakers=parts.sneakers,
        sentries=parts.sentries,
        tallies=tables.blank_tallies(),
        distances=empty_cache(tables, cache_bytes),
        events=None,
        given_dice=None,
    )
    changing = Changing(*(part.view(np.uint32) for part in parts))
    return Stage(scene, changing, Changing(*(part.copy() for part in changing)), np.zeros(1, bool))


def play_runs(stage: Stage, seed_key: int, first_run: int, rows: Records) -> bool:
    """Fills the rows, unless it is told to stop. The phases are those of `Infiltration.step`."""
    scene = by_reference(stage.scene)
    for position in range(len(rows)):
        for part in range(len(stage.changing)):
            changing, fresh = stage.changing[part], stage.fresh[part]
            for word in range(len(fresh)):
                changing[word] = fresh[word]
        begin_run(scene, seed_key, first_run + position)
        while not scene.clock.over:
            if stage.stop[0]:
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
