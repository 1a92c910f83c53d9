"""The baseline: plain Mesa, with agents that only wander and roll dice."""

import time

import mesa
import networkx as nx
from mesa.discrete_space import CellAgent

from sim.mesa_versions import make_network

MINUTES = 5_000


class Wanderer(CellAgent):
    def step(self):
        for _ in range(6):
            self.cell = self.cell.neighborhood.select_random_cell()
        self.rolled = self.random.randint(1, 6) + self.random.randint(1, 6)


class Wandering(mesa.Model):
    def __init__(self):
        super().__init__(rng=1)
        graph = nx.grid_2d_graph(20, 30)
        nx.set_node_attributes(graph, {(x, y): {"x": x, "y": y} for x, y in graph})
        self.grid = make_network(nx.convert_node_labels_to_integers(graph), self.random)
        for _ in range(16):
            Wanderer(self).cell = self.grid.all_cells.select_random_cell()

    def step(self):
        self.agents.do("step")


def minutes_a_second():
    model = Wandering()
    began = time.perf_counter()
    for _ in range(MINUTES):
        model.step()
    return MINUTES / (time.perf_counter() - began)
