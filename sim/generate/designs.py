"""The choices that make a dungeon what it is, whatever the strength of its garrison."""

from copy import deepcopy
from typing import NamedTuple

from sim.generate.barriers import add_barrier, barriers_for
from sim.generate.draft import Draft
from sim.generate.garrisons import Garrison, garrison_for
from sim.generate.missions import new_draft
from sim.generate.rng import Rng
from sim.generate.stocking import WATCHES, Stocker
from sim.generate.themes import Theme
from sim.generate.twists import TWISTS, add_twist


class Design(NamedTuple):
    theme: Theme
    bare: Draft  # its floor and its mission
    garrison: Garrison
    watch: str
    barrier: str
    twist: str

    def stocked(self, strength: int, rng: Rng) -> Stocker:
        """Makes a whole draft of it, and gives the stocker that holds the draft."""
        stocker = Stocker(deepcopy(self.bare), self.theme, self.garrison, strength, rng)
        stocker.stock(self.watch)
        add_barrier(stocker, self.barrier)
        add_twist(stocker, self.twist)
        return stocker


def new_design(theme: Theme, task: str, rooms: int, levels: int, rng: Rng) -> Design:
    """Designs a dungeon for a party that has so many levels in all."""
    bare, garrison = new_draft(theme, task, rooms, rng), garrison_for(levels, theme, rng)
    barrier = rng.pick(barriers_for(bare.task))
    return Design(theme, bare, garrison, rng.pick(WATCHES), barrier, rng.pick(TWISTS))
