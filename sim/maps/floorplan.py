"""The one type that every map becomes, whether typed or imported."""

from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sim.rules.conditions import Light, Terrain
from sim.rules.door_kinds import DoorKind

Cell = tuple[int, int]  # x and y
Position = tuple[int, int, int]  # level, x and y
Link = tuple[int, int]
Point = tuple[float, float]

GROUND = "ground"
TYPED = "typed"  # the source of a plan that owes nothing to a map file


class Square(NamedTuple):
    """One square of floor. It covers x to x + 1 and y to y + 1, with y growing downwards."""

    area: int
    x: int
    y: int
    light: Light | None = None  # None where the map does not say
    terrain: Terrain = Terrain.PLAIN
    level: int = 0
    ambient: Light | None = None  # where a lamp brightens it: its light with every lamp out
    in_darkness: bool = False  # a source of darkness keeps all lamps from lighting it

    @property
    def cell(self) -> Cell:
        return self.x, self.y

    @property
    def position(self) -> Position:
        return self.level, self.x, self.y


class Area(NamedTuple):
    """A room, or a stretch of corridor."""

    name: str
    is_room: bool
    middle: int  # the square where a figure placed here stands
    note: str = ""  # what the map file says of it
    inhabitants: tuple[tuple[str, int], ...] = ()  # who lives here, and how many of each
    rock: bool = False  # judged not to be floor, but kept so that a scenario can overrule that
    ladder: int | None = None
    overlooks: tuple[int, ...] = ()  # areas that it has a clear line to, as a gallery has
    walk: tuple[int, ...] = ()  # a typed corridor's squares, from its `from` end
    unnamed: bool = False  # a corridor that is called after its ends, as in "hall to vault"
    turned: bool = False  # laid with its typed width running north and south
    corner: Cell | None = None  # its top left, where rock has taken the squares that showed it
    outdoors: bool = False
    doubtful: bool = False  # rock that looks like rooms

    @property
    def prose_name(self) -> str:
        """The name as a sentence needs it: "hall", or "the corridor from hall to vault"."""
        return f"the corridor from {self.name}" if self.unnamed else self.name


class Door(NamedTuple):
    """A door or a window, which stands between squares. A wide one is crossed by several links."""

    name: str
    kind: DoorKind
    links: tuple[Link, ...]
    once_found: DoorKind = DoorKind.CLOSED  # what a secret door turns out to be
    key: str = ""  # the sentry or the place that has it, as typed
    lock: int = 0  # added to the chance to pick it
    forceable: bool = True
    creaks: bool = False
    is_window: bool = False  # one that can be climbed through, and so is open, shut or locked
    is_shuttered: bool = False  # a map file's window that is wall, unless a scenario opens it

    @property
    def is_a_gap(self) -> bool:
        """Whether it is only an opening, such as the end of a corridor that has no door."""
        return self.kind == DoorKind.OPEN and not self.is_window

    @property
    def true_kind(self) -> DoorKind:
        """Its kind to one who has found it, if it is secret."""
        return self.once_found if self.kind == DoorKind.SECRET else self.kind


class Stairs(NamedTuple):
    """A way into or out of the map."""

    name: str
    square: int


class Level(NamedTuple):
    name: str = GROUND
    height: int = 0  # in feet
    walls: tuple[tuple[Point, ...], ...] = ()  # a battle map's own, which may leave the grid


class Lamp(NamedTuple):
    """A fixed light: bright to half its range and dim to the whole, where it has a clear line."""

    name: str
    square: int
    feet: int
    bright_feet: int | None = None  # where a map file gives other than half
    through_walls: bool = False


class Token(NamedTuple):
    """A creature that a map file places."""

    name: str
    stops: tuple[int, ...]  # its post, or the squares of its round
    facing: str | None = None  # a point of the compass
    darkvision: int = 0  # in feet; 0 where the file gives none
    carries_light: bool = False
    creature: str = ""  # the name of its kind, or else its own as the file has it
    has_vision: bool = False  # its vision was set up, so no way to see in the dark is assumed
    conditions: tuple[str, ...] = ()  # of dead, asleep, blind and deaf


class Teleport(NamedTuple):
    """A place in a map file that another file's stairs may lead to, or that leads to one."""

    square: int
    address: tuple[str, str]  # the ids of its scene, which may be blank, and of itself
    destinations: tuple[tuple[str, str], ...] = ()


@dataclass(frozen=True)
class FloorPlan:
    """Squares, and the single steps between them. Everything refers to squares by number.

    No two squares have the same level, x and y. Two that touch and have no link have a wall
    between them.

    A link between squares that do not touch on one level is a stair, or leaves the plane as one
    does. It is walked and heard along, but not seen along. A window that cannot be climbed
    through is a door with no link.
    """

    squares: list[Square]
    areas: list[Area]
    links: list[Link]  # each step once, in either direction, those through doors included
    doors: list[Door]
    square_feet: int = 10
    levels: tuple[Level, ...] = (Level(),)  # from the bottom up
    lamps: tuple[Lamp, ...] = ()
    tokens: tuple[Token, ...] = ()
    teleports: tuple[Teleport, ...] = ()  # until the files of a building are joined
    landmarks: dict[str, int] = field(default_factory=dict)  # other names for squares
    title: str = ""
    source: str = ""  # the kind of file, in the user's words
    entrance: int | None = None
    final_room: int | None = None  # an area, where the file names one
    stairs: list[Stairs] = field(default_factory=list)
    assumed: list[str] = field(default_factory=list)  # sentences: what the file did not say

    def area_at(self, square: int) -> Area:
        return self.areas[self.squares[square].area]

    def touch(self, one: int, other: int) -> bool:
        """Whether two squares share a side or a corner."""
        a, b = self.squares[one], self.squares[other]
        return a.level == b.level and abs(a.x - b.x) <= 1 and abs(a.y - b.y) <= 1

    @cached_property
    def link_ends(self) -> NDArray[np.int64]:
        """The links as an array, with a row for each."""
        return np.fromiter(chain.from_iterable(self.links), np.int64).reshape(-1, 2)

    @cached_property
    def stairways(self) -> list[Link]:
        """The links that change level, or leave the plane and come back to it."""
        squares, (one, other) = self.squares, self.link_ends.T
        x, y = np.array([it.x for it in squares]), np.array([it.y for it in squares])
        level = np.array([it.level for it in squares])
        apart = (abs(x[one] - x[other]) > 1) | (abs(y[one] - y[other]) > 1)
        return [self.links[it] for it in np.flatnonzero(apart | (level[one] != level[other]))]

    @cached_property
    def square_at(self) -> dict[Position, int]:
        return {square.position: number for number, square in enumerate(self.squares)}

    @cached_property
    def members(self) -> list[list[int]]:
        """The squares of each area."""
        members: list[list[int]] = [[] for _ in self.areas]
        for number, square in enumerate(self.squares):
            members[square.area].append(number)
        return members

    @cached_property
    def top_lefts(self) -> list[Cell]:
        """The least x and y of each area."""
        squares = ([self.squares[it] for it in members] for members in self.members)
        return [(min(it.x for it in own), min(it.y for it in own)) for own in squares]

    @property
    def ground(self) -> int:
        """The level that is meant where none is named."""
        return ground_among([level.name for level in self.levels])


def ground_among(names: list[str]) -> int:
    """The number of the level called ground, or else of the lowest."""
    return next((at for at, name in enumerate(names) if name.casefold() == GROUND), 0)
