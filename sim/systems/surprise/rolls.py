"""Meetings, and the Surprise roll between the sides of a sneaker and a sentry who meet."""

from typing import NamedTuple

from sim.engine.codes import Cause, Status
from sim.engine.events import Met, Rolled, SurpriseRolled
from sim.engine.garrison.modes import attention, is_hunting, is_on_map, is_suspicious
from sim.engine.noticing import give_away, likely_sense
from sim.engine.party.status import is_in_play
from sim.engine.perception.awareness import sense_of_sentry
from sim.engine.perception.light import light_at
from sim.engine.perception.proximity import MINUTE_START, Instant, closest_to_square, instant_of
from sim.engine.perception.senses import light_on, perception_at
from sim.engine.state.figures import Figure, Sentry, Sneaker
from sim.engine.state.scene import Scene, is_on, is_recording, roll_die, tell
from sim.engine.state.survey import NO_TICK
from sim.rules.conditions import Light, Terrain, masks_sound
from sim.rules.dice import DieChance, Purpose, die
from sim.rules.encounters import SIDE_FEET, Ambush, Opening, opening
from sim.rules.house_rules import Rules
from sim.rules.senses import FARTHEST_SIGHT, Alertness, Concealment, Perception, Sense
from sim.rules.shared import seldom_called, shared
from sim.rules.tasks import Order
from sim.sentinels import NOBODY
from sim.systems.surprise.dice import Forewarning, Side, SilentDice, SurpriseDice
from sim.systems.surprise.table import SurpriseSteps, surprise_chance


@shared
def safety(rules: Rules, perception: Perception, hidden: Concealment) -> int:
    """Puts plain sight first, then hearing, and then whatever cannot make a meeting."""
    if perception.in_plain_sight:
        return 0
    return 1 + perception.feet + FARTHEST_SIGHT * (perception.sense != Sense.HEARD)


@shared
def meets(rules: Rules, perception: Perception, collided: bool, face_to_face: bool) -> bool:
    is_heard = perception.sense == Sense.HEARD and perception.feet <= rules.meeting_range
    return face_to_face or perception.in_plain_sight or is_heard


@shared
def meet_sentries(scene: Scene, sneaker: Sneaker) -> None:
    """Plays a minute in which only a meeting gives a sneaker away."""
    if scene.survey.is_met:
        for sentry in scene.sentries:
            tick = scene.surveyed[sentry.number].met_tick
            if tick != NO_TICK:
                now = instant_of(sneaker, sentry, tick)
                meet(scene, sneaker, sentry, now, likely_sense(scene, sneaker, sentry, now))


@seldom_called
def meet(scene: Scene, sneaker: Sneaker, sentry: Sentry, now: Instant, sense: int) -> None:
    if sneaker.status == Status.HIDDEN:
        tell(scene, Met(sneaker.number, sentry.number, sneaker.turn.path[now.step]))
        if sneaker.turn.finder == NOBODY and _moves_silently(scene, sneaker, sentry, now):
            return
    give_away(scene, sneaker, sentry, now, sense, Cause.MEETING)


@seldom_called
def _moves_silently(scene: Scene, sneaker: Sneaker, sentry: Sentry, now: Instant) -> bool:
    """Rolls to do away with Surprise, which it can where it is dark and sound is masked."""
    square, skill, key = sneaker.turn.path[now.step], sneaker.sheet.move_silently, sneaker.sheet.key
    is_dark = light_on(scene, sneaker, sentry, now) == Light.DARK
    if not (skill and is_dark and masks_sound(scene.squares[square].terrain)):
        return False
    roll = roll_die(scene, key, Purpose.MOVE_SILENTLY, 0, 100)
    if is_recording(scene):
        sides = sides_of(scene, sneaker, sentry)
        chance = sides.our_chance
        over = die(scene.clock.minute_key, key, Purpose.SURPRISE, 0, chance.sides - chance.at_most)
        decoy = Side(sides.ours, chance, chance.at_most + over, sides.our_warning)
        tell(scene, Rolled(sneaker.number, SilentDice(sentry.number, skill, roll, decoy)))
    return roll <= skill


@seldom_called
def ambush(scene: Scene, striker: Sneaker, victim: Sentry, is_helpless: bool) -> Ambush:
    perception = perception_at(scene, striker, victim, MINUTE_START, scene.rules.notice_range)
    is_unaware = is_helpless or perception.sense == Sense.UNNOTICED
    if is_unaware or _moves_silently(scene, striker, victim, MINUTE_START):
        return Ambush(Opening.SENTRIES.value, 0, 1, False, 0)
    return Ambush(roll_surprise(scene, striker, victim), 0, 1, False, 0)


class Sides(NamedTuple):
    """The two sides of an encounter. Each rolls the die of its member with the lowest key."""

    ours: SurpriseSteps
    our_key: int
    our_chance: DieChance  # of being surprised
    our_warning: int
    theirs: SurpriseSteps
    their_key: int
    their_chance: DieChance
    their_warning: int
    in_gas: bool


@seldom_called
def sides_of(scene: Scene, sneaker: Sneaker, sentry: Sentry) -> Sides:
    ours, our_key, our_light = _sneaker_steps(scene, sneaker), sneaker.sheet.key, False
    for companion in scene.sneakers:
        if is_in_play(companion) and takes_part(scene, companion, sneaker, sentry):
            ours = _joined(ours, _sneaker_steps(scene, companion))
            our_key = min(our_key, companion.sheet.key)
            our_light |= _light_warns(scene, companion)
    theirs, their_key, their_light = _sentry_steps(scene, sentry), sentry.sheet.key, False
    is_hunt = is_awaited = False
    for comrade in scene.sentries:
        if is_on_map(comrade) and takes_part(scene, comrade, sneaker, sentry):
            theirs = _joined(theirs, _sentry_steps(scene, comrade))
            their_key = min(their_key, comrade.sheet.key)
            their_light |= _light_warns(scene, comrade)
            is_hunt |= is_hunting(comrade)
            is_awaited |= _is_awaited(scene, sneaker, comrade)
    in_gas = is_on(scene, sneaker.square, Terrain.GAS)
    our_warning = _forewarning(is_hunt, their_light, is_awaited)
    their_warning = _forewarning(is_hunt, our_light, False)
    our_chance = DieChance(0, 6) if our_warning else surprise_chance(ours, theirs, in_gas)
    their_chance = DieChance(0, 6) if their_warning else surprise_chance(theirs, ours, in_gas)
    return Sides(
        ours, our_key, our_chance, our_warning, theirs, their_key, their_chance, their_warning,
        in_gas,
    )  # fmt: skip


@shared
def _forewarning(is_hunt: bool, sees_light: bool, is_waiting: bool) -> int:
    if is_hunt:
        return Forewarning.ALARM.value
    if sees_light:
        return Forewarning.LIGHT.value
    return Forewarning.WAITING.value if is_waiting else Forewarning.NONE.value


@shared
def _is_awaited(scene: Scene, sneaker: Sneaker, sentry: Sentry) -> bool:
    """Says whether the party has its eye on that sentry, or keeps still and senses it coming."""
    orders = scene.sneakers[sneaker.turn.leader].turn
    if orders.target == sentry.number:
        return True
    is_still = orders.order == Order.KEEP_STILL and sneaker.turn.actions == 0
    if not (is_still and (sentry.turn.plotted > 0 or is_suspicious(sentry))):
        return False
    return sense_of_sentry(scene, sneaker, sneaker.square, sentry) != Sense.UNNOTICED


@shared
def _light_warns(scene: Scene, bearer: Figure) -> bool:
    is_lit = scene.rules.light_warns and bearer.carries_light
    return is_lit and light_at(scene, bearer.square) == Light.DARK


@seldom_called
def roll_surprise(scene: Scene, sneaker: Sneaker, sentry: Sentry) -> int:
    sides = sides_of(scene, sneaker, sentry)
    us = _roll_side(scene, sides.our_key, 0, sides.ours, sides.our_chance, sides.our_warning)
    them = _roll_side(
        scene, sides.their_key, 1, sides.theirs, sides.their_chance, sides.their_warning
    )
    result = opening(us.roll <= us.chance.at_most, them.roll <= them.chance.at_most)
    dice = SurpriseDice(us, them, sides.in_gas)
    tell(scene, SurpriseRolled(sneaker.number, sentry.number, result, dice))
    return result


@shared
def _roll_side(
    scene: Scene, key: int, draw: int, steps: SurpriseSteps, chance: DieChance, warning: int
) -> Side:
    """Rolls a side's die. One that is forewarned counts as having rolled its best."""
    roll = chance.sides if warning else roll_die(scene, key, Purpose.SURPRISE, draw, chance.sides)
    return Side(steps, chance, roll, warning)


@shared
def takes_part(scene: Scene, figure: Figure, sneaker: Sneaker, sentry: Sentry) -> bool:
    steps = figure.turn.moved
    if closest_to_square(scene, figure, steps, sneaker.square).feet <= SIDE_FEET:
        return True
    return closest_to_square(scene, figure, steps, sentry.square).feet <= SIDE_FEET


@shared
def _joined(side: SurpriseSteps, member: SurpriseSteps) -> SurpriseSteps:
    return SurpriseSteps(max(side.keen, member.keen), min(side.stealthy, member.stealthy))


@shared
def after_critical(scene: Scene, sneaker: Sneaker) -> bool:
    """Says whether it rolled a natural 01 in this minute or the last."""
    return scene.clock.minute - sneaker.critical_minute <= 1


@shared
def _sneaker_steps(scene: Scene, sneaker: Sneaker) -> SurpriseSteps:
    stealthy = sneaker.sheet.stealthy + int(after_critical(scene, sneaker))
    return SurpriseSteps(sneaker.sheet.keen, stealthy)


@shared
def _sentry_steps(scene: Scene, sentry: Sentry) -> SurpriseSteps:
    keen = sentry.sheet.keen + int(attention(scene, sentry) >= Alertness.ALERT)
    return SurpriseSteps(keen, sentry.sheet.stealthy)
