"""`footpad referee` runs a game at the table, in the browser."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from sim.cli import options
from sim.cli.commands.board import serve_board
from sim.cli.terminal import note
from sim.errors import FootpadError
from sim.phrases import quoted

if TYPE_CHECKING:
    from sim.board.referee.open_games import OpenGame, RefereedGames

_WHAT = (
    "A scenario file, a map file, or the name of a bundled scenario. With --resume, it is a saved"
    " game."
)


def referee(
    scenario: Annotated[str | None, Argument(metavar="SCENARIO", help=_WHAT)] = None,
    overrides: options.Overrides = None,
    seed: Annotated[
        int | None,
        Option(metavar="N", help="The same seed gives the same dice.  [default: random]"),
    ] = None,
    resume: Annotated[
        bool,
        Option(
            "--resume", help="Go on with the saved game that you name, or else with the latest."
        ),
    ] = False,
    port: options.Port = None,
    no_open: options.NoOpen = False,
) -> None:
    """Run the guards at your table, with the odds as they stand.

    Example: footpad referee keep
    """
    if resume and (overrides or seed is not None):
        raise FootpadError("A saved game goes on as it began. Leave out --set and --seed.")
    if not (resume or scenario):
        raise FootpadError("Name a scenario, as in footpad referee keep, or add --resume.")
    opened: list[OpenGame] = []

    def first_page(_: object, games: RefereedGames) -> str:
        if resume:
            name = games.resume(Path(scenario) if scenario else _latest(games))
        else:
            name = _begin(games, scenario or "", overrides or [], seed)
        opened.append(games.get(name))
        return f"referee?game={name}"

    serve_board(first_page, port, no_open)
    game, files = opened[0].game, opened[0].files
    if not game.is_over:
        note(f"Saved. To go on: footpad referee --resume {quoted(str(files.file))}")
    note(f"Journal: {files.journal}")


def _latest(games: RefereedGames) -> Path:
    from sim.board.referee.open_games import REFEREED

    if not (files := games.saves()):
        raise FootpadError(f"There is no game in {REFEREED}. Name one after --resume.")
    return files[0]


def _begin(games: RefereedGames, name: str, overrides: list[str], seed: int | None) -> str:
    from sim.board.snapshot import Snapshot
    from sim.scenario.loading import load
    from sim.solo.saves import SUFFIX

    if name.endswith(SUFFIX):
        raise FootpadError(f"{name}: This is a saved game. Add --resume to go on with it.")
    scenario, here = load(name, overrides), Path.cwd()
    return games.begin(scenario, Snapshot.of(scenario.document(here), here), seed)
