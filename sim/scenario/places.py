"""Places as users name them: a room, a corridor, stairs, or an exact square."""

import re
from collections.abc import Iterable
from functools import cached_property
from typing import Any, NamedTuple

from sim.errors import suggest
from sim.maps.floorplan import FloorPlan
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

    def __init__(self, names: Iterable[str]) -> None:
        self.names = list(names)
        self._by_folded = {fold(name): name for name in self.names}

    def find(self, typed: str) -> str | None:
        folded = re.sub(r"^room ?#?(?=\d)", "room ", fold(typed).removeprefix("the "))
        for spelling in (fold(typed), folded, f"room {folded}", folded.removeprefix("room ")):
            if spelling in self._by_folded:
                return self._by_folded[spelling]
        return None

    def require(self, typed: str, kind: str = "room") -> str:
        if (name := self.find(typed)) is None:
            raise ValueError(f"There is no {kind} called '{typed}'. {suggest(typed, self.names)}")
        return name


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
        room = "" if fold(match[1]) in ("", "square") else names.require(match[1])
        return Place(room, (units.whole_number(match[2]), units.whole_number(match[3])))
    return Place(names.require(value))


class PlaceIndex:
    """Turns places into squares of a finished plan, and squares back into words."""

    def __init__(self, plan: FloorPlan) -> None:
        self.plan = plan
        self.areas = {area.name: number for number, area in enumerate(plan.areas)}
        self.named_squares = {stairs.name: stairs.square for stairs in plan.stairs}
        self.named_squares |= {area.name: area.middle for area in plan.areas}

    @cached_property
    def _by_position(self) -> dict[tuple[int, int, int], int]:
        to_scale = self.plan.to_scale
        return {
            (-1 if to_scale else square.area, square.x, square.y): number
            for number, square in enumerate(self.plan.squares)
        }

    def square(self, place: Place) -> int:
        if place.square is None:
            if place.name not in self.named_squares:
                raise ValueError(self._why_missing(place.name))
            return self.named_squares[place.name]
        x, y = place.square
        if self.plan.to_scale:
            found = self._by_position.get((-1, x, y))
            area = self.areas.get(place.name)
            if found is None or (place.name and self.plan.squares[found].area != area):
                where = f"in {place.name}" if place.name else "floor"
                raise ValueError(f"Square {x},{y} is not {where}. `footpad check` draws the map.")
            return found
        found = self._by_position.get((self.areas.get(place.name, -1), x - 1, y - 1))
        if found is None:
            raise ValueError(
                f"There is no square {x},{y} in {place.name or 'a typed map'}. Name the room, and"
                ' count from 1,1 at its top left, as in "hall 2,3".'
            )
        return found

    def place_of(self, square: int) -> Place:
        at = self.plan.squares[square]
        area = self.plan.areas[at.area]
        if square == area.middle:
            return Place(area.name)
        return Place(area.name, (at.x, at.y) if self.plan.to_scale else (at.x + 1, at.y + 1))

    def _why_missing(self, name: str) -> str:
        if name == START:
            return "'start' can only name a sneaker's exit or goal. Name the room."
        if self.plan.to_scale:
            return f"'{name}' is taken to be rock. To use it, add rooms: {{{name}: {{rock: no}}}}."
        return f"'{name}' is a doorway, with no squares of its own. Name a room beside it."
