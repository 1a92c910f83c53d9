"""What a party that is left to judge does about a contact: talk, fight, silence or flee."""

from sim.engine.actions.spells import is_in_spread
from sim.engine.codes import Mode
from sim.engine.contacts.sides import (
    can_be_attacked,
    is_engaged,
    is_fighting,
    is_standing,
    party_square,
)
from sim.engine.contacts.talk import best_listener, best_talker, can_talk
from sim.engine.garrison.alarm import delay_of, is_roused
from sim.engine.garrison.modes import keeps_away
from sim.engine.garrison.movement import can_reach
from sim.engine.garrison.pursuit import is_after
from sim.engine.party.status import is_in_play
from sim.engine.policies.casting import has_sleep_to_spare, is_worth_sleep, would_all_sleep
from sim.engine.state.figures import NEVER, Figure, Sentry, Sneaker
from sim.engine.state.scene import Scene
from sim.rules.encounters import Opening, Response, damage_a_round
from sim.rules.shared import seldom_called, shared
from sim.rules.tasks import Done
from sim.sentinels import NOBODY

HELP_MINUTES = 2  # those who could come this soon are reckoned with
# A side's strength is the damage that it deals, times the hit points that it can lose. At this
# ratio a party wins about three fights in four.
CLEARLY_STRONGER = 1.5


@seldom_called
def choose_response(scene: Scene) -> Response:
    """Follows the party's orders as far as they can be followed, and judges for the rest."""
    head = scene.sneakers[scene.contact.head]
    orders = head.sheet.when_found
    if orders == Response.STAND:
        return Response.STAND
    if orders == Response.FLEE:
        return Response.FLEE
    if orders == Response.FIGHT:
        return Response.FIGHT
    if can_talk(scene):
        talker, listener = best_talker(scene), best_listener(scene)
        if orders == Response.TALK or scene.system.would_talk(scene, talker, listener):
            return Response.TALK
    if _faces_its_mark(scene, head):
        return Response.FLEE
    if _is_clearly_stronger(scene, head):
        return Response.FIGHT
    return Response.SILENCE if _could_silence(scene, head) else Response.FLEE


@seldom_called
def would_turn_at_bay(scene: Scene, leader: Sneaker) -> bool:
    """Says whether a group in flight would rather face whoever comes than leave its job undone."""
    if leader.sheet.when_found == Response.FLEE or _faces_its_mark(scene, leader):
        return False
    return _is_clearly_stronger(scene, leader)


@shared
def _damage_to(attacker: Figure, ac: int) -> float:
    sheet = attacker.sheet
    return damage_a_round(
        sheet.attacks, sheet.attack, ac, sheet.damage_dice, sheet.damage_sides, sheet.damage_plus
    )


@shared
def _is_with(head: Sneaker, sneaker: Sneaker) -> bool:
    """Says whether a sneaker is in the same contact, or else runs in the same group."""
    return sneaker.in_contact if head.in_contact else sneaker.turn.leader == head.number


@shared
def _partys_damage(scene: Scene, head: Sneaker, sentry: Sentry) -> float:
    damage = 0.0
    for member in scene.sneakers:
        if _is_with(head, member) and is_in_play(member):
            damage += _damage_to(member, sentry.sheet.ac)
    return max(damage, 0.01)


@shared
def _is_clearly_stronger(scene: Scene, head: Sneaker) -> bool:
    members = armour = 0
    spare_hp = 0.0  # before it would break off
    for member in scene.sneakers:
        if _is_with(head, member):
            spare_hp += member.hp - member.sheet.full_hp / 2
            members, armour = members + 1, armour + member.sheet.ac
    foes, rounds_to_win, their_damage = 0, 0.0, 0.0
    for sentry in scene.sentries:
        is_foe = _is_at_hand(scene, head, sentry) or _could_come(scene, head, sentry)
        if is_foe and _is_a_threat(scene, head, sentry):
            foes += 1
            rounds_to_win += sentry.hp / _partys_damage(scene, head, sentry)
            their_damage += _damage_to(sentry, armour // members)
    # The party fells them one by one, so on average about half are still fighting.
    likely_cost = rounds_to_win * their_damage * (foes + 1) / (2 * max(foes, 1))
    return spare_hp >= CLEARLY_STRONGER * likely_cost and spare_hp > 0


@shared
def _is_a_threat(scene: Scene, head: Sneaker, sentry: Sentry) -> bool:
    """Says whether a sentry could hurt the party, as a dog at the foot of a wall cannot."""
    if sentry.sheet.harmless:
        return False
    if sentry.sheet.shoots or is_engaged(scene, sentry):
        return True
    return can_reach(scene, sentry, sentry.square, head.square, len(scene.squares))


@shared
def _is_at_hand(scene: Scene, head: Sneaker, sentry: Sentry) -> bool:
    return sentry.in_contact or is_after(scene, sentry, head)


@shared
def _faces_its_mark(scene: Scene, head: Sneaker) -> bool:
    """Says whether a fight would be with someone whom it has yet to tail or to overhear."""
    for goal in scene.goals[head.goal : head.sheet.retreat]:
        needs_alive = goal.done == Done.AFTER_TAILING or goal.done == Done.AFTER_LISTENING
        if needs_alive and goal.sentry != NOBODY:
            if _is_at_hand(scene, head, scene.sentries[goal.sentry]):
                return True
    return False


@shared
def _could_come(scene: Scene, head: Sneaker, sentry: Sentry) -> bool:
    """Says whether the party knows of a sentry who would soon answer the alarm."""
    if keeps_away(sentry) or not head.sheet.knows_map:
        return False
    minutes = HELP_MINUTES - delay_of(scene, sentry)
    if sentry.mode == Mode.AWAY and sentry.sheet.arrives != NEVER:
        minutes -= sentry.sheet.arrives
    elif not is_roused(scene, sentry, head.square, scene.rules.alarm_range):
        return False
    steps = (2 * minutes + 1) * sentry.sheet.stride
    return steps > 0 and can_reach(scene, sentry, sentry.square, head.square, steps)


@seldom_called
def _would_sleep_do(scene: Scene) -> bool:
    """Says whether one sleep spell would likely leave no witness."""
    mark = scene.sentries[scene.contact.witness]
    for sentry in scene.sentries:
        if is_fighting(sentry) and not is_in_spread(scene, sentry, mark.square):
            return False
    is_worth_it = can_be_attacked(scene, mark) and is_worth_sleep(scene, party_square(scene), mark)
    return is_worth_it and would_all_sleep(scene, mark)


@shared
def _could_silence(scene: Scene, head: Sneaker) -> bool:
    """Says whether one round might well leave no witness, while there is still no alarm."""
    if scene.contact.opening == Opening.SNEAKERS or scene.row.alarm_minute:
        return False
    rounds, members = 0.0, 0
    for member in scene.sneakers:
        members += is_standing(member)
        if is_standing(member) and has_sleep_to_spare(member) and _would_sleep_do(scene):
            return True
    for sentry in scene.sentries:
        if not is_fighting(sentry):
            continue
        if not can_be_attacked(scene, sentry):
            return False
        if sentry.sheet.harmless:
            rounds += 1 / members
        else:
            rounds += max(sentry.hp / _partys_damage(scene, head, sentry), 1 / members)
    is_free_round = scene.contact.opening == Opening.SENTRIES
    return rounds <= (2 if is_free_round else 1)
