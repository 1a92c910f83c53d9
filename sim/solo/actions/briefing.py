"""What can be learnt before going in: rumours or a sketch, but not both. All of it is true."""

from collections.abc import Iterator
from itertools import groupby

import networkx as nx

from sim.engine.codes import Mode
from sim.phrases import capital, listed, the, the_one_called
from sim.rules.senses import Alertness
from sim.sentinels import NOBODY, NOWHERE
from sim.solo.game import Game, Refusal
from sim.solo.mission import site_of
from sim.solo.naming import PASSAGE, guards_text, kind_of

GUARDS_RUMOURED = 3
SHARE_SKETCHED = 0.75  # of the way to the goal


def is_briefing(game: Game) -> bool:
    return game.run.minute == 0 and not game.knowledge.is_briefed


def _use_briefing(game: Game) -> None:
    if not is_briefing(game):
        raise Refusal("There is time for one rumour or sketch, and only before you go in.")
    game.knowledge.is_briefed = True


def _site(game: Game) -> int:
    site = site_of(game.viewpoint)
    return game.viewpoint.here if site == NOWHERE else site


def rumour(game: Game, _: str) -> None:
    _use_briefing(game)
    rumours = [*_of_guards(game), *_of_fittings(game)] or ["The place is said to stand empty."]
    game.tell("scene", f"You ask around before you go. {' '.join(rumours)}")


def _place(game: Game, square: int) -> str:
    if game.viewpoint.room_of(square) == game.viewpoint.room_of(game.viewpoint.here) is not None:
        return game.describer.place(square)
    return f"{game.describer.place(square)} (to the {game.viewpoint.direction(square)})"


def _of_guards(game: Game) -> Iterator[str]:
    """Gives rumours of the guards who are nearest the goal."""
    walk = game.run.floor.walks_from(_site(game))
    present = [it for it in game.run.sentries if it.mode == Mode.ON_DUTY]
    present.sort(key=lambda sentry: min(walk[stop] for stop in sentry.sheet.stops))
    first_of_each = {sentry.sheet.group: sentry for sentry in reversed(present)}
    for sentry in sorted(first_of_each.values(), key=present.index)[:GUARDS_RUMOURED]:
        who, stops = the_one_called(kind_of(sentry)), sentry.sheet.stops
        rooms = [it for it in dict.fromkeys(map(game.describer.place, stops)) if it != PASSAGE]
        if len(set(stops)) > 1:
            beat = listed([_place(game, stops[0]), *rooms[1:]]) if rooms else "the passages"
            yield f"Look out for {who}, on a round of {beat}."
        elif sentry.alertness == Alertness.ASLEEP:
            sleeper = who.replace("sleeping ", "")
            yield f"You should find {sleeper} asleep in {_place(game, stops[0])}."
        else:
            yield f"Expect {who} in {_place(game, stops[0])}."


def _of_fittings(game: Game) -> Iterator[str]:
    for key in game.scenario.keys[:1]:
        if key.holder == NOBODY:
            yield f"A key is kept in {_place(game, key.square)}."
        else:
            yield f"{capital(guards_text(game.run.sentries[key.holder]))} carries a key."
    doors = (
        it for number, it in enumerate(game.scenario.plan.doors) if game.viewpoint.is_secret(number)
    )
    ends = (square for door in doors for square in door.links[0])
    for square in [it for it in ends if game.viewpoint.room_of(it) is not None][:1]:
        yield f"There is talk of a secret door in {_place(game, square)}."


def sketch(game: Game, _: str) -> None:
    """Reveals most of the shortest way to the goal, which is seldom the safest."""
    viewpoint, plan = game.viewpoint, game.scenario.plan
    ways = nx.Graph(
        (square, link.target)
        for square in range(len(plan.squares))
        for link in viewpoint.floor.steps_from(square)
        if not viewpoint.is_secret(link.door)
    )
    try:
        path = nx.shortest_path(ways, viewpoint.here, _site(game))
    except nx.NetworkXException:
        raise Refusal("Nobody knows the way well enough to draw it. Try rumour.") from None
    _use_briefing(game)
    path = path[: round(SHARE_SKETCHED * len(path)) + 1]
    rooms = [room for room, _ in groupby(map(viewpoint.room_of, path)) if room is not None]
    game.knowledge.squares.update(path, *(plan.members[room] for room in rooms))
    names = [
        the(plan.areas[room].name) for room in rooms if room != viewpoint.room_of(viewpoint.here)
    ]
    by = f", by {listed(names)}" if names else ""
    game.tell("scene", f"You buy a sketch of part of the shortest way{by}. It shows no guards.")
