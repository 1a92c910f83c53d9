import json
from itertools import pairwise

import pytest

import sim
from sim.analysis.other_layouts import doors_to_place
from sim.phrases import percent
from tests.helpers import scenario


def lit_hall():
    """A guard looks into a bright hall from the far end of a long passage."""
    return {
        "rooms": {"yard": "10x10", "hall": {"size": "90x10", "light": "bright"}, "post": "10x10"},
        "corridors": [
            {"from": "yard", "to": "hall", "length": 30, "light": "dark", "side": "east"},
            {"from": "hall", "to": "post", "length": 100, "light": "dark"},
        ],
        "light": "dark",
        "start": "yard",
        "goal": {"steal": "hall 2,1", "minutes": 3},
        "sentries": {"guard": {"at": "post", "holds_post": True}},
    }


def checked(footpad, tmp_path, keys, *options):
    (tmp_path / "hall.json").write_text(json.dumps(keys), encoding="utf-8")
    return footpad("check", "hall.json", *options)


def test_check_gives_a_range_that_the_side_it_names_reproduces(footpad, tmp_path):
    layouts = checked(footpad, tmp_path, lit_hall(), "--json").json["other_layouts"]
    assert (layouts["corridor"], layouts["room"]) == ("hall to post", "hall")
    assert layouts["lowest"] == layouts["sides"]["east"]  # from where he sees all down the hall
    assert layouts["highest"] == layouts["sides"]["north"] > layouts["lowest"] + 0.3
    for side in ("east", "north"):
        placed = scenario(f"corridors.1.side={side}", **lit_hall())
        clean = sim.simulate(placed, 2000).summary["outcomes"]["clean"]
        assert clean == pytest.approx(layouts["sides"][side], abs=0.04)
    assert "most worth placing is that of hall to post" in " ".join(
        checked(footpad, tmp_path, lit_hall()).out.split()
    )


def test_check_is_silent_where_the_layout_changes_little(footpad, tmp_path):
    keys = lit_hall()
    keys["corridors"][1] |= {"door": "closed", "length": 300}
    assert doors_to_place(scenario(**keys)) == ["hall to post"]
    assert checked(footpad, tmp_path, keys, "--json").json["other_layouts"] is None


def test_placed_doors_and_pinned_rooms_leave_nothing_to_try():
    assert doors_to_place(scenario("corridors.1.side=north", **lit_hall())) == []
    assert doors_to_place(sim.load("castle")) == []


def test_a_party_with_much_to_explore_is_not_played_in_other_layouts():
    wide = scenario("rooms.yard.size=600x600", **lit_hall())
    assert doors_to_place(wide) == ["hall to post"]
    assert doors_to_place(wide.changed("knows_map=no")) == []


def test_run_gives_the_range_in_its_headline_until_the_door_is_placed(footpad, tmp_path):
    (tmp_path / "hall.json").write_text(json.dumps(lit_hall()), encoding="utf-8")
    said = " ".join(footpad("run", "hall.json", "--runs", 1000, "--out", "out").out.split())
    summary = json.loads((tmp_path / "out/summary.json").read_bytes())
    low, high = (summary["other_layouts"][end] for end in ("lowest", "highest"))
    assert low <= summary["chances"]["unseen"] <= high > low + 0.3
    for text in (said, (tmp_path / "out/report.html").read_text(encoding="utf-8")):
        assert f"as laid out, but {percent(low, 0)} to {percent(high, 0)} in other layouts." in text
        assert "most worth placing is that of hall to post" in text
    placed = footpad("run", "hall.json", "--no-save", "--set", "corridors.1.side=north").out
    assert "layouts" not in placed


def test_run_says_so_where_there_are_too_many_rooms_to_lay_out_again(footpad, tmp_path):
    rooms = [f"room {number}" for number in range(31)]
    row = {"rooms": rooms, "corridors": [f"{a} to {b}" for a, b in pairwise(rooms)]}
    row["sentries"] = {"guard": {"patrol": ["room 3", "room 5"]}}
    (tmp_path / "row.json").write_text(json.dumps(row), encoding="utf-8")
    said = " ".join(footpad("run", "row.json", "--runs", 1000, "--no-save").out.split())
    assert ") as laid out, " in said
    assert "may differ in other layouts. `footpad check` tries a few." in said


def test_a_table_of_several_scenarios_says_which_are_in_doubt(footpad, tmp_path):
    (tmp_path / "hall.json").write_text(json.dumps(lit_hall()), encoding="utf-8")
    said = footpad("run", "hall.json", "castle", "--runs", 1000, "--no-save").out
    assert said.count("Place the door of") == said.count("Place the door of hall to post") == 1
