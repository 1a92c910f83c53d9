"""Commands for a page that is passed around, and so must not show the folders of its maker."""

from collections.abc import Iterable
from pathlib import PureWindowsPath

from sim.phrases import quoted, set_arguments
from sim.scenario.scenario import Scenario
from sim.scenario.vocabulary import canonical_key


def file_name(path: str) -> str:
    return PureWindowsPath(path).name  # which parts names at either kind of slash


def command(verb: str, scenario: Scenario, *options: str, changes: Iterable[str] = ()) -> str:
    """To be run in the scenario's folder. `changes` are `--set` arguments beyond its own."""
    name = file_name(scenario.source.name)
    overrides = map(_without_folders, (*scenario.overrides, *changes))
    words = ["footpad", verb, quoted(f"./{name}" if name.startswith("-") else name)]
    return " ".join(filter(None, [*words, set_arguments(overrides), *options]))


def _without_folders(override: str) -> str:
    """A map named from the top of the disk, or by way of other folders above, loses its path."""
    key, _, value = override.partition("=")
    path = PureWindowsPath(value.strip().strip("'\""))
    is_elsewhere = path.anchor or str(path).startswith("~") or ".." in path.parts
    return (
        f"{key}={path.name}" if canonical_key(key.strip()) == "map" and is_elsewhere else override
    )
