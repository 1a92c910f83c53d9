"""Sentries that a game master could add, move, rouse or remove."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import count
from statistics import median_low

from sim.analysis.changes import Change, Paths
from sim.analysis.focus import Focus
from sim.rules.contest import Alertness
from sim.scenario.keys.figure_keys import SentrySpec
from sim.scenario.scenario import SentrySheet
from sim.scenario.starters import yaml_text
from sim.scenario.vocabulary import fold, word_for

CLEAR_OF_ENDS = 40  # feet from the start and the exit, inside which nobody is posted
DULLEST, SHARPEST = 5, 90
VIGILANCE_TRIED = 20  # points either way
MOST_MOVED = 2  # of the idlest sentries, and again of the busiest
PLACES_TO_MOVE_TO = 3

_ROUSED = {
    Alertness.ASLEEP: ("Wake {}", Alertness.NORMAL),
    Alertness.DISTRACTED: ("Make {} pay attention", Alertness.NORMAL),
    Alertness.NORMAL: ("Put {} on alert", Alertness.ALERT),
    Alertness.ALERT: ("Put {} on high alert", Alertness.HIGH_ALERT),
}
_LULLED = {
    Alertness.DISTRACTED: ("Let {} fall asleep", Alertness.ASLEEP),
    Alertness.NORMAL: ("Make {} bored or distracted", Alertness.DISTRACTED),
    Alertness.ALERT: ("Take {} off alert", Alertness.NORMAL),
    Alertness.HIGH_ALERT: ("Take {} off alert", Alertness.NORMAL),
}


class Garrison:
    def __init__(self, focus: Focus) -> None:
        self.focus, self.scenario, self.plan = focus, focus.scenario, focus.scenario.plan
        self.paths = Paths(self.scenario)

    def path(self, sentry: SentrySheet) -> str:
        return self.paths.entry("sentries", sentry.group)

    def change(self, sentry: SentrySheet, text: str, setting: str, eases: bool | None) -> Change:
        return Change(text, (f"{self.path(sentry)}{setting}",), self.path(sentry), eases)

    def removal(self, sentry: SentrySheet) -> Change:
        duller = self.retrained(sentry, range(DULLEST, sentry.spec.vigilance))
        text = f"Remove {sentry.group}" + f" (all {sentry.spec.count})" * (sentry.spec.count > 1)
        return self.change(sentry, text, "=null", eases=True)._replace(milder=tuple(duller))

    def removals(self) -> Iterator[Change]:
        return map(self.removal, self.focus.sentries)

    def retrained(self, sentry: SentrySheet, scores: Iterable[int]) -> list[Change]:
        now = sentry.spec.vigilance
        return [
            self.change(
                sentry,
                f"{'Lower' if score < now else 'Raise'} the Vigilance of {sentry.group}"
                f" from {now} to {score}",
                f".vigilance={score}",
                eases=score < now,
            )
            for score in scores
        ]

    def adjustments(self) -> Iterator[Change]:
        for sentry in self.focus.sentries:
            for table, eases in ((_ROUSED, False), (_LULLED, True)):
                if sentry.spec.alertness in table:
                    text, mood = table[sentry.spec.alertness]
                    setting = f".alertness={word_for(mood)}"
                    yield self.change(sentry, text.format(sentry.group), setting, eases)
            scores = (sentry.spec.vigilance + sign * VIGILANCE_TRIED for sign in (1, -1))
            yield from self.retrained(sentry, (it for it in scores if DULLEST <= it <= SHARPEST))
            if (number := sentry.spec.count) > 1:
                text = f"Cut {sentry.group} from {number} to {number // 2}"
                yield self.change(sentry, text, f".count={number // 2}", eases=True)
            if sentry.spec.light:
                text = f"Take away the light carried by {sentry.group}"
                yield self.change(sentry, text, ".light=no", eases=True)

    def sharpenings(self) -> Iterator[Change]:
        """As far as Vigilance goes. Too drastic for advice, but their milder forms tune finely."""
        for sentry in self.focus.sentries:
            scores = range(SHARPEST, sentry.spec.vigilance, -1)
            if sharper := self.retrained(sentry, scores):
                yield sharper[0]._replace(milder=tuple(sharper[1:]))

    @cached_property
    def free_rooms(self) -> list[int]:
        """Rooms near the way that have no post, and where the sneakers neither begin nor leave."""
        steps, areas = self.scenario.steps, self.plan.areas
        ends = [at for it in self.scenario.sneakers for at in (it.orders.start, it.orders.way_out)]
        posts = [sentry.stops[0] for sentry in self.scenario.sentries if len(sentry.stops) == 1]
        taken = set(steps.area[ends + posts].tolist())
        feet = steps.walk_from(ends) * self.plan.square_feet
        return [
            room
            for room in self.focus.areas
            if areas[room].is_room
            and room not in taken
            and feet[areas[room].middle] >= CLEAR_OF_ENDS
        ]

    def additions(self) -> Iterator[Change]:
        scores = [sentry.spec.vigilance for sentry in self.scenario.sentries]
        usual = median_low(scores or [SentrySpec.model_construct().vigilance])
        for room in sorted(self.free_rooms, key=lambda it: it not in self.focus.walked_areas):
            milder = (self.addition(room, it) for it in reversed(range(DULLEST, usual)))
            yield self.addition(room, usual)._replace(milder=tuple(milder))

    def addition(self, room: int, vigilance: int) -> Change:
        name = self.plan.areas[room].name
        overrides = (
            f"{self.new_path}.at={yaml_text(name)}",
            f"{self.new_path}.vigilance={vigilance}",
        )
        text = f"Post a new guard in {name}, with Vigilance {vigilance}"
        return Change(text, overrides, f"a post in {name}", eases=False)

    @cached_property
    def new_path(self) -> str:
        taken = {*self.scenario.spec.sentries, *(one.name for one in self.scenario.sentries)}
        names = (f"new_guard_{number}" for number in count(1))
        return f"sentries.{next(it for it in names if fold(it) not in map(fold, taken))}"

    def moves(self) -> Iterator[Change]:
        """Idle sentries go on to the sneakers' way, and busy ones off it."""
        posted = [sentry for sentry in self.focus.sentries if len(sentry.stops) == 1]
        on_way = [room for room in self.free_rooms if room in self.focus.walked_areas]
        for sentry in posted[::-1][:MOST_MOVED]:
            yield from (self.move(sentry, room) for room in on_way[:PLACES_TO_MOVE_TO])
        for sentry in posted[:MOST_MOVED]:
            walk = self.scenario.steps.walk_from(sentry.stops)
            if aside := [room for room in self.free_rooms if room not in on_way]:
                yield self.move(sentry, min(aside, key=lambda it: walk[self.plan.areas[it].middle]))

    def move(self, sentry: SentrySheet, room: int) -> Change:
        name = self.plan.areas[room].name
        text = f"Move {sentry.group} from {self.scenario.area_name(sentry.stops[0])} to {name}"
        return self.change(sentry, text, f".at={yaml_text(name)}", eases=None)
