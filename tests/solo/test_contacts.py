"""Being Found: the choice, its chances, and the fight."""

import re

import pytest

from sim.solo.saves import Save, read_save
from tests.solo.table import THIEF, Table, blundering, house, rolling

DUELLIST = THIEF | {"hp": 20, "ac": 10, "attack": "+0", "damage": "1d6", "deception": 50}
PORTER = {"at": "hall 1,1", "ac": 11, "hp": 4, "attack": "+30", "damage": "1d1+3"}


def found(surprise="6", seed=1, wren=DUELLIST, **porter):
    """Found in the hall, with nobody surprised but as the die says."""
    for attempt in range(seed, seed + 20):
        scenario = house(
            start="hall", sneakers={"Wren": wren}, sentries={"porter": PORTER | porter}
        )
        table = Table(scenario, attempt, blundering(surprise))
        if "They are surprised" not in (text := table.play("search 1")) and "Both" not in text:
            return table
    raise AssertionError(text)


def chance(table, command):
    text = next(choice.text for choice in table.turn.choices if choice.command == command)
    return int(re.search(r"(\d+)%", text)[1]) / 100


def test_the_chances_are_those_worked_out_by_hand():
    table = found()
    # Win the initiative on a d6, hit AC 11 on a d20, and roll 4 or more on a d6.
    assert chance(table, "silence") == pytest.approx(15 / 36 * 1 / 2 * 1 / 2, abs=0.06)
    assert chance(table, "talk") == pytest.approx(0.5, abs=0.08)  # 50 against 50


def test_no_time_passes_until_the_party_has_chosen():
    table = found()
    assert "Choose: silence, talk, flee, fight or surrender" in table.play("hide", "wait", "peek")
    assert "no way 9" in table.play("9")
    assert table.minute == 1 and not table.run.was_alarm_raised


def test_a_witness_who_is_silenced_raises_no_alarm():
    table = found(seed=5)
    table.dice = rolling(Initiative="6", Attack="20", Damage="6")
    text = table.play("silence")
    assert "You hit the porter, who falls: 6 damage. (Attack 20 against AC 11)" in text
    table.go_to("vault")
    table.play("steal")
    text = table.finish("goal")
    assert "Unseen: no." in text and "No alarm: yes." in text


def test_one_who_is_too_slow_to_silence_runs():
    table = found()
    table.dice = rolling(Initiative="1")
    assert "too quick for you, and shouts the alarm" in table.play("silence")
    assert table.party.pursuers and table.party.lead.hp == 20


@pytest.mark.parametrize(("roll", "is_believed"), [("01", True), ("00", False)])
def test_talk_is_the_players_roll(roll, is_believed):
    table = found()
    table.dice = rolling(Talk=roll)
    assert ("believes you" in table.play("talk")) == is_believed
    assert table.run.was_alarm_raised == table.run.contact.is_open == (not is_believed)


def test_one_who_runs_off_screaming_is_neither_silenced_nor_talked_round():
    table = found(wren=THIEF, harmless=True, attack=None, damage=None)
    assert chance(table, "talk") < 0.25
    assert chance(table, "silence") == pytest.approx(15 / 36, abs=0.08)


def test_there_is_no_talking_to_a_dog():
    table = found(animal=True)
    assert "talk" not in [choice.command for choice in table.turn.choices]
    assert "not going to listen" in table.play("talk")


def test_wounds_last_and_the_player_says_when_to_stop(tmp_path):
    table = found()
    table.dice = rolling(Attack="1")
    assert "hits you for 4, leaving 16 hp" in table.play("fight")
    (file := tmp_path / "g.footpad").write_text(
        Save(table.game.scenario, table.game.history).text()
    )
    save = read_save(file)
    table = Table(save.scenario, dice=rolling(Attack="1"), history=save.history)
    assert "if you run now, the job is off" in table.play("fight on").lower()
    assert (table.party.lead.hp, table.run.contact.is_open) == (8, True)
    table.dice = rolling(Attack="20", Damage="6")
    assert "The fight is yours" in table.play("fight")
    assert re.search(r"Hidden, .*[48] of 20 hp", table.play("hide"))


def test_a_round_can_be_undone_but_not_rolled_again():
    table = found()
    table.dice = rolling(Attack="1")
    table.play("fight", "undo")
    table.dice = rolling(Attack="20")
    assert "You miss the porter" in table.play("fight")


def test_flight_is_offered_only_where_it_can_be_made():
    table = found()
    table.dice = rolling(Stealth="00")
    for _ in range(6):
        is_offered = "flee" in [choice.command for choice in table.turn.choices]
        minute = table.minute
        table.play("flee")
        assert (table.minute > minute) == is_offered
    assert not is_offered


def test_one_on_the_run_can_turn_and_fight():
    table = found(holds_post=True)
    table.dice = rolling(Initiative="1")
    table.play("silence")
    assert "Against you: the porter" in table.play("fight")
    assert table.minute == 2


def test_an_animal_does_not_shout():
    dog = {"mastiff": {"at": "hall 1,1", "animal": True}}
    table = Table(house(start="hall", sentries=dog), dice=blundering("6"))
    assert "The mastiff sets up a din!" in table.play("search 1", "flee")
