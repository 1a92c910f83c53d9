"""The sentries when nothing has disturbed them: where they walk, and when."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from sim.drawing.markers import sentry_letters
from sim.maps.graph import Integers
from sim.prepare.arrays import arrays_of
from sim.rules.contest import Alertness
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
    return list(watches.values())


def timetable(scenario: Scenario, watches: list[Watch]) -> pd.DataFrame:
    """A row for each area that a patrol enters, in minutes since it was at its first stop."""
    names = np.array([area.name for area in scenario.plan.areas], dtype=object)
    columns: dict[str, list] = {"patrol": [], "area": [], "arrives": [], "leaves": []}
    for watch in watches:
        if watch.patrols and not watch.asleep:
            areas = scenario.steps.area[watch.loop]
            entered = np.flatnonzero(np.diff(areas, prepend=-1))
            columns["patrol"] += [watch.sheet.group] * len(entered)
            columns["area"] += names[areas[entered]].tolist()
            columns["arrives"] += (entered / watch.sheet.stride).tolist()
            columns["leaves"] += (np.append(entered[1:], len(areas)) / watch.sheet.stride).tolist()
    kinds = {"patrol": "string", "area": "string", "arrives": float, "leaves": float}
    return pd.DataFrame(columns).astype(kinds)
