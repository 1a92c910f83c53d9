"""Hostile tokens as sentries, and the Patrol module's paths as their rounds."""

from math import dist

import numpy as np
import shapely

from sim.maps.floorplan import Point
from sim.maps.importers.foundry.scene_file import SceneFile, SceneToken
from sim.maps.importers.foundry.scene_frame import SceneFrame
from sim.maps.importers.walled.wall_drawing import DrawnToken

# Foundry turns a token clockwise from the south.
COMPASS = ("south", "southwest", "west", "northwest", "north", "northeast", "east", "southeast")
MOST_STOPS = 50
STRAIGHT_ENOUGH = 0.5  # squares: a freehand path needs no stop at a smaller bend


class TokenReader:
    def __init__(self, scene: SceneFile, frame: SceneFrame) -> None:
        self.frame = frame
        drawings = [it for it in scene.drawings if "Path" in it.text or it.text == "Patrol"]
        self._paths = {key: it for it in drawings if "Path" in it.text for key in (it.id, it.text)}
        self._areas = [frame.corners(it) for it in drawings if it.text == "Patrol"]
        self._regions = {
            token: region.shapes[0]
            for region in scene.regions
            for behaviour in region.behaviors
            if behaviour.type == "patrol.patrolArea" and region.shapes and not behaviour.disabled
            for token in behaviour.tokens
        }

    def read(self, token: SceneToken) -> DrawnToken:
        x, y = self.frame.point(token.x, token.y)
        post = x + token.width / 2, y + token.height / 2
        stops = _round_from(post, self._path(token, post))
        # Most tokens are never turned, and then their rotation says nothing.
        is_turned = token.rotation % 360 != 0 or 0 < token.sight_angle < 360
        sees_in_dark = token.vision_mode == "darkvision"
        return DrawnToken(
            token.name or "sentry",
            stops,
            COMPASS[round(token.rotation / 45) % 8] if is_turned and len(stops) == 1 else None,
            darkvision=max(self.frame.feet(token.sight_range), 0) if sees_in_dark else 0,
            carries_light=max(token.dim, token.bright) > 0,
        )

    def _path(self, token: SceneToken, post: Point) -> list[Point]:
        if token.id in self._regions:
            return self.frame.corners(self._regions[token.id])
        if token.follows_path:
            names = filter(None, (token.path_id, token.path_name))
            return next(
                (self.frame.corners(self._paths[it]) for it in names if it in self._paths), []
            )
        for corners in self._areas if token.wanders else ():
            if len(corners) > 2 and shapely.contains_xy(shapely.Polygon(corners), *post):
                # One who wanders in an area walks round it, a little inside its outline.
                inset = np.array(corners) * 0.8 + np.mean(corners, axis=0) * 0.2
                return [(x, y) for x, y in inset.tolist()]
        return []


def _round_from(post: Point, path: list[Point]) -> list[Point]:
    if len(set(path)) < 2:
        return [post]
    stops = list(shapely.LineString(path).simplify(STRAIGHT_ENOUGH, preserve_topology=False).coords)
    if stops[0] == stops[-1]:
        stops.pop()
    stops = stops[:: len(stops) // MOST_STOPS + 1]
    first = stops.index(min(stops, key=lambda stop: dist(stop, post)))
    return stops[first:] + stops[:first]
