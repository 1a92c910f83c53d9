"""Saying where things are, and changing any map."""

import pytest

import sim
from sim.rules.conditions import Light, Terrain
from sim.rules.door_kinds import DoorKind
from sim.scenario.places import PlaceIndex
from tests.helpers import scenario
from tests.maps.plans import check_plan

PINNED = {
    "a": {"size": "30x30", "at": "0,0"},
    "b": {"size": "30x30", "at": "8,5"},
    "c": {"size": "20x20", "at": "3,0"},
}


def pinned(*corridors, **keys):
    loaded = scenario(**{"rooms": PINNED, "corridors": list(corridors)} | keys)
    check_plan(loaded.plan)
    return loaded


def cells_of(loaded, name):
    number = PlaceIndex(loaded.plan).areas[name]
    squares = loaded.plan.areas[number].walk or loaded.plan.members[number]
    return [loaded.plan.squares[square].cell for square in squares]


def at(loaded, x, y):
    return loaded.plan.square_at[0, x, y]


def post(loaded, place):
    sentry = loaded.changed({"sentries.guard.at": place}).sentries[0]
    return loaded.plan.squares[sentry.stops[0]].cell


def test_a_corridor_between_pinned_rooms_takes_the_length_that_it_needs():
    loaded = pinned("a to b", "a to c")
    assert len(cells_of(loaded, "a to b")) == 8
    assert [loaded.plan.squares[it].cell for it in loaded.plan.doors[1].links[0]] == [
        (2, 1),
        (3, 1),
    ]
    assert not any("Footpad chose" in sentence for sentence in loaded.assumed)


def test_a_corridor_winds_to_keep_a_longer_length_and_leaves_the_plane_for_a_shorter():
    long, short = (pinned({"from": "a", "to": "b", "length": feet}) for feet in (250, 20))
    assert len(cells_of(long, "a to b")) == 25 and not long.plan.stairways
    assert len(cells_of(short, "a to b")) == 2 and len(short.plan.stairways) == 1
    assert any("a and b are pinned 80 ft apart" in sentence for sentence in short.assumed)


@pytest.mark.parametrize("path", ["1,6", ["1,6"], ["1,1", "1,6", "9,6"], "1,4; 1,6"])
def test_a_path_gives_the_turns(path):
    loaded = pinned({"from": "a", "to": "b", "path": path})
    assert cells_of(loaded, "a to b") == [(1, 3), (1, 4), (1, 5), *((x, 6) for x in range(1, 8))]


@pytest.mark.parametrize("ends", [("a 3,1", "c 1,1"), ("2,0", "3,0"), ("ground 2,0", "c")])
def test_a_window_between_exact_squares_is_seen_through_but_not_passed(ends):
    loaded = pinned({"from": ends[0], "to": ends[1], "door": "window"})
    assert loaded.sight.has_clear_line(at(loaded, 0, 0), at(loaded, 4, 0))
    assert not loaded.sight.has_clear_line(at(loaded, 0, 1), at(loaded, 4, 1))
    assert not loaded.graph.has_edge(at(loaded, 2, 0), at(loaded, 3, 0))


def test_a_corridor_can_branch_off_another():
    loaded = scenario(
        rooms={"a": "10x10", "b": "10x10", "post": "10x10"},
        corridors=[
            {"from": "road 3,1", "to": "post", "length": 20},
            {"from": "a", "to": "b", "length": 90, "name": "road"},
        ],
    )
    middle = {area.name: area.middle for area in loaded.plan.areas}
    assert loaded.steps.walk_from([middle["a"]])[middle["post"]] == 3 + 2 + 1
    assert not loaded.plan.stairways


def test_an_outline_covers_its_corner_squares_and_at_moves_it():
    ell = ["0,0", "3,0", "3,1", "1,1", "1,2", "0,2"]
    loaded = pinned(rooms={"a": {"outline": ell}, "b": {"outline": ell, "at": "10,20"}})
    cells = [(x, y) for y in range(3) for x in range(4 if y < 2 else 2)]
    assert cells_of(loaded, "a") == cells
    assert cells_of(loaded, "b") == [(x + 10, y + 20) for x, y in cells]


def test_places_count_from_the_room_or_from_the_map():
    loaded = pinned({"from": "a", "to": "b", "path": "1,6"}, "a to c", lights={"lamp": "b 3,3"})
    assert post(loaded, "b 2,3") == post(loaded, "9,7") == (9, 7)
    assert post(loaded, "a to b 2,1") == (1, 4)
    assert post(loaded, "a to b door") == (7, 6)
    assert post(loaded, "a to c") == (2, 1)
    assert post(loaded, "lamp") == (10, 7)
    index = PlaceIndex(loaded.plan)
    for square in range(len(loaded.plan.squares)):
        assert index.square(index.place_of(square)) == square
        assert index.square(index.on_the_map(square)) == square


def test_the_squares_of_a_turned_room_count_as_they_were_typed():
    loaded = scenario(
        rooms={"yard": "10x10", "hall": "30x70"}, corridors=[{"from": "yard", "to": "hall"}]
    )
    (left, top), *_, (right, bottom) = cells_of(loaded, "hall")
    assert (right - left, bottom - top) == (6, 2)
    assert post(loaded, "hall 2,7") == (right, top + 1)
    assert any("hall is turned" in sentence for sentence in loaded.assumed)


@pytest.mark.parametrize(
    ("rooms", "keys", "light"),
    [
        (("dark", "dark"), {}, Light.DARK),
        (("bright", "dim"), {}, Light.DIM),
        (("moonlit", None), {}, Light.MOONLIT),
        (("bright", "bright"), {}, Light.BRIGHT),
        (("dark", "dark"), {"light": "dim"}, Light.DIM),
    ],
)
def test_a_corridor_with_no_light_takes_the_scenarios_or_the_darker_of_its_rooms(
    rooms, keys, light
):
    loaded = scenario(
        rooms={name: {"light": own} for name, own in zip("ab", rooms, strict=True)},
        corridors=[{"from": "a", "to": "b", "length": 30}],
        **keys,
    )
    assert {loaded.plan.squares[it].light for it in loaded.plan.areas[2].walk} == {light}


def test_patches_lie_over_one_another_and_rock_is_walked_and_seen_round():
    patches = [
        {"squares": "0,0 to 3,1", "light": "dark", "terrain": "gravel"},
        {"squares": ["a 1,1 to 2,1", "b"], "light": "dim"},
        {"squares": "a 2,2", "rock": "yes"},
    ]
    loaded = pinned(patches=patches)
    squares = {square.cell: square for square in loaded.plan.squares}
    assert [squares[x, 0].light for x in range(5)] == [1, 1, 0, 0, 2]
    assert (squares[0, 0].terrain, squares[0, 2].terrain) == (Terrain.NOISY, Terrain.PLAIN)
    assert {squares[cell].light for cell in cells_of(loaded, "b")} == {Light.DIM}
    assert (1, 1) not in squares
    assert loaded.steps.walk_from([at(loaded, 0, 1)])[at(loaded, 2, 1)] == 4
    assert not loaded.sight.has_clear_line(at(loaded, 0, 1), at(loaded, 2, 1))


def test_rock_does_not_move_the_squares_of_its_room():
    loaded = pinned(patches=[{"squares": "b 1,1 to 1,3", "rock": "yes"}])
    assert post(loaded, "b 2,3") == (9, 7)


@pytest.mark.parametrize("words", [["secret", "locked"], "secret locked", "Hidden, locked"])
def test_a_door_takes_words_or_keys_on_its_corridor_or_under_doors(words):
    keys = {"door": words, "key": "b", "lock": -20, "forceable": "no", "creaks": "yes"}
    expected = (DoorKind.SECRET, DoorKind.LOCKED, "b", -20, False, True)
    for loaded in (
        pinned({"from": "a", "to": "c", **keys}),
        pinned("a to c", doors={"a to c": keys}),
        pinned({"from": "a", "to": "c", **keys, "door": "open"}, doors={"a to c": words}),
    ):
        (door,) = loaded.plan.doors
        assert (
            door.kind,
            door.once_found,
            door.key,
            door.lock,
            door.forceable,
            door.creaks,
        ) == expected


def test_a_wall_removes_a_door():
    loaded = pinned("a to c", doors={"a to c": "wall"})
    assert not loaded.plan.doors
    assert not loaded.graph.has_edge(at(loaded, 2, 1), at(loaded, 3, 1))
    assert not loaded.sight.has_clear_line(at(loaded, 2, 1), at(loaded, 3, 1))


def test_a_door_hung_across_open_floor_leaves_no_diagonal_past_it():
    loaded = pinned({"from": "a 1,1", "to": "a 2,1", "door": "closed"})
    assert set(loaded.graph[at(loaded, 0, 0)]) == {at(loaded, 1, 0), at(loaded, 0, 1)}


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({"rooms": PINNED | {"d": {"at": "10,7"}}}, "d and b both cover square 10,7"),
        ({"corridors": [{"from": "a", "to": "b", "path": "9,1"}]}, "a to b runs into c at 3,1"),
        ({"corridors": [{"from": "a", "to": "b", "path": "1,4; 5,6"}]}, "share no row or column"),
        ({"corridors": [{"from": "a", "to": "b", "path": "5,9"}]}, "straight between a and 5,9"),
        (
            {"corridors": [{"from": "a", "to": "b", "path": "1,6", "length": 20}]},
            "path of a to b is 100 ft long, but its length is 20 ft",
        ),
        (
            {
                "corridors": [
                    {"from": "a", "to": "b", "path": "1,6"},
                    {"from": "c", "to": "b", "path": "3,9; 9,9"},
                ]
            },
            "c to b and a to b cross at 3,6",
        ),
        (
            {"corridors": [{"from": "a 2,2", "to": "b", "side": "east"}]},
            "leaves by the east wall, but a 2,2 is not on it",
        ),
        (
            {"rooms": ["a", "b"], "corridors": [{"from": "a", "to": "b", "path": "1,6"}]},
            "a to b has a path, but a is not pinned",
        ),
        (
            {"corridors": [{"name": x, "from": y, "to": "a"} for x, y in ("xy", "yx")]},
            "x and y end on one another",
        ),
        (
            {"rooms": {"a": {"size": "20x20", "outline": "0,0; 4,0; 0,4"}}},
            "size of a is 2 by 2 squares, but its outline is 5 by 5",
        ),
        ({"corridors": [{"from": "20,20", "to": "b"}]}, "Square 20,20 is not floor"),
        ({"corridors": [{"from": "a 4,1", "to": "b"}]}, "no square 4,1 in a"),
        ({"corridors": [{"from": "a", "to": "b", "door": ["open", "locked"]}]}, "open and locked"),
        ({"corridors": [{"from": "a", "to": "b", "side": "up"}]}, "'up' is not a wall"),
        ({"rooms": {"a": {"overlooks": "a"}}}, "a cannot overlook itself"),
        ({"rooms": {"a": {"at": "hall"}}}, "A square of the map belongs here"),
        ({"patches": [{"squares": "20,20 to 30,30", "light": "dim"}]}, "no floor from 20,20"),
        ({"patches": [{"squares": "a"}]}, "This patch changes nothing"),
        ({"lights": {"a": "b"}}, "The name 'a' is given twice"),
        ({"doors": {"gate": "wall"}}, "no door called 'gate'"),
        (
            {"rooms": {"a": {"at": "0,0"}, "b": {"at": "900000,0"}}, "corridors": ["a to b"]},
            "limit",
        ),
    ],
)
def test_notes_that_cannot_be_true_are_refused_by_name(keys, words):
    with pytest.raises(sim.ScenarioError, match=words):
        scenario(**{"rooms": PINNED} | keys)
