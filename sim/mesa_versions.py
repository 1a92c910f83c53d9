"""The differences between Mesa 3.3 and later versions, kept in one place."""

import inspect
from random import Random

import mesa
import networkx as nx
from mesa.discrete_space import Network

_TAKES_LAYOUT = "layout" in inspect.signature(Network.__init__).parameters


def make_network(graph: nx.Graph, random: Random) -> Network:
    """Without a layout, later versions run a slow and unseeded one. Earlier ones take none."""
    if not _TAKES_LAYOUT:
        return Network(graph, random=random)
    layout = {node: (square["x"], square["y"]) for node, square in graph.nodes(data=True)}
    return Network(graph, random=random, layout=layout)


def let_go(model: mesa.Model) -> None:
    """Mesa 3.3 counts agents in a table keyed by model, which would keep the model for ever."""
    getattr(mesa.Agent, "_ids", {}).pop(model, None)
