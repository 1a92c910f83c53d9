"""One event in a sentence: with every die and modifier, or as a story tells it, with none."""

from functools import singledispatch
from typing import NamedTuple

from sim.engine import events
from sim.engine.events import Deed
from sim.phrases import OPENING_MEANINGS, counted, the_one_called, word_for
from sim.rules.dice import Purpose
from sim.rules.door_kinds import DoorKind, is_forcing_likelier
from sim.rules.encounters import Opening
from sim.rules.senses import Sense
from sim.rules.spells import Spell
from sim.scenario.vocabulary import door_noun
from sim.sentinels import NOWHERE
from sim.text.names import Names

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


def _won(event: events.Contested | events.KeyLifted) -> str:
    return "Won." if event.won else "Lost."


@telling_of.register
def _(event: events.TriedDoor, names: Names) -> Telling:
    door = door_noun(DoorKind(event.kind), names.scenario.plan.doors[event.door].is_window)
    name = names.sneaker(event.sneaker)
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
        deed = "tries to force the lock, noisily"
        deed += (
            "" if names.scenario.rules.lock_tries else ", since that is likelier than picking it"
        )
    forcing = names.scenario.forcing_chance(names.scenario.sneakers)
    is_harder = is_forcing_likelier(100 * event.needed // event.sides, forcing)
    is_a_long_shot = event.purpose == Purpose.PICK_LOCK and is_harder
    if is_a_long_shot and names.scenario.plan.doors[event.door].forceable:
        deed = "tries to pick the lock, which is quieter than forcing it"
    roll = f"d{event.sides} rolls {event.roll}, needing {event.needs}"
    result = success if event.opened else "No luck."
    return Telling("deed", f"{name} {deed}: {roll}. {result}", f"{name} {deed}. {result}")


@telling_of.register
def _(event: events.Climbed, names: Names) -> Telling:
    name, climb = names.sneaker(event.sneaker), names.climb(event.square)
    result = "It goes well." if event.won else "A slip, and a noise."
    story = f"{name} makes {climb}." if event.won else f"{name} tries {climb}, and slips noisily."
    return Telling("deed", f"{name} tries {climb}: {event.dice.text(names)} {result}", story)


@telling_of.register
def _(event: events.SpellCast, names: Names) -> Telling:
    deed = f"{names.sneaker(event.sneaker)} casts {names.spell(event.spell)}"
    if event.spell == Spell.SLEEP:
        deed += f" at {names.sentry(event.on)}"
        result = f"It puts {counted(event.sleepers, 'sentry', 'sentries')} to sleep."
        result = result if event.sleepers else "Nobody falls asleep."
        return Telling(
            "turn", f"{deed}: the dice come to {event.roll}. {result}", f"{deed}. {result}"
        )
    if event.spell == Spell.KNOCK:
        return _either_way("deed", f"{deed}, and the way is open.")
    is_on_another = event.spell == Spell.INVISIBILITY and event.on != event.sneaker
    return _either_way(
        "deed", f"{deed} on {names.sneaker(event.on)}." if is_on_another else f"{deed}."
    )


@telling_of.register
def _(event: events.Rolled, names: Names) -> Telling:
    name = names.sneaker(event.sneaker)
    return Telling("roll", f"{name}, {event.dice.text(names)}", event.dice.story(name, names))


@telling_of.register
def _(event: events.Contested, names: Names) -> Telling:
    name, sentry, found = names.sneaker(event.sneaker), names.sentry(event.sentry), event.perception
    how = {Sense.HEARD: "in earshot", Sense.SMELT: "by scent"}.get(Sense(found.sense))
    if how is None:
        view = "in plain sight" if found.in_plain_sight else "in view"
        how = f"{view} {'by a carried light' if event.lit else names.light(found.light)}"
    distance = names.distance(event.feet, event.square, event.sentry_square)
    full = f"{name}, contest with {sentry} at {distance}, {how}:"
    return Telling("roll", f"{full} {event.dice.text(names)} {_won(event)}", "")


@telling_of.register
def _(event: events.KeyLifted, names: Names) -> Telling:
    deed = f"{names.sneaker(event.sneaker)} tries to lift a key from {names.sentry(event.sentry)}"
    return Telling("deed", f"{deed}: {event.dice.text(names)} {_won(event)}", f"{deed}.")


@telling_of.register
def _(event: events.HazardRolled, names: Names) -> Telling:
    hazard, name = (
        the_one_called(names.scenario.hazards[event.hazard].name),
        names.sneaker(event.sneaker),
    )
    result = "Quiet." if event.passed else "A noise."
    full = f"{name}, passing {hazard}: {event.dice.text(names)} {result}"
    return Telling("roll", full, "" if event.passed else f"{name} sets off {hazard}.")


@telling_of.register
def _(event: events.Studied, names: Names) -> Telling:
    name, sentry = names.sneaker(event.sneaker), names.sentry(event.sentry)
    roll = f"{name}, {event.dice.text(names)}"
    if not event.won:
        return Telling("roll", f"{roll} It fails.", "")
    full = f"{roll} Success: {sentry} counts as distracted next minute."
    return Telling("roll", full, f"{name} sees when {sentry} will look away.")


@telling_of.register
def _(event: events.Deceived, names: Names) -> Telling:
    sent = "is distracted" if event.lure == NOWHERE else f"is sent off to {names.place(event.lure)}"
    result = f"{names.sentry(event.sentry)} {sent if event.won else 'is not fooled'}."
    roll = f"{names.sneaker(event.sneaker)}, {event.dice.text(names)}"
    return Telling("roll", f"{roll} {result}", result)


@telling_of.register
def _(event: events.Met, names: Names) -> Telling:
    who = f"{names.sneaker(event.sneaker)} and {names.sentry(event.sentry)}"
    return _either_way("turn", f"{who} meet in {names.place(event.square)}.")


@telling_of.register
def _(event: events.Attacked, names: Names) -> Telling:
    """Tells a blow from hiding. Those of a fight are told by the round, in `contacts`."""
    name, victim = names.sneaker(event.sneaker), names.sentry(event.sentry)
    bonuses = [("attack", event.attack), ("from hiding", event.to_hit)]
    die = "the better of two d20 is" if event.has_advantage else "d20 rolls"
    roll = ", ".join([f"{die} {event.roll}", *(f"{n} {v:+}" for n, v in bonuses if v)])
    attack = f"{name} attacks {victim}: {roll}, against AC {event.ac}."
    if not event.damage:
        return Telling("turn", f"{attack} A miss.", f"{name} misses.")
    damage = f"{event.damage} damage"
    if event.damage > max(event.damage_rolled, 1):
        damage += f" ({event.damage_rolled}, doubled)"
    if event.hp_left:
        full = f"{attack} {damage}: {victim} has {event.hp_left} hp left."
        return Telling("turn", full, f"{name} wounds {victim}.")
    end = f"{victim} is taken out silently."
    return Telling("turn", f"{attack} {damage}: {end}", f"{name} takes out {victim} silently.")


@telling_of.register
def _(event: events.SurpriseRolled, names: Names) -> Telling:
    who = OPENING_MEANINGS[word_for(Opening(event.opening))]
    full = f"{event.dice.text(names)} Surprised: {who}."
    return Telling("turn", full, _SURPRISES[Opening(event.opening)])


@telling_of.register
def _(event: events.GainedMove, names: Names) -> Telling:
    return _either_way("turn", f"{names.sneaker(event.sneaker)} gains a free move.")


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
        Deed.TOOK_DROPPED_KEY: ("picks up {}", names.dropped_key),
        Deed.USED_KEY: ("unlocks the door with its key", str),
        Deed.DOOR_CREAKED: ("makes the door creak", str),
        Deed.FINISHED_SLEEPER: ("takes out {}, who never wakes", names.sentry),
        Deed.OVERPOWERED: ("seizes and gags {}", names.sentry),
        Deed.COULD_NOT_OPEN: ("has no means to open the door", str),
    }[Deed(event.deed)]
    return _either_way(
        "deed", f"{names.sneaker(event.sneaker)} {words.format(name_of(event.thing))}."
    )
