"""Everything on a report's map, gathered for the page and the picture."""

from functools import reduce

from sim.batch.results import Results
from sim.drawing.floor import FloorShapes, strips
from sim.drawing.labels import label_areas
from sim.drawing.shapes import Words
from sim.maps.layout import Box
from sim.report import layers
from sim.report.markers import Markers
from sim.report.watches import Watch, Watched

MOST_CORRIDORS_NAMED = 5
WORTH_NAMING = 0.05  # of first detections


class MapView:
    def __init__(self, results: Results, watches: list[Watch], watched: Watched) -> None:
        self.chart = chart = FloorShapes(results.scenario.plan)
        self.markers = Markers(results.scenario, chart, watches)
        self.floor = strips(chart.tiles)
        self.terrain = layers.terrain_strips(chart)
        self.heat = layers.found_layer(results, chart)
        self.layers = [
            self.heat,
            layers.risk_layer(results, chart),
            layers.traffic_layer(results, chart),
            layers.watched_layer(watched, chart),
            layers.light_layer(chart),
        ]
        self.labels = label_areas(
            chart, self.markers.cells, _worst_areas(results), self.heat.figures
        )
        boxes = (label.box for label in self.labels.values())
        left, top, right, bottom = reduce(Box.joined, boxes, chart.bounds)
        margin = round(self.markers.scale)
        # A tiny map is given room, or else its few squares would fill the page.
        across = max(margin, (16 - right + left) // 2)
        self.frame = Box(left - across, top - margin, right + across, bottom + margin)

    def names(self) -> list[Words]:
        return [line for label in self.labels.values() for line in label.name]

    def figures(self, layer: layers.Layer) -> list[Words]:
        return [
            label.figure._replace(text=layer.figures[area])
            for area, label in self.labels.items()
            if label.figure and area in layer.figures
        ]


def _worst_areas(results: Results) -> set[int]:
    """A corridor is named on the map only if the findings may speak of it."""
    shares = results.areas["first_found"].nlargest(MOST_CORRIDORS_NAMED)
    return set(shares.index[shares > WORTH_NAMING * results.summary["found"]])
