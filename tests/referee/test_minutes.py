"""Orders, what the referee is told before a minute, and the dice."""

import pytest

import sim
from sim.referee.commands import Order
from sim.referee.game import settlements
from sim.referee.menus import Menus
from sim.referee.situation import contact_lines
from sim.referee.telling import read_aloud
from sim.solo.game import Refusal
from sim.systems.registry import SYSTEMS
from tests.referee.tables import PAIR, Referee, guarded, square
from tests.solo.table import THIEF, house


def test_one_order_lasts_until_the_walk_is_done_and_the_prize_is_worked_at_unasked():
    referee = Referee(house()).walk("vault")
    (wren,) = referee.run.sneakers
    steps = len(referee.game.notes.plans["Wren"].path)
    referee.do("play", minutes=-(-steps // wren.stride))
    assert wren.square == square(referee.game.scenario, "vault")
    referee.do("play", minutes=2).do("order", deed="leave").do("play", minutes=20)
    assert referee.run.outcome == "clean"
    assert referee.run.minute == 2 * -(-steps // wren.stride) + 2


def test_characters_go_their_own_ways_and_the_game_lasts_until_both_are_out():
    referee = Referee(house(sneakers=PAIR)).put("hall").walk("vault", who=["Wren"])
    ash, wren = referee.do("play", minutes=4).run.sneakers
    assert (ash.area, wren.area) == ("hall", "vault")
    referee.do("order", deed="leave", who=["Wren"]).do("play", minutes=10)
    assert not wren.is_in_play and not referee.game.is_over
    referee.do("order", deed="leave").do("play", minutes=10)
    assert referee.run.outcome == "clean"


def test_a_walk_can_be_led_on_by_way_of_a_chosen_square():
    referee = Referee(house()).put("hall 1,1").walk("hall 3,1").walk("hall 3,3", onward=True)
    (wren,) = referee.do("play").run.sneakers
    corners = [square(referee.game.scenario, f"hall {it}") for it in ("1,1", "3,1", "3,3")]
    assert wren.walked[::2] == corners


def test_a_walk_to_the_stairs_takes_them():
    scenario = house("levels={ground: {}, upper: {height: 10}}", "rooms.vault.level=upper")
    plan, referee = scenario.plan, Referee(scenario)
    (stairs,) = (it for it in plan.links if not plan.touch(*it))
    foot, head = sorted(stairs, key=lambda it: plan.squares[it].level)
    referee.game.apply(Order(who=["Wren"], deed="sneak", at=plan.squares[foot].position))
    assert referee.do("play", minutes=6).run.sneakers[0].square == head


def test_spells_are_cast_from_where_they_can_work_and_only_once():
    mage = {"class": "wizard", "level": 9, "mind": 99, "spells": ["sleep", "knock", "invisibility"]}
    scenario = guarded("corridors.1.door=locked", sneakers={"Ash": THIEF, "Ilm": mage})
    referee, vault = Referee(scenario, seed=2), 1
    game, run = referee.game, referee.run

    def choose(label, menu, *subject):
        offered = menu(Menus(game, game.party.members), *subject).deeds
        game.apply(next(it.command for it in offered if it.label == label))
        while game.notes.plans:
            referee.do("play")

    choose("Cast invisibility on Ash", Menus.of_characters)
    assert [it.invisible_until > run.minute for it in run.sneakers] == [True, False]
    choose("Cast sleep", Menus.of_guard, referee.guard("porter"))
    assert referee.guard("porter").down and run.floor.door_kind(vault).name == "LOCKED"
    choose("Cast knock", Menus.of_door, vault)
    assert run.floor.door_kind(vault).name == "CLOSED"
    with pytest.raises(Refusal, match="None of them"):
        referee.do("order", deed="cast", spell="knock")


def test_a_deed_at_a_guard_begins_with_the_walk_to_it():
    referee = Referee(guarded("sentries.porter.alertness=asleep", "sneakers.Wren.mind=99"))
    referee.do("order", deed="strike", guard="porter").do("play", minutes=8)
    assert referee.guard("porter").down and not referee.game.notes.plans


@pytest.mark.parametrize(
    ("rules", "keys", "asked"),
    [
        # Mind 50, and +20 for the dim light.
        ("d100", {"mind": 50}, "Wren: Stealth at 70, against Vigilance 50"),
        # Passive Perception 12. It hears within 30 ft, which is its better sense in dim light.
        ("5e", {"armour": "plate"}, "Wren: Stealth at disadvantage, against 12"),
        ("surprise", {}, "Wren: Surprise, and the party is surprised on 2 in 6"),
        ("bx", {"move_silently": 30}, "Wren: Move silently, 30 or less"),
    ],
)
def test_the_referee_is_told_what_to_ask_for_in_the_tables_own_game(rules, keys, asked):
    porter = {"at": "hall 3,3", "facing": "south"} if rules == "bx" else {"at": "hall 3,3"}
    porter |= {"passive_perception": 12} if rules == "5e" else {}
    scenario = house(rules=rules, sneakers={"Wren": THIEF | keys}, sentries={"porter": porter})
    referee = Referee(scenario).put("hall 1,1").walk("hall 2,1")
    assert asked in referee.asked()
    (line,) = referee.game.outlook.exposure_lines()
    assert line.startswith("The porter ") and "Wren in the hall, at 20 ft" in line


def test_the_forecast_is_of_the_walks_that_are_then_taken_and_changes_nothing():
    referee = Referee(sim.load("keep"), seed=2).do("order", deed="auto")
    for _ in range(8):
        before, forecast = referee.run.snapshot(), referee.game.outlook.forecast
        assert referee.run.snapshot() == before
        run = referee.do("play").run
        assert not run.contact.is_open
        assert forecast.sneaker_walks == [it.walked for it in run.sneakers]
        assert forecast.sentry_walks == [it.walked for it in run.sentries]


@pytest.mark.parametrize(("typed", "kind"), [("30", "CLOSED"), ("31", "LOCKED")])
def test_a_typed_die_decides(typed, kind):
    scenario = house("corridors.1.door=locked", "sneakers.Wren.pick_locks=30")
    (door,) = (n for n, it in enumerate(scenario.plan.doors) if it.kind.name == "LOCKED")
    referee = Referee(scenario).do("order", deed="pick", at="vault")
    while "Wren: Pick the lock, 30 or less" not in referee.asked():
        assert referee.do("play").run.minute < 10
    referee.type_die("Pick lock", typed).do("play")
    assert referee.run.floor.door_kind(door).name == kind


@pytest.mark.parametrize("typed", ["0", "101", "high", "1 2", "²"])
def test_a_die_that_cannot_be_is_refused(typed):
    referee = Referee(guarded()).put("hall 1,1").walk("hall 3,1")
    with pytest.raises(Refusal, match=r"d100|Type the number"):
        referee.type_die("Stealth", typed)
    assert not referee.game.history.dice


def test_any_die_of_the_last_minute_can_be_changed_even_a_guards():
    referee = Referee(guarded()).put("hall 1,1").walk("hall 3,1").type_die("Stealth", "55")
    referee.do("play").change_die("Vigilance against Wren", "2")
    assert referee.guard("porter").suspicious and referee.run.minute == 1
    referee.change_die("Vigilance against Wren", "99")
    assert not referee.guard("porter").suspicious and referee.run.minute == 1
    assert referee.do("undo").run.minute == 0 and referee.game.notes.plans["Wren"].path


def test_skipping_ahead_stops_when_the_party_is_found_and_is_one_step_of_undo():
    referee = Referee(guarded(rules="surprise", sentries={"porter": "hall"})).walk("vault")
    referee.do("play", minutes=30)
    assert referee.run.contact.is_open and 1 < referee.run.minute < 5
    assert referee.do("undo").run.minute == 0


@pytest.mark.parametrize(
    ("how", "status", "is_down", "has_alarm"),
    [
        ("won quietly", "HIDDEN", True, False),
        ("won", "HIDDEN", True, True),
        ("escaped", "FOUND", False, True),
        ("lost", "CAUGHT", False, True),
    ],
)
def test_a_fight_can_be_settled_at_the_table(how, status, is_down, has_alarm):
    referee = Referee(guarded()).get_found()
    with pytest.raises(Refusal, match="First settle"):
        referee.do("play")
    run = referee.do("settle", how=how).run
    assert run.sneakers[0].status.name == status and not run.contact.is_open
    assert (referee.guard("porter").down, run.was_alarm_raised) == (is_down, has_alarm)


def test_a_fight_can_be_rolled_round_by_round():
    referee = Referee(guarded("sentries.porter.hp=20")).get_found().do("settle", how="fight")
    rounds = []
    while "round" in settlements(referee.run):
        rounds += referee.do("settle", how="round").game.last_step.workings
    assert not referee.run.contact.is_open
    assert sum(line.startswith("Round ") for line in rounds) > 1


@pytest.mark.parametrize("rules", SYSTEMS)
def test_a_whole_game_can_be_run_under_every_rule_set(rules):
    referee = Referee(guarded(rules=rules, sneakers=PAIR, sentries={"porter": "hall"}, minutes=25))
    while not referee.game.is_over:
        if referee.run.contact.is_open:
            referee.do("settle", how="roll out")
        else:
            assert all(referee.asked())
            referee.do("order", deed="auto").do("play")
    (ending,) = (it.text for it in referee.game.history.entries if it.kind == "ending")
    assert f"after {referee.run.minute} minutes" in ending
    with pytest.raises(Refusal, match="over"):
        referee.do("play")
    assert not referee.do("undo").game.is_over


def test_a_group_check_is_named_when_a_guard_could_notice_the_group():
    referee = Referee(sim.load("counting-house"))
    assert referee.game.outlook.risk_line() == ""
    assert referee.walk("lobby").game.outlook.risk_line().startswith("A group check")


def test_a_contact_during_an_alarm_does_not_say_that_nobody_has_shouted():
    referee = Referee(guarded()).get_found()
    assert "not shouted yet" in contact_lines(referee.run)[0]
    referee.do("place", ruling="alarm", at="vault")
    assert "The alarm is already up." in contact_lines(referee.run)[0]


def test_a_distance_says_what_a_shut_door_adds_to_it():
    scenario = guarded(
        "corridors.1={from: hall, to: vault, door: closed}", "sentries.porter.at=vault"
    )
    (line,) = Referee(scenario).put("hall").game.outlook.exposure_lines()
    assert line.endswith("at 30 ft through a shut door (which counts as 60 ft).")


@pytest.mark.parametrize("light", ["dim", "dark"])
def test_a_guard_who_is_passed_within_a_minute_is_in_the_words_to_read_aloud(light):
    scenario = guarded(
        "rooms.hall.size=90x30",
        light=light,
        sneakers={"Wren": THIEF | {"gear": ["silence", "invisibility"], "speed": 80}},
        sentries={"porter": "hall 5,3"},
    )
    referee = Referee(scenario).put("hall 1,2").walk("hall 9,2").do("play")
    aloud = [it.text for it in read_aloud(referee.game.last_told, with_scenes=True)]
    assert "You come within 10 ft of the porter." in aloud


def test_guards_who_have_since_fallen_are_not_seen_to_answer_the_alarm():
    hero = {"class": "fighter", "level": 20}
    guards = {"porter": {"at": "hall 3,1", "hp": 30}, "cook": {"at": "vault", "harmless": False}}
    referee = Referee(guarded(sneakers={"Wren": hero}, sentries=guards)).get_found()
    referee.do("settle", how="roll out")
    aloud = " ".join(it.text for it in read_aloud(referee.game.last_told, with_scenes=True))
    assert "The cook joins the fight" in aloud and "answer the alarm" not in aloud
