"""`footpad run` plays a batch of each scenario, and saves its results and report."""

from contextlib import closing
from typing import Annotated

import typer

from sim.chances import CHANCES
from sim.cli import options, terminal
from sim.cli.answers import show_sections
from sim.cli.run_job import RunJob
from sim.cli.summaries import Summary, show_summaries, show_summary
from sim.errors import FootpadError, ScenarioError
from sim.phrases import percent
from sim.scenario.folders import scenario_names


def run(
    scenarios: options.ScenarioNames,
    overrides: options.Overrides = None,
    runs: options.Runs = None,
    precision: Annotated[
        float | None,
        typer.Option(
            metavar="0.5%",
            parser=options.share,
            help="Keep playing until each chance is known to within this much.",
        ),
    ] = None,
    expect: Annotated[
        options.ShareRange | None,
        typer.Option(
            metavar="40..60%",
            parser=options.share_range,
            help="Exit with status 1 if the chance of any scenario's aim is outside this range.",
        ),
    ] = None,
    seed: options.Seed = 1,
    advise: Annotated[
        bool, typer.Option("--advise", help="Also rank the changes that move the odds most.")
    ] = False,
    routes: Annotated[
        bool, typer.Option("--routes", help="Also find the best ways through.")
    ] = False,
    opens: Annotated[bool, typer.Option("--open", help="Open the report in a browser.")] = False,
    out: options.OutFolder = None,
    no_save: options.NoSave = False,
    parquet: Annotated[
        bool, typer.Option("--parquet", help="Also write the tables as Parquet files.")
    ] = False,
    engine: Annotated[
        str,
        typer.Option(
            metavar="compiled|mesa", help="Both give the same results, and compiled is far faster."
        ),
    ] = "compiled",
    workers: options.WorkerCount = None,
    cluster: options.Cluster = None,
    as_json: options.AsJson = False,
) -> None:
    """Play a scenario many times, and give the odds and a report.

    Example: footpad run keep --set pace=hurried
    """
    from sim.batch.simulate import DEFAULT_RUNS, start_workers

    if runs and precision is not None:
        raise FootpadError("Give --runs or --precision, not both.")
    if no_save and (out or parquet or opens):
        raise FootpadError("--no-save writes nothing, so leave out the options about files.")
    if engine.lower() == "mesa" and (advise or routes):
        raise FootpadError("Advice takes millions of runs, so leave out --engine mesa.")
    names = scenario_names(scenarios)
    several = len(names) > 1 or names != scenarios
    job = RunJob(
        overrides=overrides or [],
        runs=runs or DEFAULT_RUNS,
        precision=precision,
        seed=seed,
        advises=advise,
        finds_routes=routes,
        saves=not no_save,
        parquet=parquet,
        opens=opens,
    )
    documents, misses, status = [], [], 0
    started = start_workers(engine.lower(), workers, cluster, terminal.note_compiling)
    with started, closing(job):
        for name in names:
            try:
                played = job.play(name, started, out, in_subfolder=several)
            except ScenarioError as error:
                if not several:
                    raise
                terminal.note(str(error))
                documents.append({"file": name, "error": str(error)})
                status = terminal.BAD_INPUT
                continue
            if several:
                documents.append({"file": name, **played.document})
            elif as_json:
                terminal.say_json(played.document)
            else:
                show_summary(played.results.summary)
                show_sections(played.sections, after_text=True)
            job.save(played, started)
            if played.results.partial:
                status = terminal.INTERRUPTED
                break
            if expect and (miss := _miss(played.results.summary, expect)):
                misses.append(f"{name}: {miss}")
    if several and as_json:
        terminal.say_json({"scenarios": documents})
    elif several and (summaries := [one for one in documents if "error" not in one]):
        show_summaries(summaries)
    for miss in misses:
        terminal.note(miss)
    raise typer.Exit(status or (terminal.UNEXPECTED_ODDS if misses else 0))


def _miss(summary: Summary, expected: options.ShareRange) -> str:
    """Says how the chance of a batch's aim is outside the range. It is empty if it is inside."""
    aim, (low, high) = CHANCES[summary["aim"]], expected
    if low <= (chance := summary["chances"][aim.key]) <= high:
        return ""
    return (
        f"{aim.label} {percent(chance, 2)} is {'below' if chance < low else 'above'} the expected"
        f" {100 * low:g}% to {100 * high:g}%."
    )
