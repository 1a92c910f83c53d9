"""Derives a NumPy record type from a dataclass, so that each field is declared only once."""

from collections.abc import Sequence
from dataclasses import fields
from functools import cache
from typing import Annotated, Any, TypeVar, get_args, get_origin

import numpy as np
from numpy.typing import NDArray

Row = TypeVar("Row")
Records = NDArray[np.void]

_STORED_AS = {bool: np.bool_, int: np.int64, float: np.float64}


@cache
def record_type(row: type) -> np.dtype[np.void]:
    """Numbers are 64 bits wide, unless `Annotated` gives another NumPy type."""

    def stored_as(hint: Any) -> Any:
        if get_origin(hint) is Annotated:
            return get_args(hint)[1]
        return _STORED_AS[hint]

    columns = [(one.name, np.dtype(stored_as(one.type))) for one in fields(row)]
    # A path goes last, so that the single numbers lie close together.
    return np.dtype(sorted(columns, key=lambda column: column[1].ndim), align=True)


def pack(row: type, rows: Sequence[Any]) -> Records:
    names = record_type(row).names or ()
    values = [tuple(getattr(each, name) for name in names) for each in rows]
    return np.array(values, dtype=record_type(row))


def from_columns(row: type, length: int, **columns: Any) -> Records:
    records = np.zeros(length, dtype=record_type(row))
    for one in fields(row):
        records[one.name] = columns[one.name]
    return records


def unpack(row: type[Row], records: Records) -> list[Row]:
    """For the rows of tables, which hold no path and so keep their order."""
    return [row(*values) for values in records.tolist()]
