"""Moves areas of a floor plan, and gives them other outlines."""

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from sim.maps.alterations import without_squares
from sim.maps.boxes import beyond
from sim.maps.floorplan import Cell, FloorPlan, Link
from sim.maps.lighting import relit
from sim.maps.typed import links_within

UNMOVED = (0, 0)


class Shape(NamedTuple):
    """An area's cells where it stood, and how far they are then moved."""

    cells: frozenset[Cell]
    shift: Cell = UNMOVED


def reshaped(plan: FloorPlan, shapes: Mapping[int, Shape]) -> FloorPlan:
    """Gives areas their new shapes, in place of whatever else is on those squares.

    An area that moves takes along what stands in it and its stairs, but no door or opening.
    """
    if not shapes:
        return plan
    grown, shifts = _grown(plan, shapes), {area: it.shift for area, it in shapes.items()}
    squares, kept = list(grown.squares), set()
    for area, (cells, shift) in shapes.items():
        for number in grown.members[area]:
            if squares[number].cell in cells:
                x, y = beyond(squares[number].cell, shift)
                squares[number] = squares[number]._replace(x=x, y=y)
                kept.add(number)
    covered = {squares[it].position for it in kept}
    gone = {n for n, it in enumerate(squares) if it.area in shapes or it.position in covered} - kept

    def holds(link: Link) -> bool:
        one, other = (shifts.get(squares[it].area, UNMOVED) for it in link)
        return one == other or not grown.touch(*link)

    doors = (it._replace(links=tuple(filter(holds, it.links))) for it in grown.doors)
    # A battle map's own walls would no longer fit the floor.
    altered = {level for level, _, _ in covered}
    moved = replace(
        grown,
        squares=squares,
        links=list(filter(holds, grown.links)),
        doors=[door for door in doors if door.links],
        levels=tuple(
            it._replace(walls=()) if n in altered else it for n, it in enumerate(plan.levels)
        ),
    )
    moved, names = without_squares(moved, gone), {plan.areas[it].name for it in shapes}
    areas = [it._replace(corner=None) if it.name in names else it for it in moved.areas]
    return relit(replace(moved, areas=areas))


def _grown(plan: FloorPlan, shapes: Mapping[int, Shape]) -> FloorPlan:
    """Adds the squares that the areas lack, each like its area's middle."""
    squares, links = list(plan.squares), list(plan.links)
    for area, shape in shapes.items():
        middle, first = plan.squares[plan.areas[area].middle], len(squares)
        own = {plan.squares[it].position: it for it in plan.members[area]}
        for x, y in sorted(shape.cells):
            if own.setdefault((middle.level, x, y), len(squares)) == len(squares):
                squares.append(middle._replace(x=x, y=y))
        floor = [position for position in own if position[1:] in shape.cells]
        links += [link for link in links_within(floor, own) if max(link) >= first]
    return replace(plan, squares=squares, links=links)
