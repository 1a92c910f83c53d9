"""The odds of the next minute, from what the party knows and nothing else."""

from collections import Counter
from collections.abc import Iterator
from copy import copy
from fractions import Fraction
from itertools import product

from sim.agents import Sentry, Sneaker
from sim.engine.groups import Role
from sim.engine.modes import attention
from sim.engine.modifiers import ladder_for, table_conditions
from sim.engine.strikes import CANNOT_STRIKE, actions_to_strike, can_close
from sim.phrases import percent
from sim.rules.backstab import (
    Backstab,
    backstab_modifiers,
    damage_dealt,
    hits,
)
from sim.rules.contest import Alertness, carries, draws_contest, stealth_score
from sim.rules.odds import backstab_odds, contest_odds, sneak_results
from sim.rules.sneak import FUMBLE, sneak_modifiers, sneak_result
from sim.scenario.keys.figure_keys import SentrySpec
from sim.solo.game import Game
from sim.solo.naming import guards_text

USUAL = SentrySpec()  # what a guard is taken to be, until watched
SUPPOSED_FEET = (60, 30, 10)
PACES = {"keep still": 0, "sneak": 1, "hurry": 2}  # and the actions of each


def odds_lines(game: Game) -> Iterator[str]:
    """Against the nearest guard in sight, or else against one supposed at a few distances."""
    guard = next(iter(game.senses.in_sight()), None)
    distances = [game.senses.feet_to(guard.number)] if guard else SUPPOSED_FEET
    if not (game.scenario.rules.sneak_table or game.scenario.rules.contest):
        yield f"Under these rules you are Found within {game.scenario.rules.meeting_range} ft."
        return
    who = guards_text(game.scenario, [guard.number]) if guard else "a guard"
    is_studied = guard is not None and guard.name in game.knowledge.studied
    supposed = "" if is_studied else f", supposing Vigilance {USUAL.vigilance}%"
    yield f"Noticed by {who} in a minute here{supposed}:"
    for member in game.model.members:
        for feet in distances:
            odds = [
                f"{pace} {_percent(_noticed(game, member, guard, feet, actions))}"
                for pace, actions in PACES.items()
            ]
            name = f"{member.name} at" if game.model.party[1:] else "At"
            yield f"  {name} {feet} ft: {', '.join(odds)}"
    if guard and not game.model.is_found:
        yield from _against(game, guard)


def _percent(chance: Fraction) -> str:
    return percent(float(chance), 0)


def _as_it_stands(game: Game, member: Sneaker, actions: int) -> Sneaker:
    """A copy, without what the last minute's nearest sentry left in it."""
    ghost = copy(member)
    ghost.spot, ghost.actions, ghost.made_noise = member.square, actions, False
    ghost.path = [member.square] * len(member.path)
    ghost.moved = 0
    ghost.lit = game.senses.is_lit_by_hand()
    return ghost


def _noticed(
    game: Game, member: Sneaker, guard: Sentry | None, feet: int, actions: int
) -> Fraction:
    scene, ghost = game.model.scene, _as_it_stands(game, member, actions)
    studied = guard if guard and guard.name in game.knowledge.studied else None
    darkvision = bool(studied and studied.darkvision)
    alertness = attention(scene, guard) if guard else Alertness.NORMAL
    moved, suspicious = (guard.moved > 0, guard.suspicious) if guard else (True, False)
    conditions = table_conditions(scene, ghost, darkvision)
    table = sneak_modifiers(ghost.dex, ghost.bonus, ghost.level_bonus, actions, feet, conditions)
    results = sneak_results(sum(table)) if scene.rules.sneak_table else {0: Fraction(1)}
    noticed = Fraction(0)
    for result, chance in results.items():
        fumbled = result == sneak_result(FUMBLE)
        in_range = feet <= carries(scene.rules.notice_range, fumbled)
        if not scene.rules.contest:
            noticed += chance * fumbled
        elif chance and in_range and draws_contest(actions, fumbled, moved, suspicious):
            ladder = ladder_for(scene, ghost, alertness, darkvision, feet, result, False)
            score = stealth_score(ghost.mind, sum(ladder), ghost.trained)
            vigilance = studied.vigilance if studied else USUAL.vigilance
            noticed += chance * (1 - contest_odds(score, vigilance))
    return noticed


def _against(game: Game, guard: Sentry) -> Iterator[str]:
    scene, is_studied = game.model.scene, guard.name in game.knowledge.studied
    vigilance = guard.vigilance if is_studied else USUAL.vigilance
    fooled = contest_odds(game.model.best(Role.DECEPTION).deception, vigilance)
    yield f"Distract: about {_percent(fooled)} to draw them off."
    actions = actions_to_strike(scene, game.chart.here, guard.square)
    if actions == CANNOT_STRIKE or not scene.rules.sneak_table:
        return
    striker = _as_it_stands(game, game.model.best(Role.STRIKING), actions)
    feet = game.senses.feet_to(guard.number)
    conditions = table_conditions(scene, striker, is_studied and guard.darkvision)
    modifiers = backstab_modifiers(
        striker.dex, striker.bonus, striker.level_bonus, actions, feet, conditions, False
    )
    armour, hp = (guard.ac, guard.hp) if is_studied else (USUAL.ac, USUAL.hp)
    kills = Fraction(0)
    for result, chance in backstab_odds(modifiers, can_close(scene, striker, guard)).items():
        if result >= Backstab.SURPRISE:
            kills += chance * _kills(striker, result, armour, hp)
    foe = f"{'with' if is_studied else 'supposing'} AC {armour} and {hp} hp"
    yield f"Backstab: {_percent(kills)} to take them out, {foe}. Otherwise you are Found."


def _kills(striker: Sneaker, result: int, armour: int, hp: int) -> Fraction:
    landed = sum(hits(roll, striker.attack, result, armour) for roll in range(1, 21))
    totals = Counter({striker.damage_plus: 1})
    for _ in range(striker.damage_dice):
        so_far, totals = totals, Counter()
        for (total, ways), face in product(so_far.items(), range(1, striker.damage_sides + 1)):
            totals[total + face] += ways
    deadly = sum(ways for total, ways in totals.items() if damage_dealt(total, result) >= hp)
    return Fraction(landed, 20) * Fraction(deadly, totals.total())
