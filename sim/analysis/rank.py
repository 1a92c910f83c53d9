"""Prices single changes. Many are screened on few runs, and the leaders measured on fresh dice."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from sim.analysis.changes import Change
from sim.analysis.differences import Difference, beyond_luck
from sim.analysis.dungeon_changes import dungeon_changes
from sim.analysis.focus import Focus
from sim.analysis.party_changes import party_changes
from sim.analysis.points import points, points_between, with_margin
from sim.analysis.sentry_changes import Garrison
from sim.analysis.trials import OUTCOMES, Budget, Sample, Trials
from sim.phrases import counted, listed, percent, set_arguments, some_of
from sim.scenario.scenario import Scenario
from sim.sentinels import NOBODY
from sim.text.sections import Row, Section

RISK = 0.01  # of reporting even one change that has no effect
SHOWN = 6  # in each of the three lists
MOST_ALIKE = 2  # in a list
MOST_BLAMED = 3
NEGLIGIBLE = 0.01
RARELY = 0.03  # the share of runs that an idle sentry's removal may alter, when screened

FIRST_LOOK = Budget(10, 300, 2_000)
SECOND_LOOK = Budget(6, 500, 5_000)
FINAL = Budget(14, 1_000, 15_000)
IDLENESS = Budget(2, 1_000, 10_000)


class Priced(NamedTuple):
    change: Change
    for_party: bool
    difference: Difference
    chance: float
    reroutes: bool  # which is how a brighter room can help the sneakers


def advise(trials: Trials, outcome: str = "clean") -> "Advice":
    focus = Focus(trials.scenario, trials.pilot)
    party = party_changes(trials.scenario)
    room = trials.variants_within(FIRST_LOOK.effort, FIRST_LOOK.least_runs)
    candidates = [*party, *dungeon_changes(focus)[: max(room - len(party), 6 * SHOWN)]]

    def play(changes: Sequence[Change], budget: Budget, label: str, fresh: bool = False) -> _Played:
        runs = trials.runs_within(budget, len(changes) + 1)
        dice = trials.fresh(runs) if fresh else range(runs)
        label = label.format(counted(len(changes), "change"))
        return _Played(trials.as_it_stands(dice), trials.play(changes, dice, label))

    first = play(candidates, FIRST_LOOK, "Screening {}")
    second = play(first.leaders(party, outcome, 2 * SHOWN), SECOND_LOOK, "Looking closer at {}")
    leaders = second.leaders(party, outcome, SHOWN)
    final = play(leaders, FINAL, "Measuring {} on fresh dice", fresh=True)
    priced = final.real_effects(party, outcome)

    suspects = _idle_suspects(focus, first, {it.change for it in priced})
    checked = play(list(suspects), IDLENESS, "Checking for idle sentries", fresh=True)
    idle = [name for change in checked.harmless() for name in suspects[change]]
    idle.sort(key=list(trials.scenario.spec.sentries).index)
    scenario, now = trials.scenario, final.before
    finders = _finders(scenario, now)
    return Advice(scenario.name, trials.seed, outcome, now, len(first.after), priced, idle, finders)


def _finders(scenario: Scenario, sample: Sample) -> Counter[str]:
    """The first detections that each group of sentries makes."""
    numbers = sample.rows["found_by"].tolist()
    return Counter(scenario.sentries[number].group for number in numbers if number != NOBODY)


class _Played(NamedTuple):
    before: Sample
    after: Mapping[Change, Sample]

    def leaders(self, party: Sequence[Change], outcome: str, most: int) -> list[Change]:
        """The dungeon's best in each direction, and the party's largest."""
        deltas = {
            it: sample.against(self.before, outcome).delta for it, sample in self.after.items()
        }
        lists: dict[tuple[bool, bool], list[Change]] = {}
        for change in sorted(filter(deltas.get, deltas), key=lambda it: -abs(deltas[it])):
            own = lists.setdefault(_list_of(change in party, deltas[change]), [])
            if sum(self.are_alike(it, change) for it in own) < MOST_ALIKE:
                own.append(change)
        return [change for changes in lists.values() for change in changes[:most]]

    def reroutes(self, change: Change) -> bool:
        return self.after[change].rooms != self.before.rooms

    def are_alike(self, one: Change, other: Change) -> bool:
        """They alter the same thing, or do nothing but send the sneakers the same other way."""
        same_runs = bool((self.after[one].rows == self.after[other].rows).all())
        return one.subject == other.subject or (same_runs and self.reroutes(one))

    def real_effects(self, party: Sequence[Change], outcome: str) -> list[Priced]:
        priced = [
            Priced(
                it,
                it in party,
                sample.against(self.before, outcome),
                sample.chance(outcome),
                self.reroutes(it),
            )
            for it, sample in self.after.items()
        ]
        real = beyond_luck([it.difference for it in priced], RISK)
        kept = [it for it, is_real in zip(priced, real, strict=True) if is_real]
        return sorted(kept, key=lambda it: -abs(it.difference.delta))

    def alters(self, change: Change) -> float:
        """The share of runs that end differently."""
        return float((self.after[change].rows["outcome"] != self.before.rows["outcome"]).mean())

    def harmless(self) -> list[Change]:
        """Those shown to move no outcome by much. Failing to show an effect is not enough."""
        return [
            change
            for change, sample in self.after.items()
            if all(
                abs(end) < NEGLIGIBLE
                for name in OUTCOMES
                for end in sample.against(self.before, name).interval
            )
        ]


def _list_of(for_party: bool, delta: float) -> tuple[bool, bool]:
    return for_party, for_party or delta > 0


def _idle_suspects(
    focus: Focus, screened: _Played, telling: set[Change]
) -> dict[Change, list[str]]:
    """Removals that seemed to alter little. Sentries too far off to be screened go as one lot."""
    removals = dict(zip(Garrison(focus).removals(), focus.sentries, strict=True))
    suspects = {
        change: [sentry.group]
        for change, sentry in removals.items()
        if change in screened.after and change not in telling and screened.alters(change) < RARELY
    }
    if unscreened := [change for change in removals if change not in screened.after]:
        overrides = tuple(override for change in unscreened for override in change.overrides)
        suspects[Change("", overrides, "")] = [removals[change].group for change in unscreened]
    return suspects


@dataclass(frozen=True)
class Advice:
    name: str
    seed: int
    outcome: str
    as_it_stands: Sample
    tried: int
    changes: Sequence[Priced]  # those whose effect is beyond luck, the largest first
    idle_sentries: Sequence[str]
    finders: Counter[str]

    def summary(self) -> dict[str, Any]:
        changes = [
            {
                "text": it.change.text,
                "set": list(it.change.overrides),
                "delta": it.difference.delta,
                "interval": list(it.difference.interval),
                "chance": it.chance,
                "reroutes": it.reroutes,
                "for": "party" if it.for_party else "dungeon",
            }
            for it in self.changes
        ]
        return {
            "name": self.name,
            "seed": self.seed,
            "runs": len(self.as_it_stands),
            "outcome": self.outcome,
            "clean": self.as_it_stands.chance("clean"),
            "chance": self.as_it_stands.chance(self.outcome),
            "tried": self.tried,
            "changes": changes,
            "idle_sentries": list(self.idle_sentries),
        }

    def sections(self) -> list[Section]:
        dungeon = [it for it in self.changes if not it.for_party]
        up, down = (
            f"To raise the chance of {self.outcome}",
            f"To lower the chance of {self.outcome}",
        )
        if self.outcome == "clean":
            up, down = "To make the dungeon easier", "To make the dungeon harder"
        tables = [
            self._table(down, (it for it in dungeon if it.difference.delta < 0)),
            self._table(up, (it for it in dungeon if it.difference.delta > 0)),
            self._table("If the party did otherwise", (it for it in self.changes if it.for_party)),
        ]
        idle = [Section("Sentries who make no difference", [self._idle_text()])]
        return [
            self._opening(),
            *self._impasse(dungeon),
            *(it for it in tables if it.rows),
            *idle * bool(self.idle_sentries),
        ]

    def _opening(self) -> Section:
        now = self.as_it_stands
        chance = now.chance(self.outcome)
        paragraphs = [
            f"{counted(self.tried, 'change')} tried, one at a time. The leaders were then played"
            f" {len(now):,} times on fresh dice (seed {self.seed}). Effects do not simply add up:"
            " for several changes together, use --target."
        ]
        if not self.changes:
            paragraphs.append("No single change has an effect that can be told from luck.")
        if not self.changes and not NEGLIGIBLE < chance < 1 - NEGLIGIBLE:
            paragraphs.append("So near a certainty, another --outcome may tell more.")
        figure = with_margin(chance, now.interval(self.outcome))
        return Section(f"{self.name}: {self.outcome} {figure} as it stands", paragraphs)

    def _impasse(self, dungeon: Sequence[Priced]) -> list[Section]:
        """Where several guards are each enough, no list of single changes shows the worst."""
        if any(abs(it.difference.delta) >= NEGLIGIBLE for it in dungeon):
            return []
        paragraphs = ["To find changes that work together, add a target, such as --target 50%."]
        if self.finders.total() >= NEGLIGIBLE * len(self.as_it_stands):
            shares = (
                f"{name} ({percent(finds / self.finders.total(), 0)})"
                for name, finds in self.finders.most_common(MOST_BLAMED)
            )
            paragraphs.insert(0, f"Most to blame, by share of first detections: {listed(shares)}.")
        return [Section("No single change to the dungeon is worth a point", paragraphs)]

    def _table(self, title: str, changes: Iterable[Priced]) -> Section:
        rows = [
            Row(
                (
                    points(it.difference.delta),
                    points_between(it.difference.interval),
                    percent(it.chance),
                    it.change.text + " (the sneakers then go another way)" * it.reroutes,
                ),
                set_arguments(it.change.overrides),
            )
            for it in changes
        ]
        return Section(title, (), ("points", "95% interval", self.outcome, "change"), "rrrl", rows)

    def _idle_text(self) -> str:
        which = "any one of these" if len(self.idle_sentries) > 1 else "this one"
        return f"{some_of(self.idle_sentries)}. Without {which}, no outcome moves by even a point."
