"""Moonlight, darkness, climbs, disguise, animals and spells, as they play."""

import pytest

import sim
from sim.engine import events
from sim.engine.events import Deed, SentryChange
from sim.rules.dice import Purpose
from sim.rules.spells import Spell
from sim.systems.registry import SYSTEMS
from tests.helpers import (
    agrees,
    assert_engines_agree,
    changes,
    clean,
    deeds,
    play,
    plays,
    row_of_rooms,
    scenario,
    seen,
    timed,
)

SURE = {"class": "thief", "level": 14}


def heath(*overrides, feet=150):
    """A walk along the edge of open ground, with a guard so far to the south."""
    return scenario(
        *overrides,
        rules="d100",
        rooms={"heath": {"size": "60x200", "at": "0,0", "light": "moonlit", "terrain": "open"}},
        start="heath 1,1",
        goal="heath 6,1",
        sneakers={"Wren": {"class": "thief"}},
        sentries={"guard": {"at": f"heath 3,{1 + feet // 10}", "holds_post": True}},
    )


def test_moonlight_carries_less_far_than_noon_and_is_as_bright_near_by():
    noon = "rooms.heath.light=daylight"
    assert clean(heath(feet=130)) == 1 > 0.5 > clean(heath(noon, feet=130))
    assert clean(heath(feet=120)) == clean(heath(noon, feet=120))


def test_invisibility_hides_no_torch():
    unseen = "sneakers.Wren.gear=invisibility"
    assert clean(heath(unseen, feet=100)) == 1
    lit = "sneakers.Wren.light=torch"
    assert clean(heath(unseen, lit, feet=100)) == clean(heath(lit, feet=100)) < 0.5


def first_tries(loaded):
    return [(it.purpose, it.needed, it.sides) for it in seen(play(loaded), events.TriedDoor)][:1]


@pytest.mark.parametrize(
    ("keys", "needed"),
    [
        ("", 80),
        ("light: shuttered lantern", 80),
        ("light: hooded lantern (shut)", 80),
        ("light: none", 40),
        ("light: none, darkvision: yes", 80),
    ],
)
def test_one_with_no_light_picks_locks_half_as_well(keys, needed):
    thief = f"sneakers.Wren={{pick_locks: 80%, {keys}}}"
    loaded = row_of_rooms(thief, "corridors.1.door=locked", light="dark")
    assert first_tries(loaded) == [(Purpose.PICK_LOCK, needed, 100)]


def test_groping_hinders_searches_hazards_and_exploring():
    dark = row_of_rooms(light="dark", hazards={"wire": "b"}, rules="d100")
    blind = dark.changed("sneakers.Wren.light=no")
    assert first_tries(blind.changed("corridors.1.door=secret")) == [(Purpose.FIND_DOOR, 1, 12)]
    assert seen(play(blind), events.HazardRolled)[0].dice.difficulty == -20
    assert play(blind).minute == play(dark).minute
    assert play(blind.changed("knows_map=no")).minute >= 2 * play(dark).minute - 1


def test_nobody_shoots_at_what_it_cannot_see():
    hall = scenario(
        rules="d100",
        light="dark",
        rooms={"hall": {"size": "200x10", "at": "0,0"}},
        start="hall 1,1",
        goal={"take_out": "guard", "from": 120},
        sneakers={"Wren": SURE},
        sentries={"guard": {"at": "hall 12,1", "deaf": True}},
    )
    for keys, is_shot in (([], False), (["sneakers.Wren.darkvision=120"], True)):
        assert seen(play(hall.changed(keys)), events.Attacked)[0].is_shot == is_shot


def crag(*overrides, terrain="climb", height=30):
    return scenario(
        *overrides,
        levels={"ground": {}, "top": height},
        rooms={"foot": "10x10", "ledge": {"size": "10x10", "level": "top"}},
        corridors=[{"from": "foot", "to": "ledge", "terrain": terrain}],
        start="foot",
        goal="ledge",
        house_rules={"staggered_start": False},
        sneakers={"Bran": {"class": "fighter"}},
    )


@pytest.mark.parametrize(
    ("keys", "chance"),
    [("", 0.5), ("armour: plate", 0.25), ("athletics: 70%", 0.7), ("class: thief", 0.87)],
)
def test_a_hard_climb_is_rolled_and_a_failure_costs_the_minute(keys, chance):
    runs = sim.simulate(crag(f"sneakers.Bran={{{keys}}}"), 4000).runs
    assert agrees((runs["minutes"] == 1).mean(), chance, 4000)


@pytest.mark.parametrize(("keys", "chance"), [("class: wizard", 0.45), ("athletics: +5", 0.7)])
def test_a_fifth_edition_climb_is_athletics_against_dc_12(keys, chance):
    runs = sim.simulate(crag("rules=5e", f"sneakers.Bran={{{keys}}}"), 4000).runs
    assert agrees((runs["minutes"] == 1).mean(), chance, 4000)


def test_a_hopeless_climber_gives_up():
    assert agrees(clean(crag("sneakers.Bran.climb=2%"), 4000), 1 - 0.98**10, 4000)


@pytest.mark.parametrize(
    "loaded", [lambda: crag(terrain="ladder"), lambda: crag("sneakers.Bran.fly=yes")]
)
def test_ladders_and_flight_are_not_rolled(loaded):
    assert not seen(plays(loaded(), 5), events.Climbed)


def test_a_slip_is_heard_and_the_best_climber_leads():
    loaded = crag("rules=d100", "sentries={guard: ledge}", "sneakers.Bran.climb=1%", height=20)
    assert changes(play(loaded.changed("sneakers.Bran.mind=200")), SentryChange.SUSPICIOUS)
    roped = crag("sneakers.Wren={class: thief}")
    assert {roped.sneakers[it.sneaker].name for it in seen(play(roped), events.Climbed)} == {"Wren"}


@pytest.mark.parametrize("terrain", ["climb", "ladder"])
@pytest.mark.parametrize(("name", "follows"), [("wolf", False), ("guard", True), ("hawk", True)])
def test_an_animal_climbs_nothing_unless_it_flies(terrain, name, follows):
    loaded = crag(
        f"sentries={{{name}: {{at: foot, vigilance: 200, harmless: no}}}}",
        "start=ledge",
        "goal={steal: ledge, minutes: 9}",
        "rules=d100",
        terrain=terrain,
    )
    model = sim.Infiltration(loaded, 1, 0, record=True)
    model.step()
    model.step()
    assert (loaded.area_name(model.sentries[0].square) != "foot") == follows


@pytest.mark.parametrize(("name", "done"), [("dire wolf", 1), ("ogre", 0)])
def test_a_thief_does_not_run_from_what_cannot_get_at_him(name, done):
    loaded = crag(
        f"sentries={{{name}: {{at: foot, vigilance: 200, scent: 120}}}}",
        "start=ledge",
        "goal={steal: ledge, minutes: 5}",
        "rules=d100",
        "sneakers.Bran.class=thief",
    )
    assert sim.simulate(loaded, 200).summary["chances"]["done"] == pytest.approx(done, abs=0.1)
    assert_engines_agree(loaded, 20)


def test_a_sentry_who_will_not_leave_its_post_does_not_hold_up_the_job_for_ever():
    loaded = scenario(
        rules="d100",
        rooms={"crypt": {"size": "100x10", "light": "dark"}},
        start="crypt 1,1",
        goal={"steal": "crypt 1,1", "minutes": 5},
        when_found="fight",
        sneakers={"Bran": {"class": "fighter", "light": "no"}},
        sentries={"wolf": {"at": "crypt 10,1", "holds_post": True, "vigilance": 200, "scent": 120}},
    )
    runs = sim.simulate(loaded, 200).runs
    assert runs["found"].all() and runs["minutes"].max() < 15


def test_the_way_goes_by_a_gate_or_over_a_fence_as_suits_the_climber():
    def climbs(sneaker):
        loaded = scenario(
            light="daylight",
            rooms={
                "lane": {"size": "100x10", "at": "0,0"},
                "plot": {"size": "100x10", "at": "0,1"},
            },
            corridors=[
                {"from": "lane 1,1", "to": "plot 1,1", "door": "fence"},
                {"from": "lane 10,1", "to": "plot 10,1", "door": "gate"},
            ],
            start="lane 1,1",
            goal="plot 1,1",
            sneakers={"Bran": sneaker},
        )
        return bool(seen(play(loaded), events.Climbed))

    assert climbs({"class": "thief"})
    assert not climbs({"climb": "10%"})


def office(*overrides):
    return scenario(
        *overrides,
        rules="d100",
        rooms={"office": {"size": "60x10", "at": "0,0"}, "closet": {"size": "10x10", "at": "0,1"}},
        corridors=[{"from": "office", "to": "closet", "door": "closed"}],
        light="bright",
        start="office 1,1",
        goal="office 2,1",
        sneakers={"Bran": {"armour": "plate", "deception": "150%", "gear": "disguise"}},
        sentries={"guard": {"at": "office 4,1"}},
    )


def test_a_disguise_covers_a_walk_but_not_a_theft():
    assert clean(office()) > 0.95
    theft = "goal={steal: 'office 1,1', minutes: 2}"
    assert clean(office(theft)) == clean(office(theft, "sneakers.Bran.gear=null")) < 0.2


def test_one_who_only_hears_a_disguised_sneaker_comes_to_look():
    models = plays(office("sentries.guard.at=closet", "sentries.guard.vigilance=150"), 10)
    assert all(changes(model, SentryChange.SUSPICIOUS) for model in models)
    assert not seen(models, events.Found)


@pytest.mark.parametrize("rules", SYSTEMS)
def test_the_thief_lifts_the_key_under_every_rule_set(rules):
    loaded = row_of_rooms(
        "corridors.1={from: b, to: c, door: locked, key: guard}",
        rules=rules,
        goal={"take_key": "guard"},
        sneakers={"Abe": {"class": "fighter", "armour": "plate"}, "Wren": SURE},
        sentries={"guard": {"at": "b", "alertness": "asleep", "deaf": True}},
    )
    lifts = seen(plays(loaded, 10), events.KeyLifted)
    assert {loaded.sneakers[it.sneaker].name for it in lifts} == {"Wren"}


def with_familiar(*overrides):
    sneakers = {"Ash": {"class": "wizard"}, "cat": {"class": "familiar", "mind": 99}}
    return row_of_rooms(*overrides, sneakers=sneakers, goal={"steal": "c", "minutes": 3})


@pytest.mark.parametrize("door", ["open", "closed", "stuck"])
def test_a_familiar_scouts_and_handles_nothing(door):
    loaded = with_familiar(f"corridors.1.door={door}")
    cat = [it.name for it in loaded.sneakers].index("cat")
    model = sim.Infiltration(loaded, 1, 0, record=True)
    model.step()
    assert model.sneakers[cat].square != loaded.sneakers[cat].orders.start
    while model.running:
        model.step()
        rooms = [loaded.area_name(it.square) for it in model.sneakers]
        assert door == "open" or rooms[cat] != "c" or rooms == ["c", "c"]
    assert model.outcome == "clean"
    assert rooms == ["c", "c"]
    assert cat not in {it.sneaker for it in seen(model, events.TriedDoor)}


def test_an_animal_alone_steals_nothing():
    assert play(with_familiar("sneakers.Ash=null")).outcome == "fled"


def casts(model):
    return [Spell(it.spell) for it in seen(model, events.SpellCast)]


def test_knock_is_cast_once_and_only_at_a_door():
    shut = "{door: locked, forceable: no}"
    loaded = row_of_rooms(
        f"doors={{a to b: {shut}}}", sneakers={"Ash": {"class": "wizard", "spells": "knock"}}
    )
    assert (casts(play(loaded)), play(loaded).outcome) == ([Spell.KNOCK], "clean")
    both = loaded.changed(f"doors.b to c={shut}")
    assert (casts(play(both)), play(both).outcome) == ([Spell.KNOCK], "fled")
    told = loaded.changed("goal=[{cast: knock, on: a to b}, c]")
    assert (casts(play(told)), play(told).outcome) == ([Spell.KNOCK], "clean")


@pytest.mark.parametrize(("rules", "is_heard"), [("5e", True), ("bx", False)])
def test_knock_is_loud_in_the_fifth_edition(rules, is_heard):
    loaded = row_of_rooms(
        "doors={a to b: locked}",
        rules=rules,
        goal={"cast": "knock", "on": "a to b"},
        sneakers={"Ash": {"class": "wizard", "spells": "knock"}},
        sentries={"guard": "c"},
    )
    assert bool(changes(play(loaded), SentryChange.SUSPICIOUS)) == is_heard


def test_pass_without_trace_adds_ten_in_the_fifth_edition():
    loaded = scenario(
        rules="5e",
        rooms={"shed": {"size": "60x10", "at": "0,0", "terrain": "cover"}},
        start="shed 1,1",
        goal={"steal": "shed 1,1"},
        sneakers={"Ash": {"stealth": "+0", "gear": "pass without trace"}},
        sentries={"guard": {"at": "shed 5,1", "passive_perception": 17}},
    )
    assert agrees(clean(loaded, 4000), 14 / 20, 4000)


def sleepy(*overrides):
    return row_of_rooms(
        *overrides,
        sneakers={"Ash": {"class": "wizard", "spells": ["sleep"], "mind": 200}},
        sentries={"band": {"at": "b", "count": 9, "hp": 4, "blind": True, "deaf": True}},
        goal={"cast": "sleep", "on": "band"},
        rules="d100",
    )


def test_sleep_takes_two_dice_of_hit_dice():
    runs = sim.simulate(sleepy(), 4000).runs
    assert agrees((runs["taken_out"] == 9).mean(), 36 / 64, 4000)  # 2d8 comes to 9 or more


@pytest.mark.parametrize("proof", ["creature=skeleton", "hp=40"])
def test_the_mindless_and_the_mighty_do_not_sleep(proof):
    (cast,) = seen(play(sleepy(f"sentries.band.{proof}")), events.SpellCast)
    assert cast.sleepers == 0


def test_sleep_is_cast_unasked_at_a_post_that_it_would_clear():
    passing = "goal=c", "sentries.band.count=3"
    assert casts(play(sleepy(*passing))) == [Spell.SLEEP]
    assert not casts(play(sleepy(*passing, "use_skills=no")))
    assert not casts(play(sleepy(*passing, "sentries.band.count=20", "when_found=flee")))


@pytest.mark.parametrize("spell", ["invisibility", "silence", "pass without trace"])
def test_a_spell_that_hides_is_cast_unasked_and_helps(spell):
    light = "dark" if spell == "silence" else "normal"
    bare = row_of_rooms(rules="d100", light=light, sentries={"guard": "b 2,3"})
    caster = bare.changed(f"sneakers.Wren.spells={spell}")
    assert len(casts(play(caster))) == 1
    assert clean(caster) > clean(bare) + 0.1
    assert not casts(play(caster.changed("sentries=null")))


def test_a_hazards_noise_has_its_own_range():
    loaded = row_of_rooms(
        rules="d100",
        hazards={"goose": {"at": "a", "difficulty": -100}},
        sentries={"guard": "c"},
        goal="a 3,2",
    )

    def is_heard(*overrides):
        return bool(changes(play(loaded.changed(overrides)), SentryChange.SUSPICIOUS))

    assert is_heard("house_rules.alarm_range=10")
    assert not is_heard("hazards.goose.noise=100")


def test_a_patrol_of_one_place_comes_by_at_its_interval():
    loaded = row_of_rooms(
        size="90x10",
        goal={"wait": 45},
        house_rules={},
        sentries={"watch": {"patrol": ["c"], "every": 15}},
    )
    firsts = set()
    for model in plays(loaded, 8):
        first, second, *_ = (at for at, _ in changes(model, SentryChange.ARRIVED))
        assert first >= 3
        assert second - first == 15
        firsts.add(first)
    assert len(firsts) > 3


def test_the_camp_is_won_over_the_palisade_and_both_engines_agree():
    camp = sim.load("camp")
    models = [it for it in plays(camp, 10) if it.outcome == "clean"]
    assert models
    assert all(timed(it, events.Climbed) and deeds(it, Deed.FREED) for it in models)
    spells = "sneakers.Ysolde.spells=[sleep, knock, silence, invisibility, pass without trace]"
    assert_engines_agree(camp.changed([spells, "sneakers.owl={class: familiar, fly: yes}"]), 25)
    assert_engines_agree(camp.changed(["knows_map=no", "sneakers.Rook.gear=disguise"]), 5)


@pytest.mark.parametrize("rules", ["2d6", "combined"])
def test_groping_slowly_does_not_pay_on_the_sneak_table(rules):
    dark = row_of_rooms(rules=rules, light="dark", knows_map=False, length=100)
    dark = dark.changed(["sneakers.Wren.level=1", "sentries.cook={at: b, asleep: yes}"])
    assert clean(dark.changed("sneakers.Wren.light=no")) < clean(dark) - 0.05
