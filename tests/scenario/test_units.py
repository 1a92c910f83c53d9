"""A scenario in metres is answered in metres."""

import io
import re
import sys
from pathlib import Path

import pytest

import sim
from sim.phrases import Units
from sim.scenario import units

CRYPT = """\
rooms:
  yard: {size: 15 by 12 m, light: moonlit}
  nave: {size: 21x12 m, light: dim, terrain: pillars}
  vestry: {size: 6x6 m, light: candlelit}
  crypt: {size: 9x9 m, light: dark}
corridors:
  - {from: yard, to: nave, length: 10 m, door: shut}
  - {from: nave, to: vestry, length: 3 m}
  - {from: nave, to: crypt, length: 12 m, door: locked, key: sexton}
  - {from: yard, to: crypt, length: 45 m, door: stuck}
lights: {candle: {at: vestry, range: 6 m}}
alarms: {bell: {at: nave, range: 30 m}}
goal: [{eavesdrop: sexton, minutes: 1, within: 12 m}, {steal: crypt}]
exit: yard
house_rules: {notice_range: 10 m}
sneakers:
  Wren: {class: thief, level: 3, speed: 9 m, darkvision: yes}
sentries:
  sexton: {at: vestry, scent: yes}
  watch: {patrol: [vestry, nave], light: lantern}
hazards:
  dog: {at: nave, range: 6 m}
"""
IN_FEET = re.compile(r".{0,40}(?:\d[ \xa0-]?(?:ft|feet|foot)\b|\bFeet\b|\bin feet\b).{0,20}")


@pytest.mark.parametrize(
    ("feet", "shown"), [(5, "1.5 m"), (30, "9 m"), (33, "10 m"), (0, "0 m"), (5000, "1,500 m")]
)
def test_a_length_in_metres(feet, shown):
    assert Units.METRES.length(feet) == shown


@pytest.mark.parametrize("system", Units)
def test_a_length_that_is_shown_is_read_back_the_same(system):
    for feet in range(0, 4000, 7):
        assert round(units.length(system.length(feet)).amount) == feet


@pytest.mark.parametrize(
    ("rooms", "expected"),
    [
        ("{a: 9x9 m, b: 6x6 m, c: 30x30}", "metres"),
        ("{a: 9x9 m, b: 20x20, c: 30x30 ft}", "feet"),
        ("{a: 9x9 m, b: 2x2 squares, c: 3x3 squares}", "metres"),
        ("{a: {notes: 3 m high}}", "feet"),
    ],
)
def test_the_units_are_those_mostly_used(rooms, expected):
    assert sim.loads(f"rooms: {rooms}").units == expected


def test_asking_for_metres_changes_no_length():
    feet, metres = sim.load("keep"), sim.load("keep", "units=metres")
    assert (metres.units, metres.plan.squares) == ("metres", feet.plan.squares)
    assert any("A length with no unit is in feet" in sentence for sentence in metres.assumed)


def test_a_bare_number_that_looks_metric_is_asked_about():
    with pytest.raises(sim.ScenarioError, match="line 2: 9x12 could be in metres or in feet"):
        sim.loads("units: metres\nrooms: {hall: 9x12}")


def test_a_square_that_is_rounded_is_said_in_metres():
    assumed = sim.loads("square: 1 m\nrooms: {hall: 9x9 m}").assumed
    assert "A square of 1 m counts as 0.9 m" in " ".join(assumed)


@pytest.fixture
def crypt(footpad):
    Path("crypt.yaml").write_text(CRYPT, encoding="utf-8")


@pytest.mark.parametrize(
    "command",
    [
        "check crypt.yaml",
        "replay crypt.yaml",
        "replay crypt.yaml --story --run 1",
        "routes crypt.yaml",
        "play crypt.yaml --seed 1",
        "advise crypt.yaml",
        "compare crypt.yaml --no-save --runs 100 --vary pace=careful,hurried",
    ],
)
def test_no_command_answers_in_feet(footpad, crypt, monkeypatch, command):
    moves = b"look\nodds\n1\n1\nlook\nodds\n1\n1\nhelp\nleave\nyes\n"
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(moves)))
    done = footpad(*command.split())
    assert done.status == 0, done.err
    assert IN_FEET.findall(done.out + done.err) == []


def test_nor_does_a_run_or_any_of_its_pages(footpad, crypt):
    shown = footpad("run", "crypt.yaml", "--runs", 200, "--out", "out").out
    pages = [file.read_text(encoding="utf-8") for file in Path("out").glob("*.html")]
    assert "notice_range 10 m" in " ".join(shown.split())
    assert pages
    assert IN_FEET.findall("\n".join([shown, *pages])) == []
