"""Plans that bring a chance to a target, as data and in words."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from sim.analysis.changes import Change, KeyChange, Weight
from sim.analysis.points import figure_of, title_of
from sim.analysis.samples import Sample
from sim.phrases import listed, outcome_word, set_arguments
from sim.text.sections import Row, Section

TOLERANCE = 0.02


class Plan(NamedTuple):
    changes: tuple[Change, ...] = ()

    @property
    def edits(self) -> tuple[KeyChange, ...]:
        return tuple(edit for change in self.changes for edit in change.edits)

    @property
    def overrides(self) -> tuple[str, ...]:
        return tuple(override for change in self.changes for override in change.overrides)

    @property
    def text(self) -> str:
        return " ".join(f"{change.text}." for change in self.changes) or "Change nothing."

    @property
    def is_drastic(self) -> bool:
        return any(change.weight == Weight.DRASTIC for change in self.changes)

    def plus(self, change: Change) -> "Plan":
        return Plan((*self.changes, change))

    def without(self, change: Change) -> "Plan":
        return Plan(tuple(it for it in self.changes if it is not change))

    def alters(self, change: Change) -> bool:
        """Whether it has already set something that this change would set."""
        return any(change.overlaps(it) for it in self.changes)

    def milder(self) -> list["Plan"]:
        """With ever less of the last change."""
        *earlier, last = self.changes
        return [Plan((*earlier, replace(form, milder=()))) for form in last.milder]


class Confirmed(NamedTuple):
    plan: Plan
    sample: Sample


@dataclass(frozen=True)
class Tuning:
    name: str
    seed: int
    outcome: str
    target: float
    as_it_stands: Sample
    plans: Sequence[Confirmed]  # the gentlest first
    closest: Confirmed | None  # when there are none
    kept: Sequence[str]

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
            "kept": list(self.kept),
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
            "steps": [change.summary() for change in it.plan.changes],
            "runs": len(it.sample),
        }

    def sections(self) -> list[Section]:
        rows = [
            Row(
                (str(number), figure_of(it.sample, self.outcome), it.plan.text),
                set_arguments(it.plan.overrides),
            )
            for number, it in enumerate(self.offered, start=1)
        ]
        title = title_of(self.name, self.as_it_stands, self.outcome)
        header = "plan", outcome_word(self.outcome), "changes"
        return [Section(title, [" ".join(self._sentences())], header, "rrl", rows)]

    def _sentences(self) -> list[str]:
        near = f"within {100 * TOLERANCE:g} points of {100 * self.target:g}%"
        if self.closest:
            sentences = [
                f"The search found no plan that comes {near}, though there may be one that it did"
                " not try. This is the closest. Another --seed may do better, or a change to the"
                " party, the goal or the time limit."
            ]
        elif self.plans[0].plan.changes:
            sentences = [f"Each plan brings it {near}, measured on fresh dice (seed {self.seed})."]
        else:
            return [f"It is {near} already."]
        if any(it.plan.is_drastic for it in self.plans):
            sentences.append("No plan was found that keeps every sentry.")
        if self.kept:
            sentences.append(f"Kept unchanged: {listed(self.kept)}.")
        return sentences
