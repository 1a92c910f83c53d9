"""What `footpad run` leaves behind."""

import json
import os
import shlex
import subprocess
import sys
from html import unescape
from pathlib import Path

import pandas as pd
import pytest

import sim
from sim.report import TABLES, report_names
from sim.report.shown_commands import command


def test_the_command_on_the_page_makes_the_same_page(footpad, tmp_path, monkeypatch, mill_text):
    (folder := tmp_path / "private").mkdir()
    (file := folder / "my mill.yaml").write_text(mill_text, encoding="utf-8")
    options = ["--set", "name=A [bold] Tom's =1+1", "--seed", 7, "--runs", 12, "--engine", "mesa"]
    done = footpad("run", file, *options, "--out", "first")
    assert "A [bold] Tom's =1+1: Unseen" in done.out
    assert str(Path("first", "report.html")) in done.err
    page = Path("first", "report.html").read_text(encoding="utf-8")
    assert "private" not in page
    assert tmp_path.name not in page

    shown = unescape(page.split('id="command"')[1].split("<code>")[1].split("</code>")[0])
    monkeypatch.chdir(folder)
    footpad(*shlex.split(shown)[1:], "--engine", "mesa", "--out", "again")
    assert Path("again", "report.html").read_text(encoding="utf-8") == page
    assert set(report_names()) < {file.name for file in Path("again").iterdir()}


def test_open_starts_the_browser_and_leaves_the_json_alone(tmp_path):
    """In a process of its own, as the browser writes to the real output."""
    browser = shlex.join([sys.executable, "-c", "import sys; print('opening', sys.argv[1])"])
    options = ["--runs", "2", "--engine", "mesa", "--out", tmp_path, "--open", "--json"]
    done = subprocess.run(
        [sys.executable, "-m", "sim", "run", "first", *options],
        cwd=Path(sim.__file__).parents[1],
        env=os.environ | {"BROWSER": f"{browser} %s", "PYTHONUTF8": "1"},
        capture_output=True,
        encoding="utf-8",
        check=True,
    )
    assert f"opening {(tmp_path / 'report.html').resolve().as_uri()}" in done.stderr
    assert json.loads(done.stdout)["runs"] == 2


def test_there_is_nothing_to_open_without_saving(footpad):
    done = footpad("run", "first", "--open", "--no-save")
    assert (done.status, done.out) == (2, "")
    assert "--no-save writes nothing" in done.err


def test_a_report_that_is_not_ours_is_left_alone(footpad):
    (mine := Path("report.html")).write_text("my notes", encoding="utf-8")
    done = footpad("run", "first", "--out", ".")
    assert (done.status, done.out, mine.read_text(encoding="utf-8")) == (2, "", "my notes")


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("/home/ann/cave.json", "cave.json"),
        ("'C:\\Users\\ann\\cave.json'", "cave.json"),
        ("~ann/cave.json", "cave.json"),
        ("../maps/cave.json", "../maps/cave.json"),
        ("maps/cave.json", "maps/cave.json"),
    ],
)
def test_a_command_gives_away_no_folders(mill, typed, shown):
    given = command("run", mill.scenario, changes=[f"map={typed}"])
    assert given == f"footpad run scenario --set map={shown}"


def test_tables_keep_formulas_as_text_and_parquet_keeps_names_as_they_are(play, save, mill_text):
    pytest.importorskip("pyarrow")
    text = mill_text.replace("hall", "'=1+1'").replace("warden", "'@warden'")
    folder = save(play(text=text), parquet=True)
    for table in TABLES:
        csv = pd.read_csv(folder / f"{table}.csv", keep_default_na=False)
        parquet = pd.read_parquet(folder / f"{table}.parquet")
        assert len(csv) == len(parquet) > 0
        assert not any(str(cell).startswith(("=", "@")) for cell in csv.to_numpy().flat)
    assert "=1+1" in set(pd.read_parquet(folder / "patrols.parquet")["area"])
    assert "'=1+1" in set(pd.read_csv(folder / "patrols.csv")["area"])


@pytest.mark.parametrize("typed", ["../maps/cave.txt", "{top}/maps/cave.txt"])
def test_the_command_on_the_page_finds_a_map_in_another_folder(
    footpad, tmp_path, monkeypatch, typed
):
    for folder in ("maps", "game"):
        Path(folder).mkdir()
    Path("maps/cave.txt").write_text("F\tF\tF\t\tF\tF\nF\tF\tF\tDL\tF\tF\n", encoding="utf-8")
    monkeypatch.chdir("game")
    Path("raid.yaml").write_text("map: absent.json\n", encoding="utf-8")
    setting = f"map={typed.format(top=tmp_path.as_posix())}"
    footpad("run", "raid.yaml", "--set", setting, "--runs", 2, "--engine", "mesa", "--out", "first")
    page = Path("first", "report.html").read_text(encoding="utf-8")
    assert tmp_path.name not in page
    if "First copy cave.txt into that folder" in page:
        Path("../maps/cave.txt").rename("cave.txt")
    shown = unescape(page.split('id="command"')[1].split("<code>")[1].split("</code>")[0])
    assert footpad(*shlex.split(shown)[1:], "--engine", "mesa", "--no-save").status == 0


def test_a_run_with_its_report_imports_no_slow_library_that_it_can_do_without(tmp_path):
    command = [sys.executable, "-X", "importtime", "-m", "sim", "run", "first", "--out", tmp_path]
    done = subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True, text=True)
    imported = {line.split("|")[-1].strip() for line in done.stderr.splitlines()}
    assert (tmp_path / "heatmap.png").exists()
    assert imported & {"jinja2", "matplotlib", "mesa", "pandas"} == {"jinja2"}
