"""The exact odds of a minute under the contest: every roll, put through the engine's functions."""

from fractions import Fraction
from functools import lru_cache
from math import prod

from sim.engine.state.figures import Sneaker
from sim.engine.state.scene import Scene
from sim.rules.senses import Sense
from sim.systems.answers import MinuteOdds, mixed
from sim.systems.d100.ladder import BLUNDER, CRITICAL, FACES, chance_to_win
from sim.systems.d100.rolls import (
    Effort,
    contested_moment,
    is_last_chance,
    is_strained,
    score_against,
)


def contest_minute_odds(
    scene: Scene, sneaker: Sneaker, sneak_result: int = 0, fumbled: bool = False
) -> MinuteOdds:
    skill = sneaker.sheet.athletics if is_strained(scene, sneaker) else 0
    athletics = Fraction(min(skill, 100), 100)
    return mixed(
        (share, _odds_of_effort(scene, sneaker, Effort(sneak_result, fumbled, 0, athletic)))
        for athletic, share in ((True, athletics), (False, 1 - athletics))
        if share
    )


def _odds_of_effort(scene: Scene, sneaker: Sneaker, effort: Effort) -> MinuteOdds:
    contests = []
    for sentry in scene.sentries:
        moment = contested_moment(scene, sneaker, sentry, effort.fumbled)
        if moment.perception.sense != Sense.UNNOTICED:
            score = score_against(scene, sneaker, sentry, moment, effort).value
            is_final = effort.fumbled or is_last_chance(sneaker, sentry, moment.perception)
            contests.append((score, sentry.sheet.vigilance, is_final))
    return _odds_of_contests(tuple(contests), bool(scene.survey.is_met))


@lru_cache(maxsize=4096)
def _odds_of_contests(contests: tuple[tuple[int, int, bool], ...], is_met: bool) -> MinuteOdds:
    """Each contest is a score, a Vigilance, and whether to lose it is to be Found."""
    unsuspected = unfound = Fraction(0)
    for roll in FACES:
        if roll == CRITICAL or not is_met:
            wins = [(chance_to_win(score, roll, it), is_final) for score, it, is_final in contests]
            unsuspected += prod(chance for chance, _ in wins)
            unfound += prod(chance for chance, is_final in wins if is_final or roll == BLUNDER)
    return MinuteOdds(1 - unsuspected / 100, 1 - unfound / 100)
