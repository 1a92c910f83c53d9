"""What the player reads: the last action, and the turn."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from sim.engine.codes import Status
from sim.rules.surprise import Opening
from sim.solo import fights, travel
from sim.solo.condensing import condensed
from sim.solo.game import Game
from sim.solo.menu import choices
from sim.solo.naming import capital, guards_text, signed
from sim.solo.narrator import SURPRISED
from sim.solo.snapshots import Entry, Fight

LATE = 20  # minutes left, from which they are shown


class ScreenLine(NamedTuple):
    """Styles: title, heading, news, warning, quiet, choice, table, and map (never wrapped)."""

    text: str = ""
    style: str = ""


def action_lines(entries: list[Entry]) -> Iterator[ScreenLine]:
    """What is sensed is left to the turn, which tells it as it now is."""
    told = condensed([it for it in entries if it.kind != "place" and it.label != "sensed"])
    for kind, same in groupby(told, key=lambda entry: entry.kind):
        if kind == "deed":
            yield ScreenLine(" ".join(entry.text for entry in same))
        else:
            prefix, style = {"news": ("", "news"), "note": ("Note: ", "quiet")}.get(kind, ("", ""))
            yield from (ScreenLine(prefix + entry.text, style) for entry in same)
    rolls = defaultdict(list)
    for entry in entries:
        if entry.kind == "roll":
            rolls[entry.label].append(entry.text)
    if rolls:
        text = "; ".join(f"{label} {', '.join(values)}" for label, values in rolls.items())
        yield ScreenLine(f"({capital(text)})", "quiet")


def turn_lines(game: Game) -> Iterator[ScreenLine]:
    words, model = game.words, game.model
    left = game.scenario.minutes - model.minute
    clock = f"Minute {model.minute}" + (f" ({left} left)" if left <= LATE else "")
    place = capital(words.place(game.chart.here))
    yield ScreenLine(f"{clock}. {place}: {words.conditions()}.", "heading")
    if game.fight:
        yield from _fight_lines(game, game.fight)
    else:
        contacts = words.contacts(game.senses.contacts())
        hazards = words.hazards(game.senses.hazards_from(game.chart.here))
        yield from (ScreenLine(text, "warning") for text in [*contacts, *hazards])
        if not contacts and game.knowledge.listening:
            yield ScreenLine("You hear nothing at all.")
        summary = [_standing(game), _task(game)]
        yield from map(ScreenLine, summary if model.party[1:] else [" ".join(summary)])
    menu = list(enumerate(choices(game), 1))
    yield from (
        ScreenLine(f"{n:>3} {it.text}", "choice") for n, it in menu if it.text != it.command
    )
    if words_alone := [f"{n:>3} {it.text}" for n, it in menu if it.text == it.command]:
        yield ScreenLine(" ".join(words_alone), "choice")


def _standing(game: Game) -> str:
    def standing(member_status: int, bonus: int) -> str:
        state = "FOUND" if member_status == Status.FOUND else "hidden"
        return f"{state}, bonus {signed(bonus)}" if game.scenario.rules.sneak_table else state

    members, is_party = game.model.members, bool(game.model.party[1:])
    each = (f"{it.name} " * is_party + standing(it.status, it.bonus) for it in members)
    return f"{capital('; '.join(each))}."


def _task(game: Game) -> str:
    goal, done = game.model.goal, game.model.keenest.progress
    if game.model.is_found and not travel.is_homeward(game):
        is_last = game.model.keenest.times_found + 1 >= game.scenario.rules.give_up_after
        return "Get clear and hide to go on." + " Found once more, the job is off." * is_last
    detail = f"{done} of {goal.minutes} done" if done else game.words.whither()
    return f"Goal: {game.words.goal(goal)}{f' ({detail})' if detail else ''}."


def _fight_lines(game: Game, fight: Fight) -> Iterator[ScreenLine]:
    distance = f"at {fight.feet} ft" if fight.feet else "hand to hand"
    yield ScreenLine(f"A fight, {distance}. {SURPRISED[Opening(fight.opening)]}", "news")
    foes = fights.foes_of(game.model, fight)
    for (armour, hp), same in groupby(foes, key=lambda foe: (foe.ac, foe.hp)):
        who = guards_text(game.scenario, [foe.number for foe in same])
        yield ScreenLine(f"Against you: {who}, AC {armour}, {hp} hp.", "warning")
    yield ScreenLine("Settle it with your own game's rules, and say how it went.")
