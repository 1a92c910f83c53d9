"""Lettering on a map, and how large it can be written before it runs into something.

Lettering has one size on the screen or the paper, whatever the scale of the map. So a label is
pinned to a point of the page, and its own lengths are in ems: multiples of the size of the type.
Where two would overlap, the less important is left out until the map is enlarged.
"""

from collections import defaultdict
from collections.abc import Sequence
from math import ceil, floor, inf
from typing import NamedTuple

import numpy as np

from sim.drawing.markers import Marker
from sim.drawing.view import MapView, centre
from sim.maps.boxes import Box
from sim.maps.floorplan import Cell, Point

LETTER_WIDTH = 0.62  # ems, on average
LINE_HEIGHT = 1.15
SIGN_SIZE = 1.6  # ems, on a map whose squares are smaller than that
LARGEST_SIGN = 2.4  # squares
MOST_ABREAST = 3
WIDEST_FIGURE = "00.0%"
ALWAYS_CLEAR = 1 / 6  # squares: type as small as this is written even where it overlaps


class MapLabel(NamedTuple):
    id: str  # of the thing that it names
    kind: str  # name, note, title or number; or on a plate, worst or foremost
    lines: Sequence[str]
    at: Point
    shift: Point = (0, 0)  # of its middle from there, in ems
    figure: str = ""  # a last line, which may change
    largest: float = inf  # the size of type, in squares, above which it is left out
    points: bool = False  # whether a line joins it to its pin

    @property
    def has_plate(self) -> bool:
        return self.kind in ("worst", "foremost")

    @property
    def size(self) -> Point:
        lines = [*self.lines, WIDEST_FIGURE] if self.figure else self.lines
        width, height = LETTER_WIDTH * max(1, *map(len, lines)), LINE_HEIGHT * len(lines)
        return (1.12 * width + 0.3, height + 0.2) if self.has_plate else (width, height)

    @property
    def nearest(self) -> Point:
        """The point of it that is nearest to its pin, in ems from there."""
        (x, y), (width, height) = self.shift, self.size
        return min(max(0, x - width / 2), x + width / 2), min(
            max(0, y - height / 2), y + height / 2
        )

    def beside(self, side: Cell, gap: float) -> "MapLabel":
        """Moved clear of its pin, by so many ems."""
        width, height = self.size
        return self._replace(shift=(side[0] * (width / 2 + gap), side[1] * (height / 2 + gap)))

    def covers(self, type_size: float) -> Box:
        x, y = (at + type_size * shift for at, shift in zip(self.at, self.shift, strict=True))
        across, down = (type_size * length / 2 for length in self.size)
        return Box(floor(x - across), floor(y - down), ceil(x + across), ceil(y + down))

    def largest_within(self, box: Box) -> float:
        """The largest type at which it stays inside."""
        (x, y), (across, down), (width, height) = self.at, self.shift, self.size
        rooms = x - box.left, y - box.top, box.right - x, box.bottom - y
        reaches = width / 2 - across, height / 2 - down, width / 2 + across, height / 2 + down
        if min(rooms) < 0:
            return 0
        return min(room / reach for room, reach in zip(rooms, reaches, strict=True) if reach > 0)


def sign_size(type_size: float) -> float:
    """In squares. Signs that would hide whole rooms shrink, and then lose their letters."""
    return max(min(SIGN_SIZE * type_size, LARGEST_SIGN), 0.6 * type_size, 0.8)


def signs_have_letters(type_size: float) -> bool:
    return SIGN_SIZE * type_size <= LARGEST_SIGN


def abreast(view: MapView) -> list[tuple[Marker, float]]:
    """Each marker, and by how many signs it stands aside for others on its square."""
    by_square = defaultdict(list)
    for marker in view.markers:
        by_square[marker.square].append(marker)
    return [
        (marker, 0.85 * min(1, MOST_ABREAST / len(together)) * (place - (len(together) - 1) / 2))
        for together in by_square.values()
        for place, marker in enumerate(together)
    ]


class Lettering:
    """The signs and the labels written so far, each a row of: pin, shift, size and largest type."""

    def __init__(self, view: MapView, room_for: int) -> None:
        self.frame = view.frame
        self.labels: list[MapLabel] = []
        side = 0.75 * SIGN_SIZE  # a sign does not fill its square
        signs = [
            (*centre(view.cells[marker.square]), SIGN_SIZE * aside, 0, side, side, inf)
            for marker, aside in abreast(view)
        ]
        self._signs = len(signs)
        self._rows = np.concatenate([np.reshape(signs, (-1, 7)), np.zeros((room_for, 7))])

    def write(self, label: MapLabel, over_signs: bool = False) -> None:
        on_page = (
            inf if label.kind == "worst" else max(label.largest_within(self.frame), ALWAYS_CLEAR)
        )
        label = label._replace(
            largest=min(self.largest_clear(label, over_signs), on_page, label.largest)
        )
        row = self._signs + len(self.labels)
        self._rows[row] = (*label.at, *label.shift, *label.size, label.largest)
        self.labels.append(label)

    def largest_clear(self, label: MapLabel, over_signs: bool = False) -> float:
        """Two boxes overlap over one range of scales, which is where they do on both axes."""
        others = self._rows[self._signs if over_signs else 0 : self._signs + len(self.labels)]
        apart = others[:, :2] - label.at
        apart[apart == 0] = 1e-9  # then they overlap at every scale, or at none that can be shown
        shift, reach = others[:, 2:4] - label.shift, (others[:, 4:6] + label.size) / 2
        ends = (-reach - shift) / apart, (reach - shift) / apart  # in ems to a square
        low, high = np.maximum(*np.minimum(*ends).T), np.minimum(*np.maximum(*ends).T)
        clashes = high[(low < high) & (low < 1e6) & (high > 1 / others[:, 6])]
        return max(1 / float(clashes.max()), ALWAYS_CLEAR) if len(clashes) else inf
