"""What a scenario puts on its map: start, goals and exit, posts and rounds, hazards and bells."""

from collections.abc import Iterator, Sequence
from itertools import count, product
from string import ascii_uppercase
from typing import NamedTuple

from sim.prepare.arrays import arrays_of
from sim.rules.tasks import Task
from sim.scenario.scenario import Scenario, SentrySheet
from sim.sentinels import NOWHERE


class Marker(NamedTuple):
    """A sign on one square of a map."""

    id: str  # as in "sentry:gate wardens"
    kind: str  # which sign it has
    square: int
    letter: str = ""  # written on the sign
    facing: tuple[int, int] | None = None  # so far east and south
    note: str = ""  # written beside it
    leads_to: str = ""  # the square at a stair's other end

    @property
    def scale(self) -> float:
        """Gives the size of its sign, which is larger if it must hold two letters."""
        return 1.5 if len(self.letter) > 1 else 1


class Track(NamedTuple):
    """A walk that is drawn as a line, such as a patrol's round."""

    id: str
    squares: Sequence[int]


def letters() -> Iterator[str]:
    """Yields A to Z, then AA, AB and so on."""
    return ("".join(it) for size in count(1) for it in product(ascii_uppercase, repeat=size))


def sentry_letters(scenario: Scenario) -> dict[str, str]:
    """Gives a letter to each name under `sentries`, as listed, so that a new one changes none."""
    present = {sentry.group for sentry in scenario.sentries}
    groups = (name for name in scenario.spec.sentries if name in present)
    return dict(zip(groups, letters(), strict=False))


def markers_of(scenario: Scenario) -> list[Marker]:
    markers = list(_mission(scenario))
    markers += [Marker(f"hazard:{it.name}", "hazard", it.square) for it in scenario.hazards]
    markers += [Marker(f"bell:{it.name}", "bell", it.square) for it in scenario.bells]
    lying = dict.fromkeys(key.square for key in scenario.keys if key.square != NOWHERE)
    markers += [Marker(f"key:{number}", "key", square) for number, square in enumerate(lying)]
    sheets = {sentry.group: sentry for sentry in scenario.sentries}
    for group, letter in sentry_letters(scenario).items():
        sheet = sheets[group]
        facing = sheet.facing if any(sheet.facing) and len(sheet.stops) == 1 else None
        markers.append(Marker(f"sentry:{group}", _kind_of(sheet), sheet.stops[0], letter, facing))
    return markers


def rounds_of(scenario: Scenario) -> list[Track]:
    arrays = arrays_of(scenario)
    numbers = {sentry.group: number for number, sentry in enumerate(scenario.sentries)}
    loops = {group: arrays.round_of(number).tolist() for group, number in numbers.items()}
    return [Track(f"round:{group}", [*it, it[0]]) for group, it in loops.items() if len(it) > 1]


def _kind_of(sentry: SentrySheet) -> str:
    if sentry.spec.wanders or sentry.spec.arrives is not None:
        return "arrival"
    return "patrol" if len(set(sentry.stops)) > 1 else "post"


def _mission(scenario: Scenario) -> Iterator[Marker]:
    """Yields the starts, goals and exits, each kind numbered from 0.

    A square has no sign twice, and no exit where it is a start.
    """
    parties = dict.fromkeys(it.orders for it in scenario.sneakers if not it.is_prisoner)
    goals = [goal for orders in parties for goal in orders.goals if goal.square != NOWHERE]
    starts = [orders.start for orders in parties]
    squares = {
        "start": starts,
        "goal": [it.square for it in goals if it.task not in (Task.GO_BY, Task.GET_OUT)],
        "exit": [it.square for it in goals if it.task == Task.GET_OUT and it.square not in starts],
    }
    for kind, own in squares.items():
        for number, square in enumerate(dict.fromkeys(own)):
            yield Marker(f"{kind}:{number}", kind, square)
