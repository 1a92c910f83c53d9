"""What the player reads: the last action, the turn, and the map."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from sim.maps.drawing import PLAYER, Drawing, draw
from sim.maps.floorplan import DoorKind
from sim.minute.figures import Status
from sim.phrases import counted, listed
from sim.rules.conditions import Light
from sim.rules.surprise import Opening
from sim.scenario.scenario import Task
from sim.solo import fights, travel
from sim.solo.game import Game
from sim.solo.handiwork import why_not_douse
from sim.solo.naming import capital, guards_text, signed
from sim.solo.state import Entry, Fight
from sim.solo.telling import SURPRISED
from sim.solo.ways import Way

MARKS = {PLAYER: "you", "G": "guard", "g": "guard, as last seen", "!": "hazard", "*": "goal"}
NEARBY_ROWS = 11  # of the map, around the party
LATE = 20  # minutes left, from which they are shown
_MARK_VERBS = {
    Task.TAIL: "follow",
    Task.TAKE_OUT: "backstab",
    Task.WATCH: "watch",
    Task.DISTRACT: "distract",
}


class Line(NamedTuple):
    text: str = ""
    style: str = ""  # plain, or heading, news, warning, quiet, or map, which is never wrapped


class Choice(NamedTuple):
    text: str
    command: str


def condensed(entries: list[Entry]) -> list[Entry]:
    """One walk, or minutes spent on one deed, become one sentence. Rolls are left out."""

    def deed(entry: Entry) -> object:
        return entry.label or entry.text if entry.kind == "deed" else id(entry)

    merged = []
    for _, same in groupby((entry for entry in entries if entry.kind != "roll"), key=deed):
        first, *rest = run = list(same)
        if rest and first.label:
            first = replace(first, text=_walk_text(run), label="")
        elif rest and first.text.count(".") == 1:
            first = replace(first, text=f"{first.text[:-1]} for {len(run)} minutes.")
        merged.append(first)
    return merged


def _walk_text(run: list[Entry]) -> str:
    """A room that is entered in one minute and left in the next is simply gone through."""
    first, *later = (entry.text.removeprefix(entry.label)[1:-1] for entry in run)
    *passed, last = [first, *(it for it in later if not it.startswith(("out of ", "across ")))]
    passed = [re.sub("^into ", "through ", stretch) for stretch in passed]
    return f"{run[0].label} {listed(it for it, _ in groupby([*passed, last]))}."


def action_lines(entries: list[Entry]) -> Iterator[Line]:
    """What is sensed is left to the turn, which tells it as it now is."""
    told = condensed([it for it in entries if it.kind != "place" and it.label != "sensed"])
    for kind, same in groupby(told, key=lambda entry: entry.kind):
        if kind == "deed":
            yield Line(" ".join(entry.text for entry in same))
        else:
            prefix, style = {"news": ("", "news"), "note": ("Note: ", "quiet")}.get(kind, ("", ""))
            yield from (Line(prefix + entry.text, style) for entry in same)
    rolls = defaultdict(list)
    for entry in entries:
        if entry.kind == "roll":
            rolls[entry.label].append(entry.text)
    if rolls:
        text = "; ".join(f"{label} {', '.join(values)}" for label, values in rolls.items())
        yield Line(f"({capital(text)})", "quiet")


def turn_lines(game: Game) -> Iterator[Line]:
    words, model = game.words, game.model
    left = game.scenario.minutes - model.minute
    clock = f"Minute {model.minute}" + (f" ({left} left)" if left <= LATE else "")
    place = capital(words.place(game.chart.here))
    yield Line(f"{clock}. {place}: {words.conditions()}.", "heading")
    if game.fight:
        yield from _fight_lines(game, game.fight)
    else:
        contacts = words.contacts(game.senses.contacts())
        hazards = words.hazards(game.senses.hazards_from(game.chart.here))
        yield from (Line(text, "warning") for text in [*contacts, *hazards])
        if not contacts and game.knowledge.listening:
            yield Line("You hear nothing at all.")
        summary = [_standing(game), _task(game)]
        yield from map(Line, summary if model.party[1:] else [" ".join(summary)])
    menu = list(enumerate(choices(game), 1))
    yield from (Line(f"{n:>3} {it.text}", "choice") for n, it in menu if it.text != it.command)
    if words_alone := [f"{n:>3} {it.text}" for n, it in menu if it.text == it.command]:
        yield Line(" ".join(words_alone), "choice")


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


def _fight_lines(game: Game, fight: Fight) -> Iterator[Line]:
    distance = f"at {fight.feet} ft" if fight.feet else "hand to hand"
    yield Line(f"A fight, {distance}. {SURPRISED[Opening(fight.opening)]}", "news")
    foes = fights.foes_of(game.model, fight)
    for (armour, hp), same in groupby(foes, key=lambda foe: (foe.ac, foe.hp)):
        who = guards_text(game.scenario, [foe.number for foe in same])
        yield Line(f"Against you: {who}, AC {armour}, {hp} hp.", "warning")
    yield Line("Settle it with your own game's rules, and say how it went.")


def choices(game: Game) -> list[Choice]:
    """The ways on come first, so that `hurry 2` and `2` mean the same way."""
    if fight := game.fight:
        taken = listed(fight.seized) if game.model.party[1:] and fight.seized else ""
        return [
            Choice("won: the foes are down", "won"),
            Choice("escaped: you break away, and are chased", "escaped"),
            Choice(f"lost: caught{f' ({taken})' if taken else ''}", "lost"),
        ]
    ways, verb = game.chart.ways(), "flee" if game.model.pursuers else "sneak"
    listing = [
        Choice(f"{way.heading}: {game.words.way(way)}", f"{verb} {number}")
        for number, way in enumerate(ways, 1)
    ]
    is_spent = all(map(game.chart.is_explored, ways))
    if game.model.is_found:
        return [*listing, *_when_found(game)]
    verbs = [Choice(verb, verb) for verb in _verbs(game, ways)]
    return [*listing, *_next_steps(game, is_spent), *verbs]


def _when_found(game: Game) -> Iterator[Choice]:
    if travel.to_way_out(game, wary=False):
        cost = "" if travel.is_homeward(game) else ", giving up the job"
        yield Choice(f"run for the way out{cost}", "leave")
    verbs = ["flee", "hide", *["fight"] * bool(game.senses.in_sight())]
    yield from (Choice(verb, verb) for verb in verbs)


def _next_steps(game: Game, is_spent: bool) -> Iterator[Choice]:
    goal, path = game.model.goal, travel.to_goal(game)
    if path and goal.task == Task.STEAL:
        left = goal.minutes - game.model.keenest.progress
        yield Choice(f"steal the prize ({counted(left, 'minute')} of work)", "steal")
    elif path and goal.task == Task.EAVESDROP:
        yield (
            Choice("creep within earshot", "sneak goal")
            if path[1:]
            else Choice("eavesdrop from here", "listen")
        )
    elif path and (path[1:] or goal.task in (Task.REACH, Task.GET_OUT)):
        verb = "leave by" if goal.task == Task.GET_OUT else "make for"
        yield Choice(f"{verb} {game.words.landmark(goal.square)}", "sneak goal")
    elif not path and is_spent and game.chart.nearest_unexplored():
        yield Choice("go back to the nearest way not yet taken", "explore")
    if any(it.number == goal.sentry for it in game.senses.in_sight()) and goal.task in _MARK_VERBS:
        verb = _MARK_VERBS[Task(goal.task)]
        yield Choice(f"{verb} {guards_text(game.scenario, [goal.sentry])}", verb)
    if any(it.doing == "coming" for it in game.senses.contacts()) and travel.to_corner(game):
        yield Choice("slip into a corner, clear of the doors", "sneak corner")


def _verbs(game: Game, ways: list[Way]) -> Iterator[str]:
    """Those that could do some good here."""
    scene = game.model.scene
    yield from ("wait", "listen")
    if game.senses.in_sight():
        yield from ("watch", "distract", "backstab", "odds")
    else:
        yield "search"
    doors = [it.door for it in map(game.chart.up_to_door, ways) if it]
    if not all(map(game.chart.bars, doors)):
        yield "peek"
    is_well_lit = scene.squares[game.chart.here].light >= Light.NORMAL
    if (is_well_lit and not why_not_douse(game)) or game.model.light_bearers:
        yield "douse"


def _marks(game: Game) -> dict[int, str]:
    marks = {game.model.goal.square: "*"}
    marks |= {game.scenario.hazards[number].square: "!" for number in game.knowledge.hazards}
    marks |= dict.fromkeys(game.knowledge.last_seen.values(), "g")
    marks |= {sentry.square: "G" for sentry in game.senses.in_sight()}
    marks[game.chart.here] = PLAYER
    return {square: mark for square, mark in marks.items() if square in game.knowledge.squares}


def _explored(game: Game, width: int) -> Drawing | None:
    """A door is drawn as it now is, unless that would show a secret one."""
    plan, found = game.scenario.plan, game.knowledge.secret_doors
    doors = [
        door if door.kind == DoorKind.SECRET else door._replace(kind=DoorKind(kind))
        for door, kind in zip(plan.doors, game.model.scene.doors, strict=True)
    ]
    known, marks = game.knowledge.squares, _marks(game)
    plan = replace(plan, doors=doors)
    return draw(plan, game.layout, width=width, known=known, found=found, marks=marks)


def map_lines(game: Game, width: int) -> Iterator[Line]:
    if drawing := _explored(game, width):
        shown = set(_marks(game).values())
        key = "   ".join(f"{mark} {meaning}" for mark, meaning in MARKS.items() if mark in shown)
        yield from (Line(text, "map") for text in [*drawing.lines, "", key, *drawing.legend(width)])


def nearby_lines(game: Game, width: int) -> Iterator[Line]:
    if drawing := _explored(game, width - 2):
        row = next((n for n, line in enumerate(drawing.lines) if PLAYER in line), 0)
        top = max(min(row - NEARBY_ROWS // 2, len(drawing.lines) - NEARBY_ROWS), 0)
        rows = drawing.lines[top : top + NEARBY_ROWS]
        margin = min(len(text) - len(text.lstrip()) for text in rows if text)
        yield from (Line(f"  {text[margin:]}".rstrip(), "map") for text in rows)
        numbers = re.findall("[0-9]+", " ".join(rows))
        key = [
            f"{n} is {name}" for n, name in drawing.rooms.items() if n in numbers and n not in name
        ]
        yield from [Line(f"  ({', '.join(key)})", "quiet")] * bool(key)
