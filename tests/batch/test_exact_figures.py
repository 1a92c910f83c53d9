"""Whole batches against answers that share no code with the engines."""

from collections import defaultdict
from itertools import pairwise, product

import pytest

import sim
from tests.helpers import agrees, odds, passage, scenario

RUNS = 200_000
CHANGES = {
    "none": [],
    "level 3": ["sneakers.Wren.level=3"],
    "bright": ["light=bright"],
    "hurried": ["pace=hurried"],
}
FOUND = {
    "none": {"combined": 0.3837, "2d6": 0.3227, "d100": 0.2302},
    "level 3": {"combined": 0.1761, "2d6": 0.0292, "d100": 0.2302},
    "bright": {"combined": 0.8469, "2d6": 0.8278, "d100": 0.4313},
    "hurried": {"combined": 0.8674, "2d6": 0.9676, "d100": 0.2274},
}


@pytest.mark.parametrize("rules", ["combined", "2d6", "d100"])
@pytest.mark.parametrize("change", CHANGES)
def test_the_passage(change, rules):
    found = odds(passage(f"rules={rules}", *CHANGES[change]), RUNS)["found"]
    assert agrees(found, FOUND[change][rules], RUNS)


def test_the_reference_passage_is_the_one_tested(shared):
    theirs = sim.simulate(sim.load(shared / "scenarios/passage.yaml"), 500).runs
    assert theirs.equals(sim.simulate(passage(), 500).runs)


def test_the_passage_under_2d6_by_enumeration():
    """With the guard 60 ft down the side passage, a case that no worked figure covers."""
    found = 0.0
    for first_walk in range(1, 7):
        stops = sorted({0, 30, *range(first_walk, 30, 6)})
        alive = {0: 1 / 6}
        for start, end in pairwise(stops):
            feet = 60 + 10 * min(abs(square - 15) for square in range(start, end + 1))
            modifier = 2 + (feet // 100 if feet >= 100 else -((100 - feet) // 10))
            after = defaultdict(float)
            for (bonus, chance), one, other in product(alive.items(), range(1, 7), range(1, 7)):
                total = one + other + modifier + bonus
                if total <= 2:
                    found += chance / 36
                else:
                    after[bonus - 2 + 2 * sum(total >= n for n in (6, 9, 12))] += chance / 36
            alive = after
    assert agrees(odds(passage("rules=2d6", side=50), RUNS)["found"], found, RUNS)


def booth(*overrides, feet):
    """Work in a booth, with a guard so many feet away."""
    return scenario(
        *overrides,
        rooms={"booth": {"size": "10x10"}, "post": {"size": "10x10"}},
        corridors=[{"from": "booth", "to": "post", "length": feet - 10}],
        goal={"steal": "booth"},
        when_found="stand",
        sneakers={"Wren": {"class": "fighter", "trained": True}},
        sentries={"guard": {"at": "post", "holds_post": True}},
    )


@pytest.mark.parametrize(("minutes", "chance"), [(1, 1 / 36), (5, 0.345), (10, 0.487)])
def test_found_at_a_constant_modifier_of_nothing(minutes, chance):
    loaded = booth("rules=2d6", f"goal.minutes={minutes}", "sneakers.Wren.dex=-1", feet=100)
    assert agrees(odds(loaded, RUNS)["found"], chance, RUNS)


@pytest.mark.parametrize(("mind", "won"), [(50, 0.5049), (70, 0.6819)])
def test_contests(mind, won):
    results = sim.simulate(booth("rules=d100", f"sneakers.Wren.mind={mind}", feet=10), RUNS)
    lost = results.summary["found"] + results.sentries["suspicions_per_run"][0]
    assert agrees(1 - lost, won, RUNS)


@pytest.mark.parametrize(
    ("overrides", "ours", "theirs"),
    [
        ([], 2 / 6, 2 / 6),
        (["sneakers.Wren.class=ranger", "sentries.guard.gear=amplified hearing"], 1 / 6, 2 / 6),
        (["sneakers.Wren.class=ranger", "sneakers.Wren.gear=motion goggles"], 1 / 8, 3 / 6),
        (["sneakers.Wren.class=pilot"], 1 / 6, 3 / 6),
        (["sneakers.Wren.class=pilot", "sneakers.Wren.piloting=no"], 2 / 6, 2 / 6),
        (["terrain=fog"], 3 / 6, 3 / 6),
        (["sentries.guard.alertness=alert"], 2 / 6, 1 / 6),
        (["traits.felt={stealthy: 2, keen: 1}", "sneakers.Wren.gear=felt"], 1 / 6, 4 / 6),
    ],
)
def test_the_four_openings(overrides, ours, theirs):
    surprised = odds(booth("rules=surprise", *overrides, feet=30), RUNS)["surprised"]
    assert agrees(surprised["both"], ours * theirs, RUNS)
    assert agrees(surprised["sneakers"], ours * (1 - theirs), RUNS)
    assert agrees(surprised["sentries"], (1 - ours) * theirs, RUNS)
    assert agrees(surprised["neither"], (1 - ours) * (1 - theirs), RUNS)


def test_backstab_and_the_free_round():
    # From 60 ft (+4) with Dex -4, the dice alone give the result.
    strike = "goal={take_out: guard, from: 60}"
    summary = odds(booth(strike, "rules=2d6", "sneakers.Wren.dex=-4", feet=60), RUNS)
    ways = {"bungled": 1, "none": 9, "surprise": 16, "ranged": 9, "melee": 1}
    for result, count in ways.items():
        assert agrees(summary["backstab"][result], count / 36, RUNS)
    # AC 12 is hit on 9 in 20, or 13 at +4. 4 hp fall to 3 in 6 on 1d6, or 5 in 6 doubled.
    silent = (16 * 9 * 3 + 9 * 13 * 3 + 1 * 13 * 5) / (36 * 20 * 6)
    assert agrees(summary["outcomes"]["clean"], silent, RUNS)


@pytest.mark.parametrize(
    ("door", "sneaker", "chance"),
    [
        ("locked", "{class: thief, level: 3}", 0.25),
        ("locked", "{class: fighter}", 2 / 6),
        ("stuck", "{class: thief, level: 11}", 2 / 6),
        ("bars", "{class: thief}", 2 / 6),
        ("secret", "{class: thief}", 1 / 6),
    ],
)
def test_one_try_at_a_door(door, sneaker, chance):
    loaded = scenario(
        f"sneakers={{Wren: {sneaker}}}",
        rooms={"a": {"size": "10x10"}, "b": {"size": "10x10"}},
        corridors=[{"from": "a", "to": "b", "door": door}],
        minutes=2,
    )
    assert agrees(odds(loaded, RUNS)["outcomes"]["clean"], chance, RUNS)
