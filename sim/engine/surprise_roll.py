"""The Surprise roll between the sides of a sneaker and a sentry who meet."""

from sim.engine.events import SurpriseRolled
from sim.engine.figures import Figure, SentryRecord, SneakerRecord
from sim.engine.modes import attention, is_on_map
from sim.engine.proximity import closest_to_square
from sim.engine.scene import Scene, roll_die, tell
from sim.engine.status import is_in_play
from sim.rules.contest import Alertness
from sim.rules.dice import Purpose
from sim.rules.shared import shared
from sim.rules.surprise import SIDE_FEET, SurpriseSteps, opening, surprise_chance


@shared
def after_critical(scene: Scene, sneaker: SneakerRecord) -> bool:
    """A natural 01 counts in its own minute and through the next."""
    return scene.clock.minute - sneaker.critical_minute <= 1


@shared
def roll_surprise(scene: Scene, sneaker: SneakerRecord, sentry: SentryRecord) -> int:
    """A side rolls one die, whichever of its members is asked: that of its lowest key."""
    ours, our_key = _sneaker_steps(scene, sneaker), sneaker.key
    for companion in scene.sneakers:
        if is_in_play(companion) and _takes_part(scene, companion, sneaker, sentry):
            ours = _joined(ours, _sneaker_steps(scene, companion))
            our_key = min(our_key, companion.key)
    theirs, their_key = _sentry_steps(scene, sentry), sentry.key
    for comrade in scene.sentries:
        if is_on_map(comrade) and _takes_part(scene, comrade, sneaker, sentry):
            theirs = _joined(theirs, _sentry_steps(scene, comrade))
            their_key = min(their_key, comrade.key)

    in_gas = scene.squares[sneaker.spot].gas
    our_chance = surprise_chance(ours, theirs, in_gas)
    their_chance = surprise_chance(theirs, ours, in_gas)
    our_roll = roll_die(scene, our_key, Purpose.SURPRISE, 0, our_chance.sides)
    their_roll = roll_die(scene, their_key, Purpose.SURPRISE, 1, their_chance.sides)
    result = opening(our_roll <= our_chance.at_most, their_roll <= their_chance.at_most)
    tell(
        scene,
        SurpriseRolled(
            sneaker.number, sentry.number, in_gas,
            ours, our_chance, our_roll,
            theirs, their_chance, their_roll,
            result,
        ),
    )  # fmt: skip
    return result


@shared
def _takes_part(scene: Scene, figure: Figure, sneaker: SneakerRecord, sentry: SentryRecord) -> bool:
    steps = figure.moved
    if closest_to_square(scene, figure, steps, sneaker.square).feet <= SIDE_FEET:
        return True
    return closest_to_square(scene, figure, steps, sentry.square).feet <= SIDE_FEET


@shared
def _joined(side: SurpriseSteps, member: SurpriseSteps) -> SurpriseSteps:
    return SurpriseSteps(max(side.keen, member.keen), min(side.stealthy, member.stealthy))


@shared
def _sneaker_steps(scene: Scene, sneaker: SneakerRecord) -> SurpriseSteps:
    return SurpriseSteps(sneaker.keen, sneaker.stealthy + int(after_critical(scene, sneaker)))


@shared
def _sentry_steps(scene: Scene, sentry: SentryRecord) -> SurpriseSteps:
    return SurpriseSteps(
        sentry.keen + int(attention(scene, sentry) >= Alertness.ALERT), sentry.stealthy
    )
