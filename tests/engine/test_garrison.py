"""A garrison that reacts: the alarm, bells, doors that stop it, and its comings and goings."""

import pytest

import sim
from sim.engine.codes import Mode
from sim.engine.events import BellRung, SentryChange
from sim.text.recording import record
from tests.helpers import agrees, changes, play, scenario, timed

RUNS = 20_000


def keep(*overrides, **sentries):
    """Wren is Found in the hall in minute 1, and Pip waits far off, so that the run goes on."""
    return scenario(
        *overrides,
        rules="surprise",
        light="dark",
        rooms=dict.fromkeys(("hall", "barracks", "tower", "outside"), "30x30"),
        corridors=[
            {"from": "hall", "to": "barracks", "length": 150, "side": "east"},
            {"from": "barracks", "to": "tower", "length": 330, "side": "east"},
        ],
        when_found="stand",
        sneakers={
            "Wren": {"start": "hall", "goal": {"wait": 1}},
            "Pip": {"start": "outside", "goal": {"wait": 25}},
        },
        sentries={"porter": {"at": "hall", "holds_post": True}, **sentries},
    )


def whereabouts(loaded, name, run=0):
    """By minute, from 0. It is None while the sentry is off the map."""
    number = [sheet.name for sheet in loaded.sentries].index(name)
    glimpses = [frame.sentries[number] for frame in record(loaded, 1, run).frames]
    return [None if it.state == "away" else loaded.area_name(it.path[-1]) for it in glimpses]


@pytest.mark.parametrize(
    ("guard", "arrives"),
    [({}, 3), ({"alertness": "asleep"}, 5), ({"alertness": "asleep", "ready_in": 5}, 8)],
)
def test_the_alarm_brings_guards_at_a_run_once_they_are_armed(guard, arrives):
    loaded = keep(guard={"at": "barracks"} | guard)
    assert whereabouts(loaded, "guard").index("hall") == arrives
    summary = sim.simulate(loaded, 10).summary
    assert summary["alarm"] == 1
    assert summary["alarm_brings"] == {"guard": {"number": 1, "minutes": arrives - 1}}


@pytest.mark.parametrize("guard", [{"holds_post": True}, {"deaf": True}, {"at": "tower"}])
def test_some_do_not_come(guard):
    assert len(set(whereabouts(keep(guard={"at": "barracks"} | guard), "guard"))) == 1


def test_searchers_spread_out_and_then_go_back():
    loaded = keep(guards={"at": "barracks", "count": 3})
    frames = record(loaded, 1, 0).frames
    searching = [frame.sentries[:3] for frame in frames[4:12]]
    assert any(len({it.path[-1] for it in sentries}) == 3 for sentries in searching)
    moves = [len(it.path) - 1 for sentries in searching for it in sentries if len(it.path) > 1]
    assert len(moves) >= 3 * 3
    assert sum(moves) > 2 * len(moves)  # they do not merely shuffle
    assert whereabouts(loaded, "guards 1")[-1] == "barracks"


def test_a_bell_within_a_move_is_rung_and_heard_everywhere():
    loaded = keep("alarms.bell=hall 1,1", lookout={"at": "tower"})
    assert [minute for minute, _ in timed(play(loaded), BellRung)] == [2]
    assert "hall" in whereabouts(loaded, "lookout")
    for change in (
        "alarms.bell.range=100",
        "alarms.bell.at=barracks",
        "sentries.porter.animal=yes",
    ):
        assert set(whereabouts(loaded.changed(change), "lookout")) == {"tower"}


def test_a_bell_that_was_disabled_makes_no_sound():
    goals = "sneakers.Wren={start: barracks, goal: [{disable: gong}, hall]}"
    loaded = keep(
        "alarms.gong=hall to barracks", goals, "sentries.porter.speed=120", far={"at": "tower"}
    )
    assert [rung.sounded for _, rung in timed(play(loaded), BellRung)] == [False]
    assert set(whereabouts(loaded, "far")) == {"tower"}


def test_reinforcements_are_off_the_map_until_they_arrive():
    loaded = keep(watch={"at": "barracks", "arrives": 4})
    places = whereabouts(loaded, "watch")
    assert places[:5] == [None] * 5
    assert places.index("hall") == 6
    assert sim.simulate(loaded, 5).summary["alarm_brings"]["watch"]["minutes"] == 5
    assert set(whereabouts(loaded.changed("sentries.porter=null"), "watch")) == {None}


@pytest.mark.parametrize(
    ("door", "guard", "comes"),
    [
        ("locked", {}, True),
        ("bars", {}, False),
        ("stuck", {}, False),
        ("closed", {"animal": True}, False),
        ("open", {"animal": True}, True),
    ],
)
def test_doors_that_stop_a_sentry(door, guard, comes):
    loaded = keep(
        f"corridors.0.door={door}", "house_rules.alarm_range=300", guard={"at": "barracks"} | guard
    )
    assert ("hall" in whereabouts(loaded, "guard")) == comes
    assert ("guard" in sim.simulate(loaded, 5).summary["alarm_brings"]) == comes


def test_a_sentry_goes_round_bars_if_it_can():
    back_way = "corridors.2={from: hall, to: barracks, length: 260, name: back way}"
    places = whereabouts(keep("corridors.0.door=bars", back_way, guard={"at": "barracks"}), "guard")
    assert places.index("back way") < places.index("hall")


def quiet(*overrides, **sentries):
    return keep("sentries.porter=null", "sneakers.Wren=null", *overrides, **sentries)


def test_a_shift():
    places = whereabouts(quiet(guard={"at": "hall", "on_duty": {"from": 4, "until": 6}}), "guard")
    assert [minute for minute, place in enumerate(places) if place] == [4, 5, 6]


def test_a_round_with_a_pause_and_an_interval():
    guard = {"patrol": ["hall", {"at": "barracks", "wait": 2}], "every": 10}
    places = whereabouts(quiet("house_rules.staggered_start=no", guard=guard), "guard")
    assert [minute for minute in range(21) if places[minute] == "barracks"] == [3, 4, 5, 13, 14, 15]
    assert places[8:11] == ["hall"] * 3


def test_a_band_wanders_in_on_its_chance_keeps_together_and_leaves():
    band = {"at": "hall", "count": 2, "wanders": {"chance": "2 in 6", "every": 5}}
    loaded = quiet("sneakers.Pip.goal={wait: 40}", band=band)
    run = next(it for it in range(50) if changes(play(loaded, it), SentryChange.LEFT))
    places = whereabouts(loaded, "band 1", run)
    assert places == whereabouts(loaded, "band 2", run)
    assert len(set(places)) > 2
    assert all(minute % 5 == 0 for minute, _ in changes(play(loaded, run), SentryChange.ARRIVED))

    waiting = "sneakers.Pip={start: hall, goal: {wait: 12}}"  # through two checks
    found = sim.simulate(quiet(waiting, band=band | {"speed": 10}), RUNS).summary["found"]
    assert agrees(found, 1 - (4 / 6) ** 2, RUNS)


def test_dice_in_the_count_are_rolled_for_each_run():
    loaded = keep(men={"at": "barracks", "count": "1d4+2"})
    present = [
        sum(it.mode != Mode.ABSENT for it in sim.Infiltration(loaded, 1, run).sentries[:-1])
        for run in range(40)
    ]
    assert set(present) == {3, 4, 5, 6}
    answers = sim.simulate(loaded, RUNS).sentries["answers_per_run"][:6]
    assert all(map(agrees, answers, [1, 1, 1, 3 / 4, 2 / 4, 1 / 4], [RUNS] * 6))


def test_a_chance_of_being_asleep_is_rolled_for_each_run():
    found = sim.simulate(keep("sentries.porter.asleep=2 in 6"), RUNS).summary["found"]
    assert agrees(found, 4 / 6, RUNS)
