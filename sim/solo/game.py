"""A game: a run, what the party knows of it, and the history of both."""

from copy import deepcopy
from typing import Any, NamedTuple

from sim.engine.events import Moved, SentryChange, SentryChanged
from sim.phrases import capital, the, the_one_called
from sim.rules.encounters import Opening
from sim.rules.tasks import Order
from sim.run import Run, SentryView, SneakerView
from sim.run.contacts import TurnAndFight
from sim.scenario.scenario import Scenario
from sim.sentinels import NOBODY, NOWHERE
from sim.solo.descriptions import Describer
from sim.solo.fights import Fight, opening_after
from sim.solo.history import Checkpoint, History, StoryEntry
from sim.solo.intent import Intent
from sim.solo.knowledge import Knowledge
from sim.solo.mission import mission_text
from sim.solo.naming import members_text
from sim.solo.narrator import Narrator
from sim.solo.own_dice import PartyDice
from sim.solo.party_deeds import company_changes, deeds_told
from sim.solo.passing import passing_lines
from sim.solo.score import Score
from sim.solo.senses import SensedGuard
from sim.solo.viewpoint import Viewpoint

UNDO_DEPTH = 30  # actions


class Refusal(Exception):
    """Says why a command cannot be carried out. Such a command takes no time."""


class Start(NamedTuple):
    """How things stood when a minute or a round began."""

    members: list[SneakerView]
    is_found: bool
    sensed: list[SensedGuard]
    in_sight: list[SentryView]


class Game:
    """A run and its history, with undo.

    A history with no checkpoints begins a new game. The run is the whole truth. The party may be
    shown only what comes through `viewpoint`.
    """

    def __init__(self, scenario: Scenario, history: History, commanded: bool) -> None:
        self.scenario, self.history = scenario, history
        self.run = Run(scenario, history.seed, commanded=commanded)
        self.party, self.dice = self.run.party, PartyDice(self.run, history)
        self.knowledge, self.score = Knowledge(), Score()
        self.fight: Fight | None = None
        self.opening: Opening | None = None  # the surprise left from the last minute
        self.walked: list[int] = []  # since it was last cleared
        if history.checkpoints:
            self.go_back()
            return
        self.look_afresh()
        if hook := " ".join(scenario.spec.notes.split()):
            self.tell("scene", hook)
        self.tell("scene", f"Your mission: {mission_text(self.describer)}")
        for text in self.look_about([self.viewpoint.here], []):
            self.tell("scene", text, "sensed")
        self.commit()

    @property
    def is_over(self) -> bool:
        return self.run.is_over or not self.party.members

    @property
    def minutes_left(self) -> int:
        return self.scenario.minutes - self.run.minute

    @property
    def mark(self) -> SentryView | None:
        """The sentry whom the goal in hand concerns."""
        number = self.party.goal.sentry
        return None if number == NOBODY else self.run.sentries[number]

    def tell(self, kind: str, text: str, label: str = "") -> None:
        self.history.entries.append(StoryEntry(self.run.minute, kind, text, label))

    def require_hidden(self) -> None:
        if self.party.is_found:
            raise Refusal("Not while you are Found. Flee, hide or fight.")

    def look_afresh(self) -> None:
        self.viewpoint = Viewpoint(self.run, self.knowledge)
        self.describer = Describer(self.viewpoint)

    def commit(self, is_new_action: bool = True) -> None:
        """Makes the present the last checkpoint of the history."""
        checkpoints = self.history.checkpoints
        if not is_new_action:
            checkpoints.pop()
        parts = deepcopy((self.knowledge, self.score, self.fight))
        checkpoints.append(
            Checkpoint(self.run.snapshot(), *parts, self.opening, len(self.history.entries))
        )
        del checkpoints[: -UNDO_DEPTH - 1]

    def go_back(self) -> None:
        """Goes back to the last checkpoint."""
        last = self.history.checkpoints[-1]
        self.knowledge, self.score, self.fight = deepcopy((last.knowledge, last.score, last.fight))
        self.opening = last.opening
        self.run.restore(last.run)
        self.look_afresh()

    def undo(self) -> None:
        """Takes back an action. Dice depend only on the minute, so the same ones come up again."""
        history = self.history
        if len(history.checkpoints) < 2:
            raise Refusal("There is nothing more to undo.")
        history.checkpoints.pop()
        self.go_back()
        told = history.checkpoints[-1].told
        notes = [entry.text for entry in history.entries[told:] if entry.kind == "note"]
        del history.entries[told:]
        for note in notes:
            self.tell("note", note)
        history.undone += 1
        self.commit(is_new_action=False)

    def start_of_step(self) -> Start:
        viewpoint, party = self.viewpoint, self.party
        return Start(party.members, party.is_found, viewpoint.sensed, viewpoint.guards_in_sight)

    def play(self, intent: Intent | None) -> bool:
        """Plays and tells a minute or a round, and says whether the player would want to stop.

        With no intent, the party follows its own policy for a minute.
        """
        viewpoint, start = self.viewpoint, self.start_of_step()
        self.dice.begin_step(is_quiet=not (viewpoint.is_anyone_about or self.run.contact.is_open))
        if not (intent and intent.interventions):
            return self._pass_minute(intent, start)
        happened = []
        for intervention in intent.interventions:
            if self.run.contact.is_open or intervention is intent.interventions[0]:
                happened += self.run.apply(intervention, self.dice)
        if intent.deed:
            self.tell("deed", intent.deed)
        self.fight = self.opening = None
        self.look_afresh()
        self.take_stock(start, [], happened, is_chosen=not start.is_found)
        return False

    def _pass_minute(self, intent: Intent | None, start: Start) -> bool:
        run, party, known, lead = self.run, self.party, self.knowledge, self.party.lead
        trodden = (self.viewpoint.here, *intent.path) if intent else ()
        is_in_passage = any(self.viewpoint.room_of(square) is None for square in trodden)
        ways, beset = self.viewpoint.ways if is_in_passage else [], self.viewpoint.lookouts_beset
        happened = run.step({party: intent.orders}, self.dice) if intent else run.step()
        walked, orders = lead.walked, lead.last_orders
        self.walked = [*self.walked, *walked[1:]] if lead in party.members else []
        known.listening = bool(intent and intent.listens)
        if intent and orders.order == Order.WATCH:
            known.studied.add(run.sentries[orders.target].name)
        is_peeking = intent and intent.peek in walked[:-1] and lead in party.members
        known.peek = intent.peek if intent and is_peeking else NOWHERE
        self.look_afresh()
        if intent and self._can_engage(intent.engages):
            run.apply(TurnAndFight([intent.engages]))
            self.look_afresh()
        self.opening = opening_after(run, happened)
        self.score.keep(run, walked, happened)

        self.history.entries += deeds_told(self.describer, intent, lead, start.is_found, happened)
        is_eventful = self.take_stock(start, walked, happened)
        if party.members:
            self.viewpoint.keep_numbers(ways, walked)
        if warned := [it for it in self.viewpoint.lookouts_beset if it not in beset]:
            place = self.describer.place(warned[0].square)
            self.tell("news", f"Someone is coming toward {members_text(*warned)}, in {place}.")
            is_eventful = True
        signs = {it.sentry: it.sign for it in self.viewpoint.sensed}
        has_gone = bool(intent and intent.waits) and any(
            it.sentry not in signs or signs[it.sentry] < it.sign for it in start.sensed
        )
        if has_gone and not self.viewpoint.is_anyone_about:
            self.tell("scene", "All is quiet again.")
        is_calmer = bool(intent and intent.waits) and any(
            isinstance(it, SentryChanged)
            and it.change == SentryChange.CALM
            and run.sentries[it.sentry] in self.viewpoint.guards_in_sight
            for it in happened
        )
        return is_eventful or has_gone or is_calmer or run.contact.is_open

    def _can_engage(self, foe: int) -> bool:
        is_free = self.party.is_found and not (self.is_over or self.run.contact.is_open)
        return is_free and any(it.number == foe for it in self.viewpoint.guards_in_sight)

    def take_stock(
        self, start: Start, walked: list[int], happened: list[Any], is_chosen: bool = False
    ) -> bool:
        """Learns and tells what came of a step, and says whether any of it is news.

        A change of company is not told if it `is_chosen`.
        """
        for sentry in start.in_sight:
            if not sentry.is_on_map:
                self.knowledge.last_seen.pop(sentry.name, None)
        is_sneaking = not (start.is_found or self.party.is_found)
        has_moved = any(isinstance(it, Moved) for it in happened)
        passed = passing_lines(self.describer, start.sensed) if is_sneaking and has_moved else []
        warnings = self.look_about([*walked, self.viewpoint.here], start.sensed)
        texts = [*passed, *warnings] if self.party.members else []
        sensed = [StoryEntry(self.run.minute, "scene", text, "sensed") for text in texts]
        told = len(self.history.entries)
        changes = [] if is_chosen else list(company_changes(self.describer, start.members))
        narrator = Narrator(self.describer, start.is_found, happened, start.in_sight, self.dice)
        news = narrator.news(sensed)
        # Trouble for those in hand is told before the game turns away, and for others after.
        self.history.entries += [*news, *changes] if start.is_found else [*changes, *news]
        return bool(warnings) or any(it.kind == "news" for it in self.history.entries[told:])

    def look_about(self, walked: list[int], before: list[SensedGuard]) -> list[str]:
        """Takes in the surroundings, and tells of a new room. Returns the new warnings."""
        viewpoint, describer, known = self.viewpoint, self.describer, self.knowledge
        trail, hazards = list(known.trail), set(known.hazards)
        fresh = [it for it in viewpoint.sensed if viewpoint.is_news(it, before)]
        viewpoint.take_in(walked)
        room = viewpoint.room_of(viewpoint.here)
        for passed in dict.fromkeys(known.trail[len(trail) :]):
            if passed not in (room, *trail) and (note := describer.room_note(passed)):
                self.tell("scene", f"In {the(self.scenario.plan.areas[passed].name)}: {note}")
        is_worth_a_heading = room not in trail or (bool(fresh) and [room] != trail[-1:])
        if not self.history.checkpoints or (room is not None and is_worth_a_heading):
            self.tell("place", capital(describer.place(viewpoint.here)))
            if room not in trail:
                self.tell("scene", f"It is {describer.conditions(viewpoint.here)}.", "sensed")
                if note := describer.room_note(self.scenario.plan.squares[viewpoint.here].area):
                    self.tell("scene", note)
        found = (
            the_one_called(self.scenario.hazards[number].name)
            for number in sorted(known.hazards - hazards)
        )
        return [*describer.as_story(fresh), *(f"You take note of {name}." for name in found)]
