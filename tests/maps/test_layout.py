import random
from itertools import combinations, pairwise

import pytest

from sim.maps.floorplan import Area, Door, FloorPlan, Square
from sim.maps.layout import Box, lay_out
from sim.maps.typed import TypedCorridor, TypedRoom, expand
from sim.rules.door_kinds import DoorKind


def typed(sizes, ways):
    rooms = [TypedRoom(f"room {number}", *size) for number, size in enumerate(sizes)]
    return expand(rooms, [TypedCorridor("way", *way) for way in ways])


def grid(side):
    across = [(room, room + 1, 4) for room in range(side * side) if (room + 1) % side]
    return across + [(room, room + side, 4) for room in range(side * (side - 1))]


def apart(one, other):
    return abs(one[0] - other[0]) + abs(one[1] - other[1])


def sound_layout(plan):
    """The plan's layout, once it has been checked against everything that a layout promises."""
    layout = lay_out(plan)
    assert len(set(layout.cells)) == len(plan.squares)
    rooms = {
        cell: square.area
        for cell, square in zip(layout.cells, plan.squares, strict=True)
        if plan.areas[square.area].is_room
    }
    walked = {link for passage in layout.passages for link in pairwise(passage.squares)}
    assert walked <= set(plan.links)
    for a, b in set(plan.links) - walked:
        assert apart(layout.cells[a], layout.cells[b]) == apart(
            plan.squares[a][1:3], plan.squares[b][1:3]
        )
    for (path, squares), (door,) in zip(layout.passages, layout.doors, strict=True):
        assert all(apart(*step) == 1 for step in pairwise(path))
        assert rooms[path[0]] == plan.squares[squares[0]].area
        assert rooms[path[-1]] == plan.squares[squares[-1]].area
        assert rooms.keys().isdisjoint(path[1:-1])
        places = [path.index(layout.cells[square]) for square in squares[1:-1]]
        assert places == sorted(places)
        assert door in pairwise(path)
    drawn = layout.cells + [cell for passage in layout.passages for cell in passage.path]
    assert layout.bounds == Box.around(drawn)
    assert layout.bounds[:2] == (0, 0)
    return layout


def is_true_to_length(layout):
    return all(len(passage.path) == len(passage.squares) for passage in layout.passages)


@pytest.mark.parametrize("seed", range(25))
def test_any_rooms_and_ways_give_a_sound_layout(seed):
    dice = random.Random(seed)
    rooms = dice.randint(1, 9)
    sizes = [(dice.randint(1, 5), dice.randint(1, 5)) for _ in range(rooms)]
    ways = [
        (dice.randrange(rooms), dice.randrange(rooms), dice.choice([0, 0, 1, 3, 12]))
        for _ in range(dice.randint(0, rooms + 3))
    ]
    sound_layout(typed(sizes, ways))


@pytest.mark.parametrize(
    ("sizes", "ways"),
    [
        pytest.param([(1, 1)] * 10, [(0, room, 0) for room in range(1, 10)], id="nine doors"),
        pytest.param([(1, 1)] * 2, [(0, 1, length) for length in range(8)], id="parallel"),
        pytest.param([(2, 2)] * 7, [(*pair, 2) for pair in combinations(range(7), 2)], id="dense"),
        pytest.param([(1, 1)], [(0, 0, 0), (0, 0, 9)], id="back to the same room"),
        pytest.param(
            [(3, 3)] * 26, [(a, b, 0) for a, b, _ in grid(5)] + [(12, 25, 2)], id="walled in"
        ),
    ],
)
def test_tangles_give_a_sound_layout(sizes, ways):
    sound_layout(typed(sizes, ways))


def test_doors_into_a_tiny_room_each_have_their_own_place():
    layout = sound_layout(typed([(1, 1)] * 7, [(room, 0, 0) for room in range(1, 7)]))
    assert len({door.middle for (door,) in layout.doors}) == 6


def test_a_keep_with_three_loops_is_true_to_length_with_no_crossings():
    sizes = [(6, 2), (2, 2), (6, 6), (2, 3), (3, 4), (6, 3), (1, 1)]
    doorways = [(1, 2, 0), (2, 3, 0), (2, 4, 0), (2, 5, 0), (5, 6, 0)]
    plan = typed(sizes, [(0, 1, 3), (0, 3, 4), (3, 5, 3), (4, 6, 2), *doorways])
    layout = sound_layout(plan)
    assert is_true_to_length(layout)
    assert layout == lay_out(plan)


def test_a_grid_with_ways_missing_is_drawn_as_a_grid():
    ways = [way for number, way in enumerate(grid(8)) if number % 3 or number > 55]
    layout = sound_layout(typed([(3, 4)] * 64, ways))
    assert is_true_to_length(layout)
    assert layout.bounds == (0, 0, 8 * 3 + 7 * 4, 8 * 4 + 7 * 4)


def test_a_grid_typed_in_any_order_is_drawn_as_a_grid():
    order = random.Random(1).sample(range(36), 36)
    layout = sound_layout(typed([(3, 3)] * 36, [(order[a], order[b], 4) for a, b, _ in grid(6)]))
    assert layout.bounds == (0, 0, 38, 38)


def test_rooms_in_a_row_run_from_left_to_right_by_their_real_openings():
    layout = sound_layout(typed([(3, 3)] * 3, [(0, 1, 2), (1, 2, 0)]))
    assert layout.bounds == (0, 0, 11, 3)
    for path, squares in layout.passages:
        assert path == [layout.cells[square] for square in squares]
    assert [(door.middle, door.upright) for (door,) in layout.doors] == [
        ((5, 1.5), True),
        ((8, 1.5), True),
    ]


def test_unconnected_rooms_fill_a_landscape_page():
    bounds = sound_layout(typed([(2, 2)] * 50, [])).bounds
    assert bounds.height < bounds.width < 3 * bounds.height


def test_an_imported_plan_keeps_its_coordinates():
    squares = [Square(0, x, y) for x, y in [(-4, 7), (-4, 8), (-3, 8)]]
    door = Door("door", DoorKind.CLOSED, ((0, 1), (0, 2)))
    layout = lay_out(FloorPlan(squares, [Area("hall", True, 0)], [*door.links, (1, 2)], [door]))
    assert layout.cells == [(-4, 7), (-4, 8), (-3, 8)]
    assert layout.bounds == (-4, 7, -2, 9)
    assert [(place.middle, place.upright) for place in layout.doors[0]] == [((-3.5, 8), False)]


def test_a_long_chain_of_rooms_is_folded_to_fit_a_page():
    layout = sound_layout(typed([(3, 3)] * 60, [(room, room + 1, 2) for room in range(59)]))
    assert is_true_to_length(layout)
    assert layout.bounds.width < 3 * layout.bounds.height
