"""Finds the numbers in a damaged save that point at nothing, before a game trips over them.

Each check raises ValueError.
"""

from collections.abc import Container, Iterable

from sim.engine.codes import (
    NOT_ROLLED,
    BellState,
    Cause,
    Means,
    Mode,
    Order,
    Outcome,
    Reason,
    Status,
)
from sim.engine.figures import LONGEST_PATH
from sim.engine.scene import RUN_STATE
from sim.limits import MAX_COORDINATE, MAX_MINUTES, MAX_SQUARE_FEET
from sim.maps.floorplan import FloorPlan
from sim.prepare.arrays import arrays_of
from sim.rules.backstab import Backstab
from sim.rules.contest import Alertness
from sim.rules.door_kinds import DoorKind
from sim.rules.surprise import Opening
from sim.scenario.scenario import Scenario
from sim.sentinels import NOBODY, NOWHERE
from sim.solo.history import Moment

SQUARE_FIELDS = (
    "square", "post", "errand", "spot", "lure", "noticed", "lured_to", "search_centre", "known_at",
    "heading_for", "alarm_square", "found_square", "found_from",
)  # fmt: skip
_WHOLE = range(-(2**63), 2**63)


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


def check_moments(moments: list[Moment], scenario: Scenario) -> None:
    if not moments:
        raise ValueError("there is no moment to go on from")
    allowed = _allowed_values(scenario)
    for moment in moments:
        for part in moment.world.records.values():
            for record in part.values():
                for name, value in record.items():
                    _require([value], allowed.get(name, _WHOLE))
        for name, table in moment.world.tables.items():
            if name in RUN_STATE:
                _require(table, range(len(getattr(arrays_of(scenario), name))))
                _require(table.values(), allowed.get(name, _WHOLE))
        _check_what_is_known(moment, scenario)


def _check_what_is_known(moment: Moment, scenario: Scenario) -> None:
    known, call, fight = moment.knowledge, moment.score.closest_call, moment.fight
    squares = range(len(scenario.plan.squares))
    _require(known.squares | moment.score.trodden | ({known.peek} - {NOWHERE}), squares)
    _require((seen.square for seen in known.last_seen.values()), squares)
    _require((seen.alertness for seen in known.last_seen.values()), set(Alertness))
    for walk in moment.world.walks.values():
        _require(walk, squares)
        _require([len(walk)], range(LONGEST_PATH + 2))
    _require(known.trail, range(len(scenario.plan.areas)))
    _require(known.hazards, range(len(scenario.hazards)))
    sentries = {sentry.name for sentry in scenario.sentries}
    _require(known.last_seen, sentries)
    if call:
        _require([call.square], squares)
        _require([call.sentry], sentries)
    if fight:
        _require(fight.foes, sentries)
        _require(fight.seized, {sneaker.name for sneaker in scenario.sneakers})
        _require([fight.opening], {NOT_ROLLED, *Opening})


def _allowed_values(scenario: Scenario) -> dict[str, Container[int]]:
    """By the name of the field."""
    squares = len(scenario.plan.squares)
    a_sentry = range(NOBODY, len(scenario.sentries))
    a_sneaker = range(NOBODY, len(scenario.sneakers))
    return {
        **dict.fromkeys(SQUARE_FIELDS, range(NOWHERE, squares)),
        **dict.fromkeys(("square", "post"), range(squares)),
        **dict.fromkeys(("target", "nearest", "finder", "last_watched", "found_by"), a_sentry),
        "body_to_hide": a_sentry,
        **dict.fromkeys(("leader", "quarry", "sighted", "found_sneaker"), a_sneaker),
        **dict.fromkeys(("cause", "found_cause"), frozenset({NOT_ROLLED, *Cause})),
        **dict.fromkeys(("opening", "surprised"), frozenset({NOT_ROLLED, *Opening})),
        "doors": set(DoorKind),
        "bell_states": set(BellState),
        "means": set(Means),
        "minute": range(MAX_MINUTES + 1),
        "goal": range(len(arrays_of(scenario).goals)),
        "backstab": {NOT_ROLLED, *Backstab},
        "alertness": set(Alertness),
        "mode": set(Mode),
        "order": set(Order),
        "outcome": set(Outcome),
        "reason": set(Reason),
        "status": set(Status),
    }


def _require(values: Iterable[object], allowed: Container[object]) -> None:
    for value in values:
        if value not in allowed:
            raise ValueError(f"{value!r} is out of range")
