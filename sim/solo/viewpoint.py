"""The party's viewpoint: the ways on, and routes along them, from only what it knows."""

import heapq
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator
from functools import cache, cached_property
from itertools import count, pairwise, takewhile
from typing import NamedTuple

from sim.rules import senses
from sim.rules.climbing import is_off_the_ground
from sim.rules.detours import fear_of
from sim.rules.door_kinds import DoorKind, DoorTry
from sim.run import Sighting
from sim.sentinels import NO_DOOR
from sim.solo.naming import HEADINGS, bearing
from sim.solo.senses import Senses

# A maze has too many ways to list. `explore` and the names of rooms still reach the rest.
FEWEST_WAYS, MOST_WAYS = 3, 8
FARTHEST_WAY = 250  # feet
LONGEST_PROBE = 60  # squares of unknown passage followed on one order
FEAR_OF_HAZARD = 6  # in steps of detour, as is the next
FEAR_OF_CLIMB = 6


class Exit(NamedTuple):
    path: list[int]  # from where the party stands, to a square that may be unknown
    door: int  # on the last step
    heading: str = ""
    branches: tuple["Exit", ...] = ()  # where it ends at a fork: the ways on from there
    number: int = 0  # by which the player chooses it


class Viewpoint(Senses):
    """A run as the party sees it: what it senses, and the ways over the floor that it knows."""

    def bars(self, door: int) -> bool:
        return door != NO_DOOR and self.floor.bars(door, self.lead)

    def direction(self, square: int, origin: int | None = None) -> str:
        squares = self.plan.squares
        return bearing(squares[self.here if origin is None else origin], squares[square])

    def exposure(self, guard: Sighting, square: int) -> senses.Perception:
        """Gives what a guard, as it was seen, could make out of the party on a square."""
        return self.run.senses.perception_by(guard, square, self._has_light)

    @cached_property
    def _has_light(self) -> bool:
        return self.party.has_light

    def is_guarded(self, square: int) -> bool:
        """Says whether any guard who has been seen could notice the party there."""
        exposures = (self.exposure(guard, square) for guard in self.knowledge.last_seen.values())
        return any(exposure.sense != senses.Sense.UNNOTICED for exposure in exposures)

    def is_hazardous(self, square: int, hazards: Collection[int] = ()) -> bool:
        """Says whether it is in reach of a hazard that is known, or of one of these."""
        rows = (self.run.scenario.hazards[number] for number in {*hazards, *self.knowledge.hazards})
        return any(self.run.feet_between(it.square, square) <= it.feet for it in rows)

    def _danger(self, square: int) -> float:
        """Gives the danger of a square, in steps of detour."""
        known = self.knowledge
        if not (known.hazards or known.last_seen or known.posts_heard):
            return 0
        danger = float(FEAR_OF_HAZARD if self.is_hazardous(square) else 0)
        for guard in set(known.guards.values()):
            exposure = self.exposure(guard, square)
            if exposure.sense == senses.Sense.UNNOTICED:
                continue
            steps_off = self.run.feet_between(guard.square, square) // self.plan.square_feet
            nearness = 1 + 4 / (1 + steps_off)
            danger += nearness * fear_of(exposure.sense, exposure.in_plain_sight)
        return danger

    def cost_of(self, path: list[int]) -> float:
        """Gives the length of a path in steps, with the dangers of its known squares added."""
        known = [square for square in path[1:] if square in self.knowledge.squares]
        climbs = sum(self.floor.needs_climb(*step) for step in pairwise([path[0], *known]))
        return len(path) - 1 + sum(map(self._danger, known)) + FEAR_OF_CLIMB * climbs

    def passes_hazard(self, path: list[int]) -> bool:
        return any(map(self.is_hazardous, path[1:]))

    def spread(
        self, start: int, enters: Callable[[int], bool], wary: bool = True
    ) -> Iterator[list[int]]:
        """Gives the best path to each square that can be walked to, cheapest first."""
        squares = self.plan.squares
        queue, costs, dangers = [(0.0, list[int](), start)], {start: 0.0}, dict[int, float]()
        done = set[int]()
        while queue:
            cost, behind, square = heapq.heappop(queue)
            if square in done:
                continue
            done.add(square)
            yield (path := [*behind, square])
            for onto, door in self.floor.steps_from(square):
                if onto in done or not enters(onto) or self.bars(door):
                    continue
                if onto not in dangers:
                    dangers[onto] = self._danger(onto) if wary else 0
                here, there = squares[square], squares[onto]
                step = 1.001 if here.x != there.x and here.y != there.y else 1
                step += FEAR_OF_CLIMB * (wary and self.floor.needs_climb(square, onto))
                if (total := cost + step + dangers[onto]) <= costs.get(onto, total):
                    costs[onto] = total
                    heapq.heappush(queue, (total, path, onto))

    def known_paths(self, wary: bool = True) -> Iterator[list[int]]:
        return self.spread(self.here, self.knowledge.squares.__contains__, wary)

    def route(self, arrives: Callable[[int], bool], wary: bool = True) -> list[int] | None:
        return next((path for path in self.known_paths(wary) if arrives(path[-1])), None)

    @cached_property
    def ways(self) -> list[Exit]:
        """The ways on, by number. In a room these go clockwise from north, and so stay put."""
        ways = self._ways_from(self.here, self.knowledge.squares)
        if self.room_of(self.here) is not None:
            ways = self._one_for_each_exit(ways)
        else:
            ways.sort(key=lambda way: len(way.path) * (3 if self.is_explored(way) else 1))
            farthest = FARTHEST_WAY // self.plan.square_feet
            near = [way for way in ways[FEWEST_WAYS:MOST_WAYS] if len(way.path) <= farthest]
            ways = ways[:FEWEST_WAYS] + near
        sides = list(map(self._heading, ways))
        ways = [
            way._replace(heading=side if sides.count(side) == 1 else self._finer(way, side))
            for way, side in zip(ways, sides, strict=True)
        ]
        ways.sort(key=self._rank)
        kept = self.knowledge.way_numbers if self.room_of(self.here) is None else {}
        numbers = {way.path[-1]: kept.get(str(way.path[-1])) for way in ways}
        spare = (number for number in count(1) if number not in numbers.values())
        ways = [way._replace(number=kept.get(str(way.path[-1])) or next(spare)) for way in ways]
        return sorted(ways, key=lambda way: way.number)

    def _rank(self, way: Exit) -> tuple[bool, int, int]:
        """Puts a door that was secret last, so that finding it renumbers nothing."""
        door = self.floor.door_between(*self.threshold(way))
        was_secret = door != NO_DOOR and self.plan.doors[door].kind == DoorKind.SECRET
        return was_secret, HEADINGS.index(way.heading), self.threshold(way)[1]

    def keep_numbers(self, before: list[Exit], walked: list[int]) -> None:
        """Has the ways of a passage keep their numbers, and the way on that of the way taken."""
        known = self.knowledge
        known.way_numbers = {}
        if self.room_of(self.here) is not None or not before:
            return
        ends = {way.path[-1]: way.number for way in before}
        numbers = {it.path[-1]: ends[it.path[-1]] for it in self.ways if it.path[-1] in ends}
        taken = max(before, key=lambda way: len(set(way.path) & set(walked)))
        onward = [it for it in self.ways if it.path[-1] not in numbers and it.path[1] not in walked]
        if onward and walked[1:] and taken.number not in numbers.values():
            numbers[onward[0].path[-1]] = taken.number
        known.way_numbers = {str(end): number for end, number in numbers.items()}
        del self.ways

    def is_explored(self, way: Exit) -> bool:
        if way.branches:
            return all(map(self.is_explored, way.branches))
        end = way.path[-1]
        return end in self.knowledge.squares and self.room_of(end) in self.knowledge.trail

    def threshold(self, way: Exit) -> tuple[int, int]:
        """Gives the step by which it leaves this room. In a passage, its last."""
        home, steps = self.room_of(self.here), list(pairwise(way.path))
        return next((it for it in steps if self.room_of(it[1]) != home), steps[-1])

    def _heading(self, way: Exit) -> str:
        """Gives the side by which a way leaves the room, or its bearing along a passage."""
        plan, room = self.plan, self.room_of(self.here)
        inner, outer = self.threshold(way) if room is not None else way.path[:2]
        if plan.squares[inner].level != plan.squares[outer].level:
            return "up" if plan.squares[outer].level > plan.squares[inner].level else "down"
        if not plan.touch(inner, outer):
            return self.direction(inner, plan.area_at(inner).middle)
        if room is None and len(way.path) > 2 and plan.touch(outer, way.path[2]):
            return self.direction(way.path[2])
        straight = (it.target for it in self.floor.steps_from(outer))
        inside = [it for it in straight if self.room_of(it) == room and plan.touch(it, outer)]
        headings = [self.direction(outer, it) for it in [inner, *inside]]
        return min(headings, key=len) if "-" in headings[0] and room is not None else headings[0]

    def _finer(self, way: Exit, side: str) -> str:
        """Tells apart ways that leave by one wall, by the end of it that each is nearer."""
        room, plan = self.room_of(self.here), self.plan
        if room is None:
            heading = self.direction(way.path[-2])
            return heading if side in heading else side
        at, middle = plan.squares[self.threshold(way)[0]], plan.squares[plan.areas[room].middle]
        if side in ("east", "west") and at.y != middle.y:
            return f"{'north' if at.y < middle.y else 'south'}-{side}"
        if side in ("north", "south") and at.x != middle.x:
            return f"{side}-{'west' if at.x < middle.x else 'east'}"
        return side

    def _ways_from(
        self, start: int, known: Collection[int], avoid: Collection[int] = ()
    ) -> list[Exit]:
        """Lists the ways, each as far as the next room, a door that bars it, or the unknown."""
        home = self.room_of(start)

        @cache
        def enters(square: int) -> bool:
            return square in known and square not in avoid and self.room_of(square) in (None, home)

        ways: dict[object, Exit] = {}
        fringe: dict[int, Exit] = {}
        for path in self.spread(start, enters):
            for link in self.floor.steps_from(path[-1]):
                if enters(link.target) and not self.bars(link.door):
                    continue
                if self.is_secret(link.door) or link.target in avoid:
                    continue
                way = Exit([*path, link.target], link.door)
                if link.door != NO_DOOR:
                    ways.setdefault(link.door, way)
                elif (room := self.room_of(link.target)) is not None:
                    ways.setdefault((self.plan.squares[path[-1]].area, room), way)
                else:
                    fringe.setdefault(link.target, way)
        return [*ways.values(), *self._one_of_each_opening(fringe)]

    def _one_of_each_opening(self, fringe: dict[int, Exit]) -> Iterator[Exit]:
        """Gives one way for each passage. Unknown squares that touch are one wide passage."""
        while fringe:
            touching = [next(iter(fringe))]
            yield fringe.pop(touching[0])
            while touching:
                for link in self.floor.steps_from(touching.pop()):
                    if fringe.pop(link.target, None):
                        touching.append(link.target)

    def _one_for_each_exit(self, ways: list[Exit]) -> list[Exit]:
        """Merges the ways that leave a room together, as far as where they part."""
        by_exit = defaultdict(list)
        for way in ways:
            inner, outer = self.threshold(way)
            door = self.floor.door_between(inner, outer)
            opening = self.plan.squares[outer].area, self._heading(way)
            by_exit[opening if door == NO_DOOR else door].append(way)
        merged = []
        for first, *others in by_exit.values():
            if others:
                abreast = zip(first.path, *(way.path for way in others), strict=False)
                shared = sum(1 for _ in takewhile(lambda it: len(set(it)) == 1, abreast))
                outside = first.path.index(self.threshold(first)[1]) + 1
                path = first.path[: max(shared, outside)]
                first = Exit(path, self.floor.door_between(*path[-2:]), "", (first, *others))
            merged.append(first)
        return merged

    def is_climbed(self, way: Exit) -> bool:
        """Says whether a way goes up a wall or a ladder, over a fence, or through a window."""
        for here, there in pairwise(way.path):
            door = self.floor.door_between(here, there)
            is_window = door != NO_DOOR and self.plan.doors[door].is_window
            is_ladder = there in self.knowledge.squares and is_off_the_ground(
                self.plan.squares[there].terrain
            )
            if is_window or is_ladder or self.floor.needs_climb(here, there):
                return True
        return False

    def first_shut_door(self, way: Exit) -> int:
        doors = (self.floor.door_between(*step) for step in pairwise(way.path))
        return next((it for it in doors if self.floor.is_shut(it) or self.bars(it)), NO_DOOR)

    def followed(self, way: Exit) -> Exit:
        """Extends a way along an unknown passage, to a room, a fork or a door that bars it.

        Each stretch is chosen from what the party will have seen by the time it gets there.
        """
        while not (self.bars(way.door) or way.branches) and len(way.path) <= LONGEST_PROBE:
            *behind, end = way.path
            if self.room_of(end) is not None:
                break
            onward = self._ways_from(end, self.floor_from(end), {*self.knowledge.squares, *behind})
            if len(onward) != 1:
                break
            way = Exit(behind + onward[0].path, onward[0].door, way.heading)
        return way

    def ways_beyond(self, path: list[int]) -> list[Exit]:
        """Lists the ways that the party would see at the end of a path, without turning back."""
        rooms_left = {self.room_of(square) for square in path} - {self.room_of(path[-1]), None}
        in_view = self.knowledge.squares | self.floor_from(path[-1])
        ways = self._ways_from(path[-1], in_view, set(path[:-1]))
        return [way for way in ways if self.room_of(way.path[-1]) not in rooms_left]

    def unexplored_ways(self) -> Iterator[Exit]:
        """Gives the ways not yet taken, nearest first, but for doors that cannot be opened."""
        found = set[object]()
        for path in self.known_paths():
            room = self.room_of(path[-1])
            if room is not None and room not in self.knowledge.trail:
                if room not in found:
                    found.add(room)
                    yield Exit(path, NO_DOOR)
                continue
            for link in self.floor.steps_from(path[-1]):
                is_known = link.target in self.knowledge.squares
                is_shut_off = self.bars(link.door) and link.target not in self._within_reach
                if (is_known and not is_shut_off) or self.is_secret(link.door):
                    continue
                opening = tuple(self.plan.squares[it].area for it in (path[-1], link.target))
                if opening not in found:
                    found.add(opening)
                    if not self.bars(link.door) or any(self.tries_at(link.door)):
                        yield Exit([*path, link.target], link.door)

    @cached_property
    def _within_reach(self) -> set[int]:
        return {path[-1] for path in self.known_paths(wary=False)}

    def tries_at(self, door: int) -> tuple[DoorTry | None, DoorTry | None]:
        """Gives the try at picking a door that bars the way, and at forcing it, if it has one."""
        return self.run.what_if.tries_at(door)
