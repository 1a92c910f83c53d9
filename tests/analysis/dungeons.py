"""Small dungeons, each with a flaw planted in it."""

from tests.helpers import scenario

EXPERT = {"Wren": {"class": "thief", "level": 5, "dex": "+2", "mind": 60}}


def _corridors(*links):
    return [{"from": one, "to": other, "length": feet} for one, other, feet in links]


def bright_choke(*overrides):
    """The only way crosses a bright hall, within earshot of a guard. The cook is far away."""
    dark = {name: {"light": "dark"} for name in ("gate", "vault", "alcove", "kitchen")}
    return scenario(
        *overrides,
        light="dark",
        rooms=dark | {"hall": {"size": "90x30", "light": "bright"}},
        corridors=_corridors(
            ("gate", "hall", 90), ("hall", "vault", 90), ("hall", "alcove", 10),
            ("gate", "kitchen", 600),
        ),
        start="gate",
        goal="vault",
        sneakers=EXPERT,
        sentries={"guard": {"at": "alcove"}, "cook": {"at": "kitchen"}},
    )  # fmt: skip


def back_door(*overrides):
    """Guards hold the front. Nobody watches the cellar. Both ways end in the landing."""
    rooms = {name: {} for name in ("yard", "front", "cellar", "landing", "vault")}
    return scenario(
        *overrides,
        rooms=rooms,
        corridors=_corridors(
            ("yard", "front", 120), ("front", "landing", 120), ("yard", "cellar", 150),
            ("cellar", "landing", 150), ("landing", "vault", 30),
        ),
        start="yard",
        goal="vault",
        exit="yard",
        sneakers=EXPERT,
        sentries={"guards": {"at": "front", "count": 2}},
    )  # fmt: skip


def goblin_lair(*overrides):
    """The boss sits with the treasure, a pack sleeps in a cave, and one goblin walks a round."""
    sizes = {"mouth": "30x30", "porch": "30x30", "hall": "50x40", "throne room": "40x40"}
    sizes |= {"den": "40x40", "closet": "10x10", "larder": "30x20"}
    return scenario(
        *overrides,
        light="dim",
        rooms={name: {"size": size} for name, size in sizes.items()},
        corridors=_corridors(
            ("mouth", "porch", 90), ("porch", "hall", 40), ("hall", "throne room", 40),
            ("hall", "den", 30), ("porch", "closet", 10), ("hall", "larder", 30),
        ),
        start="mouth",
        goal={"steal": "throne room"},
        sneakers=EXPERT,
        sentries={
            "boss": {"at": "throne room"},
            "lookouts": {"at": "porch", "count": 2},
            "pack": {"at": "den", "count": 6, "alertness": "asleep"},
            "prowler": {"patrol": ["larder", "hall"], "light": True},
        },
    )  # fmt: skip


def one_way_in(*overrides):
    """The front door is far from the guard, so all that a lock there does is to pass the time."""
    return scenario(
        *overrides,
        light="dark",
        rooms={"outside": "10x10", "lobby": "10x10", "hall": "30x50", "vault": "10x10"},
        corridors=[
            {"from": "outside", "to": "lobby", "door": "closed"},
            *_corridors(("lobby", "hall", 90), ("hall", "vault", 0)),
        ],
        start="outside",
        goal={"steal": "vault", "minutes": 2},
        sneakers={"Wren": {"class": "thief", "level": 1, "dex": "+2", "mind": 55}},
        sentries={"guard": {"at": "hall 2,1"}},
    )


ODD_NAMES = """\
# The top comment
Title: "Odd: $x^$"
ROOMS:
  "St. Anne's, east": {size: 30x30, Lighting: torchlit}   # the chapel
  a=b: &room
    size: 30x30   # shared
    light: torchlit
  'the "pit"': *room
  "[vault]":
    <<: *room
    terrain: gravel
corridors:
- {from: "St. Anne's, east", to: a=b, length: 1,5 m}
- from: a=b
  to: 'the "pit"'
  length: 60   # long
  door: shut
- {from: a=b, to: 'the "pit"', length: 90, light: dark}
- {from: 'the "pit"', to: "[vault]", length: 40}
start: "St. Anne's, east"
goal: "[vault]"
party:
  Dr. No, Jr.: {class: thief, level: 04, dex: +2, armor: chain}
  x=y: {class: thief, level: 3, pace: careful}
guards:
  # the boss
  Sgt. O'Neil = boss:
    at: 'the "pit"'   # here
    vigilance: 30%

# the end
minutes: 60
"""
