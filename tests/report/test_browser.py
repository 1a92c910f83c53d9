"""The page, in a real browser."""

import re
from functools import reduce

import pytest

import sim
from sim.phrases import headline, percent
from sim.text.recording import record
from sim.text.replay import Narrator
from sim.text.sections import Row, Section

PHONE = {"width": 360, "height": 700}


def texts(page, selector):
    return page.locator(selector).all_inner_texts()


def check_figures(page, summary):
    """Returns the keys of those that were on the page."""
    keys = set()
    for cell in page.locator("[data-figure]").all():
        keys.add(key := cell.get_attribute("data-figure"))
        value = reduce(dict.get, key.split("."), summary)
        assert cell.inner_text() == (f"{value:g}" if key == "minutes.median" else percent(value))
    return keys


def test_the_figures_are_those_of_the_summary(visit, mill_folder, mill_summary):
    page = visit(mill_folder)
    assert page.inner_text("#answer") == headline(mill_summary)
    expected = {f"{kind}.{it}" for kind in ("outcomes", "surprised") for it in mill_summary[kind]}
    expected |= {"found", "found_going_in", "found_going_out", "goals_done", "minutes.median"}
    assert check_figures(page, mill_summary) == expected
    for name, (low, high) in mill_summary["intervals"].items():
        shown = page.inner_text(f"[data-interval$='{name}']")
        assert shown == f"{100 * low:.1f} to {100 * high:.1f}"
    for key in ("found_in", "found_by", "found_because"):
        ranked = dict(zip(texts(page, f"#{key} .name"), texts(page, f"#{key} .share"), strict=True))
        blamed = [(name, share) for name, share in ranked.items() if share != "0.0%"]
        assert blamed == [(name, percent(it)) for name, it in mill_summary[key].items()][:8]


def test_backstab_results_are_shown_when_there_are_any(visit, play, save):
    results = play("goal={take_out: warden}")
    assert "backstab.melee" in check_figures(visit(save(results)), results.summary)


def test_each_layer_paints_the_map_differently(visit, mill_folder):
    page = visit(mill_folder)
    pictures = set()
    for choice in page.locator("#map label").all():
        choice.click()
        shown = page.locator("#map [data-layer]:visible").all()
        key = choice.locator("input").get_attribute("value")
        assert {part.get_attribute("data-layer") for part in shown} == {key}
        pictures.add(page.locator("#map .scroller").screenshot())
    assert len(pictures) == 5


def test_pointing_at_a_room_gives_its_figures_and_modifiers(visit, mill_folder, mill_summary):
    page = visit(mill_folder)
    page.hover("[aria-label=loft]")
    assert page.inner_text("#place h3") == "loft"
    page.hover("[aria-label=hall]")
    told = page.inner_text("#place")
    assert f"{percent(mill_summary['found_in']['hall'])} of runs" in told
    assert "Wren: Sneak +9 (Dex +2, level +9, conditions −2); ladder −30, so contests at 50" in told


def test_the_keyboard_works_the_map(visit, mill_folder, mill):
    page = visit(mill_folder)
    page.focus("input[name=layer]:checked")
    page.keyboard.press("ArrowRight")
    assert "one visit" in page.inner_text(".caption:visible")
    page.keyboard.press("Tab")
    seen = []
    for key in ["PageDown"] * len(mill.areas):
        page.keyboard.press(key)
        seen.append(page.inner_text("#place h3"))
    assert sorted(seen) == sorted(mill.areas["area"])
    by_arrows = set()
    for key in ("ArrowLeft", "ArrowUp", "ArrowRight", "ArrowDown"):
        page.keyboard.press(key)
        by_arrows.add(page.inner_text("#place h3"))
    assert len(by_arrows) > 1
    page.keyboard.press("Tab")  # just once, to leave the map
    width = page.locator("#map .scroller svg").bounding_box()["width"]
    page.keyboard.press("Enter")
    assert page.locator("#map .scroller svg").bounding_box()["width"] > 1.1 * width


def test_a_replay_steps_through_the_recorded_story(visit, mill_folder, mill):
    page = visit(mill_folder)
    page.click("#replays label:has-text('A disaster')")
    run = int(page.inner_text("#replay-command code").split()[-3])
    model, frames = record(mill.scenario, mill.seed, run)
    places = set()
    for frame in frames[1:]:
        page.click("#step")
        assert page.inner_text("#clock") == f"Minute {frame.minute} of {model.minute}"
        told = texts(page, "#story p:not(.ending)")
        assert sorted(told) == sorted(line.text for line in Narrator(model).lines(frame))
        for number, figure in enumerate([*frame.sneakers, *frame.sentries]):
            assert page.get_attribute(f"[data-number='{number}']", "data-state") == figure.state
        places.add(page.get_attribute("[data-number='0']", "style"))
    assert len(places) > 1
    assert f"Outcome: {mill.runs['outcome'][run]}" in page.inner_text("#story .ending")
    page.click("#back")
    assert page.input_value("#minute") == str(model.minute - 1)
    page.press("#minute", "Home")
    assert page.inner_text("#story h3") == "The start"


def test_a_replay_plays_pauses_and_stops_at_its_end(visit, mill_folder):
    page = visit(mill_folder, reduced_motion="no-preference")
    page.clock.install(time=0)
    page.clock.pause_at(60)
    page.click("#play")
    page.clock.run_for(1600)
    page.click("text=Pause")
    page.clock.run_for(5000)
    assert page.input_value("#minute") == "2"
    page.click("#play")
    page.clock.run_for(60_000)
    assert page.input_value("#minute") == page.get_attribute("#minute", "max")
    assert page.inner_text("#play") == "Play"


def test_on_a_phone_nothing_overflows_and_the_replay_follows_the_party(visit, mill_folder):
    page = visit(mill_folder, viewport=PHONE)
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
    assert page.locator("#replays .zoomed").count()
    for _ in range(3):
        page.click("#step")
        box = page.locator("#replays .scroller").bounding_box()
        token = page.locator("#replays .sneaker").first.bounding_box()
        assert 0 < token["x"] - box["x"] < box["width"]
        assert 0 < token["y"] - box["y"] < box["height"]


def test_the_sheet_prints_alone_with_its_map(visit, mill_folder):
    page = visit(mill_folder)
    page.evaluate("() => { window.print = () => {}; }")
    page.click("#print-sheet")
    page.emulate_media(media="print")
    assert [it.get_attribute("id") for it in page.locator("section:visible").all()] == ["sheet"]
    assert page.is_visible("#sheet-map > svg")
    assert texts(page, "#timetable li")[0] == "0:00 loft"
    row = page.locator("#modifiers tr", has_text="bright, noisy")
    assert texts(row, "td.roll") == ["0", "−40", "+9", "−30"]


def test_a_small_dungeon_takes_one_sheet_and_comes_last_in_the_whole(visit, mill_folder):
    page = visit(mill_folder)
    page.evaluate("() => { window.print = () => {}; }")
    for paper in ("A4", "Letter"):
        page.click("#print-sheet")
        assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == 1
    page.emulate_media(media="print")
    basis, sheet = (page.locator(it).bounding_box()["y"] for it in ("#basis", "#sheet"))
    assert basis < sheet


def test_without_scripts_the_page_still_reads(visit, mill_folder):
    page = visit(mill_folder, java_script_enabled=False)
    shown = [it.get_attribute("id") for it in page.locator("section:visible").all()]
    assert shown == ["odds", "map", "blame", "sheet", "basis"]
    assert not page.locator("button:visible").count()


@pytest.mark.parametrize("name", ["</script><b id=x>", "[bold]<!--{{1}}", '=1+1&amp;"Zoë'])
def test_names_stay_text(visit, play, save, mill_text, name):
    text = mill_text
    for old in ("The Mill", "hall", "Wren", "warden"):
        text = text.replace(old, f"'{name} {old}'")
    section = Section(name, [name], [name], rows=[Row([name], f"--set {name}"), Row(["plain"])])
    page = visit(save(play(text=text), sections=[section]))
    assert page.inner_text("h1") == f"{name} The Mill"
    assert f"{name} hall" in texts(page, "#modifiers th")
    assert f"{name} warden" in texts(page, ".roster strong")
    assert texts(page, "#more-1 :is(h2, p, th)") == [name] * 3
    assert page.inner_text("#more-1 code").endswith(f" --set {name}")
    page.click("#step")
    assert f"{name} Wren" in page.inner_text("#story")
    assert not page.locator("#x").count()


@pytest.mark.parametrize(
    "overrides",
    [("sentries=null",), ("rules=2d6",), ("rules=d100",), ("rules=surprise", "exit=null")],
)
def test_a_single_run_of_any_kind_makes_a_sensible_page(visit, play, save, overrides):
    results = play(*overrides, runs=1)
    page = visit(save(results))
    assert check_figures(page, results.summary)
    assert texts(page, "#replays label") == ["A typical run"]
    assert not {"nan", "nan%", "undefined", "None"} & set(page.inner_text("body").split())


@pytest.mark.parametrize(
    "name", ["watabou/v125_swamp_shrine.json", "donjon/medium_5e.json", "uvtt/da_building.dd2vtt"]
)
def test_imported_maps_make_small_working_pages(visit, shared, save, name):
    results = sim.simulate(sim.load(shared / "maps" / name), 5, engine="mesa")
    folder = save(results)
    page = visit(folder)
    assert page.locator("#map .areas path").count() == len(results.areas)
    assert texts(page, "#assumed li") == results.summary["assumed"]
    assert str(shared) not in page.content()
    assert (folder / "report.html").stat().st_size < 2_000_000
