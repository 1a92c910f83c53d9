"""The third phase: sneakers who have been Found open encounters."""

from sim.engine.codes import NOT_ROLLED, Cause, Status
from sim.engine.events import Found, GainedMove
from sim.engine.figures import SentryRecord, SneakerRecord
from sim.engine.illumination import bearer_lighting
from sim.engine.movement import stop_at
from sim.engine.proximity import Instant, instant_of
from sim.engine.scene import Scene, feet_between, line_between, tell
from sim.engine.sentry_movement import can_reach, stop_sentry_at
from sim.engine.status import catch, give_up, has_done_tasks, note_progress, set_status
from sim.engine.surprise_roll import roll_surprise
from sim.engine.surveying import light_on
from sim.rules.shared import seldom_called, shared
from sim.rules.surprise import Opening
from sim.sentinels import NOBODY, NOWHERE

SEIZING_FEET = 30
LYING_LOW = 3  # minutes after hiding again, or after the last sign of a search


@seldom_called
def spot(
    scene: Scene,
    sentry: SentryRecord,
    sneaker: SneakerRecord,
    now: Instant,
    sense: int,
    cause: Cause,
) -> None:
    """The sentry knows where the sneaker is. Of several who do, the first is its finder."""
    sentry.noticed = sneaker.path[now.step]
    if sentry.sighted == NOBODY:
        sentry.sighted = sneaker.number
    sneaker.hid_again = False
    if sneaker.status == Status.HIDDEN and _comes_first(scene, sneaker, sentry, now):
        sneaker.finder, sneaker.found_tick = sentry.number, now.tick
        sneaker.found_sense, sneaker.cause = sense, cause


@shared
def _comes_first(scene: Scene, sneaker: SneakerRecord, sentry: SentryRecord, now: Instant) -> bool:
    """On the same step, the nearer does."""
    if sneaker.finder == NOBODY:
        return True
    finder = scene.sentries[sneaker.finder]
    then = instant_of(sneaker, finder, sneaker.found_tick)
    feet = feet_between(scene, sneaker.path[now.step], sentry.path[now.other_step])
    feet_then = feet_between(scene, sneaker.path[then.step], finder.path[then.other_step])
    return (now.step, feet) <= (then.step, feet_then)


@shared
def open_encounters(scene: Scene) -> None:
    is_anyone_found = False
    for sneaker in scene.sneakers:
        sneaker.free_moves = 0
        if sneaker.finder != NOBODY:
            is_anyone_found = True
            _record_finding(scene, sneaker, scene.sentries[sneaker.finder])
        elif sneaker.hid_again:
            sneaker.bonus, sneaker.lies_low_until = 0, scene.clock.minute + LYING_LOW
            sneaker.heading_for = NOWHERE
            set_status(scene, sneaker, Status.HIDDEN)
    if is_anyone_found:
        _confront(scene)


@seldom_called
def _confront(scene: Scene) -> None:
    for sneaker in scene.sneakers:
        if sneaker.finder != NOBODY:
            stop_at(sneaker, sneaker.found_step)
            stop_sentry_at(scene.sentries[sneaker.finder], sneaker.finder_step)
    # All Surprise is rolled before anyone is caught, so that each side is whole for it.
    for sneaker in scene.sneakers:
        if sneaker.finder != NOBODY and sneaker.opening == NOT_ROLLED:
            sneaker.opening = roll_surprise(scene, sneaker, scene.sentries[sneaker.finder])
    for sneaker in scene.sneakers:
        if sneaker.finder != NOBODY:
            _keep_score(scene, sneaker)
            _be_found(scene, sneaker, scene.sentries[sneaker.finder])


@seldom_called
def _record_finding(scene: Scene, sneaker: SneakerRecord, finder: SentryRecord) -> None:
    """Before anyone is stopped, since that changes how the minute's ticks fall."""
    now = instant_of(sneaker, finder, sneaker.found_tick)
    sneaker.found_step, sneaker.finder_step = now.step, now.other_step
    sneaker.spot, sneaker.light = sneaker.path[now.step], light_on(scene, sneaker, finder, now)
    sneaker.lit_by = bearer_lighting(scene, sneaker.spot, now.tick, now.ticks)


@shared
def _be_found(scene: Scene, sneaker: SneakerRecord, finder: SentryRecord) -> None:
    line, opening = line_between(scene, sneaker.square, finder.square), sneaker.opening
    tell(
        scene,
        Found(
            sneaker.number, finder.number, sneaker.square, line.feet, sneaker.cause, opening,
            sneaker.found_sense, finder.square, sneaker.light, sneaker.lit_by,
        ),
    )  # fmt: skip
    sneaker.status = Status.FOUND
    sneaker.bonus = sneaker.minutes_hiding = sneaker.disguised_until = 0
    sneaker.has_reached_refuge = False
    sneaker.times_found += 1

    is_seized = opening == Opening.SNEAKERS and line.is_clear and line.feet <= SEIZING_FEET
    if is_seized:
        is_seized = can_reach(scene, finder, finder.square, sneaker.square, finder.stride)
    if sneaker.stands or is_seized:
        catch(scene, sneaker, finder.number)
        return
    if opening == Opening.SENTRIES and sneaker.cause != Cause.FAILED_STRIKE:
        sneaker.free_moves = 1  # a striker has already spent the advantage on its attack
        tell(scene, GainedMove(sneaker.number))
    if sneaker.times_found >= scene.rules.give_up_after:
        give_up(scene, sneaker)


@shared
def _keep_score(scene: Scene, sneaker: SneakerRecord) -> None:
    row = scene.row
    if sneaker.rolled_for_by != NOBODY and sneaker.rolled_for_by != sneaker.number:
        return  # the blame is for the one who rolled
    scene.tallies.sentry_finds[sneaker.finder] += 1
    if row.found_minute == 0:
        note_progress(scene)
        row.found_minute, row.found_square = scene.clock.minute, sneaker.square
        row.found_sneaker, row.found_by = sneaker.number, sneaker.finder
        row.found_cause, row.found_leaving = sneaker.cause, has_done_tasks(scene, sneaker)
        row.found_sense, row.found_from = sneaker.found_sense, scene.sentries[sneaker.finder].square
        row.found_light, row.found_lit_by = sneaker.light, sneaker.lit_by
    if row.found_minute == scene.clock.minute:
        scene.tallies.sneaker_first_found[sneaker.number] += 1
    if row.surprised == NOT_ROLLED:
        row.surprised = sneaker.opening
