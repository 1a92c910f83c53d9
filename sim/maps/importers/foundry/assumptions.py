"""Says what a scene has that bears on sight, light or movement, and is not played as in Foundry."""

import re
from collections.abc import Collection, Iterator

from sim.maps.importers.foundry import light, schema, stairs, tokens, walls
from sim.maps.importers.foundry.drawings import DEFINE_SURFACE, SUPPRESS_WEATHER, SceneDrawings
from sim.maps.importers.foundry.frame import KNOWN_SHAPES
from sim.maps.importers.foundry.levels import is_module_stair
from sim.maps.importers.foundry.patrols import PATROL_AREA
from sim.maps.importers.foundry.schema import Behaviour, Scene
from sim.phrases import counted, listed, some_of
from sim.rules.conditions import CARRIED_LIGHT_FEET, Light

PLAYED = {
    light.ADJUST_DARKNESS,
    SUPPRESS_WEATHER,
    stairs.TELEPORT,
    PATROL_AREA,
    DEFINE_SURFACE,
}
ONLY_FOR_SHOW = {"displayScrollingText", "pauseGame"}
# The actions of Monk's Active Tile Triggers that can move a token, or change a door or a light.
TILE_ACTIONS = {"teleport", "movetoken", "elevation", "changedoor", "activate", "alter", "stop"}


def assumptions(drawings: SceneDrawings, unread: Collection[str]) -> list[str]:
    """The lines for Assumed. `unread` names the modules whose settings could not be read."""
    scene = drawings.scene
    lines = [
        *_about_light(scene),
        *_about_walls(drawings),
        *_about_levels(drawings),
        *_about_tokens(drawings),
        *_about_regions_and_tiles(scene),
    ]
    if unread:
        lines.append(f"Some settings of {listed(sorted(unread))} cannot be read, and are left out.")
    return lines


def _those_that_apply(lines: dict[str, object]) -> Iterator[str]:
    return (line for line, applies in lines.items() if applies)


def _in_words(lights: tuple[Light, Light]) -> str:
    indoors, outdoors = (it.name.lower() for it in lights)
    return indoors if indoors == outdoors else f"{indoors} indoors and {outdoors} outdoors"


def _about_light(scene: Scene) -> Iterator[str]:
    usual = light.ambient_light(scene, scene.darkness)
    yield f"Away from its lamps, the scene's light counts as {_in_words(usual)}."
    adjusted = {
        light.ambient_light(scene, light.adjusted(scene.darkness, it))
        for _, it in scene.behaviours(light.ADJUST_DARKNESS)
    }
    if others := [_in_words(it) for it in sorted(adjusted - {usual})]:
        yield f"Where a region changes the darkness, it counts as {', or as '.join(others)}."
    on = [it for it in scene.lights if light.is_on(it, scene)]
    off = sum(it.radius > 0 for it in scene.lights) - len(on)
    yield from _those_that_apply(
        {
            f"Lights that are switched off stay off ({off}).": off,
            "Lamps that throw a cone shine all round.": any(0 < it.angle < 360 for it in on),
            "No lamp lights what a source of darkness reaches, but darkvision and carried lights"
            " work there.": any(it.is_darkness for it in on),
            f"The weather ({scene.weather}) is not played.": scene.weather,
        }
    )


def _about_walls(drawings: SceneDrawings) -> Iterator[str]:
    every = drawings.scene.walls
    doors = [it for it in every if walls.is_door(it)]
    plain = [it for it in every if not walls.is_door(it)]
    gates = [it for it in doors if it.door == walls.DOOR and it.view == schema.CLEAR]

    def differs(other: float | None, wall: schema.Wall) -> bool:
        return other is not None and (other == schema.CLEAR) != (wall.view == schema.CLEAR)

    yield from _those_that_apply(
        {
            "One-way walls block both ways.": any(it.dir and (it.move or it.view) for it in every),
            "Doors that are seen through count as bars if locked, and otherwise as open.": gates,
            "Doors that are seen through only in part, or from near by, stop all sight.": any(
                it.view not in (schema.CLEAR, schema.SOLID) for it in doors
            ),
            "Windows that are seen through only from near by are seen through from anywhere.": any(
                it.move and it.view == schema.CLEAR_FROM_NEAR for it in plain
            ),
            "Walls that are seen through only from afar stop all sight.": any(
                it.move and it.view == schema.CLEAR_FROM_FAR for it in plain
            ),
            "Nobody climbs through a window that has a shutter or a curtain.": any(
                it.shutters for it in drawings.walls
            ),
            "Terrain walls stop all sight, and give cover.": any(
                it.move and it.view == schema.LIMITED for it in plain
            ),
            "Walls that are walked through are doors where they fill a doorway. Elsewhere they give"
            " cover, and stop no sight.": any(it.view and not it.move for it in plain),
            "Light goes wherever sight does, though some walls stop only one of the two.": any(
                differs(it.light, it) for it in every
            ),
            "Walls stop sound and openings let it through, though some are set otherwise.": any(
                it.sound is not None and bool(it.sound) != bool(it.move) for it in every
            ),
            "Walls that have a height reach from floor to ceiling.": drawings.levels.is_flat
            and any(it.bottom or it.top is not None for it in every),
        }
    )


def _about_levels(drawings: SceneDrawings) -> Iterator[str]:
    scene = drawings.scene
    has_surfaces = any(scene.behaviours(DEFINE_SURFACE))
    if not drawings.levels.is_flat:
        within = ", as far as its surface goes" if has_surfaces else ""
        yield f"On each level, all that the walls enclose around the stairs is floor{within}."
        yield "Nobody sees from one level to another, unless a room is given `overlooks`."
    if drawings.stairs.flights and any(scene.behaviours(stairs.TELEPORT)):
        yield "The scene's teleports are stairs, which are taken both ways."


def _about_tokens(drawings: SceneDrawings) -> Iterator[str]:
    scene, frame, levels = drawings.scene, drawings.frame, drawings.levels
    hostile = scene.hostile_tokens
    if others := len(scene.tokens) - len(hostile):
        yield f"Only hostile tokens are sentries, which leaves out {counted(others, 'token')}."

    def is_off_the_map(token: schema.Token) -> bool:
        post = tokens.post_of(token, frame)
        return not all(-1 <= at < side + 1 for at, side in zip(post, frame.size, strict=True))

    def has_no_round(token: schema.Token) -> bool:
        stops = drawings.patrols.round_of(token, tokens.post_of(token, frame))
        return (token.wanders or token.follows_path) and not stops

    tests = {
        "Tokens beyond the edge of the picture are left out": is_off_the_map,
        "Patrollers that have no path or area stand still": has_no_round,
        "A cone of vision counts as half of the map, or as all round if it is over 270 degrees": (
            lambda it: it.sight_angle not in (0, 180, 360)
        ),
        "Tokens above or below the floor stand on it": (
            lambda it: it.elevation != levels.heights[levels.of_token(it)]
        ),
        "The darkness that tokens shed is not played": (
            lambda it: it.light.is_darkness and it.light.radius > 0
        ),
        "A carried light has the usual range, and shines all round": lambda it: (
            tokens.carries_light(it, scene)
            and (frame.feet(it.light.radius) != CARRIED_LIGHT_FEET or 0 < it.light.angle < 360)
        ),
    }
    for line, applies in tests.items():
        if names := list(dict.fromkeys(it.name or "sentry" for it in hostile if applies(it))):
            yield f"{line}: {some_of(names, most=4)}."
    senses = {it.id for token in hostile for it in token.senses if _is_unplayed_sense(it)}
    statuses = {it for token in hostile for it in token.statuses} - set(tokens.CONDITIONS)
    if unplayed := sorted(map(_spaced, senses | statuses)):
        yield f"These senses and conditions of tokens are not played: {some_of(unplayed)}."


def _is_unplayed_sense(sense: schema.DetectionMode) -> bool:
    if sense.id == "lightPerception":  # which every token has, as a rule without limit
        return not sense.enabled or sense.range is not None
    return sense.enabled and sense.id not in ("", tokens.DARKVISION)


def _about_regions_and_tiles(scene: Scene) -> Iterator[str]:
    if kinds := sorted({_spaced(it.type) for _, it in scene.behaviours() if _is_unplayed(it)}):
        yield f"These behaviours of regions are not played: {some_of(kinds)}."
    shapes = {it.type for region, _ in scene.behaviours() for it in region.shapes}
    if odd := sorted(shapes.difference(KNOWN_SHAPES)):
        yield f"Regions of these shapes change no light and bear no floor: {some_of(odd)}."
    yield from _those_that_apply(
        {
            "Tiles that stop light, such as roofs, are not played.": any(
                tile.stops_light for tile in scene.tiles
            ),
            "Tiles that are triggered, to move tokens or to change doors and lights, are not"
            " played.": any(
                it.action in TILE_ACTIONS for tile in scene.tiles for it in tile.actions
            ),
        }
    )


def _is_unplayed(behaviour: Behaviour) -> bool:
    if behaviour.type == stairs.CHANGE_LEVEL:
        return not stairs.is_on_foot(behaviour)
    return behaviour.type not in PLAYED | ONLY_FOR_SHOW and not is_module_stair(behaviour)


def _spaced(name: str) -> str:
    """An id in words: "difficult terrain" for "dnd5e.difficultTerrain"."""
    return re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name.rpartition(".")[2]).lower()
