import re

import pytest

from sim.solo.own_dice import read_dice
from tests.solo.table import GHOST, Table, house, lucky, rolling


@pytest.mark.parametrize(
    ("typed", "count", "sides", "total"),
    [("7", 2, 6, 7), ("3 4", 2, 6, 7), ("3 + 4", 2, 6, 7), ("12", 2, 6, 12), ("00", 1, 100, 100),
     ("01", 1, 100, 1), ("100", 1, 100, 100), ("3 and 4", 2, 6, 7), ("3, And 4", 2, 6, 7),
     ("3 & 4", 2, 6, 7), ("3 plus 4", 2, 6, 7)],
)  # fmt: skip
def test_dice_as_people_type_them(typed, count, sides, total):
    faces = read_dice(typed, count, sides)
    assert (sum(faces), len(faces)) == (total, count)
    assert all(1 <= face <= sides for face in faces)


@pytest.mark.parametrize("typed", ["1", "13", "7 1", "1 2 3", "00", "-3", "3.5", "six", "3 and"])
def test_an_impossible_roll_is_asked_again(typed):
    answers = iter([typed, "7", ""])
    table = Table(house(), dice=lambda _: next(answers))
    table.play("hide")
    assert table.prompts[:2] == ["Minute 1, Sneak (2d6, high is good)"] * 2


def test_enter_rolls_the_dice_that_the_game_would_have():
    tables = [Table(house(sentries={"porter": {"at": "hall"}}), 5, it) for it in (None, rolling())]
    for table in tables:
        table.play("1", "1", "explore", "explore")
    stories = [[it for it in one.game.history.entries if it.kind != "dice"] for one in tables]
    assert stories[0] == stories[1]
    assert tables[0].run.snapshot() == tables[1].run.snapshot()


def picking(sentries):
    wren = {"Wren": GHOST | {"pick_locks": "1%"}}
    scenario = house("corridors.1.door=locked", start="hall", sneakers=wren, sentries=sentries)
    table = Table(scenario, dice=rolling(Sneak="12", Stealth="01", Pick="50"))
    table.go_to("hall to vault", "sneak 1" if "locked" in table.turn.ways[0].text else "sneak 2")
    table.prompts.clear()
    began = table.minute
    table.play("pick")
    assert table.minute == began + 10
    return sum("Pick locks" in prompt for prompt in table.prompts), len(table.prompts)


def test_a_lock_in_an_empty_corridor_is_rolled_for_once():
    assert picking({}) == (1, 3)


def test_every_minute_is_rolled_for_while_a_guard_is_sensed():
    assert picking({"porter": {"at": "hall", "vigilance": 0}}) == (10, 30)


@pytest.mark.parametrize(("roll", "opens"), [("25", True), ("26", False)])
def test_the_players_die_decides_the_lock(roll, opens):
    scenario = house("corridors.1.door=locked", start="vault 3,2", goal="hall", minutes=2)
    table = Table(scenario, dice=rolling(Pick=roll))
    assert ("clicks open" in table.play("pick")) == opens


def test_a_bad_roll_cannot_be_taken_back_by_stopping():
    table = Table(house(), dice=rolling(Sneak="2", Stealth="stop"))
    assert "too late to draw back" in table.play("1")
    assert table.minute == 1


def test_the_game_says_when_a_roll_of_its_own_mattered():
    relief = {"relief": {"at": "hall 1,1", "vigilance": 99, "on_duty": {"from": 3}}}
    table = Table(house(start="hall", sentries=relief, light="bright"), dice=lucky())
    text = table.play("wait 5")
    assert [it for it in table.prompts if "Stealth" in it] == [
        "Minute 1, Stealth (d100, low is good)"
    ]
    assert re.search(r"Found!.*\nFootpad rolls for you: Sneak \d+ .*, Stealth \d+", text)


def test_a_roll_is_asked_for_with_the_game_as_it_stands_and_told_with_what_it_did():
    table = Table(house(sentries={"porter": {"at": "hall 1,1"}}, start="hall"), dice=lucky())
    text = table.play("wait 2")
    assert [view.turn.minute for view in table.views if view.die_wanted and view.turn] == [1]
    assert text.count("Sneak 12 (bonus now +6), Stealth 1. Nobody stirs.") == 2


def test_a_command_can_be_stopped_at_a_roll():
    table = Table(house(), dice=lambda _: "stop")
    table.play("1")
    assert (table.minute, len(table.prompts)) == (0, 1)


@pytest.mark.parametrize(
    ("command", "rollers"), [("search 1", {"Bran"}), ("backstab", {"Ash", "Bran"})]
)
def test_a_party_that_rolls_as_its_worst_rolls_each_for_itself_in_an_attack(command, rollers):
    scenario = house(
        rules="d100", group_rolls="worst", start="hall",
        sneakers={"Ash": GHOST, "Bran": {"class": "fighter"}}, sentries={"porter": "hall 1,1"},
    )  # fmt: skip
    table = Table(scenario, dice=lucky())
    table.play(command)
    assert set(re.findall(r"(\w+)'s Stealth", " ".join(table.prompts))) == rollers
