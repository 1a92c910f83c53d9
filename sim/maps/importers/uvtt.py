"""Universal VTT, from Dungeondraft, Dungeon Alchemist, DungeonFog and Arkenforge."""

from collections.abc import Iterable
from dataclasses import replace
from math import floor
from typing import Annotated, Any

import networkx as nx
import numpy as np
import shapely
from pydantic import Field

from sim.errors import MapError
from sim.limits import MAX_LIGHTS, MAX_PORTALS, MAX_WALL_POINTS, MAX_WALL_SQUARES
from sim.maps.floorplan import FloorPlan, Point
from sim.maps.importers import chambers, grid, uvtt_floor, uvtt_light, uvtt_walls
from sim.maps.importers.grid import Cell, CellMap, Region, Step
from sim.maps.importers.json_records import (
    EXPORT_LESS,
    Number,
    Position,
    Record,
    check_size,
    checked,
)
from sim.maps.importers.uvtt_walls import Barrier
from sim.phrases import some_of
from sim.rules.conditions import Light, Terrain
from sim.rules.door_kinds import DoorKind

SOURCE = "Universal VTT map"
SQUARE_FEET = 5
ARKENFORGE = 1.0  # the format number of the one exporter whose unclosed portals are open doors
COVER_REACH = 0.75  # squares from an object


class Mark(Record):
    """A point that may be blank, as DungeonFog leaves some."""

    x: Number | None = None
    y: Number | None = None

    @property
    def is_placed(self) -> bool:
        return self.x is not None and self.y is not None


class Portal(Record):
    bounds: list[Mark | None] = Field(default_factory=list)
    closed: bool = True

    @property
    def ends(self) -> list[Mark]:
        """Its two ends, or nothing if it has no place."""
        marks = [mark for mark in self.bounds if mark and mark.is_placed]
        return [marks[0], marks[-1]] if marks and marks[0] != marks[-1] else []


class Lamp(Record):
    position: Mark = Field(default_factory=Mark)
    range: Number = 0
    intensity: Number = 1


class Resolution(Record):
    map_origin: Position = Field(default_factory=lambda: Position(x=0, y=0))
    map_size: Position


class Environment(Record):
    ambient_light: Annotated[str, Field(pattern=r"^(#?([0-9a-fA-F]{2}){3,4})?$")] = ""


class BattleMap(Record):
    format: Number = 0
    resolution: Resolution
    line_of_sight: list[list[Position]] = Field(default_factory=list)
    objects_line_of_sight: list[list[Position]] = Field(default_factory=list)
    portals: list[Portal] = Field(default_factory=list, max_length=MAX_PORTALS)
    lights: list[Lamp] = Field(default_factory=list, max_length=MAX_LIGHTS)
    environment: Environment = Field(default_factory=Environment)

    @property
    def size(self) -> Cell:
        size = self.resolution.map_size
        return max(0, floor(size.x + 0.5)), max(0, floor(size.y + 0.5))

    def points(self, marks: Iterable[Mark | Position]) -> np.ndarray:
        """Points counted from the corner of the picture, which may have been cropped."""
        origin = self.resolution.map_origin
        points = np.array([(mark.x, mark.y) for mark in marks]).reshape(-1, 2)
        return (points - (origin.x, origin.y)).round(6)

    def lines(self, outlines: list[list[Position]], margin: float) -> np.ndarray:
        """What lies in the picture, or within a margin of it."""
        lines = [shapely.LineString(self.points(line)) for line in outlines if len(line) > 1]
        drawn = np.array([line for line in lines if line.length], dtype=object)
        corners = -margin, -margin, self.size[0] + margin, self.size[1] + margin
        return shapely.get_parts(shapely.clip_by_rect(drawn, *corners))


def read(document: dict[str, Any]) -> FloorPlan:
    _check_points(document)
    chart = checked(BattleMap, document, SOURCE)
    check_size(chart.size[0] * chart.size[1])
    assumed = []
    if blank := sum(not portal.ends for portal in chart.portals):
        assumed.append(f"Doors that the file gives no position are left out ({blank}).")
    portals, closed = _portals(chart)
    walls = uvtt_walls.mended(_walls(chart), portals)
    steps, crossings = uvtt_walls.lay_steps(chart.size, walls, portals)
    assumed += _uncrossed(portals, crossings)
    open_edge = uvtt_walls.open_edge(chart.size, Barrier(walls, portals[~closed]))
    outside = uvtt_floor.outdoors(steps, open_edge)

    sketch = CellMap(steps, terrain=_cover(chart))
    assumed += _hang_doors(sketch, crossings, closed, outside, chart.format >= ARKENFORGE)
    lamps = _lamps(chart)
    assumed += _divide(sketch, outside, open_edge, [(floor(x), floor(y)) for x, y, _ in lamps])
    assumed += _light(sketch, chart, lamps, Barrier(walls, portals[closed]))
    if sketch.terrain:
        assumed.append("Objects give cover, and block nobody's way.")
    plan = grid.floor_plan(sketch, sketch.stairs[0][1])
    return replace(
        plan, square_feet=SQUARE_FEET, source=SOURCE, walls=_drawn_walls(chart), assumed=assumed
    )


def _check_points(document: dict[str, Any]) -> None:
    """Before the points are checked one by one, which is slow."""
    lists = (document.get(key) for key in ("line_of_sight", "objects_line_of_sight"))
    lines = (line for lines in lists if isinstance(lines, list) for line in lines)
    if sum(len(line) for line in lines if isinstance(line, list)) > MAX_WALL_POINTS:
        raise MapError(f"The map's walls have more than {MAX_WALL_POINTS:,} corners.", EXPORT_LESS)


def _walls(chart: BattleMap) -> np.ndarray:
    lines = chart.lines(chart.line_of_sight, margin=1)
    if shapely.length(lines).sum() > MAX_WALL_SQUARES:
        raise MapError("The map has too many walls.", EXPORT_LESS)
    return uvtt_walls.segments_of(lines)


def _drawn_walls(chart: BattleMap) -> list[list[Point]]:
    # Clipping drops a line that lies exactly on the border, hence the hair's breadth of margin.
    lines = chart.lines(chart.line_of_sight, margin=1e-6)
    clipped = (np.clip(shapely.get_coordinates(line), 0, chart.size) for line in lines)
    return [[(x, y) for x, y in line.tolist()] for line in clipped]


def _portals(chart: BattleMap) -> tuple[np.ndarray, np.ndarray]:
    """The portals in the picture, closed ones first, and which of them are closed."""
    placed = sorted((p for p in chart.portals if p.ends), key=lambda portal: not portal.closed)
    portals = chart.points(end for portal in placed for end in portal.ends).reshape(-1, 2, 2)
    lines = shapely.linestrings(portals)
    wanted = (shapely.length(lines) > 0) & shapely.dwithin(lines, shapely.box(0, 0, *chart.size), 1)
    return portals[wanted], np.array([portal.closed for portal in placed], dtype=bool)[wanted]


def _uncrossed(portals: np.ndarray, crossings: list[list[Step]]) -> list[str]:
    """One on the map's border, say, or one whose only step another portal has."""
    middles = zip(portals.mean(axis=1), crossings, strict=True)
    places = [f"({floor(x)},{floor(y)})" for (x, y), steps in middles if not steps]
    if not places:
        return []
    return [f"Doors or windows that no step can cross are left out, at {some_of(places)}."]


def _hang_doors(
    sketch: CellMap,
    crossings: list[list[Step]],
    closed: np.ndarray,
    outside: set[Cell],
    has_no_windows: bool,
) -> list[str]:
    portals = [pair for pair in zip(crossings, closed, strict=True) if pair[0]]
    sketch.doors = [(DoorKind.CLOSED, steps) for steps, is_closed in portals if is_closed]
    sketch.steps.add_edges_from(step for _, steps in sketch.doors for step in steps)
    assumed = ["The file marks no locks or secret doors, so doors are closed."] * bool(sketch.doors)
    unclosed = [steps for steps, is_closed in portals if not is_closed]
    if not unclosed:
        return assumed
    needed = uvtt_floor.open_doors(sketch.steps, unclosed, outside)
    kinds = [DoorKind.OPEN if has_no_windows or is_door else DoorKind.WINDOW for is_door in needed]
    sketch.doors += zip(kinds, unclosed, strict=True)
    sketch.steps.add_edges_from(step for steps in unclosed for step in steps)
    return [
        *assumed,
        f"The file does not tell windows from open doors: {kinds.count(DoorKind.WINDOW)} taken "
        f"as windows, and {kinds.count(DoorKind.OPEN)} as open doors.",
    ]


def _divide(
    sketch: CellMap, outside: set[Cell], open_edge: set[Cell], lamps: list[Cell]
) -> list[str]:
    """Choose the floor and the ways into it, and name every part of the map."""
    walkable = grid.restricted(sketch.steps, sketch.steps)
    doorways = []
    for kind, steps in sketch.doors:
        if kind == DoorKind.WINDOW:
            walkable.remove_edges_from(steps)
        else:
            doorways += [cell for step in steps for cell in step]
    part = uvtt_floor.main_part(walkable, outside, lamps + doorways)
    ground, ways_in = uvtt_floor.floor_and_ways_in(walkable, part, outside, open_edge)
    sketch.stairs = [("entrance", cell) for cell in ways_in or [grid.outermost(ground)]]

    doors_shut = sketch.doors_shut()
    graph = grid.restricted(doors_shut, ground)
    rooms = chambers.numbered_rooms(graph, set(doorways))
    rock = nx.connected_components(grid.restricted(doors_shut, set(doors_shut) - ground))
    left_out = [
        Region(f"room {number}", True, cells, rock=True)
        for number, cells in enumerate(sorted(rock, key=len, reverse=True), len(rooms) + 1)
    ]
    sketch.regions = rooms + grid.corridors(graph, rooms) + left_out

    x, y = sketch.stairs[0][1]
    assumed = [f"The entrance is the widest way in, at {x},{y}." if ways_in else grid.NO_WAY_IN]
    if 2 * len(ground & outside) > len(ground):
        assumed.append("The open ground that runs to the map's edge is floor.")
    if left_out:
        names = some_of([region.name for region in left_out])
        assumed.append(f"These count as rock, being outside or sealed off: {names}.")
    return assumed


def _lamps(chart: BattleMap) -> list[uvtt_light.Lamp]:
    lit = [x for x in chart.lights if x.position.is_placed and x.range > 0 and x.intensity > 0]
    positions = chart.points(lamp.position for lamp in lit).tolist()
    return [(x, y, lamp.range) for (x, y), lamp in zip(positions, lit, strict=True)]


def _light(
    sketch: CellMap, chart: BattleMap, lamps: list[uvtt_light.Lamp], shade: Barrier
) -> list[str]:
    ambient = uvtt_light.ambient_light(chart.environment.ambient_light or "ffffff")
    unlit = ambient or Light.DARK
    light = uvtt_light.light_up(chart.size, lamps, unlit, shade)
    if any(level != unlit for level in light.values()):
        sketch.light = light
        return [
            "Each light is bright to half its range and dim to the whole, unless a wall or a shut "
            f"door is in the way. Elsewhere the light is {unlit.name.lower()}."
        ]
    if ambient is None:
        return []
    sketch.light = light
    return [f"The map's ambient light counts as {unlit.name.lower()}."]


def _cover(chart: BattleMap) -> dict[Cell, Terrain]:
    outlines = chart.lines(chart.objects_line_of_sight, margin=1)
    if not len(outlines):
        return {}
    shapes = np.where(shapely.is_closed(outlines), shapely.convex_hull(outlines), outlines)
    cells = np.indices(chart.size).reshape(2, -1).T
    spots = shapely.points(uvtt_walls.centres(cells))
    near, _ = shapely.STRtree(shapes).query_nearest(spots, COVER_REACH, all_matches=False)
    return dict.fromkeys(map(tuple, cells[near].tolist()), Terrain.COVER)
