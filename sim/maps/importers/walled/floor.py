"""Reads a drawing's floor: its doors, what is floor and what is rock, and its rooms."""

from collections.abc import Collection
from functools import partial
from math import dist

import networkx as nx
import shapely

from sim.errors import MapError
from sim.maps.floorplan import Cell
from sim.maps.importers import chambers, grid
from sim.maps.importers.grid import CellMap, Doorway, Region
from sim.maps.importers.records import EXPORT_AGAIN
from sim.maps.importers.walled import guesses, outdoors
from sim.maps.importers.walled.geometry import JAMB, cells_within
from sim.maps.importers.walled.raster import Raster
from sim.rules.door_kinds import DoorKind

NO_WEIGHT = 1e-9  # for the outdoors, which is then chosen only if there is nothing else
NARROWEST_DOOR = 0.85  # squares: a narrower one in an outer wall may be a shuttered window


class FloorReading:
    """What the walls are taken to mean. `sketch` has the doors and the regions."""

    def __init__(self, raster: Raster, known_floor: Cell | None = None) -> None:
        """Reads a raster. The part that holds any `known_floor` is floor, however unlikely."""
        self.known_floor = known_floor
        self.raster, self.drawing = raster, raster.drawing
        self.sketch = CellMap(raster.steps.copy())
        self.assumed: list[str] = []
        self.edge = raster.open_edge  # where one could walk off the map
        self.border: set[Cell] = set()
        self.yards: set[Cell] = set()
        self.is_amended = False  # whether the plainest reading of the floor was set aside
        self.outside = self._outside()
        self.guessed = self._hang_doors()

        self.walkable = self.sketch.walkable()
        self.stairways = self._stairways()
        self.walkable.add_edges_from(self.stairways)
        self.signs_of_life = [*self.sketch.beside_doors(), *self._lamps_and_tokens()]
        self.doorsteps: set[Cell] = set()
        self.floor = self._floor()
        if self.drawing.is_ground and not self.thresholds:
            self._open_only_frame()
        self.outdoors = (self.floor & self.outside) - self.doorsteps
        self.sketch.regions = self._regions()
        if self.drawing.is_ground and self.drawing.roof and not self.thresholds:
            self._enter_from_open_air(self.drawing.roof)
        self.sketch.steps.add_edges_from(self.stairways)

    @property
    def thresholds(self) -> set[Cell]:
        """The cells by which the floor is entered."""
        return self.doorsteps | (self.floor & self.edge)

    @property
    def lesser_thresholds(self) -> set[Cell]:
        """The cells in a back yard, or at a door that is secret or too narrow for a front door."""
        return self.yards.union(
            cell
            for portal, steps in zip(self.raster.portals, self.raster.crossings, strict=True)
            if portal.kind == DoorKind.SECRET or dist(*portal.ends) < NARROWEST_DOOR
            for step in steps
            for cell in step
        )

    def _outside(self) -> set[Cell]:
        steps = self.sketch.steps
        if self.drawing.floor is not None:
            self.edge = set()
            return set(steps) - cells_within(self.drawing.floor, steps)
        self.border = outdoors.blank_border(self.raster)
        if self.border:
            self._cut_off_border()
            steps = grid.restricted(steps, set(steps) - self.border)
        outside = outdoors.open_ground(steps, self.edge)
        portals = zip(self.raster.portals, self.raster.crossings, strict=True)
        windows = [crossing for portal, crossing in portals if not portal.is_door]
        self.yards = outdoors.yards(steps, outside, windows)
        self.is_amended = bool(self.border or self.yards)
        return outside | self.yards | self.border

    def _cut_off_border(self) -> None:
        steps = self.sketch.steps
        inward = [(a, b) for a in self.border for b in steps[a] if b not in self.border]
        steps.remove_edges_from(inward)
        self.edge = {b for _, b in inward}
        self.assumed.append("The walls stop short of a blank border, so the map ends there.")

    def _hang_doors(self) -> range:
        """Adds the portals to the sketch. Returns the numbers of those whose kind was guessed."""
        sketch, unsure = self.sketch, []
        for portal, steps in zip(self.raster.portals, self.raster.crossings, strict=True):
            if steps and portal.kind is None:
                unsure.append(steps)
            elif steps and portal.kind is not None:
                sketch.add_door(Doorway(portal.kind, steps, portal.once_found, portal.is_shuttered))
        verdicts = guesses.open_doors(sketch.walkable(), unsure, self.outside) if unsure else []
        for steps, is_door in zip(unsure, verdicts, strict=True):
            sketch.add_door(Doorway(DoorKind.OPEN if is_door else DoorKind.WINDOW, steps))
        return range(len(sketch.doors) - len(unsure), len(sketch.doors))

    def _open_only_frame(self) -> None:
        """Makes a door of a building's single opening, if that was guessed to be a window."""
        openings = [
            (number, b)
            for number, door in enumerate(self.sketch.doors)
            for step in door.steps
            for a, b in (step, step[::-1])
            if a in self.floor and b in self.outside and b not in self.floor
        ]
        numbers = {number for number, _ in openings}
        if len(numbers) == 1 and (number := numbers.pop()) in self.guessed:
            door = self.sketch.doors[number] = self.sketch.doors[number]._replace(
                kind=DoorKind.OPEN
            )
            self.walkable.add_edges_from(door.steps)
            self.doorsteps = {cell for _, cell in openings}
            self.floor |= self.doorsteps
            self.is_amended = True

    def _enter_from_open_air(self, roof: shapely.Geometry) -> None:
        """Opens the map's edge where unroofed floor lies along it, as before a cave's mouth."""
        width, height = self.drawing.size
        open_air = self.floor - cells_within(roof, self.floor)
        if edge := {(x, y) for x, y in open_air if x in (0, width - 1) or y in (0, height - 1)}:
            self.edge = self.edge | edge
            self.sketch.regions = [
                it._replace(outdoors=True) if _is_mostly_in(it.cells, open_air) else it
                for it in self.sketch.regions
            ]
            street = (it for it in self.sketch.regions if not edge.isdisjoint(it.cells))
            self.outdoors = {cell for it in street if it.outdoors for cell in it.cells}

    def _stairways(self) -> list[grid.Step]:
        ends = self.raster.cells_near([end for pair in self.drawing.stairways for end in pair])
        pairs = zip(ends[::2], ends[1::2], strict=True)
        return [(a[0], b[0]) for a, b in pairs if a and b and not grid.touch(a[0], b[0])]

    def _lamps_and_tokens(self) -> list[Cell]:
        points = [lamp.position for lamp in self.drawing.lamps]
        points += [token.stops[0] for token in self.drawing.tokens]
        return list(map(grid.cell_under, points))

    def _floor(self) -> set[Cell]:
        """The main part, and any other that stairs lead to. Of the outside, only what is needed."""
        if self.drawing.floor is not None:
            return self._drawn_floor(self.drawing.floor)
        landings = {near[0] for near in self.raster.cells_near(self.drawing.landings) if near}
        if self.drawing.footing is not None and landings:
            firm = cells_within(self.drawing.footing, self.walkable) | landings
            islands = nx.connected_components(grid.restricted(self.walkable, firm))
            return set().union(*(island for island in islands if island & landings))
        parts = [part for part in nx.connected_components(self.walkable) if part & landings]
        if self.known_floor:
            parts.append(nx.node_connected_component(self.walkable, self.known_floor))
        elif self.drawing.is_ground or not parts:
            parts.append(self._main_part())
        needed = set(landings)
        if not self.stairways:  # around floors that lie side by side, tokens are only parked
            needed.update(grid.cell_under(token.stops[0]) for token in self.drawing.tokens)
        floor: set[Cell] = set()
        for part in parts:
            building = part - self.outside
            if self.drawing.is_ground:
                building = guesses.building_in(self.walkable, part, self.outside)
            doorsteps = guesses.doorsteps_of(self.walkable, building)
            if building and needed & part <= building | doorsteps:
                self.doorsteps |= doorsteps
                floor |= building | doorsteps
            else:
                floor |= part
        return floor

    def _main_part(self) -> set[Cell]:
        """The likeliest part. A bare field gives way to a building in it, even a doorless one."""
        judge = partial(guesses.main_part, self.walkable, self.outside, self.signs_of_life)
        if not self.drawing.is_ground:
            return judge(NO_WEIGHT)
        if (part := judge()) - self.outside:
            return part
        building = judge(NO_WEIGHT) - self.outside
        openings = (cell for door in self.sketch.doors for step in door.steps for cell in step)
        if len(building) < guesses.SMALLEST_INDOORS or building.isdisjoint(openings):
            return part
        self.is_amended = True
        return nx.node_connected_component(self.walkable, min(building))

    def _drawn_floor(self, shape: shapely.Geometry) -> set[Cell]:
        drawn = set(self.walkable) - self.outside
        if not drawn:
            raise MapError("The map has no floor as large as a square.", EXPORT_AGAIN)
        behind_doors = set(self.sketch.beside_doors()) - drawn
        # A cell between two doors is the thickness of a wall.
        between = {
            cell for cell in behind_doors if len(drawn.intersection(self.walkable[cell])) > 1
        }
        self.outside -= between
        floor = grid.largest_part(grid.restricted(self.walkable, drawn | between))
        outline = shape.boundary
        shapely.prepare(outline)
        for portal, steps in zip(self.raster.portals, self.raster.crossings, strict=True):
            middle = shapely.LineString(portal.ends).centroid
            if shapely.dwithin(outline, middle, JAMB):
                cells = (set(step) for step in steps)
                self.doorsteps.update(*(it & self.outside for it in cells if it & floor))
        return floor | self.doorsteps

    def _regions(self) -> list[Region]:
        doors_shut = self.sketch.doors_shut()
        is_open_field = not self.floor - self.outside
        # A bare field is cut into pieces, since one name would not say where anything happened.
        whole = set() if is_open_field else self.outdoors
        graph = grid.restricted(doors_shut, self.floor - whole)
        rooms = chambers.numbered_rooms(graph, set(self.sketch.beside_doors()))
        floor = [it._replace(outdoors=is_open_field) for it in rooms + grid.corridors(graph, rooms)]
        if whole:
            floor.append(Region(grid.OUTDOORS, True, whole, outdoors=True))
        outside = self.outside | self.edge
        signs = set(self.signs_of_life) - self.outside | set(self.sketch.beside_doors())
        rock = grid.rock(doors_shut, self.floor, len(rooms) + 1)
        judged = [self._judged(region, outside, signs) for region in rock]
        return floor + guesses.with_surrounds_outdoors(judged, self.edge)

    def _judged(self, rock: Region, outside: set[Cell], signs_of_life: set[Cell]) -> Region:
        cells = set(rock.cells)
        if self.drawing.floor is not None:
            is_doubtful = len(cells - outside) >= guesses.SMALLEST_ROOM
        else:
            is_doubtful = guesses.looks_like_rooms(cells, self.floor, outside, signs_of_life)
        if is_doubtful:
            return rock._replace(doubtful=True)
        return rock._replace(outdoors=_is_mostly_in(cells, self.outside))


def _is_mostly_in(cells: Collection[Cell], others: set[Cell]) -> bool:
    return 2 * len(others.intersection(cells)) > len(cells)
