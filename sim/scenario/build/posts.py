"""Chooses posts and rounds as a designer would, by the map's structure and not its coordinates."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from scipy.sparse.csgraph import dijkstra

from sim.limits import MAX_FIGURES
from sim.maps.boxes import COMPASS
from sim.maps.graph import Floats, Integers
from sim.rules.conditions import Light
from sim.rules.door_kinds import DoorKind
from sim.rules.rule_sets import Rules
from sim.scenario.build.dungeon import Dungeon
from sim.scenario.build.likely_goal import central_squares
from sim.scenario.build.post_lamps import LAMP_FEET

ROOMS_PER_SENTRY = {"light": 6.0, "normal": 3.5, "heavy": 2.0}
MOST_SENTRIES = MAX_FIGURES // 4
PATROL_EVERY = 3
CLEAR_OF_START = 60  # feet, as are the next five
CLEAR_OF_WAY = 30
CLEAR_OF_GOAL = 15
TELLING_FEET = 40  # a post this far from the way is a danger, but not a certain one
ROUND_FEET = 120
FARTHEST_VIEW = 300
SMALLEST_GUARDROOM = 800  # square feet
POSTS_TRIED = 40


class Posting(NamedTuple):
    stops: tuple[int, ...]  # a post, or the two ends of a round
    facing: str | None = None


@lru_cache(maxsize=8)
def postings(dungeon: Dungeon, strength: str, start: int, goal: int) -> tuple[Posting, ...]:
    return tuple(_Designer(dungeon, start, goal).postings(strength))


class _Designer:
    """A guard who has the only way in plain sight decides a run alone, so posts stand beside it."""

    def __init__(self, dungeon: Dungeon, start: int, goal: int) -> None:
        self.plan, self.steps, self.sight = dungeon.plan, dungeon.steps, dungeon.sight
        plan, steps = self.plan, self.steps
        hidden = steps.door_kind == DoorKind.SECRET
        self.walk = steps.matrix(plan.square_feet + 1000.0 * hidden + steps.slant)
        self.noticing = steps.matrix(steps.feet(Rules().door_muffling))
        is_middle = goal == plan.areas[steps.area[goal]].middle
        goals = central_squares(steps, steps.area[goal]) if is_middle else [goal]
        self.is_way = self._shortest_ways(start, goals)
        self.from_start, self.from_goal = self.feet_from([start]), self.feet_from(goals)
        self.from_way = self.feet_from(np.flatnonzero(self.is_way))
        self.is_bright = np.array([square.light == Light.BRIGHT for square in plan.squares])
        self.rooms = np.array([self._centre(area) for area in self._reachable_rooms()], int)

    def feet_from(self, squares: list[int] | Integers) -> Floats:
        return dijkstra(self.noticing, indices=squares, min_only=True)

    def _shortest_ways(self, start: int, goals: list[int]) -> np.ndarray:
        """Every square of every shortest way, since the choice among them is arbitrary."""
        there = dijkstra(self.walk, indices=start)
        return np.any(
            [there + dijkstra(self.walk, indices=it) < there[it] + 1e-7 for it in goals], 0
        )

    def _reachable_rooms(self) -> Iterator[int]:
        for number, area in enumerate(self.plan.areas):
            if area.is_room and np.isfinite(self.from_start[area.middle]):
                yield number

    def _centre(self, area: int) -> int:
        squares = np.array(central_squares(self.steps, area))
        return int(self._best_first(squares, -self.from_way[squares])[0])

    def _best_first(self, squares: Integers, faults: Floats) -> Integers:
        ties = self.from_way[squares], self.from_goal[squares], -self.from_start[squares]
        return squares[np.lexsort((squares, *ties, faults.round(3)))]

    def postings(self, strength: str) -> Iterator[Posting]:
        """Spread out, and drawn toward the way that sneakers will take."""
        wanted = min(round(len(self.rooms) / ROOMS_PER_SENTRY[strength]), MOST_SENTRIES)
        key_post = self._key_post()
        yield key_post
        rooms = self.rooms[self.from_start[self.rooms] >= CLEAR_OF_START]
        rooms = rooms[self.from_goal[rooms] >= CLEAR_OF_GOAL]
        if len(beside := rooms[self.from_way[rooms] >= CLEAR_OF_WAY]):
            rooms = beside
        rooms = rooms[self.steps.area[rooms] != self.steps.area[key_post.stops[0]]]
        elbow_room = np.minimum(self.from_start, self.feet_from(list(key_post.stops))).clip(max=150)
        for turn in range(1, min(wanted, len(rooms) + 1)):
            post = int(self._best_first(rooms, 0.75 * self.from_way[rooms] - elbow_room[rooms])[0])
            rooms = rooms[rooms != post]
            elbow_room = np.minimum(elbow_room, self.feet_from([post]))
            far_end = self._far_end(post) if turn % PATROL_EVERY == 1 else None
            yield self._turned_away(post)[1] if far_end is None else Posting((post, far_end))

    def _key_post(self) -> Posting:
        """One sentry should always count, so it stands in earshot of the way, toward the goal."""
        plan, area = self.plan, self.steps.area
        squares = np.flatnonzero(np.isfinite(self.from_start))
        floor_space = np.bincount(area)[area[squares]] * plan.square_feet**2
        faults = (
            4 * np.abs(self.from_way[squares] - TELLING_FEET)
            + 4 * np.maximum(CLEAR_OF_START - self.from_start[squares], 0)
            + 0.5 * self.from_goal[squares]
            + 1000 * (self.from_goal[squares] == 0)
            + 20 * np.maximum(CLEAR_OF_GOAL - self.from_goal[squares], 0)
            + 20 * ~np.isin(squares, self.rooms)
            + 300 * self.steps.in_corridor[squares]
            + 400 * np.array([it.outdoors for it in plan.areas])[area[squares]]
            + 300 * np.maximum(1 - floor_space / SMALLEST_GUARDROOM, 0)
        )
        tried = map(self._turned_away, self._best_first(squares, faults)[:POSTS_TRIED].tolist())
        return min(tried, key=lambda it: it[0] > 0)[1]

    def _turned_away(self, post: int) -> tuple[int, Posting]:
        """How much of the way a guard here has in plain sight, with its back to the most."""
        squares, feet = self.sight.seen_from(post, FARTHEST_VIEW)
        is_lit = self.is_bright[squares]
        if self.plan.squares[post].light in (None, Light.DARK):
            is_lit = is_lit | (feet <= LAMP_FEET / 2)
        watched = squares[self.is_way[squares] & is_lit]
        if not len(watched):
            return 0, Posting((post,))
        x, y = self.sight.x, self.sight.y
        bearings = np.stack([x[watched] - x[post], y[watched] - y[post]], axis=1)
        ahead = {name: bearings @ heading for name, heading in COMPASS.items()}
        seen, _, facing = min((int((it >= 0).sum()), it.sum(), name) for name, it in ahead.items())
        return seen, Posting((post,), facing)

    def _far_end(self, post: int) -> int | None:
        """Of a round there and back, to a room about two minutes' walk away."""
        is_clear = (self.from_start >= CLEAR_OF_START) & (self.from_goal >= CLEAR_OF_GOAL)
        rooms = self.rooms[is_clear[self.rooms] & (self.rooms != post)]
        if not len(rooms):
            return None
        feet = dijkstra(self.walk, indices=post)[rooms]
        return int(self._best_first(rooms, np.abs(feet - ROUND_FEET))[0])
