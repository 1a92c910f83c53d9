"""The light that lamps throw."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from sim.maps.floorplan import FloorPlan, Lamp
from sim.maps.sight import SightMap
from sim.rules.conditions import Light

# Moonlight is dim, but for open ground.
_BRIGHTNESS = {Light.DARK: 0, Light.DIM: 1, Light.MOONLIT: 2, Light.NORMAL: 3, Light.BRIGHT: 4}


def darker(one: Light, other: Light) -> Light:
    return min(one, other, key=_BRIGHTNESS.__getitem__)


def brighter(one: Light, other: Light) -> Light:
    return max(one, other, key=_BRIGHTNESS.__getitem__)


def with_lamps_lit(plan: FloorPlan, sight: SightMap, lamps: Iterable[Lamp]) -> FloorPlan:
    """The plan with the light of these lamps on its squares.

    A square that a lamp reaches, and whose light was not known, is dark without it. Each square
    that is brightened keeps the light that it had as its `ambient`, for dousing.
    """
    squares = list(plan.squares)
    for lamp in lamps:
        for number, light in _thrown_by(lamp, sight):
            square = squares[number]
            now = Light.DARK if square.light is None else square.light
            if brighter(now, light) != now and not square.in_darkness:
                ambient = now if square.ambient is None else square.ambient
                squares[number] = square._replace(light=light, ambient=ambient)
    return replace(plan, squares=squares)


def relit(plan: FloorPlan) -> FloorPlan:
    """The plan with the light of its lamps thrown afresh, as when one has gone or moved."""
    squares = [
        it if it.ambient is None else it._replace(light=it.ambient, ambient=None)
        for it in plan.squares
    ]
    plan = replace(plan, squares=squares)
    return with_lamps_lit(plan, SightMap(plan), plan.lamps) if plan.lamps else plan


def with_darkness(plan: FloorPlan, sources: Sequence[Lamp]) -> FloorPlan:
    """The plan with every square dark that these sources of darkness reach."""
    if not sources:
        return plan
    squares, sight = list(plan.squares), SightMap(plan)
    for number in {number for source in sources for number, _ in _thrown_by(source, sight)}:
        squares[number] = squares[number]._replace(light=Light.DARK, in_darkness=True)
    return replace(plan, squares=squares)


def _thrown_by(lamp: Lamp, sight: SightMap) -> Iterator[tuple[int, Light]]:
    if lamp.through_walls:
        across, down = abs(sight.x - sight.x[lamp.square]), abs(sight.y - sight.y[lamp.square])
        straight = across.clip(min=down) * sight.square_feet
        (squares,) = ((straight <= lamp.feet) & (sight.level == sight.level[lamp.square])).nonzero()
        distances = straight[squares]
    else:
        squares, distances = sight.seen_from(lamp.square, lamp.feet)
    bright_feet = lamp.feet / 2 if lamp.bright_feet is None else lamp.bright_feet
    for square, feet in zip(squares.tolist(), distances.tolist(), strict=True):
        yield square, Light.BRIGHT if bright_feet and feet <= bright_feet else Light.DIM
