"""A new dungeon, at a difficulty that holds for a player."""

from collections.abc import Callable

from sim.generate import Generated, generate


def new_dungeon(
    seed: int,
    chance: float,
    theme: str | None = None,
    on_compile: Callable[[], None] = lambda: None,
    workers: int | None = None,
) -> Generated:
    """Makes a dungeon in which a careful player with no map has about that chance to go unseen.

    It is tuned for a thief who plays itself with no map, since a player who goes by the screen does
    about as well: tests/benchmarks/solo.py checks that. Players differ by more than a rough tuning
    misses by, so nobody is kept waiting for a fine one.
    """
    return generate(seed, None, chance, theme, None, on_compile, workers, blind=True, roughly=True)
