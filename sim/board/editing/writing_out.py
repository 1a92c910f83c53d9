"""Writes into the text what a map file, a name or Footpad supplied, so that it can be edited.

Each function leaves the dungeon playing just as it did.
"""

from typing import Any

from sim.board.editing.gesture import new_name
from sim.board.editing.references import exact_place, unnaming
from sim.board.editing.transaction import Transaction
from sim.board.snapshot import Snapshot
from sim.board.things import Thing, guard_keys, things_in
from sim.scenario.document import Append, Edit, KeyPath, Keys, Remove, Set, expected_at
from sim.scenario.document.expected import SCENARIO
from sim.scenario.document.shorthand import plain_data, typed_places


def write_out(change: Transaction, thing: Thing) -> KeyPath:
    """Gives a thing an entry of its own, if it needs one, and returns its path from then on."""
    snapshot = change.snapshot
    if thing.kind == "stop" and not snapshot.typed(*thing.path[:3]):
        change.edit(Set(thing.path[:3], guard_keys(snapshot, str(thing.path[1]))["patrol"]))
    elif thing.kind == "level":
        write_out_levels(change)
    elif thing.is_supplied and thing.kind == "goal":
        write_out_goal(change)
    elif thing.is_supplied and thing.kind == "lamp":
        change.edit(*_without_lamp(thing), Set(thing.path, _lamp_keys(snapshot, thing)))
    elif thing.kind == "landmark":  # a corridor that ends at a sign does not move with it
        ends = (it for it in unnaming(snapshot, [thing.name]) if it.path[0] == "corridors")
        change.edit(*ends)
    elif thing.is_supplied and thing.kind == "stair":
        foot, head = (str(exact_place(snapshot, it)) for it in thing.squares)
        keys = {"name": new_name("stairs", snapshot.place_names.names), "from": foot, "to": head}
        change.edit(*leaving_out(snapshot, thing), Append(("corridors",), keys))
        change.made = ("corridors", len(snapshot.listed("corridors")))
        return change.made
    return thing.path


def write_out_goal(change: Transaction) -> None:
    """Types in the goal that Footpad assumed."""
    (square,) = things_in(change.snapshot)["goal", 0].squares
    change.edit(Set(("goal",), str(change.snapshot.index.place_of(square))))


def write_out_levels(change: Transaction) -> None:
    """Names them all under `levels`, as has to be done before any one of them can be."""
    if not change.snapshot.names_under("levels"):
        change.edit(*(Set(("levels", name), {}) for name in change.snapshot.levels))


def write_out_garrison(change: Transaction) -> None:
    """Lists the guards that Footpad or the map file posted, so that they stay as they are."""
    snapshot, edits = change.snapshot, list[Edit]()
    for name in snapshot.scenario.garrison if snapshot.scenario else ():
        path = ("sentries", name)
        is_there = path in things_in(snapshot)
        edits.append(Set(path, guard_keys(snapshot, name)) if is_there else Remove(path))
    change.edit(*edits, Set(("garrison",), "none"))
    _put_first(change, list(snapshot.scenario.garrison if snapshot.scenario else ()))
    change.notes.append("The automatic guards are now listed by name, so they stay where they are.")


def _put_first(change: Transaction, guards: list[str]) -> None:
    """Lists these guards before the others, as a garrison was, so that all keep their letters."""
    document = change.snapshot.document
    data = document.typed()
    if isinstance(listed := data.value("sentries"), Keys):
        entries = {it: listed[it] for it in guards if it in listed} | listed
        if list(entries) != list(listed):
            listed.clear()
            listed.update(entries)
            others = document.edited(*(Remove(("sentries", it)) for it in guards))
            change.snapshot = change.snapshot.with_document(others.saying(data))


def write_out_implied(change: Transaction, before: Snapshot, old: KeyPath, new: KeyPath) -> None:
    """Types in what an entry implied before its name or its wording changed, and no longer does."""
    was, now = _in_full(before, old), _in_full(change.snapshot, new)
    if old[0] == "sentries":
        was["creature"] = _creature_of(before, str(old[1]))
        now["creature"] = _creature_of(change.snapshot, str(new[1]))
    typed = before.typed(*old) or {}
    lost = [key for key in was if now.get(key) is None and typed.get(key) is None]
    change.edit(*(Set((*new, key), was[key]) for key in lost if was[key] is not None))


def leaving_out(snapshot: Snapshot, thing: Thing) -> list[Edit]:
    """The edits that take off the map a lamp, a sign or stairs that were supplied."""
    plan, names = snapshot.index.plan, [str(thing.path[1])]
    if thing.kind == "lamp":
        return [*unnaming(snapshot, names), *_without_lamp(thing)]
    if thing.kind == "stair":
        on_file, ends = snapshot.plan_with_rock, {plan.squares[it].position for it in thing.squares}
        if all({on_file.squares[it].position for it in link} != ends for link in on_file.stairways):
            names = []  # it was assumed from the signs at its ends
        names += [it.name for it in plan.stairs if it.square in thing.squares]
    edits: list[Edit] = [Remove(("signs", name)) for name in names]
    return [*unnaming(snapshot, names), *edits, *(Append(("leave_out",), it) for it in names)]


def _without_lamp(lamp: Thing) -> list[Edit]:
    unlit: list[Edit] = [Set(("sentries", name, "post_lamp"), False) for name in lamp.guards]
    return unlit or [Append(("leave_out",), lamp.name)]


def _lamp_keys(snapshot: Snapshot, thing: Thing) -> dict[str, str]:
    lamp = next(it for it in snapshot.index.plan.lamps if it.name == thing.name)
    keys = {"at": str(snapshot.index.place_of(lamp.square)), "range": snapshot.length(lamp.feet)}
    if lamp.bright_feet not in (None, lamp.feet / 2):
        keys["bright"] = snapshot.length(lamp.bright_feet or 0)
    return keys | ({"through_walls": "yes"} if lamp.through_walls else {})


def _creature_of(snapshot: Snapshot, guard: str) -> str | None:
    sentries = snapshot.scenario.sentries if snapshot.scenario else []
    return next((it.creature.name for it in sentries if it.group == guard and it.creature), None)


def _in_full(snapshot: Snapshot, path: KeyPath) -> dict[str, Any]:
    data = snapshot.build.data
    entry = plain_data(data, SCENARIO, typed_places(data))
    try:
        for part in path:
            entry = entry[part]
    except (LookupError, TypeError):
        return {}
    return entry if isinstance(entry, dict) and expected_at(path).is_group else {}
