"""A map view as a picture, with its title and key."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from math import ceil
from pathlib import Path

from sim.drawing import walls
from sim.drawing.easel import BOLD, ITALIC, Easel, TypeStyle
from sim.drawing.key import signs_on
from sim.drawing.labels import MapLabel, abreast, sign_size, signs_have_letters
from sim.drawing.paint import ColourBand
from sim.drawing.ruler import rulers
from sim.drawing.shapes import (
    DANGER,
    DOORS,
    FACING,
    FLOOR,
    INK,
    MARKERS,
    ROCK,
    Pen,
    Shape,
    disc,
    placed,
    swatch,
)
from sim.drawing.view import MapView, centre
from sim.errors import one_line
from sim.maps.floorplan import Cell

# In pixels.
WIDTH = 1400
TALLEST_MAP = 1200
MARGIN = 28
LINE = 34
TEXT = 17
SMALLEST_GRID = 8

KEY_COLUMNS = 6
LONGEST_TITLE = 110
GRID_COLOUR, GRID_WIDTH = "#00000018", 0.02
POINTER = Pen(INK, 0.09)
SPOT = Pen("none", 0, f"{INK}90")
_ON_THE_MAP = 0.9 * TEXT
STYLES = {
    "name": TypeStyle(_ON_THE_MAP, halo=FLOOR),
    "note": TypeStyle(_ON_THE_MAP, face=ITALIC, halo=FLOOR),
    "foremost": TypeStyle(_ON_THE_MAP, plate=Pen(INK, 1, FLOOR)),
    "worst": TypeStyle(_ON_THE_MAP, FLOOR, BOLD, plate=Pen(DANGER, 1, DANGER)),
    "title": TypeStyle(_ON_THE_MAP, face=BOLD),
    "number": TypeStyle(_ON_THE_MAP),
}


def save_picture(
    file: Path,
    view: MapView,
    headings: tuple[str, str],
    bands: Sequence[ColourBand],
    labels: Iterable[MapLabel],
    spots: Mapping[int, float],
) -> None:
    """`headings` are a title and a caption, and `spots` the radius of a dot on each square."""
    frame = view.frame
    square = min(WIDTH / frame.width, TALLEST_MAP / frame.height)
    key = [{band.meaning: swatch(band.colour) for band in bands}, signs_on(view)]
    top = 2 * MARGIN + 2 * LINE
    bottom = top + round(square * frame.height)
    key_height = MARGIN + LINE * sum(ceil(len(part) / KEY_COLUMNS) for part in key)
    paper = Easel.blank(WIDTH, bottom + key_height, FLOOR)
    _write_headings(paper, *headings)
    _draw_key(paper, key, bottom + MARGIN / 2)
    paper.fill([((0, top), (WIDTH, bottom))], ROCK)
    origin = (WIDTH - square * (frame.left + frame.right)) / 2, top - square * frame.top
    easel = paper._replace(origin=origin, unit=square)
    _draw_floor(easel, view, bands)
    easel.draw(Shape(SPOT, disc(centre(view.cells[at]), radius)) for at, radius in spots.items())
    _draw_scenery(easel, view)
    _draw_markers(easel, view)
    _write_labels(easel, [*labels, *(it for edge in rulers(view) for it in edge.labels)])
    paper.picture().save(file, "PNG", compress_level=3)


def _write_headings(paper: Easel, title: str, caption: str) -> None:
    title = one_line(title)[:LONGEST_TITLE]
    size = min(1.7 * TEXT, 1.6 * WIDTH / len(title))
    paper.write((MARGIN, MARGIN + 0.4 * LINE), title, TypeStyle(size), "lm")
    paper.write((MARGIN, MARGIN + 1.5 * LINE), caption, TypeStyle(TEXT), "lm")


def _draw_key(paper: Easel, parts: list[dict[str, list[Shape]]], top: float) -> None:
    """Each part starts a new row."""
    for part in parts:
        for number, (meaning, sign) in enumerate(part.items()):
            row, column = divmod(number, KEY_COLUMNS)
            x, y = MARGIN + column * (WIDTH - 2 * MARGIN) / KEY_COLUMNS, top + LINE * (row + 0.5)
            paper.draw(placed(sign, (x + TEXT, y), 1.6 * TEXT))
            paper.write((x + 2.2 * TEXT, y), meaning, TypeStyle(TEXT), "lm")
        top += LINE * ceil(len(part) / KEY_COLUMNS)


def _draw_floor(easel: Easel, view: MapView, bands: Sequence[ColourBand]) -> None:
    _fill(easel, view.floor, FLOOR)
    for band in bands:
        _fill(easel, (view.cells[at] for at in band.squares), band.colour)
    if easel.unit >= SMALLEST_GRID:
        for across, down in ((1, GRID_WIDTH), (GRID_WIDTH, 1)):
            easel.fill((((x, y), (x + across, y + down)) for x, y in view.floor), GRID_COLOUR)


def _fill(easel: Easel, cells: Iterable[Cell], colour: str) -> None:
    easel.fill((((x, y), (x + length, y + 1)) for x, y, length in walls.runs(cells)), colour)


def _draw_scenery(easel: Easel, view: MapView) -> None:
    tracks = [line for lines in walls.track_lines(view).values() for line in lines]
    easel.draw([*tracks, *walls.underpasses(view), *walls.walls(view)])
    doors = (
        placed(DOORS[leaf.door.kind], leaf.middle, towards=(0, 1) if leaf.upright else (1, 0))
        for leaf in view.doors
    )
    easel.draw(shape for sign in doors for shape in sign)


def _draw_markers(easel: Easel, view: MapView) -> None:
    em = TEXT / easel.unit
    size = sign_size(em)
    signs: defaultdict[str, list[Shape]] = defaultdict(list)
    letters = []
    for marker, aside in abreast(view):
        x, y = centre(view.cells[marker.square])
        at = x + size * aside, y
        if marker.facing:
            signs["facing"] += placed(FACING, at, size, towards=marker.facing)
        signs[marker.kind] += placed(MARKERS[marker.kind], at, size * marker.scale)
        if marker.letter and signs_have_letters(em):
            letters.append((at, marker.letter))
    for shapes in signs.values():
        easel.draw(shapes)
    for at, letter in letters:
        easel.write(at, letter, TypeStyle(0.54 * size * easel.unit, FLOOR, BOLD))


def _write_labels(easel: Easel, labels: Iterable[MapLabel]) -> None:
    em = TEXT / easel.unit
    clear = [label for label in labels if em <= label.largest]
    for label in clear:
        if label.points:
            easel.draw(placed([Shape(POINTER, [(0, 0), label.nearest])], label.at, em))
    for label in clear:
        at = label.at[0] + em * label.shift[0], label.at[1] + em * label.shift[1]
        easel.write(at, "\n".join([*label.lines, label.figure]).strip(), STYLES[label.kind])
