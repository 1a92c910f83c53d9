"""The games that are open in the browser, each with the same save that the terminal would use."""

import threading
from collections.abc import Callable
from pathlib import Path

from sim.board.held_games import HeldGames
from sim.errors import FootpadError
from sim.scenario.scenario import Scenario
from sim.solo.history import History, fresh_seed
from sim.solo.saves import Save
from sim.solo.saves.files import FOLDER, SaveFiles
from sim.solo.session import Session, View

ScenarioMaker = Callable[[int], Scenario]  # from a seed


class OpenGame:
    """One game, until the player stops. Its `lock` is held while it is used."""

    def __init__(self, session: Session, files: SaveFiles, another: ScenarioMaker) -> None:
        self.session, self.files, self.another = session, files, another
        self.lock, self.has_stopped = threading.Lock(), False

    def apply(self, typed: str) -> View:
        if self.has_stopped:
            raise FootpadError("You have stopped this game. It is saved.")
        view = self.session.apply(typed)
        self.files.write()
        if view.request == "quit":
            self.has_stopped = True
            self.files.close()  # so that it can be taken up elsewhere
        return view


class OpenGames(HeldGames[OpenGame]):
    def __init__(self, tell: Callable[[str], None], folder: Path = FOLDER) -> None:
        super().__init__(tell, folder)

    def add(self, session: Session, files: SaveFiles, another: ScenarioMaker) -> str:
        """Returns the name by which the page asks for it."""
        return self._hold(OpenGame(session, files, another))

    def begin(self, make: ScenarioMaker, own_dice: bool = False) -> str:
        seed = fresh_seed()
        scenario = make(seed)
        history = History(scenario.name, seed, own_dice=own_dice)
        session = Session(scenario, history)
        return self.add(session, self._new_save(Save(scenario, history)), make)

    def resume(self, file: Path) -> str:
        """Takes up a saved game as it now is, unless it is still open here."""
        with self._opening:
            same = {name: it for name, it in self.games.items() if it.files.file == file}
            for name, open_game in same.items():
                if not open_game.has_stopped:
                    return name
            stopped = next(iter(same.values()), None)
            with self._old_save(file, stopped.files.journal if stopped else None) as files:
                scenario = files.save.scenario
                session = Session(scenario, files.save.history)
            return self.add(session, files, stopped.another if stopped else lambda _: scenario)
