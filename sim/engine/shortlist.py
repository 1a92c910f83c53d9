"""The few sentries who matter to a sneaker while it decides, or while it rolls.

They are the first `sneaker.shortlisted` of `scene.shortlist`. A list can be cut down in place, by
going through it and adding each sentry again from the start.
"""

from sim.engine.figures import SneakerRecord
from sim.engine.scene import Scene
from sim.rules.shared import shared


@shared
def shortlist_if(scene: Scene, length: int, sentry: int, is_wanted: bool) -> int:
    """Returns the new length. To write it either way is quicker than a choice hard to foresee."""
    scene.shortlist[length] = sentry
    return length + is_wanted


@shared
def shortlist_everyone(scene: Scene, sneaker: SneakerRecord) -> None:
    sneaker.shortlisted = len(scene.sentries)
    for number in range(sneaker.shortlisted):
        scene.shortlist[number] = number
