"""Sorts a scene's walls by what they block."""

from collections import Counter
from itertools import compress
from typing import NamedTuple

import numpy as np
import shapely

from sim.maps.floorplan import Point
from sim.maps.importers.foundry.frame import Frame
from sim.maps.importers.foundry.schema import CLEAR, CLEAR_FROM_NEAR, LIMITED, SOLID, Wall
from sim.maps.importers.walled.drawing import Polyline, Portal
from sim.maps.importers.walled.geometry import meetings
from sim.rules.door_kinds import DoorKind

DOOR, SECRET_DOOR = 1, 2
DOOR_STATES = {1.0: DoorKind.OPEN, 2.0: DoorKind.LOCKED}
ON_THE_EDGE = 0.6  # squares
MOST_WALLS_TO_FRAME = 3
OVER_A_WINDOW = 0.2  # squares: a door that is this near to one, all along, is its shutter

Ends = tuple[Point, Point]


class SortedWalls(NamedTuple):
    solid: list[Polyline]
    portals: list[Portal]
    cover: list[Polyline]
    shutters: list[Portal]  # doors and curtains over windows, which nobody passes


def sorted_walls(walls: list[Wall], frame: Frame) -> SortedWalls:
    placed = [(wall, (frame.point(*wall.c[:2]), frame.point(*wall.c[2:]))) for wall in walls]
    placed = _without_frame(placed, frame.size)
    joints = Counter(end for wall, ends in placed if wall.move for end in ends)
    solid: list[Polyline] = []
    cover: list[Polyline] = []
    portals = []
    for wall, ends in placed:
        if is_door(wall):
            portals.append(_door(wall, ends))
        elif wall.move and wall.view in (CLEAR, CLEAR_FROM_NEAR):
            portals.append(Portal(ends, DoorKind.FENCE if wall.fence else DoorKind.WINDOW))
        elif wall.move:
            solid.append(ends)
            if wall.view == LIMITED:  # a rock, a tree or a pillar
                cover.append(ends)
        elif wall.view == SOLID and all(end in joints for end in ends):  # a curtain in a doorway
            portals.append(Portal(ends, DoorKind.CLOSED))
        elif wall.view != CLEAR:  # a hedge, or standing corn
            cover.append(ends)
    shutters = _lying_along([it for it in portals if it.is_door], _windows(portals))
    shuttered = _lying_along(
        _windows(portals), [it for it in shutters if it.kind and it.kind.muffles]
    )
    portals = [it._replace(is_shuttered=it in shuttered) for it in portals if it not in shutters]
    return SortedWalls(solid, portals, cover, sorted(shutters))


def is_door(wall: Wall) -> bool:
    """Whether a wall is a door. Some authors make a window as a see-through secret door."""
    return wall.door == DOOR or (wall.door == SECRET_DOOR and wall.view != CLEAR_FROM_NEAR)


def _door(wall: Wall, ends: Ends) -> Portal:
    state = DOOR_STATES.get(wall.ds, DoorKind.CLOSED)
    if wall.stuck and state == DoorKind.LOCKED:  # as Footpad exports it, since Foundry has none
        state = DoorKind.STUCK
    if wall.door == SECRET_DOOR and state != DoorKind.OPEN:
        return Portal(ends, DoorKind.SECRET, once_found=state)
    if wall.view == CLEAR:  # a portcullis, or a gate
        return Portal(ends, DoorKind.BARS if state == DoorKind.LOCKED else DoorKind.OPEN)
    return Portal(ends, state)


def _windows(portals: list[Portal]) -> list[Portal]:
    return [it for it in portals if not it.is_door]


def _lying_along(portals: list[Portal], others: list[Portal]) -> set[Portal]:
    """Those portals that have one or another of the others beside them for their whole length."""
    if not (portals and others):
        return set()
    start, end = np.array([it.ends for it in portals]).swapaxes(0, 1)
    lines = shapely.linestrings([it.ends for it in others])
    is_covered = np.ones(len(portals), bool)
    for share in (0.25, 0.5, 0.75):
        spots = shapely.points(start + share * (end - start))
        near, _ = meetings(spots, lines, OVER_A_WINDOW)
        is_covered &= np.isin(np.arange(len(portals)), near)
    return set(compress(portals, is_covered))


def _without_frame(
    placed: list[tuple[Wall, Ends]], size: tuple[int, int]
) -> list[tuple[Wall, Ends]]:
    """The walls without any that are run round the picture, only to keep tokens on it.

    A building that fills the picture has doors in those walls, or other walls that meet them.
    """

    def edges_at(point: Point) -> set[int]:
        gaps = *point, size[0] - point[0], size[1] - point[1]
        return {edge for edge, gap in enumerate(gaps) if gap < ON_THE_EDGE}

    inner, has_doors, joins = [], False, 0
    for wall, (start, end) in placed:
        if edges_at(start) & edges_at(end):
            has_doors |= bool(wall.door)
        else:
            inner.append((wall, (start, end)))
            joins += bool(wall.move and edges_at(start) | edges_at(end))
    return placed if has_doors or joins > MOST_WALLS_TO_FRAME or not inner else inner
