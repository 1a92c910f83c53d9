"""Every command, its help, and the reading of what is typed."""

from typing import NamedTuple

from sim.errors import suggest
from sim.rules.contest import HURRYING
from sim.rules.door_kinds import DoorKind, door_try
from sim.rules.sneak import EXTRA_ACTION, KEEPING_STILL
from sim.solo.game import Refusal
from sim.solo.travel import HEADINGS


class Command(NamedTuple):
    takes: str
    does: str


_FIND = door_try(DoorKind.SECRET, 0, False, False)
COMMANDS = {
    "sneak": Command("WAY", "go carefully: by number, direction or room, or back, corner, goal"),
    "hurry": Command(
        "WAY", f"go twice as fast, at {EXTRA_ACTION} to Sneak and {HURRYING} in a contest"
    ),
    "explore": Command("", "go to the nearest way not yet taken"),
    "hide": Command(
        "", f"keep still for a minute, at {KEEPING_STILL:+}; when Found, try to hide again"
    ),
    "wait": Command("[MINUTES]", "keep still until something happens"),
    "listen": Command("", "hear farther, and count them; this is how to eavesdrop"),
    "watch": Command("[GUARD]", "learn a guard's habits, and use Insight"),
    "follow": Command("[GUARD]", "tail a guard"),
    "search": Command(
        "[MINUTES]", f"look for secret doors here: {_FIND.needed} in {_FIND.sides} a minute"
    ),
    "open": Command("[WAY]", "or peek: walk to a door, and look through without going in"),
    "pick": Command("[WAY]", "walk to a door, and pick its lock"),
    "force": Command("[WAY]", "walk to a door, and break it open, noisily"),
    "douse": Command("", "put out your light, or the lights here; onlookers will come"),
    "distract": Command("[GUARD]", "draw a guard off, or else rouse them; add: to ROOM"),
    "backstab": Command("[GUARD]", "attack from hiding"),
    "steal": Command("", "work at the prize"),
    "flee": Command("[WAY]", "run from the guards"),
    "fight": Command("[GUARD]", "when Found, turn and fight; then type won, escaped or lost"),
    "leave": Command("", "go to the way out, giving up whatever is undone"),
    "look": Command("", "show the turn again"),
    "odds": Command("", "your chances, from what you know"),
    "map": Command("[on|off]", "all that you have explored; or switch the small map"),
    "sheet": Command("", "your party and mission"),
    "note": Command("TEXT", "write in the journal"),
    "undo": Command("", "take back the last action; the dice stay the same"),
    "help": Command("[COMMAND]", "this list"),
    "quit": Command("", "stop for now; the game is always saved"),
}
RESULTS = ("won", "escaped", "lost")
SYNONYMS = {
    "go": "sneak", "move": "sneak", "walk": "sneak", "creep": "sneak", "run": "hurry",
    "peek": "open", "unlock": "pick", "attack": "backstab", "stab": "backstab", "take": "steal",
    "tail": "follow", "eavesdrop": "listen", "l": "look", "m": "map", "z": "wait", "?": "help",
    "h": "help", "q": "quit", "exit": "quit", "save": "look", "i": "sheet", "mission": "sheet",
    "win": "won", "escape": "escaped", "fled": "escaped", "lose": "lost", "surrender": "lost",
}  # fmt: skip


def read_command(typed: str) -> tuple[str, str]:
    """The command and the rest. A direction alone means sneak, and a word's start will do."""
    first, rest = [*typed.split(maxsplit=1), ""][:2]
    word, words = first.casefold().rstrip(".:!,") or first, [*COMMANDS, *RESULTS]
    if word.replace("-", "") in HEADINGS or word == "back":
        return "sneak", typed
    if word in words or word in SYNONYMS:
        return SYNONYMS.get(word, word), rest.strip()
    starting = [name for name in words if name.startswith(word)]
    if len(starting) == 1 and len(word) > 2:
        return starting[0], rest.strip()
    fix = suggest(word, words, listed=starting) or "Type help for the list."
    raise Refusal(f"'{first[:40]}' is not a command. {fix}")


def help_texts(topic: str) -> list[str]:
    names = [read_command(topic)[0]] if topic else list(COMMANDS)
    rows = {f"{name} {COMMANDS[name].takes}": name for name in names if name in COMMANDS}
    return [f"{usage:<18} {COMMANDS[name].does}" for usage, name in rows.items()]
