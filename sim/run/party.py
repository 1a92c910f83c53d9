"""The party whose mission it is, which a player may command as one."""

from collections.abc import Iterator
from dataclasses import replace

from sim.engine.codes import Status
from sim.engine.party.goals import has_arrived
from sim.engine.party.groups import has_own_roll
from sim.engine.party.status import has_done_tasks, take_up_goal
from sim.engine.perception.proximity import is_at_hand
from sim.engine.state.scene import Scene
from sim.engine.state.tables import GoalRow
from sim.planning.choice import planned_arrays
from sim.rules.climbing import is_off_the_ground
from sim.rules.door_kinds import takes_a_try
from sim.rules.encounters import Response
from sim.rules.tasks import Order, Task
from sim.run.figures import SentryView, SneakerView, goal_of
from sim.run.orders import Orders, give_to_group
from sim.scenario.scenario import Goal, Scenario
from sim.systems.answers import Roll


class Party:
    """The first party that is on the mission. Only its run can change it."""

    def __init__(
        self,
        scenario: Scenario,
        scene: Scene,
        sneakers: list[SneakerView],
        sentries: list[SentryView],
    ) -> None:
        self._scenario, self._scene, self._sentries = scenario, scene, sentries
        first = next(it.sheet for it in scene.sneakers if it.sheet.on_mission)
        self.everyone = sneakers[first.party_start : first.party_end]
        self.orders = scenario.sneakers[first.party_start].orders

    def __contains__(self, sneaker: int) -> bool:
        return any(member.number == sneaker for member in self.everyone)

    @property
    def company(self) -> list[SneakerView]:
        """Everyone but a prisoner who is still to be freed."""
        return [member for member in self.everyone if member.status != Status.CAPTIVE]

    @property
    def in_play(self) -> list[SneakerView]:
        return [member for member in self.everyone if member.is_in_play]

    @property
    def members(self) -> list[SneakerView]:
        """Those in play who act together on the party's orders."""
        return [member for member in self.in_play if not member.is_waiting] or self.in_play

    @property
    def waiting(self) -> list[SneakerView]:
        """Those in play who keep still meanwhile, such as the companions of a scout."""
        members = self.members
        return [member for member in self.in_play if member not in members]

    @property
    def best_scout(self) -> SneakerView:
        skill = self._scene.system.stealth_skill
        return max(
            self.members,
            key=lambda it: (not (it.is_prisoner or it.animal), skill(self._scene, it._figure)),
        )

    @property
    def lead(self) -> SneakerView:
        return min(self.members or self.company, key=lambda it: it.status == Status.CAUGHT)

    @property
    def keenest(self) -> SneakerView:
        """The member whose goal is the party's: any who has not given up."""
        return min(self.members or self.company, key=lambda member: member.gave_up)

    @property
    def is_found(self) -> bool:
        return any(member.status == Status.FOUND for member in self.everyone)

    @property
    def has_light(self) -> bool:
        return any(member.carries_light for member in self.members)

    @property
    def stride(self) -> int:
        return min(member.stride for member in self.members)

    @property
    def free_moves(self) -> int:
        return max(member.free_moves for member in self.members)

    @property
    def pursuers(self) -> list[SentryView]:
        numbers = {member.number for member in self.members}
        return [sentry for sentry in self._sentries if sentry.quarry in numbers]

    @property
    def goal(self) -> Goal:
        return self.keenest.current_goal.goal

    @property
    def goals_left(self) -> list[Goal]:
        """The goal in hand and those to come, without the steps of a route or keys to fetch."""
        keenest = self.keenest._figure
        rows = self._scene.goals[keenest.goal : max(keenest.sheet.retreat, keenest.goal + 1)]
        return [goal_of(row) for row in rows if not _is_planners(row)]

    @property
    def is_homeward(self) -> bool:
        """Whether nothing is left but to get out."""
        return self.keenest.gave_up or has_done_tasks(self._scene, self.keenest._figure)

    @property
    def planned_walk(self) -> list[int]:
        """The squares that it would take if it knew every post, and all went well."""
        starts = sorted({it.sheet.party_start for it in self._scene.sneakers})
        return planned_arrays(self._scenario).planned_walks[starts.index(self.everyone[0].number)]

    def can_do_goal_at(self, square: int) -> bool:
        return has_arrived(self._scene, self._scene.goals[self.keenest._figure.goal], square)

    def _take_command(self) -> None:
        """Leaves the route, the tactics and the keeping of a map to a player."""
        for member in self.everyone:
            stands = member.when_found == Response.STAND  # and so would leave the others to it
            member._figure.sheet = replace(
                member._figure.sheet,
                is_commanded=True, hides_bodies=False, scouts_by=0, knows_map=True,
                when_found=Response.JUDGE if stands else member.when_found,
            )  # fmt: skip
        self._share_goal()

    def _take_up_errands(self) -> None:
        """Turns first to any key that the plan fetches for the goal in hand, if still of use."""
        scene = self._scene
        for member in (it._figure for it in self.members if not it.gave_up):
            place = scene.goals[member.goal].place
            for number in reversed(range(member.goal)):
                row = scene.goals[number]
                if not row.is_means or row.place != place or member.progress:
                    break
                doors = self._scenario.keys[row.thing].doors
                if not scene.keys_held[row.thing] and all(
                    takes_a_try(scene.doors[it]) for it in doors
                ):
                    take_up_goal(member, number)

    def _give(self, orders: Orders) -> None:
        """Gives the members these orders. Those who are waiting keep still."""
        for member in self.members:
            if not is_at_hand(self._scene, self.lead.square, member.square):
                member._figure.tactics.is_waiting = True
        give_to_group(self._scene, [member._figure for member in self.members], orders)
        for square in {member.square for member in self.waiting}:
            there = [member._figure for member in self.waiting if member.square == square]
            give_to_group(self._scene, there, Orders())

    def _rolls(self) -> Iterator[tuple[SneakerView, Roll]]:
        """Lists the dice that the orders just given may call for, whoever is about."""
        scene, turn = self._scene, self.lead._figure.turn
        is_striking = turn.order == Order.STRIKE
        climbs = any(
            is_off_the_ground(scene.squares[it].terrain) for it in turn.path[: turn.plotted + 1]
        )
        is_strained = climbs or is_striking or turn.actions_allowed > 1
        for member in (it for it in self.in_play if has_own_roll(scene, it._figure)):
            effort = (is_striking, is_strained) if member in self.members else (False, False)
            for roll in scene.system.minute_rolls(scene, member._figure, *effort):
                yield member, roll

    def _regroup(self, lead: SneakerView) -> None:
        """Ends a minute. Those out of play are kept by its lead, so that all end in one place."""
        for member in self.company:
            if not member.is_in_play:
                member._figure.square = lead.square
        self._share_goal()
        self._choose_members(has_moved=lead.moved > 0)

    def _choose_members(self, has_moved: bool) -> None:
        """Turns to whoever is in most trouble. Those beside it are the members, and the rest wait.

        A scout who has yet to set off is not taken to have come back.
        """
        if not self.in_play:
            return
        first = max(
            self.in_play,
            key=lambda it: (it.in_contact, it.status == Status.FOUND, not it.is_waiting),
        )
        takes_in_all = has_moved or first.is_waiting or first.status == Status.FOUND
        for member in self.in_play:
            is_near = is_at_hand(self._scene, first.square, member.square)
            is_with_it = member.in_contact or (is_near and (takes_in_all or not member.is_waiting))
            member._figure.tactics.is_waiting = not is_with_it

    def _share_goal(self) -> None:
        """Counts what one has done as done by all, and passes over the planner's own goals."""
        keen = [member._figure for member in self.company if not member.gave_up]
        done = ((it.goal, it.progress) for it in keen if not it.sheet.is_prisoner)
        goal, progress = max(done, default=(self.keenest._figure.goal, 0))
        while _is_planners(self._scene.goals[goal]):
            goal, progress = goal + 1, 0
        for member in keen:
            take_up_goal(member, goal)
            member.progress = progress


def _is_planners(goal: GoalRow) -> bool:
    return goal.task == Task.GO_BY or goal.is_means
