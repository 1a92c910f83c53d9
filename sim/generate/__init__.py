"""New dungeons from a seed, as ordinary scenario files, tuned to a chance of clean."""

from collections.abc import Callable
from dataclasses import dataclass

from sim.batch.workers import Workers
from sim.errors import FootpadError
from sim.generate.building import build_floor
from sim.generate.draft_tuning import CONFIRMED_WITHIN, CONFIRMING_RUNS, Tuner
from sim.generate.luck import Luck
from sim.generate.party import load_party, party_of
from sim.generate.stocking import stock
from sim.generate.themes import theme_name, themes
from sim.generate.writing import scenario_text
from sim.phrases import percent
from sim.scenario.scenario import Scenario

__all__ = ["DIFFICULTIES", "Generated", "generate", "load_party"]

DIFFICULTIES = {"easy": 0.75, "normal": 0.5, "hard": 0.25}
FEWEST_ROOMS, MOST_ROOMS = 6, 24
TOLERANCE = 0.03
MOST_DRAFTS = 8


@dataclass(frozen=True)
class Generated:
    text: str  # the scenario file
    name: str
    hook: str
    theme: str
    task: str
    target: float
    clean: float  # confirmed on dice that played no part in the tuning
    timeouts: float
    runs: int

    @property
    def met(self) -> bool:
        return abs(self.clean - self.target) <= TOLERANCE


def generate(
    seed: int,
    rooms: int = 12,
    difficulty: float = DIFFICULTIES["normal"],
    theme: str | None = None,
    party: Scenario | None = None,
    on_compile: Callable[[], None] = lambda: None,
    workers: int | None = None,
) -> Generated:
    """`difficulty` is the chance of clean. If no draft meets it, the closest comes back.

    Of `party`, the sneakers are used, with their gear, words, rules and standing orders.
    """
    if not FEWEST_ROOMS <= rooms <= MOST_ROOMS:
        raise FootpadError(f"A dungeon has {FEWEST_ROOMS} to {MOST_ROOMS} rooms, not {rooms}.")
    if not 0 <= difficulty <= 1:
        raise FootpadError(f"The difficulty is a chance from 0 to 1, not {difficulty}.")
    theme = Luck(f"theme {seed}").pick(themes()) if theme is None else theme_name(theme)
    tables, luck = themes()[theme], Luck(f"{theme} {seed}")
    sneakers = party_of(party or load_party(None))
    attempts = []
    with Workers(workers, on_compile) as started:
        tuner = Tuner(difficulty, tables, sneakers, started, luck)
        for _ in range(MOST_DRAFTS):
            attempts.append(tuner.tune(stock(build_floor(tables, rooms, luck), tables, luck)))
            if tuner.miss(attempts[-1].trial) <= CONFIRMED_WITHIN:
                break
    draft, trial = min(attempts, key=lambda attempt: tuner.miss(attempt.trial))
    heading = (
        "# To play this unseen, read no further: it shows every guard and secret door.\n"
        f"# Generated from seed {seed}, with {rooms} rooms, the {theme} theme and a difficulty of"
        f" {100 * difficulty:g}%.\n"
        f"# As written, it was clean in {percent(trial.clean)} of {CONFIRMING_RUNS:,} runs.\n"
    )
    return Generated(
        text=heading + scenario_text(draft, sneakers),
        name=draft.title,
        hook=draft.mission.hook,
        theme=theme,
        task=draft.mission.task,
        target=difficulty,
        clean=trial.clean,
        timeouts=trial.timeouts,
        runs=CONFIRMING_RUNS,
    )
