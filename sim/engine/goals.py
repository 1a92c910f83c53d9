"""The last phase: goals are checked, and the run ends when nobody is left in play."""

from sim.engine.codes import BellState, Mode, Order, Outcome, Status
from sim.engine.events import GoalDone
from sim.engine.figures import SneakerRecord
from sim.engine.modes import is_gone
from sim.engine.proximity import approach, closest_to_square
from sim.engine.scene import Scene, tell
from sim.engine.status import (
    gets_out_at,
    give_up,
    has_done_tasks,
    is_in_play,
    leave,
    note_progress,
    set_status,
    take_up_goal,
)
from sim.engine.table_rows import NO_WAY, GoalRow
from sim.rules.shared import shared
from sim.rules.tasks import Task
from sim.sentinels import NOBODY

KEY_PATIENCE = 15  # minutes


@shared
def has_arrived(scene: Scene, goal: GoalRow, square: int) -> bool:
    return goal.way == NO_WAY or scene.next_square[goal.way][square] == square


@shared
def is_done_in_passing(goal: GoalRow) -> bool:
    """A room of a route, or a key that lies in one."""
    return goal.task == Task.GO_BY or (goal.task == Task.TAKE_KEY and goal.sentry == NOBODY)


@shared
def check_goals(scene: Scene) -> None:
    in_play = 0
    for sneaker in scene.sneakers:
        _count_traffic(scene, sneaker)
        if is_in_play(sneaker):
            _pass_waypoints(scene, sneaker)
            _share_scouts_work(scene, sneaker)
            if sneaker.status == Status.HIDDEN and _spent_minute_on_goal(scene, sneaker):
                sneaker.progress += 1
            _finish_goals(scene, sneaker)
            if is_in_play(sneaker) and gets_out_at(sneaker, sneaker.square):
                leave(scene, sneaker)
            in_play += is_in_play(sneaker)
    is_settled = scene.ends_when_found and scene.row.found_minute > 0
    if in_play == 0 or is_settled or scene.clock.minute >= scene.time_limit:
        if scene.row.found_minute == 0:
            note_progress(scene)
        scene.clock.over = True
        scene.row.minutes = scene.clock.minute
        scene.row.outcome = _outcome(scene, in_play)


@shared
def _count_traffic(scene: Scene, sneaker: SneakerRecord) -> None:
    was_hidden = sneaker.finder != NOBODY or (
        sneaker.status == Status.HIDDEN and not sneaker.hid_again
    )
    if sneaker.order == Order.FOLLOW or not was_hidden:
        return
    undiscovered = scene.row.found_minute == 0 or scene.row.found_minute == scene.clock.minute
    is_first = scene.clock.minute == 1
    area = NOBODY if is_first else scene.squares[sneaker.path[0]].area
    for step in range(0 if is_first else 1, sneaker.moved + 1):
        square = sneaker.path[step]
        scene.tallies.square_steps[square] += 1
        if undiscovered and scene.squares[square].area != area:
            area = scene.squares[square].area
            scene.tallies.area_visits[area] += 1


@shared
def _pass_waypoints(scene: Scene, sneaker: SneakerRecord) -> None:
    step = 0
    while is_done_in_passing(scene.goals[sneaker.goal]) and step <= sneaker.moved:
        if has_arrived(scene, scene.goals[sneaker.goal], sneaker.path[step]):
            take_up_goal(sneaker, sneaker.goal + 1)
        else:
            step += 1
    if sneaker.refuge_way != NO_WAY:
        for square in sneaker.path[: sneaker.moved + 1]:
            sneaker.has_reached_refuge |= scene.next_square[sneaker.refuge_way][square] == square


@shared
def _share_scouts_work(scene: Scene, sneaker: SneakerRecord) -> None:
    """What the scout has done on the spot, those who wait behind need not do again."""
    scout = scene.sneakers[sneaker.party_start]
    if scout.scouts_by and scout.goal > sneaker.goal and not scout.gave_up:
        task = scene.goals[sneaker.goal].task
        if task == Task.STEAL or task == Task.WAIT or task == Task.EAVESDROP or task == Task.THROW:
            sneaker.progress = max(scene.goals[sneaker.goal].minutes, 1)


@shared
def _spent_minute_on_goal(scene: Scene, sneaker: SneakerRecord) -> bool:
    goal = scene.goals[sneaker.goal]
    order = scene.sneakers[sneaker.leader].order
    if goal.task == Task.STEAL:
        return order == Order.WORK and has_arrived(scene, goal, sneaker.square)
    if goal.task == Task.WAIT:
        return order == Order.KEEP_STILL and has_arrived(scene, goal, sneaker.square)
    if goal.task == Task.EAVESDROP:
        if goal.sentry == NOBODY:
            near = closest_to_square(scene, sneaker, 0, goal.square)
        else:
            near = approach(scene, sneaker, scene.sentries[goal.sentry])
        return sneaker.actions == 0 and near.feet <= goal.within
    if goal.task == Task.TAIL:
        return approach(scene, sneaker, scene.sentries[goal.sentry]).feet <= goal.within
    if goal.task == Task.WATCH:
        return order == Order.WATCH and scene.sneakers[sneaker.leader].target == goal.sentry
    if goal.task == Task.DISTRACT:
        is_its_mark = goal.sentry in (NOBODY, scene.sneakers[sneaker.leader].target)
        return order == Order.DIVERT and is_its_mark
    return goal.task == Task.THROW and order == Order.THROW


@shared
def _is_done(scene: Scene, sneaker: SneakerRecord, goal: GoalRow) -> bool:
    if goal.task == Task.GO_BY or goal.task == Task.REACH or goal.task == Task.GET_OUT:
        return has_arrived(scene, goal, sneaker.square)
    if goal.task == Task.TAKE_KEY:
        return scene.keys_held[goal.thing] != 0 or _is_not_worth_it(scene, sneaker, goal)
    if goal.task == Task.DISABLE:
        return scene.bell_states[goal.thing] >= BellState.DISABLED
    if goal.task == Task.DOUSE:
        return scene.doused[goal.thing] != 0
    if goal.task == Task.RESCUE:
        return scene.sneakers[goal.thing].status != Status.CAPTIVE
    mark_is_down = goal.sentry != NOBODY and is_gone(scene.sentries[goal.sentry])
    if goal.task == Task.TAKE_OUT:
        return mark_is_down
    if goal.task == Task.WATCH or goal.task == Task.DISTRACT or goal.task == Task.THROW:
        return mark_is_down or sneaker.progress > 0
    return sneaker.progress >= goal.minutes


@shared
def _is_not_worth_it(scene: Scene, sneaker: SneakerRecord, goal: GoalRow) -> bool:
    """A key that was only a means is given up if its holder is not to be had."""
    if not goal.is_means or goal.sentry == NOBODY:
        return False
    return scene.sentries[goal.sentry].mode == Mode.ABSENT or sneaker.minutes_lurking > KEY_PATIENCE


@shared
def _finish_goals(scene: Scene, sneaker: SneakerRecord) -> None:
    while _is_done(scene, sneaker, scene.goals[sneaker.goal]):
        if sneaker.goal == sneaker.retreat:
            leave(scene, sneaker)
            return
        tell(scene, GoalDone(sneaker.number, sneaker.goal))
        take_up_goal(sneaker, sneaker.goal + 1)
        if sneaker.on_mission and has_done_tasks(scene, sneaker):
            scene.row.goals_done = True
        if sneaker.goal == sneaker.retreat:
            set_status(scene, sneaker, Status.FINISHED)
            return
    goal = scene.goals[sneaker.goal]
    if goal.sentry != NOBODY and goal.task != Task.TAKE_KEY:
        if is_gone(scene.sentries[goal.sentry]):  # the dead neither talk nor walk
            give_up(scene, sneaker)


@shared
def _outcome(scene: Scene, in_play: int) -> Outcome:
    got_out, prisoners_are_out = False, True
    for sneaker in scene.sneakers:
        prisoners_are_out &= sneaker.status == Status.FINISHED or not sneaker.is_prisoner
    for sneaker in scene.sneakers:
        if sneaker.status == Status.FINISHED and sneaker.on_mission and prisoners_are_out:
            scene.row.goals_done = True
            return Outcome.SPOTTED if scene.row.found_minute else Outcome.CLEAN
        got_out = got_out or sneaker.status == Status.FINISHED or sneaker.status == Status.FLED
    if in_play:
        return Outcome.TIMEOUT
    return Outcome.FLED if got_out else Outcome.CAUGHT
