"""`footpad odds`: exact odds at the table, with no map."""

from collections.abc import Callable, Mapping
from fractions import Fraction
from typing import Annotated, Any

import typer
from typer import Option

from sim.cli import options
from sim.cli.terminal import say, say_json, say_table
from sim.errors import FootpadError
from sim.phrases import BACKSTAB_MEANINGS, OPENING_MEANINGS, counted, percent, rough_odds
from sim.rules import contest as contest_rules
from sim.rules import odds as exact
from sim.rules.backstab import backstab_modifiers
from sim.rules.conditions import (
    Light,
    Terrain,
    conditions_modifier,
    resolve_moonlight,
    terrain_balance,
    terrain_ladders,
)
from sim.rules.rule_sets import RULE_SETS
from sim.rules.senses import Concealment, Line, Observer, Sense, Surroundings, exposure_to
from sim.rules.sneak import UNCAPPED, sneak_modifiers
from sim.rules.surprise import Opening, SurpriseSteps, surprise_chance
from sim.rules.traits import added_up, surprise_steps
from sim.scenario import units
from sim.scenario.vocabulary import Vocabulary, fold, split_list, word_for
from sim.sentinels import NO_PATH
from sim.text.dice_text import modifiers_text

MOST_MINUTES = 120

odds = typer.Typer(
    help="Exact odds at the table, with no map.\n\nExample: footpad odds sneak --level 3 --feet 40",
    no_args_is_help=True,
)


def _typed(read: Callable[[str], Any], help_text: str, metavar: str = "N") -> Any:
    """An option that is read as a scenario would read it."""

    def parse(text: Any) -> Any:
        try:
            return read(text) if isinstance(text, str) else text
        except ValueError as error:
            raise typer.BadParameter(str(error)) from None

    # A word's default is the number of an enum, which would mean nothing to the reader.
    return Option(parser=parse, help=help_text, metavar=metavar, show_default=metavar == "N")


def _word(kind: str, text: str) -> str:
    return Vocabulary().look_up(kind, text)[0].upper().replace(" ", "_")


def _terrain(text: str) -> Terrain:
    return Terrain(sum({Terrain[_word("terrain", one)] for one in split_list(text)}))


def _steps(text: str) -> SurpriseSteps:
    vocabulary = Vocabulary()
    classes = vocabulary.meanings["class"]
    stepless = {
        "anyone",
        *(word for word, (one,) in classes.items() if one not in vocabulary.traits),
    }
    try:
        names = {vocabulary.trait(one) for one in split_list(text) if fold(one) not in stepless}
    except ValueError as error:
        raise FootpadError(str(error).partition(" Your own")[0]) from None
    return surprise_steps(added_up(vocabulary.traits[name] for name in names))


Dex = Annotated[int, _typed(units.dex_modifier, "The Dex modifier, as in +2.")]
Level = Annotated[int, Option(min=0, max=40, metavar="N", help="For a thief or the like; else 0.")]
Bonus = Annotated[int, _typed(units.whole_number, "The running bonus so far.")]
Feet = Annotated[int, _typed(lambda text: round(units.length(text).feet(10)), "The distance.")]
LightWord = Annotated[
    int, _typed(lambda text: Light[_word("light", text)], "As in dark or torchlit.", "WORD")
]
TerrainWords = Annotated[int, _typed(_terrain, 'As in "pillars, gravel".', "WORDS")]
Side = Annotated[str, Option(metavar="WORDS", help='Class and gear, as in "ranger, elven cloak".')]


def _conditions(light: int, terrain: int) -> tuple[Light, Terrain]:
    return resolve_moonlight(Light(light), Terrain(terrain)), Terrain(terrain)


def _table_conditions(light: int, terrain: int) -> int:
    seen, ground = _conditions(light, terrain)
    return conditions_modifier(seen, terrain_balance(ground))


def _show_chances(chances: Mapping[str, Fraction], meanings: Mapping[str, str], title: str) -> None:
    rows = [(meanings[name], percent(float(chance))) for name, chance in chances.items()]
    say_table(title, rows, "lr")


def _floats(chances: Mapping[str, Fraction]) -> dict[str, float]:
    return {name: float(chance) for name, chance in chances.items()}


@odds.command()
def sneak(
    dex: Dex = 0,
    level: Level = 0,
    feet: Feet = 100,
    minutes: Annotated[int, Option(min=1, max=MOST_MINUTES, metavar="N", help="How long.")] = 1,
    bonus: Bonus = 0,
    light: LightWord = Light.NORMAL.value,
    terrain: TerrainWords = 0,
    actions: Annotated[int, Option(min=0, max=4, metavar="N", help="0 is keeping still.")] = 1,
    hide_again: Annotated[bool, Option("--hide-again", help="Found, and trying to hide.")] = False,
    bonus_cap: Annotated[
        int | None, Option(min=0, metavar="N", help="Limit the running bonus; combined uses 6.")
    ] = None,
    as_json: options.AsJson = False,
) -> None:
    """The 2d6 Sneak table, over one minute or several, as the 2d6 rules play it.

    Example: footpad odds sneak --dex +1 --level 3 --feet 40 --minutes 5
    """
    conditions = _table_conditions(light, terrain)
    modifiers = sneak_modifiers(dex, bonus, level, 0 if hide_again else actions, feet, conditions)
    cap = RULE_SETS["2d6"].bonus_cap if bonus_cap is None else bonus_cap
    by_minute = exact.sneak_odds(modifiers, minutes, cap, hide_again)
    ending, chance = "hidden" if hide_again else "found", float(by_minute[-1].ended)
    results = {f"{result:+}": one for result, one in exact.sneak_results(sum(modifiers)).items()}
    if as_json:
        document = {ending: chance, "by_minute": [float(one.ended) for one in by_minute]}
        say_json(document | {"modifier": sum(modifiers), "results": _floats(results)})
        return
    within = f"within {counted(minutes, 'minute')}"
    say(f"{ending.title()} {within}: {percent(chance)}, {rough_odds(chance)}.", "bold")
    limit = "no limit" if cap == UNCAPPED else f"a limit of {cap}"
    named = modifiers_text(modifiers, distance=f"{feet} ft") or "no modifiers"
    say(f"2d6 {sum(modifiers):+} ({named}), with {limit} to the running bonus.")
    meanings = {name: name for name in results} | (
        {"+4": "Hidden"} if hide_again else {"-4": "Found"}
    )
    _show_chances(results, meanings, "The first minute's result")
    if minutes > 1:
        rows = [
            (
                str(at),
                percent(float(one.ended)),
                "" if one.mean_bonus is None else f"{float(one.mean_bonus):+.1f}",
            )
            for at, one in enumerate(by_minute, 1)
        ]
        say_table("", rows, "rrr", ("minute", f"{ending} by then", "mean running bonus if not"))


@odds.command()
def contest(
    mind: Annotated[int, _typed(units.percent, "The sneaker's percentage.")] = 50,
    vigilance: Annotated[int, _typed(units.percent, "The sentry's percentage.")] = 50,
    ladder: Annotated[int, _typed(units.points, "A rung, added to anything below.")] = 0,
    light: LightWord = Light.NORMAL.value,
    terrain: TerrainWords = 0,
    alertness: Annotated[
        int,
        _typed(
            lambda text: contest_rules.Alertness[_word("alertness", text)], "As in bored.", "WORD"
        ),
    ] = contest_rules.Alertness.NORMAL.value,
    feet: Feet = 0,
    out_of_view: Annotated[
        bool, Option("--out-of-view", help="Round a corner, or behind its back.")
    ] = False,
    armour: Annotated[bool, Option("--armour", "--armor", help="In noisy armour.")] = False,
    hurried: Annotated[bool, Option("--hurried", help="Two actions this minute.")] = False,
    untrained: Annotated[bool, Option("--untrained", help="Not trained in stealth.")] = False,
    sentries: Annotated[int, Option(min=1, max=100, metavar="N", help="How many roll.")] = 1,
    minutes: Annotated[int, Option(min=1, max=MOST_MINUTES, metavar="N", help="How long.")] = 1,
    as_json: options.AsJson = False,
) -> None:
    """The d100 contest of Mind against Vigilance.

    Example: footpad odds contest --mind 55 --vigilance 40 --light dim
    """
    seen, ground = _conditions(light, terrain)
    place = Surroundings(seen, False, *terrain_ladders(ground), Terrain.GAS in ground)
    observer = Observer(awake=alertness != contest_rules.Alertness.ASLEEP)
    exposure = exposure_to(
        observer, Line(feet, not out_of_view), True, place, Concealment(), NO_PATH, True
    )
    parts = contest_rules.build_ladder(exposure, alertness, armour, hurried, 0)
    total = ladder + sum(parts)
    score = contest_rules.stealth_score(mind, total, not untrained)
    chance = float(exact.contest_odds(score, vigilance, sentries) ** minutes)
    if as_json:
        say_json(
            {"won": chance, "lost": 1 - chance, "ladder": contest_rules.rung(total), "score": score}
        )
        return
    every = f" in each of {minutes} minutes" if minutes > 1 else ""
    say(f"The sneaker wins{every}: {percent(chance)}, {rough_odds(chance)}.", "bold")
    penalty = contest_rules.untrained_penalty(total, not untrained)
    handicap = f", untrained {penalty:+}" if penalty else ""
    say(
        f"Mind {mind}, ladder {contest_rules.rung(total):+}{handicap}"
        f" = {score}, against {counted(sentries, 'sentry', 'sentries')} with Vigilance {vigilance}."
    )
    if exposure.in_plain_sight:
        say("The sneaker is in plain sight, so a lost contest is Found at once.")
    elif exposure.sense == Sense.HEARD:
        say("The sneaker is out of view, and can only be heard. The light counts as dark.")


@odds.command()
def surprise(
    sneaker: Side = "",
    sentry: Side = "",
    gas: Annotated[bool, Option("--gas", help="In gas, fog or smoke.")] = False,
    alert: Annotated[bool, Option("--alert", help="The sentry is alert or suspicious.")] = False,
    as_json: options.AsJson = False,
) -> None:
    """Who is surprised when two sides meet.

    Example: footpad odds surprise --sneaker "ranger, elven cloak" --sentry "amplified hearing"
    """
    ours, theirs = _steps(sneaker), _steps(sentry)
    theirs = theirs._replace(keen=theirs.keen + alert)
    by_opening = exact.surprise_odds(ours, theirs, gas)
    chances = {name: by_opening[Opening[name.upper()]] for name in OPENING_MEANINGS}
    if as_json:
        say_json(_floats(chances))
        return
    us, them = surprise_chance(ours, theirs, gas), surprise_chance(theirs, ours, gas)
    say(
        f"The sneakers are surprised on {us.at_most} in {us.sides},"
        f" and the sentries on {them.at_most} in {them.sides}.",
        "bold",
    )
    _show_chances(chances, OPENING_MEANINGS, "Surprised")


@odds.command()
def backstab(
    dex: Dex = 0,
    level: Level = 0,
    feet: Feet = 100,
    bonus: Bonus = 0,
    light: LightWord = Light.NORMAL.value,
    terrain: TerrainWords = 0,
    actions: Annotated[int, Option(min=1, max=4, metavar="N", help="2 to open a door first.")] = 1,
    critical: Annotated[bool, Option("--critical", help="After a natural 01.")] = False,
    as_json: options.AsJson = False,
) -> None:
    """The 2d6 Backstab table.

    Example: footpad odds backstab --dex +2 --level 3 --feet 60
    """
    conditions = _table_conditions(light, terrain)
    modifiers = backstab_modifiers(dex, bonus, level, actions, feet, conditions, critical)
    chances = {word_for(result): one for result, one in exact.backstab_odds(modifiers).items()}
    if as_json:
        say_json(_floats(chances))
        return
    free_round = float(1 - chances["bungled"] - chances["none"])
    say(f"A free round: {percent(free_round)}, {rough_odds(free_round)}.", "bold")
    named = modifiers_text(modifiers, distance=f"{feet} ft") or "no modifiers"
    say(f"2d6 {sum(modifiers):+} ({named}).")
    _show_chances(chances, BACKSTAB_MEANINGS, "Results")
