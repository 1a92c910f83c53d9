"""Attacks from hiding: Backstab or an ambush, and the free round that may follow."""

from sim.engine.codes import NOT_ROLLED, Cause, Mode
from sim.engine.encounters import spot
from sim.engine.events import Attacked, BackstabRolled, Deed
from sim.engine.figures import SentryRecord, SneakerRecord
from sim.engine.groups import Role, best_at
from sim.engine.modes import is_awake, is_on_map, set_mode
from sim.engine.modifiers import is_dark_and_masked, table_conditions
from sim.engine.movement import (
    door_between,
    is_barred,
    step_toward,
)
from sim.engine.proximity import MINUTE_START, Instant
from sim.engine.rolls import roll_2d6, roll_skill
from sim.engine.scene import Scene, feet_between, line_between, roll_die, tell
from sim.engine.status import tell_deed
from sim.engine.surprise_roll import after_critical, roll_surprise
from sim.engine.surveying import survey
from sim.rules.backstab import (
    Backstab,
    BackstabModifiers,
    backstab_modifiers,
    backstab_result,
    damage_dealt,
    hits,
    to_hit_bonus,
)
from sim.rules.dice import Purpose
from sim.rules.door_kinds import DoorKind
from sim.rules.senses import Sense
from sim.rules.shared import seldom_called, shared
from sim.rules.surprise import Opening
from sim.sentinels import NO_DOOR, NOWHERE

CANNOT_STRIKE = 0


@shared
def actions_to_strike(scene: Scene, origin: int, target: int) -> int:
    """One with a clear line, two if it takes opening the door at hand, or else CANNOT_STRIKE."""
    if line_between(scene, origin, target).is_clear:
        return 1
    beyond = step_toward(scene, origin, target)
    if beyond == NOWHERE:
        return CANNOT_STRIKE
    door = door_between(scene, origin, beyond)
    merely_closed = door != NO_DOOR and scene.doors[door] == DoorKind.CLOSED
    return 2 if merely_closed and line_between(scene, beyond, target).is_clear else CANNOT_STRIKE


@seldom_called
def strike(scene: Scene, leader: SneakerRecord) -> None:
    """Made from where the last minute left everyone, so it comes before any move."""
    victim = scene.sentries[leader.target]
    actions = actions_to_strike(scene, leader.square, victim.square)
    if not is_on_map(victim) or actions == CANNOT_STRIKE:
        return
    striker = best_at(scene, leader, Role.STRIKING)
    striker.actions, striker.struck = actions, True
    is_helpless = not is_awake(scene, victim) and can_close(scene, striker, victim, striker.stride)
    victim.plotted = 0
    survey(scene, striker)
    if scene.rules.sneak_table:
        result = _roll_backstab(scene, striker, victim)
        opening = _opening_of(result, is_helpless)
    else:
        result = Backstab.SURPRISE.value
        opening = Opening.SENTRIES.value if is_helpless else _ambush(scene, striker, victim)
    striker.invisible_until = 0
    if scene.row.surprised == NOT_ROLLED:
        scene.row.surprised = opening
    if opening == Opening.SENTRIES and is_helpless:
        take_out(scene, victim)
        tell_deed(scene, striker, Deed.FINISHED_SLEEPER, victim.number)
    elif opening == Opening.SENTRIES:
        _attack(scene, striker, victim, result)
    if is_on_map(victim):
        spot(scene, victim, striker, MINUTE_START, Sense.SEEN.value, Cause.FAILED_STRIKE)
        striker.opening = opening
    elif leader.hides_bodies:
        leader.body_to_hide = victim.number


@shared
def backstab_modifiers_for(
    scene: Scene, striker: SneakerRecord, victim: SentryRecord
) -> BackstabModifiers:
    """After a survey."""
    return backstab_modifiers(
        striker.dex,
        striker.bonus,
        striker.level_bonus,
        striker.actions,
        striking_feet(scene, striker.square, victim.square),
        table_conditions(scene, striker),
        after_critical(scene, striker),
    )


@shared
def striking_feet(scene: Scene, origin: int, target: int) -> int:
    """A door that is opened for the blow muffles nothing."""
    line = line_between(scene, origin, target)
    if line.is_clear:
        return line.feet
    return scene.square_feet + feet_between(scene, step_toward(scene, origin, target), target)


@shared
def _roll_backstab(scene: Scene, striker: SneakerRecord, victim: SentryRecord) -> int:
    modifiers = backstab_modifiers_for(scene, striker, victim)
    dice = roll_2d6(scene, striker, Purpose.BACKSTAB)
    total = sum(dice) + sum(modifiers)
    result = backstab_result(total, can_close(scene, striker, victim, len(scene.squares)))
    scene.tallies.backstabs[result] += 1
    if scene.row.backstab == NOT_ROLLED:
        scene.row.backstab = result
    feet = striking_feet(scene, striker.square, victim.square)
    tell(scene, BackstabRolled(striker.number, victim.number, feet, dice, modifiers, total, result))
    return result


@shared
def can_close(scene: Scene, striker: SneakerRecord, victim: SentryRecord, most: int) -> bool:
    """Whether it could walk to its victim in so many steps. Bars let a missile by, not a blade."""
    square = striker.square
    for _ in range(most):
        ahead = step_toward(scene, square, victim.square)
        if ahead == NOWHERE or is_barred(scene, striker, door_between(scene, square, ahead)):
            break
        square = ahead
    return square == victim.square


@shared
def _opening_of(result: int, is_helpless: bool) -> int:
    if result == Backstab.BUNGLED:
        return Opening.SNEAKERS.value
    if result == Backstab.NONE and not is_helpless:
        return Opening.NEITHER.value
    return Opening.SENTRIES.value


@seldom_called
def moves_silently(
    scene: Scene, sneaker: SneakerRecord, sentry: SentryRecord, now: Instant
) -> bool:
    """Whether it does away with the Surprise roll."""
    if not is_dark_and_masked(scene, sneaker, sentry, now):
        return False
    return roll_skill(scene, sneaker, Purpose.MOVE_SILENTLY, sneaker.move_silently, sentry.number)


@shared
def _ambush(scene: Scene, striker: SneakerRecord, victim: SentryRecord) -> int:
    if moves_silently(scene, striker, victim, MINUTE_START):
        return Opening.SENTRIES.value
    return roll_surprise(scene, striker, victim)


@shared
def _attack(scene: Scene, striker: SneakerRecord, victim: SentryRecord, result: int) -> None:
    roll, to_hit = roll_die(scene, striker.key, Purpose.ATTACK, 0, 20), to_hit_bonus(result)
    rolled = damage = 0
    if hits(roll, striker.attack, result, victim.ac):
        rolled = striker.damage_plus
        for draw in range(striker.damage_dice):
            rolled += roll_die(scene, striker.key, Purpose.DAMAGE, draw, striker.damage_sides)
        damage = damage_dealt(rolled, result)
    victim.hp = max(victim.hp - damage, 0)
    if victim.hp == 0:
        take_out(scene, victim)
    tell(
        scene,
        Attacked(
            striker.number, victim.number, roll, striker.attack, to_hit, victim.ac,
            rolled, damage, victim.hp,
        ),
    )  # fmt: skip


@shared
def take_out(scene: Scene, victim: SentryRecord) -> None:
    set_mode(victim, Mode.DOWN, NOWHERE)
    scene.row.taken_out += 1
    scene.clock.bodies_unfound += 1
