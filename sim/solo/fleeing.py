"""Running away. Those on the party's heels are no secret from it, but the way ahead may be."""

from copy import copy

from sim.engine.codes import Order
from sim.engine.pursuit import would_catch
from sim.engine.scene import feet_between
from sim.solo.game import Game
from sim.solo.navigation import Exit
from sim.solo.player import Intent
from sim.solo.travel import is_homeward, to_way_out

RUNS_WEIGHED = 20


class Flight:
    """One minute's run."""

    def __init__(self, game: Game) -> None:
        self.game, self.model, self.chart = game, game.model, game.chart
        self.reach = self.model.stride * (2 + self.model.free_moves)
        self.threats = [sentry.square for sentry in game.model.pursuers]
        heard = (game.model.sentries[it.sentry] for it in game.senses.contacts())
        self.threats = self.threats or [sentry.square for sentry in heard if not sentry.down]
        self.guarded = self._guarded_rooms()

    def _guarded_rooms(self) -> set[int | None]:
        """Where guards were left standing, and the posts that pursuers will go back to."""
        known, pursuers = self.game.knowledge, self.model.pursuers
        standing = [sentry for sentry in self.model.sentries if not sentry.down]
        squares = [known.posts.get(it.name) for it in standing]
        squares += [known.last_seen.get(it.name) for it in standing if it not in pursuers]
        rooms = {self.chart.room_of(square) for square in squares if square is not None}
        return rooms - {None, self.chart.room_of(self.chart.here)}

    def best(self) -> Intent:
        """The first to be had of: a safe run that keeps out of guarded rooms, a break for the
        exit, a run into the unknown, and the longest run of all.
        """
        out = to_way_out(self.game, wary=False) or []
        is_near = 0 < len(out) <= self.reach + 1
        runs = [it for it in self.chart.known_paths(wary=False) if len(it) <= self.reach + 1]
        clear = sorted(filter(self._keeps_clear, runs), key=self._clearance, reverse=True)
        outward = out[: self.reach + 1]
        is_promising = bool(out) and self._gains(outward) and self._keeps_clear(outward)
        if is_homeward(self.game) if is_near else is_promising:
            clear.insert(0, outward)
        for run in clear[:RUNS_WEIGHED]:
            if (self._gains(run) or run == out) and self._is_safe(run, is_homeward(self.game)):
                return self._run(run)
        if is_near and self._is_safe(out, leaving=True):
            return self._run(out)._replace(leaving=True)
        ways = [way for way in self.chart.ways() if not self.chart.bars(way.door)]
        ways = [way for way in ways if not self.chart.is_explored(way)]
        if ways := [way for way in ways if self._keeps_clear(way.path)]:
            return self.along(max(ways, key=self._promise))
        return self._run(max(runs, key=self._clearance))

    def along(self, way: Exit) -> Intent:
        """On through room after room, by whichever way looks best on getting there."""
        path = self.chart.followed(way)
        while len(path) <= self.reach:
            onward = [it for it in self.chart.ways_beyond(path) if not self.chart.bars(it.door)]
            if self._is_safe(path, leaving=False):
                onward = [way for way in onward if self._keeps_clear(way.path[1:])]
            if not onward:
                break
            path += max(onward, key=self._promise).path[1:]
        return self._run(path)

    def _run(self, path: list[int]) -> Intent:
        steps = path[1 : self.reach + 1]
        return Intent(Order.WALK, path=steps, hurried=True, leaving=is_homeward(self.game))

    def _clearance(self, path: list[int]) -> int:
        return min((feet_between(self.model.scene, at, path[-1]) for at in self.threats), default=0)

    def _keeps_clear(self, path: list[int]) -> bool:
        return self.guarded.isdisjoint(map(self.chart.room_of, path))

    def _promise(self, way: Exit) -> tuple[bool, int]:
        return self._keeps_clear(way.path[1:]), self._clearance(way.path[:-1])

    def _gains(self, path: list[int]) -> bool:
        return self._clearance(path) > self._clearance(path[:1])

    def _is_safe(self, path: list[int], leaving: bool) -> bool:
        """The rule is asked of copies that stand as they will when the minute begins."""
        runner = copy(self.model.lead)
        runner.path, runner.leaving = path, leaving
        for sentry in map(copy, self.model.pursuers):
            sentry.path = [sentry.square]
            if would_catch(self.model.scene, sentry, runner, len(path) - 1):
                return False
        return True
