"""What is painted on the floor. Each scale runs from pale to dark, so it needs no colour vision."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from sim.batch.results import Results
from sim.drawing.floor import NO_AREA, FloorShapes, Strip, centre, strips
from sim.maps.floorplan import Point
from sim.maps.graph import Floats, Integers
from sim.maps.layout import Cell
from sim.phrases import percent
from sim.report.watches import Watched
from sim.rules.conditions import Light, Terrain
from sim.scenario.vocabulary import word_for

HEAT = ("#fff3c4", "#fedb88", "#fdb35a", "#f2843b", "#d8552a")
TRAFFIC = ("#e1eef8", "#b9d8ec", "#85bbdb", "#4f9acb", "#2473b4")
WATCHED = ("#ebe4f4", "#d3c4e8", "#b6a0d8", "#9578c4")
UNSURE = "#d5d5d5"
LIGHTS = {
    Light.DARK: "#9499a8",
    Light.DIM: "#cbccd4",
    Light.MOONLIT: "#b3d4f0",
    Light.NORMAL: "#fffefb",
    Light.BRIGHT: "#ffe680",
}
FEWEST_VISITS = 30  # with fewer, a room's risk is mostly chance
MOST_SPOTS = 300
UNPAINTED = -1
_ROUND_NUMBERS = [digit * 10.0**power for power in range(-8, 5) for digit in (1, 2, 5)]


class Band(NamedTuple):
    meaning: str
    colour: str
    strips: list[Strip]


class Layer(NamedTuple):
    key: str
    title: str
    caption: str
    bands: list[Band]
    figures: Mapping[int, str] = {}  # by area, to be written under its name
    spots: Sequence[tuple[Point, float]] = ()  # with the radius of each


def found_layer(results: Results, chart: FloorShapes) -> Layer:
    shares = results.areas["first_found"].to_numpy()
    classes, meanings = _graded(shares, as_percent=True)
    by_square = results.squares["first_found"].to_numpy()
    worst = [it for it in np.argsort(-by_square, kind="stable")[:MOST_SPOTS] if by_square[it]]
    return Layer(
        "found",
        "First found",
        "The share of runs in which someone is first Found in each place. Dots mark the squares.",
        _bands(chart, classes, meanings, HEAT, by_area=True),
        _figures(shares),
        [
            (centre(chart.cells[it]), 0.06 + 0.24 * np.sqrt(by_square[it] / by_square[worst[0]]))
            for it in worst
        ],
    )


def risk_layer(results: Results, chart: FloorShapes) -> Layer:
    visits = results.batch.tallies.area_visits
    risks = np.where(visits >= FEWEST_VISITS, results.areas["risk_per_visit"], 0)
    classes, meanings = _graded(risks, as_percent=True)
    classes[(visits > 0) & (visits < FEWEST_VISITS)] = len(meanings)
    meanings.append("too few visits to tell")
    return Layer(
        "risk",
        "Risk per visit",
        "The chance that one visit gives the party away, however seldom it comes.",
        _bands(chart, classes, meanings, (*HEAT, UNSURE), by_area=True),
        _figures(risks),
    )


def traffic_layer(results: Results, chart: FloorShapes) -> Layer:
    classes, meanings = _graded(results.squares["steps_per_run"].to_numpy(), as_percent=False)
    caption = "How many times in a run, on average, hidden sneakers step on each square."
    return Layer("traffic", "Traffic", caption, _bands(chart, classes, meanings, TRAFFIC))


def watched_layer(watched: Watched, chart: FloorShapes) -> Layer:
    share = watched.share
    classes = np.select(
        [share >= 1, share >= 0.5, share >= 0.25, share > 0, watched.by_sleepers],
        [3, 2, 1, 0, 4],
        UNPAINTED,
    )
    meanings = ["now and then", "a quarter of the time", "half the time or more", "always"]
    return Layer(
        "watched",
        "Watched",
        f"How often a sentry at its post or on its round is within {watched.feet} ft,"
        " with shut doors adding to the distance.",
        _bands(chart, classes, [*meanings, "only by sleepers"], (*WATCHED, UNSURE)),
    )


def light_layer(chart: FloorShapes) -> Layer:
    order: list[Light | None] = list(LIGHTS)
    classes = np.array([order.index(square.light) for square in chart.plan.squares])
    bands = _bands(chart, classes, [word_for(light) for light in order], list(LIGHTS.values()))
    caption = "The light in each square, without the lights that anyone carries."
    return Layer("light", "Light", caption, [band for band in bands if band.strips])


def terrain_strips(chart: FloorShapes) -> dict[str, list[Strip]]:
    cells: defaultdict[Terrain, list[Cell]] = defaultdict(list)
    for cell, tile in chart.tiles.items():
        if tile.area != NO_AREA and (terrain := chart.plan.squares[tile.square].terrain):
            for kind in terrain:
                cells[kind].append(cell)
    return {word_for(kind): strips(cells[kind]) for kind in sorted(cells)}


def _graded(values: Floats, as_percent: bool) -> tuple[Integers, list[str]]:
    """Five classes, parted at the round numbers just below the greatest value."""

    def text(edge: float) -> str:
        number = np.format_float_positional(edge * (100 if as_percent else 1), 8, trim="-")
        return number + "%" * as_percent

    greatest = values.max() or 1
    edges = [edge for edge in _ROUND_NUMBERS if edge < greatest][1 - len(HEAT) :]
    meanings = [f"{text(low).rstrip('%')}–{text(high)}" for low, high in pairwise(edges)]
    return (
        np.where(values > 0, np.digitize(values, edges), UNPAINTED),
        [f"under {text(edges[0])}", *meanings, f"{text(edges[-1])} or more"],
    )


def _bands(
    chart: FloorShapes,
    classes: Integers,
    meanings: Sequence[str],
    colours: Sequence[str],
    by_area: bool = False,
) -> list[Band]:
    """No bands if nothing is painted. Otherwise the whole scale, and the rest where they occur."""
    class_of = classes.tolist()
    cells: defaultdict[int, list[Cell]] = defaultdict(list)
    for cell, (square, area) in chart.tiles.items():
        if not (by_area and area == NO_AREA):
            cells[class_of[area if by_area else square]].append(cell)
    on_scale = any(cells[n] for n, colour in enumerate(colours) if colour != UNSURE)
    return [
        Band(meaning, colour, strips(cells[number]))
        for number, (meaning, colour) in enumerate(zip(meanings, colours, strict=True))
        if cells[number] or (on_scale and colour != UNSURE)
    ]


def _figures(shares: Floats) -> dict[int, str]:
    return {area: percent(share) for area, share in enumerate(shares.tolist()) if share}
