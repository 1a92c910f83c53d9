"""The numbered choices of a turn."""

from collections.abc import Iterator
from typing import NamedTuple

from sim.phrases import counted, listed
from sim.rules.conditions import Light
from sim.rules.tasks import Task
from sim.solo import travel
from sim.solo.door_actions import door_to_open, whereabouts, why_not_douse
from sim.solo.game import Game
from sim.solo.naming import guards_text
from sim.solo.navigation import Exit

_MARK_VERBS = {
    Task.TAIL: "follow",
    Task.TAKE_OUT: "backstab",
    Task.WATCH: "watch",
    Task.DISTRACT: "distract",
}


class Choice(NamedTuple):
    text: str
    command: str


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
    verbs = [Choice(_label(game, verb), verb) for verb in _verbs(game, ways)]
    verbs.sort(key=lambda it: it.text == it.command)  # bare words come last, to share a line
    return [*listing, *_next_steps(game, is_spent), *verbs]


def _label(game: Game, verb: str) -> str:
    walk = whereabouts(game, door_to_open(game)) if verb == "peek" else ""
    return f"{verb} (walk {walk})" if walk else verb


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


def _verbs(game: Game, ways: list[Exit]) -> Iterator[str]:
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
