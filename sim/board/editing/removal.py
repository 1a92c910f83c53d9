"""Removing a thing, with whatever could not be there without it."""

from typing import Literal

from sim.board.editing.gesture import Effect, Gesture, existing
from sim.board.editing.moorings import casting_off, moorings_in
from sim.board.editing.refitting import with_branches
from sim.board.edition import Edition
from sim.board.salvage import last_first
from sim.board.showing.chart import is_typed_room
from sim.board.things import area_path
from sim.errors import FootpadError
from sim.scenario.document import Edit, Remove, Set
from sim.scenario.document.edits import KeyPath


class TakeAway(Gesture):
    do: Literal["remove"]
    path: KeyPath

    def effect(self, edition: Edition) -> Effect:
        kind, path = existing(edition, self.path).kind, self.path
        if reason := why_it_stays(edition, kind, path):
            raise FootpadError(reason)
        if kind == "door":
            return Effect([Set((*path, "door"), "wall")])
        if kind == "guard" and _is_supplied(edition, path):
            return Effect([Set((*path, "count"), 0)])
        if kind == "goal" and len(edition.listed(*path[:-1])) == 1:
            return Effect([Remove(path[:-1])])
        if kind in ("room", "corridor") and edition.plan:
            return Effect(_with_its_contents(edition, kind, path))
        return Effect([Remove(path)])


def why_it_stays(edition: Edition, kind: str, path: KeyPath) -> str | None:
    if kind == "sneaker" and len(path) == 2 and len(edition.names_under("sneakers")) < 2:
        return "The party needs at least one sneaker."
    if kind == "level" and edition.plan:
        if any(edition.levels[square.level] == path[1] for square in edition.plan.squares):
            return "Remove this level's rooms first."
    if kind in ("orders", "settings", "house rules", "goal", "level"):
        if edition.typed(*path) is None or kind == "house rules":
            return "That cannot be removed, only changed."
    return None


def _is_supplied(edition: Edition, path: KeyPath) -> bool:
    """Whether the garrison or the map file would bring a guard back, were its entry removed."""
    without = edition.edited(Remove(path)).drawn
    return without is not None and path[1] in without.spec.sentries


def _with_its_contents(edition: Edition, kind: str, path: KeyPath) -> list[Edit]:
    plan = edition.index.plan
    gone = with_branches(edition, {path})
    areas = {n for n, area in enumerate(plan.areas) if area_path(edition, area.name) in gone}
    doors = (door.name for door in plan.doors if edition.corridor_path(door.name) in gone)
    gone |= {("doors", name) for name in doors} | casting_off(edition, moorings_in(edition, areas))
    edits: list[Edit] = [Remove(it) for it in last_first(gone)]
    if kind == "room" and str(path[1]) in edition.index.areas:
        if not is_typed_room(edition, str(path[1])):
            edits.append(Set((*path, "rock"), True))
    return edits
