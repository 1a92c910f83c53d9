"""Solo play: a game seen by its party. It has no input or output, so every face can share it."""

from collections.abc import Iterator
from typing import NamedTuple

from sim.errors import one_line
from sim.maps.floorplan import Position
from sim.phrases import counted
from sim.scenario.scenario import Scenario
from sim.solo.actions.fleeing import after_breaking_off
from sim.solo.chances import Chances
from sim.solo.commands import (
    COMMANDS,
    FIGHT_RESULTS,
    IN_CONTACT,
    WAYS_TO_RUN,
    help_texts,
    read_command,
)
from sim.solo.contact_turn import contact_commands, contact_odds, fighting_text
from sim.solo.debrief import debrief
from sim.solo.destinations import destination, way_called
from sim.solo.game import Game, Refusal
from sim.solo.history import History
from sim.solo.intent import Intent, Intents
from sim.solo.known_floor import KnownFloor, final_map, known_floor, positions
from sim.solo.mission import mission_text
from sim.solo.own_dice import DieWanted, read_dice
from sim.solo.screen import turn_of, way_lines
from sim.solo.story_lines import ending_lines, story_lines
from sim.solo.turn import ScreenLine, Turn
from sim.text.roster import sneaker_text

RECAP = 12  # lines
OWN_DICE = (
    "You roll your own dice. Footpad rolls only where asking would tell you too much, as for a"
    " search, and in the later minutes of a command while all is quiet. It says so if that matters."
)
_FOR_THE_FACE = ("map", "quit")


class View(NamedTuple):
    """All that the player may be shown, after a command. Nothing in it is a secret."""

    lines: list[ScreenLine]  # what the command brought
    turn: Turn | None = None  # where that has changed, or was asked for
    floor: KnownFloor | None = None  # likewise
    die_wanted: str = ""  # if so, the next thing typed is taken as that roll
    is_over: bool = False
    request: str = ""  # a command for whatever shows the game: quit, map, map on or map off


class Preview(NamedTuple):
    path: list[Position]
    minutes: int
    risk: str


class Session:
    """A game as its party plays it: takes what is typed, and gives what may be shown.

    Everything that it changes is in `history`, which is all that a save needs beside the map.
    """

    def __init__(self, scenario: Scenario, history: History, commanded: bool = True) -> None:
        self.history, self.game = history, Game(scenario, history, commanded)
        self._intents: Intents = iter(())
        self._steps_played = 0  # by the command in hand
        self._told = len(history.entries)  # those that have been shown
        self._held_up: tuple[Intent, DieWanted] | None = None
        self.game.look_afresh()
        self._end_if_over()

    @property
    def is_over(self) -> bool:
        return self.game.is_over

    def opening(self) -> View:
        """Gives the first view of a new game, or of one that is taken up again."""
        lines = story_lines(self.history.entries)
        if self.game.run.minute:
            lines = [ScreenLine("The story so far:", "heading"), *lines[-RECAP:]]
        if not self.is_over:
            lines += self._sheet(with_mission=self.game.run.minute > 0)
        view = self._whole_view(lines)
        return view._replace(die_wanted=self._held_up[1].prompt) if self._held_up else view

    def apply(self, typed: str) -> View:
        """Carries out a command, or takes a roll. A command that cannot be done takes no time."""
        typed = one_line(typed)
        try:
            if self._held_up:
                return self._take_roll(typed, *self._held_up)
            return self._obey(*read_command(self._spelt_out(typed))) if typed else View([])
        except Refusal as refusal:
            wanted = self._held_up[1].prompt if self._held_up else ""
            return View([ScreenLine(str(refusal), "refusal")], None, None, wanted, self.is_over)

    def preview(self, where: str, hurried: bool = False) -> Preview:
        """Gives what a walk would be, as far as the party can tell.

        Raises Refusal if there is none.
        """
        game = self.game
        if self.is_over or game.fight or game.run.contact.is_open:
            raise Refusal("You cannot walk anywhere just now.")
        way = destination(game, where)
        path = way.path
        reach = game.party.stride * (2 if hurried else 1)
        return Preview(
            positions(game, [square for square in path if square in game.knowledge.squares]),
            -(-(len(path) - 1) // reach),
            Chances(game.viewpoint).of_way(way, hurried).warning,
        )

    def play_alone(self) -> None:
        """Plays the whole game, with the automatic tactics in the player's place."""
        while not self.is_over:
            self.game.play(None)
        self._end_if_over()

    def _spelt_out(self, typed: str) -> str:
        """Turns a bare number into a command: a way, or in a fight its result."""
        if not typed.isdecimal():
            return typed
        if self.game.fight:
            return dict(zip("123", FIGHT_RESULTS, strict=True)).get(typed, "fight")
        if self.game.party.is_found:
            is_pressed = self.game.party.pursuers or self.game.run.contact.is_open
            return f"{'flee' if is_pressed else 'hurry'} {typed}"
        return f"sneak {typed}"

    def _obey(self, name: str, rest: str) -> View:
        game, action = self.game, COMMANDS[name].action
        if name in _FOR_THE_FACE:
            request = f"{name} {rest.casefold()}".strip()
            return View([], None, known_floor(game), is_over=self.is_over, request=request)
        if self.is_over and name not in ("note", "dice", "help"):
            raise Refusal("This game is over.")
        if action is None:
            return self._answer(name, rest)
        name = self._allowed(name)
        self._steps_played, self._told, game.walked = 0, len(self.history.entries), []
        before, action = game.viewpoint.sensed, COMMANDS[name].action or action
        if (intents := action(game, rest)) is not None:
            is_flight = game.run.contact.is_open and name in WAYS_TO_RUN
            self._intents = after_breaking_off(game, intents) if is_flight else intents
            game.dice.begin_command()
            return self._go_on()
        game.look_afresh()
        game.look_about([game.viewpoint.here], before)
        game.commit()
        return self._outcome([])

    def _allowed(self, name: str) -> str:
        """Gives what a command means just now, or refuses it."""
        contact, fight = self.game.run.contact, self.game.fight
        if fight and name not in (*FIGHT_RESULTS, "fight"):
            raise Refusal("First say how the fight went: won, escaped or lost.")
        if contact.is_open and name in (
            "backstab",
            "cast",
        ):  # a round begins with sleep, if it helps
            return "fight"
        if contact.is_open and name not in (*IN_CONTACT, *WAYS_TO_RUN):
            raise Refusal(f"There is no time for that. Choose: {contact_commands(self.game)}.")
        return name

    def _go_on(self, intent: Intent | None = None) -> View:
        """Plays each intent, until they run out or something happens."""
        game, lines = self.game, []
        try:
            while intent := intent or next(self._intents, None):
                try:
                    is_eventful = game.play(intent)
                except DieWanted as wanted:
                    game.go_back()
                    self._held_up = intent, wanted
                    so_far = self._outcome([]) if self._has_more_to_show else View([])
                    return so_far._replace(die_wanted=wanted.prompt)
                game.commit(is_new_action=self._steps_played == 0)
                self._steps_played, errand, intent = self._steps_played + 1, intent.errand, None
                if is_eventful and errand and not (game.is_over or game.party.is_found):
                    lines.append(ScreenLine(f"You stop, and have yet to {errand}.", "quiet"))
                if is_eventful or game.is_over:
                    break
        except Refusal as refusal:
            if not self._steps_played:
                raise
            lines.append(ScreenLine(str(refusal), "refusal"))
        game.commit(is_new_action=False)
        return self._outcome(lines)

    @property
    def _has_more_to_show(self) -> bool:
        return len(self.history.entries) > self._told

    def _take_roll(self, typed: str, intent: Intent, wanted: DieWanted) -> View:
        if typed.casefold() in ("stop", "quit", "q"):
            view = self._stop(intent, wanted)
            return view if typed.casefold() == "stop" else view._replace(request="quit")
        try:
            faces = read_dice(typed, len(wanted.if_left), wanted.sides) if typed else wanted.if_left
        except ValueError as error:
            raise Refusal(str(error)) from None
        self.history.dice[wanted.name], self._held_up = faces, None
        view = self._go_on(intent)
        rolled = [] if typed else [ScreenLine(f"Rolled {'+'.join(map(str, faces))}.", "quiet")]
        return view._replace(lines=rolled + view.lines)

    def _stop(self, intent: Intent, wanted: DieWanted) -> View:
        """Ends a command at a roll. A minute whose dice are already falling is played out."""
        self._held_up, self._intents = None, iter(())
        if not wanted.is_binding:
            return self._outcome([])
        self.game.dice.is_left_to_game = True
        view = self._go_on(intent)
        too_late = ScreenLine("It is too late to draw back, so Footpad rolls the rest.", "quiet")
        return view._replace(lines=[too_late, *view.lines])

    def _outcome(self, more: list[ScreenLine]) -> View:
        self._end_if_over()
        untold, self._told = self.history.entries[self._told :], len(self.history.entries)
        view = self._whole_view(story_lines(untold) + more)
        self.game.walked = []
        return view

    def _whole_view(self, lines: list[ScreenLine]) -> View:
        if self.is_over:
            lines = [*lines, *ending_lines(self.history.entries)]
        turn = None if self.is_over else turn_of(self.game, with_choices=not self._held_up)
        return View(lines, turn, known_floor(self.game), is_over=self.is_over)

    def _end_if_over(self) -> None:
        game = self.game
        if game.is_over and not any(entry.kind == "ending" for entry in self.history.entries):
            self.history.entries += debrief(game.describer, game.score, self.history)
            for line in final_map(game):
                game.tell("map", line)
            game.commit(is_new_action=False)

    def _answer(self, name: str, rest: str) -> View:
        """Carries out a command that changes nothing in the run."""
        game = self.game
        game.walked = []
        if name == "undo":
            game.undo()
            return self._whole_view([ScreenLine("Undone. The same dice are waiting.", "quiet")])
        if name == "look" and not rest:
            return self._whole_view([])
        return View(list(self._reply(name, rest)), is_over=self.is_over)

    def _reply(self, name: str, rest: str) -> Iterator[ScreenLine]:
        game = self.game
        if name == "help":
            yield from (ScreenLine(text, "table") for text in help_texts(rest))
        elif name == "sheet":
            yield from self._sheet(with_mission=True)
        elif name == "dice":
            self.history.journal_dice = rest.casefold() != "off"
            shows = "shows" if self.history.journal_dice else "leaves out"
            yield ScreenLine(f"The journal {shows} your dice.", "quiet")
        elif name == "note":
            if not rest:
                raise Refusal("Write the note on the same line, as in: note The porter has a limp.")
            game.tell("note", rest)
            game.commit(is_new_action=False)
            yield ScreenLine("Noted.", "quiet")
        elif game.fight:
            raise Refusal("First say how the fight went: won, escaped or lost.")
        elif name == "odds" and game.run.contact.is_open:
            yield from (ScreenLine(text, "list") for text in contact_odds(game))
        elif name == "look":
            if (way := way_called(game, rest)) is None:
                raise Refusal("Give the number or the direction of a way.")
            yield from way_lines(game, way)
        elif game.party.is_found:
            raise Refusal("You are Found already. Get out of their sight and earshot, and hide.")
        else:
            way = destination(game, rest) if rest else None
            yield from (ScreenLine(text, "list") for text in Chances(game.viewpoint).lines(way))

    def _sheet(self, with_mission: bool) -> Iterator[ScreenLine]:
        game = self.game
        for member in game.party.company:
            numbers = sneaker_text(game.scenario, game.scenario.sneakers[member.number])
            yield ScreenLine(f"{member.name}: {numbers}; {fighting_text(member)}.", "quiet")
        if means := game.scenario.system.standing_means:
            yield ScreenLine(means, "quiet")
        if self.history.own_dice:
            yield ScreenLine(OWN_DICE, "quiet")
        if keys := len(game.run.floor.keys_held):
            yield ScreenLine(f"You have {counted(keys, 'key')}.", "quiet")
        if with_mission:
            left = counted(game.minutes_left, "minute")
            yield ScreenLine(f"Still to do, in {left}: {mission_text(game.describer)}")
