"""What the party can tell of what the guards did in a minute."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from sim.engine import events
from sim.engine.events import SentryChange
from sim.phrases import the
from sim.solo.naming import guards_text
from sim.solo.senses import Sign
from sim.solo.viewpoint import Viewpoint

# What is seen of a change in a guard, and what is heard of it from out of sight.
_CHANGES = {
    SentryChange.SUSPICIOUS: (
        "Something has made {} suspicious.",
        'A voice calls, "Who\'s there?"',
    ),
    SentryChange.CALM: ("You see {} lose interest.", ""),
    SentryChange.FOUND_BODY: ("You see {} find the body.", "A cry goes up: a body is found."),
    SentryChange.ARMING: ("You see {} scramble for arms.", "Sleepers are scrambling for arms."),
    SentryChange.ANSWERING: ("You see {} answer the alarm.", "Others take up the shout."),
    SentryChange.MAKING_FOR_BELL: ("You see {} make for the alarm.", ""),
    SentryChange.DRAWN_OFF: ("You see {} start toward the noise.", "Someone has heard it."),
    SentryChange.TURNED_TO_NOISE: ("You see {} stare toward the noise.", "Someone has heard it."),
    SentryChange.STOPPED_BY_DOOR: ("You see {} find the way barred.", "Someone rattles a door."),
    SentryChange.STOPPED_BY_CLIMB: ("You see {} balk at the climb.", "Claws scrabble on a wall."),
}
_CHASES = {
    SentryChange.CHASING: ("You have {} at your heels.", ""),
    SentryChange.SHAKEN_OFF: ("You give {} the slip.", "The feet behind you falter, and stop."),
    SentryChange.GAVE_UP_CHASE: ("You outrun {}.", "The running behind you stops."),
}


def changes_sensed(
    viewpoint: Viewpoint, happened: list[Any], is_chased: bool
) -> Iterator[tuple[str, bool]]:
    """Tells how the guards were seen or heard to change, and whether that is worth a halt.

    Only the chased hear of a chase.
    """
    tellings = _CHANGES | _CHASES if is_chased else _CHANGES
    signs = {guard.sentry.number: guard.sign for guard in viewpoint.sensed}
    in_sight, sounds = defaultdict(list), []
    for event in happened:
        if isinstance(event, events.SentryChanged) and event.change in tellings:
            sight, sound = tellings[SentryChange(event.change)]
            sentry = viewpoint.run.sentries[event.sentry]
            if not sentry.is_on_map or sentry.in_contact:  # a fight has overtaken that news
                continue
            is_shout = event.change == SentryChange.FOUND_BODY
            is_in_range = (
                viewpoint.feet_to(sentry.square) <= viewpoint.run.scenario.rules.alarm_range
            )
            if signs.get(event.sentry) == Sign.SEEN:
                in_sight[sight].append(sentry)
            elif event.sentry in signs or event.change in _CHASES or (is_shout and is_in_range):
                is_growl = sentry.sheet.spec.animal and event.change == SentryChange.SUSPICIOUS
                sounds.append("An animal growls." if is_growl else sound)
    for sight, who in in_sight.items():
        yield sight.format(guards_text(*who)), sight != _CHANGES[SentryChange.CALM][0]
    yield from ((sound, True) for sound in dict.fromkeys(sounds) if sound)


def bells_heard(viewpoint: Viewpoint, happened: list[Any]) -> Iterator[str]:
    for event in happened:
        if isinstance(event, events.BellRung):
            bell = viewpoint.run.scenario.bells[event.bell]
            ringer = viewpoint.run.sentries[event.sentry]
            if event.sounded and viewpoint.feet_to(bell.square) <= bell.feet:
                yield "An alarm rings out. Everyone who hears it will come."
            elif ringer in viewpoint.guards_in_sight:
                yield f"{guards_text(ringer)} tries {the(bell.name)}, in vain."
