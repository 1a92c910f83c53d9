"""The tokens that stand on the map: guards and their stops, lamps, stairs, goals and the like."""

from collections.abc import Iterator
from contextlib import suppress

from sim.board.snapshot import Snapshot
from sim.board.things import Thing, stops_of, things_in
from sim.board.views.geometry import Spot, spot, spots
from sim.board.web.models import Model
from sim.drawing.figures import FigureKind, FigureView, bearing, figure_view
from sim.drawing.markers import rounds_of, sentry_letters
from sim.errors import FootpadError
from sim.phrases import capital
from sim.rules.climbing import is_off_the_ground
from sim.rules.senses import Alertness
from sim.scenario.document import KeyPath
from sim.scenario.scenario import Scenario

_PLAIN: tuple[FigureKind, ...] = ("landmark", "overlook", "lamp", "bell", "hazard")
_MISSION: tuple[FigureKind, ...] = ("start", "goal", "exit")
TOKEN_KINDS = ("stair", *_PLAIN, *_MISSION, "guard", "stop")  # each drawn over those before it


class Token(Model):
    path: KeyPath
    figure: FigureView
    at: Spot
    end: int = 0  # which of a stair's ends it is
    label: str = ""  # written under it
    aside: bool = False  # whether it gives way to another token on its square
    supplied: bool = False  # by a map file or by Footpad
    round: list[Spot] = []  # every square of a guard's


def tokens_of(snapshot: Snapshot) -> list[Token]:
    if (scenario := snapshot.scenario) is None:
        return []
    things = [it for it in things_in(snapshot).values() if it.kind in TOKEN_KINDS and it.squares]
    things.sort(key=lambda it: TOKEN_KINDS.index(it.kind))
    drawer = _TokenMaker(snapshot, scenario)
    return [token for thing in things for token in drawer.tokens(thing)]


class _TokenMaker:
    def __init__(self, snapshot: Snapshot, scenario: Scenario) -> None:
        self.snapshot, self.scenario, self.plan = snapshot, scenario, scenario.plan
        self.letters = sentry_letters(scenario)
        self.rounds = {}
        with suppress(FootpadError):  # it cannot be played yet, or is past a limit
            self.rounds = {track.id: track.squares for track in rounds_of(snapshot.playable())}

    def tokens(self, thing: Thing) -> Iterator[Token]:
        if thing.kind == "stair":
            yield from (self._stair_end(thing, end) for end in range(len(thing.squares)))
        elif thing.kind == "guard":
            yield self._guard(thing)
        elif thing.kind == "stop" and (number := int(thing.path[3])):  # the first is its guard's
            figure = figure_view("stop", capital(thing.name), str(number + 1))
            yield self._token(thing, figure, label=self._pause(str(thing.path[1]), number))
        for kind in _PLAIN:
            if kind == thing.kind:
                yield self._token(thing, figure_view(kind, thing.name))
        for kind in _MISSION:
            if kind == thing.kind:
                is_one_of_many = kind == "goal" and self.snapshot.listed(*thing.path[:-1])[1:]
                badge = str(int(thing.path[-1]) + 1) if is_one_of_many else ""
                figure = figure_view(kind, capital(thing.name), badge=badge)
                label = capital(kind) if thing.is_supplied else ""
                called = kind == "goal" and self.snapshot.typed(*thing.path, "name")
                yield self._token(thing, figure, label=str(called or label))

    def _token(self, thing: Thing, figure: FigureView, end: int = 0, label: str = "") -> Token:
        at = spot(self.plan.squares[thing.squares[end]].position)
        token = Token(path=thing.path, figure=figure, at=at, end=end, label=label)
        token.aside = thing.kind in ("stop", "overlook") or bool(thing.guards)
        token.supplied = thing.is_supplied
        return token

    def _stair_end(self, stair: Thing, end: int) -> Token:
        here, there = (self.plan.squares[stair.squares[it]] for it in (end, end ^ 1))
        kind: FigureKind = "up" if there.level > here.level else "down"
        words = "Passage" if there.level == here.level else f"Stairs {kind}"
        if is_off_the_ground(here.terrain | there.terrain):
            kind, words = "climb", f"Climb {kind}"
        name = f"{words} to {self.plan.areas[there.area].name}"
        return self._token(stair, figure_view(kind, name), end)

    def _guard(self, guard: Thing) -> Token:
        name, stops = guard.name, stops_of(self.snapshot, guard.name)
        group = [sentry for sentry in self.scenario.sentries if sentry.group == name]
        is_asleep = group and group[0].spec.alertness == Alertness.ASLEEP
        badge = "z" if is_asleep else str(len(group)) if len(group) > 1 else ""
        facing = bearing(*group[0].facing) if group and not stops else None
        figure = figure_view("guard", name, self.letters.get(name, "?"), badge, facing)
        token = self._token(guard, figure, label=self._pause(name, 0) if stops else "")
        # Until the dungeon can be played, a round is shown as straight lines between its stops.
        corners = [self.snapshot.square_of(it["at"]) for it in [*stops, *stops[:1]]]
        walk = self.rounds.get(f"round:{name}", [it for it in corners if it is not None])
        token.round = spots(self.plan, walk)
        return token

    def _pause(self, guard: str, stop: int) -> str:
        spec = self.scenario.spec.sentries.get(guard)
        minutes = spec.patrol[stop].wait if spec and spec.patrol else 0
        return f"{minutes} min" if minutes else ""
