"""One event in a sentence: with every die and modifier, or as a story tells it, with none."""

from functools import singledispatch
from typing import Any, NamedTuple

from sim.engine import events
from sim.engine.codes import Cause
from sim.engine.events import Deed
from sim.phrases import BACKSTAB_MEANINGS, OPENING_MEANINGS
from sim.rules.backstab import Backstab
from sim.rules.conditions import TERRAIN_LADDER, Terrain
from sim.rules.dice import Purpose
from sim.rules.door_kinds import WORTH_PICKING, DoorKind
from sim.rules.senses import SLEEP_FACTOR, Sense
from sim.rules.sneak import FUMBLE
from sim.rules.surprise import Opening
from sim.scenario.vocabulary import door_noun, word_for
from sim.sentinels import NOWHERE
from sim.text import dice_text as dice
from sim.text.names import Names

_SKILLS = {
    Purpose.ATHLETICS: ("Athletics", "no penalty for haste or climbing"),
    Purpose.INSIGHT: ("Insight", "{sentry} counts as distracted next minute"),
    Purpose.MOVE_SILENTLY: ("moving silently in the dark and din", "no Surprise roll is needed"),
}
_SKILL_STORIES = {
    Purpose.INSIGHT: "{name} sees when {sentry} will look away.",
    Purpose.MOVE_SILENTLY: "In the dark and din, {sentry} never knows that {name} is there.",
}
_SURPRISES = {
    Opening.BOTH: "Both sides are taken by surprise.",
    Opening.SNEAKERS: "The sneakers are taken by surprise.",
    Opening.SENTRIES: "The sentries are taken by surprise.",
    Opening.NEITHER: "Nobody is taken by surprise.",
}


class Telling(NamedTuple):
    kind: str  # "deed", "roll", or "turn" for a turn of events
    in_full: str
    as_story: str  # empty if a story leaves it out


def _either_way(kind: str, text: str) -> Telling:
    return Telling(kind, text, text)


@singledispatch
def telling_of(event: object, names: Names) -> Telling:
    raise TypeError(f"There are no words for {event!r}.")


def _score(event: Any, names: Names) -> str:
    square = names.scenario.plan.squares[event.square]
    kinds = square.terrain
    if getattr(event, "exposure", None) and event.exposure.sense == Sense.HEARD:
        kinds, light = kinds & ~Terrain.OPEN, "out of view"
    else:
        light = ""
    terrain = " and ".join(word_for(kind) for kind in kinds if TERRAIN_LADDER[kind]) or "noise"
    has_own = names.scenario.plan.areas[square.area].ladder is not None
    return dice.score_text(event, dice.ladder_text(event.ladder, light, terrain, has_own))


def _contest(event: events.Contested | events.KeyLifted, names: Names) -> str:
    ours = f"{_score(event, names)}; {dice.margin(event.score, event.roll)}"
    theirs = f"d100 rolls {event.sentry_roll}, margin {event.vigilance - event.sentry_roll:+}"
    return f"{ours}. Vigilance {event.vigilance}; {theirs}. {'Won' if event.won else 'Lost'}."


@telling_of.register
def _(event: events.TriedDoor, names: Names) -> Telling:
    door, name = door_noun(DoorKind(event.kind)), names.sneaker(event.sneaker)
    gives = "They give." if event.kind == DoorKind.BARS else "It gives."
    deed, success = {
        Purpose.PICK_LOCK: ("tries to pick the lock", "It opens."),
        Purpose.FORCE_DOOR: (f"tries to force the {door}, noisily", gives),
        Purpose.FIND_DOOR: ("searches for a secret door", "There it is."),
    }[Purpose(event.purpose)]
    could_pick = (
        event.kind == DoorKind.LOCKED and names.scenario.sneakers[event.sneaker].spec.pick_locks
    )
    if event.purpose == Purpose.FORCE_DOOR and could_pick:
        deed = "tries to force the lock, which is noisy but likelier than picking it"
    is_a_long_shot = event.purpose == Purpose.PICK_LOCK and event.needed < WORTH_PICKING
    if is_a_long_shot and names.scenario.plan.doors[event.door].forceable:
        deed = "tries to pick the lock, which is quieter than forcing it"
    roll = f"d{event.sides} rolls {event.roll}, needing {event.needed} or less"
    result = success if event.roll <= event.needed else "No luck."
    return Telling("deed", f"{name} {deed}: {roll}. {result}", f"{name} {deed}. {result}")


@telling_of.register
def _(event: events.SneakRolled, names: Names) -> Telling:
    nearest = f"{names.length(event.feet)} from {names.sentry(event.nearest)}"
    if event.nearest_sleeps:
        nearest = f"as if {nearest}, who sleeps at {names.length(event.feet // SLEEP_FACTOR)},"
    conditions = "conditions with a carried light" if event.lit else "conditions"
    modifiers = dice.modifiers_text(event.modifiers, distance=nearest, conditions=conditions)
    roll = dice.table_roll(event.dice, modifiers, event.total)
    result = f"{event.result:+}" + (" (2 or less)" if event.total <= FUMBLE else "")
    name = names.sneaker(event.sneaker)
    full = f"{name}, Sneak: {roll}. Result {result}, running bonus {event.bonus:+}."
    return Telling("roll", full, f"{name} stumbles." if event.total <= FUMBLE else "")


@telling_of.register
def _(event: events.Contested, names: Names) -> Telling:
    name, sentry, exposure = (
        names.sneaker(event.sneaker),
        names.sentry(event.sentry),
        event.exposure,
    )
    how = {Sense.HEARD: "in earshot", Sense.SMELT: "by scent"}.get(Sense(exposure.sense))
    if how is None:
        view = "in plain sight" if exposure.in_plain_sight else "in view"
        how = f"{view} {'by a carried light' if event.lit else names.light(exposure.light_seen)}"
    full = f"{name}, contest with {sentry} at {names.length(event.feet)}, {how}:"
    return Telling("roll", f"{full} {_contest(event, names)}", "")


@telling_of.register
def _(event: events.KeyLifted, names: Names) -> Telling:
    deed = f"{names.sneaker(event.sneaker)} tries to lift a key from {names.sentry(event.sentry)}"
    return Telling("deed", f"{deed}: {_contest(event, names)}", f"{deed}.")


@telling_of.register
def _(event: events.HazardRolled, names: Names) -> Telling:
    hazard, name = names.scenario.hazards[event.hazard], names.sneaker(event.sneaker)
    full = (
        f"{name}, passing {hazard.name}: {_score(event, names)}, difficulty"
        f" {hazard.difficulty:+}; d100 rolls {dice.d100(event.roll)}, needing"
        f" {event.score + hazard.difficulty} or less. {'Quiet' if event.passed else 'A noise'}."
    )
    return Telling("roll", full, "" if event.passed else f"{name} sets off {hazard.name}.")


@telling_of.register
def _(event: events.SkillRolled, names: Names) -> Telling:
    skill, effect = _SKILLS[Purpose(event.purpose)]
    who = {"name": names.sneaker(event.sneaker), "sentry": names.sentry(event.sentry)}
    roll = f"{who['name']}, {skill}: d100 rolls {event.roll}, needing {event.skill} or less."
    if event.roll > event.skill:
        return Telling("roll", f"{roll} It fails.", "")
    story = _SKILL_STORIES.get(Purpose(event.purpose), "")
    return Telling("roll", f"{roll} Success: {effect.format(**who)}.", story.format(**who))


@telling_of.register
def _(event: events.Deceived, names: Names) -> Telling:
    sent = "is distracted" if event.lure == NOWHERE else f"is sent off to {names.place(event.lure)}"
    result = f"{names.sentry(event.sentry)} {sent if event.won else 'is not fooled'}."
    rolls = (
        f"{names.sneaker(event.sneaker)}, Deception {event.skill}: d100 rolls {event.roll}, margin"
        f" {event.skill - event.roll:+}. Vigilance {event.vigilance}; d100 rolls"
        f" {event.sentry_roll}, margin {event.vigilance - event.sentry_roll:+}."
    )
    return Telling("roll", f"{rolls} {result}", result)


@telling_of.register
def _(event: events.Met, names: Names) -> Telling:
    who = f"{names.sneaker(event.sneaker)} and {names.sentry(event.sentry)}"
    return _either_way("turn", f"{who} meet in {names.place(event.square)}.")


@telling_of.register
def _(event: events.BackstabRolled, names: Names) -> Telling:
    distance = f"{names.length(event.feet)} from {names.sentry(event.sentry)}"
    roll = dice.table_roll(
        event.dice, dice.modifiers_text(event.modifiers, distance=distance), event.total
    )
    name, result = names.sneaker(event.sneaker), BACKSTAB_MEANINGS[word_for(Backstab(event.result))]
    story = f"{name} bungles it." if event.result == Backstab.BUNGLED else ""
    return Telling("roll", f"{name}, Backstab: {roll}: {result}.", story)


@telling_of.register
def _(event: events.Attacked, names: Names) -> Telling:
    name, victim = names.sneaker(event.sneaker), names.sentry(event.sentry)
    bonuses = [("attack", event.attack), ("Backstab", event.to_hit)]
    roll = ", ".join([f"d20 rolls {event.roll}", *(f"{n} {v:+}" for n, v in bonuses if v)])
    attack = f"{name} attacks: {roll}, against AC {event.ac}."
    if not event.damage:
        return Telling("turn", f"{attack} A miss.", f"{name} misses.")
    damage = f"{event.damage} damage"
    if event.damage > max(event.damage_rolled, 1):
        damage += f" ({event.damage_rolled}, doubled)"
    if event.hp_left:
        full = f"{attack} {damage}: {victim} has {event.hp_left} hp left."
        return Telling("turn", full, f"{victim} is only wounded.")
    end = f"{victim} is taken out silently."
    return Telling("turn", f"{attack} {damage}: {end}", end)


@telling_of.register
def _(event: events.SurpriseRolled, names: Names) -> Telling:
    ours, theirs = event.sneakers_steps, event.sentries_steps
    sneakers = dice.surprise_side(event.sneakers_chance, event.sneakers_roll, ours, theirs)
    sentries = dice.surprise_side(event.sentries_chance, event.sentries_roll, theirs, ours)
    who = OPENING_MEANINGS[word_for(Opening(event.opening))]
    where = " in gas" if event.in_gas else ""
    full = f"Surprise{where}: sneakers {sneakers}; sentries {sentries}. Surprised: {who}."
    return Telling("turn", full, _SURPRISES[Opening(event.opening)])


@telling_of.register
def _(event: events.Found, names: Names) -> Telling:
    who = f"{names.sneaker(event.sneaker)} is Found by {names.sentry(event.sentry)}"
    how = names.how_noticed(event.sense, event.light, event.lit_by)
    where = names.from_where(event.feet, event.square, event.sentry_square)
    found = f"{who} in {names.place(event.square)}"
    if event.cause not in (Cause.FAILED_STRIKE, Cause.FAILED_LIFT):
        found += f": {how}, {where}"
    return Telling("turn", f"{found} ({word_for(Cause(event.cause))}).", f"{found}.")


@telling_of.register
def _(event: events.GainedMove, names: Names) -> Telling:
    return _either_way("turn", f"{names.sneaker(event.sneaker)} gains a free move.")


@telling_of.register
def _(event: events.GaveUp, names: Names) -> Telling:
    return _either_way("turn", f"{names.sneaker(event.sneaker)} gives up the goals, and heads out.")


@telling_of.register
def _(event: events.BellRung, names: Names) -> Telling:
    sentry, bell = names.sentry(event.sentry), names.bell(event.bell)
    if event.sounded:
        return _either_way("turn", f"{sentry} sounds {bell}.")
    return _either_way("turn", f"{sentry} tries {bell}, but it makes no sound.")


@telling_of.register
def _(event: events.DeedDone, names: Names) -> Telling:
    words, name_of = {
        Deed.DOUSED_OWN_LIGHT: ("puts out the party's light in {}", names.place),
        Deed.DOUSED: ("puts out the lights in {}", names.place),
        Deed.THREW: ("throws a stone, which clatters down in {}", names.place),
        Deed.HID_BODY: ("hides the body of {}", names.sentry),
        Deed.DISABLED_BELL: ("puts {} out of action", names.bell),
        Deed.FREED: ("frees {}", names.sneaker),
        Deed.TOOK_KEY: ("takes {}", names.key),
        Deed.USED_KEY: ("unlocks the door with its key", str),
        Deed.DOOR_CREAKED: ("makes the door creak", str),
        Deed.FINISHED_SLEEPER: ("takes out {}, who never wakes", names.sentry),
        Deed.COULD_NOT_OPEN: ("has no means to open the door", str),
    }[Deed(event.deed)]
    return _either_way(
        "deed", f"{names.sneaker(event.sneaker)} {words.format(name_of(event.thing))}."
    )
