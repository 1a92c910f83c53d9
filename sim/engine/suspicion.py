"""The fourth phase: what the sentries noticed this minute takes effect."""

from sim.engine.codes import Mode, Status
from sim.engine.events import SentryChange, SentryChanged
from sim.engine.figures import SentryRecord
from sim.engine.modes import (
    attention,
    is_on_map,
    is_suspicious,
    set_mode,
    start_chasing,
    start_searching,
)
from sim.engine.proximity import closest_to_square
from sim.engine.scene import Scene, feet_between, tell
from sim.rules.contest import Alertness
from sim.rules.shared import shared
from sim.sentinels import NOBODY, NOWHERE

BODY_FEET = 20  # how near an awake sentry must come to find a body


@shared
def update_suspicion(scene: Scene) -> None:
    for sentry in scene.sentries:  # first, since an alarm undoes a distraction
        if sentry.fooled and is_on_map(sentry):
            _follow_lure(scene, sentry)
    if scene.clock.bodies_unfound:
        _find_bodies(scene)
    for sneaker in scene.sneakers:
        if sneaker.finder != NOBODY:
            raise_alarm(scene, sneaker.spot)
    for sentry in scene.sentries:
        has_news = sentry.noticed != NOWHERE or sentry.sighted != NOBODY
        if has_news or sentry.mode > Mode.ON_DUTY or sentry.fooled or sentry.studied:
            _update(scene, sentry)


@shared
def _update(scene: Scene, sentry: SentryRecord) -> None:
    if is_on_map(sentry):
        if sentry.mode == Mode.CHASING:
            _keep_chasing(scene, sentry)
        elif sentry.sighted != NOBODY or sentry.noticed != NOWHERE:
            _take_notice(scene, sentry)
        else:
            _settle(scene, sentry)
        if sentry.studied:
            sentry.distracted_until = max(sentry.distracted_until, scene.clock.minute + 1)
    sentry.noticed, sentry.sighted = NOWHERE, NOBODY
    sentry.shaken_off = sentry.fooled = sentry.studied = False


@shared
def _announce(scene: Scene, sentry: SentryRecord, change: SentryChange, square: int) -> None:
    tell(scene, SentryChanged(sentry.number, change.value, square))


@shared
def raise_alarm(scene: Scene, square: int) -> None:
    for sentry in scene.sentries:
        if (
            not is_on_map(sentry)
            or feet_between(scene, square, sentry.square) > scene.rules.alarm_range
        ):
            continue
        sentry.distracted_until = 0
        if sentry.alertness != Alertness.HIGH_ALERT:
            sentry.alertness = Alertness.HIGH_ALERT
            _announce(scene, sentry, SentryChange.ALARMED, square)


@shared
def _find_bodies(scene: Scene) -> None:
    for body in scene.sentries:
        if body.mode != Mode.DOWN or body.body_found:
            continue
        for sentry in scene.sentries:
            if not is_on_map(sentry) or attention(scene, sentry) == Alertness.ASLEEP:
                continue
            if closest_to_square(scene, sentry, sentry.moved, body.square).feet <= BODY_FEET:
                body.body_found, sentry.noticed = True, body.square
                _announce(scene, sentry, SentryChange.FOUND_BODY, body.square)
        if body.body_found:
            scene.clock.bodies_unfound -= 1
            raise_alarm(scene, body.square)


@shared
def _take_notice(scene: Scene, sentry: SentryRecord) -> None:
    was_suspicious = is_suspicious(sentry)
    square = scene.sneakers[sentry.sighted].square if sentry.noticed == NOWHERE else sentry.noticed
    start_searching(sentry, square)
    has_quarry = sentry.sighted != NOBODY and scene.sneakers[sentry.sighted].status == Status.FOUND
    if has_quarry and not sentry.holds_post:
        start_chasing(sentry, sentry.sighted)
        _announce(scene, sentry, SentryChange.CHASING, square)
    elif not was_suspicious and sentry.sighted == NOBODY:
        scene.tallies.sentry_suspicions[sentry.number] += 1
        _announce(scene, sentry, SentryChange.SUSPICIOUS, square)


@shared
def _keep_chasing(scene: Scene, sentry: SentryRecord) -> None:
    sentry.minutes_chasing += 1
    if scene.sneakers[sentry.quarry].status == Status.FOUND:
        if sentry.shaken_off:
            _announce(scene, sentry, SentryChange.SHAKEN_OFF, sentry.square)
        elif sentry.minutes_chasing >= scene.rules.chase_minutes:
            _announce(scene, sentry, SentryChange.GAVE_UP_CHASE, sentry.square)
        else:
            return
    has_another = sentry.sighted != NOBODY and sentry.sighted != sentry.quarry
    start_searching(sentry, sentry.square)
    if has_another:
        _take_notice(scene, sentry)


@shared
def _follow_lure(scene: Scene, sentry: SentryRecord) -> None:
    if sentry.mode == Mode.CHASING:  # a false trail outweighs the contest of the chase
        sentry.noticed, sentry.sighted = NOWHERE, NOBODY
    sentry.distracted_until = scene.clock.minute + scene.rules.calm_minutes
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
        _announce(scene, sentry, SentryChange.CALM, sentry.square)
