"""Changes to how a sentry keeps watch, which leave it where it is."""

from collections.abc import Iterator, Sequence
from typing import Any

from sim.analysis.changes import Change, Subject, Weight, graded
from sim.analysis.focus import Focus
from sim.phrases import listed
from sim.rules.contest import Alertness
from sim.scenario.document import Set
from sim.scenario.scenario import SentrySheet
from sim.scenario.vocabulary import word_for

DULLEST, SHARPEST = 25, 80  # past these, nobody would believe in the sentry
MOST_RETRAINING, MOST_DRILL = 20, 15  # points of Vigilance
MOST_DRILLED = 8

_ROUSED = {
    Alertness.ASLEEP: ("Wake {}", Alertness.NORMAL),
    Alertness.DISTRACTED: ("Make {} pay attention", Alertness.NORMAL),
    Alertness.NORMAL: ("Put {} on alert", Alertness.ALERT),
}
_LULLED = {
    Alertness.DISTRACTED: ("Let {} doze off", Alertness.ASLEEP),
    Alertness.NORMAL: ("Make {} bored or distracted", Alertness.DISTRACTED),
    Alertness.ALERT: ("Take {} off alert", Alertness.NORMAL),
    Alertness.HIGH_ALERT: ("Take {} off alert", Alertness.NORMAL),
}


def sentry_change(
    sentry: SentrySheet,
    text: str,
    key: str,
    value: Any,
    eases: bool | None,
    weight: Weight = Weight.GENTLE,
) -> Change:
    edits = (Set(("sentries", sentry.group, key), value),)
    return Change(text, edits, Subject("sentry", sentry.group), eases, sentry.stops[:1], weight)


def moods(focus: Focus) -> Iterator[Change]:
    for sentry in focus.near_sentries:
        now = sentry.spec.alertness
        for table, eases in ((_LULLED, True), (_ROUSED, False)):
            if now not in table:
                continue
            text, mood = table[now]
            if mood == Alertness.ASLEEP and (len(sentry.stops) > 1 or sentry.group in focus.marks):
                continue  # a sleeper neither walks a round nor says anything worth hearing
            weight = Weight.FIRM if Alertness.ASLEEP in (now, mood) else Weight.GENTLE
            text = text.format(sentry.group)
            yield sentry_change(sentry, text, "alertness", word_for(mood), eases, weight)


def carried_lights(focus: Focus) -> Iterator[Change]:
    for sentry in focus.near_sentries:
        spec = sentry.spec
        if spec.light:
            text = f"Take away the light carried by {sentry.group}"
            yield sentry_change(sentry, text, "light", False, eases=True)
        elif len(sentry.stops) > 1 and not spec.darkvision:
            text = f"Give {sentry.group} a light to carry"
            yield sentry_change(sentry, text, "light", True, eases=False)


def retrainings(focus: Focus) -> Iterator[Change]:
    if not focus.scenario.rules.contest:
        return
    for sentry in focus.near_sentries:
        for sign in (-1, 1):
            sizes = _sizes([sentry], sign, MOST_RETRAINING)
            yield from graded([_retrained(sentry, sentry.spec.vigilance + it) for it in sizes])


def _retrained(sentry: SentrySheet, score: int) -> Change:
    now = sentry.spec.vigilance
    verb = "Lower" if score < now else "Raise"
    text = f"{verb} the Vigilance of {sentry.group} from {now} to {score}"
    return sentry_change(sentry, text, "vigilance", score, score < now, Weight.FIRM)


def drills(focus: Focus) -> Iterator[Change]:
    """The Vigilance of all who matter, a little each. It is the finest way to tune."""
    if not focus.scenario.rules.contest:
        return
    free = [it for it in focus.near_sentries if it.group not in focus.leeway.kept]
    for sign in (-1, 1):
        sentries = [it for it in free if _sizes([it], sign, MOST_DRILL)[4:]][:MOST_DRILLED]
        if len(sentries) > 1:
            yield from graded([_drilled(sentries, it) for it in _sizes(sentries, sign, MOST_DRILL)])


def _drilled(sentries: Sequence[SentrySheet], by: int) -> Change:
    names = listed(it.group for it in sentries)
    return Change(
        f"{'Lower' if by < 0 else 'Raise'} the Vigilance of {names} by {abs(by)}",
        tuple(Set(("sentries", it.group, "vigilance"), it.spec.vigilance + by) for it in sentries),
        Subject("garrison", names),
        eases=by < 0,
        squares=tuple(it.stops[0] for it in sentries),
        weight=Weight.FIRM,
    )


def _sizes(sentries: Sequence[SentrySheet], sign: int, most: int) -> range:
    """What could be added to the Vigilance of every one of these, the most first."""
    scores = [it.spec.vigilance for it in sentries]
    room = SHARPEST - max(scores) if sign > 0 else min(scores) - DULLEST
    return range(sign * max(min(most, room), 0), 0, -sign)
