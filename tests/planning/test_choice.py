import numpy as np
import pytest

import sim
from sim.batch.odds import odds_from
from sim.engine import events
from sim.planning import playouts
from sim.planning.alternatives import course_of, other_lines
from sim.planning.choice import planned_arrays
from sim.planning.description import describe_plan
from sim.planning.search import Search
from sim.prepare.arrays import arrays_of
from sim.prepare.planner import Planner
from sim.rules.dice import Purpose
from sim.run import Run
from tests.helpers import assert_engines_agree, clean, plays, row_of_rooms, scenario, seen

SLACK = 0.05  # that a plan may fall short by


def two_ways(*overrides):
    """The dark way is quiet until minute 12, when a patrol comes on duty there."""
    corridors = [
        ("yard", "cellar", 60), ("cellar", "vault", 60), ("yard", "hall", 60),
        ("hall", "vault", 60), ("hall", "lodge", 20),
    ]  # fmt: skip
    return scenario(
        *overrides,
        light="dark",
        rooms={"yard": {}, "cellar": {"size": "10x10"}, "hall": {}, "lodge": {}, "vault": {}},
        corridors=[{"from": one, "to": other, "length": feet} for one, other, feet in corridors],
        start="yard",
        goal={"steal": "vault", "minutes": 12},
        exit="yard",
        sneakers={"Wren": {"class": "thief", "level": 3}},
        sentries={
            "porter": {"at": "lodge", "vigilance": 70, "holds_post": True},
            "night watch": {"at": "cellar", "on_duty": {"from": 12}, "light": True},
        },
    )


def locked_vault(*overrides):
    """A guard beside the door is sure to hear it forced."""
    guard = {"guard": {"at": "c", "alertness": "bored", "vigilance": 20}}
    return row_of_rooms("corridors.1.door=locked", "light=dark", *overrides, sentries=guard)


@pytest.fixture
def no_playouts(monkeypatch):
    monkeypatch.setattr(playouts.Playouts, "scores", lambda *_: pytest.fail("played out"))


def test_the_way_out_may_differ_and_no_typed_route_does_better():
    loaded = two_ways()
    assert (
        describe_plan(loaded).text
        == "The party goes to the vault by the cellar, then back by the hall."
    )
    typed = [
        clean(two_ways(f"route=[{there}, vault, {back}, yard]"))
        for there in ("cellar", "hall")
        for back in ("cellar", "hall")
    ]
    assert clean(loaded) == pytest.approx(max(typed), abs=0.02)
    assert max(typed) - min(typed) > 0.3


def test_a_typed_route_is_followed_however_poor():
    loaded = two_ways("route=[hall, vault, cellar, yard]")
    assert (
        describe_plan(loaded).text
        == "The party goes to the vault by the hall, then back by the cellar."
    )


def test_a_secret_door_is_used_only_if_it_is_known():
    tunnel = "corridors.5={name: tunnel, from: yard, to: vault, length: 200, door: secret}"
    assert "tunnel" not in describe_plan(two_ways(tunnel)).text
    assert "uses the secret door" in describe_plan(two_ways(tunnel, "knows_secrets=yes")).text


def test_an_explorer_is_given_no_way(no_playouts):
    loaded = two_ways("knows_map=no")
    assert describe_plan(loaded).text == "The party does not know the map, so it explores."


def test_there_is_no_cliff_in_the_skill_of_picking():
    chances = [clean(locked_vault(f"sneakers.Wren.pick_locks={it}")) for it in (15, 24, 25, 34)]
    assert np.abs(np.diff(chances)).max() < SLACK
    unforceable = clean(locked_vault("sneakers.Wren.pick_locks=24", "corridors.1.forceable=no"))
    assert unforceable < chances[1] + 0.02


def test_a_lock_is_picked_where_it_matters_and_forced_where_time_does():
    def tried(loaded):
        return {it.purpose for it in seen(plays(loaded, 5), events.TriedDoor)[:3]}

    careful = locked_vault("sneakers.Wren.pick_locks=15")
    assert describe_plan(careful).text.endswith("It picks the lock into c.")
    assert tried(careful) == {Purpose.PICK_LOCK}
    rushed = locked_vault("sneakers.Wren.pick_locks=2%", "minutes=8", "sentries.guard.deaf=yes")
    assert describe_plan(rushed).text.endswith("It forces the door into c.")
    assert tried(rushed) == {Purpose.FORCE_DOOR}


def test_removing_a_guard_from_the_castle_does_not_hurt():
    assert clean(sim.load("castle", ["sentries.wall guard=null"])) > clean("castle") - SLACK


@pytest.mark.parametrize("change", ["sentries.extra.at=porch", "lights.extra.at=porch"])
def test_more_in_the_porch_does_not_help(shared, change):
    manor = sim.load(shared / "cases/plans/manor.yaml")
    assert clean(manor.changed(change)) < clean(manor) + SLACK


def test_both_engines_play_the_chosen_plan():
    loaded = two_ways()
    assert planned_arrays(loaded).planned_walks != arrays_of(loaded).planned_walks
    assert_engines_agree(loaded, 20)


def test_plans_are_scored_alike_without_a_compiler(monkeypatch):
    loaded = two_ways()
    plan = planned_arrays(loaded).plan
    compiled = playouts.Playouts(Planner(loaded)).scores(plan, 12)
    monkeypatch.setattr(playouts, "can_compile", lambda: False)
    assert playouts.Playouts(Planner(loaded)).scores(plan, 12).tolist() == compiled.tolist()


def test_a_borrowed_plan_is_not_kept_for_the_variants_own_batches():
    variant, fresh = (two_ways("sentries.night watch.at=hall") for _ in range(2))
    planned_arrays(variant, like=two_ways())
    assert planned_arrays(variant).plan == planned_arrays(fresh).plan


def test_one_way_needs_no_playing_out(no_playouts):
    Run(row_of_rooms(sentries={"guard": {"at": "b"}})).finish()


def test_a_commanded_party_waits_for_no_plan(no_playouts):
    run = Run(two_ways(), commanded=True)
    run.restore(run.snapshot())
    assert run.minute == 0


def test_a_snapshot_survives_a_change_of_plan():
    loaded = two_ways()
    guessing, planned = Run(loaded, commanded=True), Run(loaded)
    for _ in range(3):
        guessing.step()
    planned.restore(state := guessing.snapshot())
    assert planned.snapshot() == state
    planned.finish()


def test_a_commanded_party_has_the_odds_of_the_best_plan():
    loaded = two_ways()
    odds = odds_from(Run(loaded, commanded=True), 2_000, seed=1)
    assert odds["unseen"] == pytest.approx(clean(loaded), abs=0.04)


def test_lines_that_wander_are_new_but_keep_to_the_same_rooms_and_doors():
    loaded = two_ways("rooms.yard.size=80x80", "rooms.vault.size=80x80")
    search = Search(playouts.Playouts(planner := Planner(loaded)))
    leg = search.itinerary(0, arrays_of(loaded).plan.parties[0]).goals[0]
    few, many = (other_lines(planner, leg.journey, leg.walk, most) for most in (3, 9))
    assert set(few) < set(many)
    assert {course_of(loaded.steps, it) for it in many} == {course_of(loaded.steps, leg.walk)}
