"""Drafts, before any tuning."""

import json
import re
from collections import Counter
from functools import cache
from itertools import combinations

import networkx as nx
import pytest

import sim
from sim.creatures import creature_named
from sim.generate import FEWEST_ROOMS, MOST_ROOMS
from sim.generate.barriers import BARRIERS
from sim.generate.designs import new_design
from sim.generate.document import scenario_document, scenario_keys
from sim.generate.missions import TASKS
from sim.generate.rng import Rng
from sim.generate.stocking import MOST_STRENGTH
from sim.generate.themes import table, themes
from sim.rules.door_kinds import DoorKind
from sim.scenario.vocabulary import Vocabulary, split_list

GHOST = {"class": "thief", "level": "9", "mind": "80", "gear": ["invisibility", "silence"]}
EXPERT = {"sneakers": {"Pip": GHOST}}
SIZES = range(FEWEST_ROOMS, MOST_ROOMS + 1)
HARMLESS_NOTES = "hidden way|from the creature|no wall between|names no light"


@cache
def drafted(seed, rooms=12, theme_name=None, levels=3):
    rng = Rng(str(seed))
    theme = themes()[theme_name or rng.pick(themes())]
    design = new_design(theme, rng.pick(TASKS), rooms, levels, rng)
    return design.stocked(rng.between(0, MOST_STRENGTH), rng).draft


def loaded(draft, party=EXPERT):
    return sim.loads(json.dumps(scenario_keys(draft, party)))


def test_drafts_of_every_size_are_valid_pinned_dungeons_whose_mission_can_be_done():
    for seed in range(3 * len(SIZES)):
        rooms = SIZES[seed % len(SIZES)]
        scenario = loaded(drafted(seed, rooms))
        assert len(scenario.spec.rooms) == rooms, seed
        assert all(room.at for room in scenario.spec.rooms.values()), seed
        assert [it for it in scenario.assumed if not re.search(HARMLESS_NOTES, it)] == [], seed
        assert sim.simulate(scenario, 100, workers=1).summary["goals_done"] > 0, seed


@pytest.mark.parametrize("theme", ["mine", "camp"])
def test_the_file_says_what_the_draft_does(theme):
    draft = drafted(3, 16, theme)
    assert sim.loads(scenario_document(draft, EXPERT).text).spec == loaded(draft).spec


@pytest.mark.parametrize("rooms", SIZES)
def test_there_are_two_ways_in_and_no_room_needs_a_secret_door_or_the_heart(rooms):
    for seed in range(10):
        floor = drafted(seed, rooms).floor
        known = nx.Graph((way.start, way.end) for way in floor.corridors if way.door != "secret")
        assert set(known) == set(floor.rooms) and known.degree[floor.outside] >= 2
        assert nx.is_connected(known.subgraph(floor.inside))
        assert nx.is_connected(known.subgraph([floor.outside, *floor.lesser_rooms]))
        assert floor.heart not in known[floor.outside]


@pytest.mark.parametrize("rooms", [6, 7, 11, 17, 24])
def test_a_camp_has_no_gap_in_its_palisade_but_its_gates(rooms):
    for seed in range(3):
        floor = drafted(seed, rooms, "camp").floor
        scenario = loaded(drafted(seed, rooms, "camp"))
        steps, areas = scenario.steps, [area.name for area in scenario.plan.areas]
        is_outside = steps.area == areas.index(floor.outside)
        doors = steps.door[is_outside[steps.origin] & ~is_outside[steps.target]].tolist()
        assert min(doors) >= 0
        kinds = Counter(scenario.plan.doors[door].kind for door in doors)
        assert 2 <= kinds.total() - kinds[DoorKind.FENCE] <= 3 < kinds[DoorKind.FENCE]


def test_dungeons_differ_in_their_parts():
    drafts = [drafted(seed, 16) for seed in range(60)]
    assert {draft.task for draft in drafts} == set(TASKS)
    assert {len(draft.floor.heights) for draft in drafts} >= {1, 2, 3}
    assert len({len(draft.sentries) for draft in drafts}) >= 5
    assert len({draft.title for draft in drafts}) >= 59
    having = Counter(
        part
        for draft in drafts
        for part, has_it in {
            "key": any("key" in way.fittings for way in draft.floor.corridors),
            "window": any("window" in way.door for way in draft.floor.corridors),
            "climb": any(way.terrain == "climb" for way in draft.floor.corridors),
            "palisade": any(way.door == "palisade" for way in draft.floor.corridors),
            "lamp": draft.lights,
            "bell": draft.alarms,
            "lantern": any("light" in sheet for sheet in draft.sentries.values()),
        }.items()
        if has_it
    )
    assert len(having) == 7 and all(5 <= times < 60 for times in having.values())
    assert having["key"] < 30


@pytest.mark.parametrize("barrier", BARRIERS)
def test_a_barrier_has_a_clue_where_the_game_master_is_told_that_it_is(barrier):
    for seed, theme in enumerate(themes().values()):
        rng = Rng(f"{barrier} {seed}")
        design = new_design(theme, rng.pick(TASKS), 10, 3, rng)._replace(barrier=barrier)
        draft = design.stocked(4, rng).draft
        rooms = draft.floor.rooms
        with_clues = {it for it in rooms if rooms[it].notes != design.bare.floor.rooms[it].notes}
        assert with_clues == {re.search(r"clue in the (.*)\.$", it)[1] for it in draft.secrets}
        for way in draft.floor.ways_from(draft.floor.heart):
            if keeper := way.fittings.get("key"):
                assert any(keeper in rooms[it].notes for it in with_clues)


def test_no_phrase_that_goes_inside_a_sentence_can_break_it():
    for theme in themes().values():
        phrases = [*theme.things, *theme.prizes, *theme.patrons, *theme.prisoners, *theme.marks]
        assert not [it for it in phrases if re.search("[,.:]", it)]
        nouns = [re.split(" (?:of|to|with|for|like|as) ", it)[0] for it in theme.prizes]
        assert not [it for it in nouns if it.endswith("s")], "A hook says 'which is' of a prize."
    assert not [it for kind in table("clues").values() for it in kind if re.search(r"\ba {", it)]


@pytest.mark.parametrize("name", themes())
def test_two_of_one_theme_seldom_share_a_hook_or_a_sentence(name):
    def sentences(draft):
        return {it for room in draft.floor.rooms.values() for it in room.notes.split(". ")}

    pairs = list(combinations([drafted(seed, 12, name) for seed in range(20)], 2))
    assert sum(one.hook == other.hook for one, other in pairs) / len(pairs) < 0.03
    assert sum(len(sentences(one) & sentences(other)) for one, other in pairs) / len(pairs) < 2


@pytest.mark.parametrize("name", themes())
def test_a_garrison_is_one_that_the_party_could_meet(name):
    """The limits are the book's hit points of a guard or a skeleton, and of an ogre."""

    def toughest(levels):
        drafts = [drafted(seed, 8, name, levels) for seed in range(6)]
        scenarios = [loaded(draft, {"rules": "5e"}) for draft in drafts]
        return max(it.fighting.hp for scenario in scenarios for it in scenario.sentries)

    assert toughest(3) <= 13 < toughest(24) <= 67


@pytest.mark.parametrize("name", themes())
def test_a_guard_is_the_same_creature_in_whichever_room_tuning_posts_it(name):
    theme = themes()[name]
    for room in (*theme.front, *theme.back, *theme.inner, *theme.hearts, *theme.cells):
        for guard, *_ in theme.garrisons:
            assert creature_named(f"{room.name} {guard}") == creature_named(guard), room.name


@pytest.mark.parametrize(
    ("rules", "spoken"),
    [("5e", r"passive_perception: \d+.*difficulty: DC"), ("bx", r"difficulty: \d in 6")],
)
def test_a_file_speaks_the_partys_game(rules, spoken):
    for seed in range(4):
        text = scenario_document(drafted(seed), {"sneakers": {"Pip": "thief"}, "rules": rules}).text
        assert re.search(spoken, text, re.DOTALL)
        assert not re.search("vigilance|mind:", text, re.IGNORECASE)


@pytest.mark.parametrize("name", themes())
def test_a_theme_uses_known_words_and_no_name_twice(name):
    theme, known = themes()[name], Vocabulary().meanings
    rooms = [*theme.outside, *theme.front, *theme.back, *theme.inner, *theme.hearts, *theme.cells]
    rooms += theme.roofs
    ways = [*theme.main_ways, *theme.back_ways, *theme.odd_ways]
    names = [it.name for it in (*rooms, *ways)] + theme.stairs + theme.patrols + theme.marks
    names += theme.roof_climbs + theme.skylights
    assert len(names) == len(set(names))
    assert {*theme.dormitories, *theme.unroofed, *theme.pens, *theme.ladders} <= set(names)
    assert set(theme.hooks) == set(TASKS)
    assert {word for way in ways for word in way.door.split()} <= set(known["door"])
    for light, terrain in [*theme.passages, *((it.light, it.terrain) for it in (*rooms, *ways))]:
        assert not light or light in known["light"]
        assert set(split_list(terrain)) <= set(known["terrain"])


def test_an_ordinary_lock_is_dc_15_in_the_fifth_edition():
    ways = [it for n in range(8) for it in scenario_keys(drafted(n), {"rules": "5e"})["corridors"]]
    locks = Counter(way["lock"] for way in ways if way["door"] == "locked")
    assert locks.most_common(1)[0][0] == "DC 15"
