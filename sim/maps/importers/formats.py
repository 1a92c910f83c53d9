"""Tell what kind of map a file holds, whatever it is called, and hand it to its importer."""

import re
from dataclasses import replace
from importlib import import_module
from pathlib import PurePath
from types import ModuleType
from typing import Any

from sim.errors import MapError, Problem, ScenarioError
from sim.maps.floorplan import FloorPlan
from sim.maps.importers.json_records import EXPORT_AGAIN, parse_json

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
# What is left to tell a map by when its JSON is broken.
MAP_KEY = re.compile(
    rb'"(cell_bit|line_of_sight|map_size|map_origin|creation_build|tilesets)"\s*:'
    rb'|"(rects|walls|features)"\s*:\s*\[|"cells"\s*:\s*\[\s*\[|\A\W*"version"\s*:\s*"1\.'
)
FLOOR_CELLS = re.compile(rb"\bF[^\w\n]{0,4}[\t,;][^\w\n]{0,4}F\b", re.I)
JSON_START = re.compile(rb"[^\w#]*[{[]")


def is_map(data: bytes, name: str) -> bool:
    """Whether a file that stands in place of a scenario is a map, or was meant as one."""
    if PurePath(name).suffix.lower() in MAP_SUFFIXES or _not_text(data):
        return True
    if not JSON_START.match(data):
        return b":" not in data and bool(FLOOR_CELLS.search(_ends(data)))
    try:
        keys = _keys(parse_json(data))
    except MapError:
        return bool(MAP_KEY.search(_ends(data)))
    return bool(_importer(keys) or _other_tool(keys))


def is_picture(data: bytes) -> bool:
    return _not_text(data) == "a picture"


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
    if not data.strip():
        raise MapError("The file is empty.", EXPORT_AGAIN)
    if JSON_START.match(data):
        return _read_document(parse_json(data))
    if FLOOR_CELLS.search(_ends(data)):
        return _module("donjon_tsv").read(data)
    raise MapError("This is not a map that Footpad knows.", FORMATS)


def _read_document(document: Any) -> FloorPlan:
    if importer := _importer(_keys(document)):
        return _module(importer).read(document)
    if tool := _other_tool(_keys(document)):
        raise MapError(f"This is {tool}, which Footpad cannot read.", FORMATS)
    raise MapError("This JSON file is not a map that Footpad knows.", FORMATS)


def _not_text(data: bytes) -> str | None:
    return next((kind for kind, start in NOT_TEXT.items() if re.match(start, data, re.S)), None)


def _ends(data: bytes) -> bytes:
    return data if len(data) <= 2 * GLANCE else data[:GLANCE] + data[-GLANCE:]


def _keys(document: Any) -> set[str]:
    return set(document) if isinstance(document, dict) else set()


def _importer(keys: set[str]) -> str | None:
    return next((importer for importer, signs in IMPORTERS.items() if keys & signs), None)


def _other_tool(keys: set[str]) -> str | None:
    return next((tool for tool, signs in OTHER_TOOLS.items() if keys >= signs), None)


def _module(importer: str) -> ModuleType:
    return import_module(f"sim.maps.importers.{importer}")
