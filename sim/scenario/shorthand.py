"""Spells out the short forms that rough notes take, such as `yard: 60x40` and `- yard to hall`."""

import re
from typing import Any

from sim.scenario.document import Items, Keys, Origin
from sim.scenario.vocabulary import fold

_LONE_VALUE_IS = {"rooms": "size", "sneakers": "class", "sentries": "at", "hazards": "at"}


def spell_out(data: Keys) -> None:
    for section, meaning in _LONE_VALUE_IS.items():
        if (key := data.find(section)) is None:
            continue
        entries = data[key]
        if isinstance(entries, Items) and _are_different_names(entries):
            names, entries = entries, Keys(dict.fromkeys(entries))
            data[key], entries.origins = entries, dict(zip(names, names.origins, strict=True))
        for name, value in entries.items() if isinstance(entries, Keys) else ():
            if isinstance(value, str):
                entries[name] = _keys({meaning: value}, entries.origins[name])
    if isinstance(corridors := data.value("corridors"), Items):
        for position, corridor in enumerate(corridors):
            ends = re.split(r" to | ?<?-+> ?", corridor) if isinstance(corridor, str) else corridor
            if isinstance(ends, list) and len(ends) == 2:
                corridors[position] = _keys(
                    {"from": ends[0], "to": ends[1]}, corridors.origins[position]
                )


def _are_different_names(items: Items) -> bool:
    return all(isinstance(item, str) for item in items) and len(set(map(fold, items))) == len(items)


def _keys(values: dict[str, Any], origin: Origin) -> Keys:
    keys = Keys(values)
    keys.origins = dict.fromkeys(values, origin)
    return keys
