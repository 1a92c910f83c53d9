"""Converts the run's state as a version 1 save holds it."""

from typing import Any

from sim.engine.codes import Mode
from sim.sentinels import NOBODY, NOWHERE


def converted_world(world: dict[str, Any]) -> dict[str, Any]:
    sentries = {name: it | {"mode": _mode_of(it)} for name, it in world["sentries"].items()}
    return {
        "records": {
            "clock": {"": world["clock"]},
            "row": {"": world["row"]},
            "sneakers": world["sneakers"],
            "sentries": sentries,
        },
        "tables": {"doors": world["doors"]},
        "came_from": world.get("came_from", {}),
    }


def _mode_of(sentry: dict[str, Any]) -> int:
    if sentry.get("down"):
        return Mode.DOWN
    if sentry.get("quarry", NOBODY) != NOBODY:
        return Mode.CHASING
    if sentry.get("suspicious"):
        return Mode.SEARCHING
    return Mode.ON_DUTY if sentry.get("errand", NOWHERE) == NOWHERE else Mode.LURED
