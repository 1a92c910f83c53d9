"""Every key of a scenario. The descriptions here reach editors through the JSON Schema."""

import re
from typing import Annotated, Any, Self

from pydantic import BeforeValidator, Field, ValidationInfo, WithJsonSchema, model_validator

from sim.rules.contest import Alertness
from sim.rules.door_kinds import DoorKind
from sim.scenario import fields as f
from sim.scenario import units
from sim.scenario.fields import KeyGroup
from sim.scenario.vocabulary import canonical_key, fold

TASKS = (
    "reach", "steal", "eavesdrop", "tail", "take_out", "wait", "watch", "distract", "false_trail",
    "get_out",
)  # fmt: skip
_TASK_OPTIONS = {
    "minutes": ("steal", "eavesdrop", "tail", "wait"),
    "within": ("eavesdrop", "tail", "take_out", "watch", "distract", "false_trail"),
    "strike_from": ("take_out",),
    "to": ("distract",),
}


def key(default: Any, description: str, alias: str | None = None) -> Any:
    return Field(default, description=description, alias=alias)


class HouseRulesSpec(KeyGroup):
    bonus_cap: f.BonusCap | None = key(None, "Limit of the running bonus either way, or none.")
    notice_range: f.Length | None = key(None, "How near a sentry must be to contest.")
    door_muffling: f.Length | None = key(None, "What a shut door adds to the distance.")
    alarm_range: f.Length | None = key(None, "How far an alarm carries.")
    calm_minutes: f.Minutes | None = key(None, "Quiet minutes before a sentry calms down.")
    chase_minutes: f.Minutes | None = key(None, "Minutes before pursuers give up.")
    give_up_after: f.Positive | None = key(None, "Times Found before a sneaker heads out.")
    staggered_start: f.YesNo | None = key(None, "Start at a random point of the minute.")
    group_rolls: f.GroupRollsWord | None = key(None, "worst: companions roll once.")


class RoomSpec(KeyGroup):
    size: f.Size | None = key(None, "Both sides, as in 30x40. The default is 30x30.")
    light: f.LightWord | None = None
    terrain: f.TerrainWords | None = key(None, "A word, or a list of them.")
    ladder: f.Points | None = key(None, "Replaces the ladder's sum for light and terrain.")
    rock: f.YesNo | None = key(None, "On an imported map: whether this is rock, not floor.")
    notes: f.Text = key("", "For your own use.")


class CorridorSpec(KeyGroup):
    start: f.Where = Field(alias="from")
    end: f.Where = Field(alias="to")
    length: f.Length = key(units.Length(0), "0 makes it a doorway.")
    door: f.DoorWord = key(DoorKind.OPEN, "It stands at the `to` end.")
    light: f.LightWord | None = None
    terrain: f.TerrainWords | None = None
    name: f.Text = ""
    notes: f.Text = key("", "For your own use.")


class GoalSpec(KeyGroup):
    reach: f.Where | None = None
    steal: f.Where | None = key(None, "Work there for `minutes`.")
    eavesdrop: f.Text | None = key(None, "A room or a sentry, to listen to for `minutes`.")
    tail: f.Text | None = key(None, "A sentry, to keep in range for `minutes`.")
    take_out: f.Text | None = key(None, "A sentry to strike.")
    wait: f.Text | None = key(None, "Minutes; or a place, with `minutes`.")
    watch: f.Text | None = key(None, "A sentry to study, with Insight.")
    distract: f.Text | None = key(None, "A sentry to send away, with Deception.")
    false_trail: f.Where | None = key(None, "Where to send the nearest sentry, with Deception.")
    get_out: f.YesNo | None = key(None, "Go to the exit, or else the start.")
    minutes: f.Minutes | None = None
    within: f.Length | None = key(None, "How near the target to be.")
    strike_from: f.Length | None = key(None, "The distance to strike from.", alias="from")
    to: f.Where | None = key(None, "Where a distracted sentry is sent.")

    @property
    def task(self) -> str:
        return next(task for task in TASKS if getattr(self, task))

    @model_validator(mode="after")
    def _has_one_task(self) -> Self:
        if sum(bool(getattr(self, task)) for task in TASKS) != 1:
            raise ValueError(f"A goal has one of: {', '.join(TASKS)}. For several, make a list.")
        for option, tasks in _TASK_OPTIONS.items():
            if getattr(self, option) is not None and self.task not in tasks:
                typed = type(self).model_fields[option].alias or option
                raise ValueError(f"'{typed}' means nothing for {self.task}. Remove it.")
        return self


def _goals(value: Any, info: ValidationInfo) -> list[Any]:
    places = info.context.places if info.context else None

    def spelled_out(goal: Any) -> Any:
        if not isinstance(goal, str) or (places and places.find(goal)):
            return {"reach": goal} if isinstance(goal, str) else goal
        if fold(goal) == "exit" or canonical_key(goal) == "get_out":
            return {"get_out": "yes"}
        phrase = re.fullmatch(r"(take out|\w+) (?:from |on |for |to )?(.+)", goal, re.IGNORECASE)
        is_task = phrase and canonical_key(phrase[1]) in TASKS
        return {phrase[1]: phrase[2]} if phrase and is_task else {"reach": goal}

    return [spelled_out(goal) for goal in f.places_listed(value, info)]


Goals = Annotated[list[GoalSpec], BeforeValidator(_goals)]


class OrdersSpec(KeyGroup):
    """Given for the whole party, or for one sneaker."""

    start: f.Where | None = None
    goal: Goals | None = key(None, "A room or a task, or a list of them in order.")
    exit: f.Where | None = key(None, "Where to leave, once the goals are done.")
    route: f.Wheres | None = key(None, "Rooms and corridors to go by, in order.")
    pace: f.PaceWord | None = key(None, "careful (the default) or hurried.")
    when_found: f.WhenFoundWord | None = key(None, "flee (the default) or stand.")
    knows_secrets: f.YesNo | None = key(None, "Whether secret doors are known.")
    strike_blockers: f.YesNo | None = key(None, "Strike a sentry who blocks the only way.")
    use_skills: f.YesNo | None = key(None, "Use Insight and Deception unasked (the default).")


class FigureSpec(KeyGroup):
    calling: f.ClassWord = key("other", "thief, assassin, ranger, pilot and so on.", alias="class")
    piloting: f.YesNo = key(True, "Whether a pilot is at the controls.")
    speed: f.Length = key(units.Length(60), "One move.")
    gear: f.Gear = key([], "Gear with Surprise steps.")
    light: f.CarriesLight = key(False, "A carried light, such as a lantern.")
    notes: f.Text = key("", "For your own use.")


class SneakerSpec(FigureSpec, OrdersSpec):
    level: f.Level = 1
    dex: f.Dex = key(0, "The modifier, as in +2.")
    mind: f.Percent = key(50, "The percentage for the Stealth contest.")
    trained: f.YesNo | None = key(None, "Thieves and rangers are, unless told otherwise.")
    armour: f.Armoured = key(False, "true, false, or its name.")
    pick_locks: f.Percent | None = key(None, "A thief's comes from its level.")
    move_silently: f.Percent | None = key(None, "A thief's comes from its level.")
    decoy: f.YesNo | None = key(None, "A decoy's own goals cannot win the run.")
    athletics: f.Percent = 0
    insight: f.Percent = 0
    deception: f.Percent = 0
    attack: f.Signed = key(0, "Added to the d20 of a free round.")
    damage: f.Damage = key(units.Dice(1, 6, 0), "As in 1d6+1.")


class SentrySpec(FigureSpec):
    at: f.Where | None = key(None, "Its post.")
    patrol: f.Wheres | None = key(None, "Rooms, walked as a loop.")
    count: f.Count = 1
    vigilance: f.Percent = 50
    alertness: f.AlertnessWord = Alertness.NORMAL
    holds_post: f.YesNo = key(False, "It neither searches nor pursues.")
    darkvision: f.YesNo = False
    ac: f.Signed = 12
    hp: f.Positive = 4


class HazardSpec(KeyGroup):
    at: f.Where
    difficulty: f.Points = key(0, "Added to the sneaker's chance, so -20 is harder.")
    range: f.Length = units.Length(10)
    notes: f.Text = key("", "For your own use.")


class TraitSpec(KeyGroup):
    keen: f.Signed = key(0, "Steps against being surprised.")
    stealthy: f.Signed = key(0, "Steps toward surprising others.")


Meanings = Annotated[
    list[f.Text], BeforeValidator(f.several), WithJsonSchema({"type": ["string", "array"]})
]


class GroundworkSpec(KeyGroup):
    """The keys that have to be read before the rest can be."""

    map: f.Text | None = key(None, "A map file, relative to this one.")
    square: f.Length | None = key(None, "The side of a square.")
    traits: dict[str, TraitSpec] = key({}, "Your own gear.")
    words: dict[str, Meanings] = key({}, "Your own words, and what they mean.")


class ScenarioSpec(OrdersSpec, GroundworkSpec):
    """A Footpad scenario."""

    name: f.Text = ""
    notes: f.Text = key("", "For your own use: the hook, say.")
    rules: f.RulesWord = "combined"
    house_rules: HouseRulesSpec = Field(default_factory=HouseRulesSpec)
    group_rolls: f.GroupRollsWord | None = key(None, "worst: companions roll once.")
    minutes: f.Minutes | None = key(None, "The time limit. The default is 240.")
    light: f.LightWord | None = key(None, "For every area that names none.")
    terrain: f.TerrainWords | None = key(None, "For every area that names none.")
    rooms: dict[str, RoomSpec] = {}
    corridors: list[CorridorSpec] = []
    doors: dict[str, f.DoorWord] = key({}, "Changes the doors of an imported map, by name.")
    garrison: f.GarrisonWord = key("none", "Sentries placed by rule: light, normal or heavy.")
    sneakers: dict[str, SneakerSpec] = {}
    sentries: dict[str, SentrySpec] = {}
    hazards: dict[str, HazardSpec] = {}
    schema_address: f.Text = key("", "For editors.", alias="$schema")


def json_schema() -> dict[str, Any]:
    """For editors. It allows the short forms too: a bare room for a goal, or an empty entry."""
    schema = ScenarioSpec.model_json_schema()
    goal = {"anyOf": [{"type": ["string", "number"]}, {"$ref": "#/$defs/GoalSpec"}]}
    for section in (schema, *schema["$defs"].values()):
        section["type"] = ["object", "null"]
        for name, entry in section["properties"].items():
            entry.pop("title", None)
            if not isinstance(entry.get("default"), str | bool):
                entry.pop("default", None)
            if name == "goal":
                entry["anyOf"] = [goal, {"type": "array", "items": goal}]
    return {"$schema": "https://json-schema.org/draft/2020-12/schema", **schema}
