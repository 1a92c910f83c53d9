"""Keys: picked up in a room, taken from a body, or lifted from a belt. The party shares them."""

from sim.engine.codes import Cause, Mode
from sim.engine.events import Deed
from sim.engine.garrison.modes import is_on_map
from sim.engine.noticing import give_away
from sim.engine.party.animals import has_hands
from sim.engine.party.groups import Role, best_at, handler
from sim.engine.party.status import tell_deed
from sim.engine.perception.proximity import MINUTE_START, is_at_hand
from sim.engine.perception.senses import perception_at
from sim.engine.state.figures import Sentry, Sneaker
from sim.engine.state.scene import Scene
from sim.engine.state.tables import KeyRow
from sim.rules.senses import Sense
from sim.rules.shared import seldom_called, shared
from sim.sentinels import NO_PATH, NOBODY


@shared
def pick_up_keys(scene: Scene, leader: Sneaker) -> None:
    """Takes the keys that lay in a room that it went through, or on a body that it came to."""
    for key in scene.keys:
        for step in range(leader.turn.moved + 1):
            if not scene.keys_held[key.number] and _lies_at(scene, key, leader.turn.path[step]):
                _pick_up(scene, leader, key)


@seldom_called
def _pick_up(scene: Scene, leader: Sneaker, key: KeyRow) -> None:
    if has_hands(scene, leader):
        _take(scene, handler(scene, leader), key)


@seldom_called
def _lies_at(scene: Scene, key: KeyRow, square: int) -> bool:
    if key.holder == NOBODY:
        return scene.squares[square].area == scene.squares[key.square].area
    holder = scene.sentries[key.holder]
    return holder.mode == Mode.DOWN and is_at_hand(scene, square, holder.square)


@shared
def _take(scene: Scene, sneaker: Sneaker, key: KeyRow) -> None:
    scene.keys_held[key.number] = 1
    scene.clock.things_learnt += 1
    is_dropped = key.holder != NOBODY and scene.sentries[key.holder].mode == Mode.ROUTED
    tell_deed(scene, sneaker, Deed.TOOK_DROPPED_KEY if is_dropped else Deed.TOOK_KEY, key.number)


@shared
def take_keys_of(scene: Scene, sneaker: Sneaker, sentry: Sentry) -> None:
    for key in scene.keys:
        if key.holder == sentry.number and not scene.keys_held[key.number]:
            _take(scene, sneaker, key)


@seldom_called
def lift_key(scene: Scene, leader: Sneaker) -> None:
    """Tries for a sentry's key, at arm's length. To fail is to be Found."""
    mark = scene.sentries[leader.turn.target]
    if not is_on_map(mark) or not is_at_hand(scene, leader.square, mark.square):
        return
    thief = best_at(scene, leader, Role.LIFTING)
    thief.turn.actions += 1
    perception = perception_at(scene, thief, mark, MINUTE_START, NO_PATH)
    if scene.system.lifts_key(scene, thief, mark, perception):
        take_keys_of(scene, thief, mark)
    else:
        mark.turn.plotted = 0
        sense = max(perception.sense, Sense.HEARD.value)  # a hand on one's belt can still be felt
        give_away(scene, thief, mark, MINUTE_START, sense, Cause.FAILED_LIFT)
