"""The game's loop: show the turn, read a command, carry it out."""

from collections.abc import Callable, Iterable
from itertools import groupby
from typing import Protocol

from sim.phrases import listed
from sim.scenario.vocabulary import fold
from sim.solo import actions, door_actions, explored_map, fights, menu, screen, travel
from sim.solo.commands import COMMANDS, RESULTS, help_texts, read_command
from sim.solo.condensing import condensed
from sim.solo.debrief import conclude
from sim.solo.game import Game, Refusal
from sim.solo.naming import guards_text, kind_of
from sim.solo.odds_lines import odds_lines
from sim.solo.own_dice import OwnDice
from sim.solo.plans import Plan
from sim.solo.screen import ScreenLine
from sim.solo.snapshots import Entry
from sim.text.roster import sneaker_text

RECAP = 8  # entries
ACTIONS: dict[str, Callable[[Game, str], Plan]] = {
    "sneak": actions.sneak,
    "hurry": actions.hurry,
    "explore": actions.explore,
    "hide": actions.hide,
    "wait": actions.wait,
    "listen": actions.listen,
    "watch": actions.watch,
    "follow": actions.follow,
    "search": door_actions.search,
    "open": door_actions.open_door,
    "pick": door_actions.pick,
    "force": door_actions.force,
    "douse": door_actions.douse,
    "distract": actions.distract,
    "backstab": actions.backstab,
    "steal": actions.steal,
    "flee": actions.flee,
    "leave": actions.leave,
}
SETTLEMENTS = {
    "won": (fights.win, "You fight {foes}, and win. The noise will have carried."),
    "escaped": (fights.escape, "You fight {foes}, and break away."),
    "lost": (fights.lose, "You fight {foes}, and are overpowered."),
}


class Console(Protocol):
    @property
    def width(self) -> int: ...

    def show(self, lines: Iterable[ScreenLine]) -> None: ...

    def ask(self, prompt: str, words: Iterable[str] = ()) -> str:
        """Offers to complete these words. Raises EOFError at the end of input."""


class Session:
    def __init__(self, game: Game, console: Console) -> None:
        self.game, self.console = game, console
        self.shows_map = True
        self.last_map: list[ScreenLine] = []
        if game.history.own_dice:
            dice = OwnDice(game.model, game.history.dice, self._ask_for_dice, self._say)
            game.model.scene = game.model.scene._replace(given_dice=dice)
            game.model.before_rolling = dice.ask_for_the_minute

    def _say(self, text: str, style: str = "") -> None:
        self.console.show([ScreenLine(text, style)])

    def _ask_for_dice(self, prompt: str) -> str:
        self.game.on_change()  # so that no die already given is lost
        answer = self.console.ask(prompt)
        if fold(answer) == "quit":
            raise EOFError
        return answer

    def run(self) -> None:
        """Until the game is over or the player stops. Either way, it has been saved."""
        self._open()
        try:
            while not self.game.is_over:
                self._obey(self.console.ask("> ", self._completions()).strip())
        except (EOFError, KeyboardInterrupt):
            return
        if not any(entry.kind == "ending" for entry in self.game.history.entries):
            conclude(self.game)
        self.console.show(ending_lines(self.game.history.entries))

    def _open(self) -> None:
        game, entries = self.game, self.game.history.entries
        self._say(game.history.title, "title")
        if game.model.minute:
            self._say("The story so far:", "heading")
            told = [it for it in condensed(entries) if it.kind in ("deed", "news", "note")]
            self.console.show(screen.action_lines(told[-RECAP:]))
        else:
            self.console.show(screen.action_lines(entries))
        if not game.is_over:
            self._sheet(with_mission=bool(game.model.minute))
            self._say(
                "Type a number to choose, or a command such as listen, odds or help.", "quiet"
            )
            self._turn()

    def _completions(self) -> list[str]:
        game = self.game
        if game.fight:
            return [*RESULTS, "undo", "note", "quit"]
        guards = sorted({kind_of(game.scenario, it.number) for it in game.senses.in_sight()})
        places = [*sorted(travel.known_rooms(game)), "back", "corner", "goal"]
        places += [way.heading for way in game.chart.ways()]
        going = [f"{verb} {place}" for verb in ("sneak", "hurry") for place in places]
        verbs = ("watch", "follow", "distract", "backstab", "fight")
        return [*COMMANDS, *going, *(f"{verb} {guard}" for verb in verbs for guard in guards)]

    def _obey(self, typed: str) -> None:
        try:
            if typed:
                self._carry_out(*read_command(self._chosen(typed)))
        except Refusal as refusal:
            self._say(str(refusal))

    def _chosen(self, typed: str) -> str:
        if not typed.isdecimal():
            return typed
        choices = menu.choices(self.game)
        if len(typed) > 3 or not 1 <= int(typed) <= len(choices):
            raise Refusal(f"Choose from 1 to {len(choices)}, or type a command.")
        return choices[int(typed) - 1].command

    def _carry_out(self, command: str, rest: str) -> None:
        game, told = self.game, len(self.game.history.entries)
        if command == "fight" and fold(rest) in RESULTS:
            command = fold(rest)
        if command in RESULTS:
            self._settle(command)
        elif command != "fight" and command not in ACTIONS:
            self._take_no_time(command, rest)
            return
        elif game.fight:
            raise Refusal("First say how the fight went: won, escaped or lost.")
        elif command == "fight":
            self._pick_a_fight(fold(rest))
        else:
            try:
                game.perform(ACTIONS[command](game, fold(rest)))
            except Refusal as refusal:
                if len(game.history.entries) == told:
                    raise
                self._say(str(refusal))
        self.console.show(screen.action_lines(game.history.entries[told:]))
        if not game.is_over:
            self._turn()

    def _pick_a_fight(self, who: str) -> None:
        game = self.game
        if not game.model.is_found:
            raise Refusal("While you are hidden, a fight begins with backstab.")
        foe = actions.guard_called(game, who)
        game.fight = fights.against(game.model, foe, game.senses.feet_to(foe.number))
        game.commit()

    def _settle(self, result: str) -> None:
        game, (settle, telling) = self.game, SETTLEMENTS[result]
        if game.fight is None:
            raise Refusal("There is no fight to settle.")
        foes = [foe.number for foe in fights.foes_of(game.model, game.fight)]
        game.tell("news", telling.format(foes=guards_text(game.scenario, foes)))
        settle(game.model, game.fight)
        if result == "lost" and game.model.members:
            game.tell("news", f"That leaves {listed(it.name for it in game.model.members)}.")
        game.fight = None
        game.senses.take_in([game.chart.here])
        game.commit()

    def _take_no_time(self, command: str, rest: str) -> None:
        game = self.game
        if command == "quit":
            raise EOFError
        if command == "help":
            self.console.show(ScreenLine(text, "table") for text in help_texts(rest))
        elif command == "note":
            self._note(rest)
        elif command == "map":
            self._map(fold(rest))
        elif command == "sheet":
            self._sheet(with_mission=True)
        elif command == "odds":
            if game.fight:
                raise Refusal("A fight's odds are for your own game's rules.")
            self.console.show(ScreenLine(text, "choice") for text in odds_lines(game))
        else:
            if command == "undo":
                game.undo()
                self._say("Undone. The same dice are waiting.")
            self.last_map = []
            self._turn()

    def _note(self, text: str) -> None:
        if not text:
            raise Refusal("Write the note on the same line, as in: note The porter has a limp.")
        self.game.tell("note", text.encode(errors="replace").decode())
        self.game.commit(is_new_action=False)
        self._say("Noted.", "quiet")

    def _map(self, switch: str) -> None:
        if switch in ("on", "off"):
            self.shows_map = switch == "on"
            self._say(f"The small map is {switch}.", "quiet")
        else:
            self.console.show(explored_map.map_lines(self.game, self.console.width))

    def _sheet(self, with_mission: bool) -> None:
        game = self.game
        for member in game.model.party:
            sheet = game.scenario.sneakers[member.number]
            self._say(f"{member.name}: {sneaker_text(game.scenario, sheet)}.", "quiet")
        if with_mission:
            left = game.scenario.minutes - game.model.minute
            self._say(f"Still to do, in {left} minutes: {game.words.mission()}")

    def _turn(self) -> None:
        nearby = (
            list(explored_map.nearby_lines(self.game, self.console.width)) if self.shows_map else []
        )
        fresh = [ScreenLine(), *nearby] if nearby and nearby != self.last_map else []
        self.last_map = nearby
        self.console.show([*fresh, ScreenLine(), *screen.turn_lines(self.game)])


def ending_lines(entries: list[Entry]) -> Iterable[ScreenLine]:
    yield ScreenLine()
    yield from (ScreenLine(entry.text, "news") for entry in entries if entry.kind == "ending")
    debrief = (entry for entry in entries if entry.kind == "debrief")
    for label, same in groupby(debrief, key=lambda entry: entry.label):
        yield from (ScreenLine(), ScreenLine(label, "heading"))
        yield from (ScreenLine(f"- {entry.text}", "choice") for entry in same)


def play_alone(game: Game) -> None:
    """The whole game, with the automatic tactics in the player's place."""
    while not game.is_over:
        game.play_minute(None)
    conclude(game)
