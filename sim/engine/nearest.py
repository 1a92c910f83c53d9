"""Which sentry came nearest to a sneaker in a minute, as the Sneak table needs to know."""

from sim.engine.figures import SentryRecord, SneakerRecord
from sim.engine.modes import is_awake, is_on_map
from sim.engine.movement import feet_walked
from sim.engine.proximity import Approach, approach, instant_of, is_in_vicinity, walked
from sim.engine.scene import Scene, Vicinity, feet_between
from sim.rules.conditions import GOOD_CONDITIONS
from sim.rules.senses import felt_feet
from sim.rules.shared import seldom_called, shared
from sim.rules.sneak import NO_SENTRY_FEET, is_sure_of_mastery, sneak_modifiers
from sim.sentinels import NOBODY

MATTERS_WITHIN = 100  # feet, inside which a sentry costs points on the Sneak table


@shared
def measure(scene: Scene, sneaker: SneakerRecord, sentry: SentryRecord) -> Approach:
    near, noted = approach(scene, sneaker, sentry), scene.nearness[sentry.number]
    noted.at_least, noted.closest_tick = near.feet, near.tick
    feet = felt_feet(near.feet, is_awake(scene, sentry))
    is_tie = feet == sneaker.nearest_feet and sneaker.nearest != NOBODY
    if feet < sneaker.nearest_feet or (is_tie and _wins_tie(scene, sneaker, sentry)):
        sneaker.nearest, sneaker.nearest_feet = sentry.number, feet
    return near


@seldom_called
def _wins_tie(scene: Scene, sneaker: SneakerRecord, sentry: SentryRecord) -> bool:
    """Of two who come equally near, it is the one who does so first."""
    rival = scene.sentries[sneaker.nearest]
    now = instant_of(sneaker, sentry, scene.nearness[sentry.number].closest_tick)
    then = instant_of(sneaker, rival, scene.nearness[rival.number].closest_tick)
    return (now.step, sentry.number) < (then.step, rival.number)


@shared
def could_distance_count(scene: Scene, sneaker: SneakerRecord) -> bool:
    """Not if all of its group are sure of the best Sneak with no help, in the worst conditions."""
    if not scene.rules.sneak_table:
        return False
    if sneaker.struck:  # the Backstab table takes its conditions from the nearest sentry too
        return True
    least_skill, most_actions = sneaker.dex + sneaker.bonus + sneaker.level_bonus, sneaker.actions
    for member in scene.sneakers[sneaker.leader : sneaker.party_end]:
        if member.leader == sneaker.leader:
            least_skill = min(least_skill, member.dex + member.bonus + member.level_bonus)
            most_actions = max(most_actions, member.actions)
    return not is_sure_of_mastery(
        sneak_modifiers(least_skill, 0, 0, most_actions, NO_SENTRY_FEET, -GOOD_CONDITIONS)
    )


@shared
def look_farther(scene: Scene, sneaker: SneakerRecord, vicinity: Vicinity) -> None:
    """Measures any other sentry who could be the nearest. None of them has a line to it."""
    at_most, walk = sneaker.nearest_feet, feet_walked(scene, sneaker)
    for sentry in scene.sentries:
        if is_on_map(sentry):
            at_first = feet_between(scene, sneaker.path[0], sentry.path[0])
            at_most = min(at_most, felt_feet(at_first, is_awake(scene, sentry)))
    for sentry in scene.sentries:
        if not is_on_map(sentry) or is_in_vicinity(scene, sentry, walked(sentry), vicinity):
            continue
        at_first = feet_between(scene, sneaker.path[0], sentry.path[0])
        at_last = feet_between(scene, sneaker.square, sentry.square)
        their_walk = sentry.longest_move if sentry.on_round else feet_walked(scene, sentry)
        if (at_first + at_last - walk - their_walk) // 2 <= at_most:
            measure(scene, sneaker, sentry)
