"""Some runs of one variant, and the figures that can be read from them."""

from dataclasses import dataclass, field

import numpy as np

from sim.analysis.differences import Difference
from sim.batch.statistics import wilson
from sim.chances import AIMS, CHANCES, HOPELESS, UNSEEN, word_of
from sim.engine.codes import Outcome
from sim.errors import FootpadError, suggest
from sim.maps.graph import Floats
from sim.outcomes import achieved, never_lost
from sim.phrases import word_for
from sim.planning.description import PlanInWords
from sim.records import Records
from sim.scenario.vocabulary import Vocabulary, fold

OUTCOMES = (*map(word_for, Outcome), "found")
PROGRESS = "progress"  # how far the party got before anyone was Found, scored like an outcome


def outcome_named(typed: str) -> str:
    """The key of the chance or the outcome that `--outcome` names."""
    names = {word_of(key): key for key in (*CHANCES, *OUTCOMES[1:])}
    if fold(typed) in names:
        return names[fold(typed)]
    if aim := Vocabulary().meanings["aim"].get(fold(typed)):
        return AIMS[aim[0]].key
    raise FootpadError(f"There is no outcome called '{typed}'. {suggest(typed, names)}")


def json_name(outcome: str) -> str:
    """What JSON's `outcome` calls the thing measured. Unseen is the outcome `clean`."""
    return "clean" if outcome == UNSEEN.key else outcome


def is_settled_when_found(outcome: str) -> bool:
    """Whether nothing after the first finding can change it, so that runs can stop there."""
    return outcome in (UNSEEN.key, "found")


def favours_party(outcome: str) -> bool | None:
    """Whether more of it is good for the party, if that is clear."""
    return True if outcome in CHANCES else False if outcome == "found" else None


@dataclass(frozen=True, eq=False)
class Sample:
    """The rows of some runs of one variant."""

    rows: Records
    rooms: frozenset[int] = frozenset()  # on the ways that the sneakers plan
    plan: PlanInWords | None = None
    _scores: dict[str, Floats] = field(default_factory=dict, init=False, repr=False)

    def __len__(self) -> int:
        return len(self.rows)

    def first(self, runs: int) -> "Sample":
        return Sample(self.rows[:runs], self.rooms, self.plan)

    def scores(self, measure: str) -> Floats:
        """Each run's score, from 0 to 1. The measure is a chance, an outcome or PROGRESS."""
        if measure not in self._scores:  # a baseline may have millions of runs, and is often asked
            self._scores[measure] = self._scored(measure)
        return self._scores[measure]

    def _scored(self, measure: str) -> Floats:
        if measure in CHANCES:
            return achieved(CHANCES[measure], self.rows).astype(float)
        if measure == PROGRESS:
            return self.rows["progress"] / 100
        if measure == "found":
            return (self.rows["found_minute"] > 0).astype(float)
        return (self.rows["outcome"] == Outcome[measure.upper()]).astype(float)

    def chance(self, measure: str) -> float:
        return float(self.scores(measure).mean())

    def interval(self, outcome: str) -> tuple[float, float]:
        return wilson(int(self.scores(outcome).sum()), len(self))

    def against(self, before: "Sample", measure: str) -> Difference:
        return Difference.between(before.scores(measure), self.scores(measure))

    def chance_beside(self, before: "Sample", measure: str) -> float:
        """Its chance, as that of a larger sample plus the difference on their shared runs."""
        return min(max(before.chance(measure) + self.against(before, measure).delta, 0), 1)

    @property
    def chances(self) -> dict[str, float]:
        """The three chances, which are true only of runs that were played to their ends."""
        return {key: self.chance(key) for key in CHANCES}

    def is_hopeless(self, outcome: str) -> bool:
        """Whether it is one of the three chances, and too small to tell variants apart by."""
        return outcome in CHANCES and self.chance(outcome) < HOPELESS

    def timeouts(self, outcome: str) -> float:
        """The share of runs that missed a chance only because time ran out."""
        is_open = never_lost(CHANCES.get(outcome, UNSEEN), self.rows)
        return float(np.mean(self.scores("timeout") * is_open))

    def minutes(self, chance: str = UNSEEN.key) -> float | None:
        """The mean length of the runs that achieved a chance. An early failure is not quick."""
        minutes = self.rows["minutes"][self.scores(chance) > 0]
        return float(minutes.mean()) if len(minutes) else None
