import json
import re
import shutil

import pytest

import sim
from sim.analysis import rewriting
from sim.errors import FootpadError
from tests.analysis.dungeons import ODD_NAMES, bright_choke


@pytest.fixture
def write(workers, tmp_path):
    def write(scenario, name="tuned/new.yaml"):
        text = rewriting.rewritten(scenario, tmp_path / name, workers)
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text, encoding="utf-8")
        assert sim.simulate(sim.load(tmp_path / name), 300, 5).runs.equals(
            sim.simulate(scenario, 300, 5).runs
        )
        return text

    return write


@pytest.mark.parametrize(
    "override",
    [
        "rooms.a＝b.light=dark",
        'rooms.the "pit".light=dark',
        "rooms.[vault].light=null",
        "sentries.Sgt. O'Neil ＝ boss=null",
        "corridors.1.door=locked",
        "hazards.dog.at=a=b",
    ],
)
def test_comments_and_spellings_are_kept(write, override):
    text = write(sim.loads(ODD_NAMES, [override]))
    for kept in [*re.findall(r"#.*", ODD_NAMES), "level: 04, dex: +2, armor: chain", "ROOMS:"]:
        assert kept in text


def test_a_key_is_changed_in_the_users_own_spelling(write):
    text = write(sim.loads(ODD_NAMES, ["rooms.St. Anne's, east.light=dim"]))
    assert "{size: 30x30, Lighting: dim}" in text


def test_a_file_from_windows_is_rewritten_too(write, tmp_path):
    (tmp_path / "old.yaml").write_bytes(ODD_NAMES.replace("\n", "\r\n").encode("utf-8-sig"))
    text = write(sim.load(tmp_path / "old.yaml", ["minutes=30"]))
    assert text.startswith("# The top comment") and "\r" not in text


def test_json_can_be_read_and_written(write):
    assert "\nrooms:\n" in write(bright_choke("pace=hurried"))
    assert json.loads(write(bright_choke("pace=hurried"), "new.json"))["pace"] == "hurried"


def test_a_bundled_scenario_becomes_a_file(write):
    assert "minutes: 7" in write(sim.load("first", ["minutes=7"]))


def test_a_map_is_found_from_the_new_folder(write, shared, tmp_path):
    shutil.copy(shared / "maps/watabou/v125_swamp_shrine.json", tmp_path / "map.json")
    (tmp_path / "old.yaml").write_text("map: map.json\ngarrison: normal\n", encoding="utf-8")
    for name in ("map.json", "old.yaml"):
        scenario = sim.load(tmp_path / name, ["sneakers.Thief.level=9", "goal=room 2"])
        assert "map: ../map.json" in write(scenario)


def test_a_copy_that_plays_differently_is_refused(write, monkeypatch):
    monkeypatch.setattr(rewriting, "_edited", lambda original, wanted: original.decode())
    with pytest.raises(FootpadError, match="would not play the same"):
        write(bright_choke("rooms.hall.light=dark"))
