"""Tries at doors that bar the way, and what passing a door brings."""

from sim.engine.codes import Means
from sim.engine.events import Deed, TriedDoor
from sim.engine.exposure import concealment_of, make_noise
from sim.engine.figures import SneakerRecord
from sim.engine.groups import Role, best_at
from sim.engine.movement import door_between, kind_to
from sim.engine.scene import Scene, roll_die, tell, walk_between
from sim.engine.status import tell_deed
from sim.rules.dice import Purpose
from sim.rules.door_kinds import (
    FORCING_HEARD_FEET,
    DoorKind,
    DoorTry,
    chance_to_pick,
    door_try,
    kind_once_opened,
)
from sim.rules.shared import seldom_called, shared
from sim.sentinels import NO_DOOR

SEARCHED_FEET = 20  # of a passage, in one minute
MOST_COUNTED = 100


@shared
def try_at(scene: Scene, leader: SneakerRecord, door: int) -> DoorTry:
    row, kind = scene.door_rows[door], kind_to(scene, leader, door)
    to_pick = chance_to_pick(best_at(scene, leader, Role.LOCKS).pick_locks, row.lock)
    if leader.means == Means.FORCE and row.forceable:
        to_pick = 0
    may_force = row.forceable and not (leader.means == Means.PICK and kind == DoorKind.LOCKED)
    return door_try(kind, to_pick, may_force, leader.is_overheard)


@seldom_called
def try_door(scene: Scene, leader: SneakerRecord, beyond: int) -> None:
    door = door_between(scene, leader.square, beyond)
    kind, attempt = kind_to(scene, leader, door), try_at(scene, leader, door)
    is_picking = attempt.purpose == Purpose.PICK_LOCK
    worker = best_at(scene, leader, Role.LOCKS if is_picking else Role.LABOUR)
    if attempt.needed == 0:
        tell_deed(scene, worker, Deed.COULD_NOT_OPEN, door)
        return
    roll = roll_die(scene, worker.key, attempt.purpose, worker.actions, attempt.sides)
    worker.actions += 1
    if attempt.purpose == Purpose.FORCE_DOOR:
        leader.made_noise = True
        _be_heard_forcing(scene, worker, beyond)
    if roll <= attempt.needed:
        scene.doors[door] = _kind_afterwards(scene, door, kind)
        leader.is_off_step = True  # or the halt would fix where all later minutes fall
    tell(
        scene,
        TriedDoor(worker.number, door, kind, attempt.purpose, roll, attempt.needed, attempt.sides),
    )


@shared
def _be_heard_forcing(scene: Scene, worker: SneakerRecord, beyond: int) -> None:
    """No skill in stealth hides that from someone close by."""
    if not scene.rules.contest or concealment_of(scene, worker).silent:
        return
    make_noise(scene, beyond, FORCING_HEARD_FEET)
    make_noise(scene, worker.square, FORCING_HEARD_FEET)


@shared
def _kind_afterwards(scene: Scene, door: int, kind: int) -> int:
    if kind == DoorKind.SECRET:
        return scene.door_rows[door].once_found
    return kind_once_opened(kind)


@shared
def pass_doors(scene: Scene, leader: SneakerRecord) -> None:
    """Of the steps that it has taken: keys are turned, and hinges creak."""
    for step in range(leader.moved):
        here = scene.squares[leader.path[step]]
        if not (here.beside_barrier or here.beside_creak):
            continue
        door = door_between(scene, leader.path[step], leader.path[step + 1])
        if door != NO_DOOR and kind_to(scene, leader, door) == DoorKind.LOCKED:
            scene.doors[door] = DoorKind.CLOSED
            tell_deed(scene, leader, Deed.USED_KEY, door)
        if door != NO_DOOR and scene.door_rows[door].creaks:
            leader.made_noise = True
            tell_deed(scene, leader, Deed.DOOR_CREAKED, door)


@seldom_called
def search_for_doors(scene: Scene, leader: SneakerRecord) -> None:
    """One try at each secret door of the room, or of the passage close by."""
    searcher = best_at(scene, leader, Role.LABOUR)
    searcher.actions += 1
    here = scene.squares[leader.square]
    for square in range(len(scene.squares)):
        at = scene.squares[square]
        if at.area != here.area:
            continue
        if here.in_corridor and walk_between(scene, leader.square, square) > SEARCHED_FEET:
            continue
        if not leader.knows_map:
            scene.times_searched[square] = min(scene.times_searched[square] + 1, MOST_COUNTED)
        for link in scene.links[at.first_link : at.end_link]:
            if link.door != NO_DOOR and kind_to(scene, leader, link.door) == DoorKind.SECRET:
                _look_for(scene, searcher, link.door)


@shared
def _look_for(scene: Scene, searcher: SneakerRecord, door: int) -> None:
    """The die is the door's own, so that a wide door is no easier to find."""
    kind = DoorKind.SECRET.value
    attempt = door_try(kind, 0, False, False)
    roll = roll_die(scene, searcher.key, attempt.purpose, door, attempt.sides)
    if roll <= attempt.needed:
        scene.doors[door] = _kind_afterwards(scene, door, kind)
        scene.clock.things_learnt += 1
        tried = TriedDoor(
            searcher.number, door, kind, attempt.purpose, roll, attempt.needed, attempt.sides
        )
        tell(scene, tried)
