"""The alarm: who hears it, how soon they come, and the bells that carry it farther."""

from sim.engine.codes import BellState, Mode
from sim.engine.events import BellRung, SentryChange
from sim.engine.figures import NEVER, USUAL_DELAY, SentryRecord
from sim.engine.modes import (
    is_awake,
    is_on_map,
    is_suspicious,
    set_mode,
    start_searching,
    tell_change,
)
from sim.engine.scene import Scene, feet_between, tell
from sim.engine.sentry_movement import steps_for
from sim.engine.table_rows import BellRow
from sim.rules.contest import Alertness
from sim.rules.shared import seldom_called, shared
from sim.sentinels import NOBODY, NOWHERE

SLEEPERS_DELAY = 2  # minutes


@seldom_called
def raise_alarm(scene: Scene, square: int) -> None:
    """A shout from where an intruder, or a body, was found."""
    scene.clock.alarm_square, scene.clock.last_alarm = square, scene.clock.minute
    if scene.row.alarm_minute == 0:
        scene.row.alarm_minute = scene.clock.minute
        for sentry in scene.sentries:
            if sentry.mode == Mode.AWAY and sentry.arrives != NEVER and not sentry.holds_post:
                _count_answer(scene, sentry, sentry.arrives + _delay_of(scene, sentry) - 1)
    for bell in scene.bells:
        if scene.bell_states[bell.number] == BellState.RUNG:
            scene.bell_states[bell.number] = BellState.READY
    for sentry in scene.sentries:
        if _is_roused(scene, sentry, square, scene.rules.alarm_range):
            summon(scene, sentry, square)


@shared
def _is_roused(scene: Scene, sentry: SentryRecord, source: int, carries_feet: int) -> bool:
    """An alarm is loud enough to wake sleepers. The deaf answer only what they see happen."""
    if not is_on_map(sentry) or (sentry.deaf and sentry.noticed == NOWHERE):
        return False
    return feet_between(scene, source, sentry.square) <= carries_feet


@shared
def summon(scene: Scene, sentry: SentryRecord, square: int) -> None:
    delay = _delay_of(scene, sentry)
    sentry.distracted_until, sentry.knows_of_intruder = 0, True
    if sentry.alertness != Alertness.HIGH_ALERT:
        sentry.alertness = Alertness.HIGH_ALERT
        tell_change(scene, sentry, SentryChange.ALARMED, square)
    sentry.search_centre = square
    is_busy = sentry.mode == Mode.ARMING or sentry.mode >= Mode.RINGING
    if is_busy or sentry.holds_post:
        return
    _count_answer(scene, sentry, delay)
    if delay:
        set_mode(sentry, Mode.ARMING, NOWHERE)
        sentry.mode_until = scene.clock.minute + delay
        tell_change(scene, sentry, SentryChange.ARMING, sentry.square)
    else:
        answer(scene, sentry)


@shared
def _delay_of(scene: Scene, sentry: SentryRecord) -> int:
    """Nobody needs it twice, nor when already up and searching."""
    if sentry.knows_of_intruder or is_suspicious(sentry):
        return 0
    if sentry.ready_in != USUAL_DELAY:
        return sentry.ready_in
    return 0 if is_awake(scene, sentry) or sentry.animal else SLEEPERS_DELAY


@shared
def answer(scene: Scene, sentry: SentryRecord) -> None:
    is_news = sentry.mode != Mode.ANSWERING and sentry.sighted == NOBODY
    if sentry.holds_post:
        start_searching(sentry, sentry.search_centre)
        return
    set_mode(sentry, Mode.ANSWERING, sentry.search_centre)
    if is_news:
        tell_change(scene, sentry, SentryChange.ANSWERING, sentry.search_centre)


@shared
def _count_answer(scene: Scene, sentry: SentryRecord, delay: int) -> None:
    """Worked out when it is called, since many a run is over before it gets there."""
    if sentry.has_answered:
        return
    sentry.has_answered = True
    most = len(scene.squares)
    steps = steps_for(scene, sentry, sentry.square, scene.clock.alarm_square, most)
    if steps <= most:
        running = -(-steps // (2 * sentry.stride))
        since_alarm = scene.clock.minute - scene.clock.last_alarm
        scene.tallies.sentry_answers[sentry.number] += 1
        scene.tallies.sentry_answer_minutes[sentry.number] += since_alarm + delay + running


@seldom_called
def tend_bells(scene: Scene) -> None:
    """Those who have reached a bell ring it. Each other bell gets the nearest who would go."""
    for bell in scene.bells:
        ringer = _ringer_of(scene, bell)
        if ringer != NOBODY and scene.sentries[ringer].square == bell.square:
            _ring(scene, scene.sentries[ringer], bell)
    for bell in scene.bells:
        state = scene.bell_states[bell.number]
        seems_ready = state == BellState.READY or state == BellState.DISABLED
        if seems_ready and _ringer_of(scene, bell) == NOBODY:
            _send_ringer(scene, bell)


@shared
def _ringer_of(scene: Scene, bell: BellRow) -> int:
    for sentry in scene.sentries:
        if sentry.mode == Mode.RINGING and sentry.errand == bell.square:
            return sentry.number
    return NOBODY


@shared
def _send_ringer(scene: Scene, bell: BellRow) -> None:
    nearest, fewest = NOBODY, len(scene.squares)
    for sentry in scene.sentries:
        is_free = is_on_map(sentry) and sentry.mode != Mode.ARMING and sentry.mode != Mode.RINGING
        if is_free and sentry.knows_of_intruder and not sentry.animal:
            steps = steps_for(scene, sentry, sentry.square, bell.square, sentry.stride)
            if steps <= sentry.stride and steps < fewest:
                nearest, fewest = sentry.number, steps
    if nearest != NOBODY:
        set_mode(scene.sentries[nearest], Mode.RINGING, bell.square)
        tell_change(scene, scene.sentries[nearest], SentryChange.MAKING_FOR_BELL, bell.square)


@shared
def _ring(scene: Scene, sentry: SentryRecord, bell: BellRow) -> None:
    sounds = scene.bell_states[bell.number] == BellState.READY
    scene.bell_states[bell.number] = BellState.RUNG if sounds else BellState.FOUND_DEAD
    tell(scene, BellRung(sentry.number, bell.number, sounds))
    for hearer in scene.sentries:
        if sounds and _is_roused(scene, hearer, bell.square, bell.feet):
            if not _is_on_the_case(scene, hearer):
                summon(scene, hearer, scene.clock.alarm_square)
    sentry.search_centre = scene.clock.alarm_square
    answer(scene, sentry)


@shared
def _is_on_the_case(scene: Scene, sentry: SentryRecord) -> bool:
    """A bell is no news to one who is already searching where the alarm was raised."""
    if not sentry.knows_of_intruder or not is_suspicious(sentry):
        return False
    feet = feet_between(scene, scene.clock.alarm_square, sentry.search_centre)
    return feet <= scene.rules.notice_range
