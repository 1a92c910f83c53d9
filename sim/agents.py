"""Sneakers and sentries as Mesa agents. Override `decide` or `step` to change what one does."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from mesa.discrete_space import Cell, CellAgent

from sim.engine.codes import Mode, Order, Status
from sim.engine.figures import LONGEST_PATH, SentryRecord, SneakerRecord
from sim.engine.goals import has_arrived
from sim.engine.modes import is_on_map, is_suspicious, set_mode
from sim.engine.movement import add_step, path_end
from sim.engine.policies.sentry import decide_sentry
from sim.engine.policies.sneaker import decide_sneaker, plot_to_goal
from sim.engine.status import is_in_play
from sim.prepare.python_scene import fields_of
from sim.rules.tasks import Task
from sim.scenario.vocabulary import word_for
from sim.sentinels import NOBODY, NOWHERE

if TYPE_CHECKING:
    from sim.model import Infiltration


class CurrentGoal(NamedTuple):
    task: str  # reach, steal, take out and so on
    square: int | None
    sentry: Sentry | None
    has_arrived: bool  # at a square from which it can be done


class FigureAgent(CellAgent):
    """What both kinds of agent add to the fields that they share with the batch engine."""

    model: Infiltration

    def __init__(self, model: Infiltration, name: str, record: np.void) -> None:
        super().__init__(model, **fields_of(record))
        self.name = name

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.name!r} in {self.area}>"

    @property
    def area(self) -> str:
        """The name of the room or corridor that it is in."""
        return self.model.scenario_played.area_name(self.square)

    @property
    def has_cell(self) -> bool:
        return self in self.model.agents

    @property
    def cell(self) -> Cell | None:
        return CellAgent.cell.fget(self)

    @cell.setter
    def cell(self, cell: Cell | None) -> None:
        """`move_to` comes through here, and the rules have to hear of it."""
        CellAgent.cell.fset(self, cell)
        if cell is not None and cell.coordinate != self.square:
            self.put_on(cell.coordinate)

    def update_cell(self) -> None:
        self.cell = self.model.grid[self.square] if self.has_cell else None

    def put_on(self, square: int) -> None:
        self.square = self.path[0] = square
        self.plotted = self.moved = 0

    def step(self) -> None:
        self.decide()

    def decide(self) -> None:
        raise NotImplementedError

    def plot(self, squares: Iterable[int]) -> None:
        """Sets this minute's path, from the next square on. It walks as much as it has time for."""
        self.plotted = 0
        for square in list(squares)[:LONGEST_PATH]:
            if square not in self.model.grid[path_end(self)].connections:
                raise ValueError(f"Square {square} is not one step from square {path_end(self)}.")
            add_step(self.model.scene, self, square)


class Sneaker(FigureAgent, SneakerRecord):
    def decide(self) -> None:
        """Sets this minute's orders, as a sensible player would. With none, it keeps still."""
        decide_sneaker(self.model.scene, self)

    def remove(self) -> None:
        """It counts as having fled."""
        if is_in_play(self):
            self.status = Status.FLED
        super().remove()

    @property
    def current_goal(self) -> CurrentGoal:
        goal = self.model.scene.goals[self.goal]
        return CurrentGoal(
            word_for(Task(goal.task)),
            None if goal.square == NOWHERE else goal.square,
            None if goal.sentry == NOBODY else self.model.sentries[goal.sentry],
            has_arrived(self.model.scene, goal, self.square),
        )

    def walk(self, squares: Iterable[int], hurry: bool = False) -> None:
        """An order to go by these squares, trying any door that bars the way."""
        self.plot(squares)
        self.order, self.actions_allowed = Order.WALK, 2 if hurry else 1

    def walk_to_goal(self, hurry: bool = False) -> None:
        """An order to take the planned way, whoever is on it."""
        plot_to_goal(self.model.scene, self, 2 * self.group_stride)
        self.order, self.actions_allowed = Order.WALK, 2 if hurry else 1

    def keep_still(self) -> None:
        self._stay(Order.KEEP_STILL)

    def steal(self) -> None:
        """An order to work at the goal in hand. It counts only where that goal can be done."""
        self._stay(Order.WORK)

    def strike(self, sentry: Sentry) -> None:
        """An order to attack from hiding. Without a clear line, the minute is lost."""
        self._stay(Order.STRIKE, sentry.number)

    def watch(self, sentry: Sentry) -> None:
        """An order to study a sentry, with Insight."""
        self._stay(Order.WATCH, sentry.number)

    def distract(self, sentry: Sentry, to: int | None = None) -> None:
        """An order to send a sentry to a square, or else clear of the way, with Deception."""
        self._stay(Order.DIVERT, sentry.number)
        self.lure = NOWHERE if to is None else to

    def lift_key(self, sentry: Sentry) -> None:
        """An order to take the key from a sentry at arm's length. To fail is to be Found."""
        self._stay(Order.LIFT_KEY, sentry.number)

    def hide_body(self, sentry: Sentry) -> None:
        self._stay(Order.HIDE_BODY, sentry.number)

    def throw(self, square: int) -> None:
        """An order to draw sentries off with a noise on a square in sight."""
        self._stay(Order.THROW)
        self.lure = square

    def douse(self) -> None:
        """An order to put out the lights of the place where it is."""
        self._stay(Order.DOUSE)

    def disable_bell(self) -> None:
        self._stay(Order.DISABLE)

    def free_prisoner(self) -> None:
        self._stay(Order.FREE)

    def search(self) -> None:
        """An order to look for secret doors."""
        self._stay(Order.SEARCH)

    def _stay(self, order: Order, target: int = NOBODY) -> None:
        self.order, self.target, self.plotted = order, target, 0


class Sentry(FigureAgent, SentryRecord):
    def decide(self) -> None:
        """Plots this minute's path: its round, a search, or the way back. With none, it stands."""
        decide_sentry(self.model.scene, self)

    def remove(self) -> None:
        """It leaves no body."""
        set_mode(self, Mode.ABSENT, NOWHERE)
        self.plotted = 0
        super().remove()

    @property
    def has_cell(self) -> bool:
        return self.down or is_on_map(self)

    @property
    def suspicious(self) -> bool:
        return is_suspicious(self)

    @property
    def down(self) -> bool:
        return self.mode == Mode.DOWN

    def put_on(self, square: int) -> None:
        """This becomes its post. A patrol walks back to its round."""
        super().put_on(square)
        self.post, self.on_round = square, False

    def walk(self, squares: Iterable[int]) -> None:
        self.plot(squares)
        self.on_round = False
