import networkx as nx
import pytest

from sim.rules.conditions import Terrain
from sim.rules.door_kinds import DoorKind
from tests.maps.importers.imported import Imported, watabou


@pytest.mark.parametrize(
    ("door_type", "kinds"),
    [(0, ""), (1, "CLOSED"), (2, "OPEN"), (4, "BARS"), (5, "LOCKED"), (6, "SECRET"), (7, "STUCK")],
)
def test_door_kinds(door_type, kinds):
    assert [kind.name for kind in Imported(watabou(door_type)).kinds] == kinds.split()


def test_a_door_of_a_later_version_is_closed_and_says_so():
    cellar = Imported(watabou(12))
    assert cellar.kinds == [DoorKind.CLOSED]
    assert "Doors of an unknown kind are closed." in cellar.plan.assumed


def test_no_step_cuts_a_corner_or_passes_by_a_door():
    cellar = Imported(watabou())
    assert set(cellar.walk()[4, 0]) == {(3, 0), (5, 0)}
    assert cellar.walk().degree[2, 0] == 8
    assert not nx.has_path(cellar.walk(shut=[DoorKind.CLOSED]), (0, 0), (6, 0))


def test_rooms_keep_the_numbers_of_their_notes():
    cellar = Imported(watabou())
    assert (cellar.area[6, 0].name, cellar.area[6, 0].note) == ("room 4", "A chest.")
    assert cellar.area[2, 0].name == "room 5"
    assert cellar.plan.areas[cellar.plan.final_room].name == "room 4"
    assert not cellar.area[4, 0].is_room


def test_water_is_noisy_and_a_column_covers_the_four_squares_around_it():
    terrain = {cell: s.terrain for cell, s in Imported(watabou()).square.items() if s.terrain}
    assert terrain == {
        **dict.fromkeys([(1, -1), (2, -1), (2, 0)], Terrain.COVER),
        (1, 0): Terrain.COVER | Terrain.NOISY,
        (7, 1): Terrain.NOISY,
    }


def test_stairs_on_a_door_leave_it_passable():
    document = watabou(4)
    document["doors"].append({"x": 4, "y": 0, "dir": {"x": 0, "y": 1}, "type": 8})
    cellar = Imported(document)
    assert cellar.kinds == [DoorKind.BARS]
    assert cellar.stairs == {"entrance": (0, 0), "stairs down": (4, 0)}
    assert nx.is_connected(cellar.walk())


def test_doors_side_by_side_are_not_joined():
    document = watabou()
    document["rects"].append({"x": 4, "y": 1, "w": 1, "h": 1})
    document["doors"].append({"x": 4, "y": 1, "dir": {"x": -1, "y": 0}, "type": 6})
    assert set(Imported(document).walk()[4, 1]) == {(3, 1), (5, 1)}
