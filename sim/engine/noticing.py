"""The second phase: each sneaker rolls Sneak, then the contest, and may run into someone."""

from typing import NamedTuple

from sim.engine.causes import most_at_fault
from sim.engine.codes import Cause, Order, Status
from sim.engine.encounters import spot
from sim.engine.events import Contested, Met
from sim.engine.exposure import concealment_of, exposure_at, is_lit_by_hand
from sim.engine.figures import SentryRecord, SneakerRecord
from sim.engine.groups import Role, best_at, leads
from sim.engine.hazards import pass_hazards
from sim.engine.modes import attention, is_suspicious
from sim.engine.modifiers import ladder_for, score_for, stealth_skill
from sim.engine.nearest import MATTERS_WITHIN
from sim.engine.proximity import MINUTE_START, Instant, instant_of
from sim.engine.rolls import roll_against
from sim.engine.scene import Scene, feet_between, is_recording, tell
from sim.engine.scrutiny import noted_exposure, scrutiny_of
from sim.engine.shortlist import shortlist_everyone
from sim.engine.state import NO_TICK
from sim.engine.status import gets_out_at
from sim.engine.stealth_rolls import Sneaking, StealthRoll, roll_d100, roll_sneak
from sim.engine.strikes import moves_silently
from sim.engine.surveying import survey
from sim.rules.contest import (
    BLUNDER,
    CRITICAL,
    Alertness,
    build_ladder,
    carries,
    draws_contest,
    wins_contest,
)
from sim.rules.dice import Purpose
from sim.rules.senses import Exposure, Sense, unnoticed
from sim.rules.shared import seldom_called, shared
from sim.sentinels import NO_PATH, NOBODY


class Threat(NamedTuple):
    """One sentry's chance to notice a sneaker."""

    now: Instant
    exposure: Exposure


@shared
def roll_stealth(scene: Scene) -> None:
    for leader in scene.sneakers:
        if not leads(leader):
            continue
        survey(scene, leader)
        if leader.nearest != NOBODY and leader.nearest_feet < MATTERS_WITHIN:
            scene.tallies.sentry_near[leader.nearest] += 1
        as_one = scene.rules.roll_as_worst and leader.order != Order.STRIKE  # a striker is alone
        worst = best_at(scene, leader, Role.GIVING_AWAY) if as_one else leader
        surveyed = leader
        for member in scene.sneakers[leader.number : leader.party_end]:
            if member.leader != leader.number:
                continue
            if as_one:
                worst.actions = max(worst.actions, member.actions)
                _share_survey(leader, member)
            else:
                _survey_unless_alike(scene, member, surveyed)
                surveyed = member
                _roll_for(scene, member)
        if as_one:
            _survey_unless_alike(scene, worst, leader)
            _roll_for(scene, worst)
            _share_fate(scene, leader, worst)


@shared
def _survey_unless_alike(scene: Scene, member: SneakerRecord, surveyed: SneakerRecord) -> None:
    """Companions walked one path, so only their gear can set them apart."""
    if member.number == surveyed.number:
        return
    if concealment_of(scene, member) == concealment_of(scene, surveyed):
        _share_survey(surveyed, member)
    else:
        survey(scene, member)


@shared
def _share_survey(surveyed: SneakerRecord, member: SneakerRecord) -> None:
    member.nearest, member.nearest_feet = surveyed.nearest, surveyed.nearest_feet
    member.shortlisted, member.is_met = surveyed.shortlisted, surveyed.is_met
    member.in_view = surveyed.in_view
    member.spot, member.light, member.lit = surveyed.spot, surveyed.light, surveyed.lit


@shared
def _share_fate(scene: Scene, leader: SneakerRecord, worst: SneakerRecord) -> None:
    for member in scene.sneakers[leader.number : leader.party_end]:
        if member.leader == leader.number:
            member.bonus, member.critical_minute = worst.bonus, worst.critical_minute
            member.finder, member.cause = worst.finder, worst.cause
            member.found_tick, member.found_sense = worst.found_tick, worst.found_sense
            member.rolled_for_by = worst.number


@shared
def _roll_for(scene: Scene, sneaker: SneakerRecord) -> None:
    if sneaker.finder != NOBODY:  # a failed strike has settled it
        return
    if gets_out_at(sneaker, sneaker.square):
        return
    hiding_again = sneaker.status == Status.FOUND and sneaker.order == Order.KEEP_STILL
    sneaker.hid_again = hiding_again
    sneaking, stealth = Sneaking(0, False, sneaker.bonus), StealthRoll(0, False)
    if scene.rules.sneak_table and not sneaker.struck:
        if sneaker.status == Status.HIDDEN or hiding_again:
            sneaking = roll_sneak(scene, sneaker)
    if scene.rules.contest:
        if sneaking.fumbled or sneaker.status == Status.FOUND:
            shortlist_everyone(scene, sneaker)
        stealth = _contest_sentries(scene, sneaker, sneaking)
        if len(scene.hazards) and (sneaker.actions or sneaking.fumbled):
            stealth = pass_hazards(scene, sneaker, sneaking, stealth)
    elif sneaking.fumbled and sneaker.status == Status.HIDDEN and sneaker.nearest != NOBODY:
        _be_given_away(scene, sneaker, scene.sentries[sneaker.nearest], sneaking)
    if sneaker.is_met:
        _meet(scene, sneaker, stealth)


@shared
def threat_from(
    scene: Scene, sneaker: SneakerRecord, sentry: SentryRecord, fumbled: bool
) -> Threat:
    """After a survey. Its exposure is `unnoticed` unless this sentry gets a contest."""
    noted = scene.nearness[sentry.number]
    is_pursuer = sentry.quarry == sneaker.number
    earshot = NO_PATH if is_pursuer else carries(scene.rules.notice_range, fumbled)
    exposure, tick = noted_exposure(noted), noted.exposed_tick
    if earshot > scene.rules.notice_range and noted.at_least <= earshot:
        exposure, tick, _, _ = scrutiny_of(scene, sneaker, sentry, earshot)
    if tick == NO_TICK:
        return Threat(MINUTE_START, unnoticed())
    now = instant_of(sneaker, sentry, tick)
    is_looked_for = sentry.moved > 0 or is_suspicious(sentry)
    if draws_contest(exposure, sneaker.actions, fumbled, is_looked_for):
        return Threat(now, exposure)
    return Threat(now, unnoticed())


@shared
def _contest_sentries(scene: Scene, sneaker: SneakerRecord, sneaking: Sneaking) -> StealthRoll:
    stealth = StealthRoll(0, False)
    for number in scene.shortlist[: sneaker.shortlisted]:
        sentry = scene.sentries[number]
        is_pursuer = sentry.quarry == sneaker.number
        threat = threat_from(scene, sneaker, sentry, sneaking.fumbled)
        if threat.exposure.sense != Sense.UNNOTICED:
            stealth = roll_d100(scene, sneaker, stealth)
            _contest(scene, sneaker, sentry, threat, sneaking, stealth)
        elif is_pursuer:  # out of its sight, and making no sound that it can hear
            sentry.shaken_off = True
    return stealth


@shared
def _contest(
    scene: Scene,
    sneaker: SneakerRecord,
    sentry: SentryRecord,
    threat: Threat,
    sneaking: Sneaking,
    stealth: StealthRoll,
) -> None:
    now, exposure = threat
    here, there = sneaker.path[now.step], sentry.path[now.other_step]
    ladder = ladder_for(
        scene, sneaker, here, exposure, attention(scene, sentry), sneaking.result, stealth.athletic
    )
    score = score_for(scene, sneaker, ladder)
    sentry_roll = roll_against(scene, sentry, sneaker, Purpose.VIGILANCE)
    won = wins_contest(score, stealth.roll, sentry.vigilance, sentry_roll)
    if is_recording(scene):
        tell(
            scene,
            Contested(
                sneaker.number, sentry.number, feet_between(scene, here, there),
                stealth_skill(scene, sneaker), ladder, score, stealth.roll, sentry.vigilance,
                sentry_roll, won, here, is_lit_by_hand(scene, sneaker, sentry, now), there,
                exposure, concealment_of(scene, sneaker).disguised,
            ),
        )  # fmt: skip
    if won:
        sentry.shaken_off = sentry.shaken_off or sentry.quarry == sneaker.number
        return
    if stealth.roll == BLUNDER:
        cause = Cause.NATURAL_00
    elif not (sneaking.fumbled or is_last_chance(sneaker, sentry, exposure)):
        sentry.noticed = here
        scene.tallies.sneaker_suspicions[sneaker.number] += 1
        return
    elif exposure.sense == Sense.SMELT:
        cause = Cause.SCENT
    else:
        cause = most_at_fault(scene, sneaker, sentry, now, ladder, sneaking.bonus_before)
    spot(scene, sentry, sneaker, now, exposure.sense, cause)


@shared
def is_last_chance(sneaker: SneakerRecord, sentry: SentryRecord, exposure: Exposure) -> bool:
    """Whether a lost contest gives it away, where otherwise the sentry only grows suspicious."""
    return exposure.in_plain_sight or is_suspicious(sentry) or sneaker.status == Status.FOUND


@seldom_called
def _be_given_away(
    scene: Scene, sneaker: SneakerRecord, sentry: SentryRecord, sneaking: Sneaking
) -> None:
    """By the Sneak table alone."""
    now = instant_of(sneaker, sentry, scene.nearness[sentry.number].closest_tick)
    ladder = build_ladder(unnoticed(), Alertness.NORMAL.value, False, False, 0)
    cause = most_at_fault(scene, sneaker, sentry, now, ladder, sneaking.bonus_before)
    spot(scene, sentry, sneaker, now, _likely_sense(scene, sneaker, sentry, now), cause)


@shared
def _likely_sense(scene: Scene, sneaker: SneakerRecord, sentry: SentryRecord, now: Instant) -> int:
    """For the telling of a finding that no contest decided."""
    return max(exposure_at(scene, sneaker, sentry, now, -1).sense, Sense.HEARD.value)


@seldom_called
def _meet(scene: Scene, sneaker: SneakerRecord, stealth: StealthRoll) -> None:
    for sentry in scene.sentries:
        tick = scene.nearness[sentry.number].met_tick
        if tick == NO_TICK:
            continue
        now, sense = instant_of(sneaker, sentry, tick), Sense.SEEN.value
        if scene.rules.contest:
            stealth = roll_d100(scene, sneaker, stealth)
            if stealth.roll == CRITICAL:
                continue
        else:
            sense = _likely_sense(scene, sneaker, sentry, now)
        if sneaker.status == Status.HIDDEN:
            tell(scene, Met(sneaker.number, sentry.number, sneaker.path[now.step]))
            if sneaker.finder == NOBODY and moves_silently(scene, sneaker, sentry, now):
                continue
        spot(scene, sentry, sneaker, now, sense, Cause.MEETING)
