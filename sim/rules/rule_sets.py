"""Which of the three systems are in play, and the house rules that fill their gaps."""

from typing import NamedTuple

from sim.rules.sneak import UNCAPPED

ANY_MINUTE = -1


class Rules(NamedTuple):
    """The defaults are those of `combined`. Lengths are in feet."""

    sneak_table: bool = True
    contest: bool = True
    meeting_range: int = 0  # beside meetings in a corridor; 0 for none

    meetings: bool = True
    distance_ladder: bool = True
    starting_bonus: int = 6
    bonus_cap: int = 6
    notice_range: int = 60
    door_muffling: int = 30
    alarm_range: int = 200
    calm_minutes: int = 10
    chase_minutes: int = 3
    give_up_after: int = 2
    staggered_start: bool = True
    start_minute: int = ANY_MINUTE  # how long ago the patrols left their first stops
    roll_as_worst: bool = False


RULE_SETS = {
    "combined": Rules(),
    "2d6": Rules(contest=False, starting_bonus=0, bonus_cap=UNCAPPED),
    "d100": Rules(sneak_table=False, starting_bonus=0, distance_ladder=False),
    "surprise": Rules(sneak_table=False, contest=False, starting_bonus=0, meeting_range=30),
}
