"""What `odds` says, against what the engine then does."""

import re

import pytest

from sim.engine.codes import Status
from sim.run import Run
from sim.solo.actions.walking import force, walk
from sim.solo.chances import Chances
from sim.solo.destinations import destination
from sim.solo.intent import Intent
from tests.solo.table import GHOST, THIEF, Table, house, lucky

MINUTES = 2500
PORTER = {"porter": {"at": "hall 1,1"}}
PLAIN = {"class": "fighter", "mind": 40}
CLIMBER = {"Wren": PLAIN | {"athletics": 70}}
CLUMSY = {"Wren": THIEF | {"climb": 40}}
WALKER = {"walker": {"patrol": ["hall 1,1", "hall 12,1"], "speed": 40}}
# The keys of the dungeon, where the party goes, and whether it hurries.
CASES = {
    "sneaking": ({"sentries": PORTER}, "1,0", False),
    "hurrying": ({"sentries": PORTER, "sneakers": {"Wren": PLAIN | {"speed": 10}}}, "2,0", True),
    "still, in plain sight": ({"sentries": PORTER, "light": "bright"}, "", False),
    "a climb with Athletics": (
        {"sentries": PORTER, "sneakers": CLIMBER, "terrain": "rope", "rules": "d100"}, "1,0", False
    ),
    "a wall to slip from": (
        {"sentries": PORTER, "sneakers": CLUMSY, "terrain": "climb"}, "1,0", False
    ),
    "a party": ({"sentries": PORTER, "sneakers": {"Ash": PLAIN, "Wren": THIEF}}, "1,0", False),
    "2d6": ({"sentries": PORTER, "sneakers": {"Wren": PLAIN}, "rules": "2d6"}, "-2,0", False),
    "a guard coming": ({"sentries": WALKER, "light": "normal", "start": "hall 11,3"}, "", False),
}  # fmt: skip


def in_a_long_hall(keys):
    return Table(house("rooms.hall.size=120x30", **{"start": "hall 5,3"} | keys), dice=lucky())


def what_happens(table, intent):
    """The shares of many tries at the same minute in which it is noticed, and Found."""
    state, noticed, found = table.run.snapshot(), 0, 0
    run = Run(table.run.scenario, commanded=True)
    for run.number in range(MINUTES):
        run.restore(state)
        run.step({run.party: intent.orders})
        noticed += any(sentry.suspicious or sentry.in_contact for sentry in run.sentries)
        found += any(member.status != Status.HIDDEN for member in run.party.everyone)
    return noticed / MINUTES, found / MINUTES


@pytest.mark.parametrize("case", CASES)
def test_the_odds_are_those_of_the_engine(case):
    keys, where, hurried = CASES[case]
    table = in_a_long_hall(keys)
    table.play("hide")
    chances, intent = Chances(table.game.viewpoint), Intent()
    stated = chances.of_staying()
    if where:
        path = destination(table.game, where).path
        stated, intent = chances.of_walk(path, hurried), next(walk(table.game, path, hurried))
    assert str(stated) in table.play(f"odds {where}")
    assert_comes_true(stated, table, intent)


def test_the_odds_at_a_stuck_door_count_the_noise():
    table = Table(
        house("corridors.1.door=stuck", "corridors.1.length=0", start="hall", sentries=PORTER),
        dice=lucky(),
    )
    (number,) = (way.number for way in table.turn.ways if "stuck" in way.text)
    table.play(str(number))
    stated = Chances(table.game.viewpoint).of_way(destination(table.game, str(number)))
    assert f"force: heave at it, noisily (next minute: {stated.warning})" in table.play("look")
    assert_comes_true(stated, table, next(force(table.game, "")))


def assert_comes_true(stated, table, intent):
    assert stated.noticed > 0.05
    for said, happened in zip(stated[:2], what_happens(table, intent), strict=True):
        standard_error = (said * (1 - said) / MINUTES) ** 0.5
        assert happened == pytest.approx(said, abs=3.5 * standard_error)


def test_athletics_tells_on_a_climb():
    keys = CASES["a climb with Athletics"][0]
    texts = [in_a_long_hall(keys | it).play("odds 1,0") for it in ({}, {"sneakers": {"W": PLAIN}})]
    climber, plain = (int(re.search(r"sneak: \w+ (\d+)%", text)[1]) for text in texts)
    assert climber + 5 < plain


def test_the_odds_of_a_backstab_use_only_what_has_been_learnt():
    porter = {"porter": {"at": "hall 1,1", "ac": 15, "hp": 10}}
    wren = {"Wren": GHOST | {"attack": "+0"}}
    table = Table(house(start="hall", sneakers=wren, sentries=porter), dice=lucky())
    # Always a melee result: +4 to hit, and 1d6 doubled.
    assert f"porter: {13 / 20 * 5 / 6:.0%} to take them out" in table.play("odds")
    assert f"porter: {10 / 20 * 2 / 6:.0%} to take them out" in table.play("watch", "odds")
