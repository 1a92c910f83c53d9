"""What stands on the map: start, goals and exit, posts and rounds, hazards and stairs."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from sim.drawing.floor import FloorShapes, centre
from sim.drawing.shapes import (
    DOOR_NAMES,
    DOORS,
    GARRISON,
    MARKERS,
    Pen,
    Shape,
    Words,
    placed,
)
from sim.maps.floorplan import Point
from sim.maps.layout import Cell
from sim.report.watches import Watch
from sim.rules.tasks import Task
from sim.scenario.scenario import Scenario
from sim.sentinels import NOWHERE

ROUND = Pen(GARRISON, 0.08, dashed=True)
MOST_ABREAST = 3


class Marker(NamedTuple):
    kind: str
    square: int
    letter: str = ""


class Markers:
    def __init__(self, scenario: Scenario, chart: FloorShapes, watches: list[Watch]) -> None:
        self.scale = min(max(chart.span / 40, 0.8), 2.4)  # so that they show on a large map
        self.all = list(dict.fromkeys(_markers(scenario, watches)))
        self.shapes: list[Shape] = []
        self.scenery: list[Shape] = []  # those that stay where they are during a run
        self.letters: list[Words] = []
        for marker, at in self._spread(chart):
            sign = placed(MARKERS[marker.kind], at, self.scale)
            (self.shapes if marker.letter else self.scenery).extend(sign)
            if marker.letter:
                size = self.scale * (0.44 if len(marker.letter) == 1 else 0.32)
                self.letters.append(Words(marker.letter, at, size))
        pen = ROUND._replace(width=ROUND.width * self.scale)
        self.rounds = [Shape(pen, line) for line in _round_lines(chart, watches)]
        stops = (stop for watch in watches for stop in watch.sheet.stops)
        self.cells = {chart.cells[it] for it in (*stops, *(marker.square for marker in self.all))}
        self._door_kinds = sorted({door.kind for door in scenario.plan.doors})

    def _spread(self, chart: FloorShapes) -> Iterator[tuple[Marker, Point]]:
        """Those that share a square stand abreast."""
        by_square = defaultdict(list)
        for marker in self.all:
            by_square[marker.square].append(marker)
        for square, together in by_square.items():
            x, y = centre(chart.cells[square])
            gap = 0.74 * self.scale * min(1, MOST_ABREAST / len(together))
            for place, marker in enumerate(together):
                yield marker, (x + gap * (place - (len(together) - 1) / 2), y)

    def key(self) -> dict[str, list[Shape]]:
        """The signs that are on this map, by their meanings."""
        kinds = {marker.kind for marker in self.all}
        signs = {kind: sign for kind, sign in MARKERS.items() if kind in kinds}
        if self.rounds:
            signs["round"] = [Shape(ROUND, [(-0.5, 0), (0.5, 0)])]
        return signs | {DOOR_NAMES[kind]: DOORS[kind] for kind in self._door_kinds}


def _markers(scenario: Scenario, watches: list[Watch]) -> Iterator[Marker]:
    parties = dict.fromkeys(sneaker.orders for sneaker in scenario.sneakers)
    starts = {orders.start for orders in parties}
    for orders in parties:
        yield Marker("start", orders.start)
        for goal in orders.goals:
            if goal.task == Task.GET_OUT:
                if goal.square not in starts:
                    yield Marker("exit", goal.square)
            elif goal.task != Task.GO_BY and goal.square != NOWHERE:
                yield Marker("goal", goal.square)
    for watch in watches:
        yield Marker("patrol" if watch.patrols else "post", watch.sheet.stops[0], watch.letter)
    yield from (Marker("hazard", hazard.square) for hazard in scenario.hazards)
    yield from (
        Marker("stairs", it.square) for it in scenario.plan.stairs if it.square not in starts
    )


def _round_lines(chart: FloorShapes, watches: list[Watch]) -> list[list[Point]]:
    """No step is drawn twice, since dashes there and back would fill each other's gaps."""
    drawn: set[tuple[Cell, Cell]] = set()
    lines: list[list[Point]] = []
    for watch in {watch.sheet.stops: watch for watch in watches if watch.patrols}.values():
        loop = watch.loop.tolist()
        for here, there in pairwise(chart.trace([*loop, loop[0]], set(watch.sheet.stops))):
            if (here, there) not in drawn:
                drawn |= {(here, there), (there, here)}
                if not lines or lines[-1][-1] != centre(here):
                    lines.append([centre(here)])
                lines[-1].append(centre(there))
    return lines
