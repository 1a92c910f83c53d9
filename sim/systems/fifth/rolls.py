"""A sneaker's minute in the fifth edition: one kept check, against each sentry's Perception."""

from sim.engine.codes import Cause, Status
from sim.engine.events import Rolled
from sim.engine.garrison.modes import attention, is_suspicious
from sim.engine.noticing import Penalties, be_noticed, give_away, most_at_fault, tell_contest
from sim.engine.perception.proximity import instant_of
from sim.engine.perception.senses import concealment_of, is_lit_by_hand
from sim.engine.perception.survey import Moment, worst_moment
from sim.engine.state.figures import Sentry, Sneaker
from sim.engine.state.scene import Scene, roll_die, tell
from sim.engine.state.survey import NO_TICK
from sim.rules.conditions import Terrain, has
from sim.rules.dice import Purpose
from sim.rules.senses import Perception, Sense
from sim.rules.shared import seldom_called, shared
from sim.sentinels import NO_PATH
from sim.systems.fifth.checks import (
    ADVANTAGE,
    PASSIVE_BASE,
    attention_modifier,
    counting_die,
    edge_of,
    is_attentive,
    passive_score,
    sense_modifier,
)
from sim.systems.fifth.dice import PerceptionDice, StealthDice, Watchfulness
from sim.systems.fifth.skills import bonus_of, pass_hazards


@shared
def stealth_skill(scene: Scene, sneaker: Sneaker) -> int:
    return sneaker.sheet.stealth - ADVANTAGE * sneaker.sheet.disadvantage


@shared
def start_afresh(scene: Scene, sneaker: Sneaker) -> None:
    """Drops its dice, unless they are those with which it has just hidden again."""
    if not sneaker.turn.hid_again:
        sneaker.first_kept = sneaker.second_kept = 0


@seldom_called
def roll_stealth(scene: Scene, sneaker: Sneaker) -> None:
    is_hiding = sneaker.status == Status.HIDDEN or sneaker.turn.hid_again
    for member in scene.sneakers[sneaker.sheet.party_start : sneaker.sheet.party_end]:
        if is_hiding and rolls_with(scene, member, sneaker) and needs_dice(scene, member):
            _roll_dice_to_keep(scene, member)
    for number in scene.shortlist[: scene.survey.shortlisted]:
        sentry = scene.sentries[number]
        moment = worst_moment(scene, sneaker, sentry, scene.rules.notice_range)
        if sees_clearly(scene, sneaker, sentry, moment.perception) or not is_hiding:
            _be_seen(scene, sneaker, sentry, moment)
        else:
            _check(scene, sneaker, sentry, moment)
    if len(scene.hazards) and sneaker.turn.actions:
        pass_hazards(scene, sneaker)


@shared
def rolls_with(scene: Scene, member: Sneaker, sneaker: Sneaker) -> bool:
    """Says whether a member's check counts toward a sneaker's, as its own does."""
    is_in_group = scene.rules.group_check and member.turn.leader == sneaker.turn.leader
    return is_in_group or member.number == sneaker.number


@shared
def needs_dice(scene: Scene, sneaker: Sneaker) -> bool:
    age = scene.clock.minute - sneaker.kept_since
    is_stale = 0 < scene.rules.stealth_lasts <= age or (sneaker.status == Status.FOUND and age > 0)
    return sneaker.first_kept == 0 or is_stale


@shared
def _roll_dice_to_keep(scene: Scene, sneaker: Sneaker) -> None:
    first = roll_die(scene, sneaker.sheet.key, Purpose.STEALTH, 0, 20)
    second = roll_die(scene, sneaker.sheet.key, Purpose.STEALTH, 1, 20)
    sneaker.first_kept, sneaker.second_kept, sneaker.kept_since = first, second, scene.clock.minute
    tell(scene, Rolled(sneaker.number, StealthDice(first, second, bonus_of(scene, sneaker))))


@shared
def sees_clearly(scene: Scene, sneaker: Sneaker, sentry: Sentry, perception: Perception) -> bool:
    """Says whether there is no hiding from it. Even the distracted see a torch, or a collision."""
    row = scene.surveyed[sentry.number]
    if perception.sense == Sense.SEEN and sneaker.carries_light and scene.rules.meetings:
        return not concealment_of(scene, sneaker).disguised
    return row.met_tick != NO_TICK and (is_attentive(attention(scene, sentry)) or row.at_least == 0)


@shared
def _be_seen(scene: Scene, sneaker: Sneaker, sentry: Sentry, moment: Moment) -> None:
    tick = scene.surveyed[sentry.number].met_tick
    now = moment.now if tick == NO_TICK else instant_of(sneaker, sentry, tick)
    is_lit = is_lit_by_hand(scene, sneaker, sentry, now)
    cause = Cause.CARRIED_LIGHT if is_lit else Cause.NO_COVER
    give_away(scene, sneaker, sentry, now, Sense.SEEN.value, cause)


@shared
def watchfulness(scene: Scene, sentry: Sentry, perception: Perception, roll: int) -> Watchfulness:
    """Gives what Stealth has to reach. `roll` is the d20 of a sentry who is searching, or 0."""
    passive, conditions = sentry.sheet.vigilance, sense_modifier(perception)
    alertness = attention(scene, sentry)
    needed = max(passive_score(passive, perception, alertness), scene.rules.hide_dc)
    if roll:
        needed = max(needed, roll + passive - PASSIVE_BASE + conditions)
    return Watchfulness(passive, conditions, alertness, roll, needed)


@shared
def is_passing_for_another(scene: Scene, sneaker: Sneaker, perception: Perception) -> bool:
    return perception.sense == Sense.SEEN and concealment_of(scene, sneaker).disguised


@shared
def edge_against(scene: Scene, sneaker: Sneaker, perception: Perception) -> int:
    if is_passing_for_another(scene, sneaker, perception):
        return 0
    is_hindered = sneaker.sheet.disadvantage or sneaker.turn.actions >= 2
    is_noisy = scene.sneakers[sneaker.turn.leader].turn.made_noise
    return edge_of(perception, concealment_of(scene, sneaker), is_hindered, is_noisy)


@seldom_called
def own_total(scene: Scene, sneaker: Sneaker, perception: Perception) -> int:
    edge = edge_against(scene, sneaker, perception)
    face = counting_die(sneaker.first_kept, sneaker.second_kept, edge)
    if is_passing_for_another(scene, sneaker, perception):
        return face + sneaker.sheet.deception
    return face + bonus_of(scene, sneaker)


@shared
def total_of(scene: Scene, sneaker: Sneaker, perception: Perception) -> int:
    """Gives the highest total that at least half of those who roll together have reached."""
    party, best = scene.sneakers[sneaker.sheet.party_start : sneaker.sheet.party_end], -NO_PATH
    for member in party:
        if rolls_with(scene, member, sneaker):
            total, majority = own_total(scene, member, perception), 0
            for other in party:
                if rolls_with(scene, other, sneaker):
                    majority += 1 if own_total(scene, other, perception) >= total else -1
            best = max(best, total) if majority >= 0 else best
    return best


@shared
def _check(scene: Scene, sneaker: Sneaker, sentry: Sentry, moment: Moment) -> None:
    perception, roll = moment.perception, 0
    if is_suspicious(sentry):
        roll = roll_die(scene, sentry.sheet.key, Purpose.VIGILANCE, 0, 20)
    theirs = watchfulness(scene, sentry, perception, roll)
    total, edge = total_of(scene, sneaker, perception), edge_against(scene, sneaker, perception)
    in_disguise = is_passing_for_another(scene, sneaker, perception)
    dice = PerceptionDice(own_total(scene, sneaker, perception), edge, total, in_disguise, theirs)
    is_told_by_leader = scene.rules.group_check and sneaker.turn.leader != sneaker.number
    if total < theirs.needed or not is_told_by_leader:
        tell_contest(scene, sneaker, sentry, moment, total - theirs.needed, dice)
    if total >= theirs.needed:
        sentry.turn.shaken_off |= sentry.quarry == sneaker.number
        return
    culprit, cause = _lowest_roller(scene, sneaker, perception), Cause.SCENT
    if perception.sense != Sense.SMELT:
        edge = edge_against(scene, culprit, perception)
        penalties = _penalties(culprit, perception, edge, theirs)
        cause = most_at_fault(scene, sneaker, sentry, moment.now, penalties)
    be_noticed(scene, sneaker, sentry, moment, cause)
    if scene.rules.group_check and sneaker.turn.finder == sentry.number:
        sneaker.turn.culprit = culprit.number


@shared
def _lowest_roller(scene: Scene, sneaker: Sneaker, perception: Perception) -> Sneaker:
    """Gives the one with the lowest total, of those who roll together."""
    lowest, least = sneaker, NO_PATH
    for member in scene.sneakers[sneaker.sheet.party_start : sneaker.sheet.party_end]:
        if rolls_with(scene, member, sneaker) and own_total(scene, member, perception) < least:
            lowest, least = member, own_total(scene, member, perception)
    return lowest


@shared
def _penalties(
    sneaker: Sneaker, perception: Perception, edge: int, theirs: Watchfulness
) -> Penalties:
    is_loud = perception.sense == Sense.HEARD and has(perception.terrain, Terrain.NOISY)
    hindrance = ADVANTAGE * min(edge, 0)
    return Penalties(
        light=0,
        terrain=hindrance * is_loud,
        hurrying=hindrance * (sneaker.turn.actions >= 2),
        armour=hindrance * sneaker.sheet.disadvantage,
        untrained=0,
        distance=0,
        attention=-attention_modifier(theirs.alertness),
        running_bonus=0,
    )
