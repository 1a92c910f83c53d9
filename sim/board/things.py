"""The index of all that the page can select. Each thing goes by its keys: ("sentries", "cook")."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any, Literal, NamedTuple

from sim.board.snapshot import Snapshot
from sim.errors import FootpadError
from sim.maps.floorplan import Door, FloorPlan
from sim.phrases import word_for
from sim.rules.door_kinds import DoorKind
from sim.scenario.document import KeyPath
from sim.scenario.keys.maps import DoorKeys
from sim.scenario.keys.orders import TASKS
from sim.scenario.places import START
from sim.scenario.scenario import Scenario
from sim.scenario.vocabulary import door_noun, fold

Kind = Literal[
    "guard", "stop", "sneaker", "start", "goal", "exit", "lamp", "bell", "hazard", "room",
    "corridor", "door", "stair", "landmark", "overlook", "patch", "level", "orders", "settings",
    "house rules", "gear", "word",
]  # fmt: skip

PROPS: dict[str, Kind] = {"lights": "lamp", "alarms": "bell", "hazards": "hazard"}
DEFINED: dict[str, Kind] = {"traits": "gear", "words": "word"}
NAMED_BY_KEY = ("guard", "sneaker", "room", "lamp", "bell", "hazard", "level", "gear", "word")
DOOR_KEYS = [field.alias or name for name, field in DoorKeys.model_fields.items()]
ORDERS, SETTINGS, HOUSE_RULES = ("orders",), ("settings",), ("house_rules",)


class Thing(NamedTuple):
    kind: Kind
    path: KeyPath
    name: str
    holder: KeyPath  # where its form's keys are
    squares: tuple[int, ...] = ()  # where it is drawn; a stair has one at each end
    is_supplied: bool = False  # by a map file or by Footpad, so that the text does not have it
    guards: tuple[str, ...] = ()  # whose post it lights, and so goes with


@lru_cache(maxsize=4)
def things_in(snapshot: Snapshot) -> dict[KeyPath, Thing]:
    """Lists them by path. One that has a mistake in it is there too, though it has no square."""
    found = [*_settings(snapshot), *_party(snapshot), *_guards(snapshot), *_props(snapshot)]
    found += _typed_map(snapshot)
    if snapshot.scenario:
        found += _built_map(snapshot, snapshot.scenario.dungeon.plan)
    return {thing.path: thing for thing in found}


def existing(snapshot: Snapshot, path: KeyPath, *kinds: Kind) -> Thing:
    """Finds a thing. Raises FootpadError if it has gone, or is of none of the given kinds."""
    thing = things_in(snapshot).get(path)
    if thing is None:
        raise FootpadError("That is no longer in the dungeon.")
    if kinds and thing.kind not in kinds:
        raise FootpadError(f"That can be done only to a {' or a '.join(kinds)}.")
    return thing


def owner_of(snapshot: Snapshot, path: KeyPath) -> KeyPath | None:
    """Finds the thing whose form has a key, such as one that a problem is about."""
    things = things_in(snapshot)
    for length in range(len(path), 0, -1):
        if path[:length] in things:
            return path[:length]
    if path[:1] in (("start",), ("exit",), ("goal",), ("route",)):
        return ORDERS
    return SETTINGS if path and path != ("rooms",) else None


def door_of(snapshot: Snapshot, thing: Thing) -> Door:
    return next(door for door in snapshot.index.plan.doors if door.name == thing.name)


def is_window(door: Door) -> bool:
    return door.is_window or door.kind == DoorKind.WINDOW


def door_words(door: Door) -> str:
    """Words a door's kind as its key takes it, as in "locked" or "shut window"."""
    if door.is_window:
        return door_noun(door.kind, is_window=True)
    is_plain = door.kind != DoorKind.SECRET or door.once_found == DoorKind.CLOSED
    return word_for(door.kind) if is_plain else f"secret, {word_for(door.once_found)}"


def door_keys(snapshot: Snapshot, door: Door, *entries: KeyPath) -> dict[str, Any]:
    """The keys that would make the same door somewhere else. Its entries' own wording is kept."""
    plain = Door("", DoorKind.OPEN, ())
    built = {it: getattr(door, it) for it in DOOR_KEYS[1:] if it in Door._fields}
    keys = {"door": door_words(door)} | {
        k: it for k, it in built.items() if it != getattr(plain, k)
    }
    for typed in (snapshot.typed(*entry) or {} for entry in entries):
        keys |= {key: typed[key] for key in DOOR_KEYS if key in typed}
    return keys


def task_of(goal: Any) -> str | None:
    return next((task for task in TASKS if isinstance(goal, dict) and task in goal), None)


def guard_keys(snapshot: Snapshot, name: str) -> dict[str, Any]:
    """The keys that a guard has: those that are typed, over any that its garrison gives it."""
    typed = snapshot.typed("sentries", name)
    own = typed if isinstance(typed, dict) else {}
    posted = snapshot.scenario.garrison.get(name, {}) if snapshot.scenario else {}
    moved = ("at", "patrol", "facing") if own.keys() & {"at", "patrol"} else ()
    return {key: value for key, value in posted.items() if key not in moved} | own


def stops_of(snapshot: Snapshot, name: str) -> list[dict[str, Any]]:
    """The stops of a guard's round, each with its `at` and any `wait`."""
    stops = guard_keys(snapshot, name).get("patrol")
    listed = stops if isinstance(stops, list) else []
    return [it if isinstance(it, dict) and "at" in it else {"at": it} for it in listed]


def _at(snapshot: Snapshot, place: Any) -> tuple[int, ...]:
    square = snapshot.square_of(place)
    return () if square is None else (square,)


def _settings(snapshot: Snapshot) -> Iterator[Thing]:
    yield Thing("orders", ORDERS, "Orders", ())
    yield Thing("settings", SETTINGS, "Name and rules", ())
    yield Thing("house rules", HOUSE_RULES, "House rules", HOUSE_RULES)
    for section, kind in DEFINED.items():
        for name in snapshot.names_under(section):
            yield Thing(kind, (section, name), name, (section, name))
    for name in snapshot.levels:
        path = ("levels", name)
        yield Thing("level", path, name, path, is_supplied=snapshot.typed(*path) is None)


def _party(snapshot: Snapshot) -> Iterator[Thing]:
    scenario = snapshot.scenario
    yield from _mission(snapshot, ())
    if scenario:
        yield from _assumed_mission(snapshot, scenario)
    for name in scenario.spec.sneakers if scenario else snapshot.names_under("sneakers"):
        yield Thing("sneaker", ("sneakers", name), name, ("sneakers", name))
        yield from _mission(snapshot, ("sneakers", name))


def _mission(snapshot: Snapshot, holder: KeyPath) -> Iterator[Thing]:
    """The start, goals and exit of the party, or of one sneaker."""
    whose = f"{holder[1]}'s" if holder else "the"
    marks: tuple[Kind, ...] = ("start", "exit")
    for key in marks:
        if (place := snapshot.typed(*holder, key)) and fold(str(place)) != START:
            yield Thing(key, (*holder, key), f"{whose} {key}", holder, _at(snapshot, place))
    goals = snapshot.listed(*holder, "goal")
    for number, goal in enumerate(goals):
        path, task = (*holder, "goal", number), task_of(goal)
        is_on_a_guard = task and goal[task] in snapshot.guard_names
        squares = _at(snapshot, goal[task]) if task and not is_on_a_guard else ()
        yield Thing("goal", path, f"{whose} goal", path, squares)


def _assumed_mission(snapshot: Snapshot, scenario: Scenario) -> Iterator[Thing]:
    spec = scenario.spec
    if spec.start and not snapshot.typed("start"):
        yield Thing("start", ("start",), "the start", (), _at(snapshot, str(spec.start)), True)
    if spec.goal and not snapshot.typed("goal"):
        squares = _at(snapshot, str(spec.goal[0].reach))
        yield Thing("goal", ("goal", 0), "the goal", ("goal", 0), squares, True)


def _guards(snapshot: Snapshot) -> Iterator[Thing]:
    posted = snapshot.scenario.garrison if snapshot.scenario else {}
    for name in snapshot.guard_names:
        keys, stops, path = guard_keys(snapshot, name), stops_of(snapshot, name), ("sentries", name)
        if keys.get("count") == "0" and name in posted:  # which is how one is dismissed
            continue
        post = stops[0]["at"] if stops else keys.get("at")
        yield Thing("guard", path, name, path, _at(snapshot, post), name in posted)
        for number, stop in enumerate(stops):
            own = (*path, "patrol", number)
            yield Thing("stop", own, f"a stop of {name}'s round", own, _at(snapshot, stop["at"]))


def _props(snapshot: Snapshot) -> Iterator[Thing]:
    if snapshot.scenario:
        yield from _built_lamps(snapshot.scenario)
    for section, kind in PROPS.items():
        for name in snapshot.names_under(section):
            path = (section, name)
            yield Thing(kind, path, name, path, _at(snapshot, snapshot.typed(*path, "at")))


def _built_lamps(scenario: Scenario) -> Iterator[Thing]:
    """The lamps of the map, and those that Footpad hangs at posts. Typed ones are given again."""
    fixed = set(scenario.dungeon.plan.lamps)
    for lamp in scenario.plan.lamps:
        posted = () if lamp in fixed else scenario.sentries
        guards = tuple(dict.fromkeys(it.group for it in posted if it.stops == (lamp.square,)))
        path = ("lights", lamp.name)
        yield Thing("lamp", path, lamp.name, path, (lamp.square,), True, guards)


def _typed_map(snapshot: Snapshot) -> Iterator[Thing]:
    """The entries of the map as they are typed. Those that have been built are given again."""
    named: dict[str, Kind] = {"rooms": "room", "doors": "door"}
    faulty = {problem.path[:2] for problem in snapshot.build.all_problems}
    for section, kind in named.items():
        for path in ((section, name) for name in snapshot.names_under(section)):
            if path in faulty or snapshot.scenario is None:
                yield Thing(kind, path, path[1], path)
    listed: dict[str, Kind] = {"corridors": "corridor", "patches": "patch"}
    for section, kind in listed.items():
        for number in range(len(snapshot.listed(section))):
            yield Thing(kind, (section, number), f"{kind} {number + 1}", (section, number))


def _built_map(snapshot: Snapshot, plan: FloorPlan) -> Iterator[Thing]:
    origins = snapshot.origins
    for area in plan.areas:
        path = origins.area(area.name)
        if path[0] == "corridors":
            yield Thing("corridor", path, area.name, path, (area.middle,))
        else:
            is_supplied = not origins.is_typed_room(area.name)
            yield Thing("room", path, area.name, path, (area.middle,), is_supplied)
        if area.overlooks:
            name = f"the view from {area.name}"
            yield Thing("overlook", (*path, "overlooks"), name, path, (area.middle,))

    stairs: dict[KeyPath, tuple[int, ...]] = {}
    for link in plan.stairways:
        path = origins.stairway(link)
        stairs[path] = stairs.get(path, ()) + link
    names = {origins.corridor(door.name): door.name for door in plan.doors}
    for path, ends in stairs.items():
        yield Thing("stair", path, names.get(path, "stairs"), path, ends, path[0] != "corridors")
    ends_of_stairs = {it for path, own in stairs.items() if path[0] != "corridors" for it in own}
    for name, square in plan.stairs:
        if square not in ends_of_stairs:
            yield Thing("landmark", ("signs", name), name, ("signs", name), (square,), True)

    for door in plan.doors:
        entry, holder = origins.corridor(door.name), origins.door(door.name)
        if entry is None:
            yield Thing("door", holder, door.name, holder, door.links[0], is_supplied=True)
        elif entry not in stairs and door.name not in snapshot.index.areas:
            yield Thing("door", entry, door.name, holder, door.links[0])
        elif not door.is_a_gap:
            yield Thing("door", (*entry, "door"), door.name, holder, door.links[0])
