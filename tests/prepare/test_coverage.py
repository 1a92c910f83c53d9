"""What a sentry covers, as the planner and the maps see it, against the engine."""

import pytest

import sim
from sim.engine.exposure import exposure_at
from sim.engine.proximity import MINUTE_START
from sim.prepare.coverage import coverage_of
from sim.rules.senses import Sense, ladder_of


@pytest.mark.parametrize(
    "guard",
    [
        "{at: bailey, facing: east}",
        "{at: great hall, light: lantern, darkvision: yes}",
        "{at: gate arch, scent: 40, deaf: yes}",
        "{at: barracks, alertness: asleep}",
    ],
)
def test_every_square_is_covered_as_the_engine_would_have_it(guard):
    loaded = sim.load("keep", [f"sentries={{guard: {guard}}}", "sneakers={Wren: thief}"])
    model = sim.Infiltration(loaded, seed=1)
    (wren,), (sentry,) = model.sneakers, model.sentries
    expected = {}
    for square in range(len(loaded.plan.squares)):
        wren.put_on(square)
        exposure = exposure_at(model.scene, wren, sentry, MINUTE_START, loaded.rules.notice_range)
        if exposure.sense != Sense.UNNOTICED:
            expected[square] = exposure.sense, exposure.in_plain_sight, ladder_of(exposure)
    coverage = coverage_of(loaded, loaded.sentries[0], [sentry.square])
    columns = coverage.squares, coverage.sense, coverage.in_plain_sight, coverage.ladder
    rows = zip(*(column.tolist() for column in columns), strict=True)
    assert {square: (sense, *rest) for square, sense, *rest in rows if sense} == expected
    assert expected
