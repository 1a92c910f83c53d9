"""Drafts, before any tuning."""

from itertools import pairwise

import networkx as nx
import pytest

import sim
from sim.generate import FEWEST_ROOMS, MOST_ROOMS
from sim.generate.building import build_floor
from sim.generate.luck import Luck
from sim.generate.stocking import TASKS, stock
from sim.generate.themes import themes
from sim.generate.writing import scenario_text
from sim.scenario.loading import loads
from sim.scenario.vocabulary import Vocabulary, split_list

EXPERT = {"sneakers": {"Pip": {"class": "thief", "level": "9", "dex": "+3", "mind": "80"}}}
SIZES = range(FEWEST_ROOMS, MOST_ROOMS + 1)


def drafted(seed, rooms):
    theme, luck = list(themes().values())[seed % len(themes())], Luck(str(seed))
    return stock(build_floor(theme, rooms, luck), theme, luck)


def test_two_hundred_seeds_give_valid_dungeons_whose_mission_can_be_done():
    tasks, timeouts = set(), []
    for seed in range(200):
        rooms = SIZES[seed % len(SIZES)]
        scenario = loads(scenario_text(drafted(seed, rooms), EXPERT))
        outcomes = sim.simulate(scenario, 300, workers=1).summary["outcomes"]
        assert len(scenario.spec.rooms) == rooms, seed
        assert scenario.assumed == [], seed
        assert outcomes["clean"] > 0, seed
        timeouts.append(outcomes["timeout"])
        tasks.add(scenario.spec.goal[0].task)
    assert tasks == set(TASKS)
    assert sum(timeouts) / len(timeouts) < 0.01


@pytest.mark.parametrize("rooms", SIZES)
def test_there_are_loops_and_two_ways_in_without_any_secret_door(rooms):
    for seed in range(10):
        floor = drafted(seed, rooms).floor
        known = nx.Graph((way.start, way.end) for way in floor.corridors if way.door != "secret")
        assert known.degree[floor.outside] >= 2
        assert nx.is_connected(known.subgraph(floor.inside))
        assert set(known) == set(floor.rooms)
        assert nx.cycle_basis(known)
        assert floor.heart not in known[floor.outside]
        assert nx.is_planar(nx.Graph((way.start, way.end) for way in floor.corridors))


def test_patrols_go_from_each_room_to_one_beside_it():
    for seed in range(50):
        draft = drafted(seed, 12)
        ways = {frozenset((way.start, way.end)) for way in draft.floor.corridors}
        rounds = [guard.rooms for guard in draft.everyone if len(guard.rooms) > 1]
        assert rounds
        for rooms in rounds:
            assert {frozenset(step) for step in pairwise([*rooms, rooms[0]])} <= ways


@pytest.mark.parametrize("seed", range(5))
def test_no_corridors_cross_on_the_map(seed):
    assert not loads(scenario_text(drafted(seed, 12), EXPERT)).plan.stairways


@pytest.mark.parametrize("name", themes())
def test_a_theme_uses_known_words_and_no_name_twice(name):
    theme, known = themes()[name], Vocabulary().meanings
    rooms = [*theme.outside, *theme.front, *theme.back, *theme.inner, *theme.hearts]
    ways = [*theme.main_ways, *theme.back_ways, *theme.odd_ways]
    names = [it.name for it in (*rooms, *ways)]
    assert len(names) == len(set(names))
    assert set(theme.dormitories) <= set(names)
    assert set(theme.hooks) == set(TASKS)
    assert {way.door for way in ways} <= set(known["door"])
    for light, terrain in [*theme.passages, *((it.light, it.terrain) for it in (*rooms, *ways))]:
        assert light in known["light"]
        assert set(split_list(terrain)) <= set(known["terrain"])
