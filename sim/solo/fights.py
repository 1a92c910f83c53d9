"""Fights, which the player settles in their own system before the game goes on."""

from collections.abc import Iterable
from typing import Any

from sim.agents import Sentry, Sneaker
from sim.engine import events
from sim.engine.alarm import raise_alarm
from sim.engine.codes import NOT_ROLLED, Cause, Status
from sim.engine.modes import start_chasing, start_searching
from sim.engine.scene import feet_between
from sim.engine.status import catch
from sim.engine.strikes import take_out
from sim.rules.surprise import SIDE_FEET, Opening
from sim.solo.player import SoloInfiltration
from sim.solo.snapshots import Fight


def forced(model: SoloInfiltration, happened: list[Any]) -> Fight | None:
    """Where the rules say "caught", a player gets to fight it out."""
    captures = [
        event
        for event in happened
        if isinstance(event, events.SneakerChanged) and event.status == Status.CAUGHT
        if model.sneakers[event.sneaker] in model.party
    ]
    if not captures:
        return None
    fight = against(model, model.sentries[captures[0].sentry], _feet_at(captures[0], happened))
    fight.seized = list(dict.fromkeys(model.sneakers[it.sneaker].name for it in captures))
    return fight


def _feet_at(capture: events.SneakerChanged, happened: list[Any]) -> int:
    """One taken by surprise fights at the distance of the finding. One run down has none left."""
    findings = (it for it in happened if isinstance(it, events.Found))
    return next(
        (
            it.feet
            for it in findings
            if (it.sneaker, it.sentry) == (capture.sneaker, capture.sentry)
        ),
        0,
    )


def against(model: SoloInfiltration, foe: Sentry, feet: int) -> Fight:
    """Surprise counts only if it was rolled in the minute just gone."""
    scene, here = model.scene, model.lead.square
    foes = [
        sentry.name
        for sentry in model.sentries
        if not sentry.down
        and min(feet_between(scene, at, sentry.square) for at in (here, foe.square)) <= SIDE_FEET
    ]
    openings = (opening_left(member) for member in model.party if member.opening != NOT_ROLLED)
    return Fight(foes, feet, int(next(openings, Opening.NEITHER)), [])


def opening_left(sneaker: Sneaker) -> int:
    """A striker has spent the advantage of surprise on the blow."""
    is_spent = sneaker.cause == Cause.FAILED_STRIKE and sneaker.opening == Opening.SENTRIES
    return Opening.NEITHER if is_spent else sneaker.opening


def foes_of(model: SoloInfiltration, fight: Fight) -> list[Sentry]:
    return [sentry for sentry in model.sentries if sentry.name in fight.foes]


def win(model: SoloInfiltration, fight: Fight) -> None:
    _free(model, fight.seized)
    for foe in foes_of(model, fight):
        take_out(model.scene, foe)
    _rouse(model)


def escape(model: SoloInfiltration, fight: Fight) -> None:
    """The chase begins afresh, and the party has a free move."""
    _free(model, fight.seized)
    _rouse(model)
    for member in model.members:
        member.free_moves = 1
    for foe in foes_of(model, fight):
        if foe.holds_post:
            start_searching(foe, foe.square)
        else:
            start_chasing(foe, model.lead.number)


def lose(model: SoloInfiltration, fight: Fight) -> None:
    """Only those who were in it are taken: companions still hidden go on."""
    for member in model.members:
        if member.status == Status.FOUND:
            catch(model.scene, member, foes_of(model, fight)[0].number)


def _free(model: SoloInfiltration, names: Iterable[str]) -> None:
    for member in model.party:
        if member.name in names:
            member.status = Status.FOUND
            model.scene.row.caught -= 1
    model.scene.clock.over, model.running = False, True


def _rouse(model: SoloInfiltration) -> None:
    raise_alarm(model.scene, model.lead.square)
    for member in model.party:
        member.opening = NOT_ROLLED
