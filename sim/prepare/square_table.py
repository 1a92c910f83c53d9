"""The table of squares: the light, terrain and doors of each, in the numbers that the rules use."""

import numpy as np
from scipy.sparse.csgraph import dijkstra

from sim.engine.records import Records, from_columns
from sim.engine.table_rows import SquareRow
from sim.maps.floorplan import FloorPlan
from sim.maps.graph import Integers, StepGraph
from sim.rules.conditions import (
    MASKS_SOUND,
    Light,
    Terrain,
    light_ladder,
    resolve_moonlight,
    terrain_balance,
    terrain_ladders,
)
from sim.rules.senses import FARTHEST_SIGHT
from sim.sentinels import NO_DOOR


def square_table(plan: FloorPlan, steps: StepGraph) -> Records:
    """Nothing in it is `watched` yet, since that depends on the sentries."""
    kinds = [(it.light, it.ambient, it.terrain, plan.areas[it.area].ladder) for it in plan.squares]
    numbered = {kind: number for number, kind in enumerate(dict.fromkeys(kinds))}
    values = np.array([_conditions(*kind) for kind in numbered])[[numbered[it] for it in kinds]]
    light, ambient, ladder, visible, audible, helps, terrain = values.T
    is_lamplit = np.array([square.ambient is not None for square in plan.squares])
    lit_from = _areas_lighting(plan, steps, is_lamplit)
    creaks = np.array([*(door.creaks for door in plan.doors), False])[steps.door]
    numbers = np.arange(steps.size)
    return from_columns(
        SquareRow,
        steps.size,
        area=steps.area,
        first_link=steps.first[:-1],
        end_link=steps.first[1:],
        light=light,
        lit_from=lit_from,
        light_if_doused=ambient,
        terrain_ladder=ladder,
        visible_terrain=visible,
        audible_terrain=audible,
        terrain_helps=helps,
        in_corridor=steps.in_corridor,
        beside_door=np.isin(numbers, steps.origin[steps.door != NO_DOOR]),
        beside_barrier=np.isin(numbers, steps.origin[steps.barred]),
        beside_creak=np.isin(numbers, steps.origin[creaks]),
        watched=False,
        is_open=terrain & Terrain.OPEN != 0,
        noisy=terrain & Terrain.NOISY != 0,
        climb=terrain & Terrain.CLIMB != 0,
        crawl=terrain & Terrain.CRAWL != 0,
        gas=terrain & Terrain.GAS != 0,
        masks_sound=terrain & MASKS_SOUND != 0,
    )


def _conditions(
    light: Light | None, ambient: Light | None, terrain: Terrain, own_ladder: int | None
) -> tuple[int, ...]:
    """A room's own ladder replaces its light and terrain, but a carried light still tells."""
    assert light is not None
    if ambient is None:  # no lamp lights it, and nobody douses the moon
        ambient = Light.MOONLIT if light == Light.MOONLIT else Light.DARK
    light, ambient = resolve_moonlight(light, terrain), resolve_moonlight(ambient, terrain)
    ladders = terrain_ladders(terrain)
    if own_ladder is not None:
        ladders = (own_ladder - light_ladder(light),) * 3
    return light, ambient, *ladders, terrain_balance(terrain), terrain


def _areas_lighting(plan: FloorPlan, steps: StepGraph, is_lamplit: np.ndarray) -> Integers:
    """A square's own area; or, where a lamp lights it, that of the nearest lamp."""
    if not plan.lamps:
        return steps.area
    lamps = sorted({lamp.square for lamp in plan.lamps})
    *_, nearest = dijkstra(
        steps.muffled(FARTHEST_SIGHT), indices=lamps, min_only=True, return_predecessors=True
    )
    return np.where(is_lamplit & (nearest >= 0), steps.area[nearest.clip(0)], steps.area)
