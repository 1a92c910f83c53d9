"""The alarm: who hears it, how soon they come, and the bells that carry it farther."""

from sim.engine.codes import BellState, Mode, Outcry
from sim.engine.events import AlarmRaised, BellRung, SentryChange
from sim.engine.garrison.modes import (
    is_awake,
    is_busy,
    is_hunting,
    is_on_map,
    is_suspicious,
    keeps_away,
    set_mode,
    start_searching,
    tell_change,
)
from sim.engine.garrison.movement import can_reach, steps_for
from sim.engine.state.figures import NEVER, USUAL_DELAY, Sentry
from sim.engine.state.scene import Scene, feet_between, tell
from sim.engine.state.tables import BellRow
from sim.rules.house_rules import SLEEPERS_DELAY
from sim.rules.senses import Alertness
from sim.rules.shared import seldom_called, shared
from sim.sentinels import NOBODY, NOWHERE


@seldom_called
def raise_alarm(scene: Scene, square: int, caller: int, cause: Outcry) -> None:
    """Has a sentry shout, about an intruder or a body on a square."""
    tell(scene, AlarmRaised(caller, square, cause.value, scene.row.alarm_minute > 0))
    scene.clock.alarm_square, scene.clock.last_alarm = square, scene.clock.minute
    if scene.row.alarm_minute == 0:
        scene.row.alarm_minute, scene.row.alarm_square = scene.clock.minute, square
        scene.row.alarm_by, scene.row.alarm_cause = caller, cause
        for sentry in scene.sentries:
            if (
                sentry.mode == Mode.AWAY
                and sentry.sheet.arrives != NEVER
                and not keeps_away(sentry)
            ):
                _count_answer(scene, sentry, sentry.sheet.arrives + delay_of(scene, sentry) - 1)
    for bell in scene.bells:
        if scene.bell_states[bell.number] == BellState.RUNG:
            scene.bell_states[bell.number] = BellState.READY
    for sentry in scene.sentries:
        is_there = sentry.in_contact and is_on_map(sentry)
        if is_there or is_roused(scene, sentry, square, scene.rules.alarm_range):
            summon(scene, sentry, square)


@shared
def is_roused(scene: Scene, sentry: Sentry, source: int, carries_feet: int) -> bool:
    """Says whether an alarm reaches it. Sleepers wake, and the deaf answer only what they see."""
    if not is_on_map(sentry) or (sentry.sheet.deaf and sentry.turn.noticed == NOWHERE):
        return False
    return feet_between(scene, source, sentry.square) <= carries_feet


@shared
def summon(scene: Scene, sentry: Sentry, square: int) -> None:
    delay = delay_of(scene, sentry)
    sentry.distracted_until, sentry.trusts_until, sentry.knows_of_intruder = 0, -1, True
    if sentry.alertness != Alertness.HIGH_ALERT:
        sentry.alertness = Alertness.HIGH_ALERT
        tell_change(scene, sentry, SentryChange.ALARMED, square)
    sentry.search_centre = square
    if is_busy(sentry) or keeps_away(sentry):
        return
    _count_answer(scene, sentry, delay)
    if delay:
        set_mode(sentry, Mode.ARMING, NOWHERE)
        sentry.mode_until = scene.clock.minute + delay
        tell_change(scene, sentry, SentryChange.ARMING, sentry.square)
    else:
        answer(scene, sentry)


@shared
def delay_of(scene: Scene, sentry: Sentry) -> int:
    """Gives its minutes to get ready. Nobody needs them twice, nor when already searching."""
    if sentry.knows_of_intruder or is_suspicious(sentry):
        return 0
    if sentry.sheet.ready_in != USUAL_DELAY:
        return sentry.sheet.ready_in
    return 0 if is_awake(scene, sentry) or sentry.sheet.animal else SLEEPERS_DELAY


@shared
def answer(scene: Scene, sentry: Sentry) -> None:
    is_news = sentry.mode != Mode.ANSWERING and not sentry.in_contact
    if keeps_away(sentry):
        start_searching(sentry, sentry.square if sentry.sheet.harmless else sentry.search_centre)
        return
    set_mode(sentry, Mode.ANSWERING, sentry.search_centre)
    if is_news:
        tell_change(scene, sentry, SentryChange.ANSWERING, sentry.search_centre)


@shared
def _count_answer(scene: Scene, sentry: Sentry, delay: int) -> None:
    """Tallies how soon it could come. Many a run is over before it does."""
    if sentry.has_answered:
        return
    sentry.has_answered = True
    most = len(scene.squares)
    steps = steps_for(scene, sentry, sentry.square, scene.clock.alarm_square, most)
    if steps <= most:
        running = -(-steps // (2 * sentry.sheet.stride))
        since_alarm = scene.clock.minute - scene.clock.last_alarm
        scene.tallies.sentry_answers[sentry.number] += 1
        scene.tallies.sentry_answer_minutes[sentry.number] += since_alarm + delay + running


@seldom_called
def tend_bells(scene: Scene) -> None:
    """Has those who have reached a bell ring it, and sends the nearest to each other bell."""
    for bell in scene.bells:
        ringer = _ringer_of(scene, bell)
        if ringer != NOBODY and scene.sentries[ringer].square == bell.square:
            _ring(scene, scene.sentries[ringer], bell)
    for bell in scene.bells:
        if _seems_ready(scene.bell_states[bell.number]) and _ringer_of(scene, bell) == NOBODY:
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
        if is_free and sentry.knows_of_intruder and not sentry.sheet.animal:
            steps = steps_for(scene, sentry, sentry.square, bell.square, sentry.sheet.stride)
            if steps <= sentry.sheet.stride and steps < fewest:
                nearest, fewest = sentry.number, steps
    if nearest != NOBODY:
        set_mode(scene.sentries[nearest], Mode.RINGING, bell.square)
        tell_change(scene, scene.sentries[nearest], SentryChange.MAKING_FOR_BELL, bell.square)


@shared
def _ring(scene: Scene, sentry: Sentry, bell: BellRow) -> None:
    sounds = scene.bell_states[bell.number] == BellState.READY
    scene.bell_states[bell.number] = BellState.RUNG if sounds else BellState.FOUND_DEAD
    tell(scene, BellRung(sentry.number, bell.number, sounds))
    for hearer in scene.sentries:
        if sounds and is_roused(scene, hearer, bell.square, bell.feet):
            if not _is_on_the_case(scene, hearer):
                summon(scene, hearer, scene.clock.alarm_square)
    sentry.search_centre = scene.clock.alarm_square
    answer(scene, sentry)


@shared
def _is_on_the_case(scene: Scene, sentry: Sentry) -> bool:
    """Says whether it is already searching where the alarm was raised, so a bell is no news."""
    if not is_hunting(sentry):
        return False
    feet = feet_between(scene, scene.clock.alarm_square, sentry.search_centre)
    return feet <= scene.rules.notice_range


@seldom_called
def ring_nearby_bells(scene: Scene, sentry: Sentry) -> None:
    """Has a sentry who shouts in a fight also ring any bell within one move."""
    for bell in scene.bells:
        if _seems_ready(scene.bell_states[bell.number]) and not sentry.sheet.animal:
            if can_reach(scene, sentry, sentry.square, bell.square, sentry.sheet.stride):
                _ring(scene, sentry, bell)


@shared
def _seems_ready(state: int) -> bool:
    return state == BellState.READY or state == BellState.DISABLED
