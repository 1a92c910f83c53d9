"""Who is on the map, and when: dice in the stocking, shifts, reinforcements and wanderers."""

from sim.engine.alarm import summon
from sim.engine.codes import Mode
from sim.engine.events import SentryChange
from sim.engine.figures import NEVER, SentryRecord
from sim.engine.modes import set_mode, tell_change
from sim.engine.policies.sentry import home_of
from sim.engine.scene import Scene, roll_die
from sim.rules.contest import Alertness
from sim.rules.dice import Purpose
from sim.rules.shared import seldom_called, shared
from sim.sentinels import NOWHERE

ROAMING_MINUTES = 10


@shared
def stock(scene: Scene, sentry: SentryRecord) -> None:
    """Settles, as a run begins, whether a sentry is there at all, and whether it is asleep."""
    if sentry.count_dice:
        count = sentry.count_plus
        for draw in range(sentry.count_dice):
            count += roll_die(scene, sentry.group_key, Purpose.HEADCOUNT, draw, sentry.count_sides)
        if sentry.rank > count:
            sentry.mode = Mode.ABSENT
            return
    if sentry.sleep_chance:
        if roll_die(scene, sentry.key, Purpose.SLEEP, 0, sentry.sleep_sides) <= sentry.sleep_chance:
            sentry.alertness = Alertness.ASLEEP
    if sentry.on_duty_from > 1 or sentry.arrives != NEVER or sentry.wander_every:
        sentry.mode = Mode.AWAY


@seldom_called
def come_and_go(scene: Scene) -> None:
    """At the start of a minute. One who is roused stays until it has calmed down."""
    for sentry in scene.sentries:
        if sentry.mode == Mode.AWAY and _is_due(scene, sentry):
            _come_in(scene, sentry)
        elif sentry.mode == Mode.ON_DUTY and _is_done(scene, sentry):
            set_mode(sentry, Mode.AWAY, NOWHERE)
            tell_change(scene, sentry, SentryChange.LEFT, sentry.square)


@shared
def _is_due(scene: Scene, sentry: SentryRecord) -> bool:
    minute = scene.clock.minute
    if not sentry.on_duty_from <= minute <= sentry.on_duty_until:
        return False
    if sentry.arrives != NEVER:
        return 0 < scene.row.alarm_minute <= minute - sentry.arrives
    if sentry.wander_every == 0:
        return True
    if minute % sentry.wander_every:
        return False
    roll = roll_die(scene, sentry.group_key, Purpose.WANDER, 0, sentry.wander_sides)
    return roll <= sentry.wander_chance


@shared
def _is_done(scene: Scene, sentry: SentryRecord) -> bool:
    if sentry.wander_every and scene.clock.minute > sentry.mode_until:
        return sentry.round_length > 1 or sentry.square == sentry.post
    return scene.clock.minute > sentry.on_duty_until


@shared
def _come_in(scene: Scene, sentry: SentryRecord) -> None:
    set_mode(sentry, Mode.ON_DUTY, NOWHERE)
    sentry.round_at = 0
    sentry.square = home_of(scene, sentry)
    tell_change(scene, sentry, SentryChange.ARRIVED, sentry.square)
    if sentry.arrives != NEVER:
        summon(scene, sentry, scene.clock.alarm_square)
    else:  # a wanderer with a round walks it once
        once_round = -(-sentry.round_length // sentry.stride)
        stay = once_round if sentry.round_length > 1 else ROAMING_MINUTES
        sentry.mode_until = scene.clock.minute + stay - 1
