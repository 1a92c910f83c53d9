from pathlib import Path

import pytest

import sim
from sim import generate
from sim.generate.themes import themes
from sim.scenario.loading import loads
from sim.solo.new_dungeon import new_dungeon

PARTY = """
Party:
  "O'Neil: the Bold": {class: wizard, armor: chain mail, speed: 8 squares, gear: [ghost cape]}
  Žofie: {class: scout, level: 5, mind: 70%, notes: "a, b # c"}
  Mute:
traits: {ghost cape: {stealthy: 1}}
words: {scout: ranger}
square: 5 ft
house_rules: {notice_range: 10 squares}
"""


def test_a_fresh_seed_is_told_and_makes_the_same_dungeon_in_a_new_file(footpad):
    first = footpad("generate", "--rooms", 6, "--json").json
    again = footpad("generate", "--rooms", 6, "--seed", first["seed"])
    one, other = Path().iterdir()
    assert one.read_bytes() == other.read_bytes()
    assert f"Seed {first['seed']}," in again.out
    assert "a party that knows the map" in again.out
    assert first["target"] == 0.5
    posts = [name for name, it in sim.load(one).spec.sentries.items() if name not in first["hook"]]
    assert posts
    assert not any(name in again.out + again.err for name in posts)


def test_a_party_brings_its_gear_words_and_rules(footpad):
    Path("party.yaml").write_text(PARTY, encoding="utf-8")
    options = ["--party", "party.yaml", "--set", "sneakers.Žofie.dex=+2", "--difficulty", "Hard"]
    made = footpad("generate", "--seed", 1, "--rooms", 6, *options, "--json").json
    scenario = sim.load(made["file"])
    mute, wizard, scout, *_ = scenario.sneakers
    assert made["target"] == 0.25
    assert (mute.name, wizard.name) == ("Mute", "O'Neil: the Bold")
    assert (wizard.spec.armour, wizard.stride, wizard.traits.stealthy) == (True, 4, 1)
    assert (scout.spec.calling, scout.spec.dex, scout.spec.notes) == ("ranger", 2, "a, b # c")
    assert scenario.rules.notice_range == 50


def test_a_party_leaves_its_old_mission_behind(footpad):
    Path("old.yaml").write_text(
        "rooms: {pit: , den: }\ncorridors: [{from: pit, to: den}]\nminutes: 3\npace: hurried\n"
        "sneakers: {Pip: {class: thief, level: 6, start: pit, goal: den}}",
        encoding="utf-8",
    )
    made = footpad("generate", "--seed", 1, "--rooms", 6, "--party", "old.yaml", "--json").json
    scenario = sim.load(made["file"])
    assert scenario.minutes > 3 and scenario.sneakers[0].orders.hurried
    assert scenario.spec.sneakers["Pip"].goal is None


def test_a_difficulty_out_of_reach_is_said_to_be(footpad, monkeypatch):
    monkeypatch.setattr(generate, "MOST_DRAFTS", 1)
    hopeless = "sneakers.Thief={mind: 0, dex: -3, armour: plate, light: torch, speed: 10}"
    options = ["--seed", 1, "--rooms", 6, "--difficulty", "100%", "--set", hopeless]
    options += ["--set", "house_rules.notice_range=1000"]  # so that no post is out of its way
    finished = footpad("generate", *options, "--json")
    assert (finished.status, finished.json["met"]) == (0, False)
    assert "came near 100%" in finished.err
    assert sim.load(finished.json["file"]).sentries


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--out", "mine.yaml"], "there already"),
        (["--party", "mine.yaml"], "no sneakers"),
        (["--rooms", 5], "6 to 24 rooms"),
        (["--rooms", 25], "6 to 24 rooms"),
        (["--theme", "crpyt"], "Did you mean 'crypt'?"),
        (["--difficulty", "0.4"], "Add the % sign"),
        (["--difficulty", "medium"], "easy, normal, hard"),
        (["--set", "rooms.hall.light=dark"], "changes the party"),
        (["--set", "sneakers.Thief.goal=camp"], "changes the party"),
        (["--set", "sneakers.Theif.level=4"], "Did you mean 'Thief'?"),
    ],
)
def test_bad_input_is_refused_and_nothing_is_written(footpad, options, message):
    mine = Path("mine.yaml")
    mine.write_text("rooms: {hall: }", encoding="utf-8")
    finished = footpad("generate", *options)
    assert finished.status == 2
    assert message in finished.err
    assert list(Path().iterdir()) == [mine]
    assert mine.read_text(encoding="utf-8") == "rooms: {hall: }"


def test_the_help_names_every_theme_and_the_limits(footpad):
    told = " ".join(footpad("generate", "--help").out.split())
    assert all(theme in told for theme in themes())
    assert f"{generate.FEWEST_ROOMS} to {generate.MOST_ROOMS}" in told


@pytest.mark.parametrize("change", ["rules=5e", "sneakers.Thief.level=9"])
def test_a_dungeon_for_solo_play_is_tuned_for_the_rules_and_the_thief_who_will_play_it(change):
    made = new_dungeon(4, 0.25, overrides=[change, "minutes=99"])
    played = sim.simulate(loads(made.text, [change]), 2000, seed=9).summary["chances"]["unseen"]
    assert made.other_overrides == ["minutes=99"]
    assert played == pytest.approx(0.25, abs=0.1)
