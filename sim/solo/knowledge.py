"""What the party remembers. The run keeps no copy of it."""

from dataclasses import dataclass, field

from sim.run import Sighting
from sim.sentinels import NOWHERE


@dataclass
class Knowledge:
    """What the party has learnt. Sentries go by name."""

    squares: set[int] = field(default_factory=set)
    hazards: set[int] = field(default_factory=set)
    trail: list[int] = field(default_factory=list)  # the rooms entered, in order
    last_seen: dict[str, Sighting] = field(default_factory=dict)
    posts_heard: dict[str, Sighting] = field(default_factory=dict)  # of those never seen there
    heard_at: dict[str, int] = field(default_factory=dict)  # so that one sound is news only once
    way_numbers: dict[str, int] = field(default_factory=dict)  # in a passage, by each way's end
    studied: set[str] = field(default_factory=set)
    is_briefed: bool = False
    peek: int = NOWHERE  # these two last only until the next minute
    listening: bool = False

    @property
    def guards(self) -> dict[str, Sighting]:
        """Where each guard is taken to be."""
        return self.posts_heard | self.last_seen
