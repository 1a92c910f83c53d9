"""How often a simple player goes unseen in new dungeons, against what they promise.

python -m tests.benchmarks.solo [DUNGEONS] [GAMES] [FIRST SEED]
"""

import sys
from collections import defaultdict
from statistics import fmean, stdev

from sim.generate import DIFFICULTIES
from sim.scenario.loading import loads
from sim.solo.history import History
from sim.solo.new_dungeon import new_dungeon
from sim.solo.screen import turn_of
from sim.solo.session import Session, View
from tests.solo.simple_player import SimplePlayer

SEEDS_APART = 100_000  # of the difficulties, so that no two share a dungeon


class UntilFound(Session):
    """Ends once it is settled whether the party goes unseen. It draws no map and has no debrief."""

    def _whole_view(self, lines):
        is_settled = self.is_over or self.game.run.was_found
        return View(lines, None if is_settled else turn_of(self.game), is_over=is_settled)

    def _end_if_over(self):
        pass


def goes_unseen(scenario, seed):
    session = UntilFound(scenario, History("", seed))
    SimplePlayer(session, seed).play()
    return session.game.run.outcome == "clean"


def main(dungeons=60, games=5, first=3000):
    """Prints the figures so far after every ten dungeons of each difficulty."""
    players, automatic = defaultdict(list), defaultdict(list)
    for number in range(1, dungeons + 1):
        for level, (difficulty, promise) in enumerate(DIFFICULTIES.items()):
            seed = first + number + level * SEEDS_APART
            made = new_dungeon(seed, promise, workers=1)
            scenario, dice = loads(made.text), range(seed * games, (seed + 1) * games)
            shares = players[difficulty]
            shares.append(fmean(goes_unseen(scenario, it) for it in dice))
            automatic[difficulty].append(made.automatic_chance)
            if number > 1 and (number % 10 == 0 or number == dungeons):
                print(
                    f"{number} {difficulty} dungeons promise {promise:.0%}."
                    f" The player: {fmean(shares):.1%}, with a standard error of"
                    f" {stdev(shares) / number**0.5:.1%}."
                    f" The automatic thief: {fmean(automatic[difficulty]):.1%}.",
                    flush=True,
                )


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
