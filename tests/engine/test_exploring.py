"""A party that does not know the map."""

from itertools import groupby

import pytest

import sim
from sim.engine.events import TriedDoor
from sim.text.recording import record
from tests.helpers import THIEF, clean, play, scenario, seen


def fork(*overrides):
    """The vault lies east. The door that way leads on to a dead end; the true way goes by north."""
    return scenario(
        *overrides,
        light="dark",
        knows_map=False,
        rooms={
            "porch": {"size": "30x30", "at": "0,10"},
            "lumber room": {"size": "30x30", "at": "12,10"},
            "gallery": {"size": "250x10", "at": "0,0"},
            "vault": {"size": "30x30", "at": "22,10"},
        },
        corridors=[
            {"from": "porch", "to": "lumber room", "door": "closed"},
            {"from": "porch", "to": "gallery", "door": "closed"},
            {"from": "gallery", "to": "vault", "door": "closed"},
        ],
        start="porch",
        goal="vault",
        exit="porch",
        sneakers={"Wren": THIEF},
    )


def walk_of(loaded, run=0):
    """By minute: the cells that it trod."""
    frames = record(loaded, 1, run).frames
    return [[loaded.plan.squares[at].cell for at in frame.sneakers[0].path] for frame in frames]


def rooms_entered(loaded):
    squares = (at for frame in record(loaded, 1, 0).frames for at in frame.sneakers[0].path)
    names = (loaded.area_name(at) for at in squares if not loaded.steps.in_corridor[at])
    return [name for name, _ in groupby(names)]


def test_it_tries_the_likely_way_first_and_comes_home_by_what_it_knows():
    there_and_back = ["porch", "gallery", "vault", "gallery", "porch"]
    assert rooms_entered(fork()) == ["porch", "lumber room", *there_and_back]
    assert rooms_entered(fork("knows_map=yes")) == there_and_back


@pytest.mark.parametrize(
    "unsensed",
    [
        ["sentries.ogre={at: 'gallery 25,1', light: torch}"],
        ["sentries.watch.patrol=[vault, 'gallery 24,1']"],
        ["corridors.3={from: lumber room, to: vault, door: closed}"],
        ["corridors.2.door=locked", "rooms.gallery.light=bright", "rooms.gallery.terrain=gravel"],
        ["corridors.3={from: '1,12', to: '23,12', door: secret}"],
        ["corridors.2=null", "corridors.2={from: lumber room, to: vault}"],
    ],
)
@pytest.mark.parametrize("run", range(3))
def test_it_acts_alike_in_worlds_that_differ_only_in_what_it_has_not_sensed(unsensed, run):
    """Until it goes through the door of the lumber room, it can have sensed none of these."""
    usual, other = walk_of(fork(), run), walk_of(fork(*unsensed), run)
    enters = next(minute for minute, cells in enumerate(usual) if (12, 11) in cells)
    assert enters >= 2
    assert usual[: enters + 1] == other[: enters + 1]


def test_with_nothing_left_to_explore_it_searches_for_secret_doors():
    loaded = fork("corridors.2.door=secret", "minutes=600")
    assert seen(play(loaded), TriedDoor)
    outcomes = sim.simulate(loaded, 2000).summary["outcomes"]
    assert outcomes["clean"] > 0.6
    assert outcomes["clean"] + outcomes["fled"] == 1


def test_it_keeps_wide_of_a_post_that_it_has_come_upon():
    yard = scenario(
        light="dark",
        knows_map=False,
        rooms={"yard": {"size": "250x150", "at": "1,1"}},
        lights={"brazier": {"at": "13,8", "range": 40}},
        start="1,8",
        goal="25,8",
        sneakers={"Wren": THIEF},
        sentries={"guard": {"at": "13,8"}},
    )
    assert clean(yard) > 0.9
    assert all(max(abs(x - 13), abs(y - 8)) > 3 for cells in walk_of(yard) for x, y in cells)
