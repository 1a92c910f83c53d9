"""Holds the games that are open in the browser, solo or refereed, each with its save locked."""

import secrets
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Generic, TypeVar

from sim.errors import FootpadError
from sim.solo.saves import Save
from sim.solo.saves.files import SaveFiles, free_name, journal_beside, saves_in

Game = TypeVar("Game")


class HeldGames(ExitStack, Generic[Game]):
    """Open games by name. Closing it frees their saves. `tell` speaks in the terminal."""

    def __init__(self, tell: Callable[[str], None], folder: Path) -> None:
        super().__init__()
        self.games: dict[str, Game] = {}
        self._tell, self._folder = tell, folder
        self._opening = threading.RLock()  # so that two pages never take one file

    def get(self, name: str) -> Game:
        if name not in self.games:
            raise FootpadError("That game is no longer open. Go on from its save.")
        return self.games[name]

    def saves(self) -> list[Path]:
        """Lists the saved games, latest first."""
        return saves_in(self._folder)

    def _hold(self, game: Game) -> str:
        """Gives the name by which a page asks for the game."""
        name = secrets.token_hex(6)
        self.games[name] = game
        return name

    def _new_save(self, save: Save) -> SaveFiles:
        """Writes a game under a free name."""
        with self._locking() as files:
            file = free_name(save.scenario.name, self._folder)
            files.begin(save, file, journal_beside(file))
            files.write()
            return files

    @contextmanager
    def _old_save(self, file: Path, journal: Path | None = None) -> Iterator[SaveFiles]:
        """Reads a saved game, which is let go again if the block fails."""
        with self._locking() as files:
            files.resume(file, journal or journal_beside(file))
            yield files

    @contextmanager
    def _locking(self) -> Iterator[SaveFiles]:
        with self._opening, ExitStack() as until_open:
            yield until_open.enter_context(SaveFiles(self._tell))
            self.push(until_open.pop_all())
