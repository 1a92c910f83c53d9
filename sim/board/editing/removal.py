"""Removing a thing, with whatever could not be there without it."""

from typing import Literal

from sim.board.editing.gesture import Gesture
from sim.board.editing.overlooking import remove_view
from sim.board.editing.own_words import references_to_gear, word_replaced
from sim.board.editing.references import dependants, references_to_areas, unnaming
from sim.board.editing.refitting import with_branches
from sim.board.editing.token_gestures import remove_stop
from sim.board.editing.transaction import Transaction, removals
from sim.board.editing.writing_out import leaving_out
from sim.board.snapshot import Snapshot
from sim.board.things import DOOR_KEYS, Thing, door_of, existing, is_window, things_in
from sim.errors import FootpadError
from sim.phrases import some_of
from sim.scenario.document import KeyPath, Remove, Set
from sim.scenario.places import START


class RemoveThing(Gesture):
    do: Literal["remove"]
    path: KeyPath

    def apply(self, change: Transaction) -> None:
        snapshot, path = change.snapshot, self.path
        thing = existing(snapshot, path)
        if reason := why_it_stays(snapshot, thing):
            raise FootpadError(reason)
        match thing.kind:
            case "stop":
                remove_stop(change, thing)
            case "door" if thing.squares:
                remove_door(change, thing)
            case "lamp" | "stair" | "landmark" if thing.is_supplied:
                change.edit(*leaving_out(snapshot, thing))
            case "room" | "corridor" | "stair" if thing.squares:
                _remove_floor(change, thing)
            case "lamp" if thing.squares:
                change.edit(*unnaming(snapshot, [thing.name]), Remove(path))
            case "overlook":
                remove_view(change, thing)
            case "gear":
                pieces = references_to_gear(snapshot, thing.name)
                change.edit(*removals([path, *pieces]))
                if bearers := [str(it[1]) for it in pieces]:
                    change.notes.append(f"That also took it from {some_of(bearers)}.")
            case "word":
                change.edit(*(uses := word_replaced(snapshot, thing.name)), Remove(path))
                if uses:
                    change.notes.append("What it meant is now written wherever it was used.")
            case "start" if len(path) == 1:
                change.edit(Remove(path))
                change.notes.append("The party has to start somewhere, so Footpad assumes a start.")
            case "exit" if len(path) == 1:
                change.edit(Set(path, START))
                change.notes.append("The party now leaves by the way that it came in.")
            case _:
                _remove_with_dependants(change, set(), [path])
        if thing.kind == "goal" and (assumed := things_in(change.snapshot).get(("goal", 0))):
            if assumed.is_supplied:
                change.notes.append("That was the last goal, so Footpad assumes one for now.")


def why_it_stays(snapshot: Snapshot, thing: Thing) -> str | None:
    """Gives the reason that a thing cannot be removed, or None if it can be."""
    match thing.kind:
        case "sneaker" if sum(it.kind == "sneaker" for it in things_in(snapshot).values()) < 2:
            return "The party needs at least one sneaker."
        case "level" if snapshot.plan and any(
            snapshot.levels[square.level] == thing.name for square in snapshot.plan.squares
        ):
            return "Remove this level's rooms first."
        case "start" if thing.is_supplied:
            return "The party has to start somewhere, so this cannot be removed. Drag it instead."
        case "goal" if thing.is_supplied:
            return "The party needs a goal, so this cannot be removed. Drag it, or place another."
        case "level" if thing.is_supplied:
            return "The dungeon needs a level."
        case "orders" | "settings" | "house rules":
            return "That cannot be removed, only changed."
    return None


def remove_door(change: Transaction, door: Thing) -> None:
    """Removes a door, which leaves a corridor open and a wall whole."""
    snapshot, overruled = change.snapshot, Remove(("doors", door.name))
    entry = things_in(snapshot)[door.path[:2]]
    if entry.kind == "stair" and is_window(door_of(snapshot, door)):  # and the climb up to it
        _remove_floor(change, entry)
    elif entry != door:
        change.edit(overruled, *(Remove((*door.path[:2], key)) for key in DOOR_KEYS))
    elif door.is_supplied:
        change.edit(*unnaming(snapshot, [door.name]), Set(door.holder, "wall"))
    else:
        change.edit(*unnaming(snapshot, [door.name]), overruled, Remove(door.path))


def _remove_floor(change: Transaction, thing: Thing) -> None:
    snapshot = change.snapshot
    plan, origins = snapshot.index.plan, snapshot.origins
    gone = with_branches(snapshot, {thing.path})
    areas = {number for number, area in enumerate(plan.areas) if origins.area(area.name) in gone}
    doors = [door.name for door in plan.doors if origins.corridor(door.name) in gone]
    standing = [it.path for it in references_to_areas(snapshot, areas)]
    change.edit(*(it for it in unnaming(snapshot, doors) if it.path not in standing))
    _remove_with_dependants(change, gone | {("doors", name) for name in doors}, standing, snapshot)
    if thing.is_supplied:
        was = snapshot.typed(*thing.path, "was")
        change.edit(Set(("rooms", was or thing.name, "rock"), True))


def _remove_with_dependants(
    change: Transaction, gone: set[KeyPath], keys: list[KeyPath], before: Snapshot | None = None
) -> None:
    snapshot = before or change.snapshot
    needing, things = dependants(snapshot, keys), things_in(snapshot)
    posted = [it for it in needing if it[0] == "sentries" and it in things]
    dismissed = [Set(it, {"count": 0}) for it in posted if things[it].is_supplied]
    change.edit(*removals(gone | needing), *dismissed)
    holders = {it[:-1] for it in needing if it[-1] == "key"} - gone
    doors = [it.name for it in things.values() if it.kind == "door" and it.holder in holders]
    if doors:
        change.notes.append(f"Nobody has the key to {some_of(doors)} now.")
