"""What looks wrong with a scenario, without playing it."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from scipy.sparse.csgraph import dijkstra

from sim.engine.noticing import MATTERS_WITHIN
from sim.maps.graph import Floats
from sim.phrases import counted, some_of
from sim.prepare.arrays import arrays_of
from sim.rules.contest import carries
from sim.rules.tasks import Task
from sim.scenario.document import Keys
from sim.scenario.scenario import Scenario
from sim.scenario.units import may_be_a_dc

ABILITY_SCORES = range(1, 19)
SLOW_FEET = 30  # the speed on a d20 character sheet


def warnings_about(scenario: Scenario) -> list[str]:
    """Likely slips of typing come first, since they change the odds most."""
    checks = (
        _other_games_figures, _classless_levels, _possible_dcs, _doubts, _unreachable_rooms,
        _idle_sentries, _hard_ways, _manned_starts,
    )  # fmt: skip
    return list(dict.fromkeys(warning for check in checks for warning in check(scenario)))


def nearest_approaches(scenario: Scenario, feet: Floats) -> dict[str, float]:
    """For each group of sentries, the least of these distances at its post or on its round."""
    arrays = arrays_of(scenario)
    return {
        sheet.group: feet[arrays.round_of(number)].min()
        for number, sheet in enumerate(scenario.sentries)
    }


def _doubts(scenario: Scenario) -> Iterator[str]:
    return (doubt.words for doubt in scenario.doubts)


def _unreachable_rooms(scenario: Scenario) -> Iterator[str]:
    part = scenario.steps.part
    entered = {part[sneaker.orders.start] for sneaker in scenario.sneakers}
    cut_off = [
        it.name for it in scenario.plan.areas if it.is_room and part[it.middle] not in entered
    ]
    if cut_off:
        yield f"{some_of(cut_off)} cannot be reached from the start."


def _idle_sentries(scenario: Scenario) -> Iterator[str]:
    arrays, steps = arrays_of(scenario), scenario.steps
    walked = sorted({square for walk in arrays.planned_walks for square in walk})
    feet = dijkstra(
        steps.matrix(steps.feet(scenario.rules.door_muffling)), indices=walked, min_only=True
    )
    nearest = nearest_approaches(scenario, feet)
    reach = max(MATTERS_WITHIN, carries(scenario.rules.notice_range, fumbled=True))
    walled_off = [name for name, gap in nearest.items() if np.isinf(gap)]
    distant = [name for name, gap in nearest.items() if reach < gap < np.inf]
    if walled_off:
        yield f"{some_of(walled_off)} can never matter, since no way leads there."
    if distant:
        yield (
            f"{some_of(distant)} will hardly matter, being over {scenario.units.length(reach)} from"
            " the sneakers' likely way when shut doors are counted."
        )


def _hard_ways(scenario: Scenario) -> Iterator[str]:
    arrays = arrays_of(scenario)
    parties: dict[Any, list[int]] = {}
    for sneaker in scenario.sneakers:
        parties.setdefault(sneaker.orders, []).append(sneaker.stride)
    posts = {one.stops[0]: one.group for one in scenario.sentries if len(one.stops) == 1}
    for (orders, strides), walk in zip(parties.items(), arrays.planned_walks, strict=True):
        minutes = (len(walk) - 1) // (min(strides) * (1 + orders.hurried))
        minutes += sum(goal.minutes for goal in orders.goals if goal.task != Task.TAIL)
        if minutes > scenario.minutes:
            yield (
                f"The mission takes {counted(minutes, 'minute')} or more, and the limit is"
                f" {scenario.minutes}. Raise `minutes`."
            )
        blockers = {posts[at] for at in walk if at in posts and scenario.steps.in_corridor[at]}
        if blockers and not orders.strikes_blockers:
            yield (
                f"{some_of(sorted(blockers))} stands in a corridor on the only way, so a meeting is"
                " certain. Try strike_blockers: yes."
            )


def _manned_starts(scenario: Scenario) -> Iterator[str]:
    starts = {sneaker.orders.start for sneaker in scenario.sneakers}
    there = dict.fromkeys(one.group for one in scenario.sentries if starts.intersection(one.stops))
    if there:
        yield (
            f"The sneakers start where they will run into {some_of(list(there))}. Add a room"
            " outside to start from."
        )


def _other_games_figures(scenario: Scenario) -> Iterator[str]:
    """Numbers that look as if they were copied from a d20 character sheet."""
    spec, feet = scenario.spec, scenario.plan.square_feet
    for name, sneaker in spec.sneakers.items():
        if sneaker.mind in ABILITY_SCORES and sneaker.stealth is None:
            yield (
                f"{name} has Mind {sneaker.mind}%, and most have about 50%. For a fifth-edition"
                " character, give the bonus instead, as in stealth: +5."
            )
    low = [
        name
        for name, one in spec.sentries.items()
        if one.vigilance in ABILITY_SCORES and one.passive_perception is None
    ]
    if low:
        yield (
            f"Vigilance is a percentage, usually about 50%, so it is very low for {some_of(low)}."
            " For a fifth-edition score, write it as in passive_perception: 12."
        )
    if slow := [name for name, one in spec.sneakers.items() if one.speed.feet(feet) <= SLOW_FEET]:
        yield (
            f"A speed is a whole minute's creeping, usually {scenario.units.length(60)}, so it is"
            f" very low for {some_of(slow)}."
        )


def _classless_levels(scenario: Scenario) -> Iterator[str]:
    for name, sneaker in scenario.spec.sneakers.items():
        if sneaker.model_fields_set & {"level", "calling"} == {"level"}:
            yield (
                f"{name} has a level but no class, so the level counts for nothing. Add one, as in"
                " class: thief."
            )


def _possible_dcs(scenario: Scenario) -> Iterator[str]:
    if not any(hazard.difficulty > 0 for hazard in scenario.hazards):
        return
    data, _ = scenario.source.data(scenario.overrides)
    for name, hazard in data.value("hazards").items():
        if isinstance(hazard, Keys) and may_be_a_dc(typed := hazard.value("difficulty") or 0):
            yield (
                f"A difficulty of {typed} makes {name} easier to pass. If it is a DC, write"
                f" DC {typed}. If not, write +{typed}."
            )
