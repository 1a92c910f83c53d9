"""Small maps in each format, and a view of a floor plan by coordinates."""

import json

import networkx as nx

from sim.maps.importers.formats import read_map
from sim.rules.door_kinds import DoorKind

BITS = {
    "room": 2,
    "corridor": 4,
    "perimeter": 16,
    "room_id": 65472,
    "arch": 1 << 16,
    "door": 1 << 17,
    "locked": 1 << 18,
    "trapped": 1 << 19,
    "secret": 1 << 20,
    "portcullis": 1 << 21,
    "stair_down": 1 << 22,
    "stair_up": 1 << 23,
}

TSV = "\n".join(
    "\t".join(row.split(" ")).replace(".", "")
    for row in (
        ". . . . . . . .",
        ". F F . F F . .",
        ". F F DL F F . .",
        ". DST . . DPT . . .",
        ". F F F F SU SUU .",
        ". . . . . . . .",
    )
)


def watabou(door_type=1):
    """Two rooms of 3 by 3 with a door between them, and the entrance to the west."""
    east = {"x": 1, "y": 0}
    return {
        "version": "1.2.5",
        "title": "Test cellar",
        "rects": [
            {"x": 1, "y": -1, "w": 3, "h": 3},
            {"x": 5, "y": -1, "w": 3, "h": 3, "ending": True},
            {"x": 0, "y": 0, "w": 1, "h": 1},
            {"x": 4, "y": 0, "w": 1, "h": 1},
        ],
        "doors": [
            {"x": 0, "y": 0, "dir": east, "type": 3},
            {"x": 4, "y": 0, "dir": east, "type": door_type},
        ],
        "notes": [{"text": "A chest.", "ref": "4", "pos": {"x": 6.5, "y": -0.5}}],
        "columns": [{"x": 2, "y": 0}],
        "water": [{"x": 1, "y": 0}, {"x": 7, "y": 1}, {"x": 20, "y": 20}],
    }


def donjon(bit="door", desc="Unlocked Door", inhabited="Ogre and 3 x Orc", light="Average (lamps)"):
    """Room 7, with a door to a passage that runs off to the east, and a sealed scrap."""
    room, door = BITS["room"] | 7 << 6, BITS["corridor"] | BITS[bit]
    return {
        "cell_bit": BITS,
        "cells": [
            [0, 0, 0, 0, 0, 0, 0, 0],
            [0, 16, 16, 16, 16, 0, 4, 0],
            [0, 16, room, room, 16, 0, 0, 0],
            [0, 16, room, room | ord("7") << 24, door, 4, 4, 4],
        ],
        "rooms": [
            None,
            {
                "id": 7,
                "doors": {"east": [{"row": 2, "col": 3, "desc": desc}]},
                "contents": {"inhabited": inhabited, "detail": {"room_features": "A well"}},
            },
        ],
        "egress": [{"row": 2, "col": 4, "dir": "east"}],
        "details": {"illumination": light},
        "settings": {"name": "Test den", "bleed": 1},
    }


def line(*points):
    return [{"x": x, "y": y} for x, y in points]


def box(left, top, right, bottom):
    return line((left, top), (right, top), (right, bottom), (left, bottom), (left, top))


def portal(a, b, closed=True):
    return {"bounds": line(a, b), "closed": closed}


def uvtt(walls=None, portals=(), size=(12, 8), **more):
    """By default, a house from 1,1 to 11,7, divided at x = 6."""
    return {
        "format": 0.3,
        "resolution": {"map_origin": {"x": 0, "y": 0}, "map_size": {"x": size[0], "y": size[1]}},
        "line_of_sight": [box(1, 1, 11, 7), line((6, 1), (6, 7))] if walls is None else walls,
        "portals": list(portals),
        **more,
    }


def encode(document):
    return (document if isinstance(document, str) else json.dumps(document)).encode()


class Imported:
    """A map read from bytes, checked for what must hold of every import."""

    def __init__(self, document):
        data = document if isinstance(document, bytes) else encode(document)
        plan = self.plan = read_map(data, "map")
        cells = self.cells = [(square.x, square.y) for square in plan.squares]
        self.square = dict(zip(cells, plan.squares, strict=True))
        self.area = {cell: plan.areas[square.area] for cell, square in self.square.items()}
        self.floor = {cell for cell, area in self.area.items() if not area.rock}
        self.entrance = cells[plan.entrance]
        self.stairs = {stairs.name: cells[stairs.square] for stairs in plan.stairs}
        self.kinds = [door.kind for door in plan.doors]
        self._check()

    def walk(self, shut=(DoorKind.WINDOW,)):
        """The graph of the floor, without the steps through some kinds of door."""
        barred = {link for door in self.plan.doors if door.kind in shut for link in door.links}
        graph = nx.Graph()
        graph.add_nodes_from(self.cells)
        graph.add_edges_from(
            (self.cells[a], self.cells[b]) for a, b in set(self.plan.links) - barred
        )
        graph.remove_nodes_from(set(self.cells) - self.floor)
        return graph

    def _check(self):
        plan = self.plan
        for named in (plan.areas, plan.doors, plan.stairs):
            assert len({each.name for each in named}) == len(named)
        assert len(self.square) == len(plan.squares)
        assert [plan.squares[area.middle].area for area in plan.areas] == [*range(len(plan.areas))]
        assert len({frozenset(link) for link in plan.links}) == len(plan.links)
        for a, b in plan.links:
            assert max(abs(p - q) for p, q in zip(self.cells[a], self.cells[b], strict=True)) == 1
        through_doors = [link for door in plan.doors for link in door.links]
        assert all(door.links for door in plan.doors)
        assert len(set(through_doors)) == len(through_doors)
        assert set(through_doors) <= set(plan.links)
        assert self.entrance in self.floor
