"""Tries at doors that bar the way."""

from typing import NamedTuple

from sim.engine.events import TriedDoor
from sim.engine.figures import SneakerRecord
from sim.engine.groups import Role, best_at
from sim.engine.scene import Scene, roll_die, tell
from sim.rules.dice import Purpose
from sim.rules.door_kinds import DoorKind
from sim.rules.shared import shared


class DoorTry(NamedTuple):
    purpose: Purpose
    needed: int  # or less
    sides: int


@shared
def door_try(kind: int, pick_locks: int) -> DoorTry:
    """A party that cannot pick locks breaks them, where it would otherwise wait for ever."""
    if kind == DoorKind.SECRET:
        return DoorTry(Purpose.FIND_DOOR, 1, 6)
    if kind == DoorKind.LOCKED and pick_locks > 0:
        return DoorTry(Purpose.PICK_LOCK, pick_locks, 100)
    return DoorTry(Purpose.FORCE_DOOR, 2, 6)


@shared
def try_door(scene: Scene, leader: SneakerRecord, door: int) -> None:
    kind = scene.doors[door]
    worker = best_at(scene, leader, Role.LOCKS)
    attempt = door_try(kind, 0 if leader.forces_locks else worker.pick_locks)
    if attempt.purpose != Purpose.PICK_LOCK:
        worker = best_at(scene, leader, Role.LABOUR)
    roll = roll_die(scene, worker.key, attempt.purpose, worker.actions, attempt.sides)
    worker.actions += 1
    leader.made_noise = leader.made_noise or attempt.purpose == Purpose.FORCE_DOOR
    if roll <= attempt.needed:
        scene.doors[door] = DoorKind.OPEN if kind == DoorKind.BARS else DoorKind.CLOSED
    tell(
        scene,
        TriedDoor(worker.number, door, kind, attempt.purpose, roll, attempt.needed, attempt.sides),
    )
