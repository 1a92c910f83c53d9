"""The best ways through a dungeon, as data and in words."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from sim.analysis.changes import KeyChange
from sim.analysis.differences import Difference
from sim.analysis.points import figure_of, title_of
from sim.analysis.samples import PROGRESS, TOO_RARE, Sample
from sim.phrases import counted, percent, set_arguments, some_of
from sim.scenario.document import as_overrides
from sim.text.sections import Row, Section

DECISIVE = 0.1  # a back door's lead, at the least
DECISIVE_RATIO = 2  # it multiplies the chance of clean, or divides that of failing, by this


class Route(NamedTuple):
    text: str
    places: Sequence[str]
    walk: Sequence[int]  # its squares, in order
    edits: Sequence[KeyChange]  # none, for the way that is taken as it stands
    secret_doors: Sequence[str]
    sample: Sample
    minutes: float | None  # the mean of the runs that did every goal

    def summary(self) -> dict[str, Any]:
        return {
            "text": self.text,
            "places": list(self.places),
            "squares": list(self.walk),
            "set": as_overrides(self.edits),
            "clean": self.sample.chance("clean"),
            "interval": list(self.sample.interval("clean")),
            "progress": self.sample.chance(PROGRESS),
            "minutes": self.minutes,
            "secret_doors": list(self.secret_doors),
            "current": not self.edits,
        }


class BackDoor(NamedTuple):
    place: str
    is_secret: bool
    clean: float
    otherwise: float  # by the best way that avoids it
    difference: Difference

    @property
    def is_decisive(self) -> bool:
        multiplies = self.clean >= DECISIVE_RATIO * self.otherwise
        divides = 1 - self.otherwise >= DECISIVE_RATIO * (1 - self.clean)
        return self.difference.interval[0] >= DECISIVE and (multiplies or divides)

    @property
    def text(self) -> str:
        once_known = ", once it is known" if self.is_secret else ""
        return (
            f"One way makes the rest pointless{once_known}: {self.place}. By it,"
            f" {percent(self.clean)} of runs are unseen, and by the best way that avoids it,"
            f" {percent(self.otherwise)}."
        )


@dataclass(frozen=True)
class Routes:
    name: str
    seed: int
    as_it_stands: Sample
    runs: int  # of each way
    needs_map: bool  # the party does not know the map, and the ways are for one that does
    routes: Sequence[Route]  # the best first
    chokes: Mapping[str, bool]  # whether a secret door gets round each
    back_doors: Sequence[BackDoor]

    @property
    def by_progress(self) -> bool:
        """Whether that has decided the order of any two ways."""
        return sum(it.sample.is_hopeless for it in self.routes) >= min(len(self.routes), 2)

    def summary(self) -> dict[str, Any]:
        back_doors = [
            {"text": it.text, "place": it.place, "secret": it.is_secret}
            | {"clean": it.clean, "otherwise": it.otherwise}
            for it in self.back_doors
        ]
        return {
            "name": self.name,
            "seed": self.seed,
            "runs": self.runs,
            "clean": self.as_it_stands.chance("clean"),
            "ranked_by": PROGRESS if self.by_progress else "chance",
            "routes": [it.summary() for it in self.routes],
            "choke_points": list(self.chokes),
            "bypassed_by_secrets": [name for name, bypassed in self.chokes.items() if bypassed],
            "back_doors": back_doors,
        }

    def sections(self) -> list[Section]:
        opening = [
            f"Each way was played {counted(self.runs, 'time')} on fresh dice (seed {self.seed})."
            " Minutes are the mean of the runs that did every goal."
        ]
        if self.needs_map:
            opening.append(
                "As it stands, the party does not know the map, and has to explore. These ways are"
                " for a party that knows it."
            )
        if self.by_progress:
            opening.append(
                f"Where under {TOO_RARE:.0%} of runs are unseen, that is too few to tell ways"
                " apart. Those are ranked by how far the party gets before anyone is Found."
            )
        plain = [it for it in self.routes if not it.secret_doors]
        secret = [it for it in self.routes if it.secret_doors]
        sections = [
            Section(title_of(self.name, self.as_it_stands, "clean"), opening),
            self._table("Ways without secret doors" if secret else "Ways through", plain),
            self._table("Ways for a party that knows the secret doors", secret),
            Section("Choke points", self._choke_texts()),
            Section("Back door", [it.text for it in self.back_doors]),
        ]
        return [section for section in sections if section.rows or section.paragraphs]

    def _table(self, title: str, routes: Sequence[Route]) -> Section:
        if self.by_progress:
            header, align = ("unseen", "gets", "minutes", "way"), "rrrl"
            return Section(title, (), header, align, list(map(self._row, routes)))
        return Section(title, (), ("unseen", "minutes", "way"), "rrl", list(map(self._row, routes)))

    def _row(self, it: Route) -> Row:
        figures = [figure_of(it.sample, "clean")]
        if self.by_progress:
            figures.append(f"{percent(it.sample.chance(PROGRESS), 0)} of the way")
        figures.append("-" if it.minutes is None else f"{it.minutes:.0f}")
        sentences = [f"{it.text}."]
        if it.secret_doors:
            sentences.append(f"Uses {some_of(it.secret_doors)}.")
        if not it.edits:
            sentences.append("This is the way they take as it stands.")
        return Row((*figures, " ".join(sentences)), set_arguments(as_overrides(it.edits)))

    def _choke_texts(self) -> list[str]:
        if not self.chokes:
            return ["None: there is a way round every room between the start and the goals."]
        texts = [f"Every way goes through {some_of(list(self.chokes))}."]
        if bypassed := [name for name, is_bypassed in self.chokes.items() if is_bypassed]:
            which = some_of(bypassed) if len(bypassed) < len(self.chokes) else "that"
            texts.append(f"Only a secret door gets round {which}.")
        return texts
