"""A chunk of a batch, played by either engine, on whichever thread or machine it is given to."""

import threading
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from sim.minute.records import Records, pack, record_type
from sim.minute.scene import RunRow, Tallies
from sim.minute.tables import Tables
from sim.rules.dice import seed_key
from sim.scenario.scenario import Scenario

_worker = threading.local()


class Chunk(NamedTuple):
    rows: Records
    tallies: Tallies


def add_tallies(total: Tallies, more: Tallies) -> None:
    for counts, extra in zip(total, more, strict=True):
        counts += extra


def load_engine(tables: Tables, announce: Callable[[], None] = lambda: None) -> Callable[..., bool]:
    from sim.batch.compiler import compiled_loop
    from sim.batch.loop import build_stage

    return compiled_loop(lambda: build_stage(tables, 0), announce)


def play_compiled(
    tables: Tables, seed: int, runs: range, cache_bytes: int, stop: Any = None
) -> Chunk | None:
    """None if it was stopped. A thread keeps its stage, and the distances on it, between chunks."""
    from sim.batch.loop import build_stage

    if getattr(_worker, "tables", None) is not tables:
        _worker.stage = None  # let the old distances go first
        _worker.stage, _worker.tables = build_stage(tables, cache_bytes), tables
    tallies = tables.blank_tallies()
    stage = _worker.stage._replace(scene=_worker.stage.scene._replace(tallies=tallies))
    if stop is not None:
        stage = stage._replace(stop=stop)
    rows = np.zeros(len(runs), record_type(RunRow))
    finished = load_engine(tables)(stage, seed_key(seed), runs.start, rows)
    return Chunk(rows, tallies) if finished else None


def play_mesa(scenario: Scenario, seed: int, run: int) -> Chunk:
    from sim.model import Infiltration

    model = Infiltration(scenario, seed, run)
    while model.running:
        model.step()
    return Chunk(pack(RunRow, [model.scene.row]), model.scene.tallies)
