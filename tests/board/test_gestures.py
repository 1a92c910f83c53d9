"""What each gesture does to a dungeon."""

import json
import random
from collections import Counter

import pytest

import sim
from sim.board.opening import blank
from sim.board.views.floor import floor_of
from sim.board.views.forms import form_of
from sim.board.views.listing import entries_of
from sim.board.views.tokens import tokens_of
from sim.board.views.warnings import doubts_about, problems_of
from sim.errors import FootpadError
from sim.rules.conditions import Light, Terrain
from sim.rules.door_kinds import DoorKind
from sim.scenario.bundled import bundled_scenarios
from tests.board.boards import INN, battle_map
from tests.board.table import Table, box, spot

HALL, COOK = ("rooms", "hall"), ("sentries", "cook")


def test_a_blank_grid_becomes_a_dungeon_of_two_levels():
    table = Table(blank().text)
    assert "no rooms" in problems_of(table.snapshot)[0].words
    table.draw(0, 0, 3, 3)
    table.draw(8, 6, 4, 2)
    table.do("level")
    table.draw(9, 6, 2, 2, level=1)
    table.do("corridor", corners=[spot(1, 1), spot(5, 1), spot(5, 7), spot(9, 7)])
    table.do("corridor", corners=[spot(10, 7), spot(10, 7, 1)])
    table.do("place", kind="goal", at=spot(9, 6, 1))
    drawn = {(0, x, 1) for x in (3, 4)} | {(0, 5, y) for y in range(1, 8)} | {(0, 6, 7), (0, 7, 7)}
    assert list(table.floors(rooms=False).values()) == [drawn]
    scenario = sim.loads(table.snapshot.document.text)
    assert scenario.plan.squares[scenario.sneakers[0].orders.goals[0].square].position == (1, 9, 6)


def test_a_corridor_joins_what_it_crosses():
    table = Table()
    table.draw(2, 8, 2, 2)
    table.draw(14, 8, 2, 2)
    table.do("corridor", corners=[spot(3, 8), spot(14, 8)])
    assert len(set(table.snapshot.scenario.steps.part)) == 1


def test_a_room_takes_its_guard_and_its_paint_along_and_keeps_its_ways():
    table = Table()
    table.do("paint", start=spot(7, 0), box=box(7, 0, 1, 3), key="light", value="bright")
    table.do("reshape", path=HALL, box=box(6, 5, 5, 3))
    assert table.where(COOK) == spot(8, 5)
    assert [table.square(x, 6).light for x in (6, 7)] == [Light.BRIGHT, Light.NORMAL]
    assert table.snapshot.playable() and not table.plan.stairways


def test_resizing_leaves_guards_paint_and_corridors_on_their_squares():
    table = Table()
    table.do("paint", start=spot(8, 1), box=box(8, 1, 1, 1), key="light", value="bright")
    corridors = table.floors(rooms=False)
    table.do("reshape", path=HALL, box=box(7, -3, 5, 6))
    assert table.where(COOK) == spot(9, 0) and table.square(8, 1).light == Light.BRIGHT
    assert table.floors(rooms=False) == corridors
    table.do("reshape", path=HALL, box=box(7, 1, 5, 2))
    assert table.where(COOK) == spot(9, 1)


def test_a_corridor_slides_along_its_walls_and_then_bends():
    table = Table()
    table.do("slide", path=("corridors", 0), start=spot(5, 1), to=spot(5, 0))
    assert table.floors(rooms=False)["yard to hall"] == {(0, x, 0) for x in range(3, 7)}
    table.do("slide", path=("corridors", 0), start=spot(5, 0), to=spot(5, -2))
    bent = {(0, x, -2) for x in range(2, 8)} | {(0, 2, -1), (0, 7, -1)}
    assert table.floors(rooms=False)["yard to hall"] == bent
    table.do("slide", path=("corridors", 0), start=spot(5, -2), to=spot(5, 2))
    assert table.floors(rooms=False)["yard to hall"] == {(0, x, 2) for x in range(3, 7)}


def test_a_room_is_added_to_from_inside():
    table = Table()
    before = table.floors()["yard"]
    table.draw(0, 2, 1, 4)
    assert table.floors()["yard"] == before | {(0, 0, y) for y in (3, 4, 5)}


def test_a_new_room_does_not_take_the_number_of_an_old_one():
    table = Table("rooms: [1 Gate, 2 Hall]\ncorridors: [1 to 2]")
    assert table.draw(-9, -9, 2, 2) == ("rooms", "room 3")


def test_rooms_cannot_overlap():
    with pytest.raises(FootpadError, match="would cover yard"):
        Table().draw(-2, -2, 3, 3)
    with pytest.raises(FootpadError, match="both cover"):
        Table().do("reshape", path=HALL, box=box(1, 1, 5, 3))


def test_a_door_goes_where_it_is_clicked():
    table = Table()
    table.draw(0, 3, 3, 2)
    for x, y in [(1.5, 2.9), (3.1, 1.5), (6.9, 1.5)]:  # a wall, and both ends of a corridor
        table.door(x, y)
    locked = [door.links[0] for door in table.plan.doors if door.kind == DoorKind.LOCKED]
    sides = sorted(sorted(table.plan.squares[it].cell for it in link) for link in locked)
    assert sides == [[(1, 2), (1, 3)], [(2, 1), (3, 1)], [(6, 1), (7, 1)]]


@pytest.mark.parametrize(("room", "to"), [("yard", box(-3, 4, 3, 3)), ("hall", box(8, 3, 5, 3))])
def test_both_doors_of_a_corridor_go_with_it_when_a_room_moves(room, to):
    table = Table()
    table.door(3.1, 1.5)
    table.door(6.9, 1.5)
    table.do("reshape", path=("rooms", room), box=to)
    walk = table.plan.areas[table.snapshot.index.areas["yard to hall"]].walk
    locked = {frozenset(it.links[0]) for it in table.plan.doors if it.kind == DoorKind.LOCKED}
    ways_out = {frozenset(it) for it in table.plan.links if len(set(it) & set(walk)) == 1}
    assert ways_out == locked and len(table.floors(rooms=False)) == 3


def test_rock_is_painted_and_erased():
    table = Table()
    floor = table.floors()
    table.do("paint", start=spot(8, 0), key="rock", value="")
    assert table.floors()["hall"] == floor["hall"] - {(0, 8, 0)}
    table.do("paint", start=spot(8, 0), key="erase", value="")
    assert table.floors() == floor


def test_removing_a_room_takes_what_needs_it():
    table = Table()
    table.do("stop", path=COOK, at=spot(9, 17))
    table.do("stop", path=COOK, at=spot(1, 1))
    table.do("place", kind="lamp", at=spot(8, 16))
    table.do("remove", path=("rooms", "pantry"))
    scenario = table.snapshot.playable()
    assert [scenario.area_name(it) for it in scenario.sentries[0].stops] == ["hall", "yard"]
    assert len(scenario.spec.corridors) == 2 and not scenario.plan.lamps


def test_a_dungeon_with_no_way_to_its_goal_says_so_and_can_be_mended():
    table = Table()
    table.do("remove", path=("corridors", 1))
    (missing,) = problems_of(table.snapshot)
    assert "vault" in missing.words and table.where(("goal", 0)) == spot(17, 1)
    table.do("move", path=COOK, to=spot(1, 1))
    table.do("corridor", corners=[spot(11, 0), spot(16, 0)])
    assert table.snapshot.playable() and table.where(COOK) == spot(1, 1)


def test_a_typing_mistake_is_shown_in_its_field_on_a_map_that_is_still_drawn():
    table = Table(INN.replace("vault, door: closed", "vault, door: clossed"))
    assert "Did you mean" in table.field(("corridors", 1), "door").problem
    assert table.floors() == Table().floors()
    table.do("set", path=("corridors", 1), key="door", value="locked")
    assert table.snapshot.playable()


def test_a_place_typed_as_part_of_its_name_has_its_counter():
    table = Table(INN.replace("yard", "stable yard").replace("start: stable yard", "start: yard"))
    assert table.where(("start",)) == spot(1, 1)


def test_a_bad_value_is_refused():
    with pytest.raises(FootpadError, match="'keen' is not a whole number"):
        Table().do("set", path=COOK, key="vigilance", value="keen")


def test_a_guard_whom_footpad_posted_can_be_moved_and_removed():
    table = Table(INN.split("sentries:")[0] + "garrison: heavy\n")
    guard = next(it.path for it in tokens_of(table.snapshot) if it.figure["kind"] == "guard")
    table.do("move", path=guard, to=spot(8, 16))
    assert table.where(guard) == spot(8, 16)
    table.do("remove", path=guard)
    assert table.where(guard) is None


def any_gesture(table, dice):
    squares = [it.position for it in table.plan.squares] if table.plan else [(0, 0, 0)]
    level, x, y = dice.choice(squares)
    here, near = spot(x, y, level), spot(x + dice.randint(-6, 6), y + dice.randint(-6, 6), level)
    size = dice.randint(1, 5), dice.randint(1, 5)
    _, far_x, far_y = dice.choice(squares)
    paths = [it.path for own in entries_of(table.snapshot).values() for it in own]
    piece = dice.choice([it.path for it in tokens_of(table.snapshot)] or paths)
    room = dice.choice([it for it in paths if it[0] == "rooms"] or paths)
    area = table.plan and table.plan.areas[table.square(x, y, level).area]
    under = (area and table.snapshot.origins.corridor(area.name)) or room
    corners = [here, spot(far_x, y, level), spot(far_x, far_y, level)]
    paint = dice.choice([("light", "dim"), ("rock", ""), ("erase", "")])
    return dice.choice(
        [
            ("room", {"start": near, "box": box(near["x"], near["y"], *size)}),
            ("reshape", {"path": room, "box": box(near["x"], near["y"], *size)}),
            ("corridor", {"corners": corners}),
            ("door", {"at": here, "exact": {"x": x + dice.random(), "y": y}, "kind": "bars"}),
            ("paint", {"start": here, "box": box(x, y, 2, 1), "key": paint[0], "value": paint[1]}),
            (
                "place",
                {"kind": dice.choice(["guard", "goal", "lamp", "bell", "start"]), "at": here},
            ),
            ("slide", {"path": under, "start": here, "to": near}),
            ("move", {"path": piece, "to": here}),
            ("stairs", {"at": here, "down": dice.random() < 0.5}),
            ("stop", {"path": piece, "at": here}),
            ("set", {"path": room, "key": "name", "value": f"name {dice.randrange(99)}"}),
            ("remove", {"path": dice.choice(paths)}),
        ]
    )


@pytest.mark.parametrize("seed", range(6))
def test_whatever_is_done_other_rooms_stay_put_and_the_board_can_show_it(seed):
    dice, done = random.Random(seed), 0
    table = Table(bundled_scenarios()[("keep", "first")[seed % 2]].read_text(encoding="utf-8"))
    for _ in range(30):
        (verb, details), before = any_gesture(table, dice), table.floors()
        try:
            made = table.do(verb, **details)
        except FootpadError:
            continue
        done += 1
        touched = {(details.get("path") or made or ("",))[-1]}
        after = table.floors()
        for name in (before.keys() & after.keys()) - touched:
            was, now = ({it[1:] for it in floors[name]} for floors in (before, after))
            assert verb == "paint" or now == was, (verb, details)
        assert floor_of(table.snapshot).levels and (not made or form_of(table.snapshot, made))
    assert done >= 10


@pytest.mark.parametrize(("corner", "kept"), [((0, 2), 2), ((0, 1), 2), ((0, 3), 1), ((-5, 0), 1)])
def test_a_door_and_a_window_stay_in_a_wall_that_moves_or_the_board_says_so(corner, kept):
    table = Table('rooms:\n  yard: {size: 30x40, at: "0,0"}\n  hall: {size: 30x40, at: "3,0"}')
    table.door(2.9, 0.5, "locked")
    table.door(2.9, 1.5, "window")
    table.do("reshape", path=("rooms", "yard"), box=box(*corner, 3, 4))
    places = {tuple(leaf.centre.values()) for leaf in floor_of(table.snapshot).doors}
    assert len(places) == len(table.snapshot.listed("corridors")) == kept
    assert ("removed a window" in table.said) == (kept == 1)


def test_a_door_on_a_corner_square_goes_in_the_wall_that_was_clicked():
    table = Table('rooms:\n  bar: {size: 30x30, at: "0,0"}\n  snug: {size: 30x30, at: "3,0"}')
    table.door(2.5, 0.1, "closed")
    (leaf,) = floor_of(table.snapshot).doors
    assert leaf.centre == {"x": 2.5, "y": 0} and table.where(("start",))["y"] < 0
    assert "outside" in table.said and table.snapshot.scenario.spec.start.name == "outside"


def test_a_door_takes_its_lock_along_and_leaves_its_corridor():
    table = Table()
    table.do("set", path=("corridors", 1, "door"), key="key", value="cook")
    table.draw(7, -2, 3, 2)
    made = table.do(
        "move door", path=("corridors", 1, "door"), at=spot(8, 0), exact={"x": 8.5, "y": 0}
    )
    doors = {door.name: (door.kind, door.key) for door in table.plan.doors}
    assert doors["hall to vault"] == (DoorKind.OPEN, "")
    assert doors["hall to room 1"] == (DoorKind.CLOSED, "cook") and made == ("corridors", 3)


def test_one_click_gives_stairs_and_a_floor_for_them_to_reach():
    table = Table()
    stairs = table.do("stairs", at=spot(11, 2))
    assert table.floors()["room 1"] == {(1, x, y) for _, x, y in table.floors()["hall"]}
    table.do("move", path=stairs, end=0, to=spot(7, 0))
    (link,) = table.plan.stairways
    assert {table.plan.squares[it].position for it in link} == {(0, 7, 0), (1, 7, 0)}
    table.do("stairs", at=spot(1, 1), down=True)
    assert table.snapshot.levels == ["cellar", "ground", "upper"] and table.snapshot.playable()


def test_a_stop_has_a_pause_and_can_be_moved_and_removed_alone():
    table = Table()
    for stop in (spot(1, 1), spot(9, 17)):
        table.do("stop", path=COOK, at=stop)
    table.do("set", path=(*COOK, "patrol", 2), key="wait", value="5")
    table.do("move", path=(*COOK, "patrol", 2), to=spot(8, 16))
    table.do("remove", path=(*COOK, "patrol", 1))
    (cook,) = table.snapshot.playable().sentries
    assert [table.plan.squares[it].cell for it in cook.stops] == [(9, 0), (8, 16)]
    assert cook.waits == (0, 5) and tokens_of(table.snapshot)[-1].label == "5 min"
    table.do("remove", path=(*COOK, "patrol", 1))
    assert table.snapshot.typed(*COOK) == {"vigilance": "40%", "at": "hall 3,1"}


def test_a_guard_who_holds_a_key_shows_it_and_can_be_removed():
    table, door = Table(), ("corridors", 1, "door")
    assert set(table.field(door, "key").choices) == {"cook", "yard", "hall", "vault", "pantry"}
    table.do("set", path=door, key="key", value="cook")
    table.do("set", path=("goal", 0), key="task", value="take key")
    table.do("place", kind="goal", at=spot(17, 1))
    assert [it.path for it in form_of(table.snapshot, COOK).links[0].entries] == [door]
    table.do("remove", path=COOK)
    assert "key to hall to vault" in table.said and "removed the goal" in table.said
    assert not table.snapshot.playable().keys


def test_paint_adds_terrain_and_comes_off_a_square_at_a_time():
    table, whole = Table(), box(7, 0, 5, 3)
    table.do("paint", start=spot(7, 0), box=whole, key="light", value="bright")
    table.do("paint", start=spot(7, 0), box=box(7, 0, 2, 3), key="terrain", value="cover")
    table.do("paint", start=spot(7, 0), box=box(8, 0, 2, 3), key="terrain", value="noisy")
    table.do("paint", start=spot(8, 1), key="erase", value="")
    both = Terrain.COVER | Terrain.NOISY
    assert [table.square(x, 0).terrain for x in (7, 8, 9)] == [Terrain.COVER, both, Terrain.NOISY]
    bare = [it for it in table.floors()["hall"] if table.square(*it[1:]).light != Light.BRIGHT]
    assert bare == [(0, 8, 1)] and table.square(8, 1).terrain == Terrain.PLAIN
    table.do("paint", start=spot(10, 1), key="light", value="dark")
    assert {table.square(*it[1:]).light for it in table.floors()["hall"]} == {Light.DARK}
    table.do("paint", start=spot(10, 1), key="terrain", value="cover")
    assert [table.square(x, 0).terrain for x in (7, 9, 11)] == [Terrain.COVER, both, Terrain.COVER]


def test_a_garrison_stays_where_it_is_when_the_goal_moves():
    table = Table(INN.split("sentries:")[0] + "garrison: heavy\n")
    before = [it for it in tokens_of(table.snapshot) if it.figure["kind"] == "guard"]
    table.do("move", path=("goal", 0), to=spot(9, 17))
    after = [it for it in tokens_of(table.snapshot) if it.figure["kind"] == "guard"]
    assert [(it.at, it.figure, it.round) for it in before] == [
        (it.at, it.figure, it.round) for it in after
    ]
    assert "listed by name" in table.said


def test_a_guard_whom_footpad_posted_can_be_renamed():
    table = Table(INN.split("sentries:")[0] + "garrison: heavy\n")
    posts = sorted(it.stops for it in table.snapshot.scenario.sentries)
    table.do("set", path=("sentries", "guard 1"), key="name", value="Bram")
    sentries = table.snapshot.playable().sentries
    assert sorted(it.stops for it in sentries) == posts and sentries[0].name == "Bram"


def test_a_sealed_room_of_a_map_file_is_opened_by_a_door_or_a_corridor(tmp_path):
    (tmp_path / "den.dd2vtt").write_text(battle_map(sealed=True), encoding="utf-8")
    for way in ("door", "corridor"):
        table = Table("map: den.dd2vtt", tmp_path)
        assert (0, 13, 2) not in table.plan.square_at
        if way == "door":
            table.door(10.9, 2.5)
        else:
            table.do("corridor", corners=[spot(8, 2), spot(13, 2)])
        assert (0, 13, 2) in table.plan.square_at and len(table.snapshot.listed("corridors")) == 1


def test_a_map_files_lamp_is_moved_with_its_light(tmp_path):
    (tmp_path / "den.dd2vtt").write_text(battle_map(), encoding="utf-8")
    table = Table("map: den.dd2vtt\nsentries: {}", tmp_path)
    lamp, other = table.plan.lamps
    table.do("move", path=("lights", lamp.name), to=spot(5, 6))
    assert [table.square(*it).light for it in ((1, 1), (5, 6))] == [Light.DARK, Light.BRIGHT]
    assert table.plan.lamps == (other, lamp._replace(square=table.plan.square_at[0, 5, 6]))


def test_a_new_room_does_not_take_the_name_of_one_that_is_rock(tmp_path):
    (tmp_path / "den.dd2vtt").write_text(battle_map(sealed=True), encoding="utf-8")
    table = Table("map: den.dd2vtt", tmp_path)
    _, name = table.draw(20, 0, 2, 2)
    assert table.floors()[name] == {(0, x, y) for x in (20, 21) for y in (0, 1)}


def test_what_stands_in_a_corridor_stays_there_when_it_is_given_a_name():
    table = Table()
    lamp = table.do("place", kind="lamp", at=spot(3, 1))
    table.set("corridors", 0, name="porch")
    assert table.where(lamp) == spot(3, 1) and table.snapshot.playable()


def test_the_door_that_a_button_cut_can_be_dragged(tmp_path):
    (tmp_path / "den.dd2vtt").write_text(battle_map(sealed=True), encoding="utf-8")
    table = Table(
        "map: den.dd2vtt\ncorridors: [{from: '10,2', to: '11,2', door: secret}]", tmp_path
    )
    table.do("move door", path=("corridors", 0), at=spot(10, 4), exact={"x": 10.9, "y": 4.5})
    (door,) = (it for it in table.plan.doors if it.kind == DoorKind.SECRET)
    assert {table.plan.squares[it].cell for it in door.links[0]} == {(10, 4), (11, 4)}


def test_a_map_files_stairs_can_be_moved(shared):
    house = Table(f"map: {shared / 'maps/more/dwellings/two_floors.json'}")
    stairs = next(it for it in tokens_of(house.snapshot) if it.figure["kind"] == "up")
    level, x, y = house.plan.squares[house.plan.areas[0].middle].position
    count = len(house.plan.stairways)
    made = house.do("move", path=stairs.path, end=stairs.end, to=spot(x, y, level))
    assert house.where(made) == spot(x, y, level) and len(house.plan.stairways) == count


def test_a_token_that_stands_in_rock_is_told_of(tmp_path):
    square = [{"c": it} for it in ([1, 1, 6, 1], [6, 1, 6, 6], [6, 6, 1, 6], [1, 6, 1, 1])]
    scene = {"name": "Hut", "width": 1000, "height": 1000, "padding": 0, "grid": {"size": 100}}
    scene["walls"] = [{"c": [100 * it for it in wall["c"]]} for wall in square]
    scene["tokens"] = [{"name": "Troll", "x": 800, "y": 800, "disposition": -1}]
    (tmp_path / "hut.json").write_text(json.dumps(scene), encoding="utf-8")
    alerts = doubts_about(Table("map: hut.json", tmp_path).snapshot)
    assert any("Troll" in it.words and it.spots == [spot(8, 8)] for it in alerts)


def test_a_fence_runs_between_two_yards_and_a_door_in_it_is_a_gate():
    table = Table(blank().text)
    for x in (0, 3):
        table.do("room", start=spot(x, 0), box=box(x, 0, 3, 4), outdoors=True)
    assert len(set(table.snapshot.scenario.steps.part)) == 1
    fence = table.door(2.9, 0.5, "fence")
    gate = table.door(2.9, 2.5, "locked")
    table.do("reshape", path=("rooms", "yard 2"), box=box(3, -1, 3, 4))
    leaves = Counter(leaf.path for leaf in floor_of(table.snapshot).doors)
    assert leaves == {fence: 2, gate: 1}


def test_a_moonlit_yard_stays_outdoors_when_it_is_made_dark():
    table = Table(INN.replace('"0,0", light: dark', '"0,0", light: moonlit'))
    table.do("paint", start=spot(0, 0), key="light", value="dark")
    assert table.plan.area_at(table.plan.square_at[0, 0, 0]).outdoors


def test_a_window_upstairs_is_changed_moved_and_removed_with_its_climb():
    table = Table()
    table.do("stairs", at=spot(11, 2))
    table.door(8.5, 0.1, "window", level=1)
    window = table.door(8.5, 0.1, "open window", level=1)
    table.do("move door", path=window, at=spot(9, 0, 1), exact={"x": 9.5, "y": 0.1})
    (leaf,) = (it for it in floor_of(table.snapshot).doors if it.level == 1)
    assert leaf.centre == {"x": 9.5, "y": 0} and len(table.plan.stairways) > 1
    table.do("remove", path=leaf.path)
    assert len(table.plan.stairways) == 1


def test_guards_keep_their_letters_when_one_is_added_or_a_garrison_is_listed():
    def letters():
        return {it.name: it.letter for it in entries_of(table.snapshot)["sentries"]}

    table = Table(INN + "garrison: heavy\n")
    before = letters()
    table.do("place", kind="guard", at=spot(1, 0), called="ape")
    table.do("move", path=("goal", 0), to=spot(9, 17))
    assert "listed by name" in table.said and "# she never sleeps" in table.snapshot.document.text
    assert letters().items() > before.items()


def test_a_view_is_given_to_another_room_and_its_window_stays():
    table = Table()
    table.do("stairs", at=spot(11, 2))
    table.door(8.5, 0.1, "window", level=1)
    table.draw(12, 0, 2, 2, level=1)
    doors = floor_of(table.snapshot).doors
    table.do("move", path=("rooms", "room 1", "overlooks"), to=spot(12, 0, 1))
    views = {
        it.name: table.plan.areas[it.overlooks[0]].name for it in table.plan.areas if it.overlooks
    }
    assert views == {"room 2": "outside"} and floor_of(table.snapshot).doors == doors


HOUSE = """\
rooms:
  hall: {size: 6x4 squares, at: "0,0"}
  yard: {size: 6x3 squares, at: "0,4", outdoors: yes}
"""


@pytest.mark.parametrize("wall", [(5.9, 0.5), (2.5, 0.1)])
def test_the_path_round_a_house_is_open_ground(wall):
    table = Table(HOUSE + "start: yard\ngoal: hall\n")
    table.door(*wall, "open window")
    assert {it.name for it in table.plan.areas if it.outdoors} == {"yard", "outside", "path"}
    assert not table.floors(rooms=False) and table.snapshot.playable()


@pytest.mark.parametrize(
    ("typed", "kind", "start"),
    [("", "closed", "yard"), ("", "window", "hall"), ("start: hall", "closed", "hall")],
)
def test_a_front_door_moves_an_assumed_start_out_to_the_yard(typed, kind, start):
    table = Table(HOUSE + typed)
    table.door(2.5, 3.9, kind)
    at = table.where(("start",))
    assert (0, at["x"], at["y"]) in table.floors()[start]
    assert ("starts outdoors" in table.said) == (start == "yard")


def test_a_guard_who_is_no_creature_is_numbered_only_from_the_second():
    table, kinds = Table(), ("Old Tom", "Old Tom", "Goblin")
    made = [table.do("place", kind="guard", at=spot(1, 0), called=it)[1] for it in kinds]
    assert made == ["Old Tom", "Old Tom 2", "goblin 1"]
