"""Prints a batch's summary."""

from collections.abc import Mapping, Sequence
from itertools import islice
from typing import Any

from sim.chances import CHANCES, better_aims, headline, hopeless_note, layout_note, other_chances
from sim.cli.terminal import say, say_list, say_table
from sim.phrases import (
    ENDING_MEANINGS,
    OPENING_MEANINGS,
    OUTCOME_MEANINGS,
    counted,
    house_rules_played,
    house_rules_text,
    listed,
    outcome_word,
    percent,
    some_of,
)
from sim.systems.two_d6.dice import BACKSTAB_MEANINGS

Summary = Mapping[str, Any]
MOST_LISTED = 5


def show_summary(summary: Summary) -> None:
    if summary["warnings"]:
        say_list("Looks wrong", summary["warnings"])
        say()
    say(f"{summary['name']}: {headline(summary)}", "bold")
    if note := layout_note(summary):
        say(note)
    say(other_chances(summary["chances"], summary["aim"]))
    if note := hopeless_note(summary["chances"], summary["aim"]):
        say(note)
    say(summary["plan"])
    if before := summary.get("plan_before"):
        say(f"That is a change of plan. Without --set: {before}")
    if summary["partial"]:
        say(f"Partial: stopped after {counted(summary['runs'], 'run')}.", "bold")
    outcomes = [
        (outcome_word(name), percent(share), _interval(summary, name), OUTCOME_MEANINGS[name])
        for name, share in summary["outcomes"].items()
    ]
    say_table("Outcomes, with 95% intervals", outcomes, "lrrl")
    if any(share for side, share in summary["surprised"].items() if side != "neither"):
        _show_shares("Surprised at the first encounter", summary["surprised"], OPENING_MEANINGS)
    if summary["backstabs"]:
        _show_shares("Backstab results, of those rolled", summary["backstab"], BACKSTAB_MEANINGS)
    if summary["found"]:
        legs = f"{percent(summary['found_going_in'])} on the way in"
        if summary["found_going_out"]:
            legs += f", {percent(summary['found_going_out'])} on the way out"
        rows = _leaders(
            summary,
            {
                "where": "found_in",
                "by whom": "found_by",
                "how": "found_how",
                "why": "found_because",
            },
        )
        say_table(f"First found in {percent(summary['found'])} of runs: {legs}", rows, "ll")
    _show_contacts(summary)
    _show_alarm(summary)
    say_list("Assumed", summary["assumed"])
    say()
    say(
        f"{counted(summary['runs'], 'run')} with seed {summary['seed']}, {summary['rules']} rules,"
        f" {listed(summary['pace'])} pace. A typical run takes {summary['minutes']['median']:g}"
        f" of the {summary['time_limit']} minutes allowed."
    )
    say(f"House rules: {house_rules_text(house_rules_played(summary), summary['units'])}.", "dim")


def _show_contacts(summary: Summary) -> None:
    if endings := {name: share for name, share in summary["first_contact"].items() if share}:
        _show_shares("How the first contact ends, as shares of all runs", endings, ENDING_MEANINGS)
    if summary["fights"]:
        rows = [
            (group, f"{100 * it['per_run']:.1f}", f"{it['hp_lost']:.1f}")
            for group, it in _most(summary["fights_with"])
        ]
        title = (
            f"There is a fight in {percent(summary['fights'])} of runs, and those cost"
            f" {percent(summary['wounds'], 0)} of the party's hit points"
        )
        say_table(title, rows, "lrr", ("against", "fights in 100 runs", "hp lost in each"))


def _show_alarm(summary: Summary) -> None:
    if summary["alarm"]:
        rows = _leaders(
            summary, {"where": "alarm_in", "by whom": "alarm_by", "why": "alarm_because"}
        )
        say_table(f"The alarm is raised in {percent(summary['alarm'])} of runs", rows, "ll")
    if summary["alarm_brings"]:
        rows = [(group, _answer(**answer)) for group, answer in _most(summary["alarm_brings"])]
        say_table("The alarm brings", rows, "ll")


def _leaders(summary: Summary, keys: Mapping[str, str]) -> list[tuple[str, str]]:
    """Gives a row for each label, with the largest shares under its key."""
    return [
        (label, ", ".join(f"{name} {percent(share)}" for name, share in _most(summary[key])))
        for label, key in keys.items()
    ]


def show_summaries(summaries: Sequence[Summary]) -> None:
    """Prints one table for several scenarios."""
    if warnings := [f"{one['file']}: {text}" for one in summaries for text in one["warnings"]]:
        say_list("Looks wrong", warnings)
    aims = list(dict.fromkeys(CHANCES[summary["aim"]].word for summary in summaries))
    failures = [name for name in OUTCOME_MEANINGS if name not in ("clean", "spotted")]
    rows = [
        (
            f"{summary['file']} (partial)" if summary["partial"] else summary["file"],
            *map(percent, summary["chances"].values()),
            *(percent(summary["outcomes"][name]) for name in failures),
            (f"{CHANCES[summary['aim']].word} " if aims[1:] else "")
            + _interval(summary, summary["aim"]),
            f"{summary['runs']:,}",
        )
        for summary in summaries
    ]
    interval = f"{'its aim' if aims[1:] else aims[0]}, 95%"
    header = ("scenario", *(it.word for it in CHANCES.values()), *failures, interval, "runs")
    say_table("", rows, "l" + "r" * (len(header) - 1), header)
    if hopeless := [it["file"] for it in summaries if better_aims(it["chances"], it["aim"])]:
        say()
        say(
            f"The aim is hopeless in {some_of(hopeless)}, but another chance is not. To go by that"
            " one, make it the scenario's `aim`, as in `aim: done`."
        )
    unsure = [
        f"{one['file']}: {percent(layouts['lowest'], 0)} to {percent(layouts['highest'], 0)}."
        f" Place the door of {layouts['corridor']}."
        for one in summaries
        if (layouts := one.get("other_layouts"))
    ]
    if unsure:
        say_list("In other layouts of the same rooms", unsure)
    if any(summary["assumed"] for summary in summaries):
        say()
        say("Some things were assumed. `footpad check SCENARIO` lists them.")


def _interval(summary: Summary, name: str) -> str:
    low, high = summary["intervals"][name]
    return f"{100 * low:.1f} to {100 * high:.1f}"


def _answer(number: float, minutes: float) -> str:
    """Says how many of a group come to the average alarm, and how soon."""
    when = "at once" if minutes < 0.5 else f"in about {counted(round(minutes), 'minute')}"
    if number > 1.05:
        return f"{number:.2g} of them, {when}"
    return when if number > 0.95 else f"{when}, to {percent(number, 0)} of alarms"


def _most(shares: Mapping[str, Any]) -> list[tuple[str, Any]]:
    return list(islice(shares.items(), MOST_LISTED))


def _show_shares(title: str, shares: Mapping[str, float], meanings: Mapping[str, str]) -> None:
    say_table(title, [(meanings[name], percent(share)) for name, share in shares.items()], "lr")
