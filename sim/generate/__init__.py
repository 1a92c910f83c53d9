"""Generates dungeons from a seed, as ordinary scenario files, tuned to a chance of success."""

import os
import secrets
from collections.abc import Callable
from dataclasses import dataclass
from textwrap import wrap

from sim.batch.workers import Workers
from sim.chances import UNSEEN
from sim.errors import FootpadError, suggest
from sim.generate.party import levels_of, load_party, party_of
from sim.generate.rng import Rng
from sim.generate.themes import theme_name, themes
from sim.generate.tuning import Tuner
from sim.phrases import percent
from sim.scenario.loading import loads
from sim.scenario.scenario import Scenario

__all__ = ["DIFFICULTIES", "Generated", "generate", "load_party"]

DIFFICULTIES = {"easy": 0.75, "normal": 0.5, "hard": 0.25}
FEWEST_ROOMS, MOST_ROOMS = 6, 24
USUAL_ROOMS = 8, 16
TOLERANCE = 0.03
CONFIRMED_WITHIN = 0.016  # leaves room, within the tolerance, for the luck of the confirming runs
ROUGHLY_WITHIN = 0.07
MOST_DRAFTS = 4
FRESH_SEEDS = 1_000_000  # few enough digits to pass on to a friend


@dataclass(frozen=True)
class Generated:
    """A new dungeon, and how its party fared there."""

    text: str  # the scenario file
    name: str
    hook: str
    theme: str
    rooms: int
    task: str
    target: float
    aim: str  # the key of the chance that was brought to the target
    chances: dict[str, float]  # confirmed on dice that played no part in the tuning
    timeouts: float
    runs: int

    @property
    def scenario(self) -> Scenario:
        return loads(self.text)

    @property
    def chance(self) -> float:
        return self.chances[self.aim]

    @property
    def clean(self) -> float:
        return self.chances[UNSEEN.key]

    @property
    def met(self) -> bool:
        return abs(self.chance - self.target) <= TOLERANCE


def fresh_seed() -> int:
    return secrets.randbelow(FRESH_SEEDS)


def _difficulty_named(name: str) -> float:
    if name not in DIFFICULTIES:
        raise FootpadError(f"There is no difficulty called '{name}'. {suggest(name, DIFFICULTIES)}")
    return DIFFICULTIES[name]


def generate(
    seed: int,
    rooms: int | None = None,
    difficulty: float | str = "normal",
    theme: str | None = None,
    party: Scenario | str | os.PathLike[str] | None = None,
    on_compile: Callable[[], None] = lambda: None,
    workers: int | None = None,
    blind: bool = False,
    roughly: bool = False,
) -> Generated:
    """Makes a dungeon in which the party's aim has the chance `difficulty`, or the closest found.

    Of `party`, the sneakers are used, with their aim, gear, words, rules and standing orders.
    If `blind`, they do not know the map. The seed chooses `rooms` and `theme` where they are None.
    To tune `roughly` is to come within about 7 points, in a fraction of the time.
    """
    rooms = Rng(f"rooms {seed}").between(*USUAL_ROOMS) if rooms is None else rooms
    if not FEWEST_ROOMS <= rooms <= MOST_ROOMS:
        raise FootpadError(f"A dungeon has {FEWEST_ROOMS} to {MOST_ROOMS} rooms, not {rooms}.")
    if isinstance(difficulty, str):
        difficulty = _difficulty_named(difficulty)
    if not 0 <= difficulty <= 1:
        raise FootpadError(f"The difficulty is a chance from 0 to 1, not {difficulty}.")
    theme = Rng(f"theme {seed}").pick(themes()) if theme is None else theme_name(theme)
    tables, rng = themes()[theme], Rng(f"{theme} {seed}")
    if not isinstance(party, Scenario):
        party = load_party(None if party is None else os.fspath(party))
    sneakers, aim = party_of(party, blind), party.aim
    attempts = []
    with Workers(workers, on_compile) as started:
        tuner = Tuner(aim.key, difficulty, tables, sneakers, levels_of(party), started)
        for _ in range(MOST_DRAFTS):
            attempts.append((tuner.tune_roughly if roughly else tuner.tune)(rooms, rng))
            if tuner.miss(attempts[-1].sample) <= (ROUGHLY_WITHIN if roughly else CONFIRMED_WITHIN):
                break
    draft, document, sample = min(attempts, key=lambda attempt: tuner.miss(attempt.sample))
    heading = [
        "To play this dungeon, read no further: the file shows every guard and secret door.",
        f"Generated from seed {seed}, with {rooms} rooms, the {theme} theme and a difficulty of"
        f" {100 * difficulty:g}%.",
        f"As written, the party {aim.does} in {percent(sample.chance(aim.key))} of"
        f" {len(sample):,} runs.",
        *(line for secret in draft.secrets for line in wrap(secret, 98)),
    ]
    return Generated(
        text="".join(f"# {line}\n" for line in heading) + document.text,
        name=draft.title,
        hook=draft.hook,
        theme=theme,
        rooms=rooms,
        task=draft.task,
        target=difficulty,
        aim=aim.key,
        chances=sample.chances,
        timeouts=sample.timeouts(aim.key),
        runs=len(sample),
    )
