"""`footpad check`"""

from typing import Annotated

import typer

from sim.cli import options
from sim.cli.terminal import say, say_json, say_list, say_table, say_whole
from sim.phrases import counted

MOST_LISTED = 60


def check(
    scenario: options.ScenarioName,
    overrides: options.Overrides = None,
    width: Annotated[
        int | None,
        typer.Option(min=20, metavar="N", help="Columns for the map, if not the terminal's."),
    ] = None,
    as_json: options.AsJson = False,
) -> None:
    """Show what was understood, what was assumed, and what looks wrong.

    Example: footpad check keep
    """
    import shutil

    from sim.analysis.check import describe, marks_of
    from sim.drawing.ascii import draw
    from sim.prepare.warnings import warnings_about
    from sim.scenario.loading import load

    loaded = load(scenario, overrides or [])
    facts = describe(loaded)
    facts["warnings"] = warnings_about(loaded)
    if as_json:
        say_json(facts)
        return
    doors = ", ".join(f"{count} {kind}" for kind, count in facts["doors"].items()) or "none"
    say(f"{loaded.name}", "bold")
    say(
        f"{counted(facts['rooms'], 'room')} and {counted(facts['squares'], 'square')} of"
        f" {facts['square_feet']} ft. Doors: {doors}. The {loaded.rule_set} rules, with"
        f" {loaded.minutes} minutes allowed."
    )
    columns = width or shutil.get_terminal_size((160, 24)).columns
    marks, key = marks_of(loaded)
    drawing = draw(loaded.plan, width=columns, marks=marks, axes=True)
    say()
    if drawing:
        say_whole("\n".join([*drawing.lines, "", *drawing.legend(columns), key]))
    else:
        say("The map is too wide to draw here. Give --width, or see the report of `footpad run`.")
    for title, section in (
        ("Sneakers", "sneakers"),
        ("Sentries", "sentries"),
        ("Hazards", "hazards"),
        ("Alarms", "alarms"),
        ("Rooms", "room_list"),
        ("Corridors", "corridor_list"),
        ("Doors", "door_list"),
    ):
        if rows := list(facts[section].items()):
            if len(rows) > MOST_LISTED:
                rows[MOST_LISTED:] = [("...", f"{len(rows) - MOST_LISTED} more, in --json")]
            say_table(title, rows, "ll")
    say_list("Assumed", loaded.assumed)
    say_list("Looks wrong", facts["warnings"])
    if not facts["warnings"]:
        say()
        say("Nothing looks wrong.")
