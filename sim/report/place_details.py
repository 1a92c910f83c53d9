"""What the map says of the place that is pointed at."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from sim.drawing.view import centre, square_text
from sim.phrases import percent
from sim.report import sheet
from sim.report.layers import FEWEST_VISITS
from sim.report.place_modifiers import Ground
from sim.report.study import Study
from sim.text.dice_text import modifiers_text

MOST_PRESENT = 12


def area_details(study: Study) -> dict[str, Any]:
    """Places that are alike share an entry in `grounds`."""
    grounds: dict[Ground, int] = {}
    areas = []
    heat_map = study.heat_map
    for number, facts in enumerate(_facts(study)):
        area, own = study.scenario.plan.areas[number], study.modifiers.grounds[number]
        areas.append(
            {
                "name": area.name,
                "middle": centre(heat_map.view.cells[area.middle]),
                "facts": [fact for fact in facts.items() if fact[1]],
                "figures": {
                    it.key: it.figures[number] for it in heat_map.layers if number in it.figures
                },
                "grounds": [grounds.setdefault(ground, len(grounds)) for ground in own],
            }
        )
    return {
        "areas": areas,
        "worst_area": study.blame.areas[0].number,
        "grounds": [_ground_details(study, ground) for ground in grounds],
    }


def _facts(study: Study) -> Iterator[dict[str, str]]:
    results, scenario = study.results, study.scenario
    causes = {culprit.number: culprit.cause for culprit in study.blame.areas}
    present = defaultdict(list)
    for watch in study.watches:
        name = f"{watch.sheet.group} (passing)" if watch.patrols else watch.sheet.group
        for area in set(scenario.steps.area[watch.loop].tolist()):
            present[area].append(name)
    for hazard in scenario.hazards:
        present[scenario.steps.area[hazard.square]].append(f"{hazard.name} (hazard)")
    for number, row in enumerate(results.areas.itertuples()):
        visits = results.batch.tallies.area_visits[number]
        unknown = "too few visits" if visits else "never visited"
        yield {
            "Square": square_text(scenario.plan, scenario.plan.areas[number].middle),
            "First found here": f"{percent(row.first_found)} of runs",
            "Risk per visit": percent(row.risk_per_visit) if visits >= FEWEST_VISITS else unknown,
            "Visits in a run": f"{row.visits_per_run:.2f}",
            "Most at fault": causes[number],
            "On guard": ", ".join(present[number][:MOST_PRESENT]),
        }


def _ground_details(study: Study, ground: Ground) -> dict[str, Any]:
    rules, lines = study.scenario.rules, []
    for sneaker in study.scenario.sneakers[: sheet.MOST_SNEAKERS]:
        sneak, ladder, score = study.modifiers.standing(sneaker, ground)
        parts = []
        if rules.sneak_table:
            total, why = (
                f"Sneak {sheet.signed(sum(sneak))}",
                modifiers_text(sneak).replace("-", "−"),
            )
            parts.append(f"{total} ({why})" if why else total)
        if rules.contest:
            parts.append(f"ladder {sheet.signed(sum(ladder))}, so contests at {score}")
        if parts:
            lines.append((sneaker.name, "; ".join(parts)))
    return {"words": ground.words, "sneakers": lines}
