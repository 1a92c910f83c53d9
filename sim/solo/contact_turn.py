"""The turn of a party that is face to face with guards: who they are, and what can be done."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby

from sim.phrases import capital
from sim.rules.encounters import Opening, has_had_enough
from sim.run import SentryView, SneakerView
from sim.solo.actions.fighting import can_silence, can_talk
from sim.solo.actions.fleeing import Flight, can_break_off, running
from sim.solo.actions.table_fights import foes_at_table
from sim.solo.chances import Chances, roughly
from sim.solo.game import Game
from sim.solo.naming import PASSAGE, guards_text
from sim.solo.narrator import SURPRISED
from sim.solo.turn import Choice, Turn


def contact_turn(game: Game, turn: Turn) -> Turn:
    viewpoint, describer = game.viewpoint, game.describer
    others = [it for it in viewpoint.sensed if not (it.sentry.in_contact or it.sentry.down)]
    alike = defaultdict(list)
    for foe in viewpoint.foes_in_sight:
        alike[f"{_distance(game, foe)} ({_foe_numbers(foe)})"].append(foe)
    foes = [f"Against you: {guards_text(*who)}, {facts}." for facts, who in alike.items()]
    sounds = dict.fromkeys(sound.sentence for sound in turn.sounds)
    return turn._replace(
        warnings=[*(foes or ["You cannot see who it is."]), *describer.sightings(others), *sounds],
        task=_situation(game),
        ways=turn.ways if can_break_off(game) else [],
    )


def table_turn(game: Game, turn: Turn) -> Turn:
    assert game.fight
    distance = f"at {game.describer.length(game.fight.feet)}" if game.fight.feet else "hand to hand"
    foes = groupby(foes_at_table(game), key=_table_numbers)
    return turn._replace(
        warnings=[f"Against you: {guards_text(*who)}, {numbers}." for numbers, who in foes],
        task=f"A fight, {distance}. {SURPRISED[game.fight.opening]} Settle it by your own game's"
        " rules, and say how it went.",
        ways=[],
        choices=[
            Choice("won", "the foes are down; add any hit points lost, as in: won 3"),
            Choice("escaped", "you break away, and are chased"),
            Choice("lost", "you are caught"),
            Choice("fight", "have Footpad roll it after all"),
        ],
    )


def contact_commands(game: Game) -> str:
    """Lists what can be done, as in "talk, fight or flee"."""
    is_open_to = {
        "silence": can_silence(game),
        "talk": can_talk(game),
        "flee": can_break_off(game),
        "fight": True,
    }
    return f"{', '.join(name for name, can in is_open_to.items() if can)} or surrender"


def contact_odds(game: Game) -> Iterator[str]:
    """Gives the answer to `odds`."""
    chances = Chances(game.viewpoint)
    yield f"Against only those whom you can see{chances.supposing}:"
    choices = contact_choices(game, chances)
    yield from (f"  {it.command}: {it.text}" for it in choices if it.text)


def fighting_text(member: SneakerView) -> str:
    return f"{member.hp} hp, AC {member.ac}, attack {member.attack:+}"


def flight_text(game: Game, chances: Chances, path: list[int]) -> str:
    """Says where a run would go, and how it is likely to end."""
    viewpoint = game.viewpoint
    heading = f"run {viewpoint.direction(path[min(2, len(path) - 1)])}"
    if not game.knowledge.squares.issuperset(path):
        return f"{heading}, into the unknown"
    place = game.describer.place(path[-1])
    if viewpoint.room_of(path[-1]) == viewpoint.room_of(viewpoint.here) is not None:
        text = f"{heading}, though only across {place}"
    else:
        text = f"{heading}, {'along' if place == PASSAGE else 'to'} {place}"
    chasers = [it for it in viewpoint.guards_in_sight if it.in_contact or it in game.party.pursuers]
    if not chasers:
        return text
    if all(it.sheet.fighting.harmless for it in chasers):
        return f"{text} (nobody here will give chase)"
    run_down, clear = chances.rehearsal(chasers).flight(running(game, path).orders)
    if run_down:
        return (
            f"{text} ({'they will' if run_down == 1 else roughly(run_down) + ' to'} run you down)"
        )
    return f"{text} (you keep ahead, and {roughly(clear)} to lose them at once)"


def _distance(game: Game, foe: SentryView) -> str:
    is_at_grips = foe in game.run.contact.at_grips
    return "hand to hand" if is_at_grips else game.describer.whereabouts(foe.square)


def _foe_numbers(foe: SentryView) -> str:
    return "no fighter" if foe.sheet.fighting.harmless else f"AC {foe.ac}, {foe.hp} hp"


def _table_numbers(foe: SentryView) -> str:
    numbers = foe.sheet.fighting
    blows = "" if numbers.harmless else f", attack {numbers.attack:+} for {numbers.damage.text}"
    return _foe_numbers(foe) + blows


def _situation(game: Game) -> str:
    contact, members = game.run.contact, game.party.members
    silent = "they have not called for help" if game.run.was_alarm_raised else "nobody has shouted"
    facts = ["the alarm is up" if contact.has_alarm else f"{silent} yet"]
    if not can_break_off(game):
        facts.append("you are cornered")
    elif not contact.rounds and contact.opening == Opening.SENTRIES:
        facts.append("you have the drop on them")
    is_beaten = has_had_enough(sum(it.hp for it in members), sum(it.full_hp for it in members))
    is_last = game.party.keenest.times_found + 1 >= game.scenario.rules.give_up_after
    is_at_stake = (is_beaten or (is_last and contact.is_finding)) and not game.party.is_homeward
    facts += ["if you run now, the job is off"] if is_at_stake else []
    return " ".join(f"{capital(fact)}." for fact in facts)


def contact_choices(game: Game, chances: Chances) -> Iterator[Choice]:
    foes, contact = game.viewpoint.foes_in_sight, game.run.contact
    rehearsal = chances.rehearsal(foes)
    if can_silence(game):
        odds = f"{roughly(rehearsal.silence())}; " if foes else ""
        yield Choice("silence", f"strike before they shout ({odds}if too slow, you run)")
    if can_talk(game):
        odds = f"{roughly(rehearsal.talk())}; " if foes else ""
        yield Choice("talk", f"bluff your way out ({odds}if it fails, they shout)")
    if can_break_off(game) and (path := Flight(game).best()):
        alarm = "" if contact.has_alarm else "let them shout, and "
        yield Choice("flee", alarm + flight_text(game, chances, path))
    odds = f" ({roughly(rehearsal.fight())} to win, unless more come)" if foes else ""
    yield Choice("fight", f"{'another round' if contact.rounds else 'stand and fight'}{odds}")
    yield from map(Choice, ("fight on", *(["table"] if foes else []), "surrender"))
