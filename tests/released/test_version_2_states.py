"""Games saved by release 0.2.0 open with the state that they had, and go on as they did."""

import json
from pathlib import Path

import pytest

from sim.solo import destinations
from sim.solo.journal import journal_text
from sim.solo.saves import read_save
from sim.solo.session import Session
from tests.released.game_state import SENTRY, SNEAKER, outline_of, state_of, still_kept
from tests.solo.simple_player import SimplePlayer
from tests.solo.table import Table, rolling

SAVES = sorted((Path(__file__).with_name("games") / "version_2").glob("*.footpad"))
each_save = pytest.mark.parametrize("file", SAVES, ids=lambda file: file.stem)


def opened(file):
    save = read_save(file)
    return Table(save.scenario, dice=rolling(), history=save.history)


def opened_without_dice(file):
    save = read_save(file)
    save.history.own_dice = False
    return Session(save.scenario, save.history)


def recorded(file):
    return json.loads(file.with_suffix(".json").read_bytes())


@each_save
def test_it_opens_with_its_whole_state_and_journal(file):
    game = opened(file).game
    assert state_of(game) == still_kept(recorded(file)["state"])
    assert journal_text(game.history) == file.with_suffix(".md").read_text(encoding="utf-8")


@each_save
def test_nothing_is_lost_when_it_is_saved_again(file, tmp_path):
    (again := tmp_path / file.name).write_text(read_save(file).text(), encoding="utf-8")
    assert state_of(opened(again).game) == still_kept(recorded(file)["state"])


@each_save
def test_it_goes_on_as_it_did_until_someone_is_found(file, monkeypatch):
    """What follows a finding was ruled otherwise in 0.2.0. Its `explore` took the nearest way."""
    monkeypatch.setattr(destinations, "_steps_by", lambda game, way: game.viewpoint.bars(way.door))
    table = opened(file)
    for step in recorded(file)["then"]:
        was_found = table.party.is_found
        table.play(step["command"].replace("explore", "sneak on"))
        if was_found or table.party.is_found:
            break
        assert outline_of(table.game) == step["outline"], step["command"]
    assert table.game.is_over or recorded(file)["then"]


@each_save
def test_it_can_be_played_to_an_end(file):
    assert SimplePlayer(opened_without_dice(file)).play() != "unfinished"


@pytest.mark.parametrize(("figures", "fields"), [("sneakers", SNEAKER), ("sentries", SENTRY)])
def test_no_field_has_the_same_value_in_every_save(figures, fields):
    """A reader that dropped such a field, and gave it a default, would pass the other tests."""
    states = [it for file in SAVES for it in recorded(file)["state"][figures].values()]
    assert [name for name in fields if len({state[name] for state in states}) < 2] == []
