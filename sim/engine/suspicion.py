"""The fourth phase: what the sentries noticed this minute takes effect."""

from sim.engine.alarm import answer, raise_alarm, tend_bells
from sim.engine.codes import Mode, Status
from sim.engine.events import SentryChange
from sim.engine.exposure import faces, observer_of
from sim.engine.figures import SentryRecord
from sim.engine.illumination import surroundings_of
from sim.engine.modes import (
    is_on_map,
    is_suspicious,
    set_mode,
    start_chasing,
    start_searching,
    tell_change,
)
from sim.engine.scene import Scene, line_between
from sim.rules.senses import Concealment, exposure_to
from sim.rules.shared import seldom_called, shared
from sim.sentinels import NOBODY, NOWHERE

BODY_FEET = 20  # how near an awake sentry must come to find a body


@shared
def update_suspicion(scene: Scene) -> None:
    for sentry in scene.sentries:  # first, since an alarm undoes a distraction
        if sentry.fooled_for and is_on_map(sentry):
            _follow_lure(scene, sentry)
    if scene.clock.bodies_unfound:
        _find_bodies(scene)
    for sneaker in scene.sneakers:
        if sneaker.finder != NOBODY:
            raise_alarm(scene, sneaker.square)
    for sentry in scene.sentries:
        has_news = sentry.noticed != NOWHERE or sentry.sighted != NOBODY
        if has_news or sentry.mode > Mode.ON_DUTY or sentry.fooled_for or sentry.studied:
            _update(scene, sentry)
    if len(scene.bells) and scene.row.alarm_minute:
        tend_bells(scene)


@shared
def _update(scene: Scene, sentry: SentryRecord) -> None:
    if is_on_map(sentry):
        if sentry.mode == Mode.CHASING:
            _keep_chasing(scene, sentry)
        elif sentry.mode == Mode.ARMING or sentry.mode == Mode.RINGING:
            if sentry.mode == Mode.ARMING and scene.clock.minute >= sentry.mode_until:
                answer(scene, sentry)
        elif sentry.sighted != NOBODY or sentry.noticed != NOWHERE:
            _take_notice(scene, sentry)
        elif sentry.mode == Mode.ANSWERING:
            _arrive(scene, sentry)
        else:
            _settle(scene, sentry)
        if sentry.studied:
            sentry.distracted_until = max(sentry.distracted_until, scene.clock.minute + 1)
    sentry.noticed, sentry.sighted = NOWHERE, NOBODY
    sentry.shaken_off, sentry.studied, sentry.fooled_for = False, False, 0


@seldom_called
def _find_bodies(scene: Scene) -> None:
    for body in scene.sentries:
        if body.mode != Mode.DOWN or body.body_found:
            continue
        for sentry in scene.sentries:
            if is_on_map(sentry) and _comes_upon(scene, sentry, body.square):
                body.body_found, sentry.noticed = True, body.square
                tell_change(scene, sentry, SentryChange.FOUND_BODY, body.square)
        if body.body_found:
            scene.clock.bodies_unfound -= 1
            raise_alarm(scene, body.square)


@shared
def _comes_upon(scene: Scene, sentry: SentryRecord, square: int) -> bool:
    """A body that is close by, or farther off and in plain sight."""
    observer = observer_of(scene, sentry)
    for step in range(sentry.moved + 1):
        line = line_between(scene, square, sentry.path[step])
        if observer.awake and line.is_clear:
            place = surroundings_of(scene, square, False, sentry.path[step])
            is_faced = faces(scene, sentry, step, sentry.plotted, square)
            bare = Concealment(0, 0, False, False, False)
            exposure = exposure_to(observer, line, is_faced, place, bare, -1, False)
            if line.feet <= BODY_FEET or exposure.in_plain_sight:
                return True
    return False


@shared
def _arrive(scene: Scene, sentry: SentryRecord) -> None:
    """At the alarm, or at a door that keeps it from there."""
    is_stopped = sentry.pace > sentry.stride and sentry.moved == 0
    if sentry.square == sentry.errand or is_stopped:
        start_searching(sentry, sentry.square)
        tell_change(scene, sentry, SentryChange.SEARCHING, sentry.square)


@shared
def _take_notice(scene: Scene, sentry: SentryRecord) -> None:
    was_suspicious = is_suspicious(sentry)
    square = scene.sneakers[sentry.sighted].square if sentry.noticed == NOWHERE else sentry.noticed
    start_searching(sentry, square)
    has_quarry = sentry.sighted != NOBODY and scene.sneakers[sentry.sighted].status == Status.FOUND
    if has_quarry and not sentry.holds_post:
        start_chasing(sentry, sentry.sighted)
        tell_change(scene, sentry, SentryChange.CHASING, square)
    elif not was_suspicious and sentry.sighted == NOBODY:
        scene.tallies.sentry_suspicions[sentry.number] += 1
        tell_change(scene, sentry, SentryChange.SUSPICIOUS, square)


@shared
def _keep_chasing(scene: Scene, sentry: SentryRecord) -> None:
    sentry.minutes_chasing += 1
    if scene.sneakers[sentry.quarry].status == Status.FOUND:
        if sentry.shaken_off:
            tell_change(scene, sentry, SentryChange.SHAKEN_OFF, sentry.square)
        elif sentry.minutes_chasing >= scene.rules.chase_minutes:
            tell_change(scene, sentry, SentryChange.GAVE_UP_CHASE, sentry.square)
        else:
            return
    has_another = sentry.sighted != NOBODY and sentry.sighted != sentry.quarry
    start_searching(sentry, sentry.square)
    if has_another:
        _take_notice(scene, sentry)


@seldom_called
def _follow_lure(scene: Scene, sentry: SentryRecord) -> None:
    if sentry.mode == Mode.CHASING:  # a false trail outweighs the contest of the chase
        sentry.noticed, sentry.sighted = NOWHERE, NOBODY
    sentry.distracted_until = scene.clock.minute + sentry.fooled_for
    if sentry.holds_post or sentry.lured_to == NOWHERE:
        set_mode(sentry, Mode.ON_DUTY, NOWHERE)
    else:
        set_mode(sentry, Mode.LURED, sentry.lured_to)


@shared
def _settle(scene: Scene, sentry: SentryRecord) -> None:
    """A quiet minute."""
    sentry.quiet_minutes += 1
    has_searched = is_suspicious(sentry) and sentry.quiet_minutes >= scene.rules.calm_minutes
    has_looked = sentry.mode == Mode.LURED and sentry.distracted_until <= scene.clock.minute
    if has_searched or has_looked:
        set_mode(sentry, Mode.ON_DUTY, NOWHERE)
        tell_change(scene, sentry, SentryChange.CALM, sentry.square)
