"""Places as users name them: a room, a corridor, stairs, a door, a lamp or an exact square."""

import re
from collections.abc import Iterable
from typing import Any, NamedTuple

from sim.errors import suggest
from sim.maps.floorplan import TYPED, Cell, FloorPlan, Position
from sim.phrases import listed, some_of
from sim.scenario import units
from sim.scenario.vocabulary import fold

START = "start"  # wherever the sneaker began, unless a room has that name
_SQUARE = re.compile(r"(.*?)[\s(\[]*([-–−]?\d{1,7})\s*,\s*([-–−]?\d{1,7})[)\]]?")


class Place(NamedTuple):
    name: str = ""
    square: tuple[int, int] | None = None

    def __str__(self) -> str:
        return "{} {},{}".format(self.name, *self.square).strip() if self.square else self.name


class PlaceNames:
    """Finds the name that a user means. A room's number alone stands for "room N"."""

    def __init__(self, names: Iterable[str], unlisted: Iterable[str] = ()) -> None:
        """Takes the names. The unlisted are found but never offered, and give way to the others."""
        self._listed = list(names)
        self.names = [*unlisted, *self._listed]
        self._by_folded = {fold(name): name for name in self.names}
        self._guessed: dict[str, str] = {}

    def find(self, typed: str) -> str | None:
        folded = re.sub(r"^room ?#?(?=\d)", "room ", fold(typed).removeprefix("the "))
        for spelling in (fold(typed), folded, f"room {folded}", folded.removeprefix("room ")):
            if spelling in self._by_folded:
                return self._by_folded[spelling]
        return None

    def require(self, typed: str, kind: str = "room") -> str:
        if (name := self.find(typed)) is None:
            holding = self.holding(typed)
            fix = suggest(holding[0] if holding else typed, self.names, self._listed)
            raise ValueError(f"There is no {kind} called '{typed}'. {fix}")
        return name

    def holding(self, typed: str) -> list[str]:
        """The names that have these words in them. A number counts only at a name's start."""
        words = fold(typed).removeprefix("the ").rstrip(".")
        if words in ("", "room", "corridor"):
            return []
        before = "^" if words.isdecimal() else r"(?<![\w'])"
        pattern = re.compile(rf"{before}{re.escape(words)}(?![\w'])")
        return [name for name in self._listed if pattern.search(fold(name))]

    def meant_by(self, typed: str) -> str:
        """Finds a name as `require` does, or else the only one that has these words in it."""
        names = [] if self.find(typed) else self.holding(typed)
        if len(names) > 1:
            raise ValueError(f"'{typed}' is in the names of {some_of(names)}. Say which.")
        if names and not typed.isdecimal():  # a room's own number is no guess
            self._guessed[typed] = names[0]
        return names[0] if names else self.require(typed)

    def guesses(self) -> list[str]:
        """One sentence for all the words that were taken for a name."""
        pairs = [f"'{typed}' is {name}" for typed, name in self._guessed.items()]
        return [f"Going by the words of their names, {listed(pairs)}."] if pairs else []


def read_place(value: Any, names: PlaceNames | None) -> Place:
    if isinstance(value, dict):
        parts = {fold(key): part for key, part in value.items()}
        if {"x", "y"} <= parts.keys() <= {"x", "y", "room"}:
            value = f"{parts.get('room', '')} {parts['x']},{parts['y']}".strip()
    if not isinstance(value, str):
        raise ValueError('One place belongs here: a room\'s name, or a square such as "12,7".')
    if names is None:
        return Place(value)
    if name := names.find(value):
        return Place(name)
    if fold(value) == START:
        return Place(START)
    if match := _SQUARE.fullmatch(value):
        room = "" if fold(match[1]) in ("", "square") else names.meant_by(match[1])
        return Place(room, (units.whole_number(match[2]), units.whole_number(match[3])))
    return Place(names.meant_by(value))


def door_of(corridor: str) -> str:
    """The name of a typed corridor's door as a place, since its own name is the corridor's."""
    return f"{corridor} door"


class PlaceIndex:
    """Turns places into squares of a plan, and squares back into words.

    "12,7" and "upper 12,7" are the map's own coordinates. "hall 2,3" counts from 1,1 at the top
    left of the room as it was typed, and "tunnel 2,1" along a typed corridor from its `from` end.
    """

    def __init__(self, plan: FloorPlan) -> None:
        self.plan = plan
        self.levels = {level.name: number for number, level in enumerate(plan.levels)}
        self.areas = {area.name: number for number, area in enumerate(plan.areas)}
        self.named_squares = {door_of(door.name): door.links[0][0] for door in plan.doors}
        self.named_squares |= {door.name: door.links[0][0] for door in plan.doors}
        self.named_squares |= plan.landmarks | {lamp.name: lamp.square for lamp in plan.lamps}
        self.named_squares |= {stairs.name: stairs.square for stairs in plan.stairs}
        self.named_squares |= {area.name: area.middle for area in plan.areas}
        self.assumed: list[str] = []

    def square(self, place: Place) -> int:
        if place.square is None:
            if place.name not in self.named_squares:
                raise ValueError(self._why_missing(place.name))
            return self.named_squares[place.name]
        found = self.plan.square_at.get(self.position(place))
        if (area := self.area_named(place.name)) is None:
            if found is None:
                raise ValueError(f"Square {place} is not floor. `footpad check` draws the map.")
            return found
        if found is not None and self.plan.squares[found].area == area:
            return found
        return self._by_the_ruler(place, area)

    def has(self, place: Place) -> bool:
        try:
            self.square(place)
        except ValueError:
            return False
        return True

    def position(self, place: Place) -> Position:
        """Where a place with numbers is, whether or not there is floor there."""
        assert place.square
        x, y = place.square
        if (number := self.area_named(place.name)) is None:
            if place.name and place.name not in self.levels:
                raise ValueError(self._why_missing(place.name))
            return self.levels.get(place.name, self.plan.ground), x, y
        area = self.plan.areas[number]
        if area.walk:
            if y != 1 or not 1 <= x <= len(area.walk):
                raise ValueError(
                    f"There is no square {x},{y} in {area.name}. A corridor's squares run from"
                    f" 1,1 at its `from` end to {len(area.walk)},1."
                )
            return self.plan.squares[area.walk[x - 1]].position
        left, top = self.corner(number)
        across, down = (y, x) if area.turned else (x, y)
        return self.plan.squares[area.middle].level, left + across - 1, top + down - 1

    def area_named(self, name: str) -> int | None:
        """Finds the area with a name, or the one that holds a landmark with that name."""
        if name in self.areas or name not in self.plan.landmarks:
            return self.areas.get(name)
        return self.plan.squares[self.plan.landmarks[name]].area

    def corner(self, area: int) -> Cell:
        return self.plan.areas[area].corner or self.plan.top_lefts[area]

    def place_of(self, square: int) -> Place:
        at = self.plan.squares[square]
        area = self.plan.areas[at.area]
        if square == area.middle:
            return Place(area.name)
        if area.walk:
            return Place(area.name, (area.walk.index(square) + 1, 1))
        left, top = self.corner(at.area)
        across, down = at.x - left + 1, at.y - top + 1
        return Place(area.name, (down, across) if area.turned else (across, down))

    def on_the_map(self, square: int) -> Place:
        """Names a square by the numbers on a drawing's ruler."""
        at = self.plan.squares[square]
        level = "" if at.level == self.plan.ground else self.plan.levels[at.level].name
        return self.place_of(square) if level in self.areas else Place(level, at.cell)

    def _by_the_ruler(self, place: Place, area: int) -> int:
        """Reads numbers that lie outside an imported room as the map's own, from a drawing."""
        assert place.square
        level = self.plan.squares[self.plan.areas[area].middle].level
        found = self.plan.square_at.get((level, *place.square))
        if self.plan.source == TYPED or found is None or self.plan.squares[found].area != area:
            raise ValueError(
                "There is no square {},{} in {}. Count from 1,1 at its top left, as in"
                ' "hall 2,3".'.format(*place.square, place.name)
            )
        self.assumed.append(
            f"{place} lies outside that room, so it is read as the map's square"
            f" {self.on_the_map(found)}."
        )
        return found

    def _why_missing(self, name: str) -> str:
        if name == START:
            return "'start' can only name a sneaker's exit or goal. Name the room."
        if name in self.levels:
            return f"'{name}' is a level. Name a room on it, or a square, as in \"{name} 3,4\"."
        if name in self.named_squares:
            return f"'{name}' is a single square, so it takes no numbers."
        if self.plan.source == TYPED:
            return f"'{name}' has been walled up or filled with rock. Name a place beside it."
        return f"'{name}' is taken to be rock. To use it, add rooms: {{{name}: {{rock: no}}}}."
