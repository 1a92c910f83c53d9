"""Nothing unseen leaks, and there is warning before contact."""

import re

import pytest

from sim.run.interventions import MoveSentry
from sim.solo.journal import journal_text
from sim.systems.registry import SYSTEMS
from tests.solo.table import GHOST, Table, blundering, house, lucky, rolling

LOOKS = ["odds", "map", "look", "sheet"]
SCRIPT = [
    *LOOKS, "1", *LOOKS, "listen", "explore", "peek", "watch", *LOOKS, "explore", "hide", "wait 2",
    "search 2", *LOOKS, "undo", "sneak crypt", "backstab lurker",
]  # fmt: skip


def with_a_crypt(**sentries):
    far = "{from: vault, to: crypt, length: 200, door: closed}"
    return house(
        "rooms.crypt.size=30x30",
        f"corridors.3={far}",
        sneakers={"Wren": GHOST},
        sentries={"guard 2": {"at": "hall"}} | sentries,
    )


@pytest.mark.parametrize("dice", [None, rolling()], ids=["game's dice", "own dice"])
@pytest.mark.parametrize(("seed", "rules"), list(enumerate(SYSTEMS)))
def test_games_that_differ_in_an_unseen_guard_print_the_same(seed, rules, dice):
    lurkers = {"guard 1": {"at": "crypt", "light": True}, "lurker": {"at": "crypt", "count": 3}}
    scenarios = (with_a_crypt(**it).changed(f"rules={rules}") for it in ({}, lurkers))
    one, other = (Table(it, seed, dice) for it in scenarios)
    assert one.play(*SCRIPT) == other.play(*SCRIPT)
    assert "the guard" in one.text.casefold()
    assert one.views == other.views
    stories = [journal_text(it.game.history).rpartition("<!--")[0] for it in (one, other)]
    assert stories[0] == stories[1]


def test_the_same_dice_are_asked_for_with_a_guard_at_hand_or_with_none():
    party = {"Wren": GHOST | {"athletics": 50}}
    prompts = []
    for sentries in ({}, {"lurker": {"at": "cellar", "vigilance": 0}}):
        table = Table(house(sneakers=party, sentries=sentries, start="hall"), dice=lucky())
        table.play("hurry corner", "hide", "search 1", "wait 3")
        prompts.append(table.prompts)
    assert prompts[0] == prompts[1]
    assert [re.search(r", (\w+)", it)[1] for it in prompts[0]] == [
        *("Sneak", "Athletics", "Stealth"),
        *("Sneak", "Stealth") * 3,
    ]


def found_by_the_porter(*commands, seed=1, **others):
    sentries = {"porter": {"at": "hall 1,1", "hp": 30}} | others
    table = Table(with_a_crypt(**sentries).changed("start=hall"), seed, blundering("6"))
    assert "Found!" in table.play("search 1")
    table.dice = rolling()
    table.play(*commands)
    return table


@pytest.mark.parametrize("response", ["talk", "silence", "fight", "table"])
def test_a_contact_and_its_odds_are_the_same_whoever_is_unseen(response):
    ogres = {"at": "cellar", "count": 3, "hp": 99, "deaf": True}
    one, other = (found_by_the_porter("odds", response, **it) for it in ({}, {"ogres": ogres}))
    assert re.search(r"silence: .*%.*talk: .*%.*flee: .*%.*fight: .*%", one.text, re.S)
    assert one.views == other.views
    assert one.prompts == other.prompts


def test_the_odds_of_a_contact_do_not_foretell_its_dice():
    tables = [found_by_the_porter(seed=seed) for seed in (1, 2, 3)]
    by_surprise = {(table.turn.task, tuple(table.turn.choices)) for table in tables}
    assert len(by_surprise) == len(dict(by_surprise)) < len(tables)


def test_a_finder_who_is_out_of_sight_is_never_named():
    lurker = {"Gorbag": {"at": "hall 1,1", "darkvision": 120, "holds_post": True}}
    scenario = house("rooms.hall.size=120x30", light="dark", start="hall 7,2", sentries=lurker)
    for response in ("flee", "fight", "table"):
        table = Table(scenario, dice=blundering("6"))
        assert "Found! Someone out of sight" in table.play("search 1")
        assert "%" not in str(table.turn.choices)
        table.play(response)
        assert "Gorbag" not in str(table.views) or "hand to hand" in table.text


def test_a_guards_name_gives_away_no_room():
    walkers = {
        "cellar watchman": {"at": "cellar"},
        "cook of the cellar": {"at": "cellar"},
    }
    table = Table(house(start="hall", sentries=walkers), dice=lucky())
    for sentry in table.run.sentries:
        table.run.apply(MoveSentry(sentry.number, table.game.viewpoint.here + 1))
    table.game.commit()
    assert re.search("the watchman.*the cook|the cook.*the watchman", table.play("hide"), re.S)
    assert "cellar" not in str(table.views)


@pytest.mark.parametrize("way_out", ["stop", "quit"])
def test_being_asked_for_surprise_cannot_be_used_to_dodge(way_out):
    porter = {"porter": {"at": "hall", "light": False}}
    scenario = house("corridors.0.length=10", rules="surprise", sentries=porter)
    table = Table(scenario, dice=lambda _: way_out)
    text = table.until(lambda _: table.prompts, "explore")
    assert "Surprise" in table.prompts[0]
    assert "too late to draw back" in text
    assert table.run.was_found


def test_the_way_to_a_person_is_by_where_they_belong_and_not_where_they_are():
    def views(room):
        mark = {"Gorbag": {"at": "crypt", "holds_post": True}}
        scenario = with_a_crypt(**mark).changed("goal={take_out: Gorbag}")
        table = Table(scenario.changed("corridors.2.length=200"))
        (square,) = (it.middle for it in table.run.scenario.plan.areas if it.name == room)
        table.run.apply(MoveSentry(table.party.goal.sentry, square))
        table.game.commit()
        table.play("look", "sketch", "goal", "map")
        return table.views

    assert views("crypt") == views("cellar")


def test_a_failed_search_reads_like_an_empty_one():
    alike = 0
    for seed in range(12):
        with_door = Table(house(start="hall"), seed)
        bare = Table(house("corridors.2.from=vault", start="hall"), seed)
        texts = [table.play("search 2").split("\nMinute")[0] for table in (with_door, bare)]
        if "secret door" in texts[0]:
            assert with_door.go_to("cellar", "explore")
        else:
            assert texts[0] == texts[1]
            assert "You find nothing." in texts[0]
            alike += 1
    assert 0 < alike < 12


def test_an_unfound_secret_door_and_unseen_rooms_are_nowhere_shown():
    table = Table(house(start="hall", goal="yard", exit=None))
    table.play(*LOOKS, "sneak celar", "rule move celar")
    assert not re.search(r"cellar|vault|secret", str(table.views))


def test_a_walk_stops_at_the_first_warning_and_gives_no_distance():
    table = Table(house(sentries={"porter": {"at": "hall"}}), dice=lucky())
    text = table.play("hurry 1")
    assert re.search(r"^You hear someone stirring to the [a-z-]+\.$", text, re.MULTILINE)
    assert "porter" not in table.text
    assert table.party.lead.area == "yard to hall"


def test_waiting_ends_at_the_sound_of_a_patrol():
    patrol = {"walker": {"patrol": ["vault", "yard"], "speed": 20}}
    table = Table(house(sentries=patrol), dice=lucky())
    assert "footsteps" in table.play("wait")
    assert 1 < table.minute < 10


def test_a_waived_surprise_roll_looks_like_any_other():
    def ambush(move_silently, seed):
        wren = GHOST | {"move_silently": move_silently, "attack": "+20", "damage": "1d2+9"}
        scenario = house(
            rules="d100", light="dark", terrain="rain", start="hall",
            sneakers={"Wren": wren}, sentries={"porter": {"at": "hall 1,1"}},
        )  # fmt: skip
        return Table(scenario, seed).play("backstab")

    rolled = next(text for seed in range(40) if "drops" in (text := ambush(0, seed)))
    waived = ambush(100, 1)
    assert "drops" in waived
    assert re.sub(r"\d+", "", waived) == re.sub(r"\d+", "", rolled)


def test_no_light_or_sound_points_at_a_secret_door():
    lurker = {"lurker": {"at": "cellar", "light": True, "blind": True, "deaf": True}}
    tables = [
        Table(house("corridors.2.length=0", start="hall", sentries=it, rules="d100"))
        for it in ({}, lurker)
    ]
    for table in tables:
        table.play("listen", *LOOKS)
    assert tables[0].views == tables[1].views


def test_a_light_round_a_corner_shows_as_a_glow():
    bend = {"from": "yard", "to": "hall", "path": ["5,1", "5,4"]}
    rooms = {"yard": {"size": "30x30", "at": "0,0"}, "hall": {"size": "30x30", "at": "8,3"}}
    scenario = house(
        rooms=rooms,
        corridors=[bend],
        goal="hall",
        sentries={"porter": {"at": "5,3", "light": True}},
    )
    assert "You see a glow of light to the east." in Table(scenario).text
