"""Sneakers who travel together, and which of them is best suited to each job."""

from enum import IntEnum

from sim.engine.codes import Order, Status
from sim.engine.figures import SneakerRecord
from sim.engine.scene import Scene
from sim.engine.status import is_in_play
from sim.engine.table_rows import NO_WAY
from sim.rules.contest import ARMOUR, TOP_RUNG, UNTRAINED
from sim.rules.shared import shared
from sim.rules.tasks import Task
from sim.sentinels import NOBODY


class Role(IntEnum):
    LOCKS = 0
    STRIKING = 1
    INSIGHT = 2
    DECEPTION = 3
    LABOUR = 4  # any other door, and stealing
    GIVING_AWAY = 5  # the best at this is the worst sneaker


@shared
def form_group(scene: Scene, sneaker: SneakerRecord) -> None:
    """Hidden sneakers with the same orders, square and goal go behind the first of them."""
    sneaker.leader, sneaker.group_stride = sneaker.number, sneaker.stride
    if sneaker.status != Status.HIDDEN or is_scouting(scene, sneaker):
        return
    for other in scene.sneakers[sneaker.party_start : sneaker.number]:
        if _keep_company(sneaker, other) and not is_scouting(scene, other):
            sneaker.leader, other.progress = other.number, max(other.progress, sneaker.progress)
            other.group_stride = min(other.group_stride, sneaker.stride)
            return


@shared
def _keep_company(one: SneakerRecord, other: SneakerRecord) -> bool:
    is_alike = one.status == other.status and one.gave_up == other.gave_up
    return is_alike and one.square == other.square and one.goal == other.goal


@shared
def is_scouting(scene: Scene, sneaker: SneakerRecord) -> bool:
    """A task that concerns a sentry may need anyone's skill, so the party closes up for it."""
    if sneaker.scouts_by == 0 or sneaker.status != Status.HIDDEN or sneaker.gave_up:
        return False
    goal = scene.goals[sneaker.goal]
    return goal.way != NO_WAY and goal.sentry == NOBODY and goal.task != Task.DISTRACT


@shared
def leads(sneaker: SneakerRecord) -> bool:
    return sneaker.order != Order.FOLLOW and is_in_play(sneaker)


@shared
def best_at(scene: Scene, leader: SneakerRecord, job: Role) -> SneakerRecord:
    best = leader
    for member in scene.sneakers[leader.number + 1 : leader.party_end]:
        if member.leader == leader.number and _fitness(scene, member, job) > _fitness(
            scene, best, job
        ):
            best = member
    return best


@shared
def _fitness(scene: Scene, sneaker: SneakerRecord, job: Role) -> int:
    if job == Role.LOCKS:
        return sneaker.pick_locks
    if job == Role.INSIGHT:
        return sneaker.insight
    if job == Role.DECEPTION:
        return sneaker.deception
    on_table = sneaker.dex + sneaker.level_bonus if scene.rules.sneak_table else 0
    if job == Role.STRIKING:
        damage = sneaker.damage_dice * (sneaker.damage_sides + 1) // 2 + sneaker.damage_plus
        return on_table + sneaker.attack + damage
    # In points of the ladder. Being untrained only costs where the ladder is below 0.
    stealth = 5 * on_table
    if scene.rules.contest:
        stealth += sneaker.mind + ARMOUR * sneaker.armoured + UNTRAINED // 2 * (not sneaker.trained)
        stealth += (sneaker.unseen + sneaker.unheard) // 2
        stealth += TOP_RUNG if scene.clock.minute <= sneaker.invisible_until else 0
    return -stealth if job == Role.GIVING_AWAY else stealth
