"""The tables among the sheet's rules. Each is made by asking the functions that the engines use."""

from collections.abc import Iterable
from itertools import groupby

from sim.phrases import BACKSTAB_MEANINGS, chance_text, signed
from sim.rules.backstab import Backstab, backstab_result
from sim.rules.conditions import TERRAIN_LADDER, Light, Terrain, light_ladder
from sim.rules.contest import Alertness, attention_ladder, build_ladder
from sim.rules.door_kinds import DoorKind, door_try
from sim.rules.senses import (
    Concealment,
    Line,
    Observer,
    Surroundings,
    exposure_to,
    sight_range,
    unnoticed,
    unseen_distance,
)
from sim.rules.sneak import FUMBLE, MASTERY, distance_modifier, sneak_result
from sim.rules.surprise import SurpriseSteps, surprise_chance
from sim.scenario.scenario import Scenario
from sim.scenario.vocabulary import word_for

Table = dict[str, list[str]]  # its rows, by their headings

SNEAK_DISTANCES = (*range(0, 101, 10), 200, 300)
STEPS = range(-2, 4)


def sneak_results() -> Table:
    bands = _bands()
    return {"Total": list(bands), "Result": [signed(sneak_result(it)) for it in bands.values()]}


def backstab_results() -> dict[str, str]:
    results = {name: Backstab(backstab_result(total, True)) for name, total in _bands().items()}
    return {name: BACKSTAB_MEANINGS[word_for(result)] for name, result in results.items()}


def sneak_distances(scenario: Scenario) -> Table:
    """A distance between two columns has the modifier that is nearer to 0."""
    return {
        scenario.units.title(): [scenario.units.number(feet) for feet in SNEAK_DISTANCES],
        "Add": [signed(distance_modifier(feet)) for feet in SNEAK_DISTANCES],
    }


def ladder_distances(scenario: Scenario) -> dict[str, str]:
    """For each way of being noticed, the distances from which the ladder rises."""
    rises = {}
    for light in (Light.DIM, Light.NORMAL, Light.BRIGHT):
        place, reach = Surroundings(light, False, 0, 0, 0, False), sight_range(light)
        seen = (
            exposure_to(Observer(), Line(feet, True), True, place, Concealment(), -1, True)
            for feet in range(reach + 1)
        )
        name = f"Seen to {scenario.units.length(reach)}"
        rises[name] = _rises(scenario, [exposure.distance for exposure in seen])
    step = next(feet for feet in range(1_000) if unseen_distance(feet, True))
    each = f"{signed(unseen_distance(step, True))} for each full {scenario.units.length(step)}"
    return rises | {"Only heard": each}


def conditions(terrains: Iterable[Terrain]) -> dict[str, str]:
    """The ladder of each light, and of these terrains. Any place can be made noisy."""
    points = {word_for(it): light_ladder(it) for it in Light if it != Light.MOONLIT}
    points |= {word_for(it): TERRAIN_LADDER[it] for it in (*terrains, Terrain.NOISY)}
    return {name: signed(it) for name, it in points.items() if it}


def attention() -> Table:
    return {
        "Sentry": [
            "alert or suspicious" if it == Alertness.ALERT else word_for(it) for it in Alertness
        ],
        "Add": [signed(attention_ladder(it)) for it in Alertness],
    }


def ladder_per_sneak_point() -> int:
    return build_ladder(unnoticed(), Alertness.NORMAL, False, False, 1).sneak_result


def surprise_chances() -> Table:
    chances = (surprise_chance(SurpriseSteps(), SurpriseSteps(0, it), False) for it in STEPS)
    steps = [signed(it) for it in STEPS]
    return {
        "Steps": [f"{steps[0]} or less", *steps[1:-1], f"{steps[-1]} or more"],
        "Surprised on": [chance_text(*it) for it in chances],
    }


def door_chance(kind: DoorKind) -> str:
    """Of forcing a door, or of finding a secret one."""
    attempt = door_try(kind, 0, True, False)
    return chance_text(attempt.needed, attempt.sides)


def _bands() -> dict[str, int]:
    """A total from each band of the 2d6 tables, by the band's name."""
    bands = {}
    for _, same in groupby(range(FUMBLE, MASTERY + 1), key=sneak_result):
        low, *rest = same
        name = f"{low}–{rest[-1]}" if rest else f"{low} or {'less' if low == FUMBLE else 'more'}"
        bands[name] = low
    return bands


def _rises(scenario: Scenario, by_feet: list[int]) -> str:
    firsts = {points: by_feet.index(points) for points in sorted(set(by_feet)) if points}
    return ", ".join(f"{signed(it)} from {scenario.units.length(at)}" for it, at in firsts.items())
