"""The rectangles and connections that a layout is worked out in."""

from collections.abc import Iterable
from typing import NamedTuple

from sim.maps.floorplan import Cell

Size = tuple[int, int]

HEADINGS = ((1, 0), (0, 1), (-1, 0), (0, -1))
LANDSCAPE = 1.5  # the width to aim for, as a multiple of the height


class Connection(NamedTuple):
    """A corridor between two rooms or, with no length, a doorway."""

    start: int
    end: int
    length: int


class Box(NamedTuple):
    """A rectangle of cells, which stops short of `right` and `bottom`."""

    left: int
    top: int
    right: int
    bottom: int

    @classmethod
    def around(cls, cells: Iterable[Cell]) -> "Box":
        xs, ys = zip(*cells, strict=True)
        return cls(min(xs), min(ys), max(xs) + 1, max(ys) + 1)

    @property
    def width(self) -> int:
        return self.right - self.left

    @property
    def height(self) -> int:
        return self.bottom - self.top

    def corners(self) -> tuple[Cell, Cell]:
        return (self.left, self.top), (self.right - 1, self.bottom - 1)

    def cells(self) -> list[Cell]:
        return [(x, y) for y in range(self.top, self.bottom) for x in range(self.left, self.right)]

    def moved(self, across: int, down: int) -> "Box":
        return Box(self.left + across, self.top + down, self.right + across, self.bottom + down)

    def joined(self, other: "Box") -> "Box":
        left, top, right, bottom = zip(self, other, strict=True)
        return Box(min(left), min(top), max(right), max(bottom))

    def gaps(self, other: "Box") -> tuple[int, int]:
        """The columns and the rows between two boxes: negative where they have some in common."""
        left, top, right, bottom = self
        a, b, c, d = other
        return (
            (left if left > a else a) - (right if right < c else c),
            (top if top > b else b) - (bottom if bottom < d else d),
        )

    def distance(self, other: "Box") -> int:
        """The number of cells in the shortest corridor from one box to the other."""
        across, down = self.gaps(other)
        return max(across, down) if across < 0 or down < 0 else across + down + 1


def lanes(one: Box, other: Box) -> list[tuple[Cell, Cell]]:
    """The pairs of wall cells that face each other, the most central first."""
    across, down = one.gaps(other)
    if down < 0:
        here, there = _facing(one.left, one.right, other.left, other.right)
        rows = _middle_first(max(one.top, other.top), -down)
        return [((here, y), (there, y)) for y in rows]
    here, there = _facing(one.top, one.bottom, other.top, other.bottom)
    return [((x, here), (x, there)) for x in _middle_first(max(one.left, other.left), -across)]


def _facing(low: int, high: int, other_low: int, other_high: int) -> tuple[int, int]:
    return (high - 1, other_low) if low < other_low else (low, other_high - 1)


def _middle_first(first: int, count: int) -> list[int]:
    return sorted(range(first, first + count), key=lambda at: abs(at - first - count // 2))
