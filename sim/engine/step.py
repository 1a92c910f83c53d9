"""The start of a run, and the phases of each minute, in order."""

from collections.abc import Callable

from sim.engine.acting import act
from sim.engine.awareness import learn_floor
from sim.engine.codes import NOT_ROLLED, Means, Order, Reason
from sim.engine.encounters import open_encounters
from sim.engine.figures import Figure, SentryRecord
from sim.engine.goals import check_goals
from sim.engine.groups import form_group
from sim.engine.noticing import roll_stealth
from sim.engine.policies.sentry import decide_sentry, home_of
from sim.engine.policies.sneaker import decide_sneaker
from sim.engine.scene import Scene, roll_die
from sim.engine.schedules import come_and_go, stock
from sim.engine.status import is_in_play
from sim.engine.suspicion import update_suspicion
from sim.rules.contest import Alertness
from sim.rules.dice import Purpose, stir
from sim.rules.rule_sets import ANY_MINUTE
from sim.rules.shared import shared
from sim.sentinels import NOBODY, NOWHERE


@shared
def play_minute(scene: Scene, give_orders: Callable[[Scene], None]) -> None:
    _begin_minute(scene)
    give_orders(scene)
    act(scene)
    roll_stealth(scene)
    open_encounters(scene)
    update_suspicion(scene)
    _take_in_floor(scene)
    check_goals(scene)


@shared
def give_usual_orders(scene: Scene) -> None:
    """Sentries decide first, since sneakers can see where they are heading."""
    for sentry in scene.sentries:
        decide_sentry(scene, sentry)
    for sneaker in scene.sneakers:
        decide_sneaker(scene, sneaker)


@shared
def begin_run(scene: Scene, seed_key: int, run: int) -> None:
    scene.clock.run_key = stir(seed_key, run)
    scene.clock.minute_key = stir(scene.clock.run_key, 0)
    for sentry in scene.sentries:
        stock(scene, sentry)
        if sentry.round_length > 1 and sentry.alertness != Alertness.ASLEEP:
            sentry.round_at = _start_of_round(scene, sentry)
            sentry.square = home_of(scene, sentry)
        _clear_path(sentry)
    for sneaker in scene.sneakers:
        _clear_path(sneaker)
    _take_in_floor(scene)


@shared
def _take_in_floor(scene: Scene) -> None:
    if len(scene.known):
        for sneaker in scene.sneakers:
            if is_in_play(sneaker) and not sneaker.knows_map:
                learn_floor(scene, sneaker)


@shared
def _start_of_round(scene: Scene, sentry: SentryRecord) -> int:
    if scene.rules.start_minute != ANY_MINUTE:
        return scene.rules.start_minute * sentry.stride % sentry.round_length
    if scene.rules.staggered_start:
        return roll_die(scene, sentry.group_key, Purpose.STAGGER, 0, sentry.round_length) - 1
    return 0


@shared
def _begin_minute(scene: Scene) -> None:
    """Clears the last minute's orders and findings. A figure given no orders keeps still."""
    scene.clock.minute += 1
    scene.clock.minute_key = stir(scene.clock.run_key, scene.clock.minute)
    if scene.has_schedules:
        come_and_go(scene)
    for sentry in scene.sentries:
        _clear_path(sentry)
        sentry.on_round, sentry.pace = False, sentry.stride
    for sneaker in scene.sneakers:
        _clear_path(sneaker)
        form_group(scene, sneaker)
        sneaker.order, sneaker.reason = Order.KEEP_STILL, Reason.GOAL
        sneaker.actions_allowed, sneaker.actions = 1, 0
        sneaker.target, sneaker.lure = NOBODY, NOWHERE
        sneaker.leaving, sneaker.means = False, Means.BEST
        sneaker.made_noise = sneaker.struck = sneaker.hid_again = False
        sneaker.finder, sneaker.rolled_for_by, sneaker.opening = NOBODY, NOBODY, NOT_ROLLED
    for sneaker in scene.sneakers:  # companions share the work done
        sneaker.progress = scene.sneakers[sneaker.leader].progress


@shared
def _clear_path(figure: Figure) -> None:
    figure.path[0] = figure.square
    figure.plotted = figure.moved = 0
