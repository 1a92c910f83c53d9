"""Who gets past whom in a narrow place, and who can be surprised when they meet."""

import pytest

from sim.engine import events
from sim.engine.codes import Cause
from sim.rules.encounters import Opening
from sim.rules.tasks import Order
from sim.run import Run
from sim.run.alarm import RaiseAlarm
from sim.run.orders import Orders
from sim.systems.registry import SYSTEMS
from tests.helpers import agrees, assert_engines_agree, odds, plays, scenario, seen

RUNS = 3000


def tunnel(*overrides, **keys):
    """A thief who keeps still in a long passage, with three guards at its east end."""
    usual = {
        "rooms": {"west": {"size": "20x20", "at": "0,0"}, "east": {"size": "20x20", "at": "22,0"}},
        "corridors": [{"name": "tunnel", "from": "west", "to": "east"}],
        "start": "tunnel",
        "goal": {"wait": 6},
        "sneakers": {"Wren": {"class": "thief", "level": 6, "gear": ["silence"]}},
        "sentries": {"guards": {"at": "east", "count": 3}},
    }
    return scenario(*overrides, **(usual | keys))


def until_contact(run, order=Order.KEEP_STILL):
    """Keeps a commanded party where it is, and gives the minute in which it is Found."""
    for _ in range(4):
        happened = run.step({run.party: Orders(order)})
        if run.contact.is_open:
            return happened
    return []


@pytest.mark.parametrize("light", ["dim", "dark"])
@pytest.mark.parametrize("rules", SYSTEMS)
def test_those_who_answer_an_alarm_stop_at_the_party_and_surprise_nobody(rules, light):
    loaded = tunnel(rules=rules, light=light)
    squares = loaded.plan.squares
    for seed in range(4):
        run = Run(loaded, seed, commanded=True)
        run.apply(RaiseAlarm(next(n for n, it in enumerate(squares) if it.x == 0)))
        assert until_contact(run)
        assert all(squares[it.square].x > squares[run.sneakers[0].square].x for it in run.sentries)
        assert run.contact.opening == Opening.NEITHER


@pytest.mark.parametrize("rules", ["2d6", "d100", "5e"])
def test_two_who_pass_through_one_lit_doorway_meet_there(rules):
    loaded = scenario(
        rules=rules,
        rooms={"a": {"size": "30x10", "at": "0,0"}, "b": {"size": "30x10", "at": "3,0"}},
        corridors=[{"from": "a", "to": "b", "door": "closed"}],
        start="a 3,1",
        goal="b 1,1",
        house_rules={"staggered_start": False},
        sneakers={"Wren": {"class": "thief", "level": 14, "gear": ["silence"]}},
        sentries={"guard": {"patrol": ["b 1,1", "a 3,1"], "speed": 10}},
    )
    run = Run(loaded, 1, commanded=True)
    (guard,) = run.sentries
    run.step({run.party: Orders(Order.WALK, [guard.square])})
    assert run.contact.is_open and guard.area == "b"


def test_both_engines_stop_the_hunters_alike():
    loaded = tunnel(
        "sneakers.Decoy={start: west, goal: {wait: 1}, when_found: stand, light: torch}",
        "sentries.porter=west",
        "house_rules.alarm_range=500",
        rules="bx",
        light="dark",
    )
    assert any(
        it.sneaker and it.cause == Cause.MEETING for it in seen(plays(loaded, 5), events.Found)
    )
    assert_engines_agree(loaded, 8)


@pytest.mark.parametrize(("order", "party_chance"), [(Order.KEEP_STILL, 0), (Order.WORK, 2)])
def test_a_party_that_keeps_still_for_a_patrol_is_ready_for_it(order, party_chance):
    loaded = tunnel(rules="surprise", sentries={"guard": {"patrol": ["east", "west"]}})
    happened = until_contact(Run(loaded, 1, commanded=True), order)
    (dice,) = (it.dice for it in happened if isinstance(it, events.SurpriseRolled))
    assert (dice.sneakers.chance, dice.sentries.chance) == ((party_chance, 6), (2, 6))


def test_an_attacker_is_not_surprised_by_its_own_victim():
    loaded = tunnel(
        rules="d100",
        start="east 1,1",
        light="dark",
        goal={"take_out": "guard"},
        sneakers={"Wren": {"class": "thief"}},
        sentries={"guard": "east 2,2"},
    )
    surprised = odds(loaded, RUNS)["surprised"]
    assert surprised["sneakers"] == surprised["both"] == 0
    assert agrees(surprised["sentries"], 1 / 3, RUNS)
