"""Converts one moment of a version 1 save: the run's state, and what the party knew."""

from typing import Any

from sim.engine.codes import Mode
from sim.prepare.arrays import arrays_of
from sim.rules.contest import Alertness
from sim.scenario.scenario import Scenario
from sim.sentinels import NOBODY, NOWHERE
from sim.solo.saves.save_checks import SQUARE_FIELDS
from sim.solo.saves.version_1.numbering import Renumbering

Plain = dict[str, Any]


def converted_moment(moment: Plain, scenario: Scenario, numbers: Renumbering) -> Plain:
    call, fight = moment["score"].get("closest_call"), moment.get("fight")
    if call:
        call = _moved(call, numbers) | {"sentry": numbers.sentries[call["sentry"]]}
    if fight:
        fight = fight | {"foes": [numbers.sentries[name] for name in fight["foes"]]}
    world = _world(moment["world"], scenario, numbers)
    doused = (numbers.squares[square] for square in moment["knowledge"]["doused"])
    world["tables"]["doused"] = {scenario.plan.squares[square].area: 1 for square in doused}
    return moment | {
        "world": world,
        "knowledge": _knowledge(moment["knowledge"], numbers),
        "score": moment["score"] | {"closest_call": call},
        "fight": fight,
    }


def _world(world: Plain, scenario: Scenario, numbers: Renumbering) -> Plain:
    sneakers = {name: _moved(it, numbers) for name, it in world["sneakers"].items()}
    for sneaker in sneakers.values():
        sneaker.pop("fewest_steps_left", None)  # which was measured along the old way
        sneaker.setdefault("bonus", 0)  # at which runs then began
        sneaker["is_off_step"] = not world["clock"].get("minute")
    sentries = {
        numbers.sentries[name]: _moved(it, numbers) | {"mode": _mode_of(it)}
        for name, it in world["sentries"].items()
    }
    for number, sheet in enumerate(scenario.sentries):
        sentry = sentries.setdefault(sheet.name, {})
        sentry.setdefault("square", sheet.stops[0])
        _rejoin_round(sentry, arrays_of(scenario).round_of(number), scenario)
        if sentry.get("mode") == Mode.SEARCHING:
            errand = sentry.get("errand", NOWHERE)
            sentry["search_centre"] = sentry["square"] if errand == NOWHERE else errand
        sentry["knows_of_intruder"] = sentry.get("alertness") == Alertness.HIGH_ALERT
    came_from = _sentry_squares(world.get("came_from", {}), numbers)
    doors = {int(door): kind for door, kind in world["doors"].items()}
    return {
        "records": {
            "clock": {"": world["clock"]},
            "row": {"": _moved(world["row"], numbers)},
            "sneakers": sneakers,
            "sentries": sentries,
        },
        "tables": {
            "doors": {new: doors[old] for old, new in numbers.doors.items() if old in doors}
        },
        "walks": {name: [was, sentries[name]["square"]] for name, was in came_from.items()},
    }


def _mode_of(sentry: Plain) -> int:
    if sentry.get("down"):
        return Mode.DOWN
    if sentry.get("quarry", NOBODY) != NOBODY:
        return Mode.CHASING
    if sentry.get("suspicious"):
        return Mode.SEARCHING
    return Mode.ON_DUTY if sentry.get("errand", NOWHERE) == NOWHERE else Mode.LURED


def _rejoin_round(sentry: Plain, stops: Any, scenario: Scenario) -> None:
    """A round may now run by other squares. The patrol takes it up at the nearest of them.

    Where the round passes that way twice, it keeps to the leg that it was on.
    """
    if len(stops) == 1 or not sentry.get("on_round"):
        return
    steps_to = scenario.steps.walk_from([sentry["square"]])[stops]
    was_at = sentry.get("round_at", 0)
    sentry["round_at"] = min(range(len(stops)), key=lambda at: (steps_to[at], abs(at - was_at)))


def _knowledge(known: Plain, numbers: Renumbering) -> Plain:
    last_seen = _sentry_squares(known["last_seen"], numbers)
    return known | {
        "squares": [numbers.squares[square] for square in known["squares"]],
        "peek": numbers.squares[known.get("peek", NOWHERE)],
        "last_seen": {name: {"square": square} for name, square in last_seen.items()},
        "studied": [numbers.sentries[name] for name in known["studied"]],
    }


def _moved(fields: Plain, numbers: Renumbering) -> Plain:
    return fields | {it: numbers.squares[fields[it]] for it in SQUARE_FIELDS if it in fields}


def _sentry_squares(squares: dict[str, int], numbers: Renumbering) -> dict[str, int]:
    return {numbers.sentries[name]: numbers.squares[square] for name, square in squares.items()}
