"""Takes away the wall between two places under the sky, or makes a fence of it."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from itertools import product

from sim.maps.floorplan import FloorPlan, Link

AreaPair = frozenset[int]


def areas_of(plan: FloorPlan, link: Link) -> AreaPair:
    return frozenset(plan.squares[square].area for square in link)


def shared_edges(plan: FloorPlan, areas: Collection[int]) -> dict[AreaPair, list[Link]]:
    """Lists the pairs of squares that lie side by side, for each two of these areas that touch."""
    edges = defaultdict(list)
    for here in (square for area in areas for square in plan.members[area]):
        level, x, y = plan.squares[here].position
        for there in map(plan.square_at.get, ((level, x + 1, y), (level, x, y + 1))):
            if there is not None and plan.squares[there].area in areas:
                if len(pair := areas_of(plan, (here, there))) == 2:
                    edges[pair].append((here, there))
    return edges


def with_fences(plan: FloorPlan, fences: Iterable[int]) -> FloorPlan:
    """Runs each of these doors along the whole edge of its two rooms, but for any gate in it."""
    doors, links = list(plan.doors), []
    taken = {frozenset(link) for door in doors for link in door.links}
    for number in fences:
        pair = areas_of(plan, doors[number].links[0])
        if all(plan.areas[area].is_room for area in pair):
            rest = [it for it in shared_edges(plan, pair)[pair] if frozenset(it) not in taken]
            doors[number] = doors[number]._replace(links=(*doors[number].links, *rest))
            taken.update(map(frozenset, rest))
            links += rest
    return _with_links(replace(plan, doors=doors), links)


def with_edges_opened(plan: FloorPlan, edges: Collection[Link], shut: Iterable[Link]) -> FloorPlan:
    """Links the squares across these edges, and diagonally where nothing `shut` is in the way."""
    if not edges:
        return plan
    free = {*_links_at(plan, edges), *map(frozenset, edges)}.difference(map(frozenset, shut))
    diagonals = [it for edge in edges for it in _diagonals_across(plan, edge, free)]
    return _with_links(plan, [*edges, *diagonals])


def _diagonals_across(plan: FloorPlan, edge: Link, free: set[frozenset[int]]) -> Iterator[Link]:
    """Yields the two diagonal steps at each end of an edge, if all round that corner is free."""
    one, other = (plan.squares[square] for square in edge)
    east, south = other.y - one.y, other.x - one.x  # along the edge
    for side in (-1, 1):
        beside = [(it.level, it.x + side * east, it.y + side * south) for it in (one, other)]
        if all(position in plan.square_at for position in beside):
            near, far = (plan.square_at[position] for position in beside)
            sides = product((edge[0], far), (edge[1], near))
            if free.issuperset(map(frozenset, sides)):
                yield from ((edge[0], far), (edge[1], near))


def _with_links(plan: FloorPlan, links: list[Link]) -> FloorPlan:
    if not links:
        return plan
    added = set(map(frozenset, links)).difference(_links_at(plan, links))
    return replace(plan, links=plan.links + sorted((min(it), max(it)) for it in added))


def _links_at(plan: FloorPlan, edges: Collection[Link]) -> Iterator[frozenset[int]]:
    """Yields the plan's links that have an end on one of these edges."""
    ends = {square for edge in edges for square in edge}
    return (frozenset(link) for link in plan.links if not ends.isdisjoint(link))
