"""What a scenario puts on its map: start, goals and exit, posts and rounds, and hazards."""

from collections.abc import Iterator, Sequence
from itertools import count, product
from string import ascii_uppercase
from typing import NamedTuple

from sim.prepare.arrays import arrays_of
from sim.rules.tasks import Task
from sim.scenario.scenario import Scenario
from sim.sentinels import NOWHERE


class Marker(NamedTuple):
    id: str  # as in "sentry:gate wardens"
    kind: str  # which sign it has
    square: int
    letter: str = ""  # written on the sign
    facing: tuple[int, int] | None = None  # so far east and south
    note: str = ""  # written beside it
    leads_to: str = ""  # the square at a stair's other end

    @property
    def scale(self) -> float:
        """A sign is larger if it has more than one letter, so that they are no smaller."""
        return 1.5 if len(self.letter) > 1 else 1


class Track(NamedTuple):
    """A walk that is drawn as a line, such as a patrol's round."""

    id: str
    squares: Sequence[int]


def letters() -> Iterator[str]:
    """A to Z, then AA, AB and so on."""
    return ("".join(it) for size in count(1) for it in product(ascii_uppercase, repeat=size))


def sentry_letters(scenario: Scenario) -> dict[str, str]:
    """A letter for each name under `sentries`."""
    groups = dict.fromkeys(sentry.group for sentry in scenario.sentries)
    return dict(zip(groups, letters(), strict=False))


def markers_of(scenario: Scenario) -> list[Marker]:
    markers = list(_mission(scenario))
    markers += [Marker(f"hazard:{it.name}", "hazard", it.square) for it in scenario.hazards]
    sheets = {sentry.group: sentry for sentry in scenario.sentries}
    for group, letter in sentry_letters(scenario).items():
        stops = sheets[group].stops
        kind = "patrol" if len(set(stops)) > 1 else "post"
        markers.append(Marker(f"sentry:{group}", kind, stops[0], letter))
    return markers


def rounds_of(scenario: Scenario) -> list[Track]:
    arrays = arrays_of(scenario)
    numbers = {sentry.group: number for number, sentry in enumerate(scenario.sentries)}
    loops = {group: arrays.round_of(number).tolist() for group, number in numbers.items()}
    return [Track(f"round:{group}", [*it, it[0]]) for group, it in loops.items() if len(it) > 1]


def _mission(scenario: Scenario) -> Iterator[Marker]:
    """Each kind is numbered from 0. A square has no sign twice, and no exit where it is a start."""
    parties = dict.fromkeys(sneaker.orders for sneaker in scenario.sneakers)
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
