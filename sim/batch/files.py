"""The files that hold a batch's results."""

import json
from collections.abc import Iterable
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import pandas as pd

from sim.batch.folders import Writer
from sim.batch.results import Results
from sim.errors import FootpadError

TABLES = ("runs", "areas", "squares", "sentries", "sneakers", "minutes")
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def file_names(parquet: bool) -> list[str]:
    if parquet and not find_spec("pyarrow"):
        raise FootpadError(
            'Parquet needs pyarrow. In Footpad\'s folder, run: pip install ".[parquet]"'
        )
    kinds = ("csv", "parquet") if parquet else ("csv",)
    return [*(f"{table}.{kind}" for table in TABLES for kind in kinds), "summary.json"]


def result_files(results: Results, parquet: bool = False) -> dict[str, Writer]:
    def write(name: str, file: Path) -> None:
        table, kind = name.split(".")
        if kind == "json":
            return write_json(results.summary, file)
        pieces = results.runs_in_pieces() if table == "runs" else [getattr(results, table)]
        return (write_csv if kind == "csv" else write_parquet)(pieces, file)

    return {name: partial(write, name) for name in file_names(parquet)}


def write_json(document: Any, file: Path) -> None:
    file.write_text(json.dumps(document, indent=2) + "\n", encoding="utf-8", newline="\n")


def write_csv(pieces: Iterable[pd.DataFrame], file: Path) -> None:
    with file.open("w", encoding="utf-8", newline="") as stream:
        for number, piece in enumerate(pieces):
            _as_text(piece).to_csv(stream, index=False, header=number == 0, lineterminator="\n")


def _as_text(table: pd.DataFrame) -> pd.DataFrame:
    """A spreadsheet would run a name such as =1+1. An apostrophe in front keeps it text."""
    defused = {
        name: column.map(_defuse, na_action="ignore")
        for name, column in table.items()
        if not pd.api.types.is_numeric_dtype(column)
    }
    return table.assign(**defused)


def _defuse(value: object) -> object:
    return f"'{value}" if isinstance(value, str) and value.startswith(_FORMULA_STARTS) else value


def write_parquet(pieces: Iterable[pd.DataFrame], file: Path) -> None:
    import pyarrow as pa
    import pyarrow.parquet as pq

    tables = (pa.Table.from_pandas(piece, preserve_index=False) for piece in pieces)
    first = next(tables)
    with pq.ParquetWriter(file, first.schema) as writer:
        writer.write_table(first)
        for table in tables:
            writer.write_table(table)
