"""Finds the house rules that an answer leans on, by playing each of them another way."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from math import ceil
from typing import Any, NamedTuple

from sim.analysis.differences import Difference, significant
from sim.analysis.samples import Sample, is_settled_when_found
from sim.analysis.trials import effort_of_run, effort_of_variant
from sim.batch.results import Results
from sim.batch.workers import Workers
from sim.errors import ScenarioError
from sim.phrases import house_rules_played, house_rules_text
from sim.prepare.arrays import arrays_of
from sim.scenario.keys.house_rules import HouseRulesSpec
from sim.scenario.scenario import Scenario

RISK = 0.01  # of naming even one rule that makes no difference
WORTH_SAYING = 0.02
LEANS_HARD = 0.1  # a swing that the reader should hear of beside the answer
FEWEST_RUNS, MOST_RUNS = 250, 1_000
USUAL_EFFORT, MOST_EFFORT = 1.5, 4  # on all the runs, and on everything; as Trials counts it

# On a large map, where there is no time for every rule, these come first.
_LIKELIEST = ("notice_range", "group_rolls", "distance_ladder", "door_muffling", "bonus_cap")
_ONLY_AFTER_FOUND = ("chase_minutes", "give_up_after")


class Alternative(NamedTuple):
    """Another value for one house rule. Both values are as they would be typed."""

    rule: str
    now: str
    value: str
    override: str

    @property
    def meaning(self) -> str:
        return HouseRulesSpec.model_fields[self.rule].description or ""


class Swing(NamedTuple):
    """What an alternative does to the chance of the aim."""

    alternative: Alternative
    difference: Difference
    chance: float


class Sensitivity(NamedTuple):
    """How far an answer depends on each house rule."""

    runs: int  # of each alternative
    swings: Sequence[Swing]  # those that are clear, the largest first
    steady: Sequence[str]  # the rules that made no clear difference
    untried: Sequence[str]  # those for which the map is too large


def house_rule_sensitivity(results: Results, workers: Workers) -> Sensitivity:
    """Plays each alternative on the batch's own dice, within a small budget."""
    scenario, baseline, aim = results.scenario, Sample(results.batch.rows), results.scenario.aim.key
    until_found = is_settled_when_found(aim)
    wanted = [
        alternative
        for alternative in _alternatives(scenario, house_rules_played(results.summary))
        if not (until_found and alternative.rule in _ONLY_AFTER_FOUND)
    ]
    one_run = effort_of_run(scenario, results.summary["minutes"]["mean"])
    runs = int(USUAL_EFFORT / one_run / max(len(wanted), 1)) // 50 * 50
    runs = min(max(runs, FEWEST_RUNS), MOST_RUNS, len(results))
    affordable = wanted[: int(MOST_EFFORT / (effort_of_variant(scenario) + runs * one_run))]

    playable: list[Alternative] = []

    def variants() -> Iterator[Scenario]:  # one at a time, so each is planned as the last is played
        for alternative in affordable:
            with suppress(ScenarioError):  # a value that this scenario cannot be played with
                arrays_of(variant := scenario.changed(alternative.override))
                playable.append(alternative)
                yield variant

    batches = workers.play_each(
        variants(), range(runs), results.seed, until_found=until_found, like=scenario
    )
    samples = [Sample(batch.rows) for batch in batches]
    swings = [
        Swing(alternative, sample.against(baseline, aim), sample.chance_beside(baseline, aim))
        for alternative, sample in zip(playable, samples, strict=True)
    ]
    are_real = significant([it.difference for it in swings], RISK)
    clear = [
        swing
        for swing, is_real in zip(swings, are_real, strict=True)
        if is_real and abs(swing.difference.delta) >= WORTH_SAYING
    ]
    clear.sort(key=lambda it: -abs(it.difference.delta))
    tried, leaned_on = ({it.alternative.rule for it in some} for some in (swings, clear))
    rules = dict.fromkeys(it.rule for it in wanted)
    steady = [rule for rule in rules if rule in tried - leaned_on]
    return Sensitivity(runs, clear, steady, [rule for rule in rules if rule not in tried])


def _alternatives(scenario: Scenario, in_force: dict[str, Any]) -> Iterator[Alternative]:
    """The other values that a table might well use, for the rules likeliest to matter first."""
    for rule in dict.fromkeys([*(it for it in _LIKELIEST if it in in_force), *in_force]):
        if rule == "group_rolls" and len(scenario.sneakers) == 1:
            continue
        is_typed_at_top = rule == "group_rolls" and scenario.spec.group_rolls is not None
        path, now = rule if is_typed_at_top else f"house_rules.{rule}", in_force[rule]
        for other in _other_values(rule, now):
            if other != now and f"{rule}: {other}" not in scenario.system.ignores:
                typed, value = (_as_typed(rule, it, scenario) for it in (now, other))
                yield Alternative(rule, typed, value, f"{path}={value}")


def _as_typed(rule: str, value: Any, scenario: Scenario) -> str:
    return house_rules_text({rule: value}, scenario.units).removeprefix(f"{rule} ")


def _other_values(rule: str, now: Any) -> Sequence[Any]:
    """The opposite of a switch, and half as much or half as much again of a number."""
    if isinstance(now, bool):
        return [not now]
    if rule == "group_rolls":
        return ["each", "worst", "half"]
    if rule == "starting_bonus":
        return [0 if now else 6]
    if rule == "bonus_cap":
        return [6] if now is None else [now // 2, None]
    return [ceil(now / 2), ceil(1.5 * now)] if isinstance(now, int) else []
