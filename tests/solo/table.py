"""A console that plays from a script, and a few small dungeons to play in."""

import json

import sim
from sim.solo.game import Game
from sim.solo.saves import History
from sim.solo.session import Session

THIEF = {"class": "thief", "level": 3}
GHOST = {"class": "thief", "level": 10, "dex": "+4", "mind": 99, "pick_locks": 100}
OAF = {"class": "fighter", "dex": "-4", "mind": 1, "armour": True}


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

    width = 100

    def __init__(self, scenario, seed=1, dice=None, history=None):
        history = history or History(scenario.name, seed, own_dice=dice is not None)
        self.game, self.dice = Game(scenario, history), dice
        self.session = Session(self.game, self)
        self.lines, self.prompts, self.script = [], [], []

    def play(self, *commands):
        """What these commands print, without the opening."""
        self.script, self.start = list(commands), None
        self.session.run()
        return "\n".join(self.lines[self.start :])

    def until(self, done, *commands):
        """Repeats the commands, which must get there."""
        for _ in range(30):
            text = self.play(*commands)
            if done(text):
                return text
        raise AssertionError(self.text)

    def go_to(self, room, command="explore"):
        return self.until(lambda _: self.game.model.lead.area == room, command)

    @property
    def text(self):
        return "\n".join(self.lines)

    @property
    def minute(self):
        return self.game.model.minute

    def show(self, lines):
        self.lines += [line.text for line in lines]

    def ask(self, prompt, words=()):
        if prompt != "> ":
            self.prompts.append(prompt)
            return self.dice(prompt)
        self.start = len(self.lines) if self.start is None else self.start
        self.offered = list(words)
        if not self.script:
            raise EOFError
        return self.script.pop(0)


def rolling(**answers):
    """Dice by the name of the roll. Any other is rolled by the game."""
    return lambda prompt: next((it for name, it in answers.items() if name in prompt), "")


def lucky(**answers):
    return rolling(**{"Sneak": "12", "Stealth": "01"} | answers)


def blundering(surprise):
    """Found by the first sentry in range."""
    return rolling(Sneak="12", Stealth="00", Surprise=surprise)
