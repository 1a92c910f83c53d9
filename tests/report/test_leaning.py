"""What the report says of the house rules that its answer leans on."""

import re
import shlex
from html import unescape
from pathlib import Path


def words_in(page, start, end):
    part = page[page.index(f'id="{start}"') :].partition(">")[2].partition(end)[0]
    return " ".join(unescape(re.sub("<[^>]*>", "", part)).split())


def test_the_rule_that_matters_most_is_named_with_what_its_command_gives(footpad):
    footpad("run", "keep", "--runs", 3000, "--out", "keep")
    page = Path("keep/report.html").read_text(encoding="utf-8")
    said = re.search(r"notice_range: 90 ft .* about (\d+)%", words_in(page, "leans-on", "</p>"))
    assert "near a sentry must be to hear" in words_in(page, "leans-on", "</p>")
    command = words_in(page, "leaning", "<button").partition("footpad ")[2]
    again = footpad(*shlex.split(command), "--seed", 2, "--no-save", "--json").json
    assert again["house_rules"]["notice_range"] == 90
    assert abs(100 * again["chances"]["unseen"] - int(said[1])) < 5


def test_an_answer_that_leans_on_nothing_says_so_only_at_the_end(footpad):
    footpad("run", "first", "--set", "sentries=null", "--runs", 300, "--out", "empty")
    page = Path("empty/report.html").read_text(encoding="utf-8")
    assert 'id="leans-on"' not in page and "notice_range" in words_in(page, "steady", "</p>")
