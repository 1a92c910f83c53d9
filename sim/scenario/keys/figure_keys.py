"""The keys of sneakers, sentries, hazards and gear."""

from sim.rules.contest import Alertness
from sim.scenario import fields as f
from sim.scenario import units
from sim.scenario.fields import KeyGroup, key
from sim.scenario.keys.order_keys import OrdersSpec


class FigureSpec(KeyGroup):
    calling: f.ClassWord = key("other", "thief, assassin, ranger, pilot and so on.", alias="class")
    piloting: f.YesNo = key(True, "Whether a pilot is at the controls.")
    speed: f.Length = key(units.Length(60), "One move.")
    gear: f.Gear = key([], "Gear with Surprise steps.")
    light: f.CarriesLight = key(False, "A carried light, such as a lantern.")
    notes: f.Text = key("", "For your own use.")


class SneakerSpec(FigureSpec, OrdersSpec):
    lone_key = "class"

    level: f.Level = 1
    dex: f.Dex = key(0, "The modifier, as in +2, or the score, as in 16.")
    mind: f.Percent = key(50, "The percentage for the Stealth contest.")
    stealth: f.Stealth | None = key(None, "In place of mind: a fifth-edition bonus, as in +7.")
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
    lone_key = "at"

    at: f.Where | None = key(None, "Its post.")
    patrol: f.Wheres | None = key(None, "Rooms, walked as a loop.")
    count: f.Count = 1
    vigilance: f.Percent = 50
    passive_perception: f.Perception | None = key(None, "In place of vigilance, as in 13.")
    alertness: f.AlertnessWord = Alertness.NORMAL
    holds_post: f.YesNo = key(False, "It neither searches nor pursues.")
    darkvision: f.YesNo = False
    ac: f.Signed = 12
    hp: f.Positive = 4


class HazardSpec(KeyGroup):
    lone_key = "at"

    at: f.Where
    difficulty: f.Difficulty = key(0, "Added to the sneaker's chance, as in -20; or DC 15.")
    range: f.Length = units.Length(10)
    notes: f.Text = key("", "For your own use.")


class TraitSpec(KeyGroup):
    keen: f.Signed = key(0, "Steps against being surprised.")
    stealthy: f.Signed = key(0, "Steps toward surprising others.")
