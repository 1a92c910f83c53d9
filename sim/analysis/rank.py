"""Prices single changes. Many are screened on few runs, and the leaders measured on fresh dice."""

from collections.abc import Iterable, Mapping

from sim.analysis.advice import NEGLIGIBLE, Advice, Priced
from sim.analysis.changes import Change, Weight
from sim.analysis.differences import beyond_luck
from sim.analysis.dungeon_changes import dungeon_changes
from sim.analysis.focus import Focus, Leeway, finders_in
from sim.analysis.idle_sentries import idle_sentries
from sim.analysis.party_changes import party_changes
from sim.analysis.samples import PROGRESS, Sample
from sim.analysis.start_minutes import odds_by_start_minute
from sim.analysis.trials import Budget, Trials

RISK = 0.01  # of reporting even one change that has no effect
SHOWN = 6  # in each list
MOST_BY_WEIGHT = {Weight.GENTLE: SHOWN, Weight.FIRM: 2, Weight.DRASTIC: 1}  # in a list
FEWEST_TRIED = 36
A_DELAY = 0.25  # minutes, on average

VARIANTS_WANTED, RUNS_WANTED = 85, 58_000
FIRST_LOOK = Budget(0.45, 150, 500)
SECOND_LOOK = Budget(0.14, 400, 3_000)
FINAL = Budget(0.33, 1_000, 10_000)


def advise(trials: Trials, keep: Iterable[str] = ()) -> Advice:
    """No change touches anything that `keep` names."""
    scenario, leeway = trials.scenario, Leeway.of(trials.scenario, keep)
    trials.begin(VARIANTS_WANTED, RUNS_WANTED)
    focus = Focus(scenario, trials.pilot, leeway)
    party = party_changes(scenario)
    room = max(trials.variants_within(FIRST_LOOK) - len(party), FEWEST_TRIED)
    changes = [*party, *dungeon_changes(focus, trials.until_found)[:room]]
    judge = _Judge(trials)

    played = trials.search(changes, FIRST_LOOK, "Screening the changes")
    tried = len(played)
    played = trials.search(judge.leaders(played, 2), SECOND_LOOK, "Looking closer at the best")
    played = trials.measure(judge.leaders(played, 1), FINAL, "Measuring them on fresh dice")
    real = judge.real_effects(played)
    return Advice(
        name=scenario.name,
        seed=trials.seed,
        outcome=trials.outcome,
        by_progress=judge.measure == PROGRESS,
        as_it_stands=trials.standing,
        runs=min(map(len, [trials.standing, *played.values()])),
        tried=tried,
        kept=leeway.kept,
        changes=[it for it in real if not judge.backfires(it)],
        backfires=[it for it in real if judge.backfires(it) and it.by_time],
        idle_sentries=idle_sentries(trials, focus),
        start_minutes=odds_by_start_minute(trials, focus),
        finders=finders_in(scenario, trials.standing),
    )


class _Judge:
    def __init__(self, trials: Trials) -> None:
        self.trials, self.outcome = trials, trials.outcome
        by_progress = self.outcome == "clean" and trials.standing.is_hopeless
        self.measure = PROGRESS if by_progress else self.outcome

    def priced(self, change: Change, before: Sample, after: Sample) -> Priced:
        difference = after.against(before, self.outcome)
        progress = after.against(before, PROGRESS) if self.measure == PROGRESS else None
        chance = min(max(before.chance(self.outcome) + difference.delta, 0), 1)
        reroutes = after.rooms != before.rooms
        by_time = not reroutes and self.is_down_to_time(change, before, after)
        return Priced(change, difference, progress, chance, reroutes, by_time)

    def is_down_to_time(self, change: Change, before: Sample, after: Sample) -> bool:
        """Where the running bonus starts below its limit, a door that delays the party helps it."""
        rules, earlier, later = self.trials.scenario.rules, before.minutes(), after.minutes()
        if not (rules.sneak_table and rules.starting_bonus < rules.bonus_cap and earlier and later):
            return False
        helps = after.against(before, "clean").delta > 0
        delay = later - earlier if helps else earlier - later
        return change.subject.kind == "door" and delay >= A_DELAY

    def backfires(self, it: Priced) -> bool:
        """As a lock that helps does. No game master would take that advice."""
        if self.outcome not in ("clean", "found"):
            return False
        return it.change.opposes(it.raises == (self.outcome == "clean"))

    def leaders(self, played: Mapping[Change, Sample], spare: int) -> list[Change]:
        """The best of each list, with `spare` times as many as it has room for."""
        runs = max(map(len, played.values()), default=1)
        before = self.trials.survey((), runs, "Looking at the dungeon")
        priced = [self.priced(it, before, sample) for it, sample in played.items()]
        lists: dict[str, list[Change]] = {}
        for it in sorted(priced, key=lambda it: -it.size):
            if it.size and self.is_wanted(it):
                own = lists.setdefault(self.list_of(it), [])
                if sum(self.are_alike(it, other, played) for other in own) < spare:
                    own.append(it.change)
        return [change for changes in lists.values() for change in _mostly_gentle(changes, spare)]

    def is_wanted(self, it: Priced) -> bool:
        """Nobody needs to make a hopeless dungeon harder."""
        if self.backfires(it):
            return it.by_time
        return self.measure != PROGRESS or self.list_of(it) != "down"

    def are_alike(self, it: Priced, other: Change, played: Mapping[Change, Sample]) -> bool:
        """A list has one change for each place, and one for each other way that they might go."""
        if {it.change.subject.kind, other.subject.kind} <= {"area", "lamp"}:
            one, two = (
                self.trials.scenario.area_name(each.squares[0]) for each in (it.change, other)
            )
            if one == two:
                return True
        if it.change.subject == other.subject and it.change.weight == other.weight != Weight.GENTLE:
            return True
        return it.reroutes and bool((played[it.change].rows == played[other].rows).all())

    def list_of(self, it: Priced) -> str:
        if self.backfires(it):
            return "backfires"
        if it.change.is_for_party:
            return "party"
        return "up" if it.raises else "down"

    def real_effects(self, played: Mapping[Change, Sample]) -> list[Priced]:
        """Those beyond luck, less any that are trifles beside the rest of their list."""
        priced = [self.priced(it, self.trials.standing, sample) for it, sample in played.items()]
        real = beyond_luck([it.ranked_by for it in priced], RISK)
        kept = [it for it, is_real in zip(priced, real, strict=True) if is_real]
        kept.sort(key=lambda it: -it.size)
        largest = {self.list_of(it): it.size for it in reversed(kept)}
        return [it for it in kept if it.size >= min(NEGLIGIBLE, largest[self.list_of(it)] / 5)]


def _mostly_gentle(changes: list[Change], spare: int) -> list[Change]:
    """The first few. Heavier ones past their allowance get only the room that is left over."""

    def is_past_allowance(change: Change) -> bool:
        as_heavy = [it for it in changes if it.weight == change.weight]
        return as_heavy.index(change) >= spare * MOST_BY_WEIGHT[change.weight]

    return sorted(changes, key=is_past_allowance)[: spare * SHOWN]
