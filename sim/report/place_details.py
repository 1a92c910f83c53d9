"""What the map says of the place that is pointed at."""

from collections import defaultdict
from typing import Any

from sim import phrases
from sim.report import sheet
from sim.report.layers import FEWEST_VISITS
from sim.report.place_modifiers import Ground
from sim.report.study import Study
from sim.text.dice_text import modifiers_text

MOST_PRESENT = 12


def area_details(study: Study) -> dict[str, Any]:
    """Places that are alike share an entry in `grounds`."""
    results, scenario = study.results, study.scenario
    causes = {culprit.number: culprit.cause for culprit in study.blame.areas}
    present = defaultdict(list)
    for watch in study.watches:
        for area in set(scenario.steps.area[watch.loop].tolist()):
            present[area].append(f"{watch.sheet.group}{' (passing)' * watch.patrols}")
    for hazard in scenario.hazards:
        present[scenario.steps.area[hazard.square]].append(f"{hazard.name} (hazard)")
    grounds: dict[Ground, int] = {}
    areas = []
    for number, row in enumerate(results.areas.itertuples()):
        visits = results.batch.tallies.area_visits[number]
        unknown = "too few visits" if visits else "never visited"
        own = study.modifiers.grounds[number]
        areas.append(
            {
                "name": row.area,
                "found": phrases.percent(row.first_found),
                "risk": phrases.percent(row.risk_per_visit) if visits >= FEWEST_VISITS else unknown,
                "visits": f"{row.visits_per_run:.2f}",
                "cause": causes[number],
                "present": ", ".join(present[number][:MOST_PRESENT]),
                "grounds": [grounds.setdefault(ground, len(grounds)) for ground in own],
            }
        )
    return {"areas": areas, "grounds": [_ground_details(study, ground) for ground in grounds]}


def _ground_details(study: Study, ground: Ground) -> dict[str, Any]:
    rules, lines = study.scenario.rules, []
    for sneaker in study.scenario.sneakers[: sheet.MOST_SNEAKERS]:
        sneak, ladder, score = study.modifiers.standing(sneaker, ground)
        why = modifiers_text(sneak).replace("-", "−")
        parts = [f"Sneak {sheet.signed(sum(sneak))}{f' ({why})' * bool(why)}"] * rules.sneak_table
        parts += [f"ladder {sheet.signed(sum(ladder))}, so contests at {score}"] * rules.contest
        if parts:
            lines.append((sneaker.name, "; ".join(parts)))
    return {"words": ground.words, "sneakers": lines}
