"""`footpad run`"""

from __future__ import annotations

import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from sim.cli import options, terminal
from sim.cli.loading import scenario_names
from sim.cli.summaries import show_summaries, show_summary
from sim.errors import FootpadError, ScenarioError
from sim.report import PAGE, Section, report_names

if TYPE_CHECKING:
    from sim.batch.folders import Destination
    from sim.batch.results import Results
    from sim.batch.workers import Workers
    from sim.scenario.scenario import Scenario


def run(
    scenarios: options.ScenarioNames,
    overrides: options.Overrides = None,
    runs: options.Runs = None,
    precision: Annotated[
        float | None,
        typer.Option(
            metavar="0.5%", parser=options.share, help="Run until intervals are this narrow."
        ),
    ] = None,
    seed: options.Seed = 1,
    engine: Annotated[
        str, typer.Option(metavar="compiled|mesa", help="Both give the same results.")
    ] = "compiled",
    workers: options.WorkerCount = None,
    cluster: options.Cluster = None,
    out: options.OutFolder = None,
    no_save: options.NoSave = False,
    parquet: Annotated[bool, typer.Option("--parquet", help="Write Parquet tables too.")] = False,
    opens: Annotated[bool, typer.Option("--open", help="Open the report in a browser.")] = False,
    as_json: options.AsJson = False,
) -> None:
    """Play many infiltrations, and give the odds and a report.

    Example: footpad run keep --set pace=hurried
    """
    from sim.batch.simulate import DEFAULT_RUNS, hire

    if runs and precision is not None:
        raise FootpadError("Give --runs or --precision, not both.")
    if no_save and (out or parquet or opens):
        raise FootpadError("--no-save writes nothing, so leave out the options about files.")
    names = scenario_names(scenarios)
    several = len(names) > 1 or names != scenarios
    job = _Job(overrides or [], runs or DEFAULT_RUNS, precision, seed, not no_save, parquet)
    summaries, status = [], 0
    with hire(engine.lower(), workers, cluster, terminal.note_compiling) as hired:
        for name in names:
            try:
                scenario = job.load(name)
                destination = job.destination(scenario, out, in_subfolder=several)
                results = job.play(scenario, hired)
            except ScenarioError as error:
                if not several:
                    raise
                terminal.note(str(error))
                summaries.append({"file": name, "error": str(error)})
                status = terminal.BAD_INPUT
                continue
            summaries.append({"file": name, **results.summary} if several else results.summary)
            if not several:
                (terminal.say_json if as_json else show_summary)(results.summary)
            if destination:
                page = job.save(results, destination)
                if opens:
                    _open(page)
            if results.partial:
                status = terminal.INTERRUPTED
                break
    if several and as_json:
        terminal.say_json({"scenarios": summaries})
    elif several and (played := [summary for summary in summaries if "error" not in summary]):
        show_summaries(played)
    raise typer.Exit(status)


@dataclass
class _Job:
    overrides: list[str]
    runs: int
    precision: float | None
    seed: int
    saves: bool
    parquet: bool

    def load(self, name: str) -> Scenario:
        from sim.scenario.loading import load

        return load(name, self.overrides)

    def destination(
        self, scenario: Scenario, out: Path | None, in_subfolder: bool
    ) -> Destination | None:
        from sim.batch.files import file_names
        from sim.batch.folders import Destination, fingerprint

        if not self.saves:
            return None
        mark = fingerprint([scenario], self.seed, self.precision or self.runs)
        if out and in_subfolder:
            destination = Destination(scenario.name, mark, home=out)
        else:
            destination = Destination(scenario.name, mark, chosen=out)
        destination.check([*file_names(self.parquet), *report_names(self.parquet)])
        return destination

    def play(self, scenario: Scenario, workers: Workers) -> Results:
        from sim.batch.simulate import run_batch
        from sim.batch.workers import Interrupted

        try:
            with terminal.progress_bar(scenario.name) as aim_at:
                return run_batch(scenario, workers, self.runs, self.seed, self.precision, aim_at)
        except Interrupted as stop:
            if stop.finished is None:
                raise
            return stop.finished

    def save(
        self, results: Results, destination: Destination, sections: Sequence[Section] = ()
    ) -> Path:
        """Returns the path of the report."""
        from sim.batch.files import result_files
        from sim.report.files import report_files

        files = result_files(results, self.parquet) | report_files(results, self.parquet, sections)
        folder = destination.write(files, results.partial)
        terminal.note(f"Saved in {folder}")
        terminal.note(f"The report is {folder / PAGE}")
        return folder / PAGE


def _open(page: Path) -> None:
    """From a process of its own, since browsers chatter on the output that `--json` needs."""
    import subprocess

    opener = "import sys, webbrowser; sys.exit(not webbrowser.open(sys.argv[1]))"
    command = [sys.executable, "-I", "-c", opener, page.resolve().as_uri()]
    if subprocess.run(command, stdout=sys.stderr, check=False).returncode:
        terminal.note("No browser could be started, so open the report yourself.")
