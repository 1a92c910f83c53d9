"""The files that hold a batch's results."""

import json
from collections.abc import Iterable, Iterator
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import pandas as pd

from sim.batch.results import Results, run_table
from sim.batch.results_folder import Writer
from sim.engine.records import Records
from sim.errors import FootpadError

TABLES = ("runs", "areas", "squares", "sentries", "sneakers", "minutes")
ROWS_AT_A_TIME = 250_000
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
        if name == "runs.csv":
            return _write_rows(results, file)
        pieces = [getattr(results, table)] if table != "runs" else _run_tables(results)
        return (write_csv if kind == "csv" else write_parquet)(pieces, file)

    return {name: partial(write, name) for name in file_names(parquet)}


def _pieces(results: Results) -> Iterator[tuple[int, Records]]:
    for first in range(0, len(results), ROWS_AT_A_TIME):
        yield first, results.batch.rows[first : first + ROWS_AT_A_TIME]


def _run_tables(results: Results) -> Iterator[pd.DataFrame]:
    return (run_table(results.scenario, rows, first) for first, rows in _pieces(results))


def _write_rows(results: Results, file: Path) -> None:
    """Most runs end like some other, and formatting each ending only once is ten times as fast."""
    with file.open("w", encoding="utf-8", newline="") as stream:
        for first, rows in _pieces(results):
            ending = pd.DataFrame(rows).groupby(list(rows.dtype.names or ()), sort=False).ngroup()
            table = run_table(results.scenario, rows[ending.drop_duplicates().index], 0)
            text = _as_text(table.drop(columns="run")).to_csv(index=False, lineterminator="\n")
            header, *lines = text.split("\n")
            stream.write(f"run,{header}\n" if first == 0 else "")
            stream.writelines(
                f"{run},{lines[it]}\n" for run, it in enumerate(ending.tolist(), first)
            )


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
