"""Gives each of a party's goals its planned way."""

import math

import numpy as np

from sim.engine.table_rows import NO_WAY, GoalRow
from sim.maps.graph import Integers
from sim.prepare.planner import Planner, Walker
from sim.rules.tasks import Task
from sim.scenario.scenario import Goal, SneakerSheet
from sim.sentinels import NOBODY, NOWHERE

_NOT_TASKS = (Task.GO_BY, Task.GET_OUT)


def plan_itinerary(planner: Planner, party: list[SneakerSheet]) -> tuple[list[GoalRow], list[int]]:
    """The party's goals and then its retreat, and the squares that it walks if all goes well."""
    orders = party[0].orders
    pick_locks = max(sneaker.spec.pick_locks or 0 for sneaker in party)
    walker = Walker(pick_locks, orders.knows_secrets, orders.strikes_blockers)
    steps_a_minute = min(sneaker.stride for sneaker in party) * (1 + orders.hurried)
    area = planner.steps.area
    walked = [orders.start]
    goals = [*orders.goals, Goal(Task.GET_OUT, orders.way_out)]
    ways, minutes, lengths = [], [], []
    for number, goal in enumerate(goals):
        way, leg = NO_WAY, walked[-1:]
        if len(ends := _ends_of(planner, goal)):
            keep_to = {int(area[walked[-1]]), *area[ends].tolist()} if goal.routed else set()
            lingers = goal.task in (Task.EAVESDROP, Task.TAIL)
            way = planner.way_to(ends, walker, goal.minutes * lingers, frozenset(keep_to))
        if way != NO_WAY and number < len(orders.goals):
            leg = planner.ways[way].squares_from(walked[-1])
            walker = walker._replace(opened=walker.opened | planner.doors_on(leg))
        walked += leg[1:]
        ways.append(way)
        lengths.append(len(leg) - 1)
        minutes.append((len(leg) - 1) / steps_a_minute + goal.minutes)
    rows = [
        GoalRow(
            goal.task, way, goal.square, goal.sentry, goal.minutes, goal.within, goal.lure,
            minutes_after=math.ceil(sum(minutes[number + 1 :])),
            steps_after=sum(lengths[number + 1 :]),
            tasks_left=sum(later.task not in _NOT_TASKS for later in goals[number:]),
        )
        for number, (goal, way) in enumerate(zip(goals, ways, strict=True))
    ]  # fmt: skip
    return rows, walked


def _ends_of(planner: Planner, goal: Goal) -> Integers:
    """The squares at which a goal can be done, or begun. None if anywhere will do."""
    steps, sentries = planner.steps, planner.scenario.sentries
    if goal.task == Task.GO_BY:
        return np.flatnonzero(steps.area == steps.area[goal.square])
    if goal.sentry != NOBODY:
        haunts = planner.rounds[sentries[goal.sentry].stops]
        if goal.task == Task.TAKE_OUT and len(haunts) == 1:
            return np.array(haunts)  # it strikes on the way, as soon as it is near enough
    elif goal.task == Task.DISTRACT:
        haunts = [square for loop in planner.rounds.values() for square in loop]
    elif goal.square == NOWHERE:
        haunts = []
    else:
        haunts = [goal.square]
    if not haunts:
        return np.array([], dtype=np.int64)
    if goal.within:
        if goal.task != Task.EAVESDROP and len(haunts) > 1:
            feet = planner.unbarred_feet_from(haunts, max(goal.within // 2, steps.plan.square_feet))
        else:
            feet = planner.feet_from(haunts, goal.within)
        beside = np.flatnonzero(np.isfinite(feet) & (feet > 0))
        return beside if len(beside) else np.array(haunts)
    if goal.task != Task.GET_OUT and (goal.square,) in planner.rounds:
        # A sentry stands on the very spot, so next to it has to do.
        around = steps.target[steps.first[goal.square] : steps.first[goal.square + 1]]
        if len(in_room := around[steps.area[around] == steps.area[goal.square]]):
            return in_room
    return np.array(haunts)
