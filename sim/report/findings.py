"""What stands out, in sentences. Each gives its figure, and none claims more than the runs show."""

from collections.abc import Iterator
from typing import NamedTuple

from sim.batch.results import Results
from sim.batch.statistics import wilson
from sim.engine.codes import Cause
from sim.phrases import OUTCRY_MEANINGS, counted, listed, percent, some_of, word_for
from sim.report.blame import TIES, Blame, Culprit
from sim.report.watches import Watch

FEWEST_DETECTIONS = 30
STANDS_OUT = 0.25  # of all first detections
HARDLY_MATTERS = 0.01  # likewise
OFTEN_LATE = 0.05  # of runs
MOSTLY_LATE = 0.25  # likewise; past this, it is said first
WORTH_SAYING = 0.01  # likewise
MOST_NAMED = 3

_CAUSES = {
    "unlucky dice": "No modifier was against the sneaker; the dice just fell badly",
    "meeting": "Sneaker and sentry run into each other, and no roll can help",
    "natural 00": "A natural 00 gives anyone away",
    "failed strike": "An attack does not take its target out",
    "close to a sentry": "The way leads too near a sentry",
    "bright light": "Bright light shows the sneakers up",
    "carried light": "A carried light shows the sneakers up",
    "open ground": "There is nothing to hide behind",
    "bad footing": "Noisy or steep ground gives the sneakers away",
    "alert sentry": "A sentry is on the alert",
    "suspicious sentry": "A sentry had noticed something already, and was looking for more",
    "scent": "A sentry smells the sneakers out",
    "failed lift": "A sentry feels a hand on its key",
    "no cover": "A sentry sees the sneakers clearly, so no roll can hide them",
    "armour": "Armour makes too much noise",
    "hurrying": "Two actions in a minute cost too much",
    "untrained": "An untrained sneaker is out of their depth",
    "running penalty": "Bad Sneak results have piled up",
}


class Finding(NamedTuple):
    claim: str
    evidence: str


def findings(results: Results, blame: Blame, watches: list[Watch]) -> list[Finding]:
    runs = counted(len(results), "run")
    if not watches:
        found = [Finding("Nobody is on guard.", f"With no sentries, nobody is Found in {runs}.")]
    elif not blame.detections:
        bound = percent(results.summary["intervals"]["found"][1], 2)
        found = [Finding("Nobody is ever Found.", f"After {runs}, the chance is at most {bound}.")]
    elif blame.detections < FEWEST_DETECTIONS:
        evidence = f"Someone is Found in {blame.detections} of {runs}. More runs would say more."
        found = [Finding("There are too few detections to lay blame.", evidence)]
    else:
        found = [
            _choke_point(results, blame),
            *_sharpest(blame),
            *_idlers(results, blame, watches),
            *_weak_link(results, blame),
            _commonest_sighting(results, blame),
            _fault(blame),
        ]
    found += [*_contacts(results), *_outcry(results), *_fights(results)]
    found += [*_captures(results), *_alarm(results)]
    late = results.summary["outcomes"]["timeout"]
    if late < OFTEN_LATE:
        return found
    allowed = counted(results.scenario.minutes, "minute")
    evidence = f"In {percent(late)} of runs, the mission outlasts its {allowed}."
    lateness = Finding("Time runs out.", evidence)
    is_the_story = late >= min(results.summary["found"], MOSTLY_LATE)
    return [lateness, *found] if is_the_story else [*found, lateness]


def _clearly_more(one: Culprit, other: Culprit, runs: int) -> bool:
    return wilson(one.runs, runs)[0] > wilson(other.runs, runs)[1]


def _share(culprit: Culprit, blame: Blame) -> str:
    return f"{percent(culprit.runs / blame.detections, 0)} of first detections"


def _leads(culprits: list[Culprit], blame: Blame) -> bool:
    worst, *others = culprits
    is_ahead = not others or _clearly_more(worst, others[0], blame.detections)
    return is_ahead and worst.runs >= STANDS_OUT * blame.detections


def _choke_point(results: Results, blame: Blame) -> Finding:
    worst = blame.areas[0]
    if not _leads(blame.areas, blame):
        evidence = f"The worst place, {worst.name}, has {_share(worst, blame)}"
        runner_up = blame.areas[1]
        after = f", and {runner_up.name} has {percent(runner_up.runs / blame.detections, 0)}."
        return Finding("There is no one choke point.", evidence + after)
    risk = percent(results.tables.areas["risk_per_visit"][worst.number], 0)
    evidence = f"It has {_share(worst, blame)}, and {risk} of visits there give the party away."
    return Finding(f"The choke point is {worst.name}.", evidence)


def _sharpest(blame: Blame) -> Iterator[Finding]:
    if len(blame.sentries) > 1 and _leads(blame.sentries, blame):
        worst, runner_up = blame.sentries[:2]
        rival = f"against {percent(runner_up.runs / blame.detections, 0)} for {runner_up.name}"
        rest = rival if runner_up.runs else "and no other sentry is ever first"
        yield Finding(
            f"The greatest danger is {worst.name}.", f"That is {_share(worst, blame)}, {rest}."
        )


def _idlers(results: Results, blame: Blame, watches: list[Watch]) -> Iterator[Finding]:
    """Names the sentries who hardly matter, by every find and suspicion and not only the first."""
    tallies = results.batch.tallies
    stirs = tallies.sentry_finds + tallies.sentry_suspicions
    counts = {watch.sheet.group: int(stirs[watch.members].sum()) for watch in watches}
    never = [name for name, count in counts.items() if not count]
    seldom = [name for name, count in counts.items() if count < HARDLY_MATTERS * blame.detections]
    if idle := never or seldom:
        names = some_of(idle, MOST_NAMED)
        times = counted(sum(counts[name] for name in idle), "time")
        deeds = "No find and no suspicion" if never else f"A find or a suspicion just {times}"
        yield Finding(
            f"{'Never' if never else 'Hardly ever'} a danger: {names}.",
            f"{deeds} in {counted(len(results), 'run')}, though a sentry can still matter by"
            " making the party go another way.",
        )


def _weak_link(results: Results, blame: Blame) -> Iterator[Finding]:
    if len(blame.sneakers) < 2:
        return
    worst, runner_up = blame.sneakers[:2]
    rates = [percent(it.runs / len(results)) for it in (worst, runner_up)]
    deed = "makes the roll that fails" if results.scenario.rules.roll_as_worst else "is Found first"
    evidence = f"{worst.name} {deed} in {rates[0]} of runs, and {runner_up.name} in {rates[1]}."
    if blame.counts_ties:
        evidence += f" {TIES}"
    if _clearly_more(worst, runner_up, len(results)):
        yield Finding(f"{worst.name} gives the party away.", evidence)
    else:
        yield Finding("No one member gives the party away.", evidence)


def _fault(blame: Blame) -> Finding:
    worst = blame.causes[0]
    evidence = f"{_CAUSES[worst.name]}: {_share(worst, blame)}."
    if worst.name == word_for(Cause.UNLUCKY_DICE):
        return Finding("Most findings come down to the dice.", evidence)
    return Finding(f"Most at fault: {worst.name}.", evidence)


def _commonest_sighting(results: Results, blame: Blame) -> Finding:
    how, share = next(iter(results.summary["found_how"].items()))
    usual = blame.sightings[0]
    place = results.scenario.plan.areas[usual.area].prose_name
    return Finding(
        f"The party is {how} in {percent(share / results.summary['found'], 0)} of detections.",
        f"Most often it is in {place}, {usual.text}: {percent(usual.runs / blame.detections, 0)}.",
    )


def _is_enough(share: float, results: Results) -> bool:
    return round(share * len(results)) >= FEWEST_DETECTIONS


def _contacts(results: Results) -> Iterator[Finding]:
    endings = results.summary["first_contact"]
    if not _is_enough(total := sum(endings.values()), results):
        return
    ways = {
        "silences the witnesses": endings["silenced"],
        "talks its way by": endings["talked"],
        "goes on after the shout": endings["won"] + endings["pressed on"],
        "runs": endings["fled"] + endings["broke off"],
        "is caught": endings["lost"],
    }
    quiet = percent((endings["silenced"] + endings["talked"]) / total, 0)
    how = listed(f"{way} in {percent(share / total, 0)}" for way, share in ways.items() if share)
    yield Finding(f"The party stops the shout in {quiet} of first contacts.", f"It {how}.")


def _outcry(results: Results) -> Iterator[Finding]:
    summary = results.summary
    if not _is_enough(summary["alarm"], results):
        return
    (place, there), (caller, by_it), (cause, for_that) = (
        next(iter(summary[key].items())) for key in ("alarm_in", "alarm_by", "alarm_because")
    )
    shares = [percent(it / summary["alarm"], 0) for it in (there, by_it, for_that)]
    yield Finding(
        f"The alarm is raised in {percent(summary['alarm'], 0)} of runs.",
        f"Of first alarms, {shares[0]} are in {place}, {shares[1]} come from {caller}, and"
        f" {shares[2]} are because {OUTCRY_MEANINGS[cause]}.",
    )


def _fights(results: Results) -> Iterator[Finding]:
    summary = results.summary
    if not _is_enough(summary["fights"], results):
        return
    evidence = f"Those runs cost the party {percent(summary['wounds'], 0)} of its hit points"
    if summary["wounds"] and len(summary["fights_with"]) > 1:
        evidence += f", and it loses the most to {next(iter(summary['fights_with']))}"
    yield Finding(f"There is a fight in {percent(summary['fights'], 0)} of runs.", f"{evidence}.")


def _alarm(results: Results) -> Iterator[Finding]:
    """Says who comes to an alarm, if that is more than the finder."""
    brought = results.summary["alarm_brings"]
    number = round(sum(it["number"] for it in brought.values()))
    usual = {name: it for name, it in brought.items() if it["number"] >= 0.5}
    if usual and number > 1:
        soonest = [f"{name} {how_soon(it['minutes'])}" for name, it in usual.items()]
        yield Finding(
            f"An alarm brings about {number} sentries.",
            f"Usually that is {some_of(soonest, 2 * MOST_NAMED)}.",
        )


def how_soon(minutes: float) -> str:
    return "at once" if minutes < 0.5 else f"in {counted(round(minutes), 'minute')}"


def _captures(results: Results) -> Iterator[Finding]:
    """Says how often anyone is caught, since the outcome of that name needs the whole party."""
    someone, everyone = (
        results.summary["someone_caught"],
        results.summary["outcomes"]["caught"],
    )
    if someone - everyone >= WORTH_SAYING:
        names, caught = (results.tables.sneakers[it] for it in ("sneaker", "caught"))
        yield Finding(
            f"Someone is caught in {percent(someone, 0)} of runs.",
            f"That is {names[caught.argmax()]} in {percent(caught.max())},"
            f" and the whole party in {percent(everyone)}.",
        )
