"""The Mesa model, as users step and subclass it."""

import mesa
import networkx as nx
import pytest

import sim
from tests.helpers import play, row_of_rooms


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
    return type("Custom", (sim.Infiltration,), {"sneaker_class": kind})(loaded)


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
