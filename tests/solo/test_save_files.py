"""Two windows, backups and other programs: no minute and no note is lost."""

import shutil
from pathlib import Path

import pytest

from sim.errors import FootpadError
from sim.solo.saves import read_save
from sim.solo.saves.files import SaveFiles, free_name
from tests.solo.table import GHOST, house


@pytest.fixture(autouse=True)
def saved_game(play):
    Path("house.yaml").write_bytes(house(sneakers={"Wren": GHOST}).source.text)
    play("house.yaml", "--save", "g.footpad", typed="note first\n")


def notes_in(name):
    return [entry.text for entry in read_save(Path(name)).history.entries if entry.kind == "note"]


def test_a_game_opens_in_one_window_at_a_time(play):
    with SaveFiles(print) as first_window:
        first_window.resume(Path("g.footpad"), Path("g.md"))
        second = play("--resume", "g.footpad", typed="note second\n")
        (marker := Path(".g.footpad.lock-held")).touch()  # as on a drive that has no locks
        assert marker.name in play("--resume", "g.footpad").err
        marker.unlink()
    assert (second.status, "open in another window" in second.err) == (2, True)
    assert "delete" not in second.err
    assert play("--resume", "g.footpad", typed="note third\n").status == 0
    assert notes_in("g.footpad") == ["first", "third"]
    assert {file.name for file in Path().iterdir()} == {"g.footpad", "g.md", "house.yaml"}


def test_a_new_game_never_takes_a_name_that_was_used_while_it_was_being_built():
    with SaveFiles(print) as late, pytest.raises(FootpadError, match="there already"):
        late.begin(read_save(Path("g.footpad")), Path("g.footpad"), Path("g.md"))


def test_a_backup_has_a_journal_of_its_own(play):
    shutil.copy("g.footpad", "g.bak")
    play("--resume", "g.footpad", typed="note live\n")
    live = Path("g.md").read_bytes()
    for _ in range(2):
        assert "Journal: g-journal-2.md" in play("--resume", "g.bak", typed="note copy\n").err
    assert Path("g.md").read_bytes() == live
    assert "Journal: g.md" in play("--resume", "g.footpad").err


def test_a_game_goes_on_under_another_name_while_its_save_is_held_open(play, hold_open):
    hold_open("g.footpad")
    done = play("--resume", "g.footpad", typed="note second\nnote third\n")
    assert done.err.count("open in another program") == 1
    assert "footpad play --resume g-2.footpad" in done.err
    assert notes_in("g-2.footpad") == ["first", "second", "third"]
    assert "Journal: g-2.md" in play("--resume", "g-2.footpad").err


def test_the_story_goes_on_under_another_name_while_the_journal_is_held_open(play, hold_open):
    hold_open("g.md")
    assert "Journal: g-2.md" in play("--resume", "g.footpad", typed="note second\nhide\n").err
    assert "second" in Path("g-2.md").read_text(encoding="utf-8")
    assert len(list(Path().glob("*.md"))) == 2


@pytest.mark.parametrize("title", ["Con", "AUX", "nul.", "Com1", "LPT²"])
def test_a_game_is_never_named_as_a_windows_device(title):
    assert free_name(title).stem.endswith("-game")
