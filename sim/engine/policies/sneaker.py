"""Gives a hidden sneaker its orders, according to the goal in hand."""

from sim.engine.codes import Order, Reason, Status
from sim.engine.doors import try_at
from sim.engine.encounters import LYING_LOW
from sim.engine.figures import SentryRecord, SneakerRecord
from sim.engine.goals import has_arrived, is_done_in_passing
from sim.engine.modes import is_suspicious
from sim.engine.movement import (
    door_between,
    free_steps,
    is_barred,
    minute_steps,
    path_end,
    plot_way,
    steps_ahead,
)
from sim.engine.policies.caution import COMFORT, LONG_PATIENCE, PATIENCE, clear_of_meeting, give_way
from sim.engine.policies.exploring import plot_by_what_is_known
from sim.engine.policies.flight import decide_flight
from sim.engine.policies.looking import look_around, peek_ahead
from sim.engine.policies.marks import attend_to_mark, go_to_body
from sim.engine.policies.obstacles import deal_with_posts, skirt
from sim.engine.policies.scouting import keep_behind_scout
from sim.engine.scene import Scene
from sim.engine.status import give_up, has_done_tasks
from sim.engine.table_rows import NO_WAY, GoalRow
from sim.rules.shared import shared
from sim.rules.tasks import Task
from sim.sentinels import NOBODY, NOWHERE

SPARE_MINUTES = 3
DOOR_PATIENCE = 3  # minutes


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
    if not sneaker.knows_map:
        plot_by_what_is_known(scene, sneaker, scene.goals[sneaker.goal], most)
        return
    sneaker.plotted = 0
    for number in range(sneaker.goal, sneaker.retreat + 1):
        goal = scene.goals[number]
        if goal.way != NO_WAY:
            plot_way(scene, sneaker, goal.way, most)
        if not is_done_in_passing(goal) or not has_arrived(scene, goal, path_end(sneaker)):
            return


@shared
def _pursue_goal(scene: Scene, sneaker: SneakerRecord, goal: GoalRow) -> None:
    mover = look_around(scene, sneaker)
    is_pressed = _update_patience(scene, sneaker, goal)
    sneaker.order, sneaker.actions_allowed = Order.WALK, 2 if sneaker.hurried else 1
    plot_to_goal(scene, sneaker, steps_ahead(sneaker))
    if sneaker.knows_map:
        mover = peek_ahead(scene, sneaker, mover)
    comfort = clear_of_meeting(scene, COMFORT)
    if _lies_low(scene, sneaker, mover, is_pressed):
        sneaker.plotted, sneaker.reason = 0, Reason.LIE_LOW
    elif sneaker.body_to_hide != NOBODY:
        go_to_body(scene, sneaker, scene.sentries[sneaker.body_to_hide])
    elif keep_behind_scout(scene, sneaker, goal):
        sneaker.reason = Reason.LET_SCOUT
    elif goal.sentry != NOBODY or goal.task == Task.DISTRACT:
        comfort = attend_to_mark(scene, sneaker, goal, comfort)
    if sneaker.order != Order.WALK:
        return

    if mover != NOBODY:
        if give_way(scene, sneaker, scene.sentries[mover], comfort):
            return
        if scene.sentries[mover].plotted <= 1:
            skirt(scene, sneaker, scene.sentries[mover])
    if sneaker.plotted == 0:
        _stay(scene, sneaker, goal)
    elif _is_shut_out(scene, sneaker):
        _stop_at_door(scene, sneaker)
    elif mover != NOBODY and _would_be_heard_at_door(scene, sneaker, scene.sentries[mover]):
        sneaker.order, sneaker.reason, sneaker.plotted = Order.KEEP_STILL, Reason.LIE_LOW, 0
        sneaker.minutes_yielded += 1
    else:
        deal_with_posts(scene, sneaker, goal.sentry)
        if not sneaker.knows_map and sneaker.reason == Reason.GOAL:
            sneaker.minutes_yielded = 0  # it cannot tell how much ground it gains
            if sneaker.heading_for != NOWHERE and not scene.known[sneaker.heading_for]:
                sneaker.reason = Reason.EXPLORE


@shared
def _stay(scene: Scene, sneaker: SneakerRecord, goal: GoalRow) -> None:
    """With nowhere to walk, it does whatever the goal needs doing here."""
    sneaker.order = Order.KEEP_STILL
    if sneaker.reason != Reason.GOAL:
        return
    if not sneaker.knows_map and not has_arrived(scene, goal, sneaker.square):
        if sneaker.heading_for == NOWHERE:
            give_up(scene, sneaker)
        else:
            sneaker.order = Order.SEARCH
    elif goal.task == Task.STEAL:
        sneaker.order = Order.WORK
    elif goal.task == Task.DISABLE:
        sneaker.order = Order.DISABLE
    elif goal.task == Task.DOUSE:
        sneaker.order = Order.DOUSE
    elif goal.task == Task.RESCUE:
        sneaker.order = Order.FREE
    elif goal.task == Task.THROW:
        sneaker.order, sneaker.lure = Order.THROW, goal.square
    elif goal.sentry != NOBODY and goal.task != Task.EAVESDROP:
        sneaker.reason = Reason.LIE_IN_WAIT
        sneaker.minutes_lurking += 1


@shared
def _is_shut_out(scene: Scene, sneaker: SneakerRecord) -> bool:
    """Whether the next step is through a door that it has no means to open."""
    if not scene.squares[sneaker.square].beside_barrier:
        return False
    door = door_between(scene, sneaker.square, sneaker.path[1])
    return is_barred(scene, sneaker, door) and try_at(scene, sneaker, door).needed == 0


@shared
def _would_be_heard_at_door(scene: Scene, sneaker: SneakerRecord, mover: SentryRecord) -> bool:
    """Nobody works at a door with a searcher in earshot, while there is time to wait."""
    is_near = scene.nearness[mover.number].at_least <= scene.rules.notice_range
    is_patient = sneaker.minutes_yielded < LONG_PATIENCE
    return is_near and is_patient and is_suspicious(mover) and not free_steps(scene, sneaker, 1)


@shared
def _stop_at_door(scene: Scene, sneaker: SneakerRecord) -> None:
    """It waits a little for a companion or a key, and then turns back."""
    sneaker.order, sneaker.reason, sneaker.plotted = Order.KEEP_STILL, Reason.BARRED, 0
    sneaker.scouts_by = 0
    sneaker.minutes_lurking += 1
    if sneaker.minutes_lurking > DOOR_PATIENCE:
        give_up(scene, sneaker)


@shared
def _lies_low(scene: Scene, sneaker: SneakerRecord, mover: int, is_pressed: bool) -> bool:
    """Hidden again, it does not go back in while the search for it is on. It would rather leave."""
    if sneaker.times_found == 0 or sneaker.gave_up or has_done_tasks(scene, sneaker):
        return False
    if mover != NOBODY and is_suspicious(scene.sentries[mover]):
        sneaker.lies_low_until = scene.clock.minute + LYING_LOW
        if is_pressed:
            give_up(scene, sneaker)
    return scene.clock.minute <= sneaker.lies_low_until


@shared
def _update_patience(scene: Scene, sneaker: SneakerRecord, goal: GoalRow) -> bool:
    """Only progress renews it, so that nobody ducks in and out for ever.

    Returns whether time is short, which ends it.
    """
    if not sneaker.knows_map:
        return False
    left = 0 if goal.way == NO_WAY else scene.steps_left[goal.way][sneaker.square]
    if sneaker.fewest_steps_left == NOWHERE or left < sneaker.fewest_steps_left:
        sneaker.fewest_steps_left, sneaker.minutes_yielded = left, 0
    needed = left // minute_steps(sneaker) + goal.minutes - sneaker.progress + goal.minutes_after
    spare = scene.time_limit - scene.clock.minute - needed - needed // 4
    if spare < SPARE_MINUTES:
        sneaker.minutes_yielded = max(sneaker.minutes_yielded, PATIENCE)
    return spare < SPARE_MINUTES
