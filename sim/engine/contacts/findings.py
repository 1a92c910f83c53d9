"""The third phase: sneakers are Found, or hide again, and Surprise is rolled."""

from sim.engine.actions.movement import stop_at
from sim.engine.codes import NOT_ROLLED, Status
from sim.engine.events import Found
from sim.engine.garrison.movement import stop_sentry_at
from sim.engine.garrison.pursuit import block_passage
from sim.engine.party.groups import stop_group_at
from sim.engine.party.status import has_done_tasks, note_progress, set_status
from sim.engine.perception.light import bearer_lighting
from sim.engine.perception.proximity import instant_of
from sim.engine.perception.senses import light_on
from sim.engine.state.figures import Sentry, Sneaker
from sim.engine.state.scene import Scene, feet_between, tell
from sim.rules.encounters import Response
from sim.rules.shared import seldom_called, shared
from sim.sentinels import NOBODY, NOWHERE

LYING_LOW = 3  # minutes after hiding again, or after the last sign of a search


@shared
def settle_findings(scene: Scene) -> None:
    is_anyone_found = False
    for sneaker in scene.sneakers:
        sneaker.free_moves = 0
        if sneaker.turn.finder != NOBODY:
            is_anyone_found = True
            _record_finding(scene, sneaker, scene.sentries[sneaker.turn.finder])
        elif sneaker.turn.hid_again and _all_hid(scene, scene.sneakers[sneaker.turn.leader]):
            scene.system.start_afresh(scene, sneaker)
            sneaker.tactics.lies_low_until = scene.clock.minute + LYING_LOW
            sneaker.tactics.heading_for = NOWHERE
            set_status(scene, sneaker, Status.HIDDEN)
    if is_anyone_found:
        _confront(scene)


@seldom_called
def _all_hid(scene: Scene, leader: Sneaker) -> bool:
    """Says whether a whole group went to ground, since it leaves nobody behind."""
    for member in scene.sneakers[leader.number : leader.sheet.party_end]:
        if member.turn.leader == leader.number and not member.turn.hid_again:
            return False
    return leader.turn.reached_by == NOBODY


@seldom_called
def _confront(scene: Scene) -> None:
    for sneaker in scene.sneakers:
        if sneaker.turn.finder != NOBODY and _is_stopped_sooner(scene, sneaker):
            finder, sneaker.turn.finder = scene.sentries[sneaker.turn.finder], NOBODY
            if finder.turn.sighted == sneaker.number:
                finder.turn.sighted = NOBODY
    for sneaker in scene.sneakers:  # first, since it goes by everyone's whole walk
        if sneaker.turn.finder != NOBODY:
            block_passage(scene, sneaker, sneaker.turn.found_step)
    for sneaker in scene.sneakers:
        turn = sneaker.turn
        if turn.finder != NOBODY:
            stop_sentry_at(scene.sentries[turn.finder], turn.finder_step)
            stop_at(sneaker, turn.found_step)
            if sneaker.sheet.when_found != Response.STAND:
                stop_group_at(scene, scene.sneakers[turn.leader], turn.found_step)
    for sneaker in scene.sneakers:
        if sneaker.turn.finder != NOBODY and sneaker.turn.opening == NOT_ROLLED:
            finder = scene.sentries[sneaker.turn.finder]
            sneaker.turn.opening = scene.system.roll_surprise(scene, sneaker, finder)
    for sneaker in scene.sneakers:
        if sneaker.turn.finder != NOBODY:
            _keep_score(scene, sneaker)
            _be_found(scene, sneaker, scene.sentries[sneaker.turn.finder])


@shared
def _is_stopped_sooner(scene: Scene, sneaker: Sneaker) -> bool:
    """Says whether a companion's finding stops it short of where it would have been Found."""
    for member in scene.sneakers[sneaker.turn.leader : sneaker.sheet.party_end]:
        turn = member.turn
        stops_group = turn.finder != NOBODY and member.sheet.when_found != Response.STAND
        if stops_group and turn.leader == sneaker.turn.leader:
            if turn.found_step < sneaker.turn.found_step:
                return True
    return False


@seldom_called
def _record_finding(scene: Scene, sneaker: Sneaker, finder: Sentry) -> None:
    """Notes where and in what light, before anyone is stopped: that changes how the ticks fall."""
    now = instant_of(sneaker, finder, sneaker.turn.found_tick)
    sneaker.turn.found_step, sneaker.turn.finder_step = now.step, now.other_step
    sneaker.turn.found_light = light_on(scene, sneaker, finder, now)
    sneaker.turn.lit_by = bearer_lighting(scene, sneaker.turn.path[now.step], now.tick, now.ticks)


@shared
def _be_found(scene: Scene, sneaker: Sneaker, finder: Sentry) -> None:
    turn, feet = sneaker.turn, feet_between(scene, sneaker.square, finder.square)
    tell(
        scene,
        Found(
            sneaker.number, finder.number, sneaker.square, feet, turn.cause, turn.opening,
            turn.found_sense, finder.square, turn.found_light, turn.lit_by,
        ),
    )  # fmt: skip
    sneaker.status = Status.FOUND


@shared
def _is_blameless(scene: Scene, sneaker: Sneaker) -> bool:
    """Says whether a companion's dice gave it away, and that companion takes the blame."""
    culprit = sneaker.turn.culprit
    if culprit == NOBODY or culprit == sneaker.number:
        return False
    theirs = scene.sneakers[culprit].turn
    return theirs.finder != NOBODY and theirs.culprit == culprit


@shared
def _keep_score(scene: Scene, sneaker: Sneaker) -> None:
    row = scene.row
    if _is_blameless(scene, sneaker):
        return
    scene.tallies.sentry_finds[sneaker.turn.finder] += 1
    if row.found_minute == 0:
        note_progress(scene)
        row.found_minute, row.found_square = scene.clock.minute, sneaker.square
        row.found_sneaker, row.found_by = sneaker.number, sneaker.turn.finder
        row.found_cause, row.found_leaving = sneaker.turn.cause, has_done_tasks(scene, sneaker)
        row.found_sense = sneaker.turn.found_sense
        row.found_from = scene.sentries[sneaker.turn.finder].square
        row.found_light, row.found_lit_by = sneaker.turn.found_light, sneaker.turn.lit_by
    if row.found_minute == scene.clock.minute:
        scene.tallies.sneaker_first_found[sneaker.number] += 1
    if row.surprised == NOT_ROLLED:
        row.surprised = sneaker.turn.opening
