"""Which parts of a dungeon can matter, and which of them a change has to leave alone."""

from collections import Counter
from collections.abc import Iterable
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from sim.analysis.changes import Change
from sim.analysis.samples import Sample
from sim.analysis.walks import areas_on, doors_on, sites_of
from sim.errors import FootpadError, suggest
from sim.maps.floorplan import Area, Door, Lamp
from sim.maps.graph import Floats
from sim.prepare.arrays import arrays_of
from sim.prepare.warnings import nearest_approaches
from sim.rules.tasks import Task
from sim.scenario.scenario import HazardSheet, Scenario, SentrySheet
from sim.scenario.vocabulary import fold
from sim.sentinels import NO_DOOR, NOBODY, NOWHERE

NEAR_FEET = 60


class Leeway(NamedTuple):
    """What the game master has said about changes."""

    kept: tuple[str, ...] = ()  # the names of things that no change touches
    new_guard: str = "guard"  # what to call one

    @classmethod
    def of(cls, scenario: Scenario, keep: Iterable[str], new_guard: str = "guard") -> "Leeway":
        plan = scenario.plan
        things: list[Area | Door | Lamp | HazardSheet]
        things = [*plan.areas, *plan.doors, *plan.lamps, *scenario.hazards]
        names = {fold(it.name): it.name for it in things}
        names |= {fold(name): it.group for it in scenario.sentries for name in (it.name, it.group)}
        kept = []
        for typed in keep:
            if fold(typed) not in names:
                raise FootpadError(
                    f"There is no sentry, room or door called '{typed}' to keep."
                    f" {suggest(typed, dict.fromkeys(names.values()))}"
                )
            kept.append(names[fold(typed)])
        return cls(tuple(dict.fromkeys(kept)), new_guard)

    def allows(self, change: Change) -> bool:
        return not any(name in self.kept for name in (change.subject.name, *change.also_touches))


def finders_in(scenario: Scenario, sample: Sample) -> Counter[str]:
    """The first detections that each group of sentries makes."""
    numbers = sample.rows["found_by"].tolist()
    return Counter(scenario.sentries[number].group for number in numbers if number != NOBODY)


class Focus:
    """Each list has the likeliest to matter first."""

    def __init__(self, scenario: Scenario, sample: Sample, leeway: Leeway) -> None:
        self.scenario, self.leeway = scenario, leeway
        self.plan, self.steps, self.arrays = scenario.plan, scenario.steps, arrays_of(scenario)
        walks = self.arrays.planned_walks
        found_at = sample.rows["found_square"]
        self.found_at = Counter(found_at[found_at != NOWHERE].tolist())
        self.found_in = Counter(self.steps.area[found_at[found_at != NOWHERE]].tolist())
        self.found_by = finders_in(scenario, sample)
        self.walked_squares = list(dict.fromkeys(square for walk in walks for square in walk))
        self.walked_areas = {area for walk in walks for area in areas_on(self.steps, walk)}
        self.walked_doors = {door for walk in walks for door in doors_on(self.steps, walk)}

    @cached_property
    def feet_from_ways(self) -> Floats:
        """The shortest way counts too, since a change may be what draws the sneakers on to it."""
        legs = pairwise(site.stand for site in sites_of(self.scenario, 0))
        plain = 1 + self.steps.slant
        shortest = (at for leg in legs for at in self.steps.cheapest_way(plain, *leg))
        squares = sorted({*self.walked_squares, *self.found_at, *shortest})
        return self.steps.walk_from(squares) * self.plan.square_feet

    @cached_property
    def areas(self) -> list[int]:
        feet = self.feet_from_ways
        near = np.argsort(feet, kind="stable")[: np.sum(feet <= NEAR_FEET)]
        return sorted(
            dict.fromkeys(self.steps.area[near].tolist()),
            key=lambda area: (-self.found_in[area], area not in self.walked_areas),
        )

    @cached_property
    def trodden_areas(self) -> list[int]:
        return [area for area in self.areas if area in self.walked_areas or self.found_in[area]]

    @cached_property
    def doors(self) -> list[int]:
        def rank(door: int) -> tuple[int, bool]:
            sides = self.steps.area[list(self.plan.doors[door].links[0])]
            return -sum(self.found_in[side] for side in sides), door not in self.walked_doors

        near = self.steps.door[self.feet_from_ways[self.steps.origin] <= NEAR_FEET]
        return sorted(np.unique(near[near != NO_DOOR]).tolist(), key=rank)

    @cached_property
    def sentries(self) -> list[SentrySheet]:
        """One for each group."""
        groups = {sheet.group: sheet for sheet in self.scenario.sentries}
        gap = self._feet_to_sentries
        return sorted(groups.values(), key=lambda it: (-self.found_by[it.group], gap[it.group]))

    @cached_property
    def near_sentries(self) -> list[SentrySheet]:
        gap = self._feet_to_sentries
        return [it for it in self.sentries if self.found_by[it.group] or gap[it.group] <= NEAR_FEET]

    @cached_property
    def _feet_to_sentries(self) -> dict[str, float]:
        return nearest_approaches(self.scenario, self.feet_from_ways)

    @cached_property
    def posts(self) -> dict[int, list[SentrySheet]]:
        """By area."""
        posts: dict[int, list[SentrySheet]] = {}
        for sentry in self.sentries:
            if len(sentry.stops) == 1:
                posts.setdefault(int(self.steps.area[sentry.stops[0]]), []).append(sentry)
        return posts

    @cached_property
    def ends(self) -> list[int]:
        """The squares where sneakers start and leave."""
        return [at for it in self.scenario.sneakers for at in (it.orders.start, it.orders.way_out)]

    @cached_property
    def marks(self) -> set[str]:
        """The groups that a goal names."""
        goals = (goal for it in self.scenario.sneakers for goal in it.orders.goals)
        return {self.scenario.sentries[it.sentry].group for it in goals if it.sentry != NOBODY}

    @cached_property
    def principals(self) -> set[str]:
        """Those whom the dungeon is about: the marks, and whoever is posted with a goal."""
        goals = (goal for it in self.scenario.sneakers for goal in it.orders.goals)
        squares = [it.square for it in goals if it.task not in (Task.GO_BY, Task.GET_OUT)]
        areas = {int(self.steps.area[square]) for square in squares if square != NOWHERE}
        return self.marks | {it.group for area in areas for it in self.posts.get(area, ())}
