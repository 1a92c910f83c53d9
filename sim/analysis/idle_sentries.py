"""Finds the sentries who make no difference."""

from sim.analysis.advice import NEGLIGIBLE
from sim.analysis.focus import Focus
from sim.analysis.garrison_changes import removal
from sim.analysis.samples import OUTCOMES, PROGRESS, Sample
from sim.analysis.trials import Budget, Trials
from sim.analysis.tuning import Plan

CHECK = Budget(0.1, 500, 5_000)


def idle_sentries(trials: Trials, focus: Focus) -> list[str]:
    """Those who found nobody are removed all together, and if that tells, one at a time."""
    suspects = {
        sentry.group: removal(focus, sentry)
        for sentry in reversed(focus.sentries)
        if not focus.found_by[sentry.group]
    }
    if not suspects:
        return []
    runs, label = trials.runs_within(CHECK, 4), "Checking for idle sentries"
    unchanged, without_any = Plan(), Plan(tuple(suspects.values()))
    played = trials.play_out([unchanged, without_any], runs, label)
    before = played[unchanged]
    if without_any in played and _is_same(before, played[without_any]):
        idle = set(suspects)
    else:
        farthest = list(suspects.values())[: trials.variants_within(CHECK)]
        runs = min(trials.runs_within(CHECK, len(farthest)), runs)
        alone = trials.play_out(farthest, runs, label)
        idle = {it.subject.name for it, sample in alone.items() if _is_same(before, sample)}
    return [group for group in trials.scenario.spec.sentries if group in idle]


def _is_same(before: Sample, after: Sample) -> bool:
    """Failing to show an effect is not enough: it has to be shown to be small."""
    intervals = (after.against(before, measure).interval for measure in (*OUTCOMES, PROGRESS))
    return all(abs(end) < NEGLIGIBLE for interval in intervals for end in interval)
