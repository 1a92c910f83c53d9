"""What a sentry decides: to keep its post or round, to search, or to go back."""

from sim.engine.codes import Mode
from sim.engine.figures import SentryRecord
from sim.engine.modes import is_on_map, is_suspicious
from sim.engine.movement import add_step, copy_steps, plot_toward
from sim.engine.scene import Scene, roll_die
from sim.rules.dice import Purpose
from sim.rules.shared import shared
from sim.sentinels import NOWHERE

MINUTES_PLOTTED = 2  # sneakers judge where it is heading from its path


@shared
def decide_sentry(scene: Scene, sentry: SentryRecord) -> None:
    """A pursuer plots nothing here, since its path depends on where its quarry runs."""
    if not is_on_map(sentry) or sentry.mode == Mode.CHASING:
        return
    most = MINUTES_PLOTTED * sentry.stride
    if sentry.errand != NOWHERE:
        _run_errand(scene, sentry, most)
    elif sentry.square != home_of(scene, sentry):
        plot_toward(scene, sentry, home_of(scene, sentry), most)
    elif sentry.round_length > 1:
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
    copy_steps(scene.rounds[sentry.round_start + sentry.round_at :], sentry.path, steps)
    sentry.plotted = steps


@shared
def _run_errand(scene: Scene, sentry: SentryRecord, most: int) -> None:
    """Goes to the place. Once there, a searcher pokes about the squares beside it."""
    if sentry.square != sentry.errand or not is_suspicious(sentry):
        plot_toward(scene, sentry, sentry.errand, most)
        return
    here = scene.squares[sentry.square]
    if here.end_link > here.first_link:
        choice = roll_die(scene, sentry.key, Purpose.SEARCH, 0, here.end_link - here.first_link)
        add_step(sentry, scene.links[here.first_link + choice - 1].target)
