"""Drawing rooms, adding to them, moving them and resizing them."""

import re
from itertools import pairwise
from typing import Literal

import shapely

from sim.board.editing.gesture import (
    DrawnBox,
    Effect,
    Gesture,
    GridSquare,
    cell_text,
    existing,
    level_name,
    new_name,
)
from sim.board.editing.moorings import moorings_in
from sim.board.editing.refitting import corridors_refitted, patches_refitted
from sim.board.edition import Edition
from sim.board.showing.chart import is_typed_room
from sim.errors import FootpadError
from sim.maps.boxes import Box
from sim.maps.floorplan import Cell, Position
from sim.scenario.document import Edit, Remove, Set
from sim.scenario.document.edits import KeyPath
from sim.scenario.places import Place


class DrawRoom(Gesture):
    """One that is begun inside a room adds to that room."""

    do: Literal["room"]
    start: GridSquare
    box: DrawnBox

    def effect(self, edition: Edition) -> Effect:
        box, level = self.box.box, self.start.level
        if edition.plan is None and not edition.is_blank:
            raise FootpadError("The map cannot be drawn. Mend what is listed beside it first.")
        begun_in = _area_at(edition, self.start.position)
        covered = dict.fromkeys(_area_at(edition, (level, *cell)) for cell in box.cells())
        for name in filter(None, covered):
            if name != begun_in or not is_typed_room(edition, name):
                raise FootpadError(f"That would cover {name}. Draw beside it, or remove it first.")
        if begun_in:
            return _extended(edition, begun_in, box)
        path = ("rooms", _new_room_name(edition))
        keys = {"size": size_text(box), "at": cell_text(box.corners()[0])}
        if level != edition.ground:
            keys["level"] = level_name(edition, level)
        return Effect([Set(path, keys)], made=path)


class Reshape(Gesture):
    """A box of the same size moves the room, with all that is in it."""

    do: Literal["reshape"]
    path: KeyPath
    box: DrawnBox

    def effect(self, edition: Edition) -> Effect:
        name = str(existing(edition, self.path, "room").holder[1])
        if not (is_typed_room(edition, name) and name in edition.index.areas):
            raise FootpadError(f"{name} is where its map file has it, and cannot be moved.")
        was, box = Box.around(cells_of(edition, name)), self.box.box
        if (was.width, was.height) != (box.width, box.height):
            return Effect(resized(edition, name, set(box.cells())))
        return Effect(
            [] if was == box else _moved(edition, name, box.left - was.left, box.top - was.top)
        )


def cells_of(edition: Edition, room: str) -> set[Cell]:
    plan = edition.index.plan
    return {plan.squares[square].cell for square in plan.members[edition.index.areas[room]]}


def size_text(box: Box) -> str:
    """In squares, so that the drawing stays as it is if the size of a square is changed."""
    return f"{box.width}x{box.height} squares"


def resized(edition: Edition, name: str, cells: set[Cell]) -> list[Edit]:
    """Whatever is in the room stays on its square of the map, or on the nearest that is left."""
    box, path, area = Box.around(cells), ("rooms", name), edition.index.areas[name]
    edits: list[Edit] = [Set((*path, "at"), cell_text(box.corners()[0]))]
    if len(cells) == box.width * box.height:
        edits += [Set((*path, "size"), size_text(box)), Remove((*path, "outline"))]
    else:
        edits += [Set((*path, "outline"), _outline(cells)), Remove((*path, "size"))]
    edits.append(Remove((*path, "turned")))
    for mooring in moorings_in(edition, [area]):
        if mooring.place.square:
            at = edition.index.plan.squares[mooring.square]
            x, y = min(cells, key=lambda it: (abs(it[0] - at.x) + abs(it[1] - at.y), it))
            edits.append(Set(mooring.path, str(Place(name, (x - box.left + 1, y - box.top + 1)))))
    refitted = corridors_refitted(edition, area, cells, stays=True)
    return [*edits, *refitted, *patches_refitted(edition, name, box)]


def _area_at(edition: Edition, position: Position) -> str | None:
    plan = edition.plan
    if plan is None or position not in plan.square_at:
        return None
    return plan.area_at(plan.square_at[position]).name


def _new_room_name(edition: Edition) -> str:
    """Never "room 3" beside a "3 Kitchen", since a bare 3 in the file would change its meaning."""
    names = edition.place_names.names if edition.plan else []
    numbered = (f"room {match[0]}" for name in names if (match := re.match(r"\d+", name)))
    return new_name("room", [*names, *numbered])


def _moved(edition: Edition, name: str, across: int, down: int) -> list[Edit]:
    area = edition.index.areas[name]
    left, top = edition.index.corner(area)
    cells = {(x + across, y + down) for x, y in cells_of(edition, name)}
    edits: list[Edit] = [Set(("rooms", name, "at"), cell_text((left + across, top + down)))]
    for mooring in moorings_in(edition, [area]):
        if mooring.place.square and mooring.place.name != name:  # by the map's own numbers
            edits.append(Set(mooring.path, str(edition.index.place_of(mooring.square))))
    return [*edits, *corridors_refitted(edition, area, cells, stays=False)]


def _extended(edition: Edition, name: str, box: Box) -> Effect:
    cells = cells_of(edition, name)
    if cells.issuperset(box.cells()):
        raise FootpadError(f"That is all inside {name}. Drag out past its wall to add to it.")
    return Effect(resized(edition, name, cells.union(box.cells())), made=("rooms", name))


def _outline(cells: set[Cell]) -> list[str]:
    """Its corner squares: shrunk by just under half a square, its corners fall in them."""
    floor = shapely.union_all([shapely.box(x - 0.5, y - 0.5, x + 0.5, y + 0.5) for x, y in cells])
    core = floor.simplify(0).buffer(-0.49, join_style="mitre")
    if core.geom_type != "Polygon" or core.interiors:
        raise FootpadError("A room cannot close round a hole. Fill it in, and paint rock there.")
    corners = [(round(x), round(y)) for x, y in core.exterior.coords]
    return [cell_text(it) for it, after in pairwise(corners) if it != after]
