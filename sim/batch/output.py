"""The files that hold a batch's results."""

import json
from collections.abc import Iterable
from contextlib import closing
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import pandas as pd

from sim.batch.results import Results, run_table
from sim.batch.results_folder import Writer
from sim.engine.records import Records
from sim.errors import FootpadError
from sim.scenario.scenario import Scenario

TABLES = ("runs", "areas", "squares", "sentries", "sneakers", "minutes")
RUNS_CSV, RUNS_PARQUET = "runs.csv", "runs.parquet"
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def file_names(parquet: bool) -> list[str]:
    if parquet and not find_spec("pyarrow"):
        raise FootpadError(
            'Parquet needs pyarrow. In Footpad\'s folder, run: pip install ".[parquet]"'
        )
    kinds = ("csv", "parquet") if parquet else ("csv",)
    return [*(f"{table}.{kind}" for table in TABLES for kind in kinds), "summary.json"]


def summary_files(results: Results, parquet: bool = False) -> dict[str, Writer]:
    """All but the table of runs, which is too long to be left until the batch is over."""

    def write(name: str, file: Path) -> None:
        table, kind = name.split(".")
        if kind == "json":
            write_json(results.summary, file)
        else:
            (write_csv if kind == "csv" else write_parquet)([getattr(results, table)], file)

    names = [name for name in file_names(parquet) if name not in (RUNS_CSV, RUNS_PARQUET)]
    return {name: partial(write, name) for name in names}


def runs_as_csv(scenario: Scenario, rows: Records, first_run: int) -> str:
    """Most runs end like some other, and formatting each ending only once is ten times as fast."""
    ending = pd.DataFrame(rows).groupby(list(rows.dtype.names or ()), sort=False).ngroup()
    table = run_table(scenario, rows[ending.drop_duplicates().index], 0)
    text = _as_text(table.drop(columns="run")).to_csv(index=False, lineterminator="\n")
    header, *lines = text.split("\n")
    body = "".join(f"{run},{lines[it]}\n" for run, it in enumerate(ending.tolist(), first_run))
    return f"run,{header}\n{body}" if first_run == 0 else body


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
    with closing(ParquetFile(file)) as parquet:
        for piece in pieces:
            parquet.append(piece)


class ParquetFile:
    """Written piece by piece. The first piece settles the columns."""

    def __init__(self, file: Path) -> None:
        self._file = file
        self._writer: Any = None

    def append(self, piece: pd.DataFrame) -> None:
        import pyarrow as pa
        import pyarrow.parquet as pq

        table = pa.Table.from_pandas(piece, preserve_index=False)
        self._writer = self._writer or pq.ParquetWriter(self._file, table.schema)
        self._writer.write_table(table)

    def close(self) -> None:
        if self._writer:
            self._writer.close()
