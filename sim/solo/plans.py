"""A command that takes time is a plan: an intent for each minute that it would last."""

from collections.abc import Iterator

from sim.solo.game import Game, Refusal
from sim.solo.player import Intent

Plan = Iterator[Intent]

PATIENCE = 10  # minutes of waiting, or tries at a door, on one command


def minutes_in(typed: str, usual: int) -> int:
    number = typed.removesuffix("s").removesuffix("minute").removesuffix("min").strip()
    if typed and not (number.isdecimal() and len(number) < 5 and int(number)):
        raise Refusal(f"'{typed}' is not a number of minutes.")
    return int(number) if typed else usual


def require_hidden(game: Game) -> None:
    if game.model.is_found:
        raise Refusal("Not while you are Found. Flee, hide or fight.")
