from collections import Counter
from copy import deepcopy

from sim.generate.balancing import Balancer
from sim.generate.designs import new_design
from sim.generate.rng import Rng
from sim.generate.themes import themes


def balancer(numbers_count=False):
    rng = Rng("balance")
    design = new_design(themes()["keep"], "steal", 14, 3, rng)
    stocker = design._replace(watch="posts").stocked(4, rng)
    return Balancer(stocker, True, numbers_count), stocker.draft, list(stocker.guards)


def test_a_fair_dungeon_on_its_target_is_left_alone():
    it, draft, guards = balancer()
    before = deepcopy(draft)
    it.step(Counter(guards[:3]), draft.floor.lesser_rooms, too_easy_by=0.01)
    assert draft == before


def test_a_sentry_who_finds_nearly_everyone_is_slackened_and_another_is_added():
    it, draft, (busiest, *_) = balancer()
    before = deepcopy(draft.sentries)
    it.step(Counter({busiest: 100}), draft.floor.lesser_rooms, too_easy_by=0)
    assert [name for name in before if before[name] != draft.sentries[name]] == [busiest]
    assert len(draft.sentries) == len(before) + 1


def test_a_party_that_wins_its_fights_meets_more_guards_at_each_post():
    it, draft, guards = balancer(numbers_count=True)
    it.step(Counter(guards), [], too_easy_by=0.5)
    assert [draft.sentries[name]["count"] for name in guards] == [2] * len(guards)
