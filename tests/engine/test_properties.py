"""What holds in every run of every scenario."""

from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import sim
from sim.engine import events
from sim.engine.movement import door_between
from sim.rules.door_kinds import DoorKind
from sim.text.recording import play_through
from sim.text.replay import Narrator
from tests.helpers import passage, scenario
from tests.strategies import scenario_keys


@settings(max_examples=100)
@given(scenario_keys())
def test_every_run_ends_in_one_outcome(keys):
    results = sim.simulate(scenario(**keys), 200)
    runs = results.runs
    assert sum(results.summary["outcomes"].values()) == pytest.approx(1)
    assert runs["minutes"].between(1, 40).all()
    assert (runs["minutes"][runs["outcome"] == "timeout"] == 40).all()
    assert not runs["found"][runs["outcome"] == "clean"].any()
    assert runs["found"][runs["outcome"].isin(["spotted", "caught"])].all()
    assert runs["surprised"][runs["found"]].notna().all()


@settings(max_examples=150)
@given(scenario_keys(), st.integers(0, 1000))
def test_nobody_passes_rock_or_a_barred_door_or_outruns_their_speed(keys, run):
    loaded = scenario(**keys)
    model = sim.Infiltration(loaded, 1, run, record=True)
    narrator = Narrator(model)
    figures = [*model.sneakers, *model.sentries]
    were_at = [figure.square for figure in figures]
    free_moves = set()
    for frame in play_through(model):
        glimpses = [*frame.sneakers, *frame.sentries]
        for figure, glimpse, was_at in zip(figures, glimpses, were_at, strict=True):
            assert glimpse.path[0] == was_at
            assert all(loaded.graph.has_edge(*step) for step in pairwise(glimpse.path))
            assert len(glimpse.path) - 1 <= figure.stride * (2 + (figure in free_moves))
        for sneaker, glimpse in zip(model.sneakers, frame.sneakers, strict=True):
            allowed = [DoorKind.OPEN, DoorKind.CLOSED] + [DoorKind.SECRET] * sneaker.knows_secrets
            doors = [door_between(model.scene, *step) for step in pairwise(glimpse.path)]
            assert all(model.scene.doors[door] in allowed for door in doors if door >= 0)
        assert all(line.text for line in narrator.lines(frame))
        were_at = [glimpse.path[-1] for glimpse in glimpses]
        found = [event for event in frame.events if isinstance(event, events.Found)]
        free_moves = {model.sneakers[event.sneaker] for event in found}


@settings(max_examples=25)
@given(
    rules=st.sampled_from(["combined", "2d6", "d100"]),
    side=st.sampled_from([0, 20, 50]),
    level=st.integers(1, 5),
    pace=st.sampled_from(["careful", "hurried"]),
)
def test_more_light_or_vigilance_never_helps_in_any_run(rules, side, level, pace):
    fixed = f"rules={rules}", f"sneakers.Wren.level={level}", f"pace={pace}"
    for ladder in (
        [f"light={light}" for light in ("dark", "dim", "normal", "bright")],
        [f"sentries.guard.vigilance={vigilance}" for vigilance in (10, 40, 70, 100)],
    ):
        found = [sim.simulate(passage(*fixed, it, side=side), 500).runs["found"] for it in ladder]
        assert all((easier <= harder).all() for easier, harder in pairwise(found))
