"""Sneak, the contest and hazards, each through whole runs."""

import pytest

import sim
from sim.engine.codes import Cause
from sim.engine.events import (
    Contested,
    Found,
    HazardRolled,
    Met,
    Rolled,
    SentryChange,
    SentryChanged,
    SurpriseRolled,
)
from sim.systems.d100.dice import AthleticsDice
from sim.systems.d100.ladder import rung
from sim.systems.surprise.dice import SilentDice
from sim.systems.two_d6.dice import SneakDice
from tests.helpers import THIEF, lane, passage, play, plays, row_of_rooms, scenario, seen, timed

FUMBLING = "light=dark", "house_rules.starting_bonus=0"


def booth(*overrides, feet=10, **keys):
    """Three minutes' work, so many feet from a guard who holds his post."""
    usual = {
        "rooms": {"booth": {"size": "10x10"}, "post": {"size": "10x10"}},
        "corridors": [{"from": "booth", "to": "post", "length": feet - 10}],
        "goal": {"steal": "booth", "minutes": 3},
        "when_found": "stand",
        "sneakers": {"Wren": THIEF},
        "sentries": {"guard": {"at": "post", "holds_post": True}},
    }
    return scenario(*overrides, **(usual | keys))


def first(loaded, kind):
    return seen(play(loaded), kind)[0]


@pytest.mark.parametrize(
    ("expected", "conditions"),
    [
        (50, ["light=dark", "terrain=deep cover"]),
        (50, ["sentries.guard.alertness=asleep"]),
        (40, ["sentries.guard.alertness=asleep", "terrain=noisy, climb"]),
        (30, ["light=dark"]),
        (20, ["light=dim"]),
        (10, ["terrain=cover"]),
        (0, []),
        (-10, ["sneakers.Wren.armour=chain"]),
        (-20, ["light=bright"]),
        (-30, ["sentries.guard.alertness=high alert"]),
        (-40, ["light=bright", "terrain=open"]),
        (-50, ["light=bright", "terrain=noisy", "sentries.guard.alertness=alert"]),
        (50, ["light=dark", "terrain=crowded, soft"]),
        (-50, ["light=bright", "terrain=open, noisy, climb"]),
        (20, ["light=moonlit"]),
        (-40, ["light=moonlit", "terrain=open"]),
        (40, ["terrain=breezy, gas", "sentries.guard.alertness=distracted"]),
        (-30, ["light=dark", "terrain=soft", "rooms.booth.ladder=-30"]),
        (0, ["light=dark", "sentries.guard.darkvision=yes"]),
        (-20, ["light=bright", "sentries.guard.darkvision=yes"]),
        (-20, ["light=dark", "sentries.guard.light=lantern"]),
        (-20, ["light=dark", "sneakers.Wren.light=torch"]),
    ],
)
def test_the_ladder(expected, conditions):
    assert first(booth("rules=d100", *conditions), Contested).dice.score.value == 50 + expected


@pytest.mark.parametrize(("feet", "light"), [(30, -20), (40, 30)])
def test_a_carried_light_reaches_30_ft(feet, light):
    loaded = booth("light=dark", "sentries.guard.light=yes", feet=feet)
    assert first(loaded, Contested).dice.score.ladder.light == light


@pytest.mark.parametrize(
    ("light", "feet", "worth"),
    [
        *[("dark", feet, worth) for feet, worth in ((10, 0), (20, 10), (30, 10), (60, 30))],
        *[("normal", feet, worth) for feet, worth in ((30, 0), (40, 10), (110, 20), (120, 30))],
        ("dim", 40, 20),
        ("bright", 90, 0),
        ("bright", 200, 20),
    ],
)
def test_distance_on_the_ladder(light, feet, worth):
    loaded = booth(f"light={light}", feet=feet)
    assert first(loaded, Contested).dice.score.ladder.distance == worth
    for change in ("rules=d100", "house_rules.distance_ladder=no"):
        assert first(loaded.changed(change), Contested).dice.score.ladder.distance == 0


@pytest.mark.parametrize(("light", "score"), [("normal", 50), ("bright", 10)])
def test_the_untrained_suffer_only_below_zero(light, score):
    loaded = booth("rules=d100", f"light={light}", "sneakers.Wren.class=fighter")
    assert first(loaded, Contested).dice.score.value == score


@pytest.mark.parametrize(
    ("conditions", "modifier"),
    [
        (["light=dark", "terrain=cover, soft"], 2),
        (["light=dark", "terrain=noisy"], 0),
        (["light=dim", "terrain=noisy, open"], -2),
        (["light=dark", "sentries.guard.darkvision=yes"], 0),
    ],
)
def test_conditions_on_the_sneak_table_go_by_majority(conditions, modifier):
    assert first(booth(*conditions), SneakDice).modifiers.conditions == modifier


@pytest.mark.parametrize(("calling", "level"), [("thief", 3), ("trickster", 3), ("ranger", 0)])
def test_only_thieves_and_the_like_add_their_level(calling, level):
    modifiers = first(
        booth(f"sneakers.Wren.class={calling}", "sneakers.Wren.dex=2"), SneakDice
    ).modifiers
    assert (modifiers.level, modifiers.dex) == (level, 2)


def test_only_actions_really_used_count():
    rolls = seen(play(row_of_rooms("pace=hurried", "goal=[c, {wait: 1}]")), SneakDice)
    counted = [(roll.modifiers.extra_actions, roll.modifiers.keeping_still) for roll in rolls]
    assert counted == [(-4, 0), (0, 0), (0, 4)]


@pytest.mark.parametrize(
    ("overrides", "most"),
    [
        ([], 6),
        (["rules=2d6"], 12),
        (["house_rules.bonus_cap=none"], 12),
        (["house_rules.bonus_cap=2"], 2),
    ],
)
def test_the_running_bonus_piles_up_to_its_cap(overrides, most):
    rolls = seen(play(booth("house_rules.starting_bonus=0", *overrides, feet=1500)), SneakDice)
    assert [roll.bonus for roll in rolls] == [min(bonus, most) for bonus in (4, 8, 12)]
    assert [roll.modifiers.running_bonus for roll in rolls[1:]] == [it.bonus for it in rolls[:-1]]


@pytest.mark.parametrize(
    ("change", "bonus"), [("rules=combined", 6), ("rules=2d6", 0), ("house_rules.bonus_cap=2", 2)]
)
def test_the_running_bonus_starts_as_after_a_quiet_approach(change, bonus):
    assert first(booth(change), SneakDice).modifiers.running_bonus == bonus


def test_the_sneak_result_counts_five_times_on_the_ladder():
    for model in plays(booth(feet=50)):
        results = {minute: roll.result for minute, roll in timed(model, SneakDice)}
        assert all(
            it.dice.score.ladder.sneak_result == 5 * results[at]
            for at, it in timed(model, Contested)
        )


@pytest.mark.parametrize(
    ("door", "feet"), [("open", 20), ("bars", 20), ("closed", 50), ("secret", 50)]
)
def test_solid_doors_muffle(door, feet):
    assert first(booth(f"corridors.0.door={door}", feet=20), SneakDice).feet == feet


def test_door_muffling_is_a_house_rule():
    loaded = booth("corridors.0.door=shut", "house_rules.door_muffling=100", feet=20)
    assert first(loaded, SneakDice).feet == 120


def test_the_minutes_distance_is_the_closest_that_they_came():
    loaded = passage("house_rules.staggered_start=no", "sneakers.Wren.level=20", "rules=2d6")
    assert [roll.feet for roll in seen(play(loaded), SneakDice)] == [120, 60, 30, 60, 120]


def test_the_contest_is_rolled_where_the_ladder_is_lowest_and_not_where_they_are_closest():
    patch = 'patches=[{squares: ["lane 14,1"], light: bright}]'
    loaded = lane(
        "house_rules.staggered_start=no", "light=dark", "sentries.guard.at=lane 31,1", patch
    )
    contest = first(loaded, Contested)
    assert (contest.feet, contest.dice.score.ladder.light) == (170, -20)


def test_with_no_path_to_any_sentry_nobody_is_found():
    models = plays(booth("corridors=null", "rules=2d6", "sneakers.Wren.dex=-10"))
    assert min(roll.total for roll in seen(models, SneakDice)) <= 2
    assert {roll.modifiers.distance for roll in seen(models, SneakDice)} == {0}
    assert {model.outcome for model in models} == {"clean"}


def test_under_2d6_a_two_is_found_at_any_distance():
    for model in plays(booth("rules=2d6", "sneakers.Wren.dex=-10", feet=300)):
        fumbled = any(roll.total <= 2 for roll in seen(model, SneakDice))
        assert fumbled == (model.outcome == "caught")
        assert not seen(model, Contested)


@pytest.mark.parametrize(
    ("feet", "house", "heard"), [(60, 60, True), (70, 60, False), (70, 90, True)]
)
def test_notice_range(feet, house, heard):
    loaded = booth("rules=d100", "light=dark", f"house_rules.notice_range={house}", feet=feet)
    assert bool(seen(play(loaded), Contested)) == heard


@pytest.mark.parametrize(("feet", "carries"), [(120, True), (130, False)])
def test_a_two_carries_twice_as_far_even_from_a_passive_sneaker(feet, carries):
    models = plays(booth("sneakers.Wren={dex: -10}", "goal={wait: 3}", *FUMBLING, feet=feet))
    for model in models:
        fumbles = [minute for minute, roll in timed(model, SneakDice) if roll.total <= 2]
        assert [minute for minute, _ in timed(model, Contested)] == (fumbles if carries else [])
    assert any(roll.total <= 2 for roll in seen(models, SneakDice))


def test_a_passive_sneaker_contests_only_a_sentry_that_moves_or_is_suspicious():
    still = booth("rules=d100", "goal={wait: 3}", feet=30)
    assert not seen(plays(still), Contested)
    pacing = ["rooms.yard.size=10x10", "corridors.1={from: post, to: yard}"]
    assert seen(play(still.changed([*pacing, "sentries.guard={patrol: [post, yard]}"])), Contested)
    for model in plays(booth("rules=d100", "goal=[{steal: booth}, {wait: 1}]", feet=30)):
        contests = seen(model, Contested)
        assert len(contests) == (1 if contests[0].won or contests[0].dice.roll == 100 else 2)


def test_the_table_of_what_a_lost_contest_means():
    cases = set()
    for model in plays(booth("house_rules.starting_bonus=0", feet=50), 200):
        totals = {minute: roll.total for minute, roll in timed(model, SneakDice)}
        found = [minute for minute, _ in timed(model, Found)]
        suspicious = False
        for minute, contest in timed(model, Contested):
            fumbled = totals[minute] <= 2
            gives_away = fumbled or suspicious or contest.dice.roll == 100
            assert (minute in found) == (not contest.won and gives_away)
            assert contest.dice.score.ladder.attention == (-20 if suspicious else 0)
            cases.add((contest.won, fumbled, suspicious))
            suspicious = suspicious or not contest.won
    assert len(cases) == 8


def test_natural_01_and_00_overrule_the_margins():
    hopeless = booth("rules=d100", "sneakers.Wren.mind=0", "sentries.guard.vigilance=200")
    assert {it.dice.roll for it in seen(plays(hopeless, 200), Contested) if it.won} == {1}
    certain = plays(booth("rules=d100", "sneakers.Wren.mind=200"), 200)
    assert {it.dice.roll for it in seen(certain, Contested) if not it.won} == {100}
    assert {it.cause for it in seen(certain, Found)} == {Cause.NATURAL_00}


def test_a_natural_01_gives_a_surprise_step_in_the_next_minute():
    steps = set()
    for model in plays(booth("rules=d100", "sneakers.Wren.mind=0", "goal.minutes=9"), 400):
        rolls = {minute: contest.dice.roll for minute, contest in timed(model, Contested)}
        for minute, surprise in timed(model, SurpriseRolled):
            steps.add((rolls.get(minute - 1) == 1, surprise.dice.sneakers.steps.stealthy))
    assert steps == {(False, 0), (True, 1)}


def test_one_roll_of_the_sneakers_meets_a_roll_from_each_sentry():
    contests = seen(
        play(booth("rules=d100", "sentries.guard.count=5", "goal.minutes=1")), Contested
    )
    assert len({contest.dice.roll for contest in contests}) == 1
    assert len({contest.dice.sentry_roll for contest in contests}) > 2


@pytest.mark.parametrize(
    ("change", "part"), [("pace=hurried", "hurrying"), ("terrain=ladder", "terrain")]
)
def test_athletics_cancels_haste_and_climbing(change, part):
    loaded = passage(
        change, "rules=d100", "sneakers.Wren.athletics=50", "house_rules.staggered_start=no"
    )
    penalties = set()
    for model in plays(loaded):
        tries = {minute: roll.roll <= 50 for minute, roll in timed(model, AthleticsDice)}
        penalties |= {
            (tries[at], getattr(it.dice.score.ladder, part))
            for at, it in timed(model, Contested)
            if at in tries
        }
    assert penalties == {(True, 0), (False, -20)}


def test_forcing_a_door_is_noisy():
    loaded = booth(
        "rules=d100",
        "rooms.vault={}",
        "corridors.1={from: booth, to: vault, door: stuck}",
        "goal=vault",
    )
    assert first(loaded, Contested).dice.score.ladder.terrain == -10
    assert first(loaded.changed(["rules=2d6"]), SneakDice).modifiers.conditions == -2
    assert (
        first(loaded.changed(["corridors.1.door=locked"]), Contested).dice.score.ladder.terrain == 0
    )


@pytest.mark.parametrize(
    ("changes", "is_heard"),
    [
        ([], True),
        (["sentries.cook.at=kitchen 4,1"], True),  # 30 ft beyond the door
        (["sentries.cook.at=kitchen 5,1"], False),
        (["sentries.cook.alertness=asleep"], False),
        (["sentries.cook.deaf=yes"], False),
        (["sneakers.Pip.gear=[silence]"], False),
        (["corridors.0.door=locked", "sneakers.Pip.pick_locks=50"], False),
        (["rules=2d6"], False),
    ],
)
def test_no_thief_forces_a_door_unheard_by_someone_close(changes, is_heard):
    loaded = scenario(
        "house_rules.notice_range=0",  # so that no contest is rolled
        *changes,
        light="dark",
        rooms={"yard": {"size": "10x10"}, "kitchen": {"size": "60x10"}},
        corridors=[{"from": "yard", "to": "kitchen", "side": "east", "length": 0, "door": "stuck"}],
        sneakers={"Pip": {"class": "thief", "level": 14}},
        sentries={"cook": {"at": "kitchen 3,1"}},
    )
    model = sim.Infiltration(loaded, seed=1)
    model.step()
    assert model.sentries[0].suspicious == is_heard


def test_a_hazard_is_a_fixed_difficulty_whose_noise_carries_to_the_alarm_range():
    dog = "hazards.dog={at: booth, difficulty: -10}"
    for model in plays(booth(dog, "goal.minutes=1", feet=200)):
        (roll,) = seen(model, HazardRolled)
        assert roll.passed == (roll.dice.roll <= 50 + rung(sum(roll.dice.score.ladder)) - 10)
        assert [it.change for it in seen(model, SentryChanged)] == [SentryChange.SUSPICIOUS] * (
            not roll.passed
        )
        assert seen(model, SneakDice)[0].feet == 200
    beyond = plays(booth(dog, feet=210))
    assert not all(roll.passed for roll in seen(beyond, HazardRolled))
    assert not seen(beyond, SentryChanged)


@pytest.mark.parametrize(("reach", "rolled"), [(30, True), (20, False)])
def test_a_hazard_has_a_range(reach, rolled):
    loaded = passage("sentries=null", f"hazards.dog={{at: post, range: {reach}}}")
    assert bool(seen(play(loaded), HazardRolled)) == rolled


def blocked(*overrides):
    """A guard who can win no contest stands in the only corridor."""
    return row_of_rooms(
        "rules=d100",
        "corridors.1.name=way",
        "sneakers.Wren.mind=200",
        "when_found=stand",
        *overrides,
        sentries={"guard": {"at": "way", "holds_post": True}},
    )


def test_a_meeting_in_a_corridor_is_found_on_any_roll_but_01():
    models = plays(blocked(), 200)
    for model in models:
        if model.outcome == "clean":
            assert 1 in [it.dice.roll for it in seen(model, Contested)]
    assert {model.outcome for model in models} == {"caught", "clean"}
    assert not seen(plays(blocked("sentries.guard.at=b")), Met)


@pytest.mark.parametrize(
    "change", ["light=dark", "house_rules.meetings=no", "sentries.guard.alertness=asleep"]
)
def test_there_is_no_meeting_out_of_view_or_with_meetings_off(change):
    assert not seen(plays(blocked(change)), Met)


@pytest.mark.parametrize("rules", ["2d6", "surprise"])
def test_with_no_contest_any_waking_sentry_meets_even_in_the_dark(rules):
    loaded = blocked(f"rules={rules}", "light=dark", "sneakers.Wren.level=40")
    assert seen(play(loaded), Met)
    assert not seen(play(loaded.changed("sentries.guard.alertness=asleep")), Met)


def test_passing_each_other_in_a_corridor_is_a_meeting():
    class Blunderer(sim.Sneaker):
        def decide(self):
            self.walk(range(self.square + 1, self.square + 7))

    class Oncoming(sim.Sentry):
        def decide(self):
            self.walk(range(self.square - 1, self.square - 7, -1))

    class Collision(sim.Infiltration):
        sneaker_class, sentry_class = Blunderer, Oncoming

    for gap in (7, 8):  # they swap squares, or share one
        loaded = row_of_rooms(
            "corridors.0.name=way",
            'start="way 2,1"',
            f'sentries.guard.at="way {2 + gap},1"',
            length=200,
        )
        model = Collision(loaded, 1, record=True)
        model.step()
        assert seen(model, Met)


@pytest.mark.parametrize(("side", "meets"), [(20, True), (30, False)])
def test_under_surprise_rules_they_meet_within_30_ft(side, meets):
    model = play(passage("rules=surprise", "terrain=cover", side=side))
    assert (model.outcome == "caught") == meets
    assert not seen(model, SneakDice) + seen(model, Contested)


def test_moving_silently_in_the_dark_and_din_needs_no_surprise_roll():
    masked = ["rules=surprise", "light=dark", "terrain=breezy", "sneakers.Wren.move_silently=60"]
    models = plays(blocked(*masked))
    for model in models:
        silent = all(roll.roll <= 60 for roll in seen(model, SilentDice))
        assert (model.outcome == "clean") == silent == (not seen(model, SurpriseRolled))
    assert {model.outcome for model in models} == {"clean", "caught"}
    for spoiler in (
        "light=dim",
        "terrain=soft",
        "sentries.guard.light=yes",
        "sentries.guard.darkvision=yes",
    ):
        assert not seen(play(blocked(*masked, spoiler)), SilentDice)


def test_companions_roll_once_as_their_worst_member_if_asked():
    party = {"Wren": THIEF, "Clank": {"class": "fighter", "armour": "plate"}}
    alone = plays(booth(feet=60, sneakers=party))
    assert {roll.sneaker for roll in seen(alone, Rolled)} == {0, 1}
    together = plays(booth("group_rolls=worst", feet=60, sneakers=party))
    assert {together[0].sneakers[roll.sneaker].name for roll in seen(together, Rolled)} == {"Clank"}
    assert {len(seen(model, Found)) for model in together} == {0, 2}
