"""Puts a recorded minute into sentences. It keeps no secrets."""

from collections.abc import Iterator
from itertools import groupby
from typing import Any, NamedTuple

from sim.engine import events
from sim.engine.awareness import FOOTSTEPS_FEET
from sim.engine.codes import Order, Reason, Status
from sim.engine.events import SentryChange
from sim.model import Infiltration
from sim.phrases import listed
from sim.rules.tasks import Task
from sim.sentinels import NOBODY
from sim.text.event_lines import telling_of
from sim.text.names import Names
from sim.text.recording import Frame

# The base of each verb, and the rest. {mark} is the sentry concerned.
_MOVES = {
    Reason.STEP_ASIDE: ("slip", "aside to keep clear of {mark}"),
    Reason.BACK_OFF: ("back", "away from {mark}"),
    Reason.SHADOW: ("follow", "{mark}"),
    Reason.RUN_OUT: ("run", "for the way out"),
    Reason.RUN_AWAY: ("run", "from the pursuit"),
    Reason.RUN_TO_REFUGE: ("run", "for the agreed place"),
    Reason.TO_BODY: ("creep", "toward the body of {mark}"),
    Reason.EXPLORE: ("explore", ""),
}
_STILLNESS = {
    Reason.LET_PASS: ("keep", "still in {here} to let {mark} go by"),
    Reason.SHADOW: ("keep", "still in {here} with an eye on {mark}"),
    Reason.LIE_IN_WAIT: ("lie", "in wait in {here}"),
    Reason.HIDE_AGAIN: ("go", "to ground in {here}"),
    Reason.LIE_LOW: ("lie", "low in {here} until the search dies down"),
    Reason.LET_SCOUT: ("wait", "in {here} for the scout"),
    Reason.BARRED: ("stand", "in {here} at a door that will not open"),
}
_DEEDS = {
    Order.WORK: ("work", "at the prize in {here}"),
    Order.STRIKE: ("strike", "at {mark} from {here}"),
    Order.WATCH: ("watch", "{mark} from {here}"),
    Order.DIVERT: ("make", "a diversion from {here}"),
    Order.SEARCH: ("search", "{here} for secret doors"),
}
_CHANGES = {
    SentryChange.SUSPICIOUS: ("grow", "suspicious of {there}"),
    SentryChange.CALM: ("calm", "down"),
    SentryChange.ALARMED: ("go", "on high alert"),
    SentryChange.CHASING: ("give", "chase, a move behind"),
    SentryChange.SHAKEN_OFF: ("lose", "the trail in {there}"),
    SentryChange.GAVE_UP_CHASE: ("give", "up the chase in {there}"),
    SentryChange.FOUND_BODY: ("find", "a body in {there}"),
    SentryChange.ARMING: ("reach", "for arms and armour in {there}"),
    SentryChange.ANSWERING: ("set", "off at a run for {there}"),
    SentryChange.SEARCHING: ("begin", "to search {there}"),
    SentryChange.MAKING_FOR_BELL: ("make", "for {bell}"),
    SentryChange.ARRIVED: ("turn", "up in {there}"),
    SentryChange.LEFT: ("leave", "by {there}"),
    SentryChange.DRAWN_OFF: ("go", "to see what that was"),
    SentryChange.TURNED_TO_NOISE: ("turn", "to peer at {there}"),
    SentryChange.STOPPED_BY_DOOR: ("be", "stopped at a door in {there}"),
}
_ACHIEVEMENTS = {
    Task.REACH: ("reach", "{there}"),
    Task.STEAL: ("finish", "the theft in {there}"),
    Task.EAVESDROP: ("finish", "eavesdropping"),
    Task.TAIL: ("finish", "tailing {mark}"),
    Task.WAIT: ("stop", "waiting"),
}
_FATES = {
    Status.HIDDEN: ("slip", "out of sight: Hidden again"),
    Status.FINISHED: ("end", "the mission in {there}, with every goal done"),
    Status.FLED: ("get", "out, with the goals undone"),
}
_GAITS = {"answering": "run", "chasing": "run", "ringing": "hurry", "searching": "prowl"}
_TOLD_TOGETHER = events.SentryChanged, events.GoalDone, events.SneakerChanged


class ReplayLine(NamedTuple):
    kind: str  # "deed", "roll", or "turn" for a turn of events
    text: str


def _sentence(names: list[str], verb: str, rest: str) -> str:
    if verb == "be":
        verb = "are" if len(names) > 1 else "is"
    elif len(names) == 1:
        verb += "es" if verb.endswith(("ch", "sh", "o")) else "s"
    return f"{listed(names)} {verb} {rest}."


class Narrator:
    """It gives every die and modifier; or, as a `story`, only what someone there could tell."""

    def __init__(self, model: Infiltration, story: bool = False) -> None:
        self.names, self.goals, self.story = Names(model.scenario_played), model.scene.goals, story
        self.square_feet = model.scene.square_feet

    def lines(self, frame: Frame) -> list[ReplayLine]:
        lines: list[ReplayLine] = []
        for kind, same in groupby(frame.events, key=type):
            if kind in _TOLD_TOGETHER:
                lines += self._together(frame, list(same))
            else:
                lines += [line for event in same if (line := self._line(frame, event)).text]
        after_deeds = next((n for n, line in enumerate(lines) if line.kind != "deed"), len(lines))
        lines[after_deeds:after_deeds] = self._sentries_moves(frame)
        # Companions share one Surprise roll, which is told once.
        return [
            line for n, line in enumerate(lines) if line.kind != "turn" or line not in lines[:n]
        ]

    def _line(self, frame: Frame, event: Any) -> ReplayLine:
        if isinstance(event, events.Acted):
            return ReplayLine("deed", self._orders(frame, event))
        telling = telling_of(event, self.names)
        return ReplayLine(telling.kind, telling.as_story if self.story else telling.in_full)

    def _walked(self, path: list[int]) -> str:
        return self.names.length((len(path) - 1) * self.square_feet)

    def _sentries_moves(self, frame: Frame) -> list[ReplayLine]:
        """Of those who are roused, or near enough to count."""
        near = {
            event.nearest if isinstance(event, events.SneakRolled) else event.sentry
            for event in frame.events
            if isinstance(event, events.SneakRolled | events.Contested | events.Found)
            and (event.feet <= FOOTSTEPS_FEET or not isinstance(event, events.SneakRolled))
        }
        movers: dict[tuple[str, str], list[str]] = {}
        for number, sentry in enumerate(frame.sentries):
            if len(sentry.path) > 1 and (number in near or sentry.mode in _GAITS):
                here, there = (self.names.place(sentry.path[end]) for end in (0, -1))
                verb = _GAITS.get(sentry.mode, "move")
                predicate = verb, f"{'about' if here == there else 'to'} {there}"
                movers.setdefault(predicate, []).append(self.names.sentry(number))
        return [ReplayLine("deed", _sentence(who, *predicate)) for predicate, who in movers.items()]

    def _together(self, frame: Frame, happenings: list[Any]) -> Iterator[ReplayLine]:
        """Those to whom the same thing happens share a sentence."""
        subjects: dict[tuple[str, str], list[str]] = {}
        for event in happenings:
            if predicate := self._predicate(frame, event):
                is_sentry = isinstance(event, events.SentryChanged)
                name = self.names.sentry(event[0]) if is_sentry else self.names.sneaker(event[0])
                subjects.setdefault(predicate, []).append(name)
        for predicate, names in subjects.items():
            yield ReplayLine("turn", _sentence(list(dict.fromkeys(names)), *predicate))

    def _predicate(self, frame: Frame, event: Any) -> tuple[str, str] | None:
        mark = NOBODY
        if isinstance(event, events.SentryChanged):
            (verb, rest), square = _CHANGES[SentryChange(event.change)], event.square
        elif isinstance(event, events.GoalDone):
            goal = self.goals[event.goal]
            if goal.task not in _ACHIEVEMENTS:
                return None
            (verb, rest), square, mark = _ACHIEVEMENTS[Task(goal.task)], goal.square, goal.sentry
        else:
            verb, rest = _FATES.get(Status(event.status), ("be", "caught by {mark}"))
            square, mark = frame.sneakers[event.sneaker].path[-1], event.sentry
        names = self.names
        return verb, rest.format(
            there=names.place(square), mark=names.sentry(mark), bell=names.bell_at(square)
        )

    def _orders(self, frame: Frame, event: events.Acted) -> str:
        path, reason = frame.sneakers[event.sneaker].path, Reason(event.reason)
        group = [number for number, it in enumerate(frame.leaders) if it == event.sneaker]
        here, there = self.names.place(path[0]), self.names.place(path[-1])
        if event.order == Order.STRIKE:  # only the best suited does, and the next roll is theirs
            later = frame.events[frame.events.index(event) + 1 :]
            group = [it[0] for it in later[:1] if getattr(it, "sneaker", None) in group] or group
        if event.order in _DEEDS:
            verb, rest = _DEEDS[Order(event.order)]
        elif len(path) > 1:
            verb, rest = _MOVES.get(reason, ("creep", ""))
            rest = f"{rest}, {self._walked(path)}" if rest else self._walked(path)
            rest += " within {here}" if here == there else " to {there}"
        elif event.order == Order.KEEP_STILL:
            listens = self.goals[event.goal].task == Task.EAVESDROP
            usual = ("listen", "from {here}") if listens else ("keep", "still in {here}")
            verb, rest = _STILLNESS.get(reason, usual)
        else:
            return ""  # a try at a door, a deed, or a way out at hand tells itself
        rest = rest.format(here=here, there=there, mark=self.names.sentry(event.target))
        return _sentence([self.names.sneaker(number) for number in group], verb, rest)
