"""Keys: picked up in a room, taken from a body, or lifted from a belt. The party shares them."""

from sim.engine.codes import Cause, Mode
from sim.engine.encounters import spot
from sim.engine.events import Deed, KeyLifted
from sim.engine.exposure import exposure_at
from sim.engine.figures import SentryRecord, SneakerRecord
from sim.engine.groups import Role, best_at
from sim.engine.illumination import surroundings_of
from sim.engine.modes import attention, is_on_map
from sim.engine.modifiers import ladder_for
from sim.engine.proximity import MINUTE_START, is_at_hand
from sim.engine.rolls import roll_against
from sim.engine.scene import Scene, roll_die, tell
from sim.engine.status import tell_deed
from sim.engine.table_rows import KeyRow
from sim.rules.contest import stealth_score, wins_contest
from sim.rules.dice import Purpose
from sim.rules.senses import Sense, exposure_to_hazard
from sim.rules.shared import seldom_called, shared
from sim.sentinels import NO_PATH, NOBODY


@shared
def pick_up_keys(scene: Scene, leader: SneakerRecord) -> None:
    """Those that lay in a room that it went through, or on a body that it came to."""
    for key in scene.keys:
        for step in range(leader.moved + 1):
            if not scene.keys_held[key.number] and _lies_at(scene, key, leader.path[step]):
                _take(scene, leader, key)


@seldom_called
def _lies_at(scene: Scene, key: KeyRow, square: int) -> bool:
    if key.holder == NOBODY:
        return scene.squares[square].area == scene.squares[key.square].area
    holder = scene.sentries[key.holder]
    return holder.mode == Mode.DOWN and is_at_hand(scene, square, holder.square)


@shared
def _take(scene: Scene, sneaker: SneakerRecord, key: KeyRow) -> None:
    scene.keys_held[key.number] = 1
    scene.clock.things_learnt += 1
    tell_deed(scene, sneaker, Deed.TOOK_KEY, key.number)


@shared
def take_keys_of(scene: Scene, sneaker: SneakerRecord, sentry: SentryRecord) -> None:
    for key in scene.keys:
        if key.holder == sentry.number and not scene.keys_held[key.number]:
            _take(scene, sneaker, key)


@seldom_called
def lift_key(scene: Scene, leader: SneakerRecord) -> None:
    """A contest of its own, at arm's length, under any rule set. To lose it is to be Found."""
    mark = scene.sentries[leader.target]
    if not is_on_map(mark) or not is_at_hand(scene, leader.square, mark.square):
        return
    thief = best_at(scene, leader, Role.LABOUR)
    thief.actions += 1
    now = MINUTE_START
    exposure = exposure_at(scene, thief, mark, now, NO_PATH)
    if exposure.sense == Sense.UNNOTICED:  # a hand on one's belt can still be felt
        exposure = exposure_to_hazard(
            surroundings_of(scene, thief.square, False, mark.square), 0, False
        )
    ladder = ladder_for(scene, thief, thief.square, exposure, attention(scene, mark), 0, False)
    score = stealth_score(thief.mind, sum(ladder), thief.trained)
    roll = roll_die(scene, thief.key, Purpose.LIFT_KEY, 0, 100)
    theirs = roll_against(scene, mark, thief, Purpose.FEEL_THEFT)
    won = wins_contest(score, roll, mark.vigilance, theirs)
    tell(
        scene,
        KeyLifted(
            thief.number, mark.number, thief.mind, ladder, score, roll, mark.vigilance, theirs, won,
            thief.square,
        ),
    )  # fmt: skip
    if won:
        take_keys_of(scene, thief, mark)
    else:
        mark.plotted = 0
        spot(scene, mark, thief, now, exposure.sense, Cause.FAILED_LIFT)
