"""The names that places will have, which must be known before the rest of a scenario is read."""

from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from sim.maps.floorplan import GROUND, FloorPlan
from sim.scenario.document import Keys
from sim.scenario.places import Place, PlaceNames, door_of, read_place
from sim.scenario.vocabulary import fold


def corridor_names(
    corridors: Iterable[tuple[str, Place, Place]], taken: Iterable[str]
) -> list[str]:
    """Names each corridor as it was typed, or else after its ends."""
    uses = Counter(map(fold, taken))
    names = []
    for given, start, end in corridors:
        name = given or f"{start.name or start} to {end.name or end}"
        uses[fold(name)] += 1
        names.append(name if given or uses[fold(name)] == 1 else f"{name} ({uses[fold(name)]})")
    return names


def area_names(plan: FloorPlan) -> PlaceNames:
    """Gives the names by which an entry under `rooms` may mean a part of this plan."""
    return PlaceNames((area.name for area in plan.areas), plan.landmarks)


def place_names(data: Keys, imported: FloorPlan | None) -> PlaceNames | None:
    """Gathers the names of all places. Gives None if the rooms cannot be read."""
    if not (imported or isinstance(data.value("rooms"), Keys)):
        return None
    rooms, minor = _keys(data, "rooms"), [GROUND, *_keys(data, "levels"), *_keys(data, "lights")]
    if imported:
        on_map = area_names(imported)
        rooms = [name for name in rooms if not on_map.find(name)]
        renamed = {on_map.find(it) for it in _old_names(data)}
        areas = [it.name for it in imported.areas if it.name not in renamed]
        rooms = [it.name for it in imported.stairs] + areas + rooms
        minor += filter(None, renamed)
        minor += [it.name for it in imported.levels] + [it.name for it in imported.lamps]
        minor += [*imported.landmarks, *(door.name for door in imported.doors)]
    listed = data.value("corridors")
    corridors = [it for it in listed if isinstance(it, Keys)] if isinstance(listed, list) else []
    given = [name for it in corridors if (name := _text(it.value("name")))]
    names = PlaceNames([*given, *rooms], minor)
    ends = []
    for corridor in corridors:
        with suppress(ValueError):  # it is reported when the corridor is read
            start, end = (read_place(corridor.value(key), names) for key in ("from", "to"))
            ends.append((_text(corridor.value("name")), start, end))
    ways = corridor_names(ends, rooms)
    return PlaceNames([*given, *rooms], [*map(door_of, ways), *minor, *ways])


def _old_names(data: Keys) -> list[str]:
    entries = data.value("rooms")
    rooms = entries.values() if isinstance(entries, Keys) else ()
    return [_text(it.value("was")) for it in rooms if isinstance(it, Keys)]


def _keys(data: Keys, section: str) -> list[str]:
    entries = data.value(section)
    return list(entries) if isinstance(entries, Keys) else []


def _text(value: Any) -> str:
    return value if isinstance(value, str) else ""
