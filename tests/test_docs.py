"""The examples in the docs work as they are written."""

import io
import re
import shlex
import sys
from pathlib import Path

import pytest

import sim
from sim.cli import run_job
from sim.scenario.schema import json_schema

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
# That page's commands need a cluster or take minutes. They have their own tests.
RUNNABLE = [page for page in PAGES if page.name != "performance.md"]


def read(page):
    return page.read_text(encoding="utf-8")


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```$", read(page), re.M | re.S)


@pytest.fixture
def readers_folder(footpad, monkeypatch):
    """With the files that the docs suppose their reader to have."""
    (crypt,) = blocks(ROOT / "docs/first-dungeon.md", "yaml")
    Path("crypt.yaml").write_text(crypt, encoding="utf-8")
    (party,) = blocks(ROOT / "docs/generate.md", "yaml")
    Path("our-party.yaml").write_text(party, encoding="utf-8")
    Path("dungeon.json").write_text("F\tF\tDL\tF\tF\nF\tF\t\tF\tF\n", encoding="utf-8")
    monkeypatch.setattr(run_job, "open_in_browser", lambda page: True)
    monkeypatch.setattr("webbrowser.open", lambda address: None)
    monkeypatch.setattr("uvicorn.Server.run", lambda *_: None)  # as if Ctrl-C came at once


@pytest.mark.parametrize("page", RUNNABLE, ids=lambda page: page.name)
def test_examples_run(page, footpad, readers_folder, monkeypatch):
    for command in re.findall(r"^(?:\$ |\| `)?footpad ([^`\n]+)", read(page), re.M):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(b"look\nquit\n")))
        done = footpad(*shlex.split(command, comments=True))
        assert done.status == 0, f"footpad {command}: {done.err}"
    names = {"__name__": "example"}
    for code in blocks(page, "python"):
        exec(code, names)


def test_the_first_dungeon_can_be_tuned_as_its_page_says(footpad, readers_folder):
    assert footpad("advise", "crypt.yaml", "--target", "60%", "--out", "tuned.yaml").status == 0
    clean = sim.simulate(sim.load("tuned.yaml"), 20_000, seed=99).summary["outcomes"]["clean"]
    assert clean == pytest.approx(0.6, abs=0.03)


def anchors(page):
    headings = re.findall(r"^#+ (.+)", read(page), re.M)
    return {re.sub(r"[^\w -]", "", it.lower()).replace(" ", "-") for it in headings}


@pytest.mark.parametrize("page", [*PAGES, ROOT / "CHANGELOG.md"], ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for file, anchor in re.findall(r"\]\((?!http)([\w./-]*)#?([\w-]*)\)", read(page)):
        target = page.parent / file if file else page
        assert target.exists(), file
        assert not anchor or anchor in anchors(target), f"{file}#{anchor}"


def test_the_reference_names_every_key():
    pages = "scenarios.md", "layout.md", "maps.md", "rules.md"
    reference = "".join(read(ROOT / "docs" / page) for page in pages)
    schema = json_schema()
    keys = {key for section in (schema, *schema["$defs"].values()) for key in section["properties"]}
    missing = {key for key in keys if not re.search(rf"[`{{ ]{key}[`:]", reference)}
    assert missing == {"$schema"}
