"""A new dungeon, at a difficulty that holds for a player."""

from collections.abc import Callable
from typing import NamedTuple

from sim.generate import generate

# The generator tunes a dungeon for a thief who plays itself. That thief judges a patrol to the
# square, and loses no time at a threshold, so it does a little better than one who goes by the
# screen. This was fitted to 60 dungeons, and tests/benchmarks/solo.py checks it on others.
ALLOWANCE = 0.06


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
    target = min(round(chance + ALLOWANCE, 2), 1)
    made = generate(seed, None, target, theme, None, on_compile, workers, blind=True, roughly=True)
    return NewDungeon(made.text, max(made.clean - ALLOWANCE, 0), made.clean)
