"""A run as data, for drawing/static/tokens.js to play back."""

from collections.abc import Iterator, Sequence
from itertools import islice

from typing_extensions import TypedDict  # pydantic needs this one before Python 3.12

from sim.drawing.figures import FigureView, bearing, figure_view
from sim.drawing.markers import sentry_letters
from sim.engine import events
from sim.maps.floorplan import Position
from sim.phrases import counted
from sim.report.spacing import TokenSpacing
from sim.run import Run
from sim.scenario.scenario import Scenario
from sim.text.recording import Frame, Glimpse, play_through
from sim.text.replay import Narrator

# Limits for one replay. They count work and not seconds, so that a page is the same every time.
MOST_MINUTES = 240
MOST_WORK = 800_000  # in pairs of figures measured, or their like: a second or two
MOST_CHARACTERS = 400_000
MOST_LINES_A_MINUTE = 80

_DOINGS = {
    "lured": "drawn off",
    "arming": "getting ready",
    "searching": "searching",
    "answering": "running to the alarm",
    "ringing": "making for a bell",
}


class Move(TypedDict):
    """Where a figure goes in one minute, and how it then is."""

    figure: int
    walk: list[Position]  # empty for one who is off the map
    state: str
    doing: str  # what a roused sentry is about, in words
    facing: int | None  # a bearing


class Minute(TypedDict):
    moves: list[Move]  # only of the figures that changed
    lines: list[tuple[str, str]]  # each with its kind
    found: list[Position]  # where anyone was Found
    finders: list[Position]  # where the finder of each stood
    follow: int  # the figure to whom things are happening


class Recording(TypedDict):
    figures: list[FigureView]
    frames: list[Minute]
    outcome: str | None  # None if it had to be cut short


def affordable_minutes(scenario: Scenario) -> int:
    """Gives the most minutes that are worth replaying, by the figures and the size of the map."""
    parties = len({sneaker.orders for sneaker in scenario.sneakers})
    pairs = (len(scenario.sneakers) + 4) * (len(scenario.sentries) + 4)
    work = pairs + parties * scenario.steps.size // 2
    return min(max(MOST_WORK // work, 3), MOST_MINUTES)


def playback(scenario: Scenario, seed: int, run: int) -> Recording:
    """Gives one run's frames for the page."""
    played = Run(scenario, seed, run)
    frames = list(islice(_frames(scenario, played), affordable_minutes(scenario) + 1))
    frames[0]["lines"] = [("deed", "Everyone is in place.")]
    return {"figures": figures_of(scenario), "frames": frames, "outcome": played.outcome}


def figures_of(scenario: Scenario) -> list[FigureView]:
    """The sneakers, and then the sentries."""
    names, letters = [it.name for it in scenario.sneakers], sentry_letters(scenario)
    party = zip(names, initials(names), strict=True)
    return [
        *(figure_view("sneaker", name, short) for name, short in party),
        *(figure_view("guard", it.name, letters[it.group]) for it in scenario.sentries),
    ]


def initials(names: Sequence[str]) -> list[str]:
    """The first letter of each name, and one that sets it apart: Ma for Mara, Mc for Marcus."""
    chosen: list[str] = []
    for number, name in enumerate(names, 1):
        first, own = name[:1], [it for it in name[1:] if it.isalnum()]
        rivals = "".join(it[1:] for it in names if it != name and it[:1] == first)
        seconds = sorted(own, key=lambda letter: letter in rivals) or [""]
        free = (first + it for it in seconds if first + it not in chosen)
        chosen.append(next(free, str(number)))
    return chosen


def _frames(scenario: Scenario, run: Run) -> Iterator[Minute]:
    narrator, spacing = Narrator(scenario), TokenSpacing(scenario.steps)
    squares = scenario.plan.squares

    def place(square: int) -> Position:
        return squares[square].position

    last: dict[int, Move] = {}
    characters = followed = 0
    for frame in play_through(run):
        glimpses, moves = [*frame.sneakers, *frame.sentries], []
        walks = spacing.walks([[] if it.state == "away" else it.path for it in glimpses])
        for figure, (glimpse, walk) in enumerate(zip(glimpses, walks, strict=True)):
            places = list(map(place, walk))
            move = _move(figure, places, glimpse)
            if move != last.get(figure):
                moves.append(move)
            last[figure] = _move(figure, places[-1:], glimpse)
        followed = _to_follow(frame, followed)
        found = [it for it in frame.events if isinstance(it, events.Found)]
        shown: Minute = {
            "moves": moves,
            "lines": _lines(narrator, frame),
            "found": [place(it.square) for it in found],
            "finders": [place(it.sentry_square) for it in found],
            "follow": followed,
        }
        yield shown
        if (characters := characters + len(str(shown))) > MOST_CHARACTERS:
            return


def _move(figure: int, walk: list[Position], glimpse: Glimpse) -> Move:
    is_up = glimpse.state not in ("away", "down", "asleep")
    return {
        "figure": figure,
        "walk": walk,
        "state": "absent" if glimpse.mode == "absent" else glimpse.state,
        "doing": _DOINGS.get(glimpse.mode, "") if is_up else "",
        "facing": bearing(*glimpse.facing) if is_up else None,
    }


def _to_follow(frame: Frame, followed: int) -> int:
    """Whoever has just been Found or met their fate, then whoever is on the run, then anyone."""
    for kind in (events.Found, events.SneakerChanged):
        if concerned := [it.sneaker for it in frame.events if isinstance(it, kind)]:
            return followed if followed in concerned else concerned[0]
    for state in ("found", "hidden"):
        if concerned := [n for n, it in enumerate(frame.sneakers) if it.state == state]:
            return followed if followed in concerned else concerned[0]
    return followed


def _lines(narrator: Narrator, frame: Frame) -> list[tuple[str, str]]:
    """Tells a minute in a few lines. In a crowded one, rolls are the first to go."""
    lines = narrator.lines(frame)
    ranked = sorted(range(len(lines)), key=lambda number: lines[number].kind == "roll")
    kept = [(lines[it].kind, lines[it].text) for it in sorted(ranked[:MOST_LINES_A_MINUTE])]
    if left_out := len(lines) - len(kept):
        kept.append(("deed", f"And {counted(left_out, 'more line')}."))
    return kept
