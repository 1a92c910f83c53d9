"""What `footpad run` does with each scenario."""

from __future__ import annotations

from contextlib import ExitStack
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from sim.cli import terminal
from sim.cli.answers import watching
from sim.cli.platforms import open_in_browser
from sim.report import PAGE, report_names

if TYPE_CHECKING:
    from sim.batch.results import Results
    from sim.batch.results_folder import Destination, Writer
    from sim.batch.results_writer import ResultsWriter
    from sim.batch.workers import Workers
    from sim.scenario.scenario import Scenario
    from sim.text.sections import Section


class Played(NamedTuple):
    results: Results
    studies: dict[str, Any]  # advice and routes, where they were asked for
    writer: ResultsWriter | None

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
    _unsaved: ExitStack = field(default_factory=ExitStack)

    def close(self) -> None:
        """Drops the draft of a batch that was not saved."""
        self._unsaved.close()

    def play(self, name: str, workers: Workers, out: Path | None, in_subfolder: bool) -> Played:
        from sim.batch.results_writer import ResultsWriter
        from sim.batch.simulate import run_batch
        from sim.batch.workers import Interrupted
        from sim.scenario.loading import load

        scenario = load(name, self.overrides)
        destination = self._destination(scenario, out, in_subfolder) if self.saves else None
        writer, sink = None, None
        if destination:
            self.close()
            writer = self._unsaved.enter_context(ResultsWriter(destination, scenario, self.parquet))
            sink = writer.add_runs
            workers.while_waiting(_get_ready_to_report)
        try:
            with terminal.progress_bar(scenario.name) as aim_at:
                results = run_batch(
                    scenario, workers, self.runs, self.seed, self.precision, aim_at, sink
                )
        except Interrupted as stop:
            if stop.finished is None:
                raise
            results = stop.finished
        try:
            _add_comparisons(results, workers)
            return Played(results, self._studies(results, workers), writer)
        except KeyboardInterrupt:
            if writer:
                writer.add_results(results)
                _keep_without_report(writer, results)
            raise

    def save(self, played: Played, workers: Workers) -> None:
        """Writes the results folder. After Ctrl-C it skips the report, to give the prompt back."""
        results, writer = played.results, played.writer
        if writer is None:
            return
        with self._unsaved:
            try:
                writer.add_results(results)
                if not results.partial:
                    writer.add_files(self._report_files(played, workers))
            except KeyboardInterrupt:
                _keep_without_report(writer, results)
                raise
            if results.partial:
                _keep_without_report(writer, results)
                return
            page = writer.publish() / PAGE
        terminal.note(f"The report is {page}, with its tables beside it.")
        if self.opens and not open_in_browser(page):
            terminal.note("No browser could be started, so open the report yourself.")

    def _report_files(self, played: Played, workers: Workers) -> dict[str, Writer]:
        from sim.report.files import report_files
        from sim.report.report import play_what_ifs

        what_ifs = play_what_ifs(played.results, workers)
        return report_files(played.results, self.parquet, played.sections, what_ifs)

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

    def _studies(self, results: Results, workers: Workers) -> dict[str, Any]:
        """Finds any advice and routes, from the batch's own rows so that the figures agree."""
        if results.partial or not (self.advises or self.finds_routes):
            return {}
        from sim.analysis.advice import advise
        from sim.analysis.routes import find_routes
        from sim.analysis.trials import Trials

        studies: dict[str, Any] = {}
        with watching() as watch:
            rows = results.batch.rows
            trials = Trials(results.scenario, workers, self.seed, watch=watch, baseline=rows)
            if self.advises:
                studies["advice"] = advise(trials)
            if self.finds_routes:
                studies["routes"] = find_routes(trials)
        return studies


def _add_comparisons(results: Results, workers: Workers) -> None:
    """Adds to the summary how other layouts fare, and what the plan was before any `--set`."""
    from sim.analysis.other_layouts import layouts_for_headline
    from sim.planning.description import plan_without_changes

    results.summary.update(layouts_for_headline(results, workers))
    if not results.partial and (before := plan_without_changes(results.scenario)):
        results.summary["plan_before"] = before


def _get_ready_to_report() -> None:
    from sim.report.page import compile_templates

    compile_templates()


def _keep_without_report(writer: ResultsWriter, results: Results) -> None:
    terminal.note(f"Stopped. The finished runs are in {writer.publish(results.partial)}")
