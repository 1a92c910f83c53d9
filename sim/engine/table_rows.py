"""The rows of the tables that no run changes."""

from dataclasses import dataclass

NO_WAY = -1
NOOK_WAY = 0  # the way to the nearest place that is clear of patrols


@dataclass(slots=True)
class SquareRow:
    area: int
    x: int
    y: int
    light: int  # never moonlit, which is settled by the terrain
    terrain_ladder: int
    terrain_helps: int
    first_link: int
    end_link: int
    in_corridor: bool
    beside_door: bool
    beside_barrier: bool  # a door that takes a try
    noisy: bool
    climb: bool
    gas: bool
    masks_sound: bool


@dataclass(slots=True)
class LinkRow:
    target: int
    door: int
    feet: int  # as it counts for noticing


@dataclass(slots=True)
class GoalRow:
    task: int
    way: int
    square: int
    sentry: int
    minutes: int
    within: int
    lure: int
    minutes_after: int  # that the later goals will take, if all goes well
    steps_after: int  # likewise
    tasks_left: int  # this one included; passing by and getting out are not tasks


@dataclass(slots=True)
class HazardRow:
    number: int
    square: int
    difficulty: int
    feet: int
