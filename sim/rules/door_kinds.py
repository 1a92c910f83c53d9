"""The kinds of door, and what passes each."""

from enum import IntEnum


class DoorKind(IntEnum):
    OPEN = 0
    CLOSED = 1
    LOCKED = 2
    STUCK = 3
    BARS = 4
    SECRET = 5
    WINDOW = 6  # as good as a wall, but kept so that a scenario can make it a door

    @property
    def muffles(self) -> bool:
        return self not in (DoorKind.OPEN, DoorKind.BARS)
