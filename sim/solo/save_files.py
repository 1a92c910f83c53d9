"""Where a game's save and journal go. Nothing of the player's is ever written over."""

import re
from itertools import count
from pathlib import Path

from sim.errors import FootpadError
from sim.solo.journal import journal_text, may_rewrite
from sim.solo.saves import SUFFIX, Save, replace_file, write_save

FOLDER = Path("games")


def free_name(title: str) -> Path:
    """One that neither a save nor a journal has."""
    stem = "-".join(re.findall(r"\w+", title.casefold().replace("'", "")))[:50] or "game"
    names = (stem if number == 1 else f"{stem}-{number}" for number in count(1))
    taken = {file.stem for file in FOLDER.glob(f"{stem}*")}
    return FOLDER / (next(name for name in names if name not in taken) + SUFFIX)


def latest_save() -> Path:
    saves = list(FOLDER.glob(f"*{SUFFIX}"))
    if not saves:
        raise FootpadError(f"There is no game in {FOLDER}. Name one: footpad play --resume FILE")
    return max(saves, key=lambda file: file.stat().st_mtime_ns)


class SaveFiles:
    """Writes the save, if there is one, and the journal."""

    def __init__(self, save: Save, file: Path | None, journal: Path) -> None:
        self.save, self.file, self.journal = save, file, journal

    def keep(self) -> None:
        if self.file:
            write_save(self.file, self.save)
        self.write_journal()

    def write_journal(self) -> None:
        """A journal that the player has edited is theirs, and the story goes on in a new one."""
        first = self.journal
        for number in count(2):
            if may_rewrite(self.journal, self.save.history):
                break
            self.journal = first.with_stem(f"{first.stem}-journal-{number}")
        replace_file(self.journal, journal_text(self.save.history), "--journal")
