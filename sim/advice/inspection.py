"""What a scenario amounts to, and what looks wrong with it, without playing it."""

from collections import Counter
from typing import Any

import numpy as np
from scipy.sparse.csgraph import dijkstra

from sim.advice.views import some_of
from sim.advice.walks import nearest_approaches
from sim.maps.floorplan import Door, DoorKind
from sim.minute.noticing import MATTERS_WITHIN
from sim.minute.tables import tables_of
from sim.phrases import counted
from sim.scenario.scenario import NOWHERE, Scenario, Task
from sim.scenario.words import word_for
from sim.story import roster


def describe(scenario: Scenario) -> dict[str, Any]:
    plan = scenario.plan
    groups = {sentry.group: sentry for sentry in scenario.sentries}
    conditions = roster.conditions_texts(scenario)
    kinds = Counter(door.kind for door in plan.doors)
    return {
        "name": scenario.name,
        "squares": len(plan.squares),
        "square_feet": plan.square_feet,
        "rooms": sum(area.is_room for area in plan.areas),
        "doors": {word_for(kind): kinds[kind] for kind in DoorKind if kinds[kind]},
        "assumed": scenario.assumed,
        "sneakers": {
            one.name: f"{roster.sneaker_text(scenario, one)}. "
            + roster.orders_text(scenario, one.orders)
            for one in scenario.sneakers
        },
        "sentries": {
            group: f"{one.spec.count} of them, " * (one.spec.count > 1)
            + roster.sentry_text(scenario, one)
            for group, one in groups.items()
        },
        "hazards": {one.name: roster.hazard_text(scenario, one) for one in scenario.hazards},
        "room_list": {
            area.name: f"{text}. {area.note}" if area.note else text
            for area, text in zip(plan.areas, conditions, strict=True)
            if area.is_room
        },
        "door_list": {
            door.name: _door_text(scenario, door)
            for door in plan.doors
            if plan.to_scale or door.kind != DoorKind.OPEN
        },
    }


def _door_text(scenario: Scenario, door: Door) -> str:
    one, other = door.links[0]
    square = scenario.plan.squares[one]
    at = f", at {square.x},{square.y}" if scenario.plan.to_scale else ""
    sides = f"between {scenario.area_name(one)} and " * scenario.plan.to_scale or "into "
    return f"{word_for(door.kind)}, {sides}{scenario.area_name(other)}{at}"


def marks_of(scenario: Scenario) -> tuple[dict[int, str], str]:
    """Characters to draw on the map, and their key."""
    goals = [goal for one in scenario.sneakers for goal in one.orders.goals]
    kinds = {
        "P patrol stop": [
            stop for one in scenario.sentries for stop in one.stops if len(one.stops) > 1
        ],
        "! hazard": [hazard.square for hazard in scenario.hazards],
        "* goal": [it.square for it in goals if it.task not in (Task.GO_BY, Task.GET_OUT)],
        "G post": [one.stops[0] for one in scenario.sentries if len(one.stops) == 1],
        "@ start": [one.orders.start for one in scenario.sneakers],
    }
    marks = {at: kind[0] for kind, squares in kinds.items() for at in squares if at != NOWHERE}
    return marks, "   ".join(kind for kind in reversed(kinds) if kind[0] in marks.values())


def warnings_about(scenario: Scenario) -> list[str]:
    return [*_unreachable_rooms(scenario), *_idle_sentries(scenario), *_hard_ways(scenario)]


def _unreachable_rooms(scenario: Scenario) -> list[str]:
    part = scenario.steps.part
    entered = {part[sneaker.orders.start] for sneaker in scenario.sneakers}
    cut_off = [
        it.name for it in scenario.plan.areas if it.is_room and part[it.middle] not in entered
    ]
    return [f"{some_of(cut_off)} cannot be reached from the start."] if cut_off else []


def _idle_sentries(scenario: Scenario) -> list[str]:
    tables, steps = tables_of(scenario), scenario.steps
    walked = sorted({square for walk in tables.planned_walks for square in walk})
    feet = dijkstra(
        steps.matrix(steps.feet(scenario.rules.door_muffling)), indices=walked, min_only=True
    )
    nearest = nearest_approaches(scenario, feet)
    reach = max(MATTERS_WITHIN, 2 * scenario.rules.notice_range)
    walled_off = [name for name, gap in nearest.items() if np.isinf(gap)]
    distant = [name for name, gap in nearest.items() if reach < gap < np.inf]
    warnings = (
        [f"{some_of(walled_off)} can never matter: no way leads there."] if walled_off else []
    )
    if distant:
        warnings.append(
            f"{some_of(distant)} will hardly matter: over {reach} ft from the sneakers' likely way,"
            " counting shut doors."
        )
    return warnings


def _hard_ways(scenario: Scenario) -> list[str]:
    tables = tables_of(scenario)
    parties: dict[Any, list[int]] = {}
    for sneaker in scenario.sneakers:
        parties.setdefault(sneaker.orders, []).append(sneaker.stride)
    posts = {one.stops[0]: one.group for one in scenario.sentries if len(one.stops) == 1}
    warnings = []
    for (orders, strides), walk in zip(parties.items(), tables.planned_walks, strict=True):
        minutes = (len(walk) - 1) // (min(strides) * (1 + orders.hurried))
        minutes += sum(goal.minutes for goal in orders.goals if goal.task != Task.TAIL)
        if minutes > scenario.minutes:
            warnings.append(
                f"The mission takes {counted(minutes, 'minute')} or more, and the limit is"
                f" {scenario.minutes}. Raise `minutes`."
            )
        blockers = {posts[at] for at in walk if at in posts and scenario.steps.in_corridor[at]}
        if blockers and not orders.strikes_blockers:
            warnings.append(
                f"{some_of(sorted(blockers))} stands in a corridor on the only way, so a meeting is"
                " certain. Try strike_blockers: yes."
            )
    return list(dict.fromkeys(warnings))
