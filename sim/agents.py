"""Sneakers and sentries as Mesa agents. Override `decide` to change what one does."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

import numpy as np
from mesa.discrete_space import CellAgent

from sim.engine.movement import add_step, path_end
from sim.engine.policies.sentry import decide_sentry
from sim.engine.policies.sneaker import decide_sneaker
from sim.engine.state import LONGEST_PATH, Order, SentryState, SneakerState

if TYPE_CHECKING:
    from sim.model import Infiltration


class _OnTheMap(CellAgent):
    """What both kinds of agent add to the fields that they share with the batch engine."""

    model: Infiltration

    def __init__(self, model: Infiltration, name: str, record: np.void) -> None:
        fields = {field: record[field].tolist() for field in record.dtype.names or ()}
        super().__init__(model, **fields)
        self.name = name

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.name!r} in {self.area}>"

    @property
    def area(self) -> str:
        """The name of the room or corridor that it is in."""
        return self.model.scenario_played.area_name(self.square)

    def update_cell(self) -> None:
        self.cell = self.model.grid[self.square]

    def plot(self, squares: Iterable[int]) -> None:
        """Sets this minute's path, from the next square on. It walks as much as it has time for."""
        self.plotted = 0
        for square in list(squares)[:LONGEST_PATH]:
            if square not in self.model.grid[path_end(self)].connections:
                raise ValueError(f"Square {square} is not one step from square {path_end(self)}.")
            add_step(self, square)


class Sneaker(_OnTheMap, SneakerState):
    def decide(self) -> None:
        """Sets this minute's orders, as a sensible player would. With none, it keeps still."""
        decide_sneaker(self.model.scene, self)

    def walk(self, squares: Iterable[int], hurry: bool = False) -> None:
        """An order to go by these squares, trying any door that bars the way."""
        self.plot(squares)
        self.order, self.actions_allowed = Order.WALK, 2 if hurry else 1

    def keep_still(self) -> None:
        self.order, self.plotted = Order.KEEP_STILL, 0

    def strike(self, sentry: Sentry) -> None:
        """An order to attack from hiding. Without a clear line, the minute is lost."""
        self.order, self.target, self.plotted = Order.STRIKE, sentry.number, 0


class Sentry(_OnTheMap, SentryState):
    def decide(self) -> None:
        """Plots this minute's path: its round, a search, or the way back. With none, it stands."""
        decide_sentry(self.model.scene, self)

    def walk(self, squares: Iterable[int]) -> None:
        self.plot(squares)
        self.on_round = False
