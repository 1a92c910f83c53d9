from sim.rules.conditions import Light
from tests.helpers import scenario

DARK, DIM, BRIGHT = Light.DARK, Light.DIM, Light.BRIGHT


def gallery(*overrides, **lights):
    """A dark row of nine squares, with a cell beyond a shut door at its east end."""
    rooms = {"gallery": {"size": "90x10", "at": "0,0"}, "cell": {"size": "10x10", "at": "9,0"}}
    way = {"from": "gallery", "to": "cell", "door": "closed"}
    return scenario(*overrides, light="dark", rooms=rooms, corridors=[way], lights=lights)


def lights_of(loaded):
    return [square.light for square in loaded.plan.squares]


def test_a_lamp_is_bright_to_half_its_range_and_stopped_by_a_shut_door():
    loaded = gallery(torch={"at": "7,0", "range": 40})
    assert lights_of(loaded) == [DARK] * 3 + [DIM] * 2 + [BRIGHT] * 4 + [DARK]
    assert lights_of(loaded.changed("corridors.0.door=bars"))[-1] == BRIGHT


def test_a_lamp_darkens_nothing():
    loaded = gallery("light=normal", torch={"at": "0,0", "range": 40})
    assert lights_of(loaded) == [BRIGHT] * 3 + [Light.NORMAL] * 7


def test_a_square_remembers_its_light_with_every_lamp_out():
    loaded = gallery("light=dim", west={"at": "0,0", "range": 40}, east={"at": "2,0", "range": 40})
    assert [square.ambient for square in loaded.plan.squares] == [DIM] * 5 + [None] * 5
