"""Finds a place for each name, and how large it can be written before it runs into another.

Lettering has one size on the screen or the paper, whatever the scale of the map. So a label is
pinned to a point of the page, and its own lengths are in ems: multiples of the size of the type.
Where two would overlap, the less important is left out until the map is enlarged.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from math import ceil, floor, inf
from textwrap import shorten, wrap
from types import MappingProxyType
from typing import NamedTuple

import numpy as np

from sim.drawing.markers import Marker
from sim.drawing.view import SIDES, MapView, centre
from sim.errors import printable
from sim.maps.boxes import Box
from sim.maps.floorplan import Cell, Point

LETTER_WIDTH = 0.62  # ems, on average
LINE_HEIGHT = 1.15
SIGN_SIZE = 1.6  # ems, on a map whose squares are smaller than that
MOST_ABREAST = 3
LONGEST_NAME = 40
WIDEST_FIGURE = "00.0%"
MOST_NAMED_OUTSIDE = 80  # among more, it is not clear whose a name on the rock would be
ALWAYS_CLEAR = 1 / 6  # squares: type as small as this is written even where it overlaps


class MapLabel(NamedTuple):
    id: str  # of the thing that it names
    kind: str  # name, foremost, note, title or number
    lines: Sequence[str]
    at: Point
    shift: Point = (0, 0)  # of its middle from there, in ems
    figure: str = ""  # a last line, which may change
    largest: float = inf  # the size of type, in squares, above which it is left out

    @property
    def size(self) -> Point:
        lines = [*self.lines, WIDEST_FIGURE] if self.figure else self.lines
        return LETTER_WIDTH * max(map(len, lines)), LINE_HEIGHT * len(lines)

    def covers(self, type_size: float) -> Box:
        x, y = (at + type_size * shift for at, shift in zip(self.at, self.shift, strict=True))
        across, down = (type_size * length / 2 for length in self.size)
        return Box(floor(x - across), floor(y - down), ceil(x + across), ceil(y + down))


def abreast(view: MapView) -> list[tuple[Marker, float]]:
    """Each marker, and by how many signs it stands aside for others on its square."""
    by_square = defaultdict(list)
    for marker in view.markers:
        by_square[marker.square].append(marker)
    return [
        (marker, 0.78 * min(1, MOST_ABREAST / len(together)) * (place - (len(together) - 1) / 2))
        for together in by_square.values()
        for place, marker in enumerate(together)
    ]


def labels_for(
    view: MapView,
    foremost: Sequence[int] = (),
    figures: Mapping[int, str] = MappingProxyType({}),
    type_size: float | None = None,
) -> list[MapLabel]:
    """For the `foremost` areas in that order, then every other room, then the markers' notes."""
    plan, size = view.plan, type_size or view.type_size
    rooms = [area for area in view.areas if plan.areas[area].is_room]
    rooms.sort(key=lambda area: (area not in figures, -len(view.areas[area])))
    areas = [area for area in dict.fromkeys([*foremost, *rooms]) if area in view.areas]
    noted = [marker for marker in view.markers if marker.note]
    page = _Page(view, size, len(areas) + len(noted))
    marked = {view.cells[marker.square] for marker in view.markers}
    for area in areas:
        name, first = plan.areas[area].name, area in foremost
        label = MapLabel(f"area:{name}", "foremost" if first else "name", [], (0, 0))
        label = label._replace(figure=figures.get(area, ""))
        roams = first or len(areas) <= MOST_NAMED_OUTSIDE
        page.write(list(_name_choices(view, area, label, marked, size, roams)), always=first)
    for marker in noted:
        lines = wrap(_one_line(marker.note), 20)
        label = MapLabel(marker.id, "note", lines, centre(view.cells[marker.square]))
        beside = [_beside(label, side, SIGN_SIZE / 2) for side in SIDES]
        page.write(sorted(beside, key=lambda it: _floor_under(view, it, size)), always=False)
    return page.labels


class _Page:
    """The signs and the labels written so far, each a row of: pin, shift, size and largest type."""

    def __init__(self, view: MapView, type_size: float, room_for: int) -> None:
        self.type_size, self.labels = type_size, list[MapLabel]()
        side = 0.7 * SIGN_SIZE  # a sign does not fill its corners
        signs = [
            (*centre(view.cells[marker.square]), SIGN_SIZE * aside, 0, side, side, inf)
            for marker, aside in abreast(view)
        ]
        self._signs = len(signs)
        self._rows = np.concatenate([np.reshape(signs, (-1, 7)), np.zeros((room_for, 7))])

    def write(self, choices: list[MapLabel], always: bool) -> None:
        """The first that is clear at the usual size, or else the one that is nearest to it."""
        end = self._signs + len(self.labels)
        best = choices[0]._replace(largest=0)
        for choice in choices:
            if (largest := _largest_clear(choice, self._rows[:end])) > best.largest:
                best = choice._replace(largest=largest)
            if largest >= self.type_size:
                break
        if always:  # even if it covers a sign
            best = best._replace(largest=_largest_clear(best, self._rows[self._signs : end]))
        self._rows[end] = (*best.at, *best.shift, *best.size, best.largest)
        self.labels.append(best)


def _largest_clear(label: MapLabel, others: np.ndarray) -> float:
    """Two boxes overlap over one range of scales, which is where they do on both axes."""
    apart = others[:, :2] - label.at
    apart[apart == 0] = 1e-9
    shift, reach = others[:, 2:4] - label.shift, (others[:, 4:6] + label.size) / 2
    ends = np.sort([(-reach - shift) / apart, (reach - shift) / apart], axis=0)  # ems to a square
    low, high = ends[0].max(axis=1), ends[1].min(axis=1)
    clashes = high[(low < high) & (high > 1 / others[:, 6])]
    return max(1 / float(clashes.max()), ALWAYS_CLEAR) if len(clashes) else inf


def _name_choices(
    view: MapView, area: int, label: MapLabel, marked: set[Cell], size: float, roams: bool
) -> Iterator[MapLabel]:
    """Inside if it fits, then on the rock beside the place, and then wherever it can go."""
    cells, middle = view.areas[area], view.plan.areas[area].middle
    core = _core(set(cells), view.cells.get(middle, cells[0]))
    shapes = [label._replace(lines=lines) for lines in _wrappings(view.plan.areas[area].name)]
    space = _clear_of(marked, core)
    inside = [it._replace(at=_point_of(space, (0, 0))) for it in shapes]
    for it in inside:
        if size * it.size[0] <= space.width + 0.2 and size * it.size[1] <= space.height + 0.4:
            yield it
    outside = [
        _beside(it._replace(at=_point_of(core, side)), side, 0.3) for it in shapes for side in SIDES
    ]
    if roams:
        yield from (it for it in outside if not _floor_under(view, it, size))
    if view.plan.areas[area].is_room:
        yield inside[-1]
        yield _beside(inside[-1]._replace(at=_point_of(core, (0, 0))), SIDES[0], SIGN_SIZE / 2)
    if roams or not view.plan.areas[area].is_room:
        yield from sorted(outside, key=lambda it: _floor_under(view, it, size))


def _beside(label: MapLabel, side: Cell, gap: float) -> MapLabel:
    width, height = label.size
    return label._replace(shift=(side[0] * (width / 2 + gap), side[1] * (height / 2 + gap)))


def _point_of(box: Box, side: Cell) -> Point:
    """The middle of one side or, for (0, 0), of the whole."""
    return box.left + box.width * (side[0] + 1) / 2, box.top + box.height * (side[1] + 1) / 2


def _floor_under(view: MapView, label: MapLabel, size: float) -> float:
    """How many squares it hides. The ruler and the edge of the page are as bad as it gets."""
    box, margin = label.covers(size), view.frame.right - view.bounds.right
    for panel in view.panels:
        left, top, right, bottom = panel.bounds
        if (free := Box(left, top, right + margin, bottom + margin)).joined(box) == free:
            return len(view.floor.intersection(box.cells()))
    return inf


def _one_line(text: str) -> str:
    return " ".join(printable(text).split())


def _wrappings(name: str) -> list[list[str]]:
    """On one line, then on more. A map's "room 12" is just 12, as on paper."""
    name = re.sub(r"^room (?=\d+$)", "", _one_line(name))
    if len(name) > LONGEST_NAME:
        name = shorten(name, LONGEST_NAME, placeholder="") or name[:LONGEST_NAME]
        name += "…"
    if re.fullmatch(r"\w+ \d+", name):
        return [[name]]
    widths = (max(ceil(len(name) * share), 1) for share in (1, 0.65, 0.42))
    return [wrap(name, width, break_long_words=False) or [""] for width in widths]


def _core(cells: set[Cell], middle: Cell) -> Box:
    """A large rectangle inside a place of any shape, grown from its middle."""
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
    """The deepest band of rows in which nothing stands, or else the box's top edge."""
    rows = sorted({y for x, y in box.cells() if (x, y) in marked})
    bands = zip([box.top, *(y + 1 for y in rows)], [*rows, box.bottom], strict=True)
    top, bottom = max(bands, key=lambda band: band[1] - band[0])
    return box._replace(top=top, bottom=bottom)
