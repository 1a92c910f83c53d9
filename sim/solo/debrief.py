"""The ending, and the secrets that may be told once it has come."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import groupby

from sim.engine.codes import Mode, Status
from sim.phrases import capital, counted, listed, outcome_text, outcome_word
from sim.rules.tasks import Task
from sim.run import Run, SentryView
from sim.solo.descriptions import Describer
from sim.solo.history import History, StoryEntry
from sim.solo.naming import guards_text
from sim.solo.score import Call, Score
from sim.solo.verdicts import verdicts
from sim.text.roster import hazard_text, sentry_text

MOST_GUARDS = 20
_ENDINGS = {
    "spotted": "It is done, though they will be telling stories of an intruder.",
    "fled": "You are out, with the job undone.",
    "caught": "That is the end of it: you are caught.",
    "timeout": "Your time has run out.",
}


def debrief(describer: Describer, score: Score, history: History) -> list[StoryEntry]:
    run = describer.run
    finished = _finished(run)
    endings = _ending(run, finished.outcome or "", history)
    entries = [StoryEntry(run.minute, "ending", text) for text in endings]
    parts = {
        "The three chances": verdicts(describer, finished),
        "Where the guards really were": _guards(describer),
        "The closest call": [_closest_call(describer, score.closest_call)],
        "Your route, and the best": _routes(describer, score, history),
    }
    for label, texts in parts.items():
        entries += [StoryEntry(run.minute, "debrief", text, label) for text in texts]
    return entries


def _finished(run: Run) -> Run:
    """Gives a copy of the run, in which any other party has finished too."""
    rest = run.copy()
    rest.finish()
    return rest


def _ending(run: Run, outcome: str, history: History) -> Iterator[str]:
    party = run.party
    goals = (goal for sheet in run.scenario.sneakers for goal in sheet.orders.goals)
    marks = {goal.sentry for goal in goals if goal.task == Task.TAKE_OUT}
    if outcome != "clean":
        ending = _ENDINGS[outcome]
    elif run.was_alarm_raised:
        ending = "It is done, and nobody saw you. But the alarm is up, and they know someone came."
    elif fallen := [it for it in run.sentries if it.down and it.number not in marks]:
        ending = f"It is done, and nobody saw you. But {guards_text(*fallen)} will be missed."
    else:
        ending = "It is done, and nobody ever saw you."
    taken = [member.name for member in party.everyone if member.status == Status.CAUGHT]
    yield f"{ending} {listed(taken)} did not get away." if taken and outcome != "caught" else ending
    kinds = Counter(entry.kind for entry in history.entries)
    costs = {"minute": run.minute, "undo": history.undone, "ruling": kinds["ruling"]}
    spent = [counted(count, noun) for noun, count in costs.items() if count]
    spent += [f"{counted(kinds['table'], 'fight')} settled at the table"] if kinds["table"] else []
    yield f"Outcome: {outcome_text(outcome)}, after {listed(spent)}."


def _guards(describer: Describer) -> Iterator[str]:
    scenario, by_group = describer.scenario, defaultdict(list)
    for sentry in describer.run.sentries:
        if sentry.mode != Mode.ABSENT:
            by_group[sentry.sheet.group].append(sentry)
    groups = sorted(
        by_group.values(), key=lambda group: describer.viewpoint.feet_to(group[0].square)
    )
    for group in groups[:MOST_GUARDS]:
        sheet = group[0].sheet
        name = f"{sheet.group} ({len(group)})" if group[1:] else sheet.group
        fates = listed(dict.fromkeys(filter(None, (_fate(describer, sentry) for sentry in group))))
        at_the_end = f" At the end: {fates}." if fates else ""
        yield f"{capital(name)}: {sentry_text(scenario, sheet)}.{at_the_end}"
    if rest := groups[MOST_GUARDS:]:
        yield f"And {sum(map(len, rest))} more, farther off."
    for hazard in scenario.hazards[:MOST_GUARDS]:
        yield f"{capital(hazard.name)}: {hazard_text(scenario, hazard)}."
    if not groups:
        yield "There were none."


def _fate(describer: Describer, sentry: SentryView) -> str:
    place = describer.place(sentry.square)
    if not (sentry.is_on_map or sentry.down):
        return "fled" if sentry.mode == Mode.ROUTED else "away"
    if sentry.down or sentry.suspicious:
        return f"{'down' if sentry.down else 'searching'} in {place}"
    return "" if (sentry.square,) == sentry.sheet.stops else f"in {place}"


def _closest_call(describer: Describer, call: Call | None) -> str:
    if call is None:
        return "You had no narrow escape."
    if call.margin is None:
        result = "and no contest was needed"
    elif call.margin < 0:
        result = f"and beat you by {-call.margin} in the contest, but only grew suspicious"
    else:
        result = f"and you won the contest {f'by {call.margin}' if call.margin else 'on a tie'}"
    who = guards_text(*(it for it in describer.run.sentries if it.name == call.sentry))
    where = f"Minute {call.minute}, in {describer.place(call.square)}"
    distance = f"{describer.length(call.feet)} away" if call.feet else "at arm's length"
    return f"{where}: {who} was {distance}, {result}."


def _routes(describer: Describer, score: Score, history: History) -> Iterator[str]:
    scenario, best = describer.scenario, describer.party.planned_walk
    rooms = [room for square in best if (room := describer.viewpoint.room_of(square)) is not None]

    def names(areas: list[int]) -> str:
        return " > ".join(scenario.plan.areas[area].name for area, _ in groupby(areas))

    yield f"Yours, {describer.length(score.feet_walked)}: {names(describer.knowledge.trail)}."
    length = describer.length((len(best) - 1) * scenario.plan.square_feet)
    yield f"The best, for one who knew every post, {length}: {names(rooms)}."
    if history.checkpoints[1:] or history.undone:
        rival = Run(scenario, history.seed, record=False)
        rival.finish()
        ended = f"{outcome_word(rival.outcome or '')}, after {counted(rival.minute, 'minute')}"
        yield f"The same party, playing itself on the same dice: {ended}."
