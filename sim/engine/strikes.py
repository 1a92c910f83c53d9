"""Attacks from hiding: Backstab or an ambush, and the free round that may follow."""

from sim.engine.codes import NOT_ROLLED, Cause, Mode
from sim.engine.events import Attacked, BackstabRolled
from sim.engine.figures import SentryRecord, SneakerRecord
from sim.engine.groups import Role, best_at
from sim.engine.lines import has_clear_line
from sim.engine.modes import is_on_map, set_mode
from sim.engine.modifiers import is_dark_and_masked, table_conditions
from sim.engine.movement import door_between, free_steps, plot_toward, step_toward, steps_between
from sim.engine.proximity import measure
from sim.engine.rolls import roll_2d6, roll_skill
from sim.engine.scene import Scene, roll_die, tell
from sim.engine.surprise_roll import after_critical, roll_surprise
from sim.rules.backstab import (
    Backstab,
    backstab_modifiers,
    backstab_result,
    damage_dealt,
    hits,
    to_hit_bonus,
)
from sim.rules.dice import Purpose
from sim.rules.door_kinds import DoorKind
from sim.rules.shared import shared
from sim.rules.surprise import Opening
from sim.sentinels import NO_DOOR, NOWHERE

CANNOT_STRIKE = 0


@shared
def actions_to_strike(scene: Scene, origin: int, target: int) -> int:
    """One with a clear line, two if it takes opening the door at hand, or else CANNOT_STRIKE."""
    if has_clear_line(scene, origin, target):
        return 1
    beyond = step_toward(scene, origin, target)
    if beyond == NOWHERE:
        return CANNOT_STRIKE
    door = door_between(scene, origin, beyond)
    merely_closed = door != NO_DOOR and scene.doors[door] == DoorKind.CLOSED
    return 2 if merely_closed and has_clear_line(scene, beyond, target) else CANNOT_STRIKE


@shared
def strike(scene: Scene, leader: SneakerRecord) -> None:
    """Made from where the last minute left everyone, so it comes before any move."""
    victim = scene.sentries[leader.target]
    actions = actions_to_strike(scene, leader.square, victim.square)
    if not is_on_map(victim) or actions == CANNOT_STRIKE:
        return
    striker = best_at(scene, leader, Role.STRIKING)
    striker.actions, striker.struck = actions, True
    victim.plotted = 0
    measure(scene, striker)
    if scene.rules.sneak_table:
        result = _roll_backstab(scene, striker, victim)
        opening = _opening_of(result)
    else:
        result = Backstab.SURPRISE.value
        opening = _ambush(scene, striker, victim)
    if scene.row.surprised == NOT_ROLLED:
        scene.row.surprised = opening
    if opening == Opening.SENTRIES:
        _attack(scene, striker, victim, result)
    if is_on_map(victim):
        striker.finder, striker.cause, striker.opening = victim.number, Cause.FAILED_STRIKE, opening
        victim.sighted = striker.number


@shared
def _roll_backstab(scene: Scene, striker: SneakerRecord, victim: SentryRecord) -> int:
    steps = steps_between(scene, striker.square, victim.square, len(scene.squares))
    feet = steps * scene.square_feet
    modifiers = backstab_modifiers(
        striker.dex,
        striker.bonus,
        striker.level_bonus,
        striker.actions,
        feet,
        table_conditions(scene, striker, victim.darkvision),
        after_critical(scene, striker),
    )
    dice = roll_2d6(scene, striker, Purpose.BACKSTAB)
    total = sum(dice) + sum(modifiers)
    result = backstab_result(total, can_close(scene, striker, victim))
    scene.tallies.backstabs[result] += 1
    if scene.row.backstab == NOT_ROLLED:
        scene.row.backstab = result
    tell(scene, BackstabRolled(striker.number, victim.number, feet, dice, modifiers, total, result))
    return result


@shared
def can_close(scene: Scene, striker: SneakerRecord, victim: SentryRecord) -> bool:
    """Whether it could reach its victim in one move. Bars let a missile by, but not a blade."""
    plot_toward(scene, striker, victim.square, striker.stride)
    reach = striker.path[free_steps(scene, striker, striker.stride)]
    striker.plotted = 0
    return reach == victim.square


@shared
def _opening_of(result: int) -> int:
    if result == Backstab.BUNGLED:
        return Opening.SNEAKERS.value
    return Opening.NEITHER.value if result == Backstab.NONE else Opening.SENTRIES.value


@shared
def moves_silently(scene: Scene, sneaker: SneakerRecord, sentry: SentryRecord) -> bool:
    """Whether it does away with the Surprise roll."""
    if not is_dark_and_masked(scene, sneaker, sentry):
        return False
    return roll_skill(scene, sneaker, Purpose.MOVE_SILENTLY, sneaker.move_silently, sentry.number)


@shared
def _ambush(scene: Scene, striker: SneakerRecord, victim: SentryRecord) -> int:
    if moves_silently(scene, striker, victim):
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
