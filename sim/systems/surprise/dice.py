"""The rolls of the Surprise system, and their words."""

from __future__ import annotations

from enum import IntEnum
from typing import TYPE_CHECKING, NamedTuple

from sim.phrases import chance_text
from sim.rules.dice import DieChance
from sim.systems.answers import Shown
from sim.systems.surprise.table import SurpriseSteps

if TYPE_CHECKING:
    from sim.text.names import Names


class Forewarning(IntEnum):
    """Why a side cannot be surprised, and so does not roll."""

    NONE = 0
    LIGHT = 1
    ALARM = 2
    WAITING = 3  # for that very sentry


_FOREWARNINGS = {
    Forewarning.LIGHT: "are warned by a light",
    Forewarning.ALARM: "are warned by the alarm",
    Forewarning.WAITING: "are ready for this",
}


class Side(NamedTuple):
    steps: SurpriseSteps
    chance: DieChance
    roll: int
    warning: int

    def text(self, other: Side) -> str:
        if self.warning:
            return _FOREWARNINGS[Forewarning(self.warning)]
        counts = {"keen": self.steps.keen, "other side stealthy": other.steps.stealthy}
        steps = [f"{kind} {count}" for kind, count in counts.items() if count]
        why = f" ({', '.join(steps)})" if steps else ""
        return f"on {chance_text(*self.chance)}{why}, roll {self.roll}"


class SurpriseDice(NamedTuple):
    sneakers: Side
    sentries: Side
    in_gas: bool

    def text(self, names: Names) -> str:
        ours, theirs = self.sneakers.text(self.sentries), self.sentries.text(self.sneakers)
        return f"Surprise{' in gas' if self.in_gas else ''}: sneakers {ours}; sentries {theirs}."

    def asked(self) -> str:
        return f"Surprise, and the party is surprised on {chance_text(*self.sneakers.chance)}"

    def shown(self) -> Shown | None:
        if self.sneakers.warning:
            return None
        label = f"Surprise (d{self.sneakers.chance.sides})"
        return Shown(label, str(self.sneakers.roll), is_shared=True)


class SilentDice(NamedTuple):
    """A try at moving silently, which does away with the Surprise roll."""

    sentry: int
    skill: int
    roll: int
    decoy: Side  # a roll that leaves the party unsurprised, to show a player in its place

    def text(self, names: Names) -> str:
        result = "Success: no Surprise roll is needed" if self.roll <= self.skill else "It fails"
        roll = f"d100 rolls {self.roll}, needing {self.skill} or less"
        return f"moving silently in the dark and din: {roll}. {result}."

    def story(self, name: str, names: Names) -> str:
        if self.roll > self.skill:
            return ""
        return f"In the dark and din, {names.sentry(self.sentry)} never knows that {name} is there."

    def shown(self) -> Shown | None:
        is_waived = self.roll <= self.skill
        return SurpriseDice(self.decoy, self.decoy, False).shown() if is_waived else None
