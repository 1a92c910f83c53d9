"""The Mesa model: one infiltration, which can be stepped, inspected and subclassed."""

import operator
from typing import Any
from weakref import WeakKeyDictionary

import mesa

from sim.agents import Sentry, Sneaker
from sim.engine.acting import act
from sim.engine.encounters import open_encounters
from sim.engine.goals import check_goals
from sim.engine.noticing import roll_stealth
from sim.engine.records import unpack
from sim.engine.scene import (
    Clock,
    GoalRow,
    HazardRow,
    LinkRow,
    Outcome,
    RunRow,
    Scene,
    SquareRow,
)
from sim.engine.state import Status
from sim.engine.step import begin_minute, begin_run
from sim.engine.suspicion import update_suspicion
from sim.maps.graph import distance_rows
from sim.mesa_versions import let_go, make_network
from sim.prepare.arrays import arrays_of
from sim.rules.dice import seed_key, stir
from sim.scenario.scenario import Scenario
from sim.scenario.vocabulary import word_for


class Infiltration(mesa.Model):
    """Run number `run` of the batch with this seed. Each `step` is one minute.

    With `record`, `events` collects all that happens, as (minute, event) pairs.
    """

    running: bool
    sneaker_class: type[Sneaker] = Sneaker
    sentry_class: type[Sentry] = Sentry

    def __init__(
        self, scenario: Scenario, seed: int = 1, run: int = 0, record: bool = False
    ) -> None:
        key, run = seed_key(operator.index(seed)), operator.index(run)
        super().__init__(rng=stir(key, run))  # for subclasses: the rules roll their own dice
        self.scenario_played = scenario  # Mesa has taken the name `scenario`
        self.grid = make_network(scenario.graph, self.random)
        arrays = arrays_of(scenario)
        self.sneakers = [
            self.sneaker_class(self, sheet.name, record)
            for sheet, record in zip(scenario.sneakers, arrays.sneakers, strict=True)
        ]
        self.sentries = [
            self.sentry_class(self, sheet.name, record)
            for sheet, record in zip(scenario.sentries, arrays.sentries, strict=True)
        ]
        let_go(self)
        self.events: list[tuple[int, Any]] = []
        self.scene = Scene(
            **_scenery_of(scenario),
            clock=Clock(),
            row=RunRow(),
            doors=arrays.doors.tolist(),
            sneakers=self.sneakers,
            sentries=self.sentries,
            tallies=arrays.blank_tallies(),
            events=self.events if record else None,
            given_dice=None,
        )
        begin_run(self.scene, key, run)
        self.agents.do("update_cell")
        self.datacollector = mesa.DataCollector(
            model_reporters={"minute": "minute", "hidden": _hidden, "suspicious": _suspicious},
            agent_reporters={"name": "name", "square": "square"},
        )

    @property
    def minute(self) -> int:
        return self.scene.clock.minute

    @property
    def outcome(self) -> str | None:
        """clean, spotted, fled, caught or timeout, once the run is over."""
        return None if self.running else word_for(Outcome(self.scene.row.outcome))

    def step(self) -> None:
        if not self.running:
            return
        scene = self.scene
        begin_minute(scene)
        self.give_orders()
        act(scene)
        roll_stealth(scene)
        open_encounters(scene)
        update_suspicion(scene)
        check_goals(scene)

        self.running = not scene.clock.over
        self.agents.do("update_cell")
        self.datacollector.collect(self)

    def give_orders(self) -> None:
        """Sentries decide first, since sneakers can see where they are heading."""
        for agent in (*self.sentries, *self.sneakers):
            agent.decide()


def _hidden(model: Infiltration) -> int:
    return sum(sneaker.status == Status.HIDDEN for sneaker in model.sneakers)


def _suspicious(model: Infiltration) -> int:
    return sum(sentry.suspicious and not sentry.down for sentry in model.sentries)


_scenery: WeakKeyDictionary[Scenario, dict[str, Any]] = WeakKeyDictionary()


def _scenery_of(scenario: Scenario) -> dict[str, Any]:
    """The parts of a scene that no run changes, as plain Python, shared by a scenario's models."""
    if scenario not in _scenery:
        arrays = arrays_of(scenario)
        _scenery[scenario] = {
            "rules": arrays.rules,
            "square_feet": arrays.square_feet,
            "to_scale": arrays.to_scale,
            "time_limit": arrays.time_limit,
            "squares": unpack(SquareRow, arrays.squares),
            "links": unpack(LinkRow, arrays.links),
            "goals": unpack(GoalRow, arrays.goals),
            "hazards": unpack(HazardRow, arrays.hazards),
            "rounds": arrays.rounds.tolist(),
            "next_square": [memoryview(way) for way in arrays.next_square],
            "steps_left": [memoryview(way) for way in arrays.steps_left],
            "distances": distance_rows(scenario.steps, arrays.rules.door_muffling),
        }
    return _scenery[scenario]
