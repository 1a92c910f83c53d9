"""The map itself, which changes far less often than what stands on it."""

import hashlib
from typing import Any

from sim.board.edition import Edition
from sim.board.pictures import placed_picture
from sim.board.showing.counters import counters_of
from sim.board.showing.night import NIGHT_LIGHTS, by_night, night_bands
from sim.board.showing.spots import frame, strips
from sim.board.things import area_path, door_path
from sim.drawing import svg
from sim.drawing.markers import Marker
from sim.drawing.placing import labels_for
from sim.drawing.view import MapView
from sim.maps.boxes import Box
from sim.maps.floorplan import FloorPlan

SCREEN_TYPE = 1.3  # times that of a printed map, whose signs are smaller than the counters too


def chart_key(edition: Edition) -> str:
    """It changes whenever the chart would."""
    plan = edition.plan
    floor = (*plan.squares, *plan.areas, *plan.doors, *plan.links, *plan.lamps) if plan else ()
    pictures = [placed_picture(edition, level) for level in range(len(edition.levels))]
    paths = edition.names_under("doors"), edition.drawn and edition.drawn.corridor_numbers
    others = edition.levels, pictures, paths, edition.loaded.corridors_kept, _square(edition)
    return hashlib.blake2b(repr((hash(floor), others)).encode(), digest_size=8).hexdigest()


def chart_of(edition: Edition) -> dict[str, Any]:
    plan = edition.plan
    levels = range(len(edition.levels))
    views = [_view(edition, plan, level) for level in levels] if plan else []
    return {
        "key": chart_key(edition),
        "square": _square(edition),
        "lights": NIGHT_LIGHTS,
        "levels": [_level(edition, level, views[level] if views else None) for level in levels],
        "areas": [_area(edition, plan, it) for it in range(len(plan.areas))] if plan else [],
        "doors": [
            {
                "path": door_path(edition, leaf.door.name),
                "name": leaf.door.name,
                "level": level,
                "centre": dict(zip("xy", leaf.middle, strict=True)),
            }
            for level, view in enumerate(views)
            for leaf in view.doors
        ],
    }


def is_typed_room(edition: Edition, name: str) -> bool:
    """Those of a map file are where the file has them."""
    on_file = edition.drawn and edition.drawn.dungeon.with_rock
    is_imported = on_file and any(area.name == name for area in on_file.areas)
    return name in edition.names_under("rooms") and not is_imported


def _square(edition: Edition) -> dict[str, Any]:
    size = edition.units.number(edition.square_feet).replace(",", "")
    return {"size": float(size), "unit": edition.units.symbol}


def _view(edition: Edition, plan: FloorPlan, level: int) -> MapView:
    view = MapView(plan, level=level)
    movable = {f"lamp:{name}" for name in edition.names_under("lights")}
    view.markers = [marker for marker in view.markers if marker.id not in movable]
    return view


def _level(edition: Edition, level: int, view: MapView | None) -> dict[str, Any]:
    picture = placed_picture(edition, level)
    shown: dict[str, Any] = {"markup": "", "lettering": "", "box": None}
    if view and view.cells:
        floor = [svg.floor(view), svg.paint(view, night_bands(view.plan))]
        markup = "".join([svg.definitions(), *floor, svg.scenery(view), svg.markers(view)])
        # Names keep clear of the counters, and of the middles of rooms, where odds are shown.
        taken = {area.middle for area in view.plan.areas if area.is_room}
        taken |= {view.plan.square_at[tuple(it["at"].values())] for it in counters_of(edition)}
        view.markers += [Marker("", "post", square) for square in sorted(taken & view.cells.keys())]
        lettering = svg.lettering(labels_for(view, type_size=SCREEN_TYPE * view.type_size))
        shown = {"markup": by_night(markup), "lettering": lettering, "box": frame(view.bounds)}
    return {"name": edition.levels[level], "picture": picture and picture.shown(level), **shown}


def _area(edition: Edition, plan: FloorPlan, number: int) -> dict[str, Any]:
    area, squares = plan.areas[number], plan.members[number]
    middle = plan.squares[area.middle]
    movable = is_typed_room(edition, area.name)
    return {
        "path": area_path(edition, area.name),
        "name": area.name,
        "room": area.is_room,
        "movable": movable or bool(area.walk),
        "resizable": movable and not edition.typed("rooms", area.name, "outline"),
        "level": middle.level,
        "strips": strips(plan, squares, middle.level),
        "box": frame(Box.around(plan.squares[square].cell for square in squares)),
        "middle": {"x": middle.x, "y": middle.y},
    }
