"""Sneakers and sentries as Mesa agents. Override `decide` or `step` to change what one does."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, NamedTuple

from mesa.discrete_space import Cell, CellAgent

from sim.phrases import word_for
from sim.rules.senses import Sense
from sim.rules.spells import Spell
from sim.rules.tasks import Order
from sim.run import FigureView, Orders, SentryView, SneakerView, interventions
from sim.sentinels import NOBODY, NOWHERE

if TYPE_CHECKING:
    from sim.model import Infiltration


class CurrentGoal(NamedTuple):
    task: str  # reach, steal, take out and so on
    square: int | None
    sentry: Sentry | None
    has_arrived: bool  # at a square from which it can be done


class FigureAgent(CellAgent):
    """An agent that stands for a figure of the model's run, and has all of its fields."""

    model: Infiltration

    def __init__(self, model: Infiltration, figure: FigureView) -> None:
        self._is_sentry, self._number = isinstance(figure, SentryView), figure.number
        super().__init__(model)

    @property
    def figure(self) -> Any:
        run = self.model.run
        return (run.sentries if self._is_sentry else run.sneakers)[self._number]

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_") or name == "model":
            raise AttributeError(name)
        return getattr(self.figure, name)

    def __setattr__(self, name: str, value: Any) -> None:
        if "model" in vars(self) and self.figure.has_field(name):
            self.model.run.apply(interventions.Amend(self._is_sentry, self._number, name, value))
        else:
            super().__setattr__(name, value)

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.name!r} in {self.area}>"

    @property
    def has_cell(self) -> bool:
        return self in self.model.agents

    @property
    def cell(self) -> Cell | None:
        return CellAgent.cell.fget(self)

    @cell.setter
    def cell(self, cell: Cell | None) -> None:
        """Sets the cell. `move_to` comes through here, and the run has to hear of it."""
        CellAgent.cell.fset(self, cell)
        if cell is not None and cell.coordinate != self.square:
            self.put_on(cell.coordinate)

    def update_cell(self) -> None:
        self.cell = self.model.grid[self.square] if self.has_cell else None

    def put_on(self, square: int) -> None:
        raise NotImplementedError

    def step(self) -> None:
        self.decide()

    def decide(self) -> None:
        """Sets this minute's orders by the usual policy. With none, it stays where it is."""
        self.model.run.decide(self.figure)

    def sees(self) -> list[FigureAgent]:
        """Lists those of the other side whom it now has in view."""
        return self._sensed(Sense.SEEN)

    def hears(self) -> list[FigureAgent]:
        """Lists those of the other side who are in earshot, but not in view."""
        return self._sensed(Sense.HEARD)

    def _sensed(self, sense: Sense) -> list[FigureAgent]:
        run, others = (
            self.model.run,
            self.model.sneakers if self._is_sentry else self.model.sentries,
        )
        return [it for it in others if run.sense_of(self.figure, it.figure) == sense]

    def _order(self, order: Order, **details: Any) -> None:
        self.model.run.give(self.figure, Orders(order, **details))


class Sneaker(FigureAgent):
    figure: SneakerView

    def put_on(self, square: int) -> None:
        self.model.run.apply(interventions.MoveSneaker(self.number, square))

    def remove(self) -> None:
        """Takes it off the map. It counts as having fled."""
        if self.model.running:
            self.model.run.apply(interventions.RemoveSneaker(self.number))
            self.model.running = not self.model.run.is_over
        super().remove()

    @property
    def current_goal(self) -> CurrentGoal:
        goal, has_arrived = self.figure.current_goal
        return CurrentGoal(
            word_for(goal.task),
            None if goal.square == NOWHERE else goal.square,
            None if goal.sentry == NOBODY else self.model.sentries[goal.sentry],
            has_arrived,
        )

    def walk(self, squares: Iterable[int], hurry: bool = False) -> None:
        """Goes by these squares, from the next one on, trying any door that bars the way."""
        self._order(Order.WALK, path=list(squares), hurried=hurry)

    def walk_to_goal(self, hurry: bool = False) -> None:
        """Takes the planned way, whoever is on it."""
        self._order(Order.WALK, path=None, hurried=hurry)

    def keep_still(self) -> None:
        self._order(Order.KEEP_STILL)

    def steal(self) -> None:
        """Works at the goal in hand. It counts only where that goal can be done."""
        self._order(Order.WORK)

    def strike(self, sentry: Sentry) -> None:
        """Attacks from hiding. Without a clear line, the minute is lost."""
        self._order(Order.STRIKE, target=sentry.number)

    def watch(self, sentry: Sentry) -> None:
        """Studies a sentry, with Insight."""
        self._order(Order.WATCH, target=sentry.number)

    def distract(self, sentry: Sentry, to: int | None = None) -> None:
        """Sends a sentry to a square, or else clear of the way, with Deception."""
        self._order(Order.DIVERT, target=sentry.number, lure=NOWHERE if to is None else to)

    def lift_key(self, sentry: Sentry) -> None:
        """Takes the key from a sentry at arm's length. To fail is to be Found."""
        self._order(Order.LIFT_KEY, target=sentry.number)

    def hide_body(self, sentry: Sentry) -> None:
        self._order(Order.HIDE_BODY, target=sentry.number)

    def throw(self, square: int) -> None:
        """Draws sentries off with a noise on a square in sight."""
        self._order(Order.THROW, lure=square)

    def douse(self) -> None:
        """Puts out the lights of the place where it is."""
        self._order(Order.DOUSE)

    def disable_bell(self) -> None:
        self._order(Order.DISABLE)

    def free_prisoner(self) -> None:
        self._order(Order.FREE)

    def cast(self, spell: Spell, at: Sentry | None = None) -> None:
        """Casts one of its spells. Sleep needs a sentry, and knock a locked door beside it."""
        self._order(Order.CAST, spell=spell, target=NOBODY if at is None else at.number)

    def search(self) -> None:
        """Looks for secret doors."""
        self._order(Order.SEARCH)


class Sentry(FigureAgent):
    figure: SentryView

    def put_on(self, square: int) -> None:
        """Makes this its post. A patrol walks back to its round."""
        self.model.run.apply(interventions.MoveSentry(self.number, square))

    def remove(self) -> None:
        """Takes it off the map, and leaves no body."""
        if self.model.running:
            self.model.run.apply(interventions.RemoveSentry(self.number))
        super().remove()

    @property
    def has_cell(self) -> bool:
        return self.figure.down or self.figure.is_on_map

    def walk(self, squares: Iterable[int]) -> None:
        """Leaves its post or its round by these squares, from the next one on."""
        self._order(Order.WALK, path=list(squares))
