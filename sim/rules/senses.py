"""Seeing, hearing and scent: whether someone can be noticed at one moment, and at what ladder."""

from enum import IntEnum
from typing import Any, NamedTuple

from sim.rules.conditions import Light, light_as_seen, light_ladder
from sim.rules.shared import shared

SIGHT_IN_GAS = 30  # feet, as are the next five
DARKVISION_FEET = 60
SCENT_FEET = 60
DISGUISE_FEET = 30
MEETING_FEET = 10
FARTHEST_SIGHT = 300
PLAIN_SIGHT_LADDER = -20
SLEEP_FACTOR = 3
WHOLLY_SAFE = 1 << 60


class Sense(IntEnum):
    UNNOTICED = 0
    HEARD = 1
    SMELT = 2
    SEEN = 3


class Observer(NamedTuple):
    """Ranges are in feet, and 0 is none."""

    awake: bool = True
    darkvision: int = 0
    scent: int = 0
    blind: bool = False
    deaf: bool = False


class Concealment(NamedTuple):
    """What gear and spells do for a sneaker."""

    unseen: int = 0
    unheard: int = 0
    invisible: bool = False
    silent: bool = False
    disguised: bool = False


class Surroundings(NamedTuple):
    """Of the square where a sneaker is. The terrains are points of the ladder."""

    light: int
    by_carried_light: bool
    terrain: int
    visible_terrain: int  # the part that the eye takes in
    audible_terrain: int  # the whole, with open ground as plain
    in_gas: bool


class Line(NamedTuple):
    """Between two squares. Where it is not clear, the distance is the walk."""

    feet: int
    is_clear: bool


class Exposure(NamedTuple):
    """How a sneaker can be noticed. The last four are points of the ladder."""

    sense: int
    in_plain_sight: bool
    light_seen: int
    light: int
    terrain: int
    distance: int
    gear: int


@shared
def unnoticed() -> Exposure:
    return Exposure(Sense.UNNOTICED.value, False, Light.DARK.value, 0, 0, 0, 0)


@shared
def ladder_of(exposure: Exposure) -> int:
    return exposure.light + exposure.terrain + exposure.distance + exposure.gear


@shared
def safety_of(exposure: Exposure) -> int:
    """For ranking exposures. The lower ladder is less safe; and of equal ones, plain sight."""
    if exposure.sense == Sense.UNNOTICED:
        return WHOLLY_SAFE
    return 2 * ladder_of(exposure) - int(exposure.in_plain_sight)


@shared
def felt_feet(feet: int, awake: bool) -> int:
    """A distance as it counts for noticing."""
    return feet if awake else SLEEP_FACTOR * feet


@shared
def is_in_front(facing_east: Any, facing_south: Any, east: Any, south: Any) -> Any:
    """Whether a bearing is in the half of the map that is faced. With no facing, all are."""
    return facing_east * east + facing_south * south >= 0


@shared
def sight_range(light: int) -> int:
    """How far off someone in this light is seen. In the dark, not even on the same square."""
    if light == Light.DARK:
        return -1
    if light == Light.DIM:
        return 60
    return 120 if light == Light.NORMAL else FARTHEST_SIGHT


@shared
def light_to(observer: Observer, feet: int, place: Surroundings) -> int:
    has_darkvision = observer.darkvision > 0 and feet <= observer.darkvision
    return light_as_seen(place.light, place.by_carried_light, has_darkvision)


@shared
def can_see(observer: Observer, line: Line, place: Surroundings) -> bool:
    """If it is looking that way."""
    if not line.is_clear or not observer.awake or observer.blind:
        return False
    if place.in_gas and line.feet > SIGHT_IN_GAS:
        return False
    return line.feet <= sight_range(light_to(observer, line.feet, place))


@shared
def is_in_view(
    observer: Observer, line: Line, is_faced: bool, place: Surroundings, hidden: Concealment
) -> bool:
    is_veiled = hidden.invisible or (hidden.disguised and line.feet > DISGUISE_FEET)
    return is_faced and not is_veiled and can_see(observer, line, place)


@shared
def is_plain_sight(light: int, place: Surroundings, hidden: Concealment) -> bool:
    """For one who is in view."""
    is_exposed = light_ladder(light) + place.visible_terrain <= PLAIN_SIGHT_LADDER
    return is_exposed and not hidden.disguised


@shared
def exposure_to(
    observer: Observer,
    line: Line,
    is_faced: bool,
    place: Surroundings,
    hidden: Concealment,
    earshot: int,
    distance_ladder: bool,
) -> Exposure:
    """By whichever sense gives the lowest ladder."""
    feet = felt_feet(line.feet, observer.awake)
    if hidden.disguised and feet > DISGUISE_FEET:
        return unnoticed()
    exposure = unnoticed()
    if is_in_view(observer, line, is_faced, place, hidden):
        exposure = _seen(light_to(observer, feet, place), feet, place, hidden, distance_ladder)
    if feet <= earshot and _is_audible(observer, hidden):
        exposure = _less_safe(exposure, _heard(feet, place, hidden, distance_ladder))
    if observer.scent > 0 and feet <= observer.scent:
        exposure = _less_safe(exposure, _smelt(feet, distance_ladder))
    return exposure


@shared
def _less_safe(one: Exposure, other: Exposure) -> Exposure:
    return other if safety_of(other) < safety_of(one) else one


@shared
def _is_audible(observer: Observer, hidden: Concealment) -> bool:
    return not (observer.deaf or hidden.silent or hidden.disguised)


@shared
def _heard(feet: int, place: Surroundings, hidden: Concealment, distance_ladder: bool) -> Exposure:
    dark, distance = Light.DARK.value, unseen_distance(feet, distance_ladder)
    return Exposure(
        Sense.HEARD.value, False, dark,
        light_ladder(dark), place.audible_terrain, distance, hidden.unheard,
    )  # fmt: skip


@shared
def _smelt(feet: int, distance_ladder: bool) -> Exposure:
    distance = unseen_distance(feet, distance_ladder)
    return Exposure(Sense.SMELT.value, False, Light.DARK.value, 0, 0, distance, 0)


@shared
def _seen(
    light: int, feet: int, place: Surroundings, hidden: Concealment, distance_ladder: bool
) -> Exposure:
    distance = 10 * (3 * feet // sight_range(light)) if distance_ladder else 0
    by_light, by_terrain = light_ladder(light), place.terrain
    in_plain_sight = is_plain_sight(light, place, hidden)
    if hidden.disguised:  # it means to be seen, so that a good view of it is no handicap
        by_light, by_terrain = max(by_light, 0), max(by_terrain, 0)
    return Exposure(
        Sense.SEEN.value, in_plain_sight, light, by_light, by_terrain, distance, hidden.unseen
    )


@shared
def unseen_distance(feet: int, distance_ladder: bool) -> int:
    return 10 * (feet // 20) if distance_ladder else 0


@shared
def exposure_to_hazard(place: Surroundings, feet: int, distance_ladder: bool) -> Exposure:
    """A hazard has no senses to tell apart, so light and terrain count as they are."""
    light = light_as_seen(place.light, place.by_carried_light, False)
    distance = unseen_distance(feet, distance_ladder)
    return Exposure(
        Sense.HEARD.value, False, light, light_ladder(light), place.terrain, distance, 0
    )


@shared
def is_meeting(
    has_contest: bool,
    meeting_range: int,
    feet: Any,
    collide: Any,
    in_view: Any,
    in_plain_sight: Any,
) -> Any:
    """With a sentry who is awake. It takes arrays too, for the planner."""
    if has_contest:
        return (collide & in_view) | (in_plain_sight & (feet <= MEETING_FEET))
    if meeting_range:
        return collide | in_plain_sight | (feet <= meeting_range)
    return collide
