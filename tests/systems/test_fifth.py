"""The fifth edition, against odds that can be worked out on a d20 by hand."""

import pytest

import sim
from sim.engine.events import Attacked, Found, TriedDoor
from sim.systems.fifth.dice import StealthDice
from tests.helpers import agrees, clean, odds, plays, scenario, seen

RUNS = 8000
OAF = "sneakers.Oaf={class: fighter, stealth: +0}"


def watch(*overrides, **keys):
    """Stealth +5, behind cover, 40 ft from a passive Perception of 12."""
    usual = {
        "rules": "5e",
        "rooms": {"hall": {"size": "80x20", "light": "normal", "terrain": "cover"}},
        "start": "hall 1,1",
        "goal": {"steal": "hall 1,1", "minutes": 3},
        "sneakers": {"Vex": {"class": "rogue", "level": 3, "stealth": "+5"}},
        "sentries": {"guard": {"at": "hall 5,1", "passive_perception": 12, "holds_post": True}},
    }
    return scenario(*overrides, **(usual | keys))


@pytest.mark.parametrize(
    ("changes", "exact"),
    [
        ([], 0.7),
        (["goal.minutes=1"], 0.7),
        (["goal.minutes=10"], 0.7),
        (["rooms.hall.light=dim"], 0.95),
        (["rooms.hall.light=dim", "sentries.guard.at=hall 3,1"], 0.7),
        (["rooms.hall.light=dark", "sentries.guard.darkvision=60"], 0.95),
        (["rooms.hall.light=dim", "sentries.guard.darkvision=60"], 0.7),
        (["rooms.hall.terrain=plain"], 0),
        (["rooms.hall.terrain=plain", "sentries.guard.alertness=distracted"], 0.95),
        (["sentries.guard.alertness=alert"], 0.45),
        (["sneakers.Vex.armour=plate"], 0.49),
        (["sneakers.Vex.armour=breastplate"], 0.7),
        (["sneakers.Vex.gear=[elven cloak, elven boots]"], 0.91),
        (["sneakers.Vex.gear=elven cloak", "sneakers.Vex.disadvantage=yes"], 0.7),
        ([OAF], 0.315),
        ([OAF, "group_rolls=half"], 0.835),
        (["house_rules.hide_dc=15"], 0.55),
        (["house_rules.stealth_lasts=2"], 0.49),
    ],
    ids=str,
)
def test_the_chance_of_going_unseen(changes, exact):
    assert agrees(clean(watch(*changes), RUNS), exact, RUNS)


def test_stealth_is_rolled_once_for_as_long_as_it_holds():
    for model in plays(watch("goal.minutes=9")):
        assert len(seen(model, StealthDice)) == 1 or seen(model, Found)


def test_a_sentry_who_hears_through_a_door_comes_to_look_before_it_finds():
    loaded = watch(
        "house_rules.door_muffling=0",
        "sentries.guard={at: post, passive_perception: 30}",
        rooms={"hall": "10x10", "post": "10x10"},
        corridors=[{"from": "hall", "to": "post", "length": 10, "door": "closed"}],
    )
    assert set(sim.simulate(loaded, 200).runs["found_minute"]) == {2}


def test_a_hidden_rogue_strikes_with_advantage_and_sneak_attack():
    changes = "goal={take_out: guard, from: 60}", "sentries.guard={at: 'hall 5,1', ac: 16, hp: 99}"
    rogue = "sneakers.Vex={class: rogue, level: 3, attack: +5, damage: 1}"
    blows = [seen(it, Attacked)[0] for it in plays(watch(*changes, rogue, "when_found=stand"), 300)]
    assert agrees(sum(bool(it.damage) for it in blows) / 300, 1 - 0.5**2, 300)
    assert {it.damage for it in blows} <= {0, *range(3, 14)}
    assert max(it.damage for it in blows) > 7


@pytest.mark.parametrize(
    ("keys", "stealth", "tools"),
    [
        ({"class": "rogue", "level": 1}, 7, 5),
        ({"class": "rogue", "level": 5, "dex": 18}, 10, 7),
        ({"class": "ranger", "level": 5, "dex": 14}, 5, None),
        ({"class": "wizard", "dex": 8}, -1, None),
        ({"stealth": "60%", "thieves_tools": 4}, 2, 4),
    ],
)
def test_a_class_and_a_score_give_the_bonuses(keys, stealth, tools):
    spec = watch(sneakers={"Vex": keys}).sneakers[0].spec
    assert (spec.stealth, spec.thieves_tools) == (stealth, tools)


def test_a_careful_minute_covers_twice_the_speed():
    assert [watch(*it).sneakers[0].stride for it in ([], ["sneakers.Vex.speed=25"])] == [6, 5]


def test_a_creature_brings_its_perception():
    loaded = watch(sentries={"goblin": "hall 5,1", "porter": "hall 6,1"})
    assert [it.sharpness for it in loaded.sentries] == [9, 12]


@pytest.mark.parametrize("other", ["sneakers.Vex.stealth", "sentries.guard.passive_perception"])
def test_either_of_its_numbers_chooses_the_rules(other):
    assert watch("rules=null", f"{other}=null").rule_set == "5e"
    assert watch("rules=d100").rule_set == "d100"


def test_a_conversion_does_not_claim_to_give_its_odds():
    notes = [it for it in watch("rules=d100").assumed if "taken as" in it]
    assert len(notes) == 2 and all("do not give a d20's odds" in it for it in notes)


def test_numbers_that_it_ignores_are_named():
    loaded = watch("sneakers.Vex.mind=90", "sentries.guard.vigilance=5%")
    assert any("ignore mind and vigilance" in it for it in loaded.assumed)
    assert odds(loaded)["chances"] == odds(watch())["chances"]


@pytest.mark.parametrize(
    ("door", "vex", "exact"),
    [
        ("door: locked, forceable: no", "thieves_tools: +5", 0.55),
        ("door: locked, forceable: no, lock: 10", "thieves_tools: +5", 0.8),
        ("door: locked, forceable: no, lock: DC 22", "thieves_tools: +5", 0.2),
        ("door: stuck", "athletics: +7", 0.65),
    ],
)
def test_a_door_is_a_check_against_a_dc(door, vex, exact):
    changes = f"corridors=[{{from: hall, to: vault, {door}}}]", f"sneakers.Vex={{{vex}}}"
    loaded = watch(*changes, rooms={"hall": "10x10", "vault": "10x10"}, goal="vault", sentries={})
    tries = seen(plays(loaded, 40), TriedDoor)
    assert {it.needed / it.sides for it in tries} == {exact}
    assert {it.opened for it in tries if it.roll == 20} <= {True}
    assert all(it.opened == (it.roll > 20 * (1 - exact) + 0.5) for it in tries)


def test_a_failed_group_check_is_blamed_on_the_lowest_roll():
    party = {"Ann": {"stealth": "+10", "armour": "plate"}, "Zed": {"stealth": "-10"}}
    found = sim.simulate(watch("group_rolls=half", sneakers=party), 500).runs.query("found")
    assert len(found) and set(found["found_sneaker"]) == {"Zed"}
    assert "armour" not in set(found["found_because"])


@pytest.mark.parametrize(("rules", "is_listed"), [("5e", True), ("bx", False)])
def test_a_creatures_perception_is_listed_as_assumed_where_it_is_played(rules, is_listed):
    assumed = watch(rules=rules, sentries={"wolf": "hall 5,1"}).assumed
    assert any("passive Perception 13" in it for it in assumed) == is_listed
