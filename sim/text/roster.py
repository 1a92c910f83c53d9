"""A scenario's figures, goals and rooms, in words."""

from collections import Counter

from sim.phrases import counted, listed
from sim.rules.surprise import SurpriseSteps
from sim.rules.tasks import Task
from sim.scenario.scenario import (
    Goal,
    HazardSheet,
    Scenario,
    SentrySheet,
    SneakerSheet,
    StandingOrders,
)
from sim.scenario.vocabulary import word_for
from sim.sentinels import NOBODY, NOWHERE

_SKILLS = ("pick_locks", "move_silently", "athletics", "insight", "deception")


def goal_text(scenario: Scenario, goal: Goal) -> str:
    place = "" if goal.square == NOWHERE else scenario.place_name(goal.square)
    mark = "the nearest sentry" if goal.sentry == NOBODY else scenario.sentries[goal.sentry].name
    minutes = counted(goal.minutes, "minute")
    lure = "" if goal.lure == NOWHERE else f" to {scenario.area_name(goal.lure)}"
    return {
        Task.GO_BY: f"go by {place}",
        Task.REACH: f"reach {place}",
        Task.STEAL: f"steal from {place} ({minutes})",
        Task.EAVESDROP: f"eavesdrop on {place or mark} ({minutes}, within {goal.within} ft)",
        Task.TAIL: f"tail {mark} ({minutes}, within {goal.within} ft)",
        Task.TAKE_OUT: f"take out {mark} (from {goal.within} ft)",
        Task.WAIT: f"wait {minutes}" + (f" in {place}" if place else ""),
        Task.WATCH: f"watch {mark}",
        Task.DISTRACT: f"draw {mark} off{lure}",
        Task.GET_OUT: f"get out by {place}",
    }[goal.task]


def orders_text(scenario: Scenario, orders: StandingOrders) -> str:
    goals = ", then ".join(goal_text(scenario, goal) for goal in orders.goals)
    manner = ["Hurried" if orders.hurried else "Careful", "stands" if orders.stands else "flees"]
    manner[1] += " when Found"
    manner += ["knows the secret doors"] * orders.knows_secrets
    manner += ["strikes whoever blocks the way"] * orders.strikes_blockers
    return f"From {scenario.place_name(orders.start)}: {goals}. {', '.join(manner)}."


def sneaker_text(scenario: Scenario, sneaker: SneakerSheet) -> str:
    spec = sneaker.spec
    parts = [] if spec.calling == "other" else [f"level {spec.level} {spec.calling}"]
    parts += [f"Dex {spec.dex:+}", f"Mind {spec.mind}%"]
    parts += ["untrained"] * (not spec.trained) + ["noisy armour"] * spec.armour
    parts += [f"{it.replace('_', ' ')} {getattr(spec, it)}%" for it in _SKILLS if getattr(spec, it)]
    return ", ".join(parts + _kit(scenario, sneaker))


def sentry_text(scenario: Scenario, sentry: SentrySheet) -> str:
    spec, stops = sentry.spec, [scenario.area_name(stop) for stop in sentry.stops]
    parts = [f"at {stops[0]}" if len(stops) == 1 else f"patrols {' > '.join(stops)}"]
    parts += [f"Vigilance {spec.vigilance}%"]
    parts += [word for word in [word_for(spec.alertness)] if word != "normal"]
    parts += ["holds its post"] * spec.holds_post + ["darkvision"] * spec.darkvision
    return ", ".join(parts + _kit(scenario, sentry))


def hazard_text(scenario: Scenario, hazard: HazardSheet) -> str:
    where = scenario.area_name(hazard.square)
    return f"at {where}, difficulty {hazard.difficulty:+}, within {hazard.feet} ft"


def conditions_texts(scenario: Scenario) -> list[str]:
    """The light and terrain of each area. Where its squares differ, the commonest comes first."""
    lights: list[Counter[str]] = [Counter() for _ in scenario.plan.areas]
    grounds: list[Counter[str]] = [Counter() for _ in scenario.plan.areas]
    for (number, lit, terrain), count in Counter(
        (square.area, square.light, square.terrain) for square in scenario.plan.squares
    ).items():
        lights[number][word_for(lit)] += count
        grounds[number].update(dict.fromkeys(map(word_for, terrain), count))
    texts = []
    for area, light, ground in zip(scenario.plan.areas, lights, grounds, strict=True):
        parts = [listed(word for word, _ in light.most_common()) + " light"]
        parts += [
            word if count == light.total() else f"partly {word}" for word, count in ground.items()
        ]
        parts += [] if area.ladder is None else [f"ladder {area.ladder:+}"]
        texts.append(
            ", ".join(parts).replace("dark light", "dark").replace("moonlit light", "moonlit")
        )
    return texts


def _kit(scenario: Scenario, figure: SneakerSheet | SentrySheet) -> list[str]:
    parts = [f"speed {figure.stride * scenario.plan.square_feet} ft", *figure.spec.gear]
    parts += ["carries a light"] * figure.spec.light
    if figure.steps != SurpriseSteps():
        steps = [f"{kind} {value}" for kind, value in figure.steps._asdict().items() if value]
        parts.append(f"Surprise steps: {listed(steps)}")
    return parts
