"""A smoke test in Firefox, by WebDriver BiDi, since Playwright cannot drive Debian's build."""

import json
import re
import shutil
import subprocess

import pytest
from websockets.sync.client import connect

from tests.report.pages import TYPE_SIZES

# With no names looked up, it cannot call home.
PREFERENCES = 'user_pref("network.dns.disabled", true);\n'


@pytest.fixture
def firefox(tmp_path):
    """A function that sends one command to a headless Firefox, and returns its result."""
    if not (program := shutil.which("firefox-esr")):
        pytest.skip("firefox-esr is not installed")
    (tmp_path / "user.js").write_text(PREFERENCES, encoding="utf-8")
    command = [program, "--headless", "--profile", tmp_path, "--remote-debugging-port", "0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            address = next(it[0] for line in process.stderr if (it := re.search(r"ws://\S+", line)))
            with connect(f"{address}/session", proxy=None, max_size=None) as socket:

                def send(method, **params):
                    socket.send(json.dumps({"id": 1, "method": method, "params": params}))
                    answer = json.loads(socket.recv(timeout=60))
                    assert answer["type"] == "success", answer
                    return answer["result"]

                send("session.new", capabilities={})
                yield send
        finally:
            process.terminate()


def test_the_map_and_the_replays_work(firefox, mill_folder, mill_summary):
    tab = firefox("browsingContext.create", type="tab")["context"]

    def value(script):
        script = f"JSON.stringify({script}) ?? 'null'"
        done = firefox(
            "script.evaluate", expression=script, target={"context": tab}, awaitPromise=False
        )
        assert done["type"] == "success", done
        return json.loads(done["result"]["value"])

    def part(selector):
        return f"document.querySelector({selector!r})"

    address = (mill_folder / "report.html").as_uri()
    firefox("browsingContext.navigate", context=tab, url=address, wait="complete")
    assert value(f"{part('#place h3')}.textContent") == next(iter(mill_summary["found_in"]))
    width = f"{part('[aria-label=hall]')}.getBoundingClientRect().width"
    before = value(width)
    value(f"{part('#map [data-zoom=in]')}.click()")
    assert value(width) == pytest.approx(1.8 * before, rel=0.02)
    sizes = dict(value(f"({TYPE_SIZES})({part('#map .viewport')})"))
    assert sizes["hall"] == pytest.approx(12, abs=0.1)
    value(f"{part('#step')}.click()")
    firefox("browsingContext.reload", context=tab, wait="complete")
    assert value(f"{part('#story h3')}.textContent") == "Minute 1"
