"""Guards whom the party came close to, or glimpsed, in the middle of a minute."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from sim.run import SentryView
from sim.solo.descriptions import Describer
from sim.solo.naming import guards_text
from sim.solo.senses import SensedGuard, Sign

CLOSE_FEET = 30


class Glimpse(NamedTuple):
    feet: int
    square: int


def passing_lines(describer: Describer, before: list[SensedGuard]) -> list[str]:
    """Tells of those who came close, and of those who were in sight only on the way.

    One who is newly in sight as the minute ends is told of anyway, and so is left out.
    """
    senses, alike = describer.viewpoint, defaultdict(list)
    in_sight = {it.sentry for it in (*before, *senses.sensed) if it.sign == Sign.SEEN}
    fresh = (it for it in senses.sensed if senses.is_news(it, before))
    told = {it.sentry for it in fresh if it.sign == Sign.SEEN}
    for sentry in describer.run.sentries:
        if not sentry.is_on_map or sentry in told:
            continue
        if (nearest := min(_glimpses(describer, sentry), default=None)) is None:
            continue
        at_first = describer.run.feet_between(senses.lead.walked[0], sentry.walked[0])
        if nearest.feet <= CLOSE_FEET < at_first:
            reach = describer.length(nearest.feet) if nearest.feet else "arm's length"
            alike[f"come within {reach} of", ""].append(sentry)
        elif sentry not in in_sight:
            alike["catch sight of", f" in {describer.place(nearest.square)}"].append(sentry)
    return [f"You {verb} {guards_text(*who)}{where}." for (verb, where), who in alike.items()]


def _glimpses(describer: Describer, sentry: SentryView) -> Iterator[Glimpse]:
    """Steps through the minute, over which everyone spreads its steps evenly."""
    theirs = sentry.walked
    for ours in dict.fromkeys(tuple(member.walked) for member in describer.party.members):
        ticks = max(len(ours) - 1, len(theirs) - 1, 1)
        for tick in range(ticks + 1):
            here, there = (walk[tick * (len(walk) - 1) // ticks] for walk in (ours, theirs))
            if describer.viewpoint.makes_out(here, there):
                yield Glimpse(describer.run.feet_between(here, there), there)
