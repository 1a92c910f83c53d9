"""The board's figures are the command line's."""

import random
import threading

import pytest
from PIL import Image, ImageDraw

import sim
from sim.board.grid_finder import true_grid
from sim.board.jobs import live_odds
from sim.board.jobs.low_odds import why_runs_fail

COOK = ("sentries", "cook")


def chance_of(file, *changes):
    return sim.simulate(sim.load(file, changes)).summary["outcomes"]["clean"]


def final_chance(tab):
    return [it["figures"] for it in tab.job("odds") if "figures" in it][-1]["chance"]


def test_the_odds_close_in_on_those_of_the_saved_file(inn, folder):
    inn.set(*COOK, vigilance="25%")
    figures = [it["figures"] for it in inn.job("odds") if "figures" in it]
    inn.send("save")
    assert [it["final"] for it in figures] == [False] * (len(figures) - 1) + [True]
    assert 0 < figures[-1]["chance"] == chance_of(folder / "inn.yaml") < 1


def test_an_edit_cancels_the_batch_before_it(board, inn, monkeypatch):
    other, begun, edited = board.open("inn.yaml"), threading.Event(), threading.Event()
    figures_of, stages = live_odds._figures, []

    def slow_figures(results, plan):
        stages.append(len(results))
        begun.set()
        edited.wait()
        return figures_of(results, plan)

    def edit():
        begun.wait()
        other.set(*COOK, vigilance="90%")
        edited.set()

    monkeypatch.setattr(live_odds, "_figures", slow_figures)
    threading.Thread(target=edit, daemon=True).start()
    assert inn.job("odds") == [] and len(stages) == 1
    assert inn.job("odds") == [] and len(stages) == 1  # it still asks about the old dungeon


def test_each_room_gets_the_odds_with_the_guard_in_it(board, inn, folder):
    areas = board.ask(inn.path + "/floor")["areas"]
    now = final_chance(inn)
    latest = {areas[it["area"]]["name"]: it["chance"] for it in inn.job("what-if", path=COOK)}
    rooms = ("yard", "hall", "vault", "pantry")
    true = {room: chance_of(folder / "inn.yaml", f"sentries.cook.at={room}") for room in rooms}
    assert latest == pytest.approx(true, abs=0.03) and true["pantry"] > now
    unmoved = inn.job("what-if", path=COOK, at={"level": 0, "x": 9, "y": 0})
    assert {it["chance"] for it in unmoved} == {now}


def test_a_plan_keeps_what_is_kept_and_gives_what_it_promised(inn):
    inn.send("keep", name="hall", kept=True)
    (group,) = inn.job("tune", target=0.8)[-1]["answer"]["groups"]
    plan = group["rows"][0]
    assert not any(path[:2] == ["rooms", "hall"] for _, path, _ in plan["gesture"]["edits"])
    inn.send("edit", revision=inn.state["revision"], gesture=plan["gesture"])
    assert final_chance(inn) == pytest.approx(plan["chance"], abs=0.015)


def test_a_guard_sees_only_what_it_faces_and_hears_behind_it(inn):
    inn.set(*COOK, at="hall", facing="east")
    senses = inn.job("senses", path=COOK)[0]["senses"]
    sees, hears = (
        {(x + along, y) for x, y, length in senses[it] for along in range(length)}
        for it in ("sees", "hears")
    )
    assert (11, 1) in sees and (7, 1) in hears - sees


def test_a_route_is_a_walk_from_the_start_to_the_goal(inn):
    walk = inn.job("routes")[-1]["answer"]["groups"][0]["rows"][0]["walk"]
    assert [(it["x"], it["y"]) for it in (walk[0], walk[-1])] == [(1, 1), (17, 1)]


@pytest.mark.parametrize("side", [23.7, 41.3, 70])
def test_a_grid_is_found_from_a_rough_box(side):
    picture = Image.new("L", (1200, 800), 230)
    for line in range(60):
        ImageDraw.Draw(picture).line([11 + line * side, 0, 11 + line * side, 800], fill=170)
        ImageDraw.Draw(picture).line([0, 5 + line * side, 1200, 5 + line * side], fill=170)
    found, corner = true_grid(picture, side * 1.04)
    assert found == pytest.approx(side, abs=0.05) and corner == pytest.approx((11, 5), abs=1.5)


def test_a_picture_with_no_grid_is_not_taken_for_one_that_has_one():
    noise = Image.frombytes("L", (600, 400), random.Random(1).randbytes(600 * 400))
    assert true_grid(noise, 40) is None


def test_the_report_gives_commands_only_while_they_are_true(board, inn):
    def report(tab):
        return board.request(tab.path + "/report")[2].decode()

    inn.set(*COOK, vigilance="25%")
    assert "Save the dungeon first" in (page := report(inn)) and "<code>footpad" not in page
    inn.send("save", how="as", name="tavern")
    assert "<code>footpad run tavern.yaml --runs 10000" in report(inn)


def test_the_large_figure_follows_the_aim(inn, folder):
    inn.set("settings", aim="done")
    figures = [it["figures"] for it in inn.job("odds") if "figures" in it][-1]
    true = sim.simulate(sim.load(folder / "inn.yaml")).summary["chances"]
    shown = {it["key"]: it["share"] for it in figures["others"]} | {"done": figures["chance"]}
    assert shown == true and true["done"] > true["unseen"]
    unmoved = inn.job("what-if", path=COOK, at={"level": 0, "x": 9, "y": 0})
    assert {it["chance"] for it in unmoved} == {true["done"]}


def test_the_alarm_and_the_plan_are_on_the_map(board, inn, folder):
    areas = [it["name"] for it in board.ask(inn.path + "/floor")["areas"]]
    figures = [it["figures"] for it in inn.job("odds") if "figures" in it][-1]
    true = sim.simulate(sim.load(folder / "inn.yaml")).summary["alarm"]
    shares = {areas[it["area"]]: it["share"] for it in figures["alarm"]["areas"]}
    assert sum(shares.values()) == pytest.approx(true) and true > 0 and "pantry" not in shares
    assert [(it["name"], it["share"]) for it in figures["alarmRaisers"]] == [("cook", true)]
    walk = [(it["x"], it["y"]) for leg in figures["plan"]["walks"] for it in leg]
    assert (walk[0], walk[-1]) == ((1, 1), (17, 1))


def test_a_room_is_said_to_be_on_every_way_only_if_it_is(inn):
    def said():
        return " ".join(inn.job("routes")[-1]["answer"]["after"])

    assert "Every way goes through hall" in said()
    corners = [{"level": 0, "x": x, "y": y} for x, y in ((1, 0), (1, -2), (17, -2), (17, 0))]
    tunnel = inn.do("corridor", corners=corners)["made"]
    inn.set(*tunnel, door="secret")
    assert "Every way with no secret door goes through hall" in (words := said())
    assert "Every way goes through hall" not in words


YARD = """\
rules: 5e
rooms: {yard: {size: 60x60, at: "0,0"}, shed: {size: 20x20, at: "6,0"}}
corridors: [{from: yard, to: shed, door: closed}]
start: yard 1,1
goal: shed
sentries: {groom: "yard 1,6"}
"""


@pytest.mark.parametrize(
    ("changes", "fault", "remedy", "mend"),
    [
        ([], "groom sees the party as soon as it starts, in normal light", "darker", "light=dark"),
        (
            ["light=dark", "sentries.groom={at: 'yard 1,3', light: torch}"],
            "by the torch that groom carries",
            "take that light away",
            "sentries.groom.light=no",
        ),
        (
            ["light=dim", "sentries.groom.darkvision=90"],
            "with darkvision",
            "paint some cover",
            "rooms.yard.terrain=deep cover",
        ),
        (
            ["sentries=null", "goal={steal: shed, minutes: 9}", "minutes=5"],
            "not done in the 5 minutes allowed",
            "Allow more",
            "minutes=50",
        ),
    ],
)
def test_low_odds_have_a_reason_whose_remedy_works(changes, fault, remedy, mend):
    low, mended = (sim.simulate(sim.loads(YARD, it), 200) for it in (changes, [*changes, mend]))
    words = why_runs_fail(low).words
    assert fault in words and remedy in words and ("darker" in words) == (remedy == "darker")
    assert low.summary["chances"]["unseen"] < 0.1 < mended.summary["chances"]["unseen"]
