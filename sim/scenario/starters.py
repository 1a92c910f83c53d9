"""Commented scenarios for users to start from."""

import json
import os
import re
from importlib.resources import files
from pathlib import Path

from sim.errors import Problem, ScenarioError
from sim.scenario.keys.figure_keys import SentrySpec
from sim.scenario.loading import DEFAULT_SNEAKER, open_source
from sim.scenario.places import Place
from sim.scenario.vocabulary import word_for


def typed_starter() -> str:
    return files(__package__).joinpath("starter.yaml").read_text(encoding="utf-8")


def yaml_text(text: str) -> str:
    """Text as it has to be typed in a scenario, or after `--set`."""
    is_plain = re.fullmatch(r"\w[\w .'()/-]*(?<! )", text) and text.casefold() != "null"
    return text if is_plain else json.dumps(text, ensure_ascii=False)


def path_from(folder: Path, file: Path) -> str:
    file = file.parent.resolve() / file.name
    try:
        return Path(os.path.relpath(file, folder.resolve())).as_posix()
    except ValueError:  # on another drive
        return file.as_posix()


def starter_for_map(map_file: str, folder: Path) -> str:
    """It spells out what the bare map would assume, and so gives the same odds until edited."""
    source = open_source(map_file)
    if source.text is not None:
        raise ScenarioError(Problem("This is a scenario already, not a map.", "Copy it.", map_file))
    scenario = source.load()
    spec = scenario.spec
    assert spec.start and spec.goal and spec.goal[0].reach
    room = next((area for area in scenario.plan.areas if area.is_room), scenario.plan.areas[0])
    lines = [
        "# Change anything here. `footpad check` on this file draws the map, with its names.",
        *(f"# {sentence}" for sentence in scenario.plan.assumed),
        f"name: {yaml_text(scenario.name)}",
        f"map: {yaml_text(path_from(folder, Path(map_file)))}",
        f"square: {scenario.plan.square_feet} ft",
        "",
        '# A place is a room\'s name, or an exact square such as "12,7".',
        f"start: {_place(spec.start)}",
        f"goal: {_place(spec.goal[0].reach)}   # or steal, eavesdrop, tail or take_out",
        "exit: start",
        "pace: careful   # or hurried",
        "",
        "# To change the map, take the # off these lines.",
        "# rooms:",
        f"#   {yaml_text(room.name)}: {{light: torchlit, terrain: [pillars, gravel]}}",
        *(
            ["# doors:", f"#   {scenario.plan.doors[0].name}: locked"]
            if scenario.plan.doors
            else []
        ),
        "",
        "# dex is the modifier, and mind a percentage. Also: armour, speed, gear, light.",
        "sneakers:",
        f"  {DEFAULT_SNEAKER.removesuffix('}')}, dex: +0, mind: 50%}}",
        "",
        "# Each stands `at` a post or walks a `patrol`. alertness: asleep, bored, normal or alert.",
        "sentries:",
        *(f"  {yaml_text(name)}: {_sentry(sentry)}" for name, sentry in spec.sentries.items()),
    ]
    return "\n".join(lines) + "\n"


def _place(place: Place) -> str:
    return yaml_text(str(place))


def _sentry(sentry: SentrySpec) -> str:
    where = f"at: {_place(sentry.at)}" if sentry.at else ""
    where = where or f"patrol: [{', '.join(map(_place, sentry.patrol or []))}]"
    count = f", count: {sentry.count}" if sentry.count > 1 else ""
    attention = f"vigilance: {sentry.vigilance}%, alertness: {word_for(sentry.alertness)}"
    return f"{{{where}{count}, {attention}}}"
