"""The two engines, and any number of workers, give the same rows."""

import dis
import gc
import os
import subprocess
import sys
import weakref
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings

import sim
from sim.batch.workers import Workers
from sim.compiled.compiler import PLAIN, uses_one_module
from sim.compiled.searches import MOST_SQUARES
from sim.compiled.workspace import build_workspace, load_engine
from sim.engine import events
from sim.engine.codes import Outcome
from sim.planning.choice import planned_arrays
from sim.rules.dice import seed_key
from sim.rules.house_rules import ALARM_SEARCH_FEET
from sim.rules.shared import SHARED
from tests.helpers import assert_engines_agree, assert_same, play, scenario, seen
from tests.strategies import scenario_keys


@settings(max_examples=150)
@given(scenario_keys())
def test_on_generated_scenarios(keys):
    assert_engines_agree(scenario(**keys), 6)


@pytest.mark.parametrize(
    "file",
    [
        "scenarios/toll-keep.yaml",
        "maps/watabou/v125_swamp_shrine.json",
        "maps/uvtt/da_building.dd2vtt",
    ],
)
def test_on_real_files(shared, file):
    assert_engines_agree(sim.load(shared / file, ["strike_blockers=yes"]), 25)


@pytest.mark.parametrize("workers", [2, 3, 8])
def test_any_number_of_workers(workers):
    keep = sim.load("keep")
    assert_same(sim.simulate(keep, 1001, workers=1), sim.simulate(keep, 1001, workers=workers))


def test_a_longer_batch_begins_with_the_shorter():
    keep = sim.load("keep")
    assert sim.simulate(keep, 900).runs.head(70).equals(sim.simulate(keep, 70).runs)


def test_a_cache_of_distances_too_small_for_the_map_changes_nothing():
    keep = sim.load("keep")
    expected = sim.simulate(keep, 200).batch.rows
    workspace, rows = build_workspace(planned_arrays(keep), cache_bytes=0), np.zeros_like(expected)
    load_engine(planned_arrays(keep))(workspace, seed_key(1), 0, rows)
    for cached in (workspace.scene.distances.short, workspace.scene.distances.full):
        assert cached.claimed[0] > 2 * len(cached.owners)
    assert rows.tolist() == expected.tolist()


def test_long_walks_searched_from_the_posts_are_those_searched_from_the_sneaker():
    halls = sim.loads(
        """
        rooms: {west: 400x400, east: 400x400}
        corridors: [{from: west, to: east, door: closed}]
        goal: east 38,38
        sentries: {far: {at: "east 36,3"}, near: {at: "east 20,30"}}
        """
    )
    workspace = build_workspace(planned_arrays(halls), cache_bytes=0)
    rows = np.zeros_like(expected := sim.simulate(halls, 10, engine="mesa").batch.rows)
    load_engine(planned_arrays(halls))(workspace, seed_key(1), 0, rows)
    assert workspace.scene.distances.long_walks[0] > len(workspace.scene.distances.haunts)
    assert rows.tolist() == expected.tolist()


def test_a_model_tells_the_story_of_its_row():
    keep = sim.load("keep")
    for row in sim.simulate(keep, 12, seed=5).runs.itertuples():
        model = play(keep, np.int64(row.run), seed=5)
        assert (model.outcome, model.minute) == (row.outcome, row.minutes)
        assert bool(seen(model, events.Found)) == row.found


def test_a_far_off_sentry_changes_nobodys_dice():
    annex = ["rooms.annex.size=10x10", "corridors.11={from: chapel, to: annex, length: 3000}"]
    without = sim.load("keep", annex)
    extra = without.changed(["sentries.a hermit.at=annex"])  # first in order of name
    assert (
        sim.simulate(without, 2000)
        .runs.astype(str)
        .equals(sim.simulate(extra, 2000).runs.astype(str))
    )


def test_the_order_of_sneakers_and_sentries_changes_nothing():
    """That of rooms and corridors is tested with the layout."""
    people = {"Pip": {"class": "thief"}, "Sella": {"class": "ranger"}}
    guards = {"x": {"at": "b"}, "y": {"patrol": ["a", "b"]}}
    keys = {"rooms": {"a": {}, "b": {}}, "corridors": [{"from": "a", "to": "b", "length": 90}]}
    one = scenario(**keys, sneakers=people, sentries=guards)
    other = scenario(
        **keys, sneakers=dict(reversed(people.items())), sentries=dict(reversed(guards.items()))
    )
    assert_same(sim.simulate(one, 500), sim.simulate(other, 500))


def test_models_and_scenarios_are_freed():
    loaded = sim.load("first")
    references = [weakref.ref(play(loaded, run)) for run in range(3)] + [weakref.ref(loaded)]
    del loaded
    gc.collect()
    assert [reference() for reference in references] == [None] * 4


def test_runs_that_end_when_found_agree_with_whole_ones_until_then():
    keep = sim.load("keep")
    with Workers() as workers:
        whole = workers.play(keep, range(300), 1).rows
        short = workers.play(keep, range(300), 1, until_found=True).rows
    is_clean = whole["outcome"] == Outcome.CLEAN
    assert 0 < is_clean.sum() < 300
    assert (short["outcome"] == Outcome.CLEAN).tolist() == is_clean.tolist()
    assert (whole["progress"] == 100).tolist() == is_clean.tolist()
    for column in ("progress", "found_minute", "found_by"):
        assert short[column].tolist() == whole[column].tolist()
    assert short["minutes"].sum() < whole["minutes"].sum()


@pytest.mark.parametrize("level", [1, 9])
@pytest.mark.parametrize("notice_range", [10, 150])
def test_far_off_sentries_count_exactly_when_they_could_matter(level, notice_range):
    """A batch passes over them for a party that is sure of its Sneak. A model never does."""
    house = Path(__file__).parents[1] / "benchmarks/guarded_house.yaml"
    changes = [
        f"house_rules.notice_range={notice_range}",
        f"sneakers={{Pip: {{class: thief, level: {level}}}}}",
    ]
    assert_engines_agree(sim.load(house, changes), 40)


def test_searches_too_wide_to_be_remembered_change_nothing():
    field = scenario(
        square=5,
        rooms={"field": {"size": "200x200", "light": "normal"}},
        start="field 1,1",
        goal="field 30,30",
        sentries={"wolves": {"at": "field 16,16", "count": 3}},
    )
    assert (2 * ALARM_SEARCH_FEET // 5) ** 2 > MOST_SQUARES
    assert sim.simulate(field, 30, 7).summary["found"] > 0.5
    assert_engines_agree(field, 30)


def test_a_sure_footed_striker_has_the_same_conditions_from_far_beyond_a_door():
    keys = {
        "rooms": {"lobby": {"size": "10x10"}, "hall": {"size": "150x10"}},
        "corridors": [
            {"from": "lobby", "to": "hall", "side": "east", "length": 0, "door": "closed"}
        ],
        "goal": {"take_out": "orc", "within": 150},
        "sneakers": {"Pip": {"class": "thief", "level": 7, "dex": "+3"}},
        "sentries": {"orc": {"at": "hall 14,1"}},
    }
    assert_engines_agree(scenario(**keys, start="lobby", light="bright", pace="hurried"), 100)


PLAIN_BATCH = """
import sim
from sim.compiled.compiler import uses_one_module
print(sim.simulate("toll-keep", 200).runs.to_csv(), uses_one_module())
"""


@pytest.mark.compiles
def test_the_plain_compiler_gives_the_same_rows():
    """It is what Footpad falls back on, if a release of Numba moves its internals."""
    printed = subprocess.check_output(
        [sys.executable, "-c", PLAIN_BATCH], env=os.environ | {PLAIN: "1"}, text=True
    )
    assert printed == f"{sim.simulate('toll-keep', 200).runs.to_csv()} False\n"


def test_no_shared_function_raises():
    """The quicker compiler does not check for it, and so would go on with a wrong value."""
    for function in SHARED:
        assert "RAISE_VARARGS" not in {it.opname for it in dis.get_instructions(function)}, function


def test_the_quicker_compiler_is_used_only_if_its_probe_passes(monkeypatch):
    assert uses_one_module.__wrapped__()
    monkeypatch.delattr("numba.np.arrayobj.fix_integer_index")
    assert not uses_one_module.__wrapped__()
