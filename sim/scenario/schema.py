"""The top level of a scenario, which gathers the keys of each subject, and its JSON Schema."""

from typing import Annotated, Any

from pydantic import BeforeValidator, Field, WithJsonSchema

from sim.scenario import fields as f
from sim.scenario.fields import key
from sim.scenario.keys.figures import AlarmSpec, HazardSpec, SentrySpec, SneakerSpec, TraitSpec
from sim.scenario.keys.house_rules import HouseRulesSpec
from sim.scenario.keys.maps import MapFileSpec, MapSpec
from sim.scenario.keys.orders import OrdersSpec
from sim.scenario.vocabulary import other_spellings
from sim.systems.registry import DEFAULT_SYSTEM

_ENTRY_TYPES = ["object", "null", "string", "number", "array"]  # the last three are short forms

Meanings = Annotated[
    list[f.Text], BeforeValidator(f.several), WithJsonSchema({"type": ["string", "array"]})
]


class PreambleSpec(MapFileSpec):
    """The keys that have to be read before the rest can be."""

    traits: dict[str, TraitSpec] = key({}, "Your own gear.")
    words: dict[str, Meanings] = key({}, "Your own words, and what they mean.")


class ScenarioSpec(OrdersSpec, MapSpec, PreambleSpec):
    """A Footpad scenario."""

    name: f.Text = ""
    notes: f.Text = key("", "For your own use: the hook, say.")
    rules: f.RulesWord = DEFAULT_SYSTEM.name
    aim: f.AimWord = key("unseen", "The chance that leads: unseen, no alarm or done.")
    house_rules: HouseRulesSpec = Field(default_factory=HouseRulesSpec)
    group_rolls: f.GroupRollsWord | None = key(
        None, "With worst, one rolls for all. With half, they make a group check."
    )
    minutes: f.Minutes | None = key(None, "The time limit. The default is 240.")
    garrison: f.GarrisonWord = key("none", "Sentries that Footpad posts: light, normal or heavy.")
    sneakers: dict[str, SneakerSpec] = {}
    sentries: dict[str, SentrySpec] = {}
    hazards: dict[str, HazardSpec] = {}
    alarms: dict[str, AlarmSpec] = key({}, "Bells and gongs, which carry an alarm farther.")
    schema_address: f.Text = key("", "For editors.", alias="$schema")


def json_schema() -> dict[str, Any]:
    """Makes the JSON Schema for editors. It allows other spellings, but does not offer them."""
    schema = ScenarioSpec.model_json_schema()
    goal = {"anyOf": [{"type": ["string", "number"]}, {"$ref": "#/$defs/GoalSpec"}]}
    for section in (schema, *schema["$defs"].values()):
        section["type"] = ["object", "null"] if section is schema else _ENTRY_TYPES
        if spellings := other_spellings(section["properties"]):
            section["patternProperties"] = {f"^({'|'.join(spellings)})$": {}}
        for name, entry in section["properties"].items():
            entry.pop("title", None)
            if not isinstance(entry.get("default"), str | bool):
                entry.pop("default", None)
            if name == "goal":
                entry["anyOf"] = [goal, {"type": "array", "items": goal}]
    party = "A file of sneakers, relative to this one."  # it is read before the keys are checked
    schema["properties"]["party"] = {"type": ["string", "object", "array"], "description": party}
    return {"$schema": "https://json-schema.org/draft/2020-12/schema", **schema}
