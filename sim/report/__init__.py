"""The report: one page that shows where a dungeon works, with its picture and its tables."""

from collections.abc import Sequence
from typing import NamedTuple

PAGE = "report.html"
PICTURE = "heatmap.png"
TABLES = ("blame", "timing", "modifiers", "patrols", "watched")


class Section(NamedTuple):
    """More for the page, as plain text: paragraphs, and then a table if there are rows."""

    title: str
    paragraphs: Sequence[str] = ()
    header: Sequence[str] = ()
    rows: Sequence[Sequence[str]] = ()
    commands: Sequence[str] = ()  # to copy: one for each row, "" where a row has none


def report_names(parquet: bool = False) -> list[str]:
    kinds = ("csv", "parquet") if parquet else ("csv",)
    return [PAGE, PICTURE, *(f"{table}.{kind}" for table in TABLES for kind in kinds)]
