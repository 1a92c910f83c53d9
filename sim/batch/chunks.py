"""A chunk of a batch, played by either engine, on whichever thread or machine it is given to."""

import threading
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from sim.engine.records import Records, pack, record_type
from sim.engine.scene import RunRow, Tallies
from sim.prepare.arrays import ScenarioArrays
from sim.rules.dice import seed_key
from sim.scenario.scenario import Scenario

_worker = threading.local()


class Chunk(NamedTuple):
    rows: Records
    tallies: Tallies


def add_tallies(total: Tallies, more: Tallies) -> None:
    for counts, extra in zip(total, more, strict=True):
        counts += extra


def load_engine(
    arrays: ScenarioArrays, announce: Callable[[], None] = lambda: None
) -> Callable[..., bool]:
    from sim.batch.compiler import compiled_loop
    from sim.batch.loop import build_workspace

    return compiled_loop(lambda: build_workspace(arrays, 0), announce)


def play_compiled(
    arrays: ScenarioArrays, seed: int, runs: range, cache_bytes: int, stop: Any = None
) -> Chunk | None:
    """None if it was stopped. A thread keeps its workspace, and so its distances, for the next."""
    from sim.batch.loop import build_workspace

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


def play_mesa(scenario: Scenario, seed: int, run: int) -> Chunk:
    from sim.model import Infiltration

    model = Infiltration(scenario, seed, run)
    while model.running:
        model.step()
    return Chunk(pack(RunRow, [model.scene.row]), model.scene.tallies)
