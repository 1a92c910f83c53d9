"""Which of the three chances a finished game made good, and why it lost the others."""

from collections.abc import Iterator
from typing import Any

from sim.chances import CHANCES, DONE, NO_ALARM, UNSEEN, Chance
from sim.engine.codes import Cause, Outcry
from sim.outcomes import achieved, never_lost
from sim.phrases import the_one_called
from sim.rules.senses import Sense
from sim.run import Run
from sim.solo.descriptions import Describer
from sim.solo.naming import guards_text

_MADE_GOOD = {
    UNSEEN: "Nobody ever Found you.",
    NO_ALARM: "The alarm was never raised.",
    DONE: "You did all that you came for.",
}
_UNDONE = {
    "fled": "You left before it was done.",
    "caught": "You were caught first.",
    "timeout": "Your time ran out.",
}
_NOTICED = {Sense.HEARD: "heard", Sense.SMELT: "scented"}
_CAUSES = {
    Cause.UNLUCKY_DICE: "Nothing was against you but the dice",
    Cause.MEETING: "You ran into each other",
    Cause.NATURAL_00: "A natural 00 gives anyone away",
    Cause.FAILED_STRIKE: "Your attack left a witness",
    Cause.FAILED_LIFT: "Your hand was felt on the key",
    Cause.CLOSE_TO_A_SENTRY: "You went too near",
    Cause.BRIGHT_LIGHT: "The light showed you up",
    Cause.CARRIED_LIGHT: "A carried light showed you up",
    Cause.BAD_FOOTING: "The footing gave you away",
    Cause.OPEN_GROUND: "There was nothing to hide behind",
    Cause.ALERT_SENTRY: "They were on the alert",
    Cause.SUSPICIOUS_SENTRY: "They had noticed something already, and were looking for more",
    Cause.ARMOUR: "Armour made too much noise",
    Cause.HURRYING: "You were in too much of a hurry",
    Cause.UNTRAINED: "It took more training than you had",
    Cause.RUNNING_PENALTY: "Your bad Sneak rolls had piled up",
    Cause.NO_COVER: "You had neither cover nor darkness to hide in",
    Cause.SCENT: "There is no hiding from a nose",
}
_OUTCRIES = {
    Outcry.PARTY_RAN: "as you ran",
    Outcry.PARTY_STOOD: "as you gave in",
    Outcry.WITNESS_WAS_QUICKER: "before you could strike",
    Outcry.WITNESS_SURVIVED: "in the fight",
    Outcry.WITNESS_OUT_OF_REACH: "from out of your reach",
    Outcry.TALK_FAILED: "when your story failed",
    Outcry.BODY_FOUND: "on finding a body",
    Outcry.RULING: "by a ruling",
}


def verdicts(describer: Describer, finished: Run) -> Iterator[str]:
    rows = finished.results()[0]
    for chance in CHANCES.values():
        if achieved(chance, rows)[0]:
            yield f"{chance.label}: yes. {_MADE_GOOD[chance]}"
        elif chance == DONE:
            yield f"{chance.label}: no. {_UNDONE[finished.outcome or '']}"
        elif never_lost(chance, rows)[0]:
            yield f"{chance.label}: no. {_MADE_GOOD[chance][:-1]}, but the job was not done."
        else:
            yield f"{chance.label}: no. {_loss(describer, chance, rows[0])}"


def _loss(describer: Describer, chance: Chance, row: Any) -> str:
    run, when = describer.run, f"In minute {row[chance.lost_at]}"
    if chance == NO_ALARM and row["alarm_cause"] not in _OUTCRIES:  # an older save kept no more
        return f"{when}, the alarm was raised."
    if chance == NO_ALARM:
        crier = guards_text(run.sentries[row["alarm_by"]])
        where, why = describer.place(int(row["alarm_square"])), _OUTCRIES[row["alarm_cause"]]
        return f"{when}, {crier} raised it in {where}, {why}."
    square, cause = int(row["found_square"]), Cause(row["found_cause"])
    finder = guards_text(run.sentries[row["found_by"]])
    who = the_one_called(run.sneakers[row["found_sneaker"]].name) if run.sneakers[1:] else "you"
    feet = run.feet_between(square, int(row["found_from"]))
    distance = f", from {describer.length(feet)} away" if feet else ""
    how = f"{finder} {_NOTICED.get(row['found_sense'], 'saw')} {who}"
    why = _CAUSES[cause]
    return f"{when}, {how} in {describer.place(square)}{distance}. {why}."
