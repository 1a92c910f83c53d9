"""What `footpad run` does with each scenario."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from sim.cli import terminal
from sim.cli.answers import stage
from sim.cli.platforms import open_in_browser
from sim.report import PAGE, report_names

if TYPE_CHECKING:
    from sim.batch.results import Results
    from sim.batch.results_folder import Destination
    from sim.batch.workers import Workers
    from sim.scenario.scenario import Scenario
    from sim.text.sections import Section


class Played(NamedTuple):
    results: Results
    studies: dict[str, Any]  # advice and routes, where they were asked for
    destination: Destination | None

    @property
    def document(self) -> dict[str, Any]:
        return self.results.summary | {key: one.summary() for key, one in self.studies.items()}

    @property
    def sections(self) -> list[Section]:
        return [section for study in self.studies.values() for section in study.sections()]


@dataclass(kw_only=True)
class RunJob:
    overrides: list[str]
    runs: int
    precision: float | None
    seed: int
    advises: bool
    finds_routes: bool
    saves: bool
    parquet: bool
    opens: bool

    def play(self, name: str, workers: Workers, out: Path | None, in_subfolder: bool) -> Played:
        from sim.batch.simulate import run_batch
        from sim.batch.workers import Interrupted
        from sim.scenario.loading import load

        scenario = load(name, self.overrides)
        destination = self._destination(scenario, out, in_subfolder) if self.saves else None
        studies = self._study(scenario, workers)  # first, so that Ctrl-C here loses no batch
        try:
            with terminal.progress_bar(scenario.name) as aim_at:
                results = run_batch(scenario, workers, self.runs, self.seed, self.precision, aim_at)
        except Interrupted as stop:
            if stop.finished is None:
                raise
            results = stop.finished
        return Played(results, studies, destination)

    def save(self, played: Played) -> None:
        """After Ctrl-C the user wants the prompt back, so a partial batch gets no report."""
        from sim.batch.output import result_files

        if played.destination is None:
            return
        files = result_files(played.results, self.parquet)
        if played.results.partial:
            terminal.note("Stopped. Saving the finished runs; Ctrl-C again drops them.")
            terminal.note(f"The finished runs are in {played.destination.write(files, True)}")
            return
        from sim.report.files import report_files

        files |= report_files(played.results, self.parquet, played.sections)
        page = played.destination.write(files) / PAGE
        terminal.note(f"The report is {page}, with its tables beside it.")
        if self.opens and not open_in_browser(page):
            terminal.note("No browser could be started, so open the report yourself.")

    def _destination(self, scenario: Scenario, out: Path | None, in_subfolder: bool) -> Destination:
        from sim.batch.output import file_names
        from sim.batch.results_folder import Destination, fingerprint

        settings = self.seed, self.precision or self.runs, self.advises, self.finds_routes
        mark = fingerprint([scenario], *settings)
        if out and in_subfolder:
            destination = Destination(scenario.name, mark, home=out)
        else:
            destination = Destination(scenario.name, mark, chosen=out)
        destination.check([*file_names(self.parquet), *report_names(self.parquet)])
        return destination

    def _study(self, scenario: Scenario, workers: Workers) -> dict[str, Any]:
        studies: dict[str, Any] = {}
        if self.advises or self.finds_routes:
            from sim.analysis.rank import advise
            from sim.analysis.routes import find_routes
            from sim.analysis.trials import Trials

            # Trials of their own, so that the figures are those of the separate commands.
            if self.advises:
                studies["advice"] = advise(Trials(scenario, workers, self.seed, stage), "clean")
            if self.finds_routes:
                studies["routes"] = find_routes(Trials(scenario, workers, self.seed, stage))
        return studies
