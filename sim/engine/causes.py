"""Which modifier was most at fault when a sneaker was Found."""

from sim.engine.codes import Cause
from sim.engine.figures import SneakerRecord
from sim.engine.modifiers import modifiers_for
from sim.engine.scene import Scene
from sim.rules.contest import Ladder, untrained_penalty
from sim.rules.shared import shared

# Three points on the Sneak table are one result, and so ten points of the ladder.
LADDER_PER_SNEAK_POINT = 3


@shared
def most_at_fault(scene: Scene, sneaker: SneakerRecord, ladder: Ladder, bonus: int) -> Cause:
    """The largest penalty on both rolls together. `bonus` is the one that it rolled with."""
    table = modifiers_for(scene, sneaker)
    on_table = LADDER_PER_SNEAK_POINT * scene.rules.sneak_table
    on_ladder = int(scene.rules.contest)
    light_is_worse = ladder.light <= ladder.terrain
    conditions = on_table * min(table.conditions, 0)
    worst, cause = 0, Cause.UNLUCKY_DICE
    for penalty, candidate in (
        (on_ladder * ladder.light + conditions * light_is_worse, Cause.BRIGHT_LIGHT),
        (on_ladder * ladder.terrain + conditions * (not light_is_worse), Cause.BAD_FOOTING),
        (on_ladder * ladder.hurrying + on_table * table.extra_actions, Cause.HURRYING),
        (on_ladder * ladder.armour, Cause.ARMOUR),
        (on_ladder * untrained_penalty(sum(ladder), sneaker.trained), Cause.UNTRAINED),
        (on_ladder * ladder.distance + on_table * table.distance, Cause.CLOSE_TO_A_SENTRY),
        (on_ladder * ladder.attention, Cause.ALERT_SENTRY),
        (on_table * bonus, Cause.RUNNING_PENALTY),
    ):
        if penalty < worst:
            worst, cause = penalty, candidate
    return cause
