"""One game: the model, what the party knows of it, and the history of both."""

from collections.abc import Callable, Iterator
from copy import deepcopy
from typing import Any

from sim.engine import events
from sim.engine.codes import Status
from sim.rules.contest import lead
from sim.rules.door_kinds import DoorKind
from sim.scenario.scenario import Scenario
from sim.sentinels import NOBODY, NOWHERE
from sim.solo import fights
from sim.solo.descriptions import Describer
from sim.solo.naming import capital
from sim.solo.narrator import SoloNarrator
from sim.solo.navigation import KnownMap
from sim.solo.perception import Contact, Senses
from sim.solo.player import Intent, SoloInfiltration
from sim.solo.saves import History
from sim.solo.snapshots import Call, Entry, Fight, Knowledge, Moment, Score, capture, restore

UNDO_DEPTH = 30  # actions


class Refusal(Exception):
    """A command cannot be carried out, and so takes no time. The message says why."""


class Game:
    """A history with no moments in it begins a new game."""

    def __init__(self, scenario: Scenario, history: History, commanded: bool = True) -> None:
        self.scenario, self.history = scenario, history
        self.model = SoloInfiltration(scenario, history.seed)
        self.on_change: Callable[[], None] = lambda: None
        self.fight: Fight | None = None
        self.score = Score()
        if history.moments:
            self._go_to(history.moments[-1])
            return
        if commanded:
            self.model.take_command()
        self._know(Knowledge())
        self._begin()

    def _know(self, knowledge: Knowledge) -> None:
        self.knowledge = knowledge
        self.senses = Senses(self.model, knowledge)
        self.chart = KnownMap(self.senses, self.scenario.plan)
        self.words = Describer(self.chart)
        self.model.darken(knowledge.doused)

    def _begin(self) -> None:
        if self.model.lead.knows_secrets:
            doors = enumerate(self.scenario.plan.doors)
            self.knowledge.secret_doors = {n for n, it in doors if it.kind == DoorKind.SECRET}
        if hook := " ".join(self.scenario.spec.notes.split()):
            self.tell("scene", hook)
        self.tell("scene", f"Your mission: {self.words.mission()}")
        for text in self._look_about([self.chart.here], []):
            self.tell("scene", text, "sensed")
        self.history.moments.append(self._moment())

    @property
    def is_over(self) -> bool:
        return self._is_late() or not (self.model.members or self.fight)

    def _is_late(self) -> bool:
        return self.model.minute >= self.scenario.minutes

    def tell(self, kind: str, text: str, label: str = "") -> None:
        self.history.entries.append(Entry(self.model.minute, kind, text, label))

    def _moment(self) -> Moment:
        parts = deepcopy((self.knowledge, self.score, self.fight))
        return Moment(capture(self.model), *parts, told=len(self.history.entries))

    def _go_to(self, moment: Moment) -> None:
        knowledge, self.score, self.fight = deepcopy((moment.knowledge, moment.score, moment.fight))
        restore(self.model, moment.world)
        self._know(knowledge)

    def commit(self, is_new_action: bool = True) -> None:
        """Makes the present the last moment of the history, and has it saved."""
        moments = self.history.moments
        moments[len(moments) - (not is_new_action) :] = [self._moment()]
        del moments[: -UNDO_DEPTH - 1]
        self.on_change()

    def undo(self) -> None:
        """Dice depend on the minute and not on the past, so the same ones come up again."""
        history = self.history
        if len(history.moments) < 2:
            raise Refusal("There is nothing more to undo.")
        history.moments.pop()
        self._go_to(history.moments[-1])
        told = history.moments[-1].told
        notes = [entry.text for entry in history.entries[told:] if entry.kind == "note"]
        del history.entries[told:]
        for note in notes:
            self.tell("note", note)
        history.undone += 1
        self.commit(is_new_action=False)

    def perform(self, plan: Iterator[Intent]) -> None:
        """Plays a minute for each intent, until they run out or something happens."""
        for minutes, intent in enumerate(plan):
            is_eventful = self.play_minute(intent)
            self.commit(is_new_action=minutes == 0)
            if is_eventful or self.is_over or self.fight:
                return

    def play_minute(self, intent: Intent | None) -> bool:
        """Returns whether anything happened that the player would want to stop for."""
        model, known = self.model, self.knowledge
        lead, was_found = model.lead, model.is_found
        known.peek, known.listening = NOWHERE, bool(intent and intent.listens)
        before = self.senses.contacts()
        model.intent = intent
        model.events.clear()
        model.step()
        happened = [event for _, event in model.events]
        if intent:
            model.share_goal()
            known.peek = intent.peek if lead.moved == len(intent.path) else NOWHERE
            self.fight = None if self._is_late() else fights.forced(model, happened)
        self._keep_score(lead.moved, happened)
        self._note_discoveries(happened)

        teller = SoloNarrator(self.words, lead, was_found, happened)
        news = teller.news()
        self.history.entries += teller.deeds()
        warnings = self._look_about(lead.path[: lead.moved + 1], before)
        self.history.entries += news
        for text in warnings if model.members and not self.fight else ():
            self.tell("scene", text, "sensed")
        sensed = {contact.sentry for contact in self.senses.contacts()}
        has_gone = bool(intent and intent.waits and {it.sentry for it in before} - sensed)
        if has_gone and not sensed:
            self.tell("scene", "All is quiet again.")
        return bool(warnings) or has_gone or any(entry.kind == "news" for entry in news)

    def is_news(self, contact: Contact, before: list[Contact]) -> bool:
        """A guard newly sensed, or one who has turned this way. One left at a post is no news."""
        sentry = self.model.sentries[contact.sentry]
        was = next((it for it in before if it.sentry == contact.sentry), None)
        if contact.is_closing_in and (was is None or was.doing != contact.doing):
            return True
        if sentry.down or self.knowledge.last_seen.get(sentry.name) == sentry.square:
            return False
        return was is None or was.sense < contact.sense

    def _look_about(self, walked: list[int], before: list[Contact]) -> list[str]:
        """Takes in the surroundings, and tells of a new room. Returns the new warnings."""
        known = self.knowledge
        trail, hazards = list(known.trail), set(known.hazards)
        fresh = [it for it in self.senses.contacts() if self.is_news(it, before)]
        self.senses.take_in(walked)
        room = self.chart.room_of(self.chart.here)
        if not self.model.minute or (room is not None and [room] != trail[-1:]):
            self.tell("place", capital(self.words.place(self.chart.here)))
            if room not in trail:
                self.tell("scene", f"It is {self.words.conditions()}.", "sensed")
                if note := self.words.room_note():
                    self.tell("scene", note)
        return [*self.words.contacts(fresh), *self.words.hazards(known.hazards - hazards)]

    def _note_discoveries(self, happened: list[Any]) -> None:
        for event in happened:
            if isinstance(event, events.TriedDoor) and event.roll <= event.needed:
                self.knowledge.secret_doors.add(event.door)
            if isinstance(event, events.Found):
                if self.model.sneakers[event.sneaker] in self.model.party:
                    finder = self.model.sentries[event.sentry]
                    self.knowledge.last_seen[finder.name] = finder.square

    def _keep_score(self, steps: int, happened: list[Any]) -> None:
        score, model = self.score, self.model
        score.feet_walked += steps * self.scenario.plan.square_feet
        calls = [score.closest_call] if score.closest_call else []
        for member in model.party:
            is_hidden = member.status == Status.HIDDEN and not member.hid_again
            if member.nearest == NOBODY or not (is_hidden or member.status == Status.FINISHED):
                continue
            name = model.sentries[member.nearest].name
            calls.append(Call(model.minute, name, member.spot, member.nearest_feet, None))
            for it in happened:
                if isinstance(it, events.Contested) and it.sneaker == member.number:
                    margin = lead(it.score, it.roll, it.vigilance, it.sentry_roll)
                    margin = max(margin, 0) if it.won else min(margin, -1)
                    name = model.sentries[it.sentry].name
                    calls.append(Call(model.minute, name, it.square, it.feet, margin))
        score.closest_call = min(
            calls, key=lambda it: (it.margin is None, it.margin or 0, it.feet), default=None
        )
