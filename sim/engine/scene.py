"""The scene: everything that a minute reads and changes.

In the Mesa engine its tables are lists of objects, and in the batch they are arrays of records.
Shared code reads both alike. Each engine has its own form of the functions at the end.
"""

from collections.abc import Callable, Sequence
from typing import Annotated, Any, NamedTuple, TypeVar, get_origin

from sim.engine.figures import SentryRecord, SneakerRecord
from sim.engine.state import Clock, Nearness, RunRow, Tallies
from sim.engine.table_rows import BellRow, DoorRow, GoalRow, HazardRow, KeyRow, LinkRow, SquareRow
from sim.maps.lines_of_sight import SightTables
from sim.rules.dice import die
from sim.rules.rule_sets import Rules
from sim.rules.senses import Line
from sim.rules.shared import shared

ALL_BITS = -1

Part = TypeVar("Part")
RunState = Annotated[Part, "put back between runs, and kept by a saved game"]
Scratch = Annotated[Part, "written before it is read, within one phase"]


class Scene(NamedTuple):
    rules: Rules
    square_feet: int
    time_limit: int
    ends_when_found: bool  # for a batch that asks only whether runs are clean
    has_schedules: bool  # whether any sentry comes or goes
    has_carried_lights: bool
    has_bright_light: bool  # on any square
    has_awkward_doors: bool  # any that takes a try, or creaks

    sight: SightTables
    squares: Sequence[SquareRow]
    links: Sequence[LinkRow]
    goals: Sequence[GoalRow]
    hazards: Sequence[HazardRow]
    door_rows: Sequence[DoorRow]
    keys: Sequence[KeyRow]
    bells: Sequence[BellRow]
    light_bearers: Sequence[int]  # the sentries who start with a light
    rounds: Sequence[int]
    next_square: Sequence[Sequence[int]]  # by way and square; at the way's end, the square itself
    steps_left: Sequence[Sequence[int]]  # likewise

    clock: RunState[Clock]
    row: RunState[RunRow]
    sneakers: RunState[Sequence[SneakerRecord]]
    sentries: RunState[Sequence[SentryRecord]]
    doors: RunState[list[int]]  # their kinds as they now are
    keys_held: RunState[list[int]]  # by the sneakers
    bell_states: RunState[list[int]]
    doused: RunState[list[int]]  # by area
    # What sneakers who do not know the map have learnt, by square. With none, these are empty.
    known: RunState[list[int]]
    stood_on: RunState[list[int]]
    times_searched: RunState[list[int]]
    feared: RunState[list[int]]  # for the posts that they have come upon

    nearness: Scratch[Sequence[Nearness]]  # by sentry
    shortlist: Scratch[list[int]]  # of those who matter to the sneaker now deciding or rolling
    spare_path: Scratch[list[int]]  # holds one plan while others are weighed
    flooded: Scratch[list[int]]  # the squares that a flood reached, in order, and then NOWHERE
    flood_steps: Scratch[list[int]]  # by square
    flooded_from: Scratch[list[int]]  # likewise

    tallies: Tallies
    distances: Any
    events: list[tuple[int, Any]] | None  # with the minute of each, when a story is wanted
    given_dice: Callable[[int, int, int, int], int | None] | None  # (key, purpose, draw, sides)


def _parts_marked(mark: Any) -> tuple[str, ...]:
    return tuple(
        name
        for name, hint in Scene.__annotations__.items()
        if get_origin(hint) is Annotated and hint.__metadata__ == mark.__metadata__
    )


RUN_STATE = _parts_marked(RunState)
SCRATCH = _parts_marked(Scratch)


def walk_between(scene: Scene, origin: int, target: int) -> int:
    """In feet, with doors muffling. Rows are kept by `origin`, so put the less varied there."""
    return scene.distances.walk(origin)[target]


def line_between(scene: Scene, origin: int, target: int) -> Line:
    return scene.distances.line(origin, target)


def is_out_of_sight(scene: Scene, square: int, eye: int) -> bool:
    """True only if no sentry there could ever see someone on the square. It only saves work."""
    return False


class Vicinity(NamedTuple):
    """Sets of bits, which hold all that they should and maybe more."""

    rounds: int
    areas: int


def vicinity_of(scene: Scene, square: int, only_in_sight: bool) -> Vicinity:
    """The rounds and areas that are close to a square, or have a clear line to it.

    With `only_in_sight`, it is those from which someone on the square could be seen. This only
    saves work, so the Python engine answers that it may be any.
    """
    return Vicinity(ALL_BITS, ALL_BITS)


@shared
def area_bit(scene: Scene, square: int) -> int:
    return 1 << min(scene.sight.area[square] & 63, 62)  # the top bit would be a sign


@shared
def feet_between(scene: Scene, origin: int, target: int) -> int:
    """The distance for every rule but moving: straight along a clear line, or else the walk."""
    return line_between(scene, origin, target).feet


@shared
def may_be_seen(scene: Scene, square: int, eye: int, line: Line) -> bool:
    return line.is_clear & (not is_out_of_sight(scene, square, eye))


def is_recording(scene: Scene) -> bool:
    """Whether anyone is told of, or asked for, what does not change the result."""
    return scene.events is not None or scene.given_dice is not None


def tell(scene: Scene, event: Any) -> None:
    if scene.events is not None:
        scene.events.append((scene.clock.minute, event))


def roll_die(scene: Scene, key: int, purpose: int, draw: int, sides: int) -> int:
    """A player at the table may supply the die. Otherwise it comes from the hash."""
    given = scene.given_dice(key, purpose, draw, sides) if scene.given_dice else None
    return given or die(scene.clock.minute_key, key, purpose, draw, sides)
