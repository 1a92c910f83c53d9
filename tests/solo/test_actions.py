import random
import re

import pytest

import sim
from sim.rules.conditions import Light
from sim.run import Run
from sim.solo.actions.walking import sneak
from sim.solo.commands import COMMANDS
from sim.systems.registry import SYSTEMS
from tests.solo.table import GHOST, Table, house, lucky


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
    heading = Table(house()).game.viewpoint.ways[0].heading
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
    assert careful.game.viewpoint.here == hurried.game.viewpoint.here


def test_undo_goes_back_a_whole_action_and_rerolls_nothing():
    scenario = house(sentries={"walker": {"patrol": ["vault", "hall"]}})
    table = Table(scenario, dice=lambda _: str(random.Random(len(table.prompts)).randint(2, 12)))
    table.play("wait 1")
    before, first = table.run.snapshot(), table.play("wait 3")
    asked = len(table.prompts)
    table.play("note keep this", "undo")
    assert table.run.snapshot() == before
    assert table.play("wait 3") == first
    assert len(table.prompts) == asked
    assert [it.text for it in table.game.history.entries if it.kind == "note"] == ["keep this"]


def test_dousing_darkens_this_game_alone_and_draws_an_onlooker():
    scenario = house(start="hall", sentries={"porter": {"at": "hall 1,1"}})
    table = Table(scenario, dice=lucky())
    text = table.play("douse")
    assert "The hall: dark" in text
    assert "suspicious" in text
    assert Run(scenario).floor.light(table.game.viewpoint.here) == Light.DIM
    assert "The hall: dimly lit" in table.play("undo")


def test_a_diversion_sends_the_guard_to_the_room_named():
    wren = {"Wren": GHOST | {"deception": 99}}
    scenario = house(sneakers=wren, sentries={"porter": {"at": "hall", "vigilance": 0}})
    table = Table(scenario, dice=lucky(Deception="01"))
    table.go_to("hall")
    assert "goes to look" in table.play("distract porter to yard")
    table.until(lambda _: table.run.sentries[0].area == "yard", "hide")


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
    assert "Outcome: unseen" in table.until(lambda _: table.game.is_over, "follow runner", "hide")
    assert "followed far enough" in table.text


def flail(scenario, seed, commands):
    rng, table = random.Random(seed), Table(scenario, seed)
    words = [*(it for it in COMMANDS if it != "quit"), *"1112223456", "won", "escaped", "explore"]
    words += ["scout 1", "fight on", "flee", "silence", "table"]
    words += ["rule open", "rule lull", "rule move 1", "rule remove", "odds 1", "look 1", "peek 2"]
    table.play(*rng.choices(words, k=commands))
    return table


@pytest.mark.parametrize("rules", SYSTEMS)
def test_any_commands_leave_a_game_that_is_as_its_last_moment_says(rules):
    scenario = house(
        "corridors.1.door=stuck",
        rules=rules,
        group_rolls="worst" if rules == "d100" else "each",
        sneakers={"Ash": {"light": True}, "Wren": GHOST, "Decoy": {"goal": "hall"}},
        sentries={"porter": {"at": "hall"}, "walkers": {"patrol": ["vault", "yard"], "count": 2}},
        alarms={"gong": {"at": "vault"}},
        goal=[{"rescue": "vault", "name": "Aldo"}, {"steal": "hall"}],
        hazards={"dog": {"at": "hall 1,1"}},
    )
    for seed in range(6):
        table = flail(scenario, seed, 90)
        assert table.minute
        assert table.run.snapshot() == table.game.history.checkpoints[-1].run


@pytest.mark.parametrize(
    "name", ["watabou/v125_swamp_shrine.json", "donjon/cave_5e.json", "uvtt/dd_lich_tomb.dd2vtt"]
)
def test_exploring_an_imported_map_finds_the_goal(shared, name):
    table = Table(sim.load(shared / "maps" / name, ["garrison=none", "knows_secrets=yes"]))
    goal = table.party.goal.square
    assert table.until(lambda _: goal in table.game.knowledge.squares, *["explore"] * 4)


def test_a_peek_shows_the_room_and_ends_outside_it():
    table = Table(house(sentries={"porter": {"at": "hall"}}), dice=lucky())
    text = table.until(lambda text: "steal a look" in text, "peek")
    assert "You see the porter" in text
    assert table.party.lead.area == "yard to hall"
    assert "the porter that way" in table.play("hide")


def test_a_way_tells_of_its_light_its_footing_and_its_sounds():
    scenario = house(
        "corridors.1.light=bright", "corridors.1.terrain=noisy",
        start="hall", sentries={"sleeper": {"at": "yard to hall", "alertness": "asleep"}},
    )  # fmt: skip
    scenario = scenario.changed("corridors.0.length=20")
    table = Table(scenario, dice=lucky())
    table.play("listen")
    signs = {tuple(way.signs) for way in table.turn.ways}
    assert ("unexplored", "toward your goal", "brightly lit, with noisy footing") in signs
    assert any("snoring" in it and "toward your goal" not in it for it in signs)


def test_a_room_lists_each_exit_once_however_it_branches():
    corridors = [
        {"from": "yard", "to": "hall", "length": 60, "name": "lane"},
        {"from": "lane", "to": "vault", "length": 30},
        {"from": "lane", "to": "cellar", "length": 30},
    ]
    table = Table(house(corridors=corridors))
    table.game.knowledge.squares.update(range(len(table.game.scenario.plan.squares)))
    table.play("hide")
    assert len(table.turn.ways) == 1
    assert "a fork" in table.turn.ways[0].text
    table.play("1")
    assert len(table.turn.ways) == 4


def test_the_way_that_was_taken_keeps_its_number_along_a_passage():
    for start in ("hall", "yard"):
        scenario = house("corridors.0.length=400", start=start, sneakers={"Wren": GHOST})
        table, legs = Table(scenario), 0
        ways, name = table.game.viewpoint.ways, scenario.area_name
        number = next(str(it.number) for it in ways if "yard to hall" in map(name, it.path))
        while table.party.lead.area in (start, "yard to hall"):
            table.game.play(next(sneak(table.game, number)))
            legs += 1
            assert legs < 9
        assert legs > 5


def test_a_long_quiet_way_home_is_one_command_and_one_line():
    table = Table(
        house("corridors.0.length=300", sentries={"porter": {"at": "hall 1,1", "vigilance": 0}}),
        dice=lucky(),
    )
    table.go_to("vault")
    table.play("steal")
    table.game.history.own_dice = False
    table.play("home")
    assert table.game.is_over
    assert re.fullmatch(r"You creep .* the yard, in \d minutes\.", table.views[-1].lines[0].text)


def test_a_number_is_only_ever_a_way():
    table = Table(house())
    assert table.play("2") == "There is no way 2 from here."


def test_a_halt_is_made_clear_of_a_known_hazard():
    for feet in range(30, 100, 10):
        hazards = {"geese": {"at": "lane"}}
        corridors = [{"from": "yard", "to": "hall", "length": 2 * feet, "name": "lane"}]
        corridors += [{"from": "hall", "to": it} for it in ("vault", "cellar")]
        wren = {"Wren": GHOST | {"speed": 60}}
        table = Table(house(corridors=corridors, hazards=hazards, sneakers=wren), dice=lucky())
        table.go_to("hall")
        table.go_to("yard", "sneak yard")
        halts = [moment.run["sneakers"]["Wren"] for moment in table.game.history.checkpoints]
        assert not any(table.game.viewpoint.is_hazardous(it["at"]) for it in halts[1:])


def test_a_key_is_lifted_and_opens_its_door():
    door = (
        "corridors.1={from: hall, to: vault, door: locked, key: porter, forceable: no, lock: -100}"
    )
    porter = {"porter": {"at": "hall 1,1", "vigilance": 0}}
    table = Table(house(door, start="hall", sentries=porter), dice=lucky(Lift="01"))
    assert "with a key" in table.text
    assert re.search(r"lift: take the key from the porter \((about|over) \d+%", table.text)
    assert "no means to open it" in table.text
    assert "The key is yours." in table.play("take the key")
    way = next(way for way in table.turn.ways if "you have the key" in way.text)
    assert "Your key turns in the lock." in table.play(way.heading)


def test_a_stashed_body_is_never_found():
    sentries = {
        "porter": {"at": "hall 1,1", "alertness": "asleep"},
        "relief": {"at": "hall", "on_duty": {"from": 5}, "vigilance": 0},
    }
    for command, is_alarmed in (("stash", False), ("hide", True)):
        table = Table(house(start="hall", sentries=sentries), dice=lucky(Backstab="12"))
        assert "never wakes" in table.play("backstab")
        table.play(command)
        table.play(*["hide"] * 4)
        assert table.run.was_alarm_raised == is_alarmed


def test_a_throw_draws_a_guard_to_where_it_lands():
    porter = {"porter": {"at": "hall 1,1", "vigilance": 0}}
    table = Table(house(start="hall", sentries=porter), dice=lucky())
    assert "start toward the noise" in table.play("throw 1,1")
    table.play("hide")
    guard = next(mark for mark in table.views[-1].floor.marks if mark.kind == "guard")
    assert table.views[-1].floor.plan.squares[guard.square].cell == (1, 1)


def test_goal_plays_a_whole_heist_with_a_bell_and_a_prisoner():
    goals = [{"disable": "gong"}, {"rescue": "vault", "name": "Aldo"}]
    table = Table(house(goal=goals, alarms={"gong": {"at": "hall 1,1"}}))
    assert "Aldo:" not in table.text
    table.go_to("hall")
    assert "The gong will not sound now." in table.play("goal")
    assert "\nAldo is " in table.go_to("vault")
    assert "Aldo is free" in table.play("goal")
    assert "Outcome: unseen" in table.finish("goal")


def test_a_sentry_who_is_away_is_not_sensed():
    table = Table(house(start="hall", sentries={"relief": {"at": "hall 1,1", "arrives": 2}}))
    assert "You hear nothing at all." in table.play("listen")


def test_stairs_and_metres():
    scenario = house(
        "rooms.vault.level=upper", "corridors.1={from: hall, to: vault}",
        levels={"ground": {}, "upper": {}}, units="metres",
        sentries={"porter": {"at": "vault 1,1"}}, hazards={"geese": {"at": "hall 1,1"}},
    )  # fmt: skip
    table = Table(scenario, dice=lucky())
    table.go_to("vault")
    table.play("odds", "map", "steal")
    table.finish()
    assert "on a higher level" in table.text
    assert "stairs up" in table.text
    assert " m" in table.text
    assert " ft" not in table.text


def test_a_briefing_gives_a_rumour_or_a_sketch_but_not_both():
    scenario = house(sentries={"porter": {"at": "vault"}})
    asked, sketched = Table(scenario), Table(scenario)
    assert "Expect the porter in the vault" in asked.play("rumour")
    assert "time for one" in asked.play("sketch")
    assert "the hall" in sketched.play("sketch")
    assert "cellar" not in sketched.play("map")
    assert sketched.go_to("hall", "sneak hall")


def test_rulings_take_no_time_and_can_be_undone():
    porter = {"porter": {"at": "hall 1,1"}}
    table = Table(house("corridors.1.door=bars", start="hall", sentries=porter))
    assert "inattentive" in table.play("rule lull porter because I bribed him")
    assert "asleep" in table.play("rule sleep")
    assert "You see the porter" not in table.play("rule remove")
    assert "bars" not in table.play("rule open")
    table.until(lambda _: table.party.lead.area == "vault", "rule move on")
    assert table.minute == 0
    assert "You see the porter" in table.until(lambda text: "porter" in text, "undo")


def test_a_room_that_is_only_passed_through_still_shows_its_note():
    scenario = house("rooms.hall.notes=The key is under the mat.", "corridors.0.length=10")
    table = Table(scenario)
    table.play("sketch")
    table.game.knowledge.squares.update(scenario.plan.members[2])
    assert "In the hall: The key is under the mat." in table.play("hurry vault")


def test_a_party_that_waits_for_a_patrol_is_not_asked_to_roll_surprise():
    sentries = {"porter": {"patrol": ["vault", "yard"]}}
    scenario = house(rules="bx", start="hall", sneakers={"Bran": "fighter"}, sentries=sentries)
    outcomes = set()
    for seed in range(8):
        table = Table(scenario, seed, dice=lambda prompt: "6")
        table.play("wait 1", "wait 1")
        assert not any("Surprise" in str(prompt) for prompt in table.prompts)
        outcomes.add(table.party.is_found)
    assert outcomes == {True, False}
