"""What follows being Found: silencing, talk, fights, morale and the harmless."""

from functools import cache

import pytest

import sim
from sim.engine import events
from sim.engine.codes import Ending, Reason
from sim.engine.events import Attacked, ContactEnded, Deed, SentryChange
from sim.rules.encounters import Response
from tests.helpers import (
    agrees,
    assert_engines_agree,
    changes,
    deeds,
    odds,
    play,
    plays,
    row_of_rooms,
    scenario,
    seen,
    timed,
)

RUNS = 6000
CLASSES = {"Bran": "fighter", "Odo": "cleric", "Ash": "thief", "Mira": "magic-user"}


def four(level):
    party = {name: {"class": it, "level": level} for name, it in CLASSES.items()}
    party["Bran"]["armour"], party["Odo"]["armour"] = "plate", "chain"
    return party


def face_to_face(*overrides, **keys):
    """A theft under the nose of a guard in the next square, in bright light."""
    usual = {
        "rules": "d100",
        "rooms": {"pantry": {"size": "20x20", "light": "bright"}},
        "start": "pantry 1,1",
        "goal": {"steal": "pantry 1,1"},
        "sneakers": {"Bran": {"class": "fighter", "level": 10, "attack": "+20"}},
        "sentries": {"guard": {"at": "pantry 2,1", "hp": 1, "vigilance": 200}},
    }
    return scenario(*overrides, **(usual | keys))


def brawl(party, foes, *overrides):
    sentries = {foes: {"at": "pantry 2,1", "vigilance": 200}}
    return face_to_face("when_found=fight", *overrides, sneakers=party, sentries=sentries)


def share_of(ending, loaded):
    first = sim.simulate(loaded, RUNS).batch.rows["first_contact"]
    return (first == ending).sum() / (first >= 0).sum()


def test_one_sure_blow_stops_the_shout_if_it_comes_first():
    """It does if the guard alone is surprised, or else if neither is alone and it wins the d6."""
    assert agrees(share_of(Ending.SILENCED, face_to_face()), 2 / 9 + 5 / 9 * 15 / 36, RUNS)


def test_a_silenced_witness_raises_no_alarm_and_a_party_that_runs_always_does():
    runs = sim.simulate(face_to_face(), 500).runs.query("found")
    assert set(runs["alarm_minute"].isna()) == {True, False}
    assert (runs["no_alarm"] == runs["alarm_minute"].isna()).all()
    fled = sim.simulate(face_to_face("when_found=flee", "goal.minutes=3"), 500).runs
    assert fled.query("found and fights == 0")["alarm_minute"].notna().all()


@pytest.mark.parametrize("rules", ["combined", "2d6", "d100", "surprise"])
def test_what_follows_being_found_does_not_move_the_chance_of_going_unseen(rules):
    keep = sim.load("keep", [f"rules={rules}"])
    unseen = {
        odds(keep.changed([f"when_found={orders}"]), 500)["chances"]["unseen"]
        for orders in ("judge", "flee", "fight")
    }
    assert len(unseen) == 1


def test_heroes_do_not_run_from_a_kobold():
    heroes = brawl(four(9), "kobold", "when_found=judge")
    assert odds(heroes)["chances"]["done"] == 1
    assert share_of(Ending.SILENCED, heroes) > 0.4


def test_novices_do_not_take_on_six_ogres():
    models = plays(brawl(four(1), "6 ogres", "when_found=judge"))
    chosen = [it for it in seen(models, events.Responded) if not it.is_cornered]
    assert {it.response for it in chosen} == {Response.FLEE}


def test_a_maid_screams_or_is_overpowered_and_hurts_nobody():
    models = plays(brawl(four(1), "scullery maid", "when_found=judge"))
    assert not seen(models, Attacked)
    assert {bool(changes(it, SentryChange.RAN_SCREAMING)) for it in models} == {True, False}
    assert all(model.outcome in ("clean", "spotted") for model in models)


@pytest.mark.parametrize(
    ("party", "foes", "low", "high"),
    [
        ({"Ash": {"class": "thief", "level": 3}}, "guard", 0.5, 0.7),
        (four(1), "guard", 0.97, 1),
        (four(1), "6 goblins", 0.3, 0.55),
        (four(3), "2 guards", 0.97, 1),
        (four(3), "6 goblins", 0.7, 0.92),
        (four(3), "ogre", 0.85, 0.99),
        (four(3), "6 ogres", 0, 0.05),
    ],
)
def test_fights_are_won_about_as_often_as_in_an_independent_trial(party, foes, low, high):
    loaded = brawl(party, foes)
    assert low <= share_of(Ending.SILENCED, loaded) + share_of(Ending.WON, loaded) <= high


@cache
def duel(hp, foe_hp, turns=""):
    """The exact chance to win before 5 of 9 hp are lost. Both hit on 11 or more, for 1d6.

    `turns` are those left in this round: "u" for us, and "t" for them.
    """
    if foe_hp <= 0 or hp <= 0:
        return float(hp > 0)
    if turns:
        hit = [(hp, foe_hp - d) if turns[0] == "u" else (hp - d, foe_hp) for d in range(1, 7)]
        return (duel(hp, foe_hp, turns[1:]) + sum(duel(*it, turns[1:]) for it in hit) / 6) / 2
    if hp <= 4:
        return 0.0
    wounding = 0.0  # a round of two misses changes nothing, so it is left out
    for order, first in (("ut", 15 / 36), ("tu", 21 / 36)):
        for d in range(1, 7):
            ours, theirs = (hp, foe_hp - d), (hp - d, foe_hp)
            one, other = (ours, theirs) if order == "ut" else (theirs, ours)
            wounding += first * (duel(*one, order[1]) / 12 + duel(*other) / 24)
    return wounding / (1 - 1 / 4)


def test_a_duel_is_won_as_often_as_the_rules_give_exactly():
    numbers = {"ac": 11, "attack": 0, "damage": "1d6"}
    loaded = face_to_face(
        "when_found=fight",
        sneakers={"Ash": {"class": "thief", "hp": 9, **numbers}},
        sentries={"guard": {"at": "pantry 2,1", "vigilance": 200, "hp": 5, **numbers}},
    )
    exact = 2 / 9 * duel(9, 5, "u") + 2 / 9 * duel(9, 5, "t") + 5 / 9 * duel(9, 5)
    assert agrees(share_of(Ending.SILENCED, loaded) + share_of(Ending.WON, loaded), exact, RUNS)


@pytest.mark.parametrize(("foes", "ever_run"), [("6 goblins", True), ("6 skeletons", False)])
def test_the_living_lose_heart_and_the_mindless_never_do(foes, ever_run):
    models = plays(brawl(four(5), foes))
    assert any(changes(it, SentryChange.ROUTED) for it in models) == ever_run


def test_wounds_are_the_damage_taken_and_a_party_breaks_off_at_half():
    for model in plays(brawl(four(2), "6 orcs")):
        lost = sum(it.full_hp - it.hp for it in model.run.sneakers)
        assert lost == sum(it.hp_lost for it in seen(model, ContactEnded))
        share = lost / sum(it.full_hp for it in model.run.sneakers)
        assert model.run.results()[0]["wounds"][0] == pytest.approx(share)
        if any(it.ending == Ending.BROKE_OFF for it in seen(model, ContactEnded)):
            assert share >= 0.5


@pytest.mark.parametrize(("foe", "listens"), [("guard", True), ("wolf", False), ("zombie", False)])
def test_only_those_who_understand_can_be_talked_round(foe, listens):
    changes = "when_found=talk", f"sentries.{foe}.vigilance=50"
    loaded = brawl({"Pip": {"deception": 90}}, foe, *changes)
    assert (share_of(Ending.TALKED, loaded) > 0) == listens


def test_an_unseen_unheard_archer_gets_her_shot():
    archer = {"attack": "+20", "damage": "4d6", "gear": ["invisibility", "silence"]}
    loaded = face_to_face(
        rooms={"field": {"size": "100x30", "light": "dim"}},
        start="field 1,2",
        goal={"take_out": "guard", "from": 150},
        sneakers={"Vex": archer},
        sentries={"guard": {"at": "field 10,2", "hp": 1}},
    )
    assert odds(loaded)["chances"]["unseen"] > 0.94


def test_a_party_does_not_kill_the_one_whom_it_has_to_tail():
    goal = "goal={tail: courier, minutes: 20}"
    models = plays(brawl(four(9), "courier", "when_found=judge", goal))
    chosen = [it for it in seen(models, events.Responded) if not it.is_cornered]
    assert {it.response for it in chosen} == {Response.FLEE}


@pytest.mark.parametrize(("orders", "turns"), [("judge", True), ("flee", False)])
def test_a_party_that_has_drawn_off_one_pursuer_turns_on_it_rather_than_leave(orders, turns):
    loaded = row_of_rooms(
        "corridors.0={from: a, to: b, length: 100, door: closed}",
        "corridors.1.length=10",
        "house_rules.alarm_range=100",
        rules="d100",
        goal={"steal": "b", "minutes": 3},
        when_found=orders,
        sneakers=four(3),
        sentries={
            "porter": {"at": "b", "vigilance": 200, "hp": 20},
            "4 ogres": {"at": "c", "asleep": True},
        },
    )
    reasons = {it.reason for it in seen(plays(loaded), events.Acted)}
    assert (Reason.LIE_IN_WAIT in reasons) == turns


def test_a_sentry_who_runs_from_a_fight_leaves_its_key():
    loaded = row_of_rooms(
        "corridors.1={from: b, to: c, door: locked, key: turnkey, forceable: no}",
        rules="d100",
        light="bright",
        goal=[{"take_key": "turnkey"}, "c"],
        when_found="fight",
        sneakers=four(9),
        sentries={"turnkey": {"at": "b", "hp": 200, "morale": 2}, "guard": "b"},
    )
    routs = [it for it in plays(loaded) if changes(it, SentryChange.ROUTED)]
    assert routs and {it.outcome for it in routs} == {"spotted"}
    assert all(deeds(it, Deed.TOOK_DROPPED_KEY) and not deeds(it, Deed.TOOK_KEY) for it in routs)


def test_a_party_gives_up_together():
    loaded = row_of_rooms(
        "corridors.1={from: b, to: c, door: locked, forceable: no}",
        sneakers={name: {"class": "fighter"} for name in ("Bran", "Odo", "Ulf")},
    )
    minutes = [minute for minute, _ in timed(play(loaded), events.GaveUp)]
    assert minutes == minutes[:1] * 3 != []


def test_an_assassin_finishes_off_the_victim_whom_it_has_wounded():
    loaded = face_to_face(
        goal={"take_out": "guard"},
        sneakers={
            "Vex": {"attack": "+20", "damage": 9, "hp": 2, "gear": ["invisibility", "silence"]}
        },
        sentries={"guard": {"at": "pantry 2,1", "hp": 10}},
    )
    assert {it.response for it in seen(plays(loaded), events.Responded)} == {Response.FIGHT}


@pytest.mark.parametrize("orders", ["judge", "talk", "fight"])
def test_both_engines_play_contacts_alike(orders):
    party = four(3)
    party["Ash"]["deception"] = 60
    loaded = sim.load("keep", [f"when_found={orders}", f"sneakers={party}"])
    assert_engines_agree(loaded, 12)


def test_nobody_is_found_further_on_than_a_companions_finding_lets_the_party_go():
    """Bran is seen as they set out, so Ash never comes face to face with the guard ahead."""
    hall = face_to_face(
        rooms={"hall": {"size": "170x10", "light": "bright"}},
        start="hall 4,1",
        goal="hall 16,1",
        pace="hurried",
        minutes=1,
        sneakers={"Ash": {"class": "thief", "mind": 200}, "Bran": {"mind": 1, "armour": "plate"}},
        sentries={
            "behind": {"at": "hall 1,1", "vigilance": 60},
            "in front": {"at": "hall 17,1", "vigilance": 1},
        },
    )
    findings = [seen(run, events.Found) for run in plays(hall, 20)]
    early = [found for found in findings if any(it.sentry == 0 for it in found)]
    assert len(early) > 10
    assert {it.sentry for found in early for it in found} == {0}
