"""Shapes as SVG's path data."""

from collections import defaultdict
from collections.abc import Iterable

from sim.drawing.floor import Strip
from sim.drawing.shapes import Pen, Shape


def number(value: float) -> str:
    return f"{round(value, 2) + 0:g}"


def strips_path(strips: Iterable[Strip]) -> str:
    return "".join(f"M{x} {y}h{length}v1h-{length}z" for x, y, length in strips)


def paths_by_pen(shapes: Iterable[Shape]) -> dict[Pen, str]:
    """One path for each pen keeps a large map small. Fills go first, so that none hides a line."""
    parts: defaultdict[Pen, list[str]] = defaultdict(list)
    for pen, points in shapes:
        line = " ".join(f"{number(x)} {number(y)}" for x, y in points)
        parts[pen].append(f"M{line}{'z' if pen.fill else ''}")
    return {pen: "".join(parts[pen]) for pen in sorted(parts, key=lambda pen: not pen.fill)}
