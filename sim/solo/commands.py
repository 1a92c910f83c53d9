"""Every command, its help, and the reading of what is typed."""

from collections.abc import Callable
from typing import NamedTuple

from sim.errors import suggest
from sim.phrases import word_for
from sim.rules.spells import Spell
from sim.rules.tasks import Order, Site, Task
from sim.solo.actions import briefing, fighting, lurking, rulings, table_fights, thieving, walking
from sim.solo.actions.casting import cast
from sim.solo.actions.fleeing import flee
from sim.solo.actions.scouting import call, scout
from sim.solo.destinations import DIRECTIONS, to_companions, to_goal
from sim.solo.game import Game, Refusal
from sim.solo.intent import Intents
from sim.solo.naming import kind_of


class Command(NamedTuple):
    """A command and its help.

    Its action gives intents if it takes time, and it has none if it changes nothing.
    """

    takes: str
    does: str
    action: Callable[[Game, str], Intents | None] | None = None


def next_step(game: Game) -> str:
    """Gives the command that the goal in hand calls for, once its place or mark is found."""
    (goal, has_arrived), viewpoint = game.party.keenest.current_goal, game.viewpoint
    kind, mark = goal.task.kind, game.mark
    is_aimed = bool(kind.command) and "GUARD" in COMMANDS[kind.command].takes
    if is_aimed and mark and mark in [*viewpoint.guards_in_sight, *viewpoint.bodies_in_sight]:
        return f"{kind.command} {kind_of(mark)}"
    if goal.task == Task.CAST:
        return _casting_step(game)
    if goal.task == Task.WAIT and has_arrived:
        return kind.command
    if goal.task == Task.GET_OUT and to_companions(game):
        return "rejoin"
    if (path := to_goal(game)) is None:
        return ""
    if mark and is_aimed and len(path) == 1:
        return "wait"
    goes_there_itself = kind.site == Site.AT_HAND or kind.order == Order.WORK
    if kind.command and not is_aimed and (goes_there_itself or len(path) == 1):
        return kind.command
    return "sneak goal"


def _casting_step(game: Game) -> str:
    goal, mark = game.party.goal, game.mark
    spell = f"cast {word_for(Spell(goal.thing))}"
    if mark:
        return f"{spell} on {kind_of(mark)}" if mark in game.viewpoint.guards_in_sight else ""
    if game.party.keenest.current_goal.has_arrived:
        return spell
    return "sneak goal" if to_goal(game) else ""


def _goal(game: Game, _: str) -> Intents | None:
    name, rest = read_command(next_step(game) or "explore")
    action = COMMANDS[name].action
    return action(game, rest) if action else None


COMMANDS = {
    "sneak": Command("WAY", "go carefully, by number, direction, room or away", walking.sneak),
    "hurry": Command("WAY", "go twice as fast, and less quietly", walking.hurry),
    "peek": Command("[WAY]", "look into the next room, and step straight back", walking.peek),
    "listen": Command("[WAY]", "hear farther, here or at the end of a way", lurking.listen),
    "explore": Command("", "go on by the likeliest way, until something stirs", walking.explore),
    "goal": Command("", "do whatever the mission needs next", _goal),
    "wait": Command("[MINUTES]", "keep still until something happens", lurking.wait),
    "hide": Command("", "keep still for a minute; when Found, try to hide again", lurking.hide),
    "watch": Command("[GUARD]", "learn a guard's habits, and use Insight", lurking.watch),
    "follow": Command("[GUARD]", "tail a guard", walking.follow),
    "search": Command("[MINUTES]", "look for secret doors here", thieving.search),
    "pick": Command("[WAY]", "walk to a door, and pick its lock", walking.pick),
    "force": Command("[WAY]", "walk to a door, and break it open, noisily", walking.force),
    "climb": Command("[WAY]", "go up a wall, over a fence or in at a window", walking.climb),
    "cast": Command("SPELL [ON]", "cast a spell, on a guard, a way or one of you", cast),
    "douse": Command("", "put out your light, or the lights here; onlookers come", thieving.douse),
    "throw": Command("[WAY]", "draw guards to a noise; it fools nobody twice", thieving.throw),
    "distract": Command("[GUARD]", "send a guard off by Deception, or: to ROOM", thieving.distract),
    "backstab": Command("[GUARD]", "attack from hiding", thieving.backstab),
    "lift": Command("[GUARD]", "take a guard's key; to fail is to be Found", thieving.lift),
    "stash": Command("", "hide a body, so that nobody finds it", thieving.stash),
    "disable": Command("", "silence an alarm bell", thieving.disable),
    "free": Command("", "free a prisoner, who then goes with you", thieving.free),
    "steal": Command("", "work at the prize until it is yours", thieving.steal),
    "flee": Command("[WAY]", "run for cover", flee),
    "leave": Command("", "go to the way out, giving up whatever is undone", walking.leave),
    "scout": Command("[NAME] [WAY]", "go on with one of the party, while the rest wait", scout),
    "rejoin": Command("", "go to those who are waiting", walking.rejoin),
    "call": Command("", "have those who are waiting come to you", call),
    "silence": Command("", "when Found, strike before anyone can shout", fighting.silence),
    "talk": Command("", "when Found, talk your way out of it", fighting.talk),
    "fight": Command("[on]", "when Found, fight a round; or on, until badly hurt", fighting.fight),
    "surrender": Command("", "when Found, give in", fighting.surrender),
    "table": Command("", "settle a fight by your own game's rules", table_fights.table),
    "won": Command("[HP LOST]", "after that: the foes are down", table_fights.won),
    "escaped": Command("[HP LOST]", "after that: you break away", table_fights.escaped),
    "lost": Command("", "after that: you are caught", table_fights.lost),
    "rumour": Command("", "before you go in: ask about the guards", briefing.rumour),
    "sketch": Command("", "before you go in: buy part of the map", briefing.sketch),
    "rule": Command("WHAT", "make a ruling: open, remove, lull, sleep, move or hide", rulings.rule),
    "look": Command("[WAY]", "show the turn again, or all that you can tell of a way"),
    "odds": Command("[WAY]", "your chances, against the guards that you know of"),
    "map": Command("[on|off]", "all that you have explored; or switch the small map"),
    "sheet": Command("", "your party and mission"),
    "note": Command("TEXT", "write in the journal"),
    "dice": Command("on|off", "whether the journal shows your dice"),
    "undo": Command("", "take back the last action; the dice stay the same"),
    "help": Command("[COMMAND]", "this list"),
    "quit": Command("", "stop for now; the game is always saved"),
}  # fmt: skip
FIGHT_RESULTS = ("won", "escaped", "lost")
IN_CONTACT = ("silence", "talk", "fight", "surrender", "table", "rule", *FIGHT_RESULTS)
WAYS_TO_RUN = ("flee", "hurry", "leave")  # which first take the party out of a contact
SYNONYMS = {
    "go": "sneak", "move": "sneak", "walk": "sneak", "creep": "sneak", "run": "hurry",
    "open": "peek", "unlock": "pick", "attack": "backstab", "stab": "backstab", "take": "steal",
    "loot": "steal", "tail": "follow", "eavesdrop": "listen", "rescue": "free", "toss": "throw",
    "pickpocket": "lift", "rumor": "rumour", "save": "look", "mission": "sheet", "exit": "quit",
    "win": "won", "escape": "escaped", "fled": "escaped", "lose": "lost", "yield": "surrender",
    "bluff": "talk", "home": "leave", "regroup": "rejoin", "return": "rejoin",
    "g": "goal", "x": "explore", "p": "peek", "z": "wait", "l": "look", "o": "odds", "m": "map",
    "i": "sheet", "h": "help", "?": "help", "q": "quit",
}  # fmt: skip


def read_command(typed: str) -> tuple[str, str]:
    """Gives the command and the rest. A direction alone means sneak, and a word's start will do."""
    first, rest = [*typed.split(maxsplit=1), ""][:2]
    word = first.casefold().rstrip(".:!,") or first
    if word.replace("-", "") in DIRECTIONS or word in ("back", "away"):
        return "sneak", typed
    if word == "take" and "key" in rest.casefold().split():
        return "lift", ""
    if word == "fight" and rest.casefold() in FIGHT_RESULTS:
        return rest.casefold(), ""
    if word == "run" and not rest:
        return "flee", ""
    if word in COMMANDS or word in SYNONYMS:
        return SYNONYMS.get(word, word), rest.strip()
    starting = [name for name in COMMANDS if name.startswith(word)]
    if len(starting) == 1 and len(word) > 2:
        return starting[0], rest.strip()
    fix = suggest(word, COMMANDS, listed=starting) or "Type help for the list."
    raise Refusal(f"'{first[:40]}' is not a command. {fix}")


def help_texts(topic: str) -> list[str]:
    names = [read_command(topic)[0]] if topic else COMMANDS
    return [f"{f'{it} {COMMANDS[it].takes}':<18} {COMMANDS[it].does}" for it in names]
