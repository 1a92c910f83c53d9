"""The heat map as a picture, with its title and key."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cache
from itertools import pairwise
from math import dist
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFont

from sim.drawing.floor import Strip
from sim.drawing.shapes import FLOOR, INK, ROCK, Shape, Words, swatch
from sim.errors import printable
from sim.maps.floorplan import Point
from sim.maps.layout import Cell
from sim.phrases import counted, headline
from sim.report.map_view import MapView
from sim.report.study import Study

FINE = 2  # Pillow does not smooth edges, so it draws this much larger and then shrinks
WIDTH = 1400 * FINE
TALLEST_MAP = 1200 * FINE
MARGIN = 28 * FINE
LINE = 34 * FINE
TEXT = 17 * FINE
SMALLEST_TEXT = 6 * FINE
LONGEST_TITLE = 80
DASH = 0.22  # cells
GRID = "#00000018"
FONTS = ("DejaVuSans.ttf", "segoeui.ttf", "Arial.ttf")  # usual on Linux, Windows and macOS

Font = ImageFont.FreeTypeFont | ImageFont.ImageFont


class KeyEntry(NamedTuple):
    """Of the key."""

    x: float
    row: int
    meaning: str
    sign: list[Shape]


def draw_picture(study: Study) -> Image.Image:
    drawing, key = study.drawing, list(_key(study.drawing))
    frame = drawing.frame
    cell = min(WIDTH / frame.width, TALLEST_MAP / frame.height)
    top = 2 * MARGIN + 2 * LINE
    bottom = top + round(cell * frame.height)
    picture = Image.new("RGB", (WIDTH, bottom + MARGIN + LINE * (key[-1].row + 1)), FLOOR)
    pad = ImageDraw.Draw(picture, "RGBA")
    _draw_title(pad, study)
    pad.rectangle((0, top, WIDTH, bottom), ROCK)
    origin = (WIDTH - cell * (frame.left + frame.right)) / 2, top - cell * frame.top
    _draw_map(_Easel(pad, origin, cell), drawing)
    for x, row, meaning, sign in key:
        y = bottom + MARGIN / 2 + LINE * (row + 0.5)
        _Easel(pad, (x + TEXT, y), 1.6 * TEXT).shapes(sign)
        pad.text((x + 2.2 * TEXT, y), meaning, INK, _font(TEXT), anchor="lm")
    return picture.reduce(FINE)


def _draw_title(pad: ImageDraw.ImageDraw, study: Study) -> None:
    summary = study.results.summary
    title = f"{_one_line(summary['name'])[:LONGEST_TITLE]}: {headline(summary)}"
    size = TEXT * min(1.7, (WIDTH - 2 * MARGIN) / _font(TEXT).getlength(title))
    runs = counted(summary["runs"], "run")
    pad.text((MARGIN, MARGIN), title, INK, _font(int(size)))
    pad.text(
        (MARGIN, MARGIN + 1.3 * LINE), f"{study.drawing.heat.caption} {runs}.", INK, _font(TEXT)
    )


def _draw_map(easel: "_Easel", drawing: MapView) -> None:
    chart, markers = drawing.chart, drawing.markers
    easel.strips(drawing.floor, FLOOR)
    for band in drawing.heat.bands:
        easel.strips(band.strips, band.colour)
    if easel.cell >= 8 * FINE:
        easel.grid(chart.tiles)
    for (x, y), radius in drawing.heat.spots:
        corners = (*easel.at(x - radius, y - radius), *easel.at(x + radius, y + radius))
        easel.pad.ellipse(corners, f"{INK}90")
    easel.shapes([*markers.rounds, *chart.walls, *chart.doors, *markers.scenery, *markers.shapes])
    easel.words(markers.letters, FLOOR)
    easel.words([*drawing.names(), *drawing.figures(drawing.heat)], INK, halo=FLOOR)


def _key(drawing: MapView) -> Iterator[KeyEntry]:
    """The colours, and then from a new row the signs."""
    colours = {
        band.meaning.replace("–", " to "): swatch(band.colour) for band in drawing.heat.bands
    }
    row = 0
    for signs in filter(None, (colours, drawing.markers.key())):
        x: float = MARGIN
        for meaning, sign in signs.items():
            width = 3.4 * TEXT + _font(TEXT).getlength(meaning)
            if x + width > WIDTH:
                x, row = MARGIN, row + 1
            yield KeyEntry(x, row, meaning, sign)
            x += width
        row += 1


class _Easel:
    """Draws things that are measured in cells."""

    def __init__(self, pad: ImageDraw.ImageDraw, origin: Point, cell: float) -> None:
        self.pad, self.origin, self.cell = pad, origin, cell

    def at(self, x: float, y: float) -> Point:
        return self.origin[0] + self.cell * x, self.origin[1] + self.cell * y

    def strips(self, strips: Iterable[Strip], colour: str) -> None:
        for x, y, length in strips:
            self.pad.rectangle((*self.at(x, y), *self.at(x + length, y + 1)), colour)

    def grid(self, cells: Iterable[Cell]) -> None:
        for x, y in cells:
            self.pad.line([self.at(x, y + 1), self.at(x, y), self.at(x + 1, y)], GRID, FINE)

    def shapes(self, shapes: Iterable[Shape]) -> None:
        for pen, points in shapes:
            width = max(round(pen.width * self.cell), 1)
            line = [self.at(*point) for point in points]
            if pen.fill:
                self.pad.polygon(line, pen.fill)
                line += line[:2]
            for part in _dashes(line, DASH * self.cell) if pen.dashed else [line]:
                self.pad.line(part, pen.stroke, width, joint="curve")
            for x, y in () if pen.dashed else (line[0], line[-1]):
                half = (width - 1) / 2
                self.pad.ellipse((x - half, y - half, x + half, y + half), pen.stroke)

    def words(self, lines: Iterable[Words], colour: str, halo: str | None = None) -> None:
        for text, at, size in lines:
            if (pixels := round(size * self.cell)) >= SMALLEST_TEXT:
                self.pad.text(
                    self.at(*at),
                    _one_line(text),
                    colour,
                    _font(pixels),
                    anchor="mm",
                    stroke_width=pixels // 9 if halo else 0,
                    stroke_fill=halo,
                )


def _dashes(line: list[Point], length: float) -> Iterable[list[Point]]:
    for (x, y), (to_x, to_y) in pairwise(line):
        parts = 2 * max(round(dist((x, y), (to_x, to_y)) / length / 2), 1)
        marks = [(x + (to_x - x) * n / parts, y + (to_y - y) * n / parts) for n in range(parts)]
        yield from (marks[n : n + 2] for n in range(0, parts, 2))


def _one_line(text: str) -> str:
    return " ".join(printable(text).split())


@cache
def _font(pixels: int) -> Font:
    """Pillow's own font has few accented letters, so it comes last."""
    for name in FONTS:
        with suppress(OSError):
            return ImageFont.truetype(name, pixels)
    return ImageFont.load_default(pixels)
