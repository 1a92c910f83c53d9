"""Plays the different ways through a dungeon, and picks the best few."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from sim.analysis.route_finder import CandidateRoute, Landmark, RouteFinder
from sim.analysis.route_list import BackDoor, Route, Routes
from sim.analysis.samples import PROGRESS, Sample
from sim.analysis.trials import Budget, Trials
from sim.engine.codes import Outcome

MOST_SHOWN = 3  # without the secret doors, and again with them
FEWEST_TRIED, MOST_TRIED = 4, 12  # likewise
LEAST_DIFFERENT = 0.4  # the share of their places in which two ways have to differ
EASY = 0.5

VARIANTS_WANTED, RUNS_WANTED = 60, 130_000
SCREENING = Budget(0.25, 300, 3_000)
FINAL = Budget(0.55, 1_000, 10_000)

RouteSamples = Mapping[CandidateRoute, Sample]


class _Duel(NamedTuple):
    spot: Landmark
    best: CandidateRoute
    rival: CandidateRoute


def find_routes(trials: Trials) -> Routes:
    trials.begin(VARIANTS_WANTED, RUNS_WANTED)
    finder = RouteFinder(trials)
    most = min(max(trials.variants_within(SCREENING) // 2, FEWEST_TRIED), MOST_TRIED)
    ranked = _ranked(trials.search(finder.ways(most), SCREENING, "Trying ways"))
    plain = [way for way in ranked if not way.secret_doors]
    shown = [*_different(plain), *_different([way for way in ranked if way.secret_doors])]
    duels = list(dict.fromkeys(filter(None, (_duel(finder, it) for it in (plain, ranked)))))

    finalists = list(dict.fromkeys([*shown, *(way for duel in duels for way in duel[1:])]))
    runs = min(trials.runs_within(FINAL, len(finalists)), len(trials.standing))
    whole = trials.play_out(finalists, runs, "Measuring the best on fresh dice")
    final = {way: sample if way.edits else trials.standing for way, sample in whole.items()}
    back_doors = [
        _back_door(finder, duel, final) for duel in duels if _is_apart(duel, shown, final)
    ]
    chokes = finder.chokes(with_secrets=False)
    even_so = set(finder.chokes(with_secrets=True))
    return Routes(
        name=trials.scenario.name,
        seed=trials.seed,
        as_it_stands=trials.standing,
        runs=runs,
        needs_map=bool(finder.given_map),
        routes=[
            _route(finder, way, final[way], whole[way].minutes(Outcome.SPOTTED))
            for way in _ranked(final)
            if way in shown
        ],
        chokes={finder.text_of(spot): spot not in even_so for spot in _telling(finder, chokes)},
        back_doors=[it for it in back_doors if it.is_decisive],
    )


def _ranked(played: RouteSamples) -> list[CandidateRoute]:
    """Those that are hardly ever clean come last, in order of how far the party gets."""

    def merit(way: CandidateRoute) -> tuple[float, float]:
        sample = played[way]
        return 0 if sample.is_hopeless else sample.chance("clean"), sample.chance(PROGRESS)

    return sorted(played, key=merit, reverse=True)


def _different(ranked: Sequence[CandidateRoute]) -> list[CandidateRoute]:
    """What every way shares is left out of the count."""
    shared = frozenset.intersection(*(way.spots for way in ranked)) if ranked else frozenset()

    def differ(one: CandidateRoute, other: CandidateRoute) -> bool:
        either = (one.spots | other.spots) - shared
        return len(one.spots ^ other.spots) >= LEAST_DIFFERENT * len(either)

    chosen: list[CandidateRoute] = []
    for way in ranked:
        if len(chosen) < MOST_SHOWN and all(differ(way, other) for other in chosen):
            chosen.append(way)
    return chosen


def _duel(finder: RouteFinder, ranked: Sequence[CandidateRoute]) -> _Duel | None:
    """The place on the best way that is hardest to do without, and the best way that avoids it."""
    if len(ranked) < 2:
        return None
    best = ranked[0]
    walked = (area for leg in best.legs for area in leg)
    named_first = sorted(walked, key=lambda it: finder.plan.areas[it].unnamed)
    areas = [Landmark(False, area) for area in named_first]
    secret = [Landmark(True, door) for door in best.secret_doors]
    duels = [
        _Duel(spot, best, rival)
        for spot in secret or [*areas, *sorted(best.spots)]
        if (rival := next((way for way in ranked if spot not in way.spots), None))
    ]
    return max(duels, key=lambda duel: ranked.index(duel.rival), default=None)


def _is_apart(duel: _Duel, shown: Sequence[CandidateRoute], final: RouteSamples) -> bool:
    """A place that all the best ways share is the main road, unless it makes the job easy."""
    avoided = any(duel.spot not in way.spots for way in shown)
    return avoided or final[duel.best].chance("clean") >= EASY


def _back_door(finder: RouteFinder, duel: _Duel, final: RouteSamples) -> BackDoor:
    best, rival = final[duel.best], final[duel.rival]
    chances = best.chance("clean"), rival.chance("clean")
    lead = best.first(len(rival)).against(rival, "clean")
    return BackDoor(finder.text_of(duel.spot), bool(duel.best.secret_doors), *chances, lead)


def _telling(finder: RouteFinder, spots: Sequence[Landmark]) -> list[Landmark]:
    """Rooms and doors before corridors, of which a large map has hundreds."""
    return sorted(spots, key=lambda it: not (it.is_door or finder.plan.areas[it.number].is_room))


def _route(
    finder: RouteFinder, way: CandidateRoute, sample: Sample, minutes: float | None
) -> Route:
    areas = finder.plan.areas
    named = {corridor.name for corridor in finder.scenario.spec.corridors}

    def names(leg: Sequence[int]) -> list[str]:
        kept = [
            it
            for it in leg[1:-1]
            if areas[it].is_room or it in way.stops or areas[it].name in named
        ]
        return [areas[it].name for it in [leg[0], *kept, *leg[1:][-1:]]]

    legs = [names(leg) for leg in way.legs]
    places = [legs[0][0], *(name for leg in legs for name in leg[1:])]
    text = " > ".join(places)
    if len(legs) == 2 and way.legs[0] == way.legs[1][::-1]:
        text = f"{' > '.join(legs[0])}, and back the same way"
    secret_doors = [finder.text_of(Landmark(True, door)) for door in way.secret_doors]
    return Route(text, places, way.walk, way.edits, secret_doors, sample, minutes)
