import networkx as nx
import pytest

from sim.errors import ScenarioError
from sim.rules.conditions import Light
from sim.rules.door_kinds import DoorKind
from tests.maps.importers.imported import TSV, Imported, donjon


@pytest.mark.parametrize(
    ("bit", "desc", "kind"),
    [
        ("arch", "Archway", DoorKind.OPEN),
        ("door", "Unlocked Iron Door", DoorKind.CLOSED),
        ("door", "Wooden Door (stuck)", DoorKind.STUCK),
        ("locked", "", DoorKind.LOCKED),
        ("trapped", "Trapped and Unlocked Door", DoorKind.CLOSED),
        ("trapped", "Trapped and Locked Door", DoorKind.LOCKED),
        ("secret", "Secret Stuck Door", DoorKind.SECRET),
        ("portcullis", "Iron Portcullis", DoorKind.BARS),
    ],
)
def test_door_kinds_come_from_the_cell_and_its_description(bit, desc, kind):
    assert Imported(donjon(bit, desc)).kinds == [kind]


@pytest.mark.parametrize("state", ["Stuck", "Locked", "Unlocked"])
def test_a_secret_door_can_be_stuck_or_locked_too(state):
    (door,) = Imported(donjon("secret", f"Secret {state} Door")).plan.doors
    assert (door.kind, door.once_found.name) == (
        DoorKind.SECRET,
        state.replace("Unlocked", "Closed").upper(),
    )


@pytest.mark.parametrize(
    ("prose", "inhabitants"),
    [
        ("", ()),
        ("Ogre and 3 x Orc", (("Ogre", 1), ("Orc", 3))),
        ("2 x Imp, 11 x Rat and 1 x Bat", (("Imp", 2), ("Rat", 11), ("Bat", 1))),
        ("2 x Dragon (red and young, 3 x size)", (("Dragon", 2),)),
        ("4 x Beetle, Fire", (("Beetle, Fire", 4),)),
    ],
)
def test_inhabitants(prose, inhabitants):
    assert Imported(donjon(inhabited=prose)).area[2, 2].inhabitants == inhabitants


@pytest.mark.parametrize(
    ("prose", "room", "corridor"),
    [
        ("Average (lamps)", Light.NORMAL, Light.DIM),
        ("Dark", Light.DARK, Light.DARK),
        ("", None, None),
    ],
)
def test_light(prose, room, corridor):
    den = Imported(donjon(light=prose))
    assert (den.square[2, 2].light, den.square[6, 3].light) == (room, corridor)


def test_rooms_the_way_in_and_sealed_scraps():
    den = Imported(donjon())
    assert (den.area[3, 3].name, den.area[3, 3].note) == ("room 7", "A well.")
    assert den.stairs == {"east entrance": den.entrance} == {"east entrance": (7, 3)}
    assert set(den.cells) - den.floor == {(6, 1)}


def test_doors_that_disagree_with_the_cells_are_refused():
    with pytest.raises(ScenarioError, match="row 2, column 3 is not among the cells"):
        Imported({**donjon(), "settings": {}})


def test_a_table_gives_rooms_doors_and_stairs():
    den = Imported(TSV)
    assert [den.area[x, 1].name for x in (1, 4)] == ["room 1", "room 2"]
    assert sorted(den.kinds) == [DoorKind.CLOSED, DoorKind.BARS, DoorKind.SECRET]
    assert den.stairs == {"stairs up": den.entrance} == {"stairs up": (6, 4)}
    assert nx.number_connected_components(den.walk(shut=list(DoorKind))) == 3


@pytest.mark.parametrize(
    "saved",
    [
        TSV.replace("\n", "\r\n").encode(),
        TSV.replace("\n", "\r\r\n").encode(),
        TSV.replace("\n", "\r\r\n", 2).encode(),
        TSV.replace("\n", "\r\n\r\n").encode(),
        TSV.replace("\n", "\r").encode(),
        TSV.replace("\t", ",").encode("utf-8-sig"),
        TSV.replace("\t", ";").replace("F", '"F"').encode(),
        TSV.lower().encode(),
        "\n".join(row.rstrip() for row in TSV.split("\n")).encode(),
    ],
)
def test_a_table_saved_again_is_the_same_map(saved):
    assert Imported(saved).plan == Imported(TSV).plan


@pytest.mark.parametrize("cell", ["DX", "F F"])
def test_an_unknown_cell_is_named_with_its_place(cell):
    with pytest.raises(ScenarioError, match=r"line 3: '.+' in column 4"):
        Imported(TSV.replace("DL", cell))


def test_a_long_maze_is_named_in_stretches():
    maze = Imported("\t".join("F" * 95))
    sizes = [list(maze.area.values()).count(area) for area in maze.plan.areas]
    assert sizes == [5] + [10] * 9


def test_a_table_that_stops_at_a_door_says_so():
    warning = "Some doors open on rock, so a part of the file may be missing."
    assert warning in Imported(TSV.rsplit("\n", 2)[0]).plan.assumed
    assert warning not in Imported(TSV).plan.assumed
