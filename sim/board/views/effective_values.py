"""The values that a thing is played with, typed or not: a thief's skills, a room's light."""

from typing import Any

from sim.board.snapshot import Snapshot
from sim.board.things import Thing, door_of, door_words
from sim.phrases import word_for
from sim.scenario.document import KeyPath
from sim.scenario.scenario import SentrySheet, SneakerSheet, StandingOrders


def effective_values(snapshot: Snapshot, thing: Thing) -> dict[str, Any]:
    """Gives the values in force, by the schema's attribute. Lengths may be plain feet."""
    scenario, name = snapshot.scenario, thing.holder[1:2]
    if scenario is None:
        return {}
    match thing.kind:
        case "sneaker":
            own = (it for it in scenario.sneakers if (it.name,) == name)
            return next((_sheet(it) | _orders(it.orders) for it in own), {})
        case "guard":
            return next((_sheet(it) for it in scenario.sentries if (it.group,) == name), {})
        case "goal" if thing.holder == ("goal", 0) and scenario.spec.goal:
            return dict(scenario.spec.goal[0])
        case "room" | "corridor" | "stair":
            return _as_built(snapshot, thing.holder)
        case "door" if thing.squares:
            door = door_of(snapshot, thing)
            lock = scenario.system.lock_words(door.lock)
            return door._asdict() | {
                "door": door_words(door),
                "door_key": door.key or None,
                "lock": lock,
            }
        case "lamp" if thing.is_supplied:
            lamp = next(it for it in scenario.plan.lamps if it.name == thing.name)
            at = snapshot.index.place_of(lamp.square)
            return lamp._asdict() | {"at": at, "range": lamp.feet, "bright": lamp.bright_feet}
        case "landmark":
            return {"at": snapshot.index.place_of(thing.squares[0])}
        case "overlook":
            seen = scenario.plan.area_at(thing.squares[0]).overlooks
            return {"overlooks": [scenario.plan.areas[it].name for it in seen]}
        case "orders" | "start" | "exit":
            return dict(scenario.spec) | _orders(scenario.sneakers[0].orders)
        case "settings":
            built = {"minutes": scenario.minutes, "square": snapshot.square_feet}
            return dict(scenario.spec) | built
        case "house rules":
            return scenario.rules._asdict() | {"start_minute": None}
    return {}


def _sheet(figure: SneakerSheet | SentrySheet) -> dict[str, Any]:
    return dict(figure.spec) | figure.fighting._asdict()


def _orders(orders: StandingOrders) -> dict[str, Any]:
    return {
        "pace": "hurried" if orders.hurried else "careful",
        "when_found": word_for(orders.when_found),
        "knows_secrets": orders.knows_secrets,
        "knows_map": orders.knows_map,
        "hide_bodies": orders.hides_bodies,
        "strike_blockers": orders.strikes_blockers,
        "use_skills": orders.uses_skills,
    }


def _as_built(snapshot: Snapshot, path: KeyPath) -> dict[str, Any]:
    plan, facts = snapshot.index.plan, dict[str, Any]()
    for area in plan.areas:
        if snapshot.origins.area(area.name) == path:
            middle = plan.squares[area.middle]
            facts["light"] = middle.light if middle.ambient is None else middle.ambient
            facts["outdoors"] = area.outdoors
            facts["length"] = len(area.walk) * plan.square_feet
    for door in plan.doors:
        if snapshot.origins.door(door.name) == path:
            facts["door"] = door_words(door)
    return facts
