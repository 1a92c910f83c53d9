"""Gives sentries what their creatures bring, and says what that was."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from sim.creatures import Creature, creature_named, exact_creature, names_a_guard
from sim.phrases import Units, some_of
from sim.rules.senses import SCENT_FEET
from sim.scenario.fighting import FightingNumbers
from sim.scenario.keys.figures import SentrySpec
from sim.scenario.scenario import SentrySheet
from sim.scenario.units import Length

_FIGHTING_KEYS = ("hp", "ac", "attack", "damage", "morale", "harmless")


def creature_of(name: str, spec: SentrySpec) -> Creature | None:
    """Finds the creature that was typed, or else the one in a sentry's name."""
    if spec.creature:
        return exact_creature(spec.creature)
    creature = creature_named(name)
    is_denied = "animal" in spec.model_fields_set and not spec.animal  # a man called Wolf
    return None if creature and creature.animal and is_denied else creature


def with_creature(
    spec: SentrySpec, creature: Creature | None, numbers: FightingNumbers
) -> SentrySpec:
    """Fills in a sentry's numbers for a fight, and whichever of its senses were not typed."""
    filled: dict[str, Any] = {key: getattr(numbers, key) for key in _FIGHTING_KEYS}
    if creature:
        sight = max(creature.darkvision, creature.blindsight)
        filled["darkvision"] = Length(sight) if sight else None
        filled["scent"] = Length(SCENT_FEET) if creature.smell else None
        filled["fly"] = Length(creature.fly) if creature.fly else None
        filled |= {"animal": creature.animal, "creature": creature.name}
    return spec.model_copy(update={it: filled[it] for it in filled.keys() - spec.model_fields_set})


def creature_notes(
    typed: dict[str, SentrySpec], sentries: Sequence[SentrySheet], units: Units
) -> Iterator[str]:
    """Lists the chief things that each kind of creature brought, and the names that gave none."""
    brought: dict[str, dict[str, None]] = {}
    for sentry in sentries:
        if sentry.creature and (facts := _facts(sentry, typed[sentry.group], units)):
            brought.setdefault(sentry.creature.name, {}).update(dict.fromkeys(facts))
    if brought:
        kinds = some_of([f"{name} ({', '.join(facts)})" for name, facts in brought.items()])
        yield (
            f"Senses and strength come from the creature: {kinds}. For an ordinary guard, add"
            " creature: none."
        )
    groups = (it.group for it in sentries if _is_unknown(it, typed[it.group]))
    if unknown := dict.fromkeys(re.sub(r" \d+$", "", it) for it in groups):
        yield (
            f"These name no creature that Footpad knows, and so fight as ordinary guards:"
            f" {some_of(list(unknown))}. For a monster, give its hp, ac, attack and damage."
        )


def _is_unknown(sentry: SentrySheet, typed: SentrySpec) -> bool:
    is_described = not typed.model_fields_set.isdisjoint({"creature", "hp", "harmless"})
    return not (sentry.creature or is_described or names_a_guard(sentry.group))


def _facts(sentry: SentrySheet, typed: SentrySpec, units: Units) -> list[str]:
    spec, senses = sentry.spec, sentry.observer
    words = {
        "animal": "opens no door",
        "harmless": "harmless",
        "darkvision": f"darkvision {units.length(senses.darkvision)}",
        "scent": f"scent {units.length(senses.scent)}",
        "passive_perception": f"passive Perception {spec.passive_perception}",
        "hp": f"{spec.hp} hp",
    }
    return [
        it for key, it in words.items() if getattr(spec, key) and key not in typed.model_fields_set
    ]
