"""Game masters who run the fifth edition, and Basic and Expert, from the printed sheet alone."""

import re

from sim.rules.dice import Purpose
from sim.rules.encounters import Opening
from sim.rules.senses import Alertness, Sense
from tests.systems.paper import GameMaster, numbers


class FifthEditionMaster(GameMaster):
    def __init__(self, paper, scenario):
        super().__init__(paper, scenario)
        self.kept = {}

    def StealthDice(self, event, dice):
        self.kept[event.sneaker] = dice.first, dice.second

    def PerceptionDice(self, event, dice):
        paper, name = self.paper, self.names[event.sneaker]
        place, is_seen = self.scenario.area_name(event.square), event.perception.sense == Sense.SEEN
        visibility = (
            "Only heard" if not is_seen else "By a carried light" if event.lit else "In view"
        )
        (conditions,) = numbers(paper.place(place, visibility, "Perception"))
        faint, far = paper.says("Hearing is at # beyond #")
        if not is_seen and event.perception.feet > far:
            conditions = faint
        dull, sharp = paper.says("the sleeping are at #, and the alert and the suspicious at #")
        alertness = dice.sentry.alertness
        attention = dull * (alertness < Alertness.NORMAL) + sharp * (alertness > Alertness.NORMAL)
        group = self.scenario.sentries[event.sentry].group
        (passive,) = map(int, re.findall(rf"{group}: [^.]*?passive Perception (\d+)", paper.text))
        needed = passive + conditions + attention
        if dice.sentry.roll:
            (base,) = paper.says("rolls d20 + its passive score − #")
            needed = max(needed, dice.sentry.roll + passive - base + conditions)

        stealth = paper.sneaker(name, "Stealth")
        ground = "" if is_seen else paper.place(place, visibility, "Stealth")
        has_cloak = re.search(rf"{name}: [^.]*elven cloak", paper.text)
        edge = bool(ground == "advantage" or (is_seen and has_cloak))
        edge -= "disadvantage" in stealth or ground == "disadvantage"
        first, second = self.kept[event.sneaker]
        total = {0: first, 1: max(first, second), -1: min(first, second)}[edge]
        total += numbers(stealth)[0]
        assert (total, needed, total >= needed) == (dice.total, dice.sentry.needed, event.won)
        if is_seen and not event.won:
            self.found.add(name)


class BasicExpertMaster(GameMaster):
    def SkillDice(self, event, dice):
        column = "Move silently" if dice.purpose == Purpose.MOVE_SILENTLY else "Hide in shadows"
        assert [dice.skill] == numbers(self.paper.sneaker(self.names[event.sneaker], column))

    def SurpriseDice(self, event, dice):
        super().SurpriseDice(event, dice)
        if event.opening != Opening.SENTRIES:
            self.found.add(self.names[event.sneaker])


MASTERS = {"5e": FifthEditionMaster, "bx": BasicExpertMaster}
