"""Places sentries by rule, as a designer would. The same map always gets the same garrison."""

from itertools import count

import numpy as np
from scipy.sparse.csgraph import dijkstra

from sim.limits import MAX_FIGURES
from sim.maps.graph import Floats, StepGraph, shortest_way
from sim.rules.contest import Alertness
from sim.rules.door_kinds import DoorKind
from sim.rules.rule_sets import Rules
from sim.scenario.keys.figure_keys import SentrySpec
from sim.scenario.places import Place, PlaceIndex

ROOMS_PER_SENTRY = {"light": 6.0, "normal": 3.5, "heavy": 2.0}
MOST_SENTRIES = MAX_FIGURES // 4
LARGEST_PACK = {"light": 1, "normal": 2, "heavy": 4}  # of a room's inhabitants, those at home
PATROL_EVERY = 3
CLEAR_OF_START = 60  # feet
CLEAR_OF_WAY = 30
TELLING_FEET = 40  # a post this far from the way is a danger, but not a certain one


def place_garrison(steps: StepGraph, strength: str, start: int, goal: int) -> dict[str, SentrySpec]:
    if any(area.inhabitants for area in steps.plan.areas):
        return _inhabitants(steps, strength, start)
    return _Designer(steps, start, goal).garrison(strength)


def _inhabitants(steps: StepGraph, strength: str, start: int) -> dict[str, SentrySpec]:
    """The map says who lives where. Nobody is put in the room where the sneakers begin."""
    homes = [
        area
        for number, area in enumerate(steps.plan.areas)
        if area.inhabitants and number != steps.area[start]
    ]
    garrison = {}
    for home in homes[:: 2 if strength == "light" else 1][: MOST_SENTRIES - 1]:
        at_home = min(sum(number for _, number in home.inhabitants), LARGEST_PACK[strength])
        name = f"{home.name}'s {home.inhabitants[0][0]}".replace("=", " ")
        garrison[name] = SentrySpec.model_construct(
            at=Place(home.name),
            count=max(at_home, 1),
            alertness=Alertness.NORMAL if strength == "heavy" else Alertness.DISTRACTED,
        )
    return garrison


class _Designer:
    """A lit post across the only way would decide a run alone, so posts stand beside the way."""

    def __init__(self, steps: StepGraph, start: int, goal: int) -> None:
        self.plan, self.steps = steps.plan, steps
        hidden = steps.door_kind == DoorKind.SECRET
        self.walk = steps.matrix(self.plan.square_feet + 1000.0 * hidden + steps.slant)
        self.noticing = steps.matrix(steps.feet(Rules().door_muffling))
        self.from_start = self.feet_from([start])
        self.from_goal = self.feet_from([goal])
        self.from_way = self.feet_from(shortest_way(self.walk, start, goal))
        rooms = [area.middle for area in self.plan.areas if area.is_room]
        self.rooms = np.array([room for room in rooms if np.isfinite(self.from_start[room])], int)

    def feet_from(self, squares: list[int]) -> Floats:
        return dijkstra(self.noticing, indices=squares, min_only=True)

    def garrison(self, strength: str) -> dict[str, SentrySpec]:
        wanted = round(len(self.rooms) / ROOMS_PER_SENTRY[strength])
        garrison = {}
        guards, patrols = count(1), count(1)
        for turn, post in enumerate(self.posts(min(max(wanted, 1), MOST_SENTRIES))):
            if turn % PATROL_EVERY == 1 and (stops := self.round_from(post)):
                garrison[f"patrol {next(patrols)}"] = SentrySpec.model_construct(patrol=stops)
            else:
                garrison[f"guard {next(guards)}"] = SentrySpec.model_construct(at=self.place(post))
        return garrison

    def posts(self, wanted: int) -> list[int]:
        """Spread out, and drawn toward the way that sneakers will take."""
        rooms = self.rooms[self.from_start[self.rooms] >= CLEAR_OF_START]
        if len(beside := rooms[self.from_way[rooms] >= CLEAR_OF_WAY]):
            rooms = beside
        posts = [self.key_post()]
        rooms = rooms[self.steps.area[rooms] != self.steps.area[posts[0]]]
        elbow_room = np.minimum(self.from_start, self.feet_from(posts))[rooms].clip(max=150)
        while len(posts) < min(wanted, len(rooms) + 1):
            appeal = np.where(elbow_room > 0, elbow_room - 0.75 * self.from_way[rooms], -np.inf)
            posts.append(int(rooms[np.argmax(appeal)]))
            elbow_room = np.minimum(elbow_room, self.feet_from(posts[-1:])[rooms])
        return posts

    def key_post(self) -> int:
        """One sentry should always count, so it stands in earshot of the way, toward the goal."""
        squares = np.flatnonzero(np.isfinite(self.from_start))
        faults = (
            4 * np.abs(self.from_way[squares] - TELLING_FEET)
            + 4 * np.maximum(CLEAR_OF_START - self.from_start[squares], 0)
            + 0.5 * self.from_goal[squares]
            + 20 * ~np.isin(squares, self.rooms)
            + 200 * self.steps.in_corridor[squares]
        )
        return int(squares[np.argmin(faults)])

    def round_from(self, post: int) -> list[Place]:
        """There and back, to a room about two minutes' walk away."""
        feet = dijkstra(self.walk, indices=post)
        rooms = self.rooms[(self.from_start[self.rooms] >= CLEAR_OF_START) & (self.rooms != post)]
        if not len(rooms):
            return []
        return [self.place(post), self.place(int(rooms[np.argmin(np.abs(feet[rooms] - 120))]))]

    def place(self, square: int) -> Place:
        return PlaceIndex(self.plan).place_of(square)
