"""What looks wrong with a scenario, without playing it."""

from typing import Any

import numpy as np
from scipy.sparse.csgraph import dijkstra

from sim.analysis.walks import nearest_approaches
from sim.engine.noticing import MATTERS_WITHIN
from sim.phrases import counted, some_of
from sim.prepare.arrays import arrays_of
from sim.rules.contest import carries
from sim.rules.tasks import Task
from sim.scenario.scenario import Scenario

ABILITY_SCORES = range(3, 19)


def warnings_about(scenario: Scenario) -> list[str]:
    checks = _unreachable_rooms, _idle_sentries, _hard_ways, _manned_starts, _other_games_figures
    return [warning for check in checks for warning in check(scenario)]


def _unreachable_rooms(scenario: Scenario) -> list[str]:
    part = scenario.steps.part
    entered = {part[sneaker.orders.start] for sneaker in scenario.sneakers}
    cut_off = [
        it.name for it in scenario.plan.areas if it.is_room and part[it.middle] not in entered
    ]
    return [f"{some_of(cut_off)} cannot be reached from the start."] if cut_off else []


def _idle_sentries(scenario: Scenario) -> list[str]:
    arrays, steps = arrays_of(scenario), scenario.steps
    walked = sorted({square for walk in arrays.planned_walks for square in walk})
    feet = dijkstra(
        steps.matrix(steps.feet(scenario.rules.door_muffling)), indices=walked, min_only=True
    )
    nearest = nearest_approaches(scenario, feet)
    reach = max(MATTERS_WITHIN, carries(scenario.rules.notice_range, fumbled=True))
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
    arrays = arrays_of(scenario)
    parties: dict[Any, list[int]] = {}
    for sneaker in scenario.sneakers:
        parties.setdefault(sneaker.orders, []).append(sneaker.stride)
    posts = {one.stops[0]: one.group for one in scenario.sentries if len(one.stops) == 1}
    warnings = []
    for (orders, strides), walk in zip(parties.items(), arrays.planned_walks, strict=True):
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


def _manned_starts(scenario: Scenario) -> list[str]:
    starts = {sneaker.orders.start for sneaker in scenario.sneakers}
    there = dict.fromkeys(one.group for one in scenario.sentries if starts.intersection(one.stops))
    fix = "Add a room outside to start from."
    return [f"The sneakers start where they will run into {some_of(list(there))}. {fix}"] * bool(
        there
    )


def _other_games_figures(scenario: Scenario) -> list[str]:
    """Numbers that look as if they were copied from a d20 character sheet."""
    spec, feet = scenario.spec, scenario.plan.square_feet
    low = [name for name, one in spec.sneakers.items() if one.mind in ABILITY_SCORES]
    low += [name for name, one in spec.sentries.items() if one.vigilance in ABILITY_SCORES]
    slow = [name for name, one in spec.sneakers.items() if one.speed.feet(feet) <= 30]
    return [
        *[f"Mind and Vigilance are percentages, usually near 50. Check {some_of(low)}."]
        * bool(low),
        *[f"A speed is a whole minute's creeping, usually 60 ft. Check {some_of(slow)}."]
        * bool(slow),
    ]
