"""A save holds these as numbers. To change one is to change the format, and needs a migration."""

import pytest

from sim.engine.codes import BellState, Cause, Means, Mode, Order, Outcome, Reason, Status
from sim.rules.backstab import Backstab
from sim.rules.conditions import Light, Terrain
from sim.rules.contest import Alertness
from sim.rules.door_kinds import DoorKind
from sim.rules.senses import Sense
from sim.rules.surprise import Opening

# In order from 0. New ones may be added at the end.
NAMES = {
    Alertness: "asleep distracted normal alert high_alert",
    Backstab: "bungled none surprise ranged melee",
    BellState: "ready rung disabled found_dead",
    Cause: "unlucky_dice meeting natural_00 failed_strike close_to_a_sentry bright_light"
    " bad_footing alert_sentry armour hurrying untrained running_penalty"
    " suspicious_sentry open_ground carried_light scent failed_lift",
    DoorKind: "open closed locked stuck bars secret window",
    Light: "dark dim normal bright moonlit",
    Means: "best pick force",
    Mode: "absent down away on_duty lured arming searching answering ringing chasing",
    Opening: "neither sneakers sentries both",
    Order: "keep_still walk follow work strike watch divert false_trail douse throw"
    " lift_key hide_body disable free search douse_own",
    Outcome: "clean spotted fled caught timeout",
    Reason: "goal let_pass step_aside back_off shadow lie_in_wait run_out run_away"
    " hide_again lie_low let_scout to_body run_to_refuge barred explore",
    Sense: "unnoticed heard smelt seen",
    Status: "hidden found finished fled caught captive",
}
TERRAINS = "cover deep_cover open noisy soft breezy crowded gas climb crawl"


@pytest.mark.parametrize("kind", NAMES, ids=lambda kind: kind.__name__)
def test_the_numbers_in_a_save_keep_their_meanings(kind):
    names = NAMES[kind].split()
    assert [kind[name.upper()] for name in names] == list(range(len(names)))


def test_each_terrain_keeps_its_bit():
    for bit, name in enumerate(TERRAINS.split()):
        assert Terrain[name.upper()] == 1 << bit
