"""In a browser: whatever is drawn can be picked up, and no click is lost."""

import math
import time
from collections import Counter

import pytest

from sim.board.endpoints import dungeon_endpoints
from tests.board.boards import battle_map

expect = pytest.importorskip("playwright.sync_api").expect

TYPED = """\
levels: {ground: {}, loft: {}}
rooms:
  yard: {size: 40x40, at: "0,0"}
  barn: {size: 50x40, at: "4,0"}
  shed: {size: 30x30, at: "12,0"}
  hayloft: {size: 40x30, at: "4,0", level: loft, overlooks: yard}
  dovecote: {size: 30x20, at: "1,4", level: loft}
corridors:
  - {from: "yard 4,1", to: "barn 1,1", door: closed}
  - {from: "yard 4,3", to: "barn 1,3", door: window}
  - {from: barn, to: shed, door: locked, key: farmer}
  - {from: "barn 4,1", to: "hayloft 4,1"}
  - {from: "yard 2,4", to: "dovecote 1,1", door: window}
lights: {lantern: "barn 2,4"}
alarms: {gong: "yard 1,4"}
hazards: {geese: "yard 3,4"}
start: yard 1,1
goal: [shed, "hayloft 1,1"]
exit: yard 2,1
sentries:
  farmer: {patrol: ["barn 5,4", {at: "yard 2,3", wait: 3}, "shed 3,3", "barn 2,1"]}
  boy: {at: "hayloft 4,3"}
"""
IMPORTED = """\
levels: {ground: {map: den.dd2vtt}, upper: {map: loft.dd2vtt}}
corridors: [{from: "ground 9,2", to: "upper 9,2"}]
garrison: heavy
"""
# Its file gives no light, so Footpad hangs a lamp at the post.
DWELLING = "map: {}/maps/more/dwellings/two_floors.json\nsentries: {{cook: kitchen}}"
MAY_STAY = ("The start", "The goal")  # if the party would have none


def drawn(board, tab):
    """Everything on the map, as its kind and its point, with the path of each."""
    floor = board.ask(tab.path + "/floor")
    things = {}
    for it in tab.look()["tokens"]:
        level, x, y = it["at"].values()
        things[it["figure"]["kind"], level, x, y, it["figure"]["name"]] = it["path"]
    for it in floor["doors"]:
        things["door", it["level"], it["centre"]["x"] - 0.5, it["centre"]["y"] - 0.5, ""] = it[
            "path"
        ]
    for it in floor["areas"]:
        things["area", it["level"], *it["middle"].values(), it["name"]] = it["path"]
    return things


def clearest_square(board, tab, name, things):
    """The square of an area that is farthest from any token, or None if all are under one."""
    (area,) = (it for it in board.ask(tab.path + "/floor")["areas"] if it["name"] == name)
    tokens = [it[2:4] for it in things if it[0] not in ("area", "door") and it[1] == area["level"]]
    squares = [(x + along, y) for x, y, length in area["strips"] for along in range(length)]
    clear = (square for square in squares if square not in tokens)
    return max(clear, key=lambda square: min(math.dist(square, it) for it in tokens), default=None)


@pytest.mark.parametrize("dungeon", ["typed", "imported", "dwelling"])
def test_a_click_selects_each_drawn_thing_and_delete_removes_it_alone(
    visit, board, folder, dungeon, request
):
    for name in ("den", "loft"):
        (folder / f"{name}.dd2vtt").write_text(battle_map(), encoding="utf-8")
    text = {"typed": TYPED, "imported": IMPORTED}.get(dungeon)
    text = text or DWELLING.format(request.getfixturevalue("shared"))
    (folder / "walk.yaml").write_text(text, encoding="utf-8")
    tab = board.open("walk.yaml")
    hands, before = visit(tab.address, with_odds=False), drawn(board, tab)
    page, removed = hands.page, Counter()
    for (kind, level, x, y, name), path in before.items():
        page.get_by_role("radiogroup", name="Level").get_by_role("radio").nth(level).check()
        if kind == "stop":
            hands.click_token(path[1])
        if kind == "door":
            hands.click(x, y)
        elif kind == "area" and (square := clearest_square(board, tab, name, before)):
            hands.click(*square)
        elif kind == "area":  # as is a doorstep with the start on it
            page.get_by_role("tab", name="Dungeon").click()
            page.locator("summary", has_text="Rooms").click()
            page.get_by_role("button", name=name, exact=True).click()
        else:
            hands.click_token(name, at=(x, y))
        with page.expect_response("**/edit") as answer:
            hands.press("Delete")
        assert answer.value.request.post_data_json["gesture"]["path"] == path
        if not answer.value.ok:
            assert name in MAY_STAY and drawn(board, tab) == before
            expect(page.locator("#inspector")).to_contain_text("cannot be removed")
            hands.press("Escape")
            continue
        said = answer.value.json()["sideEffects"]
        gone = before.keys() - drawn(board, tab).keys()
        own = {key for key, it in before.items() if it[: len(path)] == path}
        assert own <= gone or "Footpad assumes" in said, name
        # A map file's room that has lost its only way in may take the assumed goal elsewhere.
        assert gone <= own or "That also" in said, (name, gone - own)
        assert kind == "area" or not any(key[0] == "area" for key in gone - own), name
        removed[kind] += 1
        hands.press("Escape", "Control+z")
    assert drawn(board, tab) == before
    assert removed.keys() >= {"area", "door", "up", "down", "lamp", "guard"}
    assert removed["overlook"] == 2 if dungeon == "typed" else removed["landmark"]


@pytest.fixture(params=[0, 0.3], ids=["quick", "slow"])
def lag(request, monkeypatch):
    """Makes the server take so many seconds over each edit."""
    apply = dungeon_endpoints.apply_gesture
    monkeypatch.setattr(
        dungeon_endpoints, "apply_gesture", lambda *it: time.sleep(request.param) or apply(*it)
    )


def retype(hands, label, was, text):
    """Types over a field, and presses no Enter."""
    field = hands.page.get_by_label(label, exact=True)
    expect(field).to_have_value(was)
    field.click()
    hands.page.keyboard.press("Control+a")
    hands.page.keyboard.type(text, delay=10)


def test_typing_and_then_clicking_does_both_in_order(visit, inn, lag):
    hands = visit(inn.address, with_odds=False)
    page = hands.page
    hands.click(11, 2)
    retype(hands, "Name", "hall", "taproom")
    hands.press_on(page.get_by_role("checkbox", name="cover", exact=True))
    hands.press_on(page.get_by_role("checkbox", name="noisy", exact=True))
    retype(hands, "Size", "50x30 ft", "50x40")
    hands.press_on((10, 18))
    retype(hands, "Name", "pantry", "larder")
    hands.press_on((9, 0))
    retype(hands, "Name", "cook", "baker")
    hands.press_on(page.get_by_role("button", name="Give it a round"))
    hands.press_on((1, 1))
    hands.press_on((17, 2))
    hands.press_on(page.get_by_role("button", name="Done", exact=True))
    hands.settle()
    expect(page.locator("#inspector h2")).to_contain_text("baker")
    expect(page.locator(".toast")).to_be_empty()

    def form(*path):
        return inn.client.ask(inn.path + "/form", {"path": path})

    taproom = {it["key"]: it["value"] for it in form("rooms", "taproom")["fields"]}
    assert (taproom["terrain"], taproom["size"]) == ("cover, noisy", "50x40 ft")
    assert form("rooms", "larder") and len(form("sentries", "baker")["links"][0]["entries"]) == 3


def test_a_late_answer_leaves_a_later_selection_alone(visit, inn, lag):
    hands = visit(inn.address, with_odds=False)
    hands.tool("Guard")
    hands.press_on((1, 2))
    hands.press_on((10, 18))
    hands.settle()
    assert len(inn.look()["entries"]["sentries"]) == 2
    expect(hands.page.get_by_label("Name", exact=True)).to_have_value("pantry")


def test_what_else_went_is_said_and_can_be_undone(visit, inn):
    hands, first = visit(inn.address, with_odds=False), inn.state["content"]
    hands.click(11, 2)
    hands.press("Delete")
    expect(hands.page.locator(".toast")).to_contain_text("That also removed cook")
    hands.page.locator(".toast").get_by_role("button", name="Undo").click()
    hands.settle()
    assert inn.look()["content"] == first


def test_a_value_that_is_refused_after_its_form_has_gone_is_still_told_of(visit, inn, lag):
    hands = visit(inn.address, with_odds=False)
    hands.click(9, 0)
    retype(hands, "Vigilance", "40%", "keen")
    hands.press_on((10, 18))
    expect(hands.page.locator(".toast")).to_contain_text("Vigilance was not changed")


def test_a_round_is_given_up_with_its_guards_form(visit, inn):
    hands = visit(inn.address, with_odds=False)
    hands.click(9, 0)
    hands.page.get_by_role("button", name="Give it a round").click()
    hands.page.get_by_role("tab", name="Dungeon").click()
    hands.click(10, 18)
    expect(hands.page.get_by_label("Name", exact=True)).to_have_value("pantry")
    assert not inn.look()["canUndo"]


def test_the_size_of_a_square_is_chosen_on_the_map(visit, board):
    tab = board.open(source="blank")
    hands = visit(tab.address, with_odds=False)
    hands.drag((5.5, 3.5), (11.5, 8.5))
    hands.page.get_by_label("The size of a square").select_option(label="5 ft squares")
    hands.settle()
    expect(hands.page.get_by_label("Size", exact=True)).to_have_value("30x25 ft")
    hands.press("Control+z")
    expect(hands.page.get_by_label("The size of a square")).to_have_value("10 ft")


def test_an_old_name_that_a_new_room_takes_leads_to_the_new_room(visit, board):
    tab = board.open(source="blank")
    hands = visit(tab.address, with_odds=False)
    hands.drag((5.5, 3.5), (11.5, 8.5))
    retype(hands, "Name", "room 1", "vault")
    hands.tool("Stairs")
    hands.click(6, 4)  # which makes another room 1 upstairs, and selects the stairs
    hands.tool("Move")
    hands.click(10, 7)
    retype(hands, "Name", "room 1", "landing")
    hands.tool("Guard")
    hands.settle()
    levels = {it["name"]: it["level"] for it in board.ask(tab.path + "/floor")["areas"]}
    assert (levels["vault"], levels["landing"]) == (0, 1)


def test_a_sneaker_is_given_a_goal_while_its_new_name_is_on_its_way(visit, inn, lag):
    hands = visit(inn.address, with_odds=False)
    hands.page.get_by_role("tab", name="Dungeon").click()
    hands.page.get_by_role("button", name="Wren").click()
    retype(hands, "Name", "Wren", "Pip")
    hands.press_on(hands.page.get_by_role("button", name="Give it a goal of its own"))
    hands.click(10, 18)
    assert ["sneakers", "Pip", "goal", 0] in [it["path"] for it in inn.look()["tokens"]]


def test_a_rooms_name_gets_out_from_under_a_new_guard(visit, inn):
    hands = visit(inn.address, with_odds=False)
    name = hands.page.locator(".lettering text", has_text="hall")
    hands.tool("Guard")
    was = name.bounding_box()
    lettering = hands.page.locator(".lettering").first.inner_html()
    hands.page.mouse.click(was["x"] + was["width"] / 2, was["y"] + was["height"] / 2)
    expect(hands.page.locator(".lettering").first).not_to_have_js_property("innerHTML", lettering)
    assert name.bounding_box() != was


def test_a_click_on_the_title_leads_to_the_name(visit, inn):
    hands = visit(inn.address, with_odds=False)
    hands.page.get_by_role("button", name="The Inn").click()
    hands.type("Name", "The Ford")
    assert inn.look()["name"] == "The Ford"
