"""The commands, as users type them."""

import html
import os
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest
import typer

import sim
from sim.cli import app
from sim.phrases import percent, rough_odds, set_arguments

ROOT = Path(__file__).parents[2]
ODD_NAMES = """\
name: "[bold]../../Crypt ☠"
rooms: {"=1+1": {}, "[/red]": {}}
corridors: [{from: "=1+1", to: "[/red]", length: 20}]
sneakers: {"@Pip {x}": {}}
sentries: {"-guard :smile:": {at: "[/red]"}}
"""


def test_run_gives_the_answer_first_and_saves_what_python_gives(footpad):
    done = footpad("run", "keep", "--runs", "2,000", "--seed", 4, "--out", "here")
    results = sim.simulate(sim.load("keep"), 2000, 4)
    assert done.status == 0
    assert done.out.startswith(
        f"Harrowgate Keep: Unseen {results.summary['outcomes']['clean']:.0%} (±2)"
    )
    assert Path("here/runs.csv").read_text(encoding="utf-8") == results.runs.to_csv(
        index=False, lineterminator="\n"
    )


def test_json_is_all_that_is_printed(footpad):
    summary = footpad("run", "first", "--json", "--runs", 500).json
    assert sum(summary["outcomes"].values()) == pytest.approx(1)
    assert sum(summary["surprised"].values()) == pytest.approx(summary["found"])
    assert summary["intervals"]["found"][0] < summary["found"] < summary["intervals"]["found"][1]


def test_advice_and_routes_join_the_report_when_asked_for(footpad):
    printed = footpad("run", "first", "--advise", "--routes", "--json", "--out", "here").json
    page = html.unescape(Path("here/report.html").read_text(encoding="utf-8"))
    assert printed["advice"]["changes"][0]["text"] in page
    assert f"footpad run first {set_arguments(printed['advice']['changes'][0]['set'])}" in page
    assert "Every way goes through" in page


def test_replay_tells_the_row(footpad):
    footpad("run", "keep", "--runs", 8, "--seed", 3, "--out", "here")
    for row in pd.read_csv("here/runs.csv").itertuples():
        told = footpad("replay", "keep", "--seed", 3, "--run", row.run, "--json").json
        assert (told["outcome"], told["minutes"], told["found"]) == (
            row.outcome,
            row.minutes,
            row.found,
        )


def test_precision_runs_until_every_interval_is_that_narrow(footpad):
    summary = footpad("run", "keep", "--precision", "0.7%", "--json", "--out", "here").json
    widest = max(high - low for low, high in summary["intervals"].values()) / 2
    assert 0.006 < widest <= 0.007
    expected = sim.simulate(sim.load("keep"), summary["runs"]).runs
    assert pd.read_csv("here/runs.csv")["outcome"].tolist() == expected["outcome"].tolist()


def test_a_folder_gives_one_table_and_a_bad_file_stops_nothing(footpad):
    for name in ("a", "c"):
        footpad("new", "--out", f"maps/{name}.yaml")
    Path("maps/b.yaml").write_text("rooms: {hall: {light: drak}}", encoding="utf-8")
    done = footpad("run", "maps", "--runs", 100, "--no-save")
    assert done.status == 2
    assert "b.yaml, line 1" in done.err
    assert [name in done.out for name in ("a.yaml", "b.yaml", "c.yaml")] == [True, False, True]


@pytest.mark.parametrize(
    ("arguments", "says"),
    [
        ("run frist", "Did you mean 'first'?"),
        ("run first --runs 0", "1 to 20,000,000"),
        ("run first --precision 0.5", "Add the % sign"),
        ("run first --precision 0%", "The precision is from"),
        ("run first --workers 0", "number of workers"),
        ("run first --engine steam", "compiled or mesa"),
        ("run first --set pace=sprint", "--set pace=sprint"),
        ("new first", "a scenario already"),
        ("odds sneak --dex 61", "Dexterity score"),
        ("odds surprise --sneaker rnager", "Did you mean 'ranger'?"),
    ],
)
def test_bad_input_is_status_2(footpad, arguments, says):
    done = footpad(*arguments.split())
    assert (done.status, done.out, list(Path().iterdir())) == (2, "", [])
    assert says in done.err


def test_names_stay_text(footpad):
    Path("odd.yaml").write_text(ODD_NAMES, encoding="utf-8")
    for command in ("run", "check", "replay"):
        out = footpad(command, "odd.yaml").out
        assert all(name in out for name in ("[bold]", "[/red]", ":smile:"))
    (folder,) = Path("results").iterdir()
    assert folder.name.startswith("bold-crypt-")
    assert "'=1+1" in pd.read_csv(folder / "areas.csv")["area"].tolist()
    assert set(pd.read_csv(folder / "runs.csv")["found_sneaker"].dropna()) == {"'@Pip {x}"}


def test_a_console_that_is_not_utf_8(tmp_path):
    (tmp_path / "odd.yaml").write_text(ODD_NAMES, encoding="utf-8")
    command = [sys.executable, "-m", "sim", "check", tmp_path / "odd.yaml"]
    plain = os.environ | {"PYTHONIOENCODING": "ascii", "LC_ALL": "C", "PYTHONUTF8": "0"}
    done = subprocess.run(command, cwd=ROOT, env=plain, capture_output=True, check=True)
    assert done.stdout.startswith(b"[bold]../../Crypt ?")


def test_check_says_what_looks_wrong(footpad):
    changes = [
        "rooms.attic={}",
        "rooms.far={}",
        "corridors.3={from: alley, to: far, length: 500}",
        "sentries.hermit.at=far",
        "sentries.ghost.at=attic",
        "minutes=3",
    ]
    assert footpad("check", "first", "--json").json["warnings"] == []
    checked = footpad("check", "first", "--json", *(f"--set={it}" for it in changes)).json
    assert (checked["rooms"], checked["doors"]) == (6, {"open": 2, "closed": 1, "locked": 1})
    assert [it.split()[0] for it in checked["warnings"]] == ["attic", "ghost", "hermit", "The"]


@pytest.mark.parametrize(
    ("change", "says"),
    [
        ("sneakers.Wren.mind=14", "most have about 50%"),
        ("sneakers.Wren.speed=30", "usually 60 ft"),
        ("sentries.clerk.patrol=[hall, alley]", "run into clerk"),
    ],
)
def test_check_doubts_likely_slips(footpad, change, says):
    (warning,) = footpad("check", "first", "--json", "--set", change).json["warnings"]
    assert says in warning


def test_new_writes_a_scenario_that_runs_and_never_overwrites(footpad):
    assert footpad("new").status == 0
    assert 0.05 < footpad("run", "scenario.yaml", "--json", "--no-save").json["found"] < 0.95
    Path("scenario.yaml").write_text("mine", encoding="utf-8")
    assert footpad("new").status == 2
    assert Path("scenario.yaml").read_text(encoding="utf-8") == "mine"


@pytest.mark.parametrize(
    ("arguments", "key", "chance"),
    [
        ("sneak --dex -1 --feet 100 --minutes 5", "found", 0.345),
        ("sneak --feet 30m --level 1 --hide-again", "hidden", 26 / 36),
        ("contest --mind 50% --vigilance 50", "won", 0.5049),
        ("contest --mind 40 --ladder +10 --light candlelit", "won", 0.6819),
        ("surprise --sneaker ranger,elven_cloak --sentry amplified_hearing", "both", 1 / 12),
        ("backstab --dex +1 --level 2 --feet 70", "melee", 26 / 36),
    ],
)
def test_odds(footpad, arguments, key, chance):
    assert footpad("odds", *arguments.split(), "--json").json[key] == pytest.approx(
        chance, abs=5e-4
    )
    assert percent(chance) in footpad("odds", *arguments.split()).out


def test_odds_answer_in_the_unit_that_was_typed(footpad):
    assert "12 m -6" in footpad("odds", "sneak", "--distance", "12m").out
    assert "40 ft -6" in footpad("odds", "sneak", "--feet", "40").out


def test_a_number_out_of_range_is_refused_in_words(footpad):
    refused = footpad("odds", "sneak", "--minutes", "0")
    assert refused.status == 2
    assert "Give a number from 1 to 120." in refused.err


@pytest.mark.parametrize(
    ("entry", "words"),
    [
        ("{class: Cleric, level: 2}", "Oswin  level 2 cleric, Dex"),
        ("magic-user 4", "Oswin  level 4 magic user, Dex"),
        ("{class: burglar}", "Oswin  level 1 thief, Dex"),
        ("{class: none}", "Oswin  Dex"),
        ("{Light: a candle}", "carries a candle"),
        ("{light: yes}", "carries a light"),
    ],
)
def test_check_names_a_class_and_a_carried_light(footpad, entry, words):
    scenario = f"rooms: {{hall: 30x30}}\nsneakers:\n  Oswin: {entry}\n"
    Path("hall.yaml").write_text(scenario, encoding="utf-8")
    assert words in footpad("check", "hall.yaml").out


def test_help_and_odds_import_nothing_heavy():
    script = (
        "import sys, sim.cli; print({'numpy', 'pydantic', 'pandas', 'rich'} & set(sys.modules))"
    )
    done = subprocess.run([sys.executable, "-c", script], cwd=ROOT, capture_output=True, check=True)
    assert done.stdout.strip() == b"set()"


def test_every_help_has_an_example_and_no_programmers_notation(footpad):
    commands = typer.main.get_command(app).commands
    for words in [[name] for name in commands] + [["odds", it] for it in commands["odds"].commands]:
        text = footpad(*words, "--help").out
        assert f"footpad {' '.join(words)}" in text.partition("Example")[2]
        assert not set(text) & set("<>{}")


@pytest.mark.parametrize(
    ("share", "words"),
    [
        (0.34, "about 1 in 3"),
        (0.6, "about 3 in 5"),
        (0.024, "about 1 in 42"),
        (0.98, "about 49 in 50"),
    ],
)
def test_rough_odds(share, words):
    assert rough_odds(share) == words
