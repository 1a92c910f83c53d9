"""Sweeps, advice and routes for Python's users, each as one pandas table."""

import os
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from itertools import islice
from typing import Any

import numpy as np
import pandas as pd
from tqdm import tqdm

from sim.analysis import advice, tuning
from sim.analysis.routes import find_routes
from sim.analysis.samples import outcome_named
from sim.analysis.sweep import (
    Value,
    check_keys,
    play_variants,
    table_row,
    titled,
    variants_of,
)
from sim.analysis.trials import OnProgress, Trials
from sim.batch.simulate import DEFAULT_RUNS, engine_for, start_workers
from sim.chances import CHANCES
from sim.errors import FootpadError, printable
from sim.limits import MAX_VARIANTS
from sim.scenario.document import as_overrides
from sim.scenario.folders import scenario_names
from sim.scenario.loading import load
from sim.scenario.scenario import Scenario

ScenarioLike = Scenario | str | os.PathLike[str]

BAR_DELAY = 1  # second, so that a quick study shows no bar


def sweep(
    scenarios: ScenarioLike | Iterable[ScenarioLike] | Mapping[str, ScenarioLike],
    vary: Mapping[str, Any] | None = None,
    runs: int = DEFAULT_RUNS,
    seed: int = 1,
    *,
    workers: int | None = None,
    cluster: str | None = None,
    progress: bool = True,
) -> pd.DataFrame:
    """Plays each scenario with each mix of values, on the same dice, and gives a row for each.

    A scenario may be a `Scenario`, a file, a bundled name or a folder. In a dict, they go by its
    keys. `vary` lists the values of each `--set` key, as in {"sneakers.Wren.level": range(1, 10)}.
    """
    vary = vary or {}
    check_keys(list(vary))
    varied = {path: _values_of(path, values) for path, values in vary.items()}
    with _progress_bar(progress) as watch:
        variants = variants_of(_by_title(scenarios), varied, watch)
        with start_workers(engine_for(it.base for it in variants), workers, cluster) as started:
            samples = play_variants(variants, started, runs, seed, watch)
            rows = [
                table_row(variant, sample, variant.aim)
                for variant, sample in zip(variants, samples, strict=True)
            ]
    return pd.DataFrame(rows)


def advise(
    scenario: ScenarioLike,
    seed: int = 1,
    *,
    target: float | None = None,
    keep: str | Iterable[str] = (),
    outcome: str | None = None,
    workers: int | None = None,
    cluster: str | None = None,
    progress: bool = True,
) -> pd.DataFrame:
    """The changes that move the aim most, the largest first, as `footpad advise` finds them.

    With a `target`, such as 0.6, each row is a plan that reaches it. Give a row's `set` to
    `scenario.changed` to make the change.
    """
    if target is not None and not 0 <= target <= 1:
        raise FootpadError(f"A target is a chance from 0 to 1, such as 0.6, and not {target}.")
    keep, outcome = [keep] if isinstance(keep, str) else keep, outcome and outcome_named(outcome)
    with _trials(scenario, seed, outcome, workers, cluster, progress) as trials:
        if target is None:
            summary = advice.advise(trials, keep).summary()
            columns = (
                "text",
                "for",
                "weight",
                "delta",
                "delta_low",
                "delta_high",
                "chance",
                *CHANCES,
            )
            more = "progress_delta", "remark", "set"
            table = _table(summary, summary["changes"], "delta", [*columns, *more])
            return table.astype({"progress_delta": float})
        summary = tuning.tune(trials, target, keep).summary()
    offered = summary["plans"] or [summary["closest"]]
    plans = [plan | {"reached": summary["reached"]} for plan in offered]
    columns = "text", "reached", "changes", "chance", "chance_low", "chance_high", *CHANCES, "set"
    return _table(summary, plans, "chance", columns)


def routes(
    scenario: ScenarioLike,
    seed: int = 1,
    *,
    workers: int | None = None,
    cluster: str | None = None,
    progress: bool = True,
) -> pd.DataFrame:
    """The best ways through, the best first, as `footpad routes` finds them."""
    with _trials(scenario, seed, None, workers, cluster, progress) as trials:
        summary = find_routes(trials).summary()
    columns = "text", "chance", "chance_low", "chance_high", *CHANCES, "progress", "minutes"
    more = "current", "secret_doors", "places", "set"
    return _table(summary, summary["routes"], "chance", [*columns, *more])


def _table(
    summary: dict[str, Any], entries: list[dict[str, Any]], interval_of: str, columns: Iterable[str]
) -> pd.DataFrame:
    """Lays a command's JSON entries flat. All of its JSON goes in the table's `attrs`."""
    ends = f"{interval_of}_low", f"{interval_of}_high"
    rows = [it | it["chances"] | dict(zip(ends, it["interval"], strict=True)) for it in entries]
    table = pd.DataFrame(rows, columns=list(columns))
    table.attrs = summary
    return table


def _loaded(scenario: ScenarioLike) -> Scenario:
    return scenario if isinstance(scenario, Scenario) else load(scenario)


def _by_title(
    scenarios: ScenarioLike | Iterable[ScenarioLike] | Mapping[str, ScenarioLike],
) -> dict[str, Scenario]:
    if isinstance(scenarios, Mapping):
        by_title = {title: _loaded(scenario) for title, scenario in scenarios.items()}
    else:
        loaded: list[Scenario] = []
        for it in [scenarios] if isinstance(scenarios, Scenario | str | os.PathLike) else scenarios:
            if isinstance(it, Scenario):
                loaded.append(it)
            else:
                loaded += map(load, scenario_names([os.fspath(it)]))
        by_title = titled(loaded)
    if not by_title:
        raise FootpadError("There are no scenarios to sweep.")
    return by_title


def _values_of(path: str, values: Any) -> list[Value]:
    """The values listed for a key. Anything that is not a list of them is the only one."""
    is_lone = isinstance(values, str | Mapping) or not isinstance(values, Iterable)
    listed = [values] if is_lone else list(islice(values, MAX_VARIANTS + 1))
    if not listed:
        raise FootpadError(f"There are no values to try for {path}.")
    if len(listed) > MAX_VARIANTS:
        raise FootpadError(f"{path} has too many values. The limit is {MAX_VARIANTS:,} variants.")
    plain = (it.tolist() if isinstance(it, np.generic | np.ndarray) else it for it in listed)
    return [Value(value, *as_overrides({path: value})) for value in plain]


@contextmanager
def _trials(
    scenario: ScenarioLike,
    seed: int,
    outcome: str | None,
    workers: int | None,
    cluster: str | None,
    progress: bool,
) -> Iterator[Trials]:
    loaded = _loaded(scenario)
    if engine_for([loaded]) == "mesa":
        raise FootpadError(
            "Advice and routes take hours with dice of your own, which only the Mesa engine plays."
            " Try your changes with sim.sweep."
        )
    with _progress_bar(progress) as watch, start_workers("compiled", workers, cluster) as started:
        yield Trials(loaded, started, seed, outcome, watch)


@contextmanager
def _progress_bar(is_shown: bool) -> Iterator[OnProgress]:
    """A bar of plain text on standard error, which works in a terminal and a notebook alike."""
    layout = "{desc} {bar:30} {percentage:3.0f}% {elapsed}"
    with tqdm(
        total=1, bar_format=layout, delay=BAR_DELAY, miniters=0, leave=False, disable=not is_shown
    ) as bar:

        def show(label: str, share: float) -> None:
            bar.set_description_str(printable(label), refresh=False)
            bar.update(share - bar.n)

        yield show
