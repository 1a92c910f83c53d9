"""A game as release 0.2.0 saves it. Later releases have to go on from it, so it is never remade."""

from pathlib import Path

from sim.solo.journal import journal_text
from sim.solo.saves import read_save
from tests.solo.table import Table, lucky

SAVE = Path(__file__).with_name("games") / "version_2" / "heist.footpad"


def opened():
    save = read_save(SAVE)
    return Table(save.scenario, dice=lucky(), history=save.history)


def test_it_goes_on_from_the_same_minute_places_and_journal():
    table = opened()
    run, areas = table.run, table.game.scenario.plan.areas
    assert run.minute == 10
    assert {figure.name: figure.area for figure in [*run.party.members, *run.sentries]} == {
        "Wren": "vault",
        "Aldo": "vault",
        "gaoler": "vault",
        "porter": "hall",
        "relief": "yard to hall",
    }
    assert (run.floor.keys_held, [*run.snapshot()["bells"].values()]) == ([0], ["disabled"])
    assert [it.name for number, it in enumerate(areas) if run.floor.is_doused(number)] == ["hall"]
    assert table.game.knowledge.studied == {"gaoler"}
    assert "You see the gaoler 10 ft west, inattentive." in table.text
    assert "the porter that way" in table.text
    assert journal_text(table.game.history) == SAVE.with_suffix(".md").read_text(encoding="utf-8")


def test_it_can_be_undone_to_its_start_or_played_to_its_end():
    undone, finished = opened(), opened()
    undone.play(*["undo"] * 30)
    assert (undone.minute, undone.run.floor.keys_held) == (0, [])
    assert "Outcome: unseen" in finished.finish()
