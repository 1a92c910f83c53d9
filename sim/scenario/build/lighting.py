"""Lights a map whose file gives no light: it is dark, but for the lamps of those who need one."""

from dataclasses import replace

from sim.maps.floorplan import FloorPlan, Lamp
from sim.maps.lighting import with_lamps_lit
from sim.rules.conditions import Light
from sim.rules.senses import Alertness
from sim.scenario.build.dungeon import Dungeon
from sim.scenario.scenario import SentrySheet
from sim.sentinels import NOWHERE

LAMP_FEET = 30


def lit_plan(dungeon: Dungeon, sentries: list[SentrySheet], assumed: list[str]) -> FloorPlan:
    """Gives a light to every square that has none yet."""
    plan = dungeon.plan
    if all(square.light is not None for square in plan.squares):
        return plan
    lamps = {
        sentry.stops[0]: Lamp(f"{sentry.group}'s lamp", sentry.stops[0], LAMP_FEET)
        for sentry in sentries
        if _needs_a_lamp(sentry) and plan.squares[sentry.stops[0]].light is None
    }
    but = ", but for a lamp at each post whose sentry needs one" if lamps else ""
    assumed.append(f"The map gives no light, so it is dark{but}.")
    squares = [it._replace(light=Light.DARK) if it.light is None else it for it in plan.squares]
    plan = replace(plan, squares=squares, lamps=(*plan.lamps, *lamps.values()))
    return with_lamps_lit(plan, dungeon.sight, lamps.values()) if lamps else plan


def _needs_a_lamp(sentry: SentrySheet) -> bool:
    spec = sentry.spec
    does_without = spec.alertness == Alertness.ASLEEP or spec.darkvision or spec.light
    has_a_post = len(sentry.stops) == 1 and sentry.stops[0] != NOWHERE
    return has_a_post and spec.post_lamp and not (does_without or spec.blind or spec.comes_and_goes)
