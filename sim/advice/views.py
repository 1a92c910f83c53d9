"""Advice as plain text in a plain shape, for the terminal and the report alike."""

from collections.abc import Sequence
from typing import NamedTuple

from sim.phrases import listed, percent

MOST_NAMED = 8


class Row(NamedTuple):
    cells: Sequence[str]
    set: str = ""  # the --set arguments that make it, ready to paste


class Section(NamedTuple):
    title: str
    paragraphs: Sequence[str] = ()  # they come before the table
    header: Sequence[str] = ()
    align: str = ""  # an l or an r for each column
    rows: Sequence[Row] = ()


def points(delta: float) -> str:
    return f"{100 * delta:+.1f}" if round(100 * delta, 1) else "0.0"


def points_between(interval: tuple[float, float]) -> str:
    return " to ".join(map(points, interval))


def with_margin(chance: float, interval: tuple[float, float]) -> str:
    return f"{percent(chance)} (±{max(50 * (interval[1] - interval[0]), 0.1):.1f})"


def some_of(names: Sequence[str]) -> str:
    more = [f"{len(names) - MOST_NAMED} more"] if len(names) > MOST_NAMED else []
    return listed([*names[:MOST_NAMED], *more])
