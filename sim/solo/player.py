"""The player as one more policy of the Mesa model."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

from sim.agents import Sentry, Sneaker
from sim.engine.codes import Means, Order, Status
from sim.engine.scene import Scene
from sim.engine.status import give_up, has_done_tasks, is_in_play, take_up_goal
from sim.engine.table_rows import GoalRow
from sim.model import Infiltration
from sim.rules.tasks import Task
from sim.scenario.scenario import Scenario
from sim.sentinels import NOWHERE


class Intent(NamedTuple):
    """What the party is to do with one minute: walk a path, or else carry out an order."""

    order: Callable[[Player], None] = Sneaker.keep_still
    path: Sequence[int] = ()
    hurried: bool = False
    means: Means = Means.BEST
    deed: str = ""  # its telling, where the order does not say enough
    leaving: bool = False  # if the minute ends at the way out, the party is gone
    gives_up: bool = False
    peek: int = NOWHERE  # a square that the path steps on to and back from
    listens: bool = False
    waits: bool = False  # so that a guard's going is as much news as its coming


class Player(Sneaker):
    """Does as the model's `intent` says. With none, or in another party, it thinks for itself."""

    model: SoloInfiltration

    def decide(self) -> None:
        model, intent = self.model, self.model.intent
        if intent is None or self not in model.party:
            super().decide()
        elif is_in_play(self):
            self.leaving = intent.leaving
            if intent.gives_up:
                give_up(model.scene, self)
            if self is model.lead:
                self._lead(intent)
            elif self.status != Status.FOUND or model.lead.order != Order.KEEP_STILL:
                self.order, self.leader = Order.FOLLOW, model.lead.number

    def douse_own(self) -> None:
        self.order = Order.DOUSE_OWN

    def _lead(self, intent: Intent) -> None:
        if intent.path:
            self.walk(intent.path, intent.hurried)
        else:
            intent.order(self)
        self.means = intent.means
        self.is_off_step = False  # a player chooses where to halt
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

    @property
    def company(self) -> list[Sneaker]:
        """The party without any prisoner who is still to be freed."""
        return [member for member in self.party if member.status != Status.CAPTIVE]

    @property
    def members(self) -> list[Sneaker]:
        """Those still in play."""
        return [member for member in self.party if is_in_play(member)]

    @property
    def lead(self) -> Sneaker:
        return (self.members or self.company)[0]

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
    def keenest(self) -> Sneaker:
        """The member whose goal is the party's: any who has not given up."""
        return min(self.members or self.company, key=lambda member: member.gave_up)

    @property
    def goal(self) -> GoalRow:
        return self.scene.goals[self.keenest.goal]

    @property
    def is_homeward(self) -> bool:
        """Whether nothing is left but to get out."""
        return self.keenest.gave_up or has_done_tasks(self.scene, self.keenest)

    @property
    def pursuers(self) -> list[Sentry]:
        numbers = {member.number for member in self.members}
        return [sentry for sentry in self.sentries if sentry.quarry in numbers]

    @property
    def scene_ahead(self) -> Scene:
        """With its clock at the coming minute, by when a spell or a distraction may be over."""
        return self.scene._replace(clock=replace(self.scene.clock, minute=self.minute + 1))

    def step(self) -> None:
        """Those out of play are kept by the lead, so that the party is somewhere when all are."""
        lead = self.lead
        super().step()
        for member in self.company:
            if not is_in_play(member):
                member.square = lead.square
        if self.intent:
            self._share_goal()

    def give_orders(self) -> None:
        super().give_orders()
        self.before_rolling()

    def take_command(self) -> None:
        """The player chooses the route and the tactics, whatever the scenario's orders."""
        for member in self.party:
            member.stands, member.hides_bodies, member.scouts_by = False, False, 0
        self._share_goal()

    def _share_goal(self) -> None:
        """What one has done, all have done. Goals that only the planner set are passed over."""
        keen = [member for member in self.company if not member.gave_up]
        done = ((it.goal, it.progress) for it in keen if not it.is_prisoner)
        goal, progress = max(done, default=(self.keenest.goal, 0))
        while is_planners(self.scene.goals[goal]):
            goal, progress = goal + 1, 0
        for member in keen:
            take_up_goal(member, goal)
            member.progress = progress


def is_planners(goal: GoalRow) -> bool:
    """Whether it is a step of a route, or a key to fetch, and so no part of the mission."""
    return goal.task == Task.GO_BY or goal.is_means
