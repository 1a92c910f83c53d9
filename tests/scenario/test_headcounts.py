import pytest

import sim
from sim.scenario.headcounts import headcount_in


@pytest.mark.parametrize(
    ("name", "number"),
    [
        *((name, "3") for name in ("3 goblins", "3x goblin", "3× goblins", "Three Goblins")),
        *((name, "3") for name in ("goblins x3", "goblin ×3", "Goblins X 3", "goblins (x3)")),
        *((name, "3") for name in ("goblins (3)", "goblin (3)", "three men at arms")),
        ("100 goblins", "100"),
        ("a dozen rats", "12"),
        ("a pair of hounds", "2"),
        ("2d4 goblins", "2d4"),
        ("1d4+2 men", "1d4+2"),
        ("d6 rats", "d6"),
    ],
)
def test_a_name_that_counts(name, number):
    assert headcount_in(name).number == number


@pytest.mark.parametrize(
    "name",
    [
        "guard 2",
        "guards 2",
        "1 goblin",
        "101 guard",
        "Robot X9",
        "Two-Toed Sam",
        "D2 guard",
        "Max 3",
    ],
)
def test_a_name_that_does_not(name):
    assert headcount_in(name) is None


def sentry_names(sentries):
    return [it.name for it in sim.loads(f"rooms: [a]\nsentries: {{{sentries}}}").sentries]


def test_numbers_in_brackets_are_labels_when_they_tell_sentries_apart():
    assert sentry_names("guard (1): a, guard (2): a") == ["guard (1)", "guard (2)"]


def test_a_typed_count_comes_first():
    assert sentry_names("goblins (3): {at: a, count: 1}") == ["goblins (3)"]


def test_two_bands_of_one_kind_are_numbered_on():
    assert sentry_names("2 orcs: a, orcs x2: a") == ["orcs 1", "orcs 2", "orcs 3", "orcs 4"]


def test_a_count_of_sneakers_can_then_be_changed_one_by_one():
    text = "rooms: [a]\nsneakers: {2 thieves: {level: 3}, Two Fingers: }"
    party = sim.loads(text, "sneakers.thief 2.level=5").sneakers
    assert [(it.name, it.level_bonus) for it in party] == [
        ("thief 1", 3),
        ("thief 2", 5),
        ("Two Fingers", 0),
    ]
