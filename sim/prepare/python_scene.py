"""A scene made of plain Python objects, for playing one run: on the Mesa model, or as a replay."""

from typing import Any
from weakref import WeakKeyDictionary

import numpy as np

from sim.engine.figures import SentryRecord, SneakerRecord
from sim.engine.scene import Scene
from sim.engine.step import begin_run
from sim.prepare.arrays import arrays_of
from sim.prepare.python_distances import PythonDistances
from sim.prepare.scenes import as_objects, build_scene, fixed_parts
from sim.rules.dice import seed_key
from sim.scenario.scenario import Scenario

_scenery: WeakKeyDictionary[Scenario, dict[str, Any]] = WeakKeyDictionary()


def opening_scene(scenario: Scenario, seed: int, run: int, record: bool, **figures: Any) -> Scene:
    """That run, before its first minute. With `record`, its `events` collect all that happens.

    `figures` are `sneakers` and `sentries` to stand in for the plain records.
    """
    arrays = arrays_of(scenario)
    figures = figures or {
        "sneakers": [SneakerRecord(**fields_of(it)) for it in arrays.sneakers],
        "sentries": [SentryRecord(**fields_of(it)) for it in arrays.sentries],
    }
    events: list[tuple[int, Any]] | None = [] if record else None
    scene = build_scene(arrays, as_objects, **scenery_of(scenario), **figures, events=events)
    begin_run(scene, seed_key(seed), int(run))  # NumPy's integers would overflow in the dice
    return scene


def fields_of(figure: np.void) -> dict[str, Any]:
    return {field: figure[field].tolist() for field in figure.dtype.names or ()}


def scenery_of(scenario: Scenario) -> dict[str, Any]:
    """The parts of a scene that no run changes, which all of a scenario's scenes share."""
    if scenario not in _scenery:
        _scenery[scenario] = fixed_parts(arrays_of(scenario), as_objects) | {
            "distances": PythonDistances(scenario),
            "sight": scenario.sight.tables,
            # A subclass of the model may hand anyone a lantern.
            "has_carried_lights": True,
            "light_bearers": range(len(scenario.sentries)),
        }
    return _scenery[scenario]
