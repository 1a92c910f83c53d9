"""A Python user's own dice."""

import pytest

import sim
from tests.helpers import agrees, assert_same

HALL = """
rooms: {hall: {size: 60x10, terrain: cover}}
start: hall 1,1
goal: {steal: "hall 1,1"}
sneakers: {Wren: thief}
sentries: {guard: "hall 5,1"}
"""


class TwoDice(sim.RuleSystem):
    """Notices on any six, of one die for each 20 ft."""

    def notices(self, check):
        assert (check.sneaker.name, check.sense, check.has_cover) == ("Wren", "seen", True)
        return 6 in [check.roll(6) for _ in range(check.feet // 20)]


def test_they_are_played_with_no_patching_and_repeat_with_the_seed():
    loaded = sim.loads(HALL, ["light=bright"], rules=TwoDice())
    results = sim.simulate(loaded, 600)
    assert agrees(results.summary["chances"]["unseen"], 25 / 36, 600)
    assert_same(results, sim.simulate(loaded, 600))


def test_a_changed_scenario_keeps_them():
    nearer = sim.loads(HALL, ["light=bright"], rules=TwoDice()).changed(["sentries.guard=hall 2,1"])
    assert sim.simulate(nearer, 50).summary["chances"]["unseen"] == 1


def test_a_sweep_plays_them_as_a_batch_does():
    loaded = sim.loads(HALL, ["light=bright"], rules=TwoDice())
    table = sim.sweep(loaded, {"sentries.guard": ["hall 2,1", "hall 5,1"]}, 50, progress=False)
    as_it_stands = sim.simulate(loaded, 50).summary["chances"]["unseen"]
    assert list(table["unseen"]) == [1, as_it_stands] and as_it_stands < 1


@pytest.mark.parametrize("study", [sim.advise, sim.routes])
def test_a_search_refuses_them_and_points_to_a_sweep(study):
    with pytest.raises(sim.FootpadError, match=r"sim\.sweep"):
        study(sim.loads(HALL, rules=TwoDice()))


def test_the_compiled_engine_refuses_them_even_under_a_known_name():
    dice = TwoDice()
    dice.name = "d100"
    with pytest.raises(sim.FootpadError, match="Mesa"):
        sim.simulate(sim.loads(HALL, rules=dice), 10, engine="compiled")


def test_a_name_is_not_taken_for_a_rule_system():
    with pytest.raises(sim.FootpadError, match="rules=5e"):
        sim.loads(HALL, rules="5e")
