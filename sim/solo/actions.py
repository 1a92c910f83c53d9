"""The commands that take time. Each gives an intent for every minute that it would last."""

from collections.abc import Iterator

from sim.agents import Sentry
from sim.maps.distances import NO_DOOR
from sim.maps.floorplan import DoorKind
from sim.minute.conditions import attention
from sim.minute.doors import try_door
from sim.minute.fates import give_up
from sim.minute.figures import Order
from sim.minute.goals import has_arrived
from sim.minute.groups import Job
from sim.minute.scene import feet_between
from sim.minute.sight import has_clear_line, is_shut
from sim.minute.strikes import CANNOT_STRIKE, actions_to_strike
from sim.phrases import listed
from sim.rules.conditions import CARRIED_LIGHT_FEET, Light
from sim.rules.contest import Alertness
from sim.scenario.scenario import Task
from sim.solo import travel
from sim.solo.game import Game, Refusal
from sim.solo.naming import capital, guards_text, kind_of
from sim.solo.player import Intent
from sim.solo.senses import links_from
from sim.solo.ways import Way

Plan = Iterator[Intent]

PATIENCE = 10  # minutes of waiting, or tries at a door, on one command
SEARCH_MINUTES = 6
SEARCH_FEET = 20  # along a passage; a room is searched whole
THROW_FEET = 60


def sneak(game: Game, where: str, hurried: bool = False) -> Plan:
    trip = travel.trip_to(game, where)
    if len(trip.path) > 1:
        yield from travel.walk(game, trip.path, hurried)
    elif trip.door != NO_DOOR:
        yield from _tries(game, trip.door, trip.beyond, forces=False, hurried=hurried)
    elif game.model.goal.task in (Task.REACH, Task.GET_OUT) and _is_at_goal(game):
        yield Intent()
    else:
        raise Refusal("You are there already.")


def hurry(game: Game, where: str) -> Plan:
    return sneak(game, where, hurried=True)


def explore(game: Game, _: str) -> Plan:
    return sneak(game, "on")


def hide(game: Game, where: str) -> Plan:
    if where:
        yield from sneak(game, where)
    if not game.model.is_found:
        yield Intent(deed="You shrink into the shadows and keep still.")
    for _ in range(PATIENCE if game.model.is_found else 0):
        yield Intent(deed="You go to ground, and try to hide.")
        if any(contact.doing in ("coming", "chasing") for contact in game.senses.contacts()):
            return


def wait(game: Game, minutes: str) -> Plan:
    for _ in range(_minutes(minutes, PATIENCE)):
        yield Intent(deed="You wait.", waits=True)
        if any(it.doing in ("coming", "chasing") for it in game.senses.contacts()) and not minutes:
            return


def listen(game: Game, minutes: str) -> Plan:
    """An eavesdropper goes on for as long as there is something to hear."""
    for _ in range(_minutes(minutes, game.scenario.minutes)):
        heard = game.model.keenest.progress
        yield Intent(deed="You hold your breath and listen.", listens=True)
        if not minutes and game.model.keenest.progress <= heard:
            return


def _minutes(typed: str, usual: int) -> int:
    number = typed.removesuffix("s").removesuffix("minute").removesuffix("min").strip()
    if typed and not (number.isdecimal() and len(number) < 5 and int(number)):
        raise Refusal(f"'{typed}' is not a number of minutes.")
    return int(number) if typed else usual


def guard_called(game: Game, typed: str) -> Sentry:
    """The nearest of that name in sight. With no name, the mission's mark comes first."""
    in_sight = game.senses.in_sight()
    if not in_sight:
        raise Refusal("You can see nobody from here.")
    kinds = [kind_of(game.scenario, sentry.number) for sentry in in_sight]
    if typed and (name := travel.matching(typed, kinds)) is None:
        raise Refusal(
            f"You can see only {guards_text(game.scenario, [it.number for it in in_sight])}."
        )
    named = [it for it, kind in zip(in_sight, kinds, strict=True) if not typed or kind == name]
    return next((it for it in named if it.number == game.model.goal.sentry), named[0])


def _while_hidden(game: Game) -> None:
    if game.model.is_found:
        raise Refusal("Not while you are Found. Flee, hide or fight.")


def watch(game: Game, who: str) -> Plan:
    _while_hidden(game)
    guard = guard_called(game, who)
    game.knowledge.studied.add(guard.name)
    deed = f"You watch {guards_text(game.scenario, [guard.number])}. {_habits(game, guard)}"
    yield Intent(Order.WATCH, deed, target=guard.number)


def _habits(game: Game, guard: Sentry) -> str:
    if guard.round_length > 1:
        habit = f"walk a round of about {-(-guard.round_length // guard.stride)} minutes"
    else:
        habit = "would not leave that post for anything" if guard.holds_post else "keep to a post"
    parts = [habit, f"have Vigilance {guard.vigilance}%"] + ["see in the dark"] * guard.darkvision
    return f"They {listed(parts)}."


def follow(game: Game, who: str) -> Plan:
    """Keeps after a guard for as long as they stay in sight, or were only just lost from it."""
    guard = guard_called(game, who)
    for _ in range(PATIENCE):
        path = travel.to_guard(game, guard.square)
        deed = f"You shadow {guards_text(game.scenario, [guard.number])}."
        step = next(travel.walk(game, path or []), Intent())
        yield step._replace(deed=deed)
        if all(contact.sentry != guard.number for contact in game.senses.contacts()):
            return


def backstab(game: Game, who: str) -> Plan:
    _while_hidden(game)
    guard = guard_called(game, who)
    if actions_to_strike(game.model.scene, game.chart.here, guard.square) == CANNOT_STRIKE:
        raise Refusal("You have no clear line from here.")
    yield Intent(Order.STRIKE, target=guard.number)


def distract(game: Game, typed: str) -> Plan:
    _while_hidden(game)
    who, _, where = f" {typed} ".partition(" to ")
    guard, scene = guard_called(game, who.strip()), game.model.scene
    if where.strip():
        rooms = travel.known_rooms(game)
        if (name := travel.matching(where.strip(), list(rooms))) is None:
            raise Refusal(f"You know of no room called '{where.strip()}'.")
        lure = game.scenario.plan.areas[rooms[name]].middle
    else:
        from_guard, from_us = scene.distances(guard.square), scene.distances(game.chart.here)
        near = (square for square, feet in enumerate(from_guard) if feet <= THROW_FEET)
        lure = max(near, key=from_us.__getitem__)
    yield Intent(Order.DIVERT, target=guard.number, lure=lure)


def _is_at_goal(game: Game) -> bool:
    return has_arrived(game.model.scene, game.model.goal, game.chart.here)


def steal(game: Game, _: str) -> Plan:
    _while_hidden(game)
    if game.model.goal.task != Task.STEAL:
        raise Refusal("There is nothing that you need to steal just now.")
    if (path := travel.to_goal(game)) is None:
        raise Refusal(f"You have yet to get into {game.words.place(game.model.goal.square)}.")
    yield from travel.walk(game, path)
    while game.model.goal.task == Task.STEAL and _is_at_goal(game):
        yield Intent(Order.WORK)


def _door_called(game: Game, typed: str, wanted: str) -> Way:
    """With none named, the nearest that the command could be meant for."""
    scene, chart = game.model.scene, game.chart
    fits = {
        "shut": lambda door: is_shut(scene, door) or chart.bars(door),
        "locked": lambda door: scene.doors[door] == DoorKind.LOCKED,
        "locked or stuck": chart.bars,
    }[wanted]
    named = None if typed in ("", "door", "lock") else travel.way_called(game, typed)
    if named is None and typed not in ("", "door", "lock"):
        raise Refusal("Give the number or the direction of a door.")
    ways = [way for way in ([named] if named else chart.ways()) if way.door != NO_DOOR]
    if not (ways := [way for way in ways if fits(way.door)]):
        raise Refusal(f"You see no {wanted} door {'that way' if named else 'here'}.")
    return min(ways, key=lambda way: (chart.is_explored(way), len(way.path)))


def _tries(game: Game, door: int, beyond: int, forces: bool, hurried: bool = False) -> Plan:
    for _ in range(PATIENCE):
        if game.chart.bars(door):
            yield Intent(Order.WALK, path=[beyond], forces=forces, hurried=hurried)


def _break_in(game: Game, way: Way, forces: bool) -> Plan:
    yield from travel.walk(game, way.path[:-1])
    yield from _tries(game, way.door, way.path[-1], forces)


def pick(game: Game, which: str) -> Plan:
    way = _door_called(game, which, "locked")
    if not game.model.best(Job.LOCKS).pick_locks:
        raise Refusal("You have no skill with locks. Try force.")
    return _break_in(game, way, forces=False)


def force(game: Game, which: str) -> Plan:
    return _break_in(game, _door_called(game, which, "locked or stuck"), forces=True)


def open_door(game: Game, which: str) -> Plan:
    """A look through a door, without going in."""
    way = _door_called(game, which, "shut")
    if game.chart.bars(way.door):
        yield from _break_in(game, way, forces=False)
        return
    peek = Intent(
        Order.WALK, "You ease the door open a crack, and look through.", peek=way.path[-1]
    )
    if len(way.path) == 2:
        yield peek._replace(chore=lambda: None)
    for step in travel.walk(game, way.path[:-1]):
        arrives = step.path[-1] == way.path[-2] and game.model.minute  # minute 1 may be cut short
        yield peek._replace(path=step.path) if arrives else step


def _squares_about(game: Game, feet: int) -> list[int]:
    """The room that the party is in, or the nearby stretch of its passage."""
    chart, room = game.chart, game.chart.room_of(game.chart.here)
    most = feet // game.scenario.plan.square_feet

    def is_near(square: int) -> bool:
        is_close = feet_between(game.model.scene, chart.here, square) <= feet
        return chart.room_of(square) == room and (room is not None or is_close)

    paths = chart.spread(chart.here, is_near, wary=False)
    return [path[-1] for path in paths if room is not None or len(path) <= most + 1]


def search(game: Game, minutes: str) -> Plan:
    """It is one action, and reads the same, whether there is no door here or several."""
    _while_hidden(game)
    model, tries = game.model, _minutes(minutes, SEARCH_MINUTES)
    squares = _squares_about(game, SEARCH_FEET)
    links = [link for square in squares for link in links_from(model.scene, square)]
    doors = sorted({link.door for link in links if game.chart.is_secret(link.door)})

    def feel_the_walls() -> None:
        for door in doors:
            try_door(model.scene, model.lead, door)

    for _ in range(tries):
        yield Intent(deed="You search the walls for hidden ways.", chore=feel_the_walls)
    game.tell("news", "You find nothing.")
    game.commit(is_new_action=False)


def douse(game: Game, _: str) -> Plan:
    """The party's own light first. Guards who see a room go dark come to look."""
    _while_hidden(game)
    model, here = game.model, game.chart.here
    if bearers := [member for member in model.members if member.carries_light]:

        def shutter() -> None:
            for member in bearers:
                member.carries_light = False

        yield Intent(deed="You put out your light.", chore=shutter)
        return
    if game.scenario.plan.squares[here].light == Light.MOONLIT:
        raise Refusal("The moon is out of reach.")
    squares = _squares_about(game, CARRIED_LIGHT_FEET)
    if all(model.scene.squares[square].light == Light.DARK for square in squares):
        raise Refusal("There is no light here to put out.")

    def put_out() -> None:
        game.knowledge.doused.update(squares)
        model.darken(game.knowledge.doused)
        for sentry in model.sentries:
            is_awake = not sentry.down and attention(model.scene, sentry) != Alertness.ASLEEP
            if is_awake and (sentry.square in squares or _overlooks(game, sentry)):
                sentry.noticed = here

    place = game.words.place(here).replace("a passage", "the passage")
    yield Intent(deed=f"You put out the lights. {capital(place)} goes dark.", chore=put_out)


def _overlooks(game: Game, sentry: Sentry) -> bool:
    scene, here = game.model.scene, game.chart.here
    is_near = feet_between(scene, here, sentry.square) <= scene.rules.notice_range
    return is_near and has_clear_line(scene, here, sentry.square)


def flee(game: Game, where: str) -> Plan:
    if where:
        return hurry(game, where)
    if not game.model.is_found and not game.senses.contacts():
        raise Refusal("There is nothing to run from. To give up the job and go, type leave.")
    return travel.flight(game)


def leave(game: Game, _: str) -> Plan:
    """The job is given up only at the threshold, so that the player may think again on the way."""
    if (path := travel.to_way_out(game, wary=not game.model.is_found)) is None:
        raise Refusal("You have yet to find an open way to the exit.")
    model = game.model

    def give_up_the_job() -> None:
        for member in model.members:
            give_up(model.scene, member)

    steps = travel.walk(game, path, model.is_found) if path[1:] else iter([Intent(Order.WALK)])
    for step in steps:
        if not step.path or step.path[-1] == path[-1]:
            give_up_the_job()
        yield step._replace(leaving=True, deed="" if step.path else "You slip away.")
