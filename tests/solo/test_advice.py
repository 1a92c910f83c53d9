"""Where `explore`, `goal` and `sneak away` lead, and what the turn says of the goal."""

import re

import pytest

from tests.solo.table import GHOST, Table, house, lucky, rolling

STUCK = "corridors.1.door=stuck"


def test_explore_goes_through_empty_rooms_to_the_goal_and_passes_by_a_wrong_turn():
    table = Table(house("corridors.2.door=closed"))
    table.play("explore")
    assert table.party.lead.area == "vault"
    assert "cellar" not in table.text


def test_explore_halts_where_there_is_something_to_decide():
    table = Table(house(STUCK))
    table.play("explore")
    assert table.party.lead.area == "hall" and "stuck door" in str(table.turn.ways)
    assert "heave" not in table.text


@pytest.mark.parametrize("door", ["stuck", "bars"])
def test_goal_tries_the_door_in_the_way_rather_than_go_back_past_a_hazard(door):
    scenario = house(
        f"corridors.1.door={door}", "corridors.2={from: yard, to: cellar, door: closed}",
        hazards={"geese": {"at": "hall", "range": 10}}, sneakers={"Wren": GHOST},
    )  # fmt: skip
    table = Table(scenario, dice=lucky(Force="1"))
    table.go_to("vault", "goal")
    assert "cellar" not in table.text


def test_a_command_that_halts_on_its_way_says_what_is_undone():
    lurker = {"lurker": {"at": "vault 3,2", "vigilance": 0, "deaf": True}}
    far = "corridors.1={from: vault, to: hall, length: 10, door: stuck}"
    scenario = house(far, "rooms.hall.size=120x30", start="hall 12,2", sentries=lurker)
    table = Table(scenario, dice=lucky(Force="1"))
    text = table.play("force")
    assert "have yet to try forcing it" in text and "You heave" not in text
    assert "have yet" not in table.until(lambda text: "You heave" in text, "force")


@pytest.mark.parametrize(
    ("task", "post", "habit"),
    [
        ("take_out", {"at": "vault"}, "be in"),
        ("tail", {"patrol": ["vault", "hall"]}, "pass through"),
    ],
)
def test_a_person_who_is_the_goal_has_a_place_and_a_direction(task, post, habit):
    keys = {"sneakers": {"Wren": GHOST}, "sentries": {"Gorbag": post | {"vigilance": 0}}}
    table = Table(house(goal={task: "Gorbag"}, **keys))
    bearing = re.search(r"\((to the [a-z-]+)\)", Table(house()).turn.task)[1]
    assert f"said to {habit} the vault, {bearing}" in table.turn.task
    assert "toward your goal" in table.turn.ways[0].signs


def test_a_post_that_was_only_heard_still_counts_when_out_of_earshot():
    table = Table(house(sentries={"porter": {"at": "hall 1,2"}}), dice=lucky())
    table.until(lambda text: "stirring" in text, "1")
    table.play("listen 1", "hurry yard")
    assert not table.turn.warnings and "porter" not in table.text
    assert re.search(r"sneak: noticed \d+%", table.play("odds 1"))


def test_backing_off_is_one_careful_move_away_from_whoever_is_coming():
    walker = {"walker": {"patrol": ["vault", "yard"], "speed": 20}}
    table = Table(house(sentries=walker), dice=lucky())
    assert "Nobody is coming" in table.play("away")
    table.until(lambda text: "sneak away: back off" in text, "1")
    minute, here = table.minute, table.party.lead.square
    table.play("away")
    (walker,), feet = table.run.sentries, table.run.feet_between
    assert table.minute == minute + 1 and not table.party.lead.last_orders.hurried
    assert feet(walker.square, table.party.lead.square) > feet(walker.square, here)


def test_a_surprise_roll_that_saves_the_party_says_so():
    scenario = house(
        rules="bx", light="normal", start="hall", sentries={"porter": {"at": "hall 1,1"}}
    )
    texts = (Table(scenario, seed, rolling(Surprise="5")).play("search 1") for seed in range(30))
    saved = next(text for text in texts if "Found!" not in text)
    assert re.search(r"The porter all but finds you.*\(Surprise \(d6\) 5\)", saved)


def test_a_field_that_lies_open_to_the_next_is_no_passage():
    rooms = {
        name: {"size": "300x300", "at": f"{30 * number},0", "outdoors": True}
        for number, name in enumerate(("yard", "vault"))
    }
    table = Table(house(rooms=rooms, corridors=[], start="yard 2,15", light="moonlit"))
    assert [way.text for way in table.turn.ways] == ["open ground, 290 ft"]
