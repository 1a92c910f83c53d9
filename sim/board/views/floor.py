"""The floor, with its walls and doors. It changes far less often than what stands on it."""

import hashlib

from sim.board.pictures import PlacedPicture, placed_picture
from sim.board.snapshot import Snapshot
from sim.board.things import things_in
from sim.board.views.dark_theme import NIGHT_LIGHTS, by_night, night_bands
from sim.board.views.geometry import Frame, Point, Strip, frame, strips
from sim.board.views.open_ground import open_ground
from sim.board.views.tokens import TOKEN_KINDS
from sim.board.web.models import Model
from sim.drawing import svg
from sim.drawing.labels import labels_for
from sim.drawing.markers import Marker
from sim.drawing.view import MapView
from sim.maps.boxes import Box
from sim.maps.floorplan import FloorPlan
from sim.scenario.document import KeyPath

SCREEN_TYPE = 1.3  # times that of a printed map, whose signs are smaller than the tokens too


class Picture(Model):
    address: str
    box: Frame
    fitted: bool
    own: bool  # whether it is the map file's, which is lit already


class Level(Model):
    name: str
    markup: str = ""
    lettering: str = ""
    box: Frame | None = None
    picture: Picture | None = None


class Area(Model):
    """A room or a corridor."""

    path: KeyPath
    name: str
    room: bool
    slides: bool  # a stretch at a time, as a typed corridor does
    resizable: bool
    level: int
    strips: list[Strip]
    box: Frame
    middle: Point


class DoorLeaf(Model):
    """A door on one side of a square. A wide door has several."""

    path: KeyPath
    name: str
    level: int
    centre: Point
    upright: bool


class Scale(Model):
    size: float
    unit: str


class Floor(Model):
    key: str
    square: Scale
    lights: dict[str, str]  # the colour of each
    levels: list[Level]
    areas: list[Area] = []
    doors: list[DoorLeaf] = []
    sealed: list[list[Strip]] = []  # on each level, what a way in would turn from rock to floor


def floor_key(snapshot: Snapshot) -> str:
    """A digest that changes whenever the floor would."""
    plan = snapshot.plan
    floor = (*plan.squares, *plan.areas, *plan.doors, *plan.links, *plan.lamps) if plan else ()
    pictures = [placed_picture(snapshot, level) for level in range(len(snapshot.levels))]
    paths = snapshot.scenario and snapshot.scenario.corridor_numbers
    others = snapshot.levels, pictures, paths, _scale(snapshot)
    return hashlib.blake2b(repr((hash(floor), others)).encode(), digest_size=8).hexdigest()


def floor_of(snapshot: Snapshot) -> Floor:
    levels = [
        Level(name=name, picture=_picture(snapshot, number))
        for number, name in enumerate(snapshot.levels)
    ]
    floor = Floor(
        key=floor_key(snapshot), square=_scale(snapshot), lights=NIGHT_LIGHTS, levels=levels
    )
    if plan := snapshot.plan:
        floor.areas = [_area(snapshot, plan, number) for number in range(len(plan.areas))]
        on_file = snapshot.plan_with_rock
        sealed = [n for n, it in enumerate(on_file.squares) if it.area in snapshot.sealed_areas]
        for number, level in enumerate(floor.levels):
            view = MapView(plan, level=number)
            floor.doors += _leaves(snapshot, view, number)
            floor.sealed.append(strips(on_file, sealed, number))
            if view.cells:
                _draw(snapshot, view, level)
    return floor


def _scale(snapshot: Snapshot) -> Scale:
    size, unit = snapshot.length(snapshot.square_feet).split()
    return Scale(size=float(size), unit=unit)


def _picture(snapshot: Snapshot, level: int) -> Picture | None:
    placed = placed_picture(snapshot, level)
    return placed and picture_view(placed, level)


def picture_view(placed: PlacedPicture, level: int) -> Picture:
    x, y, width, height = (pixels / placed.square for pixels in (*placed.origin, *placed.size))
    return Picture(
        address=f"pictures/{level}?version={hash((placed.file, placed.changed))}",
        box=Frame(x=-x, y=-y, width=width, height=height),
        fitted=placed.fitted,
        own=placed.is_maps_own,
    )


def _draw(snapshot: Snapshot, view: MapView, level: Level) -> None:
    """Draws the floor without its signs, each of which is a token that can be picked up."""
    ground = [svg.definitions(), svg.floor(view), svg.paint(view, night_bands(view.plan))]
    ground.append(open_ground(view))
    level.markup, level.box = by_night("".join([*ground, svg.scenery(view)])), frame(view.bounds)
    # Names keep clear of the tokens, and of the middles of rooms, where odds are shown.
    things = (it for it in things_in(snapshot).values() if it.kind in TOKEN_KINDS)
    taken = {area.middle for area in view.plan.areas if area.is_room}
    taken.update(square for it in things for square in it.squares)
    view.markers = [Marker("", "post", square) for square in sorted(taken & view.cells.keys())]
    level.lettering = svg.lettering(labels_for(view, type_size=SCREEN_TYPE * view.type_size))


def _leaves(snapshot: Snapshot, view: MapView, level: int) -> list[DoorLeaf]:
    paths = {it.name: it.path for it in things_in(snapshot).values() if it.kind == "door"}
    return [
        DoorLeaf(
            path=paths[leaf.door.name],
            name=leaf.door.name,
            level=level,
            centre=Point(x=leaf.middle[0], y=leaf.middle[1]),
            upright=leaf.upright,
        )
        for leaf in view.doors
        if leaf.door.name in paths  # the open end of a corridor is no door
    ]


def _area(snapshot: Snapshot, plan: FloorPlan, number: int) -> Area:
    area, squares = plan.areas[number], plan.members[number]
    middle, box = plan.squares[area.middle], Box.around(plan.squares[it].cell for it in squares)
    is_a_box = len(squares) == box.width * box.height
    has_a_size = snapshot.origins.is_typed_room(area.name) and not snapshot.typed(
        "rooms", area.name, "outline"
    )
    return Area(
        path=snapshot.origins.area(area.name),
        name=area.name,
        room=area.is_room,
        slides=bool(area.walk),
        resizable=has_a_size or (is_a_box and not area.walk),
        level=middle.level,
        strips=strips(plan, squares, middle.level),
        box=frame(box),
        middle=Point(x=middle.x, y=middle.y),
    )
