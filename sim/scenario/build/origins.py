"""Says which key of the scenario each part of its map came from, or which would change it."""

from functools import cached_property

from sim.maps.boxes import beyond
from sim.maps.floorplan import Cell, Link, Position
from sim.maps.reshaping import UNMOVED
from sim.scenario.build.dungeon import Dungeon
from sim.scenario.build.left_out import stairway_name
from sim.scenario.document import KeyPath
from sim.scenario.keys.maps import MapSpec


class Origins:
    """The keys of a dungeon's areas, doors and stairs."""

    def __init__(self, dungeon: Dungeon, spec: MapSpec) -> None:
        self._dungeon, self._plan, self._spec = dungeon, dungeon.plan, spec

    def corridor(self, name: str) -> KeyPath | None:
        """The entry under `corridors` that made an area or a door, if one did."""
        number = self._dungeon.corridor_numbers.get(name)
        return None if number is None else ("corridors", number)

    def area(self, name: str) -> KeyPath:
        return self.corridor(name) or ("rooms", name)

    def door(self, name: str) -> KeyPath:
        """Where a door's keys are. An entry under `doors` overrules a corridor's own."""
        return (name not in self._spec.doors and self.corridor(name)) or ("doors", name)

    def stairway(self, link: Link) -> KeyPath:
        """The corridor that makes a stair. One from a map file has only a name to leave out."""
        on_file = stairway_name(self._plan, map(self._position_on_file, link))
        return self._typed_links.get(frozenset(link)) or ("leave_out", on_file)

    def shift_of(self, name: str) -> Cell:
        """How far an area has been moved from where its map file has it."""
        return self._dungeon.shifts.get(name, UNMOVED)

    def is_typed_room(self, name: str) -> bool:
        """Whether the scenario gives a room its shape, and not a map file."""
        return name in self._spec.rooms and name not in self._imported_areas

    def _position_on_file(self, square: int) -> Position:
        at, shift = self._plan.squares[square], self.shift_of(self._plan.area_at(square).name)
        return at.level, *beyond(at.cell, shift, -1)

    @cached_property
    def _imported_areas(self) -> set[str]:
        on_file = self._dungeon.with_rock
        return {area.name for area in on_file.areas} if on_file else set()

    @cached_property
    def _typed_links(self) -> dict[frozenset[int], KeyPath | None]:
        plan = self._plan
        by_walk = {
            frozenset(link): self.corridor(area.name)
            for link in plan.stairways
            for area in map(plan.area_at, link)
            if area.walk
        }
        return by_walk | {frozenset(it.links[0]): self.corridor(it.name) for it in plan.doors}
