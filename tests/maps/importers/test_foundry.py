import networkx as nx
import pytest

import sim
from sim.rules.conditions import Light, Terrain
from sim.rules.door_kinds import DoorKind
from tests.maps.importers.imported import (
    Imported,
    encode,
    foundry,
    portal,
    region,
    token,
    uvtt,
    wall,
    walls_round,
)

INNER_DOOR = wall(6, 3, 6, 4, door=1)
STUCK = {"footpad": {"stuck": True}}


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
        ({"door": 1, "sight": 30}, DoorKind.CLOSED, DoorKind.CLOSED),
        ({"door": 1, "sight": 0, "ds": 2}, DoorKind.BARS, DoorKind.CLOSED),
        ({"door": 1, "sight": 0}, DoorKind.OPEN, DoorKind.CLOSED),
        ({"door": 2, "ds": 2, "flags": STUCK}, DoorKind.SECRET, DoorKind.STUCK),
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
        token("Guard", 2, 5, rotation=90, sight={"angle": 90}, light={"dim": 20}, hidden=True),
        token("Cook", 3, 3, disposition=0),
    ]
    house = Imported(foundry(INNER_DOOR, tokens=tokens))
    assert house.posts == {"Ogre": [(8, 3)], "Guard": [(2, 5)]}
    assert [it[2:5] for it in house.plan.tokens] == [(None, 60, False), ("west", 0, True)]


PATH = {"_id": "p", "text": "Path", "x": 250, "y": 250}
REGION = {
    "shapes": [{"type": "polygon", "points": [250, 250, 950, 250, 950, 550]}],
    "behaviors": [{"type": "patrol.patrolArea", "system": {"type": "edge", "whitelist": ["g"]}}],
}


@pytest.mark.parametrize(
    "keys",
    [
        {
            "drawings": [
                PATH | {"shape": {"points": [0, 0, 30, 10, 350, 0, 700, 0, 700, 300, 0, 0]}}
            ]
        },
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


def assumes(scene, words):
    return any(words in line for line in scene.plan.assumed)


@pytest.mark.parametrize("cover", [{"door": 1}, {"move": 0}], ids=["shutter", "curtain"])
def test_what_hangs_over_a_window_is_no_way_in(cover):
    window = wall(8, 1, 10, 1, sight=0)
    house = Imported(foundry(INNER_DOOR, window, wall(8, 1, 10, 1, **cover)))
    assert house.entrance == (0, 3)
    assert sorted(house.kinds) == [DoorKind.CLOSED, DoorKind.CLOSED, DoorKind.WINDOW]


@pytest.mark.parametrize(
    ("cover", "changes", "is_seen_through"),
    [
        ({"door": 1}, [], False),
        ({"door": 1, "ds": 2}, [], False),
        ({"move": 0}, [], False),
        ({"door": 1, "ds": 1}, [], True),
        ({"door": 1, "sight": 0}, [], True),
        ({"door": 1}, ["doors.door 2=window"], True),
    ],
    ids=["closed", "locked", "curtain", "open", "grille", "opened by the scenario"],
)
def test_a_closed_shutter_stops_sight(tmp_path, cover, changes, is_seen_through):
    hatch = wall(6, 3, 6, 4, sight=0), wall(6, 3, 6, 4, **cover)
    (tmp_path / "inn.json").write_bytes(encode(foundry(*hatch, wall(6, 6, 6, 7, door=1))))
    (tmp_path / "inn.yaml").write_text(
        "map: inn.json\nlight: bright\nrules: 5e\nstart: door 2\ngoal: {wait: 1}\n"
        "sentries: {guard: {at: '8,3', deaf: yes}}\n"
    )
    inn = sim.load(tmp_path / "inn.yaml", changes)
    model = sim.Infiltration(inn, seed=1)
    assert bool(model.sentries[0].sees()) == is_seen_through
    assert any("count as wall: door 2." in it for it in inn.assumed) != is_seen_through


DAY = {"darknessLevel": 0.2, "globalLight": {"enabled": True, "darkness": {"max": 0.65}}}


@pytest.mark.parametrize(
    ("night", "adjustments", "within"),
    [
        (0.2, [(0, 1)], Light.DARK),
        (0.2, [(2, 0.25)], Light.DIM),  # 1 - 0.8 * 0.75 is 0.4
        (0.2, [(2, 0.6)], Light.DARK),  # 0.68 would be dim, but puts the global light out
        (1, [(1, 0.9)], Light.NORMAL),
        (0.2, [(0, 0.5), (0, 1)], Light.DIM),
    ],
)
def test_a_region_changes_the_darkness_within_it(night, adjustments, within):
    regions = [
        region((1, 1, 4, 7), "adjustDarknessLevel", {"mode": mode, "modifier": modifier})
        for mode, modifier in adjustments
    ]
    house = Imported(foundry(environment=DAY | {"darknessLevel": night}, regions=regions))
    beyond = Light.DARK if night == 1 else Light.NORMAL
    assert (house.square[3, 3].light, house.square[4, 3].light) == (within, beyond)


@pytest.mark.parametrize(
    ("shapes", "dark"),
    [
        ([{"type": "circle", "x": 350, "y": 350, "radius": 110}], "3,2 2,3 3,3 4,3 3,4"),
        ([{"type": "ellipse", "x": 350, "y": 350, "radiusX": 140, "radiusY": 40}], "2,3 3,3 4,3"),
        ([{"type": "polygon", "points": [200, 200, 420, 200, 200, 420]}], "2,2 3,2 2,3"),
        ([BOX | {"width": 300, "rotation": 90}], "3,1 3,2 3,3"),
        ([BOX | {"width": 300, "rotation": 90, "anchorX": 0, "anchorY": 0}], "1,2 1,3 1,4"),
        ([BOX | {"width": 300}, BOX | {"x": 300, "hole": True}], "2,2 4,2"),
    ],
)
def test_the_shapes_of_regions(shapes, dark):
    zone = region((0, 0, 0, 0), "adjustDarknessLevel", {"modifier": 1}, shapes=shapes)
    house = Imported(foundry(environment=DAY, regions=[zone]))
    found = {f"{x},{y}" for (x, y), it in house.square.items() if it.light == Light.DARK}
    assert found == set(dark.split())


@pytest.mark.parametrize("marks", [{"negative": True}, {"luminosity": -0.5}])
def test_a_source_of_darkness_outdoes_lamps_as_far_as_the_walls(marks):
    gloom = light(5.5, 5.5, 10) | {"config": {"dim": 10, **marks}}
    house = Imported(foundry(INNER_DOOR, environment=DAY, lights=[light(3.5, 5.5, 20, 20), gloom]))
    lights = [house.square[x, 5].light.name for x in (2, 3, 5, 6)]
    assert lights == ["BRIGHT", "DARK", "DARK", "NORMAL"]


def test_a_cave_is_entered_from_the_open_air_before_it():
    walls = [*walls_round(0, 0, 12, 8), wall(4, 0, 4, 3), wall(4, 4, 4, 8), wall(8, 0, 8, 3)]
    walls += [wall(8, 4, 8, 8)]
    cave = Imported(foundry(walls=walls, regions=[region((0, 0, 8, 8), "suppressWeather")]))
    assert cave.entrance[0] == 11
    assert (cave.area[10, 3].outdoors, cave.area[6, 3].outdoors) == (True, False)


@pytest.mark.parametrize(
    ("keys", "read"),
    [
        ({"rotation": 90}, {"facing": None}),
        ({"rotation": 270, "sight": {"angle": 120}}, {"facing": "east"}),
        ({"sight": {"angle": 120}}, {"facing": "south"}),
        ({"sight": {"range": 45, "visionMode": "basic"}}, {"darkvision": 45}),
        ({"dimSight": 0, "brightSight": 20}, {"darkvision": 20}),
        (
            {"sight": {"range": 45}, "detectionModes": {"basicSight": {"range": 10}}},
            {"darkvision": 10},
        ),
        ({"light": {"dim": 20, "negative": True}}, {"carries_light": False}),
        ({"light": {"dim": 20, "darkness": {"min": 0.5}}}, {"carries_light": False}),
        ({"dimLight": 20}, {"carries_light": True}),
        ({"delta": {"system": {"attributes": {"hp": {"value": 0}}}}}, {"conditions": ("dead",)}),
        (
            {"delta": {"effects": [{"statuses": ["deafened", "sleeping"]}]}},
            {"conditions": ("asleep", "deaf")},
        ),
        ({"delta": {"effects": [{"statuses": ["blind"], "disabled": True}]}}, {"conditions": ()}),
        (
            {"actorData": {"effects": [{"flags": {"core": {"statusId": "blind"}}}]}},
            {"conditions": ("blind",)},
        ),
    ],
)
def test_how_a_token_sees_and_what_state_it_is_in(keys, read):
    (sentry,) = Imported(foundry(tokens=[token("Warden", 3, 3, **keys)])).plan.tokens
    assert {key: getattr(sentry, key) for key in read} == read


def test_tokens_from_dnd_beyond_count_until_they_have_been_placed():
    packed = {"ddb": {"tokens": [token("Zed", 3, 3, flags={"ddbActorFlags": {"name": "Ogre"}})]}}
    (sentry,) = Imported(foundry(flags=packed)).plan.tokens
    assert (sentry.name, sentry.creature) == ("Zed", "Ogre")
    assert Imported(foundry(flags=packed, tokens=[])).plan.tokens == ()


@pytest.mark.parametrize(
    ("lists", "walkers"),
    [
        ({}, "Ann Bob"),
        ({"whitelist": ["Bob"]}, "Bob"),
        ({"whitelist": ["Scene.s.Token.a"]}, "Ann"),
        ({"blacklist": ["Ann"]}, "Bob"),
        ({"darkness": {"min": 0.5}}, ""),
    ],
)
def test_whom_a_patrol_region_admits(lists, walkers):
    on = {"patrol": {"enablePatrol": True}}
    tokens = [
        token("Ann", 2, 2, _id="a", flags=on),
        token("Bob", 3, 3, flags=on),
        token("Cy", 4, 4),
    ]
    beat = region((1.5, 1.5, 5.5, 6.5), "patrol.patrolArea", {"type": "edge", **lists})
    posts = Imported(foundry(tokens=tokens, regions=[beat])).posts
    rounds = {name: set(stops) for name, stops in posts.items() if len(stops) > 1}
    assert rounds == {name: {(1, 1), (5, 1), (5, 6), (1, 6)} for name in walkers.split()}


def test_every_stop_of_a_path_that_was_placed_by_hand_is_kept():
    path = PATH | {"shape": {"points": [0, 0, 100, 0, 300, 0]}}
    guard = token("Guard", 2, 2, flags={"patrol": {"makePatroller": True, "pathID": "p"}})
    assert Imported(foundry(tokens=[guard], drawings=[path])).posts["Guard"] == [
        (2, 2),
        (3, 2),
        (5, 2),
    ]


@pytest.mark.parametrize("junk", [{}, {"a": 1}, "text", 7, [None, [], {"x": "left"}]])
def test_no_modules_flags_can_sink_a_scene(junk):
    def scene(value):
        patrol = dict.fromkeys(("enablePatrol", "makePatroller", "pathID", "patrolPathName"), value)
        heights = {"bottom": value, "top": value}
        return foundry(
            wall(6, 3, 6, 4, door=1, flags={"wall-height": heights}),
            flags={"stairways": value, "levels": {"sceneLevels": value}, "ddb": {"tokens": value}},
            tokens=[token("Orc", 3, 3, flags={"patrol": patrol}, delta={"effects": value})],
            drawings=[BOX | {"flags": {"levels": {"drawingMode": value, "elevatorFloors": value}}}],
            regions=[region((2, 2, 3, 3), "other.module", dict.fromkeys(("type", "mode"), value))],
            tiles=[{"flags": {"monks-active-tiles": {"actions": value}}}],
        )

    odd, plain = Imported(scene(junk)), Imported(scene(None))
    assert (odd.area, odd.plan.doors, odd.posts) == (plain.area, plain.plan.doors, plain.posts)
    assert assumes(odd, "the Stairways module") == bool(junk)


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({"weather": "fog"}, "weather (fog)"),
        ({"regions": [region((2, 2, 3, 3), "dnd5e.difficultTerrain")]}, "difficult terrain"),
        (
            {"regions": [region((2, 2, 3, 3), "changeLevel", {"movementActions": ["fly"]})]},
            "change level",
        ),
        ({"tiles": [{"restrictions": {"light": True}}]}, "Tiles that stop light"),
        (
            {"tiles": [{"flags": {"monks-active-tiles": {"actions": [{"action": "teleport"}]}}}]},
            "triggered",
        ),
        ({"lights": [light(3, 3, 10, hidden=True)]}, "switched off"),
        ({"tokens": [token("Bat", 3, 3, elevation=15)]}, "stand on it: Bat"),
        ({"tokens": [token("Bat", 30, 3)]}, "left out: Bat"),
        ({"tokens": [token("Bat", 3, 3, flags={"patrol": {"enablePatrol": True}})]}, "still: Bat"),
        ({"tokens": [token("Bat", 3, 3, detectionModes=[{"id": "feelTremor"}])]}, "feel tremor"),
        (
            {"tokens": [token("Imp", 3, 3, delta={"effects": [{"statuses": ["invisible"]}]})]},
            "invisible",
        ),
        ({"tokens": [token("Imp", 3, 3, light={"dim": 5, "negative": True})]}, "not played: Imp"),
        ({"walls": foundry(wall(3, 2, 3, 4, sight=40))["walls"]}, "only from afar"),
        ({"walls": foundry(wall(3, 2, 3, 4, light=0))["walls"]}, "only one of the two"),
        ({"walls": foundry(wall(3, 2, 3, 4, flags=at_heights(0, 3)))["walls"]}, "floor to ceiling"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_not_played_is_said(keys, words):
    assert assumes(Imported(foundry(**keys)), words)
    assert not assumes(Imported(foundry()), words)


def test_a_door_that_release_0_2_0_took_for_a_window_renames_no_room():
    """That release read the eastern room as room 1, and the sealed one before it as room 3."""
    outer = [*walls_round(1, 1, 11, 7), wall(5, 1, 5, 7), wall(11, 3, 11, 4, door=1)]
    house = Imported(foundry(walls=[*outer, wall(5, 3, 5, 4, door=1, sight=30)]))
    assert {(2, 2), (8, 2)} <= house.floor
    assert (house.area[8, 2].name, house.area[2, 2].name) == ("room 1", "room 3")
