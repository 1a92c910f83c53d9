"""The keys of sneakers, sentries, hazards and gear."""

from typing import Annotated, Any, Self

from pydantic import (
    BeforeValidator,
    Field,
    ModelWrapValidatorHandler,
    PrivateAttr,
    ValidationInfo,
    WithJsonSchema,
    model_validator,
)

from sim.limits import MAX_MINUTES
from sim.rules.dice import DieChance
from sim.rules.house_rules import HAZARD_NOISE_FEET
from sim.rules.senses import Alertness
from sim.scenario import fields as f
from sim.scenario import units
from sim.scenario.fields import KeyGroup, key
from sim.scenario.keys import figure_fields as ff
from sim.scenario.keys.orders import OrdersSpec
from sim.scenario.vocabulary import canonical_key, fold

_LIGHTS = ("torch", "lantern", "lamp", "candle", "flashlight", "searchlight")


class FigureSpec(KeyGroup):
    calling: f.ClassWord = key("other", "thief, assassin, ranger, pilot and so on.", alias="class")
    piloting: f.YesNo = key(True, "Whether a pilot is at the controls.")
    speed: f.TypedLength = key(units.Length(60), "One move.")
    gear: ff.Gear = key([], "Gear and spells, such as elven boots or {invisibility: 10}.")
    darkvision: ff.Darkvision = key(None, "How far it sees in the dark; yes is 60 ft, or 18 m.")
    light: f.CarriesLight = key(False, "A carried light, such as a lantern.")
    fly: ff.Flight = key(None, "It flies, and so needs no climb. Its speed is still `speed`.")
    notes: f.Text = key("", "For your own use.")
    _typed_class: str = PrivateAttr("")
    _typed_armour: str = PrivateAttr("")
    _light_name: str = PrivateAttr("light")
    _is_shuttered: bool = PrivateAttr(False)

    @model_validator(mode="wrap")
    @classmethod
    def _keep_typed_words(cls, data: Any, read: ModelWrapValidatorHandler[Self]) -> Self:
        """Keeps the words for its class, armour and light, which the rules reduce to less."""
        figure = read(data)
        keys = {cls.lone_key: data} if isinstance(data, str) else dict(data or {})
        typed = {canonical_key(name): fold(it) for name, it in keys.items() if isinstance(it, str)}
        figure._typed_class = typed.get("class", "")
        figure._typed_armour = typed.get("armour", "")
        figure._light_name = next((it for it in _LIGHTS if it in typed.get("light", "")), "light")
        figure._is_shuttered = "shut" in typed.get("light", "")
        return figure

    @property
    def class_name(self) -> str:
        """Its class, as in "thief" or "cleric". It is empty for one who has none."""
        name = self._typed_class if self.calling == "other" else self.calling
        return "" if name in ("none", "other") else name

    @property
    def armour_name(self) -> str:
        """Gives the armour as it was typed, as in "chain and shield"."""
        return self._typed_armour

    @property
    def light_name(self) -> str:
        """What it carries, if it carries a light."""
        return self._light_name

    @property
    def has_no_light(self) -> bool:
        """Whether it is said to have none, where one left unsaid has a shuttered lantern."""
        return "light" in self.model_fields_set and not (self.light or self._is_shuttered)


class SneakerSpec(FigureSpec, OrdersSpec):
    lone_key = "class"

    level: f.ClassLevel = 1
    dex: f.Dex = key(0, "The modifier, as in +2, or the score, as in 16.")
    mind: f.Percent = key(50, "The percentage for the Stealth contest.")
    stealth: f.Stealth | None = key(None, "The fifth-edition bonus, as in +7.")
    disadvantage: f.YesNo | None = key(None, "On fifth-edition Stealth. Armour may give it.")
    thieves_tools: f.Bonus | None = key(None, "The fifth-edition bonus. A rogue has one.")
    trained: f.YesNo | None = key(None, "Thieves and rangers are, unless told otherwise.")
    armour: f.Armoured = key(False, "true, false, or its name.")
    pick_locks: f.Skill | None = key(None, "A thief's comes from its level.")
    move_silently: f.Skill | None = key(None, "A thief's comes from its level.")
    hide_in_shadows: f.Skill | None = key(None, "A thief's comes from its level.")
    decoy: f.YesNo | None = key(None, "A decoy's own goals cannot win the run.")
    scouts: ff.ScoutsBy = key(None, "How far ahead of its party it goes; yes is 30 ft, or 9 m.")
    animal: f.YesNo | None = key(None, "It scouts, and handles nothing. A familiar is one.")
    spells: ff.Spells = key([], "Each is cast once, such as sleep or knock.")
    climb: f.Skill | None = key(None, "The default comes from its class, athletics and armour.")
    athletics: f.Ability = 0
    insight: f.Ability = 0
    deception: f.Ability = 0
    attack: f.AttackBonus = key(0, "Added to the d20 of a free round.")
    damage: f.Damage = key(units.Dice(1, 6, 0), "As in 1d6+1.")
    hp: ff.HitPoints | None = key(None, "The default comes from its class and level.")
    ac: f.ArmourClass | None = key(None, "Ascending. The default comes from its armour and dex.")


class StopSpec(KeyGroup):
    lone_key = "at"

    at: f.Where
    wait: ff.Delay = key(0, "Minutes that it stands there.")

    def __str__(self) -> str:
        return str(self.at)


def _stops(value: object, info: ValidationInfo) -> list[object]:
    """Reads a round's stops. A place alone is a stop with no wait."""
    listed = f.places_listed(value, info)
    is_place = [not isinstance(it, dict) or "x" in map(fold, it) for it in listed]
    return [{"at": it} if alone else it for it, alone in zip(listed, is_place, strict=True)]


Stops = Annotated[
    list[StopSpec], BeforeValidator(_stops), WithJsonSchema({"type": ["string", "number", "array"]})
]


class ShiftSpec(KeyGroup):
    start: ff.Delay = Field(0, alias="from", description="Its first minute.")
    until: f.Minutes = key(MAX_MINUTES, "Its last minute.")

    @model_validator(mode="after")
    def _is_in_order(self) -> Self:
        if self.start > self.until:
            raise ValueError(f"It ends in minute {self.until}, before it begins. Swap the two.")
        return self


class WanderingSpec(KeyGroup):
    lone_key = "chance"

    chance: ff.Odds = key(DieChance(1, 6), "As in 1 in 6.")
    every: f.Minutes = key(10, "Minutes between checks.")


class SentrySpec(FigureSpec):
    lone_key = "at"

    at: f.Where | None = key(None, "Its post.")
    patrol: Stops | None = key(None, "Places, walked as a loop.")
    every: f.Minutes | None = key(None, "Minutes from the start of one round to the next.")
    count: ff.CountOrDice = key(1, "How many, as in 3, 2-8 or 1d4+2.")
    vigilance: f.Percent = 50
    passive_perception: f.Perception | None = key(None, "The fifth-edition score, as in 13.")
    alertness: f.AlertnessWord = Alertness.NORMAL
    holds_post: f.YesNo = key(False, "It neither searches nor pursues.")
    post_lamp: f.YesNo = key(True, "Whether its post gets a lamp, on a map that gives no light.")
    facing: ff.Facing | None = key(None, "A point of the compass, or a place. Else it looks round.")
    asleep: ff.Odds | None = key(None, "The chance that it is asleep, as in 2 in 6.")
    scent: ff.Scent = key(None, "How far it can smell a sneaker; yes is 60 ft, or 18 m.")
    blind: f.YesNo = key(False, "It cannot see.")
    deaf: f.YesNo = key(False, "It cannot hear.")
    animal: f.YesNo = key(False, "It opens no door, climbs nothing and rings no bell.")
    ready_in: ff.Delay | None = key(None, "Minutes to arm after an alarm; 2 for a sleeper.")
    arrives: ff.Delay | None = key(None, "It is away until this many minutes after an alarm.")
    on_duty: ShiftSpec | None = key(None, "It is there only in these minutes.")
    wanders: WanderingSpec | None = key(None, "It comes in by chance, roams and leaves.")
    creature: ff.CreatureName | None = key(None, "As in goblin, or none. Else its name tells.")
    ac: f.ArmourClass = key(12, "Ascending, so that higher is harder to hit.")
    hp: ff.HitPoints = key(4, "As in 9 or 2d8.")
    attack: f.AttackBonus = key(0, "Added to the d20.")
    damage: f.Damage = key(units.Dice(1, 6, 0), "Of one attack, as in 1d6+1.")
    morale: ff.Morale = key(8, "It runs if 2d6 comes to more.")
    harmless: f.YesNo = key(False, "It does not fight.")

    @property
    def is_earthbound(self) -> bool:
        """Whether ladders, walls and fences stop it."""
        return self.animal and not self.fly

    @property
    def comes_and_goes(self) -> bool:
        return bool(self.on_duty or self.wanders or self.arrives is not None)

    @model_validator(mode="after")
    def _check_conflicts(self) -> Self:
        if self.wanders and self.arrives is not None:
            raise ValueError("It has both 'wanders' and 'arrives'. Keep one of them.")
        if self.every and not self.patrol:
            raise ValueError("'every' is the time between rounds, and so needs a 'patrol'.")
        if self.asleep and self.asleep.at_most == self.asleep.sides:
            self.alertness, self.asleep = Alertness.ASLEEP, None
        elif self.asleep and self.alertness == Alertness.ASLEEP:  # the chance says more
            self.alertness = Alertness.NORMAL
        return self


class HazardSpec(KeyGroup):
    lone_key = "at"

    at: f.Where
    difficulty: f.Difficulty = key(0, "Added to its chance, as in -20; or DC 15, or 2 in 6.")
    range: f.TypedLength = units.Length(10)
    noise: f.TypedLength = key(units.Length(HAZARD_NOISE_FEET), "How far off it is heard.")
    notes: f.Text = key("", "For your own use.")


class TraitSpec(KeyGroup):
    keen: f.Signed = key(0, "Steps against being surprised.")
    stealthy: f.Signed = key(0, "Steps toward surprising others.")
    unseen: f.Points = key(0, "Added to the ladder when it is in view.")
    unheard: f.Points = key(0, "Added to the ladder when it is only heard.")


class AlarmSpec(KeyGroup):
    lone_key = "at"

    at: f.Where
    range: f.TypedLength | None = key(None, "How far it is heard. The default is the whole map.")
    notes: f.Text = key("", "For your own use.")
