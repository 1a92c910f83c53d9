"""A plan as a plain ASCII map for the terminal."""

from collections.abc import Collection, Mapping
from types import MappingProxyType
from typing import NamedTuple

from sim.drawing.ascii.canvas import BLANK, CROSSING, DOORS, STAIRS, WAY_ON, Canvas, Spot, paint
from sim.drawing.ascii.room_names import label_rooms
from sim.drawing.ascii.sketch import sketch
from sim.maps.floorplan import FloorPlan
from sim.maps.layout import Box, Layout
from sim.rules.door_kinds import DoorKind

PLAYER = "@"
MEANINGS = {
    DOORS[DoorKind.OPEN]: "open doorway",
    DOORS[DoorKind.CLOSED]: "closed door",
    DOORS[DoorKind.LOCKED]: "locked door",
    DOORS[DoorKind.STUCK]: "stuck door",
    DOORS[DoorKind.BARS]: "bars",
    DOORS[DoorKind.SECRET]: "secret door",
    DOORS[DoorKind.WINDOW]: "window",
    STAIRS: "stairs",
    CROSSING: "passages that cross but do not meet",
    WAY_ON: "unexplored",
}


class TextMap(NamedTuple):
    """The map is ASCII. Names in `rooms` are as the user wrote them, and marks are not listed."""

    lines: list[str]
    symbols: dict[str, str]  # the meaning of each that is on the map
    rooms: dict[str, str]  # the name behind each number that is on the map

    def legend(self, width: int) -> list[str]:
        """The symbols and then the numbered rooms, as many to a line as fit."""
        lines: list[str] = []
        for entries in (self.symbols, self.rooms):
            for at, entry in enumerate(map(" ".join, entries.items())):
                if at and len(lines[-1]) + 3 + len(entry) <= width:
                    lines[-1] += "   " + entry
                else:
                    lines.append(entry)
        return lines


def draw(
    plan: FloorPlan,
    layout: Layout,
    *,
    width: int,
    known: Collection[int] | None = None,
    found: Collection[int] = (),
    marks: Mapping[int, str] = MappingProxyType({}),
    axes: bool = False,
) -> TextMap | None:
    """The map at two characters a square, or else one, or None if it is still wider than `width`.

    With `known`, it shows only those squares and only the secret doors in `found`; if that is too
    wide, it shows the part around the mark "@". Only an imported plan has `axes`.
    """
    squares = range(len(plan.squares)) if known is None else set(known)
    if not squares or (known is None and layout.bounds.width > width):
        return None
    secret = {number for number, door in enumerate(plan.doors) if door.kind is DoorKind.SECRET}
    seen = sketch(plan, layout, squares, () if known is None else secret.difference(found))
    things = dict.fromkeys(seen.crossings, CROSSING)
    things |= {layout.cells[s.square]: STAIRS for s in plan.stairs if s.square in squares}
    figures = {layout.cells[square]: mark for square, mark in marks.items() if square in squares}
    player = next((cell for cell, mark in figures.items() if mark == PLAYER), None)

    axes = axes and plan.to_scale
    margin = max(len(str(y)) for _, y in seen.floor) + 1 if axes else 0
    for wide in (True, False):
        canvas = paint(seen, things | figures, wide)
        frame = Box.around(canvas.characters)
        if not wide and known is not None and player:
            frame = _cropped(frame, canvas.spot(player)[0], width - margin)
        if 0 < frame.width <= width - margin:
            symbols = _symbols(canvas, frame, {canvas.spot(cell) for cell in figures})
            spare = (width - margin - frame.width) // 2
            page = frame._replace(left=frame.left - spare, right=frame.right + spare)
            rooms = label_rooms(plan, seen, canvas, page)
            frame = Box.around(at for at in canvas.characters if page.left <= at[0] < page.right)
            lines = _lines(canvas, frame)
            if axes:
                lines = _with_axes(lines, canvas, frame, Box.around(seen.floor), margin)
            return TextMap([line.rstrip() for line in lines], symbols, rooms)
    return None


def _cropped(frame: Box, middle: int, width: int) -> Box:
    left = max(frame.left, min(middle - width // 2, frame.right - width))
    return frame._replace(left=left, right=min(frame.right, left + width))


def _lines(canvas: Canvas, frame: Box) -> list[str]:
    return [
        "".join(canvas.characters.get((x, y), BLANK) for x in range(frame.left, frame.right))
        for y in range(frame.top, frame.bottom)
    ]


def _symbols(canvas: Canvas, frame: Box, figures: set[Spot]) -> dict[str, str]:
    used = {
        symbol
        for spot, symbol in canvas.characters.items()
        if frame.left <= spot[0] < frame.right and spot not in figures
    }
    return {symbol: meaning for symbol, meaning in MEANINGS.items() if symbol in used}


def _with_axes(lines: list[str], canvas: Canvas, frame: Box, floor: Box, margin: int) -> list[str]:
    """Every row has its y. Every fifth x starts over its column, and a tick marks the others."""
    numbers, ticks = "", ""
    for x in range(floor.left, floor.right):
        if frame.left <= canvas.columns[x] < frame.right:
            column = canvas.columns[x] - frame.left
            ticks = ticks.ljust(column) + ("," if x % 5 else "|")
            if x % 5 == 0 and len(numbers) <= column <= frame.width - len(str(x)):
                numbers = f"{numbers:{column}}{x} "
    ys = {canvas.rows[y] - frame.top: str(y) for y in range(floor.top, floor.bottom)}
    rows = [f"{ys.get(row, ''):>{margin - 1}} {line}" for row, line in enumerate(lines)]
    return ["x".rjust(margin - 1) + " " + numbers, "y".ljust(margin) + ticks, *rows]
