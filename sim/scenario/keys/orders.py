"""The keys of orders and goals."""

import re
from typing import Annotated, Any, Self

from pydantic import BeforeValidator, ValidationInfo, model_validator

from sim.rules.tasks import Task
from sim.scenario import fields as f
from sim.scenario.fields import KeyGroup, key
from sim.scenario.keys import figure_fields as ff
from sim.scenario.places import PlaceNames
from sim.scenario.vocabulary import canonical_key, fold

# By the key that a goal is typed with. A route makes its own goals, and a false trail has no mark.
TASKS = {task.name.lower(): task for task in Task if task != Task.GO_BY}
TASKS["false_trail"] = Task.DISTRACT
TASK_OPTIONS = {
    option: tuple(name for name, task in TASKS.items() if option in task.kind.options)
    for option in sorted({option for task in Task for option in task.kind.options})
} | {"to": ("distract",)}


class GoalSpec(KeyGroup):
    reach: f.Where | None = None
    steal: f.Where | None = key(None, "Work there for `minutes`.")
    eavesdrop: f.Text | None = key(None, "A room or a sentry, to listen to for `minutes`.")
    tail: f.Text | None = key(None, "A sentry, to keep in range for `minutes`.")
    take_out: f.Text | None = key(None, "A sentry to strike.")
    wait: f.Text | None = key(None, "Minutes; or a place, with `minutes`.")
    watch: f.Text | None = key(None, "A sentry to study, with Insight.")
    distract: f.Text | None = key(None, "A sentry to send away, with Deception.")
    false_trail: f.Where | None = key(None, "Where to send the nearest sentry, with Deception.")
    get_out: f.YesNo | None = key(None, "Go to the exit, or else the start.")
    take_key: f.Text | None = key(None, "The sentry or the place that has a key.")
    disable: f.Text | None = key(None, "One of the alarms, to put out of action.")
    douse: f.Where | None = key(None, "A room or a lamp, to darken.")
    throw: f.Where | None = key(None, "Where to make a noise, and draw sentries off.")
    rescue: f.Where | None = key(None, "Where a prisoner is, who then has to get out too.")
    cast: ff.SpellName | None = key(None, "A spell that one of the party has.")
    on: f.Text | None = key(None, "The sentries for sleep, the door for knock, or a sneaker.")
    name: f.Text | None = key(None, "What the prize or the prisoner is called.")
    minutes: f.Minutes | None = None
    within: f.TypedLength | None = key(None, "How near the target to be.")
    strike_from: f.TypedLength | None = key(None, "The distance to strike from.", alias="from")
    to: f.Where | None = key(None, "Where a distracted sentry is sent.")

    @property
    def task(self) -> str:
        return next(task for task in TASKS if getattr(self, task))

    @model_validator(mode="after")
    def _has_one_task(self) -> Self:
        if sum(bool(getattr(self, task)) for task in TASKS) != 1:
            raise ValueError(f"A goal has one of: {', '.join(TASKS)}. For several, make a list.")
        for option, tasks in TASK_OPTIONS.items():
            if getattr(self, option) is not None and self.task not in tasks:
                typed = type(self).model_fields[option].alias or option
                raise ValueError(f"'{typed}' means nothing for {self.task}. Remove it.")
        return self


def goal_keys(goal: str, places: PlaceNames | None) -> dict[str, str]:
    """What a goal in words stands for, such as `vault` or `steal from vault`."""
    if places and places.find(goal):
        return {"reach": goal}
    if fold(goal) == "exit" or canonical_key(goal) == "get_out":
        return {"get_out": "yes"}
    phrase = re.fullmatch(
        r"(take out|take key|\w+) (?:from |on |for |to )?(.+)", goal, re.IGNORECASE
    )
    if phrase and canonical_key(phrase[1]) in TASKS:
        target = phrase[2]
        if canonical_key(phrase[1]) == "cast" and " on " in target:
            return dict(zip(("cast", "on"), target.split(" on ", 1), strict=True))
        if canonical_key(phrase[1]) == "steal" and not (places and places.find(target)):
            target = target.rpartition(" from ")[2]  # what is stolen makes no difference
        return {phrase[1]: target}
    return {"reach": goal}


def _goals(value: Any, info: ValidationInfo) -> list[Any]:
    places = info.context.places if info.context else None
    ends_in_square = isinstance(value, str) and re.fullmatch(r"[^,;]+ \d+,\d+", value)
    if ends_in_square and " and " not in value and "reach" not in goal_keys(value, places):
        value = [value]  # the comma in `steal from hall 2,3` separates nothing
    goals = f.places_listed(value, info)
    return [goal_keys(goal, places) if isinstance(goal, str) else goal for goal in goals]


Goals = Annotated[list[GoalSpec], BeforeValidator(_goals)]


class OrdersSpec(KeyGroup):
    """The orders of the whole party, or of one sneaker."""

    start: f.Where | None = None
    goal: Goals | None = key(None, "A room or a task, or a list of them in order.")
    exit: f.Where | None = key(None, "Where to leave, once the goals are done.")
    route: f.Wheres | None = key(None, "Rooms and corridors to go by, in order.")
    pace: f.PaceWord | None = key(None, "careful (the default) or hurried.")
    when_found: f.WhenFoundWord | None = key(
        None, "judge (the default), fight, talk, flee or stand."
    )
    flee_to: f.Where | None = key(None, "Where to run first, when Found.")
    hide_bodies: f.YesNo | None = key(None, "Hide each sentry that is taken out.")
    knows_map: f.YesNo | None = key(None, "no: it has to explore, and knows of no sentry.")
    knows_secrets: f.YesNo | None = key(None, "Whether secret doors are known.")
    strike_blockers: f.YesNo | None = key(None, "Strike a sentry who blocks the only way.")
    use_skills: f.YesNo | None = key(None, "Use Insight and Deception unasked (the default).")
