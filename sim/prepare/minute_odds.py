"""The exact odds of one minute on a map: every roll, put through the engine's own functions."""

from collections.abc import Sequence
from dataclasses import fields
from fractions import Fraction
from functools import cache
from math import prod
from typing import Any, NamedTuple, TypeVar

from sim.engine.figures import Figure, SentryRecord, SneakerRecord
from sim.engine.modes import attention
from sim.engine.modifiers import is_strained, ladder_for, modifiers_for, score_for
from sim.engine.noticing import is_last_chance, threat_from
from sim.engine.scene import Scene
from sim.engine.state import Nearness
from sim.engine.surveying import survey
from sim.rules.contest import BLUNDER, CRITICAL, wins_contest
from sim.rules.odds import D100, sneak_results
from sim.rules.senses import Sense
from sim.rules.sneak import FUMBLE, sneak_result
from sim.sentinels import NOBODY, NOWHERE

Record = TypeVar("Record", SneakerRecord, SentryRecord)


class MinuteOdds(NamedTuple):
    noticed: Fraction  # at all, even if only so that someone grows suspicious
    found: Fraction


def supposed(kind: type[Record], figure: Figure, path: Sequence[int], **changes: Any) -> Record:
    """A copy of a figure that has walked a path this minute, which starts where it stood."""
    values = {one.name: getattr(figure, one.name) for one in fields(kind)}
    steps = len(path) - 1
    values |= {"path": list(path), "square": path[-1], "plotted": steps, "moved": steps}
    return kind(**values | changes)


def supposed_scene(scene: Scene, sneaker: SneakerRecord, sentries: list[SentryRecord]) -> Scene:
    """The scene with these sentries only, surveyed for this sneaker. The real one is untouched."""
    for number, sentry in enumerate(sentries):
        sentry.number, sentry.on_round, sentry.first_stop = number, False, NOWHERE
    what_if = scene._replace(
        sneakers=[sneaker if it.number == sneaker.number else it for it in scene.sneakers],
        sentries=sentries,
        nearness=[Nearness() for _ in sentries],
        shortlist=[0] * len(sentries),
        light_bearers=range(len(sentries)),
        events=None,
    )
    survey(what_if, sneaker)
    return what_if


def minute_odds(scene: Scene, sneaker: SneakerRecord, sentries: list[SentryRecord]) -> MinuteOdds:
    """For a hidden sneaker and sentries who are all `supposed`. Hazards are left out."""
    scene = supposed_scene(scene, sneaker, sentries)
    rules = scene.rules
    results = {0: Fraction(1)}
    if rules.sneak_table:
        results = sneak_results(sum(modifiers_for(scene, sneaker)))
    if not rules.contest:
        fumbles = results.get(sneak_result(FUMBLE), 0) if sneaker.nearest != NOBODY else 0
        chance = Fraction(1 if sneaker.is_met else fumbles)
        return MinuteOdds(chance, chance)
    athletics = Fraction(min(sneaker.athletics, 100) if is_strained(scene, sneaker) else 0, 100)
    noticed = found = Fraction(0)
    for result, chance in results.items():
        for athletic, share in ((True, athletics), (False, 1 - athletics)):
            if chance and share:
                odds = _contest_odds(scene, sneaker, result, athletic)
                noticed += chance * share * odds.noticed
                found += chance * share * odds.found
    return MinuteOdds(noticed, found)


def _contest_odds(scene: Scene, sneaker: SneakerRecord, result: int, athletic: bool) -> MinuteOdds:
    fumbled = result == sneak_result(FUMBLE)
    contests = []
    for sentry in scene.sentries:
        now, exposure = threat_from(scene, sneaker, sentry, fumbled)
        if exposure.sense != Sense.UNNOTICED:
            square, alertness = sneaker.path[now.step], attention(scene, sentry)
            ladder = ladder_for(scene, sneaker, square, exposure, alertness, result, athletic)
            is_final = fumbled or is_last_chance(sneaker, sentry, exposure)
            contests.append((score_for(scene, sneaker, ladder), sentry.vigilance, is_final))
    unsuspected = unfound = Fraction(0)
    for roll in D100:
        if roll == CRITICAL or not sneaker.is_met:
            wins = [(_chance_to_win(score, roll, it), is_final) for score, it, is_final in contests]
            unsuspected += prod(chance for chance, _ in wins)
            unfound += prod(chance for chance, is_final in wins if is_final or roll == BLUNDER)
    return MinuteOdds(1 - unsuspected / 100, 1 - unfound / 100)


@cache
def _chance_to_win(score: int, roll: int, vigilance: int) -> Fraction:
    return Fraction(sum(wins_contest(score, roll, vigilance, theirs) for theirs in D100), 100)
