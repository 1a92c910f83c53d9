"""The page on paper, as a real browser prints it."""

import re

from tests.report.pages import start_printing, texts, type_sizes

POINTS = 72 / 96  # in a pixel
A4_INSIDE_MARGINS = {"width": 703, "height": 1000}


def pages(page, paper):
    return len(re.findall(rb"/Type /Page\b", page.pdf(format=paper)))


def sections_shown(page):
    return [it.get_attribute("id") for it in page.locator("section:visible").all()]


def test_the_sheet_prints_alone_with_its_map_and_comes_last_in_the_whole(visit, mill_folder):
    page = visit(mill_folder)
    start_printing(page, "sheet")
    assert sections_shown(page) == ["sheet"]
    assert "A square is 10 ft" in page.inner_text("#sheet-map")
    assert texts(page, "#timetable li")[0] == "0:00 loft"
    page.evaluate("dispatchEvent(new Event('afterprint'))")
    assert "players" not in sections_shown(page)
    basis, sheet = (page.locator(it).bounding_box()["y"] for it in ("#basis", "#sheet"))
    assert basis < sheet


def test_a_small_dungeon_takes_both_sides_of_one_sheet(visit, play, save):
    folder = save(play("corridors.3.length=30"))
    for paper in ("A4", "Letter"):
        page = visit(folder)
        start_printing(page, "sheet")
        assert pages(page, paper) == 2


def test_the_players_map_prints_alone_and_names_nobody(visit, mill_folder):
    page = visit(mill_folder)
    start_printing(page, "players")
    assert sections_shown(page) == ["players"]
    assert not re.search("warden|vault", page.text_content("#players"))
    assert not re.search("sentry:|goal:|round:", page.inner_html("#players"))


def test_on_real_maps_nothing_is_under_7_points_and_every_place_can_be_found(visit, real_map):
    results, folder = real_map
    page = visit(folder, viewport=A4_INSIDE_MARGINS)
    page.emulate_media(media="print")
    # Anything wider than the paper would make the browser shrink the whole page.
    assert page.evaluate("document.documentElement.scrollWidth") == A4_INSIDE_MARGINS["width"]
    assert min(POINTS * pixels for _, pixels in type_sizes(page, "body")) >= 7
    tables = " ".join(texts(page, "#sheet :is(.roster, #timetable, #modifiers)"))
    named = {it for it in results.areas["area"] if re.search(rf"\b{re.escape(it)}\b", tables)}
    labels = page.locator("#sheet-map [data-for^='area:']").all()
    on_map = {it.get_attribute("data-for").removeprefix("area:") for it in labels}
    indexed = {it.rsplit(" ", 1)[0] for it in texts(page, "#gazetteer span")}
    assert len(named) > 5
    assert named <= on_map | indexed
