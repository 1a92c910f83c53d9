"""The ways on, and routes along them, worked out only from what the party knows."""

import heapq
from collections.abc import Callable, Collection, Iterator
from itertools import pairwise
from typing import NamedTuple

from sim.engine.movement import door_between, is_barred, is_shut
from sim.engine.scene import feet_between
from sim.maps.floorplan import FloorPlan
from sim.rules.conditions import light_ladder
from sim.rules.door_kinds import DoorKind
from sim.sentinels import NO_DOOR
from sim.solo.naming import COMPASS, bearing
from sim.solo.perception import Senses, links_from

# A maze has too many ways to list. `explore` and the names of rooms still reach the rest.
FEWEST_WAYS, MOST_WAYS = 3, 8
FARTHEST_WAY = 250  # feet
LONGEST_PROBE = 60  # squares of unknown passage followed on one order
WARY_FEET = 70  # of a guard, inside which a detour is worth making
BESIDE_A_GUARD = 12.0  # in steps
BESIDE_A_HAZARD = 6.0


class Exit(NamedTuple):
    path: list[int]  # from where the party stands, to a square that may be unknown
    door: int  # on the last step
    heading: str = ""
    steps: int = 0  # by the shortest walk, which the path need not be


class KnownMap:
    def __init__(self, senses: Senses, plan: FloorPlan) -> None:
        self.senses, self.squares = senses, plan.squares
        self.model, self.knowledge = senses.model, senses.knowledge

    @property
    def here(self) -> int:
        return self.model.lead.square

    def is_secret(self, door: int) -> bool:
        is_hidden = door != NO_DOOR and self.model.scene.doors[door] == DoorKind.SECRET
        return is_hidden and door not in self.knowledge.secret_doors

    def bars(self, door: int) -> bool:
        return is_barred(self.model.scene, self.model.lead, door)

    def room_of(self, square: int) -> int | None:
        at = self.model.scene.squares[square]
        return None if at.in_corridor else at.area

    def direction(self, square: int) -> str:
        return bearing(self.squares[self.here].cell, self.squares[square].cell)

    def spread(
        self, start: int, enters: Callable[[int], bool], wary: bool = True
    ) -> Iterator[list[int]]:
        """The best path to each square that can be walked to, cheapest first."""
        scene, done = self.model.scene, set()
        queue = [(0.0, [start])]
        while queue:
            cost, path = heapq.heappop(queue)
            if path[-1] in done:
                continue
            done.add(path[-1])
            yield path
            at = self.model.scenario_played.plan.squares[path[-1]]
            for link in links_from(scene, path[-1]):
                if link.target not in done and enters(link.target) and not self.bars(link.door):
                    onto = self.model.scenario_played.plan.squares[link.target]
                    step = 1.001 if at.x != onto.x and at.y != onto.y else 1.0
                    step += self.danger(link.target) if wary else 0
                    heapq.heappush(queue, (cost + step, [*path, link.target]))

    def danger(self, square: int) -> float:
        """In steps: what a square costs for its light, and for guards and hazards seen near it."""
        scene = self.model.scene
        at = scene.squares[square]
        danger = 0.0
        for post in self.knowledge.last_seen.values():
            danger += (
                BESIDE_A_GUARD * max(1 - feet_between(scene, post, square) / WARY_FEET, 0) ** 2
            )
        for number in self.knowledge.hazards:
            hazard = scene.hazards[number]
            danger += BESIDE_A_HAZARD * (feet_between(scene, hazard.square, square) <= hazard.feet)
        return danger * 2 ** (-(light_ladder(at.light) + at.terrain_ladder) / 50)

    def known_paths(self, wary: bool = True) -> Iterator[list[int]]:
        return self.spread(self.here, self.knowledge.squares.__contains__, wary)

    def route(self, arrives: Callable[[int], bool], wary: bool = True) -> list[int] | None:
        return next((path for path in self.known_paths(wary) if arrives(path[-1])), None)

    def ways(self) -> list[Exit]:
        """Clockwise from north, so that their numbers stay put while the party is in a room."""
        ways = self._ways_from(self.here, self.knowledge.squares)
        ways.sort(key=lambda way: len(way.path) * (3 if self.is_explored(way) else 1))
        farthest = FARTHEST_WAY // self.model.scene.square_feet
        ways = ways[:FEWEST_WAYS] + [it for it in ways[FEWEST_WAYS:] if len(it.path) <= farthest]
        ways = [it._replace(steps=self._steps(it)) for it in self._with_headings(ways[:MOST_WAYS])]
        return sorted(ways, key=lambda it: (COMPASS.index(it.heading), self._end_cell(it)))

    def _steps(self, way: Exit) -> int:
        return len(self.route(lambda square: square == way.path[-2], wary=False) or way.path)

    def _end_cell(self, way: Exit) -> tuple[int, int]:
        return self.squares[way.path[-1]].cell

    def is_explored(self, way: Exit) -> bool:
        end = way.path[-1]
        return end in self.knowledge.squares and self.room_of(end) in self.knowledge.trail

    def _ways_from(self, start: int, known: Collection[int], avoid: Collection[int] = ()) -> list:
        """Each ends in the next room, at a door that bars it, or just inside the unknown."""
        scene, home = self.model.scene, self.room_of(start)

        def enters(square: int) -> bool:
            return square in known and square not in avoid and self.room_of(square) in (None, home)

        ways: dict[object, Exit] = {}
        fringe: dict[int, Exit] = {}
        for path in self.spread(start, enters):
            for link in links_from(scene, path[-1]):
                if self.is_secret(link.door) or link.target in avoid:
                    continue
                if enters(link.target) and not self.bars(link.door):
                    continue
                way = Exit([*path, link.target], link.door)
                if link.door != NO_DOOR:
                    ways.setdefault(link.door, way)
                elif self.room_of(link.target) is not None:
                    ways.setdefault((scene.squares[path[-1]].area, self.room_of(link.target)), way)
                else:
                    fringe.setdefault(link.target, way)
        return [*ways.values(), *self._one_of_each_opening(fringe)]

    def _one_of_each_opening(self, fringe: dict[int, Exit]) -> Iterator[Exit]:
        """Unknown squares that touch are one wide passage."""
        while fringe:
            touching = [next(iter(fringe))]
            yield fringe.pop(touching[0])
            while touching:
                for link in links_from(self.model.scene, touching.pop()):
                    if fringe.pop(link.target, None):
                        touching.append(link.target)

    def _with_headings(self, ways: list[Exit]) -> list[Exit]:
        walls = [self._wall(way) for way in ways]
        return [
            way._replace(heading=wall if walls.count(wall) == 1 else self.direction(way.path[-1]))
            for way, wall in zip(ways, walls, strict=True)
        ]

    def _wall(self, way: Exit) -> str:
        """The side by which it leaves the room, or the way that it sets off along a passage."""
        home = self.room_of(self.here)
        if home is None:
            return self.direction(way.path[min(2, len(way.path) - 1)])
        steps = list(pairwise(way.path))
        step = next((it for it in steps if self.room_of(it[1]) != home), steps[-1])
        return bearing(self.squares[step[0]].cell, self.squares[step[1]].cell)

    def up_to_door(self, way: Exit) -> Exit | None:
        """The part of a way as far as the first door on it that is shut or barred."""
        for steps, step in enumerate(pairwise(way.path), 1):
            door = door_between(self.model.scene, *step)
            if is_shut(self.model.scene, door) or self.bars(door):
                part = way._replace(path=way.path[: steps + 1], door=door)
                return part._replace(steps=self._steps(part))
        return None

    def doors_on(self, path: list[int]) -> list[int]:
        doors = (door_between(self.model.scene, *step) for step in pairwise(path))
        return [door for door in doors if door != NO_DOOR]

    def followed(self, way: Exit) -> list[int]:
        """Its squares, and on along an unknown passage until a room, a fork or a barred door.

        Each stretch is chosen from what the party will have seen by the time it gets there.
        """
        path, behind = way.path, set(self.knowledge.squares)
        for _ in range(LONGEST_PROBE):
            if self.bars(way.door):
                return path[:-1]
            if self.room_of(path[-1]) is not None or len(path) > LONGEST_PROBE:
                break
            in_view = self.senses.floor_from(path[-1])
            onward = self._ways_from(path[-1], in_view, behind | set(path[:-1]))
            if len(onward) != 1:
                break
            way, path = onward[0], path + onward[0].path[1:]
        return path

    def ways_beyond(self, path: list[int]) -> list[Exit]:
        """Those that the party would see at the end of this path, without turning back."""
        rooms_left = {self.room_of(square) for square in path} - {self.room_of(path[-1]), None}
        in_view = self.knowledge.squares | self.senses.floor_from(path[-1])
        ways = self._ways_from(path[-1], in_view, set(path[:-1]))
        return [way for way in ways if self.room_of(way.path[-1]) not in rooms_left]

    def nearest_unexplored(self) -> Exit | None:
        """Ways that need no lock picked come first."""
        barred = None
        for path in self.known_paths():
            room = self.room_of(path[-1])
            if room is not None and room not in self.knowledge.trail:
                return Exit(path, NO_DOOR)
            for link in links_from(self.model.scene, path[-1]):
                if link.target not in self.knowledge.squares and not self.is_secret(link.door):
                    way = Exit([*path, link.target], link.door)
                    if not self.bars(link.door):
                        return way
                    barred = barred or way
        return barred
