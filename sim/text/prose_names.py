"""Sentries' names as a sentence needs them: "the second of the guards", not "guards 2"."""

from collections import Counter
from collections.abc import Sequence

from sim.phrases import spelt, the
from sim.scenario.headcounts import is_plural
from sim.scenario.scenario import Scenario
from sim.text.names import Names

_ORDINALS = (
    "first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth",
)  # fmt: skip


class ProseNames(Names):
    def __init__(self, scenario: Scenario) -> None:
        super().__init__(scenario)
        # Those who are numbered members of a band with a plural name.
        self.members: dict[int, tuple[str, int]] = {}
        for number, sentry in enumerate(scenario.sentries):
            noun, _, rank = sentry.name.rpartition(" ")
            if sentry.name != sentry.group and rank.isdecimal() and is_plural(noun):
                self.members[number] = the(noun), int(rank)

    def sentry(self, number: int) -> str:
        if number not in self.members:
            return super().sentry(number)
        band, rank = self.members[number]
        which = f"the {_ORDINALS[rank - 1]}" if rank <= len(_ORDINALS) else f"number {rank}"
        return f"{which} of {band}"

    def sentries(self, numbers: Sequence[int]) -> list[str]:
        """Several of one band are counted, as in "four of the men"."""
        bands = {number: self.members[number][0] for number in numbers if number in self.members}
        counts = Counter(bands.values())
        names = []
        for number in numbers:
            band = bands.get(number, "")
            if counts[band] > 1:
                names.append(self._some_of(band, counts[band]))
            else:
                names.append(self.sentry(number))
        return list(dict.fromkeys(names))

    def _some_of(self, band: str, count: int) -> str:
        if count == sum(name == band for name, _ in self.members.values()):
            return band
        return f"{spelt(count)} of {band}"
