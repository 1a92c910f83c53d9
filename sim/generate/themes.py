"""The tables that give a dungeon its names, its light and its footing."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from pydantic import TypeAdapter

from sim.errors import FootpadError, suggest
from sim.scenario.vocabulary import fold


class RoomIdea(NamedTuple):
    name: str
    size: str
    light: str
    terrain: str
    notes: str


class WayIdea(NamedTuple):
    name: str
    light: str
    terrain: str
    door: str


class Theme(NamedTuple):
    titles: list[str]
    outside: list[RoomIdea]
    front: list[RoomIdea]
    back: list[RoomIdea]
    inner: list[RoomIdea]
    hearts: list[RoomIdea]  # where the mission leads
    main_ways: list[WayIdea]
    back_ways: list[WayIdea]
    odd_ways: list[WayIdea]
    passages: list[tuple[str, str]]  # light and terrain
    dormitories: list[str]
    posts: list[str]
    patrols: list[str]
    marks: list[str]
    prizes: list[str]
    hazards: list[str]
    hooks: dict[str, list[str]]  # by task


@cache
def themes() -> dict[str, Theme]:
    text = files(__package__).joinpath("themes.toml").read_text(encoding="utf-8")
    return TypeAdapter(dict[str, Theme]).validate_python(tomllib.loads(text))


def theme_name(typed: str) -> str:
    if fold(typed) not in themes():
        raise FootpadError(f"There is no theme called '{typed}'. {suggest(typed, themes())}")
    return fold(typed)
