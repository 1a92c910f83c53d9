"""What a sentry decides: to keep its post or round, to search, to roam, or to go back."""

from sim.engine.codes import Mode
from sim.engine.figures import LONGEST_PATH, SentryRecord
from sim.engine.modes import is_on_map
from sim.engine.movement import copy_steps
from sim.engine.scene import Scene, roll_die
from sim.engine.sentry_movement import SHARES, plot_for_sentry, square_near
from sim.rules.contest import Alertness
from sim.rules.dice import Purpose
from sim.rules.shared import shared
from sim.sentinels import NOWHERE

MINUTES_PLOTTED = 2  # sneakers judge where it is heading from its path
SEARCH_FEET = 30  # from what it noticed
ALARM_SEARCH_FEET = 90
MINUTES_A_SPOT = 2  # to go there, and to look round it
ROAMING_FEET = 120  # from one spot to the next


@shared
def decide_sentry(scene: Scene, sentry: SentryRecord) -> None:
    """A pursuer plots nothing here, since its path depends on where its quarry runs."""
    if not is_on_map(sentry) or sentry.mode == Mode.CHASING or sentry.mode == Mode.ARMING:
        return
    if sentry.mode == Mode.ANSWERING:
        sentry.pace = 2 * sentry.stride
    elif sentry.mode == Mode.SEARCHING and sentry.square == sentry.errand:
        if sentry.quiet_minutes % MINUTES_A_SPOT:
            return
        feet = ALARM_SEARCH_FEET if sentry.knows_of_intruder else SEARCH_FEET
        sentry.errand = _any_square_near(scene, sentry, sentry.key, sentry.search_centre, feet)
    elif sentry.wander_every and sentry.mode == Mode.ON_DUTY and sentry.round_length == 1:
        _roam(scene, sentry)
    most = min(MINUTES_PLOTTED * sentry.pace, LONGEST_PATH)
    if sentry.errand != NOWHERE:
        plot_for_sentry(scene, sentry, sentry.errand, most)
    elif sentry.square != home_of(scene, sentry):
        plot_for_sentry(scene, sentry, home_of(scene, sentry), most)
    elif sentry.round_length > 1 and sentry.alertness != Alertness.ASLEEP:
        _plot_round(scene, sentry, most)


@shared
def home_of(scene: Scene, sentry: SentryRecord) -> int:
    """Its post, or the square at which it left its round."""
    if sentry.round_length == 1:
        return sentry.post
    return scene.rounds[sentry.round_start + sentry.round_at]


@shared
def is_at_post(sentry: SentryRecord) -> bool:
    idle = is_on_map(sentry) and sentry.plotted == 0 and sentry.mode != Mode.CHASING
    return idle and sentry.errand == NOWHERE


@shared
def _plot_round(scene: Scene, sentry: SentryRecord, steps: int) -> None:
    sentry.on_round = True
    first = sentry.round_start + sentry.round_at
    copy_steps(scene.rounds[first : first + steps + 1], sentry.path, steps)
    sentry.plotted = steps


@shared
def _roam(scene: Scene, sentry: SentryRecord) -> None:
    """A band rolls as one, and so keeps together. When its time is up, it makes for home."""
    if scene.clock.minute > sentry.mode_until:
        sentry.errand = NOWHERE
    elif sentry.errand == NOWHERE or sentry.errand == sentry.square:
        key = sentry.group_key
        sentry.errand = _any_square_near(scene, sentry, key, sentry.square, ROAMING_FEET)


@shared
def _any_square_near(scene: Scene, sentry: SentryRecord, key: int, centre: int, feet: int) -> int:
    share = roll_die(scene, key, Purpose.SEARCH, 0, SHARES) - 1
    return square_near(scene, sentry, centre, max(feet // scene.square_feet, 1), share)
