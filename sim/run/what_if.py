"""The exact odds of what the party might do next, against sentries as it supposes them to be.

Each question is put to copies of the figures, so the run is untouched.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import product
from typing import Any, NamedTuple, TypeVar

from sim.engine.actions import strikes
from sim.engine.actions.doors import try_at
from sim.engine.codes import Means, Mode
from sim.engine.garrison.pursuit import would_catch
from sim.engine.party.groups import Role, best_at
from sim.engine.perception.senses import concealment_of, hears
from sim.engine.perception.survey import survey
from sim.engine.policies.sentry import decide_sentry
from sim.engine.state.figures import Sentry, SentrySheet, SentryTurn, Sneaker
from sim.engine.state.scene import Scene
from sim.engine.state.survey import Survey, SurveyRow
from sim.rules.dice import Purpose
from sim.rules.door_kinds import DoorTry
from sim.rules.encounters import Ambush, Opening, damage_dealt, hits
from sim.rules.senses import Alertness
from sim.run.figures import SentryView
from sim.run.party import Party
from sim.run.scene import a_minute_on
from sim.run.senses import Sighting
from sim.scenario.fighting import sentry_numbers
from sim.scenario.keys.figures import SentrySpec
from sim.sentinels import NOBODY
from sim.systems.answers import MinuteOdds

_USUAL_SENSES = {"darkvision": 0, "scent": 0, "blind": False, "deaf": False}

Either = TypeVar("Either", Sneaker, Sentry)


class Supposed(NamedTuple):
    """A sentry, as the party takes it to be."""

    sentry: SentryView
    seen: Sighting
    is_studied: bool  # so that its true numbers count, and not the usual ones
    path: Sequence[int]  # that it would walk in the minute, from where it stands


class WhatIf:
    def __init__(self, scene: Scene, party: Party) -> None:
        self._scene, self._party = scene, party

    def minute(
        self, path: Sequence[int], actions: int, sentries: list[Supposed], din: Sequence[int] = ()
    ) -> MinuteOdds:
        """Gives the odds if the hidden party walked this path. Hazards are left out.

        `din` has the squares on which it slips from a climb, or heaves at a door.
        """
        rollers = [member._figure for member in self._party.members]
        if self._scene.rules.roll_as_worst:
            rollers = [self._best(Role.GIVING_AWAY)]
        unnoticed = unfound = Fraction(1)
        for roller in rollers:
            sneaker = _having_walked(roller, path, actions=actions, made_noise=bool(din))
            scene = self._surveyed(sneaker, sentries)
            odds = scene.system.minute_odds(scene, sneaker)
            if _is_heard(scene, sneaker, din):
                odds = odds._replace(noticed=Fraction(1))
            unnoticed, unfound = unnoticed * (1 - odds.noticed), unfound * (1 - odds.found)
        return MinuteOdds(1 - unnoticed, 1 - unfound)

    def deception(self, sentry: Supposed) -> Fraction:
        """Gives the chance that the party's best deceiver would draw a sentry off."""
        return self._scene.system.deception_odds(
            self._best(Role.DECEPTION), _copy_of(self._scene, sentry, 0)
        )

    def strike(self, sentry: Supposed) -> Fraction | None:
        """Gives the chance to take a sentry out from here, if a blow can be struck and reckoned."""
        here = self._party.lead.square
        actions = strikes.actions_to_strike(self._scene, here, sentry.path[0])
        if actions == strikes.CANNOT_STRIKE:
            return None
        striker = _having_walked(self._best(Role.STRIKING), [here], actions=actions, struck=True)
        scene = self._surveyed(striker, [sentry])
        victim = scene.sentries[0]
        is_helpless = victim.alertness == Alertness.ASLEEP
        is_helpless &= strikes.can_close(scene, striker, victim, striker.sheet.stride)
        if (ambushes := scene.system.ambush_odds(scene, striker, victim, is_helpless)) is None:
            return None
        kills = Fraction(0)
        for ambush, chance in ambushes.items():
            if ambush.opening == Opening.SENTRIES:
                kills += chance if is_helpless else chance * _fells(striker, ambush, victim)
        return kills

    def is_run_down(self, path: Sequence[int], leaving: bool, by: list[SentryView]) -> bool:
        """Says whether any of these would catch the party, if it ran along this path."""
        runner = _having_walked(self._party.lead._figure, path, leaving=leaving)
        pursuers = (_having_walked(it._figure, [it.square]) for it in by)
        return any(would_catch(self._scene, it, runner, len(path) - 1) for it in pursuers)

    def heading_of(self, sentry: SentryView, guess: int = 0) -> list[int]:
        """Gives the path that a sentry is about to take. Each `guess` stands for other dice."""
        ghost = replace(sentry._figure, turn=SentryTurn(pace=sentry.stride))
        ghost.turn.path[0] = sentry.square
        clock = replace(self._scene.clock, minute_key=guess)
        decide_sentry(self._scene._replace(events=None, clock=clock), ghost)
        return ghost.turn.path[: ghost.turn.plotted + 1]

    def tries_at(self, door: int) -> tuple[DoorTry | None, DoorTry | None]:
        """Gives the party's try at picking a door, and at forcing it, where either could work."""
        scene, tries = self._in_file(), []
        lead = scene.sneakers[self._party.lead.number]
        for means, purpose in ((Means.PICK, Purpose.PICK_LOCK), (Means.FORCE, Purpose.FORCE_DOOR)):
            lead.turn.means = means
            attempt = try_at(scene, lead, door)
            tries.append(attempt if attempt.purpose == purpose and attempt.needed > 0 else None)
        return tries[0], tries[1]

    def _best(self, job: Role) -> Sneaker:
        """Finds the member who would do a job."""
        scene = self._in_file()
        return best_at(scene, scene.sneakers[self._party.lead.number], job)

    def _in_file(self) -> Scene:
        """Gives the coming minute's scene, with all the members following the lead."""
        lead, members = self._party.lead, self._party.members
        sneakers = list(self._scene.sneakers)
        for member in self._party.everyone:
            leader = lead.number if member in members else member.number
            sneakers[member.number] = _having_walked(member._figure, [member.square], leader=leader)
        return a_minute_on(self._scene)._replace(sneakers=sneakers)

    def _surveyed(self, sneaker: Sneaker, sentries: list[Supposed]) -> Scene:
        """Gives the coming minute's scene with these sentries only, surveyed for this sneaker."""
        scene = a_minute_on(self._scene)._replace(
            sneakers=[
                sneaker if it.number == sneaker.number else it for it in self._scene.sneakers
            ],
            sentries=[_copy_of(self._scene, it, number) for number, it in enumerate(sentries)],
            survey=Survey(),
            surveyed=[SurveyRow() for _ in sentries],
            shortlist=[0] * len(sentries),
            light_bearers=range(len(sentries)),
            events=None,
        )
        survey(scene, sneaker)
        return scene


def _is_heard(scene: Scene, sneaker: Sneaker, din: Sequence[int]) -> bool:
    carries = scene.rules.forcing_range
    heard = (hears(scene, sentry, square, carries) for square in din for sentry in scene.sentries)
    return any(heard) and not concealment_of(scene, sneaker).silent


def _having_walked(figure: Either, path: Sequence[int], **turn: Any) -> Either:
    steps = len(path) - 1
    if isinstance(figure, Sneaker):
        turn.setdefault("leader", figure.number)
    fresh = type(figure.turn)(path=list(path), plotted=steps, moved=steps, **turn)
    return replace(figure, square=path[-1], turn=fresh)


def supposed_sheet(scene: Scene, supposed: Supposed) -> SentrySheet:
    """Gives a sentry's sheet, with the usual senses in place of its own until it is studied."""
    sheet, sharpness = supposed.sentry._figure.sheet, scene.system.sharpness
    usual: dict[str, Any] = _USUAL_SENSES | ({"vigilance": sharpness.usual} if sharpness else {})
    return sheet if supposed.is_studied else replace(sheet, **usual)


def _copy_of(scene: Scene, supposed: Supposed, number: int) -> Sentry:
    real, seen, sheet = supposed.sentry._figure, supposed.seen, supposed_sheet(scene, supposed)
    usual = sentry_numbers(SentrySpec(), supposed.sentry.sheet.creature, scene.system.scale)
    return replace(
        _having_walked(real, supposed.path),
        number=number,
        sheet=sheet if supposed.is_studied else replace(sheet, ac=usual.ac),
        facing_east=seen.facing[0],
        facing_south=seen.facing[1],
        hp=real.hp if supposed.is_studied else usual.hp,
        mode=Mode.SEARCHING if seen.is_suspicious else Mode.ON_DUTY,
        alertness=seen.alertness,
        carries_light=seen.has_light,
        quarry=NOBODY,
        distracted_until=-1,
    )


def _fells(striker: Sneaker, ambush: Ambush, victim: Sentry) -> Fraction:
    """Gives the chance that one blow lands, and does enough damage."""
    sheet = striker.sheet
    landed = sum(hits(roll, sheet.attack + ambush.to_hit, victim.sheet.ac) for roll in range(1, 21))
    lands = 1 - (1 - Fraction(landed, 20)) ** (1 + ambush.has_advantage)
    totals = Counter({sheet.damage_plus: 1})
    for sides in [sheet.damage_sides] * sheet.damage_dice + [6] * ambush.extra_d6s:
        so_far, totals = totals, Counter()
        for (total, ways), face in product(so_far.items(), range(1, sides + 1)):
            totals[total + face] += ways
    deadly = (it for it in totals if damage_dealt(it, ambush.damage_times) >= victim.hp)
    return lands * Fraction(sum(totals[it] for it in deadly), totals.total())
