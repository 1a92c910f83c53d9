"""Finds a place for each room's name: inside the room if it fits, or else on the rock beside it."""

import re
from collections.abc import Collection, Iterator
from math import ceil, floor
from textwrap import shorten, wrap
from typing import NamedTuple

from sim.maps.floorplan import Point
from sim.maps.layout import Box, Cell
from sim.report.map.chart import Chart
from sim.report.map.shapes import Words

LETTER_WIDTH = 0.58  # of the size, on average
LINE_HEIGHT = 1.15
SIZES_ACROSS_A_PAGE = 58
SMALLEST_INSIDE = 0.72  # of the usual size
LONGEST_NAME = 40


class Label(NamedTuple):
    """The lines of a name, with one more below them for the room's figure."""

    lines: list[str]
    middle: Point
    size: float

    @property
    def width(self) -> float:
        return LETTER_WIDTH * self.size * max(4, *map(len, self.lines))

    @property
    def height(self) -> float:
        return LINE_HEIGHT * self.size * (len(self.lines) + 1)

    @property
    def box(self) -> Box:
        (x, y), across, down = self.middle, self.width / 2, self.height / 2
        return Box(floor(x - across), floor(y - down), ceil(x + across), ceil(y + down))

    def name(self) -> list[Words]:
        return [self._line(number, text) for number, text in enumerate(self.lines)]

    def figure(self, text: str) -> Words:
        return self._line(len(self.lines), text)

    def _line(self, number: int, text: str) -> Words:
        down = LINE_HEIGHT * self.size * (number - len(self.lines) / 2)
        return Words(text, (self.middle[0], self.middle[1] + down), self.size)


def label_areas(chart: Chart, marked: set[Cell], corridors: Collection[int]) -> dict[int, Label]:
    """For every room, and these corridors. Names keep off the `marked` cells."""
    usual = chart.span / SIZES_ACROSS_A_PAGE
    taken = set(chart.tiles)
    labels = {}
    for number, area in enumerate(chart.plan.areas):
        if not area.is_room and number not in corridors:
            continue
        core = _core(set(chart.area_cells[number]), chart.cells[area.middle])
        space, wrappings = _clear_of(marked, core), _wrappings(area.name)
        label = max((_fitted(lines, space, usual) for lines in wrappings), key=lambda it: it.size)
        if label.size < SMALLEST_INSIDE * usual and not label.lines[0].isdecimal():
            outside = (it for lines in wrappings for it in _around(core, lines, 0.85 * usual))
            label = next((it for it in outside if taken.isdisjoint(it.box.cells())), label)
            taken.update(label.box.cells())
        labels[number] = label
    return labels


def _wrappings(name: str) -> list[list[str]]:
    """On one line, then on more. A map's "room 12" is just 12, as on paper."""
    name = re.sub(r"^room (?=\d+$)", "", " ".join(name.split()))
    if len(name) > LONGEST_NAME:
        name = shorten(name, LONGEST_NAME, placeholder="") or name[:LONGEST_NAME]
        name += "…"
    widths = (max(ceil(len(name) * share), 1) for share in (1, 0.65, 0.42))
    return [wrap(name, width, break_long_words=False) or [""] for width in widths]


def _core(cells: set[Cell], middle: Cell) -> Box:
    """A large rectangle inside a room of any shape, grown from its middle."""
    box = Box.around([middle])
    if (whole := Box.around(cells)).width * whole.height == len(cells):
        return whole
    while True:
        before = box
        for side in range(4):
            left, top, right, bottom = box
            edge = (
                Box(left - 1, top, left, bottom),
                Box(right, top, right + 1, bottom),
                Box(left, top - 1, right, top),
                Box(left, bottom, right, bottom + 1),
            )[side]
            if cells.issuperset(edge.cells()):
                box = box.joined(edge)
        if box == before:
            return box


def _clear_of(marked: set[Cell], box: Box) -> Box:
    """The deeper part, above or below whatever stands in the room."""
    rows = [y for x, y in box.cells() if (x, y) in marked]
    if not rows:
        return box
    parts = box._replace(bottom=min(rows)), box._replace(top=max(rows) + 1)
    return max(parts, key=lambda part: part.height)


def _fitted(lines: list[str], box: Box, largest: float) -> Label:
    unit = Label(lines, ((box.left + box.right) / 2, (box.top + box.bottom) / 2), 1)
    fits = min((box.width - 0.25) / unit.width, max(box.height - 0.1, 0.6) / unit.height)
    return unit._replace(size=min(fits, largest) if box.height else min(fits, largest / 2))


def _around(room: Box, lines: list[str], size: float) -> Iterator[Label]:
    label = Label(lines, (0, 0), size)
    x, y = (room.left + room.right) / 2, (room.top + room.bottom) / 2
    across, down = label.width / 2 + 0.2, label.height / 2 + 0.15
    places = [(x, room.top - down), (x, room.bottom + down)]
    places += [(room.right + across, y), (room.left - across, y)]
    for side in (room.left + across, room.right - across):
        places += [(side, room.top - down), (side, room.bottom + down)]
    return (label._replace(middle=place) for place in places)
