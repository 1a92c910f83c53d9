"""Puts a recorded minute into sentences, with every die and modifier. It keeps no secrets."""

from collections.abc import Iterator
from functools import singledispatchmethod
from itertools import groupby
from typing import NamedTuple

from sim.engine import events
from sim.engine.codes import Cause, Order, Reason, Status
from sim.engine.events import SentryChange
from sim.engine.policies.caution import EARSHOT
from sim.model import Infiltration
from sim.phrases import BACKSTAB_MEANINGS, OPENING_MEANINGS, listed
from sim.rules.backstab import Backstab
from sim.rules.dice import Purpose
from sim.rules.door_kinds import DoorKind
from sim.rules.sneak import FUMBLE
from sim.rules.surprise import Opening
from sim.rules.tasks import Task
from sim.scenario.vocabulary import word_for
from sim.sentinels import NOBODY, NOWHERE
from sim.text import dice_text as dice
from sim.text.recording import Frame

_DOORS = {DoorKind.LOCKED: "locked door", DoorKind.STUCK: "stuck door", DoorKind.BARS: "bars"}
_SKILLS = {
    Purpose.ATHLETICS: ("Athletics", "no penalty for haste or climbing"),
    Purpose.INSIGHT: ("Insight", "{sentry} counts as distracted next minute"),
    Purpose.MOVE_SILENTLY: ("moving silently in the dark and din", "no Surprise roll is needed"),
}
# The base of each verb, and the rest. {mark} is the sentry concerned.
_MOVES = {
    Reason.STEP_ASIDE: ("slip", "aside to keep clear of {mark}"),
    Reason.BACK_OFF: ("back", "away from {mark}"),
    Reason.SHADOW: ("follow", "{mark}"),
    Reason.RUN_OUT: ("run", "for the way out"),
    Reason.RUN_AWAY: ("run", "from the pursuit"),
}
_STILLNESS = {
    Reason.LET_PASS: ("keep", "still in {here} to let {mark} go by"),
    Reason.SHADOW: ("keep", "still in {here} with an eye on {mark}"),
    Reason.LIE_IN_WAIT: ("lie", "in wait in {here}"),
    Reason.HIDE_AGAIN: ("go", "to ground in {here}"),
}
_DEEDS = {
    Order.WORK: ("work", "at the prize in {here}"),
    Order.STRIKE: ("strike", "at {mark} from {here}"),
    Order.WATCH: ("watch", "{mark} from {here}"),
    Order.DIVERT: ("make", "a diversion from {here}"),
}
_CHANGES = {
    SentryChange.SUSPICIOUS: ("grow", "suspicious of {there}"),
    SentryChange.CALM: ("calm", "down"),
    SentryChange.ALARMED: ("go", "on high alert"),
    SentryChange.CHASING: ("give", "chase, a move behind"),
    SentryChange.SHAKEN_OFF: ("lose", "the trail in {there}"),
    SentryChange.GAVE_UP_CHASE: ("give", "up the chase in {there}"),
    SentryChange.FOUND_BODY: ("find", "a body in {there}"),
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
_ROUSED = ("suspicious", "chasing")


class ReplayLine(NamedTuple):
    kind: str  # "deed", "roll", or "turn" for a turn of events
    text: str


def _sentence(names: list[str], verb: str, rest: str) -> str:
    ending = "" if len(names) > 1 else "es" if verb.endswith(("ch", "sh", "o")) else "s"
    return f"{listed(names)} {verb}{ending} {rest}."


class Narrator:
    def __init__(self, model: Infiltration) -> None:
        self.scenario, self.goals = model.scenario_played, model.scene.goals
        self.sneakers = [sneaker.name for sneaker in model.sneakers]
        self.sentries = [sentry.name for sentry in model.sentries]

    def lines(self, frame: Frame) -> list[ReplayLine]:
        self.frame = frame
        lines: list[ReplayLine] = []
        for kind, same in groupby(frame.events, key=type):
            if kind in (events.SentryChanged, events.GoalDone, events.SneakerChanged):
                lines += self._together(list(same))
            else:
                lines += [line for event in same if (line := self._line(event)).text]
        after_deeds = next((n for n, line in enumerate(lines) if line.kind != "deed"), len(lines))
        lines[after_deeds:after_deeds] = self._sentries_moves()
        # Companions share one Surprise roll, which is told once.
        return [
            line for n, line in enumerate(lines) if line.kind != "turn" or line not in lines[:n]
        ]

    def _sentries_moves(self) -> list[ReplayLine]:
        """Of those who are roused, or near enough to count."""
        near = {
            event.nearest if isinstance(event, events.SneakRolled) else event.sentry
            for event in self.frame.events
            if isinstance(event, events.SneakRolled | events.Contested | events.Found)
            and event.feet <= EARSHOT
        }
        movers: dict[tuple[str, str], list[str]] = {}
        for number, (path, state) in enumerate(self.frame.sentries):
            if len(path) > 1 and (number in near or state in _ROUSED):
                feet = (len(path) - 1) * self.scenario.plan.square_feet
                predicate = "move", f"{feet} ft to {self._area(path[-1])}"
                movers.setdefault(predicate, []).append(self.sentries[number])
        return [
            ReplayLine("deed", _sentence(names, *predicate)) for predicate, names in movers.items()
        ]

    def _together(self, happenings: list) -> Iterator[ReplayLine]:
        """Those to whom the same thing happens share a sentence."""
        subjects: dict[tuple[str, str], list[str]] = {}
        for event in happenings:
            if predicate := self._predicate(event):
                names = self.sentries if isinstance(event, events.SentryChanged) else self.sneakers
                subjects.setdefault(predicate, []).append(names[event[0]])
        for (verb, rest), names in subjects.items():
            if verb == "be":
                yield ReplayLine(
                    "turn", f"{listed(names)} {'are' if len(names) > 1 else 'is'} {rest}."
                )
            else:
                yield ReplayLine("turn", _sentence(names, verb, rest))

    def _predicate(self, event: tuple) -> tuple[str, str] | None:
        mark = NOBODY
        if isinstance(event, events.SentryChanged):
            words, square = _CHANGES[SentryChange(event.change)], event.square
        elif isinstance(event, events.GoalDone):
            goal = self.goals[event.goal]
            if goal.task not in _ACHIEVEMENTS:
                return None
            words, square, mark = _ACHIEVEMENTS[Task(goal.task)], goal.square, goal.sentry
        else:
            assert isinstance(event, events.SneakerChanged)
            words = _FATES.get(Status(event.status), ("be", "caught by {mark}"))
            square, mark = self.frame.sneakers[event.sneaker].path[-1], event.sentry
        return words[0], words[1].format(there=self._area(square), mark=self._sentry(mark))

    def _area(self, square: int) -> str:
        if square == NOWHERE:
            return ""
        area = self.scenario.plan.areas[self.scenario.plan.squares[square].area]
        return f"the corridor from {area.name}" if area.unnamed else area.name

    def _sentry(self, number: int) -> str:
        return "the nearest sentry" if number == NOBODY else self.sentries[number]

    def _ladder(self, event: events.Contested | events.HazardRolled) -> str:
        square = self.scenario.plan.squares[event.square]
        terrain = " and ".join(map(word_for, square.terrain)) or "noise"
        has_own = self.scenario.plan.areas[square.area].ladder is not None
        return dice.score_text(event, dice.ladder_text(event.ladder, terrain, has_own))

    @singledispatchmethod
    def _line(self, event: object) -> ReplayLine:
        raise TypeError(f"There are no words for {event!r}.")

    @_line.register
    def _(self, event: events.Acted) -> ReplayLine:
        path = self.frame.sneakers[event.sneaker].path
        names = [self.sneakers[n] for n, it in enumerate(self.frame.leaders) if it == event.sneaker]
        here, there, reason = self._area(path[0]), self._area(path[-1]), Reason(event.reason)
        if event.order == Order.STRIKE:  # only the best suited does, and the next roll is theirs
            later = self.frame.events[self.frame.events.index(event) + 1 :]
            rollers = [self.sneakers[it.sneaker] for it in later[:1] if hasattr(it, "sneaker")]
            names = [name for name in rollers if name in names] or names
        if event.order in _DEEDS:
            verb, rest = _DEEDS[Order(event.order)]
        elif len(path) > 1:
            verb, rest = _MOVES.get(reason, ("creep", ""))
            rest += f"{', ' if rest else ''}{(len(path) - 1) * self.scenario.plan.square_feet} ft"
            rest += " within {here}" if here == there else " to {there}"
        elif event.order == Order.KEEP_STILL:
            listens = self.goals[event.goal].task == Task.EAVESDROP
            usual = ("listen", "from {here}") if listens else ("keep", "still in {here}")
            verb, rest = _STILLNESS.get(reason, usual)
        else:
            return ReplayLine("deed", "")  # a try at a door, or a way out at hand, tells itself
        rest = rest.format(here=here, there=there, mark=self._sentry(event.target))
        return ReplayLine("deed", _sentence(names, verb, rest))

    @_line.register
    def _(self, event: events.TriedDoor) -> ReplayLine:
        door, opened = _DOORS.get(DoorKind(event.kind)), event.roll <= event.needed
        deed, success = {
            Purpose.PICK_LOCK: ("tries to pick the lock", "It opens."),
            Purpose.FORCE_DOOR: (f"tries to force the {door}, noisily", "It gives."),
            Purpose.FIND_DOOR: ("searches for a secret door", "There it is."),
        }[Purpose(event.purpose)]
        roll = f"d{event.sides} rolls {event.roll}, needing {event.needed} or less"
        result = success if opened else "No luck."
        return ReplayLine("deed", f"{self.sneakers[event.sneaker]} {deed}: {roll}. {result}")

    @_line.register
    def _(self, event: events.SneakRolled) -> ReplayLine:
        nearest = f"{event.feet} ft from {self._sentry(event.nearest)}"
        conditions = "conditions with a carried light" if event.lit else "conditions"
        modifiers = dice.modifiers_text(event.modifiers, distance=nearest, conditions=conditions)
        roll = dice.table_roll(event.dice, modifiers, event.total)
        result = f"{event.result:+}" + (" (2 or less)" if event.total <= FUMBLE else "")
        name = self.sneakers[event.sneaker]
        return ReplayLine(
            "roll", f"{name}, Sneak: {roll}. Result {result}, running bonus {event.bonus:+}."
        )

    @_line.register
    def _(self, event: events.Contested) -> ReplayLine:
        name, sentry = self.sneakers[event.sneaker], self.sentries[event.sentry]
        ours = f"{self._ladder(event)}; {dice.margin(event.score, event.roll)}"
        theirs = f"d100 rolls {event.sentry_roll}, margin {event.vigilance - event.sentry_roll:+}"
        return ReplayLine(
            "roll",
            f"{name}, contest with {sentry} at {event.feet} ft: {ours}."
            f" Vigilance {event.vigilance}; {theirs}. {'Won' if event.won else 'Lost'}.",
        )

    @_line.register
    def _(self, event: events.HazardRolled) -> ReplayLine:
        hazard = self.scenario.hazards[event.hazard]
        result = "Quiet" if event.passed else "A noise"
        return ReplayLine(
            "roll",
            f"{self.sneakers[event.sneaker]}, passing {hazard.name}: {self._ladder(event)},"
            f" difficulty {hazard.difficulty:+}; d100 rolls {dice.d100(event.roll)}, needing"
            f" {event.score + hazard.difficulty} or less. {result}.",
        )

    @_line.register
    def _(self, event: events.SkillRolled) -> ReplayLine:
        skill, effect = _SKILLS[Purpose(event.purpose)]
        result = f"Success: {effect}" if event.roll <= event.skill else "It fails"
        roll = f"d100 rolls {event.roll}, needing {event.skill} or less"
        result = result.format(sentry=self._sentry(event.sentry))
        return ReplayLine("roll", f"{self.sneakers[event.sneaker]}, {skill}: {roll}. {result}.")

    @_line.register
    def _(self, event: events.Deceived) -> ReplayLine:
        sentry = self.sentries[event.sentry]
        sent = (
            f"is sent off to {self._area(event.lure)}" if event.lure != NOWHERE else "is distracted"
        )
        return ReplayLine(
            "roll",
            f"{self.sneakers[event.sneaker]}, Deception {event.skill}: d100 rolls {event.roll},"
            f" margin {event.skill - event.roll:+}. Vigilance {event.vigilance}; d100 rolls"
            f" {event.sentry_roll}, margin {event.vigilance - event.sentry_roll:+}."
            f" {sentry} {sent if event.won else 'is not fooled'}.",
        )

    @_line.register
    def _(self, event: events.Met) -> ReplayLine:
        who = f"{self.sneakers[event.sneaker]} and {self.sentries[event.sentry]}"
        return ReplayLine("turn", f"{who} meet in {self._area(event.square)}.")

    @_line.register
    def _(self, event: events.BackstabRolled) -> ReplayLine:
        distance = f"{event.feet} ft from {self.sentries[event.sentry]}"
        modifiers = dice.modifiers_text(event.modifiers, distance=distance)
        result = BACKSTAB_MEANINGS[word_for(Backstab(event.result))]
        roll = dice.table_roll(event.dice, modifiers, event.total)
        return ReplayLine("roll", f"{self.sneakers[event.sneaker]}, Backstab: {roll}: {result}.")

    @_line.register
    def _(self, event: events.Attacked) -> ReplayLine:
        victim = self.sentries[event.sentry]
        bonuses = [("attack", event.attack), ("Backstab", event.to_hit)]
        roll = ", ".join([f"d20 rolls {event.roll}", *(f"{n} {v:+}" for n, v in bonuses if v)])
        doubled = (
            f" ({event.damage_rolled}, doubled)"
            if event.damage > max(event.damage_rolled, 1)
            else ""
        )
        after = f"has {event.hp_left} hp left" if event.hp_left else "is taken out silently"
        result = f"{event.damage} damage{doubled}: {victim} {after}" if event.damage else "A miss"
        name = self.sneakers[event.sneaker]
        return ReplayLine("turn", f"{name} attacks: {roll}, against AC {event.ac}. {result}.")

    @_line.register
    def _(self, event: events.SurpriseRolled) -> ReplayLine:
        ours, theirs = event.sneakers_steps, event.sentries_steps
        sneakers = dice.surprise_side(event.sneakers_chance, event.sneakers_roll, ours, theirs)
        sentries = dice.surprise_side(event.sentries_chance, event.sentries_roll, theirs, ours)
        who = OPENING_MEANINGS[word_for(Opening(event.opening))]
        where = " in gas" if event.in_gas else ""
        return ReplayLine(
            "turn", f"Surprise{where}: sneakers {sneakers}; sentries {sentries}. Surprised: {who}."
        )

    @_line.register
    def _(self, event: events.Found) -> ReplayLine:
        return ReplayLine(
            "turn",
            f"{self.sneakers[event.sneaker]} is Found by {self.sentries[event.sentry]} in"
            f" {self._area(event.square)}, at {event.feet} ft ({word_for(Cause(event.cause))}).",
        )

    @_line.register
    def _(self, event: events.GainedMove) -> ReplayLine:
        return ReplayLine("turn", f"{self.sneakers[event.sneaker]} gains a free move.")

    @_line.register
    def _(self, event: events.GaveUp) -> ReplayLine:
        return ReplayLine(
            "turn", f"{self.sneakers[event.sneaker]} gives up the goals, and heads out."
        )
