"""What sentries can see, hear and smell of the map, by the rules' own senses.

The planner, the report's Watched layer, advice and the board all ask here.
"""

from collections import Counter
from collections.abc import Sequence
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray
from scipy.sparse.csgraph import dijkstra

from sim.caches import memoized
from sim.maps.graph import Floats, Integers, StepGraph
from sim.maps.lines_of_sight import heading_of_step
from sim.prepare.square_table import square_table
from sim.prepare.surroundings import SENTRIES_KEPT, Stance, Stances, geometry_of
from sim.rules.conditions import CARRIED_LIGHT_FEET, Light, Terrain, has, light_as_seen
from sim.rules.senses import (
    Alertness,
    Concealment,
    Ground,
    Line,
    Observer,
    Sense,
    perceive,
    sight_range,
)
from sim.scenario.scenario import Scenario, SentrySheet
from sim.systems.base import FELT_WITHIN

SAMPLE_FEET = 30  # along a round
MOST_SAMPLES = 40


class Coverage(NamedTuple):
    """A row for each square near a sentry. On a round, each of its stances has its own rows."""

    squares: Integers
    share: Floats  # of the time that the sentry spends so
    feet: Integers
    sense: Integers  # by which a sneaker there would be noticed, if any
    in_plain_sight: NDArray[np.bool_]
    is_met: NDArray[np.bool_]  # whether a sneaker there runs into the sentry
    safety: Integers  # as the rule system prices it

    @property
    def in_view(self) -> NDArray[np.bool_]:
        return self.sense == Sense.SEEN

    def share_of_time(self, rows: NDArray[np.bool_], size: int) -> Floats:
        """Adds it up by square, as in `share_of_time(coverage.in_view, len(plan.squares))`."""
        return np.bincount(self.squares[rows], self.share[rows], size).astype(float)


def coverage_of(scenario: Scenario, sentry: SentrySheet, loop: Sequence[int]) -> Coverage:
    """Gives what an undisturbed sentry covers: on its round. A post is a loop of one square."""
    spec, sight = sentry.spec, scenario.sight.tables
    is_alarmed = spec.alertness == Alertness.HIGH_ALERT
    spacing = max(SAMPLE_FEET // scenario.plan.square_feet, len(loop) // MOST_SAMPLES, 1)
    stances: Counter[Stance] = Counter()
    for step in range(0, len(loop), spacing):
        behind, square = int(loop[step - 1]), int(loop[step])
        facing = sentry.facing if behind == square else heading_of_step(sight, behind, square)
        stances[square, *((0, 0) if is_alarmed else facing)] += 1
    is_party_lit = any(sneaker.spec.light for sneaker in scenario.sneakers)
    return senses_of(scenario).coverage(
        tuple(stances.items()), sentry.observer, spec.light, is_party_lit
    )


def feet_from(scenario: Scenario, squares: Sequence[int], limit: float = np.inf) -> Floats:
    """Gives the walk from the nearest of these squares to every other, with doors muffling."""
    matrix = scenario.steps.muffled(scenario.rules.door_muffling)
    return dijkstra(matrix, indices=squares, min_only=True, limit=limit)


def could_notice(
    scenario: Scenario, walk: Sequence[int], among: Integers | None = None
) -> NDArray[np.bool_]:
    """Says, by square, whether a waking sentry there could matter to someone on these squares.

    It is quicker given the only squares that will be asked about, as `among`.
    """
    reach = max(FELT_WITHIN, scenario.rules.notice_range)
    matters = np.isfinite(feet_from(scenario, sorted(set(walk)), reach))
    lights = senses_of(scenario).squares["light"]
    is_party_lit = any(sneaker.spec.light for sneaker in scenario.sneakers)
    for square in set(walk):
        feet = max(sight_range(light_as_seen(lights[square], is_party_lit, False)), reach)
        if among is None:
            seen = scenario.sight.seen_from(int(square), feet)
        else:
            seen = scenario.sight.seen_among(int(square), feet, among[~matters[among]])
        matters[seen.squares] = True
    return matters


class SenseMap:
    """One floor plan under one set of rules, with the coverages lately asked for."""

    def __init__(self, scenario: Scenario) -> None:
        self.plan, self.rules, self.system = scenario.plan, scenario.rules, scenario.system
        self.geometry = geometry_of(
            scenario.sight, scenario.steps.muffled(self.rules.door_muffling)
        )
        self.squares = square_table(scenario.plan, scenario.steps, self.system)
        names = "light", "terrain", "plain_from", "own_ladder", "in_corridor", "moonlit"
        self.kinds, self.kind_of = _distinct(*(self.squares[name] for name in names))
        self.coverage = memoized(self._coverage, SENTRIES_KEPT)
        self._case = memoized(self._case_of)

    def _coverage(
        self, stances: Stances, observer: Observer, has_light: bool, is_party_lit: bool
    ) -> Coverage:
        reach = max(FELT_WITHIN, self.rules.notice_range, observer.scent)
        brightest = Light.BRIGHT if is_party_lit else max(kind[0] for kind in self.kinds)
        sight_reach = max(reach, sight_range(max(brightest, Light.NORMAL)))
        near = self.geometry.surroundings(stances, reach, sight_reach)
        is_lit = near.is_clear & (is_party_lit | (has_light & (near.feet <= CARRIED_LIGHT_FEET)))
        in_gas = self.squares["terrain"][near.eye] & Terrain.GAS != 0
        # Few squares differ, so each case is asked once.
        kind = self.kind_of[near.squares]
        cases, case_of = _distinct(in_gas, kind, near.feet, near.is_faced, is_lit)
        table = np.array([self._case(observer, *case) for case in cases])
        sense, in_plain_sight, is_met, safety = table[case_of].T
        return Coverage(
            near.squares, near.share, near.feet, sense, in_plain_sight != 0, is_met != 0, safety
        )

    def _case_of(
        self, observer: Observer, in_gas: bool, kind: int, feet: int, is_faced: bool, is_lit: bool
    ) -> tuple[int, int, int, int]:
        light, terrain, plain_from, own_ladder, in_corridor, moonlit = self.kinds[kind]
        in_gas = in_gas or has(terrain, Terrain.GAS)
        ground = Ground(light, is_lit, terrain, plain_from, own_ladder, in_gas, bool(moonlit))
        system, rules, bare = self.system, self.rules, Concealment()
        line = Line(feet, is_faced)
        found = perceive(system, rules, observer, line, is_faced, ground, bare, rules.notice_range)
        collides = feet == 0 and in_corridor
        meets = system.meets(rules, found, collides, collides and found.sense == Sense.SEEN)
        safety = 0 if found.sense == Sense.UNNOTICED else system.safety(rules, found, bare)
        return (
            found.sense,
            found.in_plain_sight,
            meets and rules.meetings and observer.awake,
            safety,
        )


def _distinct(*columns: np.ndarray) -> tuple[list[tuple[Any, ...]], Integers]:
    """Gives the different rows of a table, and which of them each of its rows is."""
    codes = np.zeros(len(columns[0]), np.int64)  # since np.unique is far slower on whole rows
    for column in columns:
        least = int(column.min())
        codes = codes * (int(column.max()) - least + 1) + column - least
    _, firsts, row_of = np.unique(codes, return_index=True, return_inverse=True)
    return list(zip(*(column[firsts].tolist() for column in columns), strict=True)), row_of


_known: WeakKeyDictionary[StepGraph, list[SenseMap]] = WeakKeyDictionary()


def senses_of(scenario: Scenario) -> SenseMap:
    """Gives a scenario's sense map. Variants that only move or change figures share one."""
    known, rules = _known.setdefault(scenario.steps, []), (scenario.system, scenario.rules)
    for senses in known:
        if senses.plan is scenario.plan and (senses.system, senses.rules) == rules:
            return senses
    senses = SenseMap(scenario)
    known[1:] = [senses]  # the first stays, since variants come and go around it
    return senses
