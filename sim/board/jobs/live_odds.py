"""The odds of a dungeon, roughly at once, and then ever more closely."""

from collections import Counter
from itertools import pairwise

import numpy as np

from sim.batch.results import Results
from sim.batch.simulate import DEFAULT_RUNS, joined
from sim.board.editing.form_gestures import SetField
from sim.board.jobs.low_odds import why_runs_fail
from sim.board.jobs.warm_up import SEED, workers_for
from sim.board.snapshot import Snapshot
from sim.board.things import SETTINGS
from sim.board.views.geometry import Spot, spots
from sim.board.views.warnings import Alert
from sim.board.web.models import Model
from sim.board.web.streams import Stream
from sim.chances import CHANCES, better_aims
from sim.maps.floorplan import FloorPlan
from sim.phrases import OPENING_MEANINGS, OUTCOME_MEANINGS, outcome_word, rough_odds
from sim.planning.choice import planned_arrays
from sim.planning.description import describe_plan
from sim.prepare.warnings import warnings_about
from sim.scenario.scenario import Scenario

# The same for every edit, so that one figure can be compared with the last on the same dice.
STAGES = (200, 1_000, 3_000, DEFAULT_RUNS)
MOST_FINDERS = 4
MOST_FOUND_SQUARES = 150
MOST_TRODDEN_SQUARES = 1_500
# What a note says to type in the file, and how the same is done on the board.
_IN_THE_FORMS = {
    "add light: dark": "set Usual light to Dark, under Dungeon, Name and rules",
    "add creature: none": "type none as its Creature",
}

WeightedSquare = tuple[int, int, int, float]  # level, x, y, and a weight up to 1


class Share(Model):
    key: str
    name: str
    meaning: str = ""
    share: float


class OtherChance(Share):
    """A chance that does not lead."""

    choose: SetField  # which makes it the aim
    says_more: bool  # it is within reach, and the aim is not


class AreaShare(Model):
    area: int
    share: float


class Heat(Model):
    """Where something happens, as a share of all runs."""

    areas: list[AreaShare]
    squares: list[WeightedSquare]


class Plan(Model):
    """What the party means to do."""

    text: str
    outline: str  # with nothing left out, so that it changes if the plan does
    walks: list[list[Spot]]


class Figures(Model):
    runs: int
    final: bool
    aim: str
    chance: float  # of the aim
    margin: float
    roughly: str  # as in "about 3 in 4"
    others: list[OtherChance]
    outcomes: list[Share]
    openings: list[Share]
    finders: list[Share]
    alarm_raisers: list[Share]
    found: Heat
    alarm: Heat
    trodden: list[WeightedSquare]
    plan: Plan
    why: Alert | None  # what most often spoils a run


class Notes(Model):
    warnings: list[Alert]
    assumed: list[str]


def measure_odds(snapshot: Snapshot, stream: Stream) -> None:
    scenario, done = snapshot.playable(), None
    with workers_for(stream) as workers:
        workers.arrays_for(scenario, progress=stream.check)
        plan = _plan_of(scenario)
        for first, last in pairwise((0, *STAGES)):
            done = joined(done, workers.play(scenario, range(first, last), SEED, stream.check))
            results = Results(scenario, SEED, done)
            stream.send(figures=_figures(results, plan))
    snapshot.results = results
    stream.send(notes=_notes(scenario))


def results_of(snapshot: Snapshot, stream: Stream) -> Results:
    """The runs that the odds were read from. They are played again if they were not finished."""
    if snapshot.results is None:
        scenario = snapshot.playable()
        with workers_for(stream) as workers:
            batch = workers.play(scenario, range(DEFAULT_RUNS), SEED, stream.check)
        snapshot.results = Results(scenario, SEED, batch)
    return snapshot.results


def _notes(scenario: Scenario) -> Notes:
    doubts = {doubt.words for doubt in scenario.doubts}  # which are shown with their fixes
    warnings = [
        Alert(words=words)
        for words in warnings_about(scenario, planned_arrays(scenario))
        if words not in doubts
    ]
    return Notes(warnings=warnings, assumed=[_for_the_board(it) for it in scenario.assumed])


def _for_the_board(words: str) -> str:
    for typed, chosen in _IN_THE_FORMS.items():
        words = words.replace(typed, chosen)
    return words


def _figures(results: Results, party_plan: Plan) -> Figures:
    summary, plan, aim = results.summary, results.scenario.plan, results.scenario.aim.key
    chances, (low, high) = summary["chances"], summary["intervals"][aim]
    return Figures(
        runs=len(results),
        final=len(results) == DEFAULT_RUNS,
        aim=aim,
        chance=chances[aim],
        margin=(high - low) / 2,
        roughly=rough_odds(chances[aim]),
        others=[
            OtherChance(
                key=key,
                name=it.label,
                meaning=it.meaning,
                share=chances[key],
                choose=SetField(do="set", path=SETTINGS, key="aim", value=it.aim),
                says_more=it in better_aims(chances, aim),
            )
            for key, it in CHANCES.items()
            if key != aim
        ],
        outcomes=[
            Share(key=key, name=outcome_word(key), meaning=OUTCOME_MEANINGS[key], share=share)
            for key, share in summary["outcomes"].items()
        ],
        openings=[
            Share(key=key, name=OPENING_MEANINGS[key], share=share)
            for key, share in summary["surprised"].items()
        ],
        finders=[
            Share(key=name, name=name, share=share)
            for name, share in list(summary["found_by"].items())[:MOST_FINDERS]
        ],
        alarm_raisers=_alarm_raisers(results),
        alarm=_heat(plan, results.batch.rows["alarm_square"]),
        found=_heat(plan, results.batch.rows["found_square"]),
        plan=party_plan,
        why=why_runs_fail(results),
        trodden=_weighted(plan, results.batch.tallies.square_steps, MOST_TRODDEN_SQUARES),
    )


def _alarm_raisers(results: Results) -> list[Share]:
    numbers, sentries = results.batch.rows["alarm_by"], results.scenario.sentries
    groups = Counter(sentries[it].group for it in numbers[numbers >= 0].tolist())
    return [
        Share(key=name, name=name, share=runs / len(results))
        for name, runs in groups.most_common(MOST_FINDERS)
    ]


def _plan_of(scenario: Scenario) -> Plan:
    knows_map = any(sneaker.orders.knows_map for sneaker in scenario.sneakers)
    walks = planned_arrays(scenario).planned_walks if knows_map else []
    text, outline = describe_plan(scenario)
    return Plan(text=text, outline=outline, walks=[spots(scenario.plan, it) for it in walks])


def _heat(plan: FloorPlan, squares: np.ndarray) -> Heat:
    """Tallies a column that has a square for each run, or a negative number for none."""
    counts = np.bincount(squares[squares >= 0], minlength=len(plan.squares))
    by_area = np.bincount([it.area for it in plan.squares], counts) / len(squares)
    worst = np.argsort(-by_area, kind="stable").tolist()
    return Heat(
        areas=[AreaShare(area=area, share=by_area[area]) for area in worst if by_area[area]],
        squares=_weighted(plan, counts, MOST_FOUND_SQUARES),
    )


def _weighted(plan: FloorPlan, counts: np.ndarray, most: int) -> list[WeightedSquare]:
    """The busiest squares, each with a weight that suits the radius of a dot."""
    busiest = [it for it in np.argsort(-counts, kind="stable")[:most].tolist() if counts[it]]
    weights = np.sqrt(counts[busiest] / counts.max()).round(2).tolist()
    squares = (plan.squares[it] for it in busiest)
    return [(it.level, it.x, it.y, weight) for it, weight in zip(squares, weights, strict=True)]
