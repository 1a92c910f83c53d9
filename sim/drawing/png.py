"""A map view as a picture, with its title and key."""

import warnings
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from math import ceil
from pathlib import Path
from typing import Any

import matplotlib
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection, PolyCollection
from matplotlib.figure import Figure
from matplotlib.patheffects import withStroke

from sim.drawing import walls
from sim.drawing.key import signs_on
from sim.drawing.labels import LINE_HEIGHT, MapLabel, abreast, sign_size, signs_have_letters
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
from sim.maps.floorplan import Cell, Point

# The figure has 72 dots to the inch, so that a pixel is a point.
WIDTH = 1400
TALLEST_MAP = 1200
MARGIN = 28
LINE = 34
TEXT = 17
KEY_COLUMNS = 6
LONGEST_TITLE = 110
GRID = Pen("#00000018", 0.035)
POINTER = Pen(INK, 0.09)
SPOT = Pen("none", 0, f"{INK}90")
STYLES: dict[str, dict[str, Any]] = {
    "name": {"path_effects": [withStroke(linewidth=4, foreground=FLOOR)]},
    "note": {"path_effects": [withStroke(linewidth=4, foreground=FLOOR)], "style": "italic"},
    "foremost": {"bbox": {"boxstyle": "round,pad=0.2", "facecolor": FLOOR, "edgecolor": INK}},
    "worst": {
        "bbox": {"boxstyle": "round,pad=0.2", "color": DANGER},
        "color": FLOOR,
        "weight": "bold",
    },
    "title": {"weight": "bold"},
    "number": {},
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
    above, middle = 2 * MARGIN + 2 * LINE, round(square * frame.height)
    below = MARGIN + LINE * sum(ceil(len(part) / KEY_COLUMNS) for part in key)
    height = above + middle + below
    with matplotlib.rc_context({"text.parse_math": False}), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")  # a name in a script the font lacks
        figure = Figure((WIDTH / 72, height / 72), dpi=72, facecolor=FLOOR)
        paper = figure.add_axes((0, 0, 1, 1), xlim=(0, WIDTH), ylim=(height, 0))
        paper.set_axis_off()
        _write_headings(paper, *headings)
        _draw_key(paper, key, above + middle + MARGIN / 2)
        axes = figure.add_axes((0, below / height, 1, middle / height), facecolor=ROCK)
        spare = (WIDTH / square - frame.width) / 2
        axes.set(xlim=(frame.left - spare, frame.right + spare), ylim=(frame.bottom, frame.top))
        axes.set(xticks=[], yticks=[])
        axes.spines[:].set_visible(False)
        _draw_floor(axes, view, bands, square)
        dots = [Shape(SPOT, disc(centre(view.cells[at]), radius)) for at, radius in spots.items()]
        _draw(axes, dots, square)
        _draw_things(axes, view, square)
        _write_labels(axes, [*labels, *(it for edge in rulers(view) for it in edge.labels)], square)
        figure.savefig(file, format="png", pil_kwargs={"compress_level": 3})


def _write_headings(paper: Axes, title: str, caption: str) -> None:
    title = one_line(title)[:LONGEST_TITLE]
    size = min(1.7 * TEXT, 1.6 * WIDTH / len(title))
    paper.text(MARGIN, MARGIN, title, size=size, color=INK, va="top")
    paper.text(MARGIN, MARGIN + 1.3 * LINE, caption, size=TEXT, color=INK, va="top")


def _draw_key(paper: Axes, parts: list[dict[str, list[Shape]]], top: float) -> None:
    """Each part starts a new row."""
    for part in parts:
        for number, (meaning, sign) in enumerate(part.items()):
            row, column = divmod(number, KEY_COLUMNS)
            x, y = MARGIN + column * (WIDTH - 2 * MARGIN) / KEY_COLUMNS, top + LINE * (row + 0.5)
            _draw(paper, placed(sign, (x + TEXT, y), 1.6 * TEXT), 1)
            paper.text(x + 2.2 * TEXT, y, meaning, size=TEXT, color=INK, va="center")
        top += LINE * ceil(len(part) / KEY_COLUMNS)


def _draw_floor(axes: Axes, view: MapView, bands: Sequence[ColourBand], square: float) -> None:
    _fill(axes, view.floor, FLOOR)
    for band in bands:
        _fill(axes, (view.cells[at] for at in band.squares), band.colour)
    if square >= 8:
        _draw(axes, (Shape(GRID, [(x, y + 1), (x, y), (x + 1, y)]) for x, y in view.floor), square)


def _fill(axes: Axes, cells: Iterable[Cell], colour: str) -> None:
    boxes = [[(x, y), (x + n, y), (x + n, y + 1), (x, y + 1)] for x, y, n in walls.runs(cells)]
    axes.add_collection(PolyCollection(boxes, facecolor=colour, antialiased=False, linewidth=0))


def _draw_things(axes: Axes, view: MapView, square: float) -> None:
    tracks = [line for lines in walls.track_lines(view).values() for line in lines]
    _draw(axes, [*tracks, *walls.underpasses(view), *walls.walls(view)], square)
    doors = (
        placed(DOORS[leaf.door.kind], leaf.middle, towards=(0, 1) if leaf.upright else (1, 0))
        for leaf in view.doors
    )
    _draw(axes, (shape for sign in doors for shape in sign), square)
    size = sign_size(TEXT / square)
    signs: defaultdict[str, list[Shape]] = defaultdict(list)
    for marker, aside in abreast(view):
        x, y = centre(view.cells[marker.square])
        at = x + size * aside, y
        if marker.facing:
            signs["facing"] += placed(FACING, at, size, towards=marker.facing)
        signs[marker.kind] += placed(MARKERS[marker.kind], at, size * marker.scale)
        if marker.letter and signs_have_letters(TEXT / square):
            points = size * square * 0.54
            _write(axes, at, marker.letter, size=points, color=FLOOR, weight="bold")
    for shapes in signs.values():
        _draw(axes, shapes, square)


def _draw(axes: Axes, shapes: Iterable[Shape], square: float) -> None:
    """`square` is the number of pixels in one of the axes' units. Fills go under lines."""
    by_pen = defaultdict(list)
    for pen, points in shapes:
        by_pen[pen].append(points)
    for pen in sorted(by_pen, key=lambda pen: not pen.fill):
        kind = PolyCollection if pen.fill else LineCollection
        drawn = kind(by_pen[pen], linewidth=pen.width * square, capstyle="round", zorder=1)
        drawn.set(edgecolor=pen.stroke, facecolor=pen.fill or "none", joinstyle="round")
        drawn.set_linestyle((0, (2, 2.5)) if pen.dashed else "solid")
        axes.add_collection(drawn, autolim=False)


def _write_labels(axes: Axes, labels: Iterable[MapLabel], square: float) -> None:
    em = TEXT / square
    for label in (it for it in labels if em <= it.largest):
        if label.points:
            _draw(axes, placed([Shape(POINTER, [(0, 0), label.nearest])], label.at, em), square)
        at = label.at[0] + em * label.shift[0], label.at[1] + em * label.shift[1]
        text = "\n".join([*label.lines, label.figure]).strip()
        _write(axes, at, text, **({"size": 0.9 * TEXT, "color": INK} | STYLES[label.kind]))


def _write(axes: Axes, at: Point, text: str, **style: object) -> None:
    axes.text(*at, text, ha="center", va="center", linespacing=LINE_HEIGHT).set(**style)
