import random
from dataclasses import replace
from itertools import combinations

import pytest

from sim.drawing.ascii import draw
from sim.maps.floorplan import Area, Door, FloorPlan, Square, Stairs
from sim.rules.door_kinds import DoorKind
from tests.drawing.plans import ROW, TOWER, plan_of


def drawn(plan, width=80, **options):
    return draw(plan, width=width, **options)


def squares_of(plan, *areas):
    return [number for number, square in enumerate(plan.squares) if square.area in areas]


def imported(cells, walls=(), doors=(), name="1"):
    """One room, in which all cells side by side are linked, apart from the pairs in `walls`."""
    pairs = combinations(range(len(cells)), 2)
    links = [
        (a, b)
        for a, b in pairs
        if abs(cells[a][0] - cells[b][0]) + abs(cells[a][1] - cells[b][1]) == 1
        and (a, b) not in walls
    ]
    return FloorPlan(
        [Square(0, *c) for c in cells], [Area(name, bool(name), 0)], links, list(doors)
    )


def test_a_typed_plan_has_names_doors_and_marks():
    drawing = drawn(ROW, marks={ROW.areas[3].middle: "@"})
    assert drawing.lines == [
        "#######   #############",
        "#. . .#####. . .#. . .#",
        "#hall  . @&guard$vault#",
        "#. . .#####room #. . .#",
        "#######   #############",
    ]
    assert drawing.legend(80) == ["& locked door   $ secret door", "passage is at 4,1"]
    assert drawing.legend(20)[:2] == ["& locked door", "$ secret door"]


def test_a_narrow_terminal_gets_one_character_a_square_and_then_nothing():
    assert max(map(len, drawn(ROW, 23).lines)) == 23
    assert max(map(len, drawn(ROW, 22).lines)) < 20
    assert drawn(ROW, 12) is None


def test_thin_walls_windows_stairs_and_axes():
    cells = [(x, y) for y in (9, 10) for x in (4, 5, 6)]
    window = Door("window", DoorKind.WINDOW, ((1, 4),))
    plan = imported(cells, walls=[(0, 3), (1, 4), (0, 1)], doors=[window], name="")
    drawing = drawn(
        replace(plan, stairs=[Stairs("stairs down", 5), Stairs("back door", 3)]), axes=True
    )
    assert drawing.lines == [
        " x    5",
        "y   , | ,",
        "   #######",
        " 9 #.#. .#",
        '   ###"#.#',
        "10 #: . >#",
        "   #######",
    ]
    assert drawing.symbols == {'"': "window", ">": "stairs, or a way down", ":": "a way in"}


@pytest.mark.parametrize("name", ["Küche", "a\x1b[2Jb", "a name far too long to fit on this page"])
def test_a_name_that_cannot_be_written_becomes_a_number(name):
    drawing = drawn(plan_of(["AA"], names={"A": name}), 20)
    assert drawing.lines == ["#####", "# 1 #", "#####"]
    assert drawing.rooms == {"1": name}


def test_a_numbered_room_keeps_its_number():
    assert drawn(imported([(0, 0), (1, 0)], name="Room 27")).rooms == {"27": "Room 27"}


def test_an_unexplored_way_is_an_opening():
    drawing = drawn(ROW, known=squares_of(ROW, 0), marks={3: "G"})
    assert drawing.lines == ["#######", "#. . .#", "#hall ?", "#. . .#", "#######"]
    assert drawing.symbols == {"?": "unexplored"}


def test_a_secret_door_is_wall_until_it_is_found():
    known = squares_of(ROW, 1)
    assert drawn(ROW, known=known).lines[2] == "&guard#"
    assert drawn(ROW, known=known, found=[1]).lines[2] == "&guard$"


def test_a_wide_explored_map_is_cropped_around_the_player():
    plan = imported([(x, 0) for x in range(100)], name="")
    drawing = drawn(plan, 9, known=range(100), marks={60: "@"})
    assert drawing.lines == ["#########", "....@....", "#########"]


@pytest.mark.parametrize("seed", range(20))
def test_maps_that_differ_only_where_unexplored_are_drawn_alike(seed):
    dice = random.Random(seed)
    everywhere = [(x, y) for x in range(7) for y in range(7)]
    known = dice.sample(everywhere, 12)
    rest = [cell for cell in everywhere if cell not in known]
    walls = {pair for pair in combinations(range(49), 2) if dice.random() < 0.4}
    whole = imported(known + rest, walls)
    # The other map has nothing but what can be stepped on from the known squares.
    reached = sorted({b for a, b in whole.links if a < 12 <= b})
    number = {old: new for new, old in enumerate([*range(12), *reached])}
    least = replace(
        whole,
        squares=[whole.squares[old] for old in number],
        links=[(a, number[b]) for a, b in whole.links if a < 12],
    )
    for width in (80, 14):
        options = {"known": range(12), "marks": {0: "@", 40: "G"}}
        assert drawn(whole, width, **options) == drawn(least, width, **options)


def test_each_level_is_drawn_with_its_stairs_tunnels_and_lamps():
    drawing = drawn(TOWER, axes=True)
    assert drawing.lines == [
        "ground:",
        "x  0         5         10",
        "y  | , , , , | , , , , |",
        "  #######################",
        '0 #< . . . .". . .#. . ^#',
        "1 #. hall  .#yard #cell #",
        "2 #. . . . ~#. . .#~ . .#",
        "  #######################",
        "",
        "upper:",
        "x        5",
        "y  , , , | , ,",
        "  #############",
        "1 #> gallery .#",
        "2 #. . . . . .#",
        "  #############",
    ]
    assert drawing.notes == [
        "< ground 0,0 leads to upper 2,1",
        "~ ground 4,2 leads to ground 8,2",
        "~ ground 8,2 leads to ground 4,2",
        "gallery overlooks hall",
    ]


def test_a_stair_into_the_unknown_does_not_say_where_it_leads():
    drawing = drawn(TOWER, known=squares_of(TOWER, 0))
    assert (drawing.notes, list(drawing.symbols)) == ([], ['"', "<", "~"])
    assert "upper:" not in drawing.lines


@pytest.mark.parametrize("plan", [ROW, TOWER])
@pytest.mark.parametrize("seed", range(10))
def test_any_part_of_a_plan_fits_its_width_and_explains_its_symbols(plan, seed):
    known = random.Random(seed).sample(range(len(plan.squares)), len(plan.squares) // 2)
    for width in (120, 30, 11):
        drawing = draw(plan, width=width, known=known, marks={known[0]: "@"})
        assert max(map(len, drawing.lines)) <= width
        signs = {it for it in "".join(drawing.lines) if not it.isalnum()}
        assert signs - set("#.: ") == {"@", *drawing.symbols}
        assert "$" not in signs
