"""What every rule system has to do. A new one is tested here as soon as it is registered."""

from collections import Counter
from functools import cache
from itertools import pairwise
from types import SimpleNamespace

import numpy as np
import pytest
from hypothesis import given, settings

import sim
from sim.engine.perception.survey import survey
from sim.engine.step import begin_minute, play_minute
from sim.report.page import render_page
from sim.report.report import Report
from sim.run import Run
from sim.scenario.bundled import bundled_scenarios
from sim.sentinels import NOBODY
from sim.systems.registry import SYSTEMS
from sim.text.recording import record
from tests.helpers import agrees, assert_engines_agree, scenario
from tests.strategies import scenario_keys
from tests.systems.paper import MANOR, GameMaster, Paper
from tests.systems.paper_games import MASTERS

pytestmark = pytest.mark.parametrize("rules", SYSTEMS)

RUNS = 30_000


@pytest.mark.parametrize("name", bundled_scenarios())
def test_the_engines_give_the_same_rows(name, rules):
    assert_engines_agree(sim.load(name, [f"rules={rules}"]), 25)


@pytest.mark.parametrize(
    "changes",
    [
        [],
        ["light=dark"],
        ["light=bright"],
        ["terrain=cover", "start=hall 4,1", "goal.steal=hall 4,1"],
        ["light=bright", "start=hall 5,1", "goal.steal=hall 5,1"],
        ["terrain=climb", "sneakers.Wren.athletics=60"],
        ["light=dim", "sentries.guards.count=3", "sneakers.Wren.armour=plate"],
        ["sentries.guards.alertness=asleep", "house_rules.starting_bonus=-6"],
        ["sentries.guards.scent=60", "sneakers.Wren.gear=[invisibility, silence]"],
    ],
)
def test_the_exact_odds_of_a_minute_agree_with_a_batch(changes, rules):
    loaded = scenario(
        *changes,
        rules=rules,
        rooms={"hall": "60x10"},
        start="hall 1,1",
        goal={"steal": "hall 1,1"},
        when_found="stand",
        sneakers={"Wren": {"class": "thief"}},
        sentries={"guards": {"at": "hall 6,1"}},
    )
    scene = Run(loaded)._scene
    begin_minute(scene)
    scene.sneakers[0].turn.actions = 1
    survey(scene, scene.sneakers[0])
    exact = loaded.system.minute_odds(scene, scene.sneakers[0])
    results = sim.simulate(loaded, RUNS)
    assert agrees(results.summary["found"], float(exact.found), RUNS)
    if len(loaded.sentries) == 1:
        noticed = results.summary["found"] + results.sentries["suspicions_per_run"].sum()
        assert agrees(noticed, float(exact.noticed), RUNS)


def test_runs_can_be_followed_from_the_printed_sheet(browser, rules):
    results = sim.simulate(sim.loads(MANOR, [f"rules={rules}"]), 1, engine="mesa")
    with browser.new_page() as page:
        page.set_content(render_page(Report(results)))
        paper, checked = Paper(page), Counter()
    for run in range(40):
        master = MASTERS.get(rules, GameMaster)(paper, results.scenario)
        for before, frame in pairwise(record(results.scenario, 1, run).frames):
            master.follow(before, frame)
        checked += master.checked
    assert checked.total() >= 40


class Strict(list):
    """A table that cannot be counted from its end, as no table of the compiled engine can."""

    def __getitem__(self, index):
        return super().__getitem__(_from_the_start(index))

    def __setitem__(self, index, value):
        super().__setitem__(_from_the_start(index), value)


def _from_the_start(index):
    ends = (index.start, index.stop) if isinstance(index, slice) else (index,)
    assert all(end is None or end >= 0 for end in ends), f"a table is read at {index}"
    return index


def strict(table):
    if isinstance(table, tuple) and hasattr(table, "_fields"):
        return type(table)(*map(strict, table))
    if isinstance(table, list | memoryview | np.ndarray):
        return Strict(map(strict, table))
    return table


@settings(max_examples=30)
@given(keys=scenario_keys())
def test_no_table_is_read_at_minus_one(keys, rules):
    scene = Run(scenario(**keys | {"rules": rules}), record=False)._scene
    real = scene.distances
    distances = SimpleNamespace(
        line=lambda *squares: real.line(*map(_from_the_start, squares)),
        walk=cache(lambda origin: Strict(real.walk(_from_the_start(origin)))),
    )
    scene = strict(scene)._replace(distances=distances)
    for figure in (*scene.sneakers, *scene.sentries):
        figure.turn.path = Strict(figure.turn.path)
    with pytest.raises(AssertionError):
        scene.sentries[NOBODY]
    while not scene.clock.over:
        play_minute(scene)
