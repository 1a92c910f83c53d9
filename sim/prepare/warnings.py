"""What looks wrong with a scenario, without playing it."""

import math
from collections.abc import Iterator
from itertools import chain, groupby
from typing import Any

import numpy as np

from sim.maps.graph import Floats
from sim.phrases import counted, some_of
from sim.prepare.arrays import ScenarioArrays, arrays_of
from sim.prepare.coverage import could_notice, feet_from
from sim.rules.classes import Scale
from sim.rules.door_kinds import (
    chance_to_pick,
    door_try,
    stops_sentry,
    takes_a_try,
    yields_to_knock,
)
from sim.rules.spells import Spell
from sim.rules.tasks import Task
from sim.scenario.scenario import Scenario
from sim.sentinels import NO_DOOR

ABILITY_SCORES = range(1, 19)
SLOW_FEET = 30  # the speed on a d20 character sheet


def warnings_about(scenario: Scenario, arrays: ScenarioArrays | None = None) -> list[str]:
    """Lists them, for the plan of these arrays or else for the first guess at one.

    Likely slips of typing come first, since they change the odds most.
    """
    arrays = arrays or arrays_of(scenario)
    checks = (
        _other_games_figures(scenario), _classless_levels(scenario), _doubts(scenario),
        _unreachable_rooms(scenario), _idle_sentries(scenario, arrays),
        _shut_doors(scenario, arrays), _hard_ways(scenario, arrays), _manned_starts(scenario),
    )  # fmt: skip
    return list(dict.fromkeys(chain(*checks)))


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
    """Warns of rooms that nobody can reach, but for those that are there to be looked out of."""
    part = scenario.steps.part
    entered = {part[sneaker.orders.start] for sneaker in scenario.sneakers}
    cut_off = [
        it.name
        for it in scenario.plan.areas
        if it.is_room and not it.overlooks and part[it.middle] not in entered
    ]
    if cut_off:
        yield f"{some_of(cut_off)} cannot be reached from the start."


def _idle_sentries(scenario: Scenario, arrays: ScenarioArrays) -> Iterator[str]:
    """Warns of sentries too far from the way to matter, unless they may yet come to it."""
    walked = sorted({square for walk in arrays.planned_walks for square in walk})
    matters = could_notice(scenario, walked, among=np.unique(arrays.rounds))
    feet = feet_from(scenario, walked)
    walled_off, distant = set(), set()
    for number, sentry in enumerate(scenario.sentries):
        loop = arrays.round_of(number)
        if matters[loop].any() or not scenario.sneakers[0].orders.knows_map:
            continue
        can_be_called = scenario.bells or feet[loop].min() <= scenario.rules.alarm_range
        if np.isinf(feet[loop].min()):
            walled_off.add(sentry.group)
        elif not (sentry.spec.comes_and_goes or (can_be_called and not sentry.spec.holds_post)):
            distant.add(sentry.group)
    if walled_off:
        yield f"{some_of(sorted(walled_off))} can never matter, since no way leads there."
    if distant:
        yield (
            f"{some_of(sorted(distant))} will hardly matter, being out of sight and hearing of the"
            " sneakers' likely way."
        )


def _shut_doors(scenario: Scenario, arrays: ScenarioArrays) -> Iterator[str]:
    """Doors on a planned way, or on a round, that those who have to pass them could not open."""
    steps, doors = scenario.steps, scenario.plan.doors
    keyed = {door for key in scenario.keys for door in key.doors}
    parties = groupby(scenario.sneakers, key=lambda sneaker: sneaker.orders)
    for (_, members), walk in zip(parties, arrays.planned_walks, strict=True):
        party = list(members)
        can_knock = any(Spell.KNOCK in sneaker.spells for sneaker in party)
        skill = max(sneaker.spec.pick_locks or 0 for sneaker in party)
        for number in dict.fromkeys(steps.door[steps.along(walk)].tolist()):
            if number == NO_DOOR or doors[number].forceable or number in keyed:
                continue
            door = doors[number]
            kind = door.true_kind
            attempt = door_try(kind, chance_to_pick(skill, door.lock), False, False)
            if (
                takes_a_try(kind)
                and attempt.needed == 0
                and not (can_knock and yields_to_knock(kind))
            ):
                yield f"The only way is by {door.name}, which the sneakers have no means to open."
    for number, sentry in enumerate(scenario.sentries):
        loop = [square for square, _ in groupby(arrays.round_of(number).tolist())]
        for step in steps.along(loop).tolist():
            if stops_sentry(steps.door_kind[step], sentry.spec.animal):
                yield (
                    f"The round of {sentry.group} goes by {doors[steps.door[step]].name}, which"
                    " it cannot open. It is let through on its round, but not when it searches or"
                    " gives chase. Change the round, or the door."
                )
        if sentry.spec.is_earthbound and steps.climbs[steps.along(loop)].any():
            yield (
                f"The round of {sentry.group} takes a climb, which an animal cannot make. It is let"
                " by on its round, but not when it searches or gives chase. Change the round, or"
                " add fly: yes."
            )
        if sentry.spec.every and arrays.round_minutes(number) > sentry.spec.every:
            minutes = counted(math.ceil(arrays.round_minutes(number)), "minute")
            yield f"The round of {sentry.group} takes {minutes}, which is more than its 'every'."


def _hard_ways(scenario: Scenario, arrays: ScenarioArrays) -> Iterator[str]:
    parties: dict[Any, list[int]] = {}
    for sneaker in scenario.sneakers:
        parties.setdefault(sneaker.orders, []).append(sneaker.stride)
    awake = (one for one in scenario.sentries if one.observer.awake and not one.spec.comes_and_goes)
    posts = {one.stops[0]: one.group for one in awake if len(one.stops) == 1}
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
                " all but certain. Try strike_blockers: yes."
            )


def _manned_starts(scenario: Scenario) -> Iterator[str]:
    starts = {sneaker.orders.start for sneaker in scenario.sneakers}
    present = (one for one in scenario.sentries if not one.spec.comes_and_goes)
    there = dict.fromkeys(one.group for one in present if starts.intersection(one.stops))
    if there:
        yield (
            f"The sneakers start where they will run into {some_of(list(there))}. Add a room"
            " outside to start from."
        )


def _other_games_figures(scenario: Scenario) -> Iterator[str]:
    """Warns of numbers that look as if they were copied from a d20 character sheet."""
    if scenario.system.scale == Scale.FIFTH_EDITION:
        return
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
