"""Compiles the shared minute with Numba, once, and keeps the result in the user's cache folder."""

import atexit
import hashlib
import os
import shutil
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any

import numba
import numpy as np
from llvmlite.binding import ffi
from numba.core import event, types
from numba.core.runtime import rtsys
from numba.extending import lower_builtin, overload, register_jitable, type_callable
from platformdirs import user_cache_path

from sim.batch import distance_cache, search_cache
from sim.batch.copying import copy_items
from sim.batch.ctrl_c import in_background, result_of
from sim.batch.loop import Workspace, play_runs
from sim.batch.one_module import PartCompiler, WholeCompiler
from sim.disk import probe_writable
from sim.engine.movement import copy_steps, step_toward
from sim.engine.records import record_type
from sim.engine.scene import (
    Scene,
    is_out_of_sight,
    is_recording,
    line_between,
    roll_die,
    tell,
    vicinity_of,
    walk_between,
)
from sim.engine.sentry_movement import square_near
from sim.engine.state import RunRow
from sim.errors import FootpadError
from sim.rules.dice import LOW_63_BITS, die, low_product
from sim.rules.shared import SHARED

# Shared code allocates nothing, so it can do without reference counts, which are slow.
_OPTIONS = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}
_PART = _OPTIONS | {"pipeline_class": PartCompiler}
# Everything that compiled code is made from, its constants included.
SOURCES = (
    "rules/*.py", "engine/**/*.py", "limits.py", "sentinels.py", "maps/lines_of_sight.py",
    "batch/by_reference.py", "batch/compiler.py", "batch/copying.py", "batch/distance_cache.py",
    "batch/loop.py", "batch/one_module.py", "batch/search_cache.py", "batch/walk_rows.py",
)  # fmt: skip
ALL_SOURCES = ("**/*.py", "**/*.toml")  # an importer or a garrison changes results as a rule does

_lock = threading.Lock()
_compiled: list[Future[Callable[..., bool]]] = []


def compiled_loop(
    any_workspace: Callable[[], Workspace], announce: Callable[[], None]
) -> Callable[..., bool]:
    """`play_runs`, compiled. Every scenario has the same types, so any workspace will do.

    `announce` is called if there is nothing in the cache, and so a wait.
    """

    def on_compile(started: Any) -> None:
        if started.data["dispatcher"].py_func is play_runs:
            announce()

    def get_ready() -> Callable[..., bool]:
        _teach_numba()
        rows = types.Array(numba.from_dtype(record_type(RunRow)), 1, "C")
        with _ending_safely(), event.install_listener("numba:compile", _OnStart(on_compile)):
            return _load_or_compile((numba.typeof(any_workspace()), types.int64, types.int64, rows))

    if numba.config.DISABLE_JIT:
        raise FootpadError(
            "NUMBA_DISABLE_JIT is set, so the engine cannot be compiled. Unset it, or use the"
            " slower --engine mesa."
        )
    with _lock:
        if not _compiled or (_compiled[0].done() and _compiled[0].exception()):
            # LLVM works for seconds at a time, and is deaf to Ctrl-C meanwhile.
            _compiled[:] = [in_background(get_ready)]
    return result_of(_compiled[0])


@contextmanager
def _ending_safely() -> Iterator[None]:
    """A program that ends meanwhile waits for LLVM to pause, and keeps it so. Or it would crash."""
    pause = atexit.register(ffi.lib._lock.__enter__)
    try:
        yield
    finally:
        atexit.unregister(pause)


@cache
def source_digest(patterns: tuple[str, ...] = SOURCES) -> str:
    """Numba's cache does not notice edits to a callee in another file, so the key must."""
    package = Path(__file__).parents[1]
    digest = hashlib.blake2b(digest_size=8)
    for pattern in patterns:
        for file in sorted(package.glob(pattern), key=Path.as_posix):
            digest.update(file.read_text(encoding="utf-8").encode())
    return digest.hexdigest()


def cache_folder() -> Path | None:
    """The first place that can be written to. The package's own folder may be read-only."""
    python = "".join(map(str, sys.version_info[:2]))
    name = f"{source_digest()}-python{python}-numba{numba.__version__}"
    for home in (os.environ.get("NUMBA_CACHE_DIR"), user_cache_path("footpad", appauthor=False)):
        if home:
            try:
                (folder := Path(home, name)).mkdir(parents=True, exist_ok=True)
                probe_writable(folder)
            except OSError:
                continue
            return folder
    return None


def _load_or_compile(signature: tuple[Any, ...]) -> Callable[..., bool]:
    loop = numba.njit(nogil=True, pipeline_class=WholeCompiler, **_OPTIONS)(play_runs)
    if folder := cache_folder():
        _cache_in(folder, loop)
    try:
        loop.compile(signature)
    except numba.core.errors.NumbaError:
        raise
    except Exception:
        # A damaged cache can fail in any way. If it was only saving that failed, the loop is ready.
        if folder is None:
            raise
        shutil.rmtree(folder, ignore_errors=True)
        loop.compile(signature)
    loop.disable_compile()
    return loop


def _cache_in(folder: Path, loop: Any) -> None:
    usual = numba.config.CACHE_DIR
    numba.config.CACHE_DIR = str(folder)
    try:
        loop.enable_caching()
    finally:
        numba.config.CACHE_DIR = usual
    # Numba would first import all that it can compile, which a cached loop has no use for.
    rtsys.initialize(loop.targetctx)
    loop._cache.load_overload = loop._cache._load_overload


class _OnStart(event.Listener):
    def __init__(self, react: Callable[[Any], None]) -> None:
        self.react = react

    def on_start(self, started: Any) -> None:
        self.react(started)

    def on_end(self, ended: Any) -> None:
        pass


@cache
def _teach_numba() -> None:
    """The shared functions as they are, and the compiled forms of the few that differ."""
    for function in SHARED:
        register_jitable(**_PART)(function)

    compiled_forms: dict[Any, Any] = {
        low_product: _low_product,
        walk_between: distance_cache.cached_walk,
        line_between: distance_cache.cached_line,
        step_toward: distance_cache.cached_step_toward,
        vicinity_of: distance_cache.cached_vicinity_of,
        square_near: search_cache.cached_square_near,
        is_out_of_sight: distance_cache.cached_is_out_of_sight,
        copy_steps: _copy_steps,
        roll_die: _roll_die,
        is_recording: lambda scene: False,
    }
    for function, compiled_form in compiled_forms.items():
        _compile_as(function, compiled_form)

    # A batch tells no stories, and the optimiser drops the making of events that nobody reads.
    type_callable(tell)(lambda context: lambda scene, event: types.none)
    lower_builtin(tell, types.Any, types.Any)(lambda context, *_: context.get_dummy_value())


def _compile_as(function: Any, compiled_form: Any) -> None:
    overload(function, jit_options=_PART, strict=False)(lambda *_: compiled_form)


def _low_product(one: int, other: int) -> Any:
    return np.int64(np.uint64(one) * np.uint64(other)) & LOW_63_BITS


def _roll_die(scene: Scene, key: int, purpose: int, draw: int, sides: int) -> int:
    return die(scene.clock.minute_key, key, purpose, draw, sides)


def _copy_steps(source: Any, target: Any, steps: int) -> None:
    copy_items(source, target, steps + 1)
