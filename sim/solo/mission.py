"""The mission, in words."""

from sim.phrases import capital, the_one_called
from sim.scenario.scenario import Goal
from sim.sentinels import NOBODY, NOWHERE
from sim.solo.descriptions import Describer
from sim.solo.naming import guards_text
from sim.solo.viewpoint import Viewpoint
from sim.text import roster
from sim.text.names import Names


class _SpokenNames(Names):
    def sneaker(self, number: int) -> str:
        return the_one_called(super().sneaker(number))


def goal_words(describer: Describer, goal: Goal) -> str:
    place = "" if goal.square == NOWHERE else describer.landmark(goal.square)
    mark = "a guard" if goal.sentry == NOBODY else guards_text(describer.run.sentries[goal.sentry])
    kind = goal.task.kind
    return roster.goal_words(
        kind.mission or kind.brief, _SpokenNames(describer.scenario), goal, place, mark
    )


def mission_text(describer: Describer) -> str:
    goals = (goal_words(describer, goal) for goal in describer.party.goals_left)
    return f"{capital(', then '.join(goals))}."


def site_of(viewpoint: Viewpoint) -> int:
    """Gives the square of the goal in hand. A mark is where last seen, or else where it belongs."""
    goal = viewpoint.party.goal
    if goal.sentry == NOBODY:
        return goal.square
    mark = viewpoint.run.sentries[goal.sentry]
    seen = viewpoint.knowledge.last_seen.get(mark.name)
    return seen.square if seen else mark.sheet.stops[0]


def whither(describer: Describer) -> str:
    """Says roughly where the goal lies, unless the party can see that for itself."""
    viewpoint, number = describer.viewpoint, describer.party.goal.sentry
    site = site_of(viewpoint)
    if site == NOWHERE:
        return ""
    bearing = "" if site in describer.knowledge.squares else _bearing(describer, site)
    if number == NOBODY:
        return bearing
    mark = describer.run.sentries[number]
    if mark in (*viewpoint.guards_in_sight, *viewpoint.bodies_in_sight):
        return ""
    if mark.name in describer.knowledge.last_seen:
        habit = "last seen in"
    else:
        habit = "said to pass through" if mark.round_length > 1 else "said to be in"
    return ", ".join(filter(None, (f"{habit} {describer.place(site)}", bearing)))


def _bearing(describer: Describer, square: int) -> str:
    squares = describer.plan.squares
    rise = squares[square].level - squares[describer.viewpoint.here].level
    level = ", on a higher level" if rise > 0 else ", on a lower level" if rise else ""
    return f"to the {describer.viewpoint.direction(square)}{level}"
