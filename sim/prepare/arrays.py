"""Lays a scenario out as the arrays from which either engine makes its scenes."""

from dataclasses import dataclass
from itertools import cycle, groupby, islice
from weakref import WeakKeyDictionary

import numpy as np

from sim.engine.figures import LONGEST_PATH, SentryRecord, SneakerRecord
from sim.engine.records import Records, from_columns, pack
from sim.engine.state import Clock, Nearness, RunRow, Tallies
from sim.engine.table_rows import GoalRow, HazardRow, LinkRow, SquareRow
from sim.maps.graph import Integers
from sim.prepare.itinerary import plan_itinerary
from sim.prepare.planner import Planner
from sim.prepare.starting_figures import starting_sentry, starting_sneaker
from sim.rules.backstab import Backstab
from sim.rules.conditions import (
    MASKS_SOUND,
    Light,
    Terrain,
    light_ladder,
    resolve_moonlight,
    terrain_balance,
    terrain_ladder,
)
from sim.rules.rule_sets import Rules
from sim.scenario.scenario import Scenario
from sim.sentinels import NO_DOOR, NOWHERE


@dataclass(frozen=True, eq=False)
class ScenarioArrays:
    """A scene as a run begins, in nothing but numbers, so that it can go to another machine."""

    rules: Rules
    square_feet: int
    to_scale: bool
    time_limit: int
    area_count: int
    squares: Records
    links: Records
    goals: Records
    hazards: Records
    rounds: Integers
    next_square: Integers
    steps_left: Integers
    clock: Records
    row: Records
    sneakers: Records
    sentries: Records
    doors: Integers
    nearness: Records
    spare_path: Integers
    planned_walks: list[list[int]]  # for each party, its squares if all goes well
    ends_when_found: bool = False

    def round_of(self, sentry: int) -> Integers:
        row = self.sentries[sentry]
        return self.rounds[row["round_start"] :][: row["round_length"]]

    def round_minutes(self, sentry: int) -> float:
        return float(self.sentries[sentry]["round_length"] / self.sentries[sentry]["stride"])

    def blank_tallies(self) -> Tallies:
        counts = {
            "square": len(self.squares),
            "area": self.area_count,
            "sentry": len(self.sentries),
            "sneaker": len(self.sneakers),
            "backstabs": len(Backstab),
        }
        return Tallies(
            *(np.zeros(counts[name.split("_")[0]], np.int64) for name in Tallies._fields)
        )


_prepared: WeakKeyDictionary[Scenario, ScenarioArrays] = WeakKeyDictionary()


def arrays_of(scenario: Scenario) -> ScenarioArrays:
    """Planning is done once for a scenario, and forgotten with it."""
    if scenario not in _prepared:
        _prepared[scenario] = _prepare(scenario)
    return _prepared[scenario]


def _prepare(scenario: Scenario) -> ScenarioArrays:
    steps, squares = scenario.steps, _square_records(scenario)
    planner = Planner(scenario, squares)
    planner.add_nook_way()
    goals: list[GoalRow] = []
    sneakers: list[SneakerRecord] = []
    walks = []
    for _, members in groupby(scenario.sneakers, key=lambda sheet: sheet.orders):
        party = list(members)
        rows, walk = plan_itinerary(planner, party)
        numbers = range(len(sneakers), len(sneakers) + len(party))
        own_goals = range(len(goals), len(goals) + len(rows))
        has_skills = any(sheet.spec.insight or sheet.spec.deception for sheet in party)
        for sheet in party:
            sneakers.append(
                starting_sneaker(sheet, len(sneakers), numbers, own_goals, has_skills, walk)
            )
        goals += rows
        walks.append(walk)

    rounds: list[int] = []
    own_round = {}
    for stops, loop in planner.rounds.items():
        own_round[stops] = range(len(rounds), len(rounds) + len(loop))
        # Each loop runs on past its end, so that a path can be read off with no wrapping round.
        rounds += islice(cycle(loop), len(loop) + LONGEST_PATH * (len(loop) > 1))
    lures = _lures(planner, walks)
    sentries = [
        starting_sentry(
            planner, sheet, number, own_round[sheet.stops], lures.get(sheet.group, NOWHERE)
        )
        for number, sheet in enumerate(scenario.sentries)
    ]
    hazards = [
        HazardRow(number, hazard.square, hazard.difficulty, hazard.feet)
        for number, hazard in enumerate(scenario.hazards)
    ]
    feet = planner.step_feet
    return ScenarioArrays(
        rules=scenario.rules,
        square_feet=scenario.plan.square_feet,
        to_scale=scenario.plan.to_scale,
        time_limit=scenario.minutes,
        area_count=len(scenario.plan.areas),
        squares=squares,
        links=from_columns(LinkRow, len(feet), target=steps.target, door=steps.door, feet=feet),
        goals=pack(GoalRow, goals),
        hazards=pack(HazardRow, hazards),
        rounds=np.array(rounds, dtype=np.int64),
        next_square=np.array([way.next_square for way in planner.ways], dtype=np.int64),
        steps_left=np.array([way.steps_left for way in planner.ways], dtype=np.int64),
        doors=np.array([door.kind for door in scenario.plan.doors], dtype=np.int64),
        sneakers=pack(SneakerRecord, sneakers),
        sentries=pack(SentryRecord, sentries),
        clock=pack(Clock, [Clock()]),
        row=pack(RunRow, [RunRow()]),
        nearness=pack(Nearness, [Nearness()] * len(sentries)),
        spare_path=np.zeros(LONGEST_PATH + 1, np.int64),
        planned_walks=walks,
    )


def _lures(planner: Planner, walks: list[list[int]]) -> dict[str, int]:
    if not any(sneaker.spec.deception for sneaker in planner.scenario.sneakers):
        return {}
    from_ways = planner.feet_from(sorted({square for walk in walks for square in walk}))
    return {sentry.group: planner.lure_for(sentry, from_ways) for sentry in planner.groups}


def _square_records(scenario: Scenario) -> Records:
    plan, steps = scenario.plan, scenario.steps
    kinds = [(it.light, it.terrain, plan.areas[it.area].ladder) for it in plan.squares]
    numbered = {kind: number for number, kind in enumerate(dict.fromkeys(kinds))}
    values = np.array([_conditions(*kind) for kind in numbered])[[numbered[it] for it in kinds]]
    light, ladder, helps, terrain = values.T
    numbers = np.arange(steps.size)
    return from_columns(
        SquareRow,
        steps.size,
        area=steps.area,
        x=[square.x for square in plan.squares],
        y=[square.y for square in plan.squares],
        light=light,
        terrain_ladder=ladder,
        terrain_helps=helps,
        first_link=steps.first[:-1],
        end_link=steps.first[1:],
        in_corridor=steps.in_corridor,
        beside_door=np.isin(numbers, steps.origin[steps.door != NO_DOOR]),
        beside_barrier=np.isin(numbers, steps.origin[steps.barred]),
        noisy=terrain & Terrain.NOISY != 0,
        climb=terrain & Terrain.CLIMB != 0,
        gas=terrain & Terrain.GAS != 0,
        masks_sound=terrain & MASKS_SOUND != 0,
    )


def _conditions(light: Light | None, terrain: Terrain, own_ladder: int | None) -> tuple[int, ...]:
    """A room's own ladder replaces its light and terrain, but a carried light still tells."""
    assert light is not None
    light = resolve_moonlight(light, terrain)
    ladder = terrain_ladder(terrain) if own_ladder is None else own_ladder - light_ladder(light)
    return light, ladder, terrain_balance(terrain), terrain
