"""The scene: everything that a minute reads and changes.

In the Mesa engine its tables are lists of objects, and in the batch they are arrays of records.
Shared code reads both alike. Each engine has its own form of the functions at the end.
"""

from collections.abc import Callable, Sequence
from typing import Annotated, Any, NamedTuple, TypeVar, get_origin

from sim.engine.codes import Outcome as Outcome
from sim.engine.figures import SentryRecord, SneakerRecord
from sim.engine.state import Clock, Nearness, RunRow, Tallies
from sim.engine.table_rows import GoalRow, HazardRow, LinkRow, SquareRow
from sim.rules.dice import die
from sim.rules.rule_sets import Rules

Part = TypeVar("Part")
RunState = Annotated[Part, "put back between runs, and kept by a saved game"]
Scratch = Annotated[Part, "written before it is read, within one phase"]


class Scene(NamedTuple):
    rules: Rules
    square_feet: int
    to_scale: bool
    time_limit: int
    ends_when_found: bool  # for a batch that asks only whether runs are clean

    squares: Sequence[SquareRow]
    links: Sequence[LinkRow]
    goals: Sequence[GoalRow]
    hazards: Sequence[HazardRow]
    rounds: Sequence[int]
    next_square: Sequence[Sequence[int]]  # by way and square; at the way's end, the square itself
    steps_left: Sequence[Sequence[int]]  # likewise

    clock: RunState[Clock]
    row: RunState[RunRow]
    sneakers: RunState[Sequence[SneakerRecord]]
    sentries: RunState[Sequence[SentryRecord]]
    doors: RunState[list[int]]  # their kinds as they now are

    nearness: Scratch[Sequence[Nearness]]  # by sentry
    spare_path: Scratch[list[int]]  # holds one plan while others are weighed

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


def feet_between(scene: Scene, origin: int, target: int) -> int:
    """The distance for noticing. Rows are kept by `origin`, so put the less varied square there."""
    return scene.distances(origin)[target]


def tell(scene: Scene, event: Any) -> None:
    if scene.events is not None:
        scene.events.append((scene.clock.minute, event))


def roll_die(scene: Scene, key: int, purpose: int, draw: int, sides: int) -> int:
    """A player at the table may supply the die. Otherwise it comes from the hash."""
    given = scene.given_dice(key, purpose, draw, sides) if scene.given_dice else None
    return given or die(scene.clock.minute_key, key, purpose, draw, sides)
