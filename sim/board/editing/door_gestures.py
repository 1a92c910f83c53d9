"""Putting doors and windows in walls, and moving them."""

import math
from typing import Any, Literal, NamedTuple

from sim.board.editing.corridor_gestures import way_between
from sim.board.editing.gesture import ExactPoint, Gesture, GridSquare
from sim.board.editing.outside import add_outside, start_outdoors
from sim.board.editing.removal import remove_door
from sim.board.editing.side_effects import width_of
from sim.board.editing.transaction import Transaction
from sim.board.snapshot import Snapshot
from sim.board.things import DOOR_KEYS, Thing, door_keys, door_of, existing, is_window, things_in
from sim.errors import FootpadError
from sim.maps.boxes import HEADINGS, beyond
from sim.maps.floorplan import Door, Position
from sim.rules.door_kinds import DoorKind
from sim.scenario.document import Append, KeyPath, Remove, Set

WHOLE_WALLS = ("fence", "wall")  # any other kind of door in a fence is a gate


class Wall(NamedTuple):
    """Where a door can go: from a square of floor to one that may be rock."""

    inside: Position
    outside: Position
    door: Door | None = None  # that is there already, if only as the open end of a corridor


class PlaceDoor(Gesture):
    """Goes in the wall that is nearest to the pointer, or changes the door that is there."""

    do: Literal["door"]
    at: GridSquare
    exact: ExactPoint
    kind: str

    def apply(self, change: Transaction) -> None:
        _hang(change, _wall_at(change.snapshot, self.at, self.exact), {"door": self.kind})


class MoveDoor(Gesture):
    do: Literal["move door"]
    path: KeyPath
    at: GridSquare
    exact: ExactPoint

    def apply(self, change: Transaction) -> None:
        snapshot = change.snapshot
        thing = existing(snapshot, self.path, "door")
        wall = _wall_at(snapshot, self.at, self.exact)
        if wall.door and wall.door.name == thing.name:
            return
        if wall.door and not wall.door.is_a_gap and wall.door.kind != DoorKind.FENCE:
            raise FootpadError("There is a door there already.")
        keys = _keys_of(snapshot, thing)
        remove_door(change, thing)
        if wall.door:
            wall = _wall_at(change.snapshot, self.at, self.exact)  # whose door may be renamed
        _hang(change, wall, keys)
        door = door_of(snapshot, thing)
        if door.kind != DoorKind.FENCE and width_of(snapshot.index.plan, door.links) > 1:
            change.notes.append("It is now one square wide.")


def _wall_at(snapshot: Snapshot, at: GridSquare, exact: ExactPoint) -> Wall:
    plan, (level, x, y) = snapshot.index.plan, at.position
    doors = {frozenset(link): door for door in plan.doors for link in door.links}
    doors |= {frozenset(it.links[0]): it for it in plan.doors if not it.is_a_gap}
    links = set(plan.links)
    here = plan.square_at.get(at.position)
    aim = exact.x - x - 0.5, exact.y - y - 0.5
    for heading in sorted(HEADINGS, key=lambda it: math.dist(it, aim)):
        behind, ahead, farther = ((level, *beyond((x, y), heading, it)) for it in (-1, 1, 2))
        there = plan.square_at.get(ahead)
        if here is not None and there is not None:
            is_open = (here, there) in links or (there, here) in links
            door = doors.get(frozenset((here, there)))
            if door or not is_open or plan.squares[here].area != plan.squares[there].area:
                return Wall(at.position, ahead, door)
        elif there is not None:  # rock with floor on both sides is a thick wall
            is_thick = not snapshot.has_floor(at.position) and snapshot.has_floor(behind)
            return Wall(ahead, behind if is_thick else at.position)
        elif here is not None and not plan.area_at(here).walk:
            is_thick = not snapshot.has_floor(ahead) and snapshot.has_floor(farther)
            aloft = (it for it in plan.doors if is_window(it) and not plan.touch(*it.links[0]))
            window = next((it for it in aloft if here == it.links[0][1]), None)
            return Wall(at.position, farther if is_thick else ahead, window)
    corridor = None if here is None else plan.area_at(here).name
    if door := next((it for it in plan.doors if it.name == corridor), None):
        return Wall(at.position, at.position, door)
    raise FootpadError("There is no wall there. Click on one, or at the end of a corridor.")


def _hang(change: Transaction, wall: Wall, keys: dict[str, Any]) -> None:
    is_a_gate = wall.door and wall.door.kind == DoorKind.FENCE and keys["door"] not in WHOLE_WALLS
    if wall.door and not is_a_gate:
        name, holder = wall.door.name, change.snapshot.origins.door(wall.door.name)
        change.edit(Remove((*holder, "climbable")))  # which its kind says
        change.edit(*(Set((*holder, key), keys[key]) for key in DOOR_KEYS if key in keys))
        doors = (it for it in things_in(change.snapshot).values() if it.kind == "door")
        change.made = next((it.path for it in doors if it.name == name), None)
        return
    if keys["door"] == "wall":
        raise FootpadError("That is a wall already.")
    ends = wall.inside, wall.outside
    if not change.snapshot.has_floor(wall.outside):
        ends = add_outside(change, *ends), wall.inside
    if keys["door"] not in ("window", "fence"):
        start_outdoors(change, ends)
    snapshot, noun = change.snapshot, "window" if "window" in keys["door"] else "door"
    noun = "gate" if is_a_gate else noun
    way = way_between(snapshot, *ends, noun, list(snapshot.place_names.names))
    change.made, change.moves_others = ("corridors", len(snapshot.listed("corridors"))), True
    change.edit(Append(("corridors",), way | keys))
    if (*change.made, "door") in things_in(change.snapshot):  # it has a passage or a climb too
        change.made = (*change.made, "door")


def _keys_of(snapshot: Snapshot, thing: Thing) -> dict[str, Any]:
    """The keys that would make the same door somewhere else."""
    keys = door_keys(snapshot, door_of(snapshot, thing), thing.path[:2], thing.holder)
    typed = snapshot.typed(*thing.path) or {} if len(thing.path) == 2 else {}
    return keys | {key: typed[key] for key in ("name", "notes") if key in typed}
