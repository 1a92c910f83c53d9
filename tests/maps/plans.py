"""Random typed dungeons, and what every floor plan promises."""

import random
from itertools import pairwise, product

from sim.rules.door_kinds import DoorKind

SIDES = ("north", "east", "south", "west")


def random_notes(seed, loops=None, levels=False, sides=False):
    """The keys of a connected dungeon, with no regard for whether it fits on the flat."""
    dice = random.Random(seed)
    names = dice.sample(["yard", "hall", "vault", "cell 2", "cell 10", "den", "well", "crypt"], 8)
    names = names[: dice.randint(2, 7)]
    rooms = {
        name: {
            "size": f"{dice.randint(1, 6)}0x{dice.randint(1, 6)}0",
            "light": dice.choice(["dark", "dim", "normal"]),
        }
        for name in names
    }
    pairs = [(dice.choice(names[:at]), names[at]) for at in range(1, len(names))]
    pairs += [dice.sample(names, 2) for _ in range(dice.randint(0, 3) if loops is None else loops)]
    corridors = [
        {
            "from": one,
            "to": other,
            "length": dice.choice([0, 0, 10, 20, 30, 40, 60, 120]),
            "door": dice.choice(["open", "open", "closed", "locked"]),
        }
        for one, other in pairs
    ]
    for corridor in corridors:
        if not corridor["length"]:
            del corridor["length"]
        if sides and dice.random() < 0.4:
            corridor["side"] = dice.choice(SIDES)
    notes = {"rooms": rooms, "corridors": corridors}
    if levels:
        notes["levels"] = {"ground": {}, "upper": {}}
        for room in rooms.values():
            room["level"] = dice.choice(list(notes["levels"]))
    return notes


def check_plan(plan):
    at = {square.position: number for number, square in enumerate(plan.squares)}
    assert len(at) == len(plan.squares)
    links = {frozenset(link) for link in plan.links}
    assert len(links) == len(plan.links)
    doorless = links - {frozenset(link) for door in plan.doors for link in door.links}
    for one, other in plan.links:
        (level, x, y), (_, far_x, far_y) = (plan.squares[it].position for it in (one, other))
        if plan.touch(one, other) and x != far_x and y != far_y:
            corners = at.get((level, x, far_y)), at.get((level, far_x, y))
            sides = {frozenset(side) for side in product((one, other), corners)}
            assert sides <= doorless, "a diagonal step cuts a corner"
    for door in plan.doors:
        assert all((frozenset(it) in links) == (door.kind != DoorKind.WINDOW) for it in door.links)
    for number, area in enumerate(plan.areas):
        assert plan.squares[area.middle].area == number
        assert all(frozenset(step) in links for step in pairwise(area.walk))


def check_typed_lengths(loaded):
    """Each corridor is walked from its `from` room to its `to` room, in just its own squares."""
    plan, areas = loaded.plan, {area.name: area for area in loaded.plan.areas}
    for door in plan.doors:
        corridor = loaded.spec.corridors[loaded.corridor_numbers[door.name]]
        walk = areas[door.name].walk if door.name in areas else ()
        before, after = door.links[0]
        assert loaded.area_name(after) == corridor.end.name
        if walk:
            assert before == walk[-1]
            assert corridor.start.name in map(loaded.area_name, loaded.graph[walk[0]])
            assert all(loaded.graph.degree[square] == 2 for square in walk)
        else:
            assert loaded.area_name(before) == corridor.start.name
        if corridor.length:
            assert len(walk) * plan.square_feet == corridor.length.amount


def geometry(plan):
    """All that can be walked and seen, with no names of corridors or order of doors."""
    squares = [(*square.position, square.light, square.terrain) for square in plan.squares]
    rooms = {area.name: own for area, own in zip(plan.areas, plan.members, strict=True)}
    rooms = {area.name: rooms[area.name] for area in plan.areas if area.is_room}
    doors = sorted((sorted(door.links[0]), door.kind) for door in plan.doors if door.kind)
    return squares, rooms, sorted(map(sorted, plan.links)), doors
