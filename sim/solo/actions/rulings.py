"""What the player settles outside the rules: fights, and anything else. None of it takes time."""

import re
from collections.abc import Callable

from sim.agents import Sentry
from sim.engine import modes
from sim.engine.alarm import raise_alarm
from sim.engine.codes import NOT_ROLLED, Mode, Status
from sim.engine.status import catch
from sim.engine.strikes import take_out
from sim.phrases import capital, listed
from sim.rules.contest import Alertness
from sim.rules.door_kinds import kind_once_opened
from sim.sentinels import NO_DOOR, NOWHERE
from sim.solo.actions.walking import way_to_try
from sim.solo.destinations import destination, guard_called, square_called
from sim.solo.naming import guards_text
from sim.solo.situation import Refusal, Situation


def fight(now: Situation, who: str) -> None:
    if not now.model.is_found:
        raise Refusal("While you are hidden, a fight begins with backstab.")
    foe = guard_called(now, who)
    now.fight = now.fight_with(foe, now.chart.feet_to(foe.square))


def foes_in_fight(now: Situation) -> list[Sentry]:
    if now.fight is None:
        raise Refusal("There is no fight to settle.")
    return [sentry for sentry in now.model.sentries if sentry.name in now.fight.foes]


def won(now: Situation, _: str) -> None:
    foes = foes_in_fight(now)
    now.tell("news", f"You fight {guards_text(*foes)}, and win. The noise will have carried.")
    for foe in foes:
        take_out(now.model.scene, foe)
        now.knowledge.last_seen.pop(foe.name, None)
    _fight_on(now)


def escaped(now: Situation, _: str) -> None:
    """The chase begins afresh, and the party has a free move."""
    foes, model = foes_in_fight(now), now.model
    now.tell("news", f"You fight {guards_text(*foes)}, and break away.")
    _fight_on(now)
    for member in model.members:
        member.free_moves = 1
    for foe in foes:
        if foe.holds_post:
            modes.start_searching(foe, foe.square)
        else:
            modes.start_chasing(foe, model.lead.number)


def lost(now: Situation, _: str) -> None:
    """Only those who were in it are taken: companions still hidden go on."""
    foes, model = foes_in_fight(now), now.model
    now.tell("news", f"You fight {guards_text(*foes)}, and are overpowered.", "danger")
    for member in model.members:
        if member.status == Status.FOUND:
            catch(model.scene, member, foes[0].number)
    if model.members:
        now.tell("news", f"That leaves {listed(member.name for member in model.members)}.")
    now.fight = None


def _fight_on(now: Situation) -> None:
    """The rules had counted those who were seized as caught, and perhaps the run as over."""
    model, scene = now.model, now.model.scene
    for member in model.party:
        member.opening = NOT_ROLLED
        if now.fight and member.name in now.fight.seized:
            member.status = Status.FOUND
    scene.row.caught = sum(it.status == Status.CAUGHT for it in model.sneakers)
    scene.clock.over, model.running, now.fight = False, True, None
    raise_alarm(scene, model.lead.square)


def _open(now: Situation, which: str) -> str:
    chart = now.chart
    shut = [way for way in chart.ways if chart.first_shut_door(way) != NO_DOOR]
    barred = [way for way in shut if chart.bars(way.door)]
    way = way_to_try(now, which, barred or shut, "You see no shut door here.")
    if not chart.bars(way.door):
        raise Refusal("Nothing is locked, stuck or barred that way.")
    doors = now.model.scene.doors
    doors[way.door] = kind_once_opened(doors[way.door])
    return f"the way {way.heading} is no longer barred"


def _remove(now: Situation, who: str) -> str:
    guard = guard_called(now, who)
    modes.set_mode(guard, Mode.DOWN, NOWHERE)
    guard.body_found = guard.body_hidden = True  # there is no body to come upon
    for key in now.model.scene.keys:
        if key.holder == guard.number:
            now.model.scene.keys_held[key.number] = 1
    return f"{guards_text(guard)} is out of the game"


def _calm(now: Situation, who: str, alertness: Alertness) -> str:
    guard = guard_called(now, who)
    modes.set_mode(guard, Mode.ON_DUTY, NOWHERE)
    guard.alertness, guard.knows_of_intruder = alertness, False
    if alertness == Alertness.ASLEEP:
        guard.put_on(guard.square)
    return guards_text(guard)


def _move(now: Situation, where: str) -> str:
    """To any known square, or through a way, whatever bars it."""
    square = square_called(now, where)
    square = destination(now, where).path[-1] if square is None else square
    for member in now.model.members:
        member.put_on(square)
    return f"you are in {now.words.place(square)}"


def _hide(now: Situation, _: str) -> str:
    if not now.model.is_found:
        raise Refusal("You are hidden already.")
    for sentry in now.model.pursuers:
        modes.start_searching(sentry, sentry.square)
    for member in now.model.members:
        member.status = Status.HIDDEN
    return "you are hidden again"


RULINGS: dict[str, Callable[[Situation, str], str]] = {
    "open": _open,
    "remove": _remove,
    "lull": lambda now, who: f"{_calm(now, who, Alertness.DISTRACTED)} is off guard",
    "sleep": lambda now, who: f"{_calm(now, who, Alertness.ASLEEP)} is asleep",
    "move": _move,
    "hide": _hide,
}


def rule(now: Situation, typed: str) -> None:
    """As in "lull the porter because I bribed him"."""
    ruling, *reason = re.split(r"\s+because\s+|:\s*", typed, maxsplit=1)
    verb, _, rest = ruling.partition(" ")
    if verb.casefold() not in RULINGS:
        raise Refusal(
            "Rule one of: open WAY, remove GUARD, lull GUARD, sleep GUARD, move PLACE, or hide."
            " You can add why, as in: rule lull porter because I bribed him"
        )
    result = capital(RULINGS[verb.casefold()](now, rest.strip()))
    why = f", because {reason[0].rstrip('.')}" if reason and reason[0] else ""
    now.tell("ruling", f"{result}{why}.")
