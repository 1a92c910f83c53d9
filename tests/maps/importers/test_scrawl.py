import networkx as nx
import pytest

from sim.rules.conditions import Light
from sim.rules.door_kinds import DoorKind
from tests.maps.importers.imported import (
    TWO_ROOMS,
    Imported,
    encode,
    old_scrawl,
    rectangle,
    scrawl,
    zipped,
)

WEST, PASSAGE, EAST = TWO_ROOMS
FLOOR = {(x, y) for x in (1, 2, 3, 7, 8, 9) for y in (1, 2, 3)} | {(4, 2), (5, 2), (6, 2)}


def text(content, x, y, **more):
    return {
        "type": "TEXT",
        "content": content,
        "transform": [0.01, 0, 0, 0.01, 10 * x, 10 * y],
    } | more


def door_cells(cave):
    return [{cave.cells[square] for square in door.links[0]} for door in cave.plan.doors]


def test_the_shapes_are_the_floor_and_a_moved_door_is_where_it_was_moved_to():
    cave = Imported(zipped(encode(scrawl())))
    assert (cave.floor, door_cells(cave)) == (FLOOR, [{(4, 2), (5, 2)}])


def test_the_old_format_cuts_its_doors_out_of_the_floor():
    halves = rectangle(4, 2, 4.83, 3), rectangle(5.17, 2, 7, 3)
    stubs = rectangle(4.831, 2, 5.169, 2.2), rectangle(4.831, 2.802, 5.169, 3)
    cave = Imported(
        old_scrawl([WEST, EAST, *halves, *stubs, rectangle(4.831, 2.201, 5.169, 2.801)])
    )
    assert (cave.floor, door_cells(cave)) == (FLOOR, [{(4, 2), (5, 2)}])


def test_a_thin_wall_parts_a_room_and_an_island_is_in_doubt():
    cave = Imported(scrawl([*TWO_ROOMS, rectangle(1, 6, 3, 8)], [[[80, 10], [80, 40]]]))
    assert cave.floor == {(x, y) for x, y in FLOOR if x < 8}
    assert cave.doubtful == (FLOOR - cave.floor) | {(1, 6), (2, 6), (1, 7), (2, 7)}


@pytest.mark.parametrize("top", [1.6, 1.75, 2.0, 2.2, 2.55])
def test_a_narrow_passage_is_not_lost_between_the_centres_of_squares(top):
    cave = Imported(old_scrawl([WEST, rectangle(4, top, 7, top + 0.6), EAST]))
    assert nx.has_path(cave.walk(), (1, 1), (9, 3))


def test_texts_name_rooms_and_the_way_in():
    texts = {
        "a": text("Vault", 8, 2),
        "b": text("Altar", 9.2, 3.2),
        "c": text("Main entrance", 0, 3),
        "d": text("Hidden", 2, 2, visible=False),
        "e": text("The floor here is covered in a thick layer of dust.", 1.2, 1.2),
    }
    cave = Imported(scrawl(**texts))
    assert (cave.rooms, cave.stairs) == (["room 1", "Vault"], {"Main entrance": (1, 3)})
    assert (cave.entrance, cave.cells[cave.plan.landmarks["Altar"]]) == ((1, 3), (9, 3))
    assert cave.area[2, 2].note.endswith("layer of dust.")


def test_a_numbered_text_takes_its_number_from_any_other_room():
    cave = Imported(scrawl(a=text("1", 8, 2)))
    assert cave.area[8, 2].name == "room 1" != cave.area[2, 2].name


def test_a_door_in_an_outer_wall_is_the_way_in():
    cave = Imported(scrawl([rectangle(1, 1, 5, 4)]))
    assert (cave.entrance, cave.kinds) == ((5, 2), [DoorKind.CLOSED])


def test_lights_count_only_on_a_page_with_lighting():
    torch = {"type": "LIGHT", "transform": [1, 0, 0, 1, 15, 15], "variant": "torch"}
    document = scrawl(torch=torch | {"config": {"torch": {"radius": 20}}})
    assert Imported(document).square[1, 1].light is None
    document["state"]["document"]["nodes"]["page"]["lighting"] = {"enabled": True}
    cave = Imported(document)
    assert [cave.square[x, 1].light for x in (1, 3, 8)] == [Light.BRIGHT, Light.DIM, Light.DARK]


def test_a_rough_passage_between_two_lines_of_centres_is_not_cut():
    sides = [[[10 * x, 10 * y + (-1) ** x / 4] for x in range(4, 8)] for y in (1.5, 2.5)]
    cave = Imported(scrawl([WEST, [sides[0] + sides[1][::-1]], EAST]))
    assert nx.has_path(cave.walk(), (1, 1), (9, 3))
