"""Draws shapes and writes words on a picture, with Pillow."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from importlib.util import find_spec
from itertools import pairwise
from math import dist
from pathlib import Path
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFont

from sim.drawing.labels import LINE_HEIGHT
from sim.drawing.shapes import DASH, GAP, INK, Pen, Shape
from sim.maps.floorplan import Point

FINE = 2  # Pillow does not smooth edges, so it draws this much larger and then shrinks
REGULAR, BOLD, ITALIC = "DejaVuSans.ttf", "DejaVuSans-Bold.ttf", "DejaVuSans-Oblique.ttf"
HALO_WIDTH = 2  # pixels
PLATE_MARGIN = 0.2  # ems


class TypeStyle(NamedTuple):
    size: float  # in pixels
    colour: str = INK
    face: str = REGULAR
    halo: str | None = None  # the colour round each letter
    plate: Pen | None = None  # a box behind the words, whose pen's width is in pixels


class Easel(NamedTuple):
    """A way of measuring a picture: where its 0,0 is, and the length of its unit, in pixels."""

    fine_picture: Image.Image
    origin: Point = (0, 0)
    unit: float = 1

    @classmethod
    def blank(cls, width: int, height: int, colour: str) -> "Easel":
        return cls(Image.new("RGB", (FINE * width, FINE * height), colour))

    def picture(self) -> Image.Image:
        return self.fine_picture.reduce(FINE)

    def fill(self, boxes: Iterable[tuple[Point, Point]], colour: str) -> None:
        """Each box is given by its top left and bottom right."""
        pad = self._pad()
        for corners in boxes:
            pad.rectangle([self._dot(it) for it in corners], colour)

    def draw(self, shapes: Iterable[Shape]) -> None:
        """Fills go under lines."""
        pad, by_pen = self._pad(), defaultdict(list)
        for pen, points in shapes:
            by_pen[pen].append([self._dot(it) for it in points])
        for pen in sorted(by_pen, key=lambda pen: not pen.fill):
            width = max(round(FINE * self.unit * pen.width), 1)
            for dots in by_pen[pen]:
                if pen.fill:
                    pad.polygon(dots, pen.fill)
                    dots.append(dots[0])
                if pen.width:
                    for line in _dashes(dots, width) if pen.dashed else [dots]:
                        _stroke(pad, line, pen.stroke, width)

    def write(self, at: Point, text: str, style: TypeStyle, anchor: str = "mm") -> None:
        """`anchor` is Pillow's: "mm" centres each line, and "lm" starts it there."""
        pad, size, (x, y) = self._pad(), FINE * style.size, self._dot(at)
        font, lines, leading = _font(style.face, size), text.split("\n"), LINE_HEIGHT * size
        if style.plate:
            across = max(map(font.getlength, lines)) / 2 + PLATE_MARGIN * size
            down = len(lines) * leading / 2 + PLATE_MARGIN * size / 2
            box, pen = (x - across, y - down, x + across, y + down), style.plate
            pad.rounded_rectangle(box, size / 4, pen.fill, pen.stroke, round(FINE * pen.width))
        halo = FINE * HALO_WIDTH if style.halo else 0
        for number, line in enumerate(lines):
            spot = x, y + leading * (number - (len(lines) - 1) / 2)
            pad.text(
                spot, line, style.colour, font, anchor, stroke_width=halo, stroke_fill=style.halo
            )

    def _pad(self) -> ImageDraw.ImageDraw:
        return ImageDraw.Draw(self.fine_picture, "RGBA")  # which blends a colour that is not solid

    def _dot(self, at: Point) -> Point:
        """On the fine picture."""
        left, top = self.origin
        return FINE * (left + self.unit * at[0]), FINE * (top + self.unit * at[1])


@cache
def _font(face: str, size: float) -> ImageFont.FreeTypeFont:
    """One that comes with matplotlib, found without the wait of importing that."""
    matplotlib = find_spec("matplotlib")
    assert matplotlib and matplotlib.origin
    return ImageFont.truetype(Path(matplotlib.origin).parent / "mpl-data/fonts/ttf" / face, size)


def _stroke(pad: ImageDraw.ImageDraw, dots: list[Point], colour: str, width: int) -> None:
    """With round ends and corners, where it is wide enough to show them."""
    pad.line(dots, colour, width)
    if width > 2:
        reach = (width - 1) / 2
        for x, y in dots:
            pad.ellipse((x - reach, y - reach, x + reach, y + reach), colour)


def _dashes(dots: list[Point], width: float) -> Iterator[list[Point]]:
    """The pattern carries on round corners."""
    dash, period = DASH * width, (DASH + GAP) * width
    start = 0.0  # of the next dash, from the beginning of this leg
    for (x, y), (next_x, next_y) in pairwise(dots):
        length = dist((x, y), (next_x, next_y))
        while length and start < length:
            ends = max(start, 0) / length, min(start + dash, length) / length
            yield [(x + (next_x - x) * share, y + (next_y - y) * share) for share in ends]
            if start + dash > length:
                break
            start += period
        start -= length
