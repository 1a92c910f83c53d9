"""How things stand, in sentences: what each character is about, a contact, and who arrives when."""

from collections import defaultdict

from sim.engine.codes import Status
from sim.phrases import capital, counted, listed, the_one_called, word_for
from sim.referee.commands import Deed
from sim.referee.game import RefereeGame
from sim.referee.plans import WALKS, orders_for, plan_of
from sim.rules.encounters import Opening
from sim.rules.tasks import Order
from sim.run import Run, SneakerView
from sim.solo.mission import mission_text
from sim.text.prose_names import ProseNames

SETTLEMENTS = {
    "silence": "Stop the shout",
    "talk": "Talk",
    "fight": "Fight",
    "flee": "Flee",
    "stand": "Give in",
    "round": "Roll a round",
    "roll out": "Roll it all out",
    "won quietly": "Won, with no shout",
    "won": "Won",
    "escaped": "Escaped",
    "lost": "Lost",
}
AT_THE_TABLE = "won quietly", "won", "escaped", "lost"
_DOING = {
    Deed.SNEAK: "sneaks to {place}",
    Deed.HURRY: "hurries to {place}",
    Deed.PICK: "picks the lock, to reach {place}",
    Deed.FORCE: "forces a way to {place}",
    Deed.WAIT: "keeps still",
    Deed.LISTEN: "listens",
    Deed.WORK: "works at the prize",
    Deed.SEARCH: "searches for secret doors",
    Deed.DOUSE: "puts out the lights",
    Deed.DOUSE_OWN: "puts out their own light",
    Deed.THROW: "throws something into {place}",
    Deed.STRIKE: "strikes at {guard}",
    Deed.LIFT: "lifts the key from {guard}",
    Deed.WATCH: "watches {guard}",
    Deed.DISTRACT: "distracts {guard}",
    Deed.HIDE_BODY: "hides the body of {guard}",
    Deed.DISABLE: "disables the alarm",
    Deed.FREE: "frees the prisoner",
    Deed.CAST: "casts {spell}",
    Deed.LEAVE: "makes for the way out",
    Deed.AUTO: "is led by Footpad",
}
_OUT_OF_PLAY = {Status.FINISHED: "is out, with the job done", Status.FLED: "is out"}
_SURPRISED = {
    Opening.NEITHER: "Nobody is surprised.",
    Opening.SNEAKERS: "The party is surprised.",
    Opening.SENTRIES: "The guards are surprised.",
    Opening.BOTH: "Both sides are surprised.",
}


def path_ahead(game: RefereeGame, member: SneakerView) -> list[int]:
    """Gives all the squares that a character has yet to walk, from where it stands."""
    orders = orders_for(game.run, member, plan_of(game.run, member, game.notes.plans))
    return [member.square, *((orders and orders.path) or ())]


def doing(game: RefereeGame, member: SneakerView) -> str:
    """Says what a character is doing, as in "sneaks to the hall (2 minutes)"."""
    run = game.run
    if not member.is_in_play and not member.hp:
        return "is down"
    if not member.is_in_play:
        return _OUT_OF_PLAY.get(member.status, f"is {word_for(member.status)}")
    if run.contact.is_open or game.is_over:
        return ""
    plan, is_found = plan_of(run, member, game.notes.plans), member.status == Status.FOUND
    orders, square = orders_for(run, member, plan), plan.path[-1] if plan.path else plan.at
    place = "" if square is None else ProseNames(run.scenario).place(square)
    words = _DOING[plan.deed]
    if is_found:
        words = {Deed.WAIT: "tries to hide"}.get(plan.deed, "runs to {place}" if place else words)
    text = words.format(place=place, guard=the_one_called(plan.guard), spell=plan.spell)
    if not orders or orders.order != Order.WALK or not orders.path:
        return text
    stride = min(run.sneakers[it].stride for it in _group_of(game, member))
    minutes = -(-len(orders.path) // (stride * (2 if orders.hurried else 1)))
    walk = run.scenario.units.length(len(orders.path) * run.scenario.plan.square_feet)
    if plan.deed in WALKS or plan.deed == Deed.LEAVE:
        return f"{text} ({walk}, {counted(minutes, 'minute')})"
    return f"moves {walk}, and then {text}"


def _group_of(game: RefereeGame, member: SneakerView) -> tuple[int, ...]:
    assert game.outlook
    return next(group for group in game.outlook.groups if member.number in group)


def goal_line(game: RefereeGame) -> str:
    done, needed = game.party.keenest.progress, game.party.goal.minutes
    return mission_text(game.describer) + (f" {done} of {needed} minutes done." if done else "")


def contact_lines(run: Run) -> list[str]:
    contact = run.contact
    here = contact.members[0].square if contact.members else run.party.lead.square
    stage = f"After {counted(contact.rounds, 'round')}." if contact.rounds else ""
    unshouted = "The alarm is already up." if run.was_alarm_raised else "They have not shouted yet."
    facts = [
        stage or _SURPRISED[contact.opening],
        "The party cannot get away without a fight." if contact.is_cornered else "",
        "They have raised the alarm." if contact.has_alarm else unshouted,
    ]
    names, alike = ProseNames(run.scenario), defaultdict(list)
    for foe in contact.foes:
        feet = run.feet_between(here, foe.square)
        walk, doors = names.walk_and_doors(feet, here, foe.square)
        where = f"{walk} away{doors}" if feet else "at arm's length"
        alike[f"AC {foe.ac}, {foe.hp} hp, {where}"].append(foe.number)
    foes = (f"{capital(listed(names.sentries(who)))}: {rest}." for rest, who in alike.items())
    return [" ".join(filter(None, facts)), *foes]


def arrival_lines(run: Run) -> list[str]:
    """Says who arrives when, soonest first."""
    names, parties = ProseNames(run.scenario), defaultdict(list)
    for it in run.arrivals:
        if it.round:
            when = (0, it.round, f"Round {it.round} of the fight")
        elif it.minutes is None:
            when = (2, 0, f"Cut off from {names.place(it.square)}")
        else:
            minute = f"minute {run.minute + it.minutes}, at {names.place(it.square)}"
            when = (1, it.minutes, f"In {counted(it.minutes, 'minute')} ({minute})")
        parties[when].append(it.sentry)
    lines = [f"{when[2]}: {listed(names.sentries(parties[when]))}." for when in sorted(parties)]
    if chasers := [it.number for it in run.party.pursuers if not it.in_contact]:
        lines.insert(0, f"Giving chase: {listed(names.sentries(chasers))}.")
    return lines
