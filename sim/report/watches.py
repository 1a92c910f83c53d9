"""The sentries when nothing has disturbed them: where they walk, and when."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np

from sim.batch.tables import Columns
from sim.drawing.markers import sentry_letters
from sim.maps.graph import Integers
from sim.prepare.arrays import arrays_of
from sim.rules.senses import Alertness
from sim.scenario.scenario import Scenario, SentrySheet


class Watch(NamedTuple):
    """The sentries under one name, who stand or walk together."""

    letter: str  # on the map
    sheet: SentrySheet  # of the first of them
    members: list[int]
    loop: Integers  # the squares of their round; a post is a round of one

    @property
    def patrols(self) -> bool:
        return len(self.loop) > 1

    @property
    def asleep(self) -> bool:
        return self.sheet.spec.alertness == Alertness.ASLEEP

    @property
    def may_sleep(self) -> bool:
        return self.asleep or self.sheet.spec.asleep is not None


def watches_of(scenario: Scenario) -> list[Watch]:
    arrays = arrays_of(scenario)
    letters = sentry_letters(scenario)
    watches: dict[str, Watch] = {}
    for number, sheet in enumerate(scenario.sentries):
        if sheet.group not in watches:
            watches[sheet.group] = Watch(letters[sheet.group], sheet, [], arrays.round_of(number))
        watches[sheet.group].members.append(number)
    return [watches[group] for group in letters]


class PatrolVisit(NamedTuple):
    """A patrol's stay in one area, timed in minutes since it was at its first stop."""

    area: int
    arrives: float
    leaves: float


def visits_of(scenario: Scenario, watch: Watch) -> list[PatrolVisit]:
    """Lists a patrol's stays in areas, over one round. A post or a sleeper has none."""
    if watch.asleep or not watch.patrols:
        return []
    areas, stride = scenario.steps.area[watch.loop], watch.sheet.stride
    entered = np.flatnonzero(np.diff(areas, prepend=-1)).tolist()
    return [
        PatrolVisit(int(areas[first]), first / stride, end / stride)
        for first, end in pairwise([*entered, len(areas)])
    ]


def timetable(scenario: Scenario, watches: list[Watch]) -> Columns:
    visits = [(watch, visit) for watch in watches for visit in visits_of(scenario, watch)]
    return {
        "patrol": np.array([watch.sheet.group for watch, _ in visits], str),
        "area": np.array([scenario.plan.areas[visit.area].name for _, visit in visits], str),
        "arrives": np.array([visit.arrives for _, visit in visits]),
        "leaves": np.array([visit.leaves for _, visit in visits]),
    }
