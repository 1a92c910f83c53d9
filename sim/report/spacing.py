"""Spaces out the tokens of a replay, so that none hides another or stands in a wall."""

from collections import deque
from functools import cache

from sim.maps.graph import StepGraph
from sim.sentinels import NO_DOOR

FARTHEST_ASIDE = 2  # squares


class TokenSpacing:
    """Moves tokens that share a square aside, but through no door. The first one stays."""

    def __init__(self, steps: StepGraph) -> None:
        self.steps, self._beside = steps, cache(self._squares_beside)
        self._asides: dict[int, list[int]] = {}  # by figure: from its square to where it is shown

    def walks(self, paths: list[list[int]]) -> list[list[int]]:
        """Gives the walk to show for each figure's true path in one minute. Both may be empty."""
        taken = {path[-1] for path in paths if path}
        claimed: set[int] = set()
        walks: list[list[int]] = []
        for figure, path in enumerate(paths):
            before = self._asides.pop(figure, [])
            if not path:
                walks.append([])
                continue
            aside = self._way_aside(path, taken) if path[-1] in claimed else path[-1:]
            claimed.add(path[-1])
            taken.add(aside[-1])
            self._asides[figure] = aside
            back = before[:0:-1] if before[:1] == path[:1] else []
            walks.append(_without_returns(back, path, aside[1:]))
        return walks

    def _way_aside(self, path: list[int], taken: set[int]) -> list[int]:
        """Finds the way to the nearest free square. One just walked is best, for a single file."""
        ways, reached = deque([path[-1:]]), {path[-1]}
        while ways:
            way = ways.popleft()
            if way[-1] not in taken:
                return way
            if len(way) <= FARTHEST_ASIDE:
                beside = [it for it in self._beside(way[-1]) if it not in reached]
                reached.update(beside)
                ways += ([*way, it] for it in sorted(beside, key=lambda it: it not in path))
        return path[-1:]

    def _squares_beside(self, square: int) -> list[int]:
        steps = self.steps
        links = range(steps.first[square], steps.first[square + 1])
        beside = (int(steps.target[it]) for it in links if steps.door[it] == NO_DOOR)
        return [it for it in beside if steps.plan.touch(square, it)]


def _without_returns(back: list[int], path: list[int], aside: list[int]) -> list[int]:
    """Joins three walks, less any step at their joins that is at once taken back."""
    walk = list(path)
    for square in aside:
        if walk[-2:-1] == [square]:
            walk.pop()
        else:
            walk.append(square)
    for square in reversed(back):
        if walk[1:2] == [square]:
            walk.pop(0)
        else:
            walk.insert(0, square)
    return walk
