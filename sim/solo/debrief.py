"""The ending, and the secrets that may be told once it has come."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby

from sim.agents import Sentry
from sim.engine.codes import Status
from sim.model import Infiltration
from sim.phrases import OUTCOME_MEANINGS, counted, listed
from sim.prepare.arrays import arrays_of
from sim.solo.game import Game
from sim.solo.naming import capital, the
from sim.text.roster import hazard_text, sentry_text

MOST_GUARDS = 20
_ENDINGS = {
    "clean": "It is done, and nobody ever knew that you were there.",
    "spotted": "It is done, though they will be telling stories of an intruder.",
    "fled": "You are out, with the job undone and your skin whole.",
    "caught": "That is the end of it: you are caught.",
    "timeout": "Your time has run out.",
}


def conclude(game: Game) -> None:
    """Lets any other party finish, and writes the ending and the debrief into the history."""
    model = game.model
    model.intent, model.before_rolling = None, lambda: None
    model.scene = model.scene._replace(given_dice=None)
    minute = model.minute
    guards = list(_guards(game))
    while model.running:
        model.step()
    outcome = model.outcome or ""
    taken = [member.name for member in model.party if member.status == Status.CAUGHT]
    left_behind = f" {listed(taken)} did not get away." if taken and outcome != "caught" else ""
    undone = f", and {counted(game.history.undone, 'undo')}" if game.history.undone else ""
    game.tell("ending", _ENDINGS[outcome] + left_behind)
    verdict = f"{outcome} ({OUTCOME_MEANINGS[outcome]}), after {counted(minute, 'minute')}{undone}"
    game.tell("ending", f"Outcome: {verdict}.")
    for label, texts in (
        ("Where the guards really were", guards),
        ("The closest call", _closest_call(game)),
        ("Your route, and the best", _routes(game)),
    ):
        for text in texts:
            game.tell("debrief", text, label)
    game.commit(is_new_action=False)


def _guards(game: Game) -> Iterator[str]:
    scenario, walked = game.scenario, game.model.scene.distances.walk(game.chart.here)
    by_name = defaultdict(list)
    for sentry in game.model.sentries:
        by_name[scenario.sentries[sentry.number].group].append(sentry)
    groups = list(by_name.values())
    groups.sort(key=lambda group: walked[group[0].square])
    for group in groups[:MOST_GUARDS]:
        sheet = scenario.sentries[group[0].number]
        name = sheet.group + (f" ({len(group)})" if group[1:] else "")
        fates = listed(dict.fromkeys(filter(None, (_fate(game, sentry) for sentry in group))))
        yield f"{capital(name)}: {sentry_text(scenario, sheet)}." + (
            f" At the end: {fates}." * bool(fates)
        )
    if rest := groups[MOST_GUARDS:]:
        yield f"And {sum(map(len, rest))} more, farther off."
    for hazard in scenario.hazards[:MOST_GUARDS]:
        yield f"{capital(hazard.name)}: {hazard_text(scenario, hazard)}."
    if not groups:
        yield "There were none."


def _fate(game: Game, sentry: Sentry) -> str:
    if sentry.down or sentry.suspicious:
        return f"{'down' if sentry.down else 'searching'} in {sentry.area}"
    is_at_post = (sentry.square,) == game.scenario.sentries[sentry.number].stops
    return "" if is_at_post else f"in {sentry.area}"


def _closest_call(game: Game) -> Iterator[str]:
    call = game.score.closest_call
    if call is None:
        yield "You had no narrow escape."
        return
    if call.margin is None:
        result = "and no contest was needed"
    elif call.margin < 0:
        result = f"and beat you by {-call.margin} in the contest, but only grew suspicious"
    else:
        result = f"and you won the contest {f'by {call.margin}' if call.margin else 'on a tie'}"
    where = f"Minute {call.minute}, in {game.words.place(call.square)}"
    yield f"{where}: {the(call.sentry)} was {call.feet} ft away, {result}."


def _routes(game: Game) -> Iterator[str]:
    scenario, first = game.scenario, game.model.party[0]
    parties = sorted({sneaker.party_start for sneaker in game.model.sneakers})
    best = arrays_of(scenario).planned_walks[parties.index(first.party_start)]
    rooms = [room for square in best if (room := game.chart.room_of(square)) is not None]

    def names(areas: list[int]) -> str:
        return " > ".join(scenario.plan.areas[area].name for area, _ in groupby(areas))

    yield f"Yours, {game.score.feet_walked:,} ft: {names(game.knowledge.trail)}."
    feet = (len(best) - 1) * scenario.plan.square_feet
    yield f"The best, for one who knew every post, {feet:,} ft: {names(rooms)}."
    if game.history.moments[1:] or game.history.undone:
        rival = Infiltration(scenario, game.history.seed)
        while rival.running:
            rival.step()
        after = counted(rival.minute, "minute")
        yield f"Played for you from the same seed, that way ends in {after}: {rival.outcome}."
