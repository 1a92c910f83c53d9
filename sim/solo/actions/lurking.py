"""Keeping still: to hide, to wait, to listen and to watch."""

from sim.phrases import counted, listed
from sim.rules.tasks import Order
from sim.run import Orders, SentryView
from sim.scenario.vocabulary import fold
from sim.solo.actions.thieving import stash
from sim.solo.actions.walking import PATIENCE, approach, sneak
from sim.solo.destinations import guard_called, minutes_in, way_called
from sim.solo.game import Game
from sim.solo.intent import Intent, Intents
from sim.solo.naming import guards_text


def _is_anyone_coming(game: Game) -> bool:
    return any(guard.is_closing_in for guard in game.viewpoint.sensed)


def hide(game: Game, where: str) -> Intents:
    if fold(where).removeprefix("the ") == "body":
        yield from stash(game, "")
        return
    if where:
        yield from sneak(game, where)
    if not game.party.is_found:
        yield Intent(deed="You shrink into the shadows and keep still.")
        return
    for _ in range(PATIENCE):
        yield Intent(deed="You go to ground, and try to hide.")
        if _is_anyone_coming(game):
            return


def wait(game: Game, minutes: str) -> Intents:
    for _ in range(minutes_in(minutes, PATIENCE)):
        yield Intent(deed="You wait.", waits=not minutes)
        if _is_anyone_coming(game) and not minutes:
            return


def listen(game: Game, typed: str) -> Intents:
    """Listens here, or at the end of a way. An eavesdropper goes on while there is more."""
    minutes = typed if "min" in typed else ""
    if not minutes and (way := way_called(game, fold(typed).removeprefix("at "))):
        yield from approach(game, game.viewpoint.followed(way).path[:-1], "listen", scouting=True)
    for _ in range(minutes_in(minutes, game.scenario.minutes)):
        heard = game.party.keenest.progress
        yield Intent(deed="You hold your breath and listen.", listens=True)
        if not minutes and game.party.keenest.progress <= heard:
            return


def watch(game: Game, who: str) -> Intents:
    game.require_hidden()
    guard = guard_called(game, who)
    deed = f"You watch {guards_text(guard)}. {_habits(game, guard)}"
    yield Intent(Orders(Order.WATCH, target=guard.number), deed)


def _habits(game: Game, guard: SentryView) -> str:
    if guard.round_length > 1:
        minutes = counted(-(-guard.round_length // guard.stride), "minute")
        habit = f"walk a round of about {minutes}"
    else:
        habit = "would not leave that post for anything" if guard.holds_post else "keep to a post"
    senses = {
        "see in the dark": guard.sheet.observer.darkvision,
        "hunt by scent": guard.sheet.observer.scent,
        "are blind": guard.sheet.observer.blind,
        "are deaf": guard.sheet.observer.deaf,
    }
    notable = [sense for sense, has in senses.items() if has]
    if sharpness := game.scenario.system.sharpness:
        notable.insert(0, f"have {sharpness.text(guard.vigilance)}")
    return f"They {listed([habit, *notable])}."
