"""Single changes and what each is worth, as data and in words."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from sim.analysis.changes import Change
from sim.analysis.differences import Difference
from sim.analysis.points import points, points_between, title_of
from sim.analysis.samples import PROGRESS, TOO_RARE, Sample
from sim.analysis.start_minutes import StartMinutes
from sim.phrases import counted, listed, outcome_word, percent, set_arguments, some_of
from sim.text.sections import Row, Section

NEGLIGIBLE = 0.01
MOST_BLAMED = 3
TIME_HELPS = (
    "Under these rules the running bonus grows with each quiet minute, so whatever holds the"
    " sneakers up while no sentry is near helps them. These changes do the opposite of what they"
    " seem to, and are not advised."
)


class Priced(NamedTuple):
    change: Change
    difference: Difference
    progress: Difference | None  # where clean runs are too rare to go by
    chance: float
    reroutes: bool
    by_time: bool  # it works by changing how long the running bonus has to grow

    @property
    def ranked_by(self) -> Difference:
        return self.progress or self.difference

    @property
    def raises(self) -> bool:
        return self.ranked_by.delta > 0

    @property
    def size(self) -> float:
        """Getting all the way counts for more than getting further."""
        return abs(self.difference.delta + (self.progress.delta if self.progress else 0))

    @property
    def remark(self) -> str:
        if self.by_time:
            return "time is the reason, since it lets the running bonus grow"
        return "the sneakers then go another way" if self.reroutes else ""

    def summary(self) -> dict[str, Any]:
        return self.change.summary() | {
            "delta": self.difference.delta,
            "interval": list(self.difference.interval),
            "chance": self.chance,
            "progress_delta": self.progress and self.progress.delta,
            "reroutes": self.reroutes,
            "remark": self.remark,
            "for": "party" if self.change.is_for_party else "dungeon",
        }


@dataclass(frozen=True)
class Advice:
    name: str
    seed: int
    outcome: str
    by_progress: bool
    as_it_stands: Sample
    runs: int  # of each change
    tried: int
    kept: Sequence[str]
    changes: Sequence[Priced]  # those whose effect is beyond luck, the largest first
    backfires: Sequence[Priced]
    idle_sentries: Sequence[str]
    start_minutes: StartMinutes | None
    finders: Counter[str]

    def summary(self) -> dict[str, Any]:
        return {
            "name": self.name,
            "seed": self.seed,
            "runs": self.runs,
            "outcome": self.outcome,
            "clean": self.as_it_stands.chance("clean"),
            "chance": self.as_it_stands.chance(self.outcome),
            "progress": self.as_it_stands.chance(PROGRESS),
            "ranked_by": PROGRESS if self.by_progress else "chance",
            "tried": self.tried,
            "kept": list(self.kept),
            "changes": [it.summary() for it in self.changes],
            "backfires": [it.summary() for it in self.backfires],
            "idle_sentries": list(self.idle_sentries),
            "start_minutes": self.start_minutes.summary() if self.start_minutes else [],
        }

    def sections(self) -> list[Section]:
        dungeon = [it for it in self.changes if not it.change.is_for_party]
        party = [it for it in self.changes if it.change.is_for_party]
        up, down = "To make the dungeon easier", "To make the dungeon harder"
        if self.outcome != "clean":
            up, down = (f"To {it} the chance of {self.outcome}" for it in ("raise", "lower"))
        sections = [
            self._opening(),
            self._impasse(dungeon),
            self._table(down, (it for it in dungeon if not it.raises)),
            self._table(up, (it for it in dungeon if it.raises)),
            self._table("If the party did otherwise", party),
            self._table("Changes that backfire", self.backfires, TIME_HELPS),
            self.start_minutes.section() if self.start_minutes else None,
            self._idleness(),
        ]
        return [section for section in sections if section]

    def _opening(self) -> Section:
        now = self.as_it_stands
        paragraphs = [
            f"{counted(self.tried, 'change')} tried, one at a time. The best were then played"
            f" {counted(self.runs, 'time')} on fresh dice (seed {self.seed}). Gentle changes are"
            " listed first. Effects do not simply add up: for several changes together, use"
            " --target."
        ]
        if self.kept:
            paragraphs.append(f"Kept unchanged: {listed(self.kept)}.")
        if self.by_progress:
            paragraphs.append(
                f"Under {TOO_RARE:.0%} of runs are unseen, which is too few to tell changes apart."
                " So they are ranked by how far the party gets before anyone is Found. As it"
                f" stands, that is {percent(now.chance(PROGRESS), 0)} of the way on average."
            )
        if not self.changes:
            paragraphs.append("No single change has an effect that can be told from luck.")
        return Section(title_of(self.name, now, self.outcome), paragraphs)

    def _impasse(self, dungeon: Sequence[Priced]) -> Section | None:
        """Where several guards are each enough, no list of single changes shows the worst."""
        if any(abs(it.difference.delta) >= NEGLIGIBLE for it in dungeon):
            return None
        paragraphs = ["To find changes that work together, add a target, such as --target 50%."]
        if self.finders.total() >= NEGLIGIBLE * len(self.as_it_stands):
            shares = (
                f"{name} ({percent(finds / self.finders.total(), 0)})"
                for name, finds in self.finders.most_common(MOST_BLAMED)
            )
            paragraphs.insert(0, f"Most to blame, by share of first detections: {listed(shares)}.")
        return Section("No single change to the dungeon is worth a point", paragraphs)

    def _table(self, title: str, changes: Iterable[Priced], *paragraphs: str) -> Section | None:
        rows = [self._row(it) for it in sorted(changes, key=lambda it: it.change.weight)]
        figures = ("further", "gets") if self.by_progress else ("points", "95% interval")
        header = *figures, outcome_word(self.outcome), "change"
        return Section(title, paragraphs, header, "rrrl", rows) if rows else None

    def _row(self, it: Priced) -> Row:
        if it.progress:
            gets = self.as_it_stands.chance(PROGRESS) + it.progress.delta
            figures = points(it.progress.delta), f"{percent(gets, 0)} of the way"
        else:
            figures = points(it.difference.delta), points_between(it.difference.interval)
        text = f"{it.change.text} ({it.remark})" if it.remark else it.change.text
        return Row((*figures, percent(it.chance), text), set_arguments(it.change.overrides))

    def _idleness(self) -> Section | None:
        if not self.idle_sentries:
            return None
        which = "any one of " if len(self.idle_sentries) > 1 else ""
        text = f"No outcome moves by even a point without {which}{some_of(self.idle_sentries)}."
        return Section("Sentries who make no difference", [text])
