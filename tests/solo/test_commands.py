import random
import re

import pytest

import sim
from sim.engine.codes import Order
from sim.rules.conditions import Light
from sim.solo.commands import COMMANDS
from sim.solo.own_dice import read_dice
from sim.solo.snapshots import capture
from tests.solo.table import GHOST, Table, house, lucky, rolling


def test_typos_looks_and_impossible_deeds_take_no_time():
    table = Table(house())
    text = table.play(
        "snek 1", "", "99", "²", "sneak 7", "sneak nowhere", "wait soon", "wait 0", "pick", "force",
        "backstab", "steal", "flee", "fight", "won", "undo", "note", "note x", "map", "odds",
        "help", "help pick", "look", "sheet",
    )  # fmt: skip
    assert "Did you mean 'sneak'?" in text
    assert table.minute == 0


def test_a_way_goes_by_number_direction_or_name():
    heading = Table(house()).game.chart.ways()[0].heading
    texts = {Table(house()).play(it) for it in ("1", "sneak 1", heading, f"GO  {heading}", "sne")}
    assert len(texts) == 1
    table = Table(house())
    table.go_to("vault")
    assert "into the yard" in table.play("sneak to the Yar")


def test_hurrying_covers_twice_the_ground():
    careful, hurried = Table(house()), Table(house())
    careful.play("sneak 1")
    hurried.play("hurry 1")
    assert (careful.minute, hurried.minute) == (2, 1)
    assert careful.game.chart.here == hurried.game.chart.here


def test_undo_goes_back_a_whole_action_and_rerolls_nothing():
    scenario = house(sentries={"walker": {"patrol": ["vault", "hall"]}})
    table = Table(scenario, dice=lambda _: str(random.Random(len(table.prompts)).randint(2, 12)))
    table.play("wait 1")
    before, first = capture(table.game.model), table.play("map off", "wait 3")
    asked = len(table.prompts)
    table.play("note keep this", "undo")
    assert capture(table.game.model) == before
    assert table.play("map off", "wait 3") == first
    assert len(table.prompts) == asked
    assert [it.text for it in table.game.history.entries if it.kind == "note"] == ["keep this"]


def test_peeking_shows_the_room_from_outside():
    table = Table(house(sentries={"porter": {"at": "hall"}}), dice=lucky())
    table.until(lambda text: "a door" in text, "1")
    assert "You see the porter 20 ft" in table.until(lambda text: "a crack" in text, "open")
    assert table.game.model.lead.area == "yard to hall"


@pytest.mark.parametrize(("command", "roll"), [("pick", "Pick locks"), ("force", "Force")])
def test_a_lock_is_picked_or_forced_with_the_players_die(command, roll):
    answers = iter(["6", "1"] if command == "force" else ["26", "25"])
    scenario = house("corridors.1.door=locked", start="hall")
    table = Table(scenario, dice=lambda prompt: next(answers) if roll in prompt else "")
    table.play(command)
    assert sum(roll in prompt for prompt in table.prompts) == 2
    assert table.go_to("vault", "sneak")


def test_dousing_darkens_this_game_alone_and_draws_an_onlooker():
    scenario = house(start="hall", sentries={"porter": {"at": "hall 1,1"}})
    table = Table(scenario, dice=lucky())
    text = table.play("douse")
    assert "The hall: dark" in text
    assert "suspicious" in text
    assert sim.Infiltration(scenario).scene.squares[table.game.chart.here].light == Light.DIM
    assert "The hall: dimly lit" in table.play("undo")


def test_a_diversion_sends_the_guard_to_the_room_named():
    wren = {"Wren": GHOST | {"deception": 99}}
    scenario = house(sneakers=wren, sentries={"porter": {"at": "hall", "vigilance": 0}})
    table = Table(scenario, dice=lucky(Deception="01"))
    table.go_to("hall")
    assert "goes to look" in table.play("distract porter to yard")
    table.until(lambda _: table.game.model.sentries[0].area == "yard", "hide")


def test_a_backstab_with_own_dice():
    scenario = house(start="hall", sentries={"porter": {"at": "hall 1,1", "hp": 8}})
    table = Table(scenario, dice=lucky(Backstab="6 6", Attack="20", Damage="4"))
    assert "8 damage: the porter drops" in table.play("backstab")


def test_eavesdropping_and_tailing_can_be_played():
    scenario = house(
        goal=[{"eavesdrop": "clerk", "minutes": 3}, {"tail": "runner", "minutes": 4}],
        exit=None,
        start="hall",
        sentries={"clerk": {"at": "hall 1,1"}, "runner": {"patrol": ["hall 3,3", "yard"]}},
    )
    table = Table(scenario, dice=lucky())
    table.until(lambda text: "heard all" in text, "listen")
    table.until(lambda text: "see the runner" in text, "wait")
    assert "Outcome: clean" in table.until(lambda _: table.game.is_over, "follow runner")


def test_the_odds_of_a_backstab_use_only_what_has_been_learnt():
    porter = {"porter": {"at": "hall 1,1", "ac": 15, "hp": 10}}
    table = Table(house(start="hall", sneakers={"Wren": GHOST}, sentries=porter), dice=lucky())
    # Always a melee result: +4 to hit, and 1d6 doubled.
    assert f"Backstab: {13 / 20 * 5 / 6:.0%} to take them out" in table.play("odds")
    assert f"Backstab: {10 / 20 * 2 / 6:.0%} to take them out" in table.play("watch", "odds")


def test_the_odds_agree_with_what_then_happens():
    scenario = house(start="hall", sentries={"porter": {"at": "hall 1,1"}})
    stated = int(re.search(r"sneak (\d+)%", Table(scenario).play("odds"))[1]) / 100

    class Fidget(sim.agents.Sneaker):
        def decide(self):
            self.order = Order.WORK

    class Model(sim.Infiltration):
        sneaker_class = Fidget

    models = [Model(scenario, run=run) for run in range(600)]
    for model in models:
        model.step()
    assert sum(it.sentries[0].suspicious for it in models) / 600 == pytest.approx(stated, abs=0.08)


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
    assert table.prompts[:2] == ["Minute 1, Sneak (2d6): "] * 2


def test_enter_rolls_the_dice_that_the_game_would_have():
    tables = [Table(house(sentries={"porter": {"at": "hall"}}), 5, it) for it in (None, rolling())]
    for table in tables:
        table.play("1", "1", "explore", "explore")
    assert tables[0].game.history.entries == tables[1].game.history.entries


def flail(scenario, seed, commands):
    rng, table = random.Random(seed), Table(scenario, seed)
    words = [*(it for it in COMMANDS if it != "quit"), *"1112223456", "won", "escaped", "explore"]
    table.play(*rng.choices(words, k=commands))
    return table


@pytest.mark.parametrize("rules", ["combined", "2d6", "d100", "surprise"])
def test_any_commands_leave_a_game_that_is_as_its_last_moment_says(rules):
    scenario = house(
        "corridors.1.door=stuck",
        rules=rules,
        group_rolls="worst" if rules == "d100" else "each",
        sneakers={"Ash": {"light": True}, "Wren": GHOST, "Decoy": {"goal": "hall"}},
        sentries={"porter": {"at": "hall"}, "walkers": {"patrol": ["vault", "yard"], "count": 2}},
        hazards={"dog": {"at": "hall 1,1"}},
    )
    for seed in range(6):
        game = flail(scenario, seed, 60).game
        assert game.model.minute
        assert capture(game.model) == game.history.moments[-1].world


@pytest.mark.parametrize(
    "name", ["watabou/v125_swamp_shrine.json", "donjon/cave_5e.json", "uvtt/dd_lich_tomb.dd2vtt"]
)
def test_exploring_an_imported_map_finds_the_goal(shared, name):
    table = Table(sim.load(shared / "maps" / name, ["garrison=none", "knows_secrets=yes"]))
    goal = table.game.model.goal.square
    table.play("map off")
    assert table.until(lambda _: goal in table.game.knowledge.squares, *["explore"] * 4)


@pytest.mark.parametrize(
    ("command", "door"), [("open door", "closed"), ("pick", "locked"), ("force", "stuck")]
)
def test_a_walk_to_a_door_is_announced_once(command, door):
    table = Table(house(f"corridors.0.door={door}", "corridors.0.length=30"))
    text = table.play(command)
    assert len(re.findall(r"The door is 50 ft \w+, so you go to it first.", text)) == 1
    assert ("peek (walk 50 ft " in table.text) == (door == "closed")
    assert "go to it first" not in table.play(command)
