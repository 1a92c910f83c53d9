"""Commented scenarios for users to start from."""

from collections.abc import Iterable
from importlib.resources import files
from pathlib import Path
from typing import Any

from sim.errors import Problem, ScenarioError
from sim.scenario.document import Document, Set
from sim.scenario.document.emitting import inline
from sim.scenario.keys.figure_keys import SentrySpec
from sim.scenario.loading import DEFAULT_THIEF, open_source, path_from
from sim.scenario.vocabulary import word_for

yaml_text = inline

_FOR_A_MAP = """\
# Change anything here. `footpad check` on this file draws the map, with its names.
{assumed}name:
map:
square:

# A place is a room's name, or an exact square such as "12,7".
start:
goal:   # or steal, eavesdrop, tail or take_out
exit: start
pace: careful   # or hurried

# To change the map, take the # off these lines.
{examples}
# dex is the modifier, and mind a percentage. Also: armour, speed, gear, light.
sneakers:

# Each stands `at` a post or walks a `patrol`. alertness: asleep, bored, normal or alert.
sentries:
"""


def typed_starter() -> str:
    return files(__package__).joinpath("starter.yaml").read_text(encoding="utf-8")


def starter_for_map(map_file: str, folder: Path) -> str:
    """It spells out what the bare map would assume, and so gives the same odds until edited."""
    source = open_source(map_file)
    if source.text is not None:
        raise ScenarioError(Problem("This is a scenario already, not a map.", "Copy it.", map_file))
    scenario = source.load()
    spec, plan = scenario.spec, scenario.plan
    assert spec.start and spec.goal and spec.goal[0].reach
    room = next((area for area in plan.areas if area.is_room), plan.areas[0])
    examples = [Set(("rooms", room.name), {"light": "torchlit", "terrain": ["pillars", "gravel"]})]
    examples += [Set(("doors", door.name), "locked") for door in plan.doors[:1]]
    template = _FOR_A_MAP.format(
        assumed=_as_comments(plan.assumed),
        examples=_as_comments(Document().edited(*examples).text.splitlines()),
    )
    values = {
        "name": scenario.name,
        "map": path_from(folder, Path(map_file)),
        "square": f"{plan.square_feet} ft",
        "start": str(spec.start),
        "goal": str(spec.goal[0].reach),
        "sneakers": {"Thief": DEFAULT_THIEF | {"dex": "+0", "mind": "50%"}},
        "sentries": {name: _sentry(sentry) for name, sentry in spec.sentries.items()},
    }
    return Document(template).edited(*(Set((key,), it) for key, it in values.items())).text


def _as_comments(lines: Iterable[str]) -> str:
    return "".join(f"# {line}\n" for line in lines)


def _sentry(sentry: SentrySpec) -> dict[str, Any]:
    keys: dict[str, Any] = {"at": str(sentry.at)}
    if sentry.patrol:
        keys = {"patrol": [str(stop) for stop in sentry.patrol]}
    if sentry.count > 1:
        keys["count"] = sentry.count
    return keys | {"vigilance": f"{sentry.vigilance}%", "alertness": word_for(sentry.alertness)}
