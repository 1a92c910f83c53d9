"""Scripted games, to each ending."""

import re

from sim.engine.codes import Cause, Status
from sim.rules.encounters import Response
from sim.run.contacts import Respond
from sim.solo import verdicts
from sim.solo.journal import journal_text
from tests.solo.table import GHOST, THIEF, Table, blundering, house, lucky

PORTER = {"porter": {"at": "hall"}}


def found_in_the_hall(surprise, *overrides, **keys):
    table = Table(house(*overrides, sentries=PORTER, **keys), dice=lucky())
    table.go_to("hall")
    table.dice = blundering(surprise)
    text = table.play("sneak corner")
    table.dice = lucky()
    return table, text


def run_down(table):
    table.run.apply(Respond(Response.FLEE))
    table.game.commit()
    table.dice = blundering("6")
    table.until(lambda _: table.run.contact.is_open, "wait 1")


def test_clean():
    table = Table(house(sentries=PORTER), dice=lucky())
    table.go_to("vault")
    assert "The prize is yours." in table.play("steal")
    text = table.finish()
    assert "Outcome: unseen" in text
    assert all(f"{chance}: yes." in text for chance in ("Unseen", "No alarm", "Job done"))
    assert "Porter: at hall, Vigilance 50%" in text
    assert "yard > hall > vault > hall > yard" in text


def test_caught():
    table, text = found_in_the_hall(surprise="1", when_found="stand")
    assert "Found!" in text
    assert "Outcome: caught" in table.play("surrender")
    assert "Job done: no. You were caught first." in table.text


def test_spotted_after_a_fight_is_won_at_the_table():
    table, _ = found_in_the_hall(surprise="6")
    assert "first type table" in table.play("won")
    text = table.play("table")
    assert "A fight, " in text
    assert "Against you: the porter, AC 12, 4 hp, attack +" in text
    assert "First say how the fight went" in table.play("sneak 1")
    assert "has to keep at least 1" in table.play("won 99")
    full = table.party.lead.hp
    assert f"{full - 2} of {full} hp" in table.play("won 2")
    table.go_to("vault")
    table.play("steal")
    text = table.finish()
    assert "Outcome: spotted" in text
    assert "and 1 fight settled at the table" in text
    assert "down in the hall" in text
    assert re.search(r"Unseen: no. In minute \d, the porter saw you in the hall.* natural 00", text)
    assert re.search(r"No alarm: no. In minute \d, the porter raised it in the hall", text)
    assert "Job done: yes." in text


def test_fled():
    table = Table(house())
    table.go_to("hall")
    assert "Outcome: fled" in table.play("leave")


def test_timeout():
    table = Table(house(minutes=7))
    assert "Outcome: timeout" in table.play("wait 100")
    assert table.minute == 7


def test_one_who_is_run_down_may_fight_free():
    table, _ = found_in_the_hall(surprise="6")
    run_down(table)
    assert "You are cornered" in table.play("flee")
    assert "after you" in table.play("table", "escaped")
    assert table.run.snapshot()["so far"]["caught"] == 0
    assert "Outcome: fled" in table.finish()


def test_flight_is_away_from_the_pursuer():
    table, _ = found_in_the_hall(surprise="6")
    table.play("flee")
    assert not table.run.contact.is_open
    assert table.party.lead.area != "hall"


def test_flight_keeps_out_of_the_room_where_the_pursuer_was_posted():
    sizes = {"yard": "60x40", "kitchen": "20x20", "mill": "40x40", "vault": "10x10"}
    links = [("yard", "mill", 20), ("yard", "kitchen", 0), ("mill", "vault", 0)]
    scenario = house(
        light="bright",
        rooms={name: {"size": size} for name, size in sizes.items()},
        corridors=[{"from": one, "to": other, "length": feet} for one, other, feet in links],
        sentries={"porter": {"at": "kitchen"}},
    )
    table = Table(scenario, dice=blundering("6"))
    assert "Found!" in table.play("sneak mill")
    run_down(table)
    assert "You run" in (text := table.play("table", "escaped", "flee"))
    assert "into the kitchen" not in text and not table.run.contact.is_open


def test_one_taken_by_surprise_fights_at_the_distance_of_the_finding():
    scenario = house("rooms.hall.size=50x30", start="hall", sentries={"porter": {"at": "hall 1,1"}})
    texts = [Table(scenario, seed, blundering("1")).play("search", "table") for seed in range(8)]
    fights = [text for text in texts if "You are surprised, and they are not" in text]
    assert fights
    assert all(re.search(r"spots you, 20 ft.*A fight, at 20 ft", it, re.S) for it in fights)


def test_a_party_stays_together_and_its_best_picks_the_lock():
    party = {"Ash": {"class": "ranger", "speed": 30}, "Wren": GHOST}
    table = Table(house("corridors.1.door=locked", sneakers=party), dice=lucky())
    table.until(lambda text: "lock clicks" in text, "explore")
    assert any("Wren's Pick locks" in prompt for prompt in table.prompts)
    assert len({member.square for member in table.party.everyone}) == 1
    table.go_to("vault")
    table.play("steal")
    assert "Outcome: unseen" in table.play("leave")
    assert [member.status for member in table.party.everyone] == [Status.FINISHED] * 2


def test_a_companion_who_waited_goes_on_after_the_scout_is_taken():
    table = Table(house(sneakers={"Ash": GHOST, "Wren": THIEF}, sentries=PORTER), dice=lucky())
    table.play("scout")
    table.go_to("hall")
    table.dice = blundering("6")
    table.play("sneak corner")
    table.dice = lucky()
    text = table.play("surrender")
    assert "Back to Wren, in the yard." in text
    assert "after you" not in text
    assert "Ash did not get away." in table.finish()


def test_the_scenario_route_does_not_bind_the_player():
    table = Table(house(route=["cellar", "vault"], sneakers={"Wren": THIEF}))
    table.go_to("vault")
    assert "Outcome: unseen" in table.play("steal", "leave")


def test_the_journal_tells_the_story_with_notes_in_line_and_as_text():
    table = Table(house(notes="Bring back the *bell*."))
    table.go_to("hall")
    table.play("note <b>Dusty</b> [here](x)", "leave")
    journal = journal_text(table.game.history)
    parts = [
        "# The House",
        r"Bring back the \*bell\*.",
        "into the hall.",
        "## The hall (minute 2)",
        r"> \<b>Dusty\</b> \[here\](x)",
        "Outcome: fled",
        "## Debrief",
    ]
    places = [journal.index(part) for part in parts]
    assert places == sorted(places)


def test_fleeing_never_gives_up_the_job():
    for seed in range(6):
        table = Table(house(sentries=PORTER), seed, lucky())
        table.go_to("hall")
        table.dice = blundering("6")
        table.play("sneak corner", "flee", "flee", "flee")
        assert not table.game.is_over
        assert not table.party.lead.gave_up


def test_the_ending_owns_up_to_a_body_that_was_found():
    sentries = {
        "porter": {"at": "vault 1,1", "alertness": "asleep"},
        "relief": {"at": "vault", "on_duty": {"from": 6}, "holds_post": True},
    }
    table = Table(house(sentries=sentries, start="vault", minutes=30), dice=lucky(Backstab="12"))
    table.play("backstab", "steal")
    table.go_to("hall")
    table.until(lambda _: table.minute > 6, "hide")
    table.go_to("yard")
    assert "Outcome: unseen" in table.text
    assert "they know someone came" in table.text


def test_the_journal_marks_rulings_can_show_the_dice_and_ends_with_the_map():
    porter = {"porter": {"at": "hall 1,1"}}
    table = Table(house(start="hall", exit="hall", sentries=porter), dice=blundering("6"))
    table.play("search 1", "rule remove porter because he owes me money", "hide", "leave")
    assert table.game.is_over
    journal = journal_text(table.game.history)
    assert "> **Ruling.** The porter is out of the game, because he owes me money." in journal
    assert "and 1 ruling" in journal
    assert "Sneak" not in journal
    assert re.search(r"## The map(?=.*@).*cellar", journal, re.S)
    table.play("dice on")
    assert "*(Sneak 12 (bonus now +6), Stealth 100" in journal_text(table.game.history)


def test_every_cause_of_being_found_has_words_for_the_ending():
    assert set(verdicts._CAUSES) == set(Cause)
