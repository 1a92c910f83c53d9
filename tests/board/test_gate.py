"""Who is let in, and what can be reached."""

import io
import json
import mimetypes

import pytest
from PIL import Image

from sim.board.web.server import PACKAGE, STATIC
from sim.limits import MAX_MAP_BYTES
from tests.board.boards import INN, Refused, serving

SECRET = "swordfish"


def test_it_listens_on_loopback_with_a_long_token(board):
    assert board.url.hostname == "127.0.0.1"
    assert len(board.url.path.strip("/")) >= 32


@pytest.mark.parametrize("path", ["", "start", "offers", "board/static/edit.js"])
def test_every_request_needs_the_token(board, path):
    assert board.request(path)[0] in (200, 307)
    for wrong in ("/", "/guess/", board.url.path[:-2] + "/", "/%C3%A9/"):
        assert board.request(path, token=wrong)[0] == 403


@pytest.mark.parametrize(
    "header", [("Host", "elsewhere.test"), ("Origin", "http://elsewhere.test"), ("Origin", "null")]
)
def test_another_site_is_refused_even_with_the_token(board, header):
    assert board.request("dungeons", '{"source": "blank"}', [header])[0] == 403


def test_the_page_may_load_nothing_from_elsewhere(board):
    assert board.request("edit")[1]["content-security-policy"].startswith("default-src 'self';")


@pytest.mark.parametrize("name", ["../outside.yaml", "{outside}", "link.yaml", "door/outside.yaml"])
def test_nothing_outside_the_folder_is_listed_opened_or_written(board, inn, folder, name):
    (outside := folder.parent / "outside.yaml").write_bytes(INN.encode())
    (folder / "link.yaml").symlink_to(outside)
    (folder / "door").symlink_to(folder.parent)
    name = name.format(outside=outside)
    assert [it["title"] for it in board.ask("offers")["files"]] == ["inn.yaml"]
    with pytest.raises(Refused, match="not in the folder"):
        board.open(name)
    with pytest.raises(Refused, match="not in the folder"):
        inn.send("save", how="as", name=name.replace("outside", "new"))
    assert {file.name for file in folder.parent.iterdir()} == {"campaign", "outside.yaml"}


def test_a_draft_cannot_name_a_file_outside(board, folder):
    work = {"origin": "", "title": "x", "file": "../outside.yaml", "base": "", "text": INN}
    (folder / ".footpad-drafts").mkdir()
    (folder / ".footpad-drafts" / "planted.json").write_text(json.dumps(work), encoding="utf-8")
    with pytest.raises(Refused):
        board.open("planted", source="draft")


@pytest.mark.parametrize("key", ["map", "picture", "party"])
@pytest.mark.parametrize("text", ["{0}\n", "a\t{0}\nF\tF\n", '{{"{0}": "{0}"}}', "{0}: [{0}"])
def test_a_file_named_as_a_map_or_picture_is_not_given_away(board, folder, key, text):
    (folder.parent / "private").write_text(text.format(SECRET), encoding="utf-8")
    (folder / "nosy.yaml").write_text(f"{key}: ../private\nrooms: [a, b]\n", encoding="utf-8")
    tab = board.open("nosy.yaml")
    for part in ("", "/floor", "/pictures/0", "/report"):
        assert SECRET.encode() not in board.request(tab.path + part)[2]


def test_a_misspelled_map_tells_nothing_of_what_is_outside(board, folder):
    (folder.parent / f"{SECRET}.json").write_bytes(b"{}")
    (folder / "nosy.yaml").write_bytes(b"map: ../swordfis.json")
    (missing,) = board.open("nosy.yaml").state["problems"]
    assert "no such file" in missing["words"] and SECRET not in missing["words"]


def test_a_picture_is_served_only_as_its_pixels(board):
    Image.new("RGB", (90, 60), "red").save(png := io.BytesIO(), "PNG")
    uploaded = board.ask("uploads?name=../.my%20map.html", png.getvalue() + SECRET.encode())
    assert uploaded == {"name": "my-map.png", "kind": "picture"}
    _, headers, served = board.request(board.open("my-map.png").path + "/pictures/0")
    assert headers["content-type"] == "image/jpeg" and SECRET.encode() not in served
    assert Image.open(io.BytesIO(served)).size == (90, 60)


def test_an_upload_that_is_of_no_use_is_refused_and_not_kept(board, folder):
    for name, data in [("a.png", b"\x89PNG\r\n\x1a\nrot"), ("a.dd2vtt", b"{}"), ("a.sh", b"a: b")]:
        with pytest.raises(Refused, match=r"\w"):
            board.ask(f"uploads?name={name}", data)
    too_long = [("Content-Length", str(MAX_MAP_BYTES + 1))]
    assert b"limit of 200 MB" in board.request("uploads?name=a.png", b"", too_long)[2]
    assert [file.name for file in folder.iterdir()] == ["inn.yaml"]


def test_an_upload_writes_over_nothing(board, folder):
    assert board.ask("uploads?name=inn.yaml", INN.encode())["name"] == "inn.yaml"
    assert board.ask("uploads?name=inn.yaml", b"name: Another")["name"] == "inn-2.yaml"
    assert (folder / "inn.yaml").read_bytes() == INN.encode()


@pytest.mark.parametrize("body", ["", "[", "[]", '{"revision": 0, "gesture": {"do": "fly"}}'])
def test_a_garbled_message_is_refused(board, inn, body):
    assert board.request(inn.path + "/edit", body)[0] == 400


def test_every_file_has_its_true_type_whatever_the_system_says(folder, monkeypatch):
    true = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg"}
    mimetypes.init()
    for suffix in true:
        monkeypatch.setitem(mimetypes.types_map, suffix, "text/plain")
    files = {file.suffix: file for file in STATIC.rglob("*.*") if file.suffix != ".ts"}
    with serving(folder) as board:
        for suffix, file in files.items():
            headers = board.request(file.relative_to(PACKAGE).as_posix())[1]
            assert headers["content-type"].startswith(true[suffix])
