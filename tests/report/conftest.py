import json
from contextlib import ExitStack

import pytest

import sim
from sim.batch.output import summary_files
from sim.report.files import report_files

# The warden stands by the only way to the vault. The hermit is too far off ever to notice.
MILL = """
name: The Mill
rooms:
  yard: {size: 30x30, light: dark}
  hall: {size: 50x30, light: bright, terrain: [noisy]}
  loft: {size: 30x30, light: dim, terrain: cover}
  vault: {size: 20x20, ladder: 10}
  cell: {size: 10x10}
corridors:
  - {from: yard, to: hall, length: 60, door: closed}
  - {from: hall, to: vault, door: closed}
  - {from: hall, to: loft, length: 30}
  - {name: tunnel, from: yard, to: cell, length: 900, door: locked}
start: yard
goal: vault
exit: yard
minutes: 20
sneakers:
  Wren: {class: thief, level: 9, dex: +2, mind: 80}
  Clod: {class: fighter, dex: +2, mind: 60, armour: true}
sentries:
  warden: {patrol: [loft, hall], vigilance: 45, speed: 30}
  hermit: {at: cell, holds_post: true}
"""


@pytest.fixture(scope="session")
def play():
    """Results for the mill, or another scenario's text. Mesa needs no compiling."""

    def play(*overrides, runs=20, text=MILL):
        return sim.simulate(sim.loads(text, overrides), runs, engine="mesa")

    return play


@pytest.fixture(scope="session")
def mill_text():
    return MILL


@pytest.fixture(scope="session")
def mill(play):
    return play(runs=200)


@pytest.fixture(scope="session")
def save(tmp_path_factory):
    def save(results, **options):
        folder = tmp_path_factory.mktemp("report")
        for name, write in (summary_files(results) | report_files(results, **options)).items():
            write(folder / name)
        return folder

    return save


@pytest.fixture(scope="session")
def mill_folder(mill, save):
    return save(mill)


@pytest.fixture(scope="session")
def mill_summary(mill_folder):
    return json.loads((mill_folder / "summary.json").read_bytes())


@pytest.fixture(
    scope="session",
    params=["donjon/medium_5e.json", "donjon/keep_5e.json", "watabou/v125_bloodfire_palace.json"],
)
def real_map(request, shared, save):
    """The results and the folder of a large map whose worst place is a small one."""
    results = sim.simulate(sim.load(shared / "maps" / request.param), 200)
    return results, save(results)


@pytest.fixture
def visit(browser):
    """Opens a folder's report. The test fails if the page logs anything, or asks for anything."""
    trouble = []

    def visit(folder, **settings):
        address = (folder / "report.html").as_uri()
        page = pages.enter_context(browser.new_page(**{"reduced_motion": "reduce", **settings}))
        page.set_default_timeout(10_000)
        page.on("console", lambda message: trouble.append(message.text))
        page.on("pageerror", trouble.append)
        page.on("request", lambda request: request.url == address or trouble.append(request.url))
        page.goto(address)
        return page

    with ExitStack() as pages:
        yield visit
    assert not trouble
