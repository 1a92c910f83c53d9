"""The games that are being refereed. Each is saved after every change."""

import threading
from collections.abc import Callable
from datetime import datetime
from pathlib import Path

from sim.board.held_games import HeldGames
from sim.board.pictures import placed_picture
from sim.board.snapshot import Snapshot
from sim.board.web.models import Model
from sim.errors import FootpadError, printable
from sim.referee.commands import Command
from sim.referee.game import RefereeGame
from sim.referee.notes import Picture
from sim.scenario.scenario import Scenario
from sim.solo.game import Refusal
from sim.solo.history import History, fresh_seed
from sim.solo.saves import Save
from sim.solo.saves.files import FOLDER, SaveFiles

REFEREED = FOLDER / "refereed"  # apart, so that `play --resume` never takes one up


class SavedGame(Model):
    name: str  # of its file
    title: str
    note: str


class OpenGame:
    """One game. Its `lock` is held while it is used."""

    def __init__(self, game: RefereeGame, files: SaveFiles) -> None:
        self.game, self.files, self.lock = game, files, threading.Lock()
        self.revision = 0  # counts its changes

    def apply(self, command: Command, revision: int) -> None:
        if revision != self.revision:
            raise FootpadError("The game had moved on in another window, so that was not done.")
        try:
            self.game.apply(command)
        except Refusal as refusal:
            raise FootpadError(str(refusal)) from None
        self.revision += 1
        self.save()

    def save(self) -> None:
        if self.files.save.scenario is not self.game.scenario:
            self.files.save = Save(self.game.scenario, self.game.history)
        self.files.write()


class RefereedGames(HeldGames[OpenGame]):
    def __init__(self, tell: Callable[[str], None], folder: Path = REFEREED) -> None:
        super().__init__(tell, folder)

    def begin(self, scenario: Scenario, drawn: Snapshot, seed: int | None = None) -> str:
        """Begins a game over the pictures of `drawn`. Gives the name that a page knows it by."""
        history = History(scenario.name, fresh_seed() if seed is None else seed)
        game = RefereeGame(scenario, history)
        game.notes.pictures = _pictures(drawn)
        game.keep_notes()
        return self._hold(OpenGame(game, self._new_save(Save(scenario, history))))

    def resume(self, file: Path) -> str:
        with self._opening:
            for name, it in self.games.items():
                if it.files.file and it.files.file.resolve() == file.resolve():
                    return name
            with self._old_save(file) as files:
                game = _refereed(files.save, file)
                files.write()
            return self._hold(OpenGame(game, files))

    def saved(self) -> list[SavedGame]:
        return [_listed(file) for file in self.saves() if printable(file.name) == file.name]

    def saved_as(self, name: str) -> Path:
        for file in self.saves():
            if file.name == name:
                return file
        raise FootpadError("That saved game is no longer there.")


def _refereed(save: Save, file: Path) -> RefereeGame:
    if save.history.referee is None:
        raise FootpadError(f"{file}: This is a solo game. Use footpad play --resume.")
    try:
        return RefereeGame(save.scenario, save.history)
    except (LookupError, ValueError):
        raise FootpadError(f"{file}: This saved game is damaged, and cannot be read.") from None


def _listed(file: Path) -> SavedGame:
    changed = datetime.fromtimestamp(file.stat().st_mtime)
    note = f"Last played {changed.day} {changed:%b %Y at %H:%M}"
    return SavedGame(name=file.name, title=file.stem, note=note)


def _pictures(drawn: Snapshot) -> dict[int, Picture]:
    placed = {level: placed_picture(drawn, level) for level in range(len(drawn.levels))}
    return {
        level: Picture(
            file=str(it.file.resolve()),
            size=it.size,
            square=it.square,
            origin=it.origin,
            is_maps_own=it.is_maps_own,
        )
        for level, it in placed.items()
        if it and it.fitted
    }
