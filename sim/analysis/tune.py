"""Looks for the fewest changes to a dungeon that bring a chance to a target.

It is a beam search: each round tries one more change on top of the best plans so far.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import Any, NamedTuple

from sim.analysis.changes import Change
from sim.analysis.dungeon_changes import dungeon_changes
from sim.analysis.focus import Focus
from sim.analysis.points import with_margin
from sim.analysis.trials import Budget, Sample, Trials
from sim.phrases import counted, set_arguments
from sim.text.sections import Row, Section

TOLERANCE = 0.02
MOST_PLANS = 3
MOST_CHANGES = 10
BEAM = 2
PATIENCE = 3  # rounds without headway, after which the search stops
HEADWAY = 0.005
SHORTLIST = 14
MOST_SOFTENED = 6
MOST_CONFIRMED = 5  # in a round

FIRST_LOOK = Budget(6, 300, 1_000)
SOFTENING = Budget(1, 500, 4_000)  # for each halving
SECOND_LOOK = Budget(3, 500, 5_000)
CONFIRMATION = Budget(2, 3_000, 20_000)  # for each plan


class Plan(NamedTuple):
    changes: tuple[Change, ...] = ()

    @property
    def overrides(self) -> tuple[str, ...]:
        return tuple(override for change in self.changes for override in change.overrides)

    @property
    def subjects(self) -> frozenset[str]:
        return frozenset(change.subject for change in self.changes)

    def touches(self, subject: str) -> bool:
        """A guard that it adds counts too."""
        paths = (override.partition("=")[0].rpartition(".")[0] for override in self.overrides)
        return subject in {*self.subjects, *paths}

    def milder(self) -> list["Plan"]:
        """With ever less of the last change, or else of an earlier one in the same direction."""
        for place, change in reversed(list(enumerate(self.changes))):
            if change.milder and change.eases == self.changes[-1].eases:
                forms = (
                    it._replace(milder=change.milder[n:])
                    for n, it in enumerate(change.milder, start=1)
                )
                return [
                    Plan((*self.changes[:place], it, *self.changes[place + 1 :])) for it in forms
                ]
        return []

    @property
    def text(self) -> str:
        return " ".join(f"{change.text}." for change in self.changes) or "Change nothing."


class Confirmed(NamedTuple):
    plan: Plan
    sample: Sample


def tune(trials: Trials, target: float, outcome: str = "clean") -> "Tuning":
    search = _Search(trials, target, outcome)
    start = search.confirm(Plan())
    if search.miss(start.sample) <= TOLERANCE:
        search.found.append(start)
    else:
        search.run(start.sample)
    plans = sorted(search.found, key=lambda it: (len(it.plan.changes), search.miss(it.sample)))
    closest = None if plans else search.confirm(search.trimmed(search.best))
    if closest and search.miss(closest.sample) <= TOLERANCE:
        plans, closest = [closest], None
    name, seed = trials.scenario.name, trials.seed
    return Tuning(name, seed, outcome, target, start.sample, plans[:MOST_PLANS], closest)


class _Search:
    def __init__(self, trials: Trials, target: float, outcome: str) -> None:
        self.trials, self.target, self.outcome = trials, target, outcome
        self.found: list[Confirmed] = []
        self.best = Plan()

    def gap(self, sample: Sample) -> float:
        return self.target - sample.chance(self.outcome)

    def miss(self, sample: Sample) -> float:
        return abs(self.gap(sample))

    def run(self, start: Sample) -> None:
        beam, best_miss, best_size = {Plan(): start}, self.miss(start), 0
        is_large = self.affordable(BEAM * SHORTLIST, FIRST_LOOK) < BEAM * SHORTLIST
        for size in range(1, MOST_CHANGES + 1):
            had_any = bool(self.found)
            played = self.extend(beam, size)
            self.collect(played)
            beam = self.beam_of(played, 1 if is_large else BEAM)
            for plan, sample in beam.items():
                if self.miss(sample) < best_miss - HEADWAY:
                    self.best, best_miss, best_size = plan, self.miss(sample), size
            if had_any or len(self.found) >= MOST_PLANS or not beam or size - best_size >= PATIENCE:
                return

    def beam_of(self, played: Mapping[Plan, Sample], width: int) -> dict[Plan, Sample]:
        """The nearest plans, and the nearest on the other side of the target."""
        nearest = self.nearest(played, width)
        across = {
            plan: sample
            for plan, sample in played.items()
            if all(self.gap(sample) * self.gap(played[it]) < 0 for it in nearest)
        }
        return {plan: played[plan] for plan in [*nearest, *self.nearest(across, width - 1)]}

    def extend(self, beam: Mapping[Plan, Sample], size: int) -> dict[Plan, Sample]:
        gaps = {
            longer: self.gap(sample)
            for plan, sample in beam.items()
            for longer in self.longer(plan, self.gap(sample), len(beam))
        }
        played = self.play(gaps, FIRST_LOOK, f"Trying plans of {counted(size, 'change')}")
        past = {it: it.milder() for it in played if self.gap(played[it]) * gaps[it] < 0}
        past = {plan: forms for plan, forms in past.items() if forms}
        by_fineness = sorted(
            past, key=lambda it: abs(self.gap(played[it]) - gaps[it]) / len(past[it])
        )
        finest = by_fineness[: self.affordable(MOST_SOFTENED, SOFTENING)]
        played |= self.softened({plan: gaps[plan] for plan in finest})
        shortlist = self.nearest(played, self.affordable(SHORTLIST, SECOND_LOOK), alike=2)
        shortlist += self.beam_of(played, BEAM)
        return self.play(shortlist, SECOND_LOOK, "Looking closer")

    def softened(self, gaps: Mapping[Plan, float]) -> dict[Plan, Sample]:
        """These overshoot. Each one's milder forms are halved until the target is bracketed."""
        played: dict[Plan, Sample] = {}
        forms = {plan: plan.milder() for plan in gaps}
        while forms := {plan: left for plan, left in forms.items() if left}:
            middles = {plan: left[len(left) // 2] for plan, left in forms.items()}
            dice = range(self.trials.runs_within(SOFTENING, len(middles)))
            played |= self.trials.play(list(middles.values()), dice, "Trying milder forms")
            for plan, left in forms.items():
                overshoots = self.gap(played[middles[plan]]) * gaps[plan] < 0
                forms[plan] = left[len(left) // 2 + 1 :] if overshoots else left[: len(left) // 2]
        return played

    def affordable(self, wanted: int, budget: Budget) -> int:
        """On a large map, fewer variants."""
        room = self.trials.variants_within(budget.effort, budget.least_runs)
        return min(wanted, max(room, wanted // 3))

    def longer(self, plan: Plan, gap: float, sharers: int) -> list[Plan]:
        """Changes are proposed anew, since the sneakers may now go another way."""
        scenario = self.trials.scenario.changed(plan.overrides)
        focus = Focus(scenario, self.trials.survey(scenario))
        wrong_way = {"clean": gap < 0, "found": gap > 0}.get(self.outcome, "neither")
        changes = [
            change
            for change in dungeon_changes(focus, drastic=True)
            if change.eases != wrong_way and not plan.touches(change.subject)
        ]
        room = self.trials.variants_within(FIRST_LOOK.effort / sharers, FIRST_LOOK.least_runs)
        return [Plan((*plan.changes, change)) for change in changes[: max(room, SHORTLIST)]]

    def play(self, plans: Iterable[Plan], budget: Budget, label: str) -> dict[Plan, Sample]:
        unique = list({frozenset(plan.overrides): plan for plan in plans}.values())
        return self.trials.play(unique, range(self.trials.runs_within(budget, len(unique))), label)

    def is_new(self, plan: Plan) -> bool:
        return not any(it.plan.subjects <= plan.subjects for it in self.found)

    def nearest(self, played: Mapping[Plan, Sample], most: int, alike: int = 1) -> list[Plan]:
        """No more than `alike` that alter the same things."""
        chosen: list[Plan] = []
        for plan in sorted(filter(self.is_new, played), key=lambda it: self.miss(played[it])):
            if len(chosen) < most and sum(it.subjects == plan.subjects for it in chosen) < alike:
                chosen.append(plan)
        return chosen

    def collect(self, played: Mapping[Plan, Sample]) -> None:
        for plan in self.nearest(played, MOST_CONFIRMED, alike=2):
            is_wanted = len(self.found) < MOST_PLANS and self.is_new(plan)
            if is_wanted and self.miss(played[plan]) <= TOLERANCE:
                lean = self.trimmed(plan)
                if self.is_new(lean) and self.is_on_target(confirmed := self.confirm(lean)):
                    self.found.append(confirmed)

    def is_on_target(self, confirmed: Confirmed) -> bool:
        """Its whole interval has to be near the target, as far as its runs can show that."""
        low, high = confirmed.sample.interval(self.outcome)
        return self.miss(confirmed.sample) <= max(TOLERANCE - (high - low) / 2, TOLERANCE / 2)

    def trimmed(self, plan: Plan) -> Plan:
        """Without the changes that do next to nothing, as when a later one made them needless."""
        if len(plan.changes) < 2:
            return plan
        shorter = [Plan(rest) for rest in combinations(plan.changes, len(plan.changes) - 1)]
        played = self.play([plan, *shorter], SECOND_LOOK, "Looking for needless changes")
        whole = played.pop(plan)
        costs = {it: abs(whole.against(played[it], self.outcome).delta) for it in played}
        leanest = min(costs, key=costs.__getitem__)
        return self.trimmed(leanest) if costs[leanest] < HEADWAY else plan

    def confirm(self, plan: Plan) -> Confirmed:
        dice = self.trials.fresh(self.trials.runs_within(CONFIRMATION, 1))
        return Confirmed(plan, self.trials.play([plan], dice, "Measuring on fresh dice")[plan])


@dataclass(frozen=True)
class Tuning:
    name: str
    seed: int
    outcome: str
    target: float
    as_it_stands: Sample
    plans: Sequence[Confirmed]  # the fewest changes first
    closest: Confirmed | None  # when there are none

    @property
    def offered(self) -> Sequence[Confirmed]:
        return [self.closest] if self.closest else self.plans

    def summary(self) -> dict[str, Any]:
        return {
            "name": self.name,
            "seed": self.seed,
            "outcome": self.outcome,
            "target": self.target,
            "clean": self.as_it_stands.chance("clean"),
            "chance": self.as_it_stands.chance(self.outcome),
            "reached": bool(self.plans),
            "plans": list(map(self._described, self.plans)),
            "closest": self.closest and self._described(self.closest),
        }

    def _described(self, it: Confirmed) -> dict[str, Any]:
        return {
            "text": it.plan.text,
            "set": list(it.plan.overrides),
            "clean": it.sample.chance("clean"),
            "chance": it.sample.chance(self.outcome),
            "interval": list(it.sample.interval(self.outcome)),
            "changes": len(it.plan.changes),
            "runs": len(it.sample),
        }

    def sections(self) -> list[Section]:
        near = f"within {100 * TOLERANCE:g} points of {100 * self.target:g}%"
        if self.closest:
            text = (
                f"The search found no plan that comes {near}, though there may be one that it did"
                " not try. This is the closest. Another --seed may do better, or a change to the"
                " party, the goal or the time limit."
            )
        elif self.plans[0].plan.changes:
            text = f"Each plan brings it {near}, measured on fresh dice (seed {self.seed})."
        else:
            text = f"It is {near} already."
        rows = [
            Row(
                (str(number), self._figure(it.sample), it.plan.text),
                set_arguments(it.plan.overrides),
            )
            for number, it in enumerate(self.offered, start=1)
        ]
        title = f"{self.name}: {self.outcome} {self._figure(self.as_it_stands)} as it stands"
        return [Section(title, [text], ("plan", self.outcome, "changes"), "rrl", rows)]

    def _figure(self, sample: Sample) -> str:
        return with_margin(sample.chance(self.outcome), sample.interval(self.outcome))
