import pytest

import sim
from sim.analysis.tune import tune
from tests.analysis.dungeons import bright_choke
from tests.helpers import row_of_rooms


def clean(scenario):
    return sim.simulate(scenario, 20_000, seed=99).summary["outcomes"]["clean"]


@pytest.mark.parametrize("shift", [-0.2, 0.15])
def test_plans_are_short_different_and_hold_on_another_seed(trials_of, shift):
    target = round(clean(bright_choke()) + shift, 2)
    result = tune(trials_of(bright_choke()), target)
    assert len(result.plans[0].plan.changes) == 1
    assert len({it.plan.subjects for it in result.plans}) == len(result.plans) > 1
    for plan in result.summary()["plans"]:
        assert clean(bright_choke(*plan["set"])) == pytest.approx(target, abs=0.025)
        assert not any(one.startswith(("sneakers", "pace")) for one in plan["set"])


def test_a_target_already_met_needs_no_change(trials_of):
    plans = tune(trials_of(bright_choke()), clean(bright_choke())).summary()["plans"]
    assert [plan["set"] for plan in plans] == [[]]


def test_a_search_that_fails_says_so_and_claims_no_more(trials_of):
    result = tune(trials_of(row_of_rooms(length=600, minutes=3)), 0.6)
    summary = result.summary()
    assert (summary["reached"], summary["plans"], summary["closest"]["clean"]) == (False, [], 0)
    (text,) = result.sections()[0].paragraphs
    assert "found no plan" in text and "there may be one" in text
