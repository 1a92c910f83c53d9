"""A chunk of a batch, played by either engine, on whichever thread or machine it is given to."""

import threading
from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from sim.batch.distance_cache import empty_cache
from sim.engine.records import Records, pack, record_type
from sim.engine.scene import RUN_STATE, SCRATCH
from sim.engine.state import RunRow, Tallies
from sim.prepare.arrays import ScenarioArrays
from sim.prepare.scenes import as_records, build_scene
from sim.rules.dice import seed_key
from sim.scenario.scenario import Scenario

if TYPE_CHECKING:
    from sim.batch.loop import Workspace

_worker = threading.local()


class Chunk(NamedTuple):
    rows: Records
    tallies: Tallies


def add_tallies(total: Tallies, more: Tallies) -> None:
    for counts, extra in zip(total, more, strict=True):
        counts += extra


def build_workspace(arrays: ScenarioArrays, cache_bytes: int) -> "Workspace":
    from sim.batch.loop import Workspace

    own = {name: getattr(arrays, name).copy() for name in (*RUN_STATE, *SCRATCH)}
    distances = empty_cache(arrays, cache_bytes)
    scene = build_scene(replace(arrays, **own), as_records, distances=distances)
    state = tuple(own[name].view(np.uint8) for name in RUN_STATE)
    return Workspace(scene, state, tuple(part.copy() for part in state), np.zeros(1, bool))


def load_engine(
    arrays: ScenarioArrays, announce: Callable[[], None] = lambda: None
) -> Callable[..., bool]:
    from sim.batch.compiler import compiled_loop

    return compiled_loop(lambda: build_workspace(arrays, 0), announce)


def play_compiled(
    arrays: ScenarioArrays, seed: int, runs: range, cache_bytes: int, stop: Any = None
) -> Chunk | None:
    """None if it was stopped. A thread keeps its workspace, and so its distances, for the next."""
    if getattr(_worker, "arrays", None) is not arrays:
        _worker.workspace = None  # let the old distances go first
        _worker.workspace, _worker.arrays = build_workspace(arrays, cache_bytes), arrays
    tallies = arrays.blank_tallies()
    workspace = _worker.workspace._replace(scene=_worker.workspace.scene._replace(tallies=tallies))
    if stop is not None:
        workspace = workspace._replace(stop=stop)
    rows = np.zeros(len(runs), record_type(RunRow))
    finished = load_engine(arrays)(workspace, seed_key(seed), runs.start, rows)
    return Chunk(rows, tallies) if finished else None


def play_mesa(model_class: Any, scenario: Scenario, seed: int, run: int) -> Chunk:
    model = model_class(scenario, seed=seed, run=run)
    model.run_model()
    return Chunk(pack(RunRow, [model.scene.row]), model.scene.tallies)
