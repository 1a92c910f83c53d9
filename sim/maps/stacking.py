"""Makes one floor plan of several, each on a level of its own."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from sim.maps.floorplan import FloorPlan, Level, Link


def on_levels(plan: FloorPlan, levels: Sequence[Level], moved_to: Sequence[int]) -> FloorPlan:
    """The plan among these levels. `moved_to` has the new number of each of its own."""
    walls = {new: old.walls for old, new in zip(plan.levels, moved_to, strict=True)}
    return replace(
        plan,
        squares=[square._replace(level=moved_to[square.level]) for square in plan.squares],
        levels=tuple(it._replace(walls=walls.get(at, ())) for at, it in enumerate(levels)),
    )


def stacked(plan: FloorPlan, other: FloorPlan, prefix: str) -> FloorPlan:
    """Both plans, which have the same levels. The names of the other's parts gain the prefix."""
    first_square, first_area = len(plan.squares), len(plan.areas)

    def moved(squares: Iterable[int]) -> tuple[int, ...]:
        return tuple(first_square + square for square in squares)

    def linked(links: Iterable[Link]) -> list[Link]:
        return [(first_square + one, first_square + two) for one, two in links]

    def named(name: str) -> str:
        return f"{prefix} {name}"

    areas = [
        area._replace(
            name=named(area.name),
            middle=first_square + area.middle,
            overlooks=tuple(first_area + it for it in area.overlooks),
        )
        for area in other.areas
    ]
    doors = [it._replace(name=named(it.name), links=tuple(linked(it.links))) for it in other.doors]
    lamps = [
        it._replace(name=named(it.name), square=first_square + it.square) for it in other.lamps
    ]
    tokens = [it._replace(name=named(it.name), stops=moved(it.stops)) for it in other.tokens]
    stairs = [
        it._replace(name=named(it.name), square=first_square + it.square) for it in other.stairs
    ]
    return replace(
        plan,
        squares=plan.squares + [it._replace(area=first_area + it.area) for it in other.squares],
        areas=plan.areas + areas,
        links=plan.links + linked(other.links),
        doors=plan.doors + doors,
        levels=tuple(
            ours._replace(walls=ours.walls + theirs.walls)
            for ours, theirs in zip(plan.levels, other.levels, strict=True)
        ),
        lamps=(*plan.lamps, *lamps),
        tokens=(*plan.tokens, *tokens),
        landmarks=plan.landmarks
        | {named(it): first_square + at for it, at in other.landmarks.items()},
        stairs=plan.stairs + stairs,
        assumed=plan.assumed
        + [f"On {prefix}: {it}" for it in other.assumed if it not in plan.assumed],
    )
