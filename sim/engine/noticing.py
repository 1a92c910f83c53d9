"""The second phase: the rule system rolls for each sneaker, and says who notices it."""

from typing import Any, NamedTuple

from sim.engine.codes import Cause, Status
from sim.engine.events import CameNear, Contested
from sim.engine.garrison.modes import is_awake, is_hunting
from sim.engine.garrison.movement import can_reach
from sim.engine.garrison.pursuit import tick_of_collision
from sim.engine.party.animals import is_off_alone
from sim.engine.party.groups import Role, best_at, leads, rolls_as_one
from sim.engine.party.status import gets_out_at
from sim.engine.perception.candidates import MATTERS_WITHIN
from sim.engine.perception.light import is_groping
from sim.engine.perception.proximity import Instant, instant_of
from sim.engine.perception.senses import concealment_of, is_lit_by_hand, make_noise, perception_at
from sim.engine.perception.survey import Moment, closest_instant, reach_of, survey
from sim.engine.state.figures import Sentry, Sneaker
from sim.engine.state.scene import Scene, feet_between, is_on, is_recording, line_between, tell
from sim.engine.state.survey import NO_TICK
from sim.engine.state.tables import HazardRow
from sim.rules.conditions import Terrain
from sim.rules.house_rules import GROPING_AT_HAZARDS, UNHEARD
from sim.rules.senses import Alertness, Sense
from sim.rules.shared import seldom_called, shared
from sim.rules.tasks import Order
from sim.sentinels import NOBODY, NOWHERE


class Penalties(NamedTuple):
    """What counted against a sneaker, on any one scale. The largest gets the blame."""

    light: int = 0
    terrain: int = 0
    hurrying: int = 0
    armour: int = 0
    untrained: int = 0
    distance: int = 0
    attention: int = 0
    running_bonus: int = 0


@shared
def roll_stealth(scene: Scene) -> None:
    for leader in scene.sneakers:
        if not leads(leader) or leader.in_contact or is_off_alone(scene, leader):
            continue
        survey(scene, leader)
        if scene.survey.nearest_feet < MATTERS_WITHIN:
            scene.tallies.sentry_near[scene.survey.nearest] += 1
        if rolls_as_one(scene, leader):
            _roll_as_one(scene, leader)
        else:
            surveyed = leader
            for member in scene.sneakers[leader.number : leader.sheet.party_end]:
                if member.turn.leader == leader.number:
                    _roll_for(scene, member, surveyed)
                    surveyed = member
        if scene.row.alarm_minute:
            _meet_hunters(scene, leader)


@seldom_called
def _meet_hunters(scene: Scene, leader: Sneaker) -> None:
    for sentry in scene.sentries:
        if scene.surveyed[sentry.number].at_least > reach_of(scene, sentry):
            continue
        for member in scene.sneakers[leader.number : leader.sheet.party_end]:
            tick = tick_of_hunters_meeting(scene, member, sentry)
            if member.turn.leader == leader.number and tick != NO_TICK:
                now = instant_of(member, sentry, tick)
                sense = likely_sense(scene, member, sentry, now)
                give_away(scene, member, sentry, now, sense, Cause.MEETING)


@shared
def tick_of_hunters_meeting(scene: Scene, sneaker: Sneaker, sentry: Sentry) -> int:
    """Finds when a hidden sneaker and a sentry who is hunting it collide, or gives NO_TICK.

    That is a meeting under every rule system, and in any light.
    """
    if not (is_hunting(sentry) and sneaker.status == Status.HIDDEN and scene.rules.meetings):
        return NO_TICK
    if concealment_of(scene, sneaker).disguised or gets_out_at(sneaker, sneaker.square):
        return NO_TICK
    return tick_of_collision(scene, sneaker, sentry)


@seldom_called
def likely_sense(scene: Scene, sneaker: Sneaker, sentry: Sentry, now: Instant) -> int:
    """Gives the sense to tell of, for a finding that no sense decided."""
    return max(perception_at(scene, sneaker, sentry, now, UNHEARD).sense, Sense.HEARD.value)


@seldom_called
def _roll_as_one(scene: Scene, leader: Sneaker) -> None:
    """Rolls for the least stealthy of a group, with the most actions. All share the result."""
    worst = best_at(scene, leader, Role.GIVING_AWAY)
    for member in scene.sneakers[leader.number : leader.sheet.party_end]:
        if member.turn.leader == leader.number:
            worst.turn.actions = max(worst.turn.actions, member.turn.actions)
    _roll_for(scene, worst, leader)
    for member in scene.sneakers[leader.number : leader.sheet.party_end]:
        turn = member.turn
        if turn.leader == leader.number:
            member.bonus, member.critical_minute = worst.bonus, worst.critical_minute
            turn.hid_again = worst.turn.hid_again
            turn.finder, turn.cause = worst.turn.finder, worst.turn.cause
            turn.found_tick, turn.found_sense = worst.turn.found_tick, worst.turn.found_sense
            turn.culprit = worst.number


@shared
def _roll_for(scene: Scene, sneaker: Sneaker, surveyed: Sneaker) -> None:
    # Companions walked one path, so only their gear can call for another survey.
    if concealment_of(scene, sneaker) != concealment_of(scene, surveyed):
        survey(scene, sneaker)
    if sneaker.turn.finder != NOBODY or gets_out_at(sneaker, sneaker.square):
        return
    if sneaker.in_contact:
        return
    if is_recording(scene) and scene.survey.nearest != NOBODY:
        nearest = scene.sentries[scene.survey.nearest]
        square = sneaker.turn.path[closest_instant(scene, sneaker, nearest).step]
        tell(scene, CameNear(sneaker.number, nearest.number, scene.survey.nearest_feet, square))
    # It has hidden again unless the rule system, or a sentry who notices it, says otherwise.
    is_still = scene.sneakers[sneaker.turn.leader].turn.order == Order.KEEP_STILL
    sneaker.turn.hid_again = sneaker.status == Status.FOUND and is_still
    scene.system.roll_stealth(scene, sneaker)


@shared
def tell_contest(
    scene: Scene, sneaker: Sneaker, sentry: Sentry, moment: Moment, margin: int, dice: Any
) -> None:
    if is_recording(scene):
        now, perception = moment
        here, there = sneaker.turn.path[now.step], sentry.turn.path[now.other_step]
        feet, lit = feet_between(scene, here, there), is_lit_by_hand(scene, sneaker, sentry, now)
        tell(
            scene,
            Contested(
                sneaker.number, sentry.number, here, there, feet, perception, lit, margin, dice
            ),
        )


@shared
def arouse_suspicion(scene: Scene, sneaker: Sneaker, sentry: Sentry, now: Instant) -> None:
    sentry.turn.noticed = sneaker.turn.path[now.step]
    scene.tallies.sneaker_suspicions[sneaker.number] += 1


@shared
def only_suspects(scene: Scene, sneaker: Sneaker, sentry: Sentry, moment: Moment) -> bool:
    """Says whether a sentry who notices it would have to wake, or to come and look."""
    here, there = sneaker.turn.path[moment.now.step], sentry.turn.path[moment.now.other_step]
    return not (is_awake(scene, sentry) and line_between(scene, here, there).is_clear)


@shared
def be_noticed(
    scene: Scene, sneaker: Sneaker, sentry: Sentry, moment: Moment, cause: Cause
) -> None:
    if sneaker.status == Status.HIDDEN and only_suspects(scene, sneaker, sentry, moment):
        arouse_suspicion(scene, sneaker, sentry, moment.now)
    else:
        give_away(scene, sneaker, sentry, moment.now, moment.perception.sense, cause)


@shared
def set_off(scene: Scene, sneaker: Sneaker, hazard: HazardRow) -> None:
    make_noise(scene, hazard.square, hazard.noise_feet)
    scene.tallies.sneaker_suspicions[sneaker.number] += 1


@shared
def difficulty_of(scene: Scene, sneaker: Sneaker, hazard: HazardRow) -> int:
    """Gives the points that help a sneaker past a hazard, which are fewer if it gropes."""
    return hazard.difficulty + GROPING_AT_HAZARDS * is_groping(scene, sneaker)


@seldom_called
def give_away(
    scene: Scene, sneaker: Sneaker, sentry: Sentry, now: Instant, sense: int, cause: Cause
) -> None:
    """Lets a sentry know where a sneaker is. Of several who do, the first is its finder."""
    turn = sneaker.turn
    sentry.turn.noticed = turn.path[now.step]
    if sense == Sense.HEARD and concealment_of(scene, sneaker).disguised:
        if not line_between(scene, turn.path[now.step], sentry.turn.path[now.other_step]).is_clear:
            return  # it comes to look, and what it then sees may satisfy it
    if cause != Cause.FAILED_STRIKE and _is_old_news(scene, sneaker, sentry, turn.path[now.step]):
        return
    if sentry.turn.sighted == NOBODY:
        sentry.turn.sighted = sneaker.number
    turn.hid_again = False
    if sneaker.status == Status.HIDDEN and _comes_first(scene, sneaker, sentry, now):
        turn.finder, turn.found_tick = sentry.number, now.tick
        turn.found_sense, turn.cause = sense, cause


@shared
def _is_old_news(scene: Scene, sneaker: Sneaker, sentry: Sentry, square: int) -> bool:
    """Says whether a sentry could only raise the alarm again, in the place where it is already up.

    Otherwise a dog under a roof would stop a thief's work every minute, until time ran out.
    """
    alarm = scene.clock.alarm_square
    if alarm == NOWHERE or scene.squares[alarm].area != scene.squares[square].area:
        return False
    has_pressed_on = scene.row.found_minute > 0 and sneaker.status == Status.HIDDEN
    if sentry.sheet.shoots or not (has_pressed_on and is_hunting(sentry)):
        return False
    steps = sentry.sheet.stride if sentry.sheet.holds_post else len(scene.squares)
    return not can_reach(scene, sentry, sentry.square, square, steps)


@shared
def _comes_first(scene: Scene, sneaker: Sneaker, sentry: Sentry, now: Instant) -> bool:
    """Says whether it is the first to find the sneaker. On the same step, the nearer is."""
    if sneaker.turn.finder == NOBODY:
        return True
    finder = scene.sentries[sneaker.turn.finder]
    then = instant_of(sneaker, finder, sneaker.turn.found_tick)
    feet = feet_between(scene, sneaker.turn.path[now.step], sentry.turn.path[now.other_step])
    feet_then = feet_between(scene, sneaker.turn.path[then.step], finder.turn.path[then.other_step])
    return (now.step, feet) <= (then.step, feet_then)


@seldom_called
def most_at_fault(
    scene: Scene, sneaker: Sneaker, sentry: Sentry, now: Instant, penalties: Penalties
) -> Cause:
    is_lit = is_lit_by_hand(scene, sneaker, sentry, now)
    is_open = is_on(scene, sneaker.turn.path[now.step], Terrain.OPEN)
    is_seen, was_alert = scene.survey.viewer != NOBODY, sentry.alertness >= Alertness.ALERT
    worst, cause = 0, Cause.UNLUCKY_DICE
    for penalty, candidate in (
        (penalties.light, Cause.CARRIED_LIGHT if is_lit else Cause.BRIGHT_LIGHT),
        (penalties.terrain, Cause.OPEN_GROUND if is_open and is_seen else Cause.BAD_FOOTING),
        (penalties.hurrying, Cause.HURRYING),
        (penalties.armour, Cause.ARMOUR),
        (penalties.untrained, Cause.UNTRAINED),
        (penalties.distance, Cause.CLOSE_TO_A_SENTRY),
        (penalties.attention, Cause.ALERT_SENTRY if was_alert else Cause.SUSPICIOUS_SENTRY),
        (penalties.running_bonus, Cause.RUNNING_PENALTY),
    ):
        if penalty < worst:
            worst, cause = penalty, candidate
    return cause
