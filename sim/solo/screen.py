"""The turn that the player reads: what is sensed, the ways on, and the choices."""

from collections.abc import Iterator
from itertools import groupby

from sim.engine.codes import Status
from sim.phrases import capital, counted, percent, the, the_one_called, word_for
from sim.rules.conditions import Light
from sim.rules.tasks import Task
from sim.run import SneakerView
from sim.sentinels import NO_DOOR
from sim.solo import destinations
from sim.solo.actions import thieving
from sim.solo.actions.briefing import is_briefing
from sim.solo.actions.casting import useful_spells
from sim.solo.actions.fleeing import Flight, is_threatened
from sim.solo.chances import SLIGHT, Chances, roughly
from sim.solo.commands import next_step
from sim.solo.contact_turn import contact_choices, contact_turn, flight_text, table_turn
from sim.solo.descriptions import Sound
from sim.solo.game import Game
from sim.solo.known_floor import positions
from sim.solo.mission import goal_words, site_of, whither
from sim.solo.naming import guards_text, kind_of, members_text
from sim.solo.turn import Choice, ScreenLine, Turn, WayOn
from sim.solo.viewpoint import Exit
from sim.solo.way_signs import signs_along, way_text

SPARE_MINUTES = 5  # beyond the walk out, below which the party is warned


def turn_of(game: Game, with_choices: bool = True) -> Turn:
    viewpoint, describer, run, party = game.viewpoint, game.describer, game.run, game.party
    sounds, chances = describer.sounds(viewpoint.sensed), Chances(viewpoint)
    here = viewpoint.here
    turn = Turn(
        minute=run.minute,
        minutes_left=game.minutes_left,
        place=f"{capital(describer.place(here))}: {describer.conditions(here)}.",
        warnings=[],
        sounds=sounds,
        standing=_standing(game),
        task=_task(game),
        is_found=party.is_found,
        ways=[_way_on(game, way, sounds, chances) for way in viewpoint.ways],
        choices=[],
        members=[member.name for member in party.members],
        names=sorted({*destinations.known_rooms(game), *map(kind_of, viewpoint.guards_in_sight)}),
    )
    if game.fight:
        return table_turn(game, turn)
    if run.contact.is_open:
        turn, choices = contact_turn(game, turn), contact_choices(game, chances)
    else:
        turn = turn._replace(warnings=list(_warnings(game, sounds)))
        choices = _choices_when_found(game, chances) if party.is_found else _choices(game, chances)
    return turn._replace(choices=list(choices)) if with_choices else turn


def _warnings(game: Game, sounds: list[Sound]) -> Iterator[str]:
    viewpoint, describer = game.viewpoint, game.describer
    yield from describer.sightings(viewpoint.sensed)
    if describer.floor.is_lit_by_hand(viewpoint.here):
        yield "A carried light shows you up."
    yield from dict.fromkeys(sound.sentence for sound in sounds)
    if game.knowledge.listening and not viewpoint.is_anyone_about:
        yield "You hear nothing at all."
    yield from describer.hazards(viewpoint.hazards_from(viewpoint.here))
    things = {square: the(name) for square, name in thieving.working_bells(game).items()}
    things |= {square: the_one_called(name) for square, name in thieving.captives(game).items()}
    for square, name in things.items():
        if square in viewpoint.in_view:
            yield f"{capital(name)} is {describer.whereabouts(square)}."
    if game.run.minute and (out := destinations.to_way_out(game)):
        minutes = -(-(len(out) - 1) // game.party.stride)
        if game.minutes_left <= minutes + SPARE_MINUTES:
            yield f"Time is short. The way out is {counted(minutes, 'minute')} from here."


def _standing(game: Game) -> str:
    party, describer = game.party, game.describer
    each = list(map(_member_text, party.members))
    if each[1:] and len(set(each)) == 1:
        each = [f"all {each[0]}"]
    elif party.company[1:]:
        each = [f"{it.name} {text}" for it, text in zip(party.members, each, strict=True)]
    exposure = describer.exposure()
    if party.is_found:
        exposure = "being chased" if party.pursuers and not game.run.contact.is_open else ""
    text = capital("; ".join(each)) + (f". You are {exposure}." if exposure else ".")
    for where, same in groupby(party.waiting, key=lambda it: describer.place(it.square)):
        there = list(same)
        text += f" {capital(members_text(*there))} {'wait' if there[1:] else 'waits'} in {where}"
        is_beset = not set(there).isdisjoint(game.viewpoint.lookouts_beset)
        text += ", where someone is coming." if is_beset else "."
    return text


def _member_text(member: SneakerView) -> str:
    unfound = "not yet Found" if member.in_contact else "hidden"
    status = "FOUND" if member.status == Status.FOUND else unfound
    shows_hp = member.hp < member.full_hp or member.in_contact
    parts = [
        status,
        *member.guises,
        "" if member.in_contact else member.standing,
        f"{member.hp} of {member.full_hp} hp" if shows_hp else "",
    ]
    return ", ".join(filter(None, parts))


def _task(game: Game) -> str:
    party = game.party
    if party.is_found and not party.is_homeward:
        is_last = party.keenest.times_found + 1 >= game.scenario.rules.give_up_after
        return "Get clear and hide to go on." + (" Found again, the job is off." if is_last else "")
    progress = party.keenest.progress
    done = f"{progress} of {party.goal.minutes} minutes done" if progress else ""
    detail = "; ".join(filter(None, (done, whither(game.describer))))
    return f"Goal: {goal_words(game.describer, party.goal)}{f' ({detail})' if detail else ''}."


def _way_on(game: Game, way: Exit, sounds: list[Sound], chances: Chances) -> WayOn:
    position, known = game.viewpoint.ways.index(way), game.knowledge.squares
    signs = [
        *signs_along(game.describer, way),
        *(it.phrase.format("") for it in sounds if it.way == position),
    ]
    end = next(square for square in reversed(way.path) if square in known)
    risk = chances.of_way(way).warning
    return WayOn(
        way.number, way.heading, way_text(game.describer, way), signs, risk, *positions(game, [end])
    )


def way_lines(game: Game, way: Exit) -> Iterator[ScreenLine]:
    """Gives the answer to `look` with a way."""
    viewpoint, describer = game.viewpoint, game.describer
    shown = _way_on(game, way, describer.sounds(viewpoint.sensed), Chances(viewpoint))
    yield ScreenLine(f"{capital(way.heading)}: {shown.text}.")
    known = [square for square in way.path[1:] if square in game.knowledge.squares]
    stretches = [
        it for it, _ in groupby((describer.place(it), describer.conditions(it)) for it in known)
    ]
    facts = [f"{capital(place)} is {conditions}" for place, conditions in stretches]
    facts += [capital(it) for it in shown.signs if it not in dict(stretches).values()]
    facts += [f"Sneaking that way: {shown.risk}"] if shown.risk else []
    yield from (ScreenLine(f"  {fact}.", "list") for fact in facts)


def _choices_when_found(game: Game, chances: Chances) -> Iterator[Choice]:
    if is_threatened(game) and (path := Flight(game).best()):
        yield Choice("flee", flight_text(game, chances, path))
    is_chased = bool(game.party.pursuers)
    yield Choice("hide", "stop here, and risk being run down" if is_chased else "go to ground here")
    if destinations.to_way_out(game):
        cost = "" if game.party.is_homeward else ", giving up the job"
        yield Choice("leave", f"run for the way out{cost}")
    if game.viewpoint.guards_in_sight:
        yield Choice("fight", "turn and fight")


def _choices(game: Game, chances: Chances) -> Iterator[Choice]:
    """Lists the commands that could do some good here. The plainest have no text."""
    viewpoint, party = game.viewpoint, game.party
    if is_briefing(game):
        yield Choice("rumour", "before you go in, ask about the guards")
        yield Choice("sketch", "or else buy part of the map")
    if step := next_step(game):
        yield Choice("goal", _goal_text(game, step, chances))
    elif (onward := destinations.way_to_explore(game)) and (text := _explore_text(game, onward)):
        yield Choice("explore", _with_risk(game, text, chances, onward))
    retreat = destinations.to_safety(game)
    if retreat and chances.of_walk(retreat).found < 1 - SLIGHT:
        text = f"back off {_whither(game, retreat)}"
        yield Choice("sneak away", _with_risk(game, text, chances, Exit(retreat, NO_DOOR)))
    staying = chances.of_staying()
    corner = any(it.is_closing_in for it in viewpoint.sensed) and destinations.to_corner(game)
    if corner and chances.of_walk(corner).found <= staying.found + SLIGHT:
        aside = Exit(corner, NO_DOOR)
        yield Choice("sneak corner", _with_risk(game, "get out of the way", chances, aside))
    if risk := staying.warning:
        yield Choice("wait", f"keep still (next minute: {risk})")
    for bearer in thieving.key_bearers(game)[:1]:
        chance = None if bearer.down else chances.of_lifting(bearer)
        odds = "" if chance is None else f" ({roughly(chance)} at arm's length, or be Found)"
        yield Choice("lift", f"take the key from {guards_text(bearer)}{odds}")
    if path := destinations.to_companions(game):
        others = members_text(*party.waiting)
        if step != "rejoin":
            back = Exit(path, NO_DOOR)
            yield Choice("rejoin", _with_risk(game, f"go to {others}", chances, back))
        yield Choice("call", f"have {others} come to you")
    if viewpoint.bodies_in_sight:
        yield Choice("stash", f"hide {'a' if viewpoint.bodies_in_sight[1:] else 'the'} body")
    for square, bell in thieving.working_bells(game).items():
        if square in viewpoint.in_view and step != "disable":
            if path := destinations.to_arms_length(game, square):
                text = _with_risk(game, f"silence {the(bell)}", chances, Exit(path, NO_DOOR))
                yield Choice("disable", text)
    tries = [viewpoint.tries_at(way.door) for way in viewpoint.ways if viewpoint.bars(way.door)]
    is_lit = game.run.floor.light(viewpoint.here) != Light.DARK and thieving.can_douse(game)
    is_watching = bool(viewpoint.guards_in_sight)
    verbs = {
        "pick": any(to_pick for to_pick, _ in tries),
        "force": any(to_force for _, to_force in tries),
        "peek": any(
            not (viewpoint.is_explored(it) or viewpoint.bars(it.door)) for it in viewpoint.ways
        ),
        "scout": bool(party.members[1:]),
        **{f"scout {it.name}": True for it in viewpoint.lookouts_beset[:1]},
        "climb": any(map(viewpoint.is_climbed, viewpoint.ways)),
        **{f"cast {word_for(spell)}": True for spell in useful_spells(game)},
        "listen": True,
        "wait": not risk,
        "search": not is_watching,
        "douse": is_lit or party.has_light,
        "watch": is_watching,
        "throw": viewpoint.is_anyone_about,
        "distract": is_watching and any(member.deception for member in party.members),
        "backstab": is_watching,
        "odds": bool(chances.guards),
    }
    for choice in _risky_tries(game, chances):
        verbs[choice.command] = False
        yield choice
    yield from (Choice(verb) for verb, is_useful in verbs.items() if is_useful)


def _risky_tries(game: Game, chances: Chances) -> Iterator[Choice]:
    """Spells out the ways to open a door at hand, if a guard might notice."""
    viewpoint = game.viewpoint
    for way in [it for it in viewpoint.ways if viewpoint.bars(it.door) and len(it.path) == 2][:1]:
        to_pick, to_force = viewpoint.tries_at(way.door)
        if to_pick and (risk := chances.of_staying(actions=1).warning):
            yield Choice("pick", f"work at the lock (next minute: {risk})")
        if to_force and (risk := chances.of_forcing(way).warning):
            yield Choice("force", f"heave at it, noisily (next minute: {risk})")


def _explore_text(game: Game, onward: Exit) -> str:
    """Says where `explore` would go, unless it would do no more than one of the numbered ways."""
    viewpoint = game.viewpoint
    fresh = (way for way in viewpoint.ways if not viewpoint.is_explored(way))
    if listed := next((way for way in fresh if way.path[-1] in onward.path), None):
        is_quiet = not (viewpoint.is_anyone_about or viewpoint.bars(onward.door))
        return f"take way {listed.number}, and go on until something stirs" if is_quiet else ""
    rooms = (it for it in reversed(onward.path[:-1]) if viewpoint.room_of(it) is not None)
    kind = "a door that needs opening" if viewpoint.bars(onward.door) else "a way not yet taken"
    return f"go to {kind}, off {game.describer.place(next(rooms, onward.path[0]))}"


def _whither(game: Game, path: list[int]) -> str:
    viewpoint, place = game.viewpoint, game.describer.place(path[-1])
    heading = viewpoint.direction(path[min(2, len(path) - 1)])
    if (room := viewpoint.room_of(path[-1])) is None:
        return f"{heading}, along {place}"
    return f"{heading}, {'across' if room == viewpoint.room_of(path[0]) else 'to'} {place}"


def _with_risk(game: Game, text: str, chances: Chances, way: Exit) -> str:
    hazard = "passes a hazard" if game.viewpoint.passes_hazard(way.path) else ""
    risks = "; ".join(filter(None, (hazard, chances.of_way(way).warning)))
    return f"{text} ({risks})" if risks else text


def _goal_text(game: Game, step: str, chances: Chances) -> str:
    goal, mark = game.party.goal, game.mark
    if step == "steal":
        work = counted(goal.minutes - game.party.keenest.progress, "minute")
        risk = (
            chances.of_staying(actions=1).warning
            if game.party.keenest.current_goal.has_arrived
            else ""
        )
        return f"steal the prize ({work} of work{f'; next minute: {risk}' if risk else ''})"
    if goal.task == Task.EAVESDROP and step == "listen":
        return "eavesdrop from here"
    if step == "rejoin":
        text = f"fetch {members_text(*game.party.waiting)}, to leave together"
        return _with_risk(game, text, chances, destinations.destination(game, "party"))
    if mark and step == "wait":
        return f"lie in wait for {guards_text(mark)}"
    if step == "sneak goal":
        verb = "leave by" if goal.task == Task.GET_OUT else "make for"
        text = f"{verb} {game.describer.landmark(site_of(game.viewpoint))}"
        text = "creep within earshot" if goal.task == Task.EAVESDROP else text
        return _with_risk(game, text, chances, destinations.destination(game, "goal"))
    if goal.task == Task.TAKE_OUT and mark and (kills := chances.of_taking_out(mark)) is not None:
        return f"backstab {guards_text(mark)} from here ({percent(kills, 0)} to take them out)"
    text, path = goal_words(game.describer, goal), destinations.to_goal(game)
    return _with_risk(game, text, chances, Exit(path, NO_DOOR)) if path and not mark else text
