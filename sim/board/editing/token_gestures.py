"""Putting guards, goals, lamps and the like on the map, moving them, and laying out rounds."""

from typing import Any, Literal

from sim.board.editing.gesture import Gesture, GridSquare, free_name, new_name
from sim.board.editing.overlooking import move_view
from sim.board.editing.stair_gestures import move_stair
from sim.board.editing.transaction import Transaction
from sim.board.editing.writing_out import write_out
from sim.board.snapshot import Snapshot
from sim.board.things import PROPS, Thing, existing, guard_keys, stops_of, task_of, things_in
from sim.creatures import exact_creature
from sim.errors import FootpadError
from sim.scenario.document import Append, KeyPath, Remove, Set
from sim.scenario.document.tree import tidied

SECTIONS = {"guard": "sentries"} | {kind: section for section, kind in PROPS.items()}


class PlaceToken(Gesture):
    """Places a thing. A start, a goal or an exit is the party's, unless a sneaker is named."""

    do: Literal["place"]
    kind: Literal["guard", "start", "goal", "exit", "lamp", "bell", "hazard"]
    at: GridSquare
    sneaker: str | None = None
    called: str = ""  # what kind of guard it is, as in "goblin"

    def apply(self, change: Transaction) -> None:
        snapshot, place = change.snapshot, self.at.place(change.snapshot)
        holder = existing(snapshot, ("sneakers", self.sneaker)).path if self.sneaker else ()
        if self.kind in ("start", "exit"):
            change.made = (*holder, self.kind)
            change.edit(Set(change.made, place))
        elif self.kind == "goal":
            change.made = (*holder, "goal", len(snapshot.listed(*holder, "goal")))
            change.edit(Append((*holder, "goal"), {"reach": place}))
        else:
            taken = [*(it.name for it in things_in(snapshot).values()), *snapshot.guard_names]
            taken += snapshot.place_names.names
            called = tidied(self.called)
            creature = exact_creature(called) if self.kind == "guard" else None
            if called and not creature:  # such as the innkeeper, of whom there is likely only one
                name = free_name(called, taken)
            else:
                name = new_name(called.lower() or self.kind, taken)
            change.made = change.subject = (SECTIONS[self.kind], name)
            keys = {"at": place} | ({"creature": creature.name} if creature else {})
            change.edit(Set(change.made, keys))


class MoveToken(Gesture):
    """Moves a token: of a guard's round, the first stop, and of a stair, the `end` that is held."""

    do: Literal["move"]
    path: KeyPath
    end: int = 0
    to: GridSquare

    def apply(self, change: Transaction) -> None:
        thing = existing(change.snapshot, self.path)
        if thing.kind == "stair":
            move_stair(change, thing, self.end, self.to)
        elif thing.kind == "overlook":
            move_view(change, thing, self.to.square(change.snapshot))
        else:
            place = self.to.place(change.snapshot)
            write_out(change, thing)
            change.edit(moving(change.snapshot, thing, place))


class AddStop(Gesture):
    do: Literal["stop"]
    path: KeyPath
    at: GridSquare

    def apply(self, change: Transaction) -> None:
        snapshot, place = change.snapshot, self.at.place(change.snapshot)
        guard = existing(snapshot, self.path, "guard")
        change.subject = path = guard.path
        if snapshot.typed(*path, "patrol"):
            change.edit(Append((*path, "patrol"), place))
            return
        stops = [_as_typed(it) for it in stops_of(snapshot, guard.name)]
        post = guard_keys(snapshot, guard.name).get("at")
        change.edit(
            Set((*path, "patrol"), [*(stops or filter(None, [post])), place]),
            *(Remove((*path, key)) for key in ("at", "facing")),
        )


class StandStill(Gesture):
    do: Literal["stand"]
    path: KeyPath

    def apply(self, change: Transaction) -> None:
        guard = existing(change.snapshot, self.path, "guard")
        for stop in stops_of(change.snapshot, guard.name)[:1]:
            _stand_at(change, guard.path, stop["at"])


def moving(snapshot: Snapshot, thing: Thing, place: str) -> Set:
    """The edit that puts a thing in another place."""
    path = thing.path
    stops = stops_of(snapshot, str(path[1])) if path[0] == "sentries" else []
    match thing.kind:
        case "start" | "exit":
            return Set(path, place)
        case "goal":
            return Set((*path, task_of(snapshot.typed(*path)) or "reach"), place)
        case "guard" | "stop" if stops:
            number = int(path[3]) if thing.kind == "stop" else 0
            stops[number] = stops[number] | {"at": place}
            return Set((*path[:2], "patrol"), list(map(_as_typed, stops)))
        case "guard" if thing.is_supplied and "facing" in guard_keys(snapshot, thing.name):
            facing = guard_keys(snapshot, thing.name)["facing"]
            return Set(path, {"facing": facing, **(snapshot.typed(*path) or {}), "at": place})
        case "guard" | "lamp" | "bell" | "hazard" | "landmark":
            return Set((*path, "at"), place)
    raise FootpadError("That stands on no one square, and so cannot be moved to one.")


def remove_stop(change: Transaction, stop: Thing) -> None:
    """Takes a stop out of a round. A guard who is left with one stop stands there."""
    stops = stops_of(change.snapshot, str(stop.path[1]))
    if len(stops) > 2:
        change.edit(Remove(write_out(change, stop)))
    else:
        _stand_at(change, stop.path[:2], stops[int(stop.path[3]) - 1]["at"])
    change.reorders = True


def _stand_at(change: Transaction, guard: KeyPath, place: Any) -> None:
    change.edit(Set((*guard, "at"), place), *(Remove((*guard, it)) for it in ("patrol", "every")))


def _as_typed(stop: dict[str, Any]) -> Any:
    return stop["at"] if list(stop) == ["at"] else stop
