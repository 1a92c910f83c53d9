"""How far the odds hang on the walls that the layout chose for doors.

Each other layout is the same scenario with one `side` typed in, so every figure can be checked.
"""

from collections.abc import Iterator
from typing import Any, NamedTuple

from sim.analysis.trials import Budget, SetArguments, Trials
from sim.analysis.walks import rooms_planned
from sim.maps.boxes import COMPASS
from sim.phrases import listed, percent
from sim.scenario.document import Set, set_argument
from sim.scenario.scenario import Scenario

WORTH_SAYING = 0.05  # the least gap between two layouts' chances of clean
MOST_ROOMS = 100  # with more, laying them all out again takes too long
ROOMS_TO_LAY = 120  # over all the layouts that are tried
MOST_DOORS = 6
LOOK = Budget(share=0.6, least_runs=500, most_runs=2_000)
CONFIRM = Budget(share=0.4, least_runs=2_000, most_runs=10_000)


class DoorSide(NamedTuple):
    corridor: str = ""  # none for the layout as it stands
    side: str = ""
    overrides: SetArguments = ()


class LayoutRange(NamedTuple):
    """The chances of clean, over the layouts that were tried."""

    lowest: float
    highest: float
    standing: float
    corridor: str  # the one most worth placing
    room: str  # that it leaves
    sides: dict[str, float]

    def summary(self) -> dict[str, Any]:
        return self._asdict()

    def text(self) -> str:
        low, high, now = (percent(it, 0) for it in (self.lowest, self.highest, self.standing))
        sides = listed(f"{percent(it, 0)} by the {side} wall" for side, it in self.sides.items())
        return (
            f"Other layouts of these rooms give from {low} to {high} unseen, and this one {now}."
            f" The door most worth placing is that of {self.corridor}. It could leave"
            f" {self.room} by different walls, and the chance is {sides}. To choose one, give"
            " that corridor a `side`."
        )


def doors_to_place(scenario: Scenario) -> list[str]:
    """The corridors whose walls were left to the layout, those likeliest to matter first."""
    plan, spec = scenario.plan, scenario.spec
    if not (scenario.sentries or scenario.hazards) or len(spec.rooms) > MOST_ROOMS:
        return []
    level_of = {area.name: plan.squares[area.middle].level for area in plan.areas}
    on_file = scenario.dungeon.with_rock.areas if scenario.dungeon.with_rock else []
    loose = {name for name, room in spec.rooms.items() if not (room.at or room.outline)}
    loose = (loose & level_of.keys()) - {area.name for area in on_file}
    walked = {plan.areas[room].name for room in rooms_planned(scenario)} if loose else set()
    guarded = {scenario.area_name(stop) for sentry in scenario.sentries for stop in sentry.stops}
    ranks = {}
    for name, number in scenario.corridor_numbers.items():
        corridor = spec.corridors[number]
        ends = {corridor.start.name, corridor.end.name}
        is_placed = corridor.side or corridor.path or corridor.start.square
        if ends & loose and not is_placed and len({level_of.get(end) for end in ends}) == 1:
            weight = len(ends & guarded) + (2 if ends & walked else 0)
            ranks[name] = -weight, sorted(ends)
    return sorted(ranks, key=ranks.__getitem__)


def layout_range(trials: Trials, doors: list[str]) -> LayoutRange | None:
    """None if the layouts that were tried agree. The extremes are measured again on fresh dice."""
    scenario = trials.scenario
    affordable = ROOMS_TO_LAY // (len(COMPASS) * len(scenario.spec.rooms))
    doors = doors[: min(max(affordable, 1), MOST_DOORS)]
    trials.begin(len(COMPASS) * len(doors), LOOK.most_runs * len(COMPASS) * len(doors))
    layouts = [DoorSide(), *(it for door in doors for it in _sides_of(door, trials))]
    seen = {it: sample.chance("clean") for it, sample in trials.search(layouts, LOOK, "").items()}
    if max(seen.values()) - min(seen.values()) < WORTH_SAYING / 2:
        return None

    def spread(door: str) -> float:
        chances = [chance for it, chance in seen.items() if it.corridor in (door, "")]
        return max(chances) - min(chances)

    door = max((it.corridor for it in seen if it.corridor), key=spread)
    own = [it for it in seen if it.corridor == door]
    extremes = [min(seen, key=seen.__getitem__), max(seen, key=seen.__getitem__)]
    samples = trials.measure(dict.fromkeys([DoorSide(), *own, *extremes]), CONFIRM, "")
    chances = {it: sample.chance("clean") for it, sample in samples.items()}
    lowest, highest = min(chances.values()), max(chances.values())
    if highest - lowest <= WORTH_SAYING:
        return None
    room = scenario.spec.corridors[scenario.corridor_numbers[door]].start.name
    sides = {it.side: chances[it] for it in own}
    return LayoutRange(lowest, highest, chances[DoorSide()], door, room, sides)


def _sides_of(corridor: str, trials: Trials) -> Iterator[DoorSide]:
    """Those by which the notes fit on the flat as well as they do now."""
    number, gaps = trials.scenario.corridor_numbers[corridor], len(trials.scenario.plan.stairways)
    for side in sorted(COMPASS):
        overrides = (set_argument(Set(("corridors", number, "side"), side)),)
        if (variant := trials.planned(overrides)) and len(variant.plan.stairways) <= gaps:
            yield DoorSide(corridor, side, overrides)
