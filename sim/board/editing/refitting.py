"""Fits corridors and patches to a room that has moved or changed its shape."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from sim.board.editing.gesture import cell_text
from sim.board.editing.references import exact_place, references_to_areas
from sim.board.editing.transaction import removals
from sim.board.snapshot import Snapshot
from sim.board.things import is_window
from sim.maps.boxes import HEADINGS, Box, beyond, steps_between
from sim.maps.floorplan import Cell, Door
from sim.rules.door_kinds import DoorKind
from sim.scenario.document import Edit, KeyPath, Remove, Set
from sim.scenario.places import Place, read_place

ENDS = ("from", "to")


def _corridors_at(snapshot: Snapshot, areas: set[int]) -> Iterator[int]:
    """The position of each corridor that has an end in one of these areas."""
    for number in range(len(snapshot.listed("corridors"))):
        ends = (snapshot.square_of(snapshot.typed("corridors", number, key)) for key in ENDS)
        if any(it is not None and snapshot.index.plan.squares[it].area in areas for it in ends):
            yield number


def turns_of(cells: Sequence[Cell]) -> list[str]:
    """Where a walk changes its heading."""
    threes = zip(cells, cells[1:], cells[2:], strict=False)
    return [cell_text(at) for a, at, b in threes if a[0] != b[0] and a[1] != b[1]]


def with_branches(snapshot: Snapshot, paths: set[KeyPath]) -> set[KeyPath]:
    """These rooms and corridors, and every corridor that ends on one of them, however remotely."""
    owners = [snapshot.origins.area(area.name) for area in snapshot.index.plan.areas]
    while True:
        areas = {number for number, owner in enumerate(owners) if owner in paths}
        branches = {("corridors", number) for number in _corridors_at(snapshot, areas)}
        if branches <= paths:
            return paths
        paths = paths | branches


def corridors_refitted(
    snapshot: Snapshot, room: int, cells: set[Cell], shift: Cell | None
) -> list[Edit]:
    """The edits that fit a room's ways to its new `cells`. One that has moved gives its `shift`."""
    stays = shift is None
    plan = snapshot.index.plan
    level = plan.squares[plan.areas[room].middle].level
    positions = ((level, *cell) for cell in cells)
    covered = {plan.squares[plan.square_at[it]].area for it in positions if it in plan.square_at}
    loose = {path for it in covered if (path := snapshot.origins.corridor(plan.areas[it].name))}
    own = {("corridors", number) for number in _corridors_at(snapshot, {room})}
    doors = {path: door for door in plan.doors if (path := snapshot.origins.corridor(door.name))}
    walks = {path: walk_of(snapshot, door) for path, door in doors.items() if path in own}
    for path, walk in walks.items():
        mouths = [plan.squares[it] for it in (walk[0], walk[-1])]
        if (stays and any(it.area == room and it.cell not in cells for it in mouths)) or (
            not stays and mouths[0].level == mouths[1].level
        ):
            loose.add(path)
    loose, edits = with_branches(snapshot, loose), list[Edit]()
    # A second door, at a corridor's `from` end, is an entry of its own. Both keep to that mouth.
    starts = {area.walk[0] for area in plan.areas if area.walk}
    links = (door.links[0] for door in doors.values() if door.name not in snapshot.index.areas)
    held = {square for link in links if starts.intersection(link) for square in link}
    in_walls: dict[KeyPath, Door] = {
        path: door
        for path, door in doors.items()
        if path in own and len(walks[path]) == 2 and held.isdisjoint(walks[path])
        if plan.touch(*walks[path]) and all(plan.area_at(it).is_room for it in walks[path])
    }
    hung = rehung(snapshot, in_walls, room, cells, shift or (0, 0))
    lost = [it for it in in_walls if it not in hung and needs_a_wall(doors[it])]
    for path, door in doors.items():
        if path in hung:
            ends = zip(ENDS, hung[path], strict=True)
            edits += [Remove((*path, "side")), *(Set((*path, it), str(at)) for it, at in ends)]
        elif path in loose:
            edits += _loosened(snapshot, path, door, loose, held)
        elif path in walks and stays:
            edits += _held(snapshot, path, walks[path], room, Box.around(cells))
    return edits + removals([*lost, *(("doors", doors[it].name) for it in lost)])


def needs_a_wall(door: Door) -> bool:
    """Whether it is lost if its rooms part, where a door would get a corridor."""
    return is_window(door) or door.kind == DoorKind.FENCE


def rehung(
    snapshot: Snapshot, doors: dict[KeyPath, Door], room: int, cells: set[Cell], shift: Cell
) -> dict[KeyPath, tuple[Place, Place]]:
    """Gives each door in a shared wall the nearest free ends in what is still shared, if any."""
    plan, (left, top) = snapshot.index.plan, Box.around(cells).corners()[0]
    if shift != (0, 0):  # rock may have taken its corner
        left, top = (at + by for at, by in zip(snapshot.index.corner(room), shift, strict=True))
    is_turned = plan.areas[room].turned and shift != (0, 0)
    choices = []
    for path, door in doors.items():
        is_from = plan.squares[door.links[0][0]].area == room
        other = plan.squares[door.links[0][is_from]]
        for square in plan.members[other.area]:
            cell = plan.squares[square].cell
            for own in cells.intersection(beyond(cell, heading) for heading in HEADINGS):
                rank = needs_a_wall(door), steps_between(cell, other.cell)
                choices.append((rank, path, square, own, is_from))
    hung: dict[KeyPath, tuple[Place, Place]] = {}
    taken = set()
    for _, path, square, (x, y), is_from in sorted(choices):
        if path not in hung and (square, x, y) not in taken:
            taken.add((square, x, y))
            numbers = (y - top + 1, x - left + 1) if is_turned else (x - left + 1, y - top + 1)
            theirs, ours = exact_place(snapshot, square), Place(plan.areas[room].name, numbers)
            hung[path] = (ours, theirs) if is_from else (theirs, ours)
    return hung


def patches_refitted(snapshot: Snapshot, room: str, box: Box) -> Iterator[Edit]:
    """Counts a room's patches afresh from its corner, which may have moved."""
    for number, patch in enumerate(snapshot.scenario.spec.patches if snapshot.scenario else ()):
        for position, (first, last) in enumerate(patch.squares):
            if first.name == room and first.square:
                corners = [snapshot.index.position(it)[1:] for it in (first, last or first)]
                path = ("patches", number, "squares", position)
                yield Set(path, stretch_text(room, Box.around(corners), box.corners()[0]))


def stretch_text(name: str, box: Box, corner: Cell) -> str:
    first, last = box.moved(1 - corner[0], 1 - corner[1]).corners()
    return str(Place(name, first)) + ("" if last == first else f" to {cell_text(last)}")


def walk_of(snapshot: Snapshot, door: Door) -> list[int]:
    """The squares of a way, from one end's to the other's. Its door stands at the last step."""
    plan, area, last = snapshot.index.plan, snapshot.index.areas.get(door.name), door.links[0][1]
    if area is None or not (own := plan.areas[area].walk):
        return list(door.links[0])
    beside = [b if a == own[0] else a for a, b in plan.links if own[0] in (a, b)]
    before = next((it for it in beside if it not in own and it != last), own[0])
    return [before, *own, last]


def _held(snapshot: Snapshot, path: KeyPath, walk: list[int], room: int, box: Box) -> list[Edit]:
    """The edits that hold a corridor on the very squares that it has."""
    plan, edits = snapshot.index.plan, list[Edit]()
    for key, square in zip(ENDS, (walk[0], walk[-1]), strict=True):
        at = plan.squares[square]
        place = exact_place(snapshot, square)
        if at.area == room:
            place = Place(place.name, (at.x - box.left + 1, at.y - box.top + 1))
        edits.append(Set((*path, key), str(place)))
    is_flat = all(plan.touch(*step) for step in pairwise(walk))
    if is_flat and (turns := turns_of([plan.squares[it].cell for it in walk])):
        edits.append(Set((*path, "path"), turns))
    return edits


def _loosened(
    snapshot: Snapshot, path: KeyPath, door: Door, loose: set[KeyPath], held: set[int]
) -> list[Edit]:
    """The edits that free a corridor to take any way. What stood in it goes to its middle."""
    edits: list[Edit] = [Remove((*path, key)) for key in ("length", "path", "side")]
    for key in ENDS:
        place = read_place(snapshot.typed(*path, key), snapshot.place_names)
        square = snapshot.index.square(place)
        area = snapshot.index.plan.area_at(square)
        if (
            square not in held
            and place.square
            and (area.is_room or snapshot.origins.corridor(area.name) in loose)
        ):
            edits.append(Set((*path, key), area.name))
    if (name := door.name) in snapshot.index.areas:
        mouth = walk_of(snapshot, door)[0]
        if mouth in held:
            edits.append(Set((*path, "from"), str(exact_place(snapshot, mouth))))
        references = references_to_areas(snapshot, [snapshot.index.areas[name]])
        edits += [Set(it.path, name) for it in references if it.place.square]
    return edits
