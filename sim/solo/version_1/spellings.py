"""Rewrites what release 0.1.0 read in one way and today's would read in another, or refuse."""

import json
import re
from typing import Any

from sim.scenario.document import Document
from sim.scenario.loading import Source

_PLACE_KEYS = {
    "at", "patrol", "start", "exit", "route", "reach", "steal", "eavesdrop", "wait", "false_trail",
    "to",
}  # fmt: skip
_ROOM_AND_SQUARE = re.compile(r".*?[\s(\[]*([-–−]?\d+\s*,\s*[-–−]?\d+)[)\]]?")


def plainly_spelled(source: Source, overrides: list[str]) -> dict[str, Any]:
    """The scenario's data with its changes made. Comments are left behind."""
    typed, _ = source.data(overrides)
    data = Document(json.dumps(typed, ensure_ascii=False)).data()
    if data.get("map"):
        data = _by_the_maps_own_numbers(data)
    return data


def _by_the_maps_own_numbers(value: Any, key: str = "") -> Any:
    """On an imported map, "room 3 12,7" was the map's square 12,7. Now it counts from the room."""
    if isinstance(value, list):
        return [_by_the_maps_own_numbers(part, key) for part in value]
    if isinstance(value, dict) and key in _PLACE_KEYS and {"x", "y"} <= value.keys():
        return f"{value['x']},{value['y']}"
    if isinstance(value, dict):
        return {name: _by_the_maps_own_numbers(part, name) for name, part in value.items()}
    if isinstance(value, str) and key in _PLACE_KEYS and (it := _ROOM_AND_SQUARE.fullmatch(value)):
        return it[1]
    return value
