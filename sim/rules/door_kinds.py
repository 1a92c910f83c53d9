"""The kinds of door, and what passes each."""

from enum import IntEnum


class DoorKind(IntEnum):
    OPEN = 0
    CLOSED = 1
    LOCKED = 2
    STUCK = 3
    BARS = 4
    SECRET = 5
    WINDOW = 6  # seen and heard through, but not passed

    @property
    def muffles(self) -> bool:
        """Whether it is shut, and so stops sight and muffles sound."""
        return self not in (DoorKind.OPEN, DoorKind.BARS, DoorKind.WINDOW)
