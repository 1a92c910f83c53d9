"""Where a game's save and journal go. Nothing of the player's is ever written over."""

import os
import re
from collections.abc import Callable
from contextlib import ExitStack
from itertools import chain, islice
from pathlib import Path
from secrets import token_hex

from sim import disk
from sim.errors import FootpadError, cannot_write
from sim.solo.history import History
from sim.solo.journal import is_unedited, journal_text
from sim.solo.saves import SUFFIX, Save, read_save

FOLDER = Path("games")
_WINDOWS_DEVICES = re.compile(r"con|prn|aux|nul|(com|lpt)[0-9¹²³]")  # whatever suffix follows


def free_name(title: str, folder: Path = FOLDER) -> Path:
    """Gives a name that neither a save nor a journal has."""
    stem = "-".join(re.findall(r"\w+", title.casefold().replace("'", "")))[:50] or "game"
    if _WINDOWS_DEVICES.fullmatch(stem):
        stem += "-game"
    taken = {file.stem.casefold() for file in folder.glob("*")}
    names = disk.numbered_names(folder / (stem + SUFFIX))
    return next(file for file in names if file.stem not in taken)


def saves_in(folder: Path) -> list[Path]:
    """Lists the saved games, latest first."""
    saves = (file for file in folder.glob(f"*{SUFFIX}") if file.is_file())
    return sorted(saves, key=lambda file: file.stat().st_mtime_ns, reverse=True)


def latest_save() -> Path:
    if not (saves := saves_in(FOLDER)):
        raise FootpadError(f"There is no game in {FOLDER}. Name one: footpad play --resume FILE")
    return saves[0]


def journal_beside(file: Path) -> Path:
    return file.with_name(f"{file.name}.md" if file.suffix == ".md" else f"{file.stem}.md")


def may_rewrite(journal: Path, history: History) -> bool:
    try:
        return is_unedited(journal.read_text(encoding="utf-8"), history)
    except (OSError, ValueError):
        return not os.path.lexists(journal)  # where nothing can be, writing will say why


class SaveFiles(ExitStack):
    """One game's save, if it has one, and its journal. The save is locked until this is closed.

    `tell` is given a sentence when the game has to go on in another file.
    """

    save: Save
    file: Path | None
    journal: Path

    def __init__(self, tell: Callable[[str], None]) -> None:
        super().__init__()
        self._tell = tell

    def begin(self, save: Save, file: Path | None, journal: Path) -> None:
        self.save, self.file = save, file
        self.journal = self._first_journal = journal
        if file:
            self._lock(file)
            if file.exists():  # another window took the name while this dungeon was being built
                raise FootpadError(f"{file}: It is there already. Give another name with --save.")
            self._adopt(file)

    def resume(self, file: Path, journal: Path) -> None:
        if file.is_file():  # if not, reading it will say why
            self._lock(file)
        self.save = read_save(file)
        self.journal = self._first_journal = journal
        self._adopt(file)

    def write(self) -> None:
        if self.file:
            self._write_save(self.file)
        self._write_journal()

    def _write_journal(self) -> None:
        """Writes the journal. One that the player has edited or has open is left for a new one."""
        history, first = self.save.history, self._first_journal
        others = islice(disk.numbered_names(first.with_stem(f"{first.stem}-journal")), 1, None)
        ours = next(it for it in chain([self.journal], others) if may_rewrite(it, history))
        try:
            self.journal = disk.replace_or_divert(ours, journal_text(history))
        except OSError as error:
            raise cannot_write(ours, error, "--journal") from None

    def _write_save(self, file: Path) -> None:
        try:
            written = disk.replace_or_divert(file, self.save.text())
        except OSError as error:
            raise cannot_write(file, error, "--save") from None
        if written != file:
            self._tell(f"{file} is open in another program, so the game goes on in {written}.")
            self._lock(written)
            self._adopt(written)
            if self._first_journal == journal_beside(file):
                self.journal = self._first_journal = journal_beside(written)
            self._write_save(written)

    def _lock(self, file: Path) -> None:
        try:
            self.enter_context(disk.lock_beside(file))
        except disk.InUse as error:
            advice = "This game is open in another window. Quit it there first."
            if (marker := disk.marker_of(error.args[0])).exists():
                advice += f" If it crashed on another computer, delete {marker}."
            raise FootpadError(f"{file}: {advice}") from None
        except OSError as error:
            raise cannot_write(file, error, "--save") from None

    def _adopt(self, file: Path) -> None:
        """Takes a file as the save.

        A copy is another game, with no right to the first's journal.
        """
        history = self.save.history
        if history.saved_as != file.name:
            history.saved_as, history.token = file.name, token_hex()
        self.file = file
