"""The odds of the next minute, from what the party knows and nothing else."""

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from itertools import product

from sim.agents import Sentry, Sneaker
from sim.engine.codes import Mode
from sim.engine.figures import SentryRecord, SneakerRecord
from sim.engine.groups import Role
from sim.engine.modes import is_awake
from sim.engine.records import record_type
from sim.engine.scene import feet_between
from sim.engine.strikes import CANNOT_STRIKE, actions_to_strike, backstab_modifiers_for, can_close
from sim.phrases import percent
from sim.prepare.minute_odds import minute_odds, supposed, supposed_scene
from sim.rules.backstab import (
    Backstab,
    damage_dealt,
    hits,
)
from sim.rules.contest import Alertness
from sim.rules.odds import backstab_odds, contest_odds
from sim.scenario.keys.figure_keys import SentrySpec
from sim.sentinels import NOBODY
from sim.solo.game import Game
from sim.solo.naming import guards_text

USUAL = SentrySpec()  # what a guard is taken to be, until watched
_USUAL_SENSES = {"vigilance": USUAL.vigilance, "darkvision": 0, "scent": 0, "blind": 0, "deaf": 0}
SUPPOSED_FEET = (60, 30, 10)
PACES = {"keep still": 0, "sneak": 1, "hurry": 2}  # and the actions of each


def odds_lines(game: Game) -> Iterator[str]:
    """Against the nearest guard in sight, or else against one supposed at a few distances."""
    guard = next(iter(game.senses.in_sight()), None)
    if not (game.scenario.rules.sneak_table or game.scenario.rules.contest):
        reach = game.scenario.units.length(game.scenario.rules.meeting_range)
        yield f"Under these rules you are Found within {reach}, or in plain sight."
        return
    who = guards_text(game.scenario, [guard.number]) if guard else "a guard"
    is_studied = guard is not None and guard.name in game.knowledge.studied
    supposing = "" if is_studied else f", supposing Vigilance {USUAL.vigilance}%"
    yield f"Noticed by {who} in a minute here{supposing}:"
    scene, here = game.model.scene, game.chart.here
    for member in game.model.members:
        for square in [guard.square] if guard else _likely_posts(game):
            odds = []
            for pace, actions in PACES.items():
                sneaker, sentries = _acting(member, actions), _as_known(game, guard, square)
                odds.append(f"{pace} {_percent(minute_odds(scene, sneaker, sentries).noticed)}")
            name = f"{member.name} at" if game.model.party[1:] else "At"
            feet = game.scenario.units.length(feet_between(scene, here, square))
            yield f"  {name} {feet}: {', '.join(odds)}"
    if guard and not game.model.is_found:
        yield from _against(game, guard)


def _likely_posts(game: Game) -> list[int]:
    """Known squares at about the supposed distances."""
    scene, here = game.model.scene, game.chart.here
    feet = {square: feet_between(scene, here, square) for square in sorted(game.knowledge.squares)}
    posts = (min(feet, key=lambda it: abs(feet[it] - wanted)) for wanted in SUPPOSED_FEET)
    return list({feet[post]: post for post in posts}.values())


def _percent(chance: Fraction) -> str:
    return percent(float(chance), 0)


def _acting(member: Sneaker, actions: int) -> SneakerRecord:
    return supposed(SneakerRecord, member, [member.square], actions=actions, made_noise=False)


def _as_known(game: Game, guard: Sentry | None, square: int) -> list[SentryRecord]:
    """What has not been studied is taken to be usual. One out of sight may be on the move."""
    if guard and guard.name in game.knowledge.studied:
        return [supposed(SentryRecord, guard, [square] * (2 if guard.moved else 1))]
    if guard:
        return [
            supposed(SentryRecord, guard, [square] * (2 if guard.moved else 1), **_USUAL_SENSES)
        ]
    blank = SentryRecord(**dict.fromkeys(record_type(SentryRecord).names or (), 0))  # type: ignore[arg-type]
    on_duty = {"mode": Mode.ON_DUTY, "alertness": Alertness.NORMAL, "quarry": NOBODY}
    on_duty |= {"distracted_until": -1, **_USUAL_SENSES}
    return [supposed(SentryRecord, blank, [square, square], **on_duty)]


def _against(game: Game, guard: Sentry) -> Iterator[str]:
    scene, is_studied = game.model.scene, guard.name in game.knowledge.studied
    vigilance = guard.vigilance if is_studied else USUAL.vigilance
    fooled = contest_odds(game.model.best(Role.DECEPTION).deception, vigilance)
    yield f"Distract: about {_percent(fooled)} to draw them off."
    actions = actions_to_strike(scene, game.chart.here, guard.square)
    if actions == CANNOT_STRIKE or not scene.rules.sneak_table:
        return
    striker = _acting(game.model.best(Role.STRIKING), actions)
    (victim,) = _as_known(game, guard, guard.square)
    scene = supposed_scene(scene, striker, [victim])
    modifiers = backstab_modifiers_for(scene, striker, victim)
    is_helpless = not is_awake(scene, victim) and can_close(scene, striker, victim, striker.stride)
    armour, hp = (guard.ac, guard.hp) if is_studied else (USUAL.ac, USUAL.hp)
    kills = Fraction(0)
    for result, chance in backstab_odds(
        modifiers, can_close(scene, striker, victim, len(scene.squares))
    ).items():
        if is_helpless and result != Backstab.BUNGLED:
            kills += chance
        elif result >= Backstab.SURPRISE:
            kills += chance * _kills(striker, result, armour, hp)
    foe = f"{'with' if is_studied else 'supposing'} AC {armour} and {hp} hp"
    yield f"Backstab: {_percent(kills)} to take them out, {foe}. Otherwise you are Found."


def _kills(striker: SneakerRecord, result: int, armour: int, hp: int) -> Fraction:
    landed = sum(hits(roll, striker.attack, result, armour) for roll in range(1, 21))
    totals = Counter({striker.damage_plus: 1})
    for _ in range(striker.damage_dice):
        so_far, totals = totals, Counter()
        for (total, ways), face in product(so_far.items(), range(1, striker.damage_sides + 1)):
            totals[total + face] += ways
    deadly = sum(ways for total, ways in totals.items() if damage_dealt(total, result) >= hp)
    return Fraction(landed, 20) * Fraction(deadly, totals.total())
