"""Surprise, the alarm, flight, pursuit and hiding again, each through whole runs."""

import pytest

import sim
from sim.engine.codes import Mode, Status
from sim.engine.events import (
    Attacked,
    Contested,
    Deceived,
    Found,
    GaveUp,
    Reached,
    Responded,
    SentryChange,
    SentryChanged,
    SneakerChanged,
    SurpriseRolled,
)
from sim.rules.encounters import Opening
from sim.systems.surprise.table import SurpriseSteps
from sim.systems.two_d6.dice import SneakDice
from sim.text.recording import frame_of, record
from tests.helpers import THIEF, odds, play, plays, row_of_rooms, scenario, seen, timed


def ambushed(*overrides, feet=30, **keys):
    """Found in the first minute, so many feet from a guard, with 600 ft of clear way out."""
    usual = {
        "rules": "2d6",
        "rooms": {name: {"size": "10x10"} for name in ("vault", "post", "door", "far")},
        "corridors": [
            {"from": "vault", "to": "post", "length": feet - 10},
            {"from": "vault", "to": "door", "length": 600},
            {"from": "post", "to": "far", "length": 160},
        ],
        "start": "vault",
        "goal": {"steal": "vault", "minutes": 2},
        "exit": "door",
        "when_found": "flee",
        "sneakers": {"Wren": {"dex": -10}},
        "sentries": {"guard": {"at": "post"}},
    }
    return scenario(*overrides, **(usual | keys))


def stories(loaded, runs=30):
    return [record(loaded, 1, run) for run in range(runs)]


def steps(glimpse):
    return len(glimpse.path) - 1


def changes(model, change):
    return [minute for minute, event in timed(model, SentryChanged) if event.change == change]


def fates(model, status):
    return [minute for minute, event in timed(model, SneakerChanged) if event.status == status]


@pytest.mark.parametrize(("feet", "in_reach"), [(30, True), (40, False)])
def test_a_sneaker_who_alone_is_surprised_has_to_fight_within_30_ft(feet, in_reach):
    models = plays(ambushed(feet=feet), 60)
    for model in models:
        alone_surprised = seen(model, Found)[0].opening == Opening.SNEAKERS
        assert seen(model, Responded)[0].is_cornered == (alone_surprised and in_reach)
    assert {found.opening for found in seen(models, Found)} == set(Opening)


def test_flight_is_two_moves_and_three_after_surprising_the_sentry():
    runs = {
        (seen(scene, Found)[0].opening, steps(frames[2].sneakers[0]))
        for scene, frames in stories(ambushed(feet=70))
    }
    assert runs == {(opening, 18 if opening == Opening.SENTRIES else 12) for opening in Opening}


def test_standing_counts_as_caught():
    assert odds(ambushed("when_found=stand"))["outcomes"]["caught"] == 1


@pytest.mark.parametrize("minutes", [3, 2])
def test_pursuers_lose_a_move_then_run_then_give_up(minutes):
    scene, frames = record(ambushed(f"house_rules.chase_minutes={minutes}", feet=70), 1, 0)
    assert [steps(frame.sentries[0]) for frame in frames[2 : 2 + minutes]] == [6, 12, 12][:minutes]
    assert changes(scene, SentryChange.GAVE_UP_CHASE) == [1 + minutes]


def test_a_faster_pursuer_catches_up_unless_it_holds_its_post():
    hound = ambushed("sentries.guard.speed=120", feet=130, sneakers={"Wren": {"dex": -10}})
    assert sum(bool(seen(it, Reached)) for it in plays(hound.changed(["light=bright"]))) > 15
    assert not seen(plays(hound.changed(["sentries.guard.holds_post=yes"])), Reached)


def test_winning_a_contest_shakes_off_a_pursuer():
    loaded = ambushed("rules=combined", "sentries.guard.vigilance=20", "goal.minutes=9", feet=70)
    outcomes = set()
    for model in plays(loaded):
        for minute in changes(model, SentryChange.CHASING)[:1]:
            (contest,) = [it for at, it in timed(model, Contested) if at == minute + 1]
            assert contest.won == (minute + 1 in changes(model, SentryChange.SHAKEN_OFF))
            outcomes.add(contest.won)
    assert outcomes == {True, False}


def test_a_sentry_who_beats_a_fleeing_sneaker_takes_up_the_chase():
    beside_way = [
        "corridors.1.length=90",
        "rooms.out={}",
        "corridors.3={from: door, to: out, length: 300}",
    ]
    loaded = ambushed(
        *beside_way,
        "rules=d100",
        "exit=out",
        "goal.minutes=9",
        "rooms.door.size=30x30",
        "sentries.guard={at: post, vigilance: 200, holds_post: yes}",
        "sentries.porter={at: door, vigilance: 200}",
    )
    model = next(it for it in plays(loaded) if fates(it, Status.CAUGHT)[:1] != [2])
    chasers = [it.sentry for it in seen(model, SentryChanged) if it.change == SentryChange.CHASING]
    assert [model.sentries[number].name for number in chasers[:1]] == ["porter"]


@pytest.mark.parametrize(("house", "alarmed"), [(200, {0, 1}), (190, {0})])
def test_the_alarm_reaches_its_range(house, alarmed):
    loaded = ambushed(
        "sentries.other={at: far, alertness: asleep}", f"house_rules.alarm_range={house}"
    )
    model = play(loaded.changed(["when_found=stand"]))
    assert {
        it.sentry for it in seen(model, SentryChanged) if it.change == SentryChange.ALARMED
    } == alarmed


def test_hiding_again_takes_a_twelve_and_the_bonus_starts_afresh():
    loaded = ambushed("sneakers.Wren.dex=-1", "sentries.guard.holds_post=yes", "goal.minutes=30")
    hidings = 0
    for model in plays(loaded):
        rolls = dict(timed(model, SneakDice))
        for minute in fates(model, Status.HIDDEN):
            hidings += 1
            assert rolls[minute].total >= 12
            assert rolls[minute].modifiers.keeping_still == 4
            assert rolls[minute + 1].modifiers.running_bonus == 0
        for minute, _ in timed(model, Found):
            later = [roll for at, roll in rolls.items() if at > minute]
            assert not later or later[0].modifiers.running_bonus == 0
    assert hidings > 10


@pytest.mark.parametrize("times", [1, 2, 3])
def test_found_too_often_it_gives_up_and_heads_out(times):
    loaded = ambushed(
        "rules=surprise",
        "light=dark",
        f"house_rules.give_up_after={times}",
        "sentries.guard.holds_post=yes",
        "traits.wary={keen: 9}",
        "sneakers.Wren.gear=wary",
    )
    got_out = [model for model in plays(loaded) if not seen(model, Attacked)]
    assert {(it.outcome, len(seen(it, Found)), len(seen(it, GaveUp))) for it in got_out} == {
        ("fled", times, 1)
    }


def test_companions_who_were_not_found_go_on():
    party = {"Clank": {"dex": -10}, "Wren": THIEF | {"level": 30}}
    model = play(ambushed("when_found=stand", sneakers=party))
    assert model.outcome == "spotted"
    assert [sneaker.status for sneaker in model.sneakers] == [Status.CAUGHT, Status.FINISHED]


def test_a_side_has_its_best_keen_and_worst_stealthy_steps():
    party = {
        "Ana": {"dex": -10, "gear": ["elven cloak", "elven boots"]},
        "Bo": {"dex": -10, "gear": ["motion goggles", "elven cloak"]},
        "Far off": {"start": "door", "goal": {"wait": 1}, "class": "thief", "level": 30},
    }
    guards = {
        "guard": {"at": "post"},
        "hound": {"at": "post", "gear": "amplified hearing"},
        "owl": {"at": "far", "gear": ["amplified hearing", "motion goggles"]},
    }
    one, other = seen(
        play(ambushed("when_found=stand", sneakers=party, sentries=guards)), SurpriseRolled
    )
    assert (one.dice.sneakers.steps, one.dice.sentries.steps) == (
        SurpriseSteps(1, 1),
        SurpriseSteps(1, 0),
    )
    assert one[2:] == other[2:]


def test_suspicion_takes_effect_only_at_the_end_of_the_minute():
    party = {name: {"mind": 0} for name in ("Ana", "Bo")}
    loaded = ambushed(
        "rules=d100", "sentries.guard.vigilance=200", "when_found=stand", sneakers=party
    )
    model = play(loaded)
    assert [minute for minute, _ in timed(model, Found)] == [2, 2]
    assert seen(model, SurpriseRolled)[0].dice.sentries.steps.keen == 1


@pytest.mark.parametrize("calm", [10, 4])
def test_a_suspicious_sentry_searches_calms_down_and_goes_back(calm):
    loaded = row_of_rooms(
        f"house_rules.calm_minutes={calm}",
        "corridors.1.length=900",
        "start=b",
        "goal=[c, {wait: 5}]",
        "sneakers.Wren.speed=400",
        sentries={"guard": {"at": "a"}},
        hazards={"twig": {"at": "b", "difficulty": -100}},
    ).changed(["goal.1.wait=15"])
    scene, frames = record(loaded, 1, 0)
    places = [loaded.area_name(frame.sentries[0].path[-1]) for frame in frames]
    assert changes(scene, SentryChange.SUSPICIOUS) == [1]
    assert changes(scene, SentryChange.CALM) == [1 + calm]
    assert (places[3], places[-1]) == ("b", "a")
    _, frames = record(loaded.changed(["sentries.guard.holds_post=yes"]), 1, 0)
    assert not any(steps(frame.sentries[0]) for frame in frames)


def test_a_false_trail_sends_a_pursuer_elsewhere():
    results = set()
    for scene, frames in stories(ambushed("sneakers.Wren.deception=60", feet=70)):
        minute, trail = timed(scene, Deceived)[0]
        results.add((trail.won, frames[minute].sentries[0].state == "chasing"))
    assert results == {(True, False), (False, True)}


def test_an_alarm_ends_a_distraction():
    model = sim.Infiltration(ambushed("sentries.other={at: far}"), record=True)
    model.sentries[1].distracted_until = 9
    model.step()
    assert frame_of(model.run, []).sentries[1].state == "high alert"


@pytest.mark.parametrize("minutes_chasing", [0, 1])
def test_nobody_runs_through_a_pursuer_in_a_narrow_passage(minutes_chasing):
    loaded = row_of_rooms(
        "rules=surprise",
        "corridors.0.name=way",
        'start="way 30,1"',
        "exit=a",
        'sentries.guard={at: "way 29,1", speed: 10}',
        "corridors.0.door=stuck",
        length=300,
    )
    model = sim.Infiltration(loaded, 1, record=True)
    (thief,), (guard,) = model.sneakers, model.sentries
    thief.status, guard.quarry, guard.minutes_chasing = Status.FOUND, 0, minutes_chasing
    guard.mode = Mode.CHASING
    model.step()
    assert seen(model, Reached) == [Reached(0, 0, bars_way=True)]
