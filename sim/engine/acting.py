"""The first phase: everyone acts on their orders."""

from sim.engine.codes import Mode, Order, Status
from sim.engine.deeds import disable_bell, douse, douse_own_lights, free_prisoner, hide_body, throw
from sim.engine.door_keys import lift_key, pick_up_keys
from sim.engine.doors import pass_doors, search_for_doors, try_door
from sim.engine.events import Acted
from sim.engine.figures import SneakerRecord
from sim.engine.groups import Role, best_at, leads
from sim.engine.modes import is_gone
from sim.engine.movement import copy_steps, free_steps, take_steps
from sim.engine.pursuit import pursue
from sim.engine.scene import Scene, roll_die, tell
from sim.engine.sentry_movement import walk_round
from sim.engine.skills import divert, lay_false_trail, watch
from sim.engine.strikes import strike
from sim.rules.dice import Purpose
from sim.rules.shared import shared
from sim.sentinels import NOBODY

EVERYONE = 0  # the key of dice that belong to no one figure


@shared
def act(scene: Scene) -> None:
    for sneaker in scene.sneakers:
        if sneaker.order != Order.FOLLOW:
            sneaker.leader = sneaker.number
    for leader in scene.sneakers:
        if leads(leader):
            pick_up_keys(scene, leader)
        if leads(leader) and leader.order != Order.WALK:
            _act_in_place(scene, leader)
    for leader in scene.sneakers:
        if leads(leader) and (leader.order == Order.WALK or leader.order == Order.FALSE_TRAIL):
            _walk(scene, leader)
    for sentry in scene.sentries:
        if sentry.mode == Mode.CHASING:
            pursue(scene, sentry)
        elif sentry.on_round and sentry.plotted:
            walk_round(sentry)
        elif sentry.plotted:
            take_steps(sentry, min(sentry.plotted, sentry.pace))
    for sneaker in scene.sneakers:
        if sneaker.finder != NOBODY and is_gone(scene.sentries[sneaker.finder]):
            sneaker.finder = NOBODY  # another's blow made up for its own


@shared
def _tell_orders(scene: Scene, leader: SneakerRecord) -> None:
    tell(scene, Acted(leader.number, leader.order, leader.reason, leader.goal, leader.target))


@shared
def _act_in_place(scene: Scene, leader: SneakerRecord) -> None:
    _tell_orders(scene, leader)
    if leader.order == Order.STRIKE:
        strike(scene, leader)
    elif leader.order == Order.WATCH:
        watch(scene, leader)
    elif leader.order == Order.DIVERT:
        divert(scene, leader)
    elif leader.order == Order.FALSE_TRAIL:
        lay_false_trail(scene, leader)
    elif leader.order == Order.WORK:
        best_at(scene, leader, Role.LABOUR).actions += 1
    elif leader.order == Order.DOUSE:
        douse(scene, leader)
    elif leader.order == Order.DOUSE_OWN:
        douse_own_lights(scene, leader)
    elif leader.order == Order.THROW:
        throw(scene, leader)
    elif leader.order == Order.LIFT_KEY:
        lift_key(scene, leader)
    elif leader.order == Order.HIDE_BODY:
        hide_body(scene, leader)
    elif leader.order == Order.DISABLE:
        disable_bell(scene, leader)
    elif leader.order == Order.FREE:
        free_prisoner(scene, leader)
    elif leader.order == Order.SEARCH:
        search_for_doors(scene, leader)


@shared
def _walk(scene: Scene, leader: SneakerRecord) -> None:
    """Each action is a move, or a try at the door that bars the next step."""
    if leader.order == Order.WALK:
        _tell_orders(scene, leader)
    allowed = leader.actions_allowed + leader.free_moves - leader.actions
    if leader.is_off_step and leader.status == Status.HIDDEN and scene.rules.staggered_start:
        cut = roll_die(scene, EVERYONE, Purpose.STAGGER, 0, allowed * leader.group_stride)
        leader.plotted = min(leader.plotted, cut)
    moves = 0
    for _ in range(allowed):
        if leader.moved == leader.plotted:
            break
        steps = free_steps(scene, leader, leader.group_stride)
        if steps:
            take_steps(leader, steps)
            moves += 1
            leader.is_off_step = False
            pick_up_keys(scene, leader)
        else:
            try_door(scene, leader, leader.path[leader.moved + 1])
    if scene.has_awkward_doors:
        pass_doors(scene, leader)
    for member in scene.sneakers[leader.number : leader.party_end]:
        if member.leader == leader.number:
            member.actions += moves
            _keep_up(member, leader)


@shared
def _keep_up(member: SneakerRecord, leader: SneakerRecord) -> None:
    copy_steps(leader.path, member.path, leader.moved)
    member.square, member.moved = leader.square, leader.moved
    member.made_noise, member.is_off_step = leader.made_noise, leader.is_off_step
