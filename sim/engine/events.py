"""What can happen in a run. Stories, the report and the journal are all read from these.

Sneakers, sentries, hazards, doors and squares are given by number. An event's `dice` are the rule
system's own record of the roll, which can put itself into words: see `systems.base.Dice`.
"""

from enum import IntEnum
from typing import Any, NamedTuple

from sim.rules.door_kinds import needs_text, opens
from sim.rules.senses import Perception


class Acted(NamedTuple):
    """A sneaker, and any who follow it, set about their orders."""

    sneaker: int
    order: int
    reason: int
    task: int  # of the goal in hand
    target: int


class TriedDoor(NamedTuple):
    sneaker: int
    door: int
    kind: int
    purpose: int  # picking, forcing or finding
    roll: int
    needed: int  # faces that succeed
    sides: int

    @property
    def opened(self) -> bool:
        return opens(self.roll, self.needed, self.sides)

    @property
    def needs(self) -> str:
        return needs_text(self.needed, self.sides)


class Climbed(NamedTuple):
    """A try at a hard climb, or at a fence."""

    sneaker: int
    square: int  # onto which it leads
    won: bool
    dice: Any


class SpellCast(NamedTuple):
    sneaker: int
    spell: int
    on: int  # the sneaker for invisibility, the door for knock, or the sentry for sleep
    roll: int  # this and the next are for sleep
    sleepers: int


class Moved(NamedTuple):
    """Everyone has acted. What follows in the minute comes of that."""


class CameNear(NamedTuple):
    """The sentry who came nearest to a sneaker."""

    sneaker: int
    sentry: int
    feet: int  # as they count for noticing
    square: int


class Rolled(NamedTuple):
    """A roll that only the rule system knows the meaning of."""

    sneaker: int
    dice: Any


class Contested(NamedTuple):
    """A sentry had its chance to notice a sneaker."""

    sneaker: int
    sentry: int
    square: int
    sentry_square: int
    feet: int
    perception: Perception
    lit: bool  # by a carried light
    margin: int  # by which the sneaker won, which is below 0 if it lost
    dice: Any

    @property
    def won(self) -> bool:
        return self.margin >= 0


class HazardRolled(NamedTuple):
    sneaker: int
    hazard: int
    passed: bool
    dice: Any


class Studied(NamedTuple):
    """A sneaker tried to read a sentry, with Insight."""

    sneaker: int
    sentry: int
    won: bool
    dice: Any


class Deceived(NamedTuple):
    """A sneaker tried to fool a sentry."""

    sneaker: int
    sentry: int
    won: bool
    lure: int  # where the sentry goes if it is fooled, if anywhere
    dice: Any


class KeyLifted(NamedTuple):
    """A sneaker tried to lift a key from a sentry."""

    sneaker: int
    sentry: int
    won: bool
    dice: Any


class SurpriseRolled(NamedTuple):
    sneaker: int
    sentry: int
    opening: int
    dice: Any


class Met(NamedTuple):
    sneaker: int
    sentry: int
    square: int


class Attacked(NamedTuple):
    """One blow, by a sneaker at a sentry or else the other way round."""

    sneaker: int
    sentry: int
    by_sentry: bool
    is_shot: bool
    roll: int
    attack: int
    to_hit: int  # for striking from hiding
    ac: int
    damage_rolled: int
    damage: int  # 0 for a miss
    hp_left: int
    has_advantage: bool


class Responded(NamedTuple):
    """The party of a sneaker who was Found, or reached, has settled what to do."""

    sneaker: int
    members: int
    sentry: int
    response: int
    is_cornered: bool


class Reached(NamedTuple):
    """A sentry runs a sneaker down, or bars its way."""

    sneaker: int
    sentry: int
    bars_way: bool


class Talked(NamedTuple):
    """A try at talking the witnesses round."""

    sneaker: int
    sentry: int
    won: bool
    dice: Any


class RoundBegan(NamedTuple):
    """A round of a contact. In a free round no initiative is rolled, and both rolls are 0."""

    number: int
    party_roll: int
    sentries_roll: int
    party_first: bool


class AlarmRaised(NamedTuple):
    sentry: int
    square: int
    cause: int
    was_up: bool  # so that the shout only says where to come


class MoraleRolled(NamedTuple):
    roll: int
    morale: int  # the lowest of those who roll


class ContactEnded(NamedTuple):
    sneaker: int
    members: int
    ending: int
    rounds: int
    has_blows: bool
    hp_lost: int  # by the party


class Found(NamedTuple):
    sneaker: int
    sentry: int
    square: int
    feet: int
    cause: int
    opening: int
    sense: int
    sentry_square: int
    light: int  # on the sneaker, as the sentry took it
    lit_by: int  # who carried that light, counting sentries and then sneakers


class Intervened(NamedTuple):
    """Someone outside the rules changed the run."""

    intervention: Any


class GainedMove(NamedTuple):
    sneaker: int


class SneakerChanged(NamedTuple):
    """A sneaker is Hidden again, or caught, or has fled or finished."""

    sneaker: int
    status: int
    sentry: int  # who caught it


class GaveUp(NamedTuple):
    sneaker: int


class GoalDone(NamedTuple):
    sneaker: int
    task: int
    square: int
    sentry: int


class SentryChange(IntEnum):
    SUSPICIOUS = 0
    CALM = 1
    ALARMED = 2
    CHASING = 3
    SHAKEN_OFF = 4
    GAVE_UP_CHASE = 5
    FOUND_BODY = 6
    ARMING = 7
    ANSWERING = 8
    SEARCHING = 9
    MAKING_FOR_BELL = 10
    ARRIVED = 11
    LEFT = 12
    DRAWN_OFF = 13
    TURNED_TO_NOISE = 14
    STOPPED_BY_DOOR = 15
    JOINED_FIGHT = 16
    ROUTED = 17
    RAN_SCREAMING = 18
    STOPPED_BY_CLIMB = 19


class SentryChanged(NamedTuple):
    sentry: int
    change: int
    square: int  # where its attention is


class BellRung(NamedTuple):
    sentry: int
    bell: int
    sounded: bool


class Deed(IntEnum):
    DOUSED_OWN_LIGHT = 0
    DOUSED = 1
    THREW = 2
    HID_BODY = 3
    DISABLED_BELL = 4
    FREED = 5
    TOOK_KEY = 6
    USED_KEY = 7
    DOOR_CREAKED = 8
    FINISHED_SLEEPER = 9
    COULD_NOT_OPEN = 10
    OVERPOWERED = 11
    TOOK_DROPPED_KEY = 12


class DeedDone(NamedTuple):
    sneaker: int
    deed: int
    thing: int  # the square, sentry, bell, prisoner, key or door
