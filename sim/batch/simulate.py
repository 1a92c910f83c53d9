"""Runs a batch of a scenario."""

import operator
import os
from collections.abc import Callable, Iterable

import numpy as np

from sim.batch.chunks import add_tallies
from sim.batch.results import Results
from sim.batch.statistics import runs_needed
from sim.batch.workers import Batch, Interrupted, MesaWorker, Progress, RowSink, Workers
from sim.errors import FootpadError
from sim.limits import FINEST_PRECISION, MAX_RUNS
from sim.scenario.loading import load
from sim.scenario.scenario import Scenario
from sim.systems.registry import is_built_in

DEFAULT_RUNS = 10_000
FIRST_LOOK = 1_000  # runs, from which those needed for a precision are estimated


def simulate(
    scenario: Scenario | str | os.PathLike[str],
    runs: int = DEFAULT_RUNS,
    seed: int = 1,
    *,
    engine: str | None = None,
    workers: int | None = None,
    cluster: str | None = None,
    precision: float | None = None,
    model: type | None = None,
) -> Results:
    """Plays a batch of a scenario, which can be given by its file or its bundled name.

    The rows depend on the scenario and the seed alone. Nothing is written.
    With `precision` (0.005 for ±0.5%), it runs until every interval is that narrow.
    `engine` is "compiled" by default, or "mesa" if the scenario has dice of your own, or if
    `model`, a subclass of `Infiltration`, is to play the runs.
    """
    if model and cluster:
        raise FootpadError("A model of your own runs on the Mesa engine, and not on a cluster.")
    if model and engine not in (None, "mesa"):
        raise FootpadError(
            f"A model of your own runs only on the Mesa engine. Leave out engine={engine!r}."
        )
    if not isinstance(scenario, Scenario):
        scenario = load(scenario)
    engine = engine_for([scenario]) if engine is None else engine
    started = MesaWorker(workers, model) if model else start_workers(engine, workers, cluster)
    with started:
        return run_batch(scenario, started, runs, seed, precision)


def engine_for(scenarios: Iterable[Scenario]) -> str:
    """The quickest engine that can play them all."""
    return "compiled" if all(is_built_in(it.system) for it in scenarios) else "mesa"


def start_workers(
    engine: str = "compiled",
    workers: int | None = None,
    cluster: str | None = None,
    on_compile: Callable[[], None] = lambda: None,
) -> Workers:
    """Workers for one batch or many. Use them in a `with` block."""
    if engine not in ("compiled", "mesa"):
        raise FootpadError(f"There is no engine called '{engine}'. Choose compiled or mesa.")
    if engine == "mesa" and cluster:
        raise FootpadError("A cluster runs the compiled engine only. Leave out --engine mesa.")
    if cluster:
        from sim.batch.cluster import ClusterWorkers

        return ClusterWorkers(cluster, workers, on_compile)
    return (
        MesaWorker(workers, None, on_compile) if engine == "mesa" else Workers(workers, on_compile)
    )


def run_batch(
    scenario: Scenario,
    workers: Workers,
    runs: int,
    seed: int,
    precision: float | None = None,
    progress_to: Callable[[int], Progress] | None = None,
    sink: RowSink | None = None,
) -> Results:
    """Plays so many runs, or enough to reach a precision, and gives their results.

    On Ctrl-C it raises Interrupted, with the finished runs as partial results, if there are any.
    `progress_to` is given the total now aimed at.
    """
    if precision is not None and not FINEST_PRECISION <= precision <= 0.5:
        raise FootpadError(f"The precision is from {FINEST_PRECISION:.2%} to 50%.")
    seed = operator.index(seed)
    done: Batch | None = None
    wanted = FIRST_LOOK if precision else operator.index(runs)
    while True:
        more = range(len(done.rows) if done else 0, wanted)
        try:
            progress = progress_to(wanted) if progress_to else None
            done = joined(done, workers.play(scenario, more, seed, progress, sink=sink))
        except Interrupted as stop:
            done = joined(done, stop.finished) if stop.finished else done
            partial = (
                Results(scenario, seed, done, partial=True) if done and len(done.rows) else None
            )
            raise Interrupted(partial) from None
        results = Results(scenario, seed, done)
        if not precision or results.widest_margin <= precision or wanted == MAX_RUNS:
            return results
        summary = results.summary
        shares = [*summary["chances"].values(), *summary["outcomes"].values(), summary["found"]]
        needed = max(runs_needed(share, precision) for share in shares)
        wanted = min(max(needed, wanted + wanted // 50), MAX_RUNS)


def joined(earlier: Batch | None, later: Batch) -> Batch:
    if earlier is None:
        return later
    add_tallies(later.tallies, earlier.tallies)
    rows = np.concatenate([earlier.rows, later.rows])
    return Batch(rows, later.tallies, earlier.seconds + later.seconds)
