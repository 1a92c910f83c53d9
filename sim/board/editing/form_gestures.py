"""Filling in a field of a form."""

from collections.abc import Callable, Sequence
from typing import Any, Literal

from sim.board.editing.gesture import Gesture
from sim.board.editing.map_file_names import names_on_file, prefixes_replaced, rename_room
from sim.board.editing.own_words import word_replaced
from sim.board.editing.room_gestures import cells_of, resized
from sim.board.editing.transaction import Transaction
from sim.board.editing.writing_out import write_out, write_out_garrison, write_out_implied
from sim.board.field_text import read_field
from sim.board.snapshot import Snapshot
from sim.board.things import NAMED_BY_KEY, Thing, existing, task_of, things_in
from sim.errors import FootpadError
from sim.limits import MAX_SQUARES
from sim.maps.boxes import Box
from sim.scenario import units
from sim.scenario.document import Edit, KeyPath, Remove, Rename, Set
from sim.scenario.document.tree import tidied

USUAL_WAIT = 5  # minutes
TASKS_ON_GUARDS = ("tail", "take_out", "watch", "distract")
# As "thief 3" does a level, "creaky door" a noise, and "moonlit" the open air.
WORDS_THAT_IMPLY = ("class", "door", "light", "terrain")
RIVAL_KEYS = {"at": "patrol", "door": "climbable", "length": "path"}
# What else has to change with a name, beside the references to it.
_FOLLOWING: dict[str, Callable[[Snapshot, str, str], Sequence[Edit]]] = {
    "word": word_replaced,
    "level": prefixes_replaced,
}


class SetField(Gesture):
    """Sets a key, which may be dotted, as in "on_duty.until". An empty value removes it."""

    do: Literal["set"]
    path: KeyPath
    key: str
    value: str

    def apply(self, change: Transaction) -> None:
        thing = existing(change.snapshot, self.path)
        thing = existing(change.snapshot, write_out(change, thing))
        before, holder = change.snapshot, thing.holder
        if self.key == "name" and thing.kind != "goal" and holder:
            _rename(change, thing, tidied(self.value))
            return
        path = holder if thing.kind == "word" else (*holder, *self.key.split("."))
        change.subject = holder or path
        change.reposts_garrison = change.moves_others = path == ("garrison",)
        if (thing.kind, self.key) == ("goal", "task"):
            change.edit(_with_task(before, holder, self.value))
        elif thing.kind == "word" and not self.value.strip():
            raise FootpadError("Say what it means, as in: dark, noisy.")
        elif (value := read_field(path, self.value, before.units)) is None:
            change.edit(Remove(path))
            if "." in self.key and change.snapshot.typed(*path[:-1]) == {}:
                change.edit(Remove(path[:-1]))
        elif (thing.kind, self.key) == ("room", "size") and thing.squares:
            change.edit(*_sized(before, thing.name, value))
        else:
            rivals = [RIVAL_KEYS[self.key]] if self.key in RIVAL_KEYS else []
            change.edit(Set(path, value), *(Remove((*holder, it)) for it in rivals))
        if self.key in WORDS_THAT_IMPLY and self.value and holder:
            write_out_implied(change, before, holder, holder)


def _rename(change: Transaction, thing: Thing, name: str) -> None:
    if thing.kind not in NAMED_BY_KEY:
        entry = thing.path[:2]
        # One that is called after its ends may be referred to by that name.
        change.edit(
            Set((*entry, "name"), thing.name), Rename(entry, name, names_on_file(change.snapshot))
        )
        change.renamed = thing.path, thing.path
        return
    if thing.kind == "guard" and thing.is_supplied:
        write_out_garrison(change)
    before, new = change.snapshot, (thing.path[0], name)
    if thing.kind == "room" and thing.is_supplied:
        rename_room(change, thing, name)
    else:
        following = _FOLLOWING.get(thing.kind)
        uses = following(before, thing.name, name) if following and name else ()
        change.edit(*uses, Rename(thing.path, name, names_on_file(before)))
    change.subject, change.renamed = new, (thing.path, new)
    write_out_implied(change, before, thing.path, new)


def _with_task(snapshot: Snapshot, path: KeyPath, words: str) -> Edit:
    """The edit that gives a goal another task, and a target that suits it."""
    goal, task = snapshot.typed(*path), words.replace(" ", "_") or "reach"
    if task == task_of(goal):
        return Set(path, goal)
    target: Any = goal.get(task_of(goal)) if isinstance(goal, dict) else None
    things = things_in(snapshot).values()
    guards = {it.name: it.squares[0] for it in things if it.kind == "guard" and it.squares}
    if task == "get_out":
        target = True
    elif task == "disable":
        if not (bells := snapshot.names_under("alarms")):
            raise FootpadError("That is done to a bell, and there is none yet.")
        target = bells[0]
    elif task == "take_key":
        if not (holders := [door.key for door in snapshot.index.plan.doors if door.key]):
            raise FootpadError("No door has a key yet. Select a locked one, and say who has it.")
        target = holders[0]
    elif task in TASKS_ON_GUARDS and target not in guards:
        if not guards:
            raise FootpadError("That is done to a guard, and there is none yet.")
        target = next(iter(guards))
    elif task not in TASKS_ON_GUARDS and snapshot.square_of(target) is None:
        square = guards.get(str(target), snapshot.index.plan.areas[-1].middle)
        target = str(snapshot.index.place_of(square))
    return Set(path, {task: target, "minutes": USUAL_WAIT} if task == "wait" else {task: target})


def _sized(snapshot: Snapshot, room: str, text: str) -> list[Edit]:
    try:
        width, height = (max(it.squares(snapshot.square_feet), 1) for it in units.size(text))
    except ValueError as error:
        raise FootpadError(str(error)) from None
    if width * height > MAX_SQUARES:
        raise FootpadError(f"That is past the limit of {MAX_SQUARES:,} squares.")
    was = Box.around(cells_of(snapshot, room))
    if (width, height) == (was.width, was.height):
        return []
    return resized(snapshot, room, set(Box.at(was.corners()[0], (width, height)).cells()))
