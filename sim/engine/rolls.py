"""The dice that figures roll, by what they are for."""

from sim.engine.events import SkillRolled
from sim.engine.figures import Figure, SneakerRecord
from sim.engine.scene import Scene, roll_die, tell
from sim.rules.dice import Purpose
from sim.rules.shared import shared


@shared
def roll_2d6(scene: Scene, sneaker: SneakerRecord, purpose: Purpose) -> tuple[int, int]:
    return roll_die(scene, sneaker.key, purpose, 0, 6), roll_die(scene, sneaker.key, purpose, 1, 6)


@shared
def roll_against(scene: Scene, sentry: Figure, sneaker: Figure, purpose: Purpose) -> int:
    """A sentry rolls afresh for each sneaker."""
    return roll_die(scene, sentry.key ^ (sneaker.key >> 1), purpose, 0, 100)


@shared
def roll_skill(
    scene: Scene, sneaker: SneakerRecord, purpose: Purpose, skill: int, sentry: int
) -> bool:
    if skill == 0:
        return False
    roll = roll_die(scene, sneaker.key, purpose, 0, 100)
    tell(scene, SkillRolled(sneaker.number, purpose.value, skill, roll, sentry))
    return roll <= skill
