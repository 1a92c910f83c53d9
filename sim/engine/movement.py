"""Plotting and walking paths, square by square."""

from collections.abc import Sequence

from sim.engine.figures import LONGEST_PATH, Figure, SneakerRecord
from sim.engine.scene import Scene, walk_between
from sim.engine.table_rows import NO_KEY
from sim.rules.door_kinds import DoorKind
from sim.rules.shared import seldom_called, shared
from sim.sentinels import NO_DOOR, NO_PATH, NOWHERE


@shared
def path_end(figure: Figure) -> int:
    return figure.path[figure.plotted]


@shared
def minute_steps(sneaker: SneakerRecord) -> int:
    return sneaker.group_stride * (2 if sneaker.hurried else 1)


@shared
def steps_ahead(sneaker: SneakerRecord) -> int:
    """This minute's walk and one more move: as far as a sneaker looks."""
    return minute_steps(sneaker) + sneaker.group_stride


@shared
def add_step(scene: Scene, figure: Figure, square: int) -> None:
    """A square that has to be crawled through takes a second step, which goes nowhere."""
    _extend_path(figure, square)
    if scene.squares[square].crawl:
        _extend_path(figure, square)


@shared
def _extend_path(figure: Figure, square: int) -> None:
    if figure.plotted < LONGEST_PATH:
        figure.plotted += 1
        figure.path[figure.plotted] = square


def copy_steps(source: Sequence[int], target: list[int], steps: int) -> None:
    target[: steps + 1] = source[: steps + 1]


@shared
def take_steps(figure: Figure, steps: int) -> None:
    """Moves a figure on along its path."""
    figure.moved += steps
    figure.square = figure.path[figure.moved]


@shared
def feet_walked(scene: Scene, figure: Figure) -> int:
    """The most that this minute's steps can have changed the length of a walk to it."""
    doors_passed = 0
    for step in range(figure.moved):
        here, there = scene.squares[figure.path[step]], scene.squares[figure.path[step + 1]]
        doors_passed += here.beside_door and there.beside_door
    return figure.moved * scene.square_feet + doors_passed * scene.rules.door_muffling


@shared
def stop_at(figure: Figure, step: int) -> None:
    """Takes back the steps after this one."""
    figure.moved = min(figure.moved, step)
    figure.square = figure.path[figure.moved]


@shared
def door_between(scene: Scene, origin: int, target: int) -> int:
    square = scene.squares[origin]
    if square.beside_door:
        for link in range(square.first_link, square.end_link):
            if scene.links[link].target == target:
                return scene.links[link].door
    return NO_DOOR


@shared
def is_barred(scene: Scene, sneaker: SneakerRecord, door: int) -> bool:
    """Whether a door takes a try to get through."""
    if door == NO_DOOR or scene.doors[door] <= DoorKind.CLOSED:
        return False
    kind = kind_to(scene, sneaker, door)
    return kind > DoorKind.CLOSED and not (kind == DoorKind.LOCKED and has_key(scene, door))


@shared
def kind_to(scene: Scene, sneaker: SneakerRecord, door: int) -> int:
    """A secret door is no secret to one who knows of it, though it may be locked as well."""
    if scene.doors[door] == DoorKind.SECRET and sneaker.knows_secrets:
        return scene.door_rows[door].once_found
    return scene.doors[door]


@shared
def has_key(scene: Scene, door: int) -> bool:
    key = scene.door_rows[door].key
    return key != NO_KEY and scene.keys_held[key] != 0


@shared
def free_steps(scene: Scene, sneaker: SneakerRecord, most: int) -> int:
    """How many more steps a sneaker can take along its path before a door bars it."""
    last = min(sneaker.plotted, sneaker.moved + most)
    if scene.has_awkward_doors:
        last = _first_barred_step(scene, sneaker, last)
    return last - sneaker.moved


@shared
def _first_barred_step(scene: Scene, sneaker: SneakerRecord, last: int) -> int:
    for step in range(sneaker.moved, last):
        here = sneaker.path[step]
        if scene.squares[here].beside_barrier:
            if is_barred(scene, sneaker, door_between(scene, here, sneaker.path[step + 1])):
                return step
    return last


@seldom_called
def find_step_toward(scene: Scene, origin: int, target: int) -> int:
    """The next square of a shortest way, preferring a straight step. NOWHERE if there is none."""
    left = walk_between(scene, target, origin)
    here = scene.squares[origin]
    x, y = scene.sight.x, scene.sight.y
    best = NOWHERE
    if left < NO_PATH:
        for number in range(here.first_link, here.end_link):
            link = scene.links[number]
            if link.feet + walk_between(scene, target, link.target) == left:
                if x[link.target] == x[origin] or y[link.target] == y[origin]:
                    return link.target
                best = link.target
    return best


@shared
def plot_toward(scene: Scene, figure: Figure, target: int, most: int) -> None:
    figure.plotted, square = 0, figure.path[0]
    while figure.plotted < most:
        square = step_toward(scene, square, target)
        if square == NOWHERE:
            return
        add_step(scene, figure, square)


@shared
def steps_between(scene: Scene, origin: int, target: int, most: int) -> int:
    """The walk between two squares, in steps. Anything over `most` comes back as one more."""
    for steps in range(most + 1):
        if origin == target:
            return steps
        origin = step_toward(scene, origin, target)
        if origin == NOWHERE:
            break
    return most + 1


@shared
def plot_way(scene: Scene, figure: Figure, way: int, most: int) -> None:
    """Extends a path along a planned way."""
    next_square, square = scene.next_square[way], path_end(figure)
    while figure.plotted < most and next_square[square] != square:
        square = next_square[square]
        add_step(scene, figure, square)


@shared
def plot_away(scene: Scene, sneaker: SneakerRecord, threat: int, most: int) -> None:
    """Ever farther from a square, by doors that need no try."""
    sneaker.plotted = 0
    while sneaker.plotted < most:
        here = scene.squares[path_end(sneaker)]
        best, farthest = NOWHERE, walk_between(scene, threat, path_end(sneaker))
        for number in range(here.first_link, here.end_link):
            link = scene.links[number]
            feet = walk_between(scene, threat, link.target)
            if feet > farthest and not is_barred(scene, sneaker, link.door):
                if sneaker.knows_map or scene.known[link.target]:
                    best, farthest = link.target, feet
        if best == NOWHERE:
            return
        add_step(scene, sneaker, best)


@shared
def is_shut(scene: Scene, door: int) -> bool:
    if door == NO_DOOR:
        return False
    return scene.doors[door] != DoorKind.OPEN and scene.doors[door] != DoorKind.BARS


def step_toward(scene: Scene, origin: int, target: int) -> int:
    """The compiled engine remembers these."""
    return find_step_toward(scene, origin, target)
