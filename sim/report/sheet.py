"""The tables of the sheet that a game master runs from. Every number comes from the rules."""

from itertools import groupby
from typing import NamedTuple

from sim.drawing.markers import markers_of
from sim.drawing.view import MapView, square_text
from sim.phrases import counted
from sim.report.paper_maps import PaperMap, paper_maps
from sim.report.place_modifiers import Ground
from sim.report.study import Study
from sim.report.watches import Watch
from sim.rules.conditions import CARRIED_LIGHT_FEET
from sim.rules.contest import (
    HURRYING,
    TOP_RUNG,
    UNTRAINED,
    Alertness,
    attention_ladder,
    build_ladder,
)
from sim.rules.senses import unnoticed, unseen_distance
from sim.rules.sneak import (
    EXTRA_ACTION,
    FUMBLE,
    KEEPING_STILL,
    MASTERY,
    distance_modifier,
    sneak_result,
)
from sim.scenario.scenario import Scenario
from sim.scenario.vocabulary import word_for

MOST_SNEAKERS = 8
MOST_PLACES = 80
MOST_STOPS = 30
MOST_PATROLS = 60
DISTANCES = (0, 10, 20, 30, 40, 50, 60, 70, 80, 90, 100, 200)


class Round(NamedTuple):
    watch: Watch
    length: str
    stops: list[tuple[str, str]]  # the time, and the place
    left_out: int


class Places(NamedTuple):
    """Those with the same conditions, and so the same modifiers."""

    names: list[str]
    ground: Ground


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−") if number else "0"


def masters_maps(study: Study) -> tuple[list[PaperMap], list[tuple[str, str]]]:
    """A map of each level, and the square of each place that has no room for its name there."""
    plan, markers, tracks = (
        study.scenario.plan,
        markers_of(study.scenario),
        study.heat_map.view.tracks,
    )
    levels = range(len(plan.levels))
    views = (MapView(plan, markers, tracks, level=level) for level in levels)
    named = _named_in_tables(study)
    maps = paper_maps(views, [it for it in named if not plan.areas[it].unnamed])
    written = {label.id for it in maps for tile in it.tiles for label in tile.labels}
    unwritten = [plan.areas[it] for it in named if f"area:{plan.areas[it].name}" not in written]
    return maps, [(area.name, square_text(plan, area.middle)) for area in unwritten]


def _named_in_tables(study: Study) -> list[int]:
    scenario = study.scenario
    names = {name for row in places(study)[0] for name in row.names}
    names |= {name for it in rounds(study) for _, name in it.stops}
    squares = [stop for sentry in scenario.sentries for stop in sentry.stops]
    squares += [marker.square for marker in markers_of(scenario)]
    names |= set(map(scenario.area_name, squares))
    return [number for number, area in enumerate(scenario.plan.areas) if area.name in names]


def clock(minutes: float) -> str:
    return "{}:{:02}".format(*divmod(round(60 * minutes), 60))


def rounds(study: Study) -> list[Round]:
    """A long round is told by its rooms alone."""
    plan = study.scenario.plan
    rooms = {area.name for area in plan.areas if area.is_room}
    watches = {watch.sheet.group: watch for watch in study.watches}
    found = []
    for name, visits in list(study.tables["patrols"].groupby("patrol", sort=False))[:MOST_PATROLS]:
        watch, lap, first = watches[name], visits["leaves"].iloc[-1], visits["area"].iloc[0]
        if len(visits) > MOST_STOPS // 3:
            visits = visits[visits["area"].isin(rooms | {first})]
        shown = visits[:MOST_STOPS]
        stops = list(zip(map(clock, shown["arrives"]), shown["area"], strict=True))
        length = study.scenario.units.length(len(watch.loop) * plan.square_feet)
        length += f", round again every {clock(lap)}"
        found.append(Round(watch, length, stops, len(visits) - len(shown)))
    return found


def places(study: Study) -> tuple[list[Places], str]:
    """A row for each place. On a large map, places that are alike share one. Also a footnote."""
    areas, grounds = study.scenario.plan.areas, study.modifiers.grounds
    if sum(map(len, grounds)) <= MOST_PLACES // 3:
        rows = zip(areas, grounds, strict=True)
        return [Places([area.name], ground) for area, own in rows for ground in own], ""
    alike: dict[Ground, list[int]] = {}
    for area in study.busiest_areas:
        for ground in grounds[area]:
            alike.setdefault(ground, []).append(area)
    if len(alike) == 1:
        return [Places(["everywhere"], *alike)], ""
    merged = [Places(_names(study.scenario, own), ground) for ground, own in alike.items()]
    left_out = len(merged[MOST_PLACES:])
    note = f"{counted(left_out, 'rarer kind')} of place did not fit." if left_out else ""
    return merged[:MOST_PLACES], note


def _names(scenario: Scenario, numbers: list[int]) -> list[str]:
    """Rooms by name, and corridors too where they are few. The busiest come first in `numbers`."""
    areas = scenario.plan.areas
    rooms = [number for number in numbers if areas[number].is_room]
    corridors = [number for number in numbers if not areas[number].is_room]
    names = [areas[number].name for number in sorted(rooms[:MOST_PLACES])]
    if more := len(rooms) - len(names):
        names.append(counted(more, "more room"))
    if len(corridors) > MOST_STOPS:
        return [*names, counted(len(corridors), "corridor")]
    return names + [areas[number].name for number in sorted(corridors)]


def distance_rows(scenario: Scenario) -> dict[str, list[str]]:
    rows = {scenario.units.title(): [scenario.units.number(feet) for feet in DISTANCES]}
    if scenario.rules.sneak_table:
        rows["Sneak"] = [signed(distance_modifier(feet)) for feet in DISTANCES]
    if scenario.rules.contest:
        ladders = (unseen_distance(feet, scenario.rules.distance_ladder) for feet in DISTANCES)
        rows["Ladder, if only heard"] = [signed(ladder) for ladder in ladders]
    return rows


def reminders(scenario: Scenario) -> list[tuple[str, str]]:
    """What else is added at the table."""
    rules, length, notes = scenario.rules, scenario.units.length, []
    if rules.sneak_table:
        actions = f"keeping still {signed(KEEPING_STILL)}, a second action {signed(EXTRA_ACTION)}"
        notes.append(("Sneak", f"2d6 and the running bonus; {actions}."))
        notes.append(("Sneak results", f"{_sneak_results()}."))
    if rules.contest:
        states = ", ".join(f"{word_for(it)} {signed(attention_ladder(it))}" for it in Alertness)
        ladder = f"The sentry: {states}. Two actions {signed(HURRYING)}."
        if rules.sneak_table:
            each = build_ladder(unnoticed(), Alertness.NORMAL, False, False, 1).sneak_result
            ladder += f" Add {each} times this minute's Sneak result."
        limits = f"At most {TOP_RUNG} either way; below 0, the untrained take {signed(UNTRAINED)}."
        contest = "Mind + ladder − d100 against Vigilance − d100, with each sentry within"
        notes.append(("Ladder", f"{ladder} {limits}"))
        notes.append(
            ("Contest", f"{contest} {length(rules.notice_range)}. The sneaker wins a tie.")
        )
    light = f"Within {length(CARRIED_LIGHT_FEET)} of a carried light, it is bright."
    notes.append(("Light", f"{light} To darkvision, dark and dim are normal."))
    notes.append(("Doors", f"Each shut door adds {length(rules.door_muffling)} to the distance."))
    return notes


def _sneak_results() -> str:
    parts = []
    for result, same in groupby(range(FUMBLE, MASTERY + 1), key=sneak_result):
        low, *rest = same
        totals = f"{low}–{rest[-1]}" if rest else f"{low} or {'less' if low == FUMBLE else 'more'}"
        parts.append(f"{totals} gives {signed(result)}")
    return ", ".join(parts)
