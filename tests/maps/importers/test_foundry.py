import networkx as nx
import pytest

from sim.rules.conditions import Light, Terrain
from sim.rules.door_kinds import DoorKind
from tests.maps.importers.imported import Imported, foundry, portal, uvtt, wall, walls_round

INNER_DOOR = wall(6, 3, 6, 4, door=1)


def token(name, x, y, **more):
    return {"name": name, "x": 100 * x, "y": 100 * y, **more}


def light(x, y, dim, bright=0, **more):
    return {"x": 100 * x, "y": 100 * y, "config": {"dim": dim, "bright": bright}, **more}


def at_heights(bottom, top):
    return {"wall-height": {"bottom": bottom, "top": top}}


def test_a_scene_has_the_floor_of_its_universal_vtt_twin():
    scene = Imported(foundry(INNER_DOOR))
    twin = Imported(uvtt(portals=[portal((1, 3), (1, 4)), portal((6, 3), (6, 4))]))
    assert (scene.area, scene.plan.links, scene.plan.doors) == (
        twin.area,
        twin.plan.links,
        twin.plan.doors,
    )


def test_padding_and_the_keys_of_old_versions_make_no_difference():
    old = {"width": 1200, "height": 800, "grid": 100, "gridDistance": 5, "shiftX": 20}
    padded = [
        {"c": [it + pad for it, pad in zip(one["c"], (300, 200) * 2, strict=True)]}
        | {"move": 1, "sense": 1, "door": one.get("door", 0)}
        for one in foundry(INNER_DOOR)["walls"]
    ]
    assert Imported(old | {"walls": padded}).plan == Imported(foundry(INNER_DOOR)).plan


@pytest.mark.parametrize(
    ("marks", "kind", "once_found"),
    [
        ({"door": 1, "ds": 1}, DoorKind.OPEN, DoorKind.CLOSED),
        ({"door": 1, "ds": 2}, DoorKind.LOCKED, DoorKind.CLOSED),
        ({"door": 2}, DoorKind.SECRET, DoorKind.CLOSED),
        ({"door": 2, "ds": 2}, DoorKind.SECRET, DoorKind.LOCKED),
        ({"sight": 0}, DoorKind.WINDOW, DoorKind.CLOSED),
        ({"sense": 0}, DoorKind.WINDOW, DoorKind.CLOSED),
        ({"door": 2, "sight": 30}, DoorKind.WINDOW, DoorKind.CLOSED),
    ],
)
def test_walls_by_what_they_block(marks, kind, once_found):
    door = Imported(foundry(wall(6, 5, 6, 6, **marks))).plan.doors[-1]
    assert (door.kind, door.once_found) == (kind, once_found)


def test_a_curtain_is_a_door_in_a_doorway_and_cover_elsewhere():
    jambs = wall(8, 1, 8, 3), wall(8, 4, 8, 7)
    house = Imported(
        foundry(INNER_DOOR, *jambs, wall(8, 3, 8, 4, move=0), wall(3, 2, 3, 3, move=0))
    )
    assert house.kinds == [DoorKind.CLOSED] * 3
    assert house.walk().has_edge((2, 2), (3, 2))
    assert (house.square[2, 2].terrain, house.square[2, 5].terrain) == (
        Terrain.COVER,
        Terrain.PLAIN,
    )


def test_walls_round_the_picture_do_not_make_a_room_of_the_outside():
    framed = Imported(foundry(INNER_DOOR, *walls_round(0, 0, 12, 8)))
    assert framed.floor == Imported(foundry(INNER_DOOR)).floor


@pytest.mark.parametrize(
    ("distance", "units", "feet"), [(1.5, "m", 5), (10, "Feet", 10), (1, "sq", 5)]
)
def test_units(distance, units, feet):
    grid = {"size": 100, "distance": distance, "units": units}
    plan = Imported(foundry(grid=grid, lights=[light(3, 3, dim=4 * distance)])).plan
    assert (plan.square_feet, plan.lamps[0].feet) == (feet, 4 * feet)


def test_only_lamps_that_are_on_give_light():
    off = [
        light(9, 3, 30, hidden=True),
        light(9, 3, 30) | {"config": {"dim": 30, "negative": True}},
    ]
    house = Imported(foundry(INNER_DOOR, lights=[light(1.5, 1.5, dim=15, bright=5), *off]))
    assert [house.square[x, 1].light.name for x in (2, 3, 4, 5, 9)] == [
        *("BRIGHT", "DIM", "DIM", "DARK", "DARK")
    ]


@pytest.mark.parametrize(
    ("keys", "indoors"),
    [
        ({}, Light.DARK),
        ({"globalLight": True}, Light.NORMAL),
        ({"globalLight": True, "darkness": 0.5}, Light.DIM),
        ({"globalLight": True, "darkness": 0.5, "globalLightThreshold": 0.4}, Light.DARK),
        ({"environment": {"globalLight": {"enabled": True}, "darknessLevel": 0.5}}, Light.DIM),
    ],
)
def test_darkness(keys, indoors):
    assert Imported(foundry(**keys)).square[3, 3].light == indoors


def test_hostile_tokens_are_sentries():
    tokens = [
        token("Ogre", 7, 2, width=3, height=3, sight={"visionMode": "darkvision", "range": 60}),
        token("Guard", 2, 5, rotation=90, light={"dim": 20}, hidden=True),
        token("Cook", 3, 3, disposition=0),
    ]
    house = Imported(foundry(INNER_DOOR, tokens=tokens))
    assert house.posts == {"Ogre": [(8, 3)], "Guard": [(2, 5)]}
    assert [it[2:] for it in house.plan.tokens] == [(None, 60, False), ("west", 0, True)]


PATH = {"_id": "p", "text": "Path", "x": 250, "y": 250}
REGION = {
    "shapes": [{"type": "polygon", "points": [250, 250, 950, 250, 950, 550]}],
    "behaviors": [{"type": "patrol.patrolArea", "system": {"type": "edge", "whitelist": ["g"]}}],
}


@pytest.mark.parametrize(
    "keys",
    [
        {"drawings": [PATH | {"shape": {"points": [0, 0, 350, 0, 700, 0, 700, 300, 0, 0]}}]},
        {"drawings": [PATH | {"points": [[0, 0], [700, 0], [700, 300]]}]},
        {"regions": [REGION]},
    ],
)
def test_a_patrol_path_is_a_round_that_begins_where_the_token_is(keys):
    guard = token("Guard", 9, 2, _id="g", flags={"patrol": {"makePatroller": True, "pathID": "p"}})
    house = Imported(foundry(INNER_DOOR, tokens=[guard], **keys))
    assert house.posts == {"Guard": [(9, 2), (9, 5), (2, 2)]}


BOX = {"x": 200, "y": 200, "width": 100, "height": 100}
STAIR_SCRIPT = {"type": "executeScript", "system": {"source": "RegionHandler.stair(region)"}}


@pytest.mark.parametrize(
    "keys",
    [
        {
            "drawings": [
                BOX | {"flags": {"levels": {"drawingMode": 2, "rangeBottom": 0, "rangeTop": "9"}}}
            ]
        },
        {
            "drawings": [
                BOX | {"flags": {"levels": {"drawingMode": 3, "elevatorFloors": "10,Up|0,Down"}}}
            ]
        },
        {
            "regions": [
                {
                    "shapes": [BOX],
                    "elevation": {"bottom": 0, "top": 10},
                    "behaviors": [STAIR_SCRIPT],
                }
            ]
        },
    ],
)
def test_floors_at_different_heights_are_levels(keys):
    scene = foundry(INNER_DOOR, tokens=[token("Owl", 3, 3, elevation=10)], **keys)
    for one in scene["walls"]:
        one["flags"] = at_heights(None, 9)
    scene["walls"] += walls_round(1, 1, 5, 5, flags=at_heights("10", "19"))
    house = Imported(scene)
    assert [level[:2] for level in house.plan.levels] == [("ground", 0), ("upper", 10)]
    assert house.stairways == {frozenset({(2, 2), ("upper", 2, 2)})}
    assert sum(cell[0] == "upper" for cell in house.floor) == 16
    assert list(house.posts.values()) == [[("upper", 3, 3)]]


def test_a_stairway_joins_floors_that_lie_side_by_side():
    ends = [{"name": "back", "x": x, "y": 550} for x in (250, 950)]
    house = Imported(foundry(flags={"stairways": ends}))
    assert house.stairways == {frozenset({(2, 5), (9, 5)})}
    assert nx.has_path(house.walk(), house.entrance, (10, 1))


def test_one_who_wanders_in_an_area_walks_round_it():
    area = {"text": "Patrol", "x": 600, "y": 100, "shape": {"width": 500, "height": 600}}
    dog = token("Dog", 7, 2, flags={"patrol": {"enablePatrol": True}})
    assert Imported(foundry(INNER_DOOR, tokens=[dog], drawings=[area])).posts == {
        "Dog": [(6, 1), (10, 1), (10, 6), (6, 6)]
    }
    assert Imported(foundry(INNER_DOOR, tokens=[dog])).posts == {"Dog": [(7, 2)]}
