"""A story says why a choice was made, and does not read out a roll call."""

import pytest

from sim.text.recording import record
from sim.text.replay import Narrator
from tests.helpers import scenario


def told(loaded, story=True):
    narrator = Narrator(loaded, story)
    return " ".join(line.text for it in record(loaded, 1, 0)[1][1:] for line in narrator.lines(it))


PARTY = {name: {"class": "fighter", "level": 9} for name in ("Ash", "Bran", "Odo")}


def in_the_open(sentries, **keys):
    return scenario(
        rules="surprise",
        rooms={"hall": {"size": "30x30", "light": "bright"}, "den": {"size": "30x30"}},
        corridors=[{"from": "hall", "to": "den", "length": 100, "door": "closed"}],
        start="hall",
        goal={"steal": "hall", "minutes": 5},
        sentries=sentries,
        **keys,
    )


def test_a_crowd_of_sentries_is_counted_in_a_story_and_named_with_the_dice():
    names = ("Ann", "Bo", "Cy", "Di", "Ed", "Flo")
    guards = {name: {"at": "den", "holds_post": True} for name in names}
    loaded = in_the_open(guards | {"porter": "hall"}, when_found="stand")
    assert "6 sentries go on high alert." in told(loaded)
    assert "Ann, Bo, Cy, Di, Ed and Flo go on high alert." in told(loaded, story=False)


@pytest.mark.parametrize("story", [True, False])
def test_a_party_that_is_found_together_is_told_of_once(story):
    text = told(in_the_open({"kobold": "hall"}, sneakers=PARTY, when_found="flee"), story)
    assert text.count("Found") == text.count("The party is Found by the kobold in the hall") == 1
    assert "The kobold shouts the alarm." in text
    assert " meet " not in text and "high alert" not in text


def test_numbered_sentries_share_their_name():
    guards = {"orc": {"at": "den", "count": 3}, "porter": "hall"}
    assert "Orc 1, 2 and 3 set off" in told(in_the_open(guards, when_found="stand"))
    guards["orc"]["count"] = 12
    assert "Orc 1 to 12 set off" in told(in_the_open(guards, when_found="stand"))


def test_only_the_first_shout_raises_the_alarm():
    loaded = in_the_open({"porter": "hall", "maid": "den"}, when_found="stand")
    loaded = loaded.changed("sneakers={Ash: thief, Bo: {start: den, goal: {steal: den}}}")
    text = told(loaded)
    assert "The porter shouts the alarm." in text and "The maid screams for help." in text


def test_a_walk_is_told_after_the_door_on_its_way_and_a_stop_after_the_run_up_to_it():
    loaded = scenario(
        rules="surprise",
        rooms={"hall": {}, "vault": {}, "kennel": {}},
        corridors=[
            {"from": "hall", "to": "vault", "door": "locked", "key": "hall"},
            {"from": "vault", "to": "kennel", "door": "closed"},
        ],
        start="hall",
        goal={"steal": "vault", "minutes": 4},
        sneakers=PARTY,
        sentries={"maid": "vault", "dog": "kennel"},
        when_found="flee",
    )
    text = told(loaded)
    assert text.index("unlocks the door") < text.index("ft to the vault")
    assert text.index("The dog runs") < text.index("The dog is stopped at a door")


def test_a_poor_lock_picker_is_said_to_choose_quiet_only_within_earshot():
    def story(**sentries):
        return told(
            scenario(
                rooms={"hall": {}, "vault": {}},
                corridors=[{"from": "hall", "to": "vault", "length": 10, "door": "locked"}],
                light="dark",
                sneakers={"Pip": {"class": "thief", "level": 9, "pick_locks": 25}},
                sentries=sentries,
            )
        )

    assert "since that is likelier than picking it" in story()
    assert "quieter than forcing it" in story(cook={"at": "vault", "vigilance": 30})
