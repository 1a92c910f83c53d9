"""What follows from a sentry's mode."""

from sim.engine.codes import Mode
from sim.engine.events import SentryChange, SentryChanged
from sim.engine.figures import SentryRecord
from sim.engine.scene import Scene, tell
from sim.rules.contest import Alertness
from sim.rules.shared import shared
from sim.sentinels import NOBODY, NOWHERE


@shared
def is_on_map(sentry: SentryRecord) -> bool:
    """On its feet or in its bed, and so able to notice and be noticed."""
    return sentry.mode >= Mode.ON_DUTY


@shared
def is_gone(sentry: SentryRecord) -> bool:
    """For the rest of the run."""
    return sentry.mode <= Mode.DOWN


@shared
def is_suspicious(sentry: SentryRecord) -> bool:
    return sentry.mode >= Mode.ARMING


@shared
def is_awake(scene: Scene, sentry: SentryRecord) -> bool:
    return sentry.alertness != Alertness.ASLEEP or attention(scene, sentry) != Alertness.ASLEEP


@shared
def set_mode(sentry: SentryRecord, mode: Mode, errand: int) -> None:
    sentry.mode, sentry.errand, sentry.quarry = mode, errand, NOBODY
    sentry.quiet_minutes = 0


@shared
def start_searching(sentry: SentryRecord, square: int) -> None:
    set_mode(sentry, Mode.SEARCHING, NOWHERE if sentry.holds_post else square)
    sentry.search_centre = square


@shared
def start_chasing(sentry: SentryRecord, quarry: int) -> None:
    set_mode(sentry, Mode.CHASING, NOWHERE)
    sentry.quarry, sentry.minutes_chasing = quarry, 0


@shared
def attention(scene: Scene, sentry: SentryRecord) -> int:
    """Its alertness as it now counts."""
    if is_suspicious(sentry):
        return max(sentry.alertness, Alertness.ALERT.value)
    if sentry.alertness == Alertness.ASLEEP and (sentry.plotted or sentry.mode == Mode.LURED):
        return Alertness.DISTRACTED.value  # out of bed, and on its way back to it
    if sentry.distracted_until >= scene.clock.minute:
        return min(sentry.alertness, Alertness.DISTRACTED.value)
    return sentry.alertness


@shared
def tell_change(scene: Scene, sentry: SentryRecord, change: SentryChange, square: int) -> None:
    tell(scene, SentryChanged(sentry.number, change.value, square))
