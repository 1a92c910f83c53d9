"""A player who reads only what a game shows, and a few small dungeons to play in."""

import json

import sim
from sim.cli.game_console import turn_lines
from sim.solo.history import History
from sim.solo.session import Session

THIEF = {"class": "thief", "level": 3}
GHOST = {"class": "thief", "level": 10, "dex": "+4", "mind": 99, "pick_locks": 100}


def house(*overrides, **keys):
    """yard - hall - vault, with a cellar off the hall behind a secret door."""
    usual = {
        "name": "The House",
        "light": "dim",
        "rooms": {name: {"size": "30x30"} for name in ("yard", "hall", "vault", "cellar")},
        "corridors": [
            {"from": "yard", "to": "hall", "length": 100, "door": "closed"},
            {"from": "hall", "to": "vault", "length": 30, "door": "closed"},
            {"from": "hall", "to": "cellar", "door": "secret"},
        ],
        "start": "yard",
        "goal": {"steal": "vault", "minutes": 2},
        "exit": "yard",
        "house_rules": {"staggered_start": False},
        "sneakers": {"Wren": THIEF},
    }
    return sim.loads(json.dumps(usual | keys), overrides)


class Table:
    """`dice` answers a prompt for dice. Without it, the game rolls."""

    def __init__(self, scenario, seed=1, dice=None, history=None):
        history = history or History(scenario.name, seed, own_dice=dice is not None)
        self.session, self.dice = Session(scenario, history), dice
        self.game = self.session.game
        self.lines, self.prompts, self.views = [], [], []
        self._read(self.session.opening())

    def play(self, *commands):
        """What these commands show."""
        start = len(self.lines)
        for command in commands:
            view = self._read(self.session.apply(command))
            while view.die_wanted:
                self.prompts.append(view.die_wanted)
                view = self._read(self.session.apply(self.dice(view.die_wanted)))
        return "\n".join(self.lines[start:])

    def until(self, done, *commands):
        """Repeats the commands, which must get there."""
        for _ in range(30):
            text = self.play(*commands)
            if done(text):
                return text
        raise AssertionError(self.text[-1500:])

    def go_to(self, room, command="sneak on"):
        return self.until(lambda _: self.party.lead.area == room, command)

    def finish(self, command="leave"):
        return self.until(lambda _: self.game.is_over, command)

    @property
    def run(self):
        return self.game.run

    @property
    def party(self):
        return self.game.party

    @property
    def text(self):
        return "\n".join(self.lines)

    @property
    def minute(self):
        return self.run.minute

    def _read(self, view):
        self.views.append(view)
        self.lines += [line.text for line in view.lines]
        if view.request == "map":
            self.lines += view.floor.whole_lines(100)
        if view.turn:
            self.turn = view.turn
            self.lines += [text for text, _ in turn_lines(view.turn)]
        return view


def rolling(**answers):
    """Dice by the name of the roll. Any other is rolled by the game."""
    return lambda prompt: next((it for name, it in answers.items() if name in prompt), "")


def lucky(**answers):
    return rolling(**{"Sneak": "12", "Stealth": "01"} | answers)


def blundering(surprise):
    """Found by the first sentry in range."""
    return rolling(Sneak="12", Stealth="00", Surprise=surprise)
