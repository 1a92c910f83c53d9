"""What a sneaker can be sent to do."""

from enum import IntEnum


class Task(IntEnum):
    GO_BY = 0  # a room on a sneaker's route, passed without stopping
    REACH = 1
    STEAL = 2
    EAVESDROP = 3
    TAIL = 4
    TAKE_OUT = 5
    WAIT = 6
    WATCH = 7
    DISTRACT = 8
    GET_OUT = 9
    TAKE_KEY = 10
    DISABLE = 11
    DOUSE = 12
    THROW = 13
    RESCUE = 14
