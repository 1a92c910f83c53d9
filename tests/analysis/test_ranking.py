import json
import math
import re

import pytest

import sim
from sim.analysis.rank import advise
from tests.analysis.dungeons import back_door, bright_choke


@pytest.fixture(scope="module")
def advice(trials_of):
    return advise(trials_of(bright_choke())).summary()


def test_the_bright_choke_point_is_found(advice):
    to_rooms = [it for it in advice["changes"] if it["set"][0].startswith("rooms")]
    assert max(to_rooms, key=lambda it: it["delta"])["set"] == ["rooms.hall.light=dark"]
    sizes = [abs(it["delta"]) for it in advice["changes"]]
    assert sizes == sorted(sizes, reverse=True)


def test_the_useless_guard_is_named_and_nothing_about_him_is_said_to_matter(advice):
    assert advice["idle_sentries"] == ["cook"]
    about_cook = [it["text"] for it in advice["changes"] if "cook" in it["text"]]
    assert all(text.startswith("Move cook") for text in about_cook)


def test_advice_gives_the_promised_change_on_another_seed(advice):
    def clean(*overrides):
        return sim.simulate(bright_choke(*overrides), 10_000, seed=99).summary["outcomes"]["clean"]

    before, error = clean(), math.sqrt(0.5 / 10_000 + 0.5 / advice["runs"])
    for change in advice["changes"]:
        assert clean(*change["set"]) - before == pytest.approx(change["delta"], abs=3 * error)


def test_another_seed_gives_the_same_leaders(advice, trials_of):
    def leaders(summary):
        return {it["text"] for it in summary["changes"] if abs(it["delta"]) > 0.1}

    again = advise(trials_of(bright_choke(), seed=2)).summary()
    assert again["clean"] != advice["clean"]
    assert len(leaders(again) & leaders(advice)) >= 0.8 * len(leaders(advice)) > 0


def test_the_unwatched_back_door_is_found(trials_of):
    advice = advise(trials_of(back_door()), "found").summary()
    watching_it = [it for it in advice["changes"] if it["set"][0].endswith(".at=cellar")]
    assert watching_it and all(it["delta"] > 0.3 for it in watching_it)
    assert advice["chance"] == pytest.approx(1 - advice["clean"], abs=0.01)


def test_a_change_that_sends_the_sneakers_another_way_says_so(trials_of):
    changes = advise(trials_of(back_door("sentries.guards={at: front, vigilance: 10}"))).changes
    posts = {it.change.overrides[0].partition(".at=")[2]: it.reroutes for it in changes}
    assert posts["cellar"] and not posts["landing"]


def test_reported_figures_come_from_runs_that_no_search_used(trials_of, monkeypatch):
    trials = trials_of(bright_choke("sentries.cook=null"))
    play, used = trials.play, {}

    def noting(variants, runs, label):
        used[label.split()[0]] = runs
        return play(variants, runs, label)

    monkeypatch.setattr(trials, "play", noting)
    advise(trials)
    assert used["Measuring"].start >= max(used["Screening"].stop, used["Looking"].stop)


def test_when_no_change_is_worth_a_point_the_worst_sentries_are_named(trials_of):
    guards = {f"watch {it}": {"at": "gate", "vigilance": 99, "count": 3} for it in "ab"}
    oaf = {"Clod": {"class": "fighter", "dex": "-4", "mind": 1, "armour": True}}
    hopeless = bright_choke(f"sentries={json.dumps(guards)}", f"sneakers={json.dumps(oaf)}")
    title, (blame, hint), *_ = advise(trials_of(hopeless)).sections()[1]
    worst, share = next(iter(sim.simulate(hopeless, 2_000).summary["found_by"].items()))
    named = re.search(r"detections: (.+?) \((\d+)%\)", blame)
    assert title == "No single change to the dungeon is worth a point" and "--target" in hint
    assert (named[1], int(named[2])) == (worst, pytest.approx(100 * share, abs=4))
