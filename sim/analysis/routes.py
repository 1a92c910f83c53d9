"""The best few ways through a dungeon, by their simulated odds."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from sim.analysis.differences import Difference
from sim.analysis.points import with_margin
from sim.analysis.route_finder import CandidateRoute, Landmark, RouteFinder
from sim.analysis.trials import Budget, Sample, Trials
from sim.engine.codes import Outcome
from sim.phrases import percent, set_arguments, some_of
from sim.text.sections import Row, Section

MOST_SHOWN = 3  # without the secret doors, and again with them
FEWEST_TRIED, MOST_TRIED = 4, 12  # likewise
LEAST_DIFFERENT = 0.4  # the share of their places in which two ways have to differ
DECISIVE = 0.1  # a back door's lead, at the least
DECISIVE_RATIO = 2  # it multiplies the chance of clean, or divides that of failing, by this
EASY = 0.5

SCREENING = Budget(8, 300, 3_000)
FINAL = Budget(10, 1_000, 10_000)


class Route(NamedTuple):
    text: str
    places: Sequence[str]
    overrides: Sequence[str]
    secret_doors: Sequence[str]
    is_current: bool
    sample: Sample

    @property
    def minutes(self) -> float | None:
        """The mean of the runs that did every goal. A run that fails early is not a quick one."""
        rows = self.sample.rows
        done = rows["minutes"][rows["outcome"] <= Outcome.SPOTTED]
        return float(done.mean()) if len(done) else None


class BackDoor(NamedTuple):
    place: str
    is_secret: bool
    clean: float
    otherwise: float  # by the best way that avoids it
    difference: Difference

    @property
    def is_decisive(self) -> bool:
        multiplies = self.clean >= DECISIVE_RATIO * self.otherwise
        divides = 1 - self.otherwise >= DECISIVE_RATIO * (1 - self.clean)
        return self.difference.interval[0] >= DECISIVE and (multiplies or divides)

    @property
    def text(self) -> str:
        return (
            f"One way makes the rest pointless{', once it is known' * self.is_secret}:"
            f" {self.place}. By it, {percent(self.clean)} of runs are clean, and by the best way"
            f" that avoids it, {percent(self.otherwise)}."
        )


class _Duel(NamedTuple):
    spot: Landmark
    best: CandidateRoute
    rival: CandidateRoute


def find_routes(trials: Trials) -> "Routes":
    finder = RouteFinder(trials)
    room = trials.variants_within(SCREENING.effort / 2, SCREENING.least_runs)
    most = min(max(room, FEWEST_TRIED), MOST_TRIED)
    ways = finder.ways(most)
    screened = trials.play(ways, range(trials.runs_within(SCREENING, len(ways))), "Trying ways")
    ranked = _ranked(screened)
    plain = [way for way in ranked if not way.secret_doors]
    shown = [*_different(plain), *_different([way for way in ranked if way.secret_doors])]
    duels = list(dict.fromkeys(filter(None, (_duel(finder, it) for it in (plain, ranked)))))

    finalists = list(dict.fromkeys([*shown, *(way for duel in duels for way in duel[1:])]))
    dice = trials.fresh(trials.runs_within(FINAL, len(finalists) + 1))
    final = trials.play(finalists, dice, "Measuring the best on fresh dice")
    back_doors = [
        _back_door(finder, duel, final) for duel in duels if _is_apart(duel, shown, final)
    ]
    chokes = finder.chokes(with_secrets=False)
    even_so = set(finder.chokes(with_secrets=True))
    return Routes(
        name=trials.scenario.name,
        seed=trials.seed,
        as_it_stands=trials.as_it_stands(dice),
        routes=[_route(finder, way, final[way]) for way in _ranked(final) if way in shown],
        chokes={finder.text_of(spot): spot not in even_so for spot in _telling(finder, chokes)},
        back_doors=[it for it in back_doors if it.is_decisive],
    )


def _ranked(played: Mapping[CandidateRoute, Sample]) -> list[CandidateRoute]:
    def merit(way: CandidateRoute) -> tuple[float, float]:
        return played[way].chance("clean"), played[way].chance("spotted")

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
    areas = [
        Landmark(False, it) for it in sorted(walked, key=lambda it: finder.plan.areas[it].unnamed)
    ]
    secret = [Landmark(True, door) for door in best.secret_doors]
    duels = [
        _Duel(spot, best, rival)
        for spot in secret or [*areas, *sorted(best.spots)]
        if (rival := next((way for way in ranked if spot not in way.spots), None))
    ]
    return max(duels, key=lambda duel: ranked.index(duel.rival), default=None)


def _is_apart(
    duel: _Duel, shown: Sequence[CandidateRoute], final: Mapping[CandidateRoute, Sample]
) -> bool:
    """A place that all the best ways share is the main road, unless it makes the job easy."""
    avoided = any(duel.spot not in way.spots for way in shown)
    return avoided or final[duel.best].chance("clean") >= EASY


def _back_door(
    finder: RouteFinder, duel: _Duel, final: Mapping[CandidateRoute, Sample]
) -> BackDoor:
    best, rival = final[duel.best], final[duel.rival]
    chances = best.chance("clean"), rival.chance("clean")
    is_secret = bool(duel.best.secret_doors)
    return BackDoor(finder.text_of(duel.spot), is_secret, *chances, best.against(rival, "clean"))


def _telling(finder: RouteFinder, spots: Sequence[Landmark]) -> list[Landmark]:
    """Rooms and doors before corridors, of which a large map has hundreds."""
    return sorted(spots, key=lambda it: not (it.is_door or finder.plan.areas[it.number].is_room))


def _route(finder: RouteFinder, way: CandidateRoute, sample: Sample) -> Route:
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
    is_current = way.spots == finder.own.spots
    return Route(text, places, way.overrides, secret_doors, is_current, sample)


@dataclass(frozen=True)
class Routes:
    name: str
    seed: int
    as_it_stands: Sample
    routes: Sequence[Route]  # the best first
    chokes: Mapping[str, bool]  # whether a secret door gets round each
    back_doors: Sequence[BackDoor]

    def summary(self) -> dict[str, Any]:
        routes = [
            {
                "text": it.text,
                "places": list(it.places),
                "set": list(it.overrides),
                "clean": it.sample.chance("clean"),
                "interval": list(it.sample.interval("clean")),
                "minutes": it.minutes,
                "secret_doors": list(it.secret_doors),
                "current": it.is_current,
            }
            for it in self.routes
        ]
        back_doors = [
            {"text": it.text, "place": it.place, "secret": it.is_secret}
            | {"clean": it.clean, "otherwise": it.otherwise}
            for it in self.back_doors
        ]
        return {
            "name": self.name,
            "seed": self.seed,
            "runs": len(self.as_it_stands),
            "clean": self.as_it_stands.chance("clean"),
            "routes": routes,
            "choke_points": list(self.chokes),
            "bypassed_by_secrets": [name for name, bypassed in self.chokes.items() if bypassed],
            "back_doors": back_doors,
        }

    def sections(self) -> list[Section]:
        now = self.as_it_stands
        figure = with_margin(now.chance("clean"), now.interval("clean"))
        opening = (
            f"Each way was played {len(now):,} times on fresh dice (seed {self.seed}). Minutes are"
            " the mean of the runs that did every goal."
        )
        plain = [it for it in self.routes if not it.secret_doors]
        secret = [it for it in self.routes if it.secret_doors]
        sections = [
            Section(f"{self.name}: clean {figure} as it stands", [opening]),
            _table("Ways without secret doors" if secret else "Ways through", plain),
            _table("Ways for a party that knows the secret doors", secret),
            Section("Choke points", self._choke_texts()),
            Section("Back door", [it.text for it in self.back_doors]),
        ]
        return [section for section in sections if section.rows or section.paragraphs]

    def _choke_texts(self) -> list[str]:
        if not self.chokes:
            return ["None: there is a way round every room between the start and the goals."]
        texts = [f"Every way goes through {some_of(list(self.chokes))}."]
        if bypassed := [name for name, is_bypassed in self.chokes.items() if is_bypassed]:
            which = some_of(bypassed) if len(bypassed) < len(self.chokes) else "that"
            texts.append(f"Only a secret door gets round {which}.")
        return texts


def _table(title: str, routes: Sequence[Route]) -> Section:
    rows = []
    for it in routes:
        text = f"{it.text}."
        text += f" Uses {some_of(it.secret_doors)}." if it.secret_doors else ""
        text += " This is the way they take as it stands." * it.is_current
        figure = with_margin(it.sample.chance("clean"), it.sample.interval("clean"))
        minutes = "-" if it.minutes is None else f"{it.minutes:.0f}"
        rows.append(Row((figure, minutes, text), set_arguments(it.overrides)))
    return Section(title, (), ("clean", "minutes", "way"), "rrl", rows)
