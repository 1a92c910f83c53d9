"""Things done on the spot, each one action: dousing, throwing, hiding a body, and the like.

A deed that cannot be done from where the sneaker stands does nothing, and the minute is lost.
"""

from sim.engine.codes import BellState, Mode, Status
from sim.engine.events import Deed, SentryChange
from sim.engine.exposure import hears, observer_of
from sim.engine.figures import SneakerRecord
from sim.engine.groups import Role, best_at
from sim.engine.illumination import surroundings_of
from sim.engine.modes import is_on_map, is_suspicious, tell_change
from sim.engine.proximity import is_at_hand
from sim.engine.scene import Scene, line_between
from sim.engine.status import tell_deed
from sim.rules.senses import can_see
from sim.rules.shared import seldom_called, shared
from sim.sentinels import NOWHERE

THROWING_FEET = 60
DRAWN_OFF_MINUTES = 3


@shared
def _doer(scene: Scene, leader: SneakerRecord) -> SneakerRecord:
    doer = best_at(scene, leader, Role.LABOUR)
    doer.actions += 1
    return doer


@seldom_called
def douse_own_lights(scene: Scene, leader: SneakerRecord) -> None:
    doer = _doer(scene, leader)
    for member in scene.sneakers[leader.party_start : leader.party_end]:
        if member.leader == leader.number:
            member.carries_light = False
    tell_deed(scene, doer, Deed.DOUSED_OWN_LIGHT, leader.square)


@seldom_called
def douse(scene: Scene, leader: SneakerRecord) -> None:
    """The lights of the room or corridor go out for good. Those who see that grow suspicious."""
    area = scene.squares[leader.square].area
    if scene.doused[area]:
        return
    for sentry in scene.sentries:
        if is_on_map(sentry):
            line = line_between(scene, leader.square, sentry.square)
            place = surroundings_of(scene, leader.square, False, sentry.square)
            if can_see(observer_of(scene, sentry), line, place):
                sentry.noticed = leader.square
    scene.doused[area] = 1
    tell_deed(scene, _doer(scene, leader), Deed.DOUSED, leader.square)


@shared
def can_throw(scene: Scene, origin: int, target: int) -> bool:
    line = line_between(scene, target, origin)
    return line.is_clear and line.feet <= THROWING_FEET


@seldom_called
def throw(scene: Scene, leader: SneakerRecord) -> None:
    """Those who hear it land go to look. It fools nobody twice, nor anyone who is roused."""
    if leader.lure == NOWHERE or not can_throw(scene, leader.square, leader.lure):
        return
    tell_deed(scene, _doer(scene, leader), Deed.THREW, leader.lure)
    for sentry in scene.sentries:
        if not hears(scene, sentry, leader.lure, scene.rules.notice_range):
            continue
        if sentry.tricked or is_suspicious(sentry) or sentry.knows_of_intruder:
            sentry.noticed = leader.lure
        else:
            sentry.fooled_for, sentry.lured_to = DRAWN_OFF_MINUTES, leader.lure
            change = SentryChange.TURNED_TO_NOISE if sentry.holds_post else SentryChange.DRAWN_OFF
            tell_change(scene, sentry, change, leader.lure)
        sentry.tricked = True


@seldom_called
def hide_body(scene: Scene, leader: SneakerRecord) -> None:
    body = scene.sentries[leader.target]
    if body.mode == Mode.DOWN and is_at_hand(scene, leader.square, body.square):
        if not body.body_found:
            scene.clock.bodies_unfound -= 1
        body.body_found = body.body_hidden = True
        tell_deed(scene, _doer(scene, leader), Deed.HID_BODY, body.number)


@seldom_called
def disable_bell(scene: Scene, leader: SneakerRecord) -> None:
    for bell in scene.bells:
        works = scene.bell_states[bell.number] < BellState.DISABLED
        if works and is_at_hand(scene, leader.square, bell.square):
            scene.bell_states[bell.number] = BellState.DISABLED
            tell_deed(scene, _doer(scene, leader), Deed.DISABLED_BELL, bell.number)
            return


@seldom_called
def free_prisoner(scene: Scene, leader: SneakerRecord) -> None:
    """From this minute on, the prisoner has to keep from being noticed too."""
    for prisoner in scene.sneakers:
        if prisoner.status == Status.CAPTIVE and is_at_hand(scene, leader.square, prisoner.square):
            prisoner.status, prisoner.is_off_step = Status.HIDDEN, False
            prisoner.square = prisoner.path[0] = leader.square
            tell_deed(scene, _doer(scene, leader), Deed.FREED, prisoner.number)
            return
