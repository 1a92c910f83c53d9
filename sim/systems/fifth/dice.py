"""The rolls of the fifth edition, and their words."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from sim.rules.dice import Purpose
from sim.systems.answers import Shown
from sim.systems.fifth.checks import EDGES, attention_modifier

if TYPE_CHECKING:
    from sim.text.names import Names

_SKILLS = {
    Purpose.LIFT_KEY: "Sleight of Hand",
    Purpose.DECEPTION: "Deception",
    Purpose.TALK: "Deception",
    Purpose.INSIGHT: "Insight",
    Purpose.HAZARD: "Stealth",
    Purpose.CLIMB: "Athletics",
}


class StealthDice(NamedTuple):
    """The two dice that a sneaker keeps while it is hidden."""

    first: int
    second: int
    bonus: int

    def text(self, names: Names) -> str:
        return (
            f"Stealth {self.bonus:+}: d20 rolls {self.first}, which stands while hidden. Any second"
            f" die is {self.second}."
        )

    def story(self, name: str, names: Names) -> str:
        return ""

    def shown(self) -> Shown:
        return Shown("Stealth", f"{self.first}{self.bonus:+} (second die {self.second})")


class Watchfulness(NamedTuple):
    """What a sentry sets against Stealth."""

    passive: int
    conditions: int
    alertness: int
    roll: int  # of one who is searching, or 0
    needed: int  # the least Stealth that it does not notice

    def text(self) -> str:
        attention = attention_modifier(self.alertness)
        parts = {"hard to make out" if self.conditions < 0 else "scent": self.conditions}
        parts["alert" if attention > 0 else "inattentive"] = attention
        named = ", ".join(f"{name} {value:+}" for name, value in parts.items() if value)
        score = self.passive + self.conditions + attention
        text = f"passive Perception {score}"
        text += f" ({self.passive}, {named})" if named else ""
        text += f", and a search with a d20 of {self.roll}" if self.roll else ""
        return f"{text}, so it needs {self.needed}" if self.needed != score else text


class PerceptionDice(NamedTuple):
    """A kept check, set against one sentry."""

    own: int
    edge: int
    total: int  # which in a group check is the best that half the group has
    in_disguise: bool
    sentry: Watchfulness

    def text(self, names: Names) -> str:
        skill = "Deception" if self.in_disguise else "Stealth"
        if self.total != self.own:
            return f"half the group has {skill} {self.total}, against {self.sentry.text()}."
        return f"{skill} {self.own}{EDGES[self.edge]} against {self.sentry.text()}."


class CheckDice(NamedTuple):
    """Any other ability check."""

    purpose: int
    bonus: int
    edge: int
    roll: int
    dc: int

    @property
    def _name(self) -> str:
        return f"{_SKILLS[Purpose(self.purpose)]} {self.bonus:+}{EDGES[self.edge]}"

    def text(self, names: Names) -> str:
        total = self.roll + self.bonus
        return f"{self._name}: d20 rolls {self.roll}, for {total} against DC {self.dc}."

    def shown(self) -> Shown:
        return Shown(self._name + ":", f"{self.roll}, for {self.roll + self.bonus}")
