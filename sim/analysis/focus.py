"""Which parts of a dungeon can matter: those near the sneakers' ways, and where they are Found."""

from collections import Counter
from functools import cached_property
from itertools import pairwise

import numpy as np

from sim.analysis.walks import areas_on, doors_on, nearest_approaches, sites_of
from sim.batch.workers import Batch
from sim.maps.graph import Floats, shortest_way
from sim.prepare.arrays import arrays_of
from sim.scenario.scenario import Scenario, SentrySheet
from sim.sentinels import NO_DOOR, NOWHERE

NEAR_FEET = 60


class Focus:
    """Each list has the likeliest to matter first."""

    def __init__(self, scenario: Scenario, batch: Batch) -> None:
        self.scenario, self.steps, self.tallies = scenario, scenario.steps, batch.tallies
        self.tables = arrays_of(scenario)
        walks = self.tables.planned_walks
        self.walked_areas = {area for walk in walks for area in areas_on(self.steps, walk)}
        self.walked_doors = {door for walk in walks for door in doors_on(self.steps, walk)}
        found_at = batch.rows["found_square"]
        self.found_in = Counter(self.steps.area[found_at[found_at != NOWHERE]].tolist())

    @cached_property
    def feet_from_ways(self) -> Floats:
        """The shortest way counts too, since a change may be what draws the sneakers on to it."""
        plain = self.steps.matrix(1 + self.steps.slant)
        legs = pairwise(site.stand for site in sites_of(self.scenario, 0))
        ways = [*self.tables.planned_walks, *(shortest_way(plain, *leg) for leg in legs)]
        squares = sorted({square for way in ways for square in way})
        return self.steps.walk_from(squares) * self.scenario.plan.square_feet

    @cached_property
    def areas(self) -> list[int]:
        feet = self.feet_from_ways
        near = np.argsort(feet, kind="stable")[: np.sum(feet <= NEAR_FEET)]
        return sorted(
            dict.fromkeys(self.steps.area[near].tolist()),
            key=lambda area: (-self.found_in[area], area not in self.walked_areas),
        )

    @cached_property
    def doors(self) -> list[int]:
        def rank(door: int) -> tuple[bool, int]:
            sides = self.steps.area[list(self.scenario.plan.doors[door].links[0])]
            return door not in self.walked_doors, -sum(self.found_in[side] for side in sides)

        near = self.steps.door[self.feet_from_ways[self.steps.origin] <= NEAR_FEET]
        return sorted(np.unique(near[near != NO_DOOR]).tolist(), key=rank)

    @cached_property
    def sentries(self) -> list[SentrySheet]:
        """One for each group."""
        trouble: Counter[str] = Counter()
        counts = self.tallies.sentry_finds + self.tallies.sentry_suspicions
        for sheet, count in zip(self.scenario.sentries, counts, strict=True):
            trouble[sheet.group] += count
        gap = nearest_approaches(self.scenario, self.feet_from_ways)
        groups = {sheet.group: sheet for sheet in self.scenario.sentries}
        return sorted(groups.values(), key=lambda it: (-trouble[it.group], gap[it.group]))
