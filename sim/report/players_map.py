"""The dungeon as the players may be shown it: walls, doors and stairs, and no secrets."""

from collections import Counter
from dataclasses import replace

import networkx as nx

from sim.drawing.markers import markers_of
from sim.drawing.view import MapView
from sim.maps.floorplan import FloorPlan
from sim.rules.door_kinds import DoorKind
from sim.scenario.scenario import Scenario

LOOKS_CLOSED = (DoorKind.LOCKED, DoorKind.STUCK)


def players_views(scenario: Scenario) -> list[MapView]:
    """One for each level. What lies behind secret doors is rock, and a locked door is a door."""
    plan = scenario.plan
    secret = [link for door in plan.doors if door.kind == DoorKind.SECRET for link in door.links]
    ways = nx.Graph(plan.links)
    ways.add_nodes_from(range(len(plan.squares)))
    starts = [marker for marker in markers_of(scenario) if marker.kind == "start"]

    def reached() -> set[int]:
        return {it for start in starts for it in nx.node_connected_component(ways, start.square)}

    hidden = reached()
    ways.remove_edges_from(secret)
    hidden -= reached()
    kept = {start.square for start in starts} | {stairs.square for stairs in plan.stairs}
    hidden |= _dead_ends(plan, ways, [square for link in secret for square in link], kept)
    shown = replace(
        plan,
        links=[link for link in ways.edges if hidden.isdisjoint(link)],
        doors=[
            door._replace(kind=DoorKind.CLOSED) if door.kind in LOOKS_CLOSED else door
            for door in plan.doors
            if door.kind != DoorKind.SECRET and all(map(hidden.isdisjoint, door.links))
        ],
        areas=[area._replace(overlooks=()) for area in plan.areas],
        lamps=(),
    )
    known = [square for square in range(len(plan.squares)) if square not in hidden]
    return [MapView(shown, starts, level=level, known=known) for level in range(len(plan.levels))]


def _dead_ends(plan: FloorPlan, ways: nx.Graph, ends: list[int], kept: set[int]) -> set[int]:
    """A corridor that leads only to a secret door would point straight at it."""
    gone: set[int] = set()
    lost: Counter[int] = Counter()  # neighbours
    while ends:
        square = ends.pop()
        stays = square in kept or plan.area_at(square).is_room
        if not stays and square not in gone and len(ways[square]) - lost[square] <= 1:
            gone.add(square)
            lost.update(list(ways[square]))
            ends += ways[square]
    return gone
