"""The rows of the tables that no run changes."""

from dataclasses import dataclass

NO_KEY = -1
NO_WAY = -1
NOOK_WAY = 0  # the way to the nearest place that is clear of patrols


@dataclass(slots=True)
class SquareRow:
    area: int
    first_link: int
    end_link: int
    light: int  # never moonlit, which is settled by the terrain
    lit_from: int  # the area whose dousing would darken it
    light_if_doused: int
    terrain_ladder: int
    visible_terrain: int
    audible_terrain: int
    terrain_helps: int
    in_corridor: bool
    beside_door: bool
    beside_barrier: bool  # a door that takes a try
    beside_creak: bool
    watched: bool  # in view from some post
    is_open: bool
    noisy: bool
    climb: bool
    crawl: bool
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
    thing: int  # the number of the key, bell, area or prisoner that it concerns
    is_means: bool  # added by the planner, as fetching a key is, and so no part of the mission
    minutes_after: int  # that the later goals will take, if all goes well
    steps_after: int  # likewise
    tasks_left: int  # this one included; passing by and getting out are not tasks


@dataclass(slots=True)
class HazardRow:
    number: int
    square: int
    difficulty: int
    feet: int


@dataclass(slots=True)
class DoorRow:
    key: int  # or NO_KEY
    lock: int
    once_found: int
    forceable: bool
    creaks: bool


@dataclass(slots=True)
class KeyRow:
    number: int
    holder: int  # a sentry; or else it lies in the room of this square
    square: int


@dataclass(slots=True)
class BellRow:
    number: int
    square: int
    feet: int
