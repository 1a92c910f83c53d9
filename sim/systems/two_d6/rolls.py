"""A sneaker's minute on the Sneak table, and its attack on the Backstab table."""

from collections import defaultdict
from fractions import Fraction
from typing import NamedTuple

from sim.engine.actions.strikes import can_close, striking_feet
from sim.engine.codes import NOT_ROLLED, Status
from sim.engine.events import Rolled
from sim.engine.garrison.modes import is_awake
from sim.engine.noticing import Penalties, give_away, likely_sense, most_at_fault
from sim.engine.perception.light import is_groping, light_at
from sim.engine.perception.proximity import Instant
from sim.engine.perception.senses import is_lit_by_hand, light_on
from sim.engine.perception.survey import closest_instant
from sim.engine.state.figures import Sentry, Sneaker
from sim.engine.state.scene import Scene, is_recording, roll_die, tell
from sim.rules.conditions import Terrain, light_as_seen
from sim.rules.dice import Purpose
from sim.rules.encounters import Ambush
from sim.rules.house_rules import Rules
from sim.rules.senses import Perception
from sim.rules.shared import seldom_called, shared
from sim.sentinels import NOBODY
from sim.systems.d100.ladder import light_ladder, terrain_ladder
from sim.systems.surprise.rolls import after_critical, meet_sentries
from sim.systems.two_d6.dice import BackstabDice, SneakDice
from sim.systems.two_d6.odds import backstab_odds
from sim.systems.two_d6.table import (
    FUMBLE,
    GOOD_CONDITIONS,
    MASTERY,
    NO_SENTRY_FEET,
    BackstabModifiers,
    SneakModifiers,
    ambush_of,
    backstab_modifiers,
    backstab_result,
    conditions_modifier,
    is_sure_of_mastery,
    pile_up,
    sneak_modifiers,
    sneak_result,
)

LADDER_PER_POINT = 3  # for blame: three points are one result, and so ten points of the ladder


class Conditions(NamedTuple):
    """The square whose light and terrain count."""

    square: int
    light: int
    lit: bool  # by a carried light
    is_only_heard: bool


@shared
def meets(rules: Rules, perception: Perception, collided: bool, face_to_face: bool) -> bool:
    return collided


@shared
def table_skill(scene: Scene, sneaker: Sneaker) -> int:
    return sneaker.sheet.dex + sneaker.sheet.level_bonus


@shared
def start_afresh(scene: Scene, sneaker: Sneaker) -> None:
    sneaker.bonus = 0


@shared
def needs_nearest(scene: Scene, sneaker: Sneaker) -> bool:
    """Says no only if all of its group are sure of the best Sneak, in the worst conditions."""
    if sneaker.turn.struck:  # the Backstab table takes its conditions from the nearest sentry too
        return True
    least_skill, most_actions = table_skill(scene, sneaker) + sneaker.bonus, sneaker.turn.actions
    for member in scene.sneakers[sneaker.turn.leader : sneaker.sheet.party_end]:
        if member.turn.leader == sneaker.turn.leader:
            least_skill = min(least_skill, table_skill(scene, member) + member.bonus)
            most_actions = max(most_actions, member.turn.actions)
    return not is_sure_of_mastery(
        sneak_modifiers(least_skill, 0, 0, most_actions, NO_SENTRY_FEET, -GOOD_CONDITIONS)
    )


@shared
def conditions_at(scene: Scene, sneaker: Sneaker, sentry: Sentry, now: Instant) -> Conditions:
    light, lit = light_on(scene, sneaker, sentry, now), is_lit_by_hand(scene, sneaker, sentry, now)
    return Conditions(sneaker.turn.path[now.step], light, lit, False)


@shared
def conditions_alone(scene: Scene, sneaker: Sneaker, is_only_heard: bool) -> Conditions:
    """Gives the conditions where a sneaker is, for want of any sentry."""
    light = light_as_seen(light_at(scene, sneaker.square), sneaker.carries_light, False)
    return Conditions(sneaker.square, light, sneaker.carries_light, is_only_heard)


@shared
def nearest_conditions(scene: Scene, sneaker: Sneaker) -> Conditions:
    """Gives the conditions where it came closest to a sentry."""
    if scene.survey.nearest == NOBODY:
        return conditions_alone(scene, sneaker, False)
    nearest = scene.sentries[scene.survey.nearest]
    return conditions_at(scene, sneaker, nearest, closest_instant(scene, sneaker, nearest))


@shared
def _conditions_modifier(scene: Scene, sneaker: Sneaker, where: Conditions) -> int:
    if is_groping(scene, sneaker):  # or its slowness would only build up its running bonus
        return -GOOD_CONDITIONS
    noise = Terrain.NOISY.value if sneaker.turn.made_noise else 0
    terrain = scene.squares[where.square].terrain | noise
    return conditions_modifier(where.light, terrain, where.is_only_heard)


@shared
def modifiers_in(scene: Scene, sneaker: Sneaker, where: Conditions) -> SneakModifiers:
    return sneak_modifiers(
        sneaker.sheet.dex,
        sneaker.bonus,
        sneaker.sheet.level_bonus,
        sneaker.turn.actions,
        NO_SENTRY_FEET if scene.survey.nearest == NOBODY else scene.survey.nearest_feet,
        _conditions_modifier(scene, sneaker, where),
    )


@shared
def _roll_2d6(scene: Scene, sneaker: Sneaker, purpose: Purpose) -> tuple[int, int]:
    key = sneaker.sheet.key
    return roll_die(scene, key, purpose, 0, 6), roll_die(scene, key, purpose, 1, 6)


@shared
def is_sneaking(sneaker: Sneaker) -> bool:
    """Says whether it rolls Sneak: it is hidden or hiding, and did not roll Backstab instead."""
    return (sneaker.status == Status.HIDDEN or sneaker.turn.hid_again) and not sneaker.turn.struck


@shared
def roll_sneak(scene: Scene, sneaker: Sneaker, where: Conditions) -> int:
    """Gives the total. The caller adds its result to the running bonus, once blame is laid."""
    modifiers, nearest = modifiers_in(scene, sneaker, where), scene.survey.nearest
    is_certain = is_sure_of_mastery(modifiers) and not is_recording(scene)
    faces = (1, 1) if is_certain else _roll_2d6(scene, sneaker, Purpose.SNEAK)
    total = sum(faces) + sum(modifiers)
    sneaker.turn.hid_again &= total >= MASTERY
    if is_recording(scene):
        result = sneak_result(total)
        dice = SneakDice(
            faces, modifiers, total, result, pile_up(sneaker.bonus, result, scene.rules.bonus_cap),
            nearest, scene.survey.nearest_feet, where.square, where.lit,
            nearest != NOBODY and not is_awake(scene, scene.sentries[nearest]),
        )  # fmt: skip
        tell(scene, Rolled(sneaker.number, dice))
    return total


@shared
def roll_stealth(scene: Scene, sneaker: Sneaker) -> None:
    if is_sneaking(sneaker):
        where = nearest_conditions(scene, sneaker)
        total = roll_sneak(scene, sneaker, where)
        if total <= FUMBLE and sneaker.status == Status.HIDDEN and scene.survey.nearest != NOBODY:
            _fumble(scene, sneaker, scene.sentries[scene.survey.nearest], where)
        sneaker.bonus = pile_up(sneaker.bonus, sneak_result(total), scene.rules.bonus_cap)
    meet_sentries(scene, sneaker)


@seldom_called
def _fumble(scene: Scene, sneaker: Sneaker, nearest: Sentry, where: Conditions) -> None:
    now = closest_instant(scene, sneaker, nearest)
    cause = most_at_fault(scene, sneaker, nearest, now, table_penalties(scene, sneaker, where))
    give_away(scene, sneaker, nearest, now, likely_sense(scene, sneaker, nearest, now), cause)


@seldom_called
def table_penalties(scene: Scene, sneaker: Sneaker, where: Conditions) -> Penalties:
    """Gives them in points of the ladder. Bad conditions are laid to the worse of their parts."""
    table, at = modifiers_in(scene, sneaker, where), scene.squares[where.square]
    conditions = LADDER_PER_POINT * min(table.conditions, 0)
    is_light = light_ladder(where.light) <= terrain_ladder(at.terrain, at.own_ladder, False)
    return Penalties(
        light=conditions if is_light else 0,
        terrain=0 if is_light else conditions,
        hurrying=LADDER_PER_POINT * table.extra_actions,
        armour=0,
        untrained=0,
        distance=LADDER_PER_POINT * table.distance,
        attention=0,
        running_bonus=LADDER_PER_POINT * table.running_bonus,
    )


@shared
def backstab_modifiers_in(
    scene: Scene, striker: Sneaker, victim: Sentry, where: Conditions
) -> BackstabModifiers:
    return backstab_modifiers(
        striker.sheet.dex,
        striker.bonus,
        striker.sheet.level_bonus,
        striker.turn.actions,
        striking_feet(scene, striker.square, victim.square),
        _conditions_modifier(scene, striker, where),
        after_critical(scene, striker),
    )


@seldom_called
def roll_backstab(scene: Scene, striker: Sneaker, victim: Sentry, where: Conditions) -> int:
    modifiers = backstab_modifiers_in(scene, striker, victim, where)
    faces = _roll_2d6(scene, striker, Purpose.BACKSTAB)
    total = sum(faces) + sum(modifiers)
    result = backstab_result(total, can_close(scene, striker, victim, len(scene.squares)))
    scene.tallies.backstabs[result] += 1
    if scene.row.backstab == NOT_ROLLED:
        scene.row.backstab = result
    feet = striking_feet(scene, striker.square, victim.square)
    dice = BackstabDice(faces, modifiers, total, result, victim.number, feet)
    tell(scene, Rolled(striker.number, dice))
    return result


@seldom_called
def ambush(scene: Scene, striker: Sneaker, victim: Sentry, is_helpless: bool) -> Ambush:
    result = roll_backstab(scene, striker, victim, nearest_conditions(scene, striker))
    return ambush_of(result, is_helpless)


def backstab_ambushes(
    scene: Scene, striker: Sneaker, victim: Sentry, is_helpless: bool, where: Conditions
) -> dict[Ambush, Fraction]:
    """Gives the exact chance of each thing that a Backstab can win."""
    modifiers = backstab_modifiers_in(scene, striker, victim, where)
    is_reachable = can_close(scene, striker, victim, len(scene.squares))
    chances: dict[Ambush, Fraction] = defaultdict(Fraction)
    for result, chance in backstab_odds(modifiers, is_reachable).items():
        chances[ambush_of(result, is_helpless)] += chance
    return chances
