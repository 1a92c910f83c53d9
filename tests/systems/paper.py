"""A game master who follows runs from the printed sheet alone.

From the engine come only what there would be at the table: the dice, and who stood where doing
what. Every modifier, total and result is read off the paper.
"""

import re
from collections import Counter

from sim.engine import events
from sim.engine.codes import Status
from sim.phrases import word_for
from sim.rules.senses import Sense
from sim.sentinels import NOBODY
from sim.systems.surprise.dice import Forewarning
from sim.systems.two_d6.dice import BACKSTAB_MEANINGS
from sim.systems.two_d6.table import Backstab
from tests.report.pages import start_printing

MANOR = """
rooms:
  lawn: {size: 60x30, light: moonlit, terrain: open}
  hall: {size: 50x30, light: dim, terrain: [cover, noisy]}
  stores: {size: 30x30, light: dark, terrain: deep cover}
  study: {size: 30x30, light: normal}
corridors:
  - {name: porch, from: lawn, to: hall, length: 20, light: bright}
  - {name: passage, from: hall, to: stores, length: 40, light: dark, door: closed}
  - {name: landing, from: stores, to: study, length: 30, light: dim}
start: lawn
goals: [{take_out: clerk}]
exit: lawn
sneakers:
  Wren: {class: thief, level: 3, dex: +1, mind: 60, gear: elven cloak}
  Clod: {class: fighter, mind: 50, armour: true}
sentries:
  porter: {patrol: [hall, stores], vigilance: 20, light: lantern}
  clerk: {at: study, vigilance: 30, facing: east}
"""

FOREWARNINGS = {
    Forewarning.LIGHT: "a light in the dark surprises nobody",
    Forewarning.ALARM: "Nobody is surprised if a sentry is hunting",
    Forewarning.WAITING: "The party is not surprised by one whom it attacks",
}

TABLES = """(sheet) => Object.fromEntries([...sheet.querySelectorAll("table")].map((table) => [
  table.id, [...table.rows].map((row) => [...row.cells].flatMap(
    (cell) => Array(cell.colSpan).fill(cell.innerText))),
]))"""


def numbers(text):
    return [int(it) for it in re.findall(r"[-+]?\d+", text.replace("−", "-").replace("–", " "))]


class Paper:
    def __init__(self, page):
        start_printing(page, "sheet")
        self.text = " ".join(page.inner_text("#sheet").split())
        self.tables = page.locator("#sheet").evaluate(TABLES)

    def says(self, pattern):
        """The numbers that stand for each # in it."""
        found = re.search(re.escape(pattern).replace(r"\#", r"([−+]?\d+)"), self.text)
        assert found, f"the sheet does not say: {pattern}"
        return [numbers(it)[0] for it in found.groups()]

    def sneaker(self, name, column):
        heads, *rows = self.tables["sneaker-numbers"]
        return next(row[heads.index(column)] for row in rows if row[0] == name)

    def place(self, name, visibility, column):
        visibilities, columns, *rows = self.tables["modifiers"]
        at = list(zip(visibilities[2:], columns, strict=True)).index((visibility, column))
        return next(row[2 + at] for row in rows if name in row[0].split(", "))

    def conditions(self, name):
        row = next(row for row in self.tables["modifiers"] if name in row[0].split(", "))
        return set(row[1].split(", "))

    def band(self, bands, number):
        """Of pairs such as ("3–5", "−2"), the last that begins at or below the number."""
        (_, first), *rest = bands
        return [first, *(it for band, it in rest if numbers(band)[0] <= number)][-1]

    def across(self, table, number):
        return self.band(list(zip(*self.tables[table], strict=True))[1:], number)


class GameMaster:
    """Follows one run, and checks each roll."""

    def __init__(self, paper, scenario):
        self.paper, self.scenario = paper, scenario
        self.names = [sneaker.name for sneaker in scenario.sneakers]
        has_table = "sneak-results" in paper.tables
        start = paper.says("running bonus. That starts at #")[0] if has_table else 0
        self.bonus = dict.fromkeys(self.names, start)
        self.has_contest = "attention" in paper.tables
        self.checked = Counter()

    def follow(self, before, frame):
        self.totals, self.found = {}, set()
        for event in frame.events:
            if hasattr(event, "dice"):  # so that a system cannot roll what the paper leaves out
                getattr(self, type(event.dice).__name__)(event, event.dice)
                self.checked[type(event.dice).__name__] += 1
            elif note := getattr(self, type(event).__name__, None):
                note(event)
        told = {self.names[it.sneaker] for it in frame.events if isinstance(it, events.Found)}
        hidden = {self.names[at] for at, it in enumerate(before.sneakers) if it.state == "hidden"}
        assert self.found & hidden <= told

    def SneakDice(self, event, dice):
        paper, name = self.paper, self.names[event.sneaker]
        still, second = paper.says("Add # for keeping still, or # for a second action")
        unlit = ["In view", "Only heard"] if self.has_contest else ["In its own light"]
        cells = [
            paper.place(self.scenario.area_name(dice.square), visibility, "Sneak")
            for visibility in (["By a carried light"] if dice.lit else unlit)
        ]
        assert [dice.modifiers.conditions] in map(numbers, cells)
        total = sum(dice.faces) + numbers(paper.sneaker(name, "Sneak"))[0] + self.bonus[name]
        total += dice.modifiers.conditions
        if dice.nearest == NOBODY:
            paper.says("or nothing if no sentry is left")
        else:
            total += numbers(paper.across("sneak-distances", dice.feet))[0]
        total += still * bool(dice.modifiers.keeping_still)
        total += second * bool(dice.modifiers.extra_actions)
        (result,) = numbers(paper.across("sneak-results", total))
        self.bonus[name] += result
        if "has no limit" not in paper.text:
            low, high = paper.says("stays between # and #")
            self.bonus[name] = min(max(self.bonus[name], low), high)
        assert (total, result, self.bonus[name]) == (dice.total, dice.result, dice.bonus)
        self.totals[name] = total, result
        if not self.has_contest and dice.nearest != NOBODY:
            if total <= paper.says("On a total of # or less it is Found")[0]:
                self.found.add(name)

    def ContestDice(self, event, dice):
        paper, name = self.paper, self.names[event.sneaker]
        place, is_seen = self.scenario.area_name(event.square), event.perception.sense == Sense.SEEN
        visibility = (
            "Only heard" if not is_seen else "By a carried light" if event.lit else "In view"
        )
        reach = paper.place(place, visibility, "Seen to") if is_seen else ""
        total, result = self.totals.get(name, (7, 0))
        parts = [
            paper.place(place, visibility, "Ladder"),
            paper.sneaker(name, "Ladder in view" if is_seen else "Ladder if only heard"),
        ]
        ladder = sum(numbers(it)[0] for it in parts) + self.for_distance(place, reach, event.feet)
        assert [dice.score.ladder.attention] in map(numbers, paper.tables["attention"][1])
        ladder += dice.score.ladder.attention
        ladder += paper.says("sneaker's, # for two actions")[0] * bool(dice.score.ladder.hurrying)
        if result:
            ladder += paper.says("# times this minute's Sneak result")[0] * result
        top, _, untrained = paper.says(
            "at most # either way. If it is below #, the untrained take a further #"
        )
        mind = paper.sneaker(name, "Mind")
        score = numbers(mind)[0] + min(max(ladder, -top), top)
        score += untrained * (ladder < 0 and "untrained" in mind)
        (vigilance,) = re.findall(
            rf"{self.scenario.sentries[event.sentry].group}: [^.]*?Vigilance (\d+)%", paper.text
        )
        is_ahead = score - dice.roll >= int(vigilance) - dice.sentry_roll
        won = dice.roll == 1 or (is_ahead and dice.roll != 100)
        assert (score, won) == (dice.score.value, event.won)
        is_fumbled = (
            name in self.totals and total <= paper.says("After a Sneak total of # or less")[0]
        )
        if not won and ("★" in reach or is_fumbled or dice.roll == 100):
            self.found.add(name)

    def for_distance(self, place, reach, feet):
        if "ladder-distances" not in self.paper.tables:
            return 0
        rows = dict(self.paper.tables["ladder-distances"])
        if not reach:
            points, each = numbers(rows["Only heard"])
            return points * (feet // each)
        assert feet <= numbers(reach)[0]
        if {"moonlit", "open"} <= self.paper.conditions(place):
            reach = rows["Moonlit and open"]
        rises = numbers(rows[f"Seen to {numbers(reach)[0]} ft"])
        return max([0, *(it for it, at in zip(rises[::2], rises[1::2], strict=True) if at <= feet)])

    def SurpriseDice(self, event, dice):
        for side, other in ((dice.sneakers, dice.sentries), (dice.sentries, dice.sneakers)):
            if side.warning:
                self.paper.says(FOREWARNINGS[side.warning])
                continue
            steps = other.steps.stealthy - side.steps.keen
            assert numbers(self.paper.across("surprise-chances", steps)) == list(side.chance)

    def BackstabDice(self, event, dice):
        paper, name = self.paper, self.names[event.sneaker]
        total = sum(dice.faces) + numbers(paper.sneaker(name, "Sneak"))[0] + self.bonus[name]
        total -= numbers(paper.across("sneak-distances", dice.feet))[0]
        total += dice.modifiers.conditions + dice.modifiers.extra_actions + dice.modifiers.critical
        result = paper.band(paper.tables["backstab-results"], total)
        assert (total, result) == (dice.total, BACKSTAB_MEANINGS[word_for(Backstab(dice.result))])

    def Met(self, event):
        assert "Meetings A sneaker is Found" in self.paper.text

    def Found(self, event):
        self.bonus[self.names[event.sneaker]] = 0

    def ContactEnded(self, event):
        for name in self.names if event.members > 1 else [self.names[event.sneaker]]:
            self.bonus[name] = 0

    def SneakerChanged(self, event):
        if event.status == Status.HIDDEN:
            self.bonus[self.names[event.sneaker]] = 0
