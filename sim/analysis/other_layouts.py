"""How far the odds hang on the walls that the layout chose for doors.

Each other layout is the same scenario with one `side` typed in, so every figure can be checked.
"""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from sim.analysis.samples import is_settled_when_found
from sim.analysis.trials import FIRST_SEARCH_RUN
from sim.analysis.walks import rooms_planned
from sim.batch.results import Results
from sim.batch.workers import Workers
from sim.errors import ScenarioError
from sim.maps.boxes import COMPASS
from sim.outcomes import achieved
from sim.phrases import listed, percent
from sim.prepare.arrays import arrays_of
from sim.scenario.document import Set
from sim.scenario.scenario import Scenario

WORTH_SAYING = 0.05  # the least gap between two layouts' chances
WORTH_A_HEADLINE = 0.10
NOISE_OF_A_LOOK = 0.03
LEAST_BATCH = 1_000  # a smaller one's own margin warns that it is rough
UNTRIED = "The rooms are not placed, and the odds may differ in other layouts."

# This comes unasked, so it has to be quick. Work is counted and never timed, so that a seed gives
# the same answer on every machine.
MOST_DOORS = 6
MOST_ROOMS, MOST_SQUARES = 100, 10_000  # in a map that is worth laying out again
ROOMS_TO_LAY, SQUARES_TO_LAY = 120, 10_000  # over all the layouts that are tried
RUNS_TO_LOOK, RUNS_TO_CONFIRM = 400, 2_000  # for each layout
LAYOUTS_CONFIRMED = 7  # at most: one door's four walls, the two extremes, and this one
MOST_WORK = 10_000_000  # a run is one for each square that it may explore, and some for a figure
WORK_OF_A_FIGURE = 20
LEAST_SHARE_OF_RUNS = 0.25


class DoorSide(NamedTuple):
    corridor: str = ""  # none for the layout as it stands
    side: str = ""


class LayoutRange(NamedTuple):
    """The chance of the scenario's aim, over the layouts that were tried."""

    lowest: float
    highest: float
    standing: float
    corridor: str  # the one most worth placing
    room: str  # that it leaves
    sides: dict[str, float]

    def summary(self) -> dict[str, Any]:
        return self._asdict() | {"advice": self.advice()}

    def text(self, aim: str) -> str:
        low, high, now = (percent(it, 0) for it in (self.lowest, self.highest, self.standing))
        return (
            f"Other layouts of these rooms give from {low} to {high} {aim}, and this one {now}."
            f" {self.advice()}"
        )

    def advice(self) -> str:
        sides = listed(f"{percent(it, 0)} by the {side} wall" for side, it in self.sides.items())
        return (
            f"The door most worth placing is that of {self.corridor}. It could leave"
            f" {self.room} by different walls, and the chance is {sides}. To choose one, give"
            " that corridor a `side`."
        )


def doors_to_place(scenario: Scenario) -> list[str]:
    """Lists as many of the loose doors as there is time to try."""
    rooms, squares = len(scenario.spec.rooms), len(scenario.plan.squares)
    if rooms > MOST_ROOMS or squares > MOST_SQUARES:
        return []
    affordable = min(ROOMS_TO_LAY // max(rooms, 1), SQUARES_TO_LAY // squares)
    doors = _loose_doors(scenario)[: min(max(affordable // len(COMPASS), 1), MOST_DOORS)]
    return doors if _share_of_runs(scenario, doors) >= LEAST_SHARE_OF_RUNS else []


def _loose_doors(scenario: Scenario) -> list[str]:
    """Lists the corridors whose walls were left to the layout, those likeliest to matter first."""
    plan, spec = scenario.plan, scenario.spec
    if not (scenario.sentries or scenario.hazards):
        return []
    middles = {area.name: area.middle for area in plan.areas}
    level_of = {name: plan.squares[middle].level for name, middle in middles.items()}
    on_file = scenario.dungeon.with_rock.areas if scenario.dungeon.with_rock else []
    loose = {name for name, room in spec.rooms.items() if not (room.at or room.outline)}
    loose = (loose & level_of.keys()) - {area.name for area in on_file}
    walked = (
        {plan.areas[room].name for room in rooms_planned(scenario, arrays_of(scenario))}
        if loose
        else set()
    )
    guarded = {scenario.area_name(stop) for sentry in scenario.sentries for stop in sentry.stops}
    ranks = {}
    for name, number in scenario.corridor_numbers.items():
        corridor = spec.corridors[number]
        ends = {corridor.start.name, corridor.end.name}
        is_placed = corridor.side or corridor.path or corridor.start.square
        if ends & loose and not is_placed and len({level_of.get(end) for end in ends}) == 1:
            weight = len(ends & guarded) + (2 if ends & walked else 0)
            ranks[name] = -weight, sorted(middles.get(end, 0) for end in ends)
    return sorted(ranks, key=ranks.__getitem__)


def layout_range(
    scenario: Scenario,
    workers: Workers,
    seed: int,
    standing: float | None = None,
    least_gap: float = WORTH_SAYING,
) -> LayoutRange | None:
    """Tries other walls for the likeliest doors. Gives None if none differ by `least_gap`.

    `standing` is the chance as the scenario is laid out, if a batch has measured that already.
    """
    doors = doors_to_place(scenario)
    layouts = {DoorSide(): scenario}
    for door in doors:
        layouts.update(_sides_of(scenario, door))
    if len(layouts) == 1:
        return None
    share = _share_of_runs(scenario, doors)
    first_look = range(FIRST_SEARCH_RUN, FIRST_SEARCH_RUN + int(share * RUNS_TO_LOOK))
    seen = _chances(layouts, workers, first_look, seed)
    if max(seen.values()) - min(seen.values()) < least_gap - NOISE_OF_A_LOOK:
        return None

    def spread(door: str) -> float:
        chances = [chance for it, chance in seen.items() if it.corridor in (door, "")]
        return max(chances) - min(chances)

    door = max((it.corridor for it in seen if it.corridor), key=spread)
    own = [it for it in seen if it.corridor == door]
    extremes = min(seen, key=seen.__getitem__), max(seen, key=seen.__getitem__)
    # On fresh dice, since the extremes were chosen partly for their luck.
    chosen = {it: layouts[it] for it in (DoorSide(), *own, *extremes)}
    chances = _chances(chosen, workers, range(int(share * RUNS_TO_CONFIRM)), seed)
    if standing is not None:
        as_it_stands = [it for it in chosen if chosen[it].plan.squares == scenario.plan.squares]
        chances |= dict.fromkeys(as_it_stands, standing)
    lowest, highest = min(chances.values()), max(chances.values())
    if highest - lowest <= least_gap:
        return None
    room = scenario.spec.corridors[scenario.corridor_numbers[door]].start.name
    sides = {it.side: chances[it] for it in own}
    return LayoutRange(lowest, highest, chances[DoorSide()], door, room, sides)


def layouts_for_headline(results: Results, workers: Workers) -> dict[str, Any]:
    """Gives what a summary should add, if other layouts put it in doubt or could not be tried."""
    scenario = results.scenario
    if results.partial or len(results) < LEAST_BATCH:
        return {}
    if not doors_to_place(scenario):
        note = f"{UNTRIED} To settle it, give each room an `at`."
        return {"untried_layouts": note} if _loose_doors(scenario) else {}
    if len(COMPASS) * len(scenario.spec.rooms) > ROOMS_TO_LAY:  # even for one door
        return {"untried_layouts": f"{UNTRIED} `footpad check` tries a few."}
    standing = results.summary["chances"][scenario.aim.key]
    found = layout_range(scenario, workers, results.seed, standing, WORTH_A_HEADLINE)
    return {"other_layouts": found.summary()} if found else {}


def _share_of_runs(scenario: Scenario, doors: list[str]) -> float:
    """Gives the share of the usual runs that there is time for."""
    work = WORK_OF_A_FIGURE * (len(scenario.sneakers) + len(scenario.sentries))
    if not all(sneaker.orders.knows_map for sneaker in scenario.sneakers):
        work += len(scenario.plan.squares)
    runs = RUNS_TO_LOOK * len(COMPASS) * len(doors) + RUNS_TO_CONFIRM * LAYOUTS_CONFIRMED
    return min(MOST_WORK / (work * runs), 1)


def _sides_of(scenario: Scenario, corridor: str) -> Iterator[tuple[DoorSide, Scenario]]:
    """Gives the layouts for a corridor's walls, if they fit on the flat as well as this one."""
    number = scenario.corridor_numbers[corridor]
    for side in sorted(COMPASS):
        try:
            variant = scenario.changed([Set(("corridors", number, "side"), side)])
            if len(variant.plan.stairways) <= len(scenario.plan.stairways):
                arrays_of(variant)  # which may refuse it
                yield DoorSide(corridor, side), variant
        except ScenarioError:
            continue


def _chances(
    layouts: Mapping[DoorSide, Scenario], workers: Workers, runs: range, seed: int
) -> dict[DoorSide, float]:
    aim = layouts[DoorSide()].aim
    batches = workers.play_each(
        layouts.values(), runs, seed, until_found=is_settled_when_found(aim.key)
    )
    return {
        it: float(achieved(aim, batch.rows).mean())
        for it, batch in zip(layouts, batches, strict=True)
    }
