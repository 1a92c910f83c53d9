"""Places, guards and bearings, in words that give nothing away."""

import math
import re
from collections import Counter
from collections.abc import Iterable

from sim.maps.floorplan import Cell
from sim.phrases import listed
from sim.rules.conditions import Light, Terrain
from sim.rules.door_kinds import DoorKind
from sim.scenario.scenario import Scenario

COMPASS = ("north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west")
PASSAGE = "a passage"
NUMBERS = {1: "one", 2: "two", 3: "three", 4: "four", 5: "five", 6: "six"}
DOORS = {
    DoorKind.OPEN: "doorway",
    DoorKind.CLOSED: "door",
    DoorKind.LOCKED: "locked door",
    DoorKind.STUCK: "stuck door",
    DoorKind.BARS: "bars",
    DoorKind.SECRET: "secret door",
}
LIGHTS = {
    Light.DARK: "dark",
    Light.DIM: "dimly lit",
    Light.NORMAL: "lit",
    Light.BRIGHT: "brightly lit",
    Light.MOONLIT: "moonlit",
}
FOOTING = {
    Terrain.COVER: "some cover",
    Terrain.DEEP_COVER: "plenty of cover",
    Terrain.OPEN: "nothing to hide behind",
    Terrain.NOISY: "noisy footing",
    Terrain.SOFT: "soft footing",
    Terrain.BREEZY: "wind to mask a step",
    Terrain.CROWDED: "a din to mask a step",
    Terrain.GAS: "a haze in the air",
    Terrain.CLIMB: "a climb to make",
}


def bearing(origin: Cell, target: Cell) -> str:
    angle = math.atan2(target[0] - origin[0], origin[1] - target[1])
    return COMPASS[round(angle / (math.pi / 4)) % len(COMPASS)]


def the(name: str) -> str:
    """Proper names and numbered rooms take no article."""
    is_bare = not name[:1].islower() or re.match(r"(the|an?) |.*\d$", name)
    return name if is_bare else f"the {name}"


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def place_name(scenario: Scenario, square: int) -> str:
    """An unnamed corridor is called after both its ends, one of which may be unknown."""
    area = scenario.plan.areas[scenario.plan.squares[square].area]
    if area.is_room or (area.walk and not area.unnamed):
        return the(area.name)
    return PASSAGE


def conditions_text(light: Light, terrain: Terrain) -> str:
    footing = listed(FOOTING[kind] for kind in terrain)
    return LIGHTS[light] + (f", with {footing}" if footing else "")


def kind_of(scenario: Scenario, sentry: int) -> str:
    """Its name without a number, which would tell how many others there are."""
    kind = re.sub(r"( in room)? \d+$", "", scenario.sentries[sentry].group)
    return "guard" if kind == "patrol" else kind


def guards_text(scenario: Scenario, sentries: Iterable[int]) -> str:
    """As in "the porter and two of the gate guards"."""
    kinds = {sentry: kind_of(scenario, sentry) for sentry in sentries}
    several = {kind for sentry, kind in kinds.items() if scenario.sentries[sentry].spec.count > 1}
    names = []
    for kind, count in Counter(kinds.values()).items():
        if kind in several and kind.endswith(("s", "men")):
            names.append(f"{NUMBERS.get(count, count)} of {the(kind)}")
        else:
            names.append(the(kind) if count == 1 else f"{the(kind)} (x{count})")
    return listed(names)


def signed(number: int) -> str:
    return f"{number:+}" if number else "0"
