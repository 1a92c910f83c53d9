"""Keeps a map file's room joined to its neighbours when it is moved, or loses some squares."""

from sim.board.editing.references import exact_place, unnaming
from sim.board.editing.refitting import needs_a_wall, rehung
from sim.board.snapshot import Snapshot
from sim.board.things import door_keys
from sim.maps.floorplan import Cell, Door
from sim.rules.door_kinds import DoorKind
from sim.scenario.document import Append, Edit, KeyPath, Remove


def ways_typed(snapshot: Snapshot, room: int, cells: set[Cell], shift: Cell) -> list[Edit]:
    """The edits that put a corridor in place of each of the file's ways that the room loses.

    As with a typed room, a door stays in a wall that is still shared, and otherwise gets a passage.
    """
    plan = snapshot.index.plan
    lost = [
        way
        for way in _ways_in(snapshot, room)
        if shift != (0, 0) or cells.isdisjoint(plan.squares[it].cell for _, it in way.links)
    ]
    in_walls = rehung(snapshot, {(it.name,): it for it in lost}, room, cells, shift)
    edits: list[Edit] = [*unnaming(snapshot, [it.name for it in lost])]
    for way in lost:
        outside = way.links[len(way.links) // 2][0]
        other = plan.area_at(outside)
        start = other.name if other.is_room else exact_place(snapshot, outside)
        ends = in_walls.get((way.name,), (start, plan.areas[room].name))
        entry: KeyPath = ("doors", way.name)
        keys = {} if way.is_a_gap else door_keys(snapshot, way, entry)
        if (way.name,) in in_walls or not needs_a_wall(way):
            edits.append(Append(("corridors",), {"from": str(ends[0]), "to": str(ends[1]), **keys}))
        edits.append(Remove(entry))
    return edits


def _ways_in(snapshot: Snapshot, room: int) -> list[Door]:
    """The file's doors and openings between a room and others, with their links led inward."""
    plan, origins = snapshot.index.plan, snapshot.origins

    def inward(links: list[tuple[int, int]]) -> list[tuple[int, int]]:
        return [
            (one, other)
            for link in links
            for one, other in (link, link[::-1])
            if plan.squares[other].area == room != plan.squares[one].area and plan.touch(*link)
        ]

    ways = [
        door._replace(links=tuple(links))
        for door in plan.doors
        if not origins.corridor(door.name) and (links := inward(list(door.links)))
    ]
    through_doors = set(inward([link for door in plan.doors for link in door.links]))
    openings: dict[int, list[tuple[int, int]]] = {}
    for one, other in inward(plan.links):
        area = plan.area_at(one)
        if (one, other) not in through_doors and not (
            area.walk or origins.is_typed_room(area.name)
        ):
            openings.setdefault(plan.squares[one].area, []).append((one, other))
    return ways + [
        Door(f"opening to {plan.areas[area].name}", DoorKind.OPEN, tuple(links))
        for area, links in openings.items()
    ]
