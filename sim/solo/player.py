"""The player as one more policy of the Mesa model."""

from __future__ import annotations

from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from typing import NamedTuple

from sim.agents import Sentry, Sneaker
from sim.engine.codes import Means, Order, Status
from sim.engine.groups import Role, best_at
from sim.engine.status import is_in_play, take_up_goal
from sim.engine.table_rows import GoalRow
from sim.model import Infiltration
from sim.rules.conditions import Light
from sim.rules.tasks import Task
from sim.scenario.scenario import Scenario
from sim.sentinels import NOBODY, NOWHERE


class Intent(NamedTuple):
    """What the party is to do with one minute."""

    order: Order = Order.KEEP_STILL
    deed: str = ""  # its telling, where the order does not say enough
    path: Sequence[int] = ()
    hurried: bool = False
    target: int = NOBODY
    lure: int = NOWHERE
    means: Means = Means.BEST
    leaving: bool = False
    chore: Callable[[], object] | None = None  # something done on the spot, as one action
    peek: int = NOWHERE  # the square beyond a door that is eased open
    listens: bool = False
    waits: bool = False  # so that a guard's going is as much news as its coming


class Player(Sneaker):
    """Does as the model's `intent` says. With none, or in another party, it thinks for itself."""

    model: SoloInfiltration

    def decide(self) -> None:
        intent = self.model.intent
        if intent is None or self not in self.model.party:
            super().decide()
        elif is_in_play(self):
            self.leaving = intent.leaving
            hides_again = self.status == Status.FOUND and intent.order == Order.KEEP_STILL
            if self is self.model.lead:
                self._lead(intent)
            elif not hides_again:
                self.order, self.leader = Order.FOLLOW, self.model.lead.number

    def _lead(self, intent: Intent) -> None:
        self.walk(intent.path, intent.hurried)
        self.order, self.target, self.lure = intent.order, intent.target, intent.lure
        self.means, self.is_off_step = intent.means, self.is_off_step and self.model.minute == 1
        self.group_stride, self.free_moves = self.model.stride, self.model.free_moves


class SoloInfiltration(Infiltration):
    """An infiltration in which one party stays together, and takes its orders from outside."""

    sneaker_class = Player

    def __init__(self, scenario: Scenario, seed: int) -> None:
        super().__init__(scenario, seed, record=True)
        first = next(sneaker for sneaker in self.sneakers if sneaker.on_mission)
        self.party = self.sneakers[first.party_start : first.party_end]
        self.intent: Intent | None = None
        self.before_rolling: Callable[[], None] = lambda: None
        self._as_built = self.scene.squares

    @property
    def members(self) -> list[Sneaker]:
        return [member for member in self.party if is_in_play(member)]

    @property
    def lead(self) -> Sneaker:
        return (self.members or self.party)[0]

    @property
    def is_found(self) -> bool:
        return any(member.status == Status.FOUND for member in self.party)

    @property
    def stride(self) -> int:
        return min(member.stride for member in self.members)

    @property
    def free_moves(self) -> int:
        return max(member.free_moves for member in self.members)

    @property
    def light_bearers(self) -> list[Sneaker]:
        return [member for member in self.members if member.carries_light]

    @property
    def sharpest_eyes(self) -> Sneaker:
        return max(self.members or self.party, key=lambda member: member.darkvision)

    @property
    def keenest(self) -> Sneaker:
        """The member whose goal is the party's: any who has not given up."""
        return min(self.members or self.party, key=lambda member: member.gave_up)

    @property
    def goal(self) -> GoalRow:
        return self.scene.goals[self.keenest.goal]

    @property
    def pursuers(self) -> list[Sentry]:
        numbers = {member.number for member in self.members}
        return [sentry for sentry in self.sentries if sentry.quarry in numbers]

    def step(self) -> None:
        """Those out of play are kept by the lead, so that the party is somewhere when all are."""
        lead = self.lead
        super().step()
        for member in self.party:
            if not is_in_play(member):
                member.square = lead.square

    def give_orders(self) -> None:
        super().give_orders()
        if self.intent and self.intent.chore:
            self.intent.chore()
            best_at(self.scene, self.lead, Role.LABOUR).actions = 1
        self.before_rolling()

    def best(self, job: Role) -> Sneaker:
        """Whom the rules will pick for a job, if the party sets about it together."""
        for member in self.members:
            member.leader = self.lead.number
        return self.sneakers[best_at(self.scene, self.lead, job).number]

    def take_command(self) -> None:
        """The player chooses the route and whether to fight, whatever the scenario's orders."""
        for member in self.party:
            member.stands = False
            member.deception = member.deception or member.mind // 2
        self.share_goal()

    def share_goal(self) -> None:
        """What one has done, all have done."""
        keen = [member for member in self.party if not member.gave_up]
        goal, progress = max(((it.goal, it.progress) for it in keen), default=(0, 0))
        while self.scene.goals[goal].task == Task.GO_BY:
            goal, progress = goal + 1, 0
        for member in keen:
            take_up_goal(member, goal)
            member.progress = progress

    def darken(self, doused: Collection[int]) -> None:
        """The scenario's own squares are shared between models, so this makes a copy."""
        squares = list(self._as_built)
        for square in doused:
            squares[square] = replace(squares[square], light=Light.DARK, light_if_doused=Light.DARK)
        self.scene = self.scene._replace(squares=squares)
