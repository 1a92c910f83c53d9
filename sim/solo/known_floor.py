"""The map that the party has made: a floor plan of its own, with nothing unknown in it to leak."""

import re
from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from sim.drawing.ascii import PLAYER, TextMap, draw
from sim.engine.codes import Status
from sim.maps.floorplan import Area, Door, FloorPlan, Lamp, Level, Link, Position, Square, Stairs
from sim.rules.conditions import Light
from sim.rules.door_kinds import DoorKind
from sim.rules.senses import Alertness, Sense
from sim.run import Sighting
from sim.solo.actions.thieving import captives, working_bells
from sim.solo.destinations import position_of
from sim.solo.game import Game
from sim.solo.mission import goal_words
from sim.solo.naming import degrees, kind_of

SYMBOLS = {
    "step": ("o", "where you walked"),
    "goal": ("*", "goal"),
    "hazard": ("!", "hazard"),
    "bell": ("A", "alarm"),
    "prisoner": ("P", "prisoner"),
    "body": ("x", "body"),
    "remembered": ("g", "guard, as last seen"),
    "guard": ("G", "guard"),
    "waiting": ("&", "companion"),
    "party": (PLAYER, "you"),
}
NEARBY_ROWS = 13  # of the small map, around the party
JOURNAL_WIDTH = 100
_FAR_OFF = 1000  # squares, so that the unseen end of a tunnel touches nothing


class Mark(NamedTuple):
    kind: str  # a key of SYMBOLS
    name: str
    square: int  # of the known plan
    facing: float | None = None  # in degrees from north
    badge: str = ""


class KnownFloor(NamedTuple):
    """The party's map, counted from its start. Once the game is over, it is the whole floor."""

    plan: FloorPlan  # beside the known squares, it has a blank one beyond each way on
    known: range
    in_view: list[int]
    watched: list[int]  # by guards who have been seen
    marks: list[Mark]  # later ones lie on top
    walked: list[Position]  # on the last command

    def text(self, width: int, whole: bool) -> TextMap | None:
        marks = {mark.square: SYMBOLS[mark.kind][0] for mark in self.marks}
        plan, found = self.plan, range(len(self.plan.doors))
        you = plan.squares[self.marks[-1].square]
        level = None if whole else you.level
        known = {it for it in self.known if whole or abs(plan.squares[it].y - you.y) <= NEARBY_ROWS}
        return draw(
            plan, width=width, known=known, found=found, marks=marks, axes=whole, level=level
        )

    def whole_lines(self, width: int) -> list[str]:
        if (drawn := self.text(width, whole=True)) is None:
            return []
        kinds = dict.fromkeys(mark.kind for mark in reversed(self.marks))
        symbols = dict(SYMBOLS[kind] for kind in kinds) | drawn.symbols
        return [*drawn.lines, "", *drawn._replace(symbols=symbols).legend(width)]

    def nearby_lines(self, width: int) -> list[str]:
        if (drawn := self.text(width, whole=False)) is None:
            return []
        row = next((at for at, line in enumerate(drawn.lines) if PLAYER in line), 0)
        top = max(min(row - NEARBY_ROWS // 2, len(drawn.lines) - NEARBY_ROWS), 0)
        rows = drawn.lines[top : top + NEARBY_ROWS]
        margin = min(len(text) - len(text.lstrip()) for text in rows if text)
        shown = re.findall("[0-9]+", " ".join(rows))
        key = [
            f"{it} is {name}" for it, name in drawn.rooms.items() if it in shown and it not in name
        ]
        return [text[margin:] for text in rows] + ([f"({', '.join(key)})"] if key else [])


def positions(game: Game, squares: Iterable[int]) -> list[Position]:
    """Gives the positions of squares, with their levels numbered as on the party's map."""
    levels = _known_levels(game)
    found = (position_of(game, square) for square in squares)
    return [(levels.index(level), x, y) for level, x, y in found]


def _known_squares(game: Game) -> list[int]:
    if game.is_over:
        return list(range(len(game.scenario.plan.squares)))
    in_sight = [
        *game.viewpoint.guards_in_sight,
        *game.viewpoint.bodies_in_sight,
        *game.party.in_play,
    ]
    remembered = (seen.square for seen in game.knowledge.last_seen.values())
    return sorted({*game.knowledge.squares, *(it.square for it in in_sight), *remembered})


def _known_levels(game: Game) -> list[int]:
    return sorted({game.scenario.plan.squares[square].level for square in _known_squares(game)})


def known_floor(game: Game) -> KnownFloor:
    viewpoint, squares = game.viewpoint, _known_squares(game)
    numbers = {square: number for number, square in enumerate(squares)}
    guards = set() if game.is_over else set(game.knowledge.last_seen.values())
    watched = [
        square
        for square in squares
        if any(viewpoint.exposure(guard, square).sense == Sense.SEEN for guard in guards)
    ]
    return KnownFloor(
        _PlanCopier(game, numbers).plan(),
        range(len(squares)),
        [numbers[it] for it in squares if game.is_over or it in viewpoint.in_view],
        [numbers[square] for square in watched],
        [it._replace(square=numbers[it.square]) for it in _marks(game) if it.square in numbers],
        positions(game, game.walked),
    )


def final_map(game: Game) -> list[str]:
    return known_floor(game).whole_lines(JOURNAL_WIDTH)


def _marks(game: Game) -> Iterator[Mark]:
    viewpoint, run, party, known = game.viewpoint, game.run, game.party, game.knowledge
    if game.is_over:
        yield from (Mark("step", "", square) for square in sorted(game.score.trodden))
        for goal in party.orders.goals:
            if not goal.task.kind.is_errand:
                yield Mark("goal", "goal", goal.square)
    else:
        yield Mark("goal", goal_words(game.describer, party.goal), party.goal.square)
    for number, hazard in enumerate(game.scenario.hazards):
        if game.is_over or number in known.hazards:
            yield Mark("hazard", hazard.name, hazard.square)
    yield from (Mark("bell", name, square) for square, name in working_bells(game).items())
    yield from (Mark("prisoner", name, square) for square, name in captives(game).items())
    yield from (Mark("body", kind_of(it), it.square) for it in viewpoint.bodies_in_sight)
    for sentry in run.sentries:
        if game.is_over and sentry.is_on_map:
            yield _guard_mark("guard", kind_of(sentry), run.senses.sighting_of(sentry))
        elif not game.is_over and sentry.name in known.last_seen:
            kind = "guard" if sentry in viewpoint.guards_in_sight else "remembered"
            yield _guard_mark(kind, kind_of(sentry), known.last_seen[sentry.name])
    for kind, members in (("waiting", party.waiting), ("party", party.members or [party.lead])):
        for member in reversed(members):
            badge = "!" if member.status == Status.FOUND else ""
            yield Mark(kind, member.name, member.square, badge=badge)


def _guard_mark(kind: str, name: str, seen: Sighting) -> Mark:
    is_asleep = seen.alertness == Alertness.ASLEEP
    facing = None if is_asleep or seen.facing == (0, 0) else degrees(*seen.facing)
    return Mark(
        kind, name, seen.square, facing, "?" if seen.is_suspicious else "z" if is_asleep else ""
    )


class _PlanCopier:
    """Copies the known part of a plan, less the names that would tell where a way leads."""

    def __init__(self, game: Game, numbers: dict[int, int]) -> None:
        self.game, self.whole, self.numbers = game, game.scenario.plan, numbers
        areas = sorted({self.whole.squares[square].area for square in numbers})
        self.areas = {area: number for number, area in enumerate(areas)}
        places = zip(numbers, positions(game, numbers), strict=True)
        self.squares = [self._square(square, *position) for square, position in places]

    def plan(self) -> FloorPlan:
        game, whole = self.game, self.whole
        doors, secret = [], set[Link]()
        for number, door in enumerate(whole.doors):
            kind = game.viewpoint.door_kind(number)
            if kind == DoorKind.SECRET and not game.is_over:
                secret.update(door.links, (link[::-1] for link in door.links))
            elif links := self._links(door.links):
                doors.append(Door("", kind, tuple(links)))
        links = self._links([link for link in whole.links if link not in secret])
        is_doused = game.run.floor.is_doused
        lamps = [it.square for it in whole.lamps if not is_doused(whole.squares[it.square].area)]
        levels = [Level(whole.levels[level].name) for level in _known_levels(game)]
        areas = [*map(self._area, self.areas), Area("", False, 0, unnamed=True)]
        return replace(
            FloorPlan(self.squares, areas, links, doors, whole.square_feet, tuple(levels)),
            lamps=tuple(Lamp("", self.numbers[it], 0) for it in lamps if it in self.numbers),
            stairs=[
                Stairs(it.name, self.numbers[it.square])
                for it in whole.stairs
                if it.square in self.numbers
            ],
        )

    def _square(self, square: int, level: int, x: int, y: int) -> Square:
        at, describer = self.whole.squares[square], self.game.describer
        is_torchlit = square in self.game.viewpoint.in_view and describer.floor.is_lit_by_hand(
            square
        )
        light = Light.BRIGHT if is_torchlit else describer.floor.light(square)
        return Square(self.areas[at.area], x, y, light, at.terrain, level)

    def _area(self, number: int) -> Area:
        area = self.whole.areas[number]
        known = (it for it in (area.middle, *self.whole.members[number]) if it in self.numbers)
        middle = self.numbers[next(known)]
        return Area(
            area.name if area.is_room else "", area.is_room, middle, unnamed=not area.is_room
        )

    def _links(self, links: Collection[Link]) -> list[Link]:
        copied = []
        for link in links:
            here, there = link if link[0] in self.numbers else link[::-1]
            if here in self.numbers:
                beyond = self.numbers[there] if there in self.numbers else self._blank(here, there)
                copied.append((self.numbers[here], beyond))
        return copied

    def _blank(self, here: int, there: int) -> int:
        """Gives a square that stands for an unknown one. Of a stair, it tells only up or down."""
        start, end = self.whole.squares[here], self.whole.squares[there]
        near = self.squares[self.numbers[here]]
        if self.whole.touch(here, there):
            x, y = near.x + end.x - start.x, near.y + end.y - start.y
        else:
            x, y = near.x + _FAR_OFF, near.y
        rise = (end.level > start.level) - (end.level < start.level)
        blank = Square(len(self.areas), x, y, level=near.level + rise)
        if blank not in self.squares[len(self.numbers) :]:
            self.squares.append(blank)
        return self.squares.index(blank, len(self.numbers))
