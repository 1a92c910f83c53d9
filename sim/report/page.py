"""Fills the page's templates. They hold the layout, and escape everything put into them."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

import jinja2

from sim import phrases
from sim.batch.statistics import wilson
from sim.drawing import shapes, svg
from sim.drawing.floor import strips
from sim.report import sheet
from sim.report.findings import findings
from sim.report.layers import FEWEST_VISITS
from sim.report.place_details import area_details
from sim.report.replays import record_replays
from sim.report.shown_commands import command, file_name
from sim.report.study import Study
from sim.report.timeline import timeline
from sim.rules.tasks import Task
from sim.scenario.bundled import bundled_scenarios
from sim.text import roster
from sim.text.sections import Section


def render_page(study: Study, sections: Sequence[Section] = ()) -> str:
    results, scenario = study.results, study.scenario
    replays = record_replays(results, study.drawing.chart)
    goals = (goal for sneaker in scenario.sneakers for goal in sneaker.orders.goals)
    typed = scenario.source.name
    options = f"--runs {len(results)} --seed {results.seed}"
    return (
        _templates()
        .get_template("report.html")
        .render(
            study=study,
            scenario=scenario,
            summary=results.summary,
            drawing=study.drawing,
            findings=findings(results, study.blame, study.watches),
            bars=timeline(study.tables["timing"]),
            has_way_out=any(goal.task == Task.GET_OUT for goal in goals),
            replays=replays,
            sections=sections,
            data={"replays": replays, **area_details(study)},
            command=command("run", scenario, options),
            run_command=command("run", scenario),
            own_file="" if typed in bundled_scenarios() else file_name(typed),
        )
    )


@cache
def _templates() -> jinja2.Environment:
    here = Path(__file__).parent
    templates = jinja2.Environment(
        loader=jinja2.FileSystemLoader(here / "templates"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    templates.globals |= {
        "phrases": phrases,
        "roster": roster,
        "shapes": shapes,
        "sheet": sheet,
        "FEWEST_VISITS": FEWEST_VISITS,
        "interval": lambda share, runs: wilson(round(share * runs), runs),
        "static": lambda name: (here / "static" / name).read_text(encoding="utf-8"),
    }
    templates.filters |= {
        "percent": phrases.percent,
        "counted": phrases.counted,
        "signed": sheet.signed,
        "number": svg.number,
        "strips": strips,
        "strips_path": lambda strips: "".join(f"M{x} {y}h{n}v1h-{n}z" for x, y, n in strips),
        "drawn": svg.drawn,
    }
    return templates
