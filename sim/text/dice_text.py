"""Dice and modifiers, each by name."""

from __future__ import annotations

from typing import TYPE_CHECKING

from sim.phrases import chance_text
from sim.rules.backstab import BackstabModifiers
from sim.rules.contest import BLUNDER, CRITICAL, Alertness, Ladder, attention_ladder, rung
from sim.rules.sneak import SneakModifiers
from sim.rules.surprise import Chance, SurpriseSteps
from sim.scenario.vocabulary import word_for

if TYPE_CHECKING:
    from sim.engine import events

_ATTENTION = {attention_ladder(one): word_for(one) for one in Alertness}
_LIGHT = {30: "dark", 20: "dim", -20: "bright"}


def modifiers_text(modifiers: SneakModifiers | BackstabModifiers, **names: str) -> str:
    """Those that are not zero. `names` says more of some, as in distance="30 ft from Hesk"."""
    names = {"dex": "Dex", "extra_actions": "second action", "critical": "natural 01", **names}
    return ", ".join(
        f"{names.get(name, name.replace('_', ' '))} {value:+}"
        for name, value in modifiers._asdict().items()
        if value
    )


def table_roll(dice: tuple[int, int], modifiers: str, total: int) -> str:
    return f"2d6 rolls {dice[0]}+{dice[1]}{', ' if modifiers else ''}{modifiers} = {total}"


def ladder_text(ladder: Ladder, light: str, terrain: str, own_ladder: bool) -> str:
    """In a room with a ladder of its own, light and terrain are one figure."""
    parts = [(light or _LIGHT.get(ladder.light, ""), ladder.light), (terrain, ladder.terrain)]
    if own_ladder:
        parts = [("the room", ladder.light + ladder.terrain)]
    parts += [
        (_ATTENTION[ladder.attention], ladder.attention),
        ("armour", ladder.armour),
        ("two actions", ladder.hurrying),
        ("distance", ladder.distance),
        ("gear", ladder.gear),
        ("Sneak result", ladder.sneak_result),
    ]
    named = ", ".join(f"{name} {value:+}" for name, value in parts if value)
    limited = "; at its limit" if rung(sum(ladder)) != sum(ladder) else ""
    return f"ladder {rung(sum(ladder)):+}" + (f" ({named}{limited})" if named else "")


def score_text(
    event: events.Contested | events.HazardRolled | events.KeyLifted, ladder: str
) -> str:
    untrained = event.score - event.mind - rung(sum(event.ladder))
    skill = "Disguise" if getattr(event, "in_disguise", False) else "Mind"
    return f"{skill} {event.mind}, {ladder}" + (f", untrained {untrained:+}" if untrained else "")


def d100(roll: int) -> str:
    return f"a natural {roll % 100:02}" if roll in (CRITICAL, BLUNDER) else str(roll)


def margin(score: int, roll: int) -> str:
    return f"d100 rolls {d100(roll)}, margin {score - roll:+}"


def surprise_side(chance: Chance, roll: int, own: SurpriseSteps, other: SurpriseSteps) -> str:
    counts = {"keen": own.keen, "other side stealthy": other.stealthy}
    steps = [f"{kind} {count}" for kind, count in counts.items() if count]
    why = f" ({', '.join(steps)})" if steps else ""
    return f"on {chance_text(*chance)}{why}, roll {roll}"
