"""The start of a run, and of each minute."""

from sim.engine.groups import form_group
from sim.engine.policies.sentry import home_of
from sim.engine.scene import Scene, roll_die
from sim.engine.state import NOT_ROLLED, Figure, Order, Reason
from sim.rules.dice import Purpose, stir
from sim.rules.shared import shared
from sim.sentinels import NOBODY, NOWHERE


@shared
def begin_run(scene: Scene, seed_key: int, run: int) -> None:
    scene.clock.run_key = stir(seed_key, run)
    scene.clock.minute_key = stir(scene.clock.run_key, 0)
    for sentry in scene.sentries:
        if sentry.round_length > 1 and scene.rules.staggered_start:
            start = roll_die(scene, sentry.group_key, Purpose.STAGGER, 0, sentry.round_length)
            sentry.round_at = start - 1
            sentry.square = home_of(scene, sentry)


@shared
def begin_minute(scene: Scene) -> None:
    """Clears the last minute's orders and findings. A figure given no orders keeps still."""
    scene.clock.minute += 1
    scene.clock.minute_key = stir(scene.clock.run_key, scene.clock.minute)
    for sentry in scene.sentries:
        _clear_path(sentry)
        sentry.on_round = False
    for sneaker in scene.sneakers:
        _clear_path(sneaker)
        form_group(scene, sneaker)
        sneaker.order, sneaker.reason = Order.KEEP_STILL, Reason.GOAL
        sneaker.actions_allowed, sneaker.actions = 1, 0
        sneaker.target, sneaker.lure = NOBODY, NOWHERE
        sneaker.leaving = sneaker.forces_locks = False
        sneaker.made_noise = sneaker.struck = sneaker.hid_again = False
        sneaker.finder, sneaker.opening = NOBODY, NOT_ROLLED
    for sneaker in scene.sneakers:  # companions share the work done
        sneaker.progress = scene.sneakers[sneaker.leader].progress


@shared
def _clear_path(figure: Figure) -> None:
    figure.path[0] = figure.square
    figure.plotted = figure.moved = figure.travelled = 0
