"""The keys that change the rules."""

from sim.scenario import fields as f
from sim.scenario.fields import KeyGroup, key


class HouseRulesSpec(KeyGroup):
    bonus_cap: f.BonusCap | None = key(None, "Limit of the running bonus either way, or none.")
    starting_bonus: f.Signed | None = key(None, "The running bonus in the first minute.")
    distance_ladder: f.YesNo | None = key(None, "Whether distance adds to the ladder.")
    meetings: f.YesNo | None = key(None, "With no, only the dice give a sneaker away.")
    notice_range: f.TypedLength | None = key(None, "How near a sentry must be to hear a sneaker.")
    door_muffling: f.TypedLength | None = key(None, "What a shut door adds to the distance.")
    alarm_range: f.TypedLength | None = key(None, "How far an alarm carries.")
    calm_minutes: f.Minutes | None = key(None, "Quiet minutes before a sentry calms down.")
    chase_minutes: f.Minutes | None = key(None, "Minutes before pursuers give up.")
    give_up_after: f.Positive | None = key(None, "Times Found before a sneaker heads out.")
    staggered_start: f.YesNo | None = key(None, "Start at a random point of the minute.")
    start_minute: f.Count | None = key(None, "Start this many minutes into every round.")
    stealth_lasts: f.Minutes | None = key(None, "Minutes until Stealth is rolled afresh.")
    hide_dc: f.DC | None = key(None, "The least Stealth that hides from anyone, as in 15.")
    lock_tries: f.Tries | None = key(None, "Tries at picking each lock, or 0 for any number.")
    group_rolls: f.GroupRollsWord | None = key(
        None, "With worst, one rolls for all. With half, they make a group check."
    )
