"""A scenario that has been read and checked: its map, its figures and its rules."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from sim.chances import AIMS, Chance
from sim.creatures import Creature
from sim.maps.floorplan import FloorPlan
from sim.maps.graph import StepGraph
from sim.phrases import Units, the
from sim.rules.dice import DieChance
from sim.rules.door_kinds import forcing_chance
from sim.rules.encounters import Response
from sim.rules.house_rules import Rules
from sim.rules.senses import Observer
from sim.rules.spells import Spell
from sim.rules.tasks import Task
from sim.rules.traits import Trait
from sim.scenario.build.doubts import Doubt, floor_doubts
from sim.scenario.document import Changes, Document, Set, as_overrides
from sim.scenario.fighting import FightingNumbers
from sim.scenario.graphs import room_graph, square_graph
from sim.scenario.keys.figures import SentrySpec, SneakerSpec
from sim.scenario.schema import ScenarioSpec
from sim.sentinels import NOBODY, NOWHERE
from sim.systems.base import RuleSystem

if TYPE_CHECKING:
    import networkx as nx

    from sim.maps.sight import SightMap
    from sim.scenario.build.dungeon import Dungeon
    from sim.scenario.loading import Source


class Goal(NamedTuple):
    task: Task
    square: int = NOWHERE  # where it is done, unless it follows a sentry
    sentry: int = NOBODY
    minutes: int = 0
    within: int = 0  # feet
    lure: int = NOWHERE  # where a distracted sentry is sent
    thing: int = NOBODY  # the number of the key, bell, area, prisoner or spell that it concerns
    routed: bool = False  # whether the user chose the way to it
    on: str = ""  # the name of the door, sneaker or sentries on which a spell is cast
    prize: str = ""  # what is stolen, if it has a name


class StandingOrders(NamedTuple):
    """What a sneaker is to do. Those with equal orders travel together."""

    start: int
    goals: tuple[Goal, ...]  # the exit, if there is one, comes last
    way_out: int  # the exit, or else the start
    refuge: int  # where to flee first, if anywhere
    hurried: bool
    when_found: Response
    hides_bodies: bool
    knows_map: bool
    knows_secrets: bool
    strikes_blockers: bool
    uses_skills: bool


class SneakerSheet(NamedTuple):
    name: str
    spec: SneakerSpec  # with the class's skills filled in
    orders: StandingOrders
    on_mission: bool  # a decoy with goals of its own cannot win the run alone
    level_bonus: int
    stride: int  # squares in one move
    traits: Trait  # of its class and gear together
    darkvision: int  # in feet
    scouts_by: int  # squares ahead of its party
    fighting: FightingNumbers
    spells: frozenset[Spell]  # those that are played
    is_prisoner: bool = False  # made by a rescue, and so not among the keys of `sneakers`


class SentrySheet(NamedTuple):
    name: str
    group: str  # its key under `sentries`, which `count` may share among several
    rank: int  # in that group, from 1
    spec: SentrySpec  # with its creature's senses and strength filled in
    stops: tuple[int, ...]  # its post, or the squares that its round goes by
    waits: tuple[int, ...]  # minutes at each stop
    stride: int
    traits: Trait
    facing: tuple[int, int]  # east and south; both are 0 if it looks all round
    observer: Observer  # its senses
    creature: Creature | None  # None for an ordinary guard
    fighting: FightingNumbers
    sharpness: int  # its Vigilance, or what its rule system has in place of that
    comes_by: bool = False  # it walks the length of one place at intervals, and is otherwise away


class KeySheet(NamedTuple):
    holder: int  # a sentry; or else it lies in the room of this square
    square: int
    doors: tuple[int, ...]


class BellSheet(NamedTuple):
    name: str
    square: int
    feet: int  # how far it is heard; NO_PATH is everywhere


class HazardSheet(NamedTuple):
    name: str
    square: int
    difficulty: int
    feet: int
    noise_feet: int


@dataclass(frozen=True, eq=False, repr=False)
class Scenario:
    """A checked scenario, ready to play. Its figures are in order of party and name."""

    name: str
    system: RuleSystem
    rules: Rules
    minutes: int
    plan: FloorPlan  # every square has its light
    dungeon: Dungeon  # shared by variants that leave the map alone
    sneakers: list[SneakerSheet]
    sentries: list[SentrySheet]
    hazards: list[HazardSheet]
    keys: list[KeySheet]
    bells: list[BellSheet]
    garrison: dict[str, dict[str, Any]]  # the sentries placed for it, in the keys one would type
    assumed: list[str]
    spec: ScenarioSpec  # as typed, with the garrison's sentries added
    source: Source
    overrides: tuple[str, ...]

    def __repr__(self) -> str:
        return f"<Scenario {self.name!r}>"

    def _repr_html_(self) -> str:
        from sim.display.notebook import scenario_html

        return scenario_html(self)

    def __deepcopy__(self, memo: object) -> Scenario:
        """Gives itself, since it never changes. Copies of a model then share its plans."""
        return self

    def changed(self, changes: Changes) -> Scenario:
        """This scenario with further changes. No file is read again.

        They are one `--set` argument, a list of them, or a dict of values by path.
        """
        return self.source.load([*self.overrides, *as_overrides(changes)])

    def document(self, folder: Path) -> Document:
        """Its file with its changes typed in, to be saved in a folder."""
        title = [Set(("name",), self.name)] if self.source.text is None else []
        return self.source.document_in(folder, [*as_overrides(title), *self.overrides])

    @property
    def aim(self) -> Chance:
        """The chance that leads every answer, and that advice works on."""
        return AIMS[self.spec.aim]

    @property
    def rule_set(self) -> str:
        return self.system.name

    @property
    def units(self) -> Units:
        """The units in which to show lengths, as in `scenario.units.length(feet)`."""
        return self.spec.units

    def area_name(self, square: int) -> str:
        return self.plan.area_at(square).name

    def forcing_chance(self, party: Iterable[SneakerSheet]) -> DieChance:
        """Gives the chance that the strongest of these forces a door, in one try."""
        return forcing_chance(self.rules, max(it.spec.athletics for it in party))

    def place_name(self, square: int) -> str:
        """The stairs there, if any, and otherwise the room or corridor."""
        stairs = (the(one.name) for one in self.plan.stairs if one.square == square)
        return next(stairs, self.area_name(square))

    @cached_property
    def doubts(self) -> list[Doubt]:
        """What the map files leave unsure of the floor."""
        return floor_doubts(self.dungeon, self.spec)

    @property
    def steps(self) -> StepGraph:
        return self.dungeon.steps

    @property
    def sight(self) -> SightMap:
        return self.dungeon.sight

    @property
    def corridor_numbers(self) -> dict[str, int]:
        """The position under `corridors` of each typed way, by the name of its area and door."""
        return self.dungeon.corridor_numbers

    @cached_property
    def graph(self) -> nx.Graph:
        """A frozen graph whose nodes are the numbers of squares, and whose edges are steps."""
        return square_graph(self.plan, self.steps)

    @cached_property
    def room_graph(self) -> nx.Graph:
        """A frozen graph whose nodes are the names of rooms and corridors."""
        return room_graph(self.plan, self.steps)
