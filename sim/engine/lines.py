"""Whether there is a clear line from one square to another."""

from sim.engine.movement import door_between, step_toward
from sim.engine.scene import Scene
from sim.rules.door_kinds import DoorKind
from sim.rules.shared import shared
from sim.sentinels import NO_DOOR, NOWHERE


@shared
def is_shut(scene: Scene, door: int) -> bool:
    if door == NO_DOOR:
        return False
    return scene.doors[door] != DoorKind.OPEN and scene.doors[door] != DoorKind.BARS


@shared
def has_clear_line(scene: Scene, origin: int, target: int) -> bool:
    if scene.to_scale:
        return _line_is_floor(scene, origin, target)
    return _no_room_between(scene, origin, target)


@shared
def _no_room_between(scene: Scene, origin: int, target: int) -> bool:
    """A typed map has no bearings. Corridors are straight, and a view ends in the next room."""
    ends = scene.squares[origin].area, scene.squares[target].area
    while origin != target:
        square = step_toward(scene, origin, target)
        if square == NOWHERE or is_shut(scene, door_between(scene, origin, square)):
            return False
        if not scene.squares[square].in_corridor and scene.squares[square].area not in ends:
            return False
        origin = square
    return True


@shared
def _line_is_floor(scene: Scene, origin: int, target: int) -> bool:
    start, end = scene.squares[origin], scene.squares[target]
    across, down = end.x - start.x, end.y - start.y
    length = max(abs(across), abs(down))
    for step in range(1, length + 1):
        x = start.x + (2 * across * step + length) // (2 * length)
        y = start.y + (2 * down * step + length) // (2 * length)
        origin = _open_neighbour(scene, origin, x, y)
        if origin == NOWHERE:
            return False
    return True


@shared
def _open_neighbour(scene: Scene, origin: int, x: int, y: int) -> int:
    here = scene.squares[origin]
    for number in range(here.first_link, here.end_link):
        link = scene.links[number]
        there = scene.squares[link.target]
        if there.x == x and there.y == y and not is_shut(scene, link.door):
            return link.target
    return NOWHERE
