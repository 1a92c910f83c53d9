"""A party that splits up."""

from sim.run.interventions import MoveSneaker
from tests.solo.table import GHOST, THIEF, Table, blundering, house, lucky

PARTY = {"Ash": {"class": "fighter"}, "Wren": GHOST}


def areas(table):
    return {member.name: member.area for member in table.party.in_play}


def drawn_at(table):
    floor = table.views[-1].floor
    rooms = {it.name: floor.plan.area_at(it.square).name for it in floor.marks}
    return {name: rooms[name] for name in PARTY}


def test_the_stealthiest_goes_ahead_and_each_is_drawn_where_it_is():
    table = Table(house(sneakers=PARTY), dice=lucky())
    text = table.play("scout 1")
    assert "Wren goes on alone, and Ash waits." in text
    assert "waits in the yard" in text
    assert areas(table) == drawn_at(table) == {"Ash": "yard", "Wren": "hall"}


def test_the_rest_can_be_called_up_or_gone_back_to():
    for command, room in (("call", "hall"), ("rejoin", "yard")):
        table = Table(house(sneakers=PARTY))
        table.play("scout wren 1", command)
        assert areas(table) == {"Ash": room, "Wren": room}
        assert not table.party.waiting


def test_a_scout_does_the_job_and_collects_the_rest_on_the_way_out():
    table = Table(house(sneakers=PARTY, start="hall"))
    table.play("scout")
    table.go_to("vault")
    table.play("steal")
    assert "Outcome: unseen" in table.finish("goal")
    assert "did not get away" not in table.text


def test_a_mistake_or_a_change_of_mind_leaves_the_party_whole():
    table = Table(house(sneakers=PARTY))
    table.play("scout 7", "scout Bo")
    assert not table.party.waiting
    table.play("scout Ash", "rejoin")
    assert not table.party.waiting and table.minute == 0
    assert "nobody to leave behind" in Table(house()).play("scout")


def test_the_game_turns_to_those_who_are_found_while_they_wait():
    porter = {"porter": {"at": "yard 1,1"}}
    table = Table(house(sneakers=PARTY, sentries=porter, light="bright"), dice=lucky())
    table.play("scout 1")
    table.go_to("hall", "1")
    table.dice = lambda prompt: (lucky() if "Wren" in prompt else blundering("6"))(prompt)
    text = table.play("hide")
    assert "Back to Ash, in the yard." in text and "spots Ash" in text
    assert drawn_at(table) == {"Ash": "yard", "Wren": "hall"}


def test_the_story_says_who_fell_behind():
    table = Table(house(sneakers={"Ash": THIEF, "Wren": THIEF}, start="hall"))
    far = table.game.scenario.plan.areas[0].middle
    table.run.apply(MoveSneaker(1, far))
    assert "Wren falls behind, in the yard." in table.play("sneak corner")
    assert areas(table) == {"Ash": "hall", "Wren": "yard"}


def test_those_who_wait_give_warning_of_a_patrol_and_can_be_turned_to():
    walker = {"walker": {"patrol": ["vault", "hall"], "speed": 10, "blind": True, "deaf": True}}
    scenario = house("corridors.1.length=150", sneakers=PARTY, start="hall", sentries=walker)
    table = Table(scenario)
    table.play("scout wren")
    table.go_to("yard", str(next(it.number for it in table.turn.ways if "toward" not in str(it))))
    text = table.until(lambda text: "Someone is coming" in text, "wait")
    assert "Someone is coming toward Ash, in the hall." in text
    assert "Ash waits in the hall, where someone is coming." in text and "scout Ash" in text
    assert "You hear footsteps" in table.play("scout Ash")
