"""The mission, in words."""

from sim.engine.table_rows import GoalRow
from sim.phrases import capital, counted, the, the_one_called
from sim.rules.tasks import Task
from sim.sentinels import NOBODY, NOWHERE
from sim.solo.descriptions import Describer
from sim.solo.naming import guards_text
from sim.solo.player import is_planners


def goal_words(words: Describer, goal: GoalRow) -> str:
    task, scenario = Task(goal.task), words.scenario
    place = "" if goal.square == NOWHERE else words.landmark(goal.square)
    mark = "a guard" if goal.sentry == NOBODY else guards_text(words.model.sentries[goal.sentry])
    minutes, within = counted(goal.minutes, "minute"), words.length(goal.within)
    if task == Task.RESCUE:
        return f"free {the_one_called(scenario.sneakers[goal.thing].name)} from {place}"
    if task == Task.DISABLE:
        return f"disable {the(scenario.bells[goal.thing].name)} in {place}"
    return {
        Task.GO_BY: f"go by {place}",
        Task.REACH: f"reach {place}",
        Task.STEAL: f"steal the prize from {place}",
        Task.EAVESDROP: f"listen for {minutes} within {within} of {place or mark}",
        Task.TAIL: f"keep within {within} of {mark} for {minutes}",
        Task.TAKE_OUT: f"take out {mark}",
        Task.WAIT: f"wait {minutes} in {place}" if place else f"wait {minutes}",
        Task.WATCH: f"watch {mark}",
        Task.DISTRACT: f"distract {mark}",
        Task.TAKE_KEY: f"get the key from {place or mark}",
        Task.DOUSE: f"put out the lights in {place}",
        Task.THROW: f"throw something into {place}",
        Task.GET_OUT: f"get out by {place}",
    }[task]


def mission_text(words: Describer) -> str:
    keenest = words.model.keenest
    goals = words.model.scene.goals[keenest.goal : max(keenest.retreat, keenest.goal + 1)]
    return (
        f"{capital(', then '.join(goal_words(words, it) for it in goals if not is_planners(it)))}."
    )


def whither(words: Describer) -> str:
    """The party was told roughly where a place lies, though not how to get there."""
    square, squares = words.model.goal.square, words.plan.squares
    if square == NOWHERE or square in words.knowledge.squares:
        return ""
    rise = squares[square].level - squares[words.chart.here].level
    level = ", on a higher level" if rise > 0 else ", on a lower level" if rise else ""
    return f"to the {words.chart.direction(square)}{level}"
