import networkx as nx
import pytest

from sim.errors import ScenarioError
from sim.rules.door_kinds import DoorKind
from tests.maps.importers.imported import Imported, dwellings, edge


def test_rooms_have_their_names_and_floors_are_levels():
    house = Imported(dwellings())
    assert house.rooms == ["hall", "kitchen", "hall 2", "room 1", "cellar"]
    assert [level[:2] for level in house.plan.levels] == [
        ("basement", -10),
        ("ground", 0),
        ("upper", 10),
    ]
    assert house.area["upper", 2, 1].name == "room 1"


def test_rooms_are_joined_only_by_doors_and_stairs():
    house = Imported(dwellings())
    assert house.stairways == {
        frozenset({(0, 0), ("upper", 0, 0)}),
        frozenset({(2, 1), ("basement", 2, 1)}),
    }
    assert sorted(house.kinds) == [DoorKind.OPEN, DoorKind.CLOSED, DoorKind.CLOSED, DoorKind.WINDOW]
    way = nx.shortest_path(house.walk(), house.entrance, (2, 1))
    assert way == [(1, 2), (1, 1), (1, 0), (2, 0), (2, 1)]


def test_a_null_door_is_no_wall_at_all():
    document = dwellings()
    document["floors"][0]["doors"].append({"edge": edge(1, 1, "e"), "type": "NULL"})
    assert Imported(document).walk(shut=list(DoorKind)).has_edge((1, 1), (2, 1))


def test_a_spiral_stair_joins_the_floors_from_the_ground_up():
    added = Imported(dwellings() | {"spiral": edge(2, 0, "e")}).stairways
    assert added - Imported(dwellings()).stairways == {frozenset({(2, 0), ("upper", 2, 0)})}


def test_an_exit_in_an_inner_wall_is_refused():
    with pytest.raises(ScenarioError, match="exit is not in an outer wall"):
        Imported(dwellings() | {"exit": edge(0, 0, "e")})


def test_a_path_runs_round_the_house_to_its_windows():
    house = Imported(dwellings())
    assert nx.has_path(house.walk(shut=list(DoorKind)), house.entrance, (0, -1))
    assert not house.walk().has_edge((0, -1), (0, 0))
