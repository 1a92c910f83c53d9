"""Gives a hidden sneaker its orders, according to the goal in hand."""

from sim.engine.codes import Mode, Order, Reason, Status
from sim.engine.figures import LONGEST_PATH, SentryRecord, SneakerRecord
from sim.engine.goals import has_arrived
from sim.engine.movement import free_steps, path_end, plot_toward, plot_way
from sim.engine.policies.caution import (
    COMFORT,
    EARSHOT,
    PATIENCE,
    bound_for,
    clear_of_meeting,
    give_way,
    look_around,
    minute_steps,
    steps_ahead,
)
from sim.engine.policies.flight import decide_flight
from sim.engine.policies.obstacles import close_in, deal_with_posts, skirt
from sim.engine.policies.sentry import is_at_post
from sim.engine.scene import Scene, feet_between
from sim.engine.skills import nearest_sentry
from sim.engine.table_rows import NO_WAY, GoalRow
from sim.rules.shared import shared
from sim.rules.tasks import Task
from sim.sentinels import NOBODY, NOWHERE

SPARE_MINUTES = 3
LURKING_PATIENCE = 10  # minutes, after which it goes after its mark through any door


@shared
def decide_sneaker(scene: Scene, sneaker: SneakerRecord) -> None:
    if sneaker.status == Status.FOUND:
        decide_flight(scene, sneaker)
    elif sneaker.leader != sneaker.number:
        sneaker.order = Order.FOLLOW
    elif sneaker.status == Status.HIDDEN:
        _pursue_goal(scene, sneaker, scene.goals[sneaker.goal])


@shared
def plot_to_goal(scene: Scene, sneaker: SneakerRecord, most: int) -> None:
    """Along the planned way, and straight on through the rooms of a route."""
    sneaker.plotted = 0
    for number in range(sneaker.goal, sneaker.retreat + 1):
        goal = scene.goals[number]
        if goal.way != NO_WAY:
            plot_way(scene, sneaker, goal.way, most)
        if goal.task != Task.GO_BY or not has_arrived(scene, goal, path_end(sneaker)):
            return


@shared
def _pursue_goal(scene: Scene, sneaker: SneakerRecord, goal: GoalRow) -> None:
    _update_patience(scene, sneaker, goal)
    mover = look_around(scene, sneaker)
    sneaker.order, sneaker.actions_allowed = Order.WALK, 2 if sneaker.hurried else 1
    plot_to_goal(scene, sneaker, steps_ahead(sneaker))
    comfort = clear_of_meeting(scene, COMFORT)
    if goal.task == Task.TAIL or goal.task == Task.TAKE_OUT or goal.task == Task.EAVESDROP:
        if goal.sentry != NOBODY and scene.nearness[goal.sentry].perceived:
            comfort = _attend_to(scene, sneaker, goal, scene.sentries[goal.sentry])
    elif goal.task == Task.WATCH or goal.task == Task.DISTRACT:
        comfort = clear_of_meeting(scene, goal.within // 2)
        _use_skill(scene, sneaker, goal)
    if goal.task == Task.TAKE_OUT and goal.within > EARSHOT:  # a long shot needs no perceiving
        close_in(scene, sneaker, scene.sentries[goal.sentry], goal.within)
    if sneaker.order != Order.WALK:
        return

    if mover != NOBODY:
        if give_way(scene, sneaker, scene.sentries[mover], comfort):
            return
        if scene.sentries[mover].plotted <= 1:
            skirt(scene, sneaker, scene.sentries[mover])
    if sneaker.plotted:
        deal_with_posts(scene, sneaker, goal.sentry)
    elif goal.task == Task.STEAL:
        sneaker.order = Order.WORK
    else:
        sneaker.order = Order.KEEP_STILL
        is_watching = sneaker.reason == Reason.SHADOW or goal.task == Task.EAVESDROP
        if goal.sentry != NOBODY and not is_watching:
            sneaker.reason = Reason.LIE_IN_WAIT
            sneaker.minutes_lurking += 1


@shared
def _update_patience(scene: Scene, sneaker: SneakerRecord, goal: GoalRow) -> None:
    """Only progress renews it, so that nobody ducks in and out for ever. A deadline ends it."""
    left = 0 if goal.way == NO_WAY else scene.steps_left[goal.way][sneaker.square]
    if sneaker.fewest_steps_left == NOWHERE or left < sneaker.fewest_steps_left:
        sneaker.fewest_steps_left, sneaker.minutes_yielded = left, 0
    needed = left // minute_steps(sneaker) + goal.minutes - sneaker.progress + goal.minutes_after
    if scene.clock.minute + needed + needed // 4 + SPARE_MINUTES > scene.time_limit:
        sneaker.minutes_yielded = max(sneaker.minutes_yielded, PATIENCE)


@shared
def _attend_to(scene: Scene, sneaker: SneakerRecord, goal: GoalRow, mark: SentryRecord) -> int:
    """Changes the path to suit where the mark is. Returns how close it may come."""
    comfort = goal.within // 2
    if goal.task == Task.EAVESDROP and (mark.mode == Mode.ON_DUTY or mark.holds_post):
        return comfort  # a patrol will come by the listening place again
    if not is_at_post(mark):
        _shadow(scene, sneaker, mark, 0 if goal.task == Task.TAKE_OUT else goal.within)
    if goal.task != Task.TAKE_OUT:
        sneaker.minutes_yielded = 0  # keeping its distance is the task, and tries no patience
        return comfort
    close_in(scene, sneaker, mark, goal.within)
    return 0


@shared
def _shadow(scene: Scene, sneaker: SneakerRecord, mark: SentryRecord, within: int) -> None:
    """Goes just far enough to be in range. If a door bars that, it keeps to its planned way."""
    will_be = bound_for(mark)
    plot_toward(scene, sneaker, will_be, LONGEST_PATH)
    unbarred = free_steps(scene, sneaker, sneaker.plotted)
    is_tired = sneaker.minutes_lurking >= LURKING_PATIENCE
    for step in range((sneaker.plotted if is_tired else unbarred) + 1):
        if feet_between(scene, will_be, sneaker.path[step]) <= within:
            sneaker.plotted, sneaker.reason, sneaker.target = step, Reason.SHADOW, mark.number
            return
    plot_to_goal(scene, sneaker, steps_ahead(sneaker))


@shared
def _use_skill(scene: Scene, sneaker: SneakerRecord, goal: GoalRow) -> None:
    """A false trail names no sentry, and works on whichever is nearest."""
    mark = nearest_sentry(scene, sneaker.square) if goal.sentry == NOBODY else goal.sentry
    if (
        mark == NOBODY
        or feet_between(scene, sneaker.square, scene.sentries[mark].square) <= goal.within
    ):
        sneaker.order = Order.WATCH if goal.task == Task.WATCH else Order.DIVERT
        sneaker.target, sneaker.lure, sneaker.plotted = mark, goal.lure, 0
    elif scene.nearness[mark].perceived and not is_at_post(scene.sentries[mark]):
        _shadow(scene, sneaker, scene.sentries[mark], goal.within)
