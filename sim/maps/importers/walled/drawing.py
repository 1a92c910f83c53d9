"""One level of a battle map, whatever its format. Lengths are in squares, from its top left."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import shapely

from sim.maps.floorplan import Cell, Point, Token
from sim.rules.conditions import Light
from sim.rules.door_kinds import DoorKind

Polyline = Sequence[Point]

USUAL_SQUARE_FEET = 5


class Portal(NamedTuple):
    """A door or a window."""

    ends: tuple[Point, Point]
    kind: DoorKind | None  # None for a window or an open door, where the file does not say which
    once_found: DoorKind = DoorKind.CLOSED
    is_shuttered: bool = False

    @property
    def is_door(self) -> bool:
        return self.kind not in (None, DoorKind.WINDOW)


class DrawnLamp(NamedTuple):
    position: Point
    reach: float
    bright_reach: float | None = None
    through_walls: bool = False


class DrawnToken(NamedTuple):
    token: Token  # with no stops yet
    stops: Sequence[Point]


class LightZone(NamedTuple):
    """A part of the map with a light of its own."""

    shape: shapely.Geometry
    indoors: Light
    outdoors: Light


class Caption(NamedTuple):
    text: str
    position: Point


@dataclass(frozen=True)
class Drawing:
    size: Cell
    walls: Sequence[Polyline]
    portals: Sequence[Portal] = ()
    cover: Sequence[Polyline] = ()  # the outlines of things to hide behind
    lamps: Sequence[DrawnLamp] = ()
    tokens: Sequence[DrawnToken] = ()
    captions: Sequence[Caption] = ()
    stairways: Sequence[tuple[Point, Point]] = ()  # between floors that are drawn side by side
    landings: Sequence[Point] = ()  # where stairs from other levels arrive
    stairs_out: Sequence[Point] = ()  # stairs that lead off the map
    floor: shapely.Geometry | None = None  # None where the file holds only the walls
    light_indoors: Light | None = None
    light_outdoors: Light | None = None
    light_zones: Sequence[LightZone] = ()  # later ones lie over earlier ones
    darkness: Sequence[DrawnLamp] = ()  # sources of it
    footing: shapely.Geometry | None = None  # on an upper level, all that is not open to below
    roof: shapely.Geometry | None = None  # None where the file does not say
    is_ground: bool = True  # on any other level, the outside is air or earth
    square_feet: int = USUAL_SQUARE_FEET

    def clipped(self, outlines: Sequence[Polyline], margin: float) -> np.ndarray:
        """What lies in the picture, or within a margin of it."""
        lines = [shapely.LineString(line) for line in outlines if len(line) > 1]
        drawn = np.array([line for line in lines if line.length], dtype=object)
        corners = -margin, -margin, self.size[0] + margin, self.size[1] + margin
        return shapely.get_parts(shapely.clip_by_rect(drawn, *corners))


def light_of(brightness: float, full: Light) -> Light:
    """The light for a brightness from 0 to 1."""
    if brightness < 0.3:
        return Light.DARK
    return Light.DIM if brightness < 0.7 else full
