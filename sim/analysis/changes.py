"""A change to a scenario: in a game master's words, as edits, and as a place on the map."""

from dataclasses import dataclass, replace
from enum import IntEnum
from functools import cached_property
from typing import Any, NamedTuple

from sim.scenario.document import Remove, Set, set_argument
from sim.scenario.vocabulary import word_for

KeyChange = Set | Remove  # the edits that --set can make too


class Weight(IntEnum):
    """How much of a dungeon's character a change costs."""

    GENTLE = 0  # dressing and habits: a lamp, some cover, a turned back
    FIRM = 1  # who stands where, how many they are, and how good
    DRASTIC = 2  # a sentry is gone


class Subject(NamedTuple):
    kind: str  # area, door, lamp, alarm, hazard, sentry, garrison or party
    name: str


@dataclass(frozen=True, eq=False)
class Change:
    text: str
    edits: tuple[KeyChange, ...]
    subject: Subject
    eases: bool | None = None  # whether it is meant to help the sneakers, if that is clear
    squares: tuple[int, ...] = ()  # where it is; for a move, from where and then to where
    weight: Weight = Weight.GENTLE
    also_touches: tuple[str, ...] = ()  # the names of things that it alters beside its subject
    milder: tuple["Change", ...] = ()  # ever smaller steps in the same direction

    @cached_property
    def overrides(self) -> tuple[str, ...]:
        return tuple(map(set_argument, self.edits))

    @property
    def is_for_party(self) -> bool:
        return self.subject.kind == "party"

    def opposes(self, eases: bool | None) -> bool:
        return None not in (eases, self.eases) and eases != self.eases

    def overlaps(self, other: "Change") -> bool:
        """Whether they set the same key, or one sets a whole entry and the other a key of it."""
        return any(
            one.path[: len(two.path)] == two.path[: len(one.path)]
            for one in self.edits
            for two in other.edits
        )

    def summary(self) -> dict[str, Any]:
        return {
            "text": self.text,
            "set": list(self.overrides),
            "weight": word_for(self.weight),
            "subject": self.subject._asdict(),
            "squares": list(self.squares),
        }


def graded(forms: list[Change]) -> list[Change]:
    """The first of these, if there is one, with the rest as its milder forms."""
    return [replace(forms[0], milder=tuple(forms[1:]))] if forms else []
