"""A sneaker's own dice for a minute: Sneak, and its side of every contest."""

from typing import NamedTuple

from sim.engine.events import SneakRolled
from sim.engine.figures import SneakerRecord
from sim.engine.modes import is_awake
from sim.engine.modifiers import is_strained, modifiers_for
from sim.engine.rolls import roll_2d6, roll_skill
from sim.engine.scene import Scene, is_recording, roll_die, tell
from sim.rules.contest import CRITICAL
from sim.rules.dice import Purpose
from sim.rules.shared import shared
from sim.rules.sneak import FUMBLE, MASTERY, is_sure_of_mastery, pile_up, sneak_result
from sim.sentinels import NOBODY


class Sneaking(NamedTuple):
    """How this minute's Sneak roll went, as the contest needs to know."""

    result: int
    fumbled: bool
    bonus_before: int


class StealthRoll(NamedTuple):
    """The sneaker's side of every contest this minute."""

    roll: int  # 0 until something calls for it
    athletic: bool


@shared
def roll_sneak(scene: Scene, sneaker: SneakerRecord) -> Sneaking:
    modifiers = modifiers_for(scene, sneaker)
    is_certain = is_sure_of_mastery(modifiers) and not is_recording(scene)
    dice = (1, 1) if is_certain else roll_2d6(scene, sneaker, Purpose.SNEAK)
    total = sum(dice) + sum(modifiers)
    result = sneak_result(total)
    sneaker.bonus = pile_up(sneaker.bonus, result, scene.rules.bonus_cap)
    sneaker.hid_again = sneaker.hid_again and total >= MASTERY
    tell(
        scene,
        SneakRolled(
            sneaker.number, dice, modifiers, total, result, sneaker.bonus,
            sneaker.nearest, sneaker.nearest_feet, sneaker.spot, sneaker.lit,
            sneaker.nearest != NOBODY and not is_awake(scene, scene.sentries[sneaker.nearest]),
        ),
    )  # fmt: skip
    return Sneaking(result, total <= FUMBLE, modifiers.running_bonus)


@shared
def roll_d100(scene: Scene, sneaker: SneakerRecord, stealth: StealthRoll) -> StealthRoll:
    """Once a minute, however many sentries and hazards there are."""
    if stealth.roll:
        return stealth
    athletic = False
    if sneaker.athletics and is_strained(scene, sneaker):
        athletic = roll_skill(scene, sneaker, Purpose.ATHLETICS, sneaker.athletics, NOBODY)
    roll = roll_die(scene, sneaker.key, Purpose.STEALTH, 0, 100)
    if roll == CRITICAL:
        sneaker.critical_minute = scene.clock.minute
    return StealthRoll(roll, athletic)
