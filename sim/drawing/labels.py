"""Finds a place for each room's name: inside the room if it fits, or else on the rock beside it."""

import re
from collections.abc import Collection, Iterator
from math import ceil, floor
from textwrap import shorten, wrap
from typing import NamedTuple

from sim.drawing.floor import FloorShapes
from sim.drawing.shapes import Words
from sim.maps.floorplan import Point
from sim.maps.layout import Box, Cell

LETTER_WIDTH = 0.6  # of the size, on average
LINE_HEIGHT = 1.15
SIZES_ACROSS_A_PAGE = 58
SMALLEST_INSIDE = 0.7  # of the usual size
OUTSIDE = 0.85  # likewise
MOST_ROOMS_NAMED_OUTSIDE = 80  # among more, it is not clear whose a name would be
LONGEST_NAME = 40
WIDEST_FIGURE = "00.0%"


class Block(NamedTuple):
    """Lines of text, centred on a point."""

    lines: list[str]
    middle: Point
    size: float

    @property
    def width(self) -> float:
        return LETTER_WIDTH * self.size * max(1, *map(len, self.lines))

    @property
    def height(self) -> float:
        return LINE_HEIGHT * self.size * len(self.lines)

    @property
    def box(self) -> Box:
        (x, y), across, down = self.middle, self.width / 2, self.height / 2
        return Box(floor(x - across), floor(y - down), ceil(x + across), ceil(y + down))

    def words(self) -> list[Words]:
        (x, y), step = self.middle, LINE_HEIGHT * self.size
        top = y - step * (len(self.lines) - 1) / 2
        return [Words(text, (x, top + step * n), self.size) for n, text in enumerate(self.lines)]


class Label(NamedTuple):
    name: list[Words]
    figure: Words | None  # where each layer writes its own
    box: Box


def label_areas(
    chart: FloorShapes, marked: set[Cell], corridors: Collection[int], with_figures: Collection[int]
) -> dict[int, Label]:
    """For every room, and these corridors. Names keep off the `marked` cells."""
    usual = chart.span / SIZES_ACROSS_A_PAGE
    named = [n for n, area in enumerate(chart.plan.areas) if area.is_room or n in corridors]
    taken = set(chart.tiles)
    labels = {}
    for number in named:
        area, has_figure = chart.plan.areas[number], number in with_figures
        core = _core(set(chart.area_cells[number]), chart.cells[area.middle])
        names = _wrappings(area.name)
        whole = [[*lines, *[WIDEST_FIGURE] * has_figure] for lines in names]
        spaces = _clear_of(marked, core)
        blocks = [_fitted(whole, max(spaces, key=lambda space: space.height), usual)]
        if has_figure and len(spaces) == 2:
            apart = [_fitted(names, spaces[0], usual), _fitted([[WIDEST_FIGURE]], spaces[1], usual)]
            blocks = max(blocks, apart, key=lambda them: min(block.size for block in them))
        if blocks[0].size < SMALLEST_INSIDE * usual and len(named) <= MOST_ROOMS_NAMED_OUTSIDE:
            outside = (it for lines in whole for it in _around(core, lines, OUTSIDE * usual))
            if free := next((it for it in outside if taken.isdisjoint(it.box.cells())), None):
                blocks = [free]
                taken.update(free.box.cells())
        lines = [line for block in blocks for line in block.words()]
        figure = lines.pop() if has_figure else None
        labels[number] = Label(lines, figure, blocks[0].box)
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


def _clear_of(marked: set[Cell], box: Box) -> list[Box]:
    """The parts above and below whatever stands in the room, or else just its top edge."""
    rows = [y for x, y in box.cells() if (x, y) in marked]
    parts = [box._replace(bottom=min(rows)), box._replace(top=max(rows) + 1)] if rows else [box]
    return [part for part in parts if part.height] or [box._replace(bottom=box.top)]


def _fitted(wrappings: list[list[str]], box: Box, largest: float) -> Block:
    """The wrapping that can be written largest. With no room at all, it sits small on the wall."""

    def fitted(lines: list[str]) -> Block:
        unit = Block(lines, ((box.left + box.right) / 2, (box.top + box.bottom) / 2), 1)
        fits = min((box.width - 0.2) / unit.width, max(box.height, 0.8) / unit.height)
        return unit._replace(size=min(fits, largest if box.height else 0.6 * largest))

    return max(map(fitted, wrappings), key=lambda block: block.size)


def _around(room: Box, lines: list[str], size: float) -> Iterator[Block]:
    block = Block(lines, (0, 0), size)
    x, y = (room.left + room.right) / 2, (room.top + room.bottom) / 2
    across, down = block.width / 2 + 0.2, block.height / 2 + 0.15
    places = [(x, room.top - down), (x, room.bottom + down)]
    places += [(room.right + across, y), (room.left - across, y)]
    for side in (room.left + across, room.right - across):
        places += [(side, room.top - down), (side, room.bottom + down)]
    return (block._replace(middle=place) for place in places)
