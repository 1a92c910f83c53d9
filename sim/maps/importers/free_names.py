"""Tells apart the things to which a map file gives one name."""

from collections import Counter
from collections.abc import Iterable


class FreeNames:
    def __init__(self, taken: Iterable[str] = ()) -> None:
        self._taken = {name.casefold() for name in taken}
        self._repeats: Counter[str] = Counter()

    def __contains__(self, name: str) -> bool:
        return name.casefold() not in self._taken

    def take(self, name: str) -> str:
        """The name itself if it is free, and otherwise "name 2", "name 3" and so on."""
        free = name
        while free not in self:
            self._repeats[name.casefold()] += 1
            free = f"{name} {self._repeats[name.casefold()] + 1}"
        self._taken.add(free.casefold())
        return free
