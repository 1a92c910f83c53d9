"""The odds of what the party might do next, from what it knows and nothing else."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import groupby, pairwise
from statistics import fmean
from typing import NamedTuple

from sim.phrases import percent
from sim.rules.conditions import Terrain
from sim.run import SentryView, Sighting, Supposed
from sim.run.party import Party
from sim.run.rehearsal import Rehearsal
from sim.solo.naming import guards_text
from sim.solo.senses import SensedGuard, Sign
from sim.solo.viewpoint import Exit, Viewpoint

SLIGHT = 0.025  # a chance no worse than that of a blunder or two
WORTH_NOTING = 0.1
GUESSES = 8  # at where a searcher will look next, which the dice have yet to say


def roughly(share: float) -> str:
    """Words a chance that was found by trial, and so is good only to about five points."""
    fives = 5 * round(20 * share)
    return "under 5%" if fives == 0 else "over 95%" if fives == 100 else f"about {fives}%"


def chance_to_climb(party: Party) -> float:
    """Gives the chance of its best climber, who lets a rope down for the rest."""
    if all(member.flies for member in party.members):
        return 1
    return min(max(member.climb for member in party.members), 100) / 100


class Risk(NamedTuple):
    noticed: float  # at all, even if only so that someone grows suspicious
    found: float
    is_partial: bool = False  # for a walk past a hazard, or on into the unknown

    @property
    def warning(self) -> str:
        """The risk in words, without what is too small to mention."""
        if self.found > SLIGHT:
            return str(self)
        more = " or more" if self.is_partial else ""
        return f"noticed {percent(self.noticed, 0)}{more}" if self.noticed >= WORTH_NOTING else ""

    def __str__(self) -> str:
        if not self.noticed:
            return "safe as far as you can tell"
        noticed, found = percent(self.noticed, 0), percent(self.found, 0)
        text = f"Found {found}" if noticed == found else f"noticed {noticed}, Found {found}"
        return f"{text} or more" if self.is_partial and self.found < 1 - SLIGHT else text


class Chances:
    """Works out the odds against the guards who are seen, heard or remembered."""

    def __init__(self, viewpoint: Viewpoint) -> None:
        self.viewpoint, self.run, self.party = viewpoint, viewpoint.run, viewpoint.party
        known = viewpoint.knowledge.guards
        self.guards = {it: known[it.name] for it in self.run.sentries if it.name in known}
        self._heading_of = cache(self.run.what_if.heading_of)
        self.sensed = set(viewpoint.guards_in_sight)
        for guard in viewpoint.sensed:
            if guard.sign != Sign.SEEN:
                self.sensed.add(guard.sentry)
                self.guards[guard.sentry] = self._as_heard(guard)

    def _as_heard(self, guard: SensedGuard) -> Sighting:
        """Guesses at a guard who is only heard: as last seen, if it has not stirred since."""
        sentry = guard.sentry
        seen = self.guards.get(sentry)
        if seen and (seen.square, seen.is_suspicious) == (sentry.square, sentry.suspicious):
            return seen
        return guard.guess._replace(has_light=True) if seen and seen.has_light else guard.guess

    def of_staying(self, actions: int = 0) -> Risk:
        return self._minute([self.viewpoint.here], actions, 0)

    def of_forcing(self, way: Exit) -> Risk:
        """Gives the risk of one heave at the door that bars a way, from beside it."""
        return self._minute(way.path[-2:-1], 1, 0, din=way.path[-2:])

    def of_way(self, way: Exit, hurried: bool = False) -> Risk:
        """Gives the risk of a way: as far as any door that bars it, and from there of one try."""
        if not self.viewpoint.bars(way.door):
            return self.of_walk(way.path, hurried)
        if len(way.path) > 2:
            return self.of_walk(way.path[:-1], hurried)
        to_pick, to_force = self.viewpoint.tries_at(way.door)
        return self.of_forcing(way) if to_force and not to_pick else self.of_staying(actions=1)

    def of_walk(self, path: list[int], hurried: bool = False) -> Risk:
        """Gives the risk of a walk, as far as it is known, if the party's luck stays as it is.

        A slip on a climb is noisy, and ends the walk.
        """
        squares, stride = [path[0]], self.party.stride
        for square in path[1:]:
            if square not in self.viewpoint.knowledge.squares:
                break
            is_crawled = Terrain.CRAWL in self.viewpoint.plan.squares[square].terrain
            squares += [square, square] if is_crawled else [square]
        reach = 2 * stride if hurried else stride
        unnoticed = unfound = 1.0  # and still walking
        noticed = found = 0.0
        for minute, start in enumerate(range(0, max(len(squares) - 1, 1), reach)):
            leg = squares[start : start + reach + 1]
            actions = 2 if len(leg) > stride + 1 else 1
            for foot in self._feet_of_climbs(leg):
                slips = 1 - chance_to_climb(self.party)
                risk = self._minute(leg[: foot + 1], actions, minute, din=[leg[foot]])
                noticed += unnoticed * slips * risk.noticed
                found += unfound * slips * risk.found
                unnoticed, unfound = unnoticed * (1 - slips), unfound * (1 - slips)
            risk = self._minute(leg, actions, minute)
            noticed, found = noticed + unnoticed * risk.noticed, found + unfound * risk.found
            unnoticed, unfound = unnoticed * (1 - risk.noticed), unfound * (1 - risk.found)
        is_known = path[-1] in self.viewpoint.knowledge.squares
        return Risk(noticed, found, not is_known or self.viewpoint.passes_hazard(path))

    def _feet_of_climbs(self, leg: list[int]) -> Iterator[int]:
        """Gives the place in a leg from which each climb is rolled."""
        steps = enumerate(self.run.floor.needs_climb(*step) for step in pairwise(leg))
        for is_climb, same in groupby(steps, key=lambda step: step[1]):
            if is_climb:
                yield next(same)[0]

    def _minute(
        self, path: list[int], actions: int, minutes_ahead: int, din: Sequence[int] = ()
    ) -> Risk:
        if not self.guards or self.party.is_found:
            return Risk(0, 0)
        is_guesswork = any(it.suspicious and it.square == it.errand for it in self.sensed)
        risks = []
        for guess in range(GUESSES if is_guesswork else 1):
            guards = [self._supposed(it, self._leg(it, minutes_ahead, guess)) for it in self.guards]
            risks.append(self.run.what_if.minute(path, actions, guards, din))
        return Risk(fmean(it.noticed for it in risks), fmean(it.found for it in risks))

    def _leg(self, sentry: SentryView, minutes_ahead: int, guess: int) -> list[int]:
        """Gives the squares that a guard would walk in one of the coming minutes."""
        seen = self.guards[sentry]
        if sentry not in self.sensed or not (seen.is_walking or seen.is_suspicious):
            return [seen.square]
        ahead = self._heading_of(sentry, guess)
        return ahead[min(minutes_ahead * sentry.stride, len(ahead) - 1) :][: sentry.stride + 1]

    def _supposed(self, guard: SentryView, path: list[int]) -> Supposed:
        return Supposed(
            guard, self.guards[guard], guard.name in self.viewpoint.knowledge.studied, path
        )

    def rehearsal(self, guards: list[SentryView]) -> Rehearsal:
        """Gives this moment to try things out in, with only these guards, who are in sight."""
        return self.run.rehearsal([self._supposed(guard, [guard.square]) for guard in guards])

    def of_lifting(self, guard: SentryView) -> float | None:
        """Gives the chance to take a key once at arm's length, if a way there is known."""
        path = self.viewpoint.route(lambda square: self.run.floor.is_at_hand(guard.square, square))
        return None if path is None else self.rehearsal([guard]).lift(guard, path[-1])

    def of_distracting(self, guard: SentryView) -> float:
        return float(self.run.what_if.deception(self._supposed(guard, [guard.square])))

    def of_taking_out(self, guard: SentryView) -> float | None:
        """Gives the chance of a backstab from here, if there is a line and it can be reckoned."""
        kills = self.run.what_if.strike(self._supposed(guard, [guard.square]))
        return None if kills is None else float(kills)

    @property
    def supposing(self) -> str:
        """What is taken for granted of the guards who have not been watched, as a clause."""
        sharpness, studied = self.run.scenario.system.sharpness, self.viewpoint.knowledge.studied
        if not sharpness or all(guard.name in studied for guard in self.guards):
            return ""
        return f", supposing {sharpness.text(sharpness.usual)} until you watch them"

    def lines(self, way: Exit | None) -> Iterator[str]:
        """Gives the answer to `odds`: for one way, or else for all that could be done here."""
        if not self.guards:
            yield "You know of no guard, so there is nothing to reckon with. Others may be near."
            return
        yield f"Against the guards that you know of{self.supposing}:"
        if way:
            yield f"  sneak: {self.of_way(way)}"
            yield f"  hurry: {self.of_way(way, hurried=True)}"
            return
        yield f"  keep still for a minute: {self.of_staying()}"
        yield f"  do something here: {self.of_staying(actions=1)}"
        for onward in self.viewpoint.ways:
            yield f"  sneak {onward.number} ({onward.heading}): {self.of_way(onward)}"
        for guard in self.viewpoint.guards_in_sight[:1]:
            who = guards_text(guard)
            if any(member.deception for member in self.party.members):
                yield f"  distract {who}: {percent(self.of_distracting(guard), 0)} to draw them off"
            if self.viewpoint.has_key(guard) and (lifts := self.of_lifting(guard)) is not None:
                yield f"  lift the key from {who}: {roughly(lifts)} at arm's length, or be Found"
            if (kills := self.of_taking_out(guard)) is not None:
                yield f"  backstab {who}: {percent(kills, 0)} to take them out, or be Found"
