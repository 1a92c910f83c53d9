"""Light and terrain, and what they are worth on the 2d6 tables and on the ladder."""

from enum import IntEnum, IntFlag

from sim.rules.shared import shared


class Light(IntEnum):
    DARK = 0
    DIM = 1
    NORMAL = 2
    BRIGHT = 3
    MOONLIT = 4


class Terrain(IntFlag):
    PLAIN = 0
    COVER = 1
    DEEP_COVER = 2
    OPEN = 4
    NOISY = 8
    SOFT = 16
    BREEZY = 32
    CROWDED = 64
    GAS = 128
    CLIMB = 256
    CRAWL = 512  # passed at half speed


# Whatever adds to the ladder also helps on the 2d6 tables, and whatever takes from it hurts.
TERRAIN_LADDER = {
    Terrain.COVER: 10,
    Terrain.DEEP_COVER: 20,
    Terrain.OPEN: -20,
    Terrain.NOISY: -10,
    Terrain.SOFT: 10,
    Terrain.BREEZY: 10,
    Terrain.CROWDED: 30,
    Terrain.GAS: 10,
    Terrain.CLIMB: -20,
    Terrain.CRAWL: 0,
}
NOISY_LADDER = TERRAIN_LADDER[Terrain.NOISY]
CLIMB_LADDER = TERRAIN_LADDER[Terrain.CLIMB]
MASKS_SOUND = Terrain.BREEZY | Terrain.CROWDED
VISIBLE_TERRAIN = Terrain.COVER | Terrain.DEEP_COVER | Terrain.OPEN | Terrain.CROWDED | Terrain.GAS
CARRIED_LIGHT_FEET = 30
GOOD_CONDITIONS = 2  # on the 2d6 tables


def terrain_ladder(terrain: Terrain) -> int:
    return sum(TERRAIN_LADDER[kind] for kind in terrain)


def terrain_ladders(terrain: Terrain) -> tuple[int, int, int]:
    """The whole, the part that the eye takes in, and the whole as it counts to the ear."""
    parts = terrain, terrain & VISIBLE_TERRAIN, terrain & ~Terrain.OPEN
    whole, visible, audible = map(terrain_ladder, parts)
    return whole, visible, audible


def terrain_balance(terrain: Terrain) -> int:
    """How many more of a square's terrains help than hurt."""
    return sum(sign(TERRAIN_LADDER[kind]) for kind in terrain)


def resolve_moonlight(light: Light, terrain: Terrain) -> Light:
    if light != Light.MOONLIT:
        return light
    return Light.BRIGHT if Terrain.OPEN in terrain else Light.DIM


@shared
def sign(number: int) -> int:
    return int(number > 0) - int(number < 0)


@shared
def light_as_seen(light: int, near_carried_light: bool, darkvision: bool) -> int:
    if near_carried_light:
        return Light.BRIGHT.value
    if darkvision and light < Light.NORMAL:
        return Light.NORMAL.value
    return light


@shared
def light_ladder(light: int) -> int:
    if light == Light.DARK:
        return 30
    if light == Light.DIM:
        return 20
    return -20 if light == Light.BRIGHT else 0


@shared
def conditions_modifier(light: int, terrain_helps: int) -> int:
    """On the 2d6 tables, conditions do not add up: the majority gives +2 or -2."""
    return GOOD_CONDITIONS * sign(sign(light_ladder(light)) + terrain_helps)


@shared
def helps_if_only_heard(terrain_helps: int, is_open: bool) -> int:
    """Open ground is no handicap to one who is out of view."""
    return terrain_helps + is_open
