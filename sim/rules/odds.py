"""Exact odds with no map: every roll of the dice, put through the rule functions."""

from collections import Counter, defaultdict
from fractions import Fraction
from itertools import product
from typing import NamedTuple

from sim.rules.backstab import Backstab, BackstabModifiers, backstab_result
from sim.rules.contest import wins_contest
from sim.rules.sneak import FUMBLE, MASTERY, SneakModifiers, pile_up, sneak_result
from sim.rules.surprise import Opening, SurpriseSteps, opening, surprise_chance

WAYS_TO_ROLL = Counter(first + second for first, second in product(range(1, 7), repeat=2))
D100 = range(1, 101)


class SneakOdds(NamedTuple):
    """One minute of a spell of sneaking, or of hiding again."""

    ended: Fraction  # the chance of Found (or of Hidden) by the end of this minute
    mean_bonus: Fraction | None  # of those who are still rolling; None if nobody is


def sneak_results(modifier: int) -> dict[int, Fraction]:
    """The chance of each result, -4 to +4, in one minute."""
    chances = dict.fromkeys(range(-4, 5, 2), Fraction(0))
    for dice, ways in WAYS_TO_ROLL.items():
        chances[sneak_result(dice + modifier)] += Fraction(ways, 36)
    return chances


def sneak_odds(
    modifiers: SneakModifiers, minutes: int, cap: int, hiding_again: bool = False
) -> list[SneakOdds]:
    """Minute by minute, with the running bonus piling up and the other modifiers constant."""
    steady = sum(modifiers) - modifiers.running_bonus
    ways_by_bonus = {modifiers.running_bonus: 1}
    odds = []
    for minute in range(1, minutes + 1):
        carried: dict[int, int] = defaultdict(int)
        for (bonus, so_far), (dice, ways) in product(ways_by_bonus.items(), WAYS_TO_ROLL.items()):
            total = dice + steady + bonus
            if not (total >= MASTERY if hiding_again else total <= FUMBLE):
                carried[pile_up(bonus, sneak_result(total), cap)] += so_far * ways
        ways_by_bonus = carried
        rolling = sum(carried.values())
        weighted = sum(bonus * ways for bonus, ways in carried.items())
        mean = Fraction(weighted, rolling) if rolling else None
        odds.append(SneakOdds(1 - Fraction(rolling, 36**minute), mean))
    return odds


def contest_odds(score: int, vigilance: int, sentries: int = 1) -> Fraction:
    """The chance of beating every sentry. They each roll; the sneaker rolls once."""
    wins_by_roll = (sum(wins_contest(score, roll, vigilance, it) for it in D100) for roll in D100)
    return sum((Fraction(wins, 100) ** sentries for wins in wins_by_roll), Fraction(0)) / 100


def surprise_odds(
    sneakers: SurpriseSteps, sentries: SurpriseSteps, in_gas: bool
) -> dict[Opening, Fraction]:
    ours = Fraction(*surprise_chance(sneakers, sentries, in_gas))
    theirs = Fraction(*surprise_chance(sentries, sneakers, in_gas))
    return {
        Opening(opening(us, them)): (ours if us else 1 - ours) * (theirs if them else 1 - theirs)
        for us, them in product((True, False), repeat=2)
    }


def backstab_odds(modifiers: BackstabModifiers, can_close: bool = True) -> dict[Backstab, Fraction]:
    chances = dict.fromkeys(Backstab, Fraction(0))
    for dice, ways in WAYS_TO_ROLL.items():
        chances[Backstab(backstab_result(dice + sum(modifiers), can_close))] += Fraction(ways, 36)
    return chances
