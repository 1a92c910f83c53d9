"""What a command asks of the party, minute by minute."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from sim.rules.tasks import Order
from sim.run import Orders
from sim.run.interventions import Intervention
from sim.sentinels import NOBODY, NOWHERE


class Intent(NamedTuple):
    """The party's orders for one minute, with what only the telling of it needs.

    One that has `interventions` is those instead, and takes no time.
    """

    orders: Orders = Orders()
    deed: str = ""  # its telling, where the orders do not say enough
    errand: str = ""  # what it walks there to do, as in "force the door"
    peek: int = NOWHERE  # a square that the path steps on to and back from
    listens: bool = False
    waits: bool = False  # so that a guard's going is as much news as its coming
    engages: int = NOBODY  # a sentry whom it then fights, if none has come to it
    interventions: Sequence[Intervention] = ()

    @property
    def path(self) -> Sequence[int]:
        return self.orders.path or ()


Intents = Iterator[Intent]  # a command: an intent for each minute or round that it lasts


def doing(order: Order, **details: Any) -> Intent:
    return Intent(Orders(order, **details))


def at_once(*interventions: Intervention, deed: str = "") -> Intent:
    return Intent(deed=deed, interventions=interventions)


def walking(path: Sequence[int], **details: Any) -> Intent:
    """Gives the intent to go by these squares. With none, the party keeps still."""
    return doing(Order.WALK if path else Order.KEEP_STILL, path=path, **details)
