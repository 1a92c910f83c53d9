"""Finds what a gesture did to things that it was not aimed at, so that the page can say so."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator

from sim.board.editing.transaction import Transaction
from sim.board.snapshot import Snapshot
from sim.board.things import Thing, door_of, is_window, things_in
from sim.maps.floorplan import FloorPlan, Link
from sim.phrases import counted, some_of
from sim.rules.door_kinds import DoorKind
from sim.scenario.document import KeyPath
from sim.scenario.vocabulary import door_noun

MOST_NAMED = 5
COUNTED_KINDS = ("door", "corridor", "stair")  # whose names change with their neighbours'
MOVABLE_KINDS = ("guard", "stop", "start", "goal", "exit", "lamp", "bell", "hazard", "landmark")
TOLD_KINDS = (*COUNTED_KINDS, *MOVABLE_KINDS, "room", "overlook")


def side_effects(before: Snapshot, change: Transaction, target: KeyPath | None) -> Iterator[str]:
    """Gives sentences for what else was removed, moved or redrawn."""
    after = change.snapshot
    if change.renamed or not (before.scenario and after.scenario):
        return
    was, now = (_told(it) for it in (before, after))
    others = [it for it in was if not _belongs_to(it, target)]
    labels = {it: _label(before, it) for it in others}
    spots_now = {(it.kind, _positions(after, it)) for it in now}
    displaced = [it for it in others if (it.kind, _positions(before, it)) not in spots_now]

    lost = Counter(labels.values()) - Counter(_label(after, it) for it in now)
    guards_lost = [it.path for it in others if it.kind == "guard" and it.name in lost]
    for stop in (it for it in others if it.path[:2] in guards_lost and it.kind == "stop"):
        del lost[stop.name]  # which goes without saying
    nouns = {labels[it] for it in others if it.kind in COUNTED_KINDS}
    if change.moves_others:
        del lost["doorway"]  # a map file's has become a corridor
    if names := [_several(number, it) if it in nouns else it for it, number in lost.items()]:
        yield f"That also removed {some_of(names, MOST_NAMED)}."

    moved = [
        it.name
        for it in displaced
        if it.kind in MOVABLE_KINDS and it.name not in lost and it.path[:2] not in guards_lost
        if not it.guards  # the lamp of a post goes with its guard
    ]
    if moved and not change.moves_others:
        yield f"That also moved {some_of(list(dict.fromkeys(moved)), MOST_NAMED)}."
    yield from _changes_to_the_file(before, after, target)


def _several(number: int, noun: str) -> str:
    return f"a {noun}" if number == 1 else counted(number, noun)


def _changes_to_the_file(
    before: Snapshot, after: Snapshot, target: KeyPath | None
) -> Iterator[str]:
    """Tells what became of a map file's own walls, and of the ways into its room."""
    room = things_in(before).get(target or ())
    if not (room and room.kind in ("room", "corridor") and room.is_supplied and room.squares):
        return
    level = before.index.plan.squares[room.squares[0]].level
    had_walls, has_walls = (it.index.plan.levels[level].walls for it in (before, after))
    if room.name not in after.index.areas:
        if has_walls:
            yield f"The map's own walls are still drawn, but {room.name} is now solid rock."
        return
    if had_walls and not has_walls:
        yield "All the walls of this level are now drawn along the grid."
    if _width_of_ways(after, room.name) < _width_of_ways(before, room.name):
        yield f"The ways into {room.name} are now narrower."


def _width_of_ways(snapshot: Snapshot, room: str) -> int:
    """Counts the sides of squares by which a room can be left."""
    plan, area = snapshot.index.plan, snapshot.index.areas[room]
    return width_of(
        plan, (it for it in plan.links if sum(plan.squares[end].area == area for end in it) == 1)
    )


def width_of(plan: FloorPlan, links: Iterable[Link]) -> int:
    """Counts the steps that go straight across the side of a square."""
    return sum(math.dist(*(plan.squares[it].cell for it in link)) == 1 for link in links)


def _told(snapshot: Snapshot) -> list[Thing]:
    """The things worth a word. A round's first stop is where its guard is."""
    things = things_in(snapshot).values()
    return [it for it in things if it.kind in TOLD_KINDS and it.path[2:] != ("patrol", 0)]


def _belongs_to(thing: Thing, target: KeyPath | None) -> bool:
    """Whether it is the target, a part of it, or on the same round."""
    return bool(target) and (
        thing.path[: len(target or ())] == target
        or (thing.path[0] == "sentries" and thing.path[:2] == (target or ())[:2])
    )


def _label(snapshot: Snapshot, thing: Thing) -> str:
    if thing.kind == "door" and thing.squares:
        door = door_of(snapshot, thing)
        if door.is_a_gap or door.kind == DoorKind.FENCE:
            return door_noun(door.kind)
        return "window" if is_window(door) else "door"
    return thing.kind if thing.kind in COUNTED_KINDS else thing.name


def _positions(snapshot: Snapshot, thing: Thing) -> frozenset[tuple[str, int, int]]:
    squares = (snapshot.index.plan.squares[it] for it in thing.squares)
    return frozenset((snapshot.levels[it.level], it.x, it.y) for it in squares)
