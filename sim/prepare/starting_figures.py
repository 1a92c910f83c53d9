"""Figures as they are when a run begins."""

from typing import Any

from sim.engine.figures import SentryRecord, SneakerRecord
from sim.prepare.planner import Planner
from sim.rules.dice import key_of
from sim.scenario.scenario import SentrySheet, SneakerSheet
from sim.scenario.vocabulary import fold


def _common(kind: str, sheet: SneakerSheet | SentrySheet, number: int) -> dict[str, Any]:
    return {
        "number": number,
        "key": key_of(f"{kind} {fold(sheet.name)}"),
        "stride": sheet.stride,
        "keen": sheet.steps.keen,
        "stealthy": sheet.steps.stealthy,
        "carries_light": sheet.spec.light,
    }


def starting_sneaker(
    sheet: SneakerSheet, number: int, party: range, goals: range, has_skills: bool, walk: list[int]
) -> SneakerRecord:
    spec, orders = sheet.spec, sheet.orders
    return SneakerRecord(
        **_common("sneaker", sheet, number),
        square=orders.start,
        dex=spec.dex,
        level_bonus=sheet.level_bonus,
        mind=spec.mind,
        trained=bool(spec.trained),
        armoured=spec.armour,
        pick_locks=spec.pick_locks or 0,
        move_silently=spec.move_silently or 0,
        athletics=spec.athletics,
        insight=spec.insight,
        deception=spec.deception,
        attack=spec.attack,
        damage_dice=spec.damage.number,
        damage_sides=spec.damage.sides,
        damage_plus=spec.damage.plus,
        hurried=orders.hurried,
        stands=orders.stands,
        knows_secrets=orders.knows_secrets,
        strikes_blockers=orders.strikes_blockers,
        uses_skills=orders.uses_skills and has_skills,
        on_mission=sheet.on_mission,
        party_start=party.start,
        party_end=party.stop,
        goal=goals[0],
        retreat=goals[-1],
        way_out=orders.way_out,
        planned_steps=len(walk) - 1,
    )


def starting_sentry(
    planner: Planner, sheet: SentrySheet, number: int, own_round: range, lure: int
) -> SentryRecord:
    spec = sheet.spec
    return SentryRecord(
        **_common("sentry", sheet, number),
        square=sheet.stops[0],
        post=sheet.stops[0],
        vigilance=spec.vigilance,
        alertness=spec.alertness,
        holds_post=spec.holds_post,
        darkvision=spec.darkvision,
        ac=spec.ac,
        hp=spec.hp,
        group_key=key_of(f"patrol {fold(sheet.group)}"),
        round_start=own_round.start,
        round_length=len(own_round),
        longest_move=planner.longest_move(sheet),
        lure=lure,
    )
