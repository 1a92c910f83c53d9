"""Quick guesses at where a corridor would run, as the boxes of its straight parts."""

from sim.maps.boxes import Box


def corridor_sketches(one: Box, other: Box) -> list[list[Box]]:
    """The straight corridors between two rooms, or else the two with one bend."""
    across, down = one.gaps(other)
    if across >= 0 and down >= 0:
        return [_elbow(one, other), _elbow(other, one)]
    left, top = max(one.left, other.left), max(one.top, other.top)
    right, bottom = min(one.right, other.right), min(one.bottom, other.bottom)
    if down < 0:
        return [[Box.at((right, y), (across, 1))] for y in _lanes(top, bottom)]
    return [[Box.at((x, bottom), (1, down))] for x in _lanes(left, right)]


def _lanes(low: int, high: int) -> list[int]:
    return list(dict.fromkeys([(low + high) // 2, low, high - 1]))


def _elbow(one: Box, other: Box) -> list[Box]:
    """Across from one room, then up or down to the other."""
    rightwards, downwards = one.left < other.left, one.top < other.top
    x = other.left if rightwards else other.right - 1
    y = one.bottom - 1 if downwards else one.top
    start = (one.right if rightwards else one.left - 1, y)
    end = (x, other.top - 1 if downwards else other.bottom)
    return [Box.around([start, (x, y)]), Box.around([(x, y), end])]
