"""How much a sensible player would fear each square, knowing the posts and the rounds."""

import numpy as np

from sim.engine.policies.obstacles import BLOCKING_FEET
from sim.maps.graph import Floats
from sim.prepare.coverage import FELT_WITHIN, Coverage, coverage_of, feet_from, is_met, senses_of
from sim.rules.conditions import Light, light_ladder
from sim.rules.contest import TOP_RUNG, attention_ladder
from sim.rules.senses import felt_feet
from sim.scenario.scenario import Scenario, SentrySheet

# Costs are in steps across plain ground with nobody near. They rank ways; they are not odds.
BESIDE_A_POST = 60.0  # on the Sneak table
IN_VIEW_OF_A_POST = 40.0  # in a contest at a ladder of 0
PLAIN_SIGHT_FACTOR = 3  # since there one lost contest is enough
TABLE_UNDER_A_CONTEST = 0.3
ON_A_ROUND_IN_A_CORRIDOR = 6.0
NEAR_A_HAZARD = 15.0
CERTAIN_MEETING = 3_000.0
CHANCE_MEETING = 200.0  # with a patrol, which can be waited for
LADDER_TO_HALVE_RISK = 14  # points
LADDER_TO_HALVE = 30  # any other cost


class Dangers:
    """Each array is by square."""

    def __init__(self, scenario: Scenario, rounds: dict[str, list[int]]) -> None:
        self.scenario, self.squares = scenario, senses_of(scenario).squares
        size = scenario.steps.size
        self.showiness = self._showiness()
        self.cost = (0.4 + 0.6 * self.showiness) * (1 + self.squares["crawl"])
        self.beside_post = np.zeros(size, dtype=bool)
        self.in_view = np.zeros(size, dtype=bool)  # of anyone, at some time
        self.in_view_of_post = np.zeros(size, dtype=bool)
        self.from_rounds = np.full(size, np.inf)
        for sentry in {sentry.group: sentry for sentry in scenario.sentries}.values():
            if sentry.spec.arrives is None and sentry.spec.wanders is None:
                self._add_sentry(sentry, rounds[sentry.group])
        for hazard in scenario.hazards if scenario.rules.contest else ():
            near = np.isfinite(feet_from(scenario, [hazard.square], hazard.feet))
            harder = 2 ** (-hazard.difficulty / LADDER_TO_HALVE)
            self.cost[near] += NEAR_A_HAZARD * harder * self.showiness[near]

    def _showiness(self) -> Floats:
        """1 for plain ground. With a contest in play, light hardly counts where nobody looks."""
        by_light = np.array([light_ladder(light) for light in Light])[self.squares["light"]]
        ladder = by_light + self.squares["terrain_ladder"]
        if self.scenario.rules.contest:
            ladder = by_light / 1000 + self.squares["audible_terrain"]
        return 2.0 ** (-ladder / LADDER_TO_HALVE)

    def _add_sentry(self, sentry: SentrySheet, loop: list[int]) -> None:
        coverage = coverage_of(self.scenario, sentry, loop)
        squares, is_post = coverage.squares, len(loop) == 1
        cost = sentry.spec.count * self._noticing(sentry, coverage)
        cost += (CERTAIN_MEETING if is_post else CHANCE_MEETING) * is_met(
            self.scenario, sentry, coverage
        )
        np.add.at(self.cost, squares, coverage.share * cost)
        self.in_view[squares[coverage.in_view]] = True
        if is_post:
            self.in_view_of_post[squares[coverage.in_view]] = True
            self.beside_post[squares[coverage.feet <= BLOCKING_FEET]] = True
        else:
            trodden = np.unique(loop)
            self.cost[trodden] += ON_A_ROUND_IN_A_CORRIDOR * self.squares["in_corridor"][trodden]
            np.minimum.at(self.from_rounds, squares, coverage.feet)
            self.from_rounds[trodden] = 0

    def _noticing(self, sentry: SentrySheet, coverage: Coverage) -> Floats:
        rules, spec = self.scenario.rules, sentry.spec
        feet = coverage.feet * felt_feet(1, sentry.observer.awake)
        on_table = BESIDE_A_POST * np.maximum(1 - feet / FELT_WITHIN, 0) ** 3
        if not rules.contest:
            return on_table * self.showiness[coverage.squares]
        ladder = np.clip(coverage.ladder + attention_ladder(spec.alertness), -TOP_RUNG, TOP_RUNG)
        risk = 2.0 ** ((spec.vigilance - 50 - ladder) / LADDER_TO_HALVE_RISK)
        risk *= np.where(coverage.in_plain_sight, PLAIN_SIGHT_FACTOR, coverage.sense != 0)
        table_weight = TABLE_UNDER_A_CONTEST if rules.sneak_table else 0
        return np.minimum(IN_VIEW_OF_A_POST * risk, CERTAIN_MEETING / 2) + table_weight * on_table
