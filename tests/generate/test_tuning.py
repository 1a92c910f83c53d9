import os
import subprocess
import sys
from pathlib import Path

import pytest

import sim
from sim.generate import generate, load_party
from sim.scenario.loading import loads

WEAK = "sneakers.Thief={class: fighter, mind: 35, armour: chain mail}"
STRONG = "sneakers.Thief={class: thief, level: 9, dex: +3, mind: 80}"


@pytest.mark.parametrize(
    ("seed", "target", "overrides", "blind"),
    [(1, 0.75, [], False), (2, 0.5, [], True), (3, 0.4, [WEAK], False), (4, 0.25, [STRONG], False)],
)
def test_the_difficulty_holds_on_other_dice(seed, target, overrides, blind):
    made = generate(seed, 8, target, party=load_party(None, overrides), blind=blind)
    scenario = loads(made.text)
    outcomes = sim.simulate(scenario, 10_000, seed=99).summary["outcomes"]
    assert made.met and scenario.sneakers[0].orders.knows_map != blind
    assert outcomes["clean"] == pytest.approx(target, abs=0.03)
    assert outcomes["clean"] == pytest.approx(made.clean, abs=0.025)
    assert made.timeouts < 0.03
    assert all(25 <= sentry.spec.vigilance <= 80 for sentry in scenario.sentries)
    assert len(scenario.spec.sentries) >= 3
    assert scenario.spec.notes == made.hook
    assert all(room.notes for room in scenario.spec.rooms.values())


def test_a_seed_gives_the_same_file_in_another_process_with_other_workers(tmp_path):
    file = tmp_path / "again.yaml"
    options = ["--seed", "7", "--rooms", "8", "--workers", "3", "--out", file]
    subprocess.run(
        [sys.executable, "-m", "sim", "generate", *options],
        cwd=Path(sim.__file__).parents[1],
        env={**os.environ, "PYTHONHASHSEED": "123"},
        check=True,
        capture_output=True,
        timeout=300,
    )
    made = generate(7, 8, workers=1)
    assert file.read_bytes() == made.text.encode()
