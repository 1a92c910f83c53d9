"""A scenario's figures, goals and rooms, in words."""

from collections import Counter
from collections.abc import Mapping

from sim.limits import MAX_MINUTES
from sim.phrases import chance_text, counted, listed, word_for
from sim.rules.door_kinds import DoorKind
from sim.rules.encounters import Response
from sim.rules.senses import Alertness
from sim.rules.tasks import Done
from sim.rules.traits import TIMED_GEAR
from sim.scenario.keys.figure_fields import SPELLS, RolledCount, TimedGear
from sim.scenario.scenario import (
    BellSheet,
    Goal,
    HazardSheet,
    Scenario,
    SentrySheet,
    SneakerSheet,
    StandingOrders,
)
from sim.scenario.vocabulary import door_noun
from sim.sentinels import NO_PATH, NOBODY, NOWHERE
from sim.text.names import Names

_RESPONSES = {
    Response.JUDGE: "talks, fights or flees as seems best",
    Response.FIGHT: "fights",
    Response.TALK: "talks",
    Response.STAND: "stands",
}


def goal_text(scenario: Scenario, goal: Goal) -> str:
    names = Names(scenario)
    place = "" if goal.square == NOWHERE else scenario.place_name(goal.square)
    return goal_words(goal.task.kind.brief, names, goal, place, names.sentry(goal.sentry))


def goal_words(words: str, names: Names, goal: Goal, place: str, mark: str) -> str:
    """Fills in the words of a goal's kind, given what to call its place and its mark."""
    name_of = {
        Done.BELL_DISABLED: names.bell,
        Done.PRISONER_FREE: names.sneaker,
        Done.SPELL_SPENT: names.spell,
    }
    return words.format(
        place=place,
        in_place=place and f" in {place}",
        mark=mark,
        target=place or mark,
        thing=name_of.get(goal.task.kind.done, str)(goal.thing),
        prize=goal.prize or "the prize",
        prize_from=f"{goal.prize} from".lstrip(),
        on=goal.on and f" on {goal.on}",
        minutes=counted(goal.minutes, "minute"),
        within=names.length(goal.within),
        to_lure="" if goal.lure == NOWHERE else f" to {names.scenario.area_name(goal.lure)}",
    )


def orders_text(scenario: Scenario, orders: StandingOrders) -> str:
    goals = ", then ".join(goal_text(scenario, goal) for goal in orders.goals)
    flees = (
        "flees" if orders.refuge == NOWHERE else f"flees to {scenario.place_name(orders.refuge)}"
    )
    habits = {
        "Hurried" if orders.hurried else "Careful": True,
        f"{_RESPONSES.get(orders.when_found, flees)} when Found": True,
        "does not know the map": not orders.knows_map,
        "knows the secret doors": orders.knows_secrets,
        "strikes whoever blocks the way": orders.strikes_blockers,
        "hides the bodies": orders.hides_bodies,
    }
    return (
        f"From {scenario.place_name(orders.start)}: {goals}. {', '.join(_those_that_hold(habits))}."
    )


def sneaker_text(scenario: Scenario, sneaker: SneakerSheet) -> str:
    spec, length = sneaker.spec, scenario.units.length
    parts = {
        "a prisoner until rescued": sneaker.is_prisoner,
        f"level {spec.level} {spec.class_name}": spec.class_name,
        **scenario.system.sneaker_words(sneaker),
        f"{scenario.system.darkvision_word} {length(sneaker.darkvision)}": sneaker.darkvision,
        "an animal": spec.animal,
        f"climb {spec.climb}%": scenario.steps.hard_climbs.any() and not (spec.animal or spec.fly),
        f"can cast {listed(map(word_for, sorted(sneaker.spells)))}": sneaker.spells,
        "has no light": spec.has_no_light,
        f"scouts {length(sneaker.scouts_by * scenario.plan.square_feet)} ahead": sneaker.scouts_by,
    }
    return ", ".join(_those_that_hold(parts) + _kit(scenario, sneaker))


def headcount_text(sentry: SentrySheet) -> str:
    """Words the size of a group, as in "3" or "1d4+2"."""
    count = sentry.spec.count
    return count.dice.text if isinstance(count, RolledCount) else str(count)


def sentry_text(scenario: Scenario, sentry: SentrySheet) -> str:
    spec, senses, length = sentry.spec, sentry.observer, scenario.units.length
    sharpness = scenario.system.sharpness
    holders = {scenario.sentries[key.holder].group for key in scenario.keys if key.holder != NOBODY}
    parts = {
        _beat(scenario, sentry): True,
        f"facing {spec.facing}": spec.facing,
        sharpness.text(sentry.sharpness) if sharpness else "": sharpness,
        word_for(spec.alertness): spec.alertness != Alertness.NORMAL,
        "holds its post": spec.holds_post,
        "an animal": spec.animal,
        f"{scenario.system.darkvision_word} {length(senses.darkvision)}": senses.darkvision,
        f"scent {length(senses.scent)}": senses.scent,
        "blind": senses.blind,
        "deaf": senses.deaf,
        "has a key": sentry.group in holders,
    }
    return ", ".join(_those_that_hold(parts) + _schedule(sentry) + _kit(scenario, sentry))


def _beat(scenario: Scenario, sentry: SentrySheet) -> str:
    stops = [
        scenario.area_name(stop) + (f" (waits {counted(wait, 'minute')})" if wait else "")
        for stop, wait in zip(sentry.stops, sentry.waits, strict=True)
    ]
    if len(stops) == 1:
        comes_in = sentry.spec.wanders or sentry.spec.arrives is not None
        return f"{'comes in at' if comes_in else 'at'} {stops[0]}"
    every = f" every {counted(sentry.spec.every, 'minute')}" if sentry.spec.every else ""
    return f"patrols {' > '.join(stops)}{every}"


def _schedule(sentry: SentrySheet) -> list[str]:
    spec, parts = sentry.spec, []
    if spec.asleep:
        parts.append(f"asleep on {chance_text(*spec.asleep)}")
    if spec.ready_in is not None:
        parts.append(f"ready {counted(spec.ready_in, 'minute')} after an alarm")
    if spec.arrives is not None:
        parts.append(f"arrives {counted(spec.arrives, 'minute')} after an alarm")
    if shift := spec.on_duty:
        until = f" until minute {shift.until}" if shift.until < MAX_MINUTES else ""
        parts.append(f"on duty from minute {max(shift.start, 1)}{until}")
    if spec.wanders:
        every = counted(spec.wanders.every, "minute")
        chance = chance_text(*spec.wanders.chance)
        is_sure = spec.wanders.chance.at_most == spec.wanders.chance.sides
        parts.append(
            f"comes by every {every}" if is_sure else f"wanders in on {chance} every {every}"
        )
    return parts


def bell_text(scenario: Scenario, bell: BellSheet) -> str:
    reach = "everywhere" if bell.feet == NO_PATH else f"within {scenario.units.length(bell.feet)}"
    return f"at {scenario.area_name(bell.square)}, heard {reach}"


def door_text(scenario: Scenario, number: int) -> str:
    """Describes a door, as in "locked, opened by the key from Hesk, cannot be forced"."""
    door = scenario.plan.doors[number]
    parts = {
        word_for(door.once_found): door.once_found > DoorKind.CLOSED,
        **{
            f"opened by {Names(scenario).key(position)}": number in key.doors
            for position, key in enumerate(scenario.keys)
        },
        scenario.system.lock_words(door.lock): door.lock,
        "cannot be forced": not door.forceable,
        "creaks": door.creaks,
    }
    kind = door_noun(door.kind, True) if door.is_window else word_for(door.kind)
    return ", ".join([kind, *_those_that_hold(parts)])


def _those_that_hold(phrases: Mapping[str, object]) -> list[str]:
    return [phrase for phrase, holds in phrases.items() if holds]


def hazard_text(scenario: Scenario, hazard: HazardSheet) -> str:
    where, length = scenario.area_name(hazard.square), scenario.units.length
    difficulty = scenario.system.hazard_words(hazard.difficulty)
    ranges = f"within {length(hazard.feet)}, heard to {length(hazard.noise_feet)}"
    return f"at {where}, {difficulty}, {ranges}"


def conditions_texts(scenario: Scenario) -> list[str]:
    """The light and terrain of each area. Where its squares differ, the commonest comes first."""
    lights: list[Counter[str]] = [Counter() for _ in scenario.plan.areas]
    grounds: list[Counter[str]] = [Counter() for _ in scenario.plan.areas]
    for (number, lit, terrain), count in Counter(
        (square.area, square.light, square.terrain) for square in scenario.plan.squares
    ).items():
        lights[number][word_for(lit)] += count
        grounds[number].update(dict.fromkeys(map(word_for, terrain), count))
    texts = []
    for area, light, ground in zip(scenario.plan.areas, lights, grounds, strict=True):
        parts = [listed(word for word, _ in light.most_common()) + " light"]
        parts += [
            word if count == light.total() else f"partly {word}" for word, count in ground.items()
        ]
        parts += [] if area.ladder is None else [f"ladder {area.ladder:+}"]
        texts.append(
            ", ".join(parts).replace("dark light", "dark").replace("moonlit light", "moonlit")
        )
    return texts


def _kit(scenario: Scenario, figure: SneakerSheet | SentrySheet) -> list[str]:
    speed = figure.stride * scenario.plan.square_feet // scenario.system.scale.speeds_a_minute
    parts = [f"speed {scenario.units.length(speed)}"]
    parts += ["flies"] if figure.spec.fly else []
    for gear in (it for it in figure.spec.gear if it in TIMED_GEAR or it not in SPELLS):
        lasts = f" for {counted(gear.minutes, 'minute')}" if isinstance(gear, TimedGear) else ""
        parts.append(gear + lasts)
    if figure.spec.light:
        parts.append(f"carries a {figure.spec.light_name}")
    ignored = scenario.system.ignores
    steps = {"keen": figure.traits.keen, "stealthy": figure.traits.stealthy}
    if named := [
        f"{kind} {value}" for kind, value in steps.items() if value and kind not in ignored
    ]:
        parts.append(f"Surprise steps: {listed(named)}")
    return parts
