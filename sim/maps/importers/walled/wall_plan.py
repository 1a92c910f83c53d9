"""From a drawing of walls to a floor plan, with a list of what was assumed on the way."""

from dataclasses import replace

import numpy as np
import shapely

from sim.maps.floorplan import Cell, FloorPlan, Level, Point
from sim.maps.importers import grid, tie_breaks
from sim.maps.importers.walled import furnishings, ways_in
from sim.maps.importers.walled.floor_reading import FloorReading
from sim.maps.importers.walled.wall_drawing import WallDrawing
from sim.phrases import some_of
from sim.rules.door_kinds import DoorKind


def wall_plan(reading: FloorReading) -> FloorPlan:
    drawing, sketch = reading.drawing, reading.sketch
    captions = furnishings.captions_on_floor(reading)
    signposts = [it for it in captions if _is_signpost(it[0])]
    entrance, how = _find_ways_in(reading, signposts)
    names = [it for it in captions if not _is_signpost(it[0])]
    furnishings.name_by_captions(sketch, names)
    sketch.terrain = furnishings.cover(drawing)
    sketch.light = furnishings.ambient_light(drawing, sketch.regions)
    if lawn := next((it for it in sketch.regions if it.outdoors and it.rock), None):
        if not any(it.outdoors and not it.rock for it in sketch.regions):
            sketch.landmarks.setdefault(grid.OUTDOORS, grid.middle_of(lawn.cells))

    plan = grid.floor_plan(sketch, entrance)
    square_at = {square.cell: number for number, square in enumerate(plan.squares)}
    return replace(
        plan,
        square_feet=drawing.square_feet,
        levels=(Level(walls=_drawn_walls(drawing)),),
        lamps=furnishings.lamps(reading, square_at),
        tokens=furnishings.tokens(reading, square_at),
        assumed=[*reading.assumed, *_about_doors(reading), *how, *_about_floor(reading)],
    )


def _is_signpost(text: str) -> bool:
    """As "Main entrance" is, and "Entrance hall" is not."""
    return len(text) <= furnishings.LONGEST_NAME and bool(furnishings.WAY_IN.search(text))


def _find_ways_in(
    reading: FloorReading, signposts: list[tuple[str, Cell]]
) -> tuple[Cell, list[str]]:
    """Adds the ways in to the sketch. Returns the main one, and how it was chosen."""
    sketch, thresholds = reading.sketch, reading.thresholds
    floor = grid.restricted(reading.walkable, reading.floor)
    if not reading.drawing.is_ground:
        return tie_breaks.outermost(floor), []
    stairs = furnishings.cells_at(reading, reading.drawing.stairs_out)
    flights = [cell for cell in stairs if cell and cell in reading.floor]
    ways: list[Cell] = []
    if thresholds:
        lesser = reading.lesser_thresholds
        ways, main = ways_in.entrances(sketch, floor, thresholds, lesser)
        how = "The entrance is the widest way in, at {},{}."
        edge = thresholds & reading.outdoors
        if approach := ways_in.approach(sketch, floor, reading.outdoors, edge, lesser):
            ways, main = [approach, *ways[1:]], approach
            how = "The entrance is where the front door faces the map's edge, at {},{}."
    if signposts:
        marked = [cell for text, cell in signposts if "main" in text.casefold()]
        main = tie_breaks.remotest(floor, marked or [cell for _, cell in signposts])
        how = "The entrance is where the map's text puts one, at {},{}."
    elif flights and not thresholds:
        main, how = tie_breaks.remotest(floor, flights), "The entrance is the stairs at {},{}."
    elif not thresholds:
        main, how = tie_breaks.outermost(floor), grid.NO_WAY_IN
        ways = [main]
    sketch.stairs = [*signposts, *(("entrance", cell) for cell in ways)]
    sketch.stairs += [("stairs", cell) for cell in sorted(flights, key=lambda cell: cell != main)]
    return main, [how.format(*main)]


def _about_doors(reading: FloorReading) -> list[str]:
    assumed = []
    portals = zip(reading.laid.portals, reading.laid.crossings, strict=True)
    # One on the map's border, say, or one whose only step another portal has.
    lost = [it.ends for it, steps in portals if not steps and it.kind != DoorKind.WINDOW]
    if places := ["({:.0f},{:.0f})".format(*np.floor(np.mean(ends, axis=0))) for ends in lost]:
        assumed.append(
            f"Doors or windows that no step can cross are left out, at {some_of(places)}."
        )
    if kinds := [reading.sketch.doors[number].kind for number in reading.guessed]:
        assumed.append(
            f"The file does not tell windows from open doors: {kinds.count(DoorKind.WINDOW)} taken "
            f"as windows, and {kinds.count(DoorKind.OPEN)} as open doors."
        )
    return assumed


def _about_floor(reading: FloorReading) -> list[str]:
    assumed = []
    regions = reading.sketch.regions
    if any(region.outdoors and not region.rock for region in regions):
        assumed.append("The open ground that runs to the map's edge is floor.")
    rock = [region.name for region in regions if region.rock]
    if rock and reading.drawing.floor is None and not reading.drawing.is_ground:
        assumed.append("What is outside the walls, or sealed off, counts as rock.")
    elif rock and reading.drawing.floor is None:
        assumed.append(f"These count as rock, being outside or sealed off: {some_of(rock)}.")
    return assumed


def _drawn_walls(drawing: WallDrawing) -> tuple[tuple[Point, ...], ...]:
    # Clipping drops a line that lies exactly on the border, hence the hair's breadth of margin.
    lines = drawing.clipped(drawing.walls, margin=1e-6)
    clipped = (np.clip(shapely.get_coordinates(line), 0, drawing.size) for line in lines)
    return tuple(tuple((x, y) for x, y in line.tolist()) for line in clipped)
