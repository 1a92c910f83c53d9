"""Small scenarios, and ways to watch whole runs of them."""

import json
import math

import sim

THIEF = {"class": "thief", "level": 3}


def scenario(*overrides, **keys):
    return sim.loads(json.dumps(keys), overrides)


def passage(*overrides, side=20):
    """A 300 ft walk past one guard, who stands down a side passage."""
    return scenario(
        *overrides,
        rooms={name: {"size": "10x10"} for name in ("west", "junction", "east", "post")},
        corridors=[
            {"from": "west", "to": "junction", "length": 140},
            {"from": "junction", "to": "east", "length": 140},
            {"from": "junction", "to": "post", "length": side},
        ],
        start="west",
        goal="east",
        when_found="stand",
        sneakers={"Wren": {"class": "thief", "level": 1, "dex": "+1", "mind": 50}},
        sentries={"guard": {"at": "post", "vigilance": 50, "holds_post": True}},
    )


def row_of_rooms(*overrides, length=60, size="30x30", **keys):
    """Rooms a, b and c in a line, with a thief going from the first to the last."""
    usual = {
        "rooms": {name: {"size": size} for name in "abc"},
        "corridors": [{"from": one, "to": other, "length": length} for one, other in ("ab", "bc")],
        "start": "a",
        "goal": "c",
        "house_rules": {"staggered_start": False},
        "sneakers": {"Wren": THIEF},
    }
    return scenario(*overrides, **(usual | keys))


def play(loaded, run=0, seed=1):
    model = sim.Infiltration(loaded, seed, run, record=True)
    while model.running:
        model.step()
    return model


def plays(loaded, runs=30):
    return [play(loaded, run) for run in range(runs)]


def timed(model, kind):
    """(minute, event) for each event of this kind."""
    return [(minute, event) for minute, event in model.events if isinstance(event, kind)]


def seen(models, kind):
    """Every event of this kind, in one run or several."""
    models = models if isinstance(models, list) else [models]
    return [event for model in models for _, event in timed(model, kind)]


def odds(loaded, runs=4000):
    return sim.simulate(loaded, runs).summary


def agrees(share, exact, runs):
    """Within four standard errors."""
    return abs(share - exact) <= 4 * math.sqrt(exact * (1 - exact) / runs) + 1e-4
