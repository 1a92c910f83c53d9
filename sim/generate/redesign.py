"""What a designer would change to make a dungeon harder or easier, having watched it played."""

from collections.abc import Callable, Iterator
from copy import deepcopy
from functools import partial

from sim.generate import stocking
from sim.generate.draft import Corridor, Draft, Guard, Room
from sim.generate.draft_trials import Trial
from sim.generate.luck import Luck
from sim.generate.themes import Theme
from sim.scenario.vocabulary import Vocabulary

Change = Callable[[], None]

BRIGHTER = {"dark": "candlelit", "dim": "lamplit", "normal": "torchlit", "moonlit": "torchlit"}
DARKER = {"bright": "lamplit", "normal": "candlelit", "dim": "unlit"}
SHARPER = {"bored": "normal", "busy": "normal", "normal": "alert"}
DULLER = {"alert": "normal", "normal": "bored"}
HARD_DOORS = ("locked", "stuck", "grate")
MOST_AT_A_POST = 3
ROOMS_FOR_A_GUARD = 4  # an easy dungeon is still not an empty one
FRAILEST_AC, FRAILEST_HP = 6, 1


def changed(
    draft: Draft, trial: Trial, harder: bool, count: int, theme: Theme, luck: Luck
) -> Draft:
    """A copy with up to `count` changes. A change that is offered twice is twice as likely."""
    draft = deepcopy(draft)
    for _ in range(count):
        offered = (_harder if harder else _easier)(draft, trial, theme, luck)
        if changes := list(offered):
            luck.pick(changes)()
    return draft


def _harder(draft: Draft, trial: Trial, theme: Theme, luck: Luck) -> Iterator[Change]:
    rooms = [room for room in draft.floor.inside if room in trial.way]
    watched = [guard for guard in draft.everyone if set(guard.rooms) & trial.way]
    for room in rooms:
        if room in stocking.unguarded(draft):
            yield partial(stocking.add_post, draft, room, theme, luck)
    for guard in watched:
        yield from _stepped(guard, "alertness", SHARPER.get(guard.alertness))
        if len(guard.rooms) > 1:
            yield from _stepped(guard, "lantern", True)
        elif guard in draft.guards and guard.count < MOST_AT_A_POST:
            yield from _stepped(guard, "count", guard.count + 1)
        if guard.alertness != "asleep":
            yield from _relit(draft.floor.rooms[luck.pick(guard.rooms)], BRIGHTER)
    if rooms:
        yield partial(stocking.add_patrol, draft, luck.pick(rooms), theme, luck)
        if (room := luck.pick(rooms)) not in [hazard.room for hazard in draft.hazards]:
            yield partial(stocking.add_hazard, draft, room, theme, luck)
    if shut := [way for way in _walked(draft, trial) if way.door == "closed"]:
        yield from _stepped(luck.pick(shut), "door", "locked")


def _easier(draft: Draft, trial: Trial, theme: Theme, luck: Luck) -> Iterator[Change]:
    for guard in draft.everyone:
        yield from list(_soften(draft, guard, trial, theme, luck)) * trial.blame(guard.name)
    for way in _walked(draft, trial):
        if way.door in HARD_DOORS:
            yield from _stepped(way, "door", "closed")
    for hazard in draft.hazards:
        if hazard.room in trial.way and len(draft.hazards) > 1:
            yield partial(draft.hazards.remove, hazard)
    mission = draft.mission
    if mission.minutes > stocking.MINUTES.get(mission.task, (0, 0))[0]:
        yield from _stepped(mission, "minutes", mission.minutes - 1)
    if mission.task == "take_out" and mission.mark:
        blame = trial.blame(mission.mark.name)
        yield from list(_stepped(mission, "ac", max(mission.ac - 2, FRAILEST_AC))) * blame
        yield from list(_stepped(mission, "hp", FRAILEST_HP)) * blame


def _soften(draft: Draft, guard: Guard, trial: Trial, theme: Theme, luck: Luck) -> Iterator[Change]:
    def send_to(room: str) -> None:
        draft.guards.remove(guard)
        add = stocking.add_post if len(guard.rooms) == 1 else stocking.add_patrol
        add(draft, room, theme, luck)

    yield from _stepped(guard, "alertness", DULLER.get(guard.alertness))
    yield from _stepped(guard, "lantern", False)
    yield from _stepped(guard, "count", max(1, guard.count - 1))
    yield from _relit(draft.floor.rooms[luck.pick(guard.rooms)], DARKER)
    if guard is draft.mission.mark:
        return
    if len(guard.rooms) == 1 and guard.alertness == "bored":
        yield from _stepped(guard, "alertness", "dozing")
    if quiet := [room for room in stocking.unguarded(draft) if room not in trial.way]:
        yield partial(send_to, luck.pick(quiet))
    patrols = [one for one in draft.everyone if len(one.rooms) > 1]
    fewest = max(2, len(draft.floor.rooms) // ROOMS_FOR_A_GUARD + 1)
    if len(draft.everyone) > fewest and patrols != [guard]:
        yield partial(draft.guards.remove, guard)


def _walked(draft: Draft, trial: Trial) -> list[Corridor]:
    return [way for way in draft.floor.corridors if {way.start, way.end} <= trial.way]


def _relit(room: Room, steps: dict[str, str]) -> Iterator[Change]:
    (meaning,) = Vocabulary().look_up("light", room.light)
    return _stepped(room, "light", steps.get(meaning))


def _stepped(part: object, key: str, value: object) -> Iterator[Change]:
    """The change, unless there is no such step or it has been taken already."""
    if value is not None and value != getattr(part, key):
        yield partial(setattr, part, key, value)
