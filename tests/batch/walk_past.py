"""The chance of Found on a walk of 31 squares past one guard, worked out without the engines.

It shares no code with the rules. The geometry is by hand: the guard is level with square 15.
"""

from collections import defaultdict
from functools import cache
from itertools import pairwise, product
from typing import NamedTuple

LIGHT_LADDER = {"dim": 20, "normal": 0, "bright": -20}
SEEN_WITHIN = {"dim": 60, "normal": 120, "bright": 300}


class Walk(NamedTuple):
    rules: str
    level: int = 1
    light: str = "normal"
    cover: int = 0
    hurried: bool = False
    guard_feet: int = 30  # from square 15
    overlooks: bool = False  # or else the guard is down a side passage
    back_turned: bool = False
    asleep: bool = False

    def feet(self, square):
        along = 10 * abs(square - 15)
        return max(along, self.guard_feet) if self.overlooks else along + self.guard_feet

    def in_view(self, square, suspicious):
        if (self.back_turned or self.asleep) and not suspicious:
            return False
        has_line = self.overlooks or square == 15
        return has_line and self.feet(square) <= SEEN_WITHIN[self.light]


def chance_of_found(walk):
    stride = 12 if walk.hurried else 6
    found = 0.0
    for first in range(1, stride + 1):
        unfound = {(6 if walk.rules == "combined" else 0, False): 1.0}
        for start, end in pairwise(sorted({0, 30, *range(first, 30, stride)})):
            unfound = _after_minute(walk, unfound, range(start, end + 1))
        found += (1 - sum(unfound.values())) / stride
    return found


def _after_minute(walk, before, squares):
    after = defaultdict(float)
    two_actions = len(squares) > 7
    for (bonus, suspicious), chance in before.items():
        times = 3 if walk.asleep and not suspicious else 1
        for total, share in _sneak_totals(walk, bonus, suspicious, squares, times, two_actions):
            result = -4 + 2 * sum(total >= least for least in (3, 6, 9, 12))
            if walk.rules == "2d6":
                after[bonus + result, False] += chance * share * (total > 2)
                continue
            piled = max(-6, min(bonus + result, 6))
            ladder, plain = _lowest_ladder(
                walk, suspicious, squares, times, 120 if total <= 2 else 60
            )
            if ladder is None:
                after[piled, suspicious] += chance * share
                continue
            ladder += 5 * result - 20 * two_actions + (-20 if suspicious else 40 * walk.asleep)
            won = _chance_to_win(50 + max(-50, min(ladder, 50)))
            after[piled, suspicious] += chance * share * won
            if not (plain or suspicious or total <= 2):
                after[piled, True] += chance * share * (0.99 - won)  # a natural 00 is Found
    return after


def _sneak_totals(walk, bonus, suspicious, squares, times, two_actions):
    if walk.rules == "d100":
        return [(7, 1.0)]
    feet = times * min(map(walk.feet, squares))
    distance = feet // 100 if feet >= 100 else -((100 - feet) // 10)
    is_seen = walk.rules == "2d6" or any(walk.in_view(it, suspicious) for it in squares)
    votes = ({"dim": 1, "normal": 0, "bright": -1}[walk.light] if is_seen else 1) + bool(walk.cover)
    modifier = 1 + walk.level + bonus + distance - 4 * two_actions + 2 * max(-1, min(votes, 1))
    return [(one + other + modifier, 1 / 36) for one, other in product(range(1, 7), repeat=2)]


def _lowest_ladder(walk, suspicious, squares, times, earshot):
    per_step = 10 if walk.rules == "combined" else 0
    ladders = []
    for square in squares:
        feet, seen = times * walk.feet(square), LIGHT_LADDER[walk.light] + walk.cover
        if walk.in_view(square, suspicious):
            ladders.append((seen + per_step * (3 * feet // SEEN_WITHIN[walk.light]), seen <= -20))
        elif feet <= earshot:
            ladders.append((30 + walk.cover + per_step * (feet // 20), False))
    return min(ladders, default=(None, False))


@cache
def _chance_to_win(score):
    pairs = product(range(2, 100), range(1, 101))
    return 0.01 + sum(score - ours >= 50 - theirs for ours, theirs in pairs) / 10_000
