"""The board in a real browser, used as a game master would."""

import base64
import io
import json
import re
import threading
from itertools import product
from pathlib import Path

import pytest
from PIL import Image, ImageDraw

import sim
from sim.board.jobs import warm_up
from tests.board.boards import INN

expect = pytest.importorskip("playwright.sync_api").expect
DROP = """([name, text]) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([text], name));
  dispatchEvent(new DragEvent("drop", { dataTransfer }));
}"""
SIDES = (("right", "left"), ("bottom", "top"))
MARKUP = "<img src=x onerror=alert(1)>"


@pytest.fixture(scope="module", autouse=True)
def engine():
    warm_up.warm_up().join()


def chance_of(file):
    return f"{sim.simulate(sim.load(file)).summary['outcomes']['clean']:.0%}"


def cook_is_at(tab):
    at = next(it["at"] for it in tab.look()["tokens"] if it["figure"]["name"] == "cook")
    return at["x"], at["y"]


def test_drag_a_guard_and_watch_the_odds_move(visit, inn, folder):
    hands = visit(inn.address)
    page, before = hands.page, hands.odds()
    assert before == chance_of(folder / "inn.yaml")
    hands.drag((9, 0), (9, 17), drop=False)
    expect(page.locator(".what-if .plate:not(.overhead)")).to_have_count(4)
    expect(page.locator(".senses .sees")).to_have_attribute("d", re.compile("M"))
    page.mouse.up()
    expect(page.locator("#change")).to_contain_text("▲")
    page.reload()
    page.get_by_role("button", name="Save", exact=True).click()
    expect(page.locator("#saved")).to_have_text("Saved in inn.yaml")
    assert before != hands.odds() == chance_of(folder / "inn.yaml")
    assert (folder / "inn.yaml").read_bytes().decode() == INN.replace('"hall 3,1"', "pantry")


def test_an_old_figure_is_never_shown_as_current(visit, inn):
    hands = visit(inn.address)
    page, held = hands.page, []
    hands.odds()
    for step in ("edit", "odds"):
        page.route(f"**/{step}", lambda route: held.append(route))
    hands.drag((9, 0), (9, 17), settle=False)
    for step in ("edit", "odds"):
        while not held:
            page.wait_for_timeout(20)
        assert held[0].request.url.endswith(step)
        expect(page.locator("#headline")).to_contain_text("That was before this edit")
        held.pop().continue_()
    expect(page.locator("#headline")).to_have_attribute("data-status", "current")


def test_a_form_cannot_be_typed_in_once_something_else_is_selected(visit, inn):
    hands = visit(inn.address)
    name, held = hands.page.get_by_label("Name", exact=True), []
    hands.click(11, 2)
    expect(name).to_have_value("hall")
    hands.page.route("**/form", lambda route: held.append(route))
    hands.click(10, 18)
    expect(name).to_be_disabled()
    while not held:
        hands.page.wait_for_timeout(20)
    held.pop().continue_()
    expect(name).to_have_value("pantry")
    expect(name).to_be_enabled()


def test_it_can_be_edited_while_the_engine_compiles(visit, inn, monkeypatch):
    finished, compiling = threading.Event(), threading.Event()
    (compiler := threading.Thread(target=finished.wait, daemon=True)).start()
    compiling.set()
    monkeypatch.setattr(warm_up, "warm_up", lambda: compiler)
    monkeypatch.setattr(warm_up, "_compiling", compiling)
    hands = visit(inn.address)
    expect(hands.page.locator("#headline")).to_contain_text("getting ready")
    hands.drag((9, 0), (9, 17))
    assert cook_is_at(inn) == (9, 17)
    finished.set()
    assert hands.odds().endswith("%")


def test_the_first_dungeon_can_be_drawn_as_its_page_says(visit, board, folder):
    hands = visit(board.address)
    page = hands.page
    page.get_by_role("button", name="Draw on a blank grid").click()
    rooms = {
        "graveyard": ((0, 1), (4, 4), "Moonlit", "cover"),
        "nave": ((8, 1), (14, 4), "Bright", "cover"),
        "crypt": ((19, 2), (21, 4), "Dark", ""),
        "vestry": ((7, 6), (8, 7), "Dim", ""),
        "cloister": ((9, 8), (13, 12), "Moonlit", "noisy"),
    }
    hands.tool("Room")
    for corner, far_corner, *_ in rooms.values():
        hands.drag(corner, far_corner)
    hands.tool("Move")
    for name, (_, far_corner, light, terrain) in rooms.items():
        hands.click(*far_corner)
        hands.type("Name", name)
        page.get_by_role("combobox", name="Light").select_option(label=light)
        hands.settle()
        if terrain:
            page.get_by_role("checkbox", name=terrain, exact=True).click()
            hands.settle()
    hands.tool("Corridor")
    for ends in (((9, 3), (3, 3)), ((13, 3), (20, 3)), ((8, 4), (8, 6)), ((11, 4), (11, 9))):
        hands.drag(*ends)
    hands.tool("Door", "Locked")
    hands.click(18.4, 3)
    hands.tool("Place", "Goal")
    hands.click(20, 3)
    page.get_by_label("What to do").select_option(label="Steal")
    for name, post in (("sexton", (8, 7)), ("night watch", (11, 10))):
        hands.tool("Guard")
        hands.click(*post)
        hands.type("Name", name)
    page.get_by_role("button", name="Give it a round").click()
    hands.click(11, 3)
    page.get_by_role("button", name="Done", exact=True).click()
    page.get_by_role("button", name="Save", exact=True).click()
    page.get_by_label("File name").fill("abbey")
    page.get_by_role("dialog").get_by_role("button", name="Save").click()
    expect(page.locator("#saved")).to_have_text("Saved in abbey.yaml")

    tutorial = (Path(__file__).parents[2] / "docs/first-dungeon.md").read_text(encoding="utf-8")
    typed = sim.loads(tutorial.partition("```yaml")[2].partition("```")[0])
    drawn = sim.load(folder / "abbey.yaml")
    assert list(drawn.spec.rooms) == list(typed.spec.rooms)
    chances = [sim.simulate(it).summary["outcomes"]["clean"] for it in (typed, drawn)]
    assert chances[1] == pytest.approx(chances[0], abs=0.03)


def test_from_a_picture_to_a_tuned_and_printed_dungeon(visit, board, folder):
    picture = Image.new("RGB", (900, 600), "ivory")
    for at in range(0, 900, 45):
        ImageDraw.Draw(picture).line([at, 0, at, 600], fill="grey")
        ImageDraw.Draw(picture).line([0, at, 900, at], fill="grey")
    picture.save(png := io.BytesIO(), "PNG")
    hands = visit(board.address)
    page = hands.page
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Open a map or a picture").click()
    chooser.value.set_files({"name": "mint.png", "mimeType": "image/png", "buffer": png.getvalue()})
    expect(page.get_by_text("To fit the grid")).to_be_visible()
    hands.drag((5.5, 5.5), (10, 10))  # it starts at 30 pixels to a square
    hands.drag((1, 4), (4, 8))
    hands.drag((12, 3), (18, 10))
    hands.tool("Place", "Goal")
    hands.click(17, 4)
    expect(page.locator("#headline")).to_contain_text("cannot be reached")
    hands.tool("Corridor")
    hands.drag((3, 6), (13, 6))
    hands.tool("Door", "Closed")
    hands.click(11.3, 6)
    hands.tool("Paint", "Dim")
    hands.click(13, 9)
    hands.tool("Guard")
    hands.click(13, 10)
    page.get_by_role("button", name="Give it a round").click()
    hands.click(18, 10)
    page.get_by_role("button", name="Done", exact=True).click()

    page.get_by_role("tab", name="Advice").click()
    page.get_by_role("radio", name="Target").check()
    target = 30 if int(hands.odds().strip("<>%")) > 45 else 60
    page.get_by_label("Unseen in").fill(str(target))
    page.get_by_role("button", name="Tune").click()
    page.get_by_role("button", name="Apply").first.click()
    expect(page.locator(".toast").get_by_role("button", name="Undo")).to_be_visible()
    hands.settle()
    assert abs(int(hands.odds().strip("%")) - target) <= 4

    page.get_by_role("tab", name="Replay").click()
    page.get_by_role("button", name="A minute on").click()
    expect(page.locator(".story")).to_contain_text("Minute 1 of")
    page.keyboard.press("Control+s")
    page.get_by_role("dialog").get_by_role("button", name="Save").click()
    expect(page.locator("#saved")).to_have_text("Saved in mint.yaml")
    assert hands.odds() == chance_of(folder / "mint.yaml")
    assert sim.load(folder / "mint.yaml").spec.picture.square == pytest.approx(45, abs=0.1)
    with page.expect_popup() as sheet:
        page.get_by_role("button", name="Table sheet").click()
    expect(sheet.value.get_by_role("button", name="Print the sheet")).to_be_visible()


def test_rooms_are_moved_resized_and_joined_by_stairs(visit, board, inn):
    hands = visit(inn.address)
    page = hands.page
    hands.odds()
    hands.click(16, 0)
    hands.drag((16, 0), (16, 4))
    hands.drag((18.5, 6.5), (20.5, 6.5))
    page.get_by_role("button", name="Level", exact=True).click()
    expect(page.get_by_role("radio", name="upper")).to_be_checked()
    hands.tool("Room")
    hands.drag((17, 4), (20, 7))
    hands.tool("Corridor")
    hands.click(19, 5)
    page.get_by_role("radio", name="ground").check()
    hands.click(19, 5)
    boxes = {it["name"]: it["box"] for it in board.ask(inn.path + "/floor")["areas"]}
    assert boxes["vault"] == {"x": 16, "y": 4, "width": 5, "height": 3}
    assert inn.look()["entries"]["ways"][0]["name"] == "room 1 to vault"
    hands.tool("Move")
    hands.odds()
    hands.click(9, 9)
    hands.press("Delete")
    hands.click(9, 17)
    hands.press("Delete")
    assert "pantry" not in str(inn.look()["entries"])


def test_a_map_dropped_on_the_page_shows_its_own_picture(visit, board):
    Image.new("RGB", (120, 80), "tan").save(png := io.BytesIO(), "PNG")
    corners = [{"x": x, "y": y} for x, y in [(0, 0), (6, 0), (6, 4), (0, 4), (0, 0)]]
    size = {"map_origin": corners[0], "map_size": corners[2], "pixels_per_grid": 20}
    image = base64.b64encode(png.getvalue()).decode()
    battle_map = {"format": 0.3, "resolution": size, "line_of_sight": [corners], "image": image}
    page = visit(board.address).page
    page.get_by_text("Try an example").wait_for()
    page.evaluate(DROP, ["den.dd2vtt", json.dumps(battle_map)])
    expect(page.locator(".picture image")).to_have_attribute("width", "6")


def test_a_mistake_is_told_beside_its_field_and_names_stay_text(visit, inn):
    inn.set("rooms", "hall", name=MARKUP)
    hands = visit(inn.address)
    page = hands.page
    hands.click(9, 0)
    hands.type("Vigilance", "keen")
    expect(page.locator("#field-vigilance-problem")).to_contain_text("'keen' is not")
    hands.type("Name", f"{MARKUP}!")
    expect(page.locator("#inspector h2")).to_contain_text(MARKUP)
    hands.odds()
    page.get_by_role("tab", name="Dungeon").click()
    expect(page.get_by_role("button", name=f"In {MARKUP}")).to_be_visible()
    assert page.locator("main img").count() == 0


def test_by_keyboard(visit, inn):
    hands = visit(inn.address)
    page = hands.page
    page.locator(".counter").first.wait_for()
    for _ in range(40):
        if page.evaluate("document.activeElement.ariaLabel") != "cook":
            page.keyboard.press("Tab")
    hands.press("ArrowDown")
    assert cook_is_at(inn) == (9, 1)
    hands.press("Enter", *["Shift+ArrowDown"] * 3, "Enter")
    assert cook_is_at(inn) == (9, 16)
    hands.press("r", "Shift+ArrowLeft", "Enter", "ArrowLeft", "ArrowDown", "Enter")
    assert len(inn.look()["entries"]["rooms"]) == 5
    hands.press("Control+z")
    assert len(inn.look()["entries"]["rooms"]) == 4


def test_by_touch_on_a_tablet(visit, inn):
    hands = visit(inn.address, viewport={"width": 820, "height": 1180}, has_touch=True)
    hands.odds()
    hands.touch([hands.at(9, 0)], [hands.at(9, 17)])
    assert cook_is_at(inn) == (9, 17)
    side = hands.at(1, 0)[0] - hands.at(0, 0)[0]
    hands.touch([(350, 400), (450, 400)], [(300, 400), (500, 400)])
    assert hands.at(1, 0)[0] - hands.at(0, 0)[0] == pytest.approx(2 * side, rel=0.05)
    assert hands.page.evaluate("document.documentElement.scrollWidth") == 820


def test_changes_elsewhere_and_a_lost_server_are_told(visit, board, inn, folder):
    hands = visit(inn.address)
    page = hands.page
    hands.odds()
    inn.set("settings", name="From another tab")
    expect(page.get_by_role("heading", level=1)).to_have_text("From another tab")
    (folder / "inn.yaml").write_bytes(INN.replace("The Inn", "From an editor").encode())
    page.get_by_role("button", name="Take the file's version").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("From an editor")
    board.stop()
    expect(page.get_by_text("The board has stopped.")).to_be_visible()


def test_a_replay_keeps_its_place_and_shows_with_a_tool_in_hand(visit, inn):
    hands = visit(inn.address)
    page = hands.page
    hands.tool("Place", "Lamp")
    page.get_by_role("tab", name="Replay").click()
    page.get_by_role("button", name="A minute on").click()
    expect(page.locator(".replay-key")).to_contain_text("suspicious")
    page.get_by_role("tab", name="Odds").click()
    expect(page.locator(".replay")).to_be_hidden()
    page.get_by_role("tab", name="Replay").click()
    expect(page.locator(".replay")).to_be_visible()
    hands.tool("Place")
    expect(page.locator(".story")).to_contain_text("Minute 1 of")
    expect(page.get_by_role("radio", name="Lamp")).to_be_checked()


def test_marking_a_guard_to_keep_withdraws_the_plans_made_before(visit, inn):
    hands = visit(inn.address)
    page = hands.page
    page.get_by_role("tab", name="Advice").click()
    page.get_by_role("button", name="Find changes").click()
    expect(page.get_by_role("button", name="Apply").first).to_be_visible()
    page.get_by_label("Keep as it is").select_option("cook")
    expect(page.get_by_role("button", name="Apply")).to_have_count(0)
    page.reload()
    page.get_by_role("tab", name="Advice").click()
    expect(page.get_by_role("button", name="Stop keeping cook")).to_be_visible()


def test_a_picture_with_no_grid_is_said_to_have_none_and_can_be_slid(visit, board, folder):
    Image.new("RGB", (600, 400), "ivory").save(folder / "sketch.png")
    tab = board.open("sketch.png")
    hands = visit(tab.address, with_odds=False)
    hands.page.get_by_role("radio", name="Slide").check()
    hands.drag((5, 5), (7, 4.5))
    box = board.ask(tab.path + "/floor")["levels"][0]["picture"]["box"]
    assert (box["x"], box["y"]) == pytest.approx((2, -0.5), abs=0.1)
    hands.page.get_by_role("radio", name="Fit").check()
    hands.drag((5, 5), (11, 11))
    expect(hands.page.locator(".toast")).to_contain_text("No grid lines were found")


def test_on_a_phone_no_control_or_plate_covers_a_token(visit, board):
    hands = visit(
        board.open("keep", source="example").address, viewport={"width": 390, "height": 760}
    )
    hands.odds()
    boxes = "all => all.map(it => it.getBoundingClientRect().toJSON()).filter(it => it.width)"
    tokens = hands.page.locator(".tokens .body").evaluate_all(boxes)
    covers = hands.page.locator(".floating, .shares rect").evaluate_all(boxes)
    assert len(tokens) > 5 and len(covers) > 4
    for token, cover in product(tokens, covers):
        is_apart = (token[a] <= cover[b] or cover[a] <= token[b] for a, b in SIDES)
        assert any(is_apart), (token, cover)


def test_a_two_storey_inn_is_drawn_with_a_yard_a_window_to_climb_and_a_stair(visit, board, folder):
    hands = visit(board.open(source="blank").address, with_odds=False)
    page = hands.page
    hands.drag((5.5, 3.5), (11.5, 8.5))  # from one crossing of the grid to another
    hands.drag((11.5, 3.5), (15.5, 8.5))  # starting on the first room's wall
    hands.tool("Door")
    hands.click(11.45, 5)
    hands.click(6, 8.45)  # a corner square
    hands.tool("Room", "Outdoors")
    hands.drag((15.5, 12.5), (3.5, 8.5))  # over the doorstep, and ending on the wall
    hands.tool("Stairs")
    hands.click(6, 4)
    expect(page.get_by_role("radio", name="upper")).to_be_checked()
    hands.tool("Door", "Window to climb")
    hands.click(11, 8.45)
    hands.tool("Place", "Goal")
    hands.click(10, 5)
    hands.press("Control+s")
    page.get_by_role("dialog").get_by_role("button", name="Save").click()
    expect(page.locator("#saved")).to_have_text("Saved in new-dungeon.yaml")

    scenario = sim.load(folder / "new-dungeon.yaml")
    plan = scenario.plan
    rooms = {
        it.name: len(own) for it, own in zip(plan.areas, plan.members, strict=True) if it.is_room
    }
    assert rooms == {"room 1": 30, "room 2": 20, "outside": 48, "room 3": 30}
    assert scenario.plan.area_at(scenario.sneakers[0].orders.start).outdoors
    assert scenario.changed("corridors.stairs 1=null")  # the window is a way to the goal too
    leaves = [
        (it["level"], *it["centre"].values())
        for it in board.ask(f"dungeons/{page.url.partition('=')[2]}/floor")["doors"]
    ]
    assert sorted(leaves) == [(0, 6.5, 9), (0, 12, 5.5), (1, 11.5, 9)]


def test_the_plan_is_told_and_so_is_an_edit_that_changes_it(visit, inn):
    hands = visit(inn.address)
    page, plan = hands.page, hands.page.locator("#plan")
    expect(plan).to_contain_text("vault")
    hands.click(18, 2)
    hands.type("Name", "cellar")
    hands.press("Escape", "Escape")
    expect(plan).to_contain_text("cellar")
    expect(page.locator(".change")).to_contain_text("since the last edit")
    hands.drag((17, 1), (9, 17))
    expect(page.locator(".change")).to_contain_text("with a new plan")
    expect(plan).to_contain_text("pantry")


def test_a_newcomers_habits_make_no_stray_stops_and_no_yard_upstairs(visit, board, folder):
    hands = visit(board.open(source="blank").address, with_odds=False)
    page = hands.page
    hands.tool("Room", "Outdoors")
    hands.drag((5.5, 3.5), (11.5, 8.5))
    hands.tool("Guard")
    hands.click(7, 5)
    page.get_by_role("button", name="Give it a round").click()
    done = page.get_by_role("button", name="Done", exact=True)
    hands.click(10, 5)
    hands.press("Control+z")
    hands.click(10, 5)  # the same square, but its stop is gone
    expect(done).to_be_visible()
    hands.press("Enter")
    expect(done).to_be_hidden()
    page.get_by_role("button", name="Add stops").click()
    page.mouse.dblclick(*hands.at(10, 7))
    expect(done).to_be_hidden()
    hands.tool("Room")
    expect(page.get_by_role("radio", name="Indoors")).to_be_checked()
    hands.drag((11.5, 3.5), (15.5, 8.5))

    exporter = page.get_by_role("button", name="Export")
    before = exporter.bounding_box()
    hands.press("Control+s")
    page.get_by_role("dialog").get_by_role("button", name="Save").click()
    expect(page.locator("#saved")).to_have_text("Saved in new-dungeon.yaml")
    assert exporter.bounding_box() == before
    spec = sim.load(folder / "new-dungeon.yaml").spec
    assert len(spec.sentries["guard 1"].patrol) == 3
    assert [bool(it.outdoors) for it in spec.rooms.values()] == [True, False]


def test_what_was_assumed_names_the_boards_fields_and_not_the_files_keys(visit, board):
    hands = visit(board.open(source="blank").address)
    hands.drag((5.5, 3.5), (11.5, 8.5))
    hands.tool("Place", "Lamp")
    hands.click(10, 7)
    hands.tool("Guard")
    hands.page.get_by_label("Kind", exact=True).fill("dog")
    hands.click(10, 5)
    hands.page.get_by_role("tab", name="Odds").click()
    hands.odds()
    assumed = hands.page.locator("details", has_text="What Footpad assumed")
    expect(assumed).to_contain_text("set Usual light to Dark")
    expect(assumed).to_contain_text("type none as its Creature")
    hands.click_token("dog 1")
    hands.type("Creature", "none")
    hands.page.get_by_role("tab", name="Odds").click()
    expect(assumed).to_contain_text("set Usual light to Dark")
    expect(assumed).not_to_contain_text("Creature")


def test_odds_that_collapse_are_explained_beside_them(visit, inn):
    hands = visit(inn.address)
    page, why = hands.page, hands.page.locator("#why")
    hands.odds()
    expect(why).to_be_empty()
    tabs = page.locator(".tabs").bounding_box()
    plates = page.locator(".shares .plate").evaluate_all("all => all.map(it => it.style.translate)")
    assert plates and all(0 < float(it.split()[1].removesuffix("px")) < 3 for it in plates)
    page.get_by_label("The game's rules").select_option(label="5e rules")
    expect(why).to_contain_text(re.compile("cook sees the party .*with nothing to hide behind"))
    assert page.locator(".tabs").bounding_box() == tabs
    why.get_by_role("button", name="Show me").click()
    expect(page.get_by_label("Passive Perception")).to_be_visible()
