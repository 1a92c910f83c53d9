"""The light on each square of a Universal VTT map."""

from collections.abc import Sequence

import numpy as np

from sim.errors import MapError
from sim.limits import MAX_RAYS
from sim.maps.importers.grid import Cell
from sim.maps.importers.uvtt_walls import Barrier, centres
from sim.rules.conditions import Light

Lamp = tuple[float, float, float]  # x, y and range, in squares

OFF_THE_WALL = 0.01  # of a ray's length, so that a torch drawn on a wall is not put out by it


def ambient_light(colour: str) -> Light | None:
    """White is what exporters write unless told otherwise, even for a tomb, so it says nothing."""
    red, green, blue = bytes.fromhex(colour[-6:])
    if red == green == blue == 255:
        return None
    brightness = (0.299 * red + 0.587 * green + 0.114 * blue) / 255
    return Light.DARK if brightness < 0.3 else Light.DIM if brightness < 0.7 else Light.NORMAL


def light_up(size: Cell, lamps: Sequence[Lamp], unlit: Light, shade: Barrier) -> dict[Cell, Light]:
    """A lamp is bright to half its range and dim to the whole, wherever it can be seen."""
    levels = np.full(size, unlit.value)
    rays = 0
    for *position, reach in lamps:
        lamp = np.array(position)
        low, high = np.clip([lamp - reach, lamp + reach + 1], 0, size).astype(int)
        cells = np.mgrid[low[0] : high[0], low[1] : high[1]].reshape(2, -1).T
        rays += len(cells)
        if rays > MAX_RAYS:
            raise MapError("The map has too many far-reaching lights.", "Export it with fewer.")
        ends = centres(cells)
        distance = np.linalg.norm(ends - lamp, axis=1)
        level = np.select([distance <= reach / 2, distance <= reach], [Light.BRIGHT, Light.DIM])
        lit = level > levels[tuple(cells.T)]
        lit[lit] = shade.clear(np.stack([lamp + (ends - lamp) * OFF_THE_WALL, ends], axis=1)[lit])
        levels[tuple(cells[lit].T)] = level[lit]
    return {(x, y): Light(level) for (x, y), level in np.ndenumerate(levels)}
