"""The commands for doors, walls and lights."""

from sim.agents import Sentry
from sim.engine.codes import Means, Order
from sim.engine.doors import try_door
from sim.engine.groups import Role
from sim.engine.modes import attention, is_on_map
from sim.engine.scene import feet_between, line_between
from sim.rules.conditions import CARRIED_LIGHT_FEET, Light, Terrain
from sim.rules.contest import Alertness
from sim.rules.door_kinds import DoorKind
from sim.solo import travel
from sim.solo.game import Game, Refusal
from sim.solo.navigation import Exit
from sim.solo.perception import links_from
from sim.solo.plans import PATIENCE, Plan, minutes_in, require_hidden
from sim.solo.player import Intent

SEARCH_MINUTES = 6
SEARCH_FEET = 20  # along a passage; a room is searched whole


def _door_called(game: Game, typed: str, wanted: str) -> Exit:
    """With none named, the nearest that the command could be meant for."""
    scene, chart = game.model.scene, game.chart
    named = None if typed in ("", "door", "lock") else travel.way_called(game, typed)
    if named is None and typed not in ("", "door", "lock"):
        raise Refusal("Give the number or the direction of a door.")
    ways = [named] if named else chart.ways()
    ways.sort(key=lambda way: (chart.is_explored(way), way.steps))
    fitting = {
        "shut": filter(None, map(chart.up_to_door, ways)),
        "locked or stuck": (way for way in ways if chart.bars(way.door)),
        "locked": (
            it for it in ways if chart.bars(it.door) and scene.doors[it.door] == DoorKind.LOCKED
        ),
    }[wanted]
    if (way := next(fitting, None)) is None:
        raise Refusal(f"You see no {wanted} door {'that way' if named else 'here'}.")
    return way


def tries_at(game: Game, door: int, beyond: int, forces: bool, hurried: bool = False) -> Plan:
    can_pick = game.model.best(Role.LOCKS).pick_locks > 0
    means = Means.PICK if can_pick and not forces else Means.FORCE
    for _ in range(PATIENCE):
        if game.chart.bars(door):
            yield Intent(Order.WALK, path=[beyond], means=means, hurried=hurried)


def whereabouts(game: Game, door: Exit) -> str:
    """As in "40 ft east", and empty for a door within reach."""
    feet = door.steps * game.scenario.plan.square_feet
    return f"{feet} ft {door.heading}" if len(door.path) > 2 else ""


def _walk_up_to(game: Game, door: Exit) -> Plan:
    for number, step in enumerate(travel.walk(game, door.path[:-1])):
        if not number:
            game.tell("scene", f"The door is {whereabouts(game, door)}, so you go to it first.")
        yield step


def _break_in(game: Game, way: Exit, forces: bool) -> Plan:
    yield from _walk_up_to(game, way)
    yield from tries_at(game, way.door, way.path[-1], forces)


def pick(game: Game, which: str) -> Plan:
    way = _door_called(game, which, "locked")
    if not game.model.best(Role.LOCKS).pick_locks:
        raise Refusal("You have no skill with locks. Try force.")
    return _break_in(game, way, forces=False)


def force(game: Game, which: str) -> Plan:
    return _break_in(game, _door_called(game, which, "locked or stuck"), forces=True)


def door_to_open(game: Game, which: str = "") -> Exit:
    return _door_called(game, which, "shut")


def open_door(game: Game, which: str) -> Plan:
    """A look through a door, without going in."""
    way = door_to_open(game, which)
    if game.chart.bars(way.door):
        yield from _break_in(game, way, forces=False)
        return
    peek = Intent(
        Order.WALK, "You ease the door open a crack, and look through.", peek=way.path[-1]
    )
    if len(way.path) == 2:
        yield peek._replace(chore=lambda: None)
    for step in _walk_up_to(game, way):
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
    require_hidden(game)
    model, tries = game.model, minutes_in(minutes, SEARCH_MINUTES)
    squares = _squares_about(game, SEARCH_FEET)
    links = [link for square in squares for link in links_from(model.scene, square)]
    doors = sorted({link.door for link in links if game.chart.is_secret(link.door)})

    def feel_the_walls() -> None:
        for door in doors:
            try_door(model.scene, model.lead, door)

    for _ in range(tries):
        yield Intent(deed="You search the walls.", chore=feel_the_walls)
    game.tell("news", "You find nothing.")
    game.commit(is_new_action=False)


def douse(game: Game, _: str) -> Plan:
    """The party's own light first. Guards who see a room go dark come to look."""
    require_hidden(game)
    model, here = game.model, game.chart.here
    if bearers := model.light_bearers:

        def shutter() -> None:
            for member in bearers:
                member.carries_light = False

        yield Intent(deed="You put out your light.", chore=shutter)
        return
    if reason := why_not_douse(game):
        raise Refusal(reason)
    squares = _squares_about(game, CARRIED_LIGHT_FEET)

    def put_out() -> None:
        game.knowledge.doused.update(squares)
        model.darken(game.knowledge.doused)
        for sentry in model.sentries:
            is_awake = is_on_map(sentry) and attention(model.scene, sentry) != Alertness.ASLEEP
            if is_awake and (sentry.square in squares or _overlooks(game, sentry)):
                sentry.noticed = here

    yield Intent(deed="You put out the lights, and darkness closes in.", chore=put_out)


def why_not_douse(game: Game) -> str:
    at, squares = game.scenario.plan.squares[game.chart.here], game.model.scene.squares
    if at.light == Light.MOONLIT:
        return "The moon is out of reach."
    if all(squares[it].light == Light.DARK for it in _squares_about(game, CARRIED_LIGHT_FEET)):
        return "There is no light here to put out."
    return "Not in front of this crowd." if Terrain.CROWDED in at.terrain else ""


def _overlooks(game: Game, sentry: Sentry) -> bool:
    scene, here = game.model.scene, game.chart.here
    is_near = feet_between(scene, here, sentry.square) <= scene.rules.notice_range
    return is_near and line_between(scene, here, sentry.square).is_clear
