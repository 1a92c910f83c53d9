"""The bars of the chart of when things go wrong."""

from math import ceil
from typing import NamedTuple

import pandas as pd

MOST_BARS = 40
BEFORE_THE_TAIL = 0.99  # of detections. The rest share one bar, or they would squeeze all others.


class Bar(NamedTuple):
    """One or more minutes."""

    first: int
    last: int
    going_in: float
    going_out: float

    @property
    def total(self) -> float:
        return self.going_in + self.going_out

    @property
    def spell(self) -> str:
        first, last = self.first, self.last
        return f"minute {first}" if first == last else f"minutes {first} to {last}"


def timeline(timing: pd.DataFrame) -> list[Bar]:
    if timing.empty:
        return []
    so_far = (timing["going_in"] + timing["going_out"]).cumsum()
    minutes = int(so_far.searchsorted(BEFORE_THE_TAIL * so_far.iloc[-1])) + 1
    width = ceil(minutes / MOST_BARS)
    bar_of = (timing.index // width).to_numpy().clip(max=ceil(minutes / width))
    return [
        Bar(it["minute"].min(), it["minute"].max(), it["going_in"].sum(), it["going_out"].sum())
        for _, it in timing.groupby(bar_of)
    ]
