"""`footpad play`"""

from __future__ import annotations

import secrets
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from sim.cli import options
from sim.cli.game_console import GameConsole
from sim.cli.new_files import refuse_existing
from sim.cli.terminal import note, note_compiling, say_whole
from sim.errors import FootpadError
from sim.phrases import quoted

if TYPE_CHECKING:
    from sim.scenario.scenario import Scenario
    from sim.solo.game import Game
    from sim.solo.save_files import SaveFiles

_WHAT = "A scenario, a map or a bundled name; with --resume, a save.  [default: a new dungeon]"


def play(
    scenario: Annotated[str | None, Argument(metavar="SCENARIO", help=_WHAT)] = None,
    overrides: options.Overrides = None,
    seed: Annotated[
        int | None,
        Option(metavar="N", help="The same seed gives the same game.  [default: random]"),
    ] = None,
    save: Annotated[
        Path | None, Option(metavar="FILE", help="Where to save.  [default: a new file in games]")
    ] = None,
    resume: Annotated[
        bool, Option("--resume", help="Go on with the save named, or else the latest.")
    ] = False,
    own_dice: Annotated[
        bool | None, Option("--own-dice/--no-own-dice", help="Roll your own dice.")
    ] = None,
    journal: Annotated[
        Path | None, Option(metavar="FILE", help="The story, in Markdown.  [default: by the save]")
    ] = None,
    auto: Annotated[bool, Option("--auto", help="Write a whole journal, with no player.")] = False,
) -> None:
    """Sneak through a dungeon yourself, against guards whom you cannot see.

    Example: footpad play
    """
    from sim.solo.save_files import SaveFiles
    from sim.solo.session import Session, play_alone

    if resume and (overrides or seed is not None or auto):
        raise FootpadError("A saved game goes on as it began. Leave out --set, --seed and --auto.")
    if auto and (own_dice or save):
        raise FootpadError("--auto has no player and no save. Leave out --own-dice and --save.")
    with SaveFiles(tell=note) as files:
        if resume:
            game = _resumed(files, save or (Path(scenario) if scenario else None), journal)
        else:
            game = _begun(files, scenario, overrides or [], seed, save, journal, auto)
        game.on_change = files.write
        if auto:
            play_alone(game)
            say_whole(files.journal.read_text(encoding="utf-8").rpartition("\n\n<!--")[0])
        else:
            if own_dice is not None:
                game.history.own_dice = own_dice
            files.write()
            Session(game, GameConsole()).run()
    if not game.is_over:
        note(f"Saved. To go on: footpad play --resume {quoted(str(files.file))}")
    note(f"Journal: {files.journal}")


def _begun(
    files: SaveFiles,
    name: str | None,
    overrides: list[str],
    seed: int | None,
    file: Path | None,
    journal: Path | None,
    auto: bool,
) -> Game:
    from sim.solo.game import Game
    from sim.solo.save_files import free_name, journal_beside
    from sim.solo.saves import SUFFIX, History, Save

    if name and name.endswith(SUFFIX):
        raise FootpadError(f"{name}: This is a saved game. Add --resume to go on with it.")
    refuse_existing(file, "Add --resume to go on with it, or give another name with --save.")
    refuse_existing(journal, "Give another name with --journal.")
    _refuse_one_file(file, journal)
    seed = secrets.randbelow(10**9) if seed is None else seed
    scenario = _scenario(name, overrides, seed)
    save = Save(scenario, History(scenario.name, seed))
    game = Game(scenario, save.history, commanded=not auto)
    file = file or free_name(scenario.name)
    files.begin(save, None if auto else file, journal or journal_beside(file))
    return game


def _scenario(name: str | None, overrides: list[str], seed: int) -> Scenario:
    from sim.scenario.loading import load, loads

    if name:
        return load(name, overrides)
    from sim.generate import generate

    note("Building a dungeon, which you will not be shown...")
    return loads(generate(seed, on_compile=note_compiling).text, overrides)


def _resumed(files: SaveFiles, file: Path | None, journal: Path | None) -> Game:
    from sim.solo.game import Game
    from sim.solo.journal import may_rewrite
    from sim.solo.save_files import journal_beside, latest_save

    file = file or latest_save()
    files.resume(file, journal or journal_beside(file))
    if journal and not may_rewrite(journal, files.save.history):
        refuse_existing(journal, "Give another name with --journal.")
    return Game(files.save.scenario, files.save.history)


def _refuse_one_file(file: Path | None, journal: Path | None) -> None:
    if file and journal and file.resolve() == journal.resolve():
        raise FootpadError(f"{file}: The save and the journal need a file each.")
