"""Brings a draft to a chance of clean: first by design, and the last few points by Vigilance."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from sim.batch.workers import Workers
from sim.generate.draft import Draft
from sim.generate.draft_trials import Trial, try_out
from sim.generate.luck import Luck
from sim.generate.party import Party
from sim.generate.redesign import changed
from sim.generate.themes import Theme
from sim.generate.writing import scenario_text
from sim.scenario.loading import loads

ROUGH_RUNS, FINE_RUNS, CONFIRMING_RUNS = 1_000, 5_000, 10_000
NEAR_ENOUGH = 0.03  # for Vigilance to do the rest
ON_THE_MARK = 0.008
CONFIRMED_WITHIN = 0.018  # leaves room, within 3 points, for the error of the confirming runs
RARE_TIMEOUTS = 0.01
POINTS_FOR_A_CHANGE = 0.12  # when far off, several changes are tried at once
MOST_REDESIGNS, MOST_NUDGES = 30, 4
MOST_KEENNESS = 15
USUAL_SLOPE = 0.006  # of clean, lost to each point of Vigilance


class Tuned(NamedTuple):
    draft: Draft
    trial: Trial


@dataclass
class Tuner:
    target: float
    theme: Theme
    party: Party
    workers: Workers
    luck: Luck

    def miss(self, trial: Trial) -> float:
        """Timeouts count against a draft, as they make for a dull game."""
        return abs(trial.clean - self.target) + 2 * max(0, trial.timeouts - RARE_TIMEOUTS)

    def tune(self, draft: Draft) -> Tuned:
        """The trial that comes back was played on dice that no choice of change has seen."""
        draft = self._nudge(self._redesign(draft))
        return self._try(draft, CONFIRMING_RUNS, self.luck.number())

    def _try(self, draft: Draft, runs: int, dice: int) -> Tuned:
        scenario = loads(scenario_text(draft, self.party, with_notes=False))
        return Tuned(draft, try_out(scenario, self.workers, runs, dice))

    def _redesign(self, draft: Draft) -> Draft:
        dice = self.luck.number()
        best, boldest = self._try(draft, ROUGH_RUNS, dice), 4
        for _ in range(MOST_REDESIGNS):
            if (miss := self.miss(best.trial)) <= NEAR_ENOUGH:
                break
            harder = best.trial.clean > self.target
            count = min(1 + int(miss / POINTS_FOR_A_CHANGE), boldest)
            draft = changed(best.draft, best.trial, harder, count, self.theme, self.luck)
            if draft == best.draft:
                continue
            tried = self._try(draft, ROUGH_RUNS, dice)
            if self.miss(tried.trial) <= miss:
                best = tried
            elif (tried.trial.clean > self.target) != harder:
                boldest = max(1, count - 1)
        return best.draft

    def _nudge(self, draft: Draft) -> Draft:
        """The secant method, on the same dice throughout."""
        dice, slope = self.luck.number(), USUAL_SLOPE
        tried = {0: self._try(draft, FINE_RUNS, dice)}
        keenness = 0
        for _ in range(MOST_NUDGES):
            clean = tried[keenness].trial.clean
            step = round((clean - self.target) / slope)
            onward = max(-MOST_KEENNESS, min(keenness + step, MOST_KEENNESS))
            if abs(clean - self.target) <= ON_THE_MARK or onward in tried:
                break
            tried[onward] = self._try(replace(draft, keenness=onward), FINE_RUNS, dice)
            slope = (clean - tried[onward].trial.clean) / (onward - keenness)
            slope, keenness = max(slope, USUAL_SLOPE / 4), onward
        return min(tried.values(), key=lambda one: self.miss(one.trial)).draft
