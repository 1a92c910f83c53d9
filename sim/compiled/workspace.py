"""The way in to the compiled engine. Numba, which is slow to import, is left until it is needed."""

import threading
from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np

from sim.compiled.distances import DistanceCache, empty_cache
from sim.engine.state.scene import RUN_STATE, SCRATCH
from sim.prepare.arrays import ScenarioArrays
from sim.prepare.scenes import as_records, build_scene
from sim.records import Records

if TYPE_CHECKING:
    from sim.compiled.loop import Workspace


_BY_STEPS_ALONE = "full", "searched", "from_haunts", "long_walks"

_latest = threading.local()


def build_workspace(arrays: ScenarioArrays, cache_bytes: int) -> "Workspace":
    """Makes a scene for this thread alone to play."""
    from sim.compiled.dispatch import number_of
    from sim.compiled.loop import Workspace

    own = {name: getattr(arrays, name).copy() for name in (*RUN_STATE, *SCRATCH)}
    distances = _with_known_walks(empty_cache(arrays, cache_bytes), arrays.links)
    scene = build_scene(
        replace(arrays, **own), as_records, distances=distances, system=number_of(arrays.system)
    )
    state = tuple(own[name].view(np.uint8) for name in RUN_STATE)
    return Workspace(scene, state, tuple(part.copy() for part in state), np.zeros(1, bool))


def _with_known_walks(cache: DistanceCache, links: Records) -> DistanceCache:
    """Takes over the full rows of this thread's last cache, if the map has the same steps.

    On a vast map, to find them again would cost a variant more than its runs do.
    """
    last = getattr(_latest, "walks", None)
    is_same_size = last and last["full"].feet.shape == cache.full.feet.shape
    if not (is_same_size and np.array_equal(_latest.links, links)):
        _latest.walks = {it: getattr(cache, it) for it in _BY_STEPS_ALONE}
        _latest.links = links
    return cache._replace(**_latest.walks)


def can_compile() -> bool:
    import numba

    return not numba.config.DISABLE_JIT


def load_engine(
    arrays: ScenarioArrays, announce: Callable[[], None] = lambda: None
) -> Callable[..., bool]:
    """Gives the compiled loop. `announce` is called if it has yet to be compiled."""
    from sim.compiled.compiler import compiled_loop

    return compiled_loop(lambda: build_workspace(arrays, 0), announce)
