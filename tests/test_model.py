"""The Mesa model, as users step and subclass it."""

import copy
import pickle

import mesa
import networkx as nx
import numpy as np
import pytest
from mesa.discrete_space import CellAgent

import sim
from sim.engine import events
from tests.helpers import agrees, play, row_of_rooms, seen


def test_agents_stand_in_the_cells_of_a_network():
    model = sim.Infiltration(sim.load("keep"))
    model.step()
    assert isinstance(model, mesa.Model)
    assert len(model.agents_by_type[sim.Sneaker]) == 2
    assert all(agent in model.grid[agent.square].agents for agent in model.agents)


def test_the_data_collector_has_a_row_a_minute():
    model = play(sim.load("first"))
    collected = model.datacollector.get_model_vars_dataframe()
    assert collected["minute"].tolist() == list(range(1, model.minute + 1))
    assert set(model.datacollector.get_agent_vars_dataframe()["name"]) == {"Wren", "porter"}


def with_sneakers(kind, loaded):
    return type("Custom", (sim.Infiltration,), {"sneaker_class": kind})(loaded, record=True)


def test_a_subclass_decides_for_itself():
    class Sprinter(sim.Sneaker):
        def decide(self):
            loaded = self.model.scenario_played
            way = nx.shortest_path(loaded.graph, self.square, loaded.plan.areas[2].middle)
            self.walk(way[1:], hurry=True)

    model = with_sneakers(Sprinter, row_of_rooms())
    while model.running:
        model.step()
    assert (model.outcome, model.minute) == ("clean", 2)
    assert play(row_of_rooms()).minute == 3


def test_a_subclass_cannot_walk_through_rock():
    class Ghost(sim.Sneaker):
        def decide(self):
            self.walk([self.model.scenario_played.plan.areas[2].middle])

    with pytest.raises(ValueError, match="not one step"):
        with_sneakers(Ghost, row_of_rooms()).step()


def test_stepping_a_finished_run_changes_nothing():
    model = play(row_of_rooms())
    model.step()
    assert (model.minute, model.outcome) == (3, "clean")


def guarded(*overrides):
    """A guard whom nobody gets past: he stands in the only corridor."""
    sentries = {"guard": {"at": "lane", "holds_post": True}}
    corridors = [{"from": "a", "to": "b", "length": 60, "name": "lane"}, "b to c"]
    return row_of_rooms(*overrides, sentries=sentries, corridors=corridors, rules="2d6")


def finished(model):
    model.run_model()
    return model


def test_a_removed_sentry_finds_nobody():
    assert finished(sim.Infiltration(guarded(), seed=1)).outcome != "clean"
    model = sim.Infiltration(guarded(), seed=1)
    model.sentries[0].remove()
    assert finished(model).outcome == "clean"
    assert model.sentries[0].cell is None


def test_a_removed_sneaker_is_out_of_the_run():
    model = sim.Infiltration(row_of_rooms())
    model.sneakers[0].remove()
    assert (finished(model).outcome, model.minute) == ("fled", 0)


def test_a_moved_figure_stays_moved():
    model = sim.Infiltration(guarded("sentries.guard.holds_post=no", "goal={wait: 3}"), seed=1)
    far = model.scenario_played.plan.areas[2].middle
    model.sentries[0].move_to(model.grid[far])
    model.sneakers[0].move_to(model.grid[0])
    model.step()
    assert (model.sentries[0].square, model.sentries[0].cell) == (far, model.grid[far])
    assert model.sneakers[0].square == 0


def test_an_overridden_step_is_called():
    class Idler(sim.Sneaker):
        def step(self):
            self.minutes_idled = self.model.minute

    model = finished(with_sneakers(Idler, row_of_rooms("minutes=5")))
    assert (model.outcome, model.sneakers[0].minutes_idled) == ("timeout", 5)


def test_an_agent_of_another_kind_is_stepped_and_has_its_own_id():
    class Cat(CellAgent):
        def step(self):
            self.cell = self.model.grid[self.model.minute]

    model = sim.Infiltration(row_of_rooms(), seed=1)
    cat = Cat(model)
    assert cat.cell is None
    assert finished(model).outcome == "clean"
    assert cat.cell.coordinate == 3
    assert sorted(agent.unique_id for agent in model.agents) == [1, 2]


def test_batch_run_plays_different_runs_and_collects_outcomes():
    rows = mesa.batch_run(
        sim.Infiltration, {"scenario": "first", "run": range(4)}, display_progress=False
    )
    expected = sim.simulate(sim.load("first"), 4).runs["outcome"]
    assert {row["run"]: row["outcome"] for row in rows} == dict(expected)
    assert len({sim.Infiltration("first").batch_seed for _ in range(6)}) == 6


def test_rng_fixes_the_run():
    seeds = [sim.Infiltration("first", rng=rng).batch_seed for rng in (5, 5, 6)]
    assert seeds[0] == seeds[1] != seeds[2]


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda it: pickle.loads(pickle.dumps(it))])
def test_a_copy_goes_on_alone_to_the_same_end(clone):
    model = sim.Infiltration("keep", run=3, record=True)
    model.step()
    twin = finished(clone(model))
    assert model.minute == 1
    assert finished(model).events == twin.events


def test_simulate_runs_a_subclass_that_gives_its_own_orders():
    class Burglar(sim.Sneaker):
        def decide(self):
            if self.current_goal.task == "steal" and self.current_goal.has_arrived:
                self.steal()
            else:
                self.walk_to_goal(hurry=True)

    class Burglary(sim.Infiltration):
        sneaker_class = Burglar

    loaded = row_of_rooms("goal={steal: c, minutes: 2}")
    assert sim.simulate(loaded, 2, model=Burglary).runs["minutes"].tolist() == [4, 4]
    assert sim.simulate(loaded, 2).runs["minutes"].tolist() == [5, 5]


@pytest.mark.parametrize(
    ("order", "event"), [("watch", events.Studied), ("distract", events.Deceived)]
)
def test_a_subclass_can_use_its_skills(order, event):
    class Skilled(sim.Sneaker):
        def decide(self):
            getattr(self, order)(self.model.sentries[0])

    loaded = guarded("sneakers.Wren.insight=50", "sneakers.Wren.deception=50")
    model = with_sneakers(Skilled, loaded)
    model.step()
    assert len(seen(model, event)) == 1


def test_the_odds_fall_with_each_failed_try_at_a_lock_as_they_should():
    """Each minute brings one try at 30%, and the minute after it opens is needed to go in."""
    door = [{"from": "a", "to": "c", "door": "locked", "forceable": False}, "a to b"]
    loaded = row_of_rooms("sneakers.Wren.pick_locks=30", size="10x10", corridors=door, minutes=4)
    model = sim.Infiltration(loaded, run=int(sim.simulate(loaded, 50).runs["done"].idxmin()))
    for tries_left in (3, 2, 1, 0):
        assert agrees(model.odds(4_000)["done"], 1 - 0.7**tries_left, 4_000)
        model.step()
    assert model.odds() == {"unseen": 0, "no_alarm": 0, "done": 0}


@pytest.mark.parametrize("changes", [[], ["knows_map=no"]])
def test_the_odds_at_any_minute_average_to_those_of_the_batch(changes):
    loaded = sim.load("keep", changes)
    expected = sim.simulate(loaded, seed=5).summary["chances"]
    models = [sim.Infiltration(loaded, run=run) for run in range(60)]
    for minute in (0, 10):
        for model in models:
            while model.running and model.minute < minute:
                model.step()
        odds = [model.odds(100, seed=100 + model.run_number) for model in models]
        for key, chance in expected.items():
            own = np.array([it[key] for it in odds])
            spread = max(own.std(), 0.1)  # so few runs may all have missed a rare disaster
            assert abs(own.mean() - chance) < 0.01 + 3.5 * spread / np.sqrt(len(own))


def test_played_on_with_its_own_dice_a_copy_ends_as_the_model_does():
    """Run 0 of a seed is the model's own run, so this compares the engines from each minute."""
    endings = set()
    for seed in range(12):
        model, foretold = sim.Infiltration("toll-keep" if seed % 2 else "heist", seed=seed), []
        while model.running:
            foretold.append(model.odds(1, seed))
            model.step()
        ending = {"unseen": model.outcome == "clean", "done": model.outcome in ("clean", "spotted")}
        assert all(it == model.odds(1) and it.items() >= ending.items() for it in foretold)
        endings.add(model.outcome)
    assert len(endings) > 2


def test_asking_the_odds_leaves_the_model_alone_and_takes_in_what_was_done_to_it():
    model = sim.Infiltration(guarded(), seed=1)
    before = model.run.snapshot()
    assert model.odds(200)["unseen"] == 0 and model.run.snapshot() == before
    model.sentries[0].remove()
    assert model.odds(200) == {"unseen": 1, "no_alarm": 1, "done": 1}


def test_the_odds_cannot_be_asked_in_the_middle_of_a_minute():
    class Gambler(sim.Sneaker):
        def decide(self):
            self.model.odds()

    with pytest.raises(RuntimeError, match="between minutes"):
        with_sneakers(Gambler, row_of_rooms()).step()


@pytest.mark.parametrize(
    ("changes", "sneakers_sense", "sentrys_sense"),
    [
        ([], "sees", "sees"),
        (["light=dark"], "hears", "hears"),
        (["light=dark", "sentries.guard.darkvision=yes"], "hears", "sees"),
        (["sentries.guard.facing=east"], "sees", "hears"),
        (["sentries.guard.at=c", "light=dark"], None, None),
    ],
)
def test_an_agent_can_ask_whom_it_sees_and_hears(changes, sneakers_sense, sentrys_sense):
    """They stand 20 ft apart in one room, with the guard to the east."""
    loaded = row_of_rooms(*changes, start="a 1,2", sentries={"guard": {"at": "a 3,2"}})
    model = sim.Infiltration(loaded)
    (wren,), (guard,) = model.sneakers, model.sentries
    for sense in ("sees", "hears"):
        assert getattr(wren, sense)() == ([guard] if sense == sneakers_sense else [])
        assert getattr(guard, sense)() == ([wren] if sense == sentrys_sense else [])


def test_states_are_enums_and_can_be_set_by_them():
    model = sim.Infiltration(row_of_rooms(sentries={"guard": {"at": "c"}}), seed=1)
    (wren,), (guard,) = model.sneakers, model.sentries
    assert guard.mode is sim.Mode.ON_DUTY and wren.status is sim.Status.HIDDEN
    guard.alertness = sim.Alertness.ASLEEP
    model.step()
    assert guard.alertness is sim.Alertness.ASLEEP
