"""Finds the numbers in a damaged save that point at nothing, before a game trips over them.

Each check raises ValueError.
"""

from collections.abc import Container, Iterable

from sim.limits import MAX_COORDINATE, MAX_SQUARE_FEET
from sim.maps.floorplan import FloorPlan
from sim.run import Run
from sim.scenario.scenario import Scenario
from sim.sentinels import NOWHERE
from sim.solo.history import Checkpoint


def check_plan(plan: FloorPlan) -> None:
    squares, areas = range(len(plan.squares)), range(len(plan.areas))
    _require([plan.square_feet], range(1, MAX_SQUARE_FEET + 1))
    _require((square.area for square in plan.squares), areas)
    _require((square.level for square in plan.squares), range(len(plan.levels)))
    _require((abs(it.x) + abs(it.y) for it in plan.squares), range(4 * MAX_COORDINATE))
    _require((square.light is None for square in plan.squares), [False])
    _require((other for area in plan.areas for other in area.overlooks), areas)
    _require((square for area in plan.areas for square in (area.middle, *area.walk)), squares)
    _require((square for link in plan.links for square in link), squares)
    _require((square for door in plan.doors for link in door.links for square in link), squares)
    _require((it.square for things in (plan.stairs, plan.lamps) for it in things), squares)


def check_checkpoints(checkpoints: list[Checkpoint], scenario: Scenario) -> None:
    run = Run(scenario, record=False, commanded=True)  # which waits for no plan
    for checkpoint in checkpoints:
        run.restore(checkpoint.run)
        if run.contact.is_open and not (run.contact.members and run.contact.foes):
            raise ValueError("a contact lacks one of its sides")
        _check_what_is_known(checkpoint, scenario)


def _check_what_is_known(checkpoint: Checkpoint, scenario: Scenario) -> None:
    known, call, fight = checkpoint.knowledge, checkpoint.score.closest_call, checkpoint.fight
    squares = range(len(scenario.plan.squares))
    _require(known.squares | checkpoint.score.trodden | ({known.peek} - {NOWHERE}), squares)
    _require((seen.square for seen in known.guards.values()), squares)
    _require(known.trail, range(len(scenario.plan.areas)))
    _require(known.hazards, range(len(scenario.hazards)))
    sentries = {sentry.name for sentry in scenario.sentries}
    _require(known.guards, sentries)
    if call:
        _require([call.square], squares)
        _require([call.sentry], sentries)
    if fight:
        _require(fight.foes, sentries)
        _require([bool(fight.foes)], [True])


def _require(values: Iterable[object], allowed: Container[object]) -> None:
    for value in values:
        if value not in allowed:
            raise ValueError(f"{value!r} is out of range")
