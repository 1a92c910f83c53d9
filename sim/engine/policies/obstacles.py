"""Dealing with a sentry whose post is in the way: going round, striking, diverting or watching."""

from sim.engine.codes import Order
from sim.engine.figures import SentryRecord, SneakerRecord
from sim.engine.groups import Role, best_at
from sim.engine.modes import attention, is_suspicious
from sim.engine.movement import door_between, free_steps, minute_steps
from sim.engine.policies.caution import bound_for, clear_of_meeting
from sim.engine.policies.sentry import is_at_post
from sim.engine.proximity import closest_to_square
from sim.engine.scene import Scene, feet_between, walk_between
from sim.engine.strikes import CANNOT_STRIKE, actions_to_strike
from sim.rules.contest import Alertness
from sim.rules.shared import shared
from sim.sentinels import NO_DOOR, NOBODY

BLOCKING_FEET = 10  # a way that passes this close to a post is blocked by it
STRIKING_FEET = 30
TROUBLING_FEET = 30  # a way that passes this close is worth using a skill for
LEAST_USEFUL_INSIGHT = 25


@shared
def can_strike(scene: Scene, sneaker: SneakerRecord, origin: int, target: int, within: int) -> bool:
    """Opening a door first takes two actions, which only a hurried sneaker has."""
    through_door = scene.rules.door_muffling * sneaker.hurried
    feet = feet_between(scene, origin, target)
    if feet > within + through_door:
        return False
    actions = actions_to_strike(scene, origin, target)
    return feet <= within if actions == 1 else actions != CANNOT_STRIKE and sneaker.hurried


@shared
def close_in(scene: Scene, sneaker: SneakerRecord, victim: SentryRecord, within: int) -> None:
    """Strikes if it can, and otherwise ends its path at the first square from which it could."""
    if can_strike(scene, sneaker, sneaker.square, victim.square, within):
        sneaker.order, sneaker.target, sneaker.plotted = Order.STRIKE, victim.number, 0
        return
    will_be = bound_for(victim)
    for step in range(sneaker.plotted + 1):
        if can_strike(scene, sneaker, sneaker.path[step], will_be, within):
            sneaker.plotted = step
            return


@shared
def _post_near_path(scene: Scene, sneaker: SneakerRecord, steps: int, feet: int) -> int:
    """The first sentry at its post that the next steps would bring within this distance."""
    found, found_step = NOBODY, steps + 1
    for number in scene.shortlist[: sneaker.shortlisted]:
        sentry = scene.sentries[number]
        if is_at_post(sentry):
            near = closest_to_square(scene, sneaker, steps, sentry.square)
            if near.feet <= feet and 0 < near.tick < found_step:
                found, found_step = sentry.number, near.tick
    return found


@shared
def deal_with_posts(scene: Scene, sneaker: SneakerRecord, spared: int) -> None:
    """May change the order to walk. `spared` is a sentry that the goal in hand needs."""
    if sneaker.strikes_blockers:
        steps = free_steps(scene, sneaker, sneaker.plotted)
        blocker = _post_near_path(
            scene, sneaker, steps, max(BLOCKING_FEET, scene.rules.meeting_range)
        )
        if blocker != NOBODY and blocker != spared:
            reach = clear_of_meeting(scene, STRIKING_FEET)
            close_in(scene, sneaker, scene.sentries[blocker], reach)
            return
    if not sneaker.uses_skills:
        return
    steps = free_steps(scene, sneaker, minute_steps(sneaker))
    trouble = _post_near_path(scene, sneaker, steps, TROUBLING_FEET)
    if trouble == NOBODY or trouble == spared:
        return
    sentry = scene.sentries[trouble]
    is_safe_here = feet_between(scene, sneaker.square, sentry.square) > TROUBLING_FEET
    if not is_safe_here or is_suspicious(sentry) or attention(scene, sentry) < Alertness.NORMAL:
        return
    if not sentry.tricked and best_at(scene, sneaker, Role.DECEPTION).deception > sentry.vigilance:
        sneaker.order, sneaker.target, sneaker.plotted = Order.DIVERT, trouble, 0
    elif scene.rules.contest and sneaker.last_watched != trouble:
        if best_at(scene, sneaker, Role.INSIGHT).insight >= LEAST_USEFUL_INSIGHT:
            sneaker.order, sneaker.target, sneaker.plotted = Order.WATCH, trouble, 0


@shared
def skirt(scene: Scene, sneaker: SneakerRecord, sentry: SentryRecord) -> None:
    """Bends the path round a sentry who stands on it away from any post, and so unplanned for."""
    for step in range(1, sneaker.plotted):
        if sneaker.path[step] != sentry.square:
            continue
        before = scene.squares[sneaker.path[step - 1]]
        for number in range(before.first_link, before.end_link):
            link = scene.links[number]
            onward = walk_between(scene, sneaker.path[step + 1], link.target)
            if (
                link.target != sentry.square
                and link.door == NO_DOOR
                and onward == scene.square_feet
            ):
                if door_between(scene, link.target, sneaker.path[step + 1]) == NO_DOOR:
                    sneaker.path[step] = link.target
                    break
