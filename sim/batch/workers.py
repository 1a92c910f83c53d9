"""Shares batches out among workers, and gathers their rows in order."""

import os
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Self

import numpy as np

from sim.batch.chunks import Chunk, add_tallies, play_compiled, play_mesa
from sim.compiled.workspace import load_engine
from sim.ctrl_c import ctrl_c_held, result_of
from sim.engine.state.results import RunRow, Tallies
from sim.errors import FootpadError
from sim.limits import MAX_RUNS
from sim.maps.graph import ROW_CACHE_BYTES
from sim.planning.choice import planned_arrays
from sim.prepare.arrays import ScenarioArrays
from sim.records import Records, record_type
from sim.scenario.scenario import Scenario

MOST_WORKERS = 256
FIGURE_MINUTES_IN_A_CHUNK = 2_000_000  # about a tenth of a second

Progress = Callable[[int], None]  # told how many more runs are finished; it raises to cancel
RowSink = Callable[[Records], None]  # given the rows of each lot, in order


@dataclass
class Batch:
    """The rows of consecutive runs of one scenario, and their tallies."""

    rows: Records
    tallies: Tallies
    seconds: float = 0.0


class Interrupted(KeyboardInterrupt):
    """Ctrl-C, with the runs that were finished by then."""

    def __init__(self, finished: Any) -> None:
        self.finished = finished


class Workers(AbstractContextManager["Workers"]):
    """The compiled engine on threads of this machine. Use it in a `with` block."""

    chunk_scale = 1

    def __init__(
        self, count: int | None = None, on_compile: Callable[[], None] = lambda: None
    ) -> None:
        if count is not None and not 1 <= count <= MOST_WORKERS:
            raise FootpadError(f"The number of workers is 1 to {MOST_WORKERS}, not {count}.")
        self.count = count or _usable_cores()
        self._on_compile = on_compile
        self._chores: list[Callable[[], object]] = []
        self._stop = np.zeros(1, bool)
        self._threads = ThreadPoolExecutor(self.count)  # it starts none until there is work

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._stop[0] = True
        self._threads.shutdown(cancel_futures=True)

    def while_waiting(self, chore: Callable[[], object]) -> None:
        """Work for the calling thread, which is idle during a batch. It may never be done."""
        self._chores.append(chore)

    def arrays_for(
        self, scenario: Scenario, like: Scenario | None = None, progress: Progress | None = None
    ) -> ScenarioArrays:
        """Plans a scenario on this machine, or gives the plan that it has already."""
        check = partial(progress, 0) if progress else lambda: None
        return planned_arrays(scenario, self._on_compile, like, check)

    def play(
        self,
        scenario: Scenario,
        runs: range,
        seed: int,
        progress: Progress | None = None,
        until_found: bool = False,
        sink: RowSink | None = None,
        like: Scenario | None = None,
    ) -> Batch:
        return next(self.play_each([scenario], runs, seed, progress, until_found, sink, like))

    def play_each(
        self,
        scenarios: Iterable[Scenario],
        runs: range,
        seed: int,
        progress: Progress | None = None,
        until_found: bool = False,
        sink: RowSink | None = None,
        like: Scenario | None = None,
    ) -> Iterator[Batch]:
        """The same runs of each scenario. Later ones are prepared while earlier ones are played.

        `until_found` is quicker, since it ends a run when anyone is Found. Whether the run was
        clean, its progress and its first finding are still true, but nothing later is.
        `like` is quicker too: each borrows that scenario's plan, and does not search for its own.
        """
        if not runs or runs.stop > MAX_RUNS or runs.start < 0:
            raise FootpadError(f"A batch has 1 to {MAX_RUNS:,} runs, not {runs.stop:,}.")
        waiting: deque[tuple[_Gathering, Any]] = deque()
        gathering = None
        try:
            for scenario in scenarios:
                arrays = self.arrays_for(scenario, like, progress)
                if until_found:
                    arrays = replace(arrays, ends_when_found=True)
                start_chunk = self._prepare(scenario, arrays, seed)
                gathering = _Gathering(arrays, len(runs), progress, sink)
                size = self._chunk_size(arrays, len(runs))
                for first in range(0, len(runs), size):
                    waiting.append((gathering, start_chunk(runs[first : first + size])))
                    yield from self._gather(waiting, leave=4 * self.count)
            yield from self._gather(waiting, leave=0)
        except KeyboardInterrupt:
            oldest = waiting[0][0] if waiting else gathering
            raise Interrupted(oldest and oldest.so_far()) from None

    def _gather(self, waiting: deque[tuple["_Gathering", Any]], leave: int) -> Iterator[Batch]:
        while len(waiting) > leave:
            gathering, job = waiting[0]
            gathering.add(self._wait_for(job))
            waiting.popleft()
            if gathering.filled == len(gathering.rows):
                yield gathering.so_far()

    def _chunk_size(self, arrays: ScenarioArrays, runs: int) -> int:
        work = (len(arrays.sneakers) + len(arrays.sentries)) * arrays.time_limit
        even_share = -(-runs // (4 * self.count))
        return max(1, min(even_share, self.chunk_scale * FIGURE_MINUTES_IN_A_CHUNK // work))

    def _prepare(
        self, scenario: Scenario, arrays: ScenarioArrays, seed: int
    ) -> Callable[[range], Any]:
        """Returns a function that starts a chunk, and gives something to wait for."""
        cache_bytes = ROW_CACHE_BYTES // self.count
        load_engine(arrays, self._on_compile)  # so that it is this thread that waits
        return lambda runs: self._threads.submit(
            play_compiled, arrays, seed, runs, cache_bytes, self._stop
        )

    def _wait_for(self, job: Any) -> Chunk:
        while self._chores and not job.done():
            self._chores.pop(0)()
        return result_of(job)


class MesaWorker(Workers):
    """The Mesa engine. It is plain Python, so more threads would not help."""

    def __init__(
        self,
        count: int | None = None,
        model_class: type | None = None,
        on_compile: Callable[[], None] = lambda: None,
    ) -> None:
        from sim.model import Infiltration

        super().__init__(count, on_compile)
        self._model_class = model_class or Infiltration

    def _chunk_size(self, arrays: ScenarioArrays, runs: int) -> int:
        return 1

    def _prepare(
        self, scenario: Scenario, arrays: ScenarioArrays, seed: int
    ) -> Callable[[range], Any]:
        return lambda runs: (self._model_class, scenario, seed, runs.start)

    def _wait_for(self, job: Any) -> Chunk:
        return play_mesa(*job)


class _Gathering:
    def __init__(
        self, arrays: ScenarioArrays, runs: int, progress: Progress | None, sink: RowSink | None
    ) -> None:
        self.rows = np.zeros(runs, record_type(RunRow))
        self.tallies = arrays.blank_tallies()
        self.filled = 0
        self.progress, self.sink = progress, sink
        self.began = time.perf_counter()

    def add(self, chunk: Chunk) -> None:
        with ctrl_c_held():  # or the rows and the tallies could be left at odds
            self.rows[self.filled : self.filled + len(chunk.rows)] = chunk.rows
            add_tallies(self.tallies, chunk.tallies)
            self.filled += len(chunk.rows)
        if self.sink:
            self.sink(chunk.rows)
        if self.progress:
            self.progress(len(chunk.rows))

    def so_far(self) -> Batch:
        return Batch(self.rows[: self.filled], self.tallies, time.perf_counter() - self.began)


def _usable_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1
