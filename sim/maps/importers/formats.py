"""Tell what kind of map a file holds, whatever it is called, and hand it to its importer."""

import json
import re
from dataclasses import replace
from importlib import import_module
from pathlib import PurePath
from typing import Any

from sim.errors import MapError, Problem, ScenarioError
from sim.limits import MAX_MAP_VALUES
from sim.maps.floorplan import FloorPlan
from sim.maps.importers.json_records import EXPORT_AGAIN, EXPORT_LESS, drop_nulls

FORMATS = (
    "Footpad reads JSON from Watabou's One Page Dungeon, JSON or TSV from donjon, "
    "and Universal VTT (.dd2vtt, .uvtt, .df2vtt)."
)
GLANCE = 200_000  # bytes at each end of a file that tell its kind

# Importers load only when needed, so that a typed scenario never waits for shapely.
IMPORTERS = {
    "watabou": {"rects"},
    "donjon_json": {"cells", "cell_bit"},
    "uvtt": {"resolution", "line_of_sight", "portals"},
}
OTHER_TOOLS = {
    "Dungeondraft's own save file": {"header", "world"},
    "a Foundry VTT scene": {"walls", "grid"},
    "a map of a city or village": {"type", "features"},
    "a Tiled map": {"layers", "tilesets"},
}
NOT_TEXT = {
    "a picture": rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|BM....\0\0|II\*\0|MM\0\*"
    rb"|....ftyp|(<\?xml[^>]*>\s*)?(<!DOCTYPE )?<?svg[ >]",
    "a PDF": rb"%PDF-",
    "a web page": rb"(?i)\s*<(!doctype html|html)",
    "a zip archive or a workbook": rb"PK\x03\x04",
}
MAP_SUFFIXES = {".dd2vtt", ".uvtt", ".df2vtt", ".tsv", ".dungeondraft_map"}
MAP_KEY = re.compile(
    r'"(cell_bit|line_of_sight|map_size|map_origin|creation_build|tilesets)"\s*:'
    r'|"(rects|walls|features)"\s*:\s*\[|"cells"\s*:\s*\[\s*\[|\A\s*\{\s*"version"\s*:\s*"1\.'
)
FLOOR_CELLS = re.compile(r'\bF[ "]*[\t,;][ "]*F\b', re.I)


def is_map(data: bytes, name: str) -> bool:
    """Whether a file that stands in place of a scenario is a map, or was meant as one."""
    if PurePath(name).suffix.lower() in MAP_SUFFIXES or _not_text(data):
        return True
    text = _glance(data)
    if text.lstrip().startswith("{"):
        return bool(MAP_KEY.search(text))
    return ":" not in text and bool(FLOOR_CELLS.search(text))


def read_map(data: bytes, name: str, square_feet: int | None = None) -> FloorPlan:
    """The floor plan in a map file. `square_feet` overrules the format's usual scale."""
    try:
        plan = _read(data)
    except MapError as error:
        raise ScenarioError(Problem(error.cause, error.fix, name, error.line)) from None
    return replace(plan, square_feet=square_feet or plan.square_feet)


def _read(data: bytes) -> FloorPlan:
    if kind := _not_text(data):
        raise MapError(f"This is {kind}, which does not say where the walls are.", FORMATS)
    try:
        text = data.decode(json.detect_encoding(data))
    except UnicodeDecodeError:
        raise MapError("This file is not UTF-8 text.", f"{EXPORT_AGAIN} {FORMATS}") from None
    if not text or text.isspace():
        raise MapError("The file is empty.", EXPORT_AGAIN)
    if re.match(r"\s*[{[]", text):
        return _read_document(_parse(text))
    if FLOOR_CELLS.search(_glance(data)):
        return import_module("sim.maps.importers.donjon_tsv").read(text)
    raise MapError("This is not a map that Footpad knows.", FORMATS)


def _not_text(data: bytes) -> str | None:
    return next((kind for kind, start in NOT_TEXT.items() if re.match(start, data, re.S)), None)


def _glance(data: bytes) -> str:
    ends = data if len(data) <= 2 * GLANCE else data[:GLANCE] + data[-GLANCE:]
    return ends.decode(json.detect_encoding(data), errors="replace")


def _parse(text: str) -> Any:
    if text.count(",") > MAX_MAP_VALUES:
        raise MapError(f"The file holds more than {MAX_MAP_VALUES:,} values.", EXPORT_LESS)
    try:
        return json.loads(text, object_pairs_hook=drop_nulls)
    except json.JSONDecodeError as error:
        cut_off = error.msg.startswith("Unterminated") or not re.search(r"[]}]", text[error.pos :])
        fault = "is cut off" if cut_off else f"is not valid JSON at column {error.colno}"
        raise MapError(f"The file {fault}.", EXPORT_AGAIN, error.lineno) from None
    except RecursionError:
        raise MapError("The file is nested too deeply to be a map.", FORMATS) from None
    except ValueError:
        raise MapError("The file holds a number far too long for a map.", EXPORT_AGAIN) from None


def _read_document(document: Any) -> FloorPlan:
    keys = set(document) if isinstance(document, dict) else set()
    for importer, signs in IMPORTERS.items():
        if keys & signs:
            return import_module(f"sim.maps.importers.{importer}").read(document)
    for tool, signs in OTHER_TOOLS.items():
        if keys >= signs:
            raise MapError(f"This is {tool}, which Footpad cannot read.", FORMATS)
    raise MapError("This JSON file is not a map that Footpad knows.", FORMATS)
