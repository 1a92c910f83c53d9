"""`footpad play` starts or resumes a solo game."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from sim.cli import options
from sim.cli.commands.board import serve
from sim.cli.commands.generate import chance_of_clean
from sim.cli.game_console import GameConsole
from sim.cli.new_files import refuse_existing
from sim.cli.terminal import note, note_compiling, say_whole
from sim.errors import FootpadError
from sim.phrases import percent, quoted, set_arguments

if TYPE_CHECKING:
    from sim.scenario.scenario import Scenario
    from sim.solo.saves.files import SaveFiles
    from sim.solo.session import Session

_WHAT = (
    "A scenario file, a map file, or the name of a bundled scenario. With --resume, it is a saved"
    " game.  [default: a new dungeon]"
)


def play(
    scenario: Annotated[str | None, Argument(metavar="SCENARIO", help=_WHAT)] = None,
    overrides: options.Overrides = None,
    difficulty: Annotated[
        float | None,
        Option(
            metavar="40%|easy|normal|hard",
            parser=chance_of_clean,
            help="The chance of going unseen in a new dungeon. Easy is 75%, normal is 50% and hard"
            " is 25%.  [default: normal]",
        ),
    ] = None,
    theme: Annotated[
        str | None,
        Option(
            metavar="NAME",
            help="The kind of new dungeon: keep, crypt, manor, mine, cove or camp.  [default: any]",
        ),
    ] = None,
    seed: Annotated[
        int | None,
        Option(metavar="N", help="The same seed gives the same game.  [default: random]"),
    ] = None,
    save: Annotated[
        Path | None,
        Option(
            metavar="FILE",
            help="The file to save the game in.  [default: a new one in the folder games]",
        ),
    ] = None,
    resume: Annotated[
        bool,
        Option(
            "--resume", help="Go on with the saved game that you name, or else with the latest."
        ),
    ] = False,
    own_dice: Annotated[
        bool | None,
        Option("--own-dice/--no-own-dice", help="Roll real dice, and type in what they show."),
    ] = None,
    journal: Annotated[
        Path | None,
        Option(
            metavar="FILE",
            help="The file to write the game's story in.  [default: beside the saved game]",
        ),
    ] = None,
    journal_dice: Annotated[
        bool, Option("--journal-dice", help="Show your dice in the journal.")
    ] = False,
    auto: Annotated[
        bool, Option("--auto", help="Let the party play itself, and write its journal.")
    ] = False,
    board: Annotated[bool, Option("--board", help="Play on the board, in the browser.")] = False,
    port: options.Port = None,
    no_open: options.NoOpen = False,
) -> None:
    """Sneak through a dungeon yourself, past hidden sentries.

    Example: footpad play --difficulty easy --theme crypt
    """
    from sim.solo.saves.files import SaveFiles
    from sim.solo.session import Session

    if resume and (overrides or seed is not None or auto):
        raise FootpadError("A saved game goes on as it began. Leave out --set, --seed and --auto.")
    if (resume or scenario) and (theme or difficulty is not None):
        raise FootpadError("--theme and --difficulty are for a new dungeon, so name no other.")
    if auto and (own_dice or save or board):
        raise FootpadError("--auto has no player. Leave out --own-dice, --save and --board.")
    make = partial(_scenario, None if resume else scenario, overrides or [], difficulty, theme)
    with SaveFiles(tell=note) as files:
        if resume:
            _resume(files, save or (Path(scenario) if scenario else None), journal)
        else:
            _begin(files, make, seed, save, journal, auto)
        history = files.save.history
        history.own_dice = history.own_dice if own_dice is None else own_dice
        history.journal_dice |= journal_dice
        _make_plan(files.save.scenario, waits=auto)
        session = Session(files.save.scenario, history, commanded=not auto)
        if auto:
            session.play_alone()
        files.write()
        if auto:
            say_whole(files.journal.read_text(encoding="utf-8").rpartition("\n\n<!--")[0])
        elif board:
            session, files = _play_on_board(session, files, make, port or 0, no_open)
        else:
            GameConsole().play(session, files.write)
    if not session.is_over:
        note(f"Saved. To go on: footpad play --resume {quoted(str(files.file))}")
    note(f"Journal: {files.journal}")


def _make_plan(scenario: Scenario, waits: bool) -> None:
    """Finds the best plan, which may need a compilation. A player wants it only for the debrief."""
    from sim.ctrl_c import in_background
    from sim.planning.choice import planned_arrays

    if waits:
        planned_arrays(scenario, note_compiling)
    else:
        in_background(partial(planned_arrays, scenario))


def _scenario(
    name: str | None, overrides: list[str], difficulty: float | None, theme: str | None, seed: int
) -> Scenario:
    from sim.scenario.loading import load, loads
    from sim.solo.saves import SUFFIX

    if name and name.endswith(SUFFIX):
        raise FootpadError(f"{name}: This is a saved game. Add --resume to go on with it.")
    if name:
        return load(name, overrides)
    from sim.generate import DIFFICULTIES
    from sim.solo.new_dungeon import new_dungeon

    note("Building a dungeon, which you will not be shown...")
    aim = DIFFICULTIES["normal"] if difficulty is None else difficulty
    made = new_dungeon(seed, aim, theme, note_compiling, overrides=overrides)
    chance = f"a chance of very roughly {percent(made.chance, 0)} to go unseen"
    note(
        f"Before {set_arguments(made.other_overrides)}, a careful player had {chance}."
        if made.other_overrides
        else f"With care, you have {chance}."
    )
    return loads(made.text, made.other_overrides)


def _begin(
    files: SaveFiles,
    make: Callable[[int], Scenario],
    seed: int | None,
    file: Path | None,
    journal: Path | None,
    auto: bool,
) -> None:
    from sim.solo.history import History, fresh_seed
    from sim.solo.saves import Save
    from sim.solo.saves.files import free_name, journal_beside

    refuse_existing(file, "Add --resume to go on with it, or give another name with --save.")
    refuse_existing(journal, "Give another name with --journal.")
    if file and journal and file.resolve() == journal.resolve():
        raise FootpadError(f"{file}: The save and the journal need a file each.")
    seed = fresh_seed() if seed is None else seed
    scenario = make(seed)
    file = file or free_name(scenario.name)
    save = Save(scenario, History(scenario.name, seed))
    files.begin(save, None if auto else file, journal or journal_beside(file))


def _resume(files: SaveFiles, file: Path | None, journal: Path | None) -> None:
    from sim.solo.saves.files import journal_beside, latest_save, may_rewrite

    file = file or latest_save()
    files.resume(file, journal or journal_beside(file))
    if journal and not may_rewrite(journal, files.save.history):
        refuse_existing(journal, "Give another name with --journal.")


def _play_on_board(
    session: Session, files: SaveFiles, make: Callable[[int], Scenario], port: int, no_open: bool
) -> tuple[Session, SaveFiles]:
    """Serves the game but not the editor, which would show the map. Gives the last one played."""
    from sim.board.play.endpoints import game_routes, opening_at
    from sim.board.play.open_games import OpenGames
    from sim.board.web.server import LocalServer

    with OpenGames(tell=note) as room:
        opening = opening_at(room.add(session, files, make))
        serve(LocalServer([opening, *game_routes(room)], port), no_open)
    *_, last = room.games.values()
    return last.session, last.files
