"""A command whose reader has gone, as `head` soon does, still does its work."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


def unread(*arguments, closed):
    """The command's exit status, and what it wrote to any stream that was not closed."""
    reader, writer = os.pipe()
    os.close(reader)
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | dict.fromkeys(closed, writer)
    buffered = {name: value for name, value in os.environ.items() if name != "PYTHONUNBUFFERED"}
    command = [sys.executable, "-m", "sim", *arguments]
    try:
        done = subprocess.run(command, cwd=ROOT, env=buffered, text=True, check=False, **streams)
    finally:
        os.close(writer)
    return done.returncode, (done.stdout or "") + (done.stderr or "")


@pytest.mark.parametrize(
    ("options", "closed"), [([], ["stdout"]), (["--json"], ["stdout", "stderr"])]
)
def test_a_closed_pipe_loses_no_results(tmp_path, options, closed):
    status, said = unread("run", "first", "--runs=50", "--out", tmp_path, *options, closed=closed)
    assert status == 0
    assert json.loads((tmp_path / "summary.json").read_text())["runs"] == 50
    assert (tmp_path / "report.html").exists()
    assert "Broken pipe" not in said


def test_a_mistake_keeps_its_status_when_nobody_reads_of_it():
    assert unread("odds", "sneak", "--minutes=10", closed=["stdout"]) == (0, "")
    assert unread("check", "nowhere.yaml", closed=["stdout", "stderr"]) == (2, "")
