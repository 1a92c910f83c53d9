"""Which modifier was most at fault when a sneaker was Found."""

from sim.engine.codes import Cause
from sim.engine.exposure import is_lit_by_hand
from sim.engine.figures import SentryRecord, SneakerRecord
from sim.engine.modifiers import modifiers_for
from sim.engine.proximity import Instant
from sim.engine.scene import Scene
from sim.rules.conditions import light_ladder
from sim.rules.contest import Alertness, Ladder, untrained_penalty
from sim.rules.shared import seldom_called

# Three points on the Sneak table are one result, and so ten points of the ladder.
LADDER_PER_SNEAK_POINT = 3


@seldom_called
def most_at_fault(
    scene: Scene,
    sneaker: SneakerRecord,
    sentry: SentryRecord,
    now: Instant,
    ladder: Ladder,
    bonus: int,
) -> Cause:
    """The largest penalty on both rolls together. `bonus` is the one that it rolled with."""
    table = modifiers_for(scene, sneaker)
    on_table = LADDER_PER_SNEAK_POINT if scene.rules.sneak_table else 0
    on_ladder = int(scene.rules.contest)
    by_light, by_terrain = on_ladder * ladder.light, on_ladder * ladder.terrain
    if light_ladder(sneaker.light) <= scene.squares[sneaker.spot].terrain_ladder:
        by_light += on_table * min(table.conditions, 0)
    else:
        by_terrain += on_table * min(table.conditions, 0)
    is_lit = is_lit_by_hand(scene, sneaker, sentry, now)
    is_open = scene.squares[sneaker.path[now.step]].is_open and sneaker.in_view
    was_alert = sentry.alertness >= Alertness.ALERT
    worst, cause = 0, Cause.UNLUCKY_DICE
    for penalty, candidate in (
        (by_light, Cause.CARRIED_LIGHT if is_lit else Cause.BRIGHT_LIGHT),
        (by_terrain, Cause.OPEN_GROUND if is_open else Cause.BAD_FOOTING),
        (on_ladder * ladder.hurrying + on_table * table.extra_actions, Cause.HURRYING),
        (on_ladder * ladder.armour, Cause.ARMOUR),
        (on_ladder * untrained_penalty(sum(ladder), sneaker.trained), Cause.UNTRAINED),
        (on_ladder * ladder.distance + on_table * table.distance, Cause.CLOSE_TO_A_SENTRY),
        (
            on_ladder * ladder.attention,
            Cause.ALERT_SENTRY if was_alert else Cause.SUSPICIOUS_SENTRY,
        ),
        (on_table * bonus, Cause.RUNNING_PENALTY),
    ):
        if penalty < worst:
            worst, cause = penalty, candidate
    return cause
