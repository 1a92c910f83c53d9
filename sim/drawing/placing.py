"""Finds a place for each name: inside its room if it fits, or else beside it."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from heapq import nsmallest
from math import ceil, dist, hypot
from textwrap import shorten, wrap
from types import MappingProxyType

from sim.drawing.labels import SIGN_SIZE, Lettering, MapLabel
from sim.drawing.markers import Marker
from sim.drawing.view import SIDES, MapView, centre
from sim.errors import one_line
from sim.maps.boxes import Box
from sim.maps.floorplan import Cell, Point

LONGEST_NAME = 40
MOST_NAMED_OUTSIDE = 40  # among more, it is not clear whose a name on the rock would be
WIDEST = 1.25  # times its room, for a name among more rooms than that
ON_A_PHONE = 2.4  # type is this much larger, against the map
POINTERS = (1.1, 2.5, 4.5)  # their lengths, in ems
MOST_SPOTS = 60  # that are tried in one room
CORNERS = ((1, -1), (1, 1), (-1, -1), (-1, 1))


def labels_for(
    view: MapView,
    foremost: Sequence[int] = (),
    figures: Mapping[int, str] = MappingProxyType({}),
    type_size: float | None = None,
    last: Sequence[int] = (),
) -> list[MapLabel]:
    """For the `foremost` areas, every room, the `last` areas and any notes, mostly in that order.

    Of the rooms and the last, those with `figures` come first, in the order given.
    """
    rooms = sorted(view.rooms, key=lambda area: -len(view.areas[area]))
    in_order = [
        *foremost,
        *(area for area in figures if area in view.rooms or area in last),
        *rooms,
        *last,
    ]
    areas = [area for area in dict.fromkeys(in_order) if area in view.areas]
    noted = [marker for marker in view.markers if marker.note]
    lettering = Lettering(view, len(areas) + len(noted))
    placer = _Placer(view, lettering, type_size or view.type_size, figures)
    for marker in noted:
        if marker.leads_to:  # a stair's letter is small, and the sign is no use without it
            lettering.write(placer.note_for(marker))
    for area in areas:
        kind = "name" if area not in foremost else "worst" if area == foremost[0] else "foremost"
        label = MapLabel(f"area:{view.plan.areas[area].name}", kind, [], (0, 0))
        label = label._replace(figure=figures.get(area, ""))
        choices = placer.name_choices(area, label, is_wanted=area in foremost or area in last)
        label = placer.best(choices, ON_A_PHONE if kind == "worst" and not type_size else 1)
        lettering.write(label, over_signs=label.has_plate)
    for marker in noted:
        if not marker.leads_to:
            lettering.write(placer.note_for(marker))
    return lettering.labels


class _Placer:
    def __init__(
        self, view: MapView, lettering: Lettering, type_size: float, painted: Iterable[int]
    ) -> None:
        self.view, self.lettering, self.type_size = view, lettering, type_size
        self.marked = {view.cells[marker.square] for marker in view.markers}
        self.precious = {cell for area in painted for cell in view.areas.get(area, ())}
        self.may_roam = len(view.rooms) <= MOST_NAMED_OUTSIDE

    def best(self, choices: Iterable[MapLabel], to_spare: float = 1) -> MapLabel:
        """The first that is clear at this size, or else the one that comes nearest to it.

        It must still be on its level when it is larger by `to_spare`.
        """
        tried = []
        for label in choices:
            largest = min(
                self.lettering.largest_clear(label), self._largest_on_level(label) / to_spare
            )
            if largest >= min(self.type_size, label.largest):
                return label
            tried.append((largest, label))
        return max(tried, key=lambda it: it[0])[1]

    def note_for(self, marker: Marker) -> MapLabel:
        lines, at = wrap(one_line(marker.note), 20), centre(self.view.cells[marker.square])
        label = MapLabel(marker.id, "note", lines, at)
        beside = [label.beside(side, 0.55 * SIGN_SIZE) for side in (*SIDES, *CORNERS)]
        return self.best(sorted(beside, key=self.floor_hidden))

    def floor_hidden(self, label: MapLabel) -> int:
        cells = label.covers(self.type_size).cells()
        return sum((cell in self.view.floor) + 9 * (cell in self.precious) for cell in cells)

    def name_choices(self, area: int, label: MapLabel, is_wanted: bool) -> Iterator[MapLabel]:
        """Inside, on the rock beside it, over its walls, and then at the end of a pointer."""
        place, cells = self.view.plan.areas[area], self.view.areas[area]
        core = _core(set(cells), self.view.cells.get(place.middle, cells[0]))
        shapes = [label._replace(lines=lines) for lines in _wrappings(place.name)]
        if not (is_wanted or self.may_roam):  # it waits until it is not much wider than its room
            shapes = [it._replace(largest=WIDEST * core.width / it.size[0]) for it in shapes]
        space = _clear_of(self.marked, core)
        inside = [it._replace(at=_point_of(space, (0, 0))) for it in shapes]
        for it in inside if place.is_room else ():
            width, height = (self.type_size * length for length in it.size)
            if width <= space.width + 0.2 and height <= space.height + 0.4:
                yield it
        if self.may_roam and place.is_room:
            yield from self._off_centre(cells, inside)
        if self.may_roam:
            for it in shapes:
                outside = (it._replace(at=_point_of(core, at)).beside(at, 0.3) for at in SIDES)
                yield from (it for it in outside if not self.floor_hidden(it))
        if place.is_room and not label.has_plate:
            yield inside[-1]
            middle = inside[-1]._replace(at=_point_of(core, (0, 0)))
            yield from (middle.beside(side, SIGN_SIZE / 2) for side in SIDES)
        else:
            pointing = (
                it._replace(at=_point_of(core, side, 0.5), points=True).beside(side, gap)
                for gap in POINTERS
                for it in (shapes[0], shapes[-1])
                for side in (*SIDES, *CORNERS)
            )
            yield from sorted(pointing, key=lambda it: self.floor_hidden(it) + self._length(it))

    def _off_centre(self, cells: list[Cell], shapes: list[MapLabel]) -> Iterator[MapLabel]:
        """Anywhere else in a room where it fits, nearest first to where it would have been."""
        own = set(cells)
        spots = [
            (x + across, y + down) for x, y in cells for across in (0, 0.5) for down in (0, 0.5)
        ]
        for at in nsmallest(MOST_SPOTS, spots, key=lambda spot: dist(spot, shapes[0].at)):
            for label in (it._replace(at=at) for it in shapes):
                if own.issuperset(label.covers(0.8 * self.type_size).cells()):
                    yield label

    def _length(self, label: MapLabel) -> float:
        """Of its pointer, as a number of squares that it is worth hiding to save it."""
        return 5 * self.type_size**2 * hypot(*label.nearest)

    def _largest_on_level(self, label: MapLabel) -> float:
        """It may use the margin below a level and to its right. The ruler has the other two."""
        margin = self.view.frame.bottom - self.view.bounds.bottom
        level = max((it.bounds for it in self.view.panels), key=lambda it: _holds(it, label.at))
        return label.largest_within(level.joined(level.moved(margin, margin)))


def _holds(box: Box, point: Point) -> bool:
    return box.left <= point[0] <= box.right and box.top <= point[1] <= box.bottom


def _point_of(box: Box, side: Cell, inset: float = 0) -> Point:
    """The middle of one side, a corner or, for (0, 0), the middle of the whole."""
    x, y = (box.left + box.right) / 2, (box.top + box.bottom) / 2
    return x + side[0] * (box.width / 2 - inset), y + side[1] * (box.height / 2 - inset)


def _wrappings(name: str) -> list[list[str]]:
    """On one line, then on more. A map's "room 12" is just 12, as on paper."""
    name = re.sub(r"^room (?=\d+$)", "", one_line(name))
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
