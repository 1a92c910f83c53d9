"""Insight and Deception. What they do to a sentry takes effect at the end of the minute."""

from sim.engine.events import Deceived
from sim.engine.figures import SentryRecord, SneakerRecord
from sim.engine.groups import Role, best_at
from sim.engine.modes import is_on_map
from sim.engine.rolls import roll_against, roll_skill
from sim.engine.scene import Scene, feet_between, roll_die, tell
from sim.rules.contest import beats
from sim.rules.dice import Purpose
from sim.rules.shared import seldom_called, shared
from sim.sentinels import NO_PATH, NOBODY, NOWHERE


@shared
def nearest_sentry(scene: Scene, square: int) -> int:
    nearest, nearest_feet = NOBODY, NO_PATH
    for sentry in scene.sentries:
        feet = feet_between(scene, square, sentry.square)
        if feet < nearest_feet and is_on_map(sentry):
            nearest, nearest_feet = sentry.number, feet
    return nearest


@seldom_called
def watch(scene: Scene, leader: SneakerRecord) -> None:
    """Watching is no action, so the watcher stays passive."""
    watcher = best_at(scene, leader, Role.INSIGHT)
    watched = nearest_sentry(scene, leader.square) if leader.target == NOBODY else leader.target
    leader.last_watched = watched
    if watched != NOBODY and roll_skill(scene, watcher, Purpose.INSIGHT, watcher.insight, watched):
        for sentry in scene.sentries:
            sentry.studied = sentry.studied or _keeps_with(sentry, scene.sentries[watched])


@seldom_called
def divert(scene: Scene, leader: SneakerRecord) -> None:
    deceiver = best_at(scene, leader, Role.DECEPTION)
    deceiver.actions += 1
    for sentry in scene.sentries:
        if leader.target != NOBODY and _keeps_with(sentry, scene.sentries[leader.target]):
            _deceive(scene, deceiver, sentry, leader.lure)


@shared
def _keeps_with(sentry: SentryRecord, mark: SentryRecord) -> bool:
    """What works on a sentry works on those of its group who stand with it."""
    return sentry.group_key == mark.group_key and sentry.square == mark.square and is_on_map(sentry)


@seldom_called
def lay_false_trail(scene: Scene, sneaker: SneakerRecord) -> None:
    sneaker.actions += 1
    for sentry in scene.sentries:
        if sentry.quarry == sneaker.number:
            _deceive(scene, sneaker, sentry, sneaker.lure)


@shared
def _deceive(scene: Scene, deceiver: SneakerRecord, sentry: SentryRecord, lure: int) -> None:
    skill, vigilance = deceiver.deception, sentry.vigilance
    roll = roll_die(scene, deceiver.key, Purpose.DECEPTION, 0, 100)
    theirs = roll_against(scene, sentry, deceiver, Purpose.SEE_THROUGH)
    won = beats(skill, roll, vigilance, theirs)
    sentry.tricked = True
    if won:
        sentry.fooled_for = scene.rules.calm_minutes
        sentry.lured_to = sentry.lure if lure == NOWHERE else lure
    else:
        sentry.noticed = deceiver.square
    sent = sentry.lured_to if won and not sentry.holds_post else NOWHERE
    tell(scene, Deceived(deceiver.number, sentry.number, skill, roll, vigilance, theirs, won, sent))
