"""Tables as plain columns. Only Python's users and Parquet need pandas, which is slow to import."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

if TYPE_CHECKING:
    import pandas as pd

# By heading. A column is a list, an array or `Coded`. A blank is NaN, or masked among integers.
Columns = dict[str, Any]


class Coded(NamedTuple):
    """A column of a few names, each given by its number. -1 is a blank."""

    codes: np.ndarray
    names: list[str]


def columns_of(headings: Iterable[str], rows: Sequence[Sequence[Any]]) -> Columns:
    return {heading: [row[place] for row in rows] for place, heading in enumerate(headings)}


def as_frame(table: Columns) -> pd.DataFrame:
    import pandas as pd

    def converted(column: Any) -> Any:
        if isinstance(column, Coded):
            return pd.Categorical.from_codes(column.codes, column.names)
        if isinstance(column, np.ma.MaskedArray):
            return pd.arrays.IntegerArray(column.data, column.mask)
        if isinstance(column, np.ndarray) and column.dtype.kind == "U":
            return pd.array(column, "string")  # which it stays, even with no rows
        return column

    return pd.DataFrame({heading: converted(column) for heading, column in table.items()})
