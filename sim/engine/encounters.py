"""The third phase: sneakers who have been Found open encounters."""

from sim.engine.codes import NOT_ROLLED, Cause, Status
from sim.engine.events import Found, GainedMove
from sim.engine.figures import SentryRecord, SneakerRecord
from sim.engine.movement import steps_between
from sim.engine.proximity import approach
from sim.engine.scene import Scene, tell
from sim.engine.status import catch, give_up, has_done_tasks, note_progress, set_status
from sim.engine.surprise_roll import roll_surprise
from sim.rules.shared import shared
from sim.rules.surprise import Opening
from sim.sentinels import NOBODY


@shared
def open_encounters(scene: Scene) -> None:
    # All Surprise is rolled before anyone is caught, so that each side is whole for it.
    for sneaker in scene.sneakers:
        if sneaker.finder != NOBODY and sneaker.opening == NOT_ROLLED:
            sneaker.opening = roll_surprise(scene, sneaker, scene.sentries[sneaker.finder])
    for sneaker in scene.sneakers:
        sneaker.free_moves = 0
        if sneaker.finder != NOBODY:
            _be_found(scene, sneaker, scene.sentries[sneaker.finder])
        elif sneaker.hid_again:
            sneaker.bonus = 0
            set_status(scene, sneaker, Status.HIDDEN)


@shared
def _be_found(scene: Scene, sneaker: SneakerRecord, finder: SentryRecord) -> None:
    near = approach(scene, sneaker, finder)
    square, opening = sneaker.path[near.step], sneaker.opening
    tell(scene, Found(sneaker.number, finder.number, square, near.feet, sneaker.cause, opening))
    _keep_score(scene, sneaker, square)
    sneaker.status = Status.FOUND
    sneaker.bonus = sneaker.minutes_hiding = 0
    sneaker.times_found += 1

    in_reach = steps_between(scene, near.other_square, square, finder.stride) <= finder.stride
    if sneaker.stands or (opening == Opening.SNEAKERS and in_reach):
        catch(scene, sneaker, finder.number)
        return
    if opening == Opening.SENTRIES and sneaker.cause != Cause.FAILED_STRIKE:
        sneaker.free_moves = 1  # a striker has already spent the advantage on its attack
        tell(scene, GainedMove(sneaker.number))
    if sneaker.times_found >= scene.rules.give_up_after:
        give_up(scene, sneaker)


@shared
def _keep_score(scene: Scene, sneaker: SneakerRecord, square: int) -> None:
    row = scene.row
    scene.tallies.sentry_finds[sneaker.finder] += 1
    if row.found_minute == 0:
        note_progress(scene)
        row.found_minute, row.found_square = scene.clock.minute, square
        row.found_sneaker, row.found_by = sneaker.number, sneaker.finder
        row.found_cause, row.found_leaving = sneaker.cause, has_done_tasks(scene, sneaker)
    if row.found_minute == scene.clock.minute:
        scene.tallies.sneaker_first_found[sneaker.number] += 1
    if row.surprised == NOT_ROLLED:
        row.surprised = sneaker.opening
