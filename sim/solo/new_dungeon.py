"""A new dungeon, at a difficulty that holds for a player."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from sim.generate import generate
from sim.generate.party import changes_one_of, load_party
from sim.scenario.party import SECTIONS

# The generator tunes a dungeon for a thief who plays itself, by the guards whom that thief meets. A
# player takes other ways and meets others, which costs most where the tuning has eased most. These
# are the chances of each, fitted to 120 dungeons. tests/benchmarks/solo.py checks them on others.
PLAYER = (0.0, 0.25, 0.50, 0.75, 1.0)
AUTOMATIC = (0.0, 0.25, 0.58, 0.88, 1.0)
# Who plays, and by which rules. A party's standing orders are not among these: a player has none.
TUNED_FOR = (*SECTIONS, "rules", "house_rules", "group_rolls")


class NewDungeon(NamedTuple):
    text: str  # the scenario file
    chance: float  # that a careful player goes unseen
    automatic_chance: float  # that the thief who plays itself does
    other_overrides: list[str]  # those that are not in the text, nor in the chances


def new_dungeon(
    seed: int,
    chance: float,
    theme: str | None = None,
    on_compile: Callable[[], None] = lambda: None,
    workers: int | None = None,
    overrides: Sequence[str] = (),
) -> NewDungeon:
    """Makes a dungeon in which a careful player with no map has about that chance to go unseen.

    Players differ by more than a rough tuning misses by, so nobody is kept waiting for a fine one.
    """
    target = round(float(np.interp(chance, PLAYER, AUTOMATIC)), 2)
    of_party = [it for it in overrides if changes_one_of(TUNED_FOR, it)]
    party = load_party(None, of_party)
    made = generate(seed, None, target, theme, party, on_compile, workers, blind=True, roughly=True)
    others = [it for it in overrides if it not in of_party]
    return NewDungeon(
        made.text, float(np.interp(made.clean, AUTOMATIC, PLAYER)), made.clean, others
    )
