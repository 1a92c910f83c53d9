"""Says in a sentence what most often spoils a run, and what a game master could do about it."""

from collections import Counter
from typing import NamedTuple

import numpy as np

from sim.batch.results import Results
from sim.board.things import SETTINGS
from sim.board.views.geometry import spots
from sim.board.views.warnings import Alert
from sim.chances import DONE, NO_ALARM
from sim.engine.codes import Cause, Outcome, Outcry
from sim.maps.floorplan import Area
from sim.outcomes import achieved
from sim.phrases import OUTCRY_MEANINGS, capital, counted, percent, word_for
from sim.rules.conditions import Light
from sim.rules.senses import Sense
from sim.scenario.scenario import Scenario
from sim.sentinels import NOBODY
from sim.text.names import Names

_VERBS = {Sense.SEEN: "sees", Sense.HEARD: "hears", Sense.SMELT: "smells"}
_SEQUELS = {NO_ALARM: " The alarm follows.", DONE: " The party then runs or is caught."}
_NEED_NO_IN = ("outside", "outdoors")


class Fault(NamedTuple):
    """Something that gives the party away, and what would mend it."""

    words: str = ""
    remedy: str = ""


_FAULTS = {
    Cause.NO_COVER: Fault("with nothing to hide behind", "paint some cover"),
    Cause.OPEN_GROUND: Fault("on open ground", "paint some cover"),
    Cause.MEETING: Fault("too near for any roll"),
    Cause.CLOSE_TO_A_SENTRY: Fault("at close quarters"),
    Cause.ALERT_SENTRY: Fault("since it is on the alert", "lower its alertness"),
    Cause.BAD_FOOTING: Fault("on bad footing", "paint that ground plain"),
    Cause.ARMOUR: Fault("in noisy armour", "give the party quiet armour"),
    Cause.HURRYING: Fault("as it hurries", "order a careful pace"),
    Cause.UNTRAINED: Fault("since one of them is untrained", "leave that one behind"),
    Cause.FAILED_STRIKE: Fault("as an attack fails", "give it fewer hit points"),
    Cause.FAILED_LIFT: Fault("as it lifts the key", "leave the key in a room"),
}


def why_runs_fail(results: Results) -> Alert | None:
    """Tells of the commonest way in which the aim is missed, if it ever is."""
    scenario, rows = results.scenario, results.batch.rows
    failed = ~achieved(scenario.aim, rows)
    lost_at = scenario.aim.lost_at
    is_late = rows[lost_at] == 0 if lost_at else rows["outcome"] == Outcome.TIMEOUT
    is_found = rows["found_minute"] > 0
    kinds = {
        _being_found: failed & ~is_late & is_found,
        _lateness: failed & is_late,
        _outcry: failed & ~is_late & ~is_found & (rows["alarm_by"] != NOBODY),
    }
    tell, runs = max(kinds.items(), key=lambda it: it[1].sum())
    return tell(results, np.flatnonzero(runs)) if runs.any() else None


def _being_found(results: Results, runs: np.ndarray) -> Alert:
    scenario, rows = results.scenario, results.batch.rows
    failures = len(runs)
    guard, runs = _likeliest_guard(scenario, rows["found_by"], runs)
    is_one_of_many = 2 * len(runs) < failures
    share = percent(len(runs) / len(results), 0)
    # Each fact is taken from the runs that agree on those before it, so that all are true together.
    areas = scenario.steps.area[rows["found_square"][runs]]
    runs, facts = runs[areas == _commonest(areas)], {}
    is_one_place = len(runs) == len(areas)
    for name in ("sense", "cause", "light", "lit_by", "square", "minute"):
        facts[name] = _commonest(column := rows[f"found_{name}"][runs])
        runs = runs[column == facts[name]]

    sense, area = Sense(facts["sense"]), scenario.plan.area_at(facts["square"])
    starts = {scenario.plan.area_at(it.orders.start) for it in scenario.sneakers}
    where = Fault(f"{'' if is_one_place else 'mostly '}{_in(area)}")
    if facts["minute"] == 1 and area in starts:
        where = Fault("as soon as it starts", "move the start")
    light = _light(scenario, facts) if sense == Sense.SEEN else Fault()
    faults = [where, light, _FAULTS.get(Cause(facts["cause"]), Fault())]
    walks = any(it.stops[1:] for it in scenario.sentries if it.group == guard)
    remedies = [it.remedy for it in faults if it.remedy]
    last = f"change the round of {guard}" if walks else f"move {guard} further off"
    words = (
        f"In {share} of runs, {guard} {_VERBS.get(sense, 'meets')} the party"
        f" {', '.join(it.words for it in faults if it.words)}.{_SEQUELS.get(scenario.aim, '')}"
        f" {capital(', '.join([*remedies, f'or {last}']) if remedies else last)}."
    )
    if is_one_of_many:
        words += " Others find it too, so Target, under Advice, may do better."
    return Alert(
        words=words, path=("sentries", guard), spots=spots(scenario.plan, [facts["square"]])
    )


def _in(area: Area) -> str:
    return area.name if area.name in _NEED_NO_IN else f"in {area.prose_name}"


def _light(scenario: Scenario, facts: dict[str, int]) -> Fault:
    """Says by what light the party is seen. A guard with darkvision takes the dark for normal."""
    own = scenario.plan.squares[facts["square"]].light
    words = Names(scenario).light(facts["light"], facts["lit_by"])
    if facts["lit_by"] != NOBODY:
        return Fault(words, "take that light away")
    if facts["light"] == Light.NORMAL and own in (Light.DARK, Light.DIM, Light.MOONLIT):
        return Fault("with darkvision")
    return Fault(words, "" if own == Light.DARK else "make it darker there")


def _lateness(results: Results, runs: np.ndarray) -> Alert:
    share, allowed = percent(len(runs) / len(results), 0), results.scenario.minutes
    words = (
        f"In {share} of runs, the job is not done in the {counted(allowed, 'minute')} allowed."
        " Allow more, or look for a door on the way that the party cannot open."
    )
    return Alert(words=words, path=SETTINGS)


def _outcry(results: Results, runs: np.ndarray) -> Alert:
    scenario, rows = results.scenario, results.batch.rows
    guard, runs = _likeliest_guard(scenario, rows["alarm_by"], runs)
    cause = OUTCRY_MEANINGS[word_for(Outcry(_commonest(rows["alarm_cause"][runs])))]
    words = (
        f"In {percent(len(runs) / len(results), 0)} of runs, {guard} raises the alarm, since"
        f" {cause}. Move {guard}, or have the party hide bodies, under Orders."
    )
    square = _commonest(rows["alarm_square"][runs])
    return Alert(words=words, path=("sentries", guard), spots=spots(scenario.plan, [square]))


def _likeliest_guard(
    scenario: Scenario, column: np.ndarray, runs: np.ndarray
) -> tuple[str, np.ndarray]:
    """The group that a column names most often in these runs, and the runs in which it does."""
    groups = np.array([it.group for it in scenario.sentries])[column[runs]]
    ((guard, _),) = Counter(groups.tolist()).most_common(1)
    return guard, runs[groups == guard]


def _commonest(column: np.ndarray) -> int:
    values, counts = np.unique(column, return_counts=True)
    return int(values[counts.argmax()])
