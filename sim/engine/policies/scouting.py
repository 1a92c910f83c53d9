"""A party that sends a scout ahead. The scout is the first of its party, and so decides first."""

from sim.engine.codes import Order, Reason
from sim.engine.figures import LONGEST_PATH, SneakerRecord
from sim.engine.groups import is_scouting
from sim.engine.movement import free_steps, minute_steps, plot_toward
from sim.engine.scene import Scene
from sim.engine.table_rows import GoalRow
from sim.rules.shared import shared


@shared
def keep_behind_scout(scene: Scene, sneaker: SneakerRecord, goal: GoalRow) -> bool:
    """Shortens the path plotted. Returns whether it has to stay where it is."""
    scout = scene.sneakers[sneaker.party_start]
    if (
        scout.number == sneaker.number
        or scout.goal != sneaker.goal
        or not is_scouting(scene, scout)
    ):
        return False
    scouts_steps = free_steps(scene, scout, minute_steps(scout)) if scout.order == Order.WALK else 0
    is_safe = scout.reason == Reason.GOAL or scout.reason == Reason.EXPLORE
    if not is_safe:
        allowed = 0
    elif sneaker.knows_map:
        left = scene.steps_left[goal.way]
        allowed = left[sneaker.square] - left[scout.path[scouts_steps]] - scout.scouts_by
    else:
        plot_toward(scene, sneaker, scout.square, LONGEST_PATH)
        allowed = sneaker.plotted + min(scouts_steps - scout.scouts_by, 0)
    if allowed < minute_steps(sneaker):
        sneaker.plotted = max(min(sneaker.plotted, allowed), 0)
        if sneaker.knows_map:
            _halt_out_of_view(scene, sneaker)
    return sneaker.plotted == 0


@shared
def _halt_out_of_view(scene: Scene, sneaker: SneakerRecord) -> None:
    for step in range(sneaker.plotted, -1, -1):
        if not scene.squares[sneaker.path[step]].watched:
            sneaker.plotted = step
            return
