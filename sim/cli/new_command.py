"""`footpad new`"""

import json
from pathlib import Path
from typing import Annotated

import typer

from sim.cli import options
from sim.cli.new_files import write_new_file
from sim.cli.terminal import note
from sim.phrases import quoted


def new(
    map_file: Annotated[
        str | None, typer.Argument(metavar="[MAP]", help="A map file to build the scenario on.")
    ] = None,
    out: options.OutFile = None,
    schema: Annotated[
        bool, typer.Option("--schema", help="Write the JSON Schema for editors instead.")
    ] = False,
) -> None:
    """Write a commented scenario to edit.

    Example: footpad new --out crypt.yaml
    """
    from sim.scenario.schema import json_schema
    from sim.scenario.starters import starter_for_map, typed_starter

    if schema:
        file = out or Path("footpad.schema.json")
        write_new_file(file, json.dumps(json_schema(), indent=1) + "\n")
        note(f"Wrote {file}.")
        return
    file = out or Path(f"{Path(map_file).stem if map_file else 'scenario'}.yaml")
    write_new_file(file, starter_for_map(map_file, file.parent) if map_file else typed_starter())
    note(f"Wrote {file}. Edit it, and then: footpad run {quoted(str(file))}")
