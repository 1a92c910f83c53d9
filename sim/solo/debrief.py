"""The ending, and the secrets that may be told once it has come."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby
from typing import Any

from sim.agents import Sentry
from sim.engine.codes import Mode, Status
from sim.engine.events import Contested
from sim.model import Infiltration
from sim.phrases import capital, counted, listed, outcome_text, outcome_word, the_one_called
from sim.prepare.arrays import arrays_of
from sim.rules.contest import lead
from sim.rules.tasks import Task
from sim.sentinels import NOBODY
from sim.solo.descriptions import Describer
from sim.solo.history import Call, History, Score, StoryEntry, capture, restore
from sim.solo.naming import guards_text, sheet_of
from sim.solo.player import SoloInfiltration
from sim.text.roster import hazard_text, sentry_text

MOST_GUARDS = 20
_ENDINGS = {
    "spotted": "It is done, though they will be telling stories of an intruder.",
    "fled": "You are out, with the job undone and your skin whole.",
    "caught": "That is the end of it: you are caught.",
    "timeout": "Your time has run out.",
}


def keep_score(
    score: Score, model: SoloInfiltration, walked: list[int], happened: list[Any]
) -> None:
    score.feet_walked += (len(walked) - 1) * model.scene.square_feet
    score.trodden.update(walked)
    calls = [score.closest_call] if score.closest_call else []
    for member in model.party:
        is_hidden = member.status == Status.HIDDEN and not member.hid_again
        if member.nearest == NOBODY or not (is_hidden or member.status == Status.FINISHED):
            continue
        name = model.sentries[member.nearest].name
        calls.append(Call(model.minute, name, member.spot, member.nearest_feet, None))
        for it in happened:
            if isinstance(it, Contested) and it.sneaker == member.number:
                margin = lead(it.score, it.roll, it.vigilance, it.sentry_roll)
                margin = max(margin, 0) if it.won else min(margin, -1)
                name = model.sentries[it.sentry].name
                calls.append(Call(model.minute, name, it.square, it.feet, margin))
    score.closest_call = min(
        calls, key=lambda it: (it.margin is None, it.margin or 0, it.feet), default=None
    )


def debrief(words: Describer, score: Score, history: History) -> list[StoryEntry]:
    model = words.model
    entries = [StoryEntry(model.minute, "ending", text) for text in _ending(model, history)]
    parts = {
        "Where the guards really were": _guards(words),
        "The closest call": [_closest_call(words, score.closest_call)],
        "Your route, and the best": _routes(words, score, history),
    }
    for label, texts in parts.items():
        entries += [StoryEntry(model.minute, "debrief", text, label) for text in texts]
    return entries


def _outcome(model: SoloInfiltration) -> str:
    """Any other party finishes first, in a copy of the game."""
    rest = SoloInfiltration(model.scenario_played, model.batch_seed)
    restore(rest, capture(model))
    rest.run_model()
    return rest.outcome or ""


def _ending(model: SoloInfiltration, history: History) -> Iterator[str]:
    outcome, row = _outcome(model), model.scene.row
    marks = {goal.sentry for goal in model.scene.goals if goal.task == Task.TAKE_OUT}
    if outcome != "clean":
        ending = _ENDINGS[outcome]
    elif row.alarm_minute:
        ending = "It is done, and nobody saw you. But the alarm is up, and they know someone came."
    elif fallen := [it for it in model.sentries if it.down and it.number not in marks]:
        ending = f"It is done, and nobody saw you. But {guards_text(*fallen)} will be missed."
    else:
        ending = "It is done, and nobody ever saw you."
    taken = [member.name for member in model.party if member.status == Status.CAUGHT]
    yield f"{ending} {listed(taken)} did not get away." if taken and outcome != "caught" else ending
    rulings = sum(entry.kind == "ruling" for entry in history.entries)
    costs = {"minute": model.minute, "undo": history.undone, "ruling": rulings}
    spent = listed(counted(count, noun) for noun, count in costs.items() if count)
    yield f"Outcome: {outcome_text(outcome)}, after {spent}."


def _guards(words: Describer) -> Iterator[str]:
    scenario, by_group = words.scenario, defaultdict(list)
    for sentry in words.model.sentries:
        if sentry.mode != Mode.ABSENT:
            by_group[sheet_of(sentry).group].append(sentry)
    groups = sorted(by_group.values(), key=lambda group: words.chart.feet_to(group[0].square))
    for group in groups[:MOST_GUARDS]:
        sheet = sheet_of(group[0])
        name = f"{sheet.group} ({len(group)})" if group[1:] else sheet.group
        fates = listed(dict.fromkeys(filter(None, (_fate(words, sentry) for sentry in group))))
        at_the_end = f" At the end: {fates}." if fates else ""
        yield f"{capital(name)}: {sentry_text(scenario, sheet)}.{at_the_end}"
    if rest := groups[MOST_GUARDS:]:
        yield f"And {sum(map(len, rest))} more, farther off."
    for hazard in scenario.hazards[:MOST_GUARDS]:
        yield f"{capital(hazard.name)}: {hazard_text(scenario, hazard)}."
    if not groups:
        yield "There were none."


def _fate(words: Describer, sentry: Sentry) -> str:
    place = words.place(sentry.square)
    if not sentry.has_cell:
        return "away"
    if sentry.down or sentry.suspicious:
        return f"{'down' if sentry.down else 'searching'} in {place}"
    return "" if (sentry.square,) == sheet_of(sentry).stops else f"in {place}"


def _closest_call(words: Describer, call: Call | None) -> str:
    if call is None:
        return "You had no narrow escape."
    if call.margin is None:
        result = "and no contest was needed"
    elif call.margin < 0:
        result = f"and beat you by {-call.margin} in the contest, but only grew suspicious"
    else:
        result = f"and you won the contest {f'by {call.margin}' if call.margin else 'on a tie'}"
    where = f"Minute {call.minute}, in {words.place(call.square)}"
    return f"{where}: {the_one_called(call.sentry)} was {words.length(call.feet)} away, {result}."


def _routes(words: Describer, score: Score, history: History) -> Iterator[str]:
    scenario, model = words.scenario, words.model
    parties = sorted({sneaker.party_start for sneaker in model.sneakers})
    best = arrays_of(scenario).planned_walks[parties.index(model.lead.party_start)]
    rooms = [room for square in best if (room := words.chart.room_of(square)) is not None]

    def names(areas: list[int]) -> str:
        return " > ".join(scenario.plan.areas[area].name for area, _ in groupby(areas))

    yield f"Yours, {words.length(score.feet_walked)}: {names(words.knowledge.trail)}."
    length = words.length((len(best) - 1) * scenario.plan.square_feet)
    yield f"The best, for one who knew every post, {length}: {names(rooms)}."
    if history.moments[1:] or history.undone:
        rival = Infiltration(scenario, history.seed)
        rival.run_model()
        ended = f"{outcome_word(rival.outcome or '')}, after {counted(rival.minute, 'minute')}"
        yield f"The same party, playing itself on the same dice: {ended}."
