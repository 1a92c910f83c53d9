"""Puts a recorded minute into sentences. It keeps no secrets."""

from collections.abc import Iterator
from itertools import groupby, takewhile
from typing import Any, NamedTuple

from sim.engine import events
from sim.engine.codes import Cause, Reason, Status
from sim.engine.events import SentryChange
from sim.phrases import capital, counted, listed, word_for
from sim.rules.senses import FOOTSTEPS_FEET, Sense
from sim.rules.tasks import Done, Order, Task
from sim.scenario.scenario import Scenario
from sim.sentinels import NOBODY
from sim.text.contacts import condensed
from sim.text.event_lines import telling_of
from sim.text.prose_names import ProseNames
from sim.text.pruning import as_a_story_goes, changed, in_order, pruned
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
    Reason.AWAIT_KEEPER: ("wait", "in {here} for the others"),
    Reason.BARRED: ("stand", "in {here} at a door that will not open"),
}
_DEEDS = {
    Order.WORK: ("work", "at the prize in {here}"),
    Order.STRIKE: ("strike", "at {mark} from {here}"),
    Order.WATCH: ("watch", "{mark} from {here}"),
    Order.DIVERT: ("make", "a diversion from {here}"),
    Order.SEARCH: ("search", "{here} for secret doors"),
}
_ONE_DOES = Order.STRIKE, Order.WATCH, Order.DIVERT
_CHANGES = {
    SentryChange.SUSPICIOUS: ("grow", "suspicious of something in {there}"),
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
    SentryChange.STOPPED_BY_CLIMB: ("be", "left in {there}, unable to climb"),
    SentryChange.JOINED_FIGHT: ("close", "in"),
    SentryChange.ROUTED: ("turn", "tail"),
    SentryChange.RAN_SCREAMING: ("run", "off"),
}
_FATES = {
    Status.HIDDEN: ("slip", "out of sight: Hidden again"),
    Status.FINISHED: ("end", "the mission in {there}, with every goal done"),
    Status.FLED: ("get", "out, with the goals undone"),
}
LONGEST_ROLL_CALL = 5  # names; a story gives only the number of any more
_GAITS = {"answering": "run", "chasing": "run", "ringing": "dash", "searching": "prowl"}
_SENSING = {Sense.SEEN: "glimpse", Sense.HEARD: "hear", Sense.SMELT: "smell"}
_TOLD_TOGETHER = events.SentryChanged, events.SneakerChanged


class ReplayLine(NamedTuple):
    kind: str  # "deed", "roll", or "turn" for a turn of events
    text: str


def _sentence(names: list[str], count: int, verb: str, rest: str) -> str:
    """Makes the verb agree with `count`, since one name may stand for several figures."""
    if verb == "be":
        verb = "are" if count > 1 else "is"
    elif count == 1:
        verb += "es" if verb.endswith(("ch", "sh", "o")) else "s"
    return f"{listed(names)} {verb} {rest}."


def _kind_of(event: Any) -> type:
    """Groups events. Companions reach a goal and end the mission in turn, but are told together."""
    is_alike = isinstance(event, events.GoalDone | events.GaveUp)
    return events.SneakerChanged if is_alike else type(event)


def _is_felled(frame: Frame, sneaker: int) -> bool:
    blows = (it for it in frame.events if isinstance(it, events.Attacked) and it.by_sentry)
    return any(it.sneaker == sneaker and not it.hp_left for it in blows)


class Narrator:
    """Tells every die and modifier; or, as a `story`, only what someone there could tell."""

    def __init__(self, scenario: Scenario, story: bool = False) -> None:
        self.names, self.story = ProseNames(scenario), story
        self.square_feet = scenario.plan.square_feet

    def lines(self, frame: Frame) -> list[ReplayLine]:
        acting = list(takewhile(lambda event: not isinstance(event, events.Moved), frame.events))
        later = pruned(frame.events[len(acting) + 1 :], self.story)
        later = condensed(later, self.names, self.story)
        deeds, stoppages = in_order(pruned(acting, self.story), frame, self.names.scenario.plan)
        lines = [
            *self._told(frame, deeds),
            *self._sentries_moves(frame),
            *self._told(frame, stoppages),
            *self._told(frame, as_a_story_goes(later, frame) if self.story else later),
        ]
        # Companions share one Surprise roll, which is told once.
        return [
            ReplayLine(line.kind, capital(line.text))
            for n, line in enumerate(lines)
            if line.kind != "turn" or line not in lines[:n]
        ]

    def _told(self, frame: Frame, happenings: list[Any]) -> Iterator[ReplayLine]:
        for kind, same in groupby(happenings, key=_kind_of):
            if kind in _TOLD_TOGETHER:
                yield from self._together(frame, list(same))
            elif kind is events.Found:
                yield from self._findings(list(same))
            elif kind is events.Contested and self.story:
                yield from self._noticing(list(same))
            else:
                yield from (line for event in same if (line := self._line(frame, event)).text)

    def _of_sentries(self, numbers: list[int], verb: str, rest: str) -> str:
        numbers = sorted(set(numbers))
        names = self.names.sentries(numbers)
        if self.story and len(names) > LONGEST_ROLL_CALL:
            names = [counted(len(numbers), "sentry", "sentries")]
        return _sentence(names, len(numbers), verb, rest)

    def _of_sneakers(self, numbers: list[int], verb: str, rest: str) -> str:
        names = self.names.sneakers(numbers)
        return _sentence(names, len(names), verb, rest)

    def _noticing(self, lost: list[events.Contested]) -> Iterator[ReplayLine]:
        """Gives one sentence to all who notice anyone by one sense."""
        alike: dict[str, list[events.Contested]] = {}
        for event in lost:
            sense = Sense(event.perception.sense)
            verb = "see" if event.perception.in_plain_sight else _SENSING[sense]
            alike.setdefault(verb, []).append(event)
        for verb, contests in alike.items():
            first, sentries = contests[0], [event.sentry for event in contests]
            rest = listed(self.names.sneakers([event.sneaker for event in contests]))
            if len(set(sentries)) == 1:
                rest += f" {self.names.from_where(first.feet, first.square, first.sentry_square)}"
            yield ReplayLine("deed", self._of_sentries(sentries, verb, rest))

    def _findings(self, findings: list[events.Found]) -> Iterator[ReplayLine]:
        """Gives one sentence to all who are Found alike; or in a story, by the same sentry."""
        alike: dict[str | int, list[events.Found]] = {}
        for event in findings:
            alike.setdefault(event.sentry if self.story else self._finding(event), []).append(event)
        for same in alike.values():
            who = [event.sneaker for event in same]
            yield ReplayLine("turn", self._of_sneakers(who, "be", self._finding(same[0])))

    def _finding(self, event: events.Found) -> str:
        names = self.names
        found = f"Found by {names.sentry(event.sentry)} in {names.place(event.square)}"
        if event.cause not in (Cause.FAILED_STRIKE, Cause.FAILED_LIFT):
            how = names.how_noticed(event.sense, event.light, event.lit_by)
            found += f": {how}, {names.from_where(event.feet, event.square, event.sentry_square)}"
        return found if self.story else f"{found} ({word_for(Cause(event.cause))})"

    def _line(self, frame: Frame, event: Any) -> ReplayLine:
        if isinstance(event, events.Acted):
            return ReplayLine("deed", self._orders(frame, event))
        telling = telling_of(event, self.names)
        if self.story:
            return ReplayLine("deed" if telling.kind == "roll" else telling.kind, telling.as_story)
        return ReplayLine(telling.kind, telling.in_full)

    def _walked(self, path: list[int]) -> str:
        return self.names.length((len(path) - 1) * self.square_feet)

    def _sentries_moves(self, frame: Frame) -> list[ReplayLine]:
        """Tells the moves of those who are roused, or near enough to count."""
        near = {
            event.sentry
            for event in frame.events
            if isinstance(event, events.Contested | events.Found)
            or (isinstance(event, events.CameNear) and event.feet <= FOOTSTEPS_FEET)
        }
        joiners = changed(frame.events, SentryChange.JOINED_FIGHT)  # who move during the fight
        movers: dict[tuple[str, str], list[int]] = {}
        for number, sentry in enumerate(frame.sentries):
            is_roused = sentry.mode in _GAITS and not (self.story and sentry.mode == "searching")
            if len(sentry.path) > 1 and (number in near or is_roused) and number not in joiners:
                here, there = (self.names.place(sentry.path[end]) for end in (0, -1))
                verb = _GAITS.get(sentry.mode, "move")
                within = "through" if verb in ("run", "dash") else "about"
                predicate = verb, f"{within if here == there else 'to'} {there}"
                movers.setdefault(predicate, []).append(number)
        return [ReplayLine("deed", self._of_sentries(who, *what)) for what, who in movers.items()]

    def _together(self, frame: Frame, happenings: list[Any]) -> Iterator[ReplayLine]:
        """Gives one sentence to all to whom the same thing happens."""
        subjects: dict[tuple[str, str], list[int]] = {}
        for event in happenings:
            if predicate := self._predicate(frame, event):
                subjects.setdefault(predicate, []).append(event[0])
        is_of_sentries = isinstance(happenings[0], events.SentryChanged)
        sentence = self._of_sentries if is_of_sentries else self._of_sneakers
        for predicate, numbers in subjects.items():
            yield ReplayLine("turn", sentence(numbers, *predicate))

    def _predicate(self, frame: Frame, event: Any) -> tuple[str, str] | None:
        mark = NOBODY
        if isinstance(event, events.GaveUp):
            return "give", "up the goals"
        if isinstance(event, events.SentryChanged):
            (verb, rest), square = _CHANGES[SentryChange(event.change)], event.square
        elif isinstance(event, events.GoalDone):
            verb, _, rest = (
                Task(event.task).kind.achieved.replace("{place}", "{there}").partition(" ")
            )
            square, mark = event.square, event.sentry
            if not verb:
                return None
        else:
            verb, rest = _FATES.get(Status(event.status), ("be", "caught by {mark}"))
            square, mark = frame.sneakers[event.sneaker].path[-1], event.sentry
            if event.status == Status.FINISHED and self._lacks_prisoner(frame):
                verb, rest = "get", "out at {there}, without the prisoner"
            elif event.status == Status.CAUGHT and _is_felled(frame, event.sneaker):
                rest = "struck down by {mark}" if self.story else "down, and out of the run"
        names = self.names
        return verb, rest.format(
            there=names.place(square), mark=names.sentry(mark), bell=names.bell_at(square)
        )

    def _lacks_prisoner(self, frame: Frame) -> bool:
        sneakers = zip(self.names.scenario.sneakers, frame.sneakers, strict=True)
        return any(sheet.is_prisoner and it.state != "finished" for sheet, it in sneakers)

    def _orders(self, frame: Frame, event: events.Acted) -> str:
        path, reason = frame.sneakers[event.sneaker].path, Reason(event.reason)
        group = [number for number, it in enumerate(frame.leaders) if it == event.sneaker]
        here, there = self.names.place(path[0]), self.names.place(path[-1])
        sheets = self.names.scenario.sneakers
        if event.order in _ONE_DOES:  # only the best suited does, and the next roll is theirs
            later = frame.events[frame.events.index(event) + 1 :]
            group = [it[0] for it in later[:1] if getattr(it, "sneaker", None) in group] or group
        if event.order in _DEEDS:
            verb, rest = _DEEDS[Order(event.order)]
            group = [it for it in group if not sheets[it].spec.animal] or group
        elif len(path) > 1:
            flies = all(sheets[it].spec.fly for it in group)
            hurries = len(path) - 1 > min(sheets[it].stride for it in group)
            gait = "flit" if flies else "hasten" if hurries else "creep"
            verb, rest = _MOVES.get(reason, (gait, ""))
            rest = f"{rest}, {self._walked(path)}" if rest else self._walked(path)
            rest += " within {here}" if here == there else " to {there}"
        elif event.order == Order.KEEP_STILL:
            listens = Task(event.task).kind.done == Done.AFTER_LISTENING
            usual = ("listen", "from {here}") if listens else ("keep", "still in {here}")
            verb, rest = _STILLNESS.get(reason, usual)
        else:
            return ""  # a try at a door, a deed, or a way out at hand tells itself
        rest = rest.format(here=here, there=there, mark=self.names.sentry(event.target))
        return self._of_sneakers(group, verb, rest)
