"""The second phase: each sneaker rolls Sneak, then the contest, and may run into someone."""

from typing import NamedTuple

from sim.engine.causes import most_at_fault
from sim.engine.codes import Cause, Order, Status
from sim.engine.events import Contested, HazardRolled, Met, SneakRolled
from sim.engine.figures import SentryRecord, SneakerRecord
from sim.engine.groups import Role, best_at, leads
from sim.engine.modes import attention, is_on_map, is_suspicious
from sim.engine.modifiers import ladder_for, modifiers_for
from sim.engine.proximity import closest_to_square, measure
from sim.engine.rolls import roll_2d6, roll_against, roll_skill
from sim.engine.scene import Scene, feet_between, roll_die, tell
from sim.engine.status import gets_out_at
from sim.engine.strikes import moves_silently
from sim.rules.contest import (
    BLUNDER,
    CRITICAL,
    Alertness,
    Ladder,
    carries,
    draws_contest,
    passes_hazard,
    stealth_score,
    wins_contest,
)
from sim.rules.dice import Purpose
from sim.rules.shared import shared
from sim.rules.sneak import FUMBLE, MASTERY, pile_up, sneak_result
from sim.sentinels import NOBODY

MATTERS_WITHIN = 100  # feet, inside which a sentry costs points on the Sneak table


class Sneaking(NamedTuple):
    """How this minute's Sneak roll went, as the contest needs to know."""

    result: int
    fumbled: bool
    bonus_before: int


class Stealth(NamedTuple):
    """The sneaker's side of every contest this minute."""

    roll: int  # 0 until something calls for it
    athletic: bool


@shared
def roll_stealth(scene: Scene) -> None:
    for leader in scene.sneakers:
        if not leads(leader):
            continue
        measure(scene, leader)
        if leader.nearest != NOBODY and leader.nearest_feet < MATTERS_WITHIN:
            scene.tallies.sentry_near[leader.nearest] += 1
        as_one = scene.rules.roll_as_worst and leader.order != Order.STRIKE  # a striker is alone
        worst = best_at(scene, leader, Role.GIVING_AWAY) if as_one else leader
        for member in scene.sneakers[leader.number : leader.party_end]:
            if member.leader == leader.number:
                member.nearest, member.nearest_feet = leader.nearest, leader.nearest_feet
                member.spot, member.lit = leader.spot, leader.lit
                if as_one:
                    worst.actions = max(worst.actions, member.actions)
                else:
                    _roll_for(scene, member)
        if as_one:
            _roll_for(scene, worst)
            _share_fate(scene, leader, worst)


@shared
def _share_fate(scene: Scene, leader: SneakerRecord, worst: SneakerRecord) -> None:
    for member in scene.sneakers[leader.number : leader.party_end]:
        if member.leader == leader.number:
            member.bonus, member.critical_minute = worst.bonus, worst.critical_minute
            member.finder, member.cause = worst.finder, worst.cause


@shared
def _roll_for(scene: Scene, sneaker: SneakerRecord) -> None:
    if sneaker.finder != NOBODY:  # a failed strike has settled it
        return
    if gets_out_at(sneaker, sneaker.square):
        return
    hiding_again = sneaker.status == Status.FOUND and sneaker.order == Order.KEEP_STILL
    sneaker.hid_again = hiding_again
    sneaking = Sneaking(0, False, sneaker.bonus)
    if scene.rules.sneak_table and not sneaker.struck:
        if sneaker.status == Status.HIDDEN or hiding_again:
            sneaking = _roll_sneak(scene, sneaker)
    if scene.rules.contest:
        stealth = _contest_sentries(scene, sneaker, sneaking)
        if len(scene.hazards) and draws_contest(sneaker.actions, sneaking.fumbled, False, False):
            _pass_hazards(scene, sneaker, sneaking, stealth)
    elif sneaking.fumbled and sneaker.status == Status.HIDDEN and sneaker.nearest != NOBODY:
        sentry = scene.sentries[sneaker.nearest]
        ladder = _ladder_against(scene, sneaker, sentry, sneaking, False)
        _spot(scene, sentry, sneaker, most_at_fault(scene, sneaker, ladder, sneaking.bonus_before))
    if sneaker.nearest_feet <= max(scene.rules.meeting_range, _longest_step(scene)):
        _meet(scene, sneaker)


@shared
def _longest_step(scene: Scene) -> int:
    return scene.square_feet + scene.rules.door_muffling


@shared
def _roll_sneak(scene: Scene, sneaker: SneakerRecord) -> Sneaking:
    modifiers = modifiers_for(scene, sneaker)
    dice = roll_2d6(scene, sneaker, Purpose.SNEAK)
    total = sum(dice) + sum(modifiers)
    result = sneak_result(total)
    sneaker.bonus = pile_up(sneaker.bonus, result, scene.rules.bonus_cap)
    sneaker.hid_again = sneaker.hid_again and total >= MASTERY
    tell(
        scene,
        SneakRolled(
            sneaker.number, dice, modifiers, total, result, sneaker.bonus,
            sneaker.nearest, sneaker.nearest_feet, sneaker.spot, sneaker.lit,
        ),
    )  # fmt: skip
    return Sneaking(result, total <= FUMBLE, modifiers.running_bonus)


@shared
def _roll_d100(scene: Scene, sneaker: SneakerRecord, stealth: Stealth) -> Stealth:
    """Once a minute, however many sentries and hazards there are."""
    if stealth.roll:
        return stealth
    strained = sneaker.actions >= 2 or scene.squares[sneaker.spot].climb
    athletic = strained and roll_skill(scene, sneaker, Purpose.ATHLETICS, sneaker.athletics, NOBODY)
    roll = roll_die(scene, sneaker.key, Purpose.STEALTH, 0, 100)
    if roll == CRITICAL:
        sneaker.critical_minute = scene.clock.minute
    return Stealth(roll, athletic)


@shared
def _contest_sentries(scene: Scene, sneaker: SneakerRecord, sneaking: Sneaking) -> Stealth:
    stealth = Stealth(0, False)
    in_range = carries(scene.rules.notice_range, sneaking.fumbled)
    if sneaker.nearest_feet > in_range and sneaker.status == Status.HIDDEN:
        return stealth
    for sentry in scene.sentries:
        is_looking = draws_contest(
            sneaker.actions, sneaking.fumbled, sentry.moved > 0, is_suspicious(sentry)
        )
        if (
            scene.nearness[sentry.number].closest <= in_range and is_looking
        ) or sentry.quarry == sneaker.number:
            stealth = _roll_d100(scene, sneaker, stealth)
            _contest(scene, sneaker, sentry, sneaking, stealth)
    return stealth


@shared
def _ladder_against(
    scene: Scene, sneaker: SneakerRecord, sentry: SentryRecord, sneaking: Sneaking, athletic: bool
) -> Ladder:
    alertness, feet = attention(scene, sentry), scene.nearness[sentry.number].closest
    return ladder_for(scene, sneaker, alertness, sentry.darkvision, feet, sneaking.result, athletic)


@shared
def _contest(
    scene: Scene, sneaker: SneakerRecord, sentry: SentryRecord, sneaking: Sneaking, stealth: Stealth
) -> None:
    ladder = _ladder_against(scene, sneaker, sentry, sneaking, stealth.athletic)
    score = stealth_score(sneaker.mind, sum(ladder), sneaker.trained)
    sentry_roll = roll_against(scene, sentry, sneaker, Purpose.VIGILANCE)
    won = wins_contest(score, stealth.roll, sentry.vigilance, sentry_roll)
    tell(
        scene,
        Contested(
            sneaker.number, sentry.number, scene.nearness[sentry.number].closest, sneaker.mind,
            ladder, score,
            stealth.roll, sentry.vigilance, sentry_roll, won, sneaker.spot, sneaker.lit,
        ),
    )  # fmt: skip
    if won:
        sentry.shaken_off = sentry.shaken_off or sentry.quarry == sneaker.number
    elif stealth.roll == BLUNDER:
        _spot(scene, sentry, sneaker, Cause.NATURAL_00)
    elif sneaking.fumbled or is_suspicious(sentry) or sneaker.status == Status.FOUND:
        _spot(scene, sentry, sneaker, most_at_fault(scene, sneaker, ladder, sneaking.bonus_before))
    else:
        sentry.noticed = scene.nearness[sentry.number].closest_to
        scene.tallies.sneaker_suspicions[sneaker.number] += 1


@shared
def _spot(scene: Scene, sentry: SentryRecord, sneaker: SneakerRecord, cause: Cause) -> None:
    """The sentry knows where the sneaker is. Of several who do, the nearest is its finder."""
    sentry.noticed = scene.nearness[sentry.number].closest_to
    if sentry.sighted == NOBODY:
        sentry.sighted = sneaker.number
    sneaker.hid_again = False
    if sneaker.status == Status.HIDDEN:
        if (
            sneaker.finder == NOBODY
            or scene.nearness[sentry.number].closest < scene.nearness[sneaker.finder].closest
        ):
            sneaker.finder, sneaker.cause = sentry.number, cause


@shared
def _meet(scene: Scene, sneaker: SneakerRecord) -> None:
    for sentry in scene.sentries:
        if not scene.nearness[sentry.number].met:
            continue
        if sneaker.status == Status.HIDDEN:
            tell(
                scene, Met(sneaker.number, sentry.number, scene.nearness[sentry.number].closest_to)
            )
            if sneaker.finder == NOBODY and moves_silently(scene, sneaker, sentry):
                continue
        _spot(scene, sentry, sneaker, Cause.MEETING)
        if sneaker.finder == sentry.number:
            sneaker.cause = Cause.MEETING


@shared
def _pass_hazards(
    scene: Scene, sneaker: SneakerRecord, sneaking: Sneaking, stealth: Stealth
) -> None:
    """A hazard is judged where the sneaker came closest to it, not to the nearest sentry."""
    spot = sneaker.spot
    for hazard in scene.hazards:
        near = closest_to_square(scene, sneaker, sneaker.moved, hazard.square)
        if near.feet > hazard.feet:
            continue
        sneaker.spot = sneaker.path[near.step]
        stealth = _roll_d100(scene, sneaker, stealth)
        ladder = ladder_for(
            scene, sneaker, Alertness.NORMAL.value, False, near.feet, sneaking.result,
            stealth.athletic,
        )  # fmt: skip
        score = stealth_score(sneaker.mind, sum(ladder), sneaker.trained)
        passed = passes_hazard(score, stealth.roll, hazard.difficulty)
        tell(
            scene,
            HazardRolled(
                sneaker.number, hazard.number, sneaker.mind, ladder, score, stealth.roll, passed,
                sneaker.spot,
            ),
        )  # fmt: skip
        if not passed:
            _make_noise(scene, sneaker, hazard.square)
    sneaker.spot = spot


@shared
def _make_noise(scene: Scene, sneaker: SneakerRecord, square: int) -> None:
    for sentry in scene.sentries:
        if (
            is_on_map(sentry)
            and feet_between(scene, square, sentry.square) <= scene.rules.alarm_range
        ):
            sentry.noticed = square
    scene.tallies.sneaker_suspicions[sneaker.number] += 1
