import pickle

import networkx as nx
import pytest

import sim


@pytest.mark.parametrize("which", ["graph", "room_graph"])
def test_a_graph_comes_back_whole_from_graphml(which, tmp_path):
    graph = getattr(sim.load("castle"), which)
    nx.write_graphml(graph, tmp_path / "map.graphml")
    back = nx.read_graphml(tmp_path / "map.graphml", node_type=type(next(iter(graph))))
    assert dict(back.nodes(data=True)) == dict(graph.nodes(data=True))
    assert all(back.edges[a, b] == facts for a, b, facts in graph.edges(data=True))


def test_a_graph_refuses_edits_but_its_copy_takes_them():
    graph = sim.load("first").graph
    edge = next(iter(graph.edges))
    for edit in (
        lambda it: it.nodes[0].update(light="dark"),
        lambda it: nx.set_edge_attributes(it, "locked", "door"),
        lambda it: it.remove_edge(*edge),
    ):
        for frozen in (graph, pickle.loads(pickle.dumps(graph))):
            with pytest.raises(nx.NetworkXError):
                edit(frozen)
        edit(graph.copy())


def test_each_node_has_a_place_of_its_own():
    graph = sim.load("castle").graph
    places = {(it["level"], it["x"], it["y"]) for _, it in graph.nodes(data=True)}
    assert len(places) == len(graph)
    assert len({level for level, _, _ in places}) == 3


def test_the_graph_of_rooms():
    graph = sim.loads(
        "rooms: [yard, hall, vault]\n"
        "corridors: [{from: yard, to: hall, length: 20, name: drive, door: shut}, hall to vault]"
    ).room_graph
    assert nx.shortest_path(graph, "yard", "vault") == ["yard", "drive", "hall", "vault"]
    assert graph.edges["drive", "hall"]["door"] == "closed"
    assert (graph.nodes["drive"]["room"], graph.nodes["drive"]["squares"]) == (False, 2)
