"""Applies `--set path=value` to a scenario's data."""

from collections.abc import Sequence
from typing import Any

from sim.errors import Problem, ScenarioError, suggest
from sim.scenario.document import Items, Keys, parse
from sim.scenario.vocabulary import canonical_key, fold

# Setting one of these makes a new entry. Setting anything else on an unknown name is a typo.
_DEFINING_KEYS = {
    "rooms": ("size",),
    "sneakers": ("class",),
    "sentries": ("at", "patrol"),
    "hazards": ("at",),
}


def apply_overrides(data: Keys, overrides: Sequence[str], file: str) -> None:
    problems: list[Problem] = []
    for override in overrides:
        origin = f"--set {override}"
        try:
            path, equals, text = override.partition("=")
            if not equals or not path.strip():
                raise ValueError("Write it as path=value, as in sentries.guard.vigilance=60.")
            if not text.strip():
                raise ValueError("The value is missing. To remove something, set it to null.")
            value, mistakes = parse(text, f"{file}, {origin}", origin)
            problems += mistakes
            _set(data, path.strip().split("."), value, origin)
        except ValueError as error:
            problems.append(Problem(str(error), file=f"{file}, {origin}"))
    if problems:
        raise ScenarioError(*problems)


def _set(data: Keys, path: list[str], value: Any, origin: str) -> None:
    section = canonical_key(path[0])
    # A map's rooms and a garrison's sentries can be adjusted without being listed in the file.
    garrisoned = section == "sentries" and data.value("garrison") is not None
    unlisted = garrisoned or (section == "rooms" and data.value("map") is not None)
    holder: Any = data
    depth = 0
    while True:
        key, path = _next_key(holder, path, is_name=depth == 1 and section in _DEFINING_KEYS)
        exists = key < len(holder) if isinstance(key, int) else key in holder
        named = depth == 1 and section in _DEFINING_KEYS
        if named and garrisoned and not path and value is None:
            path, value = ["count"], "0"
        if named and not exists and not unlisted and (path or value is None):
            _check_is_new_entry(section, str(key), path, value, holder)
        if not path:
            break
        if not exists or holder[key] is None:
            _store(
                holder, key, Items() if depth == 0 and section == "corridors" else Keys(), origin
            )
        elif not isinstance(holder[key], Keys | Items):
            raise ValueError(f"'{key}' is a single value, with no '{path[0]}' inside it.")
        holder, depth = holder[key], depth + 1
    if value is None and exists:
        del holder[key]
        if isinstance(holder, Items) or key in holder.origins:
            del holder.origins[key]
    else:
        _store(holder, key, value, origin)


def _check_is_new_entry(section: str, name: str, path: list[str], value: Any, others: Keys) -> None:
    defining = _DEFINING_KEYS[section]
    if value is None or canonical_key(path[0]) not in defining:
        raise ValueError(
            f"There is no '{name}' among the {section}. {suggest(name, others)}"
            f" To add one, first set {section}.{name}.{defining[0]}."
        )


def _next_key(holder: Keys | Items, path: list[str], is_name: bool) -> tuple[Any, list[str]]:
    if isinstance(holder, Keys):
        for end in range(len(path), 0, -1):  # a name may itself hold dots
            if (key := holder.find(".".join(path[:end]), is_name)) is not None:
                return key, path[end:]
        return path[0], path[1:]
    if path[0].isdecimal() and int(path[0]) < len(holder) + (len(path) == 1 or not holder):
        return int(path[0]), path[1:]
    names = [str(item.value("name") or "") if isinstance(item, Keys) else "" for item in holder]
    for position, name in enumerate(names):
        if name and fold(name) == fold(path[0]):
            return position, path[1:]
    raise ValueError(
        f"The list has no '{path[0]}'. Its {len(holder)} entries are counted from 0."
        f" {suggest(path[0], filter(None, names))}"
    )


def _store(holder: Keys | Items, key: Any, value: Any, origin: str) -> None:
    if isinstance(holder, Items) and key == len(holder):
        holder.append(value)
        holder.origins.append(origin)
    else:
        holder[key], holder.origins[key] = value, origin
