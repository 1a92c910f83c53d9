"""Every example in the reference's tables works in the scenario that the page starts with."""

import re
from pathlib import Path

import pytest

import sim
from sim.scenario.bundled import bundled_scenarios
from sim.scenario.schema import json_schema

PAGE = (Path(__file__).parents[2] / "docs/scenarios.md").read_text(encoding="utf-8")
(SCENARIO,) = re.findall(r"^```yaml\n(.*?)^```$", PAGE, re.M | re.S)
SECTIONS = dict(re.findall(r"^## (.*?)\n(.*?)(?=^## )", PAGE, re.M | re.S))
PATHS = {
    "The whole scenario": "",
    "Rooms": "rooms.hall.",
    "Corridors": "corridors.2.",
    "Orders": "",
    "Sneakers": "sneakers.Wren.",
    "Sentries": "sentries.watchman.",
    "Keys for sneakers and sentries alike": "sneakers.Wren.",
    "Hazards": "hazards.cat.",
    "Alarms": "alarms.bell.",
    "Gear of your own": "traits.socks.",
}


def examples(heading):
    first_cells = re.findall(r"^\| (`.+?`) \|", SECTIONS[heading], re.M)
    return re.findall(r"`([^`]+)`", " ".join(first_cells))


@pytest.mark.parametrize("heading", PATHS)
def test_the_examples_of_keys_load(heading):
    for example in examples(heading):
        change = PATHS[heading] + example.replace(": ", "=", 1)
        stands = ["sentries.watchman.patrol=null"] if "watchman.at=" in change else []
        assert sim.loads(SCENARIO, [change, *stands]).sneakers


def test_the_examples_of_goals_load():
    for example in examples("Goals"):
        assert (
            sim.loads(SCENARIO, [f"goal={example}", "sneakers.Wren.spells=sleep"])
            .sneakers[0]
            .orders.goals
        )


@pytest.mark.parametrize(
    ("spec", "headings"),
    [
        ("SneakerSpec", ["Sneakers", "Orders", "Keys for sneakers and sentries alike"]),
        ("SentrySpec", ["Sentries", "Keys for sneakers and sentries alike"]),
        ("GoalSpec", ["Goals"]),
        ("HazardSpec", ["Hazards"]),
        ("AlarmSpec", ["Alarms"]),
        ("TraitSpec", ["Gear of your own"]),
    ],
)
def test_each_key_has_an_example(spec, headings):
    shown = " ".join(example for heading in headings for example in examples(heading))
    keys = json_schema()["$defs"][spec]["properties"].keys()
    assert keys - set(re.findall(r"(\w+):", shown)) <= {"notes"}


def test_each_bundled_scenario_is_listed():
    assert set(examples("Bundled scenarios")) == set(bundled_scenarios())
