"""What a sneaker can do with a minute, and the kinds of goal. Each kind is declared here, once."""

from enum import Enum, IntEnum, auto
from typing import NamedTuple


class Order(IntEnum):
    """What a sneaker does with its minute."""

    KEEP_STILL = 0  # for a sneaker who is Found, this is a try at hiding again
    WALK = 1  # along its path, trying any door that bars it
    FOLLOW = 2  # whatever its leader does
    WORK = 3
    STRIKE = 4  # its target
    WATCH = 5  # with Insight
    DIVERT = 6  # its target to its lure, with Deception
    FALSE_TRAIL = 7  # a diversion for its pursuers, and then a walk
    DOUSE = 8  # the lights of the place where it is
    THROW = 9  # something to its lure
    LIFT_KEY = 10  # from its target
    HIDE_BODY = 11  # of its target
    DISABLE = 12  # the bell at hand
    FREE = 13  # the prisoner at hand
    SEARCH = 14  # for secret doors
    DOUSE_OWN = 15
    CAST = 16  # its spell


class Done(IntEnum):
    """What completes a goal."""

    ON_ARRIVAL = 0
    AFTER_WORK = 1  # so many minutes of its order, on the spot
    AFTER_LISTENING = 2
    AFTER_TAILING = 3
    ONCE_TRIED = 4
    KEY_HELD = 5
    BELL_DISABLED = 6
    LIGHTS_OUT = 7
    PRISONER_FREE = 8
    MARK_DOWN = 9
    SPELL_SPENT = 10


class Site(Enum):
    """Where a goal can be done from, unless it follows a sentry."""

    SPOT = auto()
    ROOM = auto()  # anywhere in it, in passing
    AT_HAND = auto()
    IN_RANGE = auto()
    OUT_OF_VIEW = auto()
    IN_THROW = auto()
    OF_SPELL = auto()  # at the door for knock, and otherwise anywhere


class Kind(NamedTuple):
    """A kind of goal. Its words may hold {place}, {mark}, {target}, {thing}, {minutes} and so on.

    {target} is the place or else the mark, and {thing} is the key, bell, prisoner or spell.
    """

    done: Done
    site: Site
    brief: str  # as a sheet lists it
    mission: str = ""  # as a player is told it, where that differs
    order: Order = Order.KEEP_STILL  # what to do on getting there
    command: str = ""  # the same, as a player types it
    achieved: str = ""  # as a replay tells it, from the base of its verb
    congratulation: str = ""  # as a player is told that
    options: tuple[str, ...] = ()  # the keys that a scenario may add to it
    minutes: int = 0  # by default, as is the next
    within: int = 0
    skill: str = ""  # that someone in the party must have
    is_errand: bool = False  # on the way to the job, or from it, and no part of it
    is_prize: bool = False  # what a party comes for, where a decoy does not
    is_shared: bool = False  # what a scout has done, those behind need not do


class Task(IntEnum):
    GO_BY = 0
    REACH = 1
    STEAL = 2
    EAVESDROP = 3
    TAIL = 4
    TAKE_OUT = 5
    WAIT = 6
    WATCH = 7
    DISTRACT = 8
    GET_OUT = 9
    TAKE_KEY = 10
    DISABLE = 11
    DOUSE = 12
    THROW = 13
    RESCUE = 14
    CAST = 15

    @property
    def kind(self) -> Kind:
        return _KINDS[self]


_KINDS = {
    Task.GO_BY: Kind(Done.ON_ARRIVAL, Site.ROOM, "go by {place}", is_errand=True),
    Task.REACH: Kind(
        Done.ON_ARRIVAL, Site.SPOT, "reach {place}",
        achieved="reach {place}", congratulation="You have reached {place}.",
    ),
    Task.STEAL: Kind(
        Done.AFTER_WORK, Site.SPOT, "steal {prize_from} {place} ({minutes})",
        mission="steal {prize} from {place}", order=Order.WORK, command="steal",
        achieved="finish the theft in {place}", congratulation="The prize is yours.",
        options=("minutes", "name"), minutes=1, is_prize=True, is_shared=True,
    ),
    Task.EAVESDROP: Kind(
        Done.AFTER_LISTENING, Site.IN_RANGE, "eavesdrop on {target} ({minutes}, within {within})",
        mission="listen for {minutes} within {within} of {target}", command="listen",
        achieved="finish eavesdropping", congratulation="You have heard all that you came to hear.",
        options=("minutes", "within"), minutes=5, within=30, is_prize=True, is_shared=True,
    ),
    Task.TAIL: Kind(
        Done.AFTER_TAILING, Site.IN_RANGE, "tail {mark} ({minutes}, within {within})",
        mission="keep within {within} of {mark} for {minutes}", command="follow",
        achieved="finish tailing {mark}",
        congratulation="You have followed far enough to learn what you needed.",
        options=("minutes", "within"), minutes=5, within=60, is_prize=True,
    ),
    Task.TAKE_OUT: Kind(
        Done.MARK_DOWN, Site.IN_RANGE, "take out {mark} (from {within})",
        mission="take out {mark}", order=Order.STRIKE, command="backstab",
        congratulation="That is the one you came for.",
        options=("within", "strike_from"), within=30, is_prize=True,
    ),
    Task.WAIT: Kind(
        Done.AFTER_WORK, Site.OUT_OF_VIEW, "wait {minutes}{in_place}", command="wait",
        achieved="stop waiting", congratulation="The wait is over.",
        options=("minutes",), is_shared=True,
    ),
    Task.WATCH: Kind(
        Done.ONCE_TRIED, Site.IN_RANGE, "watch {mark}", order=Order.WATCH, command="watch",
        congratulation="You have seen what you came to see.",
        options=("within",), within=60, skill="insight",
    ),
    Task.DISTRACT: Kind(
        Done.ONCE_TRIED, Site.IN_RANGE, "draw {mark} off{to_lure}",
        mission="distract {mark}", order=Order.DIVERT, command="distract",
        congratulation="The diversion is made.",
        options=("within", "to"), within=60, skill="deception",
    ),
    Task.GET_OUT: Kind(Done.ON_ARRIVAL, Site.SPOT, "get out by {place}", is_errand=True),
    Task.TAKE_KEY: Kind(
        Done.KEY_HELD, Site.ROOM, "take the key from {target}",
        mission="get the key from {target}", order=Order.LIFT_KEY, command="lift",
    ),
    Task.DISABLE: Kind(
        Done.BELL_DISABLED, Site.AT_HAND, "disable {thing}",
        mission="disable {thing} in {place}", order=Order.DISABLE, command="disable",
    ),
    Task.DOUSE: Kind(
        Done.LIGHTS_OUT, Site.SPOT, "put out the lights in {place}",
        order=Order.DOUSE, command="douse",
    ),
    Task.THROW: Kind(
        Done.ONCE_TRIED, Site.IN_THROW, "throw something into {place}",
        order=Order.THROW, command="throw", is_shared=True,
    ),
    Task.RESCUE: Kind(
        Done.PRISONER_FREE, Site.AT_HAND, "rescue {thing} from {place}",
        mission="free {thing} from {place}", order=Order.FREE, command="free",
        options=("name",), is_prize=True,
    ),
    Task.CAST: Kind(
        Done.SPELL_SPENT, Site.OF_SPELL, "cast {thing}{on}", order=Order.CAST, command="cast",
        options=("on", "within"), within=60,
    ),
}  # fmt: skip
