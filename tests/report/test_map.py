from itertools import combinations, pairwise

import pytest
from PIL import Image, ImageColor

import sim
from sim.drawing.floor import FloorShapes, centre
from sim.report import layers
from sim.report.study import Study

# Five rooms, each joined to every other, cannot be drawn without a crossing.
TANGLE = f"""
rooms: {{a: {{}}, b: {{}}, c: {{}}, d: {{}}, e: {{}}}}
corridors: {[{"from": a, "to": b, "length": 20} for a, b in combinations("abcde", 2)]}
start: a
goal: e
"""


def wall_pieces(chart):
    """The middle of each side of a cell that is walled."""
    pieces = set()
    for _, ((x, y), (to_x, to_y)) in chart.walls:
        pieces |= {(at + 0.5, y) for at in range(x, to_x)}
        pieces |= {(x, at + 0.5) for at in range(y, to_y)}
    return pieces


def between(one, other):
    return (one[0] + other[0] + 1) / 2, (one[1] + other[1] + 1) / 2


def test_the_floor_is_walled_all_round_and_no_step_goes_through_a_wall(mill):
    chart = FloorShapes(mill.scenario.plan)
    walls = wall_pieces(chart)
    for x, y in chart.tiles:
        for beside in ((x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)):
            assert beside in chart.tiles or between((x, y), beside) in walls
    for link in mill.scenario.plan.links:
        cells = chart.trace(link)
        assert (cells[0], cells[-1]) == tuple(chart.cells[square] for square in link)
        assert walls.isdisjoint(between(*step) for step in pairwise(cells))


def test_a_round_is_drawn_through_its_stops_and_corridors(mill):
    study = Study(mill)
    chart, (watch,) = study.drawing.chart, [it for it in study.watches if it.patrols]
    on_line = {point for _, line in study.drawing.markers.rounds for point in line}
    corridor = [square for square in watch.loop if mill.scenario.steps.in_corridor[square]]
    assert on_line >= {centre(chart.cells[square]) for square in (*watch.sheet.stops, *corridor)}


def test_passages_that_cross_are_not_drawn_as_meeting():
    chart = FloorShapes(sim.loads(TANGLE).plan)
    walls = wall_pieces(chart)
    steps = (step for passage in chart.layout.passages for step in pairwise(passage.path))
    bridged = {between(*step) for step in steps} & walls
    assert bridged
    assert len(bridged) % 2 == 0  # a wall on either side


def test_a_stretched_corridor_is_painted_as_itself():
    chart = FloorShapes(sim.loads(TANGLE).plan)
    paths = [passage.path[1:-1] for passage in chart.layout.passages]
    assert max(map(len, paths)) > 2
    assert not any(chart.plan.areas[chart.tiles[it].area].is_room for path in paths for it in path)


def test_every_room_is_named_and_no_two_names_overlap(mill):
    drawing = Study(mill).drawing
    assert {words.text for words in drawing.names()} >= {"yard", "hall", "loft", "vault", "cell"}
    for one, other in combinations(drawing.labels.values(), 2):
        assert max(one.box.gaps(other.box)) >= 0


def test_the_worst_room_has_the_darkest_colour(mill, mill_folder):
    drawing = Study(mill).drawing
    darkest = drawing.heat.bands[-1]
    cells = {(x + along, y) for x, y, length in darkest.strips for along in range(length)}
    assert cells >= set(drawing.chart.area_cells[mill.areas["first_found"].idxmax()])
    assert cells.isdisjoint(drawing.chart.area_cells[mill.areas["first_found"].idxmin()])
    with Image.open(mill_folder / "heatmap.png") as picture:
        counts = {colour: count for count, colour in picture.getcolors(1 << 24)}
    darkest_count, palest_count = (counts[ImageColor.getrgb(layers.HEAT[at])] for at in (-1, 1))
    assert darkest_count > palest_count  # which is in the key alone


@pytest.mark.parametrize("scale", [layers.HEAT, layers.TRAFFIC, layers.WATCHED])
def test_scales_can_be_read_in_grey(scale):
    greys = [ImageColor.getcolor(colour, "L") for colour in scale]
    assert all(paler - darker >= 18 for paler, darker in pairwise(greys))
