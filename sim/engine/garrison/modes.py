"""What follows from a sentry's mode."""

from sim.engine.codes import Mode
from sim.engine.events import SentryChange, SentryChanged
from sim.engine.state.figures import Sentry
from sim.engine.state.scene import Scene, tell
from sim.rules.senses import Alertness
from sim.rules.shared import shared
from sim.sentinels import NOBODY, NOWHERE


def _set_of(*modes: Mode) -> int:
    return sum(1 << mode for mode in modes)


_GONE = _set_of(Mode.ABSENT, Mode.DOWN, Mode.ROUTED)
_OFF_MAP = _GONE | _set_of(Mode.AWAY)
_SUSPICIOUS = _set_of(Mode.ARMING, Mode.SEARCHING, Mode.ANSWERING, Mode.RINGING, Mode.CHASING)
_BUSY = _set_of(Mode.ARMING, Mode.RINGING, Mode.CHASING)


@shared
def is_on_map(sentry: Sentry) -> bool:
    """Says whether it is on its feet or in its bed, and so able to notice and be noticed."""
    return 1 << sentry.mode & _OFF_MAP == 0


@shared
def is_gone(sentry: Sentry) -> bool:
    """Says whether it is out of the run for good."""
    return 1 << sentry.mode & _GONE != 0


@shared
def keeps_away(sentry: Sentry) -> bool:
    """Says whether it neither answers an alarm nor gives chase."""
    return sentry.sheet.holds_post or sentry.sheet.harmless


@shared
def is_busy(sentry: Sentry) -> bool:
    """Says whether it has something more pressing to do than to answer an alarm."""
    return 1 << sentry.mode & _BUSY != 0


@shared
def is_suspicious(sentry: Sentry) -> bool:
    return 1 << sentry.mode & _SUSPICIOUS != 0


@shared
def is_hunting(sentry: Sentry) -> bool:
    """Says whether it has heard the alarm, and has not yet calmed down."""
    return sentry.knows_of_intruder and is_suspicious(sentry)


@shared
def is_awake(scene: Scene, sentry: Sentry) -> bool:
    return sentry.alertness != Alertness.ASLEEP or attention(scene, sentry) != Alertness.ASLEEP


@shared
def set_mode(sentry: Sentry, mode: Mode, errand: int) -> None:
    sentry.mode, sentry.errand, sentry.quarry = mode, errand, NOBODY
    sentry.quiet_minutes = 0


@shared
def start_searching(sentry: Sentry, square: int) -> None:
    set_mode(sentry, Mode.SEARCHING, NOWHERE if sentry.sheet.holds_post else square)
    sentry.search_centre = square


@shared
def start_chasing(sentry: Sentry, quarry: int) -> None:
    set_mode(sentry, Mode.CHASING, NOWHERE)
    sentry.quarry, sentry.minutes_chasing, sentry.turn.began_chase = quarry, 0, True


@shared
def attention(scene: Scene, sentry: Sentry) -> int:
    """Gives its alertness as it now counts."""
    if is_suspicious(sentry):
        return max(sentry.alertness, Alertness.ALERT.value)
    if sentry.alertness == Alertness.ASLEEP and (sentry.turn.plotted or sentry.mode == Mode.LURED):
        return Alertness.DISTRACTED.value  # out of bed, and on its way back to it
    if sentry.distracted_until >= scene.clock.minute:
        return min(sentry.alertness, Alertness.DISTRACTED.value)
    return sentry.alertness


@shared
def tell_change(scene: Scene, sentry: Sentry, change: SentryChange, square: int) -> None:
    tell(scene, SentryChanged(sentry.number, change.value, square))
