"""Settles a scenario's levels, and puts each of its map files on its own."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import pairwise

from sim.errors import one_line
from sim.limits import MAX_SQUARES
from sim.maps.alterations import with_doors_linked
from sim.maps.floorplan import FloorPlan, Level, ground_among
from sim.maps.importers.storeys import STOREY_FEET
from sim.maps.lighting import with_lamps_lit
from sim.maps.sight import SightMap
from sim.maps.stacking import on_levels, stacked, with_teleports_joined
from sim.scenario.document import Mistakes
from sim.scenario.keys.maps import MapFileSpec
from sim.scenario.vocabulary import fold


def levels_of(spec: MapFileSpec, mistakes: Mistakes, known: tuple[Level, ...] = ()) -> list[Level]:
    """Gives each level its height, with the ground at 0. The `known` ones are a map file's."""
    names = list(spec.levels)
    if not names:
        return list(known or [Level()])
    from_file = {fold(level.name): level.height for level in known}
    given = [
        from_file.get(fold(name)) if level.height is None else level.height
        for name, level in spec.levels.items()
    ]
    ground = ground_among(names)
    heights = {ground: given[ground] or 0}
    for at in [*range(ground + 1, len(names)), *reversed(range(ground))]:
        usual = heights[at - 1] + STOREY_FEET if at > ground else heights[at + 1] - STOREY_FEET
        heights[at] = usual if (height := given[at]) is None else height
    levels = [Level(name, heights[at]) for at, name in enumerate(names)]
    for below, above in pairwise(levels):
        if above.height < below.height:
            mistakes.add(
                ["levels", above.name],
                f"{above.name} is lower than {below.name}, but is listed after it. List the levels"
                " from the bottom up, and give those below the ground a height such as -10 ft"
                " or -3 m.",
            )
    return levels


def plan_from_files(
    spec: MapFileSpec, files: Mapping[str | None, FloorPlan], mistakes: Mistakes
) -> FloorPlan:
    """All the scenario's map files as one plan, with their lamps lit and their rock still in.

    The `files` go by level, and the scenario's own map by None. One file reads otherwise upstairs.
    """
    whole = files.get(None)
    has_levels = whole is not None and len(whole.levels) > 1
    levels = levels_of(spec, mistakes, whole.levels if whole and has_levels else ())
    names = [level.name for level in levels]
    floors: dict[int, FloorPlan] = {}
    if whole and has_levels:
        moved_to = _numbers_among(whole, names, mistakes)
        floors = dict.fromkeys(moved_to, on_levels(whole, levels, moved_to))
    elif whole:
        floors[ground_among(names)] = on_levels(whole, levels, [ground_among(names)])
    for number, (name, level) in enumerate(spec.levels.items()):
        if level.map and number in floors:
            cause = f"{name} has two maps, {spec.map} and {level.map}. Keep one."
            mistakes.add(["levels", name, "map"], cause)
        elif level.map and len(files[name].levels) > 1:
            cause = f"{level.map} has several levels of its own. Give it as the scenario's map."
            mistakes.add(["levels", name, "map"], cause)
        elif level.map:
            floors[number] = on_levels(files[name], levels, [number])
    mistakes.raise_any()

    first = (
        next(iter(floors)) if whole or ground_among(names) not in floors else ground_among(names)
    )
    plan = floors[first]
    for number, other in floors.items():
        if other is floors[first]:
            continue
        if other.square_feet != plan.square_feet:
            mistakes.add(
                ["levels", names[number], "map"],
                f"A square is {other.square_feet} ft on {names[number]}, but {plan.square_feet} ft"
                f" on {names[first]}. Give one size for all, as in square: 5 ft or 1.5 m.",
            )
        plan = stacked(plan, other, names[number])
        check_size(len(plan.squares), mistakes)
    mistakes.raise_any()
    plan = with_doors_linked(with_teleports_joined(_in_plain_words(plan)))
    return with_lamps_lit(plan, SightMap(plan), plan.lamps) if plan.lamps else plan


def check_size(squares: int, mistakes: Mistakes) -> None:
    if squares > MAX_SQUARES:
        cause = f"The map has {squares:,} squares, past the limit of {MAX_SQUARES:,}."
        mistakes.add(["rooms"], f"{cause} Check the sizes, or use larger squares.")
        mistakes.raise_any()


def _numbers_among(plan: FloorPlan, names: list[str], mistakes: Mistakes) -> list[int]:
    numbers = {fold(name): number for number, name in enumerate(names)}
    if any(fold(level.name) not in numbers for level in plan.levels):
        own = ", ".join(level.name for level in plan.levels)
        mistakes.add(["levels"], f"The map has levels of its own. List them all here: {own}.")
        mistakes.raise_any()
    return [numbers[fold(level.name)] for level in plan.levels]


def _in_plain_words(plan: FloorPlan) -> FloorPlan:
    areas = [
        area._replace(
            note=one_line(area.note),
            inhabitants=tuple((one_line(name), count) for name, count in area.inhabitants),
        )
        for area in plan.areas
    ]
    return replace(plan, title=one_line(plan.title), areas=areas)
