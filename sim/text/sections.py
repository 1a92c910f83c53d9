"""An answer as plain text in a plain shape, for the terminal and the report alike."""

from collections.abc import Sequence
from typing import NamedTuple


class Row(NamedTuple):
    cells: Sequence[str]
    set: str = ""  # the --set arguments that make it, ready to paste


class Section(NamedTuple):
    title: str
    paragraphs: Sequence[str] = ()  # they come before the table
    header: Sequence[str] = ()
    align: str = ""  # an l or an r for each column
    rows: Sequence[Row] = ()
