"""The map of what the party has explored."""

import re
from collections.abc import Iterator
from dataclasses import replace

from sim.drawing.ascii import PLAYER, TextMap, draw
from sim.rules.door_kinds import DoorKind
from sim.solo.game import Game
from sim.solo.screen import ScreenLine

MARKS = {PLAYER: "you", "G": "guard", "g": "guard, as last seen", "!": "hazard", "*": "goal"}
NEARBY_ROWS = 11  # of the map, around the party


def _marks(game: Game) -> dict[int, str]:
    marks = {game.model.goal.square: "*"}
    marks |= {game.scenario.hazards[number].square: "!" for number in game.knowledge.hazards}
    marks |= dict.fromkeys(game.knowledge.last_seen.values(), "g")
    marks |= {sentry.square: "G" for sentry in game.senses.in_sight()}
    marks[game.chart.here] = PLAYER
    return {square: mark for square, mark in marks.items() if square in game.knowledge.squares}


def _explored(game: Game, width: int, whole: bool) -> TextMap | None:
    """A door is drawn as it now is, unless that would show a secret one."""
    plan, found = game.scenario.plan, game.knowledge.secret_doors
    doors = [
        door if door.kind == DoorKind.SECRET else door._replace(kind=DoorKind(kind))
        for door, kind in zip(plan.doors, game.model.scene.doors, strict=True)
    ]
    known, marks = game.knowledge.squares, _marks(game)
    plan = replace(plan, doors=doors)
    level = None if whole else plan.squares[game.chart.here].level
    return draw(plan, width=width, known=known, found=found, marks=marks, axes=whole, level=level)


def map_lines(game: Game, width: int) -> Iterator[ScreenLine]:
    if drawing := _explored(game, width, whole=True):
        shown = set(_marks(game).values())
        key = "   ".join(f"{mark} {meaning}" for mark, meaning in MARKS.items() if mark in shown)
        yield from (
            ScreenLine(text, "map") for text in [*drawing.lines, "", key, *drawing.legend(width)]
        )


def nearby_lines(game: Game, width: int) -> Iterator[ScreenLine]:
    if drawing := _explored(game, width - 2, whole=False):
        row = next((n for n, line in enumerate(drawing.lines) if PLAYER in line), 0)
        top = max(min(row - NEARBY_ROWS // 2, len(drawing.lines) - NEARBY_ROWS), 0)
        rows = drawing.lines[top : top + NEARBY_ROWS]
        margin = min(len(text) - len(text.lstrip()) for text in rows if text)
        yield from (ScreenLine(f"  {text[margin:]}".rstrip(), "map") for text in rows)
        numbers = re.findall("[0-9]+", " ".join(rows))
        key = [
            f"{n} is {name}" for n, name in drawing.rooms.items() if n in numbers and n not in name
        ]
        if key:
            yield ScreenLine(f"  ({', '.join(key)})", "quiet")
