"""A game as it stands: the model, what the party knows of it, and the history of both."""

from collections.abc import Iterator
from copy import deepcopy
from typing import Any

from sim.agents import Sentry
from sim.engine import events
from sim.engine.codes import NOT_ROLLED, Order, Status
from sim.engine.scene import feet_between
from sim.phrases import capital, the, the_one_called
from sim.rules.surprise import SIDE_FEET, Opening
from sim.scenario.scenario import Scenario
from sim.sentinels import NOWHERE
from sim.solo.debrief import keep_score
from sim.solo.descriptions import Describer
from sim.solo.history import Fight, History, Moment, Score, StoryEntry, capture, restore
from sim.solo.knowledge import Contact, Knowledge
from sim.solo.mission import mission_text
from sim.solo.narrator import SoloNarrator, opening_left
from sim.solo.navigation import KnownMap
from sim.solo.party_deeds import deeds_told
from sim.solo.player import Intent, SoloInfiltration

UNDO_DEPTH = 30  # actions

Intents = Iterator[
    Intent
]  # a command that takes time: an intent for each minute that it would last


class Refusal(Exception):
    """A command cannot be carried out, and so takes no time. The message says why."""


class Situation:
    """A history with no moments in it begins a new game."""

    def __init__(self, scenario: Scenario, history: History, commanded: bool) -> None:
        self.scenario, self.history = scenario, history
        self.model = SoloInfiltration(scenario, history.seed)
        self.knowledge, self.score = Knowledge(), Score()
        self.fight: Fight | None = None
        self.walked: list[int] = []  # since it was last cleared
        if history.moments:
            self.go_back()
            return
        if commanded:
            self.model.take_command()
        self.look_afresh()
        if hook := " ".join(scenario.spec.notes.split()):
            self.tell("scene", hook)
        self.tell("scene", f"Your mission: {mission_text(self.words)}")
        for text in self.look_about([self.chart.here], []):
            self.tell("scene", text, "sensed")
        self.commit()

    @property
    def is_over(self) -> bool:
        return self.minutes_left <= 0 or not (self.model.members or self.fight)

    @property
    def minutes_left(self) -> int:
        return self.scenario.minutes - self.model.minute

    def tell(self, kind: str, text: str, label: str = "") -> None:
        self.history.entries.append(StoryEntry(self.model.minute, kind, text, label))

    def require_hidden(self) -> None:
        if self.model.is_found:
            raise Refusal("Not while you are Found. Flee, hide or fight.")

    def look_afresh(self) -> None:
        self.chart = KnownMap(self.model, self.knowledge)
        self.words = Describer(self.chart)

    def commit(self, is_new_action: bool = True) -> None:
        """Makes the present the last moment of the history."""
        moments = self.history.moments
        if not is_new_action:
            moments.pop()
        parts = deepcopy((self.knowledge, self.score, self.fight))
        moments.append(Moment(capture(self.model), *parts, told=len(self.history.entries)))
        del moments[: -UNDO_DEPTH - 1]

    def go_back(self) -> None:
        """To the last moment of the history."""
        last = self.history.moments[-1]
        self.knowledge, self.score, self.fight = deepcopy((last.knowledge, last.score, last.fight))
        restore(self.model, last.world)
        self.look_afresh()

    def undo(self) -> None:
        """Dice depend on the minute and not on the past, so the same ones come up again."""
        history = self.history
        if len(history.moments) < 2:
            raise Refusal("There is nothing more to undo.")
        history.moments.pop()
        self.go_back()
        told = history.moments[-1].told
        notes = [entry.text for entry in history.entries[told:] if entry.kind == "note"]
        del history.entries[told:]
        for note in notes:
            self.tell("note", note)
        history.undone += 1
        self.commit(is_new_action=False)

    def play_minute(self, intent: Intent | None) -> bool:
        """Returns whether anything happened that the player would want to stop for."""
        model, known = self.model, self.knowledge
        lead, was_found, before = model.lead, model.is_found, self.chart.contacts
        model.intent = intent
        model.events.clear()
        model.step()
        happened = [event for _, event in model.events]
        walked = lead.path[: lead.moved + 1]
        self.walked += walked[1:]
        known.listening = bool(intent and intent.listens)
        if intent and lead.order == Order.WATCH:
            known.studied.add(model.sentries[lead.target].name)
        if lead.order == Order.STRIKE and model.sentries[lead.target].down:
            known.last_seen.pop(model.sentries[lead.target].name, None)
        known.peek = intent.peek if intent and intent.peek in walked[:-1] else NOWHERE
        self.look_afresh()
        if intent and self.minutes_left:
            self.fight = self._forced_fight(happened)
        keep_score(self.score, model, walked, happened)

        self.history.entries += deeds_told(self.words, lead, was_found, happened)
        warnings = self.look_about(walked, before)
        news = SoloNarrator(self.words, was_found, happened).news()
        self.history.entries += news
        for text in warnings if model.members and not self.fight else ():
            self.tell("scene", text, "sensed")
        signs = {contact.sentry: contact.sign for contact in self.chart.contacts}
        has_gone = bool(intent and intent.waits) and any(
            it.sentry not in signs or signs[it.sentry] < it.sign for it in before
        )
        if has_gone and not self.chart.is_anyone_about:
            self.tell("scene", "All is quiet again.")
        return bool(warnings) or has_gone or any(entry.kind == "news" for entry in news)

    def look_about(self, walked: list[int], before: list[Contact]) -> list[str]:
        """Takes in the surroundings, and tells of a new room. Returns the new warnings."""
        chart, words, known = self.chart, self.words, self.knowledge
        trail, hazards = list(known.trail), set(known.hazards)
        fresh = [it for it in chart.contacts if chart.is_news(it, before)]
        chart.take_in(walked)
        room = chart.room_of(chart.here)
        for passed in dict.fromkeys(known.trail[len(trail) :]):
            if passed not in (room, *trail) and (note := words.room_note(passed)):
                self.tell("scene", f"In {the(self.scenario.plan.areas[passed].name)}: {note}")
        is_worth_a_heading = room not in trail or (bool(fresh) and [room] != trail[-1:])
        if not self.history.moments or (room is not None and is_worth_a_heading):
            self.tell("place", capital(words.place(chart.here)))
            if room not in trail:
                self.tell("scene", f"It is {words.conditions(chart.here)}.", "sensed")
                if note := words.room_note(self.scenario.plan.squares[chart.here].area):
                    self.tell("scene", note)
        found = (
            the_one_called(self.scenario.hazards[number].name)
            for number in sorted(known.hazards - hazards)
        )
        return [*words.as_story(fresh), *(f"You take note of {name}." for name in found)]

    def fight_with(self, foe: Sentry, feet: int) -> Fight:
        """Surprise counts only if it was rolled in the minute just gone."""
        model, places = self.model, (self.chart.here, foe.square)
        standing = (sentry for sentry in model.sentries if sentry.has_cell and not sentry.down)
        foes = [
            sentry.name
            for sentry in standing
            if min(feet_between(model.scene, at, sentry.square) for at in places) <= SIDE_FEET
        ]
        openings = (opening_left(it) for it in model.party if it.opening != NOT_ROLLED)
        return Fight(foes, feet, int(next(openings, Opening.NEITHER)), [])

    def _forced_fight(self, happened: list[Any]) -> Fight | None:
        """Where the rules say "caught", a player gets to fight it out."""
        model = self.model
        changes = (it for it in happened if isinstance(it, events.SneakerChanged))
        captures = [
            it
            for it in changes
            if it.status == Status.CAUGHT and model.sneakers[it.sneaker] in model.party
        ]
        if not captures:
            return None
        # One taken by surprise fights at the distance of the finding. One run down has none left.
        findings = {it[:2]: it.feet for it in happened if isinstance(it, events.Found)}
        feet = findings.get((captures[0].sneaker, captures[0].sentry), 0)
        fight = self.fight_with(model.sentries[captures[0].sentry], feet)
        fight.seized = list(dict.fromkeys(model.sneakers[it.sneaker].name for it in captures))
        return fight
