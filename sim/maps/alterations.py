"""Alters a floor plan's squares and links, and keeps the rest of it consistent."""

from collections.abc import Collection, Iterable
from dataclasses import replace

import networkx as nx

from sim.maps.boxes import Box, steps_between
from sim.maps.floorplan import Area, FloorPlan, Link
from sim.rules.door_kinds import DoorKind


def without_squares(plan: FloorPlan, gone: Collection[int]) -> FloorPlan:
    """The plan without these squares, whatever stood on them, and any area left empty."""
    if not gone:
        return plan
    kept = [number for number in range(len(plan.squares)) if number not in gone]
    at = {old: new for new, old in enumerate(kept)}
    members = plan.members
    kept_areas = [area for area, own in enumerate(members) if any(it in at for it in own)]
    area_at = {old: new for new, old in enumerate(kept_areas)}

    def renumbered(links: Iterable[Link]) -> list[Link]:
        return [(at[one], at[other]) for one, other in links if one in at and other in at]

    def what_is_left(area: Area, own: list[int]) -> Area:
        left, middle = [it for it in own if it in at], plan.squares[area.middle].cell
        if len(left) < len(own):
            corner = Box.around(plan.squares[it].cell for it in own).corners()[0]
            nearest = min(left, key=lambda it: steps_between(plan.squares[it].cell, middle))
            area = area._replace(corner=area.corner or corner, middle=nearest)
        return area._replace(
            middle=at[area.middle],
            walk=tuple(at[it] for it in area.walk if it in at),
            overlooks=tuple(area_at[it] for it in area.overlooks if it in area_at),
        )

    doors = (door._replace(links=tuple(renumbered(door.links))) for door in plan.doors)
    tokens = (
        token._replace(stops=tuple(at[it] for it in token.stops if it in at))
        for token in plan.tokens
    )
    return replace(
        plan,
        squares=[plan.squares[old]._replace(area=area_at[plan.squares[old].area]) for old in kept],
        areas=[what_is_left(plan.areas[old], members[old]) for old in kept_areas],
        links=renumbered(plan.links),
        doors=[door for door in doors if door.links],
        lamps=tuple(it._replace(square=at[it.square]) for it in plan.lamps if it.square in at),
        tokens=tuple(token for token in tokens if token.stops),
        landmarks={name: at[square] for name, square in plan.landmarks.items() if square in at},
        entrance=None if plan.entrance is None else at.get(plan.entrance),
        final_room=None if plan.final_room is None else area_at.get(plan.final_room),
        stairs=[it._replace(square=at[it.square]) for it in plan.stairs if it.square in at],
    )


def with_rock_opened(
    plan: FloorPlan, reached: Collection[int], kept: Collection[int] = ()
) -> FloorPlan:
    """Makes floor of these areas, and of the rock indoors that they lead to, but for the `kept`."""
    rock = {number for number, area in enumerate(plan.areas) if area.rock}.difference(kept)
    if not (opened := rock.intersection(reached)):
        return plan
    indoors = {area for area in rock if not plan.areas[area].outdoors}
    graph = nx.empty_graph(indoors)
    steps = ((plan.squares[one].area, plan.squares[other].area) for one, other in plan.links)
    graph.add_edges_from(step for step in steps if indoors.issuperset(step))
    opened = opened.union(*(nx.node_connected_component(graph, it) for it in opened & indoors))
    areas = [it._replace(rock=False) if n in opened else it for n, it in enumerate(plan.areas)]
    return replace(plan, areas=areas)


def without_links(plan: FloorPlan, gone: Iterable[Link]) -> FloorPlan:
    both_ways = {ends for link in gone for ends in (link, link[::-1])}
    if not both_ways:
        return plan
    return replace(plan, links=[link for link in plan.links if link not in both_ways])


def without_ways_round(plan: FloorPlan, barred: Iterable[Link]) -> FloorPlan:
    """Drops the diagonal steps that would slip past a new wall or door across these links."""
    diagonals = []
    for link in barred:
        for one, other in (link, link[::-1]):
            here, (level, x, y) = plan.squares[one], plan.squares[other].position
            east, south = x - here.x, y - here.y
            if level == here.level and abs(east) + abs(south) == 1:
                beside = (level, x + south, y + east), (level, x - south, y - east)
                diagonals += [(one, plan.square_at[it]) for it in beside if it in plan.square_at]
    through_doors = {frozenset(link) for door in plan.doors for link in door.links}
    return without_links(plan, (it for it in diagonals if frozenset(it) not in through_doors))


def with_walls_drawn(plan: FloorPlan, barred: Iterable[Link]) -> FloorPlan:
    """Adds lines across these links to a battle map's own walls, which have gaps for doors."""
    levels = list(plan.levels)
    for one, other in ((plan.squares[a], plan.squares[b]) for a, b in barred):
        level, east, south = levels[one.level], abs(one.x - other.x), abs(one.y - other.y)
        if level.walls and one.level == other.level and east + south == 1:
            x, y = max(one.cell, other.cell)
            levels[one.level] = level._replace(
                walls=(*level.walls, ((x, y), (x + south, y + east)))
            )
    return plan if tuple(levels) == plan.levels else replace(plan, levels=tuple(levels))


def with_doors_linked(plan: FloorPlan) -> FloorPlan:
    """The plan with a link through every door, and through no window."""
    windows = [link for door in plan.doors if door.kind == DoorKind.WINDOW for link in door.links]
    plan = without_links(plan, windows)
    linked = set(plan.links)
    missing = [
        link
        for door in plan.doors
        for link in door.links
        if door.kind != DoorKind.WINDOW and link not in linked and link[::-1] not in linked
    ]
    return replace(plan, links=plan.links + missing)
