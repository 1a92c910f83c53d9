"""The exact odds of one minute, against batches of that minute."""

import pytest

import sim
from sim.engine.figures import SentryRecord, SneakerRecord
from sim.prepare.minute_odds import minute_odds, supposed
from tests.helpers import agrees, scenario

RUNS = 50_000


@pytest.mark.parametrize(
    "changes",
    [
        [],
        ["light=dark"],
        ["light=bright"],
        ["light=bright", "start=hall 5,1", "goal.steal=hall 5,1"],
        ["terrain=climb", "sneakers.Wren.athletics=60"],
        ["rules=2d6"],
        ["rules=d100", "sentries.guards.count=3"],
        ["sentries.guards.alertness=asleep", "house_rules.starting_bonus=-6"],
        ["sentries.guards.scent=60", "sneakers.Wren.gear=[invisibility, silence]"],
    ],
)
def test_a_minutes_work_near_guards(changes):
    loaded = scenario(
        *changes,
        rooms={"hall": "60x10"},
        start="hall 1,1",
        goal={"steal": "hall 1,1"},
        when_found="stand",
        sneakers={"Wren": {"class": "thief"}},
        sentries={"guards": {"at": "hall 6,1"}},
    )
    model = sim.Infiltration(loaded, seed=1)
    wren = supposed(SneakerRecord, model.sneakers[0], [model.sneakers[0].square], actions=1)
    guards = [supposed(SentryRecord, it, [it.square]) for it in model.sentries]
    exact = minute_odds(model.scene, wren, guards)
    results = sim.simulate(loaded, RUNS)
    assert agrees(results.summary["found"], float(exact.found), RUNS)
    if len(guards) == 1:
        noticed = results.summary["found"] + results.sentries["suspicions_per_run"].sum()
        assert agrees(noticed, float(exact.noticed), RUNS)
