"""Measures speed and memory, side by side in one run: python -m tests.benchmarks

It needs the benchmark scenarios in ../shared/scenarios, or a folder given as its argument.
Peak memory is read through wait4, so it runs on Linux and macOS.
"""

import compileall
import os
import platform
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import mesa
import numba

import sim
from sim.planning.choice import planned_arrays
from tests.benchmarks.plain_mesa import minutes_a_second as plain_mesa

ROOT = Path(__file__).parents[2]
GUARDED_HOUSE = Path(__file__).with_name("guarded_house.yaml")
WIDE_FIELDS = Path(__file__).with_name("wide_fields.yaml")
REPEATS = 3  # the best is reported, since whatever else the machine does can only slow a run
LARGEST_MAP = """\
name: Near the limit
minutes: 120
rooms: {west: {size: 2200x2200}, east: {size: 2200x2200}}
corridors: [{from: west, to: east, length: 100, door: closed}]
exit: west
sentries:
  guards: {at: "east 60,105", count: 4}
  watch: {patrol: ["west 200,60", "west 200,160"], count: 2}
"""


MOST_FIGURES = """\
name: A barracks
light: dim
rooms: {gate: 30x30, yard: 300x300, barracks: 200x200, mess: 100x100, vault: 20x20}
corridors:
  - {from: gate, to: yard, length: 100}
  - {from: yard, to: barracks, length: 60, door: closed}
  - {from: yard, to: mess, length: 60, door: closed}
  - {from: yard, to: vault, length: 40, door: closed}
goal: {steal: vault}
exit: gate
sentries:
  sleepers: {at: barracks, count: 800, asleep: yes}
  diners: {at: mess, count: 195}
  watch: {patrol: [mess, yard], count: 4}
"""


def speed(scenario, runs, **options):
    """Simulated minutes a second, with the result tables built."""
    sim.simulate(scenario, 2, **options)
    best = 0.0
    for _ in range(REPEATS):
        began = time.perf_counter()
        results = sim.simulate(scenario, runs, **options)
        minutes, _ = results.runs["minutes"].sum(), results.summary
        best = max(best, minutes / (time.perf_counter() - began))
    return best


def odds_time(scenario):
    """Seconds for the odds from the tenth minute of a run."""
    model, times = sim.Infiltration(scenario, seed=1, run=0), []
    for _ in range(10):
        model.step()
    for _ in range(REPEATS):
        began = time.perf_counter()
        model.odds()
        times.append(time.perf_counter() - began)
    return f"{min(times):.2f} s"


def command(*arguments, repeats=REPEATS, cache=None):
    """Seconds and peak megabytes of a `footpad` command, in a new process."""
    environment = os.environ | {"PYTHONPATH": str(ROOT)}
    environment |= {"NUMBA_CACHE_DIR": cache} if cache else {}
    measured = []
    for _ in range(repeats):
        with tempfile.TemporaryDirectory() as folder:
            began = time.perf_counter()
            process = subprocess.Popen(
                [sys.executable, "-c", "from sim.cli import main; main()", *map(str, arguments)],
                cwd=folder,
                env=environment,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
            )
            _, status, usage = os.wait4(process.pid, 0)
            process.returncode = status
            if status:
                sys.exit(f"footpad {arguments} failed")
            megabytes = usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)
            measured.append((time.perf_counter() - began, megabytes))
    return "{:.2f} s, {:.0f} MB".format(*min(measured))


def load_time(file):
    began = time.perf_counter()
    planned_arrays(sim.load(file))
    return f"{time.perf_counter() - began:.2f} s"


def show(name, figure):
    print(f"| {name} | {figure} |", flush=True)


def at_scale(scratch):
    """Times each command on wide open ground, and with the most figures."""
    crowded = Path(scratch, "crowded.yaml")
    crowded.write_text(MOST_FIGURES, encoding="utf-8")
    print("\n| Command | Wide fields | 1,000 figures |\n|---|---|---|")
    for typed in (
        "check", "run", "run --runs 1000 --set knows_map=no", "replay",
        "compare --vary pace=careful,hurried", "routes", "advise", "export --to foundry",
    ):  # fmt: skip
        name, *options = typed.split()
        files = WIDE_FIELDS, crowded
        times = (command(name, it, *options, repeats=1, cache=scratch) for it in files)
        show(f"`{typed}`", " | ".join(times))


def main(folder):
    small, large = (Path(folder, f"bench-{rooms}.yaml").resolve() for rooms in (36, 361))
    print(f"{platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()},")
    print(f"Mesa {mesa.__version__}, Numba {numba.__version__}\n")

    compileall.compile_dir(ROOT / "sim", quiet=1)  # as an installation does

    # First, while this process is small: a child's peak memory starts from its parent's.
    print("| Command | Time, peak memory |\n|---|---|")
    with tempfile.TemporaryDirectory() as scratch:
        show("`--help`", command("--help").partition(",")[0])
        show(
            "`odds sneak --minutes 10`", command("odds", "sneak", "--minutes", 10).partition(",")[0]
        )
        show("`run` bench-36, cold cache", command("run", small, repeats=1, cache=scratch))
        show("`run` bench-36, warm cache", command("run", small, cache=scratch))
        show("the same with `--no-save`", command("run", small, "--no-save", cache=scratch))
        show("`advise` bench-36", command("advise", small, repeats=1, cache=scratch))
        target = "--target", "60%"
        show(
            "the same with `--target 60%`",
            command("advise", small, *target, repeats=1, cache=scratch),
        )
        show("`advise` bench-361", command("advise", large, repeats=1, cache=scratch))
        show(
            "the same with `--target 60%`",
            command("advise", large, *target, repeats=1, cache=scratch),
        )
        show("`run` bench-361", command("run", large, repeats=1, cache=scratch))
        largest = Path(scratch, "largest.yaml")
        largest.write_text(LARGEST_MAP, encoding="utf-8")
        show(
            "1,000 runs on 96,810 squares",
            command("run", largest, "--runs", 1000, repeats=1, cache=scratch),
        )
        blind = "--runs", 200, "--set", "knows_map=no", "--no-save"
        show("200 runs there, exploring", command("run", largest, *blind, repeats=1, cache=scratch))
        show(
            "10,000,000 runs of `first`",
            command("run", "first", "--runs", 10**7, repeats=1, cache=scratch),
        )
        at_scale(scratch)

    scenario = sim.load(small)
    baseline = max(plain_mesa() for _ in range(REPEATS))
    on_mesa = speed(scenario, 50, engine="mesa")
    one_core = speed(scenario, 10_000, workers=1)
    all_cores = speed(scenario, 20_000)
    with_levels = speed(sim.load(GUARDED_HOUSE), 10_000, workers=1)
    larger = speed(sim.load(large), 2_000, workers=1)
    print("\n| Engine | Simulated minutes a second |\n|---|---|")
    show("plain Mesa baseline", f"{baseline:,.0f}")
    show("Mesa engine, bench-36", f"{on_mesa:,.0f}")
    ratios = f"{one_core / baseline:.0f} times the baseline"
    ratios += f", {one_core / on_mesa:.0f} times the Mesa engine"
    show("compiled, one core, bench-36", f"{one_core:,.0f} ({ratios})")
    show(
        "compiled, all cores, bench-36", f"{all_cores:,.0f} ({all_cores / one_core:.2f} times one)"
    )
    for rules in ("5e", "bx"):
        under = speed(scenario.changed(f"rules={rules}"), 10_000, workers=1)
        show(f"compiled, one core, bench-36 under `{rules}`", f"{under:,.0f}")
    show("compiled, one core, the guarded house", f"{with_levels:,.0f}")
    show("compiled, one core, bench-361", f"{larger:,.0f} ({one_core / larger:.1f} times the cost)")
    print(f"\nLoading and planning: bench-36 {load_time(small)}, bench-361 {load_time(large)}.")
    print(f"The odds from a saved state of bench-36, by 2,000 runs: {odds_time(scenario)}.")


if __name__ == "__main__":
    main(sys.argv[1] if len(sys.argv) > 1 else ROOT.parent / "shared/scenarios")
