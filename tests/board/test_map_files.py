"""What a map file brings is moved, changed and removed like anything that was typed."""

import json

import pytest

from sim.board.things import things_in
from sim.board.views.floor import floor_of
from sim.errors import FootpadError
from sim.rules.conditions import Light
from sim.rules.door_kinds import DoorKind
from tests.board.boards import battle_map
from tests.board.table import Table, box, spot

WEST, EAST = ("rooms", "room 1"), ("rooms", "room 2")
REDRAWN = "All the walls of this level are now drawn along the grid."
TWO_FLOORS = """\
levels: {ground: {map: den.dd2vtt}, upper: {map: den.dd2vtt}}
corridors: [{from: "ground 9,2", to: "upper 9,2"}]
"""


@pytest.fixture
def den(tmp_path):
    """Opens two rooms of 5 by 6 squares, side by side from 1,1, each with a lamp."""

    def den(text="map: den.dd2vtt\n", **changes):
        data = json.loads(battle_map()) | changes
        (tmp_path / "den.dd2vtt").write_text(json.dumps(data), encoding="utf-8")
        return Table(text, tmp_path)

    return den


def is_all_joined(table):
    return len(set(table.snapshot.playable().steps.part)) == 1


def test_a_room_is_renamed_with_what_refers_to_it_and_nothing_else(den):
    table = den(TWO_FLOORS + "garrison: heavy\nsentries: {cook: room 1, maid: 'upper room 1 2,2'}")
    before = table.snapshot.playable()
    table.set("rooms", "upper room 1", name="attic")
    table.set("rooms", "attic", light="dim", name="garret")
    after = table.snapshot.playable()
    assert [it.stops for it in after.sentries] == [it.stops for it in before.sentries]
    assert table.snapshot.typed("sentries", "maid", "at") == "garret 2,2" and not table.said
    assert table.square(4, 4, 1).light == Light.DIM and "upper room 1" not in table.floors()
    with pytest.raises(FootpadError, match="is taken"):
        table.set("rooms", "garret", name="room 2")
    table.set("rooms", "garret", name="upper room 1")
    assert table.snapshot.typed("rooms") == {"upper room 1": {"light": "dim"}}


def test_a_renamed_room_can_be_removed(den):
    table = den()
    table.set(*EAST, name="vault")
    table.do("remove", path=("rooms", "vault"))
    assert (0, 8, 3) not in table.snapshot.playable().plan.square_at


def test_a_level_is_renamed_with_the_rooms_that_are_called_after_it(den):
    table = den(TWO_FLOORS + "sentries: {maid: 'upper room 1 2,2'}\ngoal: upper room 2")
    table.set("rooms", "upper room 1", light="dim")
    table.set("rooms", "upper room 2", name="upper hall")
    table.do("remove", path=("lights", "upper lamp 1"))
    before = table.snapshot.playable()
    table.set("levels", "upper", name="loft")
    after = table.snapshot.playable()
    assert (after.plan.squares, after.sentries[0].stops) == (
        before.plan.squares,
        before.sentries[0].stops,
    )
    assert {"loft room 1", "upper hall"} < table.floors().keys()


@pytest.mark.parametrize(("x", "y", "passages"), [(6, 3, 0), (9, 2, 1)])
def test_a_room_moves_with_its_lamp_and_its_guard_and_keeps_its_locked_door(den, x, y, passages):
    table = den("map: den.dd2vtt\nsentries: {cook: '8,2'}\n")
    door = next(it.path for it in floor_of(table.snapshot).doors if it.centre["x"] == 6)
    table.set(*door, door="locked", key="cook")
    west, corridors = table.floors()["room 1"], len(table.floors(rooms=False))
    table.do("reshape", path=EAST, box=box(x, y, 5, 6))
    assert table.floors()["room 2"] == {(0, x + a, y + b) for a in range(5) for b in range(6)}
    assert table.where(("sentries", "cook")) == spot(x + 2, y + 1)
    assert [table.square(x + 3, y + it).light for it in (0, 4)] == [Light.DARK, Light.BRIGHT]
    assert [it.key for it in table.plan.doors if it.kind == DoorKind.LOCKED] == ["cook"]
    assert len(table.floors(rooms=False)) == corridors + passages and is_all_joined(table)
    assert table.floors()["room 1"] == west and table.said == REDRAWN


@pytest.fixture
def double_door(den):
    """The den, with a door two squares wide between its rooms."""
    data = json.loads(battle_map())
    data["line_of_sight"][2][0]["y"] = data["portals"][0]["bounds"][1]["y"] = 5
    data["portals"][0]["position"]["y"] = 4
    table = den(**data)
    return table, next(it.path for it in floor_of(table.snapshot).doors if it.centre["x"] == 6)


def test_a_move_says_once_that_it_redraws_the_walls_and_narrows_a_door(double_door):
    table, _ = double_door
    table.do("reshape", path=EAST, box=box(9, 2, 5, 6))
    assert table.said == f"{REDRAWN} The ways into room 2 are now narrower."
    table.do("reshape", path=EAST, box=box(10, 2, 5, 6))
    assert not table.said


def test_a_wide_door_that_is_moved_leaves_a_wall_drawn_and_is_said_to_be_narrower(double_door):
    table, door = double_door
    walls = set(table.plan.levels[0].walls)
    table.do("move door", path=door, at=spot(5, 1), exact={"x": 5.9, "y": 1.5})
    assert set(table.plan.levels[0].walls) - walls == {((6, 3), (6, 4)), ((6, 4), (6, 5))}
    assert table.said == "It is now one square wide."


def test_a_removed_room_whose_walls_stay_is_said_to_be_rock(den):
    table = den()
    table.do("remove", path=EAST)
    assert "room 2 is now solid rock" in table.said


def test_one_file_on_two_levels_keeps_the_way_in_on_the_ground(den):
    assert den(TWO_FLOORS).where(("signs", "entrance")) == den().where(("signs", "entrance"))
    assert den().where(("signs", "entrance"))


def test_a_room_is_resized_and_added_to_after_it_has_moved(den):
    table = den()
    table.do("reshape", path=EAST, box=box(6, 2, 5, 6))
    lamps = [table.plan.squares[it.square].cell for it in table.plan.lamps]
    table.do("reshape", path=EAST, box=box(8, 0, 6, 8))
    table.draw(13, 7, 3, 1)
    grown = {(0, x, y) for x in range(8, 14) for y in range(8)} | {(0, 14, 7), (0, 15, 7)}
    assert table.floors()["room 2"] == grown and is_all_joined(table)
    assert [table.plan.squares[it.square].cell for it in table.plan.lamps] == lamps
    with pytest.raises(FootpadError, match="would cover room 1"):
        table.do("reshape", path=EAST, box=box(4, 0, 8, 8))


def test_a_room_that_is_resized_keeps_a_door_that_it_still_reaches(den):
    table = den()
    doors = floor_of(table.snapshot).doors
    table.set(*EAST, size="5x15")
    assert len(table.floors()["room 2"]) == 3 and floor_of(table.snapshot).doors == doors


def test_the_stairs_of_a_room_that_has_moved_can_still_be_removed(shared):
    house = Table(f"map: {shared / 'maps/more/dwellings/two_floors.json'}")
    (landing,) = (it for it in floor_of(house.snapshot).areas if it.name == "stairhall")
    house.do("reshape", path=landing.path, box=landing.box | {"y": landing.box["y"] + 3})
    (stairs,) = (it for it in things_in(house.snapshot).values() if it.kind == "stair")
    assert is_all_joined(house) and stairs.is_supplied
    house.do("remove", path=stairs.path)
    assert not house.plan.stairways


def test_the_way_in_is_moved_to_a_yard_and_the_start_goes_with_it_but_not_the_goal(den):
    table, sign = den(), ("signs", "entrance")
    goal = table.where(("goal", 0))
    table.draw(11, 1, 3, 3)
    table.door(10.9, 2.5, "closed")
    table.do("move", path=sign, to=spot(13, 1))
    assert table.where(sign) == table.where(("start",)) == spot(13, 1)
    assert table.where(("goal", 0)) == goal and table.said == "That also moved the start."
    table.do("remove", path=sign)
    assert not table.snapshot.playable().plan.stairs


def test_a_lamp_that_casts_no_shadows_still_does_not_when_it_is_moved(den):
    table = den(lights=[{"position": {"x": 2.5, "y": 2.5}, "range": 2, "shadows": False}])
    table.do("move", path=("lights", "lamp 1"), to=spot(5, 6))
    assert table.square(6, 6).light == Light.BRIGHT


def test_the_lamp_of_a_post_follows_its_guard_until_it_is_moved_or_removed(den):
    table = den("map: den.dd2vtt\nsentries: {cook: '2,2', maid: '9,2'}", lights=[])
    cook, lamp = ("sentries", "cook"), ("lights", "cook's lamp")
    table.do("move", path=cook, to=spot(3, 3))
    assert table.where(lamp) == spot(3, 3) and not table.said
    table.do("move", path=lamp, to=spot(1, 6))
    table.do("move", path=cook, to=spot(5, 1))
    table.do("remove", path=("lights", "maid's lamp"))
    table.set("sentries", "maid", name="Tilda")
    assert [table.plan.squares[it.square].cell for it in table.plan.lamps] == [(1, 6)]
    assert table.square(9, 2).light == Light.DARK


@pytest.mark.parametrize(
    ("keys", "said"),
    [
        ("rooms: {vault: {was: room 9}}", "no room called 'room 9'"),
        ("rooms: {vault: {was: room 2}, den: {was: room 2}}", "vault was room 2 too"),
        ("rooms: {room 1: {was: room 2}}", "The map has a room called 'room 1'"),
        ("rooms: {room 2: {at: '4,1'}}", "room 2 and room 1 both cover square 4,1"),
        ("signs: {exit: room 2}", "no sign called 'exit'"),
        ("signs: {entrance: room 2}\ncorridors: [entrance to room 2]", "A corridor ends at"),
    ],
)
def test_a_change_that_cannot_be_made_to_the_file_is_named(den, keys, said):
    (problem,) = den(f"map: den.dd2vtt\n{keys}").snapshot.build.problems
    assert said in problem.cause
