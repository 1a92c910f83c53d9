"""Each sneaker's modifiers in each place, before any sentry or die is counted."""

from collections import Counter
from functools import cached_property
from typing import NamedTuple

import pandas as pd

from sim.prepare.arrays import arrays_of
from sim.rules.conditions import conditions_modifier, light_as_seen, light_ladder
from sim.rules.contest import Alertness, Ladder, build_ladder, stealth_score
from sim.rules.senses import unnoticed
from sim.rules.sneak import NO_SENTRY_FEET, SneakModifiers, sneak_modifiers
from sim.scenario.scenario import Scenario, SneakerSheet
from sim.scenario.vocabulary import word_for

MOST_ROWS = 200_000


class Ground(NamedTuple):
    """Light and terrain in words, and what the tables make of them."""

    words: str
    light: int
    terrain_helps: int
    terrain_ladder: int


class MovingModifiers(NamedTuple):
    """A sneaker on the move at its own pace, on some ground."""

    sneak: SneakModifiers
    ladder: Ladder
    score: int


class Modifiers:
    def __init__(self, scenario: Scenario) -> None:
        self.scenario = scenario
        self._lit = {sheet.orders for sheet in scenario.sneakers if sheet.spec.light}

    @cached_property
    def grounds(self) -> list[list[Ground]]:
        """For each area, the commonest first. On a battle map, one room may have several."""
        plan, rows = self.scenario.plan, arrays_of(self.scenario).squares
        kinds = [(square.area, square.light, square.terrain) for square in plan.squares]
        example = {kind: number for number, kind in enumerate(kinds)}
        grounds: list[list[Ground]] = [[] for _ in plan.areas]
        for kind, _ in Counter(kinds).most_common():
            (area, light, terrain), row = kind, rows[example[kind]]
            words = [word_for(light), *map(word_for, terrain)]
            if (ladder := plan.areas[area].ladder) is not None:
                words.append(f"ladder {ladder:+}")
            values = (int(row[name]) for name in Ground._fields[1:])
            grounds[area].append(Ground(", ".join(words), *values))
        return grounds

    def standing(self, sneaker: SneakerSheet, ground: Ground) -> MovingModifiers:
        spec, hurried = sneaker.spec, sneaker.orders.hurried
        light = light_as_seen(ground.light, sneaker.orders in self._lit, False)
        conditions = conditions_modifier(light, ground.terrain_helps)
        actions = 2 if hurried else 1
        sneak = sneak_modifiers(
            spec.dex, 0, sneaker.level_bonus, actions, NO_SENTRY_FEET, conditions
        )
        in_view = unnoticed()._replace(light=light_ladder(light), terrain=ground.terrain_ladder)
        ladder = build_ladder(in_view, Alertness.NORMAL, spec.armour, hurried, 0)
        return MovingModifiers(
            sneak, ladder, stealth_score(spec.mind, sum(ladder), bool(spec.trained))
        )

    def table(self, areas: list[int]) -> pd.DataFrame:
        """For as many of these areas as fit. What the rule set does not roll is left out."""
        scenario = self.scenario
        rows: list[tuple] = []
        known: dict[Ground, list[tuple]] = {}
        for area in areas:
            if len(rows) >= MOST_ROWS:
                break
            for ground in self.grounds[area]:
                if ground not in known:
                    known[ground] = [self._row(sheet, ground) for sheet in scenario.sneakers]
                rows += [(scenario.plan.areas[area].name, *row) for row in known[ground]]
        names = ["area", "conditions", "sneaker", "sneak", "ladder", "contest_score"]
        unused = ["sneak"] * (not scenario.rules.sneak_table)
        unused += ["ladder", "contest_score"] * (not scenario.rules.contest)
        return pd.DataFrame(rows, columns=names).drop(columns=unused)

    def _row(self, sneaker: SneakerSheet, ground: Ground) -> tuple:
        sneak, ladder, score = self.standing(sneaker, ground)
        return ground.words, sneaker.name, sum(sneak), sum(ladder), score
