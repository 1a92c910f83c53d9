"""Adds ground outside a building, for a door or a window in an outer wall to open on."""

from contextlib import suppress
from itertools import product

from sim.board.editing.gesture import free_name
from sim.board.editing.room_gestures import OUTSIDE, add_room, cells_of
from sim.board.editing.transaction import Transaction
from sim.board.snapshot import Snapshot
from sim.board.things import things_in
from sim.errors import FootpadError
from sim.maps.boxes import Box, steps_between
from sim.maps.floorplan import TYPED, Cell, Position
from sim.scenario.document import Append, Set

SIZES = ((2, 3), (1, 3), (1, 2), (1, 1), (0, 2), (0, 1))  # squares to either side, and outward
AROUND = (-1, 0, 1)


def add_outside(change: Transaction, inside: Position, outside: Position) -> Position:
    """Gives the square beyond the wall. For an upper level, that is on the ground below."""
    snapshot = change.snapshot
    level = min(outside[0], snapshot.ground)
    beyond = (level, outside[1], outside[2])
    if snapshot.has_floor(beyond):
        return beyond
    boxes = (_box(inside[1:], outside[1:], *size) for size in SIZES)
    box = next(it for it in boxes if not any(snapshot.has_floor((level, *at)) for at in it.cells()))
    name = free_name(OUTSIDE, snapshot.place_names.names)
    add_room(change, name, level, set(box.cells()), outdoors=True)
    change.notes.append(f"It opens on a new patch of ground, {name}, which you can resize.")

    plan = snapshot.index.plan
    outdoors = (it for it in plan.areas if it.outdoors and it.is_room)
    if grounds := [it for it in outdoors if plan.squares[it.middle].level == level]:
        near = min(grounds, key=lambda it: steps_between(plan.squares[it.middle].cell, beyond[1:]))
        _join(change, near.name, name)
    return beyond


def start_outdoors(change: Transaction, ends: tuple[Position, Position]) -> None:
    """Has the party start outside a new way in, if it was only assumed to start indoors."""
    snapshot = change.snapshot
    plan, start = snapshot.index.plan, things_in(snapshot).get(("start",))
    if plan.source != TYPED or snapshot.typed("start") or not (start and start.squares):
        return
    areas = (plan.area_at(plan.square_at[it]) for it in ends if it in plan.square_at)
    outdoors = [it.name for it in areas if it.outdoors]
    if len(outdoors) == 1 and not plan.area_at(start.squares[0]).outdoors:
        change.edit(Set(("start",), outdoors[0]))
        change.notes.append(f"The party now starts outdoors: {outdoors[0]}.")


def _join(change: Transaction, old: str, new: str) -> None:
    """Lays a path between two places outdoors, unless the new one is open to some other."""
    before = change.snapshot
    plan, area = before.index.plan, before.index.areas[new]
    if any((plan.squares[a].area == area) != (plan.squares[b].area == area) for a, b in plan.links):
        return
    name = free_name("path", before.place_names.names)
    change.edit(Append(("corridors",), {"name": name, "from": old, "to": new}))
    change.notes.append(f"A path joins it to {old}.")
    if name not in change.snapshot.index.areas:
        return
    # A corridor has walls, so it only finds the way, unless open ground cannot be laid along it.
    level, line = plan.squares[plan.areas[area].middle].level, cells_of(change.snapshot, name)
    beside = {(x + east, y + south) for x, y in line for east, south in product(AROUND, AROUND)}
    for cells in ({it for it in beside if not before.has_floor((level, *it))}, line):
        with suppress(FootpadError):  # it has a hole, or is in pieces
            add_room(trial := Transaction(before), name, level, cells, outdoors=True)
            if _are_joined(trial.snapshot, old, new):
                change.snapshot = trial.snapshot
                return


def _are_joined(snapshot: Snapshot, *rooms: str) -> bool:
    if not (snapshot.scenario and all(it in snapshot.index.areas for it in rooms)):
        return False
    middles = (snapshot.index.plan.areas[snapshot.index.areas[it]].middle for it in rooms)
    return len({snapshot.scenario.steps.part[it] for it in middles}) == 1


def _box(inside: Cell, outside: Cell, aside: int, depth: int) -> Box:
    (x, y), east, south = outside, outside[0] - inside[0], outside[1] - inside[1]
    near = x - aside * abs(south), y - aside * abs(east)
    far = x + aside * abs(south) + east * (depth - 1), y + aside * abs(east) + south * (depth - 1)
    return Box.around([near, far])
