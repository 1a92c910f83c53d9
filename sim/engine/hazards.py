"""Passing things that make a noise if they are disturbed."""

from sim.engine.events import HazardRolled
from sim.engine.exposure import make_noise
from sim.engine.figures import SneakerRecord
from sim.engine.illumination import bearer_lighting, surroundings_of
from sim.engine.modifiers import ladder_for
from sim.engine.proximity import closest_to_square
from sim.engine.scene import Scene, tell
from sim.engine.stealth_rolls import Sneaking, StealthRoll, roll_d100
from sim.rules.contest import (
    Alertness,
    passes_hazard,
    stealth_score,
)
from sim.rules.senses import exposure_to_hazard
from sim.rules.shared import seldom_called
from sim.sentinels import NOBODY


@seldom_called
def pass_hazards(
    scene: Scene, sneaker: SneakerRecord, sneaking: Sneaking, stealth: StealthRoll
) -> StealthRoll:
    """A hazard is judged where the sneaker came closest to it, not to the nearest sentry."""
    for hazard in scene.hazards:
        near = closest_to_square(scene, sneaker, sneaker.moved, hazard.square)
        if near.feet > hazard.feet:
            continue
        here = sneaker.path[near.tick]
        stealth = roll_d100(scene, sneaker, stealth)
        lit = bearer_lighting(scene, here, near.tick, sneaker.moved) != NOBODY
        place = surroundings_of(scene, here, lit, here)
        exposure = exposure_to_hazard(place, near.feet, scene.rules.distance_ladder)
        ladder = ladder_for(
            scene,
            sneaker,
            here,
            exposure,
            Alertness.NORMAL.value,
            sneaking.result,
            stealth.athletic,
        )
        score = stealth_score(sneaker.mind, sum(ladder), sneaker.trained)
        passed = passes_hazard(score, stealth.roll, hazard.difficulty)
        tell(
            scene,
            HazardRolled(
                sneaker.number, hazard.number, sneaker.mind, ladder, score, stealth.roll, passed,
                here,
            ),
        )  # fmt: skip
        if not passed:
            make_noise(scene, hazard.square, scene.rules.alarm_range)
            scene.tallies.sneaker_suspicions[sneaker.number] += 1
    return stealth
