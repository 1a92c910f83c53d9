"""Fits corridors and patches to a room that has moved or changed its shape."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from sim.board.editing.gesture import cell_text
from sim.board.editing.moorings import moorings_in
from sim.board.edition import Edition
from sim.board.things import area_path
from sim.maps.boxes import Box
from sim.maps.floorplan import Cell, Door
from sim.scenario.document import Edit, Remove, Set
from sim.scenario.document.edits import KeyPath
from sim.scenario.places import Place, read_place

ENDS = ("from", "to")


def _corridors_at(edition: Edition, areas: set[int]) -> Iterator[int]:
    """The position of each corridor that has an end in one of these areas."""
    for number in range(len(edition.listed("corridors"))):
        ends = (edition.square_of(edition.typed("corridors", number, key)) for key in ENDS)
        if any(it is not None and edition.index.plan.squares[it].area in areas for it in ends):
            yield number


def turns_of(cells: Sequence[Cell]) -> list[str]:
    """Where a walk changes its heading."""
    threes = zip(cells, cells[1:], cells[2:], strict=False)
    return [cell_text(at) for a, at, b in threes if a[0] != b[0] and a[1] != b[1]]


def with_branches(edition: Edition, paths: set[KeyPath]) -> set[KeyPath]:
    """These rooms and corridors, and every corridor that ends on one of them, however remotely."""
    owners = [area_path(edition, area.name) for area in edition.index.plan.areas]
    while True:
        areas = {number for number, owner in enumerate(owners) if owner in paths}
        branches = {("corridors", number) for number in _corridors_at(edition, areas)}
        if branches <= paths:
            return paths
        paths = paths | branches


def corridors_refitted(edition: Edition, room: int, cells: set[Cell], stays: bool) -> list[Edit]:
    """The room is to cover `cells`. Unless it `stays` where it is, all its ways are laid afresh."""
    plan = edition.index.plan
    level = plan.squares[plan.areas[room].middle].level
    positions = ((level, *cell) for cell in cells)
    covered = {plan.squares[plan.square_at[it]].area for it in positions if it in plan.square_at}
    loose = {path for it in covered if (path := edition.corridor_path(plan.areas[it].name))}
    own = {("corridors", number) for number in _corridors_at(edition, {room})}
    doors = {path: door for door in plan.doors if (path := edition.corridor_path(door.name))}
    walks = {path: walk_of(edition, door) for path, door in doors.items() if path in own}
    for path, walk in walks.items():
        mouths = [plan.squares[it] for it in (walk[0], walk[-1])]
        if (stays and any(it.area == room and it.cell not in cells for it in mouths)) or (
            not stays and mouths[0].level == mouths[1].level
        ):
            loose.add(path)
    loose, edits = with_branches(edition, loose), list[Edit]()
    # A second door, at a corridor's `from` end, is an entry of its own. Both keep to that mouth.
    starts = {area.walk[0] for area in plan.areas if area.walk}
    links = (door.links[0] for door in doors.values() if door.name not in edition.index.areas)
    held = {square for link in links if starts.intersection(link) for square in link}
    for path, door in doors.items():
        if path in loose:
            edits += _loosened(edition, path, door, loose, held)
        elif path in walks and stays:
            edits += _held(edition, path, walks[path], room, Box.around(cells))
    return edits


def patches_refitted(edition: Edition, room: str, box: Box) -> Iterator[Edit]:
    """They are counted from the room's corner, which may have moved."""
    for number, patch in enumerate(edition.drawn.spec.patches if edition.drawn else ()):
        for position, (first, last) in enumerate(patch.squares):
            if first.name == room and first.square:
                corners = [edition.index.position(it)[1:] for it in (first, last or first)]
                path = ("patches", number, "squares", position)
                yield Set(path, stretch_text(room, Box.around(corners), box.corners()[0]))


def stretch_text(name: str, box: Box, corner: Cell) -> str:
    first, last = box.moved(1 - corner[0], 1 - corner[1]).corners()
    return str(Place(name, first)) + ("" if last == first else f" to {cell_text(last)}")


def walk_of(edition: Edition, door: Door) -> list[int]:
    """From a square of one end to a square of the other. Its door stands at the last step."""
    plan, area, last = edition.index.plan, edition.index.areas.get(door.name), door.links[0][1]
    if area is None or not (own := plan.areas[area].walk):
        return list(door.links[0])
    beside = [b if a == own[0] else a for a, b in plan.links if own[0] in (a, b)]
    before = next((it for it in beside if it not in own and it != last), own[0])
    return [before, *own, last]


def _held(edition: Edition, path: KeyPath, walk: list[int], room: int, box: Box) -> list[Edit]:
    """On the very squares that it has."""
    plan, edits = edition.index.plan, list[Edit]()
    for key, square in zip(ENDS, (walk[0], walk[-1]), strict=True):
        at = plan.squares[square]
        place = exact_place(edition, square)
        if at.area == room:
            place = Place(place.name, (at.x - box.left + 1, at.y - box.top + 1))
        edits.append(Set((*path, key), str(place)))
    is_flat = all(plan.touch(*step) for step in pairwise(walk))
    if is_flat and (turns := turns_of([plan.squares[it].cell for it in walk])):
        edits.append(Set((*path, "path"), turns))
    return edits


def _loosened(
    edition: Edition, path: KeyPath, door: Door, loose: set[KeyPath], held: set[int]
) -> list[Edit]:
    """Free to take whatever way and length it needs. What stood in it goes to its middle."""
    edits: list[Edit] = [Remove((*path, key)) for key in ("length", "path", "side")]
    for key in ENDS:
        place = read_place(edition.typed(*path, key), edition.place_names)
        square = edition.index.square(place)
        area = edition.index.plan.area_at(square)
        if (
            square not in held
            and place.square
            and (area.is_room or edition.corridor_path(area.name) in loose)
        ):
            edits.append(Set((*path, key), area.name))
    if (name := door.name) in edition.index.areas:
        mouth = walk_of(edition, door)[0]
        if mouth in held:
            edits.append(Set((*path, "from"), str(exact_place(edition, mouth))))
        moorings = moorings_in(edition, [edition.index.areas[name]])
        edits += [Set(it.path, name) for it in moorings if it.place.square]
    return edits


def exact_place(edition: Edition, square: int) -> Place:
    """With its numbers even at the middle of its area, where the name alone would leave it open."""
    index, at = edition.index, edition.index.plan.squares[square]
    area = index.plan.areas[at.area]
    if area.walk:
        return Place(area.name, (area.walk.index(square) + 1, 1))
    left, top = index.corner(at.area)
    across, down = at.x - left + 1, at.y - top + 1
    return Place(area.name, (down, across) if area.turned else (across, down))
