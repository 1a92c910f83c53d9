"""Writes a draft as a scenario document."""

from typing import Any

from sim.creatures import creature_named, names_a_guard
from sim.generate.draft import GROUND, OPEN_GROUND, SQUARE_FEET, Corridor, Draft, Entry, Room
from sim.generate.garrisons import SOLDIER
from sim.generate.party import Party
from sim.rules.classes import Scale
from sim.scenario.document import Document, Set
from sim.scenario.vocabulary import split_list
from sim.systems.base import RuleSystem
from sim.systems.registry import DEFAULT_SYSTEM, SYSTEMS

USUAL_VIGILANCE = 50
_HEADINGS = {
    "start": "\n# The mission.\n",
    "sneakers": "\n# The party. A sneaker also takes its skills, armour, speed, gear and light.\n",
    "levels": "\n# From the bottom up.\n",
    "rooms": "\n# Sizes are in feet, and `at` is the top left square.\n",
    "corridors": "\n# A corridor's door is at its `to` end.\n",
    "lights": "\n# A lamp is bright to half its range, and dim to the whole.\n",
    "sentries": "\n# Each stands `at` a post, or walks a `patrol` as a loop.\n",
    "alarms": "\n# A sentry who is near one of these sounds it before giving chase.\n",
    "hazards": "\n# These make a noise.\n",
}


def scenario_document(draft: Draft, party: Party) -> Document:
    keys = scenario_keys(draft, party)
    lines = [_HEADINGS.get(key, "") + f"{key}:\n" for key in keys]
    return Document("".join(lines)).edited(*(Set((key,), it) for key, it in keys.items()))


def scenario_keys(draft: Draft, party: Party) -> dict[str, Any]:
    floor, system = draft.floor, SYSTEMS[party.get("rules", DEFAULT_SYSTEM.name)]
    return _given(
        name=draft.title,
        notes=draft.hook,
        start=floor.start,
        goal=draft.goals if draft.goals[1:] else draft.goals[0],
        exit=floor.start,
        minutes=draft.minutes,
        **party,
        levels=_levels(floor.heights),
        rooms={name: _room(room) for name, room in floor.rooms.items()},
        corridors=[_corridor(it, system) for it in floor.corridors if it.door != OPEN_GROUND],
        lights=draft.lights,
        sentries={
            name: _sentry(_with_creature(name, it), system) for name, it in draft.sentries.items()
        },
        alarms=draft.alarms,
        hazards={name: _hazard(it, system) for name, it in draft.hazards.items()},
    )


def _with_creature(name: str, sentry: Entry) -> Entry:
    """Says outright that a sentry is an ordinary guard, where its name leaves that in doubt."""
    is_clear = "creature" in sentry or creature_named(name) or names_a_guard(name)
    return sentry if is_clear else sentry | {"creature": SOLDIER}


def _sentry(sentry: Entry, system: RuleSystem) -> Entry:
    """Puts a sentry into the terms of the party's game. A draft has them as Vigilance."""
    keys = {}
    for key, value in sentry.items():
        if key != "vigilance":
            keys[key] = value
        elif scale := system.sharpness:
            keys[scale.key] = scale.usual + (value - USUAL_VIGILANCE) // scale.points
    return keys


def _hazard(hazard: Entry, system: RuleSystem) -> Entry:
    return hazard | {"difficulty": system.typed_difficulty(hazard["difficulty"])}


def _levels(heights: dict[str, int]) -> Entry:
    upward = sorted(heights, key=heights.__getitem__) if len(heights) > 1 else []
    return {name: {"height": heights[name]} for name in upward}


def _room(room: Room) -> Entry:
    box = room.box
    keys = _given(
        at=f"{box.left},{box.top}",
        size=f"{SQUARE_FEET * box.width}x{SQUARE_FEET * box.height}",
        outline=[f"{x},{y}" for x, y in room.outline],
        level=room.level != GROUND and room.level,
        light=room.light,
        terrain=_terrain(room.terrain),
        overlooks=room.overlooks,
    )
    if room.outdoors or room.light == "moonlit" or "bare" in room.terrain:  # those imply it
        keys["outdoors"] = room.outdoors
    return keys | {"notes": room.notes}


def _corridor(way: Corridor, system: RuleSystem) -> Entry:
    ends = {"name": way.name, "from": way.start, "to": way.end, "length": way.length}
    keys = _given(**ends, door=way.door) | way.fittings
    if system.scale == Scale.FIFTH_EDITION and "locked" in way.door:
        keys["lock"] = system.typed_difficulty(keys.get("lock", 0))
    elif "lock" in keys:
        keys["lock"] = f"{keys['lock']:+}"
    return keys | _given(light=way.light, terrain=_terrain(way.terrain))


def _terrain(words: str) -> str | list[str]:
    return split_list(words) if "," in words else words


def _given(**keys: Any) -> Entry:
    return {key: value for key, value in keys.items() if value}
