"""Names as a sentence needs them: "the kobold", "the second of the guards" and "the party"."""

from collections.abc import Sequence
from itertools import pairwise

from sim.phrases import listed, spelt, the, the_one_called
from sim.scenario.headcounts import is_plural
from sim.scenario.scenario import Scenario
from sim.scenario.vocabulary import fold
from sim.sentinels import NOBODY
from sim.text.names import Names

SMALLEST_PARTY = 3  # to be called that; two are named
LONGEST_COUNT = 3  # of numbers in a row; any more are given by the first and the last
_ORDINALS = (
    "first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth",
)  # fmt: skip


def _are_in_a_row(ranks: list[str]) -> bool:
    return all(int(later) == int(rank) + 1 for rank, later in pairwise(ranks))


class ProseNames(Names):
    def __init__(self, scenario: Scenario) -> None:
        super().__init__(scenario)
        # Those who are numbered members of a band with a plural name.
        self.members: dict[int, tuple[str, int]] = {}
        for number, sentry in enumerate(scenario.sentries):
            noun, _, rank = sentry.name.rpartition(" ")
            if sentry.name != sentry.group and rank.isdecimal() and is_plural(noun):
                self.members[number] = the(noun), int(rank)

    def place(self, square: int) -> str:
        return the_one_called(super().place(square))

    def sneaker(self, number: int) -> str:
        return the_one_called(super().sneaker(number))

    def sneakers(self, numbers: Sequence[int]) -> list[str]:
        """Names each once, or says "the party" for all of it."""
        party = {at for at, it in enumerate(self.scenario.sneakers) if not it.is_prisoner}
        if len(party) < SMALLEST_PARTY or not party.issubset(numbers):
            return list(map(self.sneaker, sorted(set(numbers))))
        return ["the party", *map(self.sneaker, sorted(set(numbers) - party))]

    def sentry(self, number: int) -> str:
        if number in self.members:
            band, rank = self.members[number]
            which = f"the {_ORDINALS[rank - 1]}" if rank <= len(_ORDINALS) else f"number {rank}"
            return f"{which} of {band}"
        name = super().sentry(number)
        creature = None if number == NOBODY else self.scenario.sentries[number].creature
        is_a_kind = creature and fold(creature.name) == fold(name)  # as a token called Ogre is
        return the(name) if is_a_kind else the_one_called(name)

    def sentries(self, numbers: Sequence[int]) -> list[str]:
        """Names several of one band together, as in "four of the men" or "goblin 1 and 3"."""
        bands: dict[str, list[int]] = {}
        for number in dict.fromkeys(numbers):
            name = self.scenario.sentries[number].name
            noun, _, rank = name.rpartition(" ")
            bands.setdefault(f"{noun} #" if noun and rank.isdecimal() else name, []).append(number)
        return list(dict.fromkeys(map(self._band, bands.values())))

    def _band(self, numbers: list[int]) -> str:
        # So that 2 comes before 10.
        first, *others = sorted(numbers, key=lambda it: len(self.scenario.sentries[it].name))
        if others and first in self.members:
            return self._some_of(self.members[first][0], len(numbers))
        ranks = [self.scenario.sentries[it].name.rpartition(" ")[2] for it in (first, *others)]
        if len(ranks) > LONGEST_COUNT and _are_in_a_row(ranks):
            return f"{self.sentry(first)} to {ranks[-1]}"
        return listed([self.sentry(first), *ranks[1:]])

    def _some_of(self, band: str, count: int) -> str:
        if count == sum(name == band for name, _ in self.members.values()):
            return band
        return f"{spelt(count)} of {band}"
