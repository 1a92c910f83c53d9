"""A story says why a choice was made, and does not read out a roll call."""

from sim.text.recording import record
from sim.text.replay import Narrator
from tests.helpers import scenario


def told(loaded, story=True):
    narrator = Narrator(loaded, story)
    return " ".join(line.text for it in record(loaded, 1, 0)[1][1:] for line in narrator.lines(it))


def test_a_crowd_of_sentries_is_counted_in_a_story_and_named_with_the_dice():
    guards = {name: {"at": "hall"} for name in ("Ann", "Bo", "Cy", "Di", "Ed", "Flo")}
    loaded = scenario(
        rooms={"hall": {"size": "30x30", "light": "bright"}},
        start="hall",
        goal={"wait": "hall", "minutes": 5},
        sentries=guards,
    )
    assert "6 sentries go on high alert." in told(loaded)
    assert "Ann, Bo, Cy, Di, Ed and Flo go on high alert." in told(loaded, story=False)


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

    assert "noisy but likelier than picking it" in story()
    assert "quieter than forcing it" in story(cook={"at": "vault", "deaf": "yes"})
