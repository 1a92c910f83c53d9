"""Floor plans drawn as text, so that no test here depends on how rooms are laid out."""

from itertools import combinations

from sim.maps.floorplan import Area, Door, FloorPlan, Lamp, Level, Square
from sim.rules.door_kinds import DoorKind


def plan_of(*floors, names, joins=(), **more):
    """A letter is a square of the area that it names, which is a room if the letter is a capital.

    Each join is two squares, as (level, x, y), and a kind of door or None.
    """
    letters = list(names)
    squares = [
        Square(letters.index(letter), x, y, level=level)
        for level, rows in enumerate(floors)
        for y, row in enumerate(rows)
        for x, letter in enumerate(row)
        if letter != " "
    ]
    number = {(it.level, it.x, it.y): n for n, it in enumerate(squares)}
    links = [
        (a, b)
        for (a, one), (b, other) in combinations(enumerate(squares), 2)
        if one.area == other.area and abs(one.x - other.x) + abs(one.y - other.y) == 1
    ]
    doors = []
    for one, other, kind in joins:
        link = number[one], number[other]
        if kind != DoorKind.WINDOW:
            links.append(link)
        if kind is not None:
            doors.append(Door(f"door {len(doors) + 1}", kind, (link,)))
    areas = []
    for area, letter in enumerate(letters):
        own = [n for n, it in enumerate(squares) if it.area == area]
        areas.append(Area(names[letter], letter.isupper(), own[len(own) // 2]))
    return FloorPlan(squares, areas, links, doors, **more)


ROW = plan_of(
    ["HHH  GGGVVV", "HHHppGGGVVV", "HHH  GGGVVV"],
    names={"H": "hall", "G": "guard room", "V": "vault", "p": "passage"},
    joins=[
        ((0, 2, 1), (0, 3, 1), None),
        ((0, 4, 1), (0, 5, 1), DoorKind.LOCKED),
        ((0, 7, 1), (0, 8, 1), DoorKind.SECRET),
    ],
)

# A stair goes up from the hall, a tunnel goes under the yard, and the gallery looks down.
TOWER = plan_of(
    ["HHHHHYYYCCC"] * 3,
    ["", "  GGGGGG", "  GGGGGG"],
    names={"H": "hall", "Y": "yard", "C": "cell", "G": "gallery"},
    joins=[
        ((0, 0, 0), (1, 2, 1), None),
        ((0, 4, 2), (0, 8, 2), None),
        ((0, 4, 0), (0, 5, 0), DoorKind.WINDOW),
    ],
    levels=(Level("ground"), Level("upper", 10)),
    lamps=(Lamp("brazier", 10, 30),),
)
TOWER.areas[3] = TOWER.areas[3]._replace(overlooks=(0,))
