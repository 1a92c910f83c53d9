"""Drawing rooms, adding to them, moving them and resizing them."""

import re
from itertools import pairwise
from typing import Literal

import shapely

from sim.board.editing.gesture import (
    DrawnBox,
    Gesture,
    GridSquare,
    cell_text,
    free_name,
    level_name,
    new_name,
)
from sim.board.editing.map_file_ways import ways_typed
from sim.board.editing.references import references_to_areas
from sim.board.editing.refitting import corridors_refitted, patches_refitted
from sim.board.editing.transaction import Transaction
from sim.board.pictures import placed_picture
from sim.board.snapshot import Snapshot
from sim.board.things import existing
from sim.errors import FootpadError
from sim.maps.boxes import Box, beyond
from sim.maps.floorplan import Area, Cell, Position
from sim.scenario.document import Edit, KeyPath, Remove, Set
from sim.scenario.places import Place

OUTSIDE = "outside"  # the name of the ground that is added for a door in an outer wall


class DrawRoom(Gesture):
    """Draws a room. One that is begun inside a room, or drawn over `outside`, adds to that."""

    do: Literal["room"]
    start: GridSquare
    box: DrawnBox
    outdoors: bool = False

    def apply(self, change: Transaction) -> None:
        snapshot, level = change.snapshot, self.start.level
        if snapshot.plan is None and not snapshot.is_blank:
            raise FootpadError("The map cannot be drawn. Mend what is listed beside it first.")
        cells = set(self.box.box.cells())
        under = dict.fromkeys(_area_at(snapshot, (level, *cell)) for cell in sorted(cells))
        covered = list(filter(None, under))
        grown = _area_at(snapshot, self.start.position) or next(filter(_is_outside, covered), None)
        for area in covered:
            if area != grown or area.walk:
                raise FootpadError(f"That would cover {area.name}. Draw beside it, or remove it.")
        if grown:
            name = grown.name
        elif self.outdoors:
            name = free_name("yard", snapshot.place_names.names if snapshot.plan else ())
        else:
            name = new_room_name(snapshot)
        change.made, change.moves_others = ("rooms", name), True
        if not grown:
            add_room(change, name, level, cells, self.outdoors)
        elif cells <= cells_of(snapshot, name):
            raise FootpadError(f"That is all inside {name}. Drag out past its wall to add to it.")
        else:
            change.edit(*resized(snapshot, name, cells | cells_of(snapshot, name)))
            if not _area_at(snapshot, self.start.position):
                change.notes.append(f"That is drawn over {name}, so it is added to it.")


class Reshape(Gesture):
    """Gives a room another box. One of the same size moves it, with all that is in it."""

    do: Literal["reshape"]
    path: KeyPath
    box: DrawnBox

    def apply(self, change: Transaction) -> None:
        snapshot = change.snapshot
        room = existing(snapshot, self.path, "room")
        if not room.squares:
            raise FootpadError(f"{room.name} has a mistake in it. Mend that first.")
        was, box = Box.around(cells_of(snapshot, room.name)), self.box.box
        if (was.width, was.height) != (box.width, box.height):
            change.edit(*resized(snapshot, room.name, set(box.cells())))
        elif was != box:
            change.moves_others = True
            change.edit(*_moved(snapshot, room.name, box.left - was.left, box.top - was.top))
        level = snapshot.index.plan.squares[room.squares[0]].level
        if room.is_supplied and was != box and placed_picture(snapshot, level):
            change.notes.append("The map's picture stays as it was drawn.")


def add_room(
    change: Transaction, name: str, level: int, cells: set[Cell], outdoors: bool = False
) -> None:
    keys = _shape(cells) | ({"outdoors": "yes"} if outdoors else {})
    if level != change.snapshot.ground:
        keys["level"] = level_name(change.snapshot, level)
    change.edit(Set(("rooms", name), keys))


def new_room_name(snapshot: Snapshot) -> str:
    """Numbers a new room, but never as "room 3" beside a "3 Kitchen", which a bare 3 may mean."""
    names = snapshot.place_names.names if snapshot.plan else []
    numbered = (f"room {match[0]}" for name in names if (match := re.match(r"\d+", name)))
    return new_name("room", [*names, *numbered])


def _is_outside(area: Area) -> bool:
    return bool(re.fullmatch(rf"{OUTSIDE}(?: \d+)?", area.name))


def cells_of(snapshot: Snapshot, room: str) -> set[Cell]:
    plan = snapshot.index.plan
    return {plan.squares[square].cell for square in plan.members[snapshot.index.areas[room]]}


def resized(snapshot: Snapshot, name: str, cells: set[Cell]) -> list[Edit]:
    """The edits that give a room these cells. What is in it keeps its square, or the nearest."""
    box, path, area = Box.around(cells), ("rooms", name), snapshot.index.areas[name]
    shape = _shape(cells) if snapshot.origins.is_typed_room(name) else _recut(snapshot, name, cells)
    edits: list[Edit] = [Set((*path, key), value) for key, value in shape.items()]
    edits += [Remove((*path, key)) for key in ("size", "outline", "turned") if key not in shape]
    for reference in references_to_areas(snapshot, [area]):
        if reference.place.square:
            at = snapshot.index.plan.squares[reference.square]
            x, y = min(cells, key=lambda it: (abs(it[0] - at.x) + abs(it[1] - at.y), it))
            edits.append(Set(reference.path, str(Place(name, (x - box.left + 1, y - box.top + 1)))))
    return [*edits, *patches_refitted(snapshot, name, box), *_rejoined(snapshot, area, cells, None)]


def _area_at(snapshot: Snapshot, position: Position) -> Area | None:
    plan = snapshot.plan
    return plan.area_at(plan.square_at[position]) if plan and position in plan.square_at else None


def _moved(snapshot: Snapshot, name: str, across: int, down: int) -> list[Edit]:
    area = snapshot.index.areas[name]
    left, top = snapshot.index.corner(area)
    cells = {(x + across, y + down) for x, y in cells_of(snapshot, name)}
    edits: list[Edit] = [Set(("rooms", name, "at"), cell_text((left + across, top + down)))]
    for reference in references_to_areas(snapshot, [area]):
        if reference.place.square and reference.place.name != name:  # by the map's own numbers
            edits.append(Set(reference.path, str(snapshot.index.place_of(reference.square))))
    return [*edits, *_rejoined(snapshot, area, cells, (across, down))]


def _rejoined(snapshot: Snapshot, area: int, cells: set[Cell], shift: Cell | None) -> list[Edit]:
    """The edits that keep a room's ways, both typed and a map file's."""
    plan, edits = snapshot.index.plan, corridors_refitted(snapshot, area, cells, shift)
    room = plan.areas[area]
    if snapshot.origins.is_typed_room(room.name):
        return edits
    level = plan.squares[room.middle].level
    for other in filter(None, (_area_at(snapshot, (level, *cell)) for cell in sorted(cells))):
        if other != room and not other.walk:  # a typed corridor finds another way
            raise FootpadError(f"That would cover {other.name}. Move or remove that first.")
    return [*ways_typed(snapshot, area, cells, shift or (0, 0)), *edits]


def _recut(snapshot: Snapshot, name: str, cells: set[Cell]) -> dict[str, str | list[str]]:
    """The keys that shape a map file's room. Its outline is drawn where the file has the room."""
    shift = snapshot.origins.shift_of(name)
    on_file = {beyond(cell, shift, -1) for cell in cells}
    return {"outline": _outline(on_file), "at": cell_text(Box.around(cells).corners()[0])}


def _shape(cells: set[Cell]) -> dict[str, str | list[str]]:
    """The keys that shape a room. They count squares, so that the size of one can be changed."""
    box = Box.around(cells)
    at = cell_text(box.corners()[0])
    if len(cells) == box.width * box.height:
        return {"size": f"{box.width}x{box.height} squares", "at": at}
    return {"outline": _outline(cells), "at": at}


def _outline(cells: set[Cell]) -> list[str]:
    """Lists its corner squares. Shrunk by just under half a square, its corners fall in them."""
    floor = shapely.union_all([shapely.box(x - 0.5, y - 0.5, x + 0.5, y + 0.5) for x, y in cells])
    core = floor.simplify(0).buffer(-0.49, join_style="mitre")
    if core.geom_type != "Polygon" or core.interiors:
        raise FootpadError("A room cannot close round a hole. Fill it in, and paint rock there.")
    corners = [(round(x), round(y)) for x, y in core.exterior.coords]
    turns = [it for it, after in pairwise(corners) if it != after]
    return list(map(cell_text, turns if turns[2:] else corners[:-1]))  # it may be one square wide
