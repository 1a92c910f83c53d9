"""Dungeon Scrawl's .ds files, which draw the floor and not its walls."""

from dataclasses import replace
from typing import Any

import numpy as np
import shapely

from sim.errors import MapError
from sim.maps.floorplan import FloorPlan, Point
from sim.maps.importers.json_records import EXPORT_AGAIN, check_size
from sim.maps.importers.scrawl import floor_shapes
from sim.maps.importers.scrawl.scrawl_file import SOURCE, Scrawl, read_current, read_old
from sim.maps.importers.walled.floor_reading import FloorReading
from sim.maps.importers.walled.wall_drawing import Polyline, Portal, WallDrawing
from sim.maps.importers.walled.wall_grid import WallGrid
from sim.maps.importers.walled.wall_plan import wall_plan
from sim.rules.conditions import Light
from sim.rules.door_kinds import DoorKind


def read(document: dict[str, Any]) -> FloorPlan:
    scrawl = read_old(document) if "layerController" in document else read_current(document)
    if not scrawl.floor:
        raise MapError("The map has no floor.", EXPORT_AGAIN)
    left, top, right, bottom = shapely.total_bounds(scrawl.floor).round(2)
    corner = np.floor([left, top]) - 1  # with room for a doorstep
    width, height = np.ceil([right, bottom]) + 1 - corner
    check_size(width * height)
    scrawl.floor = floor_shapes.sound_shapes(scrawl.floor)
    if scrawl.doors_are_floor:
        scrawl.doors = floor_shapes.cut_doors(scrawl.floor)
        scrawl.floor += scrawl.doors
    else:
        scrawl.floor = floor_shapes.steadied(scrawl.floor)
    drawing = _drawing(scrawl, corner, (int(width), int(height)))
    plan = wall_plan(FloorReading(WallGrid(drawing)))
    if drawing.portals:
        scrawl.assumed.append("The file marks no locks or secret doors, so doors are closed.")
    return replace(plan, source=SOURCE, assumed=plan.assumed + scrawl.assumed)


def _drawing(scrawl: Scrawl, corner: np.ndarray, size: tuple[int, int]) -> WallDrawing:
    def line(points: np.ndarray) -> Polyline:
        return [(x, y) for x, y in (points - corner).round(6).tolist()]

    def point(position: Point) -> Point:
        return line(np.array([position]))[0]

    floor = floor_shapes.with_bridging_stairs(shapely.union_all(scrawl.floor), scrawl.stairs)
    floor = floor_shapes.with_passages_widened(floor)
    outlines = map(shapely.get_coordinates, shapely.get_rings(shapely.get_parts(floor)))
    spans = (line(floor_shapes.span(door)) for door in scrawl.doors)
    return WallDrawing(
        size,
        walls=[line(points) for points in (*outlines, *scrawl.inner_walls)],
        portals=[Portal((start, end), DoorKind.CLOSED) for start, end in spans],
        lamps=[it._replace(position=point(it.position)) for it in scrawl.lamps],
        captions=[it._replace(position=point(it.position)) for it in scrawl.captions],
        stairs_out=[point(it.envelope.centroid.coords[0]) for it in scrawl.stairs],
        floor=shapely.transform(floor, lambda points: points - corner),
        light_indoors=Light.DARK if scrawl.lamps else None,
    )
