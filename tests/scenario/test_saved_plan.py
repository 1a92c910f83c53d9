import pytest

import sim
from sim.scenario.bundled import bundled_scenarios
from sim.scenario.loading import Source


@pytest.mark.parametrize("name", bundled_scenarios())
def test_a_saved_plan_is_used_just_as_it_is(name):
    built = sim.load(name)
    again = Source(name, built.source.text, None, saved_plan=built.plan).load(["light=bright"])
    assert again.plan == built.plan
    assert [it.stops for it in again.sentries] == [it.stops for it in built.sentries]
    assert [it.orders for it in again.sneakers] == [it.orders for it in built.sneakers]
