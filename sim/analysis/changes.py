"""A change to a scenario: in a game master's words, and as `--set` arguments."""

from collections.abc import Iterable
from typing import NamedTuple

from sim.scenario.document import Keys
from sim.scenario.scenario import Scenario
from sim.scenario.starters import yaml_text


class Change(NamedTuple):
    text: str
    overrides: tuple[str, ...]
    subject: str  # what it alters; a plan alters nothing twice
    eases: bool | None = None  # whether it is meant to help the sneakers, if that is clear
    milder: tuple["Change", ...] = ()  # ever smaller steps in the same direction


def yaml_list(items: Iterable[str]) -> str:
    return f"[{', '.join(map(yaml_text, items))}]"


class Paths:
    """The paths by which `--set` reaches the parts of one scenario."""

    def __init__(self, scenario: Scenario) -> None:
        self.plan = scenario.plan
        self.typed, _ = scenario.source.data(scenario.overrides)
        self.door_numbers = scenario.corridor_numbers

    def entry(self, section: str, name: str) -> str:
        """A path ends at =, and splits at a dot unless the name is listed in the file.

        Names are matched in a form that makes the full-width signs their equals.
        """
        listed = self.typed.value(section)
        if not isinstance(listed, Keys) or listed.find(name) is None:
            name = name.replace(".", "．")
        return f"{section}.{name.replace('=', '＝')}"

    def area(self, number: int) -> str:
        area = self.plan.areas[number]
        if not area.walk:
            return self.entry("rooms", area.name)
        return f"corridors.{self.door_numbers[area.name]}"

    def door(self, number: int) -> str:
        name = self.plan.doors[number].name
        if name not in self.door_numbers:
            return self.entry("doors", name)
        return f"corridors.{self.door_numbers[name]}.door"
