"""A new dungeon, at a difficulty that holds for a player."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from sim.generate import generate

# The generator tunes a dungeon for a thief who plays itself, by the guards whom that thief meets. A
# player takes other ways and meets others, which costs most where the tuning has eased most. These
# are the chances of each, fitted to 120 dungeons. tests/benchmarks/solo.py checks them on others.
PLAYER = (0.0, 0.25, 0.50, 0.75, 1.0)
AUTOMATIC = (0.0, 0.25, 0.58, 0.88, 1.0)


class NewDungeon(NamedTuple):
    text: str  # the scenario file
    chance: float  # that a careful player goes unseen
    automatic_chance: float  # that the thief who plays itself does


def new_dungeon(
    seed: int,
    chance: float,
    theme: str | None = None,
    on_compile: Callable[[], None] = lambda: None,
    workers: int | None = None,
) -> NewDungeon:
    """Makes a dungeon in which a careful player with no map has about that chance to go unseen.

    Players differ by more than a rough tuning misses by, so nobody is kept waiting for a fine one.
    """
    target = round(float(np.interp(chance, PLAYER, AUTOMATIC)), 2)
    made = generate(seed, None, target, theme, None, on_compile, workers, blind=True, roughly=True)
    return NewDungeon(made.text, float(np.interp(made.clean, AUTOMATIC, PLAYER)), made.clean)
