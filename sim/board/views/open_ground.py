"""Draws the places outdoors so that they do not look like rooms: with grass, and with no wall."""

from markupsafe import Markup

from sim.drawing import svg
from sim.drawing.view import SIDES, MapView
from sim.maps.boxes import beyond

TUFT = "M{} {}l-.07-.16m.15 .16v-.22m.08 .22l.07-.16"
TUFTS = TUFT.format(0.32, 0.72) + TUFT.format(1.42, 1.52)  # on a tile of two squares by two


def open_ground(view: MapView) -> Markup:
    """Draws the grass and its verge, and takes the wall along that verge out of the view."""
    outdoors = {cell for at, cell in view.cells.items() if view.plan.area_at(at).outdoors}
    edges = ((cell, beyond(cell, side)) for cell in sorted(outdoors) for side in SIDES)
    verge = [edge for edge in edges if edge[1] not in view.floor]
    view.ways_on.update(verge)
    lines = (
        f"M{max(x, far_x)} {max(y, far_y)}{'h' if x == far_x else 'v'}1"
        for (x, y), (far_x, far_y) in verge
    )
    tile = {"id": "grass", "width": 2, "height": 2, "patternUnits": "userSpaceOnUse"}
    return svg.element(
        "g",
        svg.element(
            "pattern", svg.element("rect", width=2, height=2), svg.element("path", d=TUFTS), **tile
        ),
        svg.element("path", class_="grass", d=svg.cells_path(outdoors)),
        svg.element("path", class_="verge", d="".join(lines)),
    )
