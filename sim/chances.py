"""The three chances that every answer gives, and how they are put into words."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from sim.phrases import capital, outcome_word, percent, rough_odds

HOPELESS = 0.02  # a chance below this is too small to plan by, or to tell changes apart by

Chances = Mapping[str, float]  # by key


class Chance(NamedTuple):
    """The share of runs in which the job is done, and something else never happens."""

    key: str  # in JSON and in tables
    aim: str  # as a scenario's `aim` gives it
    word: str  # in a heading
    doing: str  # as in "the chance of going unseen"
    does: str  # as in "the party goes unseen"
    meaning: str
    lost_at: str | None  # the column of a run's row that has the minute when it was lost, or 0

    @property
    def label(self) -> str:
        return capital(self.word)


UNSEEN = Chance(
    key="unseen",
    aim="unseen",
    word="unseen",
    doing="going unseen",
    does="goes unseen",
    meaning="every goal is done and nobody is ever Found",
    lost_at="found_minute",
)
NO_ALARM = Chance(
    key="no_alarm",
    aim="no alarm",
    word="no alarm",
    doing="doing the job with no alarm",
    does="does the job with no alarm",
    meaning="every goal is done and the alarm is never raised",
    lost_at="alarm_minute",
)
DONE = Chance(
    key="done",
    aim="done",
    word="job done",
    doing="getting the job done",
    does="gets the job done",
    meaning="every goal is done, Found or not",
    lost_at=None,
)
CHANCES = {chance.key: chance for chance in (UNSEEN, NO_ALARM, DONE)}
AIMS = {chance.aim: chance for chance in CHANCES.values()}


def word_of(key: str) -> str:
    """The heading for a chance or an outcome."""
    return CHANCES[key].word if key in CHANCES else outcome_word(key)


def led_by(key: str) -> list[str]:
    """The keys of the three chances, after this one, which may also be an outcome."""
    return list(dict.fromkeys([key, *CHANCES]))


def headline(summary: Mapping[str, Any]) -> str:
    """The chance that a batch aims at, as in "Unseen 34% (±1), about 1 in 3."."""
    aim = CHANCES[summary["aim"]]
    share, (low, high) = summary["chances"][aim.key], summary["intervals"][aim.key]
    if layouts := summary.get("other_layouts"):  # beside which the dice's margin is nothing
        low, high = (percent(layouts[end], 0) for end in ("lowest", "highest"))
        return f"{aim.label} {percent(share, 0)} as laid out, but {low} to {high} in other layouts."
    if share in (0, 1):
        runs = f"{'all' if share else 'none'} of {summary['runs']:,} runs"
        return f"{aim.label} {share:.0%}: in {runs}."
    margin = 50 * (high - low)
    places = 0 if margin >= 0.5 else 1 if margin >= 0.05 else 2
    figure = f"{percent(share, places)} (±{margin:.{places}f})"
    figure += " as laid out" if "untried_layouts" in summary else ""
    return f"{aim.label} {figure}, {rough_odds(share)}."


def layout_note(summary: Mapping[str, Any]) -> str:
    """What to say after a headline that holds only for the layout that Footpad chose."""
    layouts = summary.get("other_layouts")
    return layouts["advice"] if layouts else summary.get("untried_layouts", "")


def other_chances(chances: Chances, aim: str, places: int = 0) -> str:
    """The chances that do not lead, as in "No alarm 41%. Job done 62%."."""
    others = ((CHANCES[key].label, chances[key]) for key in led_by(aim)[1:])
    return " ".join(
        f"{label} {percent(it, 1 if 0 < it < 0.01 else places)}." for label, it in others
    )


def better_aims(chances: Chances, aim: str) -> list[Chance]:
    """The chances that are within reach, if the one that is aimed at is hopeless."""
    if aim not in CHANCES or chances[aim] >= HOPELESS:
        return []
    return [it for it in CHANCES.values() if chances[it.key] >= HOPELESS]


def hopeless_note(chances: Chances, aim: str) -> str:
    """Points from a hopeless aim to the chances that are not. It is empty if there are none."""
    if not (better := better_aims(chances, aim)):
        return ""
    which = "the other two chances say" if better[1:] else f"the chance of {better[0].doing} says"
    keys = " or ".join(f"`aim: {it.aim}`" for it in better)
    return (
        f"The party hardly ever {CHANCES[aim].does}, so {which} more. To have"
        f" {'one' if better[1:] else 'it'} lead the odds and the advice, give the scenario"
        f" {keys}."
    )
