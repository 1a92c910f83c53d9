import json
import shlex
import sys
from pathlib import Path

import pandas as pd
import pytest

import sim
from sim.cli import main
from tests.analysis.dungeons import bright_choke


@pytest.fixture
def footpad(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    Path("hall.json").write_bytes(bright_choke().source.text)

    def footpad(line):
        monkeypatch.setattr(sys, "argv", ["footpad", *shlex.split(line)])
        with pytest.raises(SystemExit) as stop:
            main()
        return stop.value.code, *capsys.readouterr()

    return footpad


def test_compare_prints_and_saves_the_same_figures(footpad):
    status, out, _ = footpad("compare hall.json --vary rules=2d6,d100 --runs 500 --out it --json")
    printed = json.loads(out)
    assert status == 0 and printed == json.loads(Path("it/comparison.json").read_bytes())
    saved = pd.read_csv("it/comparison.csv")
    assert list(saved["clean"]) == [it["clean"] for it in printed["variants"]]
    assert Path("it/comparison.png").stat().st_size


def test_compare_takes_several_scenarios(footpad):
    _, out, _ = footpad("compare hall.json hall.json --runs 200 --no-save")
    assert "too close to call" in out and not Path("results").exists()


def test_advise_prints_arguments_that_can_be_pasted(footpad):
    _, out, err = footpad("advise hall.json")
    assert "--set rooms.hall.light=dark" in map(str.strip, out.splitlines())
    assert "a point without cook" in out and "Screening" in err
    assert "worth a point" not in out


def test_a_tuned_scenario_is_written_once(footpad):
    status, out, err = footpad(
        "advise hall.json --target 100% --outcome clean --out new.yaml --json"
    )
    assert err.count("...") == 1
    plan = json.loads(out)["plans"][0]
    assert status == 0 and plan["clean"] >= 0.98
    tuned, by_set = sim.load("new.yaml"), sim.load("hall.json", plan["set"])
    assert sim.simulate(tuned, 200).runs.equals(sim.simulate(by_set, 200).runs)
    before = Path("new.yaml").read_bytes()
    status, _, err = footpad("advise hall.json --target 10% --out new.yaml")
    assert (status, Path("new.yaml").read_bytes()) == (2, before) and "there already" in err


def test_routes_prints_the_way_and_its_choke_points(footpad):
    _, out, _ = footpad("routes hall.json")
    assert "gate > hall > vault" in out and "Every way goes through hall" in out


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("compare hall.json", "nothing to compare"),
        ("compare hall.json --vary pace=careful,x --no-save", "'x' is not a word"),
        ("advise hall.json --outcome unsen", "Did you mean 'unseen'"),
        ("advise hall.json --keep gaurd", "Did you mean 'guard'"),
        ("advise hall.json --out new.yaml", "--target"),
        ("advise hall.json --target 0.6", "Add the % sign"),
        ("advise hall.json --target 50% --out hall.json/in/new.yaml", "cannot be written"),
        ("generate --out hall.json/new.yaml", "cannot be written"),
        ("routes missing.yaml", "no such file"),
    ],
)
def test_bad_input_is_explained(footpad, line, cause):
    status, out, err = footpad(line)
    assert (status, out) == (2, "") and cause in err
