"""Sneakers who travel together, and which of them is best suited to each job."""

from enum import IntEnum

from sim.engine.actions.movement import stop_at
from sim.engine.codes import Status
from sim.engine.party.animals import share_keepers_aim
from sim.engine.party.status import give_up, is_in_play
from sim.engine.state.figures import Sneaker
from sim.engine.state.scene import Scene
from sim.rules.shared import seldom_called, shared
from sim.rules.tasks import Order
from sim.sentinels import NO_WAY

UNFIT = -1_000_000


class Role(IntEnum):
    LOCKS = 0
    STRIKING = 1
    INSIGHT = 2
    DECEPTION = 3
    LABOUR = 4  # any other door, and stealing
    GIVING_AWAY = 5  # the best at this is the worst sneaker
    LIFTING = 6
    CLIMBING = 7
    FORCING = 8


@shared
def form_group(scene: Scene, sneaker: Sneaker) -> None:
    """Puts a sneaker behind the first who has the same orders, status, square and goal."""
    if not is_in_play(sneaker) or is_scouting(scene, sneaker):
        return
    if sneaker.sheet.has_keeper:
        share_keepers_aim(scene, sneaker)
    for other in scene.sneakers[sneaker.sheet.party_start : sneaker.number]:
        if _keep_company(sneaker, other) and not is_scouting(scene, other):
            sneaker.turn.leader = other.number
            other.progress = max(other.progress, sneaker.progress)
            other.turn.group_stride = min(other.turn.group_stride, sneaker.sheet.stride)
            return


@shared
def _keep_company(one: Sneaker, other: Sneaker) -> bool:
    is_alike = one.status == other.status and one.gave_up == other.gave_up
    return is_alike and one.square == other.square and one.goal == other.goal


@shared
def is_scout(sneaker: Sneaker) -> bool:
    return sneaker.sheet.scouts_by > 0 and not sneaker.tactics.has_stopped_scouting


@shared
def is_scouting(scene: Scene, sneaker: Sneaker) -> bool:
    """Says whether it goes ahead. For a task that concerns a sentry, the party closes up."""
    if not is_scout(sneaker) or sneaker.status != Status.HIDDEN or sneaker.gave_up:
        return False
    goal = scene.goals[sneaker.goal]
    return goal.way != NO_WAY and not goal.has_mark


@shared
def leads(sneaker: Sneaker) -> bool:
    return sneaker.turn.order != Order.FOLLOW and is_in_play(sneaker)


@shared
def best_at(scene: Scene, leader: Sneaker, job: Role) -> Sneaker:
    best = leader
    for member in scene.sneakers[leader.number + 1 : leader.sheet.party_end]:
        if member.turn.leader == leader.number:
            if _fitness(scene, member, job) > _fitness(scene, best, job):
                best = member
    return best


@shared
def rolls_as_one(scene: Scene, leader: Sneaker) -> bool:
    """Says whether its least stealthy rolls for a whole group. In an attack, each has a roll."""
    return scene.rules.roll_as_worst and leader.turn.order != Order.STRIKE


def has_own_roll(scene: Scene, sneaker: Sneaker) -> bool:
    """Says whether a sneaker's own dice count for its stealth, under this minute's orders."""
    leader = sneaker if leads(sneaker) else scene.sneakers[sneaker.turn.leader]
    return not rolls_as_one(scene, leader) or sneaker is best_at(scene, leader, Role.GIVING_AWAY)


@seldom_called
def handler(scene: Scene, leader: Sneaker) -> Sneaker:
    """Gives the one who does what takes no skill: the leader, unless that is an animal."""
    return best_at(scene, leader, Role.LABOUR) if leader.sheet.animal else leader


@shared
def _fitness(scene: Scene, sneaker: Sneaker, job: Role) -> int:
    sheet = sneaker.sheet
    if sheet.animal and job != Role.GIVING_AWAY:
        return UNFIT
    if job == Role.CLIMBING:
        return sheet.climb
    if job == Role.LIFTING:
        return scene.system.lifting_skill(scene, sneaker)
    if job == Role.LOCKS:
        return sheet.pick_locks
    if job == Role.FORCING and scene.rules.doors_by_d20:
        return sheet.athletics
    if job == Role.INSIGHT:
        return sheet.insight
    if job == Role.DECEPTION:
        return sheet.deception
    if job == Role.STRIKING:
        damage = sheet.damage_dice * (sheet.damage_sides + 1) // 2 + sheet.damage_plus
        return scene.system.ambush_skill(scene, sneaker) + sheet.attack + damage
    stealth = scene.system.stealth_skill(scene, sneaker)
    return -stealth if job == Role.GIVING_AWAY else stealth


@shared
def stop_group_at(scene: Scene, leader: Sneaker, step: int) -> None:
    for member in scene.sneakers[leader.number : leader.sheet.party_end]:
        if member.turn.leader == leader.number:
            stop_at(member, step)


@shared
def give_up_together(scene: Scene, leader: Sneaker) -> None:
    for member in scene.sneakers[leader.number : leader.sheet.party_end]:
        if member.turn.leader == leader.number:
            give_up(scene, member)
