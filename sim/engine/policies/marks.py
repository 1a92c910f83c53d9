"""Goals that concern a sentry: tailing it, overhearing it, striking it, or getting its key."""

from sim.engine.codes import Mode, Order, Reason
from sim.engine.figures import LONGEST_PATH, SentryRecord, SneakerRecord
from sim.engine.modes import is_on_map
from sim.engine.movement import copy_steps, free_steps, plot_toward, steps_ahead
from sim.engine.policies.caution import bound_for, clear_of_meeting
from sim.engine.policies.looking import EARSHOT
from sim.engine.policies.obstacles import close_in
from sim.engine.policies.sentry import is_at_post
from sim.engine.proximity import is_at_hand
from sim.engine.scene import Scene, feet_between
from sim.engine.skills import nearest_sentry
from sim.engine.strikes import can_close
from sim.engine.table_rows import GoalRow
from sim.rules.shared import seldom_called, shared
from sim.rules.tasks import Task
from sim.sentinels import NOBODY

LURKING_PATIENCE = 10  # minutes, after which it goes after its mark through any door


@seldom_called
def attend_to_mark(scene: Scene, sneaker: SneakerRecord, goal: GoalRow, comfort: int) -> int:
    """Changes the order to suit where the mark is. Returns how close sentries may come."""
    if goal.task == Task.WATCH or goal.task == Task.DISTRACT:
        _use_skill(scene, sneaker, goal)
        return clear_of_meeting(scene, goal.within // 2)
    mark = scene.sentries[goal.sentry]
    if goal.task == Task.TAKE_KEY and mark.mode == Mode.DOWN:
        plot_toward(scene, sneaker, mark.square, steps_ahead(sneaker))
        return comfort
    if not scene.nearness[mark.number].perceived:
        if goal.task == Task.TAKE_OUT and sneaker.knows_map and is_on_map(mark):
            if goal.within > EARSHOT:  # a long shot needs no perceiving
                close_in(scene, sneaker, mark, goal.within)
        return comfort
    if goal.task == Task.TAKE_KEY:
        _reach_for_key(scene, sneaker, mark)
        return 0
    if goal.task == Task.EAVESDROP and (mark.mode == Mode.ON_DUTY or mark.holds_post):
        return goal.within // 2  # a patrol will come by the listening place again
    if not is_at_post(mark):
        _shadow(scene, sneaker, mark, 0 if goal.task == Task.TAKE_OUT else goal.within)
    if goal.task != Task.TAKE_OUT:
        sneaker.minutes_yielded = 0  # keeping its distance is the task, and tries no patience
        return goal.within // 2
    close_in(scene, sneaker, mark, goal.within)
    return 0


@shared
def _reach_for_key(scene: Scene, sneaker: SneakerRecord, mark: SentryRecord) -> None:
    if is_at_hand(scene, sneaker.square, mark.square):
        sneaker.order, sneaker.target, sneaker.plotted = Order.LIFT_KEY, mark.number, 0
    elif not is_at_post(mark):
        _shadow(scene, sneaker, mark, scene.square_feet)
        sneaker.minutes_lurking += 1


@shared
def _shadow(scene: Scene, sneaker: SneakerRecord, mark: SentryRecord, within: int) -> None:
    """Goes just far enough to be in range. If a door bars that, it keeps to its way."""
    planned, will_be = sneaker.plotted, bound_for(mark)
    copy_steps(sneaker.path, scene.spare_path, planned)
    plot_toward(scene, sneaker, will_be, LONGEST_PATH)
    unbarred = free_steps(scene, sneaker, sneaker.plotted)
    is_tired = sneaker.minutes_lurking >= LURKING_PATIENCE
    for step in range((sneaker.plotted if is_tired else unbarred) + 1):
        if feet_between(scene, will_be, sneaker.path[step]) <= within:
            sneaker.plotted, sneaker.reason, sneaker.target = step, Reason.SHADOW, mark.number
            return
    copy_steps(scene.spare_path, sneaker.path, planned)
    sneaker.plotted = planned


@shared
def _use_skill(scene: Scene, sneaker: SneakerRecord, goal: GoalRow) -> None:
    """A false trail names no sentry, and works on whichever is nearest."""
    mark = nearest_sentry(scene, sneaker.square) if goal.sentry == NOBODY else goal.sentry
    if mark != NOBODY and not scene.nearness[mark].perceived:
        if not sneaker.knows_map or not is_on_map(scene.sentries[mark]):
            return
    if (
        mark == NOBODY
        or feet_between(scene, sneaker.square, scene.sentries[mark].square) <= goal.within
    ):
        sneaker.order = Order.WATCH if goal.task == Task.WATCH else Order.DIVERT
        sneaker.target, sneaker.lure, sneaker.plotted = mark, goal.lure, 0
    elif scene.nearness[mark].perceived and not is_at_post(scene.sentries[mark]):
        _shadow(scene, sneaker, scene.sentries[mark], goal.within)


@seldom_called
def go_to_body(scene: Scene, sneaker: SneakerRecord, body: SentryRecord) -> None:
    """To hide it, unless it has been found already, or lies where it cannot be reached."""
    if body.body_found or not can_close(scene, sneaker, body, len(scene.squares)):
        sneaker.body_to_hide = NOBODY
    elif is_at_hand(scene, sneaker.square, body.square):
        sneaker.order, sneaker.target, sneaker.plotted = Order.HIDE_BODY, body.number, 0
        sneaker.body_to_hide = NOBODY
    else:
        plot_toward(scene, sneaker, body.square, steps_ahead(sneaker))
        sneaker.reason, sneaker.target = Reason.TO_BODY, body.number
