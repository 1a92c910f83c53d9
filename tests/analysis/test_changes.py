import shlex

import pytest

import sim
from sim.analysis.dungeon_changes import dungeon_changes
from sim.analysis.focus import Focus
from sim.analysis.party_changes import party_changes
from sim.phrases import set_arguments
from tests.analysis.dungeons import ODD_NAMES, back_door, bright_choke
from tests.helpers import row_of_rooms


def proposed(trials):
    focus = Focus(trials.scenario, trials.pilot)
    return [*party_changes(trials.scenario), *dungeon_changes(focus, drastic=True)]


def state_of(scenario):
    return scenario.plan, scenario.sneakers, scenario.sentries, scenario.hazards


def check_every_change_pastes(trials):
    changes = proposed(trials)
    assert len(changes) > 20
    for change in [*changes[:40], *(milder for it in changes[:5] for milder in it.milder[:1])]:
        pasted = shlex.split(set_arguments(change.overrides))[1::2]
        assert state_of(trials.scenario.changed(pasted)) != state_of(trials.scenario), change.text


def test_changes_paste_whatever_the_names(trials_of):
    check_every_change_pastes(trials_of(sim.loads(ODD_NAMES)))


def test_changes_paste_with_a_garrison(trials_of):
    check_every_change_pastes(trials_of(back_door("garrison=heavy", "hazards.dog.at=cellar")))


@pytest.mark.parametrize("name", ["watabou/v125_swamp_shrine.json", "donjon/medium_5e.json"])
def test_changes_paste_on_a_bare_map(trials_of, shared, name):
    check_every_change_pastes(trials_of(sim.load(shared / "maps" / name)))


def test_nobody_is_posted_on_the_start_or_on_another_post(trials_of):
    overrides = [one for it in proposed(trials_of(back_door())) for one in it.overrides]
    posts = {one.partition("=")[2] for one in overrides if ".at=" in one}
    assert posts == {"cellar", "landing", "vault"}


def test_someone_always_stays_on_the_mission():
    def left_behind(scenario):
        return [it.text for it in party_changes(scenario) if it.text.startswith("Leave")]

    assert left_behind(bright_choke()) == []
    with_a_decoy = bright_choke("sneakers.Pip.class=thief", "sneakers.Pip.goal=kitchen")
    assert left_behind(with_a_decoy) == ["Leave Pip behind"]


def test_a_change_that_the_mission_forbids_is_left_out(trials_of):
    trials = trials_of(row_of_rooms(goal={"take_out": "guard"}, sentries={"guard": {"at": "c"}}))
    changes = proposed(trials)
    played = trials.play(changes, range(10), "")
    assert [it.text for it in changes if it not in played] == ["Remove guard"]
