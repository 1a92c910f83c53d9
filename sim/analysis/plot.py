"""Draws a comparison: lines for a sweep of numbers, and otherwise a row for each variant."""

import re
import warnings
from collections import defaultdict
from pathlib import Path

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from sim.analysis.compare import Comparison, Placing
from sim.errors import printable
from sim.phrases import outcome_word

# Okabe and Ito's colours. Each line has a marker of its own too, so colour is never the only cue.
COLOURS = ("#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#000000")
MARKERS = "osD^vPX"
LONGEST_LABEL = 70
_STYLE = {"text.parse_math": False, "axes.spines.top": False, "axes.spines.right": False}

Curves = dict[str, list[tuple[float, Placing]]]


def save_plot(comparison: Comparison, file: Path) -> None:
    with matplotlib.rc_context(_STYLE), warnings.catch_warnings():  # type: ignore[arg-type]
        warnings.filterwarnings("ignore", "Glyph .* missing")  # a name in a script the font lacks
        draw(comparison).savefig(file, format="png", dpi=130, bbox_inches="tight")


def draw(comparison: Comparison) -> Figure:
    """A bare Figure needs no display, and leaves pyplot's state alone."""
    column, lines = _as_lines(comparison)
    figure = Figure(figsize=(7, 4.5 if lines else 1 + 0.32 * len(comparison.standings)))
    axes = figure.subplots()
    if lines:
        _draw_lines(axes, lines, comparison.outcome)
        axes.set_xlabel(_short(column))
    else:
        _draw_rows(axes, comparison)
    chances = axes.yaxis if lines else axes.xaxis
    chances.set_major_formatter(PercentFormatter(1))
    chances.grid(color="0.9")
    axes.set_axisbelow(True)
    axes.set_title(f"Chance of {outcome_word(comparison.outcome)}, with 95% intervals", loc="left")
    return figure


def _as_lines(comparison: Comparison) -> tuple[str, Curves]:
    """Along the first thing varied that has three numbers or more, if the lines are few enough."""
    standings, columns = comparison.standings, comparison.columns
    for column in standings[0].entrant.values:
        numbers = [re.fullmatch(r"([-+]?\d+)\D*", it.entrant.values[column]) for it in standings]
        lines: Curves = defaultdict(list)
        for number, it in zip(numbers, standings, strict=True):
            others = [
                part if name == "scenario" else f"{name}={part}"
                for name, part in zip(columns, it.entrant.parts, strict=True)
                if name != column
            ]
            lines[", ".join(others)] += [(float(number[1]), it)] if number else []
        if all(numbers) and len(lines) <= min(len(COLOURS), len(standings) // 3):
            return column, lines
    return "", {}


def _draw_lines(axes: Axes, lines: Curves, outcome: str) -> None:
    handles = []
    for line, colour, marker in zip(lines.values(), COLOURS, MARKERS, strict=False):
        across, standings = zip(*sorted(line, key=lambda point: point[0]), strict=True)
        chances = [it.chances[outcome] for it in standings]
        handles += axes.plot(across, chances, color=colour, marker=marker)
        low, high = zip(*(it.interval for it in standings), strict=True)
        axes.fill_between(across, low, high, color=colour, alpha=0.2, linewidth=0)
    axes.set_ylim(bottom=0)
    axes.xaxis.set_major_locator(MaxNLocator(integer=True, steps=[1, 2, 5, 10]))
    if len(lines) > 1:
        labels = list(map(_short, lines))
        axes.legend(handles, labels, frameon=False, loc="upper left", bbox_to_anchor=(1, 1))


def _draw_rows(axes: Axes, comparison: Comparison) -> None:
    standings = comparison.standings
    places = range(len(standings))
    chances = [it.chances[comparison.outcome] for it in standings]
    low, high = zip(*(it.interval for it in standings), strict=True)
    axes.axvline(chances[0], color="0.6", linestyle=":")
    axes.hlines(places, low, high, color=COLOURS[0], linewidth=2)
    axes.plot(chances, places, "o", color=COLOURS[0], markersize=5, clip_on=False)
    axes.set_yticks(places, [_short(it.entrant.label) for it in standings])
    axes.set_ylim(len(standings) - 0.5, -0.5)
    axes.set_xlim(left=0)


def _short(text: str) -> str:
    text = printable(text)
    return text if len(text) <= LONGEST_LABEL else text[: LONGEST_LABEL - 1] + "…"
