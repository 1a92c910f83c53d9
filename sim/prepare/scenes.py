"""Makes a scene from a scenario's arrays, in the form that either engine reads."""

from collections.abc import Callable
from dataclasses import is_dataclass
from typing import Any, get_args, get_type_hints

import numpy as np

from sim.engine.records import unpack
from sim.engine.scene import RUN_STATE, SCRATCH, Scene
from sim.maps.lines_of_sight import SightTables
from sim.prepare.arrays import ScenarioArrays

_HINTS = get_type_hints(Scene)

Convert = Callable[[Any, Any], Any]  # from a part's array and its type in a scene


def build_scene(arrays: ScenarioArrays, convert: Convert, **given: Any) -> Scene:
    """Each part that is not given is made from the array of the same name."""
    parts: dict[str, Any] = {"tallies": arrays.blank_tallies(), "events": None, "given_dice": None}
    parts |= given
    for name in Scene._fields:
        if name not in parts:
            parts[name] = convert(getattr(arrays, name), _HINTS[name])
    return Scene(**parts)


def fixed_parts(arrays: ScenarioArrays, convert: Convert) -> dict[str, Any]:
    """Those that no run writes to, which any number of scenes can therefore share."""
    names = set(Scene._fields) & set(vars(arrays)) - {*RUN_STATE, *SCRATCH}
    return {name: convert(getattr(arrays, name), _HINTS[name]) for name in names}


def as_records(part: Any, hint: Any) -> Any:
    """For the compiled engine. An array that came over a network may be read-only."""
    if isinstance(part, SightTables):
        return SightTables(*(as_records(table, None) for table in part))
    if not isinstance(part, np.ndarray):
        return part
    part = np.require(part, requirements=("C", "A", "W"))
    return part[0] if is_dataclass(hint) else part


def as_objects(part: Any, hint: Any) -> Any:
    """For the Mesa engine, since Python's own numbers are far quicker to read one at a time."""
    if not isinstance(part, np.ndarray):
        return part
    if is_dataclass(hint):
        return unpack(hint, part)[0]  # type: ignore[arg-type]
    if part.dtype.names:
        return unpack(get_args(hint)[0], part)
    return [memoryview(row) for row in part] if part.ndim == 2 else part.tolist()
