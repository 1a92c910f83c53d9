"""Writes a draft as a scenario file, laid out as a person would type it."""

import re
from typing import Any

from sim.generate.draft import Corridor, Draft, Guard, Hazard, Mission, Room
from sim.generate.party import Party
from sim.scenario.starters import yaml_text
from sim.scenario.vocabulary import split_list

EARSHOT = "40 ft"  # enough to listen through a door to someone just inside it


def scenario_text(draft: Draft, party: Party, with_notes: bool = True) -> str:
    """Notes change no odds, and a file without them is read sooner."""
    floor, mission = draft.floor, draft.mission
    lines = [
        f"name: {_typed(draft.title)}",
        *([f"notes: {_typed(mission.hook)}"] if with_notes else []),
        "",
        "# The mission.",
        f"start: {_typed(floor.outside)}",
        f"goal: {_typed(_goal(mission))}",
        f"exit: {_typed(floor.outside)}",
        "",
        "# The party. A sneaker also takes dex, mind, armour, speed, gear and light.",
        *(line for key, value in party.items() for line in _section(key, value)),
        "",
        "# Sizes and lengths are in feet. `footpad check` on this file draws the map.",
        *_section("rooms", {name: _room(it, with_notes) for name, it in floor.rooms.items()}),
        "",
        "# A corridor's door is at its `to` end.",
        "corridors:",
        *(f"  - {_typed(_corridor(corridor))}" for corridor in floor.corridors),
        "",
        "# Each stands `at` a post, or walks a `patrol` as a loop.",
        *_section("sentries", {guard.name: _guard(guard, draft) for guard in draft.everyone}),
        "",
        "# These make a noise. The difficulty is added to a sneaker's chance, so -10 is harder.",
        *_section("hazards", {hazard.name: _hazard(hazard) for hazard in draft.hazards}),
    ]
    return "\n".join(lines) + "\n"


def _goal(mission: Mission) -> dict[str, Any]:
    return _given(
        **{mission.task: mission.mark.name if mission.mark else mission.room},
        minutes=mission.minutes,
        within=mission.task == "eavesdrop" and EARSHOT,
    )


def _room(room: Room, with_notes: bool) -> dict[str, Any]:
    size, notes = f"{room.width}x{room.depth}", with_notes and room.notes
    return _given(size=size, light=room.light, terrain=_terrain(room.terrain), notes=notes)


def _corridor(way: Corridor) -> dict[str, Any]:
    ends = {"name": way.name, "from": way.start, "to": way.end}
    terrain = _terrain(way.terrain)
    return _given(**ends, length=way.length, door=way.door, light=way.light, terrain=terrain)


def _terrain(words: str) -> str | list[str]:
    return split_list(words) if "," in words else words


def _guard(guard: Guard, draft: Draft) -> dict[str, Any]:
    mission = draft.mission
    is_victim = guard is mission.mark and mission.task == "take_out"
    return _given(
        at=len(guard.rooms) == 1 and guard.rooms[0],
        patrol=len(guard.rooms) > 1 and guard.rooms,
        count=guard.count > 1 and guard.count,
        vigilance=f"{draft.vigilance_of(guard)}%",
        alertness=guard.alertness != "normal" and guard.alertness,
        light=guard.lantern and "lantern",
        ac=is_victim and mission.ac,
        hp=is_victim and mission.hp,
    )


def _hazard(hazard: Hazard) -> dict[str, Any]:
    return {"at": hazard.room, "difficulty": f"{hazard.difficulty:+}", "range": hazard.feet}


def _given(**keys: Any) -> dict[str, Any]:
    return {key: value for key, value in keys.items() if value}


def _section(key: str, value: Any) -> list[str]:
    if not isinstance(value, dict):
        return [f"{key}: {_typed(value)}"]
    return [f"{key}:", *(f"  {_typed(name)}: {_typed(part)}" for name, part in value.items())]


def _typed(value: Any) -> str:
    if isinstance(value, dict):
        pairs = (f"{_typed(key)}: {_typed(part)}" for key, part in value.items())
        return f"{{{', '.join(pairs)}}}"
    if isinstance(value, list):
        return f"[{', '.join(map(_typed, value))}]"
    if value is None:
        return "null"
    is_figure = re.fullmatch(r"[+-]?\d[\dd+-]*%?", str(value))
    return str(value) if is_figure else yaml_text(value)
